"""One visitor's page without the browser: messages in, screens out."""

import time
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice
from threading import Event
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cranium.dashboard import typed
from cranium.dashboard.match import saves
from cranium.dashboard.match.library import Library
from cranium.dashboard.match.match import Match, Message, refusal
from cranium.dashboard.match.scene import picture, scene
from cranium.dashboard.match.seating import Seating
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import Database, Documents, is_key, new_key
from cranium.engine import CraniumError, Game
from cranium.engine.errors import shown

M = TypeVar("M", bound=Match)

LISTED = 20  # games in the lobby at first, and how many more each time that it asks
NEW_GAMES = Allowance(3000, 60, "new games")  # a whole school may share one address

Screen = dict[str, Any]
Advice = Callable[[Event], Screen]


class Download(NamedTuple):
    name: str
    text: str = ""
    base64: str = ""  # in place of text


class Reply(NamedTuple):
    screen: Screen
    advice: Advice | None = None  # safe to run beside the next message
    due: float | None = None  # when to look again, though nothing has been sent
    changed: bool = False
    download: Download | None = None


class Desk(Generic[M]):
    """Every message is one transaction, from the stored state, so nothing shown can be lost.

    `player` is the key in the visitor's cookie, and owns their games. A game's own key is its
    link, which opens that game for whoever holds it, and nothing else.
    """

    KIND: ClassVar[str]
    now: Callable[[], float] = staticmethod(time.time)
    address: str | None = None  # the visitor's, if this is a server

    def __init__(self, database: Database, player: str | None = None) -> None:
        self.database = database
        self.player = player if player and is_key(player) else new_key()
        self.key: str | None = None
        self._seating: Seating | None = None
        self._listed = LISTED

    def handle(self, message: Any) -> Reply:
        """Raises `CraniumError` with everything as it was."""
        if not isinstance(message, dict):
            raise CraniumError(f"expected a message, not {shown(message)}")
        self.warm_up()
        key = self.key
        try:
            with self.database.writing() as documents:
                return self._reply(documents, message)
        except CraniumError:
            self.key = key
            raise

    @staticmethod
    @cache
    def warm_up() -> None:
        """Load and compile now, and not in a transaction, for which every visitor would wait."""
        Game("classroom").step()

    def lobby(self, documents: Documents) -> Screen:
        raise NotImplementedError

    def begin(self, documents: Documents, given: Any) -> M:
        raise NotImplementedError

    def again(self, documents: Documents, key: str, last: M) -> M:
        raise NotImplementedError

    def adopt(self, documents: Documents, saved: saves.Saved) -> M:
        raise NotImplementedError

    def resume(self, documents: Documents, stored: Mapping[str, Any], known: Seating | None) -> M:
        raise NotImplementedError

    def show(self, match: M) -> tuple[Screen, Advice]:
        """What the page adds to the common scene."""
        raise NotImplementedError

    def export(self, documents: Documents, match: M, form: Any) -> Download:
        raise NotImplementedError

    def in_lobby(self, documents: Documents, message: Message) -> Download | None:
        library = self.library(documents)
        match message:
            case {"do": "delete", "game": str(key)}:
                library.delete(self.player, [key])
            case {"do": "delete finished"}:
                listings = library.listings(self.player).items()
                library.delete(self.player, [key for key, listing in listings if _over(listing)])
            case {"do": "list more"}:
                self._listed += LISTED
            case {"do": "look" | "leave"} | {"step": _}:  # a step here is a game's double click
                pass
            case _:
                raise refusal(message)
        return None

    def library(self, documents: Documents) -> Library:
        return Library(documents, self.KIND)

    def keep(self, documents: Documents, key: str, match: M) -> None:
        self.library(documents).put(key, match)

    def _reply(self, documents: Documents, message: Message) -> Reply:
        match message, self.key:
            case {"do": "new"}, None:
                return self._start(documents, self.begin(documents, message.get("setup")))
            case {"do": "import"}, None:
                saved = saves.loads(typed.uploaded(message.get("content")), self.KIND)
                return self._start(documents, self.adopt(documents, saved))
            case {"do": "open", "game": str(key)}, _:
                self.key = key
            case {"do": "leave"}, _:
                self.key = None
        if self.key is not None:
            return self._play(documents, self.key, message)
        download = self.in_lobby(documents, message)
        lobby = self.lobby(documents) | self._games(documents)
        return Reply({"player": self.player, "lobby": lobby}, download=download)

    def _games(self, documents: Documents) -> Screen:
        listings = self.library(documents).listings(self.player)
        return {
            "games": [listings[key] | {"key": key} for key in islice(listings, self._listed)],
            "saved": len(listings),
            "finished": sum(map(_over, listings.values())),
        }

    def _start(self, documents: Documents, match: M) -> Reply:
        if self.address:
            NEW_GAMES.spend(self.address)
        self.key, match.owner = new_key(), self.player
        match.advance()
        self.keep(documents, self.key, match)
        return self._screen(match, opening=True)

    def _play(self, documents: Documents, key: str, message: Message) -> Reply:
        stored, action = self.library(documents).get(key), message.get("do")
        match = self.resume(documents, stored, self._seating)
        if action == "again" and match.game.over and message.get("step") == match.step:
            return self._start(documents, self.again(documents, key, match))
        if action == "open":
            match.reopen()
        match.catch_up()
        match.receive(message)
        match.catch_up()  # a bot can shout as the clock starts
        if changed := match.to_dict() != stored:
            self.keep(documents, key, match)
        form = message.get("form")
        download = self.export(documents, match, form) if action == "export" else None
        return self._screen(match, action == "open")._replace(changed=changed, download=download)

    def _screen(self, match: M, opening: bool) -> Reply:
        self._seating, scenario = match.seating, match.game.scenario
        more, advice = self.show(match)
        screen: Screen = {"player": self.player, "scene": scene(match) | more | {"key": self.key}}
        if opening:
            screen["picture"] = picture(scenario.board, scenario.names)
        return Reply(screen, advice, match.due)


def _over(listing: Mapping[str, Any]) -> bool:
    return listing["winner"] is not None
