"""The SQLite file, its transactions, and what to say when it fails."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec
from platformdirs import user_data_path

from cranium.engine import CraniumError

FILE = "cranium.sqlite"
VERSION = 1
PATIENCE_SECONDS = 5  # how long to wait for another server's transaction

_SCHEMA = (
    "CREATE TABLE documents (kind TEXT, key TEXT, owner TEXT NOT NULL, body TEXT NOT NULL,"
    " PRIMARY KEY (kind, key))",
    "CREATE INDEX by_owner ON documents (kind, owner)",
    f"PRAGMA user_version = {VERSION}",
)
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
_READ_ONLY = "the data folder cannot be written to; allow that, or choose another with --data-dir"
_DAMAGED = f"{FILE} in the data folder is damaged; restore it, or move it away to start afresh"
# By SQLite's primary result code. Visitors read these, so they name no path.
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; make room and try again",
    sqlite3.SQLITE_IOERR: "the disk failed or is full",
    sqlite3.SQLITE_BUSY: f"another program has locked {FILE}; close it and try again",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StorageError(CraniumError):
    """The data folder cannot be used. What was stored before is as it was."""


class Documents:
    """The documents, as one transaction sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def get(self, kind: str, key: str, shape: Any = Any) -> Any:
        """The document, or None. `shape` is a type for msgspec to check it against and make."""
        found = self._run("SELECT body FROM documents WHERE kind = ? AND key = ?", (kind, key))
        return next((_parsed(body, shape) for (body,) in found.fetchall()), None)

    def has(self, kind: str, key: str) -> bool:
        query = "SELECT 1 FROM documents WHERE kind = ? AND key = ?"
        return bool(self._run(query, (kind, key)).fetchall())

    def owned(self, kind: str, owner: str, shape: Any = Any) -> dict[str, Any]:
        """One owner's documents by key, the last written first."""
        query = "SELECT key, body FROM documents WHERE kind = ? AND owner = ? ORDER BY rowid DESC"
        rows = self._run(query, (kind, owner)).fetchall()
        return {key: _parsed(body, shape) for key, body in rows}

    def count(self, kind: str) -> int:
        (count,) = self._run("SELECT count(*) FROM documents WHERE kind = ?", (kind,)).fetchone()
        return int(count)

    def put(self, kind: str, key: str, document: Any, owner: str = "") -> None:
        row = kind, key, owner, json.dumps(msgspec.to_builtins(document), separators=(",", ":"))
        self._run("REPLACE INTO documents VALUES (?, ?, ?, ?)", row)

    def delete(self, kind: str, key: str) -> None:
        self._run("DELETE FROM documents WHERE kind = ? AND key = ?", (kind, key))

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """A `CraniumError` undoes this block's writes, and leaves the rest of the transaction's."""
        self._run("SAVEPOINT attempt")
        try:
            yield
        except CraniumError:
            self._run("ROLLBACK TO attempt")
            raise


class Database:
    """Opens its file at the first transaction, and tries again at the next if that fails."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._connection: sqlite3.Connection | None = None
        self._turn = Lock()

    @property
    def read_only(self) -> bool:
        """Whether there is a file that cannot be changed, as in an archived folder."""
        free = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        return os.access(self.path, os.F_OK) and not free

    def reading(self) -> AbstractContextManager[Documents]:
        """A consistent view, which never waits for another server."""
        return self._transaction("DEFERRED", "read")

    def writing(self) -> AbstractContextManager[Documents]:
        """On the disk when the block ends, or undone if it raises. Blocks do not nest."""
        return self._transaction("IMMEDIATE", "save")

    @contextmanager
    def _transaction(self, mode: str, verb: str) -> Iterator[Documents]:
        with self._turn:
            try:
                with self._connected() as connection, connection:  # commits, or rolls back
                    connection.execute(f"BEGIN {mode}")
                    _check_version(connection)  # a newer server may have upgraded it meanwhile
                    yield Documents(connection)
            except sqlite3.Error as problem:
                cause = _CAUSES.get(getattr(problem, "sqlite_errorcode", 0) & 0xFF, problem)
                raise StorageError(f"cannot {verb}: {cause}") from None

    def _connected(self) -> AbstractContextManager[sqlite3.Connection]:
        if not self._connection and self.read_only:
            return closing(self._open_to_read())  # not kept, for the folder may be freed
        self._connection = self._connection or self._open()
        return nullcontext(self._connection)

    def _open_to_read(self) -> sqlite3.Connection:
        """SQLite wants to make a log and an index beside the file, and here it cannot."""
        if not os.access(self.path, os.R_OK):
            raise StorageError(f"cannot read: this account may not open {FILE} in the data folder")
        log, index = (self.path.with_name(f"{FILE}-{end}").exists() for end in ("wal", "shm"))
        # `immutable` would skip a log, and with it the last changes of a server that was killed.
        how = "immutable=1" if not log else "mode=ro" if index else f"mode=ro&vfs={_NO_LOCKS}"
        connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?{how}", PATIENCE_SECONDS, uri=True
        )
        if not index:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the index in memory
        return connection

    def _open(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():  # closing an open database's file would drop its locks
                self.path.touch(mode=0o600)  # it holds every visitor's keys
        except OSError as problem:
            raise StorageError(f"{_READ_ONLY} ({problem.strerror})") from None
        connection = sqlite3.connect(
            self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not _check_version(connection):
                    for statement in _SCHEMA:
                        connection.execute(statement)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
        except Exception:
            connection.close()
            raise
        return connection


def data_folder(given: str | Path | None) -> Path:
    return Path(given or user_data_path("cranium-lab"))


def share(folder: str | Path | None) -> None:
    """Have every page of this process keep its documents in `folder`."""
    global _shared
    _shared = Database(data_folder(folder))


def shared_database() -> Database:
    """The database of this server's data folder; in a notebook, of the user's."""
    return _shared


_shared = Database(data_folder(None))


def _check_version(connection: sqlite3.Connection) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StorageError(
            f"{FILE} in the data folder has format {version}, and this release reads format "
            f"{VERSION}; upgrade Cranium Lab, or choose another folder with --data-dir"
        )
    return int(version)


def _parsed(body: str, shape: Any) -> Any:
    try:
        return msgspec.convert(json.loads(body), shape, str_keys=True)
    except (ValueError, msgspec.ValidationError):
        raise StorageError(f"cannot read: {_DAMAGED}") from None
