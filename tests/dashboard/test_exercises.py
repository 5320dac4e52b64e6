"""Marking, and every marked cell of the first eight lessons against a count by brute force."""

import json
import math
import re
from collections import Counter
from itertools import product

import pytest
from marked import TYPED, assert_marked, chance_of, coin, printed
from plain_turn import next_positions

from cranium.agents import solve
from cranium.dashboard.lessons import LESSONS, papers
from cranium.dashboard.lessons.exercises import Cell, Choice, Exercise, Slip, Sum
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.marking import read
from cranium.dashboard.lessons.released import right_choices
from cranium.engine import Character, Position

EIGHT = "wild", "rally", "stay", "waiting", "bayes", "scout", "first", "chain"
each_level = pytest.mark.parametrize("level", [12, 16])


@pytest.mark.parametrize(("text", "number"), TYPED.items())
def test_a_number_is_read_as_people_type_it(text, number):
    assert read(text) == pytest.approx(number)


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (0.432, ["0.432", "54/125", "43.2%", "0.43", "43%"], ["0.4", "0.431", "0.44", "432"]),
        (2 / 3, ["2/3", "0.667", "0.666", "0.67", "66.7%"], ["0.66", "0.7", "3/2"]),
        (0.125, ["1/8", "0.13"], ["0.12"]),
        (7 / 128, ["0.0547", "0.055", "5.47%"], ["0.05"]),
        (0.996, ["0.996"], ["1", "100%"]),
        (0.6, ["3/5", "60%"], ["0.601", "0.59"]),
        (648, ["648"], ["647", "650", "648.4"]),
        (-0.4117, ["-0.412", "−0.41"], ["0.41", "-0.4"]),
    ],
)
def test_fair_rounding_is_right_and_no_more(value, right, wrong):
    exercise = Exercise([Sum("", [Cell("a", "A", value, "How.", chance=0 < value < 1)])])
    assert [text for text in right + wrong if exercise.mark("a", text)["right"]] == right


def test_a_wrong_answer_gets_the_hint_that_fits_it():
    slips = [Slip(1.2, "Adds", "Multiply."), Slip(0.361, "Lucky", "Never shown.")]
    exercise = Exercise([Sum("", [Cell("a", "A", 0.3612, "How.", slips)])])
    for text, right, slip, hint in [
        ("120%", False, "Adds", "Multiply."),
        ("0.3612", True, "", ""),
        ("0.361", None, "", "more decimal places"),
        ("0.365", False, "Rounds too soon", "Very close"),
        ("7", False, "Not a probability", "between 0 and 1"),
        ("0.9", False, "", "How."),
        ("36.1", None, "", "add the % sign"),
        ("a third", None, "", "Type one number"),
    ]:
        mark = exercise.mark("a", text)
        assert (mark["right"], mark["slip"], hint in mark["hint"]) == (right, slip, True)
    assert not re.search("0.36|How|Multiply", json.dumps(exercise.plain()))


def test_a_right_method_is_never_given_the_hint_of_a_wrong_one():
    def slip(cell, text):
        return Exercise([Sum("", [cell])]).mark("a", text)["slip"]

    assert slip(Cell("a", "A", 1000 / 648, "How.", chance=False), "1.5") == "Rounds too soon"
    assert slip(Cell("a", "A", 7 / 128, "How."), "0.05") == "Rounds too soon"
    lucky = Cell("a", "A", 1.543, "How.", [Slip(1.5449, "Lucky", "No.")], False, 0.003)
    assert slip(lucky, "1.55") == "Rounds too soon"


def test_a_slip_that_rounds_to_the_answer_is_asked_for_more_figures():
    work = LESSONS["rally"](rate=0.8).work()  # P(X = 2) is 0.384, and 3 paths of 8 are 0.375
    marks = [work.mark("two", text)["right"] for text in ("0.384", "48/125", "0.38", "3/8")]
    assert marks == [True, True, None, False]

    work = Exercise([Sum("", [Cell("a", "A", 0.9**2 * 0.1539, "How.", [Slip(1 / 8, "Even", "")])])])
    marks = [work.mark("a", text)["right"] for text in ("0.124659", "0.1247", "0.12", "1/8")]
    assert marks == [True, True, True, None]


def test_a_key_has_fractions_and_room_is_left_only_for_likely_tallies():
    assert "0.1429 <small>(1/7)</small>" in papers.worksheet(LESSONS["club"](), 1, key=True)
    assert "Type II error." in papers.worksheet(LESSONS["power"](), 1, key=True)
    lesson = LESSONS["scout"]()
    seen, sheet = lesson.draw(1, 0, 0, 20), papers.worksheet(lesson, 1)
    blanks = map(int, re.findall(r'<li>(\d+) of 40 <span class="blank"', sheet))
    assert list(blanks) == list(range(seen.min() - 1, seen.max() + 2))


