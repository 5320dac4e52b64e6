"""What a learning agent is shown: numbers from 0 to 1, with its own team first."""

import numpy as np
from numpy.typing import NDArray

from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel
from cranium.engine.rules import ALL_CARDS, CHOICES, MAX_LIGHTS, OPTIONS, PLANET
from cranium.engine.selfplay.stepper import (
    GROUNDS,
    KIND,
    LIGHTS,
    NO_CHOICE,
    PLACES,
    STOPS,
    TEAM,
    Stepper,
)

Vector = NDArray[np.float32]

MASKS = [
    np.array([legal >> option & 1 for option in OPTIONS], np.int8)
    for legal in range(1 << len(OPTIONS))
]

_CHOICE = len(CHOICES) + 1  # its kind, and the lights
_STANDING = 8
_TEAM = _STANDING + 2 * 12
_HALF_SURE = 10  # the attempts at which the measure of evidence reaches a half


class Observer:
    def __init__(self, game: Stepper, knows_rates: bool) -> None:
        self.size = _CHOICE + len(game.rates) * _TEAM + 12 * knows_rates
        self._tables = game.now, game.board, game.tally, game.rates

    def vector(self, me: int) -> Vector:
        vector = np.zeros(self.size, np.float32)
        _fill(*self._tables, me, vector)
        return vector


@kernel
def _fill(now: Ints, board: Ints, tally: Ints, rates: Floats, me: int, vector: Vector) -> None:
    teams, spaces = len(rates), board.shape[1] - 1 - ALL_CARDS
    if now[KIND] != NO_CHOICE:
        vector[now[KIND]], vector[_CHOICE - 1] = 1, now[LIGHTS] / MAX_LIGHTS
    for turn in range(teams):
        seat, part = (me + turn) % teams, vector[_CHOICE + turn * _TEAM :]
        place = now[PLACES + seat]
        part[0], part[1] = seat == now[TEAM], min(place, spaces) / spaces
        part[2], part[3] = (board[STOPS, place] - place) / spaces, board[GROUNDS, place] == PLANET
        for character in range(4):
            part[4 + character] = max(place - spaces, 0) >> character & 1
        for cell in range(12):
            successes, attempts = tally[seat, cell // 4, cell % 4]
            part[_STANDING + cell] = (successes + 1) / (attempts + 2)
            part[_STANDING + 12 + cell] = attempts / (attempts + _HALF_SURE)
    own = vector[_CHOICE + teams * _TEAM :]
    for cell in range(len(own)):
        own[cell] = rates[me, cell // 4, cell % 4]
