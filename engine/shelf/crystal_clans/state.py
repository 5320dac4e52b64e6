"""The map, the state of a game, and how cards and crystals change hands.

Sets of zones, crystals and cards are bits. A draw pile has no order: a card is picked from it by
the game's secret `key`, which comes to the same as a shuffle.
"""

import numpy as np

from cranium.engine.jit import shared
from cranium.engine.luck import word
from cranium.engine.shelf.compiled import Record, layout, pick, size
from cranium.engine.shelf.crystal_clans.cards import ABILITY, CARDS, DECK, STRIDE

#     8        the second player's home
#    6 7
#   3 4 5      the crystal zones
#    1 2
#     0        the first player's
ZONES = 9
CRYSTAL_ZONES = 0b000111000
_BORDERS = "12", "0234", "0145", "146", "123567", "247", "3478", "4568", "67"
NEXT_TO = np.array([sum(1 << int(zone) for zone in near) for near in _BORDERS], np.int64)
WITHIN_TWO = np.array(
    [
        np.bitwise_or.reduce(NEXT_TO[[zone, *map(int, near)]]) & ~(1 << zone)
        for zone, near in enumerate(_BORDERS)
    ]
)

SQUAD, HAND, FULL_HAND, ROW, TO_WIN = 3, 5, 6, 3, 4
NEUTRAL = 1  # the turn passes when the token is further than this on the rival's side
HEAD_START = 1  # the first player's, which makes up for the second's extra card and later pick
NOBODY = NO_CARD = -1
HIDDEN = -2

# An activation that has reordered is MARCHING, and one that has moved to a rival is ARRIVED.
SHUFFLING, PICKING, ACTING, MARCHING, ARRIVED, DEFENDING, OVER = range(7)

STATE = layout(
    phase=(),
    key=(),
    draws=(),
    turn=(),
    token=(),  # above 0 on the second player's side
    active=(),  # the zone of the activated squad
    actions=(),
    winner=(),
    clans=2,
    pile=2,
    discards=2,
    hands=(2, FULL_HAND),
    in_hand=2,
    squads=(2, ZONES, SQUAD),  # from the top down
    units=(2, ZONES),
    zones=2,  # where each has a squad
    bag=(),
    row=ROW,
    crystals=2,
    played=2,  # the cards of the latest battle,
    effects=2,  # what each did,
    damage=2,  # what each squad dealt,
    lost=2,  # and how many units it lost
)


@shared
def home(seat: int) -> int:
    return seat * (ZONES - 1)


@shared
def mover(state: Record) -> int:
    return state.turn ^ (state.phase == DEFENDING)  # type: ignore[no-any-return]


@shared
def controlled(state: Record, seat: int) -> int:
    return state.zones[seat] & ~state.zones[1 - seat]  # type: ignore[no-any-return]


@shared
def powers(state: Record, seat: int, zone: int) -> int:
    """A squad has its player's crystals, and its top unit's ability."""
    return state.crystals[seat] | CARDS[state.squads[seat, zone, 0], ABILITY]  # type: ignore[no-any-return]


@shared
def pay(state: Record, seat: int, cost: int) -> None:
    state.token += cost * (1 - 2 * seat)


@shared
def is_spent(token: int, seat: int) -> bool:
    """Whether a token there ends this seat's turn."""
    return token * (1 - 2 * seat) > NEUTRAL


@shared
def resize(state: Record, seat: int, zone: int, units: int) -> None:
    state.units[seat, zone] = units
    state.zones[seat] = state.zones[seat] & ~(1 << zone) | min(units, 1) << zone


@shared
def _at_random(state: Record, bits: int) -> int:
    state.draws += 1
    return pick(bits, word(state.key, state.draws), DECK)


@shared
def turn_up(state: Record, place: int) -> None:
    state.row[place] = _at_random(state, state.bag)
    state.bag ^= 1 << state.row[place]


@shared
def gain(state: Record, seat: int, place: int) -> None:
    """Take a crystal from the row."""
    if state.winner == NOBODY:
        state.crystals[seat] |= 1 << state.row[place]
        turn_up(state, place)
        if size(state.crystals[seat]) == TO_WIN:
            state.winner = seat


@shared
def top_card(state: Record, seat: int) -> int:
    """Taken from the draw pile. To reshuffle gives the rival the first crystal of the row."""
    if not state.pile[seat]:
        if not state.discards[seat]:
            return NO_CARD
        state.pile[seat], state.discards[seat] = state.discards[seat], 0
        gain(state, 1 - seat, 0)
    place = _at_random(state, state.pile[seat])
    state.pile[seat] ^= 1 << place
    return state.clans[seat] * STRIDE + place  # type: ignore[no-any-return]


@shared
def discard(state: Record, seat: int, card: int) -> None:
    if card >= 0:
        state.discards[seat] |= 1 << card % STRIDE


@shared
def hold(state: Record, seat: int, card: int) -> None:
    state.hands[seat, state.in_hand[seat]] = card
    state.in_hand[seat] += 1


@shared
def draw_to(state: Record, seat: int, cards: int) -> None:
    while state.in_hand[seat] < min(cards, FULL_HAND):
        card = top_card(state, seat)
        if card == NO_CARD:
            break
        hold(state, seat, card)


@shared
def close_up(state: Record, seat: int, slots: int) -> None:
    """Take these slots out of a hand."""
    kept = 0
    for slot in range(state.in_hand[seat]):
        state.hands[seat, kept] = state.hands[seat, slot]
        kept += 1 - (slots >> slot & 1)
    state.in_hand[seat] = kept


@shared
def hide(state: Record, viewer: int) -> None:
    """Forget the key, and count the cards that `viewer` cannot see among their draw pile's."""
    state.key = 0
    for seat in range(2):
        for slot in range(FULL_HAND):
            if slot >= state.in_hand[seat]:
                state.hands[seat, slot] = NO_CARD
            elif seat != viewer and state.hands[seat, slot] >= 0:
                state.pile[seat] |= 1 << state.hands[seat, slot] % STRIDE
                state.hands[seat, slot] = HIDDEN
    seat = state.turn
    if state.phase == DEFENDING and seat != viewer and state.played[seat] >= 0:
        state.pile[seat] |= 1 << state.played[seat] % STRIDE
        state.played[seat] = HIDDEN


@shared
def unseen_held(state: Record, seat: int) -> int:
    """How many cards `hide` has counted with this seat's draw pile."""
    face_down = state.played[seat] == HIDDEN
    return state.in_hand[seat] * (state.hands[seat, 0] == HIDDEN) + face_down  # type: ignore[no-any-return]


@shared
def pile_size(state: Record, seat: int) -> int:
    return size(state.pile[seat]) - unseen_held(state, seat)


@shared
def imagine(state: Record, seat: int, key: int) -> None:
    """Deal again what is hidden of this seat's: one of the games that its rival might be in."""
    state.key = key
    if state.played[seat] == HIDDEN:
        state.played[seat] = top_card(state, seat)
    cards, state.in_hand[seat] = state.in_hand[seat], 0
    draw_to(state, seat, cards)
