"""Exact solves, shared among visitors.

A solution of every position of four teams takes over a gigabyte, so pages never hold one: they say
what to read from it. One big solve runs at a time, and only the latest is kept, for a while.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import NamedTuple, TypeVar

import numpy as np

from cranium.agents import Solution, simulate, solve
from cranium.agents.exact import stand_ins
from cranium.agents.registry import listed
from cranium.dashboard.work import off_loop
from cranium.engine import CraniumError, Scenario, UnsolvableError
from cranium.engine.solver import Progress, check_solvable, state_count

T = TypeVar("T")

BIG_STATES = 1_000_000
KEPT = 16
KEPT_STATES = 80_000_000  # even without its values, a solution holds 4 bytes of plan for each
KEEP_BIG_SECONDS = 600
PROGRESS_SECONDS = 0.3


class _Request(NamedTuple):
    scenario: Scenario
    agents: tuple[str, ...]
    everywhere: bool

    @property
    def big(self) -> bool:
        return state_count(self.scenario) > BIG_STATES

    @property
    def heavy(self) -> bool:
        return self.big and self.everywhere


async def exact(
    scenario: Scenario,
    agents: Sequence[str],
    read: Callable[[Solution], T],
    *,
    everywhere: bool = False,
    progress: Progress | None = None,
) -> T:
    """Solve, or join the same solve under way, and return `read(solution)`, run off the loop.

    `progress` gets the share done, on the loop. Cancel the caller to stop waiting; the solve stops
    once nobody waits. Raises `UnsolvableError` with the reason where there is no exact answer.
    """
    solution = await _solution(scenario, tuple(agents), everywhere, progress)
    return await off_loop(lambda _: read(solution))


async def playing(
    scenario: Scenario,
    agents: Sequence[str],
    work: Callable[[Solution | None, Event], T],
    progress: Progress | None = None,
) -> T:
    """Run `work(solution, cancel)` off the loop, to pass both on to `play` or `simulate`.

    The solution is the shared one if an agent plays by it, so no visitor solves on their own.
    """
    solution = None
    if any(listed(name).bot is None for name in agents):
        with suppress(UnsolvableError):  # `work` meets it again, and says which agent it stops
            solution = await _solution(scenario, as_solved(agents), True, progress)
    return await off_loop(lambda cancel: work(solution, cancel))


def in_turn(work: Callable[[], T]) -> T:
    """From a thread: run work that keeps every position of a big solve, as the only such work."""

    def alone() -> T:
        make_room()
        return work()

    return _ONE_AT_A_TIME.submit(alone).result()


def make_room() -> None:
    """Let go of the solution that takes a gigabyte, if one is kept."""
    _heavy.clear()


def as_solved(agents: Sequence[str]) -> tuple[str, ...]:
    """The agents with a stand-in for each one that the solver cannot take."""
    return tuple(agent.name for agent in stand_ins([listed(name) for name in agents]))


def without_solve(agents: Sequence[str]) -> tuple[str, ...]:
    """The agents with a stand-in for each one that could not play until a solve has finished."""
    return tuple(name if listed(name).bot else "greedy" for name in agents)


def why_inexact(problem: CraniumError) -> str:
    cause = problem.cause if isinstance(problem, UnsolvableError) else problem
    return f"This stays an estimate: {cause}."


def waiting_words(share: float) -> str:
    return f"Working out perfect play: {share:.0%} done"


def warm_up() -> None:
    """Compile or load the kernels before the first visitor needs them."""
    solve("classroom", everywhere=True).pick_values(0, np.zeros(2, np.int64))
    simulate("classroom", games=1)


async def _solution(
    scenario: Scenario, agents: tuple[str, ...], everywhere: bool, progress: Progress | None
) -> Solution:
    check_solvable(scenario)  # a refusal should not queue, nor push out what is kept
    request = _Request(scenario, agents, everywhere or state_count(scenario) <= BIG_STATES)
    fuller = request._replace(everywhere=True)
    if kept := _recall(fuller) or _recall(request):
        return kept
    return await (_running.get(fuller) or _running.get(request) or _Solve(request)).join(progress)


class _Solve:
    def __init__(self, request: _Request) -> None:
        self.request, self.waiting, self.share = request, 0, 0.0
        threads = [_ONE_AT_A_TIME] if request.big else []
        self.task = asyncio.create_task(off_loop(self._work, *threads))
        self.task.add_done_callback(self._finish)
        _running[request] = self

    async def join(self, progress: Progress | None) -> Solution:
        self.waiting += 1
        try:
            while not (await asyncio.wait([self.task], timeout=PROGRESS_SECONDS))[0]:
                if progress:
                    progress(self.share)
            return self.task.result()
        finally:
            self.waiting -= 1
            if not self.waiting:
                del _running[self.request]
                self.task.cancel()

    def _work(self, cancel: Event) -> Solution:
        scenario, agents, everywhere = self.request
        if self.request.heavy:
            make_room()  # before the next is allocated
        found = solve(
            scenario, agents, everywhere=everywhere, progress=self._advance, cancel=cancel
        )
        if self.request.heavy:
            _heavy[self.request] = found  # here, so that the next in the queue finds it to clear
        return found

    def _advance(self, share: float) -> None:
        self.share = share

    def _finish(self, task: asyncio.Task[Solution]) -> None:
        failed = task.cancelled() or task.exception()
        if self.request.heavy:
            task.get_loop().call_later(KEEP_BIG_SECONDS, _heavy.pop, self.request, None)
        elif not failed:
            _light[self.request] = task.result()
            while len(_light) > KEPT or sum(state_count(r.scenario) for r in _light) > KEPT_STATES:
                _light.popitem(last=False)


def _recall(request: _Request) -> Solution | None:
    if request in _light:
        _light.move_to_end(request)
    return _light.get(request) or _heavy.get(request)


_ONE_AT_A_TIME = ThreadPoolExecutor(1, "big-solve")
_running: dict[_Request, _Solve] = {}
_light: OrderedDict[_Request, Solution] = OrderedDict()
_heavy: dict[_Request, Solution] = {}
