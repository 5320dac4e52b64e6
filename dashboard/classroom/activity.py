"""What a class works on. Each student predicts a quantity, and their results estimate it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from cranium.dashboard.classroom.room import Room, Student, Work
from cranium.dashboard.lessons.pictures import picture
from cranium.dashboard.lessons.teaching import Plain, Quantity
from cranium.dashboard.words import counted
from cranium.engine import CraniumError, checks
from cranium.engine.estimate import Estimate

Message = Mapping[str, Any]

PREDICT = 0
MAX_TALLY = 10_000


class Stage(NamedTuple):
    name: str
    prompt: str  # on the projector: what the room should be doing
    onward: str  # on the button that leads to it


class Standing(NamedTuple):
    trials: int
    estimate: Estimate | None


class Activity(ABC):
    """`students` is the room's own list, so it follows who joins and leaves."""

    stages: ClassVar[Sequence[Stage]]
    quantity: Quantity
    unit: tuple[str, str]  # what one result is called, and many
    tallies: Sequence[str]  # what a group without a phone can count

    def __init__(self, key: str, room: Room, students: list[Student]) -> None:
        self.key, self.room, self.students = key, room, students
        self.name = key.split()[0]  # a round that was put aside has its number in its key
        self.round = room.rounds.get(key, 0)

    @property
    def stage(self) -> int:
        return self.room.stages.get(self.key, PREDICT)

    @property
    def exact(self) -> float | None:
        """The true value, once it may be shown."""
        return None

    @property
    def predictions_closed(self) -> bool:
        return self.exact is not None

    def is_meant(self, message: Message) -> bool:
        """False for a message that was sent before the teacher moved on, or started again."""
        return (message.get("activity"), message.get("round", 0)) == (self.key, self.round)

    def work(self, student: Student) -> Work:
        return student.work.setdefault(self.key, Work())

    def predict(self, student: Student, value: Any) -> None:
        """Once only, before any result of their own. A latecomer still may."""
        guess = self._guess(value)
        if self.may_predict(student):
            self.work(student).guess = guess

    def may_predict(self, student: Student) -> bool:
        begun = self.work(student).guess is not None or self.standing(student).trials
        return not (begun or self.predictions_closed)

    def typed(self, guess: Any, tallies: Any) -> Work:
        """The work of a group whose results the teacher typed in."""
        given = checks.table("tallies", tallies, self.tallies, error=CraniumError)
        counts = {k: checks.whole(k, n, 0, MAX_TALLY, CraniumError) for k, n in given.items()}
        checks.whole("all the tallies", sum(counts.values()), 0, MAX_TALLY, CraniumError)
        if guess is None and not any(counts.values()):
            raise CraniumError("give the group a prediction or a count")
        return Work(None if guess is None else self._guess(guess), tallies=counts)

    def summary(self, standing: Standing) -> Plain:
        trials, found = standing
        text, interval = self.quantity.estimated(found) if found else ("", "")
        return {"count": counted(trials, *self.unit), "text": text, "interval": interval}

    def spread(self) -> Plain:
        """A dot for each student's prediction and one for their estimate, beside the class's."""
        quantity, pooled = self.quantity, self.pooled()
        guesses = [guess for s in self.students if (guess := self.work(s).guess) is not None]
        found = [one.value for s in self.students if (one := self.standing(s).estimate)]
        rows = [("Predictions", "guess", guesses)]
        if self.stage > PREDICT:
            rows.append(("Each student’s result", "seen", found))
        table = [
            [name, str(len(values)), *(quantity.text(x, 1) for x in _low_middle_high(values))]
            for name, _, values in rows
            if values
        ]
        sentence = " ".join(
            f"{name}: {low} to {high}, with a median of {middle}."
            for name, _, low, middle, high in table
        )
        return picture(
            "dots",
            quantity.label,
            sentence or "A dot appears for each prediction.",
            ["Dots", "Count", "Lowest", "Median", "Highest"],
            table,
            quantity=quantity._asdict(),
            lanes=[{"name": name, "look": look, "values": values} for name, look, values in rows],
            band=pooled.estimate if self.stage > PREDICT else None,
            label="class",
            truth=self.exact,
        )

    def rehearse(self, student: Student, random: Random) -> bool:
        """A simulated student's next step. False if they have none."""
        if not self.may_predict(student):
            return self._rehearse(student, random)
        _, low, high, step, _ = self.quantity
        self.predict(student, round(random.triangular(low, high) / step) * step)
        return True

    def rest(self, student: Student) -> bool:
        """The student has to stop for now. True if that changes their work."""
        return False

    def working(self) -> Plain | None:
        """The answer and how to reach it, once that may be shown."""
        return None

    def notes(self) -> Plain | None:
        """Where the teacher's notes are."""
        return None

    def slips(self) -> list[list[str]]:
        """Trials to print, for groups without phones to tally."""
        return []

    @abstractmethod
    def brief(self) -> Plain:
        """The question. It does not change."""

    @abstractmethod
    def obey(self, student: Student, message: Message) -> None: ...

    @abstractmethod
    def recount(self) -> None:
        """Somebody's results have been replaced or removed."""

    @abstractmethod
    def standing(self, student: Student) -> Standing: ...

    @abstractmethod
    def pooled(self) -> Standing: ...

    @abstractmethod
    def progress(self, student: Student) -> tuple[bool | None, str]:
        """After predicting: whether they have done what is asked, if anything is, and a note."""

    @abstractmethod
    def own(self, student: Student) -> Plain:
        """What only this student's screen shows."""

    @abstractmethod
    def pictures(self) -> list[Plain]:
        """The class's charts at this stage."""

    @abstractmethod
    def _rehearse(self, student: Student, random: Random) -> bool: ...

    def _guess(self, value: Any) -> float:
        _, low, high, *_ = self.quantity
        return round(checks.number("prediction", value, low, high, CraniumError), 6)


def _low_middle_high(values: Sequence[float]) -> list[float]:
    return [min(values), float(np.median(values)), max(values)]
