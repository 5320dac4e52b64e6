"""The two bots that do not look ahead. Neither reads the rival's hand.

`greedy` rates each legal move. The weights are round numbers near those that did best in self-play.
"""

from cranium.engine.arrays import Ints
from cranium.engine.jit import shared
from cranium.engine.luck import word
from cranium.engine.shelf.compiled import Record, below, pick, size
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.battle import battle_attack, losses
from cranium.engine.shelf.crystal_clans.cards import CARDS
from cranium.engine.shelf.crystal_clans.rules import hand_limit, raid

NEVER = -1000
WHIM = 8  # up to this is added to each rating, so that a bot is not predictable


@shared
def at_random(state: Record, moves: Ints, luck: int) -> int:
    """Any squad or kind of action, and then any of its moves."""
    sources, found = m.sources(state), 0
    while not found:
        source = 1 << pick(sources, luck >> 32, m.SOURCES)
        found = m.list_moves(state, source, moves)
        sources ^= source
    return moves[below(luck, found)]  # type: ignore[no-any-return]


@shared
def strength(state: Record, seat: int, zone: int, places: int) -> int:
    total = 0
    for place in range(state.units[seat, zone]):
        card = state.squads[seat, zone, place]
        total += (CARDS[card, c.ATTACK] + CARDS[card, c.DEFENCE]) * (places >> place & 1)
    return total


@shared
def _appeal(state: Record, seat: int, zone: int, force: int, alone: bool) -> int:
    """How good it is for units of this strength to be there, with or without friends."""
    rivals = strength(state, 1 - seat, zone, 7)
    odds = min(max(force - rivals, -9), 8) if rivals else 0
    ahead = zone if seat == 0 else s.ZONES - 1 - zone
    if ahead == 0:
        return 16 * (rivals > 0 and alone)
    if ahead < 3:
        return odds + 24
    if ahead > 5:  # on the way to invade, which pays when the camp is empty and the pile is low
        camp = s.home(1 - seat)
        lure = 2 * force - s.pile_size(state, 1 - seat) - (10 if state.units[1 - seat, camp] else 0)
        return odds + lure + (40 if zone == camp else 16)
    if not alone:
        return 53 if rivals else 35
    threatened = size(s.controlled(state, 1 - seat) & s.CRYSTAL_ZONES) >= 2
    return 54 + 3 * odds + 19 * threatened if rivals else 63


@shared
def _rate_march(state: Record, seat: int, zone: int, places: int, to: int) -> int:
    force, all_go = strength(state, seat, zone, places), size(places) == state.units[seat, zone]
    gain = _appeal(state, seat, to, force, state.units[seat, to] == 0)
    gain -= _appeal(state, seat, zone, force, all_go)
    return gain + 4 * force // 3 - 5 if gain > 0 else gain - 20


@shared
def _rate_battle(state: Record, seat: int, zone: int) -> int:
    """Supposing that each card adds 1 to its attack."""
    rating = 14
    for side in range(2):
        lost = losses(state, side, zone, battle_attack(state, 1 - side, zone) + 1)
        harm = 3 * strength(state, side, zone, (1 << lost) - 1)
        harm += 19 * (lost == state.units[side, zone])
        rating += -harm if side == seat else harm
    return rating


@shared
def _lead(card: int) -> int:
    """How well a unit does on top."""
    return CARDS[card, c.DEFENCE] + 3 * (0 < CARDS[card, c.ABILITY] != c.RETURN)  # type: ignore[no-any-return]


@shared
def _rate_cards(state: Record, seat: int, slots: int, summons: bool) -> int:
    rating = 0
    cards: int = state.in_hand[seat]
    if summons:
        for slot in range(cards):
            card = state.hands[seat, slot]
            rating += (CARDS[card, c.ATTACK] + CARDS[card, c.DEFENCE] + 1) * (slots >> slot & 1)
        invaded = s.controlled(state, 1 - seat) >> s.home(seat) & 1
        return 3 * rating + (67 if invaded else 32)
    draws = hand_limit(state, seat) - cards + size(slots)
    return 13 - 7 * cards - 8 * size(slots) - 30 * (draws > size(state.pile[seat]))


@shared
def _rate_invasion(state: Record, seat: int) -> int:
    cards = raid(state, seat)
    return 6 * cards + 90 * (cards > s.pile_size(state, 1 - seat))


@shared
def rate(state: Record, moves: Ints, ratings: Ints) -> int:
    """Lists the legal moves with how good each looks, and counts them."""
    seat, found = s.mover(state), m.list_moves(state, m.sources(state), moves)
    squad, best = -1, NEVER  # a squad's orders come after its other moves, and are worth their best
    for index in range(found):
        kind, zone, detail, to = m.unpack(moves[index])
        rating = -4 * m.cost(state, moves[index])
        if zone != squad:
            squad, best = zone, NEVER
        if kind == m.MARCH:
            rating += _rate_march(state, seat, zone, detail, to)
            best = max(best, rating)
        elif kind in (m.SUMMON, m.REPLENISH):
            rating += _rate_cards(state, seat, detail, kind == m.SUMMON)
        elif kind in (m.BATTLE, m.DEFEND):
            if state.in_hand[seat]:
                card = state.hands[seat, detail]
                rating += (CARDS[card, c.STRONG] & c.AMOUNT) - CARDS[card, c.SUMMONING]
            if kind == m.BATTLE:
                rating += _rate_battle(state, seat, zone)
                best = max(best, rating)
        elif kind == m.REORDER:
            units = state.squads[seat, zone]
            better = _lead(units[m.ORDERS[detail, 0]]) - _lead(units[0])
            rating = best + better if better > 0 and best > 0 else min(best, 0) - 30
        elif kind == m.SCORE:
            rating += 140
        elif kind == m.INVADE:
            rating += _rate_invasion(state, seat)
        ratings[index] = rating
    return found


@shared
def favourite(moves: Ints, ratings: Ints, found: int, luck: int) -> int:
    best, highest = 0, 2 * NEVER * WHIM
    for index in range(found):
        if (ratings[index] + WHIM) * WHIM > highest:
            rating = ratings[index] * WHIM + below(word(luck, index), WHIM * WHIM)
            if rating > highest:
                best, highest = moves[index], rating
    return best