def setting(lesson, key):
    return next(one.value for one in lesson.settings if one.key == key)


def table(lesson, part=0):
    """The numbers that are printed in each row of a table, but for its head."""
    rows = lesson.work().parts[part].rows[1:]
    return [printed(" ; ".join(one for one in row if isinstance(one, str))) for row in rows]


def totals(draw, times):
    """The chance of each total, by adding one draw at a time."""
    found = {0: 1}
    for _ in range(times):
        found, before = Counter(), found
        for (total, p), (more, q) in product(before.items(), draw.items()):
            found[total + more] += p * q
    return found


def mean(draw):
    return chance_of(lambda x: x, draw)


def spread(draw):
    middle = mean(draw)
    return math.sqrt(chance_of(lambda x: (x - middle) ** 2, draw))


def waits(q):
    """The chance that the first win is on each try."""
    found, waiting = {}, 1
    for tries in range(1, 1000):
        found[tries], waiting = waiting * q, waiting - waiting * q
    return found


@each_level
def test_wild(level):
    def work(lesson):
        rows = zip(("ana", "ben", "cal"), table(lesson), strict=False)
        spins = {name: [1] * int(k) + [0] * int(n - k) for name, (n, k) in rows}
        spins["all"] = [spin for group in spins.values() for spin in group]
        found = {name: sum(group) / len(group) for name, group in spins.items()}
        spin = coin(found["all"])
        found |= {"wilds": sum(spins["all"]), "expected": 1000 * mean(spin)}
        dry = chance_of(lambda *wilds: not any(wilds), spin, spin, spin)
        return found | ({} if level == 12 else {"dry": dry})

    def checks(_, figures):
        p, spins = figures["expected"]
        found = {"expected": spins * mean(coin(p))}
        if level == 12:
            wilds, tried = figures["tame"]
            return found | {"tame": sum(spin >= wilds for spin in range(int(tried))) / tried}
        return found | {"some": chance_of(lambda *w: any(w), *[coin(p)] * int(*figures["some"]))}

    assert_marked(LESSONS["wild"], level, work, checks)


@each_level
def test_rally(level):
    def work(lesson):
        three = [coin(setting(lesson, "rate"))] * 3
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


@each_level
def test_stay(level):
    def work(lesson):
        def gains(place):
            found, start = Counter(), Position((place, 0), 0)
            for end, p in next_positions(lesson.scenario, start).items():
                found[end.places[0] - place] += p
            return found

        whole, lights = 1000 if level == 12 else 1, setting(lesson, "lights")
        rally = {int(x): weight / whole for x, weight, *_ in table(lesson)[:4]}
        assert rally == pytest.approx(dict(gains(6)), abs=0.0015)
        move = lights + round(mean(gains(6 + lights)), 2)
        assert move - mean(rally) == pytest.approx(lesson.exact, abs=0.006)
        found = {
            f"row{x}": whole * chance_of(lambda y, x=x: y * (y == x), rally) for x in (1, 2, 3)
        }
        found |= {"stay": mean(rally), "move": move, "answer": move - mean(rally)}
        return found | ({"total": whole * mean(rally)} if level == 12 else {})

    def checks(_, figures):
        (low, a, middle, b, high), (p, now, turn, _) = figures["mean"], figures["lead"]
        return {
            "mean": mean({low: a, middle: b, high: 1 - a - b}),
            "lead": now + turn - mean(totals(coin(p), 3)),
        }

    assert_marked(LESSONS["stay"], level, work, checks)


@each_level
def test_waiting(level):
    def work(lesson):
        rate, q = printed(lesson.givens[1])
        assert q == pytest.approx(chance_of(lambda *m: sum(m) > 1, *[coin(rate)] * 3), abs=5e-4)
        wait, found = waits(q), {"answer": mean(waits(q))}
        left = {k: chance_of(lambda tries, k=k: tries > k, wait) for k in (1, 2, 3)}
        if level == 16:
            return found | {f"is{k}": wait[k] for k in left} | {"over3": left[3]}
        found |= {f"win{k}": round(1000 * wait[k]) for k in left}
        return found | {f"left{k}": round(1000 * left[k]) for k in left}

    def checks(_, figures):
        (q, k), [missed] = figures["exactly"], figures["more"]
        wait = waits(q)
        later = {tries - missed: p for tries, p in wait.items() if tries > missed}
        over = chance_of(lambda tries: tries > k, wait)
        return {"exactly": wait[k], "over": over, "more": mean(later) / sum(later.values())}

    assert_marked(LESSONS["waiting"], level, work, checks)


