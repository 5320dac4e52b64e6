"""Recorded self-play, broken down: `regret_by_turn` and `wins_by_skill`."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeVar, Unpack

import numpy as np

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import experiment
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.recording.runs import check_device, pace
from cranium.agents.recording.values import Valuer
from cranium.agents.registry import AgentsLike, roster
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import estimate
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import WINS, Axis, Chart, Line
from cranium.engine.estimate import Estimate
from cranium.engine.parts import Team
from cranium.engine.rules import NOBODY
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay import recorder
from cranium.engine.selfplay.run import Runner

TURN_BANDS, SKILL_BANDS = 30, 20

_FEWEST = 50  # games in a band that is drawn: a rarer one would be all interval
_ONE = 1 << 32  # regrets are summed as whole numbers, which add up alike in any order


class Band(NamedTuple):
    """Turns or mean rates from `low` to `high`, and the games that its estimate rests on."""

    low: float
    high: float
    games: int
    found: Estimate
    unfinished: int


@dataclass(eq=False, repr=False)
class Breakdown(Result):
    """Each agent takes the same seat, and meets the same luck.

    `sums[agent, :, band]` holds four counts: choices or games, regret or wins, the squares of that
    by series, and unfinished games.
    """

    tables: Sequence[Match]
    seat: int
    games: int = 0
    sums: Ints = field(default_factory=lambda: np.zeros((0, 4, 0), np.int64))

    columns: ClassVar[tuple[str, str, str]]  # of a band's two ends, and of its estimate

    @property
    def matches(self) -> Sequence[Match]:
        return self.tables

    @property
    def bands(self) -> dict[str, list[Band]]:
        """By agent."""
        return {name: self._bands(own) for name, own in self._by_agent()}

    @abstractmethod
    def _bands(self, sums: list[list[int]]) -> list[Band]: ...

    def _by_agent(self) -> Iterator[tuple[str, list[list[int]]]]:
        names = experiment.labels([table.agents[self.seat] for table in self.tables])
        return zip(names, self.sums.tolist(), strict=False)

    def _lines(self) -> list[Line]:
        return [
            Line(name, [(b.low + b.high) / 2 for b in bands], [b.found for b in bands])
            for name, every in self.bands.items()
            for bands in [[b for b in every if b.games >= _FEWEST] or every]
        ]

    @property
    def _unfinished(self) -> int:
        return int(self.sums[:, 3].sum())

    def _rows(self) -> list[dict[str, Any]]:
        low, high, measure = self.columns
        return [
            {"agent": name, low: band.low, high: band.high, "games": band.games}
            | band.found.columns(measure)
            | {"unfinished": band.unfinished, "match": at}
            for at, (name, bands) in enumerate(self.bands.items())
            for band in bands
        ]


class RegretByTurn(Breakdown):
    """The win chance that a team's choices give up, a game, in each band of turns."""

    columns = "first_turn", "last_turn", "regret"

    @property
    def totals(self) -> dict[str, Estimate]:
        """By agent, over all turns: how much less often than `optimal` it wins."""
        return {name: self._mean(own[1][-1], own[2][-1]) for name, own in self._by_agent()}

    def chart(self) -> Chart | None:
        width = _band_width(self.tables[0].scenario)
        regret = Axis(f"win chance lost in {width} turns (percentage points)", "", 100)
        return Chart(Axis("turn"), regret, self._lines()) if self.games else None

    @property
    def _finding(self) -> str:
        totals = ", ".join(f"{name} {total.points()}" for name, total in self.totals.items())
        found = f"Win chance given up, over {self.games:,} games each: {totals}."
        return found if self.games else "No games yet."

    def _bands(self, sums: list[list[int]]) -> list[Band]:
        width = _band_width(self.tables[0].scenario)
        return [
            Band(at * width + 1, (at + 1) * width, self.games, regret, sums[3][-1])
            for at in range(np.flatnonzero(self.sums[:, 0, :-1].any(axis=0)).max(initial=0) + 1)
            for regret in [self._mean(sums[1][at], sums[2][at])]
        ]

    def _mean(self, total: int, squares: int) -> Estimate:
        count = self.games // self.tables[0].series
        return estimate.mean(total / _ONE, squares / _ONE, count, 0, 1)


class WinsBySkill(Breakdown):
    """A team's win rate in each band of its skill, which is the mean of its twelve true rates."""

    columns = "skill_from", "skill_to", "win_rate"

    def chart(self) -> Chart | None:
        skill = Axis("true skill: the mean of its rates", "%", 100)
        return Chart(skill, WINS, self._lines()) if self.games else None

    @property
    def _finding(self) -> str:
        series, team = self.tables[0].series, self.tables[0].scenario.names[self.seat]
        wins = ", ".join(
            f"{name} {estimate.win_rate(sum(own[1]), sum(own[2]), self.games, series).percent()}"
            for name, own in self._by_agent()
        )
        found = (
            f"Wins of {team}, drawn from the population, over {self.games:,} games each: {wins}."
        )
        return found if self.games else "No games yet."

    def _bands(self, sums: list[list[int]]) -> list[Band]:
        rate = partial(estimate.win_rate, series=self.tables[0].series)
        return [
            Band(at / SKILL_BANDS, (at + 1) / SKILL_BANDS, games, rate(wins, squares, games), left)
            for at, (games, wins, squares, left) in enumerate(zip(*sums, strict=True))
            if games
        ]


