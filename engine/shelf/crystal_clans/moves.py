"""Which moves are legal, and what each costs.

A move packs its kind, a zone, a detail and a destination. The detail is a clan to PICK, slots of
the hand to SUMMON or REPLENISH, one of the `ORDERS`, the places in a squad that MARCH, a slot for a
BATTLE or to DEFEND with, or a place in the row to SCORE. It never names a card, so anybody may see
it. An activation is up to three moves, REORDER, MARCH and BATTLE, and the first of them pays.
"""

import numpy as np

from cranium.engine.arrays import Ints
from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, lowest, size
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.cards import CARDS, PRICES
from cranium.engine.shelf.crystal_clans.state import controlled, home, mover, powers

PICK, SUMMON, REORDER, MARCH, BATTLE, DEFEND, STOP, SCORE, REPLENISH, INVADE = range(10)
MOST_MOVES = 640  # nine squads have under 60 each, and a hand about 100

# The other orders of a squad. Two units have only the first.
ORDERS = np.array([(1, 0, 2), (0, 2, 1), (1, 2, 0), (2, 0, 1), (2, 1, 0)], np.int64)

# Moves come from sources: a squad, named by its zone, or one of these.
SUMMONS, REPLENISHES, SCORES, INVASIONS, ANSWERS = range(s.ZONES, s.ZONES + 5)
SOURCES = ANSWERS + 1
_CLANS = len(c.CLANS)


@shared
def pack(kind: int, zone: int, detail: int, to: int) -> int:
    return kind | zone << 4 | detail << 8 | to << 14


@shared
def unpack(move: int) -> tuple[int, int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8 & 63, move >> 14


@shared
def price(state: Record, seat: int, place: int) -> int:
    has = state.crystals[seat]
    for zone in range(3, 6):
        if state.units[seat, zone]:
            has |= powers(state, seat, zone)
    toll = state.crystals[1 - seat] & c.TOLL != 0
    return PRICES[state.row[place]] - 2 * (has & c.MINING != 0) + toll  # type: ignore[no-any-return]


@shared
def cost(state: Record, move: int) -> int:
    kind, zone, detail, _ = unpack(move)
    seat, total = state.turn, 0
    has = state.crystals[seat]
    if state.phase != s.ACTING:
        return 0
    if kind == SCORE:
        return price(state, seat, detail)
    if kind in (REPLENISH, INVADE):
        return 1 if has & (c.THRIFT if kind == REPLENISH else c.SIEGE) else 3
    if kind == SUMMON:
        for slot in range(state.in_hand[seat]):
            total += CARDS[state.hands[seat, slot], c.SUMMONING] * (detail >> slot & 1)
    else:
        for place in range(state.units[seat, zone]):
            total = max(total, CARDS[state.squads[seat, zone, place], c.ACTIVATION])
    return max(total - (has & (c.MUSTER if kind == SUMMON else c.HASTE) != 0), 1)


@shared
def sources(state: Record) -> int:
    """Those that have a legal move, or may have."""
    seat = state.turn
    if state.phase in (s.MARCHING, s.ARRIVED):
        return 1 << state.active | 1 << ANSWERS  # type: ignore[no-any-return]
    if state.phase != s.ACTING:
        return 1 << ANSWERS
    mine = controlled(state, seat)
    found: int = state.zones[seat] | 1 << SUMMONS | 1 << REPLENISHES
    found |= (size(mine & s.CRYSTAL_ZONES) >= 2) << SCORES
    return found | (mine >> home(1 - seat) & 1) << INVASIONS


@shared
def _squad_moves(state: Record, zone: int, moves: Ints, found: int) -> int:
    seat = state.turn
    units, has = state.units[seat, zone], powers(state, seat, zone)
    engaged = state.units[1 - seat, zone] > 0
    for slot in range(max(state.in_hand[seat], 1) * engaged):
        moves[found] = pack(BATTLE, zone, slot, 0)
        found += 1
    if state.phase != s.ARRIVED and (not engaged or has & c.SLIP):
        reach = s.WITHIN_TWO[zone] if has & c.FLIGHT else s.NEXT_TO[zone]
        while reach:
            to = lowest(reach)
            reach &= reach - 1
            # Flight and Slip are the top unit's, so it must go too, unless a crystal gives them.
            led = not s.NEXT_TO[zone] >> to & 1 or (engaged and not state.crystals[seat] & c.SLIP)
            room = s.SQUAD - state.units[seat, to]
            for places in range(1, 1 << units, 1 + led):
                moves[found] = pack(MARCH, zone, places, to)
                found += size(places) <= room
    if state.phase == s.ACTING:
        for order in range(5 if units == s.SQUAD else units - 1):
            moves[found] = pack(REORDER, zone, order, 0)
            found += 1
    return found


@shared
def list_moves(state: Record, chosen: int, moves: Ints) -> int:
    """Writes the legal moves of the `chosen` sources, and counts them."""
    seat, found = mover(state), 0
    cards = state.in_hand[seat]
    while chosen:
        source = lowest(chosen)
        chosen &= chosen - 1
        if source < s.ZONES:
            found = _squad_moves(state, source, moves, found)
        elif source == SUMMONS:
            room = s.SQUAD - state.units[seat, home(seat)]
            for slots in range(1, 1 << cards if room else 0):
                moves[found] = pack(SUMMON, 0, slots, 0)
                found += size(slots) <= room
        elif source == REPLENISHES:
            for slots in range(1 << cards):
                moves[found + slots] = pack(REPLENISH, 0, slots, 0)
            found += 1 << cards
        else:
            kind, details = STOP, 1
            if source == SCORES:
                kind, details = SCORE, s.ROW
            elif source == INVASIONS:
                kind = INVADE
            elif state.phase == s.DEFENDING:
                kind, details = DEFEND, max(cards, 1)
            elif state.phase == s.PICKING:
                kind, details = PICK, _CLANS
            for detail in range(details):
                moves[found] = pack(kind, 0, detail, 0)
                found += kind != PICK or detail != state.clans[0]
    return found
