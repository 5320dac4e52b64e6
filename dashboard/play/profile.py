"""What is kept of a player from one game to the next."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from msgspec import Struct, field

from cranium.agents.skill import Log, fit
from cranium.dashboard.cards import LEVELS, Box, Card, Level, judge
from cranium.dashboard.cards.decks import Decks
from cranium.dashboard.match.opponents import opponent, team_name
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.saves import CLUB_RATES, RATES
from cranium.dashboard.play import levels
from cranium.dashboard.play.rival_cards import rival_cards
from cranium.dashboard.rooms import BoxError, in_box
from cranium.dashboard.storage import Database, Documents, checked
from cranium.engine import Board, Cards, Character, CraniumError, Population, Scenario, Team, Timer
from cranium.engine.arrays import Floats
from cranium.engine.rules import CLUB, DECKS, MAX_TEAMS

KIND = "profile"
TALLIES = "tally"
VERSION = 2
_SOME_RACES = 2.0  # taken as won just as expected, so that the first few count for less

# By `classic` and `short`. More Planets, wilds and Club cards than the classic game has bring more
# choices: move-or-stay needs a Club card to be won on a Planet.
BOARDS = {
    (False, False): Board(30, range(3, 30, 4)),
    (False, True): Board(16, (3, 7, 11)),
    (True, False): Board(),
    (True, True): Board(16, (5, 11)),
}
LIVELY = Timer(wild=0.3), Cards((0.6, 0.3, 0.6, 0.3))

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
    score: int = 0
    level: Level = "normal"

    @classmethod
    def sum(cls, tallies: Sequence["Tally"]) -> "Tally":
        """It has the first one's time and level."""
        right, tried = _added(t.right for t in tallies), _added(t.tried for t in tallies)
        overruled, score = sum(t.overruled for t in tallies), sum(t.score for t in tallies)
        return cls(tallies[0].time, right, tried, overruled, score, tallies[0].level)


class Settings(Struct, kw_only=True):
    """What the lobby sets."""

    name: str = "Earthlings"
    options: Options = Options()
    opponents: list[str] = field(default_factory=lambda: ["boffins"])
    level: Level = "normal"
    short: bool = False
    classic: bool = False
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
    totals: dict[Level, Tally] = {}  # of the levels that they have played
    best: dict[Level, int] = {}  # the highest score in one game
    tallies: dict[str, Tally] = {}  # those that have yet to be saved; in version 1, all

    @classmethod
    def load(cls, documents: Documents, key: str) -> Self:
        stored = documents.get(KIND, key) or {"version": VERSION}
        if stored["version"] > VERSION:
            raise CraniumError("a newer Cranium Lab saved this profile; upgrade to use it")
        profile = checked("the profile", stored | {"version": VERSION, "key": key}, cls)
        if profile.tallies:
            profile.add_up()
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
        self.totals[result.level] = Tally.sum([self.total(result.level), result])
        self.best[result.level] = max(self.best.get(result.level, 0), self.tallies[record].score)

    def add_up(self) -> None:
        """When `tallies` holds every game."""
        for level in LEVELS:
            if games := [tally for tally in self.tallies.values() if tally.level == level]:
                self.totals[level] = Tally.sum(games)
                self.best[level] = max(tally.score for tally in games)

    def total(self, level: Level) -> Tally:
        return self.totals.get(level) or Tally(level=level)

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

    def rates(self, level: Level) -> Floats:
        """`[deck, character]` holds an estimate and the ends of its 95% interval.

        The level that they have played most stands alone, and the others start from it.
        """
        most = max(self.totals, key=lambda one: np.sum(self.totals[one].tried), default=level)
        elsewhere = None if most == level else (most, self.rates(most)[..., 0].clip(*RATES))
        counts = np.array([self.total(level).right, self.total(level).tried], float)
        counts[1, CLUB] = list(map(_as_lone_attempts, *counts[:, CLUB]))
        return _fitted(tuple(counts.ravel()), levels.expected(level, elsewhere))

    def team(self, level: Level) -> Team:
        main, rally, club = self.rates(level)[..., 0].clip(*RATES)
        club = (1 - (1 - club) ** self.haste).clip(*CLUB_RATES).round(5)
        return Team(self.name, main.round(3).tolist(), rally.round(3).tolist(), club.tolist())

    @property
    def haste(self) -> float:
        """How many times as fast they race as their Club rates imply.

        A rate spreads its answers over the whole clock, but a person who knows one says it at once.
        So this is the races that they won, over those that the rates would win in the same time.
        """
        won = expected = _SOME_RACES
        for level, total in self.totals.items():
            speeds = -np.log1p(-self.rates(level)[CLUB, :, 0].clip(*RATES))
            won, expected = won + sum(total.right[CLUB]), expected + speeds @ total.tried[CLUB]
        return float(won / expected)

    def game(self, teams: Sequence[Team]) -> Scenario:
        """Between these teams, on the board that the player has chosen."""
        board, (timer, cards) = BOARDS[self.classic, self.short], LIVELY
        return Scenario(teams, board) if self.classic else Scenario(teams, board, timer, cards)

    @property
    def scenario(self) -> Scenario:
        """The next game."""
        you = self.team(self.level)
        return self.game([you, *(opponent(key).team(you) for key in self.opponents)])


def get_ready(database: Database, player: str) -> tuple[Profile, Decks]:
    """Load all that dealing to them needs now, and not in a transaction that others wait for."""
    with database.reading() as documents:
        profile = Profile.load(documents, player)
    rival_cards()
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
def _fitted(counts: Sequence[float], prior: Population) -> Floats:
    found = fit(Log.of_counts("You", *np.reshape(counts, (2, len(DECKS), -1))), population=prior)
    return np.stack([found.rates[0], found.low[0], found.high[0]], axis=-1)
