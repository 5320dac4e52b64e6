"""What the teacher and the students may do in a room."""

import asyncio
import secrets
from random import Random
from typing import Self

from cranium.dashboard.classroom import export, real_cards, settings
from cranium.dashboard.classroom import messages as sent
from cranium.dashboard.classroom.activity import PREDICT, Activity
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.screens import Screens
from cranium.dashboard.classroom.stored import (
    ROOM,
    STUDENT,
    TEAMS,
    Kind,
    StoredRoom,
    Student,
    students_of,
)
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms import (
    Action,
    BoxError,
    Chores,
    Clock,
    Parts,
    Question,
    Room,
    Visitor,
    download,
    in_box,
    joining,
)
from cranium.dashboard.storage import Database, Documents, new_key
from cranium.engine import CraniumError, checks
from cranium.engine.errors import shown

MAX_STUDENTS = 200
SIMULATED = 24
SIMULATED_SECONDS = 0.5  # between their steps

_TEACHERS_ONLY = "only the teacher's link can do that"


class Classroom(Room[StoredRoom]):
    """A visitor's key is the room's secret, or a student's own."""

    KIND, STATE, MESSAGES = ROOM, StoredRoom, sent.FROM_STUDENTS | sent.FROM_THE_TEACHER

    def __init__(
        self, database: Database, key: str, state: StoredRoom, students: list[Student]
    ) -> None:
        super().__init__(database, key, state)
        if not students or students[0].kind != "projector":
            students.insert(0, Student(new_key(), 0, "Projector", "projector"))
        self.students, self.projector = students, students[0]
        self._by_key = {student.key: student for student in students}
        self._unsaved: dict[int, Student | None] = {}  # None for one who has left
        self._beat, self._random = 0, Random()
        self._take_up()

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        with database.reading() as documents:
            state = documents.get(ROOM, key, StoredRoom)
            students = students_of(documents, state) if state else []
        return cls(database, key, state, students) if state else None

    def save(self, documents: Documents) -> None:
        super().save(documents)
        for number, student in self._unsaved.items():
            if student:
                documents.put(STUDENT, f"{self.key} {number}", student, self.key)
            else:
                documents.delete(STUDENT, f"{self.key} {number}")
        self._unsaved = {}

    @classmethod
    def missing(cls, visitor: Visitor) -> str:
        return "no room has that code; check it against the projector"

    def knows(self, visitor: Visitor) -> bool:
        return bool(self.student(visitor) or self._returning(visitor))

    def student(self, visitor: Visitor) -> Student | None:
        """The teacher's is the projector."""
        teaching = secrets.compare_digest(visitor.key.encode(), self.state.secret.encode())
        return self.projector if teaching else self._by_key.get(visitor.key)

    def step(self, visitor: Visitor) -> str | None:
        """A pause or a new stage is no new step, so that a cut-off phone's answer still counts."""
        student = self.student(visitor)
        return self.activity.step(student) if self.activity and student else None

    def clock(self, visitor: Visitor) -> Clock | None:
        student = self.student(visitor)
        hand = self.activity.work(student).hand if self.activity and student else None
        return hand.clock if hand else None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        if self.activity and (student := self.student(visitor)):
            self.activity.tick(student)
            self._changed(student)

    def screen(self, visitor: Visitor) -> Parts:
        if (student := self.student(visitor)) is self.projector:
            invitations = joining.invitations(visitor, "class", self.key)
            present = {other.key for other in self.present}
            return self._screens.projector(present) | {"invitations": invitations}
        if student:
            return self._screens.phone(student)
        back = self._returning(visitor)
        elsewhere = back and any(other.key == back.key for other in self.present)
        return {"returning": back.name if back and not elsewhere else None}

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> None:
        student = self.student(visitor)
        if isinstance(action, sent.Simulate):
            self._simulate()
        elif student is self.projector and not isinstance(action, sent.Run):
            self._teach(visitor, action, documents)
            self._take_up(self.activity)
        elif not isinstance(action, sent.FROM_STUDENTS):
            raise CraniumError(_TEACHERS_ONLY)
        elif isinstance(action, sent.Join):
            self._changed(student or self._join(visitor, action.name))
        elif not student:
            raise CraniumError("you are no longer in this room, so that did not count")
        elif self.activity:
            self.activity.obey(student, action)
            student.player = "" if student is self.projector else visitor.player
            self._changed(student)

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        if self.student(visitor) is not self.projector:
            raise CraniumError(_TEACHERS_ONLY)
        match question:
            case sent.Preview(key, changes):
                return settings.preview(self.state, key, changes)
            case sent.Export(table):
                activities = [self._made(key, self.activity) for key in self.state.stages]
                return download(f"class-{self.key}-{table}.csv", export.csv(table, activities))
        return {"slips": self.activity.slips() if self.activity else []}

    def chores(self) -> Chores:
        if not self._rehearsing or self.database.read_only:
            return {}
        return {self._beat: lambda: asyncio.sleep(SIMULATED_SECONDS, sent.Simulate())}

    def _teach(self, visitor: Visitor, action: Action, documents: Documents) -> None:
        room, activity = self.state, self.activity
        match action:
            case sent.Begin(key, changes):
                self._begin(key, changes)
            case sent.Pace(stage) if activity and room.activity:
                last = len(activity.prompts) - 1
                room.stages[activity.key] = checks.whole("stage", stage, 0, last, CraniumError)
                room.paused = False
                self._stop_clocks()
            case sent.Switch(name, on):
                setattr(room, name, on)
                if room.paused:
                    self._stop_clocks()
            case sent.Remove(number):
                self._remove([student for student in self.students[1:] if student.number == number])
            case sent.Move(number, on) if student := self._numbered(number, "student"):
                student.moving = on
                self._changed(student)
            case sent.Rehearse(on):
                self._remove(self._simulated)
                for count in range(min(SIMULATED * on, MAX_STUDENTS + 1 - len(self.students))):
                    self._admit(new_key(), f"Sim {count + 1}", "simulated")
            case sent.Tally() if activity:
                self._tally(activity, action)
            case sent.Remember(on):
                room.remember(documents, visitor.player, on)
            case sent.Delete():
                room.remember(documents, visitor.player, False)
                documents.delete_owned(STUDENT, self.key)
                self.delete(documents, self.key)

    def _take_up(self, kept: Activity | None = None) -> None:
        """Whatever the teacher has done may change every screen."""
        room = self.state
        key = room.activity or room.finished
        self.activity = self._made(key, kept) if key else None
        self._screens = Screens(room, self.students, self.activity if room.activity else None)
        self._rehearsing = bool(room.activity and self._simulated and not room.paused)

    def _made(self, key: str, kept: Activity | None) -> Activity:
        if kept and (kept.key, kept.round) == (key, self.state.rounds.get(key, 0)):
            return kept
        kind = real_cards.RealCards if key == real_cards.KEY else Experiment
        return kind(key, self.state, self.students)

    def _changed(self, student: Student) -> None:
        self._unsaved[student.number] = student
        self._screens.forget(student)
        if self.activity:
            self.activity.forget(student)

    def _begin(self, key: str, changes: sent.Changes | None) -> None:
        room = self.state
        if key not in ("", real_cards.KEY, *LESSONS):
            raise CraniumError(f"no activity is named {shown(key)}")
        if key in LESSONS and (changes is not None or key not in room.stages):
            link, coming = settings.proposed(room, key, changes or {}), room.next_round(key)
            if link.lesson.why_not:
                raise CraniumError(link.lesson.why_not)
            if key in room.stages:
                room.put_aside(key, self.students)
                self._unsaved |= {student.number: student for student in self.students}
            room.settings[key], room.rounds[key] = settings.stored(link), coming
        self._stop_clocks()
        room.finished = room.activity or room.finished
        room.activity, room.paused = key, False
        if key:
            room.stages.setdefault(key, PREDICT)

    def _join(self, visitor: Visitor, given: str) -> Student:
        if not visitor.key:
            raise CraniumError("this page has no key; reload it")
        with in_box("name"):
            student = self._named(name := joining.nickname(given))
        if student and (student.moving or student.player == visitor.player):
            del self._by_key[student.key]
            self._by_key[visitor.key], student.key, student.moving = student, visitor.key, False
        elif self.state.locked:
            raise CraniumError("this room is locked; ask your teacher to let you in")
        elif student:
            raise BoxError(
                "name",
                f"somebody here is already {shown(student.name)}; choose another nickname, or "
                "if that is you, ask your teacher to move you to this phone",
            )
        else:
            student = self._admit(visitor.key, name, "student")
        student.player = visitor.player
        return student

    def _tally(self, activity: Activity, tally: sent.Tally) -> None:
        """A group that is given only by its name keeps whatever is left blank."""
        with in_box("name"):
            namesake = self._named(name := joining.nickname(tally.name))
        group = namesake if tally.number is None else self._numbered(tally.number, "typed")
        if namesake and (namesake is not group or namesake.kind != "typed"):
            raise BoxError("name", f"{shown(namesake.name)} is taken; give the group another name")
        work = activity.typed(tally.guess, tally.tallies)
        group = group or self._admit(new_key(), name, "typed")
        if tally.number is None:
            before = activity.work(group)
            work.guess = before.guess if work.guess is None else work.guess
            work.tallies = work.tallies or before.tallies
        else:
            group.name = name
        group.work[activity.key] = work
        group.team = group.team if tally.team is None else tally.team
        self._changed(group)
        activity.recount()

    def _simulate(self) -> None:
        steps, simulated = 0, self._simulated
        for student in self._random.sample(simulated, len(simulated)):
            waiting = steps >= SIMULATED // 2
            if self.activity and not waiting and self.activity.rehearse(student, self._random):
                self._changed(student)
                steps += 1
        self._beat, self._rehearsing = self._beat + 1, steps > 0

    def _admit(self, key: str, name: str, kind: Kind) -> Student:
        if len(self.students) > MAX_STUDENTS:
            raise CraniumError(f"this room has its limit of {MAX_STUDENTS} students")
        teams = [student.team for student in self.students if student.kind == kind]
        self.state.joined += 1
        team = min(range(len(TEAMS)), key=teams.count)
        self._by_key[key] = student = Student(key, self.state.joined, name, kind, team)
        self.students.append(student)
        self._changed(student)
        return student

    def _remove(self, leaving: list[Student]) -> None:
        for student in leaving:
            self.students.remove(student)
            del self._by_key[student.key]
            self._unsaved[student.number] = None
        if leaving and self.activity:
            self.activity.recount()

    def _stop_clocks(self) -> None:
        for student in self.students:
            if self.activity and self.activity.stop_clock(student):
                self._changed(student)

    @property
    def _simulated(self) -> list[Student]:
        return [student for student in self.students if student.kind == "simulated"]

    def _returning(self, visitor: Visitor) -> Student | None:
        return next((s for s in reversed(self.students) if s.player == visitor.player), None)

    def _named(self, name: str) -> Student | None:
        return next((s for s in self.students if s.name.casefold() == name.casefold()), None)

    def _numbered(self, number: int, kind: Kind) -> Student | None:
        return next((s for s in self.students if (s.number, s.kind) == (number, kind)), None)
