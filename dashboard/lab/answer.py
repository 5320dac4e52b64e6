"""Who wins the editor's scenario: exactly, or as an estimate until or unless that is known."""

import asyncio
from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import Any, TypedDict

import param

from cranium.agents import Simulation, Solution, simulate
from cranium.dashboard.jobs import Progress, Tell, solves
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.lab.state import SETTLE_SECONDS, Lab
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError, UnsolvableError
from cranium.engine.solver.solving import state_count

ESTIMATE_GAMES = 20_000
ESTIMATE_SECONDS = 0.5


class Reading(TypedDict):
    label: str
    names: Sequence[str]
    agents: Sequence[str]
    chances: Sequence[float]
    figures: Sequence[str]
    details: Sequence[str]
    note: str


class Answer(param.Parameterized):
    reading = param.Dict(doc="A `Reading`.")
    stale = param.Boolean(True, doc="Whether it is for an earlier setup.")

    def __init__(self, lab: Lab, **params: Any) -> None:
        super().__init__(reading=_blank(lab.setup, "Working…", ""), **params)
        self._lab, self._quick, self._slow = lab, Latest(), Latest()
        lab.param.watch(self._follow, ["setup", "started"])

    async def finished(self) -> None:
        await self._quick.finished()
        await self._slow.finished()

    def _follow(self, *_: object) -> None:
        self._slow.cancel()
        self.stale = True
        if self._lab.started and not self._quick.busy:
            self._quick.start(self._keep_up())

    async def _keep_up(self) -> None:
        """Finish each answer before starting on the newest, so a moving slider starves none."""
        setup = None
        while setup != self._lab.setup:
            setup = self._lab.setup
            big = state_count(setup.scenario) > solves.BIG_STATES
            try:
                self.reading = await (_estimate(setup) if big else _exact_or_estimate(setup))
            except CraniumError as problem:
                self.reading, big = _blank(setup, "No answer", str(problem)), False
        self.stale = False
        if big:
            self._slow.start(self._solve(self._lab.setup, self.reading))

    async def _solve(self, setup: Setup, estimate: dict[str, Any]) -> None:
        def add(words: str) -> None:
            self.reading = estimate | {"note": f"{estimate['note']} {words}"}

        def advance(progress: Progress) -> None:
            add(f"{progress.words('Exact solve')}.")

        await asyncio.sleep(SETTLE_SECONDS)
        try:
            read = partial(_exact, setup)
            self.reading = await solves.exact(setup.scenario, setup.agents, read, progress=advance)
        except CraniumError as problem:
            add(solves.why_inexact(problem))


async def _exact_or_estimate(setup: Setup) -> Reading:
    try:
        return await solves.exact(setup.scenario, setup.agents, partial(_exact, setup))
    except UnsolvableError as problem:
        run = await solves.playing(setup.scenario, setup.agents, partial(_glance, setup))
        return _estimated(setup, run, solves.why_inexact(problem))


async def _estimate(setup: Setup) -> Reading:
    """One that waits for no solve."""
    quick = Setup(setup.scenario, solves.without_solve(setup.agents), setup.seed)
    run = await solves.playing(quick.scenario, quick.agents, partial(_glance, quick))
    if quick.agents == setup.agents:
        return _estimated(setup, run, "")
    caveat = f"Until the solve ends, the teams are assumed to choose as {', '.join(quick.agents)}."
    return _estimated(setup, run, caveat) | {"label": "Estimate, assuming greedy"}


def _glance(setup: Setup, solution: Solution | None, _: Tell, cancel: Event) -> Simulation:
    def hurry(so_far: Simulation) -> None:
        if so_far.seconds > ESTIMATE_SECONDS:
            cancel.set()

    options: dict[str, Any] = {"solution": solution, "progress": hurry, "cancel": cancel}
    return simulate(setup.scenario, setup.agents, ESTIMATE_GAMES, seed=setup.seed, **options)


def _exact(setup: Setup, solution: Solution) -> Reading:
    chances, turns = solution.win_probability, solution.expected_turns
    never = f"The game never ends with chance {solution.unfinished:.2%}."
    starts = solution.win_probability_by_starter
    return _blank(setup, "Exact", f"{turns:.1f} turns a game, on average." if turns else never) | {
        "chances": chances,
        "figures": [f"{chance:.2%}" for chance in chances],
        "details": [f"{row[seat]:.1%} if first" for seat, row in enumerate(starts)],
    }


def _estimated(setup: Setup, run: Simulation, caveat: str) -> Reading:
    never = f" {run.unfinished:,} never finished." if run.unfinished else ""
    note = f"From {run.games:,} games, with 95% intervals.{never} {caveat}"
    return _blank(setup, "Estimate", note) | {
        "chances": [rate.value for rate in run.win_rates],
        "figures": [f"≈{rate.value:.1%}" for rate in run.win_rates],
        "details": [f"{100 * rate.low:.1f} to {rate.high:.1%}" for rate in run.win_rates],
    }


def _blank(setup: Setup, label: str, note: str) -> Reading:
    names, agents = setup.scenario.names, setup.agents
    return Reading(
        label=label, names=names, agents=agents, chances=[], figures=[], details=[], note=note
    )
