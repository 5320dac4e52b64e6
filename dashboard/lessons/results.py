"""The trials so far."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cranium.engine.arrays import Ints
from cranium.engine.estimate import Estimate

RECENT = 40

# Each of the first trials and then ever fewer, so a million make a few hundred points.
_MARKS = np.unique(np.r_[1:50, np.round(np.logspace(1.7, 9, 293))].astype(np.int64))


@dataclass(frozen=True, eq=False)
class Results:
    """`counts` of each outcome are enough for an estimate; the rest is for pictures of order."""

    counts: Ints
    trace: tuple[tuple[int, Estimate], ...] = ()  # the estimate after so many trials
    recent: tuple[int, ...] = ()  # the latest outcomes

    @property
    def trials(self) -> int:
        return int(self.counts.sum())

    def plus(self, outcomes: Ints, estimate: Callable[[Ints], Estimate | None]) -> "Results":
        """With more trials. Any split of the same outcomes gives the same results."""
        done, counts, trace = self.trials, self.counts.copy(), list(self.trace)
        marks = _MARKS[(done < _MARKS) & (done + len(outcomes) >= _MARKS)]
        *parts, rest = np.split(outcomes, marks - done)
        for mark, part in zip(marks.tolist(), parts, strict=True):
            counts += np.bincount(part, minlength=len(counts))
            if found := estimate(counts):
                trace.append((mark, found))
        counts += np.bincount(rest, minlength=len(counts))
        return Results(counts, tuple(trace), (*self.recent, *outcomes[-RECENT:].tolist())[-RECENT:])
