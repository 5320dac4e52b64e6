"""What each browser may see.

Nothing here holds an exact answer before the reveal, or the teacher's secret, or anybody's key.
"""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property

from msgspec import Raw

from cranium.dashboard.classroom import real_cards
from cranium.dashboard.classroom.activity import PREDICT, Activity
from cranium.dashboard.classroom.stored import TEAMS, StoredRoom, Student
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms import Parts
from cranium.dashboard.rooms.host import encode


class Screens:
    """They last until the teacher does something. Each part is written as JSON only once."""

    def __init__(self, room: StoredRoom, students: list[Student], activity: Activity | None):
        self._room, self._students, self._activity = room, students, activity
        self._own: dict[int, Raw] = {}
        self._pooled: dict[Callable[[Activity], object], Raw] = {}

    def forget(self, student: Student) -> None:
        """Their work has changed, and with it the class's."""
        self._own.pop(student.number, None)
        self._pooled.clear()

    def phone(self, student: Student) -> Parts:
        """The class's charts move too fast to send to every phone, until the results are in."""
        if student.number not in self._own:
            self._own[student.number] = Raw(encode(self._me(student)))
        closed = self._activity and self._activity.predictions_closed
        return self._everyone | {
            "me": self._own[student.number],
            "pooled": self._of_class(_pooled),
            "pictures": self._of_class(_pictures) if closed else [],
        }

    def projector(self, present: Collection[str]) -> Parts:
        """`present` has the keys of those who are connected."""
        activity, (projector, *students) = self._activity, self._students
        return self.phone(projector) | {
            "menu": self._menu(),
            "roster": [self._entry(student, student.key in present) for student in students],
            "pictures": self._of_class(_pictures),
            "votes": self._of_class(_votes),
            "tallies": activity and activity.tallies,
            "notes": activity and activity.notes(),
        }

    def _of_class(self, part: Callable[[Activity], object]) -> Raw:
        if part not in self._pooled:
            self._pooled[part] = Raw(encode(self._activity and part(self._activity)))
        return self._pooled[part]

    @cached_property
    def _everyone(self) -> Parts:
        room, activity = self._room, self._activity
        parts = {
            "room": {
                "code": room.code,
                "activity": room.activity,
                "stage": activity and activity.stage,
                "prompts": activity and [prompt._asdict() for prompt in activity.prompts],
                "paused": room.paused,
                "locked": room.locked,
                "anonymous": room.anonymous,
                "simulated": sum(student.kind == "simulated" for student in self._students),
            },
            "brief": activity and activity.brief() | {"round": activity.round},
            "working": activity and activity.working(),
        }
        return {name: Raw(encode(part)) for name, part in parts.items()}

    def _me(self, student: Student) -> Parts:
        me: Parts = {"name": student.name, "number": student.number, "seat": student.team}
        if activity := self._activity:
            guess = activity.work(student).guess
            me |= activity.own(student) | {
                "team": TEAMS[student.team],
                "guess": None if guess is None else [guess, activity.quantity.text(guess, 1)],
                "predicting": activity.may_predict(student),
                "summary": activity.summary(activity.standing(student)),
            }
        return me

    def _menu(self) -> list[list[object]]:
        """Each activity, whether it has been begun, and whether it has settings."""
        listed = [(it.key, it.title, it.idea, it.icon) for it in LESSONS.values()]
        listed.append((real_cards.KEY, real_cards.TITLE, real_cards.IDEA, real_cards.ICON))
        return [[key, *rest, key in self._room.stages, key in LESSONS] for key, *rest in listed]

    def _entry(self, student: Student, present: bool) -> Parts:
        hidden = self._room.anonymous and student.kind == "student"
        entry = {
            "number": student.number,
            "name": f"Student {student.number}" if hidden else student.name,
            "kind": student.kind,
            "seat": student.team,
            "away": student.kind == "student" and not present,
            "moving": student.moving,
        }
        if not (activity := self._activity):
            return entry
        work = activity.work(student)
        guess = "" if work.guess is None else activity.quantity.text(work.guess, 1)
        done, note = (
            activity.progress(student) if activity.stage > PREDICT else (bool(guess), guess)
        )
        if work.guess is not None and activity.exact is not None and done is None:
            note = f"{guess} → {note}" if note else guess
            entry["miss"] = abs(work.guess - activity.exact)
        if student.kind == "typed":
            entry["typed"] = {"guess": work.guess, "tallies": work.tallies}
        return entry | {"done": done, "note": note, "guess": guess}


def _pooled(activity: Activity) -> Parts:
    return activity.summary(activity.pooled())


def _pictures(activity: Activity) -> list[Parts]:
    return activity.pictures()


def _votes(activity: Activity) -> dict[str, int]:
    """How many first chose each option of each question, as `{"question option": count}`."""
    choices = (activity.work(student).choices.items() for student in activity.students)
    return dict(Counter(f"{check} {choice}" for own in choices for check, choice in own))
