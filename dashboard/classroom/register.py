"""Who is in a room, and how each of them gets back in."""

import re
import secrets

from cranium.dashboard.classroom import marks
from cranium.dashboard.classroom.activity import PREDICT
from cranium.dashboard.classroom.hand_ins import HandIn
from cranium.dashboard.classroom.messages import Join
from cranium.dashboard.classroom.stored import TEAMS, Kind, StoredRoom, Student
from cranium.dashboard.rooms import BoxError, Parts, Visitor, in_box, joining
from cranium.dashboard.storage import new_key
from cranium.engine import CraniumError
from cranium.engine.errors import shown

MAX_STUDENTS = 200
MAX_DEVICES = 5  # for one student


class Register:
    """The first of the `students` is the projector."""

    def __init__(self, room: StoredRoom, students: list[Student]) -> None:
        if not students or students[0].kind != "projector":
            students.insert(0, Student(new_key(), 0, "Projector", "projector"))
        self.room, self.students = room, students
        self.by_key = {key: student for student in students for key in student.keys}
        self.unsaved: dict[int, Student | None] = {}  # None for one who has left

    def returning(self, visitor: Visitor) -> Student | None:
        return next((s for s in reversed(self.students) if s.player == visitor.player), None)

    def named(self, name: str) -> Student | None:
        return next((s for s in self.students if s.name.casefold() == name.casefold()), None)

    def numbered(self, number: int, kind: Kind | None = None) -> Student | None:
        found = next((student for student in self.students if student.number == number), None)
        return found if found and kind in (None, found.kind) else None

    def join(self, visitor: Visitor, join: Join) -> Student:
        if not visitor.key:
            raise CraniumError("this page has no key; reload it")
        with in_box("name"):
            student = self.named(name := joining.nickname(join.name))
        if student and student.moving:
            self._rekey(student, [visitor.key])
            student.moving, student.passcode = False, joining.letters()
        elif student and (student.player == visitor.player or _passes(visitor, student, join)):
            self._rekey(student, [visitor.key, *student.keys])
        elif student and student.kind == "student" and self.room.homework:
            raise BoxError(
                "passcode",
                f"somebody here is already {shown(student.name)}; if that is you, give your "
                "passcode, and if not, choose another nickname",
            )
        elif self.room.locked:
            raise CraniumError("this room is locked; ask your teacher to let you in")
        elif student:
            raise BoxError(
                "name",
                f"somebody here is already {shown(student.name)}; choose another nickname, or "
                "if that is you, ask your teacher to move you to this phone",
            )
        else:
            student = self.admit(visitor.key, name, "student")
        student.player = visitor.player
        return student

    def hand_in(self, file: HandIn) -> tuple[Student, Parts]:
        """Gives whose it is, and what the teacher is told."""
        room, key, name, count = self.room, file.sheet(self.room), file.name, 1
        namesake = re.compile(re.escape(name.casefold()) + r"( \(\d+\))?").fullmatch
        for one in self.students:
            if (held := one.work.get(key)) and held.handed_in and namesake(one.name.casefold()):
                if held.carries_on(file.work):
                    return one, {"key": key, "known": True}
                if file.work.carries_on(held):
                    for question, answer in held.answers.items():
                        file.work.answers[question].right = answer.right  # the teacher's own marks
                    one.work[key] = file.work
                    note = f"this takes the place of the earlier file of {shown(one.name)}"
                    return one, {"key": key, "known": False, "note": note}
        room.make_room(key not in room.stages)
        while (student := self.named(name)) and (
            student.kind != "student" or marks.has_row(key, student)
        ):
            name = f"{file.name} ({(count := count + 1)})"
        student = student or self.admit(new_key(), name, "student")
        room.stages[key], room.settings[key], student.work[key] = PREDICT, file.settings, file.work
        note = f"{shown(file.name)} is taken, so this is {shown(name)}" if count > 1 else ""
        return student, {"key": key, "known": False, "note": note}

    def admit(self, key: str, name: str, kind: Kind) -> Student:
        if len(self.students) > MAX_STUDENTS:
            raise CraniumError(f"this room has its limit of {MAX_STUDENTS} students")
        teams = [student.team for student in self.students if student.kind == kind]
        self.room.joined += 1
        team = min(range(len(TEAMS)), key=teams.count)
        self.by_key[key] = student = Student(key, self.room.joined, name, kind, team)
        self.students.append(student)
        self.unsaved[student.number] = student
        return student

    def sign_out(self, visitor: Visitor, student: Student) -> None:
        self._rekey(student, [key for key in student.keys if key != visitor.key])
        student.player = ""

    def remove(self, student: Student) -> None:
        self.students.remove(student)
        for key in student.keys:
            del self.by_key[key]
        self.unsaved[student.number] = None
        if self.room.projected:
            self.room.projected.texts.pop(student.number, None)

    def _rekey(self, student: Student, keys: list[str]) -> None:
        for key in student.keys:
            del self.by_key[key]
        student.key, *student.other_keys = keys[:MAX_DEVICES] or [new_key()]
        self.by_key |= dict.fromkeys(student.keys, student)


def _passes(visitor: Visitor, student: Student, join: Join) -> bool:
    """Whether they gave the student's passcode. A wrong one is refused."""
    if student.kind != "student" or not (given := "".join(join.passcode.upper().split())):
        return False
    joining.WRONG_CODES.check(visitor.address)
    if not secrets.compare_digest(given.encode(), student.passcode.encode()):
        joining.WRONG_CODES.spend(visitor.address)
        raise BoxError("passcode", "that passcode is wrong; if you have lost it, ask your teacher")
    return True
