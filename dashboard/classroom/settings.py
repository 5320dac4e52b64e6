"""A lesson's settings in a room: the keys and values of a /learn link.

Each room draws one of the lesson's `variants`. No browser is sent its `secret`, for the projector
is public.
"""

from random import Random
from urllib.parse import urlencode

from cranium.dashboard.classroom.messages import Changes
from cranium.dashboard.classroom.stored import StoredRoom
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.teaching import Plain
from cranium.engine import CraniumError, checks
from cranium.engine.errors import shown

Query = dict[str, str]


def posed(room: StoredRoom, key: str, settings: Query) -> Link:
    link, _ = Link.of(seed=room.small_seed).changed({"lesson": key} | settings)
    return link


def proposed(room: StoredRoom, key: str, changes: Changes) -> Link:
    """The lesson's next round, with the teacher's `changes` made in their order.

    It has a new secret, unless they give one.
    """
    if key not in LESSONS:
        raise CraniumError(f"no lesson is named {shown(key)}")
    random = Random(f"{room.seed} {key} {room.next_round(key)}")
    drawn = {name: str(value) for name, value in random.choice(LESSONS[key].variants).items()}
    typed = {name: str(value) for name, value in changes.items()}
    steps = [(name, text) for name, text in typed.items() if name != LESSONS[key].secret]
    if secret := LESSONS[key].secret:  # last, because another scenario, team or deck resets it
        steps.append((secret, (drawn | typed)[secret]))
    link = posed(room, key, room.settings.get(key, drawn))
    for name, text in steps:
        checks.table("settings", {name: text}, [s.key for s in link.fields], error=CraniumError)
        link, problems = link.changed({name: text})
        if problems:
            raise CraniumError(problems[0])
    return link


def stored(link: Link) -> Query:
    return {name: text for name, text in link.query.items() if name not in ("lesson", "seed")}


def preview(room: StoredRoom, key: str, changes: Changes) -> Plain:
    """What is `proposed`, for the teacher's dialog."""
    link = proposed(room, key, changes)
    lesson, secret = link.lesson, LESSONS[key].secret
    return {
        "begun": key in room.stages,
        "fields": [field._asdict() for field in link.fields if field.key != secret],
        "secret": next(([s.key, s.label] for s in link.fields if s.key == secret), None),
        "whyNot": lesson.why_not,
        "words": [] if lesson.why_not else [lesson.question, *lesson.givens],
    }


def notes_link(link: Link) -> str:
    """The teacher's page for this very question, as far as that is no secret."""
    query = {k: text for k, text in link.query.items() if k != link.lesson.secret}
    return f"learn?{urlencode(query | {'view': 'teacher'})}"