@each_level
def test_bayes(level):
    def work(lesson):
        [wild], rates = printed(lesson.givens[0]), printed(lesson.givens[1])
        timer = dict.fromkeys(range(4), (1 - wild) / 4) | {"wild": wild}
        whole, found = 1000 if level == 12 else 1, Counter()
        for face, p in timer.items():
            deck = Character(rates.index(max(rates)) if face == "wild" else face)
            for how, q in ("right", rates[deck]), ("wrong", 1 - rates[deck]):
                for key in how, f"{deck.key}_{how}", *[deck.key] * (level == 16):
                    found[key] += whole * p * q
        return dict(found, answer=found["data_head_right"] / found["right"])

    def checks(_, figures):
        if level == 12:
            hard, hard_right, easy, easy_right = figures["right"]
        else:
            hard, on_hard, on_easy = figures["right"]
            easy, hard_right, easy_right = 1 - hard, hard * on_hard, (1 - hard) * on_easy
        cards = {
            "hr": hard_right,
            "hw": hard - hard_right,
            "er": easy_right,
            "ew": easy - easy_right,
        }
        return {
            "right": chance_of(lambda card: "r" in card, cards) / sum(cards.values()),
            "hard": cards["hw"] / chance_of(lambda card: "w" in card, cards),
        }

    assert_marked(LESSONS["bayes"], level, work, checks)


@each_level
def test_scout(level):
    def error(right, cards):
        return spread(totals(coin(right / cards), int(cards))) / cards

    def work(lesson):
        if level == 12:
            rows = dict(zip(("ana", "ben", "cal"), table(lesson), strict=False))
            cards, right = rows["all"] = list(map(sum, zip(*rows.values(), strict=True)))
            found = {name: k / n for name, (n, k) in rows.items()}
            return found | {"cards": cards, "right": right, "expected": 600 * found["all"]}
        right, cards = printed(lesson.work().parts[0].words)[:2]
        share, margin = right / cards, 1.96 * error(right, cards)
        facts = lesson.outcomes[int(right)].facts  # what the page draws for such a scout
        ends = {"low": share - margin, "high": share + margin}
        assert ends == pytest.approx({end: facts[end] for end in ends}, abs=1e-4)
        return {"share": share, "error": error(right, cards), "margin": margin} | ends

    def checks(_, figures):
        if level == 12:
            (right, cards), [more] = figures["wrong"], figures["expected"]
            return {"wrong": (cards - right) / cards, "expected": more * right / cards}
        (right, cards, _), [times] = figures["margin"], figures["cards"]
        wanted = error(right, cards) / times + 1e-12
        needed = next(n for n in range(1, 9999) if spread(coin(right / cards)) / n**0.5 <= wanted)
        return {"margin": 1.96 * error(right, cards), "cards": needed}

    assert_marked(LESSONS["scout"], level, work, checks)


@each_level
def test_first(level):
    def at_least(wins, games):
        return chance_of(lambda won: won >= wins, totals(coin(0.5), int(games)))

    def work(_):
        if level == 16:
            ten = totals(coin(0.5), 10)
            return {f"is{k}": ten[k] for k in (8, 9, 10)} | {"p_value": at_least(8, 10)}
        ways = {"".join(way): way.count("w") for way in product("wl", repeat=4)}
        found = {way: won for way, won in ways.items() if "ww" not in (way[:2], way[2:])}
        return found | {"ways": sum(won > 2 for won in ways.values()), "luck": at_least(3, 4)}

    def checks(_, figures):
        if level == 16:
            return {"p_value": at_least(*figures["p_value"][:2])}
        [row], (p, games) = figures["row"], figures["extra"]
        return {"row": at_least(row, row), "extra": games * (mean(coin(p)) - mean(coin(0.5)))}

    assert_marked(LESSONS["first"], level, work, checks)


