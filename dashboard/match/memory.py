"""What a bot remembers of how somebody played, from one game to the next."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from cranium.agents import Seen
from cranium.engine import Character, Turn, rules
from cranium.engine.rules import ACTIVITIES, CLUB, ORDINARY, PLANET, RALLY, SHOUTED, UNANSWERED

SPAN = 150  # cards: three or four games, so that it notices when they improve
BEATEN = -1


class Witnessed(NamedTuple):
    """A card that they played. `right` is `BEATEN` if another team won a Club race."""

    deck: Annotated[int, Meta(ge=0, le=CLUB)]
    character: Annotated[int, Meta(ge=0, lt=len(Character))]
    right: Annotated[int, Meta(ge=BEATEN, le=ACTIVITIES)]

    @property
    def tried(self) -> int:
        return ACTIVITIES if self.deck == RALLY else 1

    @property
    def hits(self) -> int:
        return min(max(self.right, 0), self.tried)

    def seen(self, person: int, bot: int) -> Seen:
        """As a turn of a game in which they have these seats."""
        race = {1: SHOUTED + person, BEATEN: SHOUTED + bot}.get(self.right, UNANSWERED)
        ground = PLANET if self.deck == RALLY else ORDINARY
        result = race if self.deck == CLUB else self.hits
        return Seen(person, ground, self.character, False, 0, result, False)


Memory = Annotated[list[Witnessed], Meta(max_length=SPAN)]


class Record(NamedTuple):
    right: int
    tried: int

    @property
    def share(self) -> float:
        return self.right / self.tried


def witnessed(turns: Iterable[Turn], person: int) -> list[Witnessed]:
    """Their own cards, and every Club race."""
    return [
        Witnessed(CLUB, int(turn.character), {person: 1, None: 0}.get(turn.winner, BEATEN))
        if turn.club
        else Witnessed(rules.deck_for(turn.ground), int(turn.character), turn.right)
        for turn in turns
        if turn.club or turn.team == person
    ]


def record(cards: Sequence[Witnessed], character: int | None, races: bool = False) -> Record:
    """On one character's cards or on all, either alone or in Club races."""
    cards = [c for c in cards if character in (None, c.character) and (c.deck == CLUB) == races]
    return Record(sum(card.hits for card in cards), sum(card.tried for card in cards))
