"""Cranium Dice. A set of dice is bits, and a *slot* is a place in the row of three cards.

A step's `ms` is the time on the turn's timer. One that comes as the timer ends does not count.
Whether a word fits and a stunt comes off is not decided here: see `judge.py`.
"""

from dataclasses import dataclass
from typing import ClassVar

from cranium.engine.errors import CraniumError
from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, blank, layout, lowest, members, size
from cranium.engine.shelf.cranium_dice.box import (
    ALL,
    DECK,
    DICE,
    FACES,
    FIRST_LETTER,
    FIRST_NUMBER,
    KIND_OF,
    LONGEST_WORD,
    NEEDS,
    NUMBER,
    NUMBERS,
    PICTURE,
    SHORTEST_WORD,
    SIDES,
    SIDES_OF,
    STUNT,
    WORD,
)
from cranium.engine.shelf.rules import CHANCE, Rules, Step, setting

PILE, ROW = 18, 3
EMPTY = -1
HANDFUL = 6  # dice that one step of chance rolls: its luck is too small for all 18

SHUFFLING, READY, ROLLING, PLAYING, CLEARING, OVER = range(6)

# The moves. Add the slot to SPELL, HIT and MISS, the die to BACK, and both by `put`.
# A MISS, of a word or a stunt, sends the card's dice back.
ROLL, STOP, SPELL = range(3)
HIT, MISS, BACK = SPELL + ROW, SPELL + 2 * ROW, SPELL + 3 * ROW
PUT = BACK + DICE

STATE = layout(
    phase=(),
    turn=(),
    turns=(),
    spent=(),  # ms of this turn
    deck=DECK,  # the pile is its first cards
    shuffled=(),
    drawn=(),
    row=ROW,
    on=ROW,  # each card's dice
    done=(),  # the slots won in this turn
    won=4,
    faces=DICE,
    showing=len(FACES),  # the dice that show each face
    loose=(),
    rolling=(),
    rolls=(),
    order=DICE,  # when each die was put down, in picks
    picks=(),
)


@shared
def put(slot: int, die: int) -> int:
    return PUT + DICE * slot + die


@shared
def is_open(state: Record, slot: int) -> bool:
    return bool(state.row[slot] != EMPTY and not state.done >> slot & 1)


@shared
def added(state: Record, dice: int) -> int:
    total = 0
    for index in range(len(NUMBERS)):
        total += NUMBERS[index] * size(state.showing[FIRST_NUMBER + index] & dice)
    return total


@shared
def turn_up(state: Record, die: int, face: int) -> None:
    state.showing[state.faces[die]] &= ~(1 << die)
    state.showing[face] |= 1 << die
    state.faces[die] = face


@shared
def outcomes(state: Record) -> int:
    """How many things chance may do next."""
    if state.phase == SHUFFLING:
        return int(DECK - state.shuffled)
    return int(SIDES ** min(size(state.rolling), HANDFUL)) if state.phase == ROLLING else 1


@shared
def happen(state: Record, seats: int, outcome: int) -> None:
    """Chance rolls a handful, adds a card to the pile, or clears the table after a turn."""
    if state.phase == ROLLING:
        for _ in range(min(size(state.rolling), HANDFUL)):
            die = lowest(state.rolling)
            turn_up(state, die, SIDES_OF[die, outcome % SIDES])
            state.rolling ^= 1 << die
            outcome //= SIDES
        state.phase = ROLLING if state.rolling else PLAYING
        return
    if state.phase == SHUFFLING:
        deck, top = state.deck, state.shuffled
        deck[top], deck[top + outcome] = deck[top + outcome], deck[top]
        state.shuffled += 1
        if state.shuffled < PILE:
            return
    else:
        state.turn = (state.turn + 1) % seats
    for slot in range(ROW):
        state.on[slot] = 0
        if not is_open(state, slot):
            state.row[slot] = state.deck[state.drawn] if state.drawn < PILE else EMPTY
            state.drawn += state.drawn < PILE
    state.phase, state.loose, state.done, state.spent = READY, ALL, 0, 0


