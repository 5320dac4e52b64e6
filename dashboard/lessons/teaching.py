"""What a lesson is made of: its settings, outcomes, working and teacher's notes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cranium.dashboard import words
from cranium.engine import CraniumError
from cranium.engine.estimate import Estimate

Plain = dict[str, Any]  # ready for JSON


class PointlessError(CraniumError):
    """A scenario in which a lesson has nothing to teach."""


class Setting(NamedTuple):
    """A slider; with `options` a choice among their keys; with no `step` a box to type in."""

    key: str
    label: str
    value: float | str
    low: float = 0
    high: float = 1
    step: float = 1
    options: Mapping[str, str] | None = None


class Quantity(NamedTuple):
    """What is predicted: a chance, or with a `unit` a mean."""

    label: str
    low: float = 0
    high: float = 1
    step: float = 0.01
    unit: tuple[str, str] | None = None  # one, and many

    def text(self, value: float, digits: int = 2) -> str:
        if not self.unit:
            return words.percent(value, digits)
        return f"{words.number(value, digits)} {self.unit[abs(round(value, digits)) != 1]}"

    def estimated(self, estimate: Estimate) -> tuple[str, str]:
        """The value and its interval, with a further decimal once the interval is narrow."""
        digits = (2 if self.unit else 1) + (estimate.high - estimate.low < 0.01)
        ends = ((words.number if self.unit else words.percent)(end, digits) for end in estimate[1:])
        return self.text(estimate.value, digits), " to ".join(ends)


class Outcome(NamedTuple):
    """One way that a trial can end."""

    label: str  # as a student would tally it; outcomes may share one
    value: float | None  # what it adds to the estimate; None if the question leaves it out
    facts: Mapping[str, str | float]  # its columns in a spreadsheet


class Step(NamedTuple):
    """A step of a derivation. See `words.mathml` for formulas. A table's first row is its head."""

    words: str
    formula: str = ""
    table: Sequence[Sequence[str]] = ()

    def plain(self) -> Plain:
        math = words.mathml(self.formula) if self.formula else ""
        return {"words": self.words, "math": math, "table": self.table}


class Notes(NamedTuple):
    """For the teacher."""

    aim: str
    needs: str  # what students should know already
    plan: Sequence[tuple[int, str]]  # minutes for each of `STAGES`, and what to do in them
    misconceptions: Mapping[str, str]  # what students say, and how to answer it
    standards: Sequence[str]  # keys of `STANDARDS`


STAGES = ("Predict", "One trial", "Many trials", "Work it out, and reveal", "Check")

LEVELS = {"12": "Age 12", "16": "16 and up"}

# No lesson on Turbo needs more of the game than this.
PRIMER = {
    "The race": "Teams, such as Owls and Foxes, take turns to race along a board. It ends at "
    "Cranium Central. There, the first to win all four Finale cards wins the game.",
    "The timer": "A turn starts with a spin. The timer picks one of four decks: Creative Cat, Data "
    "Head, Star Performer or Word Worm. If all four light up, that is a wild, and the team picks.",
    "A card": "Each card is a puzzle or a challenge. Get it right, and you move one space for each "
    "red light on the timer. A few are Club cards: every team tries, and the quickest moves.",
    "A Rally": "A Rally is three quick activities. Some spaces are Planets: you stop there, and "
    "play a Rally to move one space for each that you get right. In Central you play Finale "
    "Rallies: two or more right wins a card.",
}

# Common Core State Standards for Mathematics, in our words. (+) marks those for advanced courses.
STANDARDS = {
    "7.SP.A.2": "Infer from a random sample, and see how much estimates vary over many samples.",
    "7.SP.C.5": "A probability is a number from 0 to 1 that says how likely an event is.",
    "7.SP.C.6": "Approximate a probability by a long-run relative frequency, and predict a "
    "frequency from a probability.",
    "7.SP.C.7": "Build a probability model, and compare it with observed frequencies.",
    "7.SP.C.8": "Find the probabilities of compound events with lists, tables, trees and "
    "simulation.",
    "HSS-CP.A.1": "Describe events as sets of outcomes, joined by “or”, “and” and “not”.",
    "HSS-CP.A.2": "Events are independent when the chance of both is the product of their chances.",
    "HSS-CP.A.3": "Conditional probability as P(A and B) / P(B), and independence in its terms.",
    "HSS-CP.A.4": "Build and read two-way frequency tables, to judge independence and approximate "
    "conditional probabilities.",
    "HSS-CP.A.5": "Explain conditional probability and independence in everyday words.",
    "HSS-CP.B.6": "Find P(A given B) as the fraction of B’s outcomes that are also in A.",
    "HSS-CP.B.7": "Use the addition rule for P(A or B), and say what the answer means.",
    "HSS-CP.B.8": "(+) Use the multiplication rule, P(A and B) = P(A) × P(B given A).",
    "HSS-CP.B.9": "(+) Find probabilities by counting permutations and combinations.",
    "HSS-MD.A.1": "(+) Define a random variable, and graph its distribution.",
    "HSS-MD.A.2": "(+) Calculate an expected value, and read it as the distribution’s mean.",
    "HSS-MD.A.3": "(+) Work out a random variable’s distribution from theory, and find its "
    "expected value.",
    "HSS-MD.B.5b": "(+) Compare strategies by their expected values.",
    "HSS-MD.B.7": "(+) Analyse decisions and strategies with probability.",
    "HSS-IC.A.1": "Statistics draws conclusions about a population’s parameters from a random "
    "sample.",
    "HSS-IC.A.2": "Decide whether a model is consistent with the results of a chance process.",
    "HSS-IC.B.4": "Estimate a population’s mean or proportion from a sample, with a margin of "
    "error found by simulation.",
}
