"""The contests' two CSV tables."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from cranium.dashboard.classroom.contest.activity import Contest
from cranium.dashboard.classroom.contest.table import Table
from cranium.dashboard.classroom.stored import Student

Rows = Iterator[Sequence[object]]


def designs(contests: Sequence[Contest]) -> Rows:
    """A design that was not revised is in the second round too, with no reason."""
    keys = [key for contest in contests for key in contest.challenge.dials]
    yield "activity", "round", "student", "kind", "place", "chance", "beats", *keys, "reason"
    for contest, round_, students, table in _rounds(contests):
        dials = contest.challenge.dials.items()
        for student, *result in zip(
            students, table.places, table.scores.tolist(), table.beaten, strict=True
        ):
            entry, written = contest.entry(student, round_), contest.work(student).entries
            assert entry
            chosen = {key: it[n] for (key, it), n in zip(dials, entry.design, strict=True)}
            who = contest.name, round_ + 1, student.name, student.kind
            yield *who, *result, *map(chosen.get, keys), entry.reason if round_ in written else ""


def pairings(contests: Sequence[Contest]) -> Rows:
    yield "round", "student", "kind", "rival", "chance", "going_first", "going_second"
    for _, round_, students, table in _rounds(contests):
        if table.going_first is not None:
            first = table.going_first.tolist()
            for (a, one), (b, rival) in permutations(enumerate(students), 2):
                both = first[a][b], 1 - first[b][a]
                yield round_ + 1, one.name, one.kind, rival.name, sum(both) / 2, *both


def _rounds(contests: Sequence[Contest]) -> Iterator[tuple[Contest, int, list[Student], Table]]:
    return ((one, round_, *one.table(round_)) for one in contests for round_ in one.rounds)


TABLES = {"designs": designs, "pairings": pairings}
