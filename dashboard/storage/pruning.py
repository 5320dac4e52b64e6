"""Deleting what nobody has used for a long time.

A player goes whole, with their profile, decks and games, or stays whole. So does a room with its
students. Thus nothing that is kept ever lacks a part.
"""

import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from cranium.dashboard.storage.database import Database
from cranium.dashboard.storage.documents import Entry
from cranium.dashboard.storage.folder import InUseError, locked
from cranium.dashboard.storage.keys import EVERYONE, HOLD

BATCH_SECONDS = 0.1  # it then rests as long, so that a running server gets its turn


def prune(
    database: Database, before: float, kinds: Collection[str] = (), delete: bool = False
) -> list[Entry]:
    """All that was last saved `before` that time, and goes with one of the `kinds` if given."""
    began = time.time()
    with database.reading() as documents:
        entries = documents.entries()
    owners = {entry.key: entry.owner for entry in entries if entry.owner not in ("", entry.key)}

    def head(entry: Entry) -> str:
        key = entry.owner or entry.key
        while key in owners:
            key = owners[key]
        return key

    groups = defaultdict(list)
    for entry in entries:
        groups[head(entry)].append(entry)
    idle = {
        key: group
        for key, group in groups.items()
        if key != EVERYONE
        and all(entry.saved < before and entry.kind != HOLD for entry in group)
        and (not kinds or any(entry.kind in kinds for entry in group))
    }
    if not (delete and idle):
        return [entry for group in idle.values() for entry in group]

    deleted = []
    while idle:
        with database.writing() as documents:
            for entry in documents.entries(since=max(before, began - 60)):  # somebody came back
                idle.pop(head(entry), None)
            until = time.monotonic() + BATCH_SECONDS
            while idle and time.monotonic() < until:
                for entry in idle.popitem()[1]:
                    documents.delete(entry.kind, entry.key)
                    deleted.append(entry)
        time.sleep(BATCH_SECONDS if idle else 0)
    with suppress(InUseError), locked(database.path.parent):  # a server reuses the room instead
        database.shrink()
    return deleted
