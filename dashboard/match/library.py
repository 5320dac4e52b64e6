"""One page's stored games, and the short listings that its lobby shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cranium.dashboard.match.match import Match
from cranium.dashboard.storage import Documents, is_key
from cranium.engine import CraniumError

VERSION = 1  # of a stored match


@dataclass(frozen=True)
class Library:
    documents: Documents
    kind: str

    def get(self, key: str) -> dict[str, Any]:
        stored: dict[str, Any] | None = self.documents.get(self.kind, key) if is_key(key) else None
        if stored is None:
            raise CraniumError("no game has this link: it is mistyped, or the game was deleted")
        if stored.pop("version") != VERSION:
            raise CraniumError("a newer Cranium Lab saved this game; upgrade to go on with it")
        return stored

    def put(self, key: str, match: Match) -> None:
        game = match.game
        listing = {"names": game.scenario.names, "turns": game.turns_played, "winner": game.winner}
        self.documents.put(self.kind, key, {"version": VERSION} | match.to_dict(), match.owner)
        self.documents.put(self._listing, key, listing | {"time": match.now}, match.owner)

    def listings(self, player: str) -> dict[str, Any]:
        """By key, the last played first."""
        return self.documents.owned(self._listing, player)

    def delete(self, player: str, keys: Iterable[str]) -> None:
        """Only those that are the player's own."""
        for key in self.listings(player).keys() & keys:
            self.documents.delete(self.kind, key)
            self.documents.delete(self._listing, key)

    @property
    def _listing(self) -> str:
        return f"{self.kind} listing"
