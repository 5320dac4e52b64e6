"""Bots for Matching Madness. Their reaction times and slips are assumed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import fraction, game_key, normal_pair, word
from cranium.engine.shelf import CHANCE, Bot, Step
from cranium.engine.shelf.compiled import Record, below, clock, count, pick, size
from cranium.engine.shelf.matching_madness.odds import counted, matching_cards
from cranium.engine.shelf.matching_madness.rules import (
    DECK,
    FACES,
    FITS,
    HAND,
    OVER,
    RACING,
    ROLLING,
    WILD,
    MatchingMadness,
    draw,
    matching,
    roll_die,
    throw,
)

SPREAD = 0.45  # the standard deviation of the logarithm of a reaction time
NEVER = 10**9  # ms: when a bot with no match would throw


@shared
def matches_kept(state: Record, seat: int, slot: int) -> int:
    """How many features the other cards of a hand share, pair by pair.

    Whoever throws owns the play card, so a hand of cards that match each other can run on.
    """
    hand, rest, shares = state.hands[seat], state.held[seat] & ~(1 << slot), 0
    for one in range(HAND):
        for other in range(one):
            if rest >> one & rest >> other & 1:
                shares += size(FITS[hand[one], hand[other]] & (1 << WILD) - 1)
    return shares


@shared
def _keeping_most(state: Record, seat: int, slots: int) -> int:
    best, most = 0, 0
    for slot in range(HAND):
        kept = matches_kept(state, seat, slot) if slots >> slot & 1 else -1
        if kept > most:
            best, most = 0, kept
        best |= (kept == most) << slot
    return best


@kernel
def _react(
    state: Record, seat: int, median: float, slips: float, keeps: float, luck: int
) -> tuple[int, int]:
    """The slot that a bot throws from, and when."""
    slots = matching(state, seat, state.face)
    if not slots:
        return 0, NEVER
    wrong = state.held[seat] ^ slots
    if wrong and fraction(word(luck, 0)) < slips:
        slots = wrong
    elif keeps:
        slots = _keeping_most(state, seat, slots)
    ms = median * math.exp(SPREAD * normal_pair(luck, 1)[0])
    return pick(slots, luck, HAND), state.ready[seat] + int(ms)


@dataclass(frozen=True)
class Thrower(Bot):
    median: float = 1000  # reaction, in ms
    slips: float = 0  # the chance of throwing a wrong card
    keeps: bool = False

    @classmethod
    def of(cls, name: str, median: float, slips: float, keeps: bool = False) -> "Thrower":
        about = f"Reacts in about {median / 1000} s, and slips on {slips:.0%} of its throws."
        about += " Keeps the cards that match each other most." * keeps
        return cls(name, about, median, slips, keeps)

    @property
    def traits(self) -> tuple[float, float, float]:
        return float(self.median), float(self.slips), float(self.keeps)

    def choose(self, rules: MatchingMadness, state: Record, seat: int, luck: int) -> Step | None:
        slot, ms = _react(state, seat, *self.traits, luck)
        return Step(seat, slot, ms) if ms < NEVER else None


@kernel
def _play(
    states: Record,
    bots: Any,
    lock_out: int,
    seed: int,
    games: tuple[int, int],
    tally: Ints,
    throws: Ints,
) -> None:
    seats = len(bots)
    for number in range(*games):
        key, draws = game_key(seed, number), 0
        states[1], throws[:] = states[0], 0
        state, first = states[1], 0
        while state.phase != OVER:
            if state.phase == RACING:
                thrown, soonest = 0, NEVER
                for seat in range(seats):
                    luck = word(key, clock(seat, throws[seat], draws))
                    slot, ms = _react(
                        state, seat, bots[seat, 0], bots[seat, 1], bots[seat, 2], luck
                    )
                    if ms < soonest:
                        first, thrown, soonest = seat, slot, ms
                throw(state, seats, lock_out, first, thrown, soonest)
                throws[first] += 1
                continue
            luck = word(key, clock(CHANCE, draws, draws))
            draws += 1
            if state.phase == ROLLING:
                roll_die(state, seats, below(luck, FACES))
            else:
                draw(state, seats, state.stock[below(luck, DECK - state.drawn)])
        count(tally, 1 << first, state.rolls)


class MatchingMadnessGame(ShelfGame):
    title = "Matching Madness"
    teaches = (
        "Spot the match and throw it first: the quickest hand empties soonest. "
        "How often can a hand match at all?"
    )
    rules = MatchingMadness
    bots = (
        Thrower.of("sleepy", 4000, 0.12),
        Thrower.of("steady", 2800, 0.06),
        Thrower.of("keeper", 2800, 0.06, keeps=True),
        Thrower.of("quick", 1800, 0.03),
    )
    usual = "steady"
    inexact = "there are too many deals and reaction times to count"

    def solve(self, *_: Any) -> Solution:
        sizes = range(1, HAND + 1)
        faces = {"named_feature": 0, "wild": WILD, "before_the_roll": None}
        return Solution(
            None,
            f"The chance that a fresh hand can match. Of the other {DECK - 1} cards, "
            f"{matching_cards(0)} match a named feature and {matching_cards(WILD)} match a wild. "
            "Win rates have no exact answer: simulate them.",
            {"cards": list(sizes)}
            | {name: [float(counted(n, face)) for n in sizes] for name, face in faces.items()},
        )

    def play_out(
        self, rules: Any, bots: Sequence[Thrower], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        states, traits = np.repeat(rules.start(), 2), np.array([bot.traits for bot in bots])
        throws = np.zeros(len(bots), np.int64)
        _play(states, traits, rules.lock_out, seed, (games.start, games.stop), tally, throws)


GAME = MatchingMadnessGame()
