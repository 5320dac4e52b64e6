"""A browser's websocket. Its first message opens or enters a room; the room's host takes the rest.

{"do": "open"}                                         -> {"opened": {"code", "key"}}
{"do": "enter", "code", "key", "teaching"}             -> the screen's parts, or {"refused"}
{"do": ..., "id": ...}                                 -> the parts that changed, and {"ack": id}
"""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

import segno
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cranium.dashboard.classroom.activity import Message
from cranium.dashboard.classroom.classroom import Visitor
from cranium.dashboard.classroom.host import Host, Seat
from cranium.dashboard.classroom.room import Room, open_room
from cranium.dashboard.classroom.screens import Parts, parts
from cranium.dashboard.jobs import off_loop
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import is_key, shared_database
from cranium.engine import CraniumError

MAX_LINES = 1000
MAX_LINES_FROM_ONE = 500
MAX_MESSAGE = 16_384
PING_SECONDS = 20

WRONG_CODES = Allowance(300, 5, "wrong codes")  # a class may share one address, and mistype
NEW_ROOMS = Allowance(60, 60, "new rooms")

_lines: set["Line"] = set()


class Line(WebSocketHandler):
    max_message_size = MAX_MESSAGE
    ping_interval = ping_timeout = PING_SECONDS

    def initialize(self, addresses: Addresses) -> None:
        self._addresses, self._from = addresses, str(self.request.remote_ip)
        self._place: tuple[Host, Seat] | None = None

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        neighbours = sum(line._from == self._from for line in _lines)
        if len(_lines) >= MAX_LINES or neighbours >= MAX_LINES_FROM_ONE:
            self._refuse(
                f"this server takes {MAX_LINES:,} devices in class at once, and "
                f"{MAX_LINES_FROM_ONE} from one address; try again later"
            )
        else:
            _lines.add(self)

    async def on_message(self, text: str | bytes) -> None:
        """Tornado reads no further until this returns, so nobody can flood a room."""
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        try:
            if not isinstance(message, dict) or self not in _lines:
                raise CraniumError("the server did not understand this page; reload it")
            if self._place:
                await self._place[0].ask(self._place[1], message)
            elif message.get("do") == "open":
                await self._open_room()
            else:
                await self._enter(message)
        except CraniumError as problem:
            self._refuse(str(problem))

    def on_close(self) -> None:
        _lines.discard(self)
        if self._place:
            self._place[0].leave(self._place[1])
            self._place = None

    async def _open_room(self) -> None:
        def opened(_: object) -> Room:
            with shared_database().writing() as documents:
                return open_room(documents)

        NEW_ROOMS.spend(self._from)
        room = await off_loop(opened)
        self._send(parts(opened={"code": room.code, "key": room.secret}))

    async def _enter(self, message: Message) -> None:
        code, key = "".join(str(message.get("code")).upper().split()), message.get("key")
        visitor = Visitor(str(key) if is_key(key) else "", message.get("teaching") is True)
        found = await Host.find(shared_database(), code) if code.isascii() and visitor.key else None
        host, classroom = found or (None, None)
        teaching = bool(classroom and classroom.is_teacher(visitor))
        if not (classroom and classroom.knows(visitor)):  # those who are in always get back in
            WRONG_CODES.check(self._from)
        if not host or visitor.teaching != teaching:
            WRONG_CODES.spend(self._from)
            raise CraniumError(
                "this link opens no room; `cranium rooms` on the server lists the right ones"
                if visitor.teaching
                else "no room has that code; check it against the projector"
            )
        if self not in _lines:  # it closed meanwhile
            return
        if teaching:
            doors = self._addresses.for_phones(f"{self.request.protocol}://{self.request.host}/")
            self._send(parts(doors=[_door(f"{door}class", code) for door in doors]))
        self._place = host, Seat(visitor, self._send)
        await host.ask(self._place[1], {"do": "look", "id": message.get("id")})

    def _send(self, told: Parts) -> None:
        text = ",".join(f'"{name}":{part}' for name, part in told.items())
        with suppress(WebSocketClosedError):
            self.write_message(f"{{{text}}}")

    def _refuse(self, why: str) -> None:
        self._send(parts(refused=why))
        self.close()


@lru_cache(maxsize=32)
def _door(address: str, code: str) -> dict[str, Any]:
    symbol = segno.make(f"{address}?code={code}", error="m")
    return {"address": address, "qr": symbol.svg_data_uri(border=3, light="#fff", omitsize=True)}
