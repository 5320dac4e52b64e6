"""Cameo and Sideshow: key poses and imaginary props for one skeleton.

    + R M0,0 h12                    a prop, held in the right hand
    ? stage box:30,0,20,20          a prop that would give the act away
    side grin R=20,50 | R=24,70 *3  two poses, three times over

A pose says only what changes. x runs from -80 to 80, and y from the floor up to 110.
docs/shows.md has the whole notation.
"""

import re
from random import Random
from typing import Any

from cranium.dashboard.cards.shows.lines import listed, trace
from cranium.dashboard.cards.shows.notation import look_up, naming, numbers, statements
from cranium.engine.errors import CraniumError

Pose = dict[str, list[float]]

_STANDING: Pose = {
    "L": [-13, 30],  # hands
    "R": [13, 30],
    "l": [-7, 0],  # feet
    "r": [7, 0],
    "hip": [0, 37],
    "lean": [0],  # angles are degrees, clockwise
    "nod": [0],
    "turn": [0],  # from -1, facing left, to 1, facing right
    "at": [0, 0],  # moves the whole figure
    "roll": [0],  # turns the whole figure about its hip
    "P": [0, 0],  # loose points for props
    "Q": [0, 0],
    "spin": [0],  # of props in the hands or at P
    "size": [1],  # of props at P
    "tall": [1],  # stretches them upwards only
    "face": [0.6, 0, 1, 0],  # smile, open mouth, open eyes, worried brows
    "t": [0.5],  # seconds to reach the pose
}
_WORDS: dict[str, Pose] = {
    "front": {"turn": [0]},
    "side": {"turn": [1]},
    "smile": {"face": _STANDING["face"]},
    "grin": {"face": [1, 0.6, 1, 0]},
    "calm": {"face": [0.6, 0, 0, 0]},
    "gasp": {"face": [0, 1, 1.3, 0.6]},
    "howl": {"face": [0, 1.3, 0, 0.4]},
    "laugh": {"face": [1.2, 1, 0, 0]},
    "puff": {"face": [0, 0.4, 1, 0]},
    "sad": {"face": [-1, 0.2, 0.8, 1]},
    "strain": {"face": [-0.6, 0.3, 0.5, -1]},
}
_SLUMPED: Pose = {"hip": [0, 27], "nod": [35], "lean": [12], "L": [-8, 20], "R": [16, 20]}
_ANCHORS = dict.fromkeys(["stage", "L", "R", "l", "r", "hip", "chest", "head", "P", "Q"])
# When props come into view, where 1 is the time that a drawing takes.
_PROPS_AFTER = {"kids": 0.25, "normal": 0.6, "expert": 0.8}


def cameo(art: str, random: Random, level: str) -> dict[str, Any]:
    props, poses = _act(art, level)
    return {"props": props, "poses": poses, "hue": random.randrange(360)}


def sideshow(art: str, random: Random, level: str) -> dict[str, Any]:
    """The puppet hangs slack, is pulled into its first pose limb by limb, and then acts twice."""
    props, poses = _act(art, level)
    first = poses[0]
    slack = {key: _STANDING[key] for key in ("l", "r", "roll")} | _SLUMPED
    rising = [first | slack | {"t": [0.6]}]
    for limb in "hip lean nod roll", "l", "r", "L", "R":
        pulled = {key: first[key] for key in limb.split()}
        if rising[-1] | pulled != rising[-1]:
            rising.append(rising[-1] | pulled | {"t": [0.45]})
    return {"props": props, "poses": rising + 2 * poses, "hue": random.randrange(360)}


def _act(art: str, level: str) -> tuple[list[dict[str, Any]], list[Pose]]:
    props, poses = [], [_STANDING]
    for statement in statements(art):
        with naming(statement):
            if statement[0] in "+?":
                withheld = statement[0] == "?" and level != "kids"
                after = None if withheld else _PROPS_AFTER[level]
                props.append(_prop(*statement[1:].split()) | {"after": after})
                continue
            phrase, _, times = statement.partition("*")
            if not re.fullmatch("[1-9]?", times):
                raise CraniumError("a phrase repeats from 1 to 9 times")
            for changes in phrase.split("|") * int(times or 1):
                poses.append(_changed(poses[-1], changes))
    if len(poses) < 3:
        raise CraniumError("an act needs at least two poses")
    return props, poses[1:]


def _changed(pose: Pose, changes: str) -> Pose:
    for word in changes.split():
        key, equals, value = word.partition("=")
        if equals:
            pose = pose | {key: numbers(value, len(look_up("part", key, _STANDING)))}
        else:
            pose = pose | look_up("word", word, _WORDS)
    if pose["t"][0] <= 0:
        raise CraniumError("t must be above zero")
    return pose


def _prop(holder: str = "", *words: str) -> dict[str, Any]:
    """`R` holds it, `R>L` also points its x axis at L, and `R~L` is a string between the two."""
    anchors = re.split("[>~]", holder, maxsplit=1)
    for anchor in anchors:
        look_up("anchor", anchor, _ANCHORS)
    lines = [listed(line) for line in trace(words, y_up=True)]
    return {"anchors": anchors, "taut": "~" in holder, "lines": lines}
