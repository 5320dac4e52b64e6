"""What a student fills in, as immutable data: cells and choices, laid out in parts.

    right = Cell("both", "Both right", 0.6 * 0.6, "Multiply along the path.", [
        Slip(0.6 + 0.6, "Adds along a path", "Both is less likely than one, so multiply."),
    ])
    exercise = Exercise([Sum("Two cards are drawn.", ["P(both right) =", right])], seed=7)

    exercise.plain()             the student's form, which holds no answer, for ui/exercise.js
    exercise.mark("both", "9/25")  {"text": "9/25", "right": True, "slip": "", "hint": ""}
    exercise.marking()           the same marking as ranges of numbers, for ui/marking.js
    exercise.answers()           {"both": "0.36"}

A part is a `Sum`, a `Table`, a `Tree`, a `Venn` or a `Choice`. Wherever one takes an `Item`, a
string is printed and a `Cell` is a box. Work a cell's value out from the printed figures.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from cranium.dashboard import words
from cranium.dashboard.lessons.marking import ANYTHING, Range, accepted, mark
from cranium.dashboard.lessons.teaching import Plain

_REDRAWS = 200
_FIGURE = re.compile(r"(\d[\d,]*(?:\.\d+)?)(%?)")
_SHARE = re.compile(r"(\d+)(?: times?)? out of ([1-9][\d,]*)")


class Slip(NamedTuple):
    """A usual wrong answer. In a `Choice`, the `value` is the option's words."""

    value: float | str
    name: str  # the misconception in a few words, for the teacher
    hint: str  # for the student; it never gives the answer


class Cell(NamedTuple):
    """A box for a number, typed as a fraction, a decimal, a percentage or "3 out of 10"."""

    key: str  # stored with a student's answers, so it never changes
    label: str  # names it in a hint, to a screen reader and to the teacher
    value: float
    how: str  # the hint for any other wrong answer; the key prints it
    slips: Sequence[Slip] = ()  # one that happens to give just the right value is marked right
    chance: bool = True  # otherwise a count, a mean or the like
    within: float | None = None  # how far out it may be, if not by the rule of `marking.accepted`

    @property
    def text(self) -> str:
        """The right answer, as a key prints it."""
        return figure(self.value)

    @property
    def fraction(self) -> str:
        """The same as a simple fraction, if it is a chance that `text` has had to round."""
        simple = Fraction(self.value).limit_denominator(200)
        exact = abs(simple - self.value) < 1e-12 < abs(float(f"{self.value:.4g}") - self.value)
        return str(simple) if self.chance and exact else ""

    def accepts(self, number: float) -> bool:
        return any(low <= number <= high for low, high in accepted(self.value, self.within))

    @property
    def coincidences(self) -> list[Slip]:
        """The slips that cannot be told from the answer, once rounded if not before."""
        right = accepted(self.value, self.within)
        return [
            slip
            for slip in self.slips
            if any(a <= d and c <= b for a, b in right for c, d in accepted(float(slip.value)))
        ]

    @property
    def telling(self) -> bool:
        """Whether what a student types shows how they worked it out."""
        alike = any(
            a.name != b.name and math.isclose(float(a.value), float(b.value))
            for a, b in combinations(self.slips, 2)
        )
        rounds_to_an_end = self.chance and not 0.01 <= self.value <= 0.99
        return not (self.coincidences or alike or rounds_to_an_end)

    def ranges(self) -> list[Range]:
        right, near = accepted(self.value, self.within), abs(self.value) / 50
        found = [*self._doubtful(), *(Range(*ends, True) for ends in right)]
        for slip in self.slips:
            if not self.accepts(float(slip.value)):  # or a near miss would get its hint
                found += [Range(*ends, False, *slip[1:]) for ends in accepted(float(slip.value))]
        if self.chance:
            sign = "If that is a percentage, add the % sign."
            found += [Range(100 * a, 100 * b, None, "", sign) for a, b in right if 100 * a > 1]
            outside = "Not a probability", f"A chance lies between 0 and 1. {self.how}"
            found += [Range(1 + 1e-9, ANYTHING, False, *outside)]
            found += [Range(-ANYTHING, -1e-9, False, *outside)]
        if self.value != round(self.value, 1):
            close = "Rounds too soon", "Very close. Keep more decimal places as you work."
            found.append(Range(self.value - near, self.value + near, False, *close))
            if rough := round(self.value, 2 if self.chance else 1):
                found.append(Range(rough - 1e-9, rough + 1e-9, False, *close))
        return [*found, Range(-ANYTHING, ANYTHING, False, "", self.how)]

    def _doubtful(self) -> list[Range]:
        """Where the answer and a slip round alike, it takes the key's 4 figures to be right."""
        slips = [float(one.value) for one in self.coincidences]
        if self.within is not None or not (slips := [x for x in slips if figure(x) != self.text]):
            return []
        keyed = float(f"{self.value:.4g}")
        sure = Range(min(keyed, self.value) - 1e-12, max(keyed, self.value) + 1e-12, True)
        again = "A usual slip gives that too. Check your method, and give more decimal places."
        return [
            sure,
            *(
                Range(max(a, c), min(b, d), None, "", again)
                for a, b in accepted(self.value)
                for slip in slips
                for c, d in accepted(slip)
                if a <= d and c <= b
            ),
        ]


