"""A self-play run: a scenario, its players and a seed, from which any range of games is played."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.bot import Bot, Briefing
from cranium.engine.bots.compiling import memory
from cranium.engine.bots.oracle import Oracle
from cranium.engine.bots.plan import PICK_BITS, Plan
from cranium.engine.bots.referee import Player, Referee, failure, started
from cranium.engine.errors import BotError, CancelledError
from cranium.engine.game import Game
from cranium.engine.rules import MAX_TEAMS, Position
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay import calls, hooks, loop
from cranium.engine.selfplay.lanes import (
    DRAWN,
    FINE,
    LANES,
    MOVED,
    PLACES,
    SEATED,
    SPUN,
    Lanes,
    address_of,
    set_up,
)
from cranium.engine.selfplay.tally import Batch, Tally

MAX_BOT_BYTES = 4_000_000  # each thread holds a copy for every lane


@dataclass(frozen=True)
class Run:
    """Bots keep their memory, and drawn teams their rates, for `series` games at a time."""

    scenario: Scenario
    players: Sequence[Player]
    seed: int = 0
    series: int = 1
    start: Position | None = None
    details: bool = False

    @property
    def has_oracle(self) -> bool:
        return any(isinstance(player.strategy, Oracle) for player in self.players)

    def replay(self, number: int) -> Game:
        """One game of the run, step by step."""
        referee, game = self.ready_for(number)
        return referee.play(game)

    def ready_for(self, number: int, cancel: threading.Event | None = None) -> tuple[Referee, Game]:
        """A game about to begin, and its players, who have played the series' earlier games."""
        opening = number - number % self.series
        scenario = self.scenario.drawn(self.seed, opening)
        referee = Referee(self.scenario, self.players)
        for earlier in range(opening, number):
            if cancel and cancel.is_set():
                raise CancelledError
            referee.play(Game(scenario, self.seed, earlier, self.start))
        return referee, Game(scenario, self.seed, number, self.start)


class _Workspace(NamedTuple):
    """What one thread plays in."""

    lanes: Lanes
    memories: dict[int, Floats]
    interpreted: dict[int, calls.Interpreted]


