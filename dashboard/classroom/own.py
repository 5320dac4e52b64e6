"""A teacher's own copy of a lesson: their words for its question, and questions of their own.

Its file is `OwnLesson` as JSON. The numbers, the trials and the working stay those of the lesson.
"""

import json
import re
from hashlib import sha256
from typing import Literal

from msgspec import Struct, to_builtins
from msgspec.json import encode

from cranium.dashboard.lessons import marking
from cranium.dashboard.lessons.exercises import Cell, Choice, Slip, Sum
from cranium.dashboard.match import saves
from cranium.dashboard.words import counted
from cranium.engine import CraniumError
from cranium.engine.errors import shown

FORMAT, VERSION = "cranium-lesson", 1
MAX_BYTES = 100_000
MAX_QUESTIONS, MAX_WRONG, MAX_GIVENS = 20, 5, 10

_AGAIN = "Think it through again."


class Wrong(Struct, forbid_unknown_fields=True):
    text: str
    slip: str = ""  # the misconception's name
    hint: str = ""


class Asked(Struct, forbid_unknown_fields=True):
    kind: Literal["choice", "number", "written"]
    text: str
    answer: str = ""
    wrong: list[Wrong] = []

    def part(self, key: str) -> Choice | Sum:
        """For a choice or a number."""
        if self.kind == "choice":
            slips = [Slip(one.text, one.slip, one.hint or _AGAIN) for one in self.wrong]
            return Choice(key, self.text, self.answer, "That is the one.", slips)
        slips = [Slip(_number(one.text), one.slip, one.hint or _AGAIN) for one in self.wrong]
        cell = Cell(key, self.text, _number(self.answer), _AGAIN, slips, chance=False)
        return Sum(self.text, [cell])

    def tidy(self) -> None:
        self.text = _words("the question", self.text, 500)
        if self.kind == "written":
            if self.answer or self.wrong:
                raise CraniumError("you mark a written question yourself, so it has no answers")
            return
        self.answer = _words("the right answer", self.answer, 200)
        self.wrong = [one for one in self.wrong if (one.text + one.slip + one.hint).strip()]
        _at_most(len(self.wrong), MAX_WRONG, "wrong answer")
        for one in self.wrong:
            one.text = _words("a wrong answer", one.text, 200)
            one.slip = _words("a misconception", one.slip, 60, needed=False)
            one.hint = _words("a hint", one.hint, 500, needed=False)
        texts = [self.answer, *(one.text for one in self.wrong)]
        if self.kind == "choice" and not self.wrong:
            raise CraniumError("give at least one wrong answer to choose from")
        if len(set(texts)) < len(texts):
            raise CraniumError("two of its answers are the same")
        match self.part(""):
            case Sum(_, [Cell() as cell]) if cell.coincidences:
                raise CraniumError("a wrong answer is so near the right one that it would pass")


class OwnLesson(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    lesson: str  # the key of the one that it is a copy of
    settings: dict[str, str | int | float]  # as in a link to /learn, with the level
    title: str
    question: str
    givens: list[str] = []
    checks: bool = True  # whether the lesson's own are asked too
    questions: list[Asked] = []

    def tidy(self) -> None:
        """Trim it, and refuse it if it cannot be asked."""
        self.format, self.version = FORMAT, VERSION
        self.title = _words("the title", self.title, 80)
        self.question = _words("what students predict", self.question, 500)
        self.givens = [_words("a fact", given, 500) for given in self.givens if given.strip()]
        _at_most(len(self.givens), MAX_GIVENS, "fact")
        _at_most(len(self.questions), MAX_QUESTIONS, "question")
        for number, asked in enumerate(self.questions, 1):
            try:
                asked.tidy()
            except CraniumError as problem:
                raise CraniumError(f"question {number}: {problem}") from None
        if len(self.dumps().encode()) > MAX_BYTES:
            raise CraniumError(f"the lesson is larger than the limit of {MAX_BYTES:,} bytes")

    @property
    def slug(self) -> str:
        """For the name of a file."""
        return "-".join(re.findall(r"\w+", self.title.lower()))[:50] or "my"

    @property
    def fingerprint(self) -> str:
        """A hand-in names it by this, which gives away none of its answers."""
        asked = self.lesson, self.title, self.question, self.givens, self.checks, self.questions
        return sha256(encode(asked)).hexdigest()[:8]

    def dumps(self) -> str:
        return json.dumps(to_builtins(self), ensure_ascii=False, indent=1)


def loads(content: bytes) -> OwnLesson:
    return saves.parse(content, OwnLesson, FORMAT, VERSION, "a lesson’s file", MAX_BYTES)


def _words(what: str, text: str, most: int, needed: bool = True) -> str:
    if needed and not text.strip():
        raise CraniumError(f"{what} is empty")
    if len(text.strip()) > most:
        raise CraniumError(f"{what} is longer than the limit of {most} characters")
    return text.strip()


def _at_most(count: int, most: int, thing: str) -> None:
    if count > most:
        raise CraniumError(f"the limit is {counted(most, thing)}, and there are {count:,}")


def _number(text: str) -> float:
    if (number := marking.read(text)) is None:
        raise CraniumError(f"{shown(text)} is not a number such as 3/8, 0.375 or 37.5%")
    return number
