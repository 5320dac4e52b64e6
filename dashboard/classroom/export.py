"""A room's results as tidy CSV. `kind` tells students from simulated ones and typed tallies."""

import re
from collections.abc import Iterator, Sequence

from cranium.dashboard.classroom import marks as marking
from cranium.dashboard.classroom.activity import Activity
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.paper import CHECKS, REASON, SCORED, Paper, score
from cranium.dashboard.classroom.real_cards import RealCards
from cranium.dashboard.classroom.scores import RALLY
from cranium.dashboard.classroom.stored import TEAMS, StoredRoom, Student, Work
from cranium.engine import Character
from cranium.engine.io import sheets
from cranium.engine.rules import DECKS

Rows = Iterator[Sequence[object]]


def _students(activities: Sequence[Activity]) -> Rows:
    yield (
        *("activity", "round", "student", "kind", "prediction", "trials"),
        *("estimate", "low", "high"),
        *("exact", "questions_answered", "questions_right", "asked"),
    )
    for activity in activities:
        paper = activity.paper if isinstance(activity, Experiment) else None
        brief = paper and paper.brief()
        asked = brief and " ".join([brief["question"], *brief["givens"]])
        for student in activity.students:
            work, (trials, found) = activity.work(student), activity.standing(student)
            if trials or student.kind != "projector":
                right, answered = score(work, *CHECKS)
                right += paper.chose_rightly(work, activity.room.small_seed) if paper else 0
                yield (
                    *(activity.name, activity.round + 1, student.name, student.kind),
                    *(work.guess, trials),
                    *(found or [None] * 3),
                    *(activity.exact, answered + len(work.choices), right, asked),
                )


def _outcomes(activities: Sequence[Activity]) -> Rows:
    yield "activity", "round", "student", "kind", "outcome", "count"
    for activity in activities:
        if isinstance(activity, Experiment):
            for student in activity.students:
                counts = dict.fromkeys(activity.tallies, 0)
                own = activity.results(student).counts.tolist()
                for outcome, count in zip(activity.lesson.outcomes, own, strict=True):
                    if count:  # a very long wait has no tally
                        counts[outcome.label] = counts.get(outcome.label, 0) + count
                if any(own):
                    who = activity.name, activity.round + 1, student.name, student.kind
                    yield from ((*who, label, count) for label, count in counts.items())


def _cards(activities: Sequence[Activity]) -> Rows:
    """`cranium fit` reads this one."""
    yield (
        *("team", "character", "deck", "successes", "attempts"),
        *("student", "kind", "first", "second", "third"),
    )
    for activity in activities:
        if isinstance(activity, RealCards):
            for student in activity.students:
                for _, team, deck, character, marks, _ in activity.scores(student):
                    yield (
                        *(TEAMS[team], Character(character).key, DECKS[deck]),
                        *(sum(marks), len(marks), student.name, student.kind),
                        *(map(int, marks) if deck == RALLY else [None] * 3),
                    )


_WHO = "lesson", "student", "kind"


def _marked(
    room: StoredRoom, students: Sequence[Student]
) -> Iterator[tuple[Paper, Sequence[str], Work]]:
    """Each row of each of the teacher's grids."""
    for key, name in marking.sheets(room).items():
        paper = Paper.of(room, key)
        for student in students:
            if marking.has_row(key, student):
                yield paper, (name, student.name, student.kind), student.work.get(key) or Work()


def _marks(room: StoredRoom, students: Sequence[Student]) -> Rows:
    yield (
        *(*_WHO, "right", "answered", "out_of", "misconceptions", "prediction", "reason"),
        *("practice_right", "practice_answered"),
    )
    for paper, who, work in _marked(room, students):
        answers = [work.answers[c.key] for c in paper.columns if c.key in work.answers]
        slips = "; ".join(dict.fromkeys(answer.slip for answer in answers if answer.slip))
        reason = _typed(work.answers[REASON].text) if REASON in work.answers else ""
        scored = *score(work, *SCORED), len(paper.keys(*SCORED))
        yield *who, *scored, slips, work.guess, reason, *work.practised


def _answers(room: StoredRoom, students: Sequence[Student]) -> Rows:
    yield (
        *(*_WHO, "question", "asked", "answer", "right", "misconception"),
        *("tries", "last_answer", "put_right"),
    )
    for paper, who, work in _marked(room, students):
        for column in paper.columns:
            if one := work.answers.get(column.key):
                right = None if one.right is None else int(one.right)
                yield (
                    *(*who, column.key, one.asked or column.label, _typed(one.text), right),
                    *(one.slip, one.tries, _typed(one.latest), int(one.mended)),
                )


def _typed(text: str) -> str:
    """A spreadsheet would turn 3/10 into a date, unless it has the slash that is for fractions."""
    return text.replace("/", "\u2044") if re.fullmatch(r"[\d ]+/[\d ]+", text) else text


OF_TRIALS = {"students": _students, "outcomes": _outcomes, "cards": _cards}
OF_MARKS = {"marks": _marks, "answers": _answers}


def csv(table: Rows) -> str:
    head, *rows = table
    return sheets.write(list(map(str, head)), [list(map(_tidy, row)) for row in rows])


def _tidy(cell: object) -> object:
    """Without the noise in a float's last digits."""
    return float(f"{cell:.12g}") if isinstance(cell, float) else cell
