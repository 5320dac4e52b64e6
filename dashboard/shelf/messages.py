"""What a browser says to a shelf game."""

from typing import Annotated

from msgspec import Meta

from cranium.dashboard.rooms import Action, Question
from cranium.dashboard.shelf.choices import Choices, Link, Problems
from cranium.engine.shelf import Step

MOST_REPLAYED = 2000  # steps

Whole = Annotated[int, Meta(ge=0, le=10**9)]


class Open(Question):
    """Sent at each connection. Until a person moves, this is all that there is to a game."""

    link: Link
    number: Whole = 0  # 0 if the link has just been followed
    played: Annotated[int, Meta(ge=0, le=MOST_REPLAYED)] = 0
    score: list[Annotated[float, Meta(ge=0, le=10**9)]] = []


class Opened(Question):
    """An `Open`, once its link has been read and its steps played."""

    asked: Open
    choices: Choices
    problems: Problems
    steps: list[Step]


class Ping(Question): ...


class Advance(Action):
    """This device has shown game `number` as far as `played` steps, and waited for `ms` since."""

    ANY_STEP = True
    number: Whole
    played: Whole
    ms: Whole


class Move(Advance):
    seat: Whole
    move: Whole = 0
    grabbed: Whole = 0
    words: str = ""


class StandIn(Action):
    """A bot makes one move for the person in this seat."""

    ANY_STEP = True
    number: Whole
    played: Whole
    seat: Whole


class Rehearse(Question):
    words: Annotated[str, Meta(max_length=200)]


class TakeBack(Action): ...


class Again(Action): ...


class Preview(Question):
    """What the controls would hold after a change that has not been confirmed."""

    link: Link
    change: Link


class SetUp(Action):
    link: Link


class Invite(Action): ...


class Sit(Action):
    ANY_STEP = True
    seat: Whole
    name: str


class Unseat(Action):
    ANY_STEP = True
    seat: Whole


class Run(Question):
    agents: list[str]


class Stop(Question): ...


class Study(Question):
    """Run the study's survey with this bot, or with none, stop it."""

    bot: str = ""


PLAYING = Ping | Advance | Move | StandIn | Rehearse | Again | Sit
OWNING = Open | TakeBack | Preview | SetUp | Invite | Unseat | Run | Stop | Study
