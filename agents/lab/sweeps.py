"""`sweep`: how a team's chance, or one agent's edge over another, moves with a field or two."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, NamedTuple, Unpack

import numpy as np

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import chances, comparison, experiment, fields
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.lab.journal import Journal
from cranium.agents.registry import Agent, AgentLike, AgentsLike, agent, seated
from cranium.agents.running.machines import Machines
from cranium.agents.seating import seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import checks
from cranium.engine.drawing.chart import WINS, Axis, Chart, Guide, Heat, Line
from cranium.engine.errors import CancelledError, CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.pool import Pace
from cranium.engine.scenario import Scenario
from cranium.engine.solver.solving import state_count

MAX_POINTS = 40_000

_LARGE = 1_000_000  # solves of more states take turns, and share the threads
_MOST_MARKS = 41


class Point(NamedTuple):
    win: Estimate
    turns: float | None
    exact: bool
    edge: Estimate | None = None  # over the `versus` agent in the same seat
    unfinished: int = 0
    counts: Sequence[int] = ()  # this and `pairs` are what a longer run would go on from
    pairs: Sequence[int] = ()


class Grid(NamedTuple):
    """The scenarios of a sweep, numbered with the last field changing fastest."""

    table: Match
    axes: Mapping[str, Sequence[float]]
    seat: int
    versus: Agent | None
    games: int

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes.values()))

    def values(self, point: int) -> dict[str, float]:
        indices = map(int, np.unravel_index(point, self.shape))
        return {name: axis[i] for (name, axis), i in zip(self.axes.items(), indices, strict=True)}

    def match(self, point: int) -> Match:
        return self.match_with(self.values(point))

    def match_with(self, values: Mapping[str, float]) -> Match:
        agents = list(self.table.agents)
        agents[self.seat] = fields.tuned(agents[self.seat], values)
        scenario = fields.varied(self.table.scenario, values)
        return self.table._replace(scenario=scenario, agents=agents)


class _Matches(Sequence[Match]):
    """Made when asked for: thousands of scenarios would take seconds."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._points = grid, range(math.prod(grid.shape))

    def __len__(self) -> int:
        return len(self._points)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(map(self._grid.match, self._points[index]))
        return self._grid.match(self._points[index])


@dataclass(eq=False, repr=False)
class Sweep(Result):
    grid: Grid
    points: Sequence[Point] = field(default_factory=list)

    @property
    def matches(self) -> Sequence[Match]:
        return _Matches(self.grid)

    @property
    def _unfinished(self) -> int:
        return sum(point.unfinished for point in self.points)

    @property
    def _finding(self) -> str:
        if not self.points:
            return "No scenarios yet."
        sound = [point for point in self.points if not point.unfinished]
        if not sound:
            return "No verdict: every scenario had unfinished games."
        left = len(self.points) - len(sound)
        endless = sum(chances.endless(point.exact, point.turns) for point in sound)
        return (
            self._range_of(sound)
            + f" That leaves out {left:,} with unfinished games." * bool(left)
            + chances.endless_words(endless, "scenarios")
        )

    def _range_of(self, points: Sequence[Point]) -> str:
        grid = self.grid
        estimated = sum(not point.exact for point in points)
        how = f"{estimated:,} from {grid.games:,} games each" if estimated else "all exact"
        count = f"{len(points):,} scenario{'s' * (len(points) > 1)}, {how}"
        if grid.versus is None:
            wins, team = [p.win.value for p in points], grid.table.scenario.names[grid.seat]
            return f"{team} win from {min(wins):.1%} to {max(wins):.1%} of games ({count})."
        edges = [point.edge for point in points if point.edge]
        ahead, behind = sum(e.low > 0 for e in edges), sum(e.high < 0 for e in edges)
        low, high = (100 * end(edge.value for edge in edges) for end in (min, max))
        caution = " Among estimates, 1 tie in 20 will pass for a difference." if estimated else ""
        own, other = experiment.labels([grid.table.agents[grid.seat], grid.versus])
        return (
            f"{own} is better than {other} in {ahead:,} and worse in {behind:,} of {count}. "
            f"Its edge runs from {low:.2f} to {high:.2f} percentage points.{caution}"
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            self.grid.values(at)
            | point.win.columns("win_rate")
            | (point.edge.columns("edge") if point.edge else {})
            | {"turns": point.turns, "exact": point.exact}
            | {"unfinished": point.unfinished, "match": at}
            for at, point in enumerate(self.points)
        ]

    def chart(self) -> Chart | None:
        if not self.points:
            return None
        table, axes, seat, versus, _ = self.grid
        (across, xs), *second = axes.items()
        axis, label = WINS, table.scenario.names[seat]
        if versus:
            axis = Axis("edge, in percentage points", "", 100)
            label = " minus ".join(experiment.labels([table.agents[seat], versus]))
        values = [point.edge or point.win for point in self.points]
        if second:
            axis = axis._replace(label=f"{label}: {axis.label}")
            heat = Heat(axis, xs, second[0][1], [one.value for one in values])
            return Chart(Axis(across), Axis(second[0][0]), heat=heat)
        placed, ys = zip(*sorted(zip(xs, values, strict=False)), strict=True)
        level, y = ("no edge", 0) if versus else ("a fair share", 1 / len(table.agents))
        line = Line(label, placed, ys, marked=len(xs) <= _MOST_MARKS)
        return Chart(Axis(across), axis, [line], [Guide(level, (min(xs), y), (max(xs), y))])


