"""Keeps a room in memory while anybody is in it, and takes its messages in turns.

A turn takes every message that is waiting, obeys them, saves once, and only then answers. So a
whole class costs one write to the disk, and whatever has been answered survives a crash.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cranium.dashboard.classroom.activity import Message
from cranium.dashboard.classroom.classroom import Classroom, Visitor
from cranium.dashboard.classroom.room import find_room, students_of
from cranium.dashboard.classroom.screens import Parts, Screens, parts
from cranium.dashboard.jobs import off_loop
from cranium.dashboard.storage import Database
from cranium.engine import CraniumError

REFRESH_SECONDS = 0.5  # how often other people's work reaches a screen

_BROKEN = "that went wrong on the server; the cause is in its terminal"
_hosts: dict[str, "Host"] = {}


@dataclass(eq=False)
class Seat:
    """One browser in a room."""

    visitor: Visitor
    send: Callable[[Parts], None]
    sent: dict[str, int] = field(default_factory=dict)  # a hash of each part that it holds

    def lacking(self, shown: Parts) -> Parts:
        """The parts that it does not hold yet, and now will."""
        fresh = {name: part for name, part in shown.items() if self.sent.get(name) != hash(part)}
        self.sent.update({name: hash(part) for name, part in fresh.items()})
        return fresh


class _Letter(NamedTuple):
    seat: Seat
    message: Message
    answered: asyncio.Future[None] | None


class Host:
    def __init__(self, database: Database, code: str) -> None:
        self._database, self._code = database, code
        self._classroom: Classroom | None = None
        self._seats: set[Seat] = set()
        self._inbox: list[_Letter] = []
        self._post = asyncio.Event()
        self._refreshed, self._stale = 0.0, False
        self._task = asyncio.create_task(self._run())

    @classmethod
    async def find(cls, database: Database, code: str) -> "tuple[Host, Classroom] | None":
        """The room with this code, if there is one. Only its host may change it."""
        classroom = _hosts[code]._classroom if code in _hosts else None
        classroom = classroom or await off_loop(lambda _: _load(database, code))
        if classroom and code not in _hosts:
            _hosts[code] = cls(database, code)
        return (_hosts[code], classroom) if classroom else None

    async def ask(self, seat: Seat, message: Message) -> None:
        """Returns once the message has been answered."""
        self._seats.add(seat)
        answered = asyncio.get_running_loop().create_future()
        self._inbox.append(_Letter(seat, message, answered))
        self._post.set()
        await answered

    def leave(self, seat: Seat) -> None:
        self._seats.discard(seat)
        self._inbox.append(_Letter(seat, {}, None))
        self._post.set()

    async def _run(self) -> None:
        while True:
            try:
                patience = None if self._seats and not self._stale else REFRESH_SECONDS
                await asyncio.wait_for(self._post.wait(), patience)
            except TimeoutError:
                if not (self._seats or self._inbox):
                    del _hosts[self._code]
                    return
            self._post.clear()
            await self._answer()

    async def _answer(self) -> None:
        letters, seats, self._inbox = self._inbox, list(self._seats), []
        try:
            news = await off_loop(lambda _: self._turn(letters, seats))
        except Exception as problem:
            if not (known := isinstance(problem, CraniumError)):
                logging.getLogger(__name__).exception("A class's turn failed")
            self._classroom, self._stale = None, False  # back to what the disk holds
            words = str(problem) if known else _BROKEN
            news = {seat: parts(problem=words) for seat in seats if seat.visitor.teaching}
            news |= {one.seat: parts(problem=words, ack=one.message.get("id")) for one in letters}
        for seat, told in news.items():
            if told:
                seat.send(told)
        for letter in letters:
            if letter.answered:
                letter.answered.set_result(None)

    def _turn(self, letters: list[_Letter], seats: list[Seat]) -> dict[Seat, Parts]:
        if not (current := self._classroom):
            self._classroom = _load(self._database, self._code)
        if not (classroom := self._classroom):
            return dict.fromkeys(seats, _GONE)
        pace, present = classroom.pace, {seat.visitor.key for seat in seats}
        replies = {one.seat: _obey(classroom, one) for one in letters if one.answered}
        for seat, _, _ in letters:
            if seat.visitor.key not in present and (student := classroom.student(seat.visitor)):
                classroom.rest(student)
        due = time.monotonic() >= self._refreshed + REFRESH_SECONDS
        rehearsed = due and not self._database.read_only and classroom.rehearse()
        if classroom.unsaved:
            with self._database.writing() as documents:
                classroom.save(documents)
        if classroom.deleted:
            self._classroom = None
            return dict.fromkeys(seats, _GONE)

        screens, acted = Screens(classroom, present), {seat.visitor for seat in replies}
        paced, news = pace != classroom.pace or not current, {}
        for seat in seats:
            stirred = paced or seat.visitor in acted
            shown = screens.shared(seat.visitor) if stirred or due else {}
            if stirred or not classroom.knows(seat.visitor):
                shown = shown | screens.own(seat.visitor)
            news[seat] = seat.lacking(shown) | replies.get(seat, {})
        self._stale = rehearsed or not due
        if due:
            self._refreshed = time.monotonic()
        return news


def _obey(classroom: Classroom, letter: _Letter) -> Parts:
    try:
        reply = classroom.obey(letter.seat.visitor, letter.message)
    except CraniumError as problem:
        reply = {"problem": str(problem)}
    return parts(**reply, ack=letter.message.get("id"))


def _load(database: Database, code: str) -> Classroom | None:
    with database.reading() as documents:
        room = find_room(documents, code)
        return Classroom(room, students_of(documents, room)) if room else None


_GONE = parts(refused="this room has been deleted", gone=True)
