"""How much each learner recovers of the gap from the best bot that never learns to `optimal`."""

from collections.abc import Iterator

import numpy as np

from benchmarks.report import Row
from cranium.agents import Bot, agent, solve
from cranium.agents.bots.bayes import Bayes
from cranium.agents.running.machines import Machines
from cranium.agents.selfplay import set_up
from cranium.engine import Scenario, estimate
from cranium.engine.estimate import Estimate

GAMES = 20_000_000
SOLVED = 20_000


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
    floor, gain = wins(Blind), optimal_over_greedy()
    # Against itself, `greedy` wins exactly half.
    yield Row("optimal", f"wins {Estimate(*np.add(gain, 0.5)).percent()}")
    yield Row("Blind", f"wins {estimate.proportion(floor.mean(), GAMES).percent()}")
    told = wins("greedy")
    span = told.astype(np.float32) - floor
    gap = told.mean() - floor.mean() + gain.value
    for bot in "bayes", "thompson", "ucb", "greedy", First, "random":
        won = wins(bot)
        share = (won.mean() - floor.mean()) / gap
        # A ratio's error, by the delta method.
        noise = (won.astype(np.float32) - floor - share * span).std() / GAMES**0.5
        error = np.hypot(estimate.Z * noise, share * (gain.high - gain.value)) / gap
        rate = estimate.proportion(won.mean(), GAMES).percent()
        recovered = Estimate(share, share - error, share + error).percent()
        yield Row(agent(bot).name, f"wins {rate}, recovers {recovered}")
