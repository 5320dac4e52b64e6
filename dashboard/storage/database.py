"""The SQLite file and its transactions."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from cranium.dashboard.storage import schema
from cranium.dashboard.storage.documents import Documents
from cranium.dashboard.storage.errors import DAMAGED, FILE, READ_ONLY, StorageError, cause_of
from cranium.dashboard.storage.keys import new_key

PATIENCE_SECONDS = 5  # how long to wait for a notebook's or a command's transaction

_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


class Database:
    """Opens its file at the first transaction, and tries again at the next if that fails.

    It checks the whole file before it writes. From the moment it finds damage, it only reads.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._connection: sqlite3.Connection | None = None
        self._turn = Lock()
        self._damaged = False

    @property
    def read_only(self) -> bool:
        """Whether there is a file that cannot be changed: it is archived, or damaged."""
        changed = self.path, self.path.parent
        return self._damaged or (
            os.access(self.path, os.F_OK) and not all(_may(os.W_OK, path) for path in changed)
        )

    def reading(self) -> AbstractContextManager[Documents]:
        """A consistent view, which never waits for another program."""
        return self._transaction("DEFERRED", "read")

    def writing(self) -> AbstractContextManager[Documents]:
        """On the disk when the block ends, or undone if it raises. Blocks do not nest."""
        return self._transaction("IMMEDIATE", "save")

    def shrink(self) -> None:
        """Give the room of deleted documents back to the disk. Nobody can save meanwhile."""
        with self._turn_to("shrink the file") as connection:
            connection.execute("VACUUM")

    def close(self) -> None:
        """Move the latest changes from the `-wal` file into the main one."""
        with self._turn:
            if connection := self._connection:
                self._connection = None
                with closing(connection), suppress(sqlite3.Error):  # they are safe where they are
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self, mode: str, verb: str) -> Iterator[Documents]:
        with self._turn_to(verb) as connection, connection:  # commits, or rolls back
            connection.execute(f"BEGIN {mode}")
            schema.check_version(connection)  # a newer release may have upgraded it meanwhile
            yield Documents(connection)

    @contextmanager
    def _turn_to(self, verb: str) -> Iterator[sqlite3.Connection]:
        with self._turn:
            try:
                with self._connected() as connection:
                    yield connection
            except sqlite3.Error as problem:
                # An archive of an older format lacks tables, for it could not be upgraded.
                cause = cause_of(problem) or (READ_ONLY if self.read_only else problem)
                if cause == DAMAGED:
                    self._stop_writing()
                raise StorageError(
                    f"cannot {verb}: {DAMAGED if self._damaged else cause}"
                ) from None

    def _connected(self) -> AbstractContextManager[sqlite3.Connection]:
        if not self._connection and self.read_only:
            return closing(self._open_to_read())  # not kept, for the folder may be freed
        return nullcontext(self._connection or self._open())

    def _open_to_read(self) -> sqlite3.Connection:
        """SQLite wants to make a log and an index beside the file, and here it cannot."""
        if self.path.exists() and not _may(os.R_OK, self.path):
            raise StorageError(f"cannot read: this account may not open {FILE} in the data folder")
        log, index = (self.path.with_name(f"{FILE}-{end}").exists() for end in ("wal", "shm"))
        # `immutable` would skip a log, and with it the last changes of a server that was killed.
        how = "immutable=1" if not log else "mode=ro" if index else f"mode=ro&vfs={_NO_LOCKS}"
        connection = self._connect(how)
        if not index:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the index in memory
        return connection

    def _open(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():  # closing an open database's file would drop its locks
                self.path.touch(mode=0o600)  # it holds every visitor's keys
        except OSError as problem:
            raise StorageError(f"{READ_ONLY} ({problem.strerror})") from None
        connection = sqlite3.connect(
            self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            version = schema.check_version(connection)
            Documents(connection).check()
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would skip `deleted`
            if version < schema.VERSION:
                schema.upgrade(connection)
            connection.execute("PRAGMA journal_mode = WAL")
        except Exception:
            self._close_untouched(connection)
            raise
        self._connection = connection
        return connection

    def _stop_writing(self) -> None:
        if self._connection:
            self._close_untouched(self._connection)
        self._connection, self._damaged = None, True

    def _close_untouched(self, connection: sqlite3.Connection) -> None:
        """The last connection to close writes the log into the file, unless it can only read."""
        with suppress(sqlite3.Error), ExitStack() as last, closing(connection):
            reader = last.enter_context(closing(self._connect("mode=ro")))
            reader.execute("PRAGMA user_version").fetchall()

    def _connect(self, how: str) -> sqlite3.Connection:
        path = quote(bytes(self.path), safe="")  # SQLite refuses a network path's `as_uri`
        return sqlite3.connect(f"file:{path}?{how}", timeout=PATIENCE_SECONDS, uri=True)


def _may(access: int, path: Path) -> bool:
    """On Windows `os.access` ignores permissions. Elsewhere a trial would drop SQLite's locks."""
    if sys.platform != "win32":
        return os.access(path, access)
    try:
        if path.is_dir():
            os.close(os.open(path / new_key(), os.O_CREAT | os.O_TEMPORARY))
        else:
            os.close(os.open(path, os.O_RDWR if access == os.W_OK else os.O_RDONLY))
    except OSError:
        return False
    return os.access(path, access)
