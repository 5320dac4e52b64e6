"""What the first release meant by the links and the rooms that people have kept."""

from collections.abc import Mapping

from cranium.engine import Character, Scenario
from cranium.engine.rules import MAIN


def is_released(query: Mapping[str, str]) -> bool:
    """Every whole link, and every room's settings, now has a level."""
    return "lesson" in query and "scenario" in query and "level" not in query


def usual_settings(query: Mapping[str, str], scenario: Scenario) -> dict[str, str]:
    """Those that a lesson then began with, and now does not."""
    if query["lesson"] in ("wild", "bayes"):
        return {"wild": str(scenario.timer.wild)}
    if query["lesson"] == "scout":
        seats, decks = enumerate(scenario.names), {deck.key: deck for deck in Character}
        seat = next((seat for seat, name in seats if name == query.get("team")), 0)
        deck = decks.get(query.get("character", ""), Character.WORD_WORM)
        return {"rate": str(scenario.rates[seat, MAIN, deck]), "cards": "20"}
    return {}
