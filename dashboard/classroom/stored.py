"""A room and its students, as they are stored."""

import time
from typing import Any, Literal

from msgspec import Struct, field

from cranium.dashboard.cards.hand import Hand
from cranium.dashboard.classroom.own import OwnLesson
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms import joining
from cranium.dashboard.storage import Documents
from cranium.engine import CraniumError

ROOM, STUDENT, LINK = "room", "student", "teacher link"  # kinds of document
FORMAT = 4  # format 2 reads as this one, with its clocks stopped and its lessons' stages moved on
MAX_QUESTIONS, MAX_OWN = 100, 20  # in one room
WORK = 3  # the stage that the lessons of earlier formats lack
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


class Marked(Struct, omit_defaults=True):
    """An answer. All but the last three fields are about the first try, which is what counts."""

    text: str
    right: bool | None  # None for writing that the teacher has not marked
    slip: str = ""  # the misconception that it shows
    asked: str = ""  # the question, where each student has their own
    tries: int = 1
    last: str = ""
    mended: bool = False  # a later try was right

    @property
    def latest(self) -> str:
        return self.last or self.text


class Entry(Struct):
    """A student's part in one round of a contest."""

    design: tuple[int, ...]
    reason: str


class Work(Struct, omit_defaults=True):
    """One student's part in one activity. Trials follow from the seed, so their count will do."""

    guess: float | None = None
    trials: int = 0
    watched: bool = False  # whether the latest trial was run alone
    tallies: dict[str, int] = {}
    answers: dict[str, Marked] = {}
    choices: dict[str, int] = {}  # what the first release kept in their place
    practice: int = 0  # the set that they are on
    practised: tuple[int, int] = (0, 0)  # how many were right in all the sets, of how many
    stage: int = 0  # in homework
    seen: bool = False  # whether homework has shown them the answer
    handed_in: bool = False  # whether it came from a file
    scores: list[Played] = []
    hand: StudentHand | None = None
    entries: dict[int, Entry] = {}  # by round

    def carries_on(self, earlier: "Work") -> bool:
        """Whether it has all that `earlier` has, as a hand-in that is saved again does."""
        return self.guess == earlier.guess and all(
            (own := self.answers.get(key))
            and (own.text, own.asked) == (one.text, one.asked)
            and own.tries >= one.tries
            for key, one in earlier.answers.items()
        )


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
    passcode: str = field(default_factory=joining.letters)  # lets them in on another device
    other_keys: list[str] = []  # of the devices that they used before
    lesson: str = ""  # the homework that they have open

    @property
    def keys(self) -> list[str]:
        return [self.key, *self.other_keys]


class Homework(Struct):
    due: float  # in seconds since 1970, so it is the same moment in every time zone
    hold: bool  # whether the reveal waits until then
    asked: int  # how many questions count
    extensions: dict[int, float] = {}  # later deadlines, by student

    @property
    def open(self) -> bool:
        return time.time() < self.due

    def of(self, student: Student) -> "Homework":
        """With their own deadline."""
        return Homework(
            max(self.due, self.extensions.get(student.number, 0)), self.hold, self.asked
        )


class Projected(Struct):
    """The writing that the teacher has chosen to show."""

    key: str
    question: str
    asked: str
    texts: dict[int, str] = {}  # by student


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
    level: int = 16  # of the lessons yet to begin
    homework: dict[str, Homework] = {}  # until it has been marked
    own: dict[str, OwnLesson] = {}
    projected: Projected | None = None
    projecting: bool = False
    format: int = FORMAT

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise CraniumError(f"room {self.code} is from a newer release; upgrade Cranium Lab")
        if self.format < FORMAT:
            for key, stage in self.stages.items():
                self.stages[key] += key.split()[0] in LESSONS and stage >= WORK
        self.format = FORMAT

    @property
    def small_seed(self) -> int:
        """For shuffling options and drawing teams. A link may hold it: it tells no trial."""
        return self.seed % 1000

    def name_of(self, student: Student) -> str:
        """As the class may see it."""
        hidden = self.anonymous and student.kind == "student"
        return f"Student {student.number}" if hidden else student.name

    def next_round(self, key: str) -> int:
        return self.rounds.get(key, 0) + (key in self.stages)

    def has_asked(self, name: str) -> bool:
        return any(key.split()[0] == name for key in self.stages)

    def make_room(self, questions: int = 1) -> None:
        if len(self.stages) + questions > MAX_QUESTIONS:
            raise CraniumError(
                f"this room has its limit of {MAX_QUESTIONS} questions; open another"
            )

    def keep(self, lesson: OwnLesson, key: str = "") -> None:
        """One that has been asked stays as it was, so that its answers keep their meaning."""
        if key not in self.own or self.has_asked(key):
            if len(self.own) >= MAX_OWN:
                raise CraniumError(f"this room has its limit of {MAX_OWN} lessons of your own")
            key = min({f"own{n + 1}" for n in range(MAX_OWN)} - self.own.keys())
        self.own[key] = lesson

    def put_aside(self, key: str, students: list[Student]) -> None:
        """Keep a lesson's round for the exports, under a key such as `rally 0`."""
        self.make_room()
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
