"""What the teacher and the students may do in a room."""

import asyncio
import math
import secrets
import time
from random import Random
from typing import Self

from cranium.dashboard.classroom import export, hand_ins, homework, marks, menu, own, settings
from cranium.dashboard.classroom import messages as sent
from cranium.dashboard.classroom.activity import PREDICT, Activity
from cranium.dashboard.classroom.contest import export as contests
from cranium.dashboard.classroom.contest.activity import Contest
from cranium.dashboard.classroom.contest.challenges import CHALLENGES
from cranium.dashboard.classroom.homework import Assignment
from cranium.dashboard.classroom.paper import Paper
from cranium.dashboard.classroom.register import MAX_STUDENTS, Register
from cranium.dashboard.classroom.screens import Screens
from cranium.dashboard.classroom.stored import (
    ROOM,
    STUDENT,
    StoredRoom,
    Student,
    students_of,
)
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
from cranium.dashboard.storage import HOLD, Database, Documents, new_key
from cranium.engine import CraniumError, checks
from cranium.engine.errors import shown

SIMULATED = 24
SIMULATED_SECONDS = 0.5  # between their steps

_TEACHERS_ONLY = "only the teacher's link can do that"


class Classroom(Room[StoredRoom]):
    """A visitor's key is the room's secret, or a student's own."""

    KIND, STATE, MESSAGES = ROOM, StoredRoom, sent.FROM_STUDENTS | sent.FROM_THE_TEACHER
    LONGEST = 2 * own.MAX_BYTES

    def __init__(
        self, database: Database, key: str, state: StoredRoom, students: list[Student]
    ) -> None:
        super().__init__(database, key, state)
        self._register = Register(state, students)
        self.students, self.projector = students, students[0]
        self._state_changed = False  # it can be large, and a student's work leaves it as it is
        self._activities: dict[str, Activity] = {}  # those in use
        self._watched: dict[str, Paper] = {}  # the lessons whose grids the teacher is sent
        self._beat, self._random = 0, Random()
        self._take_up()

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        with database.reading() as documents:
            state = documents.get(ROOM, key, StoredRoom)
            students = students_of(documents, state) if state else []
        return cls(database, key, state, students) if state else None

    def save(self, documents: Documents) -> None:
        if self._state_changed:
            super().save(documents)
            if self.state.homework:
                documents.put(HOLD, self.key, "homework to mark", self.key)
            else:
                documents.delete(HOLD, self.key)
        for number, student in self._register.unsaved.items():
            if student:
                documents.put(STUDENT, f"{self.key} {number}", student, self.key)
            else:
                documents.delete(STUDENT, f"{self.key} {number}")
        self._register.unsaved, self._state_changed = {}, False

    @classmethod
    def missing(cls, visitor: Visitor) -> str:
        return "no room has that code; check it against the projector"

    def knows(self, visitor: Visitor) -> bool:
        return bool(self.student(visitor) or self._register.returning(visitor))

    def student(self, visitor: Visitor) -> Student | None:
        """The teacher's is the projector."""
        teaching = secrets.compare_digest(visitor.key.encode(), self.state.secret.encode())
        return self.projector if teaching else self._register.by_key.get(visitor.key)

    def step(self, visitor: Visitor) -> str | None:
        """A pause or a new stage is no new step, so that a cut-off phone's answer still counts."""
        student = self.student(visitor)
        activity = student and self._activity_of(student)
        return activity.step(student) if activity and student else None

    def clock(self, visitor: Visitor) -> Clock | None:
        student = self.student(visitor)
        activity = student and self._activity_of(student)
        hand = activity.work(student).hand if activity and student else None
        return hand.clock if hand else None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        if self.activity and (student := self.student(visitor)):
            self.activity.tick(student)
            self._changed(student)

    def screen(self, visitor: Visitor) -> Parts:
        if time.time() >= self._screens.until:
            self._take_up()
        if (student := self.student(visitor)) is self.projector:
            invitations = joining.invitations(visitor, "class", self.key)
            present = {
                one.number for v in self.present if (one := self._register.by_key.get(v.key))
            }
            return self._screens.projector(present, self._watched) | {"invitations": invitations}
        if student and isinstance(activity := self._activity_of(student), Assignment):
            return self._screens.alone(student, activity)
        if student:
            return self._screens.phone(student)
        back = self._register.returning(visitor)
        elsewhere = back and any(other.key in back.keys for other in self.present)
        return {"returning": back.name if back and not elsewhere else None}

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        student, reply = self.student(visitor), None
        if isinstance(action, sent.Simulate):
            self._simulate()
        elif student is self.projector and isinstance(action, sent.HandIn):
            writer, reply = self._register.hand_in(hand_ins.marked(action.content, self.state.own))
            self._changed(writer)
            self._state_changed = True
        elif student is self.projector and not isinstance(action, sent.Run | sent.Fill):
            self._teach(visitor, action, documents)
            self._state_changed = True
            self._take_up()
        elif not isinstance(action, sent.FROM_STUDENTS):
            raise CraniumError(_TEACHERS_ONLY)
        elif isinstance(action, sent.Join):
            self._changed(student or self._register.join(visitor, action))
            self._state_changed = True
        elif not student:
            raise CraniumError("you are no longer in this room, so that did not count")
        else:
            reply = self._study(visitor, student, action)
            self._changed(student)
        return reply

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        if self.student(visitor) is not self.projector:
            raise CraniumError(_TEACHERS_ONLY)
        room = self.state
        match question:
            case sent.Preview(key, changes):
                return settings.preview(room, key, changes)
            case sent.Look(key):
                self._paper(key)
                return {}
            case sent.Copy(key) if key in room.own:
                return {"key": key, "lesson": room.own[key]}
            case sent.Copy(key, changes):
                return {"key": "", "lesson": settings.copied(room, key, changes)}
            case sent.Download(lesson):
                return download(f"{settings.checked(lesson).slug}.lesson.json", lesson.dumps())
            case sent.Export(table):
                return self._export(table)
        return {"slips": self.activity.slips() if self.activity else []}

    def chores(self) -> Chores:
        if [one for one in self._activities.values() if one.hear(self.found)]:
            self._take_up()
        listed = self._waits(), *(one.chores() for one in self._activities.values())
        return {name: chore for chores in listed for name, chore in chores.items()}

    def _export(self, table: str) -> Parts:
        """While a contest has games left for its chores, it gives the `share` that is solved."""
        room = self.state
        if table in export.OF_MARKS:
            rows = export.OF_MARKS[table](room, self.students)
        elif table in export.OF_TRIALS:
            rows = export.OF_TRIALS[table](
                [
                    self._activities.get(key) or menu.made(key, room, self.students)
                    for key in room.stages
                    if key not in CHALLENGES
                ]
            )
        else:
            held = (self._in_use(key) for key in room.stages if key in CHALLENGES)
            played = [one for one in held if isinstance(one, Contest)]
            if (share := min((one.solved for one in played), default=1)) < 1:
                return {"share": share}
            rows = contests.TABLES[table](played)
        return download(f"class-{self.key}-{table}.csv", export.csv(rows))

    def _waits(self) -> Chores:
        """While a deadline is to come, the screens are looked at again after each minute."""
        minute, second = divmod(time.time(), 60)
        if self._rehearsing and not self.database.read_only:
            return {self._beat: lambda: asyncio.sleep(SIMULATED_SECONDS, sent.Simulate())}
        if self._screens.until < math.inf:
            return {f"minute {minute}": lambda: asyncio.sleep(61 - second)}
        return {}

    def _study(self, visitor: Visitor, student: Student, action: Action) -> Parts | None:
        activity, reply = self._activity_of(student), None
        match action:
            case sent.SignOut():
                self._register.sign_out(visitor, student)
                return None
            case sent.TurnTo(key):
                if activity:
                    activity.stop_clock(student)
                student.lesson = key if key in self.state.homework else ""
            case _ if activity:
                reply = activity.obey(student, action)
        student.player = "" if student is self.projector else visitor.player
        return reply

    def _teach(self, visitor: Visitor, action: Action, documents: Documents) -> None:
        room, activity = self.state, self.activity
        match action:
            case sent.Begin(key, changes):
                self._begin(key, changes)
            case sent.Pace(stage) if activity and room.activity:
                last = len(activity.prompts) - 1
                room.stages[activity.key] = checks.whole("stage", stage, 0, last, CraniumError)
                room.paused = room.projecting = False
                self._stop_clocks()
            case sent.Switch(name, on):
                setattr(room, name, on)
                if room.paused:
                    self._stop_clocks()
            case sent.Remove(number):
                self._remove([student for student in self.students[1:] if student.number == number])
            case sent.Move(number, on) if student := self._register.numbered(number, "student"):
                student.moving = on
                self._changed(student)
            case sent.Rehearse(on):
                self._remove(self._simulated)
                for count in range(min(SIMULATED * on, MAX_STUDENTS + 1 - len(self.students))):
                    self._register.admit(new_key(), f"Sim {count + 1}", "simulated")
            case sent.Tally() if activity:
                self._tally(activity, action)
            case sent.Submit() if isinstance(activity, Contest):
                self._submit(activity, action)
            case sent.Remember(on):
                room.remember(documents, visitor.player, on)
            case sent.Delete():
                room.remember(documents, visitor.player, False)
                documents.delete_owned(STUDENT, self.key)
                documents.delete(HOLD, self.key)
                self.delete(documents, self.key)
            case sent.Level(level):
                room.level = level
            case _:
                self._mark(action)

    def _mark(self, action: Action) -> None:
        """What a teacher does between classes."""
        room = self.state
        match action:
            case sent.Assign():
                homework.assign(room, action)
                # The first release stored no passcodes.
                self._register.unsaved |= {student.number: student for student in self.students}
            case sent.MoveDeadline():
                homework.move(room, action)
            case sent.PutAway(keys):
                room.homework = {key: it for key, it in room.homework.items() if key not in keys}
            case sent.Judge(number=number) if student := self._register.numbered(number):
                marks.judge(self._paper(action.key), student, action)
                self._changed(student)
            case sent.Project(number=number) if student := self._register.numbered(number):
                marks.project(room, self._paper(action.key), student, action)
            case sent.Keep(lesson, key):
                room.keep(settings.checked(lesson), key)
            case sent.Load(content):
                if (lesson := settings.checked(own.loads(content))) not in room.own.values():
                    room.keep(lesson)
            case sent.Drop(key) if not room.has_asked(key):
                room.own.pop(key, None)

    def _take_up(self) -> None:
        """Whatever the teacher has done may change every screen."""
        room = self.state
        key = room.activity or room.finished
        self._activities = {
            name: activity
            for name, activity in self._activities.items()
            if name in (key, *room.homework) and activity.round == room.rounds.get(name, 0)
        }
        self.activity = self._in_use(key) if key else None
        self._screens = Screens(room, self.students, self.activity if room.activity else None)
        at_work = (room.activity and not room.paused) or room.homework
        self._rehearsing = bool(at_work and self._simulated)

    def _in_use(self, key: str) -> Activity:
        if key not in self._activities:
            self._activities[key] = menu.made(key, self.state, self.students)
        return self._activities[key]

    def _activity_of(self, student: Student) -> Activity | None:
        return (
            self._in_use(student.lesson) if student.lesson in self.state.homework else self.activity
        )

    def _paper(self, key: str) -> Paper:
        if key not in self.state.settings:
            raise CraniumError(f"this room has asked no lesson {shown(key)}")
        if key not in self._watched:
            self._watched[key] = Paper.of(self.state, key)
        return self._watched[key]

    def _changed(self, student: Student) -> None:
        self._register.unsaved[student.number] = student
        self._screens.forget(student)
        for activity in self._activities.values():
            activity.forget(student)

    def _begin(self, key: str, changes: sent.Changes | None) -> None:
        room = self.state
        if key not in ("", *menu.entries(room)):
            raise CraniumError(f"no activity is named {shown(key)}")
        if key not in ("", *menu.OTHERS) and (changes is not None or key not in room.stages):
            link = settings.usable(settings.proposed(room, key, changes or {}))
            coming = room.next_round(key)
            if key in room.stages:
                room.put_aside(key, self.students)
                self._register.unsaved |= {student.number: student for student in self.students}
                self._watched.pop(key, None)
                room.projected = None
            room.settings[key], room.rounds[key] = settings.stored(link), coming
        self._stop_clocks()
        room.finished = room.activity or room.finished
        room.activity, room.paused, room.projecting = key, False, False
        if key:
            room.stages.setdefault(key, PREDICT)
            for student in self.students:
                if student.lesson:
                    student.lesson = ""
                    self._changed(student)

    def _tally(self, activity: Activity, tally: sent.Tally) -> None:
        """A group that is given only by its name keeps whatever is left blank."""
        name, group = self._group(tally.name, tally.number)
        work = activity.typed(tally.guess, tally.tallies)
        group = group or self._register.admit(new_key(), name, "typed")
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

    def _submit(self, contest: Contest, submit: sent.Submit) -> None:
        (name, group), entry = self._group(submit.group), contest.checked(submit)
        contest.enter(group := group or self._register.admit(new_key(), name, "typed"), entry)
        self._changed(group)

    def _group(self, given: str, number: int | None = None) -> tuple[str, Student | None]:
        """A name for a group without a phone, and the group if it is here already."""
        with in_box("name"):
            namesake = self._register.named(name := joining.nickname(given))
        group = namesake if number is None else self._register.numbered(number, "typed")
        if namesake and (namesake is not group or namesake.kind != "typed"):
            raise BoxError("name", f"{shown(namesake.name)} is taken; give the group another name")
        return name, group

    def _simulate(self) -> None:
        steps, simulated = 0, self._simulated
        room = self.state
        keys = [room.activity] if room.activity and not room.paused else []
        activities = list(map(self._in_use, [*keys, *room.homework]))
        for student in self._random.sample(simulated, len(simulated)):
            waiting = steps >= SIMULATED // 2
            if not waiting and any(one.rehearse(student, self._random) for one in activities):
                self._changed(student)
                steps += 1
        self._beat, self._rehearsing = self._beat + 1, steps > 0

    def _remove(self, leaving: list[Student]) -> None:
        for student in leaving:
            self._register.remove(student)
        for activity in self._activities.values() if leaving else ():
            activity.recount()

    def _stop_clocks(self) -> None:
        for student in self.students:
            if self.activity and self.activity.stop_clock(student):
                self._changed(student)

    @property
    def _simulated(self) -> list[Student]:
        return [student for student in self.students if student.kind == "simulated"]
