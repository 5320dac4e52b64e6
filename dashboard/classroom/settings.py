"""A lesson's settings in a room: the keys and values of a /learn link.

Each room draws one of the lesson's `variants`. No browser is sent its `secret`, for the projector
is public.
"""

from collections.abc import Mapping
from random import Random
from urllib.parse import urlencode

from cranium.dashboard import typed
from cranium.dashboard.classroom.messages import Changes
from cranium.dashboard.classroom.own import OwnLesson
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
    """The activity's next round, with the teacher's `changes` made in their order.

    It has a new secret, unless they give one.
    """
    own = room.own.get(name := key.partition(" ")[0])
    if not (kind := LESSONS.get(own.lesson if own else name)):
        raise CraniumError(f"no lesson is named {shown(name)}")
    random = Random(f"{room.seed} {key} {room.next_round(key)}")
    drawn = _texts(random.choice(kind.variants))
    if own:  # its words hold its numbers
        secret = {kind.secret: drawn[kind.secret]} if kind.secret else {}
        return from_file(kind.key, secret | own.settings)
    given = _texts(changes)
    steps = [(name, text) for name, text in given.items() if name != kind.secret]
    if kind.secret:  # last, because another scenario, team or deck resets it
        steps.append((kind.secret, (drawn | given)[kind.secret]))
    link = posed(room, name, room.settings.get(key, drawn | {"level": str(room.level)}))
    for name, text in steps:
        checks.table("settings", {name: text}, [s.key for s in link.fields], error=CraniumError)
        link, problems = link.changed({name: text})
        if problems:
            raise CraniumError(problems[0])
    return link


def from_file(key: str, settings: Mapping[str, str | float]) -> Link:
    query = {"level": "16"} | _texts(settings) | {"lesson": typed.named("lesson", key, LESSONS)}
    link, problems = Link.of().changed(query)
    known = ["scenario", "seed", *(setting.key for setting in link.fields)]
    checks.table("settings", settings, known, error=CraniumError)
    if problems:
        raise CraniumError(problems[0])
    return usable(link)


def checked(lesson: OwnLesson) -> OwnLesson:
    lesson.tidy()
    lesson.lesson = from_file(lesson.lesson, lesson.settings).lesson.key
    return lesson


def usable(link: Link) -> Link:
    if link.lesson.why_not:
        raise CraniumError(link.lesson.why_not)
    return link


def stored(link: Link) -> Query:
    """It has the seed only where that draws the teams."""
    dropped = ("lesson", "seed") if link.scenario.drawn(0, 0) == link.scenario else ("lesson",)
    return {name: text for name, text in link.query.items() if name not in dropped}


def copied(room: StoredRoom, key: str, changes: Changes) -> OwnLesson:
    link = usable(proposed(room, key, changes))
    lesson = link.lesson
    return OwnLesson(
        lesson=lesson.key,
        settings={name: text for name, text in stored(link).items() if name != lesson.secret},
        title=f"{lesson.title} (my copy)",
        question=lesson.question,
        givens=lesson.givens,
    )


def preview(room: StoredRoom, key: str, changes: Changes) -> Plain:
    """What is `proposed`, for the teacher's dialog."""
    link = proposed(room, key, changes)
    lesson = link.lesson
    return {
        "begun": key in room.stages,
        "fields": [field._asdict() for field in link.fields if field.key != lesson.secret],
        "secret": next(([s.key, s.label] for s in link.fields if s.key == lesson.secret), None),
        "whyNot": lesson.why_not,
        "words": [] if lesson.why_not else [lesson.question, *lesson.givens],
    }


def notes_link(link: Link) -> str:
    """The teacher's page for this very question, as far as that is no secret."""
    query = {k: text for k, text in link.query.items() if k != link.lesson.secret}
    return f"learn?{urlencode(query | {'view': 'teacher'})}"


def _texts(settings: Mapping[str, str | float]) -> Query:
    """JSON's 12 may have come as 12.0."""
    return {
        name: value if isinstance(value, str) else str(value).removesuffix(".0")
        for name, value in settings.items()
    }
