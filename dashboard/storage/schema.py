"""The file's tables, as the steps that lead from each format to the next."""

import sqlite3
import time

from cranium.dashboard.storage.errors import FILE, StorageError

_STEPS = (
    (
        "CREATE TABLE documents (kind TEXT, key TEXT, owner TEXT NOT NULL, body TEXT NOT NULL,"
        " PRIMARY KEY (kind, key))",
        "CREATE INDEX by_owner ON documents (kind, owner)",
    ),
    (
        # Format 1 kept no times, so its documents count as saved today: none is pruned too soon.
        "ALTER TABLE documents ADD COLUMN saved REAL NOT NULL DEFAULT {now}",
        "CREATE INDEX by_age ON documents (saved)",
        # Nor did it say whose a deck is.
        """UPDATE documents SET owner = decks.player FROM (
            SELECT profile.key AS player, deck.value AS key
            FROM documents AS profile, json_each(profile.body, '$.decks') AS deck
            WHERE profile.kind = 'profile'
        ) AS decks WHERE kind = 'deck' AND documents.key = decks.key""",
        # Running totals, so that checking a limit costs the same however much is stored.
        "CREATE TABLE totals (kind TEXT PRIMARY KEY, documents INTEGER, bytes INTEGER)",
        "INSERT INTO totals SELECT kind, count(*), sum(length(body)) FROM documents GROUP BY kind",
        """CREATE TRIGGER added AFTER INSERT ON documents BEGIN
            INSERT INTO totals VALUES (new.kind, 1, length(new.body)) ON CONFLICT (kind)
            DO UPDATE SET documents = documents + 1, bytes = bytes + excluded.bytes;
        END""",
        """CREATE TRIGGER deleted AFTER DELETE ON documents BEGIN
            UPDATE totals SET documents = documents - 1, bytes = bytes - length(old.body)
            WHERE kind = old.kind;
        END""",
    ),
)
VERSION = len(_STEPS)


def check_version(connection: sqlite3.Connection) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StorageError(
            f"{FILE} in the data folder has format {version}, and this release reads format "
            f"{VERSION}; upgrade Cranium Lab, or choose another folder with --data-dir"
        )
    return int(version)


def upgrade(connection: sqlite3.Connection) -> None:
    """All or nothing."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in _STEPS[check_version(connection) :]:
            for statement in step:
                connection.execute(statement.format(now=time.time()))
        connection.execute(f"PRAGMA user_version = {VERSION}")
