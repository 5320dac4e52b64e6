"""Hold a lesson's marked cells against a count by brute force that shares no code with it.

A test gives `assert_marked` two functions. `work(lesson)` returns the value of every cell of Work
it out, by key. `checks(lesson, figures)` does so for the checks: `figures[key]` are the numbers
that its part prints, in order, for a student has nothing else to go on.
"""

import json
import math
import re
from fractions import Fraction
from itertools import product

import pytest

from cranium.dashboard.lessons.exercises import Cell, Choice, Exercise

# What marking.py and its twin in the browser must each read, or refuse.
TYPED = {
    **dict.fromkeys(["0.3", ".3", "0,3", "3/10", " 3 / 10 ", "30%", "30 %", "= 0.30"], 0.3),
    **dict.fromkeys(["3 out of 10", "3 Out Of 10", "3 in 10", "300/1,000", "0,300", "3÷10"], 0.3),
    **dict.fromkeys(["1 1/2", "1½", "1.5", "\uff11.\uff15", "150%", "+1.5"], 1.5),
    **dict.fromkeys(["-0.25", "−1/4", "– 25%", "-¼"], -0.25),
    **{"1,000": 1000, "648 out of 1,000": 0.648, "12,345,678": 12345678, "7.": 7},
    **dict.fromkeys(["", "half", "1/0", "3:7", "1e3", "nan", "0.6*0.4", "1 2", "9" * 41, "5%%"]),
}


def worlds(*draws):
    """Every way that independent draws can go, and its chance. A draw is {result: chance}."""
    for way in product(*(draw.items() for draw in draws)):
        yield tuple(result for result, _ in way), math.prod(chance for _, chance in way)


def chance_of(event, *draws):
    """The chance of `event(first result, second result, ...)`, or its mean if it is a number."""
    return sum(chance * event(*results) for results, chance in worlds(*draws))


def coin(p):
    return {1: p, 0: 1 - p}


def printed(text):
    """The numbers in a text. `30%`, `3 out of 10` and `3 times out of 10` are each 0.3."""
    figure = r"\d+(?:,\d{3})*(?:\.\d+)?"
    found = re.findall(rf"({figure})(?:(%)|(?: times?)? out of ({figure}))?", text)
    return [
        float(
            Fraction(top.replace(",", "")) / Fraction(100 if sign else whole.replace(",", "") or 1)
        )
        for top, sign, whole in found
    ]


def _text(thing):
    if isinstance(thing, Cell):
        return ""
    return thing if isinstance(thing, str) else " ; ".join(map(_text, thing))


def assert_counted(exercise, counted):
    assert {cell.key: cell.value for cell in exercise.cells} == pytest.approx(counted, abs=1e-9)
    form = json.dumps(exercise.plain())
    assert form.count('"key"') == len(exercise.questions), "two questions share a key"
    for key, text in exercise.answers().items():
        assert exercise.mark(key, text)["right"], key
    for key, one in exercise.questions.items():
        for slip in one.slips:
            if isinstance(one, Choice):
                mark = exercise.mark(key, str(exercise.options(one).index(slip.value)))
                assert (mark["right"], mark["slip"]) == (False, slip.name)
            elif slip not in one.coincidences:
                mark = exercise.mark(key, f"{slip.value:.12f}")
                assert mark["right"] is False, (key, slip)
                assert mark["slip"], (key, slip)


def assert_marked(kind, level, work, checks, seeds=12):
    """For the usual settings, and for each that a room may draw."""
    for variant in [*kind.variants[:: len(kind.variants) // 6 + 1], {}]:
        lesson = kind(level=level, **variant)
        assert lesson.work().cells
        assert_counted(lesson.work(), work(lesson))
    slips = [(cell.key, cell.coincidences) for cell in lesson.work().cells if cell.coincidences]
    assert not slips, "a misconception gets the right answer"
    assert list(lesson.because().questions) == ["because"]
    assert_counted(lesson.because(), {})

    sets = [lesson.checks(seed // 2, seed % 2) for seed in range(seeds)]
    on_screen = [cell.value for cell in lesson.work().cells] + printed(" ".join(lesson.givens))
    for exercise in sets:
        parts = [(Exercise([part]).cells, part) for part in exercise.parts]
        figures = {cell.key: printed(_text(part)) for cells, part in parts for cell in cells}
        assert_counted(exercise, checks(lesson, figures))
        assert list(exercise.questions) == list(sets[0].questions)
        for cell in exercise.cells:
            assert cell.telling, cell.key
            assert not any(map(cell.accepts, [lesson.exact, *on_screen])), cell.key
    assert len({tuple(cell.value for cell in one.cells) for one in sets}) > seeds // 3
    assert lesson.checks(3, 1) == kind(level=level).checks(3, 1)
