"""Where a visitor starts, finds, imports and deletes their games."""

from functools import partial
from itertools import islice
from typing import Any, ClassVar, Self

from cranium.dashboard import jobs
from cranium.dashboard.match import saves
from cranium.dashboard.match.room import GameRoom, Listing, warm_up
from cranium.dashboard.rooms import Action, Lobby, Message, Parts, Question, Visitor
from cranium.dashboard.storage import Database, Documents

LISTED = 20  # games at first, and how many more each time that they ask


class Import(Action):
    content: bytes


class Adopt(Action):
    """An `Import`, once its file has been read."""

    saved: saves.Saved


class Delete(Action):
    game: str


class DeleteFinished(Action): ...


class ListMore(Question): ...


COMMON = Import | Delete | DeleteFinished | ListMore


class GameLobby(Lobby):
    GAME: ClassVar[type[GameRoom[Any]]]
    LONGEST = 2 * saves.MAX_BYTES
    _pages = 1

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        warm_up()
        return super().load(database, key)

    @classmethod
    async def prepare(cls, message: Message) -> Message:
        if isinstance(message, Import):
            return Adopt(await read_file(saves.loads, message.content, cls.GAME.KIND))
        return message

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        if isinstance(action, Adopt):
            return {"go": self.adopt(visitor, action.saved, documents)}
        for key, listing in self.listings(documents).items():
            if action == Delete(key) or (action == DeleteFinished() and listing.winner is not None):
                self.GAME.delete(documents, key)
        return None

    def adopt(self, visitor: Visitor, saved: saves.Saved, documents: Documents) -> str:
        raise NotImplementedError

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        self._pages += 1
        return {}

    def listings(self, documents: Documents) -> dict[str, Listing]:
        """By key, the last played first."""
        return documents.owned(self.GAME.listings(), self.key, Listing)

    def screen(self, visitor: Visitor) -> Parts:
        with self.database.reading() as documents:
            listings = self.listings(documents)
        return {
            "games": list(islice(listings.items(), LISTED * self._pages)),
            "saved": len(listings),
            "finished": sum(listing.winner is not None for listing in listings.values()),
        }


async def read_file(read: Any, content: bytes, *more: Any) -> Any:
    """`read(content, *more)`. A large file is read in a worker, so that it holds nobody up."""
    work = partial(read, content, *more)
    return await jobs.run(lambda *_: work(), jobs.PAGE if len(content) > 20_000 else jobs.SHORT)
