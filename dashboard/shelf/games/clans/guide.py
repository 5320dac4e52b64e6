"""The guided first game: a tour of the board, a lesson for each kind of move, and advice."""

from typing import Any

import numpy as np

from cranium.agents.shelf.crystal_clans.greedy import rate
from cranium.dashboard.shelf.games.clans.words import ZONES, names
from cranium.engine.shelf.compiled import Record, members, size
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.rules import raid

# The part of the board that is lit up, and what is said of it.
TOUR = (
    ("row", "The first to hold four crystals wins. These three are on offer, each with a power."),
    ("map", "To take one, be alone in two of the three ◆ crystal zones. Your camp is nearest you."),
    (
        "track",
        "Everything costs initiative, which pushes this token towards your rival. Keep acting "
        "until it passes their white 1. The more you overspend, the longer their turn.",
    ),
    (
        "hand",
        "Each card is a unit, with its cost in gold, its attack and its defence. Or keep it for a "
        "battle, and use the coloured strip at its foot.",
    ),
)

# In the order in which they are told, if the game has not called for them yet.
LESSONS = {
    "Summon": "Units arrive in your camp, up to three at once. Those in one zone are a squad.",
    "Move": "A squad moves one zone along a road, for the highest activation cost among its units: "
    "the number by the boot.",
    "Battle": "You each play a card in secret. Strike beats Trick, Trick beats Guard, and Guard "
    "beats Strike. The winner gets its stronger effect, and then both squads deal damage.",
    "Score": "A crystal is dear, so your rival gets a long turn. But its power is yours for good.",
    "Split": "Before a squad moves, tap any of its units to leave it behind. Two small squads can "
    "hold two crystal zones.",
    "Replenish": "Cards do not come by themselves. Pay 3 to discard any, and draw up to five.",
    "Reorder": "The top unit takes damage first, and usually only its ability works. A squad that "
    "reorders can then move and battle at no more cost.",
    "Invade": "Alone in their camp, you can burn their draw pile. Whoever has to reshuffle gives "
    "away a crystal, so watch your own camp too.",
}
WAITING = "The token has passed their 1, so it is their turn until it comes back past yours."

_OPENING = 16  # actions
_TOPICS = {
    m.SUMMON: "Summon", m.MARCH: "Move", m.BATTLE: "Battle", m.DEFEND: "Battle", m.SCORE: "Score",
    m.REPLENISH: "Replenish", m.REORDER: "Reorder", m.INVADE: "Invade",
}  # fmt: skip


def topics(state: Record, move: int) -> list[str]:
    """The lessons that a move puts into practice."""
    kind, zone, detail, _ = m.unpack(move)
    splits = kind == m.MARCH and size(detail) < state.units[state.turn, zone]
    return [_TOPICS[kind]] + ["Split"] * int(splits) if kind in _TOPICS else []


def advice(state: Record) -> dict[str, Any]:
    """The move that `greedy` rates highest, and why."""
    moves, ratings = np.zeros((2, m.MOST_MOVES), np.int64)
    rated = zip(moves[: rate(state, moves, ratings)].tolist(), ratings, strict=False)
    move, _ = max(rated, key=lambda each: (_suits_a_learner(state, each[0]), each[1]))
    return {"move": move, "reason": _reason(state, move)}


def _suits_a_learner(state: Record, move: int) -> bool:
    """The opening leaves out reordering, and keeps a card in hand to choose in the first battle."""
    kind, _, detail, _ = m.unpack(move)
    empties = kind == m.SUMMON and size(detail) == state.in_hand[state.turn]
    return bool(state.actions >= _OPENING or not (kind == m.REORDER or empties))


def _reason(state: Record, move: int) -> str:
    (kind, zone, detail, to), seat = m.unpack(move), s.mover(state)
    hand, squad = state.hands[seat], state.squads[seat, zone]
    match kind:
        case m.PICK:
            return "Any clan can win, so take the one that you like."
        case m.SUMMON:
            invaded = s.controlled(state, 1 - seat) >> s.home(seat) & 1
            why = "stop them invading your camp" if invaded else "get more units on the map"
            return f"Summon {names(hand[members(detail)])}, to {why}."
        case m.MARCH:
            return f"Move {names(squad[members(detail)])} to {ZONES[to]}, {_aim(state, seat, to)}."
        case m.REORDER:
            return f"Put {names([squad[m.ORDERS[detail, 0]]])} on top at {ZONES[zone]}."
        case m.BATTLE | m.DEFEND:
            what = f"Battle at {ZONES[zone]}" if kind == m.BATTLE else "You are attacked! Defend"
            if not state.in_hand[seat]:
                return f"{what}. Your hand is empty, so your card comes from the draw pile."
            card = c.unit(hand[detail])
            mine, beaten = c.STYLES[card.style], c.STYLES[(card.style + 1) % len(c.STYLES)]
            return f"{what} with {card.name}, a {mine}, and hope that they play a {beaten}."
        case m.SCORE:
            return f"You hold two crystal zones! Score {c.CRYSTALS[state.row[detail]].name}."
        case m.REPLENISH:
            if state.in_hand[seat] >= s.HAND:
                return "Replenish, and let them make the next move."
            return "Replenish, to have more cards to summon and to battle with."
        case m.INVADE:
            left = s.pile_size(state, 1 - seat)
            return f"Invade, to discard {raid(state, seat)} cards. Their draw pile has {left}."
    return "Stop here. While you share a zone, neither side holds it."


def _aim(state: Record, seat: int, zone: int) -> str:
    rivals, friends = state.units[1 - seat, zone], state.units[seat, zone]
    if friends:
        return "to make a stronger squad"
    if s.CRYSTAL_ZONES >> zone & 1:
        return "so that they no longer hold it" if rivals else "to hold that crystal zone"
    if rivals:
        return "to pin their squad there"
    if zone == s.home(1 - seat):
        return "from where you can invade"
    near_home = s.NEXT_TO[s.home(seat)] >> zone & 1
    return "on the way to the crystal zones" if near_home else "to look for an opening"
