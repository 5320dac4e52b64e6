"""One of the lessons, with a random stream for each student and the trials pooled."""

from functools import cached_property
from random import Random

import numpy as np

from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.activity import PREDICT, Activity, Prompt, Standing
from cranium.dashboard.classroom.messages import MAX_TRIALS, Choose, Run
from cranium.dashboard.classroom.stored import StoredRoom, Student
from cranium.dashboard.lessons.draws import MAX_STREAM
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.rooms import Action
from cranium.engine import CraniumError, checks
from cranium.engine.arrays import Ints

ONE, MANY, REVEAL, CHECK = range(1, 5)

SINGLE_TRIALS = 10  # until the teacher opens the larger runs
MAX_ON_PROJECTOR = 100_000
ENOUGH = 100
SLIPS, ON_A_SLIP = 36, 20


class Experiment(Activity):
    on_paper = ONE, MANY
    prompts = (
        Prompt("Predict", "Lock in a prediction. Tell your neighbour why.", ""),
        Prompt("One trial", "Run one at a time, and watch. Why do your results differ?", "Try it"),
        Prompt("Many trials", "Run 100, then more. Watch the dots close in.", "Run many"),
        Prompt("Reveal", "How close was your prediction? Your own result? The class?", "Reveal"),
        Prompt("Check", "Answer the questions. Then we look at the votes.", "Ask questions"),
    )

    def __init__(self, key: str, room: StoredRoom, students: list[Student]) -> None:
        super().__init__(key, room, students)
        self._link = settings.posed(room, self.name, room.settings[key])
        self.lesson = lesson = self._link.lesson
        self._seed = room.seed + self.round  # a new question has new luck
        self.quantity, self.unit, self.tallies = lesson.quantity, lesson.trial, list(lesson.tallies)
        lesson.script(self._seed, 0, 0)  # so that no student's first trial waits for the compiler
        self.recount()

    @property
    def exact(self) -> float | None:
        return self.lesson.exact if self.stage >= REVEAL else None

    def brief(self) -> Plain:
        minutes = [minutes for minutes, _ in self.lesson.notes.plan]
        return self.lesson.brief() | {"minutes": minutes}

    def notes(self) -> Plain:
        return {"link": settings.notes_link(self._link), "secret": bool(self.lesson.secret)}

    def obey(self, student: Student, action: Action) -> None:
        match action:
            case Run(count):
                self._run(student, count)
            case Choose(check, choice):
                asked = self._answer["checks"]
                checks.whole("check", check, 0, len(asked) - 1, CraniumError)
                checks.whole("choice", choice, 0, len(asked[check]["options"]) - 1, CraniumError)
                self.work(student).choices.setdefault(str(check), choice)
            case _:
                super().obey(student, action)

    def recount(self) -> None:
        """Nobody kept the order in which trials arrived, so the pool takes them round the class."""
        super().recount()
        drawn = {student.number: self._outcomes(student) for student in self.students}
        self._own = {number: self._plus(None, outcomes) for number, outcomes in drawn.items()}
        turns = np.concatenate([np.arange(len(outcomes)) for outcomes in drawn.values()])
        everyone = np.concatenate(list(drawn.values()))
        self._pool = self._plus(None, everyone[np.argsort(turns, kind="stable")])

    def results(self, student: Student) -> Results:
        return self._own.get(student.number) or self.lesson.no_results()

    def pooled(self) -> Standing:
        return Standing(self._pool.trials, self.lesson.estimate(self._pool.counts))

    def right(self, student: Student) -> int:
        """How many of the questions they got at the first try."""
        asked, choices = self._answer["checks"], self.work(student).choices
        return sum(asked[int(at)]["options"][choice]["right"] for at, choice in choices.items())

    def _progress(self, student: Student) -> tuple[bool | None, str]:
        if self.stage == CHECK:
            answered, asked = len(self.work(student).choices), len(self._answer["checks"])
            return answered == asked, f"{answered} of {asked}"
        trials, found = self.standing(student)
        seen = self.quantity.text(found.value, 1) if found else ""
        if self.stage == REVEAL:
            return None, seen
        return trials >= (ENOUGH if self.stage == MANY else 1), seen and f"{seen} in {trials:,}"

    def own(self, student: Student) -> Plain:
        work, last = self.work(student), self.work(student).trials - 1
        script = self.lesson.script(self._seed, student.number, last) if work.watched else None
        return {
            "script": script,
            "left": max(self._most(student) - work.trials, 0),
            "choices": work.choices,
            "picture": self.lesson.running(
                self.results(student), self.stage >= REVEAL, "Your own estimate"
            ),
        }

    def pictures(self) -> list[Plain]:
        if self.stage == PREDICT:
            return [self.spread()]
        return [self.spread(), *self.lesson.pictures(self._pool, self.stage >= REVEAL)]

    def working(self) -> Plain | None:
        if self.stage < REVEAL:
            return None
        return self._answer | ({} if self.stage == CHECK else {"checks": []})

    def slips(self) -> list[list[str]]:
        streams = range(MAX_STREAM - SLIPS, MAX_STREAM)  # far from any student's
        drawn = (self.lesson.draw(self._seed, stream, 0, ON_A_SLIP) for stream in streams)
        return [[self.lesson.outcomes[outcome].label for outcome in slip] for slip in drawn]

    def _rehearse(self, student: Student, random: Random) -> bool:
        work = self.work(student)
        if self.stage == CHECK and len(work.choices) < len(self._answer["checks"]):
            options = self._answer["checks"][len(work.choices)]["options"]
            weights = [3 if option["right"] else 1 for option in options]
            [work.choices[str(len(work.choices))]] = random.choices(range(len(options)), weights)
        elif self.stage == ONE and work.trials < 5:
            self._run(student, 1)
        elif self.stage == MANY and work.trials < 5 * ENOUGH:
            self._run(student, random.choice([10, 100]))
        else:
            return False
        return True

    def _run(self, student: Student, count: int) -> None:
        work = self.work(student)
        if (count := min(count, self._most(student) - work.trials)) <= 0:
            raise CraniumError("this step allows no more trials, so those did not count")
        outcomes = self.lesson.draw(self._seed, student.number, work.trials, count)
        self._own[student.number] = self._plus(self.results(student), outcomes)
        self._pool = self._plus(self._pool, outcomes)
        work.trials, work.watched = work.trials + count, count == 1

    def _most(self, student: Student) -> int:
        if self.stage == PREDICT:
            return 0
        if student.kind == "projector":
            return MAX_ON_PROJECTOR
        return SINGLE_TRIALS if self.stage == ONE else MAX_TRIALS

    def _outcomes(self, student: Student) -> Ints:
        work = self.work(student)
        if not work.tallies:
            return self.lesson.draw(self._seed, student.number, 0, work.trials)
        counts = self.lesson.tallied(work.tallies)
        return np.random.default_rng(student.number).permutation(
            np.repeat(np.arange(len(counts)), counts)
        )

    def _plus(self, results: Results | None, outcomes: Ints) -> Results:
        return (results or self.lesson.no_results()).plus(outcomes, self.lesson.estimate)

    def _standing(self, student: Student) -> Standing:
        results = self.results(student)
        return Standing(results.trials, self.lesson.estimate(results.counts))

    @cached_property
    def _answer(self) -> Plain:
        return self.lesson.answer(self.room.small_seed)
