"""The seven activities in which the computer performs and the player guesses.

A card's `art` becomes a show: geometry or notes, and nothing that names the answer.
`perform` in show.js plays it in the browser.
"""

from random import Random
from typing import Any

from cranium.dashboard.cards.shows import clay, mime, sketch, tune
from cranium.engine.errors import CraniumError, nearest, shown

STYLES = ("cards/shows/show",)

_PERFORMERS = {
    "cloodle": sketch.cloodle,
    "sensosketch": sketch.sensosketch,
    "zooma": sketch.zooma,
    "sculptorades": clay.model,
    "humdinger": tune.hum,
    "cameo": mime.cameo,
    "sideshow": mime.sideshow,
}


def show(activity_key: str, art: object, seed: int, level: str = "normal") -> dict[str, Any]:
    """What the browser needs to perform a card. The same seed gives the same performance."""
    if activity_key not in _PERFORMERS:
        raise CraniumError(
            f"{shown(activity_key)} has no show: {nearest(activity_key, _PERFORMERS)}"
        )
    if not isinstance(art, str) or not art.strip():
        raise CraniumError(f"a {activity_key} card's art must be some text, not {shown(art)}")
    return {"kind": activity_key, **_PERFORMERS[activity_key](art.strip(), Random(seed), level)}
