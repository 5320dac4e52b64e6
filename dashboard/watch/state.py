"""What one visitor is watching. No widgets, so it is tested without a browser."""

import asyncio
from collections.abc import Mapping
from functools import partial
from threading import Event
from typing import Any

import param

from cranium.agents import Solution
from cranium.dashboard import jobs
from cranium.dashboard.jobs import solves
from cranium.dashboard.jobs.selfplay import GLANCE_SECONDS, SelfPlay
from cranium.dashboard.setup import Setup
from cranium.dashboard.watch.odds import ESTIMATE_GAMES, Odds, estimated_odds, exact_odds
from cranium.dashboard.watch.script import MAX_TURNS, script
from cranium.dashboard.watch.thinking import MOST_TURNS, Thoughts, played
from cranium.engine import CraniumError, Game, UnsolvableError

SELF_PLAY_GAMES = 100_000
PATIENCE_SECONDS = 0.5  # how long to wait for a solve before estimating
FEW_GAMES = 16  # to catch up on more of a series is as slow as a study

_SETTING_UP = "Setting up the board…"
_ESTIMATED = f"From {ESTIMATE_GAMES:,} games at each turn, with 95% intervals."
_STALLED = (
    f"Nobody has won after {MOST_TURNS:,} turns, so this game stops there. The teams seldom get a "
    "card right: raise their rates in the Lab."
)


class Watch(param.Parameterized):
    """Follows `setup` once started, filling in the rest as it becomes known."""

    setup = param.ClassSelector(class_=Setup, default=Setup.of(), instantiate=False)
    problems = param.List(item_type=str)

    game = param.ClassSelector(class_=Game)
    script = param.Dict()
    odds = param.Dict({})
    waiting = param.String(_SETTING_UP)

    def __init__(self, setup: Setup, **params: Any) -> None:
        super().__init__(setup=setup, script=script(Game(setup.scenario), setup.agents), **params)
        self.self_play = SelfPlay(names=list(setup.scenario.names), pace=0.3, everywhere=True)
        self._playing = jobs.Latest()
        self._run: object = None

    def start(self) -> None:
        """Needs a running event loop."""
        setup = self.setup
        self._playing.start(self._play(setup))
        if self._run != (run := (setup.scenario, setup.agents, setup.seed, setup.series)):
            self._run = run
            self.self_play.start(
                *run[:2], SELF_PLAY_GAMES, setup.seed, GLANCE_SECONDS, setup.series
            )

    async def finished(self) -> None:
        await self._playing.finished()
        await self.self_play.finished()

    def change(self, query: Mapping[str, str]) -> None:
        """Take the good values of `query`, as in the address, and name the bad ones."""
        setup, problems = self.setup.changed(query)
        if problems and setup == self.setup:
            self.problems = problems
        else:
            self._show(setup, problems)

    def new_game(self) -> None:
        self._show(self.setup.next_game(), [])

    async def open(self, content: bytes) -> None:
        """Watch a saved game, or say why not."""
        try:
            game = await jobs.run(lambda *_: Game.from_json(content), jobs.PAGE)
        except CraniumError as problem:
            self.problems = [f"That file cannot be opened: {problem}"]
        else:
            self._show(Setup.of(game, self.setup.agents), [])

    def _show(self, setup: Setup, problems: list[str]) -> None:
        self.param.update(setup=setup, problems=problems)
        self.start()

    async def _play(self, setup: Setup) -> None:
        def advance(progress: jobs.Progress) -> None:
            doing = solves.SOLVING if progress.share else "Setting up the board"
            self.waiting = progress.words(doing) if progress.share or progress.waiting else opening

        earlier = setup.number % setup.series
        catching_up = f"Playing the {earlier:,} games that come first in this series…"
        opening = catching_up if earlier > 1 else _SETTING_UP
        self.param.update(game=None, waiting=opening)
        try:
            agents = () if setup.saved else setup.agents
            lane = jobs.STUDY if earlier > FEW_GAMES else jobs.PAGE
            game, lines = await solves.playing(
                setup.scenario, agents, partial(_scripted, setup), lane, progress=advance
            )
            if not (game.over or setup.saved):
                self.problems = [*self.problems, _STALLED]
            self.param.update(game=game, script=lines, odds={}, waiting="")
            await self._follow_odds(setup, game)
        except CraniumError as problem:
            self.problems = [*self.problems, str(problem)]
            if self.game is None:
                self.waiting = "This game cannot be played."
            self.odds = Odds(label="No odds")

    async def _follow_odds(self, setup: Setup, game: Game) -> None:
        """The exact odds, with an estimate while they are slow to come or if there are none."""
        agents = solves.as_solved(setup.agents)
        quick = solves.without_solve(agents)
        estimated = f"{_ESTIMATED} {_caveat(setup, quick)}"

        def advance(progress: jobs.Progress) -> None:
            if "chances" in self.odds:
                self.odds = self.odds | {"note": f"{estimated} {progress.words('Exact solve')}."}

        async def estimate() -> Odds:
            if game.turns_played > MAX_TURNS:
                return Odds(label="No odds", note="Games this long take too long to estimate.")
            odds = await jobs.run(
                lambda _, cancel: estimated_odds(game, quick, cancel), jobs.PAGE, agents=quick
            )
            return odds | {"note": estimated}

        read = partial(exact_odds, game)
        solving = asyncio.create_task(
            solves.exact(game.scenario, agents, read, everywhere=True, progress=advance)
        )
        try:
            await asyncio.wait([solving], timeout=PATIENCE_SECONDS)
            if not solving.done():
                self.odds = await estimate()
            self.odds = await solving | {"note": _caveat(setup, agents)}
        except UnsolvableError as problem:
            self.odds = self.odds or await estimate()
            if "chances" in self.odds:
                self.odds = self.odds | {"note": f"{estimated} {solves.why_inexact(problem)}"}
        finally:
            solving.cancel()


def _scripted(
    setup: Setup, solution: Solution | None, _: jobs.Tell, cancel: Event
) -> tuple[Game, dict[str, Any]]:
    game, thoughts = (setup.saved, Thoughts()) if setup.saved else played(setup, solution, cancel)
    return game, script(game, setup.agents, thoughts)


def _caveat(setup: Setup, agents: tuple[str, ...]) -> str:
    caveats = []
    if setup.saved or agents != setup.agents:
        alike = agents[:1] if len(set(agents)) == 1 else agents
        caveats.append(f"The teams are taken to choose as {', '.join(alike)} would.")
    if not setup.scenario.fixed:
        caveats.append("With the rates drawn for this game.")
    return " ".join(caveats)
