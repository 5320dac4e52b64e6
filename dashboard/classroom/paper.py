"""The questions that a lesson asks in a room, and a student's answers to them.

An answer is marked once, when it is given, and stored under its section and key: "work rrw". The
first try counts. Nothing that `form` gives holds a key.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.messages import Section
from cranium.dashboard.classroom.own import OwnLesson
from cranium.dashboard.classroom.stored import Marked, StoredRoom, Work
from cranium.dashboard.lessons import released
from cranium.dashboard.lessons.exercises import Cell, Choice, Exercise
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.marking import read
from cranium.dashboard.lessons.teaching import Plain
from cranium.engine import CraniumError
from cranium.engine.errors import shown

REASON = "predict reason"
SCORED: tuple[Section, ...] = "work", "check", "own"
CHECKS: tuple[Section, ...] = "check", "own"
LONGEST = 1000  # characters in a piece of writing

_HEADINGS = {"predict": "Prediction", "work": "Work it out", "check": "Check", "own": "Yours"}


class Column(NamedTuple):
    key: str
    label: str
    heading: str
    written: bool
    scored: bool


class Paper:
    """`seed` is always the one that gives a student's numbers and the order of their options."""

    def __init__(self, link: Link, own: OwnLesson | None = None) -> None:
        self.link, self.lesson, self.own = link, link.lesson, own
        self._asked = {str(n): one for n, one in enumerate(own.questions if own else (), 1)}
        self._written = {key for key, one in self._asked.items() if one.kind == "written"}
        self._exercise = lru_cache(maxsize=1024)(self._made)

    @classmethod
    def of(cls, room: StoredRoom, key: str) -> "Paper":
        own = room.own.get(name := key.split()[0])
        return cls(settings.posed(room, own.lesson if own else name, room.settings[key]), own)

    def brief(self) -> Plain:
        names = ("title", "question", "givens") if self.own else ()
        return self.lesson.brief() | {name: getattr(self.own, name) for name in names}

    def exercise(self, section: str, seed: int, work: Work) -> Exercise:
        return self._exercise(section, seed, work.practice if section == "practice" else 0)

    @cached_property
    def columns(self) -> list[Column]:
        """Of the teacher's grid."""
        found = []
        for section, heading in _HEADINGS.items():
            exercise = self._exercise(section, 0, 0)
            labels = {key: exercise.label(key) for key in exercise.questions}
            if section == "predict":
                labels["reason"] = "Their reason"
            if section == "own":
                labels = {key: one.text for key, one in self._asked.items()}
            for key, label in labels.items():
                name = f"{section} {key}"
                found.append(Column(name, label, heading, self.is_written(name), section in SCORED))
        return found

    def keys(self, *sections: str) -> list[str]:
        return [one.key for one in self.columns if one.key.split()[0] in sections]

    def untried(self, work: Work, *sections: str) -> int:
        return sum(key not in work.answers for key in self.keys(*sections))

    def fill(self, work: Work, seed: int, section: str, key: str, text: str) -> Plain | None:
        """Gives the mark of a text that could not be read, which is no try."""
        name = f"{section} {key}"
        if self.is_written(name):
            _write(work, name, text)
            return None
        exercise = self.exercise(section, seed, work)
        if key not in exercise.questions:
            raise CraniumError(f"this lesson has no question {shown(key)}")
        if (mark := exercise.mark(key, text))["right"] is None:
            return mark
        text = _in_words(exercise, key, text)
        if not (before := work.answers.get(name)):
            asked = _asked(exercise, key) if section == "check" else ""
            work.answers[name] = Marked(text, mark["right"], mark["slip"], asked)
            if section == "practice":
                work.practised = work.practised[0] + mark["right"], work.practised[1] + 1
        elif text != before.latest:
            before.tries, before.last = before.tries + 1, text
            before.mended |= mark["right"] and not before.right
        return None

    def form(self, work: Work, seed: int, section: str, marked: bool = True) -> Plain:
        """The `parts` to fill in, and the student's latest `marks`, for ui/exercise.js."""
        exercise, marks = self.exercise(section, seed, work), {}
        for key, answer in answers_in(work, section):
            if self.is_written(f"{section} {key}"):
                marks[key] = {"text": answer.text, "right": answer.right}
            elif (text := _as_typed(exercise, key, answer.latest)) is not None:
                marks[key] = exercise.mark(key, text) if marked else {"text": text}
        parts = exercise.plain()
        if section == "own":
            drawn = iter(parts)
            parts = [
                {"layout": "written", "key": key, "words": one.text}
                if key in self._written
                else next(drawn)
                for key, one in self._asked.items()
            ]
        return {"parts": parts, "marks": marks}

    def rehearse(self, work: Work, seed: int, section: str, random: Random) -> bool:
        """A simulated student answers a section. False if nothing was left."""
        exercise = self.exercise(section, seed, work)
        right = exercise.answers()
        left = [name.split(" ", 1)[1] for name in self.keys(section) if name not in work.answers]
        for key in left:
            text = right.get(key, "I am simulated, so I can only guess.")
            if (one := exercise.questions.get(key)) and one.slips and random.random() < 0.25:
                slip = random.choice(one.slips).value
                typed = isinstance(one, Cell) and f"{slip:.4f}"
                text = typed or _as_typed(exercise, key, str(slip)) or text
            if self.fill(work, seed, section, key, text):  # it could not be read
                self.fill(work, seed, section, key, right[key])
        return bool(left)

    def chose_rightly(self, work: Work, seed: int) -> int:
        """Among the `choices` that the first release stored."""
        right = released.right_choices(self.lesson, seed) if work.choices else []
        return sum(right[int(at)] == choice for at, choice in work.choices.items())

    def is_written(self, name: str) -> bool:
        section, _, key = name.partition(" ")
        return name == REASON or (section == "own" and key in self._written)

    def _made(self, section: str, seed: int, practice: int) -> Exercise:
        if section == "predict":
            return self.lesson.because(seed)
        if section == "work":
            return self.lesson.work(seed)
        if section == "own":
            marked = {key: one for key, one in self._asked.items() if key not in self._written}
            return Exercise([one.part(key) for key, one in marked.items()], seed)
        if section == "check" and self.own and not self.own.checks:
            return Exercise([])
        return self.lesson.checks(seed, practice)


