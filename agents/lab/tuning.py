"""`tune`: Optuna searches an agent's settings, and the winner is retested on fresh luck.

Every trial meets the same luck, so the search sees small differences, but the best trial is partly
a lucky one. Only the retest says how good it is.
"""

import inspect
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple, Unpack

from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import chances, comparison, experiment
from cranium.agents.lab.comparison import Comparison
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.registry import Agent, AgentLike, AgentsLike
from cranium.agents.registry import agent as resolve
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import checks, luck
from cranium.engine.drawing.chart import WINS, Axis, Chart, Line
from cranium.engine.errors import CancelledError, CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.scenario import Scenario

MAX_TRIALS = 2000
RETEST = 10  # times a trial's games

Ranges = Mapping[str, Sequence[float]]


class Trial(NamedTuple):
    settings: Mapping[str, float]
    win: Estimate
    exact: bool
    turns: float | None = None
    unfinished: int = 0


@dataclass(eq=False, repr=False)
class Tuning(Result):
    table: Match  # with the agent as it was given
    seat: int
    trials: Sequence[Trial] = field(default_factory=list)
    retest: Comparison | None = None  # the best against the agent as it was given

    @property
    def matches(self) -> Sequence[Match]:
        trials = [self.match(trial.settings) for trial in self.trials]
        return [*trials, *(self.retest.matches if self.retest else ())]

    @property
    def winner(self) -> Trial:
        return max(self.trials, key=lambda trial: trial.win.value)

    @property
    def best(self) -> Agent:
        """The agent with the best trial's settings."""
        given = self.table.agents[self.seat]
        return given.having(**self.winner.settings) if self.trials else given

    def match(self, settings: Mapping[str, float]) -> Match:
        agents = list(self.table.agents)
        agents[self.seat] = agents[self.seat].having(**settings)
        return self.table._replace(agents=agents)

    @property
    def _unfinished(self) -> int:
        retest = self.retest.unfinished if self.retest else 0
        return sum(trial.unfinished for trial in self.trials) + (retest or 0)

    @property
    def _finding(self) -> str:
        if not self.trials:
            return "No trials yet."
        if self.winner.unfinished and not self.winner.win.value:
            return "No verdict: no trial won a game within the turn limit."
        endless = sum(chances.endless(trial.exact, trial.turns) for trial in self.trials)
        return self._verdict + chances.endless_words(endless, "trials")

    @property
    def _verdict(self) -> str:
        found = f"The best of {len(self.trials):,} trials is {self.best.name}."
        if self.retest is None or self.done < 1:
            return f"{found} It has not been retested."
        given, gain = self.table.agents[self.seat].name, self.retest.difference
        if self.retest.unfinished == 2 * self.retest.games:
            return f"{found} No game of its retest finished, so it is no sure gain."
        change = "a gain" if gain.low > 0 else "a loss"
        verdict = change if self.retest.better else "so it is no sure gain"
        return (
            f"{found} Over {self.retest.games:,} fresh games it differs from {given} by "
            f"{gain.points()}, {verdict}."
        )

    def _rows(self) -> list[dict[str, Any]]:
        rows = [
            {"stage": "search", **trial.settings, **trial.win.columns("win_rate")}
            | {"exact": trial.exact, "unfinished": trial.unfinished}
            for trial in self.trials
        ]
        if self.retest:
            settings, retest = self.winner.settings, self.retest
            stages = {"retest": settings, "retest as given": dict.fromkeys(settings)}
            sides = zip(stages.items(), retest.win_rates, retest.pairs[-2:], strict=True)
            rows += [
                {"stage": stage, **values, **rate.columns("win_rate")}
                | {"exact": False, "unfinished": unfinished}
                for (stage, values), rate, unfinished in sides
            ]
        return [row | {"match": at} for at, row in enumerate(rows)]

    def chart(self) -> Chart | None:
        if not self.trials:
            return None
        wins = [trial.win for trial in self.trials]
        numbers, leaders = range(len(wins)), accumulate((win.value for win in wins), max)
        lines = [
            Line("a trial", numbers, wins, joined=False),
            Line("the best so far", numbers, [Estimate(w, w, w) for w in leaders], marked=False),
        ]
        return Chart(Axis("trial"), WINS, lines)

    def to_dict(self) -> dict[str, Any]:
        best = {"best": self.best.name, "settings": self.best.settings}
        return best | {"gain": self.retest and self.retest.difference} | super().to_dict()


