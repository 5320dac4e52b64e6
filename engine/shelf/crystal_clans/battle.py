"""A battle, once both cards have been played."""

from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans.cards import CARDS
from cranium.engine.shelf.crystal_clans.state import (
    CRYSTAL_ZONES,
    FULL_HAND,
    discard,
    draw_to,
    hold,
    pay,
    powers,
    resize,
)


@shared
def attack(state: Record, seat: int, zone: int) -> int:
    has, units = powers(state, seat, zone), state.units[seat, zone]
    total: int = (has & c.MIGHT != 0) + (has & c.PACK != 0) * (units - 1)
    for place in range(units):
        total += CARDS[state.squads[seat, zone, place], c.ATTACK]
    return total


@shared
def battle_attack(state: Record, seat: int, zone: int) -> int:
    edge = c.CHARGE if seat == state.turn else c.AMBUSH
    return attack(state, seat, zone) + 2 * (powers(state, seat, zone) & edge != 0)


@shared
def top_bonus(state: Record, seat: int, zone: int) -> int:
    """What is added to the top unit's defence."""
    has = powers(state, seat, zone)
    return (has & c.WARD != 0) + 2 * (has & c.ROOTS != 0) * (CRYSTAL_ZONES >> zone & 1)


@shared
def losses(state: Record, seat: int, zone: int, damage: int) -> int:
    """How many units that damage destroys, from the top down."""
    damage -= top_bonus(state, seat, zone)
    lost = 0
    for place in range(state.units[seat, zone]):
        damage -= CARDS[state.squads[seat, zone, place], c.DEFENCE]
        lost += damage >= 0
    return lost


@shared
def prevails(state: Record, seat: int, zone: int, mine: int, theirs: int) -> bool:
    """Whether this style gets its stronger effect against that one."""
    lead = (theirs - mine) % 3
    return lead == 1 or (lead == 0 and powers(state, seat, zone) & c.CUNNING != 0)


@shared
def _effect(state: Record, seat: int) -> int:
    """A player who has no card anywhere plays none, and any card beats that."""
    mine, theirs = state.played[seat], state.played[1 - seat]
    if mine < 0:
        return 0
    wins = prevails(state, seat, state.active, CARDS[mine, c.STYLE], CARDS[theirs, c.STYLE])
    return CARDS[mine, c.STRONG if wins or theirs < 0 else c.WEAK]  # type: ignore[no-any-return]


@shared
def amount(effect: int, kind: int) -> int:
    return effect & c.AMOUNT if effect & ~c.AMOUNT == kind else 0


@shared
def fight(state: Record) -> None:
    zone, bounties = state.active, 0
    for seat in range(2):
        state.effects[seat] = _effect(state, seat)
    for seat in range(2):
        cards = amount(state.effects[seat], c.HIT) - amount(state.effects[1 - seat], c.BLOCK)
        state.damage[seat] = max(battle_attack(state, seat, zone) + cards, 0)
        bounties |= (powers(state, seat, zone) & c.BOUNTY != 0) << seat
    for seat in range(2):
        state.lost[seat] = losses(state, seat, zone, state.damage[1 - seat])
    for order in range(2):
        seat = state.turn ^ order
        lost = state.lost[seat]
        for place in range(state.units[seat, zone]):
            card = state.squads[seat, zone, place]
            if place >= lost:
                state.squads[seat, zone, place - lost] = card
            elif CARDS[card, c.ABILITY] == c.RETURN and state.in_hand[seat] < FULL_HAND:
                hold(state, seat, card)
            else:
                discard(state, seat, card)
        resize(state, seat, zone, state.units[seat, zone] - lost)
        discard(state, seat, state.played[seat])
        pay(state, seat, lost * (bounties >> 1 - seat & 1) - amount(state.effects[seat], c.REGAIN))
        draws = amount(state.effects[seat], c.DRAW) + (state.crystals[seat] & c.INSIGHT != 0)
        draw_to(state, seat, state.in_hand[seat] + draws)
