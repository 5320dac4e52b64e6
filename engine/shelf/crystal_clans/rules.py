"""What each move of Crystal Clans does. Chance moves once, to give the key of every draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, blank, size
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.battle import attack, fight
from cranium.engine.shelf.rules import CHANCE, Rules, Step

KEYS = range(2**30, 2**31)


@shared
def shuffle(state: Record, key: int) -> None:
    state.key, state.phase = key, s.PICKING
    for place in range(s.ROW):
        s.turn_up(state, place)


@shared
def raid(state: Record, seat: int) -> int:
    """How many cards an invasion discards."""
    zone = s.home(1 - seat)
    return attack(state, seat, zone) + 3 * (s.powers(state, seat, zone) & c.RAID != 0)


@shared
def hand_limit(state: Record, seat: int) -> int:
    return s.FULL_HAND if state.crystals[seat] & c.PLENTY else s.HAND


@shared
def _march(state: Record, seat: int, zone: int, places: int, to: int) -> None:
    """Those who arrive go on top of any who are there."""
    squad, joined = state.squads[seat, zone], state.squads[seat, to]
    going, there = size(places), state.units[seat, to]
    for place in range(there - 1, -1, -1):
        joined[place + going] = joined[place]
    gone = 0
    for place in range(state.units[seat, zone]):
        if places >> place & 1:
            joined[gone] = squad[place]
            gone += 1
        else:
            squad[place - gone] = squad[place]
    s.resize(state, seat, zone, state.units[seat, zone] - going)
    s.resize(state, seat, to, there + going)


@shared
def _from_hand(state: Record, seat: int, slots: int, summons: bool) -> None:
    zone = s.home(seat)
    for slot in range(state.in_hand[seat]):
        if slots >> slot & 1 and summons:
            state.squads[seat, zone, state.units[seat, zone]] = state.hands[seat, slot]
            s.resize(state, seat, zone, state.units[seat, zone] + 1)
        elif slots >> slot & 1:
            s.discard(state, seat, state.hands[seat, slot])
    s.close_up(state, seat, slots)


@shared
def play(state: Record, move: int) -> None:
    kind, zone, detail, to = m.unpack(move)
    seat, phase, refill = s.mover(state), s.ACTING, 0
    s.pay(state, seat, m.cost(state, move))
    state.actions += state.phase == s.ACTING
    if kind == m.MARCH:
        _march(state, seat, zone, detail, to)
        state.active, phase = to, s.ARRIVED if state.units[1 - seat, to] else s.ACTING
    elif kind == m.REORDER:
        squad, order = state.squads[seat, zone], m.ORDERS[detail]
        squad[0], squad[1], squad[2] = squad[order[0]], squad[order[1]], squad[order[2]]
        state.active, phase = zone, s.MARCHING
    elif kind in (m.SUMMON, m.REPLENISH):
        _from_hand(state, seat, detail, kind == m.SUMMON)
        refill = hand_limit(state, seat) * (kind == m.REPLENISH)
    elif kind in (m.BATTLE, m.DEFEND):
        if state.in_hand[seat]:
            state.played[seat] = state.hands[seat, detail]
            s.close_up(state, seat, 1 << detail)
        else:
            state.played[seat] = s.top_card(state, seat)
        if kind == m.BATTLE:
            state.active, phase = zone, s.DEFENDING
        else:
            fight(state)
    elif kind == m.SCORE:
        s.gain(state, seat, detail)
    elif kind == m.INVADE:
        for _ in range(raid(state, seat)):
            s.discard(state, 1 - seat, s.top_card(state, 1 - seat))
    elif kind == m.PICK:
        state.clans[seat], state.turn = detail, 1 - seat
        phase, refill = s.ACTING if seat else s.PICKING, s.HAND + seat
    s.draw_to(state, seat, refill)
    if phase == s.ACTING and s.is_spent(state.token, state.turn):
        state.turn = 1 - state.turn
    state.phase = phase if state.winner == s.NOBODY else s.OVER


@dataclass(frozen=True)
class CrystalClans(Rules[Record]):
    unit: ClassVar[str] = "actions"

    def start(self) -> Record:
        state = blank(s.STATE)
        state.winner = state.clans[:] = s.NOBODY
        state.token = -s.HEAD_START
        state.bag, state.pile[:] = (1 << len(c.CRYSTALS)) - 1, (1 << c.DECK) - 1
        return state

    def movers(self, state: Record) -> list[int]:
        if state.phase == s.SHUFFLING:
            return [CHANCE]
        return [] if state.phase == s.OVER else [int(s.mover(state))]

    def moves(self, state: Record, seat: int) -> Sequence[int]:
        if seat == CHANCE:
            return KEYS
        moves = np.zeros(m.MOST_MOVES, np.int64)
        legal: list[int] = moves[: m.list_moves(state, m.sources(state), moves)].tolist()
        return legal

    def after(self, state: Record, step: Step) -> Record:
        state = state.copy()
        (shuffle if step.seat == CHANCE else play)(state, step.move)
        return state

    def winners(self, state: Record) -> list[int]:
        return [int(state.winner)]

    def length(self, state: Record) -> int:
        return int(state.actions)

    def seen(self, state: Record, seat: int) -> Record:
        state = state.copy()
        s.hide(state, seat)
        return state
