"""`tournament`: every agent plays every team, in every seat, against every line-up of the others.

All seatings meet the same luck, so identical agents tie exactly.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import combinations, cycle, islice, permutations, product
from typing import Any, Unpack

import numpy as np

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import experiment
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.lab.standings import BLOCKS, Standings
from cranium.agents.registry import Agent, AgentsLike, roster
from cranium.agents.selfplay import check_luck, set_up
from cranium.engine import checks
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Axis, Chart, side_by_side
from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.parts import MAX_NAME
from cranium.engine.rules import MAX_TEAMS, NOBODY
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.run import Run, Runner

MAX_SEATINGS = 5000


@dataclass(eq=False, repr=False)
class Tournament(Result):
    entrants: Sequence[Agent]
    tables: Sequence[Match]
    seatings: Ints  # by table and seat, which entrant
    games: int  # at each table
    wins: Sequence[Ints] = field(default_factory=list)  # for each finished table, by block and seat

    @property
    def matches(self) -> Sequence[Match]:
        return self.tables

    @property
    def agents(self) -> list[str]:
        return experiment.labels(self.entrants)

    @property
    def ratings(self) -> list[Estimate]:
        """They average 0."""
        return self._standings.ratings

    @property
    def win_rates(self) -> list[Estimate]:
        """Over all the seats that each agent took."""
        return self._standings.win_rates

    @property
    def matrix(self) -> list[list[Estimate]]:
        """`[i][j]`: of the games that i or j won with both at the table, the share that i won."""
        return self._standings.matrix

    def lead(self, first: int, second: int) -> Estimate:
        """One entrant's rating less another's."""
        return self._standings.lead(first, second)

    @property
    def _stopped(self) -> list[int]:
        """The unfinished games at each table."""
        return [self.games - int(wins.sum()) for wins in self.wins]

    @property
    def _unfinished(self) -> int:
        return sum(self._stopped)

    @property
    def _finding(self) -> str:
        played = f"{len(self.wins) * self.games:,} games at {len(self.wins):,} seatings"
        if self.done < 1:
            return f"{played} so far, of {len(self.tables):,}."
        if self._unfinished == len(self.wins) * self.games:
            return f"No verdict after {played}: none of them finished."
        first, second = sorted(range(len(self.entrants)), key=lambda a: -self.ratings[a].value)[:2]
        names, lead = self.agents, self.lead(first, second)
        top, next_ = names[first], names[second]
        if 0 in lead:
            verdict = f"{top} and {next_} cannot be told apart at the top, after {played}."
        else:
            verdict = f"{top} leads {next_} by {lead.rounded()} rating points, after {played}."
        if self._unfinished:
            return f"{verdict} Ratings go by the finished games alone."
        for name, rate in zip(names, self.win_rates, strict=True):
            if rate.value in (0, 1):
                never = "lost" if rate.value else "won"
                return f"{verdict} {name} never {never}, so the ratings could be any further apart."
        return verdict

    def _rows(self) -> list[dict[str, Any]]:
        names, tables = self.agents, list(zip(self.seatings, self._stopped, strict=False))
        rows = [
            {"agent": name, **self.ratings[at].columns("rating")}
            | self.win_rates[at].columns("win_rate")
            | {f"against {other}": self._share(at, k) for k, other in enumerate(names)}
            | {"unfinished": sum(stopped for seating, stopped in tables if at in seating)}
            for at, name in enumerate(names)
        ]
        return sorted(rows, key=lambda row: -row["rating"])

    def chart(self) -> Chart | None:
        if not self.met:
            return None
        rated = sorted({at for at, _ in self.met}, key=lambda at: -self.ratings[at].value)
        names, ratings = [self.agents[at] for at in rated], [self.ratings[at] for at in rated]
        return side_by_side(names, Axis("rating"), {"": ratings}, ("the average", 0))

    def to_dict(self) -> dict[str, Any]:
        names = self.agents
        played = zip(self.tables, self.seatings, self.wins, self._stopped, strict=False)
        seatings = [
            {"match": at, "teams": table.scenario.names, "agents": [names[a] for a in seating]}
            | {"wins": wins.sum(axis=0).tolist(), "unfinished": stopped}
            for at, (table, seating, wins, stopped) in enumerate(played)
        ]
        return {"agents": names, "matrix": self.matrix, "seatings": seatings} | super().to_dict()

    def _share(self, one: int, other: int) -> float | None:
        """None until a game between them has finished."""
        return self.matrix[one][other].value if (one, other) in self.met else None

    @cached_property
    def met(self) -> set[tuple[int, int]]:
        """The pairs of entrants, in both orders, that have sat in a finished game."""
        tables = zip(self.seatings.tolist(), self.wins, strict=False)
        return {pair for seats, wins in tables if wins.any() for pair in product(seats, seats)}

    @cached_property
    def _standings(self) -> Standings:
        finished, series = self.seatings[: len(self.wins)], self.tables[0].series
        return Standings(len(self.entrants), finished, self.wins, self.games, series)


def tournament(
    scenario: ScenarioLike,
    agents: AgentsLike,
    games: int = 100_000,
    *,
    table: int | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> Tournament:
    """`games` at each seating. `table` teams sit at a time; by default, all of the scenario's."""
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    size = len(scenario.teams) if table is None else table
    size, entrants = checks.whole("table", size, 2, MAX_TEAMS, CraniumError), roster(agents)
    pairs = seatings(scenario, len(entrants), size)
    tables = [Match(board, [entrants[a] for a in order], seed, series) for order, board in pairs]
    start = Tournament(entrants, tables, np.array([order for order, _ in pairs]), games)
    settings = {"scenario": scenario, "agents": entrants, "games": games}
    settings |= {"table": size, "seed": seed, "series": series}
    return experiment.conduct("tournament", settings, partial(_steps, start), how)


