"""One turn of a room: run its clocks, obey every message that is waiting, save once, and answer.

So a whole class costs one write to the disk, and whatever has been answered survives a crash.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Raw, Struct
from msgspec.json import Encoder

from cranium.dashboard.rooms import joining
from cranium.dashboard.rooms.clock import Clock
from cranium.dashboard.rooms.room import (
    NOBODY,
    RECEIPTS,
    Action,
    Chores,
    Log,
    Message,
    Parts,
    Room,
    Visitor,
)
from cranium.dashboard.storage import Database, Documents
from cranium.engine import CraniumError

TICK = 1  # seconds between the saves of a running clock, and the most that it runs at once
QUIET = 1.75  # a seat that has not been heard for this long is cut off, and its clock waits
REFRESH = 0.0025  # seconds for each seat, between the updates that others' work brings
REMEMBERED = 500  # pages whose latest action is known

BROKEN = "that went wrong on the server; the cause is in its terminal"

encode = Encoder(enc_hook=lambda numpy_value: numpy_value.tolist()).encode


@dataclass(eq=False)
class Seat:
    """One browser in a room."""

    visitor: Visitor
    heard: float
    entered: bool = False
    _parts: dict[str, int] = field(default_factory=dict)  # a hash of each that it holds
    _logs: dict[str, list[Any]] = field(default_factory=dict)

    def lacking(self, screen: Parts) -> Parts:
        """What it does not hold yet, and now will."""
        parts, logs = {}, {}
        for name, part in (dict.fromkeys(self._parts) | screen).items():
            if not isinstance(part, Log):
                if self._parts.get(name) != hash(text := encode(part)):
                    self._parts[name], parts[name] = hash(text), Raw(text)
                continue
            fresh, held = name not in self._logs, self._logs.setdefault(name, [])
            same = min(len(held), len(part.items))
            while same and held[same - 1] is not part.items[same - 1]:
                same -= 1
            if fresh or same < max(len(held), len(part.items)):
                held[same:] = part.items[same:]
                logs[name] = same, held[same:]
        return {kind: news for kind, news in (("parts", parts), ("logs", logs)) if news}


_NOBODY = Seat(NOBODY, 0, entered=True)


class Letter(NamedTuple):
    seat: Seat
    message: Message
    page: str = ""  # each loaded page has a name, and numbers its messages
    number: int = 0
    step: int | str | None = None


class Receipt(Struct, array_like=True):
    number: int
    reply: Parts | None


class Host:
    """`turn` gives the news for each seat: `parts` and `logs` that have changed, and for a letter
    its `ack`, with a `reply` or a `problem`. `refused` puts the seat out.
    """

    def __init__(self, database: Database, kind: type[Room[Any]], key: str) -> None:
        self.database, self.kind, self.key = database, kind, key
        self.room: Room[Any] | None = None
        self.chores: Chores = {}
        self.due = math.inf  # when it wants a turn, though no letter has come
        self._receipts: dict[str, Receipt] = {}
        self._before = self._ticked = self._refreshed = -math.inf
        self._stale = False

    def turn(
        self, letters: Sequence[Letter], seats: Sequence[Seat], now: float, found: Any = ()
    ) -> dict[Seat, Parts]:
        """`found` has the results of the chores that have ended since the last turn."""
        wanted = {name: result for name, result in dict(found).items() if name in self.chores}
        own = [Letter(_NOBODY, it) for it in wanted.values() if isinstance(it, Action)]
        self.due, self.chores = math.inf, {}
        try:
            return self._turn([*own, *letters], seats, now, wanted)
        except Exception as problem:
            self.room = None  # back to what the disk holds
            words, senders = explained(problem), {one.seat: one for one in letters}
            news = {s: {"problem": words, "ack": _ack(one)} for s, one in senders.items()}
            if not news.keys() & seats:
                news = {seat: {"problem": words} for seat in seats}
            return news | {seat: {"refused": words} for seat in seats if not seat.entered}

    def _turn(
        self, letters: Sequence[Letter], seats: Sequence[Seat], now: float, found: dict[Any, Any]
    ) -> dict[Seat, Parts]:
        room = self.room = self.room or self._load()
        ticking = self._run_clocks(room, seats, now) if room else []
        news = {seat: self._admit(seat) for seat in seats if not seat.entered}
        seats = [seat for seat in seats if seat.entered]
        if room and (letters or ticking):
            news |= self._obey(room, letters, ticking)
        if not (room := self.room):
            return {s: {"refused": "this room has been deleted", "gone": True} for s in seats} | {
                seat: told for seat, told in news.items() if not seat.entered
            }

        present = [seat.visitor for seat in seats]
        self._stale |= bool(found or letters or present != room.present)
        room.present, room.found = present, room.found | found
        self.chores = room.chores()
        room.found = {name: it for name, it in room.found.items() if name in self.chores}
        refresh = self._refreshed + REFRESH * len(seats)
        if everyone := self._stale and now >= refresh:
            self._refreshed, self._stale = now, False
        clocks = {seat: room.clock(seat.visitor) for seat in seats}
        for seat, clock in clocks.items():
            if everyone or seat in news or seat in ticking:
                shown = {"step": room.step(seat.visitor), "clock": _face(clock)}
                news[seat] = seat.lacking(room.screen(seat.visitor) | shown) | news.get(seat, {})
        ends = [now + c.end - c.spent for c in clocks.values() if c and c.running]
        tick = [max(self._ticked + TICK, now)] if ends else []
        self.due = min([*ends, *tick, refresh if self._stale else math.inf])
        return {seat: told for seat, told in news.items() if told or seat in ticking}

    def _load(self) -> Room[Any] | None:
        with self.database.reading() as documents:
            self._receipts = documents.get(RECEIPTS, self._name, dict[str, Receipt]) or {}
        return self.kind.load(self.database, self.key)

    def _admit(self, seat: Seat) -> Parts:
        try:
            joining.admit(self.kind, self.room, seat.visitor)
        except CraniumError as problem:
            return {"refused": str(problem)}
        seat.entered = True
        return {}

    def _run_clocks(self, room: Room[Any], seats: Sequence[Seat], now: float) -> list[Seat]:
        """Gives the seats whose clocks are due to be saved and shown."""
        passed, self._before = min(now - self._before, TICK), now
        clocks = {s: c for s in seats if s.entered and (c := room.clock(s.visitor)) and c.running}
        for clock in {id(c): c for seat, c in clocks.items() if now - seat.heard < QUIET}.values():
            clock.run(passed)
        if whole := now >= self._ticked + TICK:
            self._ticked = now
        self._stale |= any(clock.rung for clock in clocks.values())
        return [seat for seat, clock in clocks.items() if whole or clock.rung]

    def _obey(
        self, room: Room[Any], letters: Sequence[Letter], ticking: Sequence[Seat]
    ) -> dict[Seat, Parts]:
        letters = [letter for letter in letters if letter.seat.entered]
        actions = [letter for letter in letters if isinstance(letter.message, Action)]
        news = {}
        if actions or ticking:
            with self.database.writing() as documents:
                if room.exists(documents):
                    for seat in {id(room.clock(s.visitor)): s for s in ticking}.values():
                        room.tick(seat.visitor, documents)
                    news = {one.seat: self._act(room, one, documents) for one in actions}
                self._save(room, documents, bool(actions))
        for letter in letters:
            if not isinstance(letter.message, Action):
                try:
                    told = {"reply": room.answer(letter.seat.visitor, letter.message)}
                    news[letter.seat] = told | {"ack": _ack(letter)}
                except CraniumError as problem:
                    news[letter.seat] = _refusal(problem) | {"ack": _ack(letter)}
        return news

    def _act(self, room: Room[Any], letter: Letter, documents: Documents) -> Parts:
        seat, action, page, number, step = letter
        assert isinstance(action, Action)
        told: Parts = {"ack": _ack(letter)}
        if (last := self._receipts.get(page)) and number <= last.number:
            return told | {"reply": last.reply if number == last.number else None}
        if page and not action.ANY_STEP and step != room.step(seat.visitor):
            return told | {"late": True}
        try:
            with documents.undone_if_refused():
                reply = room.obey(seat.visitor, action, documents)
        except CraniumError as problem:
            return told | _refusal(problem)
        if page:
            self._receipts.pop(page, None)  # so that the oldest come first
            self._receipts[page] = Receipt(number, reply)
        return told | {"reply": reply}

    def _save(self, room: Room[Any], documents: Documents, acted: bool) -> None:
        if not room.exists(documents):
            self.room = None
            return
        if acted:
            self._receipts = dict(list(self._receipts.items())[-REMEMBERED:])
        if room.stored:
            room.save(documents)
            if acted:
                documents.put(RECEIPTS, self._name, self._receipts, self.key)

    @property
    def _name(self) -> str:
        return f"{self.kind.KIND} {self.key}"


def explained(problem: BaseException) -> str:
    """What a visitor is told. A fault of ours goes to the log."""
    if isinstance(problem, CraniumError):
        return str(problem)
    logging.getLogger(__name__).error("A room failed", exc_info=problem)
    return BROKEN


def _refusal(problem: CraniumError) -> Parts:
    return {"problem": str(problem), "box": getattr(problem, "box", None)}


def _ack(letter: Letter) -> tuple[str, int]:
    return letter.page, letter.number


def _face(clock: Clock | None) -> Parts | None:
    if not clock:
        return None
    return {"limit": clock.limit, "spent": clock.spent, "running": clock.running}
