"""All that a lesson's file can show, so that its page needs none of the rules.

A student's name picks one of the `VERSIONS` of the questions, and one of the `STREAMS` of luck.
Each part is packed, which keeps it small and its answers out of plain sight. It is not a lock.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.paper import Paper
from cranium.dashboard.classroom.stored import Work
from cranium.dashboard.learn.lessons import assumptions
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import LEVELS, Plain
from cranium.dashboard.rooms.host import encode

STREAMS, VERSIONS, PRACTICE_SETS = 8, 40, 40
ONE_BY_ONE = 10
TOTALS = (*range(ONE_BY_ONE + 1), 100, 1000, 10_000)  # where the trials can stand


def recorded(papers: Sequence[Paper], seed: int) -> Plain:
    """`papers` has the same question at each of its levels, which share their trials."""
    lesson, own = papers[0].lesson, papers[0].own
    streams = {n: list(_results(lesson, seed, n)) for n in range(1, STREAMS + 1)}
    return {
        "lesson": lesson.key,
        "copy": own and own.fingerprint,
        "title": papers[0].brief()["title"],
        "icon": lesson.icon,
        "totals": TOTALS,
        "levels": [_level(paper, seed, streams) for paper in papers],
    }


def _results(lesson: Lesson, seed: int, stream: int) -> Iterator[Results]:
    yield (results := lesson.no_results())
    outcomes = lesson.draw(seed, stream, 0, TOTALS[-1])
    for done, total in pairwise(TOTALS):
        yield (results := results.plus(outcomes[done:total], lesson.estimate))


def _level(paper: Paper, seed: int, streams: dict[int, list[Results]]) -> Plain:
    lesson, query = paper.lesson, settings.stored(paper.link)
    _, low, high, step, _ = quantity = lesson.quantity
    blank = [lesson.pictures(lesson.no_results(), revealed) for revealed in (False, True)]
    # The worksheet has `seed` itself. Where a seed draws the teams, a hand-in must name that one.
    seeds = [paper.link.seed] if "seed" in query else range(seed + 1, seed + 1 + VERSIONS)
    practice = range(1, PRACTICE_SETS + 1) if not paper.own or paper.own.checks else ()
    common = {
        "settings": {key: text for key, text in query.items() if key not in ("level", "seed")},
        "brief": paper.brief(),
        "guesses": [quantity.text(low + n * step) for n in range(round((high - low) / step) + 1)],
        "answer": lesson.answer(),
        "assumptions": assumptions(paper.link.scenario) if lesson.turbo else "",
        "blank": blank,
        "versions": [_version(paper, one) for one in seeds],
        "practice": [lesson.checks(seed, number).with_key() for number in practice],
    }
    return {
        "level": lesson.level,
        "words": LEVELS[str(lesson.level)],
        "common": _packed(common),
        "streams": [
            _packed([_moment(lesson, seed, stream, results, blank) for results in moments])
            for stream, moments in streams.items()
        ],
    }


def _version(paper: Paper, seed: int) -> Plain:
    """The exercises that the teacher's grid will mark a hand-in with this seed by."""
    found = {
        section: paper.exercise(section, seed, Work()).with_key()
        for section in ("predict", "work", "check", "own")
    }
    found["own"]["parts"] = paper.form(Work(), seed, "own")["parts"]  # with the written ones
    return found | {"seed": seed}


def _moment(
    lesson: Lesson, seed: int, stream: int, results: Results, blank: list[list[Plain]]
) -> Plain:
    """Its pictures, before the reveal and after, hold only what the `blank` ones do not."""
    return {
        "summary": lesson.summary(results.counts),
        "script": lesson.script(seed, stream, results.trials - 1) if results.trials else None,
        "pictures": [
            [
                dict.fromkeys(old.keys() - new.keys())
                | {key: value for key, value in new.items() if value != old.get(key)}
                for old, new in zip(empty, lesson.pictures(results, revealed), strict=True)
            ]
            for revealed, empty in zip((False, True), blank, strict=True)
        ],
    }


def _packed(value: object) -> str:
    return b64encode(zlib.compress(encode(value), wbits=-zlib.MAX_WBITS)).decode()
