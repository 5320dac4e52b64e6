"""One layout of Bingo Bunch, solved over every set of flipped cards.

With E(F) the expected rolls to a line from the flipped set F, and H the rolls that match a card
still face up, E(F) = (36 + the sum over H of the least E(F + card)) / |H|.

A way of choosing is a table of costs by flipped set: it flips to the cheapest, with ties by lot.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cranium.engine.arrays import Floats
from cranium.engine.jit import kernel, shared
from cranium.engine.shelf.bingo_bunch.rules import CELLS, FACES, KINDS, ROLLS, has_line, suited
from cranium.engine.shelf.compiled import Record, blank, lowest, size

SETS = 1 << CELLS
HORIZON = 24  # rolls; few games are longer

_LANES = 64
# By card, E after flipping it, for each set of a row. Then E itself.
_WORK = np.dtype((np.record, [("after", "f8", (CELLS, _LANES)), ("left", "f8", _LANES)]))

Sets = NDArray[np.uint16]
Four = tuple[float, float, float, float]


class Outlook(NamedTuple):
    rolls_left: float
    line_within: list[float]  # by number of rolls, from 0 to HORIZON


@cache
def open_sets() -> Sets:
    """The sets without a line, largest first, in rows whose sets do not depend on each other."""
    sets = np.flatnonzero(np.logical_not(has_line(np.arange(SETS))))  # type: ignore[arg-type]
    sizes = np.bitwise_count(sets)
    layers = (sets[sizes == cards] for cards in range(sizes.max(), -1, -1))
    padded = [np.pad(layer, (0, -len(layer) % _LANES), "edge") for layer in layers]
    return np.concatenate(padded).astype(np.uint16).reshape(-1, _LANES)


def scratch() -> Record:
    return blank(_WORK)


@kernel
def fill_rolls_left(state: Record, seat: int, rows: Sets, work: Record, left: Floats) -> None:
    """E for every open set. A row of sets goes through each step together, which vectorises."""
    for sets in rows:
        flipped_in_all, met = SETS - 1, 0
        for lane in range(_LANES):
            left[sets[lane]] = np.inf  # bars flipping twice
            flipped_in_all &= sets[lane]
        for cell in range(CELLS):
            if flipped_in_all >> cell & 1:
                continue
            card, bit = state.cards[seat, cell], np.uint16(1 << cell)
            after = work.left[:] if met >> card & 1 else work.after[card]
            for lane in range(_LANES):
                after[lane] = left[sets[lane] | bit]
            for lane in range(_LANES if met >> card & 1 else 0):
                work.after[card, lane] = _less(work.after[card, lane], work.left[lane])
            met |= 1 << card
        for card in range(CELLS):
            for lane in range(0 if met >> card & 1 else _LANES):
                work.after[card, lane] = np.inf
        for lane in range(_LANES):
            work.left[lane] = _expected(work, lane)
        for lane in range(_LANES):
            left[sets[lane]] = work.left[lane]


@shared
def _expected(work: Record, lane: int) -> float:
    """The rolls go in order, by head and then by body. A wild face takes the least of four."""
    total, hits, a, b, c, d = float(ROLLS), 0, np.inf, np.inf, np.inf, np.inf
    for head in range(KINDS):
        after = work.after[KINDS * head :]
        bodies = after[0, lane], after[1, lane], after[2, lane], after[3, lane]
        total, hits = _add_rolls(total, hits, bodies)
        a, b = _less(a, bodies[0]), _less(b, bodies[1])
        c, d = _less(c, bodies[2]), _less(d, bodies[3])
    for _ in range(FACES - KINDS):
        total, hits = _add_rolls(total, hits, (a, b, c, d))
    return total / hits


@shared
def _add_rolls(total: float, hits: int, bodies: Four) -> tuple[float, int]:
    a, b, c, d = bodies
    wild = _less(_less(a, b), _less(c, d))
    for after in a, b, c, d, wild, wild:
        total, hits = total + (after if after < np.inf else 0.0), hits + (after < np.inf)
    return total, hits


@shared
def _less(a: float, b: float) -> float:
    return a if a < b else b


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
