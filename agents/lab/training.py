"""`train`: a learner's weights, fitted to recorded self-play.

This is policy iteration by least squares. In each round the learner so far plays, with a few of its
choices left to a coin. A regression of its wins on the reasons for those choices says what each
reason is worth, information included, and those worths are the next round's weights. It starts with
no weights at all, and each round is as long as all before it. Tests are on luck that it never met.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

import numpy as np

from cranium.agents.bots.weighing import PROGRESS, REASONS
from cranium.agents.exact import ScenarioLike
from cranium.agents.lab import chances, comparison, experiment
from cranium.agents.lab.comparison import Comparison
from cranium.agents.lab.experiment import Context, Match, Options, Result
from cranium.agents.learning import Trained
from cranium.agents.learning.explorer import Explorer, record
from cranium.agents.registry import AGENTS, Agent, AgentsLike
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import check_luck
from cranium.engine import estimate, luck
from cranium.engine.arrays import Floats
from cranium.engine.drawing.chart import WINS, Axis, Chart, Guide, Line
from cranium.engine.errors import CancelledError, CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.scenario import Scenario

PLAYED = 6  # games in all, at most, for each that it trains on

_FIRST_ROUND = 200  # series, at least
_MOST_ROUNDS = 12
_BATCH = 100_000  # series whose records are held at once
_SCEPTICISM = 50.0  # draws a weight towards 0 until the games say otherwise
_GAMES = Axis("games of training", log=True, ticks=tuple(10**power for power in range(10)))
_BLANK = dict.fromkeys(REASONS, Estimate(0.0, 0.0, 0.0))


class Round(NamedTuple):
    games: int  # that it has trained on
    weights: dict[str, Estimate]
    win: Estimate
    unfinished: int


@dataclass(eq=False, repr=False)
class Training(Result):
    table: Match  # with `bayes` in the learner's seat, and the luck of the tests
    seat: int
    test_games: int  # after each round
    rounds: Sequence[Round] = field(default_factory=list)
    yardstick: Estimate | None = None  # how often `bayes` wins the rounds' test
    retest: Comparison | None = None  # the learner against `bayes`, at length

    @property
    def weights(self) -> dict[str, Estimate]:
        return self.rounds[-1].weights if self.rounds else _BLANK

    @property
    def bot(self) -> Trained:
        """The learner so far. It can take any seat, and be saved."""
        return Trained.of(_settings(self.weights))

    @property
    def name(self) -> str:
        """The same learner as a name, which needs no file."""
        return _learner(self.weights).name

    @property
    def matches(self) -> Sequence[Match]:
        return [self.match(_learner(one.weights)) for one in self.rounds]

    def match(self, learner: Agent) -> Match:
        agents = list(self.table.agents)
        agents[self.seat] = learner
        return self.table._replace(agents=agents)

    @property
    def _unfinished(self) -> int:
        retest = self.retest.unfinished if self.retest else 0
        return sum(one.unfinished for one in self.rounds) + (retest or 0)

    @property
    def _finding(self) -> str:
        if len(self.rounds) < 2:
            return "No training yet."
        first, last = self.rounds[0], self.rounds[-1]
        found = (
            f"After {last.games:,} games of training it wins {last.win.percent()}, where it began "
            f"at {first.win.percent()}."
        )
        if self.retest is None or self.done < 1:
            return f"{found} It has not been compared with bayes."
        gain = self.retest.difference
        verdict = "a gain" if gain.low > 0 else "a loss"
        return (
            f"{found} Over {self.retest.games:,} games it differs from bayes by {gain.points()}, "
            f"{verdict if self.retest.better else 'which may be luck'}."
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"games": one.games, **one.win.columns("win_rate"), **_settings(one.weights)}
            | {"unfinished": one.unfinished, "match": at}
            for at, one in enumerate(self.rounds)
        ]

    def chart(self) -> Chart | None:
        if len(self.rounds) < 2 or not self.yardstick:
            return None
        blank, *rounds = self.rounds
        games = [one.games for one in rounds]
        line = Line("the learner", games, [one.win for one in rounds], joined=len(rounds) > 1)
        guides = [
            Guide(name, (games[0] / 1.3, win.value), (games[-1] * 1.3, win.value))
            for name, win in {"untrained": blank.win, "bayes": self.yardstick}.items()
        ]
        return Chart(_GAMES, WINS, [line], guides)

    def to_dict(self) -> dict[str, Any]:
        learner = {"name": self.name, "weights": self.weights, "words": self.bot.sentences()}
        return learner | {"gain": self.retest and self.retest.difference} | super().to_dict()


def train(
    scenario: ScenarioLike,
    rivals: AgentsLike = "greedy",
    games: int = 2_000_000,
    *,
    team: str | None = None,
    seed: int = 0,
    series: int = 1,
    **how: Unpack[Options],
) -> Training:
    """Train a learner for this team from nothing, on `games` games. The result's `bot` is it.

    With `series`, it learns to play that many games in a row with one memory.
    """
    scenario, (games, seed, series) = Scenario.load(scenario), check_luck(games, seed, series)
    seat, rivals = seat_of(scenario, team), rivals_of(scenario, rivals)
    if games < _FIRST_ROUND * series:
        raise CraniumError(
            f"games: training needs at least {_FIRST_ROUND * series:,}, not {games:,}"
        )
    if how.get("device") == "cuda":
        raise CraniumError("device: training records its games, which only the cpu does")
    fresh = (seed + 1) % luck.MAX_SEED
    table = Match(scenario, among(rivals, seat, AGENTS["bayes"]), fresh, series)
    start = Training(table, seat, -(-games // (8 * series)) * series)
    settings = {"scenario": scenario, "rivals": rivals, "games": games}
    settings |= {"team": team, "seed": seed, "series": series}
    return experiment.conduct("train", settings, partial(_steps, start, games, seed), how)


def _steps(result: Training, games: int, seed: int, context: Context) -> Iterator[Training]:
    yield result
    seat, series = result.seat, result.table.series
    count = games // series
    ends = [count >> power for power in range(_MOST_ROUNDS) if count >> power >= _FIRST_ROUND][::-1]
    test, entries = result.test_games, context.journal.entries
    whole, played = 4 * games + (len(ends) + 2) * test, 0

    def tested(name: str, match: Match) -> tuple[Estimate, int]:
        nonlocal played
        if name not in entries:
            found = chances.chance(match, seat, test, context.machines, context.cancel)
            context.journal.note(name, found)
        played += test
        return Estimate(*entries[name][0]), entries[name][-1]

    result = replace(result, yardstick=tested("bayes", result.table)[0])
    rows = list[list[float]]()
    for begin, end in pairwise([0, 0, *ends]):
        for first in range(begin, end, _BATCH):
            batch = range(first * series, min(first + _BATCH, end) * series)
            if (key := f"records from {batch.start}") not in entries:
                context.journal.note(key, _boiled_down(_recorded(result, seed, batch, context)))
            rows += entries[key]
            played += 2 * len(batch)
            yield replace(result, done=played / whole)
        weights = _fitted(np.array(rows), end) if end else _BLANK
        latest = Round(
            end * series, weights, *tested(f"after {end}", result.match(_learner(weights)))
        )
        yield (result := replace(result, rounds=[*result.rounds, latest], done=played / whole))
    rivalry = Comparison((result.match(_learner(result.weights)), result.table), seat)
    for retest in comparison.steps(rivalry, games, context):
        yield replace(result, retest=retest, done=(played + 2 * games * retest.done) / whole)


def _settings(weights: dict[str, Estimate]) -> dict[str, float]:
    return {name: weight.value for name, weight in weights.items()}


def _learner(weights: dict[str, Estimate]) -> Agent:
    return AGENTS["bayes"].having(**_settings(weights))


def _recorded(so_far: Training, seed: int, games: range, context: Context) -> Floats:
    both = Agent("explorer", "", Explorer(**_settings(so_far.weights))), _learner(so_far.weights)
    runs = context.runs(*(so_far.match(one)._replace(seed=seed) for one in both))
    parts = list(context.machines.play(partial(record, so_far.seat), runs, games, context.cancel))
    if context.cancel and context.cancel.is_set():
        raise CancelledError
    return np.concatenate(parts)


def _boiled_down(rows: Floats) -> list[list[float]]:
    """A few rows with the same least squares as all of these, to keep in a run's folder."""
    return list(np.linalg.qr(rows - rows.mean(axis=0)).R.tolist())


def _fitted(rows: Floats, count: int) -> dict[str, Estimate]:
    """What each reason is worth, in turns, from the boiled-down rows of `count` series."""
    from sklearn.linear_model import Ridge

    reasons, wins = rows[:, :-1], rows[:, -1]
    model = Ridge(_SCEPTICISM, fit_intercept=False).fit(reasons, wins)
    worth, noise = model.coef_, np.sum((wins - model.predict(reasons)) ** 2) / count
    precision = reasons.T @ reasons + _SCEPTICISM * np.eye(len(worth))
    margin = estimate.Z * np.sqrt(noise * np.linalg.inv(precision).diagonal())
    turn = max(worth[PROGRESS], margin[PROGRESS], 1e-9)
    weights = (np.array([worth, worth - margin, worth + margin]).T / turn).clip(-1000, 1000)
    # Rounded, they are the same on every machine.
    return dict(zip(REASONS, map(Estimate._make, (weights.round(3) + 0.0).tolist()), strict=True))
