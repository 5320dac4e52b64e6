"""How a game appears on the page. Its board draws what `scene` says, and knows no rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from threading import Event
from typing import Any, NamedTuple

from cranium.agents.shelf import find
from cranium.dashboard.jobs import Tell
from cranium.dashboard.shelf.figures import Figure
from cranium.engine.shelf import Bot, Step


class Moment(NamedTuple):
    """A state as one device may see it, the step that led to it from `before`, and the players."""

    rules: Any
    state: Any
    before: Any
    step: Step | None
    bots: Sequence[Bot | None]  # None for a person
    names: Sequence[str]
    own: Sequence[int]  # the seats of the people at this device
    seed: int

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]


class Look(ABC):
    rules: Sequence[str]
    assumed: Sequence[str]
    keys: str  # how to move by touch, and then "Or ..." by keyboard
    opponent: str  # the bot that a person meets first
    position_title: str
    study_title: str
    study_axis = ""  # set if the study has curves
    survey_bots: Sequence[str] = ()  # set if the study has a `survey`
    takes_back = False
    runs_by_itself = False  # then it waits for Start, and can be paused
    hides_hands = False  # then each person needs a device
    is_race = False  # then moves are played in the order of their `ms`
    is_party = False  # then it goes on without somebody who is cut off
    time_up = 0  # the move that is made for a person whose `timer` runs out
    sheets: Sequence[str] = ()  # styles that it shares with another game

    @property
    def rivals(self) -> Sequence[str]:
        """The bots at a person's first table."""
        return [self.opponent]

    def newcomer(self, seated: Sequence[str]) -> str:
        """The bot for one more seat, beside these bots."""
        return seated[-1] if seated else self.opponent

    def rematch(self, rules: Any) -> Any:
        """The settings of the next game between the same players."""
        return rules

    def words(self, game: str, rules: Any) -> dict[str, Any]:
        """What the page says of the game, with these settings."""
        told = "rules", "assumed", "keys", "opponent", "position_title", "study_title", "study_axis"
        traits = "takes_back", "runs_by_itself", "hides_hands", "is_race", "is_party"
        about = {"title": find(game).title, "teaches": find(game).teaches}
        return about | {name: getattr(self, name) for name in told + traits}

    @abstractmethod
    def scene(self, now: Moment) -> dict[str, Any]:
        """What the board needs."""

    @abstractmethod
    def tell(self, now: Moment, step: Step) -> str:
        """The last step, in the past tense, which suits "You" as it does a bot's name."""

    @abstractmethod
    def position(self, now: Moment) -> str:
        """HTML about this state. It runs in a thread."""

    @abstractmethod
    def study(self, now: Moment) -> Figure:
        """About the game as a whole, made in a thread as each game begins."""

    def survey(self, rules: Any, bot: str, seed: int, tell: Tell, cancel: Event) -> Figure:
        """A part of the study that needs self-play. It runs in a worker, and tells its figures."""
        raise NotImplementedError

    def is_dealing(self, state: Any) -> bool:
        """Whether to pass over this state without showing it."""
        return False

    def is_live(self, now: Moment) -> bool:
        """Whether this device is in a race, which then runs at its true pace at any speed."""
        return False

    def timer(self, rules: Any, state: Any) -> int | None:
        """The seconds that the turn under way may last. Its steps' `ms` are times on that timer."""
        return None

    def read(self, now: Moment, seat: int, sent: Any) -> tuple[Step, str]:
        """A person's step from the `Move` that their board sent, and any remark on it."""
        return Step(seat, sent.move, sent.ms if self.is_race else 0, sent.words), ""

    def rehearse(self, now: Moment, words: str) -> dict[str, Any]:
        """How words that are still being typed would do."""
        return {}


def stem(game: str) -> str:
    return game.replace("-", "_")


def look_of(game: str) -> Look:
    look: Look = import_module(f"{__package__}.games.{stem(game)}").LOOK
    return look