@shared
def act(state: Record, timer: int, move: int, ms: int) -> None:
    """A legal move."""
    state.turns += state.phase == READY
    state.spent = min(max(state.spent, ms), 1000 * timer)
    if move == STOP or state.spent == 1000 * timer:
        state.phase = CLEARING
    elif move == ROLL:
        state.phase, state.rolling = ROLLING, state.loose
        state.rolls += 1
    elif move < HIT:
        _win(state, move - SPELL)
    elif move < MISS:
        _lay(state, move - HIT, stunt_die(state))
    elif move < BACK:
        state.loose |= state.on[move - MISS]
        state.on[move - MISS] = 0
    elif move < PUT:
        state.loose |= 1 << move - BACK
        for slot in range(ROW):
            state.on[slot] &= ~state.loose
    else:
        _lay(state, (move - PUT) // DICE, (move - PUT) % DICE)
    for slot in range(ROW):
        if is_open(state, slot) and _is_complete(state, slot):
            _win(state, slot)


@shared
def _lay(state: Record, slot: int, die: int) -> None:
    state.loose ^= 1 << die
    state.on[slot] |= 1 << die
    state.picks += 1
    state.order[die] = state.picks


@shared
def stunt_die(state: Record) -> int:
    """The last loose die, so that the numbers are the last to go."""
    die = DICE - 1
    while die and not state.loose >> die & 1:
        die -= 1
    return die


@shared
def _is_complete(state: Record, slot: int) -> bool:
    """A word is not, until its player says so."""
    card, dice = state.row[slot], state.on[slot]
    if KIND_OF[card] == NUMBER:
        return bool(added(state, dice) == NEEDS[card, 0])
    if KIND_OF[card] == STUNT:
        return bool(size(dice) == NEEDS[card, 0])
    return bool(KIND_OF[card] == PICTURE and size(dice) == len(NEEDS[card]))


@shared
def _win(state: Record, slot: int) -> None:
    state.done |= 1 << slot
    state.won[state.turn] += 1
    for other in range(ROW):
        if is_open(state, other):
            return
    state.phase = OVER if state.drawn == PILE else CLEARING


@shared
def leaders(state: Record) -> int:
    """The seats with most cards, as bits."""
    seats, most = 0, 0
    for seat in range(len(state.won)):
        if state.won[seat] > most:
            seats, most = 0, state.won[seat]
        seats |= (state.won[seat] == most) << seat
    return seats


def laid(state: Record, slot: int) -> list[int]:
    """A card's dice, in the order in which they were put down."""
    order = state.order.tolist()
    return sorted(members(int(state.on[slot])), key=order.__getitem__)


def spelt(state: Record, slot: int) -> str:
    return "".join(FACES[state.faces[die]] for die in laid(state, slot))


def fitting(state: Record, slot: int) -> int:
    """The loose dice that may go on an open card."""
    card, dice, showing = state.row[slot], int(state.on[slot]), state.showing.tolist()
    faces: list[int] | range = []
    if KIND_OF[card] == PICTURE:
        faces = [face for face in NEEDS[card] if not showing[face] & dice]
    elif KIND_OF[card] == NUMBER:
        faces = range(FIRST_NUMBER, FIRST_LETTER)  # even over the total, which can be the best keep
    elif KIND_OF[card] == WORD and size(dice) < LONGEST_WORD:
        faces = range(FIRST_LETTER, len(FACES))
    return int(sum(showing[face] for face in faces) & state.loose)


@dataclass(frozen=True)
class CraniumDice(Rules[Record]):
    unit: ClassVar[str] = "turns"

    players: int = setting(2, "Players", range(2, 5))
    timer: int = setting(60, "Timer, in seconds", range(30, 181, 15))
    first: int = setting(1, "Seat that starts", range(1, 5))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.first > self.players:
            raise CraniumError(f"first: expected a seat from 1 to {self.players}, not {self.first}")

    @property
    def seats(self) -> int:
        return self.players

    def start(self) -> Record:
        state = blank(STATE)
        state.deck[:], state.row[:] = range(DECK), EMPTY
        state.turn = self.first - 1
        for die in range(DICE):
            turn_up(state, die, SIDES_OF[die, die * 5 // 2 % SIDES])
        return state

    def movers(self, state: Record) -> list[int]:
        phase = int(state.phase)
        if phase == OVER:
            return []
        return [int(state.turn) if phase in (READY, PLAYING) else CHANCE]

    def moves(self, state: Record, seat: int) -> range | list[int]:
        if seat == CHANCE:
            return range(outcomes(state))
        if state.phase == READY:
            return [ROLL]
        moves = [ROLL, STOP] if state.loose else [STOP]
        for slot in range(ROW):
            if not is_open(state, slot):
                continue
            kind, dice = KIND_OF[state.row[slot]], members(int(state.on[slot]))
            if kind == STUNT and state.loose:
                moves += [HIT + slot, MISS + slot]
            if kind == WORD and len(dice) >= SHORTEST_WORD:
                moves += [SPELL + slot, MISS + slot]
            moves += [BACK + die for die in dice]
            moves += [put(slot, die) for die in members(fitting(state, slot))]
        return moves

    def after(self, state: Record, step: Step) -> Record:
        state = state.copy()
        if step.seat == CHANCE:
            happen(state, self.players, step.move)
        else:
            act(state, self.timer, step.move, step.ms)
        return state

    def winners(self, state: Record) -> list[int]:
        return members(leaders(state))

    def length(self, state: Record) -> int:
        return int(state.turns)

    def seen(self, state: Record, seat: int) -> Record:
        state = state.copy()
        state.deck[state.drawn :] = EMPTY
        return state
