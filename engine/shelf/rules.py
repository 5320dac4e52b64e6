"""What every game on the shelf provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cranium.engine import checks
from cranium.engine.errors import CraniumError, shown

S = TypeVar("S")

CHANCE = -1  # the seat of the dice and the deck


class Step(NamedTuple):
    seat: int
    move: int
    ms: int = 0  # in a race, how long after its start the move came
    words: str = ""  # in a game of writing, what was written


class Setting(NamedTuple):
    """A whole number from `values`, or a switch if the default is a bool."""

    default: int
    label: str
    values: range = range(2)

    def check(self, name: str, value: object) -> int:
        if not isinstance(self.default, bool):
            return checks.whole(name, value, self.values[0], self.values[-1], CraniumError)
        if value not in (False, True):
            raise CraniumError(f"{name}: expected true or false, not {shown(value)}")
        return bool(value)


def setting(*details: Any) -> Any:
    """A field of a game's rules. Commands and pages offer it by themselves."""
    described = Setting(*details)
    return field(default=described.default, metadata={"setting": described})


@dataclass(frozen=True)
class Rules(ABC, Generic[S]):
    """A game with its settings. `S` is its state, which no method changes."""

    unit: ClassVar[str] = "moves"  # what `length` counts

    def __post_init__(self) -> None:
        for name, described in self.settings().items():
            object.__setattr__(self, name, described.check(name, getattr(self, name)))

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    @property
    def seats(self) -> int:
        return 2

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def movers(self, state: S) -> Sequence[int]:
        """Who may move: one seat, several at once, `CHANCE` alone, or nobody when it is over."""

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[int]:
        """A mover's legal moves. Those of `CHANCE` are equally likely, and may repeat."""

    @abstractmethod
    def after(self, state: S, step: Step) -> S:
        """The state that a legal step leads to."""

    @abstractmethod
    def winners(self, state: S) -> Sequence[int]:
        """The result of a finished game: the seats that share the win, or none for a draw."""

    @abstractmethod
    def length(self, state: S) -> int: ...

    def seen(self, state: S, seat: int) -> S:
        """The state without what is hidden from `seat`."""
        return state
