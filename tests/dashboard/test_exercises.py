"""Marking, and every marked cell of the first eight lessons against a count by brute force."""

from itertools import product

import pytest
from marked import assert_marked, chance_of, coin, printed

from cranium.dashboard.lessons import LESSONS

each_level = pytest.mark.parametrize("level", [12, 16])


@each_level
def test_rally(level):
    def work(lesson):
        three = [coin(next(s.value for s in lesson.settings if s.key == "rate"))] * 3
        n = printed(lesson.work().parts[0].words)[0] if level == 12 else 1
        paths = {
            "".join("wr"[mark] for mark in path): n
            * chance_of(lambda *m, p=path: m[: len(p)] == p, *three)
            for length in ((1, 2, 3) if level == 12 else (3,))
            for path in product((0, 1), repeat=length)
            if level == 16 or length < 3 or sum(path) > 1
        }
        answer = chance_of(lambda *marks: sum(marks) >= 2, *three)
        two = chance_of(lambda *marks: sum(marks) == 2, *three)
        return paths | {"answer": answer} | ({"wins": n * answer} if level == 12 else {"two": two})

    def checks(_, figures):
        if level == 12:
            p, n = figures["both"]
            return {
                "both": n * chance_of(lambda a, b: a and b, coin(p), coin(p)),
                "one": n * chance_of(lambda a, b: a != b, coin(p), coin(p)),
            }
        three = [coin(figures["two"][0])] * 3
        return {
            "two": chance_of(lambda *marks: sum(marks) == 2, *three),
            "some": chance_of(lambda *marks: any(marks), *three),
        }

    assert_marked(LESSONS["rally"], level, work, checks)