def answers_in(work: Work, *sections: str) -> Iterator[tuple[str, Marked]]:
    for name, answer in work.answers.items():
        section, _, key = name.partition(" ")
        if section in sections:
            yield key, answer


def score(work: Work, *sections: str) -> tuple[int, int]:
    """How many were right at the first try, and how many were answered."""
    marks = [answer.right for _, answer in answers_in(work, *sections)]
    return marks.count(True), len(marks)


def _write(work: Work, name: str, given: str) -> None:
    """Writing may be changed, and is then to be marked again."""
    if len(given) > LONGEST:
        raise CraniumError(f"that is longer than the limit of {LONGEST:,} characters")
    lines = ("".join(c for c in line if c >= " " or c == "\t") for line in given.splitlines())
    if not (text := "\n".join(lines).strip()):
        work.answers.pop(name, None)
    elif name not in work.answers or work.answers[name].text != text:
        work.answers[name] = Marked(text, None)


def _in_words(exercise: Exercise, key: str, text: str) -> str:
    """An option is stored as its words, which mean something to the teacher."""
    one = exercise.questions[key]
    if isinstance(one, Cell):
        return " ".join(text.split())
    return exercise.options(one)[int(read(text) or 0)]


def _as_typed(exercise: Exercise, key: str, words: str) -> str | None:
    """None if a later release no longer asks it."""
    one = exercise.questions.get(key)
    if not isinstance(one, Choice):
        return words if one else None
    return {option: str(at) for at, option in enumerate(exercise.options(one))}.get(words)


def _asked(exercise: Exercise, key: str) -> str:
    """With this student's own numbers."""
    part = next(part for part in exercise.parts if key in Exercise([part]).questions)
    return part.words if isinstance(part, Choice) else f"{part.words} [{exercise.label(key)}]"