class Runner:
    """A run made ready for the kernel. Any number of threads may `play` at once."""

    def __init__(self, run: Run) -> None:
        self.run, scenario = run, run.scenario
        ready = [started(p, scenario, seat).strategy for seat, p in enumerate(run.players)]
        self._bots = {seat: bot for seat, bot in enumerate(ready) if isinstance(bot, Bot)}
        for seat, bot in self._bots.items():
            _check_size(run.players[seat].name, bot)
        plans = [strategy if isinstance(strategy, Plan) else None for strategy in ready]
        places = scenario.board.won
        if any(p and p.words.ndim > 1 for p in plans):
            self._plans = plan.widened(plans, places)
        else:
            self._plans = np.array([p.words if p else np.zeros(places, np.uint32) for p in plans])
        self._plans_stay = bool(self._plans.max() >> PICK_BITS)
        self._plans_vary = self._plans.ndim > 2 or plan.go_by_lights(self._plans)
        self._by_order = [  # strangers whose picks are looked up; a subclass may pick otherwise
            seat
            for seat, bot in self._bots.items()
            if vars(type(bot)).get("picks_best_rate")
            and not (self._plans_vary or scenario.teams[seat].fixed)
        ]
        self._workspaces: dict[int, _Workspace] = {}
        self._layouts: dict[int, np.dtype[Any]] = {}  # of the bots' memories
        self._stopped = False
        self._compiled: dict[int, calls.Compiled | str] = {}  # or why it is not
        self._compile()  # here, where the caller's stopwatch leaves it out

    @property
    def interpreted(self) -> list[tuple[Player, str]]:
        """The bots that run as plain Python, each with the cause. An oracle's work is compiled."""
        slow = ((self.run.players[at], why) for at, why in self._compiled.items())
        return [
            (p, why) for p, why in slow if isinstance(why, str) and not isinstance(p[1], Oracle)
        ]

    @property
    def users_bots(self) -> list[str]:
        seats = (seat for seat, bot in self._bots.items() if not memory.is_ours(type(bot)))
        return [self.run.players[seat].name for seat in seats]

    def play(self, first: int, games: int, listen: Callable[[Lanes], None] | None = None) -> Batch:
        """Games `first` onwards. Both numbers are whole series. `listen` adds hooks for them."""
        thread = threading.get_ident()
        space = self._workspaces[thread] = self._workspaces.get(thread) or self._new_workspace()
        space.lanes.cancelled = self._stopped
        space.lanes.landings, space.lanes.choices = 0, 0
        winners, turns = np.empty(games, np.int8), np.empty(games, np.int32)
        usual = space.lanes.hook_counts.copy()
        if listen:
            listen(space.lanes)
        lane, seat = loop.play_games(address_of(space.lanes), first, winners, turns)
        space.lanes.hook_counts = usual
        if lane != FINE and seat in space.interpreted:
            game, turn = (
                int(space.lanes.game[lane]),
                int(space.lanes.now - space.lanes.began[lane]) + 1,
            )
            problem = space.interpreted[seat].problem
            raise failure(self.run.players[seat].name, game, turn, problem) from problem
        if lane != FINE:  # only Python can tell whether the bot is at fault
            self._compiled[seat] = calls.TRIPPED
            del self._workspaces[thread]
            batch = self.play(first, games, listen)
            calls.tripped.add(memory.kind_of(self._bots[seat]))
            return batch
        if space.lanes.cancelled:
            raise CancelledError
        return Batch(winners, turns, *self._details(space.lanes.landings, space.lanes.choices))

    def tally(self, first: int, games: int) -> Tally:
        return Tally.of(self.play(first, games), self.run.series)

    def pulse(self, thread: int) -> bytes:
        """Changes whenever a game that this thread is playing takes a turn."""
        space = self._workspaces.get(thread)
        return space.lanes.now.tobytes() if space else b""

    def memories(self, seat: int) -> Any:
        """What a compiled bot knew at the end of each series, as records of its attributes.

        They are those of this thread's last `play`, which must have had at most `LANES` series.
        """
        if seat not in self._layouts:
            self._layouts[seat] = memory.memory_of(self._bots[seat]).dtype
        return (
            self._workspaces[threading.get_ident()].memories[seat].view(self._layouts[seat])[:LANES]
        )

    def stop(self) -> None:
        """Make every `play`, under way or to come, raise `CancelledError` within a turn."""
        self._stopped = True
        for space in list(self._workspaces.values()):
            space.lanes.cancelled = True

    def _compile(self) -> None:
        self._compiled = {
            seat: calls.compiled(bot, self.run.scenario, seat)
            for seat, bot in self._bots.items()
            if seat not in self._by_order
        }
        self.tally(0, 0)

    def _details(self, landings: Ints, choices: Ints) -> tuple[Ints, Ints]:
        teams, places = len(self.run.players), self.run.scenario.board.won + 1
        return landings[:teams, :places].copy(), choices[:teams].copy()

    def _lanes(self) -> Lanes:
        run, plans = self.run, self._plans
        lanes = set_up(run.scenario, run.start)
        lanes.seed, lanes.series, lanes.counting = run.seed, run.series, run.details
        lanes.wide, lanes.any_stay = plans.ndim > 2, self._plans_stay or bool(self._bots)
        if not self._plans_vary:
            standings = lanes.standing_at.reshape(-1, PLACES)[:, : plans.shape[1]]
            standings[: len(plans)] |= plan.sole_picks(plans)
            if self._by_order:
                standings[MAX_TEAMS:] |= plan.picks_by_order(run.scenario.board)
                lanes.by_order[self._by_order] = True
        return lanes

    def _new_workspace(self) -> _Workspace:
        """Lanes with the hooks that this run needs, in the order in which they must be called."""
        lanes = self._lanes()
        space = _Workspace(lanes, {}, {})

        def add(hook: hooks.Hook, stage: int, data: Any = None) -> None:
            hooks.add(lanes, stage, hooks.compiled(hook).address, data)

        if lanes.any_drawn:
            add(hooks.draw_strangers, SEATED)
        for stage, by_plan in (SPUN, self._plans_vary), (DRAWN, self._plans_stay):
            if self._compiled or (by_plan and stage == DRAWN) or lanes.counting:
                add(hooks.find_choosers, stage)
            if by_plan:
                add(hooks.follow_plans, stage, self._plans)
        for seat, compiled in self._compiled.items():
            bot = self._bots[seat]
            if isinstance(compiled, str):
                space.interpreted[seat] = calls.in_python(
                    bot, lanes, Briefing.of(self.run.scenario, seat)
                )
                address, memory = space.interpreted[seat].address, None
            else:
                address, memory = compiled.address, np.tile(compiled.memory, LANES + 1)
                space.memories[seat] = memory
            for stage in SEATED, SPUN, DRAWN, *[MOVED] * bot.learns():
                hooks.add(lanes, stage, address, memory, seat)
        for stage in (SPUN, DRAWN, MOVED) if lanes.counting else ():
            add(hooks.count_details, stage)
        return space


def _check_size(name: str, bot: Bot) -> None:
    if sum(v.nbytes for v in vars(bot).values() if isinstance(v, np.ndarray)) > MAX_BOT_BYTES:
        raise BotError(
            f"bot {name} has over {MAX_BOT_BYTES:,} bytes of arrays, which every game would copy; "
            "keep a table that never changes in a global"
        )
