"""A player's puzzle rating and their Dailies. `/puzzles` writes it, and Play's profile carries it.

The rating is Glickman's Glicko-2, with each puzzle as one game and one rating period.
"""

import math
from datetime import date, timedelta
from typing import Annotated, Self

from msgspec import Meta, Struct
from scipy.optimize import brentq

from cranium.dashboard.storage import Documents

KIND = "puzzle record"

_SCALE = 400 / math.log(10)  # rating points to a logit
_TAU = 0.5  # how fast the volatility may change
_DAY = timedelta(1)

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Rating(Struct, frozen=True, forbid_unknown_fields=True):
    value: Annotated[float, Meta(ge=0, le=4000)] = 1500
    deviation: Annotated[float, Meta(ge=1, le=350)] = 350
    volatility: Annotated[float, Meta(ge=0.01, le=0.1)] = 0.06

    def after(self, *games: tuple["Rating", bool]) -> "Rating":
        """Each game is an opponent, and whether they were beaten."""
        information = surprise = 0.0
        for other, won in games:
            weight = (1 + 3 * (other.deviation / _SCALE / math.pi) ** 2) ** -0.5
            expected = 1 / (1 + math.exp(weight * (other.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (won - expected)
        variance, before = (self.deviation / _SCALE) ** 2, 2 * math.log(self.volatility)

        def slope(x: float) -> float:
            spread = variance + 1 / information + math.exp(x)
            fit = math.exp(x) * ((surprise / information) ** 2 - spread) / (2 * spread**2)
            return fit - (x - before) / _TAU**2

        volatility = _within(math.exp(brentq(slope, -20, 40) / 2), 0.01, 0.1)
        variance = 1 / (1 / (variance + volatility**2) + information)
        value = _within(self.value + _SCALE * variance * surprise, 0, 4000)
        return Rating(value, min(_SCALE * math.sqrt(variance), 350), volatility)


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """Of one Daily."""

    marks: Annotated[str, Meta(pattern=r"\A[01]{15}\Z")]  # in the order of play; 1 is right
    score: Count
    timed: bool = True


class PuzzleRecord(Struct, forbid_unknown_fields=True):
    rating: Rating = Rating()
    tried: Count = 0  # rated puzzles
    solved: Count = 0
    dailies: Annotated[dict[date, Result], Meta(max_length=10_000)] = {}

    def __post_init__(self) -> None:
        if self.solved > self.tried:
            raise ValueError("more puzzles are solved than tried")
        if min(self.dailies, default=date.max).year < 1970:
            raise ValueError("a Daily’s year must be 1970 or later")

    @classmethod
    def load(cls, documents: Documents, player: str) -> Self:
        return documents.get(KIND, player, cls) or cls()

    def save(self, documents: Documents, player: str) -> None:
        documents.put(KIND, player, self, player)

    def streak(self, today: date) -> int:
        """Dailies finished on days in a row. Today's need not have been played yet."""
        last = today if today in self.dailies else today - _DAY
        return next(n for n in range(len(self.dailies) + 1) if last - n * _DAY not in self.dailies)

    def merged(self, carried: "PuzzleRecord") -> "PuzzleRecord":
        """The rating that rests on more puzzles, and every Daily. Twice is the same as once."""
        longer = max(self, carried, key=lambda record: record.tried)
        dailies = carried.dailies | self.dailies
        return PuzzleRecord(longer.rating, longer.tried, longer.solved, dailies)


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
