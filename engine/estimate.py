"""Estimates with 95% intervals."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats

Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    def rounded(self, unit: str = "", scale: float = 1, signed: bool = False) -> str:
        """`61.2 (60.9 to 61.5)`."""
        return "{} ({})".format(*self.words(unit, scale, signed))

    def words(self, unit: str = "", scale: float = 1, signed: bool = False) -> tuple[str, str]:
        """`61.2` and `60.9 to 61.5`, with as many decimals as the interval's width can bear."""
        width = max(scale * (self.high - self.low), 1e-4)
        digits = max(1, 1 - math.floor(math.log10(width))) if any(self) else 0
        # On which side of 0 an end lies may be the whole verdict.
        while signed and digits < 6 and any(x and not round(scale * x, digits) for x in self[1:]):
            digits += 1
        value, low, high = (f"{scale * x:z.{digits}f}" for x in self)
        return f"{value}{unit}", f"{low} to {high}"

    def percent(self) -> str:
        return self.rounded("%", 100)

    def points(self) -> str:
        """A difference of chances, in percentage points."""
        return self.rounded(" points", 100, signed=True)

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def proportion(share: float, trials: float) -> Estimate:
    """Wilson's score interval, which behaves with few trials and at 0 and 1."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    pull = Z * Z / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return Estimate(share, min(max(centre - margin, 0), share), max(min(centre + margin, 1), share))


def mean(total: float, squares: float, count: int, low: float, high: float) -> Estimate:
    """Student's interval for the mean of values that lie from `low` to `high`."""
    if count < 2:
        return Estimate(total if count else low, low, high)
    value = total / count
    variance = max(squares - total * value, 0) / (count - 1)
    margin = student(count - 1) * math.sqrt(variance / count)
    return Estimate(value, max(value - margin, low), min(value + margin, high))


def win_rate(wins: int, squares: int, games: int, series: int) -> Estimate:
    """`squares` sums the square of each series' wins: the series are the independent trials."""
    share, count = wins / max(games, 1), games // series
    if series == 1 or count < 2 or share in (0, 1):
        return proportion(share, count)
    # Korn and Graubard's interval: Wilson's, for as many single games as would be this precise.
    variance = max(squares - wins**2 / count, 0) / (count - 1) / count / series**2
    worth = min(share * (1 - share) / variance, games) if variance else games
    return proportion(share, worth * (Z / student(count - 1)) ** 2)


def student(degrees: int, risk: float = 0.05) -> float:
    if degrees > 2000:  # the same to three digits, and spares commands the import
        return NormalDist().inv_cdf(1 - risk / 2)
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 1 - risk / 2))


def beta_bands(right: Floats, wrong: Floats) -> Floats:
    """The mean of each Beta(right, wrong), and a 95% interval, along a new last axis.

    The counts begin at 1. The interval is Clopper and Pearson's: the Beta's own central 95% would
    miss some rates one time in five, and 0 and 1 always.
    """
    from scipy.special import betaincinv

    low = np.where(right > 1, betaincinv(right - 1, wrong, 0.025), 0)
    high = np.where(wrong > 1, betaincinv(right, wrong - 1, 0.975), 1)
    return np.stack([right / (right + wrong), low, high], axis=-1)
