"""What a phone and the projector send."""

from typing import Annotated, Literal

from msgspec import Meta

from cranium.dashboard.cards.hand import Answer, Pass
from cranium.dashboard.classroom.stored import TEAMS
from cranium.dashboard.rooms import Action, Question

MAX_TRIALS = 10_000  # for a student, and in one run

Changes = dict[str, str | float]  # to a lesson's settings, in the order that they were made


class _Anytime(Action):
    ANY_STEP = True


class Join(_Anytime):
    name: str


class Predict(Action):
    value: float


class Run(Action):
    count: Annotated[int, Meta(ge=1, le=MAX_TRIALS)]


class Choose(Action):
    check: int
    choice: int


class Deal(Action):
    """The next hand, or the same one again if its clock was stopped."""

    pictures: bool = True


class Pause(_Anytime):
    """The phone has gone dark in the middle of a hand."""


FROM_STUDENTS = Join | Predict | Run | Choose | Deal | Answer | Pass | Pause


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
    name: Literal["paused", "locked", "anonymous"]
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


class Preview(Question):
    key: str
    changes: Changes


class Slips(Question): ...


class Export(Question):
    table: Literal["students", "outcomes", "cards"]


_ORDERS = Begin | Pace | Tally | Switch | Remove | Move | Rehearse | Remember | Delete
FROM_THE_TEACHER = _ORDERS | Run | Preview | Slips | Export


class Simulate(Action):
    """The room's own: some of the simulated students take a step."""
