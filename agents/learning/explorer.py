"""Recorded self-play: a learner that now and then tosses a coin between its choice and another.

For each toss it adds up how the reasons for the option that won exceed those for the other. Only
the coins decide the signs of those sums, so whatever goes with them in the results is their doing.
"""

import math

import numpy as np

from cranium.agents.bots import weighing
from cranium.agents.bots.bayes import Bayes
from cranium.agents.bots.weighing import REASONS
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Briefing, View
from cranium.engine.selfplay.lanes import LANES
from cranium.engine.selfplay.run import Runner

_TOSSES = 5  # in a game, roughly. Many more would explore for it, and make curiosity look useless
_COUNT = len(REASONS)


class Explorer(Bayes):
    def start(self, briefing: Briefing) -> None:
        super().start(briefing)
        self.usual, self.departures = self.weights.copy(), np.zeros(_COUNT)
        choices = briefing.timer.wild * float(self.turns_left[0]) + 5  # the rest are in the Finale
        self.tossing = min(_TOSSES / choices, 0.5)

    def choose(self, view: View) -> int:
        if len(view.options) == 1:
            return view.options[0]
        fine = view.luck * 1024  # digits that have no say in the breaking of ties
        coin = (fine - int(fine)) / self.tossing
        chosen = other = 0
        # First with its own weights. A worth is linear in them, so a lone 1 gives that reason.
        for alone in range(-1, _COUNT if coin < 1 else 0):
            for reason in range(_COUNT):
                self.weights[reason] = self.usual[reason] if alone < 0 else 1.0 * (reason == alone)
            weighing.weigh(self, view)
            if alone < 0:
                chosen = weighing.best(self, view)
                self.worth[chosen] = -math.inf
                # Close calls show what tips a choice, and clear ones give a stronger signal.
                other = view.options[int(coin * 16 % 1 * len(view.options))]
                other = weighing.best(self, view) if other == chosen else other
                chosen, other = (other, chosen) if coin < 0.5 else (chosen, other)
            else:
                self.departures[alone] += (self.worth[chosen] - self.worth[other]) / 2
        return chosen


def record(seat: int, explorer: Runner, steady: Runner, first: int, games: int) -> Floats:
    """A row for each series: the explorer's departures, and last the wins that they gained it.

    `steady` has the same weights and luck, and tosses no coins. That takes most of the noise away.
    """
    series, end, rows = explorer.run.series, first + games, []
    for start in range(first, end, LANES * series):
        won = explorer.play(start, min(LANES * series, end - start)).winners == seat
        wins = won.reshape(-1, series).sum(axis=1)
        rows.append(np.column_stack([explorer.memories(seat)["departures"][: len(wins)], wins]))
    table = np.concatenate(rows)
    table[:, -1] -= (steady.play(first, games).winners == seat).reshape(-1, series).sum(axis=1)
    return table
