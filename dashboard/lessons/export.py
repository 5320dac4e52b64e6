"""A lesson's data as tidy CSV."""

from collections.abc import Sequence

from cranium.dashboard.lessons.lesson import Lesson
from cranium.engine.arrays import Ints
from cranium.engine.io import sheets


def counts_csv(lesson: Lesson, counts: Ints, revealed: bool = False) -> str:
    """A row for each outcome, with its exact chance once that is revealed."""
    header = [*lesson.outcomes[0].facts, "count", *["exact_chance"] * revealed]
    columns = [counts.tolist(), *([lesson.chances().tolist()] if revealed else [])]
    rows = zip(lesson.outcomes, *columns, strict=True)
    return sheets.write(header, ([*outcome.facts.values(), *rest] for outcome, *rest in rows))


def trials_csv(lesson: Lesson, outcomes: Ints) -> str:
    """A row for each trial. Trials share a few outcomes, so each is made safe only once."""

    def line(cells: Sequence[object]) -> str:
        return sheets.write(cells, [])  # type: ignore[arg-type]

    lines = [line(list(outcome.facts.values())) for outcome in lesson.outcomes]
    rows = [f"{trial},{lines[outcome]}" for trial, outcome in enumerate(outcomes.tolist(), 1)]
    return line(["trial", *lesson.outcomes[0].facts]) + "".join(rows)
