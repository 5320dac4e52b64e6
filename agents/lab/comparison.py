"""`compare`: two agents take the same seat, with the same luck, against the same rivals.

Most pairs of games end alike, so the difference is measured far more tightly than either win rate.
Its interval is Bonett and Price's for paired proportions: as if each agent had won one more pair
alone, which keeps it honest when few pairs differ. With series, the pairs are whole series.

The sequential test looks each time the games double, and gives each of its K looks 5% / K. So the
interval holds at 95% wherever it stops.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import accumulate, pairwise
from statistics import NormalDist
from typing import Any, NamedTuple, Unpack

import numpy as np

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import experiment
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.registry import AgentLike, AgentsLike, agent
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import estimate
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Axis, Chart, Guide, Line
from cranium.engine.estimate import Estimate
from cranium.engine.rules import NOBODY
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.run import Runner

FIRST_LOOK = 1000  # games, and at least `_FEWEST_SERIES` series
POWER = 0.8

_FEWEST_SERIES = 30
_GAMES = Axis("games each", log=True, ticks=tuple(n * 10**k for k in range(10) for n in (1, 3)))


class Pairs(NamedTuple):
    """Sums over series, of each agent's wins, of their squares, and of the squared difference."""

    games: int = 0
    a: int = 0
    b: int = 0
    a_squared: int = 0
    b_squared: int = 0
    gap_squared: int = 0
    a_unfinished: int = 0
    b_unfinished: int = 0


