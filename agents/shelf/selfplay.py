"""Self-play of any game on the shelf."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

import numpy as np

from cranium.agents.shelf.game import GAMES_IN_A_RUN, BotsLike
from cranium.agents.shelf.games import find
from cranium.engine import checks, estimate, jit, luck, pool
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Axis, Chart, Plottable, side_by_side
from cranium.engine.errors import BotError, CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.shelf import Bot, Match, Rules
from cranium.engine.shelf.compiled import (
    LENGTHS,
    RESULTS,
    SQUARES,
    UNFINISHED,
    count,
    members,
    size,
)

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_GAMES = 10**11
STEP_LIMIT = 100_000  # for a user's bots, which may play for ever


@dataclass(frozen=True, eq=False)
class Simulation(Plottable):
    """The first games of a run: fewer than `planned` while it is under way, or if cancelled."""

    rules: Rules[Any]
    bots: Sequence[Bot] = field(repr=False)
    seed: int
    tally: Ints = field(repr=False)
    planned: int
    seconds: float

    @property
    def agents(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def games(self) -> int:
        return int(self.tally[UNFINISHED:].sum())

    @property
    def unfinished(self) -> int:
        """Games that the step limit stopped. They are neither wins nor draws."""
        return int(self.tally[UNFINISHED])

    @property
    def draws(self) -> int:
        return int(self.tally[RESULTS])

    @property
    def wins(self) -> list[float]:
        """By seat. A shared win is split."""
        wins = [0.0] * self.rules.seats
        for winners, games in enumerate(self.tally[RESULTS:].tolist()):
            for seat in members(winners):
                wins[seat] += games / size(winners)
        return wins

    @property
    def win_rates(self) -> list[Estimate]:
        return [self._rate(wins) for wins in self.wins]

    @property
    def draw_rate(self) -> Estimate:
        return self._rate(self.draws)

    @property
    def length(self) -> Estimate:
        """The mean length of a finished game, in the rules' `unit`."""
        total, finished = int(self.tally[LENGTHS]), self.games - self.unfinished
        return estimate.mean(total, int(self.tally[SQUARES]), finished, 0, np.inf)

    def game(self, number: int) -> Match[Any]:
        """One game of the run, replayed alone."""
        match = Match(self.rules, self.seed, number)
        match.play_on(self.bots, STEP_LIMIT if self.unfinished else np.inf)
        return match

    def chart(self) -> Chart:
        seats = (f"seat {seat} ({name}) wins" for seat, name in enumerate(self.agents, 1))
        shares = dict(zip(seats, self.win_rates, strict=True))
        others = {"drawn": self.draws, "unfinished": self.unfinished}
        shares |= {name: self._rate(games) for name, games in others.items() if games}
        axis = Axis(f"share of {self.games:,} games", "%", 100)
        return side_by_side(shares, axis, {"": list(shares.values())})

    def to_dict(self) -> dict[str, Any]:
        return {
            "settings": asdict(self.rules),
            "agents": self.agents,
            "seed": self.seed,
            "games": self.games,
            "wins": [int(wins) if wins.is_integer() else wins for wins in self.wins],
            "draws": self.draws,
            "unfinished": self.unfinished,
            "win_rates": [rate._asdict() for rate in self.win_rates],
            f"mean_{self.rules.unit}": self.length.value if self.games > self.unfinished else None,
            "seconds": self.seconds,
        }

    def to_frame(self) -> "DataFrame":
        """A row for each seat."""
        from pandas import DataFrame

        rates = DataFrame(self.win_rates, columns=["win_rate", "low", "high"])
        seats = {"seat": range(self.rules.seats), "agent": self.agents, "games": self.games}
        frame = DataFrame(seats | {"wins": self.wins}).join(rates)
        return frame.assign(draws=self.draws, unfinished=self.unfinished)

    def _rate(self, games: float) -> Estimate:
        return estimate.proportion(games / max(self.games, 1), self.games)


def simulate(
    game: str,
    agents: BotsLike = (),
    games: int | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Simulation], None] | None = None,
    cancel: Event | None = None,
    **settings: int,
) -> Simulation:
    """The same seed gives the same counts on any threads. Your own `Bot` plays too, in Python.

    `progress` is given the result so far, and setting `cancel` returns it.
    """
    entry = find(game)
    clock, cores = jit.stopwatch(), pool.thread_count(threads)
    rules, bots = entry.set_up(agents, settings)
    if games is None:
        games = entry.usual_games(bots) if entry.owns(bots) else GAMES_IN_A_RUN
    games = checks.whole("games", games, 1, MAX_GAMES, CraniumError)
    seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
    play_out = entry.play_out if entry.owns(bots) else play_in_python
    halt = np.zeros(1, np.int64)

    def chunk(first: int, length: int) -> Ints:
        tally = np.zeros(RESULTS + 2**rules.seats, np.int64)
        play_out(rules, bots, seed, range(first, first + length), tally, halt)
        return tally

    total = chunk(0, 0)  # compiles on this thread, where the stopwatch leaves it out
    for tally in pool.in_chunks(chunk, range(games), cores, cancel, partial(halt.fill, 1)):
        total = total + tally
        if progress:
            progress(Simulation(rules, bots, seed, total, games, clock()))
    return Simulation(rules, bots, seed, total, games, clock())


def play_in_python(
    rules: Rules[Any], bots: Sequence[Bot], seed: int, games: range, tally: Ints, halt: Ints
) -> None:
    for number in games:
        match = Match(rules, seed, number)
        while len(match.steps) < STEP_LIMIT and (step := match.due(bots)):
            if halt[0]:
                return
            match.play(*step)
        if match.winners is not None:
            count(tally, sum(1 << seat for seat in match.winners), rules.length(match.state))
        elif len(match.steps) == STEP_LIMIT:
            tally[UNFINISHED] += 1
        else:
            raise BotError(f"game {number} is stuck: no bot chose a step")