Item = str | Cell


class Sum(NamedTuple):
    """A line to complete, such as `["P(two) = 3 ×", cell, "=", cell]`, or just one box."""

    words: str
    items: Sequence[Item]


class Table(NamedTuple):
    """The first row and the first column are its heads."""

    words: str
    rows: Sequence[Sequence[Item]]


class Branch(NamedTuple):
    on: Item  # its chance, or how many go this way
    label: str
    then: Sequence["Branch"] = ()
    end: Sequence[Item] = ()  # beside a last branch


class Tree(NamedTuple):
    words: str
    heads: Sequence[str]  # over each fork, and over the ends if there are any
    branches: Sequence[Branch]


class Venn(NamedTuple):
    words: str
    circles: Sequence[str]  # the names of the two
    regions: Sequence[Item]  # both, the first only, the second only, and neither


class Choice(NamedTuple):
    """A question with options. The student's answer is the number of one, from "0", as shown."""

    key: str
    words: str
    right: str
    why: str
    slips: Sequence[Slip]


Part = Sum | Table | Tree | Venn | Choice


@dataclass(frozen=True)
class Exercise:
    parts: Sequence[Part]
    seed: int | str = 0  # shuffles the options

    @cached_property
    def questions(self) -> dict[str, Cell | Choice]:
        """By key, in the order in which they are shown."""
        return {one.key: one for one in _questions(self.parts)}

    def label(self, key: str) -> str:
        one = self.questions[key]
        return one.label if isinstance(one, Cell) else one.words

    def plain(self) -> list[Plain]:
        return [{"layout": type(part).__name__.lower()} | self._plain(part) for part in self.parts]

    def marking(self) -> dict[str, list[Range]]:
        return {key: self._ranges(one) for key, one in self.questions.items()}

    def mark(self, key: str, text: str) -> Plain:
        """`right` is None if the text is no answer yet, and that should not count as a try."""
        return mark(self._ranges(self.questions[key]), text)

    def answers(self) -> dict[str, str]:
        """A text for each key that is marked right."""
        return {
            key: one.text if isinstance(one, Cell) else str(self.options(one).index(one.right))
            for key, one in self.questions.items()
        }

    def with_key(self) -> Plain:
        """For a page that marks by itself, and so keeps no secrets."""
        return {"parts": self.plain(), "marking": self.marking(), "answers": self.answers()}

    def options(self, choice: Choice) -> list[str]:
        texts = [choice.right, *(str(slip.value) for slip in choice.slips)]
        return Random(f"{self.seed} {choice.key}").sample(texts, len(texts))

    @property
    def cells(self) -> list[Cell]:
        return [one for one in self.questions.values() if isinstance(one, Cell)]

    def _ranges(self, one: Cell | Choice) -> list[Range]:
        if isinstance(one, Cell):
            return one.ranges()
        marks = {str(slip.value): (False, slip.name, slip.hint) for slip in one.slips}
        marks[one.right] = True, "", one.why
        options = [Range(n, n, *marks[text]) for n, text in enumerate(self.options(one))]
        return [*options, Range(-ANYTHING, ANYTHING, None, "", "Choose one of the options.")]

    def _plain(self, thing: Any) -> Any:
        match thing:
            case str():
                return thing
            case Cell():
                return {"key": thing.key, "label": thing.label, "chance": thing.chance}
            case Choice():
                return {"key": thing.key, "words": thing.words, "options": self.options(thing)}
            case Sum() | Table() | Tree() | Branch() | Venn():
                return {name: self._plain(value) for name, value in thing._asdict().items()}
        return [self._plain(one) for one in thing]


def fresh(
    make: Callable[[Random], Sequence[Part]], seed: str, shown: Collection[float] = ()
) -> Exercise:
    """Parts with random numbers, redrawn until every answer is telling and none is `shown`."""
    random = Random(seed)
    for _ in range(_REDRAWS):
        exercise = Exercise(make(random), seed)
        if all(cell.telling and not any(map(cell.accepts, shown)) for cell in exercise.cells):
            break
    return exercise


def figure(value: float) -> str:
    """To 4 significant figures, but never to fewer than its whole number has."""
    return words.number(value, max(0, 3 - math.floor(math.log10(abs(value) or 1))))


def figures(text: str) -> set[float]:
    """The numbers that a text prints. “3 times out of 10” prints 0.3 as well."""
    found = {float(n.replace(",", "")) / (100 if sign else 1) for n, sign in _FIGURE.findall(text)}
    return found | {int(n) / int(whole.replace(",", "")) for n, whole in _SHARE.findall(text)}


def _questions(things: Sequence[Any]) -> Iterator[Cell | Choice]:
    for thing in things:
        if isinstance(thing, Cell | Choice):
            yield thing
        elif not isinstance(thing, str):
            yield from _questions(thing)
