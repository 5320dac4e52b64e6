"""Lessons that each student goes through at their own pace, by a deadline on the server's clock."""

import time
from random import Random

from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.activity import PREDICT, Prompt
from cranium.dashboard.classroom.experiment import CHECK, REVEAL, Experiment
from cranium.dashboard.classroom.messages import Assign, Fill, Go, MoveDeadline, Predict
from cranium.dashboard.classroom.paper import SCORED, Paper, score
from cranium.dashboard.classroom.stored import WORK, Homework, StoredRoom, Student
from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.rooms import Action, Parts
from cranium.dashboard.words import counted
from cranium.engine import CraniumError

YEAR = 366 * 24 * 3600


class Assignment(Experiment):
    """Each student has their own stage, their own numbers in the checks, and their own reveal."""

    prompts = (
        Prompt("Predict", "Lock in a prediction, and say why.", ""),
        Prompt("One trial", "Run a few, one at a time, and watch.", "Try it"),
        Prompt("Many trials", "Run 100, then more. Where does your result settle?", "Run many"),
        Prompt("Work it out", "Fill in every box. Your first try counts.", "Work it out"),
        Prompt("Reveal", "Compare it with your prediction and your working.", "Reveal"),
        Prompt("Check", "These numbers are yours alone. Your first try counts.", "Questions"),
    )

    def terms(self, student: Student) -> Homework:
        return self.room.homework[self.key].of(student)

    def stage_of(self, student: Student) -> int:
        return self.work(student).stage

    def revealed(self, student: Student) -> bool:
        work = self.work(student)
        return work.seen or (work.stage >= REVEAL and not self.terms(student).open)

    def seed_of(self, student: Student) -> int:
        return super().seed_of(student) + 1000 * student.number

    def may_predict(self, student: Student) -> bool:
        work = self.work(student)
        return self.terms(student).open and work.guess is None and not (work.trials or work.seen)

    def obey(self, student: Student, action: Action) -> Parts | None:
        match action:
            case Go(stage):
                self._go(student, stage)
                return None
            case Fill("practice"):
                pass
            case Predict() | Fill() if not self.terms(student).open:
                raise CraniumError("the deadline has passed, so that did not count")
        return super().obey(student, action)

    def own(self, student: Student) -> Plain:
        stage, terms = self.stage_of(student), self.terms(student)
        pace = {"due": terms.due, "open": terms.open, "why": self._in_the_way(student, stage + 1)}
        return super().own(student) | {"pace": pace}

    def own_pictures(self, student: Student) -> list[Plain]:
        if self.stage_of(student) == PREDICT or self._answering(student):
            return []
        return self.lesson.pictures(self.results(student), self.revealed(student))

    def _shown_after(self, student: Student, section: str) -> int | None:
        return super()._shown_after(student, section) or (None if self.terms(student).open else 1)

    def rehearse(self, student: Student, random: Random) -> bool:
        if not self.terms(student).open or super().rehearse(student, random):
            return self.terms(student).open
        if (stage := self.stage_of(student)) < CHECK:
            self._go(student, stage + 1)
        return stage < CHECK

    def _go(self, student: Student, stage: int) -> None:
        if not PREDICT <= stage <= CHECK:
            raise CraniumError("this lesson has no such step")
        if why := self._in_the_way(student, stage):
            raise CraniumError(why)
        work, terms = self.work(student), self.terms(student)
        work.stage = stage
        work.seen |= stage >= REVEAL and not (terms.hold and terms.open)

    def _in_the_way(self, student: Student, stage: int) -> str:
        work = self.work(student)
        if stage > PREDICT and self.may_predict(student):
            return "lock in a prediction first"
        left = self.paper.untried(work, "work")
        if stage > WORK and left and self.terms(student).open and not work.seen:
            return f"try every box first: {counted(left, 'is', 'are')} left"
        return ""


def assign(room: StoredRoom, order: Assign) -> None:
    if not time.time() < order.due < time.time() + YEAR:
        raise CraniumError("the deadline must be in the future, and within a year")
    names = list(dict.fromkeys(order.keys))
    room.make_room(len(names))
    keys = [f"{name} homework{len(room.stages) + at}" for at, name in enumerate(names)]
    links = [settings.usable(settings.proposed(room, key, {})) for key in keys]
    papers = [Paper(link, room.own.get(name)) for name, link in zip(names, links, strict=True)]
    terms = [Homework(order.due, order.hold, len(paper.keys(*SCORED))) for paper in papers]
    for key, link, homework in zip(keys, links, terms, strict=True):
        room.stages[key], room.settings[key] = PREDICT, settings.stored(link)
        room.homework[key] = homework


def move(room: StoredRoom, order: MoveDeadline) -> None:
    """One in the past closes the homework at once. A student never has less time than the class."""
    if abs(order.due - time.time()) > YEAR:
        raise CraniumError("the deadline must be within a year")
    for key in room.homework.keys() & order.keys:
        terms = room.homework[key]
        if order.number is None:
            terms.due = order.due
        else:
            terms.extensions[order.number] = order.due
        terms.extensions = {n: due for n, due in terms.extensions.items() if due > terms.due}


def progress(room: StoredRoom, student: Student) -> dict[str, tuple[int, int]]:
    """The `score` of each lesson that they have begun."""
    return {
        key: score(work, *SCORED)
        for key in room.homework
        if (work := student.work.get(key)) and (work.guess is not None or work.answers)
    }
