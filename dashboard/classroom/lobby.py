"""Where a teacher opens a room, and finds it again."""

import secrets
import time

from cranium.dashboard.classroom.stored import LINK, ROOM, StoredRoom
from cranium.dashboard.rooms import Action, Lobby, Parts, Visitor, joining
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import Documents, new_key

NEW_ROOMS = Allowance(60, 60, "new rooms")


class Open(Action): ...


class ClassLobby(Lobby):
    KIND, MESSAGES = "class lobby", Open

    def obey(self, visitor: Visitor, action: Open, documents: Documents) -> Parts:
        NEW_ROOMS.spend(visitor.address)
        code = joining.new_code(documents, ROOM)
        room = StoredRoom(code, new_key(), secrets.randbits(62), time.time())
        documents.put(ROOM, code, room)
        room.remember(documents, visitor.player)
        return {"go": code}

    def screen(self, visitor: Visitor) -> Parts:
        """The secret of each room that this browser teaches in, by its code."""
        with self.database.reading() as documents:
            links = documents.owned(LINK, self.key, tuple[str, str]).values()
            return {"rooms": {code: secret for code, secret in links if documents.has(ROOM, code)}}
