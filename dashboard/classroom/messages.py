"""What a phone and the projector send."""

from typing import Annotated, Literal

from msgspec import Meta

from cranium.dashboard.cards.hand import Answer, Pass
from cranium.dashboard.classroom.own import OwnLesson
from cranium.dashboard.classroom.stored import TEAMS
from cranium.dashboard.rooms import Action, Question

MAX_TRIALS = 10_000  # for a student, and in one run

Changes = dict[str, str | float]  # to a lesson's settings, in the order that they were made
Section = Literal["work", "check", "own", "practice"]


class _Anytime(Action):
    ANY_STEP = True


class Join(_Anytime):
    name: str
    passcode: str = ""


class SignOut(_Anytime): ...


class TurnTo(_Anytime):
    key: str  # of the homework to open; empty for none


class Go(Action):
    """To a stage of their homework."""

    stage: int


class Predict(Action):
    value: float
    because: str = ""  # the number of an option
    reason: str = ""  # in their own words


class Run(Action):
    count: Annotated[int, Meta(ge=1, le=MAX_TRIALS)]


class Fill(Action):
    section: Section
    key: str
    text: str
    practice: int = 0  # the set that it answers


class Practise(Action):
    practice: int  # the set to go on to


class Deal(Action):
    """The next hand, or the same one again if its clock was stopped."""

    pictures: bool = True


class Submit(Action):
    """A design for a contest. The teacher gives the name of the `group` that made it."""

    design: dict[str, int]
    reason: str
    group: str = ""


class Pause(_Anytime):
    """The phone has gone dark in the middle of a hand."""


_IN_A_LESSON = Go | Predict | Run | Fill | Practise
FROM_STUDENTS = Join | SignOut | TurnTo | _IN_A_LESSON | Deal | Answer | Pass | Pause | Submit


class Begin(Action):
    """An activity carries on where it was, unless `changes` make it a new question."""

    key: str  # empty for none
    changes: Changes | None = None


class Pace(Action):
    stage: int


class Tally(Action):
    """A group's results on paper. With its `number`, they replace all that it had."""

    name: str
    tallies: dict[str, int]
    guess: float | None = None
    team: Annotated[int, Meta(ge=0, lt=len(TEAMS))] | None = None
    number: int | None = None


class Switch(_Anytime):
    name: Literal["paused", "locked", "anonymous", "projecting"]
    on: bool


class Remove(_Anytime):
    number: int


class Move(_Anytime):
    number: int
    on: bool = True


class Rehearse(_Anytime):
    on: bool


class Remember(_Anytime):
    on: bool


class Delete(_Anytime): ...


class Level(_Anytime):
    level: Literal[12, 16]


class Assign(_Anytime):
    keys: Annotated[list[str], Meta(min_length=1)]
    due: float
    hold: bool = False


class MoveDeadline(_Anytime):
    keys: list[str]
    due: float
    number: int | None = None  # of the one student that it is for


class PutAway(_Anytime):
    """Homework that has been marked."""

    keys: list[str]


class _AboutWriting(_Anytime):
    key: str
    question: str
    number: int


class Judge(_AboutWriting):
    right: bool | None


class Project(_AboutWriting):
    on: bool


class HandIn(_Anytime):
    content: bytes


class Keep(_Anytime):
    """A teacher's own lesson. With a `key`, it takes that one's place."""

    lesson: OwnLesson
    key: str = ""


class Load(_Anytime):
    content: bytes  # of such a lesson's file


class Drop(_Anytime):
    key: str


class Copy(Question):
    """A lesson, to edit."""

    key: str
    changes: Changes = {}


class Download(Question):
    lesson: OwnLesson


class Look(Question):
    """From now on, the teacher's screen has this lesson's grid."""

    key: str


class Preview(Question):
    key: str
    changes: Changes


class Slips(Question): ...


class Export(Question):
    table: Literal["students", "outcomes", "cards", "marks", "answers", "designs", "pairings"]


_ORDERS = Begin | Pace | Tally | Switch | Remove | Move | Rehearse | Remember | Delete
_MARKING = Level | Assign | MoveDeadline | PutAway | Judge | Project | HandIn | Look
_EDITING = Keep | Load | Drop | Copy | Download
FROM_THE_TEACHER = _ORDERS | _MARKING | _EDITING | Preview | Slips | Export


class Simulate(Action):
    """The room's own: some of the simulated students take a step."""
