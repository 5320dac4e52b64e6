"""What the teacher and the students may do in a room. No network, so it is tested without one."""

import secrets
import unicodedata
from dataclasses import asdict
from random import Random
from typing import Any, NamedTuple

from cranium.dashboard.classroom import export, real_cards, settings
from cranium.dashboard.classroom import room as stored
from cranium.dashboard.classroom.activity import PREDICT, Activity, Message
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.room import TEAMS, Kind, Room, Student
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.storage import Documents, new_key
from cranium.engine import CraniumError, checks
from cranium.engine.errors import shown

MAX_STUDENTS = 200
LONGEST_NAME = 20
SIMULATED = 24
REMEMBERED = 40  # message ids; a browser holds fewer than this unanswered

_SWITCHES = ("paused", "locked", "anonymous")


def menu() -> list[list[str]]:
    return [
        *([lesson.key, lesson.title, lesson.idea, lesson.icon] for lesson in LESSONS.values()),
        [real_cards.KEY, real_cards.TITLE, real_cards.IDEA, real_cards.ICON],
    ]


class Visitor(NamedTuple):
    key: str
    teaching: bool  # whether they say that the key is the teacher's


class Classroom:
    """A message names its `id`, and is obeyed once however often it arrives."""

    def __init__(self, room: Room, students: list[Student]) -> None:
        self.room, self.students, self.deleted = room, students, False
        if not students or students[0].kind != "projector":
            students.insert(0, Student(new_key(), 0, "Projector", "projector"))
        self.projector = students[0]
        self._activity: Activity | None = None
        self._unsaved: set[int] = set()
        self._saved = asdict(room)
        self._random = Random()

    @property
    def activity(self) -> Activity | None:
        if not self.room.activity:
            return None
        self._activity = self._made(self.room.activity)
        return self._activity

    @property
    def unsaved(self) -> bool:
        return bool(self.deleted or self._unsaved or self._saved != asdict(self.room))

    @property
    def pace(self) -> tuple[object, ...]:
        """When this changes, so does every student's own screen."""
        room, key = self.room, self.room.activity
        return key, room.rounds.get(key), room.stages.get(key), room.paused

    def is_teacher(self, visitor: Visitor) -> bool:
        return visitor.teaching and secrets.compare_digest(visitor.key, self.room.secret)

    def knows(self, visitor: Visitor) -> bool:
        return self.is_teacher(visitor) or self.student(visitor) is not None

    def student(self, visitor: Visitor) -> Student | None:
        return next((student for student in self.students if student.key == visitor.key), None)

    def obey(self, visitor: Visitor, message: Message) -> Plain:
        """Gives what only the sender gets, such as a file."""
        student, reply = self.student(visitor), Plain()
        sender = self.room if self.is_teacher(visitor) else student
        name = str(message.get("id"))[:32]
        if message.get("do") == "look" or (sender and name in sender.obeyed):
            return reply
        if sender is self.room:
            reply = self._teach(message)
        elif student:
            self._study(student, message)
        elif message.get("do") == "join":
            self._join(visitor.key, message.get("name"))
        if sender and not reply:
            sender.obeyed = [*sender.obeyed, name][-REMEMBERED:]
        return reply

    def rest(self, student: Student) -> None:
        """Stop their clock: their phone has gone dark, or the teacher wants the room."""
        if self.activity and self.activity.rest(student):
            self._unsaved.add(student.number)

    def rehearse(self) -> bool:
        """Let some of the simulated students take a step. False once none has any to take."""
        if not (activity := self.activity) or self.room.paused:
            return False
        simulated = [student for student in self.students if student.kind == "simulated"]
        steps = 0
        for student in self._random.sample(simulated, len(simulated)):
            if steps < SIMULATED // 2 and activity.rehearse(student, self._random):
                self._unsaved.add(student.number)
                steps += 1
        return steps > 0

    def save(self, documents: Documents) -> None:
        self.deleted |= not documents.has("room", self.room.code)  # it was pruned meanwhile
        if self.deleted:
            stored.delete_room(documents, self.room)
            return
        stored.save_room(documents, self.room)
        by_number = {student.number: student for student in self.students}
        for number in self._unsaved:
            stored.save_student(documents, self.room, number, by_number.get(number))
        self._unsaved, self._saved = set(), asdict(self.room)

    def _study(self, student: Student, message: Message) -> None:
        activity, action = self.activity, message.get("do")
        if not activity or not activity.is_meant(message):
            return
        if action == "rest":
            self.rest(student)
        elif not self.room.paused or student is self.projector:
            if action == "predict":
                activity.predict(student, message.get("value"))
            else:
                activity.obey(student, message)
            self._unsaved.add(student.number)

    def _teach(self, message: Message) -> Plain:
        room, activity = self.room, self.activity
        match message:
            case {"do": "begin", "key": str(key)} if key in ("", *(key for key, *_ in menu())):
                self._begin(key, message.get("changes"))
            case {"do": "preview", "key": str(key), "changes": changes} if key in LESSONS:
                return {"preview": settings.preview(room, key, changes)}
            case {"do": "pace", "stage": stage} if activity:
                last = len(activity.stages) - 1
                if activity.is_meant(message):
                    room.stages[activity.key] = checks.whole("stage", stage, 0, last, CraniumError)
                    room.paused = False
                    self._rest_all()
            case {"do": "switch", "name": str(name), "on": bool(on)} if name in _SWITCHES:
                setattr(room, name, on)
                if room.paused:
                    self._rest_all()
            case {"do": "remove", "number": int(number)}:
                self._remove([student for student in self.students[1:] if student.number == number])
            case {"do": "move", "number": int(number)}:
                for student in self.students:
                    if student.number == number and student.kind == "student":
                        student.moving = True
                        self._unsaved.add(number)
            case {"do": "rehearse", "on": bool(on)}:
                self._remove([student for student in self.students if student.kind == "simulated"])
                for count in range(min(SIMULATED * on, MAX_STUDENTS + 1 - len(self.students))):
                    self._admit(new_key(), f"Sim {count + 1}", "simulated")
            case {"do": "tally"} if activity and activity.is_meant(message):
                self._tally(activity, message)
            case {"do": "slips"} if activity:
                return {"slips": activity.slips()}
            case {"do": "export", "table": str(table)} if table in export.TABLES:
                text = export.TABLES[table]([self._made(key) for key in room.stages])
                return {"download": {"name": f"class-{room.code}-{table}.csv", "text": text}}
            case {"do": "delete"}:
                self.deleted = True
            case {"do": "run"}:
                self._study(self.projector, message)
        return {}

    def _begin(self, key: str, changes: Any) -> None:
        """An activity carries on where it was, unless `changes` make it a new question."""
        room = self.room
        if key in LESSONS and (changes is not None or key not in room.stages):
            self._pose(key, {} if changes is None else changes)
        self._rest_all()
        room.activity, room.paused = key, False
        if key:
            room.stages.setdefault(key, PREDICT)

    def _pose(self, key: str, changes: Any) -> None:
        room, link = self.room, settings.proposed(self.room, key, changes)
        if link.lesson.why_not:
            raise CraniumError(link.lesson.why_not)
        coming = room.next_round(key)
        if key in room.stages:
            room.put_aside(key, self.students)
            self._unsaved.update(student.number for student in self.students)
        room.settings[key], room.rounds[key] = settings.stored(link), coming
        room.stages[key] = PREDICT

    def _join(self, key: str, given: Any) -> None:
        name = _nickname(given)
        namesake = self._named(name)
        if namesake and namesake.moving:
            namesake.key, namesake.moving = key, False
            self._unsaved.add(namesake.number)
        elif self.room.locked:
            raise CraniumError("this room is locked; ask your teacher to let you in")
        elif namesake:
            raise CraniumError(
                f"somebody here is already {shown(namesake.name)}; choose another nickname, or "
                "if that is you, ask your teacher to move you to this phone"
            )
        else:
            self._admit(key, name, "student")

    def _tally(self, activity: Activity, message: Message) -> None:
        """A group's tallies replace any that it had, so typing them again is a correction."""
        name = _nickname(message.get("name"))
        work = activity.typed(message.get("guess"), message.get("tallies"))
        team = checks.whole("team", message.get("team", 0), 0, len(TEAMS) - 1, CraniumError)
        group = self._named(name) or self._admit(new_key(), name, "typed")
        if group.kind != "typed":
            raise CraniumError(f"{shown(group.name)} is taken; give the group another name")
        group.work[activity.key] = work
        if "team" in message:
            group.team = team
        self._unsaved.add(group.number)
        activity.recount()

    def _admit(self, key: str, name: str, kind: Kind) -> Student:
        if len(self.students) > MAX_STUDENTS:
            raise CraniumError(f"this room has its limit of {MAX_STUDENTS} students")
        teams = [student.team for student in self.students if student.kind == kind]
        self.room.joined += 1
        student = Student(
            key, self.room.joined, name, kind, min(range(len(TEAMS)), key=teams.count)
        )
        self.students.append(student)
        self._unsaved.add(student.number)
        return student

    def _remove(self, leaving: list[Student]) -> None:
        for student in leaving:
            self.students.remove(student)
            self._unsaved.add(student.number)
        if leaving and self.activity:
            self.activity.recount()

    def _rest_all(self) -> None:
        for student in self.students:
            self.rest(student)

    def _named(self, name: str) -> Student | None:
        return next((s for s in self.students if s.name.casefold() == name.casefold()), None)

    def _made(self, key: str) -> Activity:
        kept = self._activity
        if kept and (kept.key, kept.round) == (key, self.room.rounds.get(key, 0)):
            return kept
        kind = real_cards.RealCards if key == real_cards.KEY else Experiment
        return kind(key, self.room, self.students)


def _nickname(given: Any) -> str:
    text = unicodedata.normalize("NFKC", given) if isinstance(given, str) else ""
    # Joiners hold some scripts and emoji together. Other unseen characters only disguise a name.
    kept = (c for c in " ".join(text.split()) if c.isprintable() or c in "\u200c\u200d")
    name = "".join(kept).strip(" \u200c\u200d")
    if not 1 <= len(name) <= LONGEST_NAME:
        raise CraniumError(f"a name has 1 to {LONGEST_NAME} characters")
    return name
