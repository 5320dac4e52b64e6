"""The Daily's room. It holds the Daily that the player began last."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, Literal, Self

from msgspec import Struct, structs

from cranium.dashboard import jobs
from cranium.dashboard.cards import judge, our_box
from cranium.dashboard.cards.hand import Answer, Hand, Pass
from cranium.dashboard.puzzle_record import PuzzleRecord, Result
from cranium.dashboard.puzzles import calendar
from cranium.dashboard.puzzles.calendar import ROUND, ROUNDS
from cranium.dashboard.puzzles.puzzle import Choose, Puzzle
from cranium.dashboard.puzzles.run import Next, Today, shown
from cranium.dashboard.rooms import Action, Clock, Lobby, Parts, Visitor
from cranium.dashboard.storage import Database, Documents
from cranium.engine import CraniumError

SECONDS = 30  # for a card
PUZZLE_SCORE = 100


class Options(Struct, frozen=True):
    """A change holds from the next card on."""

    sound: bool = True
    pictures: bool = True
    timed: bool = True


class Begin(Action):
    day: date


class Set(Action):
    ANY_STEP = True

    option: Literal["sound", "pictures", "timed"]
    on: bool


class Daily(Struct):
    day: date | None = None
    options: Options = Options()
    hands: list[Hand] = []
    puzzles: list[Puzzle] = []
    closed: bool = False  # they have gone on from the last answer to the result

    @property
    def dealt(self) -> int:
        return len(self.hands) + len(self.puzzles)

    @property
    def current(self) -> Hand | Puzzle | None:
        if self.closed or not self.dealt:
            return None
        return self.hands[-1] if self.dealt % ROUND else self.puzzles[-1]

    @property
    def marks(self) -> list[bool]:
        """Of all that has been answered, in the order of play."""
        marks = [hand.marks[0] for hand in self.hands if hand.done]
        for number, puzzle in enumerate(self.puzzles, 1):
            marks[number * ROUND - 1 : number * ROUND - 1] = [puzzle.solved] * puzzle.done
        return marks

    @property
    def score(self) -> int:
        solved = sum(puzzle.solved for puzzle in self.puzzles)
        return sum(hand.score for hand in self.hands) + PUZZLE_SCORE * solved

    def result(self) -> Result:
        timed = all(hand.clock and hand.clock.limit for hand in self.hands)
        return Result("".join("01"[mark] for mark in self.marks), self.score, timed)

    def go_on(self) -> None:
        assert self.day
        if self.dealt == ROUNDS * ROUND:
            self.closed = True
        elif (self.dealt + 1) % ROUND:
            played, options = [hand.cards[0] for hand in self.hands], self.options
            card = calendar.card(self.day, played, options.sound, options.pictures)
            clock = Clock(SECONDS if options.timed else None, running=True)
            self.hands.append(
                Hand.of([card], [calendar.seed_of(self.day, len(played))], clock=clock)
            )
        else:
            self.puzzles.append(calendar.puzzles(self.day)[len(self.puzzles)])


class DailyRoom(Lobby):
    KIND, MESSAGES = "daily", Begin | Set | Answer | Pass | Choose | Next | Today

    daily: Daily

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        calendar.cards(calendar.today())  # load now, and not in a transaction that others wait for
        judge.dictionary()
        room = super().load(database, key)
        with database.reading() as documents:
            room.daily = documents.get(cls.KIND, key, Daily) or Daily()
        return room

    def save(self, documents: Documents) -> None:
        documents.put(self.KIND, self.key, self.daily, self.key)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> None:
        daily, record = self.daily, PuzzleRecord.load(documents, self.key)
        match action, daily.current:
            case Set(option, on), _:
                daily.options = structs.replace(daily.options, **{option: on})
            case Begin(day), _:
                calendar.check_open(day)
                if day in record.dailies or (daily.day and day <= daily.day):
                    raise CraniumError("a Daily has one try, and you have had that day’s")
                self.daily = Daily(day, daily.options)
                self.daily.go_on()
            case Answer() | Pass() as answer, Hand() as hand:
                hand.obey(our_box(), answer)
            case Choose(option), Puzzle() as puzzle:
                daily = structs.replace(
                    daily, puzzles=[*daily.puzzles[:-1], puzzle.answered(option)]
                )
                if daily.day and len(daily.puzzles) == ROUNDS:
                    record.dailies.setdefault(daily.day, daily.result())
                    record.save(documents, self.key)
                self.daily = daily
            case Next(), Hand(done=True) | Puzzle(done=True):
                daily.go_on()
            case _:
                raise CraniumError("that is not what the Daily is waiting for")

    def answer(self, visitor: Visitor, question: Today) -> Parts:
        calendar.check_open(question.day)
        return {}

    def screen(self, visitor: Visitor) -> Parts:
        with self.database.reading() as documents:
            record = PuzzleRecord.load(documents, self.key)
        daily, latest = self.daily, max(calendar.open_days())
        parts: Parts = {"record": shown(record), "options": daily.options, "day": daily.day}
        if current := daily.current:
            parts |= {"dealt": daily.dealt, "marks": daily.marks, "score": daily.score}
            if isinstance(current, Hand):
                return parts | {"faces": current.faces(our_box())}
            return parts | current.face()
        if last := max((day for day in record.dailies if day <= latest), default=None):
            result = record.dailies[last]
            text = calendar.summary(last, result, record.streak(last))
            parts["result"] = {"day": last, "text": text} | structs.asdict(result)
        return parts

    def step(self, visitor: Visitor) -> str:
        daily = self.daily
        return f"{daily.day} {daily.dealt} {daily.current and daily.current.done}"

    def clock(self, visitor: Visitor) -> Clock | None:
        return self.daily.current.clock if isinstance(self.daily.current, Hand) else None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        self.daily.hands[-1].time_out()

    def chores(self) -> dict[Any, Callable[[], Any]]:
        """The day's puzzles are dealt, and kept for everyone, while they play its first cards."""
        day = self.daily.day
        if not (day and self.daily.current):
            return {}
        return {day: partial(jobs.off_loop, lambda _: calendar.puzzles(day))}
