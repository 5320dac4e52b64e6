"""How long games take: self-play's counts beside the exact distribution."""

from contextlib import suppress
from threading import Event
from typing import NamedTuple

import numpy as np

from cranium.dashboard import jobs
from cranium.dashboard.jobs import solves
from cranium.dashboard.setup import Setup
from cranium.engine import CancelledError, CraniumError, jit
from cranium.engine.arrays import Floats

MAX_BARS = 50
SHOWN = 0.999  # of the games; the tail is endless
MOST_SECONDS = 2  # teams that hardly move would take far longer, so their games get no exact line


class Bars(NamedTuple):
    """Bar i has the games of `firsts[i]` turns and the next `width - 1` lengths."""

    firsts: list[int]
    width: int
    played: list[float]
    exact: list[float]


async def exact_lengths(setup: Setup) -> Floats | None:
    def work(tell: jobs.Tell, cancel: Event) -> Floats:
        solution = solves.solved(setup.scenario, setup.agents, True, tell, cancel)
        clock = jit.stopwatch()
        return solution.length_distribution(
            lambda _: cancel.set() if clock() > MOST_SECONDS else None, cancel
        )

    if len(setup.scenario.teams) == 2:
        with suppress(CraniumError, CancelledError):
            return await jobs.run(work, jobs.PAGE, agents=setup.agents)
    return None


def bars(played: Floats, exact: Floats | None) -> Bars:
    """Both hold the share of games by their length. The exact one sets the bars if it can."""
    guide = exact if exact is not None and exact.sum() > SHOWN else played
    first, last = np.searchsorted(guide.cumsum(), [1e-5, SHOWN]).tolist()
    width = -(-(last + 1 - first) // MAX_BARS)
    firsts = list(range(first, last + 1, width))

    def grouped(shares: Floats) -> list[float]:
        return [float(shares[start : start + width].sum()) for start in firsts]

    return Bars(firsts, width, grouped(played), [] if exact is None else grouped(exact))
