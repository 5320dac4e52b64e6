"""Bingo Bunch. A card is `4 * head + body`, and a roll is `6 * head face + body face`."""

from dataclasses import dataclass
from typing import ClassVar

from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, blank, layout, members, take
from cranium.engine.shelf.rules import CHANCE, Rules, Step

KINDS = 4  # of head, and of body. A die's other faces are wild.
FACES = 6
ROLLS = FACES * FACES
CELLS = 16
DECK = 2 * CELLS
LINES = (0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248)

# `heads` and `bodies` are the cells that suit each face. `owed` is those to choose a flip from.
STATE = layout(
    deck=DECK,
    dealt=(),
    cards=(2, CELLS),
    heads=(2, FACES),
    bodies=(2, FACES),
    flipped=2,
    owed=2,
    roll=(),
    rolls=(),
)


@shared
def has_line(cells: int) -> bool:
    found = False
    for line in LINES:
        found |= cells & line == line
    return found


@shared
def suited(state: Record, seat: int, roll: int) -> int:
    """The cells, flipped or not, that match a roll."""
    cells: int = state.heads[seat, roll // FACES] & state.bodies[seat, roll % FACES]
    return cells


@shared
def winning_seats(state: Record) -> int:
    """Flips are simultaneous, so nobody has won while one is owed."""
    if state.owed[0] | state.owed[1]:
        return 0
    return has_line(state.flipped[0]) + 2 * has_line(state.flipped[1])


@shared
def deal(state: Record, card: int) -> None:
    seat, cell = state.dealt // CELLS, state.dealt % CELLS
    take(state.deck, DECK - state.dealt, card)
    state.dealt += 1
    state.cards[seat, cell] = card
    for face in range(FACES):
        state.heads[seat, face] |= int(face >= KINDS or face == card // KINDS) << cell
        state.bodies[seat, face] |= int(face >= KINDS or face == card % KINDS) << cell


@shared
def roll_dice(state: Record, roll: int) -> None:
    state.roll = roll
    state.rolls += 1
    for seat in range(2):
        state.owed[seat] = suited(state, seat, roll) & ~state.flipped[seat]


@shared
def flip(state: Record, seat: int, cell: int) -> None:
    state.flipped[seat] |= 1 << cell
    state.owed[seat] = 0


@dataclass(frozen=True)
class BingoBunch(Rules[Record]):
    unit: ClassVar[str] = "rolls"

    def start(self) -> Record:
        state = blank(STATE)
        state.deck[:] = 2 * list(range(KINDS * KINDS))
        return state

    def movers(self, state: Record) -> list[int]:
        if winning_seats(state):
            return []
        return [seat for seat in range(2) if state.owed[seat]] or [CHANCE]

    def moves(self, state: Record, seat: int) -> list[int]:
        if seat != CHANCE:
            return members(state.owed[seat])
        return list(state.deck[: DECK - state.dealt].tolist() or range(ROLLS))

    def after(self, state: Record, step: Step) -> Record:
        state = state.copy()
        if step.seat != CHANCE:
            flip(state, step.seat, step.move)
        elif state.dealt < DECK:
            deal(state, step.move)
        else:
            roll_dice(state, step.move)
        return state

    def winners(self, state: Record) -> list[int]:
        return members(winning_seats(state))

    def length(self, state: Record) -> int:
        return int(state.rolls)
