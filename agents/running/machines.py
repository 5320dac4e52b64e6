"""Where work runs: on this machine's threads, on its GPU, or on a Dask cluster.

Work is cut into chunks whose results add up, so all three give the same counts.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from threading import Event
from typing import Any, Generic, Protocol, TypeVar

from cranium.agents.running import cluster
from cranium.engine import pool
from cranium.engine.bots.referee import Player
from cranium.engine.errors import CraniumError, nearest, shown
from cranium.engine.pool import Pace
from cranium.engine.selfplay.calls import BATCHED
from cranium.engine.selfplay.gpu.runner import GpuRunner, driver
from cranium.engine.selfplay.lanes import LANES
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.solver.solving import state_count

R = TypeVar("R")
Result_co = TypeVar("Result_co", covariant=True)

DEVICES = ("cpu", "cuda")

_GPU_THREADS = 1 << 16
_GPU_GAMES = 1 << 27  # five bytes each
_ORACLE_STATES = 400_000  # solved for one chunk of games


class Job(Protocol[Result_co]):
    """Work on numbered items, made ready in the process that does it."""

    def __call__(self, first: int, count: int, /) -> Result_co: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Machines:
    """`cluster` is a Dask `Client`, or the address of a scheduler."""

    threads: int | None = None
    device: str = "cpu"
    cluster: Any = None

    def __post_init__(self) -> None:
        pool.thread_count(self.threads)
        if self.device not in DEVICES:
            hint = nearest(self.device, DEVICES)
            raise CraniumError(f"device: there is no {shown(self.device)}; {hint}")
        if self.device == "cuda" and self.cluster is None:
            driver()

    def spread(
        self, prepare: Callable[[], Job[R]], items: range, pace: Pace, cancel: Event | None = None
    ) -> Iterator[R]:
        """The results of consecutive chunks of the items."""
        if self.cluster is not None:
            return cluster.in_chunks(self.cluster, prepare, items, pace, cancel)
        job = prepare()
        alone = self.device == "cuda" or (isinstance(job, _Playing) and job.interpreted)
        threads = 1 if alone else pool.thread_count(self.threads)
        compiled = job.compiled if isinstance(job, _Playing) and self.device == "cpu" else []
        return pool.in_chunks(job, items, threads, cancel, job.stop, *pace, compiled)

    def play(
        self,
        count: Callable[..., R],
        runs: Sequence[Run],
        games: range,
        cancel: Event | None,
        pace: Pace | None = None,
    ) -> Iterator[R]:
        """`count(*runners, first, games)` for consecutive chunks of games, in whole series."""
        series = runs[0].series
        if self.device == "cuda":
            pace = Pace(min(_GPU_THREADS, _GPU_GAMES // series) * series, _GPU_GAMES, 0.2)
        elif any(run.has_oracle for run in runs):
            pace = Pace(max(_ORACLE_STATES // state_count(runs[0].scenario), 1) * series)
        elif pace is None:
            share = -(-len(games) // (series * pool.thread_count(self.threads)))
            pace = Pace(min(share, max(LANES, 8 * LANES // series)) * series)
        return self.spread(partial(_Playing, count, runs, self.device), games, pace, cancel)


class _Playing(Generic[R]):
    def __init__(self, count: Callable[..., R], runs: Sequence[Run], device: str) -> None:
        self._count = count
        self._runners = [GpuRunner(run) if device == "cuda" else Runner(run) for run in runs]
        slow = {player.name for player, _ in self.interpreted}
        theirs = dict.fromkeys(name for runner in self._runners for name in runner.users_bots)
        self.compiled = [name for name in theirs if name not in slow]

    @property
    def interpreted(self) -> list[tuple[Player, str]]:
        """With any of these, threads would only fight over the GIL."""
        return [bot for runner in self._runners for bot in runner.interpreted]

    def __call__(self, first: int, games: int) -> R:
        counts = self._count(*self._runners, first, games)
        for player, cause in self.interpreted:  # only now, so that a bot's error stands alone
            if cause != BATCHED:
                _say_slow(type(player.strategy).__name__, cause)  # once, whatever its settings
        return counts

    def stop(self) -> None:
        for runner in self._runners:
            runner.stop()


@cache
def _say_slow(name: str, why: str) -> None:
    logging.getLogger(__name__).warning("%s runs as plain Python, far more slowly: %s.", name, why)
