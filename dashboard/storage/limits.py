"""How much visitors may store. Nothing is ever deleted to make room."""

from typing import NamedTuple

from cranium.dashboard.storage.errors import StorageError

MB = 10**6
NEW_SHARE = 0.9  # of a kind's bytes. The rest lets the games and classes that have begun go on

_PRUNE = "whoever runs it can make room with `cranium storage prune`"


class Limit(NamedTuple):
    """For one kind of document. The defaults hold for any kind that `LIMITS` does not name."""

    name: str = "documents of this kind"
    documents: int = 10_000
    bytes: int = 100 * MB
    bytes_each: int = MB
    per_owner: int = 0  # 0 if only the other limits hold

    def check_new(self, count: int, owned: int) -> None:
        """Refuse one more, if the server holds `count` and its owner has `owned`."""
        if self.per_owner and owned >= self.per_owner:
            raise StorageError(
                f"you have the limit of {self.per_owner:,} {self.name}; delete some and try again"
            )
        if count >= self.documents:
            raise StorageError(
                f"this server holds its limit of {self.documents:,} {self.name}; {_PRUNE}"
            )

    def check_growth(self, size: int, total: int, new: bool) -> None:
        """Refuse a document of `size` bytes, with which its kind would have `total`."""
        if size > self.bytes_each:
            raise StorageError(
                f"cannot save: {self.name} have a limit of {self.bytes_each / MB:g} MB each"
            )
        if total > self.bytes * (NEW_SHARE if new else 1):
            raise StorageError(
                f"this server is at its limit of {self.bytes / MB:g} MB of {self.name}; {_PRUNE}"
            )


LIMITS = {
    "profile": Limit("profiles", 100_000, 500 * MB, 10 * MB),
    "deck": Limit("uploaded decks", 10_000, 500 * MB, 3 * MB, per_owner=20),
    "deck cards": Limit("decks of cards", 11_000, 1000 * MB, 50 * MB),
    "play": Limit("saved games of Play", 100_000, 500 * MB, 8 * MB, per_owner=1000),
    "play listing": Limit("lobby entries of Play", 100_000),
    "table": Limit("saved games of Table", 100_000, 500 * MB, 8 * MB, per_owner=1000),
    "table listing": Limit("lobby entries of Table", 100_000),
    "stroke": Limit("strokes of drawings", 2_000_000, 500 * MB),
    "shelf": Limit("saved games of the shelf", 100_000, 500 * MB),
    "code": Limit("codes of games", 200_000),
    "turns": Limit("pages of games", 2_000_000, 1000 * MB, 4 * MB),
    "tally": Limit("games in profiles", 2_000_000, 500 * MB),
    "ladder": Limit("records against rivals", 100_000, 500 * MB),
    "puzzle record": Limit("puzzle ratings and streaks", 100_000, 500 * MB),
    "puzzle run": Limit("puzzles in progress", 100_000, 500 * MB),
    "daily": Limit("Dailies in progress", 100_000, 1000 * MB),
    "room": Limit("rooms", 1000),
    "teacher link": Limit("teachers' links to rooms", 100_000),
    "receipts": Limit("records of the latest clicks", 500_000, 500 * MB),
    "student": Limit("students", 201_000, 500 * MB),
}


def limit_of(kind: str) -> Limit:
    return LIMITS.get(kind) or Limit(f"{kind} documents")
