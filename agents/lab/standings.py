"""What a tournament's wins say: ratings, win rates and head-to-head shares, with intervals.

Ratings are Luce's (with two at a table, Bradley and Terry's) on the Elo scale: an agent wins in
proportion to 10^(rating / 400).

Shared luck ties the seatings together, so margins come from a jackknife over blocks of games. That
cannot see what has not happened yet, such as a first win. So each end of an interval also reaches
towards the furthest of some other tournaments that might have been: this one without any one block,
or with a few more series that all go one agent's way. With many wins, they add next to nothing.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import Estimate, Z, student

BLOCKS = 40
ELO = 400 / math.log(10)
UNKNOWN = 4000  # rating points, which are odds of ten thousand million to one

_MORE_SERIES = Z**2  # as in Wilson's interval
_DOUBT = 0.5  # series given to each agent, so that never winning has a modest rating
_PULL = 1e-11  # towards a rating of 0: it holds a gap that has no limit at about `UNKNOWN`
_NEWTON_STEPS = 100
_AT_ONCE = 100_000  # shares, to spare memory in a large tournament


class Standings:
    """`seatings` is the entrant and `wins` each block's wins, in every seat of every table."""

    def __init__(
        self, entrants: int, seatings: Ints, wins: Sequence[Ints], games: int, series: int
    ) -> None:
        self._entrants, self._seatings, self._count = entrants, seatings, games // series
        self._sits = np.eye(entrants)[seatings]  # by table, seat and entrant
        self._seats = self._sits.sum(axis=(0, 1))
        blocks = np.reshape(wins, (len(wins), BLOCKS, seatings.shape[1])).swapaxes(0, 1) / series
        total = blocks.sum(axis=0)
        kept = [self._count - len(range(block, self._count, BLOCKS)) for block in range(BLOCKS)]
        without = (total - blocks) / np.maximum(kept, 1)[:, None, None]
        seen, own = total / self._count, self._sits.transpose(2, 0, 1)
        held = own.sum(axis=2, keepdims=True)
        its_way = np.where(held, own / held.clip(1), seen)
        with_more = (total + _MORE_SERIES * its_way) / (self._count + _MORE_SERIES)
        # By version, table and seat, the share of games won. The first version is what happened.
        self._shares = np.concatenate([[seen], without, with_more])

    @cached_property
    def ratings(self) -> list[Estimate]:
        """They average 0."""
        found = self._intervals(*self._ratings, -UNKNOWN, UNKNOWN)
        unseen = Estimate(0.0, -UNKNOWN, UNKNOWN)
        return [one if seats else unseen for one, seats in zip(found, self._seats, strict=True)]

    def lead(self, first: int, second: int) -> Estimate:
        """One rating less another. A third agent that never wins does not blur it."""
        steady, bare = (part[:, [first]] - part[:, [second]] for part in self._ratings)
        return self._intervals(steady, bare, -2 * UNKNOWN, 2 * UNKNOWN)[0]

    @cached_property
    def win_rates(self) -> list[Estimate]:
        """Over all the seats that each agent took."""
        rates = np.tensordot(self._shares, self._sits) / self._seats.clip(1)
        return self._intervals(rates, rates, 0, 1)

    @cached_property
    def matrix(self) -> list[list[Estimate]]:
        """`[i][j]`: of the games that i or j won with both at the table, the share that i won."""
        there, count = self._sits.max(axis=1), self._entrants
        won = np.array([np.einsum("ts,tsi->it", one, self._sits) @ there for one in self._shares])
        both = won + won.mT
        shares = np.divide(won, both, np.full_like(won, 0.5), where=both > 0).reshape(len(won), -1)
        cells = self._intervals(shares, shares, 0, 1)
        return [cells[row * count :][:count] for row in range(count)]

    @cached_property
    def _ratings(self) -> tuple[Floats, Floats]:
        """Of each version, with the doubt and without."""
        doubt = _DOUBT / self._count / self._seats[self._seatings]
        both = np.concatenate([self._shares + doubt, self._shares])
        batches = np.array_split(both, 1 + both.size // _AT_ONCE)
        fitted = [_luce(self._entrants, self._seatings, batch) for batch in batches]
        steady, bare = np.split(np.concatenate(fitted), 2)
        return steady, bare

    def _intervals(self, steady: Floats, bare: Floats, low: float, high: float) -> list[Estimate]:
        """From figures by version: `steady` gives the value and the jackknife, `bare` the reach."""
        values = steady[0]
        if self._count < BLOCKS or not len(self._seatings):
            return [Estimate(value, low, high) for value in values.tolist()]
        margin = student(BLOCKS - 1) * math.sqrt(BLOCKS - 1) * steady[1 : BLOCKS + 1].std(axis=0)
        below, above = (np.hypot(margin, (way * (bare - values)).max(axis=0)) for way in (-1, 1))
        ends = np.clip([values, values - below, values + above], low, high)
        return [Estimate(*one) for one in ends.T.tolist()]


def _luce(entrants: int, seatings: Ints, shares: Floats) -> Floats:
    """The likeliest ratings for each version of the shares, by Newton's method."""
    versions, decided = len(shares), shares.sum(axis=2, keepdims=True)
    cells = np.arange(versions)[:, None, None] * entrants + seatings
    pairs = cells[..., None] * entrants + seatings[:, None, :]
    strengths, each_seat = np.zeros((versions, entrants)), np.eye(seatings.shape[1])
    for _ in range(_NEWTON_STEPS):
        odds = np.exp(strengths[:, seatings])
        odds /= odds.sum(axis=2, keepdims=True)
        slope = np.bincount(cells.ravel(), (shares - decided * odds).ravel(), strengths.size)
        bends = (decided * odds)[..., None] * (each_seat - odds[:, :, None, :])
        bend = np.bincount(pairs.ravel(), bends.ravel(), strengths.size * entrants)
        step = np.linalg.solve(
            bend.reshape(versions, entrants, entrants) + _PULL * np.eye(entrants),
            (slope.reshape(strengths.shape) - _PULL * strengths)[..., None],
        )[..., 0]
        step -= step.mean(axis=1, keepdims=True)
        strengths += step / np.abs(step / 2).max(axis=1, keepdims=True).clip(1)  # or it overshoots
        if np.abs(step).max() < 1e-4:
            break
    return np.asarray(np.round(ELO * strengths, 6) + 0.0)
