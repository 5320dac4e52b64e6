"""How much each learner recovers of the gap from the best bot that never learns to `optimal`."""

from collections.abc import Iterator

import numpy as np

from benchmarks.report import Row
from cranium.agents import Bot, compare, solve
from cranium.agents.bayes import Bayes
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


def margin(found: Estimate) -> float:
    return (found.high - found.low) / 2


def rows() -> Iterator[Row]:
    def over_blind(agent):
        return compare("strangers", agent, Blind, games=GAMES, seed=1, sequential=False)

    greedy, gain = over_blind("greedy"), optimal_over_greedy()
    gap = greedy.difference.value + gain.value
    doubt = np.hypot(margin(greedy.difference), margin(gain))
    yield Row("Blind, greedy", ", ".join(rate.percent() for rate in greedy.win_rates[::-1]))
    # Against itself, `greedy` wins exactly half.
    yield Row("optimal", f"wins {Estimate(*np.add(gain, 0.5)).percent()}")
    for agent in "random", First, "thompson", "ucb", "bayes":
        result = over_blind(agent)
        # The two errors are added as if independent. They move together, so this overstates.
        share = result.difference.value / gap
        error = np.hypot(margin(result.difference), share * doubt) / gap
        recovered = Estimate(share, share - error, share + error).percent()
        yield Row(
            result.agents[0],
            f"wins {result.win_rates[0].percent()}, recovers {recovered}",
            f"pairing saves {result.pairing_saves:.1f}×",
        )