B = TypeVar("B", bound=Breakdown)


def regret_by_turn(
    scenario: ScenarioLike,
    agents: AgentsLike = "bayes,thompson,greedy",
    rivals: AgentsLike = "greedy",
    games: int = 4000,
    *,
    team: str | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> RegretByTurn:
    """When in a game each agent's choices cost it, by the exact value of every option."""
    given = Scenario.load(scenario), agents, rivals, games, team, seed, series
    return _conduct("regret", RegretByTurn, _regret_totals, how, *given)


def wins_by_skill(
    scenario: ScenarioLike,
    agents: AgentsLike = "bayes,thompson,greedy",
    rivals: AgentsLike = "greedy",
    games: int = 1_000_000,
    *,
    team: str | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> WinsBySkill:
    """How often each agent wins with weak and strong teams, drawn from the population."""
    scenario = Scenario.load(scenario)
    teams, seat = list(scenario.teams), seat_of(scenario, team)
    teams[seat] = Team(teams[seat].name, population=teams[seat].population)
    given = replace(scenario, teams=teams), agents, rivals, games, team, seed, series
    return _conduct("skill", WinsBySkill, _skill_totals, how, *given)


def _conduct(
    name: str,
    kind: type[B],
    totals: Callable[[Breakdown, int, Context], Iterator[tuple[int, Ints]]],
    how: Options,
    scenario: Scenario,
    agents: AgentsLike,
    rivals: AgentsLike,
    games: int,
    team: str | None,
    seed: int,
    series: int,
) -> B:
    check_device(how.get("device"))
    games, seed, series = check_luck(games, seed, series)
    seat, rivals, agents = seat_of(scenario, team), rivals_of(scenario, rivals), roster(agents)
    empty = kind([Match(scenario, among(rivals, seat, a), seed, series) for a in agents], seat)

    def steps(context: Context) -> Iterator[B]:
        yield empty
        for played, sums in totals(empty, games, context):
            yield replace(empty, games=played, sums=sums, done=played / games)

    settings = {"scenario": scenario, "agents": agents, "rivals": rivals, "games": games}
    settings |= {"team": team, "seed": seed, "series": series}
    return experiment.conduct(name, settings, steps, how)


def _regret_totals(of: Breakdown, games: int, context: Context) -> Iterator[tuple[int, Ints]]:
    runs, threads = context.runs(*of.tables), context.machines.threads
    valuer = Valuer(runs[0], of.tables[0].agents, threads, context.cancel, [of.seat])
    chunks = pace(runs[0].series, choices=True, solves=not runs[0].scenario.fixed)
    count = partial(_count_regrets, valuer, of.seat)
    known = context.journal.shorter.get("regret")
    return context.totals("regret", count, lambda: runs, range(games), chunks, known)


def _skill_totals(of: Breakdown, games: int, context: Context) -> Iterator[tuple[int, Ints]]:
    count, runs = partial(_count_wins, of.seat), partial(context.runs, *of.tables)
    known = context.journal.shorter.get("skill")
    return context.totals("skill", count, runs, range(games), pace(of.tables[0].series), known)


def _band_width(scenario: Scenario) -> int:
    """So that the bands cover about twice the length of a usual game."""
    return max(round(len(scenario.teams) * (scenario.board.spaces + 10) / 20), 2)


def _count_regrets(valuer: Valuer, seat: int, *given: Any) -> Ints:
    """One more band, the last, is the whole game. The agents share each draw's solve."""
    *runners, first, games = given
    run: Any = runners[0].run
    played = [recorder.record(runner, first, games, False, True) for runner in runners]
    own = [one.choices[one.choices["seat"] == seat] for one in played]
    rows, agent = np.concatenate(own), np.repeat(range(len(own)), list(map(len, own)))
    order = np.argsort(rows["game"], kind="stable")
    rows, agent = valuer.valued(rows[order]), agent[order]
    band = np.minimum((rows["turn"] - 1) // _band_width(run.scenario), TURN_BANDS)
    lost = np.zeros((len(own), games // run.series, TURN_BANDS + 1))
    np.add.at(
        lost, (agent, (rows["game"] - first) // run.series, band), rows["regret"] / run.series
    )
    lost[..., -1] = lost.sum(axis=-1)
    sums = np.zeros((len(own), 4, TURN_BANDS + 1), np.int64)
    sums[:, 1], sums[:, 2] = (np.rint(x * _ONE).astype(np.int64).sum(1) for x in (lost, lost**2))
    sums[:, 3, -1] = [games - one.tally.wins.sum() for one in played]
    sums[:, 0] = [
        np.bincount(band[agent == at], minlength=TURN_BANDS + 1) for at in range(len(own))
    ]
    return sums


def _count_wins(seat: int, *given: Any) -> Ints:
    *runners, first, games = given
    runner: Runner
    sums = []
    for runner in runners:
        rows = recorder.record(runner, first, games, True, False).games
        rows = rows.reshape(-1, runner.run.series)
        skill = rows["rates"][:, 0, seat].mean(axis=(1, 2))
        band = np.minimum(skill * SKILL_BANDS, SKILL_BANDS - 1).astype(np.int64)
        wins, stopped = ((rows["winner"] == who).sum(axis=1) for who in (seat, NOBODY))
        counts = np.full(len(rows), runner.run.series), wins, wins**2, stopped
        sums.append([np.bincount(band, count, SKILL_BANDS) for count in counts])
    return np.array(sums, np.int64)
