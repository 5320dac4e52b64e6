"""A room's results as tidy CSV. `kind` tells students from simulated ones and typed tallies."""

from collections.abc import Iterator, Sequence

from cranium.dashboard.classroom.activity import Activity
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.real_cards import RealCards
from cranium.dashboard.classroom.scores import RALLY
from cranium.dashboard.classroom.stored import TEAMS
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
        lesson = activity.lesson if isinstance(activity, Experiment) else None
        asked = lesson and " ".join([lesson.question, *lesson.givens])
        for student in activity.students:
            work, (trials, found) = activity.work(student), activity.standing(student)
            if trials or student.kind != "projector":
                right = activity.right(student) if isinstance(activity, Experiment) else 0
                yield (
                    *(activity.name, activity.round + 1, student.name, student.kind),
                    *(work.guess, trials),
                    *(found or [None] * 3),
                    *(activity.exact, len(work.choices), right, asked),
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


def csv(table: str, activities: Sequence[Activity]) -> str:
    head, *rows = {"students": _students, "outcomes": _outcomes, "cards": _cards}[table](activities)
    return sheets.write(list(map(str, head)), [list(map(_tidy, row)) for row in rows])


def _tidy(cell: object) -> object:
    """Without the noise in a float's last digits."""
    return float(f"{cell:.12g}") if isinstance(cell, float) else cell
