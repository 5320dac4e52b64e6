"""The file that a student hands in from a lesson that ran with no server. It is UTF-8 JSON:

    {"format": "cranium-hand-in", "version": 1,
     "name": "Ada Lovelace",
     "lesson": "rally", "settings": {"rate": "0.7"}, "level": 16, "seed": 7,
     "prediction": 0.5, "because": "2", "reason": "Four of the eight paths win.",
     "work": {"rrr": ["2.1", "0.343"], "answer": ["78.4%"]},
     "checks": {"two": ["3/8"], "equally": ["0"]}}

`settings` are those of a link to /learn, with the scenario if it is not the usual one. With the
`level` and the `seed` they give the exercises: `because(seed)`, `work(seed)` and `checks(seed)`.
`work` and `checks` have all that was typed for each key, the first try first. An option, there and
in `because`, is its number as shown, from "0". All from `prediction` on may be left out.

From a teacher's own lesson, it also has that lesson's fingerprint as `copy`, its `title`, and the
tries at the teacher's questions as `own`. The room must hold that lesson.

The server marks every try itself, and ignores anything else in the file, such as marks. Of two
files with one name, where one has all the tries of the other, only the fuller counts. Otherwise
each gets a row, for two students may share a name.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from cranium.dashboard import typed
from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.own import OwnLesson
from cranium.dashboard.classroom.paper import Paper
from cranium.dashboard.classroom.stored import StoredRoom, Work
from cranium.dashboard.match import saves
from cranium.dashboard.rooms import joining
from cranium.engine import CraniumError, checks
from cranium.engine.errors import shown

FORMAT, VERSION = "cranium-hand-in", 1
MAX_BYTES = 100_000
MAX_TRIES = 100  # at one question
LONGEST_NAME = 60

Tries = dict[str, Annotated[list[str], Meta(max_length=MAX_TRIES)]]


class _File(Struct):
    name: str
    lesson: str
    level: int
    seed: int
    settings: dict[str, str | float] = {}
    prediction: float | None = None
    because: str = ""
    reason: str = ""
    work: Tries = {}
    checks: Tries = {}
    copy: str | None = None
    title: str = ""
    own: Tries = {}


class HandIn(NamedTuple):
    name: str
    lesson: str  # its key, among ours or the room's own
    settings: settings.Query
    work: Work

    def sheet(self, room: StoredRoom) -> str:
        """The key that all the hand-ins for this question have in the room, or would have."""
        start = f"{self.lesson} files"
        same = (k for k, it in room.settings.items() if k.startswith(start) and it == self.settings)
        return next(same, f"{start}{len(room.stages)}")


def marked(content: bytes, own: Mapping[str, OwnLesson]) -> HandIn:
    file = saves.parse(content, _File, FORMAT, VERSION, "a hand-in", MAX_BYTES)
    with typed.about("name"):
        name = joining.nickname(file.name, LONGEST_NAME)
    link = settings.from_file(file.lesson, file.settings | {"level": file.level, "seed": file.seed})
    copies = {(it.lesson, it.fingerprint): key for key, it in own.items()}
    if not (lesson := copies.get((file.lesson, file.copy)) if file.copy else link.lesson.key):
        raise CraniumError(
            f"it answers {shown(file.title)}, which this room lacks; first load that lesson’s "
            "file, from the export’s folder “teacher”, under Your own lessons"
        )
    paper, work = Paper(link, own.get(lesson)), Work(handed_in=True)
    if file.prediction is not None:
        _, low, high, *_ = link.lesson.quantity
        work.guess = checks.number("prediction", file.prediction, low, high, CraniumError)
    predicted = {"because": [file.because], "reason": [file.reason]}
    sections = {"predict": predicted, "work": file.work, "check": file.checks, "own": file.own}
    for section, tries in sections.items():
        for key, texts in tries.items():
            for text in texts:
                paper.fill(work, file.seed, section, key, text)
    return HandIn(name, lesson, settings.stored(link), work)