def tune(
    scenario: ScenarioLike,
    agent: AgentLike,
    rivals: AgentsLike = "greedy",
    games: int = 200_000,
    *,
    ranges: Ranges | None = None,
    trials: int = 60,
    team: str | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> Tuning:
    """`ranges` has each setting's ends; by default, the bot's own `ranges`.

    A trial is exact where possible, and otherwise plays `games`. The retest plays ten times that.
    """
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    seat, rivals = seat_of(scenario, team), rivals_of(scenario, rivals)
    agent, trials = resolve(agent), checks.whole("trials", trials, 1, MAX_TRIALS, CraniumError)
    ranges = _checked(agent, ranges)
    start = Tuning(Match(scenario, among(rivals, seat, agent), seed, series), seat)
    settings = {"scenario": scenario, "agent": agent, "rivals": rivals, "games": games}
    settings |= {"ranges": ranges, "trials": trials, "team": team, "seed": seed, "series": series}
    return experiment.conduct("tune", settings, partial(_steps, start, ranges, trials, games), how)


def _checked(agent: Agent, given: Ranges | None) -> dict[str, list[float]]:
    ranges = given or agent.ranges
    if not ranges or not isinstance(ranges, Mapping):
        raise CraniumError(f"ranges: {agent.name} has none of its own; give the settings to tune")
    clean = {}
    for name, ends in ranges.items():
        ends = checks.listed(f"ranges.{name}", ends, CraniumError)
        clean[name] = [checks.number(f"ranges.{name}", e, -1e15, 1e15, CraniumError) for e in ends]
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise CraniumError(f"ranges.{name}: expected a low end and then a higher one")
        if _is_whole(agent, name) and not all(end.is_integer() for end in clean[name]):
            raise CraniumError(f"ranges.{name}: it is an int, so its ends must be whole numbers")
        for end in clean[name]:
            agent.having(**{name: int(end) if _is_whole(agent, name) else end})
    return clean


def _short(value: float, low: float, high: float) -> float:
    """Short enough to retype, and yet with a thousand steps to the range."""
    return min(max(round(value, 3 - math.floor(math.log10(high - low))), low), high)


def _is_whole(agent: Agent, setting: str) -> bool:
    known = inspect.signature(type(agent.bot)).parameters if agent.bot else dict[str, Any]()
    return setting in known and known[setting].annotation in (int, "int")


def _trial(match: Match, seat: int, games: int, context: Context, shorter: Any) -> Sequence[Any]:
    """A `Chance`, and unless it is exact, the counts that a longer run would go on from."""
    machines, cancel = context.machines, context.cancel
    if shorter and chances.Chance(*shorter[:4]).exact:
        return list(shorter)
    if exact := chances.exactly(match, seat, machines.threads, cancel):
        return exact
    counts = chances.counted(match, seat, games, machines, cancel, shorter[4] if shorter else ())
    return *counts.chance(match.series), counts


def _steps(
    result: Tuning, ranges: Ranges, trials: int, games: int, context: Context
) -> Iterator[Tuning]:
    with warnings.catch_warnings():  # in Jupyter, about a progress bar that we never show
        warnings.filterwarnings("ignore", "IProgress not found")
        import optuna

    yield result
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=result.table.seed % 2**32)
    study, seat = optuna.create_study(direction="maximize", sampler=sampler), result.seat
    whole = [name for name in ranges if _is_whole(result.table.agents[seat], name)]
    for number in range(trials):
        asked = study.ask()
        settings = {
            name: asked.suggest_int(name, int(low), int(high))
            if name in whole
            else _short(asked.suggest_float(name, low, high), low, high)
            for name, (low, high) in ranges.items()
        }
        if (key := f"trial {number}: {settings}") not in context.journal.entries:
            if context.cancel and context.cancel.is_set():
                raise CancelledError
            shorter = context.journal.shorter.get(key)
            context.journal.note(key, _trial(result.match(settings), seat, games, context, shorter))
        win, turns, exact, *unfinished = context.journal.entries[key][:4]
        study.tell(asked, win[0])
        tried = [*result.trials, Trial(settings, Estimate(*win), exact, turns, *unfinished)]
        yield (result := replace(result, trials=tried, done=len(tried) / (trials + 2 * RETEST)))
    fresh = (result.table.seed + 1) % luck.MAX_SEED
    best, given = (
        m._replace(seed=fresh) for m in (result.match(result.winner.settings), result.table)
    )
    for retest in comparison.steps(Comparison((best, given), seat), RETEST * games, context):
        done = (trials + 2 * RETEST * retest.done) / (trials + 2 * RETEST)
        yield replace(result, retest=retest, done=done)