@each_level
def test_chain(level):
    def work(lesson):
        solution, whole = solve(lesson.scenario, everywhere=True), 1000 if level == 12 else 1
        there, won = Counter(), Counter()
        for end, p in next_positions(lesson.scenario, Position(lesson.start, 0)).items():
            row = 1 - (end.places[0] > lesson.start[0]) + (end.places[1] > lesson.start[1])
            there[row] += p
            won[row] += p * solution.chances(end)[0]
        rows = table(lesson)
        for row, (games, win) in zip(sorted(there), rows, strict=True):
            exact = there[row], won[row] / there[row]
            assert (games / whole, win) == pytest.approx(exact, abs=5.1e-4)
        wins = [games * win for games, win in rows]
        found = {f"row{at}": int(n + 0.5) if level == 12 else n for at, n in enumerate(wins)}
        assert lesson.work().mark("answer", str(lesson.exact))["right"]
        return found | {"answer": sum(found.values()) / whole}

    def checks(_, figures):
        (p, good, bad), (wins, loses) = figures["total"][:3], figures["loop"]
        total = chance_of(lambda right, a, b: a if right else b, coin(p), coin(good), coin(bad))
        return {"total": total, "loop": sum(wins * (1 - wins - loses) ** n for n in range(999))}

    assert_marked(LESSONS["chain"], level, work, checks)


@pytest.mark.parametrize("kind", LESSONS.values(), ids=LESSONS)
def test_age_12_has_the_same_trials_and_no_intervals(kind):
    young, older = kind(level=12), kind(level=16)
    assert young.outcomes == older.outcomes
    assert young.draw(1, 0, 0, 50).tolist() == older.draw(1, 0, 0, 50).tolist()
    results = young.no_results().plus(young.draw(1, 0, 0, 50), young.estimate)
    summary, pictures = young.summary(results.counts), young.pictures(results, revealed=True)
    assert not summary["interval"]
    assert young.quantity.unit or re.fullmatch(r"[\d,]+ out of [\d,]+", summary["count"])
    words = [[one["title"], one["sentence"], one["table"]] for one in pictures]
    assert not re.search(r"\binterval", f"{words} {papers.worksheet(young, 1, key=True)}")
    for picture in pictures:
        assert picture.get("plain", True)
        assert not any(panel.get("intervals") for panel in picture.get("panels", []))


def test_the_longest_option_is_not_the_way_to_be_right():
    lessons = [kind(level=level) for kind in LESSONS.values() for level in (12, 16)]
    parts = [
        p for one in lessons for e in (one.because(), one.work(), one.checks()) for p in e.parts
    ]
    longest = [
        all(len(part.right) > len(slip.value) for slip in part.slips)
        for part in parts
        if isinstance(part, Choice)
    ]
    assert sum(longest) < 0.45 * len(longest)


def test_no_lesson_prints_the_secret_of_another():
    lessons = [LESSONS[key]() for key in EIGHT]
    for keeper in LESSONS["wild"](), LESSONS["scout"]():
        named = [one for one in lessons if one.key != keeper.key]
        said = [n for one in named for n in printed(" ".join(one.givens))]
        assert pytest.approx(keeper.exact) not in said


@pytest.mark.parametrize(
    ("query", "exact"),
    [
        ({"lesson": "wild"}, 0.2),
        ({"lesson": "wild", "wild": "0.35"}, 0.35),
        ({"lesson": "bayes"}, 0.5),
        ({"lesson": "scout"}, 0.8),
        ({"lesson": "scout", "team": "Foxes", "character": "data_head"}, 0.7),
    ],
)
def test_a_released_link_or_room_asks_what_it_asked(query, exact):
    link, problems = Link.of().changed({"scenario": "classroom", "seed": "7"} | query)
    again, _ = Link.of().changed(link.query)
    assert not problems
    assert link.lesson.exact == again.lesson.exact == pytest.approx(exact)
    assert query["lesson"] != "scout" or link.lesson.outcomes[-1].label == "20 of 20"


@pytest.mark.parametrize(
    ("key", "settings", "places"),
    [  # as the released program shuffled them, with seed 5
        ("wild", {"wild": 0.12}, [0, 1, 0]),
        ("rally", {"rate": 0.7}, [3, 2, 2]),
        ("stay", {"lights": 2}, [2, 1, 0]),
        ("stay", {"lights": 2, "team": "Foxes"}, [1, 0, 0]),
        ("waiting", {"rate": 0.7}, [0, 3, 0]),
        ("waiting", {"rate": 0.5}, [0, 2, 0]),  # two of its options were the same
        ("bayes", {"rate": 0.5, "wild": 0.2, "character": "word_worm"}, [0, 0, 3]),
        ("scout", {"cards": 20}, [0, 0, 0]),
        ("first", {"spaces": 3}, [1, 2, 0]),
        ("chain", {}, [0, 1, 1]),
    ],
)
def test_a_released_rooms_choices_keep_their_marks(key, settings, places):
    assert right_choices(LESSONS[key](**settings), 5) == places
