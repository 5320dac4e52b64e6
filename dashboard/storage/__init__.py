"""Everything that outlives a visit: JSON documents in one SQLite file in the data folder.

    with shared_database().writing() as documents:
        room = documents.get("room", key)
        documents.put("room", key, room | {"round": 2})

A document has a kind, a key and perhaps an owner. Read, change and write it in one `writing()`
block: blocks take turns, and each is all or nothing. Every kind has a limit, in `limits.py`.
"""

from cranium.dashboard.storage.database import Database
from cranium.dashboard.storage.documents import Documents, checked
from cranium.dashboard.storage.errors import StorageError
from cranium.dashboard.storage.folder import data_folder, serving, shared_database
from cranium.dashboard.storage.keys import EVERYONE, HOLD, is_key, new_key

__all__ = [
    "EVERYONE",
    "HOLD",
    "Database",
    "Documents",
    "StorageError",
    "checked",
    "data_folder",
    "is_key",
    "new_key",
    "serving",
    "shared_database",
]
