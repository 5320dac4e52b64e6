"""A self-play run that a page can watch as it grows. No widgets."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, NamedTuple

import param

from cranium.agents import Estimate, Simulation, Solution, simulate
from cranium.dashboard.jobs import solves
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.jobs.runner import PAGE, STUDY, Progress
from cranium.dashboard.jobs.worker import Tell
from cranium.engine import CraniumError, Scenario, jit

# The engine's first chunk is thousands of games, so the start of a run is played apart.
OPENING = [round(10 ** (step / 8)) for step in range(8, 27)]
STRIDE = 1.25  # how much a run grows from one round to the next
GLANCE_SECONDS = 3  # for a run that nobody asked for: games that stall take 1,000 times as long


class Round(NamedTuple):
    games: int
    win_rates: Sequence[Estimate]


def in_rounds(
    tell: Tell, cancel: Event, stride: float, pace: float, seconds: float
) -> Callable[[Any], None]:
    """A `progress` for a run of games, which ends the run after so many `seconds`.

    It tells of the run whenever that has grown by `stride`, or a page that shows a round every
    `pace` seconds has none left to show.
    """
    clock, games, shown_by = jit.stopwatch(), 0, 0.0

    def note(so_far: Any) -> None:
        nonlocal games, shown_by
        if so_far.games > games * (stride if (now := time.monotonic()) < shown_by else 1):
            games, shown_by = so_far.games, max(shown_by, now) + 1.5 * pace  # drawing takes time
            tell(games / so_far.planned, so_far)
        if clock() > seconds:
            cancel.set()

    return note


class SelfPlay(param.Parameterized):
    names = param.List(item_type=str)
    planned = param.Integer(1)
    latest = param.ClassSelector(class_=Simulation)
    rounds = param.List(doc="The `Round`s so far, ending with `latest`.")
    running = param.Boolean()
    waiting = param.String(doc="What holds up the first game.")
    problem = param.String()

    exact = param.List(doc="Each team's chance of winning, if known.")
    why_inexact = param.String()

    pace = param.Number(0.1, doc="Seconds between rounds. The engine is too quick for the eye.")
    details = param.Boolean(doc="As in `simulate`.")
    everywhere = param.Boolean(doc="To join a solve of every position that the page needs anyway.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._playing, self._solving = Latest(), Latest()

    def start(
        self,
        scenario: Scenario,
        agents: Sequence[str],
        games: int,
        seed: int = 0,
        seconds: float = math.inf,
        series: int = 1,
    ) -> None:
        """Play `games`, or as many as take `seconds`. Needs a running event loop."""
        games += -games % series
        self.param.update(
            names=list(scenario.names),
            planned=games,
            running=True,
            latest=None,
            rounds=[],
            exact=[],
            **dict.fromkeys(("waiting", "problem", "why_inexact"), ""),
        )
        self._solving.start(self._solve(scenario, agents))
        self._playing.start(self._play(scenario, agents, games, seed, seconds, series))

    def cancel(self) -> None:
        """Stop, and keep what has been shown."""
        self._playing.cancel()
        self.param.update(running=False, waiting="")

    async def finished(self) -> None:
        await self._playing.finished()
        await self._solving.finished()

    async def _solve(self, scenario: Scenario, agents: Sequence[str]) -> None:
        try:
            self.exact = await solves.exact(
                scenario, agents, lambda s: list(s.win_probability), everywhere=self.everywhere
            )
        except CraniumError as problem:
            self.why_inexact = solves.why_inexact(problem)

    async def _play(
        self,
        scenario: Scenario,
        agents: Sequence[str],
        games: int,
        seed: int,
        seconds: float,
        series: int,
    ) -> None:
        details, pace = self.details, self.pace

        def work(solution: Solution | None, tell: Tell, cancel: Event) -> Simulation:
            options: dict[str, Any] = {"seed": seed, "series": series, "details": details}
            run = partial(simulate, scenario, agents, **options, solution=solution, cancel=cancel)
            note = in_rounds(tell, cancel, STRIDE, pace, seconds)
            for size in [*(few * series for few in OPENING if few * series < games), games]:
                note(last := run(games=size, progress=note if size == games else None))
                if cancel.is_set():
                    break
            return last

        def advance(progress: Progress) -> None:
            if progress.result:
                self._show(progress.result)
            elif progress.share:
                self.waiting = progress.words(solves.SOLVING)
            else:
                self.waiting = progress.waiting and progress.words("Self-play")

        lane = STUDY if seconds == math.inf else PAGE
        try:
            last = await solves.playing(scenario, agents, work, lane, progress=advance, pace=pace)
            if not self.latest or last.games > self.latest.games:
                self._show(last)
        except CraniumError as problem:
            self.problem = str(problem)
        self.param.update(running=False, waiting="")

    def _show(self, run: Simulation) -> None:
        rounds = self.rounds
        if len(rounds) > 1 and rounds[-1].games < 1.1 * rounds[-2].games:
            rounds = rounds[:-1]  # so that a run of any length draws about a hundred points
        self.param.update(latest=run, rounds=[*rounds, Round(run.games, run.win_rates)], waiting="")
