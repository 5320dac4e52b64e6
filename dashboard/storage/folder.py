"""The data folder: where it is, and the one server that may use it."""

import atexit
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from cranium.dashboard.storage.database import Database
from cranium.dashboard.storage.errors import StorageError

LOCK = "server.lock"


class InUseError(StorageError):
    """A server is running on the folder."""


def data_folder(given: str | Path | None) -> Path:
    return Path(given or user_data_path("cranium-lab")).expanduser()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep servers out of the folder. The lock is SQLite's, and so ends with its process."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(folder / LOCK, timeout=1)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as problem:  # a folder that is only read needs no lock
            if getattr(problem, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUseError(
                    f"another Cranium Lab server is using the data folder {folder}; use that "
                    "server, stop it, or give this one a folder of its own with --data-dir"
                ) from None
        yield


@contextmanager
def serving(folder: str | Path | None) -> Iterator[Database]:
    """Have every page of this process keep its documents in `folder`."""
    global _shared
    with locked(path := data_folder(folder)), closing(Database(path)) as _shared:
        try:  # now, so that no visitor waits for the check and the terminal tells of any trouble
            with _shared.reading():
                pass
        except StorageError as problem:
            logging.getLogger(__name__).error("%s: %s", path, problem)
        yield _shared


def shared_database() -> Database:
    """The database of this server's data folder; in a notebook, of the user's."""
    return _shared


_shared = Database(data_folder(None))
atexit.register(lambda: _shared.close())  # a notebook's, or one that a late save opened again
