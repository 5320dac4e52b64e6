"""Are a Rally's three activities independent?

If they hang together, too many Rallies are all or nothing: three right, or none. But a class with
mixed abilities has too many of those anyway, and so has a student who is better at one character
than another. So a Rally is compared only with the same student's Rallies of the same character,
which are dealt the same three activities.

If those are independent, each activity's marks are as likely in any order across the Rallies,
whatever the student's chance at it. Counting all the orders gives each group's exact distribution,
conditional on the student's own successes, and convolving them gives the class's.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import permutations, product
from math import comb
from typing import NamedTuple

import numpy as np

from cranium.dashboard.classroom.scores import RALLY, Score, rallies_alike
from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.words import counted
from cranium.engine.arrays import Floats
from cranium.engine.rules import ACTIVITIES

RISK = 0.05


class Test(NamedTuple):
    rallies: int
    seen: int  # all-or-nothing Rallies
    chances: Floats  # of each number of those, given independence

    @property
    def expected(self) -> float:
        return float(self.chances @ np.arange(len(self.chances)))

    @property
    def p_values(self) -> Floats:
        """For each number, twice its smaller tail: a shared minute could also make too few."""
        tails = np.minimum(self.chances.cumsum(), self.chances[::-1].cumsum()[::-1])
        return np.asarray(np.minimum(2 * tails, 1))

    @property
    def p_value(self) -> float:
        return float(self.p_values[self.seen])

    @property
    def can_tell(self) -> bool:
        """Whether any possible result would have counted as evidence."""
        return bool((self.p_values[self.chances > 0] < RISK).any())


def within_students(scores: Sequence[Score]) -> Test:
    groups = [tuple(s.marks for s in group) for group in rallies_alike(scores) if len(group) > 1]
    chances = reduce(np.convolve, map(_shuffled, groups), np.ones(1))
    return Test(sum(map(len, groups)), sum(map(_all_or_nothing, groups)), chances)


def charts(scores: Sequence[Score]) -> list[Plain]:
    return [_tempting(scores), _fair(within_students(scores))]


@cache
def _shuffled(rallies: tuple[tuple[bool, ...], ...]) -> Floats:
    first, *others = zip(*rallies, strict=True)
    orders = product(*map(permutations, others))
    counts = [_all_or_nothing(list(zip(first, *order, strict=True))) for order in orders]
    return np.bincount(counts, minlength=len(rallies) + 1) / len(counts)


def _all_or_nothing(rallies: Sequence[Sequence[bool]]) -> int:
    return sum(len(set(marks)) == 1 for marks in rallies)


def _tempting(scores: Sequence[Score]) -> Plain:
    right = np.array([sum(score.marks) for score in scores if score.deck == RALLY], np.int64)
    counts, p = np.bincount(right, minlength=ACTIVITIES + 1), right.sum() / max(3 * len(right), 1)
    alike = np.array([comb(3, k) * p**k * (1 - p) ** (3 - k) for k in range(ACTIVITIES + 1)])
    sentence = (
        f"{counts[0] + counts[-1]} of {counted(len(right), 'Rally', 'Rallies')} were all or "
        f"nothing. The dashed binomial expects {len(right) * (alike[0] + alike[-1]):.0f}. A gap "
        "proves nothing: strong and weak students alone would make one."
    )
    title, labels = "The tempting test: everyone together", list("0123")
    chart = pictures.histogram(title, sentence, "Activities right", labels, counts, alike)
    chart["table"][0][-1] = chart["legend"] = "Binomial"
    return chart


def _fair(test: Test) -> Plain:
    p = f"p = {test.p_value:.2g}" if test.p_value >= 0.001 else "p < 0.001"
    if not test.can_tell:
        verdict = "Too few to tell: students need two or three Rallies of one character."
    elif test.p_value >= RISK:
        verdict = f"Luck could do that ({p}): no evidence of dependence, nor proof of none."
    else:
        how = "rose and fell together" if test.seen > test.expected else "crowded each other out"
        verdict = f"Luck rarely does that ({p}): the three activities {how}."
    shown = [n for n, chance in enumerate(test.chances) if chance > 1e-4 or n == test.seen]
    numbers = range(shown[0], shown[-1] + 1)
    return pictures.picture(
        "shuffles",
        "The fair test: each student against themselves",
        f"Shuffling each student’s own marks gives {test.expected:.1f} all-or-nothing Rallies of "
        f"{test.rallies} that can be shuffled, on average. We had {test.seen}. {verdict}",
        ["All or nothing", "Chance if independent"],
        ([str(n), f"{test.chances[n]:.2%}"] for n in numbers),
        sticks=[[n, float(test.chances[n]), bool(test.p_values[n] < RISK)] for n in numbers],
        seen=test.seen,
    )