def sweep(
    scenario: ScenarioLike,
    vary: Mapping[str, Iterable[float]],
    agents: AgentsLike = "greedy",
    games: int = 100_000,
    *,
    team: str | None = None,
    versus: AgentLike | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> Sweep:
    """`vary` has the values of one or two fields. A point with no exact answer plays `games`.

    A field is one of the scenario's, or `agent.SETTING` for a setting of the team's agent.
    With `versus`, each point also has the edge of the team's agent over that one.
    """
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    vary = vary if isinstance(vary, Mapping) else {}
    axes = {fields.spelt(scenario, name): _axis(name, values) for name, values in vary.items()}
    if not 1 <= len(axes) == len(vary) <= 2:
        raise CraniumError("sweep: needs one field, or two different ones")
    table, seat = Match(scenario, seated(scenario, agents), seed, series), seat_of(scenario, team)
    grid = Grid(table, axes, seat, None if versus is None else agent(versus), games)
    if math.prod(grid.shape) > MAX_POINTS:
        raise CraniumError(f"sweep: more than the limit of {MAX_POINTS:,} scenarios")
    for name, axis in axes.items():
        for value in min(axis), max(axis):  # a value out of range should not wait for its turn
            grid.match_with(grid.values(0) | {name: value})
    settings = {"scenario": scenario, "vary": axes, "agents": table.agents, "games": games}
    settings |= {"team": team, "versus": grid.versus, "seed": seed, "series": series}
    return experiment.conduct("sweep", settings, partial(_steps, grid), how)


def evenly(low: float, high: float, count: int) -> list[float]:
    """Evenly spaced values, as a person would type them."""
    values: list[float] = np.linspace(low, high, count).round(12).tolist()
    return values


def _axis(name: str, values: Iterable[float]) -> list[float]:
    given = islice(values, MAX_POINTS + 1) if isinstance(values, Iterable) else ()
    numbers = (int(value) if isinstance(value, bool) else value for value in given)
    axis = [checks.number(name, value, -(10**15), 10**15) for value in numbers]
    if not axis:
        raise CraniumError(f"{name}: expected a list of values")
    return axis


def _steps(grid: Grid, context: Context) -> Iterator[Sweep]:
    count, machines = math.prod(grid.shape), context.machines
    points, shorter = map(_points_in, (context.journal.entries, context.journal.shorter))
    yield Sweep(grid, points, done=len(points) / count)
    largest = max(state_count(grid.match(end).scenario) for end in (0, count - 1))
    inner = Machines(machines.threads if largest > _LARGE else 1, machines.device)
    outer = replace(machines, threads=1) if largest > _LARGE else machines
    prepare, left = partial(_Points, grid, inner, shorter), range(len(points), count)
    for more in outer.spread(prepare, left, Pace(seconds=0.2), context.cancel):
        context.journal.note("points", points := [*points, *more])
        yield Sweep(grid, points, done=len(points) / count)
    if len(points) < count:
        raise CancelledError


def _points_in(entries: Mapping[str, Any]) -> list[Point]:
    return [
        Point(Estimate(*win), turns, exact, edge and Estimate(*edge), *rest)
        for win, turns, exact, edge, *rest in entries.get("points", [])
    ]


class _Points:
    def __init__(self, grid: Grid, machines: Machines, shorter: Sequence[Point]) -> None:
        self._grid, self._machines, self._cancel = grid, machines, Event()
        self._shorter = shorter

    def __call__(self, first: int, count: int) -> list[Point]:
        return [self._point(point) for point in range(first, first + count)]

    def stop(self) -> None:
        self._cancel.set()

    def _point(self, number: int) -> Point:
        (_, _, seat, versus, games), match = self._grid, self._grid.match(number)
        machines, cancel = self._machines, self._cancel
        before = self._shorter[number] if self._shorter else None
        if before and before.exact:
            return before
        counts: Sequence[int] = before.counts if before else ()
        if not (found := chances.exactly(match, seat, machines.threads, cancel)):
            counts = chances.counted(match, seat, games, machines, cancel, counts)
            found = counts.chance(match.series)
        if versus is None:
            return Point(found.win, found.turns, found.exact, None, found.unfinished, counts)
        agents = [versus if at == seat else one for at, one in enumerate(match.agents)]
        other = match._replace(agents=agents)
        if found.exact and (theirs := chances.exactly(other, seat, machines.threads, cancel)):
            edge = round(found.win.value - theirs.win.value, 11) + 0.0  # below that is rounding
            return Point(found.win, found.turns, True, Estimate(edge, edge, edge))
        context = Context(machines, Journal(None, {}), cancel)
        known = [comparison.Pairs(*before.pairs)] if before else []
        *_, both = comparison.steps(
            comparison.Comparison((match, other), seat), games, context, known
        )
        unfinished = both.unfinished or 0
        return Point(found.win, found.turns, False, both.difference, unfinished, counts, both.pairs)
