"""The chance that a freshly dealt hand can match the play card.

If m of the other 80 cards match, a hand of n holds none with chance C(80 - m, n) / C(80, n).
"""

from fractions import Fraction
from math import comb

import numpy as np

from cranium.engine.arrays import Ints
from cranium.engine.estimate import Estimate, proportion
from cranium.engine.jit import kernel
from cranium.engine.luck import game_key, word
from cranium.engine.shelf.compiled import Record, below, blank, lowest
from cranium.engine.shelf.matching_madness.rules import (
    DECK,
    FACES,
    FITS,
    HAND,
    STATE,
    draw,
    matching,
    shuffle,
)


def matching_cards(face: int) -> int:
    """How many other cards match any one play card."""
    return int((FITS[0, 1:] >> face & 1).sum())


def counted(cards: int, face: int | None = None) -> Fraction:
    """For a hand of so many cards, on a given face or before the die is rolled."""
    if face is None:
        return sum((counted(cards, face) for face in range(FACES)), Fraction()) / FACES
    return 1 - Fraction(comb(DECK - 1 - matching_cards(face), cards), comb(DECK - 1, cards))


@kernel
def _deal_hands(state: Record, face: int, hands: int, seed: int, firsts: Ints) -> None:
    for number in range(hands):
        key = game_key(seed, number)
        shuffle(state)
        for drawn in range(HAND + 1):
            draw(state, 1, state.stock[below(word(key, drawn), DECK - drawn)])
        firsts[lowest(matching(state, 0, face) | 1 << HAND)] += 1


def simulated(face: int, hands: int, seed: int = 0) -> list[Estimate]:
    """For hands of 1 to 7 cards: the first so many of each hand dealt."""
    firsts = np.zeros(HAND + 1, np.int64)
    _deal_hands(blank(STATE), face, hands, seed, firsts)
    return [proportion(found / hands, hands) for found in firsts[:HAND].cumsum().tolist()]
