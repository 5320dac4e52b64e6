"""Getting into a room: codes that are easy to copy from a screen, nicknames and invitations."""

import secrets
import unicodedata
from functools import lru_cache
from typing import Any

import segno

from cranium.dashboard.rooms.room import Parts, Question, Room, Visitor
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import Documents
from cranium.engine import CraniumError

PAGE = "join"  # where a game's code is typed
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and no I or O to misread
CODE_LENGTH = 5
LONGEST_NAME = 20

WRONG_CODES = Allowance(300, 5, "wrong codes")  # a class may share one address, and mistype


class Door(Room[dict[str, str]]):
    """Its key is a code. It holds the `room` that the code invites to, and that room's `page`."""

    KIND, STATE, MESSAGES = "code", dict[str, str], Question

    @classmethod
    def open(cls, documents: Documents, room: str, page: str = "", code: str = "") -> str:
        """Gives a new code, or turns this one to the room. With no `page`, guests stay at PAGE."""
        code = code or new_code(documents, cls.KIND)
        documents.put(cls.KIND, code, {"room": room, "page": page}, room)
        return code

    @classmethod
    def missing(cls, visitor: Visitor) -> str:
        return "no game has this code; check it on your friend's screen"

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        return {}

    def screen(self, visitor: Visitor) -> Parts:
        return self.state


def letters() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_code(documents: Documents, kind: str) -> str:
    while True:
        if not documents.has(kind, code := letters()):
            return code


def admit(kind: type[Room[Any]], room: Room[Any] | None, visitor: Visitor) -> None:
    """Raises to keep them out. Codes cannot be guessed at speed, but who is in gets back in."""
    try:
        if not room:
            raise CraniumError(kind.missing(visitor))
        known = room.knows(visitor)
    except CraniumError:
        WRONG_CODES.spend(visitor.address)
        raise
    if not known:
        WRONG_CODES.check(visitor.address)


def nickname(given: str, longest: int = LONGEST_NAME) -> str:
    text = " ".join(unicodedata.normalize("NFKC", given).split())
    # Joiners hold some scripts and emoji together. Other unseen characters only disguise a name.
    name = "".join(c for c in text if c.isprintable() or c in "\u200c\u200d").strip(" \u200c\u200d")
    if not 1 <= len(name) <= longest:
        raise CraniumError(f"a name has 1 to {longest} characters")
    return name


def invitations(visitor: Visitor, page: str, code: str) -> list[Parts]:
    """Each address at which other devices can join, with its QR code."""
    return [_invitation(f"{door}{page}", code) for door in visitor.doors]


@lru_cache(maxsize=32)
def _invitation(address: str, code: str) -> Parts:
    symbol = segno.make(f"{address}?code={code}", error="m")
    return {"address": address, "qr": symbol.svg_data_uri(border=3, light="#fff", omitsize=True)}
