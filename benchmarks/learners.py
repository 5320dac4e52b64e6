"""How much each learner recovers of the gap from the best bot that never learns to `optimal`."""

import math
from collections.abc import Iterator

import numpy as np

from benchmarks.report import Row
from cranium.agents import Bot, solve, train
from cranium.agents.bots.bayes import Bayes
from cranium.agents.learning.bound import headroom
from cranium.agents.running.machines import Machines
from cranium.agents.selfplay import set_up
from cranium.engine import Scenario, estimate
from cranium.engine.estimate import Estimate

GAMES = 20_000_000
SOLVED = 20_000
TRAINED = 4_000_000
NOTHING = Estimate(0, 0, 0)


class First(Bot):
    """Moves, and takes the first option."""

    def choose(self, view):
        return view.options[0]


class Blind(Bayes):
    """Weighs the board and Club cards as `bayes` does, but for a typical team."""

    observe = Bot.observe


def optimal_over_greedy() -> Estimate:
    """Exact for each pair of strangers, so only the teams are left to chance."""
    pairs = (Scenario.load("strangers").drawn(1, number) for number in range(SOLVED))
    gains = np.array(
        [
            solve(pair, "optimal,greedy", threads=1).win_probability[0]
            - solve(pair, "greedy", threads=1).win_probability[0]
            for pair in pairs
        ]
    )
    return estimate.mean(gains.sum(), gains @ gains, SOLVED, 0, 1)


def wins(bot) -> np.ndarray:
    """Whether it won each game. Every bot meets the same teams and the same luck."""

    def won(runner, first, games):
        return runner.play(first, games).winners == 0

    run = set_up("strangers", [bot, "greedy"], seed=1)
    return np.concatenate([*Machines().play(won, [run], range(GAMES), None)])


def rows() -> Iterator[Row]:
    floors, told, gain = (wins(Blind), wins(First)), wins("greedy"), optimal_over_greedy()

    def row(name: str, won: np.ndarray, more: Estimate = NOTHING) -> Row:
        """`more` is added to the win rate."""
        rate = estimate.proportion(won.mean(), GAMES)
        margin = np.hypot(rate.high - rate.value, more.high - more.value)
        shares = []
        for floor in floors:
            gap = told.mean() - floor.mean() + gain.value
            share = (won.mean() + more.value - floor.mean()) / gap
            # A ratio's error, by the delta method.
            span = told.astype(np.float32) - floor
            noise = (won.astype(np.float32) - floor - share * span).std() / GAMES**0.5
            errors = estimate.Z * noise, share * (gain.high - gain.value), more.high - more.value
            shares.append(about(share, math.hypot(*errors) / gap))
        return Row(
            name,
            f"wins {about(rate.value + more.value, margin)}, recovers {shares[0]}",
            f"from First, {shares[1]}",
        )

    # Against itself, `greedy` wins exactly half.
    yield Row("optimal", f"wins {Estimate(*np.add(gain, 0.5)).percent()}")
    yield from map(row, ("Blind", "First", "greedy"), (*floors, told))
    yield row("bayes", bayes := wins("bayes"))
    yield row("trained", wins(train("strangers", games=TRAINED, seed=2).bot))
    for name in "ucb", "thompson", "random":
        yield row(name, wins(name))
    yield row("any learner, at most", bayes, headroom("strangers", seed=1))


def about(value: float, margin: float) -> str:
    return Estimate(value, value - margin, value + margin).percent()
