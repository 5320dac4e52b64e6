"""What a class works on. Each student predicts a quantity, and their results estimate it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from cranium.dashboard.classroom.messages import Pause, Predict
from cranium.dashboard.classroom.stored import StoredRoom, Student, Work
from cranium.dashboard.lessons.pictures import picture
from cranium.dashboard.lessons.teaching import Plain, Quantity
from cranium.dashboard.rooms import Action, Chores, Parts, in_box
from cranium.dashboard.words import counted
from cranium.engine import CraniumError, checks
from cranium.engine.estimate import Estimate

PREDICT = 0
MAX_TALLY = 10_000


class Prompt(NamedTuple):
    """What a stage is called, and what the class should be doing in it."""

    name: str
    words: str
    onward: str  # on the button that leads to it


class Standing(NamedTuple):
    trials: int
    estimate: Estimate | None


class Activity(ABC):
    """`students` is the room's own list, so it follows who joins and leaves."""

    prompts: ClassVar[Sequence[Prompt]]  # by stage
    on_paper: ClassVar[Sequence[int]]  # the stages at which a group without a phone counts
    predicts: ClassVar[bool] = True  # if not, it has no `quantity` and no estimates
    quantity: Quantity
    unit: tuple[str, str]  # what one result is called, and many
    tallies: Sequence[str]  # what a group without a phone can count

    def __init__(self, key: str, room: StoredRoom, students: list[Student]) -> None:
        self.key, self.room, self.students = key, room, students
        self.name = key.split()[0]  # a round that was put aside has its number in its key
        self.round = room.rounds.get(key, 0)
        self._standings: dict[int, Standing] = {}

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

    def stage_of(self, student: Student) -> int:
        return self.stage

    def step(self, student: Student) -> str:
        return f"{self.key} {self.round}"

    def work(self, student: Student) -> Work:
        return student.work.setdefault(self.key, Work())

    def standing(self, student: Student) -> Standing:
        if student.number not in self._standings:
            self._standings[student.number] = self._standing(student)
        return self._standings[student.number]

    def forget(self, student: Student) -> None:
        """Their work has changed."""
        self._standings.pop(student.number, None)

    def obey(self, student: Student, action: Action) -> Parts | None:
        """Even in a pause: a phone that was cut off did not know of it. Gives any reply."""
        match action:
            case Predict(value):
                self.predict(student, value)
            case Pause():
                self.stop_clock(student)
            case _:
                raise CraniumError("the class has moved on, so that did not count")
        return None

    def predict(self, student: Student, value: float) -> None:
        """Once only, before any result of their own. A latecomer still may."""
        guess, work = self._guess(value), self.work(student)
        if self.may_predict(student):
            work.guess = guess
        elif work.guess is None:
            raise CraniumError("your prediction arrived after the results, so it did not count")
        elif work.guess != guess:
            raise CraniumError("you had already locked in a prediction, and that one stands")

    def may_predict(self, student: Student) -> bool:
        begun = self.work(student).guess is not None or self.standing(student).trials
        return self.predicts and not (begun or self.predictions_closed)

    def typed(self, guess: float | None, tallies: Mapping[str, int]) -> Work:
        """The work of a group whose results the teacher typed in."""
        checks.table("tallies", tallies, self.tallies, error=CraniumError)
        for label, count in tallies.items():
            with in_box(label):
                checks.whole(label, count, 0, MAX_TALLY, CraniumError)
        total = checks.whole("all the tallies", sum(tallies.values()), 0, MAX_TALLY, CraniumError)
        if guess is None and not total:
            raise CraniumError("give the group a prediction or a count")
        counts = {label: count for label, count in tallies.items() if count}
        return Work(None if guess is None else self._guess(guess), tallies=counts)

    def progress(self, student: Student) -> tuple[bool | None, str]:
        """After predicting: whether they have done what is asked, if anything is, and a note."""
        done, note = self._progress(student)
        if student.kind != "typed" or done is None:
            return done, note
        trials = self.standing(student).trials
        return trials > 0 or self.stage not in self.on_paper, counted(trials, *self.unit)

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

    def stop_clock(self, student: Student) -> bool:
        """True if it was running."""
        hand = self.work(student).hand
        if not (hand and hand.clock and hand.clock.running):
            return False
        hand.clock.running = False
        return True

    def tick(self, student: Student) -> None:
        """Their clock has run for another second."""
        return

    def recount(self) -> None:
        """Somebody's results have been replaced or removed."""
        self._standings.clear()

    def chores(self) -> Chores:
        """Its slow work, as a `Room` lists it."""
        return {}

    def hear(self, found: Mapping[Hashable, Any]) -> bool:
        """Take in the results of its chores. True if they change what the screens show."""
        return False

    def working(self, student: Student) -> Plain | None:
        """The answer and how to reach it, once they may see that."""
        return None

    def overview(self) -> Plain | None:
        """What only the projector shows of how the class is doing."""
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
    def pooled(self) -> Standing: ...

    @abstractmethod
    def own(self, student: Student) -> Plain:
        """What only this student's screen shows."""

    @abstractmethod
    def pictures(self) -> list[Plain]:
        """The class's charts at this stage."""

    @abstractmethod
    def _standing(self, student: Student) -> Standing: ...

    @abstractmethod
    def _progress(self, student: Student) -> tuple[bool | None, str]: ...

    @abstractmethod
    def _rehearse(self, student: Student, random: Random) -> bool: ...

    def _guess(self, value: float) -> float:
        _, low, high, *_ = self.quantity
        return round(checks.number("prediction", value, low, high, CraniumError), 6)


def _low_middle_high(values: Sequence[float]) -> list[float]:
    return [min(values), float(np.median(values)), max(values)]
