"""The pages to print: the teacher's, and a worksheet and its key from one seed."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.exercises import figure
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.teaching import LEVELS, STAGES, STANDARDS
from cranium.dashboard.lessons.units import UNITS

TRIALS, MOST_TALLIES = 20, 16

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


def teachers_page(lesson: Lesson, beside: Collection[str] | None = None) -> str:
    """As an exported file, it links only to the pages of the lessons that are `beside` it."""
    return _TEMPLATES.get_template("teacher.html").render(
        lesson=lesson,
        number=_number(lesson),
        answer=None if lesson.why_not else lesson.quantity.text(lesson.exact),
        plan=list(zip(STAGES, lesson.notes.plan, strict=True)),
        standards=STANDARDS,
        lessons=LESSONS,
        units=UNITS,
        served=beside is None,
        beside=beside or (),
    )


def worksheet(
    lesson: Lesson, seed: int, key: bool = False, practice: int = 0, **reworded: object
) -> str:
    """Its data are the first trials that the page runs with this seed, and so are its checks.

    A teacher's own copy gives its `words`, its `checks` and its `written` questions.
    """
    usual = {"words": lesson, "checks": lesson.checks(seed, practice), "written": ()}
    drawn = lesson.draw(seed, 0, 0, TRIALS)
    labels = [lesson.outcomes[outcome].label for outcome in drawn]
    return _TEMPLATES.get_template("worksheet.html").render(
        usual | reworded,
        lesson=lesson,
        number=_number(lesson),
        level=LEVELS[str(lesson.level)],
        seed=seed,
        practice=practice,
        key=key,
        labels=labels,
        tally=_tally(lesson, labels),
        summary=lesson.summary(np.bincount(drawn, minlength=len(lesson.outcomes))),
        answer=lesson.answer(),
        figure=figure,
    )


def _tally(lesson: Lesson, labels: list[str]) -> dict[str, int]:
    """With the results that did not come up. A long list ends just beyond those that did."""
    counts = list((dict.fromkeys(lesson.tallies, 0) | Counter(labels)).items())
    if len(counts) > MOST_TALLIES:
        seen = [at for at, (_, count) in enumerate(counts) if count]
        counts = counts[max(seen[0] - 1, 0) : seen[-1] + 2]
    return dict(counts)


def _number(lesson: Lesson) -> int:
    return list(LESSONS).index(lesson.key) + 1
