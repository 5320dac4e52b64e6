"""What to say when the data folder fails. Visitors read these, so they name no path."""

import sqlite3

from cranium.engine import CraniumError

FILE = "cranium.sqlite"
READ_ONLY = "the data folder cannot be written to; allow that, or choose another with --data-dir"
DAMAGED = (
    f"{FILE} in the data folder is damaged; stop the server, and restore the file from a backup "
    "or move it away to start afresh"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; make room and try again",
    sqlite3.SQLITE_IOERR: "the disk failed or is full",
    sqlite3.SQLITE_BUSY: f"another program has locked {FILE}; close it and try again",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR_SHORT_READ: DAMAGED,  # what later SQLites say of a file that is cut short
}


class StorageError(CraniumError):
    """The data folder cannot be used, or is at a limit. What was stored before is as it was."""


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself did not raise."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def cause_of(problem: sqlite3.Error) -> str | None:
    code = getattr(problem, "sqlite_errorcode", 0)
    return _CAUSES.get(code) or _CAUSES.get(code & 0xFF)  # the primary result code
