"""Matching Madness on the page."""

from functools import cache
from typing import Any

from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.pieces import madness_card
from cranium.dashboard.shelf.figures import Curve, Figure, bar, interval
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import CHANCE, Step
from cranium.engine.shelf.compiled import members, size
from cranium.engine.shelf.matching_madness.odds import counted, matching_cards, simulated
from cranium.engine.shelf.matching_madness.rules import (
    DEALING,
    DEALS_TO_WIN,
    DECK,
    FACES,
    FEATURES,
    HAND,
    RACING,
    ROLLING,
    WILD,
    matching,
)

FACE_NAMES = (*FEATURES, "wild", "wild")
HANDS = 20_000


def _is_open(now: Moment, seat: int) -> bool:
    """Someone who only watches sees every hand."""
    return seat in now.own or not now.people


@cache
def _by_size() -> Figure:
    sizes = [*range(1, HAND + 1)]
    curves = [
        Curve(sizes, simulated(face, HANDS), [float(counted(cards, face)) for cards in sizes])
        for face in (0, WILD)
    ]
    rows = [
        [str(cards)] + [interval(c.estimates[index], c.exact[index]) for c in curves]
        for index, cards in enumerate(sizes)
    ]
    others, named, wild = DECK - 1, matching_cards(0), matching_cards(WILD)
    return Figure(
        f"<p>Of the other {others} cards, {named} match a named feature and {wild} match a wild. "
        f"So n fresh cards match a feature with chance "
        f"1 − C({others - named}, n) / C({others}, n).</p>"
        + table_html(("Cards", "● a named feature", "■ a wild"), rows)
        + note(
            f"Bold figures and dashes are counted. The ranges and dots are from {HANDS:,} hands, "
            "with 95% intervals."
        ),
        curves,
    )


class MadnessLook(Look):
    rules = (
        "Every card has a colour, a pattern, a number and a shape. You get seven, and one more "
        "is turned up as the play card.",
        "The die names a feature, or wild for any of the four.",
        "Race to throw a card that matches the play card on that feature. The first one becomes "
        "the new play card.",
        "If nobody can match, the die is rolled again.",
        "Empty your hand to win the deal. Two deals win the game.",
    )
    assumed = (
        "There are 2 to 4 players, and three values of each feature.",
        "The die has the four features and two wilds, and it is rolled for you.",
        "A wrong throw is taken back, and locks you out for a moment or until the next roll.",
        "If no card in any hand shares a feature with the play card, a new one is turned up.",
        "Bots’ reaction times are random, and log-normal. The figures are ours.",
        "Each device times its own player, so a slow connection costs nothing.",
        "If two bots throw in the same millisecond, the earlier seat has it.",
    )
    keys = "Be the first to tap a card that matches, or press its number, 1 to 7."
    opponent = "sleepy"
    position_title = "Who can match the next roll?"
    study_title = "Chance that a hand can match"
    study_axis = "cards in hand"
    runs_by_itself = True
    hides_hands = is_race = True

    def is_dealing(self, state: Any) -> bool:
        """An emptied hand stays on show until the next deal begins."""
        return bool(state.phase == DEALING and (state.drawn or not state.rolls))

    def is_live(self, now: Moment) -> bool:
        state = now.state
        racing = now.own if state.phase == RACING else []
        return any(matching(state, seat, state.face) for seat in racing)

    def scene(self, now: Moment) -> dict[str, Any]:
        state, step = now.state, now.step
        rolled = bool(step and step.seat == CHANCE and now.before.phase == ROLLING)
        thrown = step is not None and step.seat != CHANCE
        return {
            "top": madness_card(state.top),
            "face": FACE_NAMES[state.face] if rolled or state.phase == RACING else None,
            "racing": bool(state.phase == RACING),
            "rolled": rolled,
            "wrong": thrown and bool(state.phase == RACING),
            "dealOver": bool(state.phase == DEALING),
            "dealsToWin": DEALS_TO_WIN,
            "lockOut": now.rules.lock_out,
            "seats": [
                {
                    "deals": int(state.deals[seat]),
                    "ready": int(state.ready[seat]),
                    "held": members(state.held[seat]),
                    "hand": [
                        madness_card(c) if _is_open(now, seat) else None for c in state.hands[seat]
                    ],
                }
                for seat in range(now.rules.seats)
            ],
        }

    def tell(self, now: Moment, step: Step) -> str:
        state, before, top = now.state, now.before, madness_card(now.state.top)["name"]
        if step.seat == CHANCE and before.phase != ROLLING:
            why = "A new deal." if before.phase == DEALING else "No card shares a feature."
            return f"{why} The play card is {top}."
        face = "any feature" if state.face >= WILD else f"the {FEATURES[state.face]}"
        if step.seat == CHANCE:
            if state.phase != RACING:
                return f"Nobody can match {face}. Rolling again…"
            return f"Match {face} of {top}!"
        name = now.names[step.seat]
        if state.phase == RACING:
            return f"{name} threw a wrong card. Match {face}!"
        return f"{name} threw {top}{' and won the deal!' if not state.held[step.seat] else '.'}"

    def position(self, now: Moment) -> str:
        rows = []
        for seat, name in enumerate(now.names):
            cards = size(now.state.held[seat])
            faces = sum(bool(matching(now.state, seat, face)) for face in range(FACES))
            fresh = float(counted(cards))
            own = f"<b>{faces}</b> of {FACES}" if _is_open(now, seat) else "hidden"
            rows.append([team_html(seat, name), str(cards), own, f"{fresh:.1%}{bar(fresh, seat)}"])
        return table_html(
            ("Hand", "cards", "faces it matches", "a fresh hand that size"), rows
        ) + note(
            "The last column is counted exactly, for cards dealt at random. A hand that has been "
            "played from is no longer quite random."
        )

    def study(self, now: Moment) -> Figure:
        return _by_size()


LOOK = MadnessLook()
