"""Super Jacks as a Markov chain on everybody's levels.

A turn clears level n with chance s, the product of the chances of its handfuls. Levels never fall,
so the only cycle is a round in which everyone misses, and that sums as a geometric series.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import prod

import numpy as np

from cranium.engine.arrays import Floats
from cranium.engine.shelf.compiled import Record
from cranium.engine.shelf.super_jacks.rules import JACKS, LEVELS, handfuls

Skill = Sequence[float]  # the chance of a catch with 1 to 5 jacks


def clearing(skill: Skill, level: int, down: int = JACKS) -> float:
    """The chance of picking up the jacks that are down without a miss."""
    return prod(skill[size - 1] for size in handfuls(level, down))


def turns_alone(skill: Skill) -> float:
    """The expected turns to finish every level."""
    return sum(1 / clearing(skill, level) for level in range(1, LEVELS + 1))


def odds(skills: Sequence[Skill], state: Record) -> tuple[list[float], float]:
    """Each seat's chance of winning from `state`, and the expected turns still to be played."""
    seats, turn, ahead = len(skills), int(state.turn), _chain(skills)
    levels = tuple(state.levels[:seats].tolist())
    if levels[turn] > LEVELS:
        return ahead(levels, turn)[:-1].tolist(), 0.0
    chance, following = clearing(skills[turn], levels[turn], int(state.down)), (turn + 1) % seats
    raised, missed = ahead(_raised(levels, turn), following), ahead(levels, following)
    *wins, turns = (chance * raised + (1 - chance) * missed).tolist()
    return wins, turns + 1


def _raised(levels: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return (*levels[:seat], levels[seat] + 1, *levels[seat + 1 :])


def _chain(skills: Sequence[Skill]) -> Callable[[tuple[int, ...], int], Floats]:
    seats = len(skills)
    clears = [{level: clearing(skill, level) for level in range(1, LEVELS + 1)} for skill in skills]

    @cache
    def ahead(levels: tuple[int, ...], turn: int) -> Floats:
        """From the start of a turn: each seat's chance, and then the expected turns."""
        total = np.zeros(seats + 1)
        if max(levels) > LEVELS:
            total[levels.index(max(levels))] = 1
            return total
        all_missed, anyone = 1.0, 0.0
        for seat in (*range(turn, seats), *range(turn)):
            first = all_missed * clears[seat][levels[seat]]
            total += first * ahead(_raised(levels, seat), (seat + 1) % seats)
            total[-1] += all_missed
            all_missed, anyone = all_missed - first, anyone + first
        return total / anyone

    return ahead
