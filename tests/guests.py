"""People in rooms, for tests and benchmarks: at a host with no network, or by a real socket."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import websocket
from msgspec import ValidationError
from msgspec.json import decode
from serving import WINE

from cranium.dashboard.rooms import Lobby, Visitor
from cranium.dashboard.rooms.host import TICK, Host, Letter, Seat, encode
from cranium.dashboard.storage import Database, new_key
from cranium.engine import CraniumError

if WINE:  # whose sockets lack the keep-alive options
    websocket.DEFAULT_SOCKET_OPTION.clear()


class _Browser:
    """Keeps a screen as `client.js` does. `received` is all the text that it has been sent."""

    def __init__(self):
        self.parts, self.news, self.received = {}, {}, []
        self.page, self.numbers = new_key()[:12], count(1)

    def __getitem__(self, name):
        return self.parts[name]

    def envelope(self, action, step=..., **more):
        step = self.parts.get("step") if step is ... else step
        named = {"page": self.page, "number": next(self.numbers), "step": step}
        return named | {"message": {"do": action, **more}}

    def send(self, action, **more):
        """Gives the reply, and raises the problem."""
        return self.post(self.envelope(action, **more))

    def read(self, text):
        self.received.append(text)
        self.news = json.loads(text)
        self.parts |= self.news.get("parts", {})
        for name, (same, items) in self.news.get("logs", {}).items():
            self.parts[name] = self.parts.get(name, [])[:same] + items

    def outcome(self):
        if problem := self.news.get("problem") or self.news.get("refused"):
            raise CraniumError(problem)
        return self.news.get("reply")


class House:
    """A server's rooms. Time passes only in `wait`, and chores are done only in `settle`.

    Another `House` on the same folder is the server after it was killed.
    """

    def __init__(self, folder):
        self.database, self.now = Database(Path(folder)), 0.0
        self.hosts, self.guests, self.address = {}, [], new_key()

    def enter(self, kind, room="", key="", player=None):
        visitor = Visitor(player or new_key(), key, self.address, ("http://lab.example.org/",))
        place = kind, visitor.player if issubclass(kind, Lobby) else room
        host = self.hosts.setdefault(place, Host(self.database, *place))
        self.guests.append(guest := Guest(self, host, visitor))
        self.turn(host)
        if "refused" in guest.news:
            self.guests.remove(guest)
            guest.outcome()
        return guest

    def turn(self, host, letters=(), found=()):
        guests = {guest.seat: guest for guest in self.guests if guest.host is host}
        for seat, guest in guests.items():
            seat.heard = seat.heard if guest.cut_off else self.now
        host._refreshed = -1e9  # others see it at once, as if a moment had passed
        for seat, news in host.turn(letters, list(guests), self.now, found).items():
            if seat in guests:
                guests[seat].read(encode(news).decode())

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(self.now + TICK, end)
            for host in {guest.host for guest in self.guests}:
                self.turn(host)

    def settle(self, *hosts, most=1000):
        """Does these rooms' chores, or all, until none is left or `most` are done."""
        for host in hosts or {guest.host for guest in self.guests}:
            while most and (left := [name for name in host.chores if name not in host.room.found]):
                self.turn(host, found={left[0]: _finished(host.chores[left[0]]())})
                most -= 1


class Guest(_Browser):
    cut_off = False

    def __init__(self, house, host, visitor):
        super().__init__()
        self.house, self.host, self.visitor = house, host, visitor
        self.seat = Seat(visitor, house.now)

    @property
    def room(self):
        return self.host.room

    def post(self, envelope):
        try:
            message = decode(json.dumps(envelope["message"]), type=self.host.kind.MESSAGES)
        except ValidationError as problem:
            raise CraniumError(str(problem)) from None
        message = _finished(self.host.kind.prepare(message))
        named = (envelope[name] for name in ("page", "number", "step"))
        self.house.turn(self.host, [Letter(self.seat, message, *named)])
        return self.outcome()

    def leave(self):
        self.house.guests.remove(self)
        self.house.turn(self.host)
        if all(guest.host is not self.host for guest in self.house.guests):
            del self.house.hosts[self.host.kind, self.host.key]


def _finished(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        return thread.submit(asyncio.run, coroutine).result()


class Remote(_Browser):
    """Somebody at a real server's page, such as `/play`."""

    def __init__(self, server, path, kind, room="", key="", player=None, **options):
        super().__init__()
        self.player = player or new_key()
        url = f"ws://localhost:{server.port}{path}/room"
        self.socket = websocket.create_connection(
            url, 90, cookie=f"cranium-player={self.player}", **options
        )
        self.socket.send(json.dumps({"kind": kind, "room": room, "key": key}))
        self.until(lambda: self.parts)
        self.outcome()

    def post(self, envelope):
        self.socket.send(json.dumps(envelope))
        self.news = {}
        self.until(lambda: self.news.get("ack") == [envelope["page"], envelope["number"]])
        return self.outcome()

    def until(self, done):
        while not done() and "refused" not in self.news:
            self.read(self.socket.recv())
            if "refused" not in self.news:
                self.socket.send("")

    def close(self):
        self.socket.shutdown()
