"""A lesson's settings in a room: the keys and values of a /learn link.

Each room draws its own, so that its answer is not the one that /learn starts with.
"""

from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any
from urllib.parse import urlencode

from cranium.dashboard.classroom.room import Room
from cranium.dashboard.learn.setup import Setup
from cranium.dashboard.learn.teaching import Plain
from cranium.engine import CraniumError, checks

Query = dict[str, str]

# These settings are their lessons' answers. No browser is sent them, for the projector is public.
SECRETS = {"wild": "wild", "scout": "rate"}

# Round numbers for the whiteboard, which keep the point of the lesson and of its notes.
DRAWS: dict[str, list[dict[str, float | str]]] = {
    "wild": [{"wild": percent / 100} for percent in (*range(10, 17), *range(24, 39))],
    "rally": [{"rate": rate} for rate in (0.3, 0.65, 0.7, 0.75, 0.8)],
    "stay": [{"lights": 2}, {"team": "Foxes"}],  # 3p still beats the lights
    "waiting": [{"rate": rate} for rate in (0.35, 0.4, 0.45, 0.55)],
    "bayes": [{"wild": wild} for wild in (0.28, 0.36, 0.4, 0.48, 0.6)],
    "scout": [{"rate": percent / 100} for percent in range(35, 76)],
    "first": [{"spaces": spaces} for spaces in (7, 8, 9, 16, 17, 18, 19, 20)],
    "chain": [{"place": ours, "rival": theirs} for ours, theirs in product((1, 3, 4), (5, 6, 7))],
}


def posed(room: Room, key: str, settings: Query) -> Setup:
    setup, _ = Setup.of(seed=room.small_seed).changed({"lesson": key} | settings)
    return setup


def proposed(room: Room, key: str, changes: Any) -> Setup:
    """The lesson's next round, with the teacher's `changes` made in their order.

    It has a new secret, unless they give one.
    """
    if not isinstance(changes, Mapping):
        raise CraniumError("settings: expected names with values")
    random = Random(f"{room.seed} {key} {room.next_round(key)}")
    drawn = {name: str(value) for name, value in random.choice(DRAWS[key]).items()}
    typed = {name: str(value) for name, value in changes.items()}
    steps = [(name, text) for name, text in typed.items() if name != SECRETS.get(key)]
    if secret := SECRETS.get(key):  # last, because another scenario, team or deck resets it
        steps.append((secret, (drawn | typed)[secret]))
    setup = posed(room, key, room.settings.get(key, drawn))
    for name, text in steps:
        checks.table("settings", {name: text}, [s.key for s in setup.fields], error=CraniumError)
        setup, problems = setup.changed({name: text})
        if problems:
            raise CraniumError(problems[0])
    return setup


def stored(setup: Setup) -> Query:
    return {name: text for name, text in setup.query.items() if name not in ("lesson", "seed")}


def preview(room: Room, key: str, changes: Any) -> Plain:
    """What is `proposed`, for the teacher's dialog."""
    setup = proposed(room, key, changes)
    lesson, secret = setup.lesson, SECRETS.get(key)
    return {
        "key": key,
        "begun": key in room.stages,
        "fields": [field._asdict() for field in setup.fields if field.key != secret],
        "secret": next(([s.key, s.label] for s in setup.fields if s.key == secret), None),
        "whyNot": lesson.why_not,
        "words": [] if lesson.why_not else [lesson.question, *lesson.givens],
    }


def notes_link(setup: Setup) -> str:
    """The teacher's page for this very question, as far as that is no secret."""
    query = {k: text for k, text in setup.query.items() if k != SECRETS.get(setup.lesson.key)}
    return f"learn?{urlencode(query | {'view': 'teacher'})}"
