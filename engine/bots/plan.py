"""A fixed policy as a table: one word for each place, or for each whole position.

A word holds the character to pick for each number of lights (two bits each; no lights is a Rally
or the Finale), then a bit for staying on a Planet, by lights and by which rival drew the Club card.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from cranium.engine import rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import OPTION_LISTS, View
from cranium.engine.jit import shared
from cranium.engine.parts import Board
from cranium.engine.rules import (
    ALL_CARDS,
    CENTRAL,
    FINALE_CHOICE,
    MAIN,
    MAX_LIGHTS,
    MAX_TEAMS,
    MOVE,
    ORDINARY,
    PLANET,
    RALLY,
    STAY,
    STAY_CHOICE,
)

Words = NDArray[np.uint32]

ORDERS = 4 * 24
PICK_BITS = 2 * (MAX_LIGHTS + 1)
ANY_LIGHTS = (1 << PICK_BITS) // 3  # times a character, the word that always picks it and moves


@shared
def pick(word: int, lights: int) -> int:
    return word >> 2 * lights & 3


@shared
def with_pick(word: int, lights: int, character: int) -> int:
    return word & ~(3 << 2 * lights) | character << 2 * lights


@shared
def stay_bit(me: int, drawer: int, lights: int) -> int:
    # A team that draws a Club card is not on a Planet, so only its three rivals need a bit.
    rival = (drawer - me - 1) & MAX_TEAMS - 1
    return 1 << PICK_BITS + rival * MAX_LIGHTS + lights - 1


@dataclass(frozen=True, eq=False)
class Plan:
    """`words[own place]`, or `words[place of seat 0, place of seat 1, ...]`."""

    words: Words

    @classmethod
    def of_favourites(cls, board: Board, favourite: Callable[[int, Sequence[int]], int]) -> "Plan":
        """Always move, and pick `favourite(ground, options)` wherever and whatever the lights."""
        track = {
            ground: favourite(ground, OPTION_LISTS[ALL_CARDS]) for ground in (ORDINARY, PLANET)
        }
        finale = (rules.legal(FINALE_CHOICE, held, 0) for held in range(ALL_CARDS))
        picks = [track[ground] for ground in board.grounds[: board.spaces]]
        picks += [favourite(CENTRAL, OPTION_LISTS[legal]) for legal in finale]
        return cls(np.array(picks, np.uint32) * ANY_LIGHTS)

    @classmethod
    def of_best(cls, board: Board, rates: Sequence[Sequence[float]]) -> "Plan":
        """Always move, and pick the highest of `rates[deck]`; of equals, the first."""
        return cls.of_favourites(
            board,
            lambda ground, options: max(options, key=rates[rules.deck_for(ground)].__getitem__),
        )

    def choose(self, view: View) -> int:
        word = int(self.words[view.places[view.me] if self.words.ndim == 1 else tuple(view.places)])
        if view.kind == STAY_CHOICE:
            return STAY if word & stay_bit(view.me, view.team, view.lights) else MOVE
        return pick(word, view.lights)


@shared
def order_of(rates: Floats) -> int:
    """All that picking by one's best rate needs, as a number below `ORDERS`: the best character on
    the main deck, and the order of the Rally rates. Of equals, the first counts as the better.
    """
    order, best = 0, rates[MAIN, 0]
    for character in range(1, 4):
        order += (character - order) * (rates[MAIN, character] > best)
        best = max(best, rates[MAIN, character])
    for character in range(3):
        order *= 4 - character
        for later in range(character + 1, 4):
            order += rates[RALLY, later] > rates[RALLY, character]
    return order


@lru_cache(8)
def picks_by_order(board: Board) -> NDArray[np.uint8]:
    """`[order_of(rates), place]` is the legal character with the best rate."""
    picks = np.zeros((ORDERS, board.won), np.uint8)
    for main, rally in product(np.eye(4).tolist(), permutations(range(4))):
        picks[order_of(np.array([main, rally]))] = sole_picks(
            Plan.of_best(board, [main, rally]).words
        )
    return picks


def go_by_lights(words: Words) -> bool:
    """Whether any of these words picks one character for some lights, and another for others."""
    return bool((words % (1 << PICK_BITS) % ANY_LIGHTS).any())


def sole_picks(words: Words) -> NDArray[np.uint8]:
    """The one character of each word, where none goes by lights."""
    return (words & 3).astype(np.uint8)


def widened(plans: Sequence[Plan | None], places: int) -> Words:
    """Every seat's plan in one table by whole positions. A seat without one has zeros."""
    wide = np.zeros((len(plans), *[places] * len(plans)), np.uint32)
    for seat, plan in enumerate(plans):
        if plan is not None:
            along_own_place = (places, *[1] * (len(plans) - 1 - seat))
            wide[seat] = plan.words.reshape(along_own_place) if plan.words.ndim == 1 else plan.words
    return wide
