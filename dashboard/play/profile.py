"""What is kept of a player from one game to the next."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Self

import numpy as np

from cranium.agents.skill import Log, fit
from cranium.dashboard.cards import Box, Card
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.saves import RATES
from cranium.dashboard.storage import Documents
from cranium.engine import Character, CraniumError, Team
from cranium.engine.chance import Floats
from cranium.engine.rules import CLUB, DECKS

KIND = "profile"
VERSION = 1

Counts = list[list[float]]  # by deck and character


def _zeros() -> Counts:
    return [[0] * len(Character) for _ in DECKS]


@dataclass
class Tally:
    """One game's results. A Club race is `tried` for the share of the clock that it lasted."""

    time: float
    right: Counts = field(default_factory=_zeros)
    tried: Counts = field(default_factory=_zeros)
    overruled: int = 0

    def add(self, deck: int, character: int, right: int, tried: float) -> None:
        self.right[deck][character] += right
        self.tried[deck][character] += tried


@dataclass
class Profile:
    name: str = "Earthlings"
    options: Options = field(default_factory=Options)
    opponents: list[str] = field(default_factory=lambda: ["boffins"])
    short: bool = False
    deck: str = ""  # the own deck to deal first
    decks: dict[str, str] = field(default_factory=dict)  # the key of each uploaded deck, by name
    seen: list[str] = field(default_factory=list)  # cards, the oldest first
    met: list[str] = field(default_factory=list)  # activities that need no example
    tallies: dict[str, Tally] = field(default_factory=dict)
    key: str = field(default="", compare=False)  # its player's

    def see(self, cards: Iterable[Card]) -> None:
        dealt = [card.id for card in cards]
        self.seen = [card for card in self.seen if card not in dealt] + dealt

    def knows(self, card: Card) -> bool:
        return _activity(card) in self.met

    def meet(self, card: Card) -> None:
        if not self.knows(card):
            self.met.append(_activity(card))

    def recall(self, seen: Iterable[str], met: Iterable[str], box: Box) -> None:
        """Add what was seen and met elsewhere, of what `box` holds, as longer ago than the rest."""
        unseen = {card.id for card in box}.difference(self.seen)
        self.seen = [card for card in dict.fromkeys(seen) if card in unseen] + self.seen
        self.met += sorted(set(map(_activity, box)).intersection(met).difference(self.met))

    def tally(self, record: str, now: float) -> Tally:
        return self.tallies.setdefault(record, Tally(now))

    @property
    def rates(self) -> Floats:
        """`[deck, character]` holds an estimate and the ends of its 95% interval."""
        right, tried = np.zeros((2, len(DECKS), len(Character)))
        for tally in self.tallies.values():
            right, tried = right + tally.right, tried + tally.tried
        tried[CLUB] = list(map(_as_lone_attempts, right[CLUB], tried[CLUB]))
        return _fitted(tuple(right.ravel()), tuple(tried.ravel()))

    @property
    def team(self) -> Team:
        return Team(self.name, *self.rates[..., 0].clip(*RATES).round(3).tolist())

    def save(self, documents: Documents, key: str) -> None:
        tallies = {record: vars(tally) for record, tally in self.tallies.items()}
        plain = {"version": VERSION, "options": asdict(self.options), "tallies": tallies}
        documents.put(KIND, key, {k: v for k, v in vars(self).items() if k != "key"} | plain)

    @classmethod
    def load(cls, documents: Documents, key: str) -> Self | None:
        stored: dict[str, Any] | None = documents.get(KIND, key)
        if stored is None:
            return None
        if stored.pop("version") != VERSION:
            raise CraniumError("a newer Cranium Lab saved this profile; upgrade to use it")
        stored["options"] = Options(**stored["options"])
        stored["tallies"] = {record: Tally(**tally) for record, tally in stored["tallies"].items()}
        return cls(**stored, key=key)


def _activity(card: Card) -> str:
    return card.activity.key + " in words" * card.described


def _as_lone_attempts(wins: float, clocks: float) -> int:
    """The attempts with a whole clock each that would suggest the same rate as these races.

    Being beaten after two seconds is hardly a failure. So many wins in so many clocks' worth of
    racing is a speed, and the rate is the chance that this speed answers within one clock.
    """
    return round(wins / -math.expm1(-wins / clocks) if wins and clocks else wins or clocks)


@lru_cache(maxsize=64)
def _fitted(right: Sequence[float], tried: Sequence[float]) -> Floats:
    counts = np.reshape([right, tried], (2, len(DECKS), -1))
    found = fit(Log.of_counts("You", *counts))
    return np.stack([found.rates[0], found.low[0], found.high[0]], axis=-1)
