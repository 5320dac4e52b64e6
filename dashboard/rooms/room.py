"""What a game supplies to the host."""

import re
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from cranium.dashboard.rooms.clock import Clock
from cranium.dashboard.storage import Database, Documents
from cranium.engine import CraniumError

S = TypeVar("S")

RECEIPTS = "receipts"  # the kind of document in which the host notes what it has obeyed

Parts = dict[str, Any]  # by name; each is anything that msgspec can write as JSON
Chores = Mapping[Hashable, Callable[[], Awaitable[Any]]]


def _in_words(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", " ", name).lower()


class Message(Struct, tag_field="do", tag=_in_words):
    """A browser sends the class `AddDeck` as `{"do": "add deck", ...}`."""


class Question(Message):
    """It changes nothing, so it is answered as often as it is asked, even from a read-only disk."""


class Action(Message):
    """It is obeyed once, however often it arrives, and only at the step that it was sent from."""

    ANY_STEP: ClassVar[bool] = False  # True for what does not answer the step, such as a setting


class BoxError(CraniumError):
    """What somebody typed is refused. The page marks the box that has this name."""

    def __init__(self, box: str, words: str) -> None:
        super().__init__(words)
        self.box = box


@contextmanager
def in_box(box: str) -> Iterator[None]:
    """Any refusal in this block is about that box."""
    try:
        yield
    except CraniumError as problem:
        raise BoxError(box, str(problem)) from None


class Log(NamedTuple):
    """A part that grows, of which a browser is sent only the end that it lacks.

    To change an item, replace it and every later one with new objects.
    """

    items: Sequence[Any]


class Visitor(NamedTuple):
    player: str  # the key in their browser's cookie
    key: str = ""  # a secret that they came in with, such as the one in a teacher's link
    address: str = ""
    doors: tuple[str, ...] = ()  # where other devices can reach this server, the likeliest first


class Room(Generic[S]):
    """Its methods are called in a thread, one at a time.

    To refuse a message, raise `CraniumError` before changing anything in memory. What the message
    has written to `documents` is undone.
    """

    KIND: ClassVar[str]  # of its document
    STATE: ClassVar[type[Any]]  # that document's type
    MESSAGES: ClassVar[Any]  # the union of those that a browser may send
    LONGEST: ClassVar[int] = 16_384  # bytes in one of them

    def __init__(self, database: Database, key: str, state: S) -> None:
        self.database, self.key, self.state = database, key, state
        self.present: list[Visitor] = []
        self.found: dict[Hashable, Any] = {}  # the results of its chores
        self.stored = True  # False while it holds nothing worth saving

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        with database.reading() as documents:
            state = documents.get(cls.KIND, key, cls.STATE)
        return None if state is None else cls(database, key, state)

    def save(self, documents: Documents) -> None:
        documents.put(self.KIND, self.key, self.state)

    @classmethod
    def delete(cls, documents: Documents, key: str) -> None:
        """Whoever is in it is put out at their next action."""
        documents.delete(cls.KIND, key)
        documents.delete(RECEIPTS, f"{cls.KIND} {key}")

    def exists(self, documents: Documents) -> bool:
        return not self.stored or documents.has(self.KIND, self.key)

    def knows(self, visitor: Visitor) -> bool:
        """Whether they have a place here already. Raise to keep them out."""
        return False

    @classmethod
    def missing(cls, visitor: Visitor) -> str:
        return "no game has this link: it is mistyped, or the game was deleted"

    @classmethod
    async def prepare(cls, message: Any) -> Message:
        """Slow work that a message needs first, such as reading an upload. Nobody waits for it."""
        prepared: Message = message
        return prepared

    def obey(self, visitor: Visitor, action: Any, documents: Documents) -> Parts | None:
        """Gives what only the sender gets. `{"go": key}` takes them to another room."""
        raise NotImplementedError

    def answer(self, visitor: Visitor, question: Any) -> Parts:
        raise NotImplementedError

    def screen(self, visitor: Visitor) -> Parts:
        """All that they may see. Only the parts that have changed are sent."""
        raise NotImplementedError

    def step(self, visitor: Visitor) -> int | str | None:
        """Names what they are being asked, so that a second tap answers nothing else."""
        return None

    def clock(self, visitor: Visitor) -> Clock | None:
        """The one that they play against."""
        return None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        """Their clock has run for another second, or has rung. The room is then saved."""

    def chores(self) -> Chores:
        """The slow work that it wants done now, such as a bot's move, each under a name.

        The host does each once, and cancels any that is no longer listed. A chore runs beside the
        room, so give it copies. If it returns an `Action`, that is obeyed as coming from `NOBODY`;
        any other result is in `found`, for as long as its name is listed.
        """
        return {}


class Lobby(Room[None]):
    """The room that each visitor has to themselves, whose key is their cookie's."""

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        return cls(database, key, None)

    def save(self, documents: Documents) -> None:
        """It has no document of its own."""

    def exists(self, documents: Documents) -> bool:
        return True

    def knows(self, visitor: Visitor) -> bool:
        return True


NOBODY = Visitor("")


def download(name: str, content: str | bytes) -> Parts:
    """A reply that the browser saves as a file."""
    return {"download": {"name": name, "text" if isinstance(content, str) else "base64": content}}
