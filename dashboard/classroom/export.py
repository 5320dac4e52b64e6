"""A room's results as tidy CSV. `kind` tells students from simulated ones and typed tallies."""

from collections.abc import Callable, Iterator, Sequence

from cranium.dashboard.classroom.activity import Activity
from cranium.dashboard.classroom.experiment import Experiment
from cranium.dashboard.classroom.real_cards import RealCards
from cranium.dashboard.classroom.room import TEAMS
from cranium.dashboard.classroom.scores import RALLY
from cranium.engine import Character
from cranium.engine.io import sheets
from cranium.engine.rules import DECKS

Rows = Iterator[Sequence[object]]


def _students(activities: Sequence[Activity]) -> Rows:
    yield (
        *(
            "activity",
            "round",
            "student",
            "kind",
            "prediction",
            "trials",
            "estimate",
            "low",
            "high",
        ),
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
                    *(
                        activity.name,
                        activity.round + 1,
                        student.name,
                        student.kind,
                        work.guess,
                        trials,
                    ),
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
                for _, team, deck, character, marks in activity.scores(student):
                    yield (
                        *(TEAMS[team], Character(character).key, DECKS[deck]),
                        *(sum(marks), len(marks), student.name, student.kind),
                        *(map(int, marks) if deck == RALLY else [None] * 3),
                    )


def _csv(table: Callable[[Sequence[Activity]], Rows]) -> Callable[[Sequence[Activity]], str]:
    def write(activities: Sequence[Activity]) -> str:
        head, *rows = table(activities)
        return sheets.write(list(map(str, head)), rows)

    return write


TABLES = {"students": _csv(_students), "outcomes": _csv(_outcomes), "cards": _csv(_cards)}
