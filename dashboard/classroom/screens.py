"""What each browser may see.

Nothing here holds an answer before its reveal, or the teacher's secret, or any browser's key.
"""

import math
import time
from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from msgspec import Raw

from cranium.dashboard.classroom import homework, marks, menu
from cranium.dashboard.classroom.activity import PREDICT, Activity
from cranium.dashboard.classroom.homework import Assignment
from cranium.dashboard.classroom.paper import Paper
from cranium.dashboard.classroom.stored import TEAMS, StoredRoom, Student, Work
from cranium.dashboard.rooms import Parts
from cranium.dashboard.rooms.host import encode


class Screens:
    """They last `until` a deadline, or until the teacher does something.

    Each part is written as JSON only once.
    """

    def __init__(self, room: StoredRoom, students: list[Student], activity: Activity | None):
        self._room, self._students, self._activity = room, students, activity
        self._own: dict[int, Parts] = {}
        self._rows: dict[int, dict[str, Raw]] = {}
        self._pooled: dict[Callable[[Activity], object], Raw] = {}
        self._progress: dict[int, Raw] = {}
        dues = (due for it in room.homework.values() for due in (it.due, *it.extensions.values()))
        self.until = min((due for due in dues if due > time.time()), default=math.inf)

    def forget(self, student: Student) -> None:
        """Their work has changed, and with it the class's."""
        self._own.pop(student.number, None)
        self._rows.pop(student.number, None)
        self._progress.pop(student.number, None)
        self._pooled.clear()

    def phone(self, student: Student) -> Parts:
        """The class's charts move too fast to send to every phone, until the results are in."""
        activity = self._activity
        if student.number not in self._own:
            working = activity and activity.working(student)
            own = {"me": self._me(student, activity), "working": working}
            self._own[student.number] = _written(own | {"homework": self._homework(student)})
        closed = activity and activity.predictions_closed
        pictures = self._of_class(_pictures) if closed else []
        pooled = {"pooled": self._of_class(_pooled), "pictures": pictures}
        return self._everyone | self._own[student.number] | pooled

    def alone(self, student: Student, assignment: Assignment) -> Parts:
        """A student's homework. It has nothing of anybody else's."""
        if student.number not in self._own:
            state = self._state(assignment, assignment.stage_of(student))
            own = {
                "room": state | {"activity": assignment.key, "paused": False, "simulated": 0},
                "brief": assignment.brief() | {"round": 0},
                "me": self._me(student, assignment),
                "working": assignment.working(student),
                "pictures": assignment.own_pictures(student),
                "homework": self._homework(student),
            }
            self._own[student.number] = _written(own)
        return self._own[student.number]

    def projector(self, present: Collection[int], watched: Mapping[str, Paper]) -> Parts:
        """`present` has the numbers of those who are connected."""
        room, activity, (projector, *students) = self._room, self._activity, self._students
        chosen = room.projected
        grids = {f"marks {key}": self._grid(key, paper) for key, paper in watched.items()}
        return (
            self.phone(projector)
            | grids
            | {
                "menu": list(self._menu.values()),
                "sheets": list(marks.sheets(room).items()),
                "progress": {str(one.number): self._progress_of(one) for one in students},
                "extensions": {key: terms.extensions for key, terms in room.homework.items()},
                "roster": [self._entry(student, student.number in present) for student in students],
                "pictures": self._of_class(_pictures),
                "overview": self._of_class(_overview),
                "tallies": activity and activity.tallies,
                "notes": activity and activity.notes(),
                # In the alphabet's order, so that where a text is says nothing of whose it is.
                "projected": chosen
                and {
                    "key": chosen.key,
                    "question": chosen.question,
                    "asked": chosen.asked,
                    "numbers": list(chosen.texts),
                    "texts": sorted(chosen.texts.values()),
                },
            }
        )

    def _homework(self, student: Student) -> list[Parts]:
        theirs = {key: terms.of(student) for key, terms in self._room.homework.items()}
        return [
            {name: self._menu[key.split()[0]][name] for name in ("title", "icon")}
            | {"key": key, "due": terms.due, "open": terms.open, "asked": terms.asked}
            for key, terms in sorted(theirs.items(), key=lambda item: item[1].due)
        ]

    def _progress_of(self, student: Student) -> Raw:
        if student.number not in self._progress:
            self._progress[student.number] = Raw(encode(homework.progress(self._room, student)))
        return self._progress[student.number]

    def _grid(self, key: str, paper: Paper) -> Parts:
        rows = []
        for student in sorted(self._students, key=self._place):
            written = self._rows.setdefault(student.number, {})
            if key not in written and marks.has_row(key, student):
                who = {"number": student.number, "name": self._room.name_of(student)}
                written[key] = Raw(encode(who | marks.row(paper, student.work.get(key) or Work())))
            rows += [written[key]] if key in written else []
        return {"columns": [column._asdict() for column in paper.columns], "rows": rows}

    def _place(self, student: Student) -> tuple[str, int]:
        named = student.kind == "student" and not self._room.anonymous
        return student.name.casefold() if named else "\uffff", student.number

    def _of_class(self, part: Callable[[Activity], object]) -> Raw:
        if part not in self._pooled:
            self._pooled[part] = Raw(encode(self._activity and part(self._activity)))
        return self._pooled[part]

    @cached_property
    def _everyone(self) -> Parts:
        activity = self._activity
        return _written(
            {
                "room": self._state(activity, activity.stage if activity else None),
                "brief": activity and activity.brief() | {"round": activity.round},
            }
        )

    def _state(self, activity: Activity | None, stage: int | None) -> Parts:
        room = self._room
        shown = "code", "activity", "paused", "locked", "anonymous", "projecting", "level"
        return {name: getattr(room, name) for name in shown} | {
            "stage": stage,
            "prompts": activity and [prompt._asdict() for prompt in activity.prompts],
            "simulated": sum(student.kind == "simulated" for student in self._students),
        }

    def _me(self, student: Student, activity: Activity | None) -> Parts:
        me: Parts = {"name": student.name, "number": student.number, "seat": student.team}
        if self._room.homework and student.kind == "student":
            me |= {"passcode": student.passcode, "progress": self._progress_of(student)}
        if activity:
            guess = activity.work(student).guess
            me |= activity.own(student) | {
                "team": TEAMS[student.team],
                "guess": None if guess is None else [guess, activity.quantity.text(guess, 1)],
                "predicting": activity.may_predict(student),
                "summary": activity.summary(activity.standing(student)),
            }
        return me

    @cached_property
    def _menu(self) -> dict[str, Parts]:
        return menu.entries(self._room)

    def _entry(self, student: Student, present: bool) -> Parts:
        entry = {
            "number": student.number,
            "name": self._room.name_of(student),
            "kind": student.kind,
            "seat": student.team,
            "away": student.kind == "student" and not present,
            "moving": student.moving,
        }
        if not (activity := self._activity):
            return entry
        work = activity.work(student)
        guess = "" if work.guess is None else activity.quantity.text(work.guess, 1)
        predicting = activity.predicts and activity.stage == PREDICT
        done, note = (bool(guess), guess) if predicting else activity.progress(student)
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


def _overview(activity: Activity) -> Parts | None:
    return activity.overview()


def _written(parts: Parts) -> Parts:
    return {name: Raw(encode(part)) for name, part in parts.items()}
