"""A room and its students, as they are stored."""

from typing import Any, Literal

from msgspec import Struct

from cranium.dashboard.cards.hand import Hand
from cranium.dashboard.storage import Documents
from cranium.engine import CraniumError

ROOM, STUDENT, LINK = "room", "student", "teacher link"  # kinds of document
FORMAT = 3  # format 2 reads as this one, with its clocks stopped
MAX_QUESTIONS = 100  # in one room
TEAMS = ("Owls", "Foxes")

Kind = Literal["student", "simulated", "typed", "projector"]


class StudentHand(Hand, kw_only=True):
    number: int
    deck: int


class Played(Struct):
    """A finished hand."""

    deck: int
    character: int
    marks: list[bool]
    cards: list[str]


class Work(Struct):
    """One student's part in one activity. Trials follow from the seed, so their count will do."""

    guess: float | None = None
    trials: int = 0
    watched: bool = False  # whether the latest trial was run alone
    tallies: dict[str, int] = {}
    choices: dict[str, int] = {}  # the first, for each check question
    scores: list[Played] = []
    hand: StudentHand | None = None


class Student(Struct):
    """Or whatever else has results of its own: a group's typed tallies, or the projector."""

    key: str  # only the student's browser has it
    number: int  # also their random stream, so it is never used again
    name: str
    kind: Kind = "student"
    team: int = 0
    player: str = ""  # their cookie, which gets them back in if the browser loses the key
    moving: bool = False  # the next phone to give this nickname takes their place
    work: dict[str, Work] = {}  # by activity


class StoredRoom(Struct):
    code: str
    secret: str
    seed: int
    opened: float
    joined: int = 0
    activity: str = ""
    finished: str = ""  # until the next one begins, it takes answers that were held up
    stages: dict[str, int] = {}  # of each activity that has been begun
    settings: dict[str, dict[str, str]] = {}  # of each lesson among them
    rounds: dict[str, int] = {}  # how often each was started again
    paused: bool = False
    locked: bool = False
    anonymous: bool = False
    format: int = FORMAT

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise CraniumError(f"room {self.code} is from a newer release; upgrade Cranium Lab")
        self.format = FORMAT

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

    def remember(self, documents: Documents, player: str, on: bool = True) -> None:
        """Put the room among the "Your rooms" of the browser with this cookie, or take it out."""
        if on:
            documents.put(LINK, f"{self.code} {player}", (self.code, self.secret), player)
        else:
            documents.delete(LINK, f"{self.code} {player}")


def all_rooms(documents: Documents) -> list[StoredRoom]:
    """The newest first."""
    return sorted(documents.owned(ROOM, "", StoredRoom).values(), key=lambda room: -room.opened)


def students_of(documents: Documents, room: StoredRoom) -> list[Student]:
    return sorted(documents.owned(STUDENT, room.code, Student).values(), key=lambda s: s.number)
