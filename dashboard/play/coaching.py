"""The coach's hints and its review, as the browser shows them."""

from collections.abc import Callable
from threading import Event
from typing import Any

from cranium.agents.review import Coach, Hint, Review
from cranium.dashboard.match import advice
from cranium.dashboard.match.desk import Advice, Screen
from cranium.dashboard.play.solo import YOU, Solo
from cranium.dashboard.turns import positions
from cranium.engine import Scenario

_RATES = "At your profile's rates when the game began, "
_ASSUMED = {
    True: _RATES + "if you choose perfectly and the bots greedily.",
    False: _RATES + "if every team chooses greedily.",
}


def coaching(solo: Solo, coaches: Callable[[Scenario, int], Coach]) -> Advice:
    game, options, witness = solo.game, solo.options, solo.seating.witness()
    state, over, races = game.state, game.over, None if solo.quick else solo.races
    hinted = options.hints and solo.stage == "choose"
    path = positions(game, game.turns) if options.odds or over else []

    def advise(cancel: Event) -> Screen:
        found: Screen = {"beliefs": advice.beliefs(witness)}
        if hinted or path:
            coach = coaches(game.scenario, YOU)
            found["exact"] = coach.exact
            if hinted:
                found["hints"] = list(map(_hint, coach.hints(state)))
            if path:
                found["odds"] = advice.graph(coach, path, _ASSUMED[coach.exact], cancel)
            if over:  # so nothing will change the game meanwhile
                found["review"] = _review(coach.review(game, races, cancel))
        return found

    return advise


def _hint(hint: Hint) -> dict[str, Any]:
    return hint._asdict() | {"label": hint.option.label}


def _review(review: Review) -> dict[str, Any]:
    return {
        "start": review.start,
        "parts": review.parts,
        "end": review.end,
        "turning": review.turning_points(),
        "choices": [
            {"turn": turn, "chosen": _hint(chosen), "best": _hint(best)}
            for turn, chosen, best in review.choices
        ],
    }
