"""What a teacher can choose. To add an activity that is no lesson, list it in `OTHERS`."""

from cranium.dashboard.classroom import real_cards
from cranium.dashboard.classroom.activity import Activity
from cranium.dashboard.classroom.contest.activity import Contest
from cranium.dashboard.classroom.contest.challenges import CHALLENGES
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.homework import Assignment
from cranium.dashboard.classroom.stored import StoredRoom, Student
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms import Parts

# By key: its class, title, idea and icon.
OTHERS: dict[str, tuple[type[Activity], str, str, str]] = {
    real_cards.KEY: (real_cards.RealCards, real_cards.TITLE, real_cards.IDEA, real_cards.ICON),
    **{key: (Contest, it.title, it.idea, it.icon) for key, it in CHALLENGES.items()},
}


def made(key: str, room: StoredRoom, students: list[Student]) -> Activity:
    if (name := key.split()[0]) in OTHERS:
        return OTHERS[name][0](key, room, students)
    return (Assignment if key in room.homework else Experiment)(key, room, students)


def entries(room: StoredRoom) -> dict[str, Parts]:
    """`kind` is "own" for a teacher's own lesson, "lesson", or empty."""
    listed = [
        *((k, it.title, "Your own", LESSONS[it.lesson].icon, "own") for k, it in room.own.items()),
        *((key, it.title, it.idea, it.icon, "lesson") for key, it in LESSONS.items()),
        *((key, *about, "") for key, (_, *about) in OTHERS.items()),
    ]
    return {
        key: dict(zip(("key", "title", "idea", "icon", "kind"), (key, *rest), strict=True))
        | {"begun": key in room.stages, "used": room.has_asked(key)}
        for key, *rest in listed
    }
