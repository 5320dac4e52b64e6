"""A solved two-team game as a Markov chain, whose states are `2 * row + seat to play`.

With f(s, n) the chance that a game in state s ends in just n more turns, f(s, n + 1) is the sum of
P(s, s') f(s', n). Places never decrease, so the positions are taken from last to first, and each
is given many turns at once: a slow game has 100,000 of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numba import uint64

from cranium.engine import quads
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel
from cranium.engine.rules import MAX_TEAMS, Position
from cranium.engine.solver import kernels
from cranium.engine.solver.solving import Solved

_TURNS = 128  # at once
_WIDTH = _TURNS + 1
_TINY = 1e-200  # less is taken for 0, because denormal numbers are slow


class Chain:
    def __init__(self, solved: Solved) -> None:
        from scipy.sparse import csr_array

        self._rows = solved.rows(np.indices(solved.plans.shape[1:], sparse=True))
        self._count = 2 * (self._rows.size + MAX_TEAMS)  # the last rows are the wins
        shape = (self._count, solved.table.count.max(), 2)
        states, chances = np.zeros(shape, np.int64), np.zeros(shape)
        kernels.list_steps(*solved.for_kernels(), states, chances)
        taken = np.nonzero(chances)
        self._steps = csr_array((chances[taken], (taken[0], states[taken])), (self._count,) * 2)

    def flow(self, starts: Sequence[Position]) -> Iterator[tuple[Floats, Floats]]:
        """As `Solution.flow`."""
        onward, rows = self._steps.T.tocsr(), self._rows
        mass = np.zeros((self._count // 2, 2))
        for places, team in starts:
            mass[rows[tuple(places)], team] += 1 / len(starts)
        while True:
            yield mass.take(rows, axis=0), mass[rows.size :][:2].sum(axis=1)
            mass = (onward @ mass.ravel()).reshape(mass.shape)
            mass[mass < _TINY] = 0

    def lengths(self, starters: Sequence[int]) -> Iterator[Floats]:
        """The chances that a new game ends on turn 1, 2 and so on for ever, a batch at a time."""
        from scipy.sparse.csgraph import breadth_first_order

        # Most ways of collecting the Finale's cards are never taken.
        reached = [breadth_first_order(self._steps, seat, True, False) // 2 for seat in starters]
        order = self._rows.ravel()[::-1]
        order = order[np.isin(order, np.concatenate(reached))]
        listed = self._steps.tocoo()
        before, after, chances = (
            listed.row.astype(np.int64),
            listed.col.astype(np.int64),
            listed.data,
        )
        moves = before // 2 != after // 2
        loops = np.bincount(2 * before + after % 2, chances * ~moves, 2 * self._count).astype(float)
        firsts = np.searchsorted(before[moves], np.arange(self._count + 1))
        steps = (
            firsts,
            after[moves] * _WIDTH,
            chances[moves],
            loops.reshape(-1, 4),
        )
        ends = np.zeros((self._count, _WIDTH))
        ends[2 * self._rows.size :, 0] = 1
        while True:
            _go_on(order, *steps, ends, np.zeros((2, 16)))
            yield ends[list(starters), 1:].mean(axis=0)
            ends[:, 0] = ends[:, -1]


@kernel
def _go_on(
    rows: Ints,
    firsts: Ints,
    targets: Ints,
    chances: Floats,
    loops: Floats,
    ends: Floats,
    moved: Floats,
) -> None:
    """From f in the first column of `ends`, fill in the others.

    A state's moves start at `firsts[state]`, and their `targets` are in the flattened `ends`.
    `loops[row]` is the 2 by 2 matrix of the turns in which nobody moves.
    """
    for row in rows:
        mine, theirs, loop = ends[2 * row], ends[2 * row + 1], loops[row]
        a, b, aa, ab, ba, bb = mine[0], theirs[0], loop[0], loop[1], loop[2], loop[3]
        starts = firsts[2 * row :]
        for turn in range(0, _TURNS, 16):
            for seat in range(2):
                q = r = s = t = quads.zero()
                for move in range(starts[seat], starts[seat + 1]):
                    chance, at = chances[uint64(move)], targets[uint64(move)] + turn
                    q = q + chance * quads.load(ends, at)
                    r = r + chance * quads.load(ends, at + 4)
                    s = s + chance * quads.load(ends, at + 8)
                    t = t + chance * quads.load(ends, at + 12)
                quads.store(moved[seat], q, 0)
                quads.store(moved[seat], r, 4)
                quads.store(moved[seat], s, 8)
                quads.store(moved[seat], t, 12)
            for step in range(16):
                a, b = moved[0, step] + aa * a + ab * b, moved[1, step] + bb * b + ba * a
                mine[turn + step + 1], theirs[turn + step + 1] = a, b
            a, b = a if a > _TINY else 0.0, b if b > _TINY else 0.0
