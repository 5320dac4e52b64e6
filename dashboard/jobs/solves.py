"""Exact solves, shared among visitors.

A solution of every position of four teams takes over a gigabyte, so pages never hold one: they say
what to read from it. It is read in the process that solved it, which keeps the latest few.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Lock
from typing import Any, TypeVar

from cranium.agents import Solution, solve
from cranium.agents.exact import stand_ins
from cranium.agents.registry import listed
from cranium.dashboard.jobs.runner import LARGE, PAGE, SHORT, Lane, Show, run
from cranium.dashboard.jobs.worker import Tell
from cranium.engine import CraniumError, Scenario, UnsolvableError
from cranium.engine.solver.solving import check_solvable, state_count

T = TypeVar("T")

SMALL_STATES = 100_000  # two teams on any board: it takes a blink
BIG_STATES = 1_000_000
KEPT = 16
KEPT_BYTES = 1_200_000_000
SOLVING = "Working out perfect play"

_kept: dict[object, tuple[Solution, int]] = {}  # with its bytes, and the latest used last
_keeping = Lock()


async def exact(
    scenario: Scenario,
    agents: Sequence[str],
    read: Callable[[Solution], T],
    *,
    everywhere: bool = False,
    progress: Show = lambda _: None,
) -> T:
    """Solve, and return `read(solution)`. `read` is pickled, as a job's work is.

    Raises `UnsolvableError` with the reason where there is no exact answer.
    """
    check_solvable(scenario)  # a refusal should not queue
    states, table = state_count(scenario), tuple(agents)
    return await run(
        lambda tell, cancel: read(solved(scenario, table, everywhere, tell, cancel)),
        SHORT if states <= SMALL_STATES else PAGE if states <= BIG_STATES else LARGE,
        agents=agents,
        progress=progress,
        topic=(scenario, table) if states > BIG_STATES else None,
    )


async def playing(
    scenario: Scenario,
    agents: Sequence[str],
    work: Callable[[Solution | None, Tell, Event], T],
    lane: Lane = PAGE,
    **options: Any,
) -> T:
    """`jobs.run` for `work(solution, tell, cancel)`, which passes the solution on to `simulate`.

    The solution is the shared one if an agent plays by it, so no visitor solves on their own.
    """
    table = None
    if any(listed(name).bot is None for name in agents):
        with suppress(UnsolvableError):  # `work` meets it again, and says which agent it stops
            check_solvable(scenario)
            table = as_solved(agents)
            if state_count(scenario) > BIG_STATES:
                lane, options["topic"] = LARGE, (scenario, table)

    def play(tell: Tell, cancel: Event) -> T:
        solution = None
        with suppress(UnsolvableError):
            solution = solved(scenario, table, True, tell, cancel) if table else None
        return work(solution, tell, cancel)

    return await run(play, lane, agents=agents, **options)


def solved(
    scenario: Scenario, agents: tuple[str, ...], everywhere: bool, tell: Tell, cancel: Event
) -> Solution:
    """Within a job: the solution, which this process may have kept."""
    states = state_count(scenario)
    everywhere |= states <= BIG_STATES
    asked = scenario, agents, tuple(type(listed(name).bot) for name in agents)  # a cell ran again
    size = states * (48 if everywhere else 8)
    with _keeping:
        for key in (asked, True), (asked, everywhere):
            if key in _kept:
                _kept[key] = _kept.pop(key)
                return _kept[key][0]
        room = KEPT_BYTES - size
        while _kept and (len(_kept) >= KEPT or sum(used for _, used in _kept.values()) > room):
            del _kept[next(iter(_kept))]  # before the next is allocated
    found = solve(
        scenario, agents, everywhere=everywhere, progress=lambda s: tell(s, None), cancel=cancel
    )
    with _keeping:
        _kept[key] = found, size
    return found


def make_room() -> None:
    """Within a job that needs the memory: let go of the solutions that this process keeps."""
    with _keeping:
        _kept.clear()


def as_solved(agents: Sequence[str]) -> tuple[str, ...]:
    """The agents with a stand-in for each one that the solver cannot take."""
    return tuple(agent.name for agent in stand_ins([listed(name) for name in agents]))


def without_solve(agents: Sequence[str]) -> tuple[str, ...]:
    """The agents with a stand-in for each one that could not play until a solve has finished."""
    return tuple(name if listed(name).bot else "greedy" for name in agents)


def why_inexact(problem: CraniumError) -> str:
    cause = problem.cause if isinstance(problem, UnsolvableError) else problem
    return f"This stays an estimate: {cause}."
