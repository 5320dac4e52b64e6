"""The counts of a run. They add up, so that any split of the games gives the same total."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numba import uint32

from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel
from cranium.engine.rules import CHOICES, OPTIONS


class Batch(NamedTuple):
    """Consecutive games of a run."""

    winners: Ints  # a seat, or `NOBODY` for a game that hit the turn limit
    turns: Ints
    landings: Ints  # by team and place; zeros unless the run counts details
    choices: Ints  # by team, kind of choice and option; likewise


@dataclass(frozen=True, eq=False)
class Tally:
    wins: Ints  # by game of the series, and team
    lengths: Ints  # the number of games that took each number of turns
    squares: Ints  # over series, the squares of each team's wins and then of the turns; Python ints
    landings: Ints
    choices: Ints

    @classmethod
    def of(cls, batch: Batch, series: int) -> "Tally":
        teams = len(batch.choices)
        wins = np.zeros((series, teams + 1), np.int64)
        lengths = np.zeros(batch.turns.max(initial=0) + 1, np.int64)
        _count(batch.winners, batch.turns, wins, lengths)
        if series == 1:
            return cls.of_single_games(wins[0, :teams], lengths, batch.landings, batch.choices)
        columns = (*(batch.winners == seat for seat in range(teams)), batch.turns)
        totals = (column.reshape(-1, series).sum(axis=1).tolist() for column in columns)
        squares = np.array([sum(x * x for x in total) for total in totals], object)
        return cls(wins[:, :teams], lengths, squares, batch.landings, batch.choices)

    @classmethod
    def of_single_games(cls, wins: Ints, lengths: Ints, landings: Ints, choices: Ints) -> "Tally":
        squares = [*wins.tolist(), int(lengths @ np.arange(len(lengths)) ** 2)]
        return cls(wins[np.newaxis], lengths, np.array(squares, object), landings, choices)

    @classmethod
    def empty(cls, teams: int, places: int, series: int) -> "Tally":
        shapes = (teams, places), (teams, len(CHOICES), len(OPTIONS))
        details = (np.zeros(shape, np.int64) for shape in shapes)
        return cls.of(Batch(np.zeros(0, np.int8), np.zeros(0, np.int32), *details), series)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(_sum(getattr(self, f.name), getattr(other, f.name)) for f in fields(self)))

    @property
    def games(self) -> int:
        return int(self.lengths.sum())


def _sum(first: Ints, second: Ints) -> Ints:
    shorter, longer = sorted((first, second), key=len)
    total = longer.copy()
    total[: len(shorter)] += shorter
    return total


@kernel
def _count(winners: Ints, turns: Ints, wins: Ints, lengths: Ints) -> None:
    round_ = 0
    for game in range(len(winners)):
        wins[round_, winners[game]] += 1  # an unfinished game lands in the last column
        lengths[uint32(turns[game])] += 1
        round_ = 0 if round_ + 1 == len(wins) else round_ + 1
