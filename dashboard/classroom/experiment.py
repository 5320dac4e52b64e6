"""One of the lessons, with a random stream for each student and the trials pooled."""

from functools import cached_property
from random import Random
from zlib import crc32

import numpy as np

from cranium.dashboard.classroom import marks, settings
from cranium.dashboard.classroom.activity import PREDICT, Activity, Prompt, Standing
from cranium.dashboard.classroom.messages import MAX_TRIALS, Fill, Practise, Predict, Run
from cranium.dashboard.classroom.paper import CHECKS, Paper, answers_in, score
from cranium.dashboard.classroom.stored import WORK, StoredRoom, Student
from cranium.dashboard.lessons.draws import MAX_STREAM
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.rooms import Action, Parts
from cranium.engine import CraniumError
from cranium.engine.arrays import Ints
from cranium.engine.estimate import Estimate

ONE, MANY, REVEAL, CHECK = 1, 2, WORK + 1, WORK + 2

SINGLE_TRIALS = 10  # until the teacher opens the larger runs
MAX_ON_PROJECTOR = 100_000
ENOUGH = 100
SLIPS, ON_A_SLIP = 36, 20
TRIES_IN_PRACTICE = 3  # after which the answer is shown

# What is answered at a stage.
_SECTIONS: dict[int, tuple[str, ...]] = {WORK: ("work",), CHECK: CHECKS}


