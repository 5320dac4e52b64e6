"""What is kept of a player from one game to the next."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from msgspec import Struct, field

from cranium.agents.skill import Log, fit
from cranium.dashboard.cards import Box, Card, judge
from cranium.dashboard.cards.decks import Decks
from cranium.dashboard.match.opponents import opponent, team_name
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.saves import RATES
from cranium.dashboard.rooms import BoxError, in_box
from cranium.dashboard.storage import Database, Documents, checked
from cranium.engine import Board, Character, CraniumError, Scenario, Team
from cranium.engine.arrays import Floats
from cranium.engine.rules import CLUB, DECKS, MAX_TEAMS

KIND = "profile"
TALLIES = "tally"
VERSION = 2
SHORT_BOARD = Board(16, (5, 11))

Counts = list[list[float]]  # by deck and character


def _zeros() -> Counts:
    return [[0] * len(Character) for _ in DECKS]


def _added(counts: Iterable[Counts]) -> Counts:
    return [list(map(sum, zip(*deck, strict=True))) for deck in zip(*counts, strict=True)]


class Tally(Struct):
    """One game's results. A Club race is `tried` for the share of the clock that it lasted."""

    time: float = 0
    right: Counts = field(default_factory=_zeros)
    tried: Counts = field(default_factory=_zeros)
    overruled: int = 0

    @classmethod
    def sum(cls, tallies: Sequence["Tally"]) -> "Tally":
        """It has the first one's time."""
        right, tried = _added(t.right for t in tallies), _added(t.tried for t in tallies)
        return cls(tallies[0].time, right, tried, sum(tally.overruled for tally in tallies))


class Settings(Struct, kw_only=True):
    """What the lobby sets."""

    name: str = "Earthlings"
    options: Options = Options()
    opponents: list[str] = field(default_factory=lambda: ["boffins"])
    short: bool = False
    deck: str = ""  # the own deck to deal first

    def check(self) -> None:
        """Refuse what no game could have."""
        with in_box("name"):
            self.name = team_name(self.name)
        if not 1 <= len(set(self.opponents)) == len(self.opponents) < MAX_TEAMS:
            raise CraniumError(f"opponents: choose 1 to {MAX_TEAMS - 1}, each of them once")
        if self.name.casefold() in (opponent(key).name.casefold() for key in self.opponents):
            raise BoxError("name", f"your opponents are the {self.name}; choose another team name")


class Profile(Settings, kw_only=True):
    """Each game's tally is a document of its own, so that a long record slows no click."""

    version: int = VERSION
    key: str
    decks: dict[str, str] = {}  # the key of each that was uploaded to 0.1.0, by name
    seen: list[str] = []  # cards, the oldest first
    met: list[str] = []  # activities that need no example
    total: Tally = field(default_factory=Tally)
    tallies: dict[str, Tally] = {}  # those that have yet to be saved; in version 1, all

    @classmethod
    def load(cls, documents: Documents, key: str) -> Self:
        stored = documents.get(KIND, key) or {"version": VERSION}
        if stored["version"] > VERSION:
            raise CraniumError("a newer Cranium Lab saved this profile; upgrade to use it")
        profile = checked("the profile", stored | {"version": VERSION, "key": key}, cls)
        profile.total = Tally.sum([profile.total, *profile.tallies.values()])
        return profile

    def save(self, documents: Documents) -> None:
        if tallies := {f"{self.key} {record}": tally for record, tally in self.tallies.items()}:
            documents.put_all(TALLIES, tallies, self.key)
        self.tallies = {}
        documents.put(KIND, self.key, self)

    def games(self, documents: Documents, most: int = -1) -> dict[str, Tally]:
        """The tallies of the games last played, in the order in which they began."""
        saved = documents.owned(TALLIES, self.key, Tally, most)
        games = {key.split()[1]: tally for key, tally in saved.items()} | self.tallies
        return dict(
            sorted(games.items(), key=lambda game: game[1].time)[-most if most > 0 else 0 :]
        )

    def count(self, documents: Documents, record: str, result: Tally) -> None:
        """Add a result to the game that has this record."""
        so_far = self.tallies.get(record) or documents.get(TALLIES, f"{self.key} {record}", Tally)
        self.tallies[record] = Tally.sum([so_far, result]) if so_far else result
        self.total = Tally.sum([self.total, result])

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Settings.__struct_fields__}

    def change(self, changes: dict[str, Any]) -> None:
        options = self.options.changed(checked("options", changes.get("options", {}), dict))
        settings = checked("settings", self.settings | changes | {"options": options}, Settings)
        settings.check()
        for name in Settings.__struct_fields__:
            setattr(self, name, getattr(settings, name))

    def see(self, cards: Iterable[Card]) -> None:
        dealt = [card.id for card in cards]
        self.seen = [card for card in self.seen if card not in dealt] + dealt

    def knows(self, card: Card) -> bool:
        return _activity(card) in self.met

    def meet(self, cards: Iterable[Card]) -> None:
        self.met = list(dict.fromkeys([*self.met, *map(_activity, cards)]))

    def recall(self, seen: Iterable[str], met: Iterable[str], box: Box) -> None:
        """Add what was seen and met elsewhere, of what `box` holds, as longer ago than the rest."""
        unseen = {card.id for card in box}.difference(self.seen)
        self.seen = [card for card in dict.fromkeys(seen) if card in unseen] + self.seen
        self.met += sorted(set(map(_activity, box)).intersection(met).difference(self.met))

    @property
    def rates(self) -> Floats:
        """`[deck, character]` holds an estimate and the ends of its 95% interval."""
        right, tried = np.array([self.total.right, self.total.tried], float)
        tried[CLUB] = list(map(_as_lone_attempts, right[CLUB], tried[CLUB]))
        return _fitted(tuple(right.ravel()), tuple(tried.ravel()))

    @property
    def scenario(self) -> Scenario:
        """The next game."""
        you = Team(self.name, *self.rates[..., 0].clip(*RATES).round(3).tolist())
        bots = (opponent(key).team(you) for key in self.opponents)
        return Scenario([you, *bots], SHORT_BOARD if self.short else Board())


def get_ready(database: Database, player: str) -> tuple[Profile, Decks]:
    """Load all that dealing to them needs now, and not in a transaction that others wait for."""
    with database.reading() as documents:
        profile = Profile.load(documents, player)
    Box()
    judge.dictionary()
    return profile, Decks.load(database, player, profile.decks)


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
