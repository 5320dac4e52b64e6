"""`learning_curves`: how fast learners that keep their memory close in on `optimal`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

import numpy as np

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import chances, experiment
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.registry import AGENTS, AgentsLike, roster
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import estimate
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import WINS, Axis, Chart, Guide, Line
from cranium.engine.estimate import Estimate
from cranium.engine.rules import NOBODY
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.run import Runner

YARDSTICKS = ("optimal", "greedy", "random")


class Stretch(NamedTuple):
    """Games `first` to `last` of every series, counting from 1."""

    first: int
    last: int
    win: Estimate


@dataclass(eq=False, repr=False)
class Curves(Result):
    tables: Sequence[Match]
    seat: int
    curves: Mapping[str, Sequence[Stretch]] = field(default_factory=dict)
    yardsticks: Mapping[str, float] = field(default_factory=dict)  # exact, where they can be
    stopped: Mapping[str, Sequence[int]] = field(default_factory=dict)  # unfinished, by stretch

    @property
    def matches(self) -> Sequence[Match]:
        return self.tables

    @property
    def _unfinished(self) -> int:
        return sum(map(sum, self.stopped.values()))

    @property
    def _finding(self) -> str:
        if not self.curves:
            return "No games yet."
        first, last, _ = next(iter(self.curves.values()))[-1]
        ends = ", ".join(f"{name} {curve[-1].win.percent()}" for name, curve in self.curves.items())
        exact = ", ".join(f"{name} {chance:.2%}" for name, chance in self.yardsticks.items())
        exact *= not self._unfinished  # they have no turn limit, so they would be no yardstick
        return f"Wins in games {first:,} to {last:,}: {ends}." + f" Exact: {exact}." * bool(exact)

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"agent": name, "first_game": first, "last_game": last, **win.columns("win_rate")}
            | {"unfinished": unfinished, "match": at}
            for at, (name, curve) in enumerate(self.curves.items())
            for (first, last, win), unfinished in zip(curve, self.stopped[name], strict=True)
        ]

    def chart(self) -> Chart | None:
        if not self.curves:
            return None
        ends = tuple(stretch.last for stretch in next(iter(self.curves.values())))
        lines = [Line(name, ends, [s.win for s in curve]) for name, curve in self.curves.items()]
        guides = [
            Guide(f"{name} {chance:.2%}", (1, chance), (ends[-1], chance))
            for name, chance in self.yardsticks.items()
            if not self.unfinished  # an exact chance has no turn limit
        ]
        return Chart(Axis("game of the series", log=True, ticks=ends), WINS, lines, guides)

    def to_dict(self) -> dict[str, Any]:
        return {"yardsticks": self.yardsticks} | super().to_dict()


def learning_curves(
    scenario: ScenarioLike,
    agents: AgentsLike = "bayes,ucb,thompson",
    rivals: AgentsLike = "greedy",
    games: int = 2_560_000,
    *,
    team: str | None = None,
    seed: int = 0,
    series: int = 128,
    **how: Unpack[Options],
) -> Curves:
    """Each agent's win rate in game 1 of a series, game 2, games 3 to 4, 5 to 8, and so on."""
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    seat, rivals = seat_of(scenario, team), rivals_of(scenario, rivals)
    agents = roster(agents)
    tables = [Match(scenario, among(rivals, seat, a), seed, series) for a in agents]
    settings = {"scenario": scenario, "agents": agents, "rivals": rivals, "games": games}
    settings |= {"team": team, "seed": seed, "series": series}
    return experiment.conduct("curves", settings, partial(_steps, Curves(tables, seat), games), how)


def _steps(result: Curves, games: int, context: Context) -> Iterator[Curves]:
    yield result
    tables, seat, series = result.tables, result.seat, result.tables[0].series
    rivals = [agent for at, agent in enumerate(tables[0].agents) if at != seat]
    for name in YARDSTICKS:
        table = tables[0]._replace(agents=among(rivals, seat, AGENTS[name]))
        if known := chances.exactly(table, seat, context.machines.threads, context.cancel):
            result = replace(result, yardsticks={**result.yardsticks, name: known.win.value})
    edges = [0, *(1 << power for power in range((series - 1).bit_length())), series]
    names = experiment.labels([table.agents[seat] for table in tables])
    count = partial(_count_stretches, seat, edges)
    for at, (name, table) in enumerate(zip(names, tables, strict=True)):
        runs, known = partial(context.runs, table), context.journal.shorter.get(name)
        for played, sums in context.totals(name, count, runs, range(games), known=known):
            curve = [
                Stretch(begin + 1, end, estimate.win_rate(wins, squares, played // series * n, n))
                for (begin, end), (wins, squares) in zip(
                    pairwise(edges), sums[:2].T.tolist(), strict=True
                )
                for n in [end - begin]
            ]
            done = (at + played / games) / len(tables)
            curves = {**result.curves, name: curve}
            stopped = {**result.stopped, name: sums[2:].sum(axis=0).tolist()}  # none if dated
            yield (result := replace(result, curves=curves, stopped=stopped, done=done))


def _count_stretches(seat: int, edges: list[int], runner: Runner, first: int, games: int) -> Ints:
    winners = runner.play(first, games).winners.reshape(-1, runner.run.series)
    wins, unfinished = (
        np.add.reduceat(winners == who, edges[:-1], axis=1, dtype=np.int64)
        for who in (seat, NOBODY)
    )
    return np.array([counts.sum(axis=0) for counts in (wins, wins * wins, unfinished)])
