"""The store of own decks. Each is a document of cards, which is a player's or everyone's.

A stored deck never changes, so it is read once for all who use it, and leaves memory with the last
of them. A player's spreadsheet is kept under the same key, only to go into their profile's file.
"""

import asyncio
import re
import shlex
from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from msgspec import Struct

from cranium.dashboard.cards import old_decks
from cranium.dashboard.cards.box import Box
from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.rows import Table, to_cards
from cranium.dashboard.cards.spreadsheet import read_tables
from cranium.dashboard.storage import EVERYONE, Database, Documents, StorageError, new_key
from cranium.engine import CraniumError
from cranium.engine.errors import nearest, shown

KIND, UPLOADS = "deck cards", "deck"
LONGEST_NAME = 60


class Stored(Struct):
    name: str
    cards: list[Table]


@dataclass(eq=False)
class Deck:
    name: str
    cards: list[Card]
    key: str = ""  # of its document; a TOML file has none
    trouble: str = ""  # why it is left out


class OwnDecks(NamedTuple):
    """Both by name. A deck that cannot be used is left out, so that the others can be played."""

    cards: dict[str, list[Card]]
    troubles: dict[str, str]


_in_use: WeakValueDictionary[Hashable, Deck] = WeakValueDictionary()


class Decks:
    """All that an owner may be dealt, by name, as of the last `refresh`."""

    def __init__(self, folder: Path, owner: str) -> None:
        self.folder, self.owner = folder, owner
        self.all: dict[str, Deck] = {}
        self.own: dict[str, Deck] = {}
        self._held: list[Deck] = []  # those too that a namesake hides
        self._unsaved: list[Deck] = []  # old uploads, if the disk will not take their cards

    @classmethod
    def load(cls, database: Database, owner: str, uploads: Mapping[str, str]) -> Self:
        """A deck at a time, so that nobody waits. `uploads` has the keys of 0.1.0's, by name."""
        decks = cls(database.path.parent, owner)
        for name, key in uploads.items():
            decks._upgrade(database, name, key)
        decks._held = _in_files(decks.folder)
        with database.reading() as documents:
            keys = documents.keys(KIND, EVERYONE) + documents.keys(KIND, owner)
        for key in keys:
            with database.reading() as documents:
                decks._held += _stored(documents, [key] if documents.has(KIND, key) else [])
        with database.reading() as documents:
            return decks.refresh(documents)

    def refresh(self, documents: Documents) -> Self:
        """Reads only what is new."""
        shared = _stored(documents, documents.keys(KIND, EVERYONE)) + _in_files(self.folder)
        own = self._unsaved + _stored(documents, documents.keys(KIND, self.owner))
        self._held = sorted(shared, key=lambda deck: deck.name) + own * (self.owner != EVERYONE)
        self.own = {deck.name: deck for deck in own}
        if (now := {deck.name: deck for deck in self._held}) != self.all:
            self.all = now
            vars(self).pop("box", None)
        return self

    @cached_property
    def box(self) -> Box:
        return Box(chain.from_iterable(deck.cards for deck in self.all.values()))

    def add(self, documents: Documents, deck: Stored, upload: bytes = b"") -> None:
        key = new_key()
        if upload:
            documents.put(UPLOADS, key, upload, self.owner)
        documents.put(KIND, key, deck, self.owner)
        self._held.append(_deck(key, deck))  # so that it is not read back

    def remove(self, documents: Documents, name: str) -> None:
        if deck := self.own.pop(name, None):
            documents.delete(KIND, deck.key)
            documents.delete(UPLOADS, deck.key)
            self._unsaved = [other for other in self._unsaved if other is not deck]

    def uploads(self, documents: Documents) -> dict[str, bytes]:
        return {name: documents.get(UPLOADS, deck.key, bytes) for name, deck in self.own.items()}

    def _upgrade(self, database: Database, name: str, key: str) -> None:
        from cranium.dashboard import jobs  # slow to import

        with database.reading() as documents:
            if documents.has(KIND, key) or not (upload := documents.get(UPLOADS, key, bytes)):
                return
        if deck := _in_use.get(key):
            self._unsaved.append(deck)
            return
        try:
            work = jobs.run(lambda *_: old_decks.read_upload(upload), jobs.PAGE)
            stored = Stored(name, asyncio.run(work))
            with database.writing() as documents:
                documents.put(KIND, key, stored, self.owner)
        except StorageError:
            self._unsaved.append(_deck(key, stored))
        except Exception:  # one deck must not keep a player from their games
            trouble = f"your deck {shown(name)} is left out, for it could not be read"
            self._unsaved.append(Deck(name, [], key, trouble))


