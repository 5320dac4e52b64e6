"""The observation of a game that a `Stepper` holds."""

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import observation
from cranium.engine.bots.observation import Vector
from cranium.engine.jit import kernel
from cranium.engine.selfplay.stepper import KIND, LIGHTS, PLACES, TEAM, Stepper

MASKS: list[Ints] = list(observation.MASKS)  # a list is quicker to look up


class Observer:
    def __init__(self, game: Stepper, knows_rates: bool) -> None:
        self.size = observation.size(len(game.rates), knows_rates)
        self._tables = game.now, game.board, game.tally, game.rates

    def vector(self, me: int) -> Vector:
        vector = np.zeros(self.size, np.float32)
        _fill(*self._tables, me, vector)
        return vector


@kernel
def _fill(now: Ints, board: Ints, tally: Ints, rates: Floats, me: int, vector: Vector) -> None:
    places, own = now[PLACES:], rates[me]
    observation.fill(vector, now[KIND], now[LIGHTS], me, now[TEAM], places, board, tally, own)