@dataclass(eq=False, repr=False)
class Comparison(Result):
    tables: tuple[Match, Match]
    seat: int
    sequential: bool = False
    looks: int = 1
    pairs: Pairs = field(default_factory=Pairs)
    history: Sequence[tuple[int, Estimate]] = ()  # the games and the difference at each look

    @property
    def matches(self) -> Sequence[Match]:
        return self.tables

    @property
    def agents(self) -> list[str]:
        return experiment.labels([table.agents[self.seat] for table in self.tables])

    @property
    def games(self) -> int:
        """How many each agent played."""
        return self.pairs.games

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        games, a, b, a_squared, b_squared, *_ = self.pairs
        rate = partial(estimate.win_rate, games=games, series=self._series)
        return rate(a, a_squared), rate(b, b_squared)

    @property
    def difference(self) -> Estimate:
        """The first agent's win rate less the second's."""
        count, lead = self.games // self._series, self.pairs.a - self.pairs.b
        value = lead / max(self.games, 1)
        if count < 2:
            return Estimate(value, -1.0, 1.0)
        quantile = estimate.student(count - 1, 0.05 / self.looks)
        centre = lead / (self.games + 2)
        margin = quantile * math.sqrt(self._variance / (count + 2 / self._series))
        low, high = max(centre - margin, -1.0), min(centre + margin, 1.0)
        return Estimate(value, min(low, value), max(high, value))

    @property
    def better(self) -> str | None:
        """The stronger agent, if the finished comparison can tell, however unfinished games end."""
        if self.done < 1:
            return None
        if self.difference.low * self.games > self.pairs.b_unfinished:
            return self.agents[0]
        if -self.difference.high * self.games > self.pairs.a_unfinished:
            return self.agents[1]
        return None

    @property
    def more_games(self) -> int | None:
        """How many more would probably tell them apart, if the difference seen is the true one."""
        gap = self.difference.value
        if self.better or self._unfinished or not gap or self.games < 2 * self._series:
            return None
        needed, looks = 0.0, self.looks
        for _ in range(2):  # a longer sequential test has more looks, and so is stricter at each
            bar = NormalDist().inv_cdf(1 - 0.025 / looks) + NormalDist().inv_cdf(POWER)
            needed = bar**2 * self._variance / gap**2
            looks = len(_looks(math.ceil(needed), self._series, self.sequential))
        return max(math.ceil(needed) * self._series - self.games, self.games)

    @property
    def pairing_saves(self) -> float | None:
        """How many times as many games the same precision would take on separate luck."""
        games, a, b, a_squared, b_squared, gap_squared, *_ = self.pairs
        count = max(games // self._series, 1)
        paired = gap_squared - (a - b) ** 2 / count
        return (a_squared + b_squared - (a * a + b * b) / count) / paired if paired > 0 else None

    @property
    def _unfinished(self) -> int:
        return self.pairs.a_unfinished + self.pairs.b_unfinished

    @property
    def _finding(self) -> str:
        first, second = self.agents
        games = f"{self.games:,} game{'s' * (self.games != 1)} each"
        if self._unfinished == 2 * self.games > 0:
            return f"No verdict after {games}: none of them finished."
        if self.better:
            lead = self.difference if self.better == first else -self.difference
            worse = second if self.better == first else first
            return f"{self.better} beats {worse} by {lead.points()}, over {games}."
        unsure = f"No verdict after {games}: {first} minus {second} is {self.difference.points()}."
        if self.done < 1 or self._unfinished:
            return unsure
        if self.more_games:
            return (
                f"{unsure} About {float(f'{self.more_games:.2g}'):,.0f} more would probably tell."
            )
        alike = self.games > self._series and not self.pairs.gap_squared and not self.dated
        return f"{unsure} Every pair ended alike." if alike else unsure

    def _rows(self) -> list[dict[str, Any]]:
        """`difference` is each agent's win rate less the other's."""
        leads, stopped = (self.difference, -self.difference), self.pairs[-2:]
        return [
            {"agent": name, "games": self.games, **self.win_rates[at].columns("win_rate")}
            | {**leads[at].columns("difference"), "unfinished": stopped[at], "match": at}
            for at, name in enumerate(self.agents)
        ]

    def chart(self) -> Chart | None:
        if not self.games:
            return None
        looks = dict(self.history) | {self.games: self.difference}
        games, gaps = zip(*looks.items(), strict=True)
        line = Line(" minus ".join(self.agents), games, gaps, joined=len(games) > 1)
        level = Guide("no difference", (games[0] / 1.3, 0), (games[-1] * 1.3, 0))
        return Chart(_GAMES, Axis("difference (percentage points)", "", 100), [line], [level])

    def to_dict(self) -> dict[str, Any]:
        keys = "agents", "games", "difference", "better", "more_games", "pairing_saves"
        return {key: getattr(self, key) for key in keys} | super().to_dict()

    @property
    def _series(self) -> int:
        return self.tables[0].series

    @property
    def _variance(self) -> float:
        """Of the difference in win rate over one series."""
        series, lead = self._series, self.pairs.a - self.pairs.b
        mean_square = (self.pairs.gap_squared + 2) / (self.games + 2) / series
        return max(mean_square - (lead / (self.games + 2)) ** 2, 0.0)


def compare(
    scenario: ScenarioLike,
    a: AgentLike,
    b: AgentLike,
    rivals: AgentsLike = "greedy",
    games: int = 10_000_000,
    *,
    team: str | None = None,
    seed: int = 0,
    series: int = 1,
    sequential: bool = True,
    **how: Unpack[Options],
) -> Comparison:
    """Is `a` better than `b` for this team? It stops once it can tell, if `sequential`."""
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    seat, rivals = seat_of(scenario, team), rivals_of(scenario, rivals)
    a, b = agent(a), agent(b)
    first, second = (Match(scenario, among(rivals, seat, x), seed, series) for x in (a, b))
    settings = {"scenario": scenario, "a": a, "b": b, "rivals": rivals, "games": games}
    settings |= {"team": team, "seed": seed, "series": series, "sequential": sequential}

    def comparing(context: Context) -> Iterator[Comparison]:
        # A shorter run looked at other times, but what it had by each look still holds.
        parts = (total for _, total in context.journal.shorter.values())
        known = [Pairs(*sums.tolist()) for sums in accumulate(map(np.array, parts))]
        return steps(Comparison((first, second), seat, sequential), games, context, known)

    return experiment.conduct("compare", settings, comparing, how)


def _looks(count: int, series: int, sequential: bool) -> list[int]:
    """After how many of its `count` series a test looks."""
    looks = [count]
    while sequential and looks[0] // 2 >= max(FIRST_LOOK // series, _FEWEST_SERIES):
        looks.insert(0, looks[0] // 2)
    return looks


def steps(
    start: Comparison, games: int, context: Context, known: Sequence[Pairs] = ()
) -> Iterator[Comparison]:
    """`known` has the sums up to various games, in order, which need not be played again."""
    series = start.tables[0].series
    looks = _looks(games // series, series, start.sequential)
    yield (result := replace(start, looks=len(looks)))
    runs, count = cache(lambda: context.runs(*start.tables)), partial(_count_pairs, start.seat)
    for begin, end in pairwise([0, *(look * series for look in looks)]):
        before = result.pairs
        head = None
        for pairs in known:
            if begin < pairs.games <= end:
                head = pairs.games - begin, np.subtract(pairs, before).tolist()
        for _, total in context.totals(
            f"pairs to {end}", count, runs, range(begin, end), known=head
        ):
            pairs = Pairs(*np.add(Pairs(*total), before).tolist())
            yield (result := replace(result, pairs=pairs, done=pairs.games / (games + 1)))
        result = replace(result, history=[*result.history, (end, result.difference)])
        if 0 not in result.difference or result.unfinished == 2 * end:
            break
    yield replace(result, done=1.0)


def _count_pairs(seat: int, one: Runner, other: Runner, first: int, games: int) -> Ints:
    winners = [runner.play(first, games).winners for runner in (one, other)]
    a, b = ((won == seat).reshape(-1, one.run.series).sum(axis=1) for won in winners)
    unfinished = (np.count_nonzero(won == NOBODY) for won in winners)
    return np.array([games, a.sum(), b.sum(), a @ a, b @ b, (a - b) @ (a - b), *unfinished])
