"""What each browser may see, as named parts in JSON, so that only those that change are sent.

Nothing here holds an exact answer before the reveal, or the teacher's secret, or another's key.
"""

import json
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import Any

from cranium.dashboard.classroom.activity import PREDICT, Activity
from cranium.dashboard.classroom.classroom import Classroom, Visitor, menu
from cranium.dashboard.classroom.room import TEAMS, Student
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.teaching import Plain

Parts = dict[str, str]


class Screens:
    """The room at one moment. `present` has the keys of those who are connected."""

    def __init__(self, classroom: Classroom, present: Collection[str]) -> None:
        self._classroom, self._present = classroom, present
        self._room, self._activity = classroom.room, classroom.activity

    def shared(self, visitor: Visitor) -> Parts:
        """The parts that other people's work changes."""
        if self._classroom.is_teacher(visitor):
            return self._everyone | self._projector
        return self._everyone | self._phones if self._classroom.student(visitor) else {}

    def own(self, visitor: Visitor) -> Parts:
        teaching = self._classroom.is_teacher(visitor)
        student = self._classroom.projector if teaching else self._classroom.student(visitor)
        if not student:
            return parts(me=None)
        me: Plain = {"name": student.name, "number": student.number, "seat": student.team}
        if activity := self._activity:
            guess = activity.work(student).guess
            me |= activity.own(student) | {
                "team": TEAMS[student.team],
                "guess": None if guess is None else [guess, activity.quantity.text(guess, 1)],
                "predicting": activity.may_predict(student),
                "summary": activity.summary(activity.standing(student)),
            }
        return parts(me=me, brief=self._brief)

    @cached_property
    def _brief(self) -> Plain | None:
        return self._activity.brief() if self._activity else None

    @cached_property
    def _everyone(self) -> Parts:
        room, activity = self._room, self._activity
        kinds = Counter(student.kind for student in self._classroom.students)
        return parts(
            room={
                "code": room.code,
                "activity": room.activity,
                "stage": activity and activity.stage,
                "stages": activity and activity.stages,
                "paused": room.paused,
                "locked": room.locked,
                "anonymous": room.anonymous,
                "simulated": kinds["simulated"],
            },
            pooled=activity and activity.summary(activity.pooled()),
            working=activity and activity.working(),
        )

    @cached_property
    def _phones(self) -> Parts:
        """The class's charts move too fast to send to every phone, until the results are in."""
        activity = self._activity
        return parts(pictures=self._pictures if activity and activity.predictions_closed else [])

    @cached_property
    def _pictures(self) -> list[Plain]:
        return self._activity.pictures() if self._activity else []

    @cached_property
    def _projector(self) -> Parts:
        activity, (_, *students) = self._activity, self._classroom.students
        return parts(
            menu=[[*entry, entry[0] in self._room.stages, entry[0] in LESSONS] for entry in menu()],
            roster=[self._entry(student) for student in students],
            pictures=self._pictures,
            votes=activity and _votes(activity),
            tallies=activity and activity.tallies,
            notes=activity and activity.notes(),
        )

    def _entry(self, student: Student) -> Plain:
        hidden = self._room.anonymous and student.kind == "student"
        entry = {
            "number": student.number,
            "name": f"Student {student.number}" if hidden else student.name,
            "kind": student.kind,
            "seat": student.team,
            "away": student.kind == "student" and student.key not in self._present,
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


def parts(**named: Any) -> Parts:
    return {name: json.dumps(part, separators=(",", ":")) for name, part in named.items()}


def _votes(activity: Activity) -> dict[str, int]:
    """How many first chose each option of each question, as `{"question option": count}`."""
    choices = (activity.work(student).choices.items() for student in activity.students)
    return Counter(f"{check} {choice}" for own in choices for check, choice in own)