class Experiment(Activity):
    on_paper = ONE, MANY
    prompts = (
        Prompt("Predict", "Lock in a prediction. Say why, and tell your neighbour.", ""),
        Prompt("One trial", "Run one at a time, and watch. Why do your results differ?", "Try it"),
        Prompt("Many trials", "Run 100, then more. Watch the dots close in.", "Run many"),
        Prompt("Work it out", "Fill in every box. A wrong one gives you a hint.", "Work it out"),
        Prompt("Reveal", "How close was your prediction? Your own result? The class?", "Reveal"),
        Prompt("Check", "Answer the questions. Finished? Ask for more practice.", "Ask questions"),
    )

    def __init__(self, key: str, room: StoredRoom, students: list[Student]) -> None:
        super().__init__(key, room, students)
        self.paper = Paper.of(room, key)
        self.lesson = lesson = self.paper.lesson
        # A new question has new luck.
        self._seed = (
            room.seed
            + self.round
            + (crc32(key.encode()) if marks.setting(key) == "homework" else 0)
        )
        self.quantity, self.unit, self.tallies = lesson.quantity, lesson.trial, list(lesson.tallies)
        lesson.script(self._seed, 0, 0)  # so that no student's first trial waits for the compiler
        self.recount()

    @property
    def exact(self) -> float | None:
        return self.lesson.exact if self.stage >= REVEAL else None

    def revealed(self, student: Student) -> bool:
        return self.stage >= REVEAL

    def seed_of(self, student: Student) -> int:
        """Of their questions. A class that works together has the same ones, to talk about."""
        return self._seed

    def brief(self) -> Plain:
        return self._brief

    @cached_property
    def _brief(self) -> Plain:
        *before, both, checking = (minutes for minutes, _ in self.lesson.notes.plan)
        minutes = [*before, both - both // 3, both // 3, checking]
        return self.paper.brief() | {"minutes": minutes}

    def summary(self, standing: Standing) -> Plain:
        summary = super().summary(self._as_taught(standing))
        return summary | {"interval": ""} if self.lesson.young else summary

    def notes(self) -> Plain:
        return {"link": settings.notes_link(self.paper.link), "secret": bool(self.lesson.secret)}

    def obey(self, student: Student, action: Action) -> Parts | None:
        work, seed = self.work(student), self.seed_of(student)
        match action:
            case Run(count):
                self._run(student, count)
            case Predict(value, because, reason) if self.may_predict(student):
                self._guess(value)
                self.paper.fill(work, seed, "predict", "reason", reason)
                self.paper.fill(work, seed, "predict", "because", because)
                self.predict(student, value)
            case Fill("work") if self.revealed(student):
                raise CraniumError("the working has been shown, so that did not count")
            case Fill("practice", practice=number) if not 0 < number == work.practice:
                raise CraniumError("you have gone on to other questions, so that did not count")
            case Fill(section, key, text):
                return self.paper.fill(work, seed, section, key, text)
            case Practise(number) if number == work.practice + 1:
                if self.paper.untried(work, "check"):  # practice could give their answers away
                    raise CraniumError("answer the questions first")
                work.practice = number
                work.answers = {k: a for k, a in work.answers.items() if k.split()[0] != "practice"}
            case Practise():
                pass  # a second tap
            case _:
                return super().obey(student, action)
        return None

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
        return self._as_taught(Standing(self._pool.trials, self.lesson.estimate(self._pool.counts)))

    def _as_taught(self, standing: Standing) -> Standing:
        """With the lesson's kind of interval, which at age 12 is none."""
        trials, found = standing
        if found and self.lesson.young:
            return Standing(trials, Estimate(found.value, found.value, found.value))
        return Standing(trials, found and self.lesson.as_taught(found, trials))

    def _progress(self, student: Student) -> tuple[bool | None, str]:
        if sections := _SECTIONS.get(self.stage):
            right, answered = score(self.work(student), *sections)
            asked = len(self.paper.keys(*sections))
            return answered >= asked, f"{right} of {asked} right"
        trials, found = self.standing(student)
        seen = self.quantity.text(found.value, 1) if found else ""
        if self.stage == REVEAL:
            return None, seen
        return trials >= (ENOUGH if self.stage == MANY else 1), seen and f"{seen} in {trials:,}"

    def own(self, student: Student) -> Plain:
        work, last = self.work(student), self.work(student).trials - 1
        own = {"forms": self._forms(student), "practice": [work.practice, *work.practised]}
        if self._answering(student):
            return own
        script = self.lesson.script(self._seed, student.number, last) if work.watched else None
        return own | {
            "script": script,
            "left": max(self._most(student) - work.trials, 0),
            "picture": self.lesson.running(
                self.results(student), self.revealed(student), "Your own estimate"
            ),
        }

    def _answering(self, student: Student) -> bool:
        """Whether they are working it out. Trials and charts would all but give the answer."""
        return self.stage_of(student) >= WORK and not self.revealed(student)

    def _forms(self, student: Student) -> Plain:
        """By section, what they fill in at their stage, with only the answers that they may see."""
        work, seed, revealed = self.work(student), self.seed_of(student), self.revealed(student)
        stage, forms = self.stage_of(student), {}
        sections = ["predict", *_SECTIONS.get(WORK if stage == REVEAL else stage, ())]
        if stage == CHECK and work.practice:
            sections.append("practice")
        for section in sections:
            marked = revealed or section != "predict"
            form = forms[section] = self.paper.form(work, seed, section, marked)
            if revealed and section in ("predict", "work"):
                form["answers"] = self.paper.exercise(section, seed, work).answers()
            elif section != "predict" and (tries := self._shown_after(student, section)):
                tried = {key for key, answer in answers_in(work, section) if answer.tries >= tries}
                answers = self.paper.exercise(section, seed, work).answers()
                form["answers"] = {key: answers[key] for key in answers.keys() & tried}
        return forms

    def _shown_after(self, student: Student, section: str) -> int | None:
        """How many tries at a question earn its answer, if any do."""
        return TRIES_IN_PRACTICE if section == "practice" else None

    def overview(self) -> Plain | None:
        if self.stage < WORK:
            return None
        projector, *students = self.students
        sections = CHECKS if self.stage == CHECK else ("work",)
        tallies = marks.tally(self.paper, map(self.work, students), *sections)
        exercises = {s: self.paper.exercise(s, self._seed, self.work(projector)) for s in sections}
        for tally in tallies:
            section, key = tally["key"].split(" ", 1)
            tally["label"] = exercises[section].label(key)
        answers = {s: it.answers() for s, it in exercises.items() if self.stage == CHECK}
        return {"tallies": tallies, "answers": answers}

    def pictures(self) -> list[Plain]:
        if self._answering(self.students[0]):
            return []
        if self.stage == PREDICT:
            return [self.spread()]
        return [self.spread(), *self.lesson.pictures(self._pool, self.stage >= REVEAL)]

    def working(self, student: Student) -> Plain | None:
        return self._working if self.revealed(student) else None

    def slips(self) -> list[list[str]]:
        streams = range(MAX_STREAM - SLIPS, MAX_STREAM)  # far from any student's
        drawn = (self.lesson.draw(self._seed, stream, 0, ON_A_SLIP) for stream in streams)
        return [[self.lesson.outcomes[outcome].label for outcome in slip] for slip in drawn]

    def _rehearse(self, student: Student, random: Random) -> bool:
        work, seed, stage = self.work(student), self.seed_of(student), self.stage_of(student)
        sections = ("predict",) if stage == PREDICT else _SECTIONS.get(stage, ())
        if sections:
            return any(self.paper.rehearse(work, seed, section, random) for section in sections)
        if stage == ONE and work.trials < 5:
            self._run(student, 1)
        elif stage == MANY and work.trials < 5 * ENOUGH:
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
        if (stage := self.stage_of(student)) == PREDICT:
            return 0
        if student.kind == "projector":
            return MAX_ON_PROJECTOR
        return SINGLE_TRIALS if stage == ONE else MAX_TRIALS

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
    def _working(self) -> Plain:
        answer = self.lesson.answer()
        return {name: answer[name] for name in ("value", "text", "steps")}
