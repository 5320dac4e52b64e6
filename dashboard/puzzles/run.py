"""Rated puzzles, one after another, each dealt to suit the player's rating."""

from collections.abc import Callable
from datetime import date
from functools import partial
from hashlib import blake2s
from random import Random
from typing import Any, Self

from msgspec import Struct

from cranium.dashboard import jobs
from cranium.dashboard.puzzle_record import PuzzleRecord, Rating
from cranium.dashboard.puzzles import calendar
from cranium.dashboard.puzzles.dealing import deal, warm_up
from cranium.dashboard.puzzles.puzzle import Choose, Puzzle
from cranium.dashboard.rooms import Action, Lobby, Parts, Question, Visitor
from cranium.dashboard.storage import Database, Documents
from cranium.engine import CraniumError

# A coin gets half of move-or-stay right, so puzzles that a player got half of would say little.
EASIER = 200
SPREAD = 200  # either way, so that a run has its ups and downs
DOUBT = 150  # the deviation of a difficulty, which is only assumed
RECENT = 10


class Next(Action): ...


class Today(Question):
    """A page asks when its date has no streak in the `record`: it has been open for days."""

    day: date


class Run(Struct):
    puzzle: Puzzle
    number: int = 1
    rating: float = Rating().value  # before this puzzle
    recent: list[bool] = []


class RunRoom(Lobby):
    KIND, MESSAGES = "puzzle run", Choose | Next | Today

    run: Run

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        warm_up()
        room = super().load(database, key)
        with database.reading() as documents:
            run, record = documents.get(cls.KIND, key, Run), PuzzleRecord.load(documents, key)
        room.run = run or Run(_suited(key, 1, record.rating.value))
        return room

    def obey(self, visitor: Visitor, action: Choose | Next, documents: Documents) -> None:
        run, record = self.run, PuzzleRecord.load(documents, self.key)
        rating = record.rating.value
        if isinstance(action, Choose):
            puzzle = run.puzzle.answered(action.option)
            record.rating = record.rating.after((Rating(puzzle.difficulty, DOUBT), puzzle.solved))
            record.tried, record.solved = record.tried + 1, record.solved + puzzle.solved
            record.save(documents, self.key)
            run = Run(puzzle, run.number, rating, [*run.recent, puzzle.solved][-RECENT:])
        elif run.puzzle.done:
            wanted = self.key, run.number + 1, rating
            run = Run(self.found.get(wanted) or _suited(*wanted), wanted[1], rating, run.recent)
        else:
            raise CraniumError("answer this puzzle first")
        documents.put(self.KIND, self.key, run, self.key)
        self.run = run

    def answer(self, visitor: Visitor, question: Today) -> Parts:
        calendar.check_open(question.day)
        return {}

    def screen(self, visitor: Visitor) -> Parts:
        run, record = self.run, self._record()
        change = round(record.rating.value) - round(run.rating) if run.puzzle.done else None
        return run.puzzle.face() | {"record": shown(record), "change": change, "recent": run.recent}

    def step(self, visitor: Visitor) -> int:
        return 2 * self.run.number + self.run.puzzle.done

    def chores(self) -> dict[Any, Callable[[], Any]]:
        """The next puzzle is dealt while they read the answer to this one."""
        if not self.run.puzzle.done:
            return {}
        wanted = self.key, self.run.number + 1, self._record().rating.value
        return {wanted: partial(jobs.off_loop, lambda _: _suited(*wanted))}

    def _record(self) -> PuzzleRecord:
        """Read afresh, for the Daily and an imported profile change it too."""
        with self.database.reading() as documents:
            return PuzzleRecord.load(documents, self.key)


def shown(record: PuzzleRecord) -> Parts:
    """Only the browser knows its date, so it is told how things stand on each that is open."""
    return {
        "rating": round(record.rating.value),
        "margin": round(1.96 * record.rating.deviation),
        "tried": record.tried,
        "solved": record.solved,
        "dailies": len(record.dailies),
        "days": {
            str(day): {"streak": record.streak(day), "played": day in record.dailies}
            for day in calendar.open_days()
        },
    }


def _suited(player: str, number: int, rating: float) -> Puzzle:
    seed = blake2s(f"{player} {number}".encode()).hexdigest()
    difficulty = rating - EASIER + Random(f"spread {seed}").uniform(-SPREAD, SPREAD)
    return deal(seed, number % 2 == 1, difficulty)
