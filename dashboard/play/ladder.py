"""A player's record against each rival, and what each remembers of them."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from cranium.dashboard.cards import Level
from cranium.dashboard.match.memory import SPAN, Memory, record, witnessed
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.storage import Documents
from cranium.engine import Character, Game

KIND = "ladder"
YOU = 0
_TELLING = 4  # cards, below which a record is not worth mentioning

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Rivalry(Struct, forbid_unknown_fields=True):
    won: Count = 0  # by the player
    lost: Count = 0  # to this rival; a third team's win is neither
    memory: dict[Level, Memory] = {}

    def greeting(self, key: str, level: Level) -> str:
        voice, cards = opponent(key).voice, self.memory.get(level, [])
        if not (self.memory or self.won or self.lost):
            return str(voice["hello"])
        lead = "You lead" if self.won > self.lost else "We lead"
        score = f"{max(self.won, self.lost)}–{min(self.won, self.lost)}"
        words = f"{voice['again']} {lead if self.won != self.lost else 'It stands at'} {score}."
        records = {c.label: it for c in Character if (it := record(cards, c)).tried >= _TELLING}
        if not records or opponent(key).agent:  # a guest starts each game afresh
            return words
        deck = max(records, key=lambda deck: (records[deck].share, records[deck].tried))
        return f"{words} We remember your {' of '.join(map(str, records[deck]))} on {deck}."


Ladder = dict[str, Rivalry]  # by the rival's key


def load(documents: Documents, player: str) -> Ladder:
    return documents.get(KIND, player, Ladder) or {}


def memories(ladder: Ladder, bots: Sequence[str | None], level: Level) -> dict[int, Memory]:
    """By seat, for a new game."""
    met = {seat: ladder[key] for seat, key in enumerate(bots) if key and key in ladder}
    return {seat: rivalry.memory.get(level, []) for seat, rivalry in met.items()}


def add_game(
    documents: Documents, player: str, game: Game, bots: Sequence[str | None], level: Level
) -> None:
    ladder, cards = load(documents, player), witnessed(game.turns, YOU)
    for seat, key in enumerate(bots):
        if key:
            rivalry = ladder.setdefault(key, Rivalry())
            rivalry.won += game.winner == YOU
            rivalry.lost += game.winner == seat
            rivalry.memory[level] = [*rivalry.memory.get(level, []), *cards][-SPAN:]
    documents.put(KIND, player, ladder, player)


def merge(documents: Documents, player: str, carried: Mapping[str, Rivalry]) -> None:
    """Of two records against one rival the longer is kept, so a second import changes nothing."""
    ladder = load(documents, player)
    for key, rivalry in carried.items():
        opponent(key)
        ladder[key] = max(ladder.get(key, rivalry), rivalry, key=lambda it: it.won + it.lost)
    documents.put(KIND, player, ladder, player)
