"""A room and its students, as they are stored."""

import secrets
import time
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from cranium.dashboard.storage import Documents, new_key
from cranium.engine import CraniumError

FORMAT = 2
MAX_QUESTIONS = 100  # in one room
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and no I or O to misread
CODE_LENGTH = 5
TEAMS = ("Owls", "Foxes")

Kind = Literal["student", "simulated", "typed", "projector"]


@dataclass
class Work:
    """One student's part in one activity. Trials follow from the seed, so their count will do."""

    guess: float | None = None
    trials: int = 0
    watched: bool = False  # whether the latest trial was run alone
    tallies: dict[str, int] = field(default_factory=dict)
    choices: dict[str, int] = field(default_factory=dict)  # the first, for each check question
    scores: list[dict[str, Any]] = field(default_factory=list)  # a `Score` for each finished hand
    hand: dict[str, Any] | None = None


@dataclass
class Student:
    """Or whatever else has results of its own: a group's typed tallies, or the projector."""

    key: str  # only the student's browser has it
    number: int  # also their random stream, so it is never used again
    name: str
    kind: Kind = "student"
    team: int = 0
    moving: bool = False  # the next phone to give this nickname takes their place
    obeyed: list[str] = field(default_factory=list)  # their latest messages' ids
    work: dict[str, Work] = field(default_factory=dict)  # by activity


@dataclass
class Room:
    code: str
    secret: str
    seed: int
    opened: float
    joined: int = 0
    activity: str = ""
    stages: dict[str, int] = field(default_factory=dict)  # of each activity that has been begun
    settings: dict[str, dict[str, str]] = field(default_factory=dict)  # of each lesson among them
    rounds: dict[str, int] = field(default_factory=dict)  # how often each was started again
    paused: bool = False
    locked: bool = False
    anonymous: bool = False
    obeyed: list[str] = field(default_factory=list)
    format: int = FORMAT

    @property
    def small_seed(self) -> int:
        """For shuffling options and drawing teams. A link may hold it: it tells no trial."""
        return self.seed % 1000

    def next_round(self, key: str) -> int:
        return self.rounds.get(key, 0) + (key in self.stages)

    def put_aside(self, key: str, students: list[Student]) -> None:
        """Keep a lesson's round for the exports, under a key such as `rally 0`."""
        if len(self.stages) >= MAX_QUESTIONS:
            raise CraniumError(
                f"this room has its limit of {MAX_QUESTIONS} questions; open another"
            )
        self.rounds.setdefault(key, 0)
        aside = f"{key} {self.rounds[key]}"
        tables: list[dict[str, Any]] = [self.stages, self.settings, self.rounds]
        for table in tables + [student.work for student in students]:
            if key in table:
                table[aside] = table.pop(key)


def open_room(documents: Documents) -> Room:
    taken = documents.owned("room", "")
    while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in taken:
        pass
    room = Room(code, new_key(), secrets.randbits(62), time.time())
    save_room(documents, room)
    return room


def find_room(documents: Documents, code: str) -> Room | None:
    stored = documents.get("room", code)
    return _room(stored) if stored else None


def all_rooms(documents: Documents) -> list[Room]:
    """The newest first."""
    return sorted(map(_room, documents.owned("room", "").values()), key=lambda room: -room.opened)


def students_of(documents: Documents, room: Room) -> list[Student]:
    students = [
        Student(**stored | {"work": {key: Work(**work) for key, work in stored["work"].items()}})
        for stored in documents.owned("student", room.code).values()
    ]
    return sorted(students, key=lambda student: student.number)


def save_room(documents: Documents, room: Room) -> None:
    documents.put("room", room.code, asdict(room))


def save_student(documents: Documents, room: Room, number: int, student: Student | None) -> None:
    """None deletes the student with that number."""
    if student:
        stored = vars(student) | {"work": {key: vars(work) for key, work in student.work.items()}}
        documents.put("student", f"{room.code} {number}", stored, room.code)
    else:
        documents.delete("student", f"{room.code} {number}")


def delete_room(documents: Documents, room: Room) -> None:
    for key in documents.owned("student", room.code):
        documents.delete("student", key)
    documents.delete("room", room.code)


def _room(stored: dict[str, Any]) -> Room:
    if stored["format"] > FORMAT:
        raise CraniumError(f"room {stored['code']} is from a newer release; upgrade Cranium Lab")
    stored.pop("saves", None)  # 0.1.0 counted them
    return Room(**stored)
