"""The exact chance of finishing a picture or number card, and the best dice to keep for it.

A card may use the loose dice and its own. Any die that was kept may be rolled again later.
"""

from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats
from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, lowest, size
from cranium.engine.shelf.cranium_dice.box import (
    BEARERS,
    BLUE,
    FIRST_NUMBER,
    KIND_OF,
    NEEDS,
    NUMBERS,
    PICTURE,
    SIDES,
)
from cranium.engine.shelf.cranium_dice.rules import READY

HORIZON = 3  # the rolls that a hint, and the solver's own bot, plan for


def picture_chance(bearers: list[int], rolls: int) -> float:
    """For the pictures still missing, each of which is on so many dice.

    No die has two of a card's pictures, so they are found independently.
    """
    return prod((1 - (1 - 1 / SIDES) ** (dice * rolls) for dice in bearers), start=1.0)


@cache
def number_chances(total: int, dice: int, rolls: int) -> Floats:
    """The chance of making `total` with so many blue dice, by how many of each number are kept."""
    counts = np.indices((dice + 1,) * len(NUMBERS))
    free = dice - counts.sum(axis=0)
    if not rolls:
        return np.where((np.tensordot(NUMBERS, counts, 1) == total) & (free >= 0), 1.0, 0.0)
    # What a roll is worth is the best of all that can be kept from it.
    worth = number_chances(total, dice, rolls - 1)
    for axis in range(len(NUMBERS)):
        worth = np.maximum.accumulate(worth, axis)
    chances = np.zeros(worth.shape)
    for rolled in range(dice + 1):  # average over one more die each time
        chances[free == rolled] = worth[free == rolled]
        numbers = sum(np.roll(worth, -1, axis) for axis in range(len(NUMBERS)))
        worth = (numbers + (SIDES - len(NUMBERS)) * worth) / SIDES
    return chances


@shared
def _some(state: Record, slot: int, face: int, count: int) -> int:
    """Up to so many dice that show a face, the card's own first."""
    own, loose, dice = state.showing[face] & state.on[slot], state.showing[face] & state.loose, 0
    for _ in range(min(count, size(own | loose))):
        dice |= 1 << lowest(own & ~dice if own & ~dice else loose & ~dice)
    return dice


@shared
def pictures_to_keep(state: Record, slot: int) -> int:
    keep = 0
    for face in NEEDS[state.row[slot]]:
        keep |= _some(state, slot, face, 1)
    return keep


@shared
def numbers_to_keep(state: Record, slot: int, worth: Floats) -> tuple[int, float]:
    """The dice that are worth most, and that worth. Of equals, it is the fewest."""
    dice = state.loose | state.on[slot]
    threes = size(state.showing[FIRST_NUMBER] & dice)
    fives = size(state.showing[FIRST_NUMBER + 1] & dice)
    sevens = size(state.showing[FIRST_NUMBER + 2] & dice)
    best, most = (0, 0, 0), -1.0
    for a in range(threes + 1):
        for b in range(fives + 1):
            for c in range(sevens + 1):
                value = worth[a, b, c] - 1e-13 * (a + b + c)
                if value > most:
                    best, most = (a, b, c), value
    keep = 0
    for index in range(len(NUMBERS)):
        keep |= _some(state, slot, FIRST_NUMBER + index, best[index])
    return keep, worth[best]


class Advice(NamedTuple):
    keep: int  # dice, as bits
    chance: float


def advice(state: Record, slot: int, rolls: int) -> Advice:
    """For a picture or number card, with so many more rolls."""
    card, dice, rolled = state.row[slot], state.loose | state.on[slot], state.phase != READY
    if KIND_OF[card] == PICTURE:
        keep = pictures_to_keep(state, slot) if rolled else 0
        missing = [face for face in NEEDS[card] if not state.showing[face] & keep]
        return Advice(keep, picture_chance([size(BEARERS[f] & dice) for f in missing], rolls))
    chances = number_chances(int(NEEDS[card, 0]), size(dice & BLUE), rolls)
    keep, chance = numbers_to_keep(state, slot, chances) if rolled else (0, chances[0, 0, 0])
    return Advice(keep, float(chance))
