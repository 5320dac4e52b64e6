"""The designs in order of merit, from their solved games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cranium.dashboard.classroom.contest.challenges import (
    BestTeam,
    Challenge,
    Chances,
    Design,
    Fixture,
)
from cranium.engine.arrays import Floats

TIE = 1e-9  # chances this close differ only by rounding
CIRCLE_AMONG = 60  # the leaders among whom one is looked for


class Table(NamedTuple):
    """Each array has the best design first. `order` says where each was among those given."""

    order: list[int]
    places: list[int]  # equals share one
    scores: Floats  # a team's average chance of winning; for a game, the Hares' chance
    going_first: Floats | None = None  # `[team, rival]`, if teams play each other

    @classmethod
    def of(
        cls, challenge: Challenge, designs: Sequence[Design], solved: Mapping[Fixture, Chances]
    ) -> "Table":
        if isinstance(challenge, BestTeam):
            first = _going_first(designs, solved)
            scores = (_either_way(first).sum(axis=1) - 0.5) / max(len(designs) - 1, 1)
            merits = scores
        else:
            first, games = None, challenge.fixtures(designs)
            scores = np.array([challenge.set_up(one).overall(solved[one]) for one in games])
            merits = -abs(scores - 0.5)
        places = 1 + (merits > merits[:, None] + TIE).sum(axis=1)
        order = np.argsort(places, kind="stable")
        first = None if first is None else first[np.ix_(order, order)]
        return cls(order.tolist(), places[order].tolist(), scores[order], first)

    @property
    def chances(self) -> Floats | None:
        """`[team, rival]`, with a coin tossed for who goes first."""
        return None if self.going_first is None else _either_way(self.going_first)

    @property
    def beaten(self) -> Sequence[int | None]:
        """How many rivals each team is more likely to beat than not."""
        if (chances := self.chances) is None:
            return [None] * len(self.order)
        return list(map(int, (chances > 0.5 + TIE).sum(axis=1)))

    def circle(self) -> list[tuple[int, int, float]]:
        """The three teams that most clearly beat each other in a circle: winner, loser, chance."""
        if (chances := self.chances) is None or len(chances) < 3:
            return []
        top = chances[:CIRCLE_AMONG, :CIRCLE_AMONG]
        weakest = np.minimum(np.minimum(top[:, :, None], top), top.T[:, None])
        a, b, c = map(int, np.unravel_index(weakest.argmax(), weakest.shape))
        links = [(a, b), (b, c), (c, a)] if weakest.max() > 0.5 + TIE else []
        return [(winner, loser, top[winner, loser]) for winner, loser in links]


def _going_first(designs: Sequence[Design], solved: Mapping[Fixture, Chances]) -> Floats:
    """Every game ends, so one team's chance is 1 less the other's."""
    first = np.full((len(designs), len(designs)), 0.5)
    for row, own in enumerate(designs):
        for column, rival in enumerate(designs):
            if row != column:
                chance = solved[own, rival][0] if own <= rival else 1 - solved[rival, own][1]
                first[row, column] = chance
    return first


def _either_way(going_first: Floats) -> Floats:
    return (going_first + 1 - going_first.T) / 2