def seatings(scenario: Scenario, entrants: int, size: int) -> list[tuple[Sequence[int], Scenario]]:
    """For each table, the entrant in each seat and the teams that they play."""
    if entrants < 2:
        raise CraniumError("agents: a tournament needs at least two")
    boards = _line_ups(scenario, size)
    orders = list(islice(_orders(entrants, size), MAX_SEATINGS + 1))
    if len(boards) * len(orders) > MAX_SEATINGS:
        raise CraniumError(
            f"agents: {entrants} at tables of {size} make more than the limit of "
            f"{MAX_SEATINGS:,} seatings"
        )
    return list(product(orders, boards))


def _line_ups(scenario: Scenario, size: int) -> list[Scenario]:
    """Every choice of teams; or, for a larger table, the teams over again."""
    teams = scenario.teams
    if size == len(teams):
        return [scenario]
    if size < len(teams):
        return [replace(scenario, teams=some, first=None) for some in combinations(teams, size)]
    twins = [
        replace(team, name=f"{team.name[: MAX_NAME - 3]} #{seat + 1}")
        for seat, team in zip(range(len(teams), size), cycle(teams))
    ]
    return [replace(scenario, teams=[*teams, *twins])]


def _orders(entrants: int, size: int) -> Iterator[tuple[int, ...]]:
    if entrants < size:
        return (o for o in product(range(entrants), repeat=size) if len(set(o)) == entrants)
    return (o for some in combinations(range(entrants), size) for o in permutations(some))


def _steps(result: Tournament, context: Context) -> Iterator[Tournament]:
    yield result
    count, games = len(result.tables), result.games
    # Turning an agent into a table of its choices can take longer than its games at one seating.
    in_any_seat = cache(lambda scenario, agent: set_up(scenario, agent).players)

    def runs(table: Match) -> list[Run]:
        if any(agent.bot is None for agent in table.agents):  # its choices depend on its rivals
            return context.runs(table)
        players = [in_any_seat(table.scenario, a)[seat] for seat, a in enumerate(table.agents)]
        return [Run(table.scenario, players, table.seed, table.series)]

    for at, table in enumerate(result.tables):
        known = context.journal.shorter.get(name := f"table {at}")
        counts = context.totals(
            name, _count_blocks, partial(runs, table), range(games), known=known
        )
        for played, wins in counts:
            finished = [*result.wins, wins] if played == games else result.wins
            yield (result := replace(result, wins=finished, done=(at + played / games) / count))


def _count_blocks(runner: Runner, first: int, games: int) -> Ints:
    """Wins by block and seat. Series are dealt to the blocks in turn."""
    series, seats = runner.run.series, len(runner.run.players)
    before = first % (BLOCKS * series)
    after = -(before + games) % (BLOCKS * series)
    winners = np.pad(runner.play(first, games).winners, (before, after), constant_values=NOBODY)
    dealt = winners.reshape(-1, BLOCKS, series)
    return np.column_stack([(dealt == seat).sum(axis=(0, 2)) for seat in range(seats)])
