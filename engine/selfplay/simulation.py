"""Self-play on all cores, and what it found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from cranium.engine import estimate
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Axis, Chart, Plottable, side_by_side
from cranium.engine.estimate import Estimate
from cranium.engine.game import Game
from cranium.engine.rules import CHOICES, STAY_CHOICE, TURN_LIMIT, Character, OnPlanet
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.tally import Tally

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_GAMES = 10**13


@dataclass(frozen=True, eq=False)
class Simulation(Plottable):
    """Games 0 to `games - 1` of a run: fewer than `planned` while under way or cancelled."""

    run: Run = field(repr=False)
    tally: Tally = field(repr=False)
    planned: int
    seconds: float
    game_rows: "DataFrame | None" = field(default=None, repr=False)  # if recorded in memory
    choice_rows: "DataFrame | None" = field(default=None, repr=False)

    @property
    def agents(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.run.players)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(self.tally.wins.sum(axis=0).tolist())

    @property
    def unfinished(self) -> int:
        """Games that the turn limit stopped. Nobody won them, and they count at that length."""
        return self.games - sum(self.wins)

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        counts = zip(self.wins, self.tally.squares, strict=False)
        return tuple(estimate.win_rate(w, sq, self.games, self.run.series) for w, sq in counts)

    @property
    def lengths(self) -> Ints:
        """`lengths[n]` games took n turns."""
        return self.tally.lengths

    @property
    def turns(self) -> Estimate:
        """The mean length of a game."""
        series = self.run.series
        total = sum(turns * games for turns, games in enumerate(self.lengths.tolist()))
        squares = self.tally.squares[-1] / series**2
        return estimate.mean(total / series, squares, self.games // series, 0, TURN_LIMIT)

    @property
    def mean_turns(self) -> float:
        return self.turns.value

    @property
    def landings(self) -> Ints | None:
        """Moves that ended on each space, by team; the last column is Central. Needs `details`."""
        central = self.run.scenario.board.spaces
        return self.tally.landings[:, : central + 1] if self.run.details else None

    @property
    def choices(self) -> list[dict[str, dict[str, int]]] | None:
        """How often each team took each option, by kind of choice. Needs `details`."""
        if not self.run.details:
            return None
        return [
            {
                name: {
                    o.key: int(counts[kind, o])
                    for o in (OnPlanet if kind == STAY_CHOICE else Character)
                }
                for kind, name in enumerate(CHOICES)
            }
            for counts in self.tally.choices
        ]

    @property
    def interpreted(self) -> list[str]:
        """The agents that numba could not compile, and that so ran as plain Python."""
        return [player.name for player, _ in Runner(self.run).interpreted]

    def game(self, number: int) -> Game:
        """One game of the run, replayed alone."""
        return self.run.replay(number)

    def chart(self) -> Chart:
        teams = map("{} ({})".format, self.run.scenario.names, self.agents)
        axis = Axis(f"wins in {self.games:,} games", "%", 100)
        return side_by_side(teams, axis, {"": self.win_rates}, ("a fair share", 1 / len(self.wins)))

    def to_dict(self) -> dict[str, Any]:
        landings = self.landings
        details = (
            {} if landings is None else {"landings": landings.tolist(), "choices": self.choices}
        )
        return {
            "teams": self.run.scenario.names,
            "agents": self.agents,
            "seed": self.run.seed,
            "series": self.run.series,
            "games": self.games,
            "wins": self.wins,
            "win_intervals": [rate[1:] for rate in self.win_rates],
            "unfinished": self.unfinished,
            "mean_turns": self.mean_turns,
            "mean_turns_interval": self.turns[1:],
            "lengths": {int(n): int(self.lengths[n]) for n in np.flatnonzero(self.lengths)},
            **details,
            "seconds": self.seconds,
        }

    def to_frame(self) -> "DataFrame":
        """A row for each team."""
        from pandas import DataFrame

        rows = zip(self.run.scenario.names, self.agents, self.wins, self.win_rates, strict=True)
        return DataFrame(
            [(team, agent, self.games, wins, *rate) for team, agent, wins, rate in rows],
            columns=["team", "agent", "games", "wins", "win_rate", "low", "high"],
        ).assign(unfinished=self.unfinished)

    def __repr__(self) -> str:
        rows = zip(self.run.scenario.names, self.agents, self.win_rates, strict=True)
        teams = "; ".join(f"{team} ({agent}) {rate.percent()}" for team, agent, rate in rows)
        stopped = f", {self.unfinished:,} of them unfinished" * bool(self.unfinished)
        return f"<Simulation of {self.games:,} games{stopped}: {teams}>"


def unfinished_words(games: int) -> str:
    count = "1 game was" if games == 1 else f"{games:,} games were"
    return f"{count} stopped, unfinished, at {TURN_LIMIT:,} turns."


def gather(
    run: Run,
    parts: Iterator[Tally],
    planned: int,
    clock: Callable[[], float],
    progress: Callable[[Simulation], None] | None = None,
) -> Simulation:
    """Add up the counts as they arrive."""
    total = Tally.empty(len(run.players), run.scenario.board.won + 1, run.series)
    for part in parts:
        total += part
        if progress:
            progress(Simulation(run, total, planned, clock()))
    return Simulation(run, total, planned, clock())
