"""A player's box: our cards, the data folder's decks, and the decks that they alone uploaded."""

import base64
from collections.abc import Mapping
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from cranium.dashboard.cards import Box, Card
from cranium.dashboard.cards.decks import OwnDecks, own_decks, read_deck
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.storage import Documents, new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import CraniumError
from cranium.engine.errors import shown

KIND = "deck"
MAX_DECKS = LIMITS[KIND].per_owner
LONGEST_NAME = 60


class Decks:
    """Reads each deck once in a visit. An upload is kept as it came, and never changes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._uploaded: dict[str, list[Card]] = {}

    @cached_property
    def shared(self) -> OwnDecks:
        return own_decks(self._folder)

    def of(self, documents: Documents, profile: Profile) -> dict[str, list[Card]]:
        for name, key in profile.decks.items():
            if key not in self._uploaded:
                self._uploaded[key] = read_deck(_file(documents, key), name)
        own = {name: self._uploaded[key] for name, key in profile.decks.items()}
        return self.shared.cards | own

    def box(self, documents: Documents, profile: Profile) -> Box:
        return Box(card for deck in self.of(documents, profile).values() for card in deck)

    def files(self, documents: Documents, profile: Profile) -> dict[str, bytes]:
        """The player's own decks, as they were uploaded."""
        return {name: _file(documents, key) for name, key in profile.decks.items()}

    def add(self, documents: Documents, profile: Profile, file: str, content: bytes) -> None:
        name = _name(Path(file).stem)
        if name in self.of(documents, profile):
            raise CraniumError(f"there is already a deck {shown(name)}: remove it, or rename this")
        self._keep(documents, profile, name, content)
        profile.deck = name

    def bring(self, documents: Documents, profile: Profile, files: Mapping[str, bytes]) -> int:
        """Add those that are not here yet, and count them. A name that is taken gets a number."""
        here = self.files(documents, profile).values()
        new = {_name(name): file for name, file in files.items() if file not in here}
        for name, content in new.items():
            taken = self.of(documents, profile)
            names = chain([name], (f"{name} {number}" for number in count(2)))
            try:
                self._keep(documents, profile, next(n for n in names if n not in taken), content)
            except CraniumError as problem:
                raise CraniumError(f"the deck {shown(name)}: {problem}") from None
        return len(new)

    def remove(self, documents: Documents, profile: Profile, name: str) -> None:
        if key := profile.decks.pop(name, None):
            documents.delete(KIND, key)
            profile.deck = "" if profile.deck == name else profile.deck

    def _keep(self, documents: Documents, profile: Profile, name: str, content: bytes) -> None:
        key = profile.decks[name] = new_key()
        self._uploaded[key] = read_deck(content, name)
        documents.put(KIND, key, base64.b64encode(content).decode(), profile.key)


def _name(given: str) -> str:
    return given.strip()[:LONGEST_NAME] or "My deck"


def _file(documents: Documents, key: str) -> bytes:
    return base64.b64decode(documents.get(KIND, key))
