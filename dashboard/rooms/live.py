"""Keeps a room in memory while anybody is in it: gives its host turns, and does its chores."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from time import monotonic
from typing import Any

from cranium.dashboard import jobs
from cranium.dashboard.rooms.host import Host, Letter, Seat, explained
from cranium.dashboard.rooms.room import Parts, Room
from cranium.dashboard.storage import Database

LINGER = 10  # seconds for which an empty room stays in memory, so that a reload finds it there

_rooms: dict[tuple[type[Room[Any]], str], "LiveRoom"] = {}


class LiveRoom:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._seats: dict[Seat, Callable[[Parts], None]] = {}
        self._letters: list[Letter] = []
        self._chores: dict[Hashable, asyncio.Task[None]] = {}
        self._found: dict[Hashable, Any] = {}
        self._stirred, self._answered = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @classmethod
    def of(cls, database: Database, kind: type[Room[Any]], key: str) -> "LiveRoom":
        if (kind, key) not in _rooms:
            _rooms[kind, key] = cls(Host(database, kind, key))
        return _rooms[kind, key]

    async def enter(self, seat: Seat, send: Callable[[Parts], None]) -> None:
        self._seats[seat] = send
        await self._next_turn()

    async def post(self, letter: Letter) -> None:
        """Returns once it has been answered."""
        self._letters.append(letter)
        await self._next_turn()

    def leave(self, seat: Seat) -> None:
        self._seats.pop(seat, None)
        self._stirred.set()

    async def _next_turn(self) -> None:
        self._stirred.set()
        await self._answered.wait()

    async def _run(self) -> None:
        host = self._host
        while self._seats or self._stirred.is_set() or host.room:
            patience = min(host.due - monotonic(), 3600) if self._seats else LINGER
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), max(patience, 0.005))
            if not (self._seats or self._stirred.is_set()):
                break
            self._stirred.clear()
            letters, found, answered = self._letters, self._found, self._answered
            self._letters, self._found, self._answered = [], {}, asyncio.Event()
            news = await self._turn(letters, [*self._seats], found)
            for seat, told in news.items():
                if send := self._seats.get(seat):
                    send(told)
            answered.set()
            self._do_chores()
        del _rooms[host.kind, host.key]

    async def _turn(
        self, letters: list[Letter], seats: list[Seat], found: Any
    ) -> dict[Seat, Parts]:
        return await jobs.off_loop(lambda _: self._host.turn(letters, seats, monotonic(), found))

    def _do_chores(self) -> None:
        wanted = self._host.chores if self._seats else {}
        for name in self._chores.keys() - wanted.keys():
            self._chores.pop(name).cancel()
        for name in wanted.keys() - self._chores.keys():
            self._chores[name] = asyncio.create_task(self._do(name, wanted[name]))

    async def _do(self, name: Hashable, chore: Callable[[], Awaitable[Any]]) -> None:
        try:
            result = await chore()
        except Exception as problem:
            told = {"problem": explained(problem)}
            for send in list(self._seats.values()):
                send(told)
            return
        self._found[name] = result
        self._stirred.set()
