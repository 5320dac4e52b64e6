"""One layout of Bingo Bunch, solved over every set of flipped cards.

With E(F) the expected rolls to a line from the flipped set F, and H the rolls that match a card
still face up, E(F) = (36 + the sum over H of the least E(F + card)) / |H|.

A way of choosing is a table of costs by flipped set: it flips to the cheapest, with ties by lot.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.shelf.bingo_bunch.rules import CELLS, ROLLS, has_line, suited
from cranium.engine.shelf.compiled import Record, lowest, size

SETS = 1 << CELLS
HORIZON = 24  # rolls; few games are longer

_LANES = 64


class Outlook(NamedTuple):
    rolls_left: float
    line_within: list[float]  # by number of rolls, from 0 to HORIZON


@cache
def open_sets() -> Ints:
    """The sets without a line, largest first, in rows whose sets do not depend on each other."""
    sets = np.flatnonzero(np.logical_not(has_line(np.arange(SETS))))  # type: ignore[arg-type]
    sizes = np.bitwise_count(sets)
    layers = (sets[sizes == cards] for cards in range(sizes.max(), -1, -1))
    padded = [np.pad(layer, (0, -len(layer) % _LANES), "edge") for layer in layers]
    return np.concatenate(padded).reshape(-1, _LANES)


def scratch() -> Floats:
    return np.zeros((CELLS + 3, _LANES))


@kernel
def fill_rolls_left(state: Record, seat: int, rows: Ints, work: Floats, left: Floats) -> None:
    """E for every open set. A row of sets goes through each step together, which vectorises."""
    least, total, hits = work[CELLS], work[CELLS + 1], work[CELLS + 2]
    for sets in rows:
        for lane in range(_LANES):
            total[lane], hits[lane], left[sets[lane]] = ROLLS, 0, np.inf  # bars flipping twice
        for cell in range(CELLS):
            for lane in range(_LANES):
                work[cell, lane] = left[np.uint16(sets[lane] | 1 << cell)]
        for roll in range(ROLLS):
            cells = suited(state, seat, roll)
            for lane in range(len(least)):
                least[lane] = np.inf
            while cells:
                after = work[lowest(cells)]
                cells &= cells - 1
                for lane in range(len(least)):
                    least[lane] = after[lane] if after[lane] < least[lane] else least[lane]
            for lane in range(len(least)):
                total[lane] += least[lane] if least[lane] < np.inf else 0
                hits[lane] += least[lane] < np.inf
        for lane in range(_LANES):
            left[sets[lane]] = total[lane] / hits[lane]


def rolls_left(state: Record, seat: int) -> Floats:
    """The least expected rolls to a line on this seat's layout, by flipped set."""
    left = np.zeros(SETS)
    fill_rolls_left(state, seat, open_sets(), scratch(), left)
    return left


@shared
def cheapest(costs: Floats, flipped: int, cells: int) -> int:
    """Those of `cells` that a table of costs would flip."""
    least, best = np.inf, 0
    while cells:
        cell = cells & -cells
        cells ^= cell
        if costs[flipped | cell] < least:
            least, best = costs[flipped | cell], 0
        if costs[flipped | cell] == least:
            best |= cell
    return best


@kernel
def _spread(state: Record, seat: int, costs: Floats, chances: Floats, onward: Floats) -> None:
    """Push chance forward. `chances[F, n]` is that of being at F after n rolls.

    Its last column is the expected number of rolls made at F, and its last row gathers every line.
    """
    for flipped in range(SETS):
        if not chances[flipped, -1] or has_line(flipped):
            continue
        onward[:] = 0
        misses = 0
        for roll in range(ROLLS):
            cells = cheapest(costs, flipped, suited(state, seat, roll) & ~flipped)
            misses += cells == 0
            ties = size(cells)
            while cells:
                onward[lowest(cells)] += 1 / (ROLLS * ties)
                cells &= cells - 1
        here = chances[flipped]
        here[-1] /= 1 - misses / ROLLS
        for rolls in range(HORIZON):
            here[rolls + 1] += here[rolls] * misses / ROLLS
        for cell in range(CELLS):
            if onward[cell]:
                after = flipped | 1 << cell
                there = chances[SETS - 1 if has_line(after) else after]
                there[-1] += here[-1] * onward[cell]
                for rolls in range(HORIZON):
                    there[rolls + 1] += here[rolls] * onward[cell]


def outlook(state: Record, seat: int, costs: Floats) -> Outlook:
    """How soon this seat's layout makes a line, from no cards flipped, choosing by `costs`."""
    chances = np.zeros((SETS, HORIZON + 2))
    chances[0, 0] = chances[0, -1] = 1
    _spread(state, seat, costs, chances, np.zeros(CELLS))
    return Outlook(float(chances[:-1, -1].sum()), chances[-1, :-1].cumsum().tolist())
