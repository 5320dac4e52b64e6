"""Matching Madness. A card is 0 to 80: its digits in base 3 are its features.

A hand has seven slots, and a move names the slot to throw from. Everyone may move at once, and a
step's `ms` says how long after the roll it came.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cranium.engine.errors import IllegalStepError
from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, blank, layout, members, take
from cranium.engine.shelf.rules import CHANCE, Rules, Step, setting

FEATURES = ("colour", "pattern", "number", "shape")
WILD = len(FEATURES)  # this face of the die, and the one after it
FACES = 6
DECK = 81
HAND = 7
DEALS_TO_WIN = 2
DEALING, TURNING_UP, ROLLING, RACING, OVER = range(5)

DIGITS = np.arange(DECK)[:, None] // 3 ** np.arange(len(FEATURES)) % 3
_SAME = DIGITS[:, None] == DIGITS
# Bit f of FITS[a, b] says whether two cards match on face f.
FITS = np.dstack([_SAME, *[_SAME.any(axis=2)] * (FACES - WILD)]) @ (1 << np.arange(FACES))

# `held` is the slots that still have their card, and `ready` is when a lock-out ends.
STATE = layout(
    phase=(),
    stock=DECK,
    drawn=(),
    hands=(4, HAND),
    held=4,
    top=(),
    face=(),
    ready=4,
    deals=4,
    rolls=(),
)


@shared
def matching(state: Record, seat: int, face: int) -> int:
    """The slots whose cards match the play card on a face."""
    slots = 0
    for slot in range(HAND):
        slots |= (FITS[state.top, state.hands[seat, slot]] >> face & 1) << slot
    return slots & int(state.held[seat])


@shared
def _anyone_matches(state: Record, seats: int, face: int) -> bool:
    slots = 0
    for seat in range(seats):
        slots |= matching(state, seat, face)
    return slots != 0


@shared
def _lay(state: Record, seats: int, card: int) -> None:
    # The stock cannot run out: only 16 cards share nothing with one that is held to the end.
    state.top = card
    state.phase = ROLLING if _anyone_matches(state, seats, WILD) else TURNING_UP


@shared
def shuffle(state: Record) -> None:
    state.phase, state.drawn = DEALING, 0
    for card in range(DECK):
        state.stock[card] = card


@shared
def draw(state: Record, seats: int, card: int) -> None:
    """The next card from the stock, for a hand or for the table."""
    seat, slot = state.drawn // HAND, state.drawn % HAND
    take(state.stock, DECK - state.drawn, card)
    state.drawn += 1
    if seat < seats:
        state.hands[seat, slot] = card
        state.held[seat] |= 1 << slot
    else:
        _lay(state, seats, card)


@shared
def roll_die(state: Record, seats: int, face: int) -> None:
    state.face = face
    state.rolls += 1
    for seat in range(seats):
        state.ready[seat] = 0
    if _anyone_matches(state, seats, face):
        state.phase = RACING


@shared
def throw(state: Record, seats: int, lock_out: int, seat: int, slot: int, ms: int) -> None:
    if not matching(state, seat, state.face) >> slot & 1:
        state.ready[seat] = ms + lock_out
        return
    state.held[seat] ^= 1 << slot
    _lay(state, seats, state.hands[seat, slot])
    if not state.held[seat]:
        state.deals[seat] += 1
        shuffle(state)
        if state.deals[seat] == DEALS_TO_WIN:
            state.phase = OVER


@dataclass(frozen=True)
class MatchingMadness(Rules[Record]):
    unit: ClassVar[str] = "rolls"

    players: int = setting(2, "Players", range(2, 5))
    lock_out: int = setting(1500, "Lock-out, in ms", range(500, 5001, 500))

    @property
    def seats(self) -> int:
        return self.players

    def start(self) -> Record:
        state = blank(STATE)
        shuffle(state)
        return state

    def movers(self, state: Record) -> list[int]:
        if state.phase == RACING:
            return list(range(self.players))
        return [] if state.phase == OVER else [CHANCE]

    def moves(self, state: Record, seat: int) -> list[int]:
        if seat != CHANCE:
            return members(state.held[seat])
        stock: list[int] = state.stock[: DECK - state.drawn].tolist()
        return list(range(FACES)) if state.phase == ROLLING else stock

    def after(self, state: Record, step: Step) -> Record:
        state = state.copy()
        if state.phase == ROLLING:
            roll_die(state, self.players, step.move)
        elif step.seat == CHANCE:
            draw(state, self.players, step.move)
        elif step.ms < state.ready[step.seat]:
            raise IllegalStepError(f"seat {step.seat} must wait until {state.ready[step.seat]} ms")
        else:
            throw(state, self.players, self.lock_out, step.seat, step.move, step.ms)
        return state

    def winners(self, state: Record) -> list[int]:
        return [int(state.deals.argmax())]

    def length(self, state: Record) -> int:
        return int(state.rolls)

    def seen(self, state: Record, seat: int) -> Record:
        state = state.copy()
        state.stock[:] = 0
        state.hands[np.arange(len(state.hands)) != seat] = 0
        return state
