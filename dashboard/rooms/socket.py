"""A browser's websocket. Its first message enters a room, and the room's host takes the rest.

    {"kind", "room", "key"}                  is answered with the whole screen, or with `refused`
    {"page", "number", "step", "message"}    with what has changed, and `ack`

The browser echoes all that it is sent with an empty message, so each end knows the other is there.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import Annotated, Any

from msgspec import Meta, MsgspecError, Struct, convert
from msgspec.json import decode
from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cranium.dashboard.rooms.host import Letter, Seat, encode, explained
from cranium.dashboard.rooms.live import LiveRoom
from cranium.dashboard.rooms.room import Lobby, Parts, Room, Visitor
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.shell.players import player_of
from cranium.dashboard.storage import shared_database

MAX_SOCKETS = 1000
MAX_FROM_ONE = 500
BEAT = 3  # seconds between signs of life
SILENCE = 40  # after which a browser is taken to have gone

_NOT_UNDERSTOOD = "the server did not understand this page; reload it"
_open: set["Socket"] = set()

Short = Annotated[str, Meta(max_length=64)]


class Entry(Struct):
    kind: Short
    room: Short = ""
    key: Short = ""


class Envelope(Struct):
    page: Annotated[str, Meta(min_length=1, max_length=16)]
    number: Annotated[int, Meta(ge=0, le=2**31)]
    message: Any  # checked later, so that a bad one can be answered
    step: int | Short | None = None


class Socket(WebSocketHandler):
    def initialize(
        self, rooms: Callable[[], Iterable[type[Room[Any]]]], addresses: Addresses
    ) -> None:
        self._kinds, self._addresses = {kind.KIND: kind for kind in rooms()}, addresses
        self._place: tuple[type[Room[Any]], LiveRoom, Seat] | None = None
        self._from, self._heard, self._busy = str(self.request.remote_ip), monotonic(), False
        self._beat = PeriodicCallback(self._check, 1000 * BEAT)

    @property
    def max_message_size(self) -> int:
        return max((kind.LONGEST for kind in self._kinds.values()), default=Room.LONGEST)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        neighbours = sum(other._from == self._from for other in _open)
        if len(_open) >= MAX_SOCKETS or neighbours >= MAX_FROM_ONE:
            limits = f"{MAX_SOCKETS:,} devices at once, and {MAX_FROM_ONE} from one address"
            self._send({"refused": f"this server takes {limits}; try again later"})
        else:
            _open.add(self)
            self._beat.start()

    async def on_message(self, text: str | bytes) -> None:
        """Tornado reads no further until this returns, so nobody can flood a room."""
        self._hear()
        if not text or self not in _open:
            return
        self._busy = True
        try:
            if self._place:
                await self._post(convert(json.loads(text), Envelope), *self._place)
            else:
                await self._enter(decode(text, type=Entry))
        except (MsgspecError, ValueError, RecursionError):
            self._send({"refused": _NOT_UNDERSTOOD})
        self._busy = False
        self._hear()

    def on_close(self) -> None:
        _open.discard(self)
        self._beat.stop()
        if self._place:
            _, room, seat = self._place
            room.leave(seat)

    async def _enter(self, entry: Entry) -> None:
        if not (kind := self._kinds.get(entry.kind)):
            return self._send({"refused": _NOT_UNDERSTOOD})
        player = player_of(self.request)
        doors = self._addresses.for_phones(f"{self.request.protocol}://{self.request.host}/")
        seat = Seat(Visitor(player, entry.key, self._from, tuple(doors)), monotonic())
        key = player if issubclass(kind, Lobby) else entry.room
        self._place = kind, LiveRoom.of(shared_database(), kind, key), seat
        return await self._place[1].enter(seat, self._send)

    async def _post(
        self, sent: Envelope, kind: type[Room[Any]], room: LiveRoom, seat: Seat
    ) -> None:
        try:
            message = await kind.prepare(decode(json.dumps(sent.message), type=kind.MESSAGES))
        except Exception as problem:
            strange = isinstance(problem, MsgspecError)
            words = f"the server cannot take that: {problem}" if strange else explained(problem)
            self._send({"problem": words, "ack": (sent.page, sent.number)})
        else:
            if self in _open:
                await room.post(Letter(seat, message, sent.page, sent.number, sent.step))

    def _hear(self) -> None:
        self._heard = monotonic()
        if self._place:
            self._place[2].heard = self._heard

    def _check(self) -> None:
        if self._busy or monotonic() - self._heard < SILENCE:
            self._send({})
        else:
            self._drop()

    def _send(self, news: Parts) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(encode(news))
        if "refused" in news:
            self._drop()

    def _drop(self) -> None:
        self.on_close()
        self.close()
