"""The documents, as one transaction sees them."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from cranium.dashboard.storage.errors import DamageError, StorageError
from cranium.dashboard.storage.limits import limit_of
from cranium.engine import CraniumError, RecordError

T = TypeVar("T")

_ONE = "FROM documents WHERE kind = ? AND key = ?"
_OWNED = "FROM documents WHERE kind = ? AND owner = ?"


class Total(NamedTuple):
    documents: int = 0
    bytes: int = 0


class Entry(NamedTuple):
    """A document without its body."""

    kind: str
    key: str
    owner: str
    bytes: int
    saved: float


class Documents:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run, self._run_all = connection.execute, connection.executemany

    def get(self, kind: str, key: str, shape: Any = Any) -> Any:
        """The document, or None. `shape` is a type for msgspec to check it against and make."""
        found = self._run(f"SELECT CAST(body AS BLOB) {_ONE}", (kind, key)).fetchone()
        return found and _parsed(found[0], shape)

    def has(self, kind: str, key: str) -> bool:
        return bool(self._run(f"SELECT 1 {_ONE}", (kind, key)).fetchone())

    def owned(self, kind: str, owner: str, shape: Any = Any, most: int = -1) -> dict[str, Any]:
        """One owner's documents by key, the last written first."""
        query = f"SELECT key, CAST(body AS BLOB) {_OWNED} ORDER BY rowid DESC LIMIT ?"
        rows = self._run(query, (kind, owner, most)).fetchall()
        return {key: _parsed(body, shape) for key, body in rows}

    def keys(self, kind: str, owner: str) -> list[str]:
        """Of one owner's documents, in the order in which they were written."""
        return [key for (key,) in self._run(f"SELECT key {_OWNED} ORDER BY rowid", (kind, owner))]

    def put(self, kind: str, key: str, document: Any, owner: str = "") -> None:
        """Refuses to go past a limit, but never what takes no more room than before.

        The `owner` is a player's key, or that of the document that this one is a part of. Pruning
        keeps or deletes all that has one owner together.
        """
        body = json.dumps(msgspec.to_builtins(document), separators=(",", ":"))
        limit = limit_of(kind)
        assert owner or not limit.per_owner, f"a {kind} needs an owner"
        (before,) = self._run(f"SELECT length(body) {_ONE}", (kind, key)).fetchone() or (0,)
        total = self.totals().get(kind, Total())
        if not before:
            count = f"SELECT count(*) {_OWNED}"
            (owned,) = self._run(count, (kind, owner)).fetchone() if limit.per_owner else (0,)
            limit.check_new(total.documents, owned)
        if len(body) > before:
            limit.check_growth(len(body), total.bytes + len(body) - before, new=not before)
        row = kind, key, owner, body, time.time()
        self._run("REPLACE INTO documents VALUES (?, ?, ?, ?, ?)", row)

    def put_all(self, kind: str, documents: Mapping[str, Any], owner: str) -> None:
        """As `put` for each, by key, but many times quicker. They must hold only finite numbers."""
        bodies = {key: msgspec.json.encode(one).decode() for key, one in documents.items()}
        limit, now, (count, size) = limit_of(kind), time.time(), self.totals().get(kind, Total())
        assert not limit.per_owner
        keys = json.dumps([*bodies])
        found = "SELECT key, length(body) FROM documents WHERE kind = ? AND key IN "
        before = dict(self._run(f"{found}(SELECT value FROM json_each(?))", (kind, keys)))
        if new := len(bodies) - len(before):
            limit.check_new(count + new - 1, 0)
        if (growth := sum(map(len, bodies.values())) - sum(before.values())) > 0:
            limit.check_growth(max(map(len, bodies.values())), size + growth, new=new > 0)
        rows = ((kind, key, owner, body, now) for key, body in bodies.items())
        self._run_all("REPLACE INTO documents VALUES (?, ?, ?, ?, ?)", rows)

    def delete(self, kind: str, key: str) -> None:
        self._run(f"DELETE {_ONE}", (kind, key))

    def delete_owned(self, kind: str, owner: str) -> None:
        self._run(f"DELETE {_OWNED}", (kind, owner))

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """A `CraniumError` undoes this block's writes, and leaves the rest of the transaction's."""
        self._run("SAVEPOINT attempt")
        try:
            yield
        except CraniumError:
            self._run("ROLLBACK TO attempt")
            raise

    def totals(self) -> dict[str, Total]:
        return {kind: Total(*total) for kind, *total in self._run("SELECT * FROM totals")}

    def entries(self, since: float = 0) -> list[Entry]:
        query = "SELECT kind, key, owner, length(body), saved FROM documents WHERE saved >= ?"
        return [Entry(*row) for row in self._run(query, (since,))]

    def check(self) -> None:
        """Raises if any part of the file is damaged."""
        if self._run("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise DamageError
        if self._run("PRAGMA user_version").fetchone() != (0,):
            doubtful = "SELECT CAST(body AS BLOB) FROM documents WHERE NOT json_valid(body)"
            for (body,) in self._run(doubtful).fetchall():
                _parsed(body)  # Python's JSON has NaN, and SQLite's has not


def checked(what: str, given: Any, shape: type[T]) -> T:
    """Parsed JSON as that type, or an error that says where it is not."""
    try:
        return msgspec.convert(given, shape, str_keys=True)
    except msgspec.ValidationError as problem:
        cause = str(problem).replace("`$.", "`").replace(" - at", ", at")
        raise RecordError(f"{what}: {cause[0].lower()}{cause[1:]}") from None


def _parsed(body: bytes, shape: Any = Any) -> Any:
    try:
        return msgspec.convert(json.loads(body.decode()), shape, str_keys=True)
    except msgspec.ValidationError as problem:  # the file is whole, so all else can go on
        raise StorageError(f"cannot read: this was stored in an unknown form ({problem})") from None
    except ValueError:
        raise DamageError from None