def own_decks(data_dir: Path) -> OwnDecks:
    """The decks that are everyone's."""
    with closing(Database(data_dir)) as database:
        if database.path.exists():  # looking makes no file
            return usable(Decks.load(database, EVERYONE, {}).all.values())
    return usable(_in_files(data_dir))


def add_deck(data_dir: Path, content: bytes, name: str, *, replace: bool = False) -> list[Card]:
    """Keep a spreadsheet's cards as the deck `name`, for everyone."""
    deck = Stored(_plain(name), read_tables(content))
    with _without(data_dir, deck.name) as (decks, documents):
        if deck.name in decks.all and not replace:
            raise CraniumError(
                f"there is already a deck {shown(name)}; replace it, or rename this one"
            )
        decks.add(documents, deck)
    return to_cards(deck.cards, deck.name)


def remove_deck(data_dir: Path, name: str) -> None:
    names = [*chain(*own_decks(data_dir))]
    if (found := name if name in names else _plain(name)) not in names:  # a file may have any name
        hint = nearest(name, names) if names else "none has been added"
        raise CraniumError(f"there is no deck {shown(name)}; {hint}")
    with _without(data_dir, found):
        pass


def usable(decks: Collection[Deck]) -> OwnDecks:
    cards = {deck.name: deck.cards for deck in decks if not deck.trouble}
    return OwnDecks(cards, {deck.name: deck.trouble for deck in decks if deck.trouble})


@contextmanager
def _without(data_dir: Path, name: str) -> Iterator[tuple[Decks, Documents]]:
    """Remove this deck of everyone's, wherever it is, unless the block raises."""
    with closing(Database(data_dir)) as database:
        decks = Decks.load(database, EVERYONE, {})
        with database.writing() as documents:
            decks.refresh(documents).remove(documents, name)
            yield decks, documents
    try:
        (path := data_dir / "decks" / f"{name}.toml").unlink(missing_ok=True)
    except OSError as problem:
        raise CraniumError(f"cannot remove {path}: {problem.strerror}") from None


def _plain(name: str) -> str:
    """A name that is easy to type in a command."""
    plain = "-".join(re.findall(r"[^\W_]+", name.casefold()))
    if not 0 < len(plain) <= LONGEST_NAME:
        raise CraniumError(f"a deck's name needs 1 to 60 letters or digits, unlike {shown(name)}")
    return plain


def _stored(documents: Documents, keys: list[str]) -> list[Deck]:
    return [_in_use.get(key) or _deck(key, documents.get(KIND, key, Stored)) for key in keys]


def _deck(key: str, stored: Stored) -> Deck:
    return _in_use.setdefault(key, Deck(stored.name, to_cards(stored.cards, stored.name), key))


def _in_files(folder: Path) -> list[Deck]:
    """They are read where they lie, since people copy them in and edit them."""
    decks = []
    for path in sorted(folder.glob("decks/*.toml")):
        version: Hashable = path
        with suppress(OSError):  # reading it will name the cause
            version = path, path.stat().st_mtime_ns, path.stat().st_size
        decks.append(_in_use.get(version) or _in_use.setdefault(version, _in_file(path)))
    return decks


def _in_file(path: Path) -> Deck:
    name = path.stem
    try:
        return Deck(name, to_cards(old_decks.read_toml(path), name))
    except CraniumError as problem:
        cause = str(problem).replace(str(path), "the file")  # visitors read this too
        trouble = (
            f"the deck {shown(name)} in the data folder is left out: {cause}; "
            f"remove it with: cranium cards --remove {shlex.quote(name)}"
        )
        return Deck(name, [], trouble=trouble)
