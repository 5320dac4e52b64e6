"""A player's box: our cards, the data folder's decks, and the decks that they alone uploaded.

An upload is kept as it came, and never changes. Reading one is slow, so it is done once, and before
any transaction.
"""

from base64 import b64decode
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from cranium.dashboard.cards import Box, Card, judge
from cranium.dashboard.cards.decks import OwnDecks, own_decks, read_deck
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.storage import Database, Documents, new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import CraniumError
from cranium.engine.errors import shown

KIND = "deck"
MAX_DECKS = LIMITS[KIND].per_owner
LONGEST_NAME = 60

_read: dict[str, list[Card]] = {}  # by key


def read_all(database: Database, player: str) -> Profile:
    """Get ready to deal to this player. Gives their profile."""
    with database.reading() as documents:
        profile = Profile.load(documents, player)
        unread = {n: _file(documents, key) for n, key in profile.decks.items() if key not in _read}
    for name, content in unread.items():
        _read[profile.decks[name]] = read_deck(content, name)
    shared(database)
    Box()
    judge.dictionary()
    return profile


def shared(database: Database) -> OwnDecks:
    folder = database.path.parent
    return _shared(folder, tuple((p, p.stat().st_mtime_ns) for p in folder.glob("decks/*.toml")))


@lru_cache(maxsize=1)
def _shared(folder: Path, _as_of: object) -> OwnDecks:
    return own_decks(folder)


def of(database: Database, documents: Documents, profile: Profile) -> dict[str, list[Card]]:
    for name, key in profile.decks.items():
        if key not in _read:
            _read[key] = read_deck(_file(documents, key), name)
    return shared(database).cards | {name: _read[key] for name, key in profile.decks.items()}


def box(database: Database, documents: Documents, profile: Profile) -> Box:
    return Box(chain(*of(database, documents, profile).values()))


def files(documents: Documents, profile: Profile) -> dict[str, bytes]:
    """The player's own decks, as they were uploaded."""
    return {name: _file(documents, key) for name, key in profile.decks.items()}


def add(database: Database, documents: Documents, profile: Profile, name: str, file: bytes) -> None:
    if name in of(database, documents, profile):
        raise CraniumError(f"there is already a deck {shown(name)}: remove it, or rename this")
    key = profile.decks[name] = new_key()
    _read[key] = read_deck(file, name)
    documents.put(KIND, key, file, profile.key)


def bring(
    database: Database, documents: Documents, profile: Profile, carried: Mapping[str, bytes]
) -> int:
    """Add those that are not here yet, and count them. A name that is taken gets a number."""
    here = files(documents, profile).values()
    new = {named(name): file for name, file in carried.items() if file not in here}
    for name, file in new.items():
        taken = of(database, documents, profile)
        names = chain([name], (f"{name} {number}" for number in count(2)))
        try:
            add(database, documents, profile, next(n for n in names if n not in taken), file)
        except CraniumError as problem:
            raise CraniumError(f"the deck {shown(name)}: {problem}") from None
    return len(new)


def remove(documents: Documents, profile: Profile, name: str) -> None:
    if key := profile.decks.pop(name, None):
        documents.delete(KIND, key)
        profile.deck = "" if profile.deck == name else profile.deck


def named(given: str) -> str:
    return given.strip()[:LONGEST_NAME] or "My deck"


def _file(documents: Documents, key: str) -> bytes:
    return b64decode(documents.get(KIND, key))
