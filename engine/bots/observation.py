"""The observation that environments and policies share: numbers from 0 to 1, one's own team first.

Its `board` is the grounds and then the stops, by place. Its `tally[team, deck, character]` holds
the successes and the attempts so far in this game.
"""

import numpy as np
from numpy.typing import NDArray

from cranium.engine import rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import shared
from cranium.engine.rules import (
    ALL_CARDS,
    CHOICES,
    CLUB,
    MAX_LIGHTS,
    OPTIONS,
    PLANET,
    SHOUTED,
    UNANSWERED,
)

Vector = NDArray[np.float32]

GROUNDS, STOPS = range(2)
NO_CHOICE = -1
# The action mask for each set of `rules.legal` bits.
MASKS = (np.arange(1 << len(OPTIONS))[:, None] >> np.arange(len(OPTIONS)) & 1).astype(np.int8)

_CHOICE = len(CHOICES) + 1  # its kind, and the lights
_STANDING = 8
_TEAM = _STANDING + 2 * 12
_HALF_SURE = 10  # the attempts at which the measure of evidence reaches a half


def size(teams: int, knows_rates: bool) -> int:
    return _CHOICE + teams * _TEAM + 12 * knows_rates


@shared
def count_card(tally: Ints, team: int, ground: int, character: int, result: int) -> None:
    """Add a card's result to the tally."""
    if result < UNANSWERED:
        tally[team, rules.deck_for(ground), character, 0] += result
        tally[team, rules.deck_for(ground), character, 1] += rules.activities(ground)
    else:
        for seat in range(len(tally)):
            tally[seat, CLUB, character, 0] += result == SHOUTED + seat
            tally[seat, CLUB, character, 1] += 1


@shared
def fill(
    vector: Vector,
    kind: int,
    lights: int,
    me: int,
    team: int,
    places: Ints,
    board: Ints,
    tally: Ints,
    rates: Floats,
) -> None:
    """The vector must hold zeros. It gets `rates`, the chooser's own, if it has room for them."""
    teams, spaces = len(tally), board.shape[1] - 1 - ALL_CARDS
    if kind != NO_CHOICE:
        vector[kind], vector[_CHOICE - 1] = 1, lights / MAX_LIGHTS
    for turn in range(teams):
        seat, part = (me + turn) % teams, vector[_CHOICE + turn * _TEAM :]
        place = places[seat]
        part[0], part[1] = seat == team, min(place, spaces) / spaces
        part[2], part[3] = (board[STOPS, place] - place) / spaces, board[GROUNDS, place] == PLANET
        for character in range(4):
            part[4 + character] = max(place - spaces, 0) >> character & 1
        for cell in range(12):
            successes, attempts = tally[seat, cell // 4, cell % 4]
            part[_STANDING + cell] = (successes + 1) / (attempts + 2)
            part[_STANDING + 12 + cell] = attempts / (attempts + _HALF_SURE)
    own = vector[_CHOICE + teams * _TEAM :]
    for cell in range(len(own)):
        own[cell] = rates[cell // 4, cell % 4]
