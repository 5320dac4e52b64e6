"""How a student did on real cards."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cranium.engine.rules import DECKS

MAIN, RALLY = DECKS.index("main"), DECKS.index("rally")


class Score(NamedTuple):
    """One card, or a Rally's three. Typed tallies are one long `MAIN` score."""

    student: int
    team: int
    deck: int
    character: int
    marks: tuple[bool, ...]
    activities: str = ""  # which were dealt, and whether as pictures or as words


def rallies_alike(scores: Iterable[Score]) -> list[list[Score]]:
    """The Rallies, in groups that have the same student, character and activities."""
    groups = defaultdict(list)
    for score in scores:
        if score.deck == RALLY:
            groups[score.student, score.character, score.activities].append(score)
    return list(groups.values())
