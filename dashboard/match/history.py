"""A game so far, with the notes on its turns.

It is stored a page at a time, and told a turn at a time, so that a click costs no more at turn
2,000 than at turn 2.
"""

import json
from typing import Any, Self

from msgspec import Struct

from cranium.dashboard.storage import Documents
from cranium.dashboard.turns import told
from cranium.engine import CraniumError, Event, Game, record

KIND = "turns"
PAGE = 25  # turns
MAX_TURNS = 2000  # ten times a long game

Notes = dict[int, list[str]]  # by turn number


class Page(Struct):
    events: list[Any]
    notes: Notes


class History:
    def __init__(self, game: Game, notes: Notes) -> None:
        self.game, self.notes = game, notes
        self._told: list[dict[str, Any]] = []
        self._saved = 0  # turns that are stored as they stand
        self._pages = 0

    @classmethod
    def load(cls, start: str, pages: dict[str, Page], notes: Notes) -> Self:
        """`start` is a saved game, and the pages hold what has happened since."""
        saved = json.loads(start)
        for _, page in sorted(pages.items()):
            saved["events"] += page.events
            notes = notes | page.notes
        history = cls(Game.from_json(json.dumps(saved)), notes)
        history._pages, history._saved = len(pages), history.game.turns_played if pages else 0
        return history

    def save(self, documents: Documents, key: str) -> None:
        turns, events = self.game.turns, self.game.events
        pages = len(turns) // PAGE + 1
        for page in range(self._saved // PAGE, pages):
            first, last = PAGE * page, PAGE * (page + 1)
            span = slice(
                first and turns[first - 1].end,
                turns[last - 1].end if turns[last - 1 : last] else None,
            )
            notes = {n: self.notes[n] for n in range(first + 1, last + 1) if n in self.notes}
            written = Page(list(map(record.plain, events[span])), notes)
            documents.put(KIND, f"{key} {page:04}", written, key)
        for page in range(pages, self._pages):
            documents.delete(KIND, f"{key} {page:04}")
        self._pages, self._saved = pages, len(turns)

    @property
    def told(self) -> list[dict[str, Any]]:
        """The turns that have ended, for the browser."""
        for turn in self.game.turns[len(self._told) :]:
            notes = self.notes.get(turn.number, [])
            self._told.append(told(self.game.scenario, turn) | {"notes": notes})
        return self._told

    def step(self, event: Event | None = None) -> None:
        """The event given, or else the one that chance brings."""
        if self.game.turns_played >= MAX_TURNS:
            raise CraniumError(f"this game has reached the limit of {MAX_TURNS:,} turns")
        self.game.step(event)

    def note(self, words: str) -> None:
        self.notes.setdefault(self.game.turns_played + 1, []).append(words)

    def rewind(self, events: int) -> None:
        was = self.game.turns_played
        for _ in self.game.events[events:]:
            self.game.undo()
        turns = self.game.turns_played
        for number in range(turns + 1, was + 2):
            self.notes.pop(number, None)
        self._saved = min(self._saved, turns)
        del self._told[turns:]
