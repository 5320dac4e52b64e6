"""What one visitor is watching. No widgets, so it is tested without a browser."""

import asyncio
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

import param

from cranium.agents import Solution
from cranium.dashboard import jobs
from cranium.dashboard.jobs import solves
from cranium.dashboard.jobs.latest import Latest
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
    chosen = param.ClassSelector(
        class_=Setup,
        default=Setup.of(),
        instantiate=False,
        doc="What the boxes and the address say: `setup`, unless a saved game is open.",
    )
    problems = param.List(item_type=str)

    game = param.ClassSelector(class_=Game)
    script = param.Dict()
    odds = param.Dict({})
    waiting = param.String(_SETTING_UP)

    def __init__(self, setup: Setup, **params: Any) -> None:
        blank = script(Game(setup.scenario), setup.players)
        super().__init__(setup=setup, chosen=replace(setup, saved=None), script=blank, **params)
        self.self_play = SelfPlay(names=list(setup.scenario.names), pace=0.3, everywhere=True)
        self._playing = Latest()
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

    def show(self, setup: Setup) -> None:
        if setup != self.setup:
            self.param.update(
                setup=setup, chosen=self.chosen if setup.saved else setup, problems=[]
            )
            self.start()

    def new_game(self) -> None:
        self.show(self.chosen if self.setup.saved else self.chosen.next_game())

    async def open(self, content: bytes) -> None:
        """Watch a saved game."""
        self.show(Setup.of(await jobs.run(lambda *_: Game.from_json(content), jobs.PAGE)))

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
        stand_ins = _stand_ins(setup, quick)
        rough = f"Estimate, assuming {stand_ins}" if stand_ins else "Estimate"

        def advance(progress: jobs.Progress) -> None:
            if "chances" in self.odds:
                self.odds = self.odds | {"note": f"{estimated} {progress.words('Exact solve')}."}

        async def estimate() -> Odds:
            if game.turns_played > MAX_TURNS:
                return Odds(label="No odds", note="Games this long take too long to estimate.")
            odds = await jobs.run(
                lambda _, cancel: estimated_odds(game, quick, cancel), jobs.PAGE, agents=quick
            )
            return odds | {"label": rough, "note": estimated}

        read = partial(exact_odds, game)
        solving = asyncio.create_task(
            solves.exact(game.scenario, agents, read, everywhere=True, progress=advance)
        )
        try:
            await asyncio.wait([solving], timeout=PATIENCE_SECONDS)
            if not solving.done():
                self.odds = await estimate()
            stand_ins = _stand_ins(setup, agents)
            label = f"Assumes {stand_ins}" if stand_ins else "Exact"
            self.odds = await solving | {"label": label, "note": _caveat(setup, agents)}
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
    return game, script(game, setup.players, thoughts)


def _stand_ins(setup: Setup, agents: tuple[str, ...]) -> str:
    """Those of the `agents`, whose odds are shown, that are not the ones who are playing."""
    pairs = zip(agents, setup.players, strict=True)
    return " and ".join(sorted({agent for agent, player in pairs if agent != player}))


def _caveat(setup: Setup, agents: tuple[str, ...]) -> str:
    caveats = []
    if agents != setup.players:
        alike = agents[:1] if len(set(agents)) == 1 else agents
        caveats.append(f"These odds assume that the teams choose as {', '.join(alike)} would.")
    if not setup.scenario.fixed:
        caveats.append("With the rates drawn for this game.")
    return " ".join(caveats)
