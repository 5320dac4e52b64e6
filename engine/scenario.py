"""A scenario: the board, timer, cards and teams of a game, and its TOML file."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import tomli_w

from cranium.engine import chance, checks
from cranium.engine.arrays import Floats
from cranium.engine.errors import ScenarioError, nearest, shown
from cranium.engine.io import files
from cranium.engine.parts import (
    RULEBOOK,
    Board,
    Cards,
    HouseRules,
    Population,
    Rates,
    Team,
    Timer,
    tidy,
)
from cranium.engine.rules import MAIN, MAX_TEAMS, RALLY, SHOUTED, Character, Position

MAX_BYTES = 100_000

_PRESETS = Path(__file__).parent / "presets"
_SECTIONS = {
    "rules": HouseRules,
    "board": Board,
    "timer": Timer,
    "cards": Cards,
    "population": Population,
}


def presets() -> list[str]:
    """The names of the scenarios that come with the package."""
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


@dataclass(frozen=True)
class Scenario:
    """Everything about a game but its players' choices and their luck.

    Immutable and hashable. Make a variant with `dataclasses.replace`.
    """

    teams: Sequence[Team]
    board: Board = field(default_factory=Board)
    timer: Timer = field(default_factory=Timer)
    cards: Cards = field(default_factory=Cards)
    population: Population = field(default_factory=Population)
    first: str | None = None
    rules: HouseRules = RULEBOOK

    def __post_init__(self) -> None:
        object.__setattr__(self, "teams", tuple(checks.listed("teams", self.teams)))
        parts = [(key, getattr(self, key), kind) for key, kind in _SECTIONS.items()]
        for key, part, kind in [*parts, *(("teams", team, Team) for team in self.teams)]:
            if not isinstance(part, kind):
                raise ScenarioError(f"{key}: expected a {kind.__name__}, not {shown(part)}")
        if not 2 <= len(self.teams) <= MAX_TEAMS:
            raise ScenarioError(f"teams: a game has 2 to {MAX_TEAMS} teams, not {len(self.teams)}")
        folded = [name.casefold() for name in self.names]
        if twins := [name for name in self.names if folded.count(name.casefold()) > 1]:
            raise ScenarioError(f"teams.name: two teams are named {twins[0]!r}")
        if isinstance(self.first, str):
            object.__setattr__(self, "first", tidy(self.first))
        if self.first is not None and self.first not in self.names:
            hint = nearest(self.first, self.names)
            raise ScenarioError(f"first: no team is named {shown(self.first)}; {hint}")
        if all(map(self.why_stuck, range(len(self.teams)))):
            reasons = (f"{name} {self.why_stuck(seat)}" for seat, name in enumerate(self.names))
            raise ScenarioError(f"teams: no team can finish: {'; '.join(reasons)}")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(team.name for team in self.teams)

    @property
    def fixed(self) -> bool:
        """Whether every team has rates of its own, so that none is drawn from the population."""
        return all(team.fixed for team in self.teams)

    @property
    def starters(self) -> Sequence[int]:
        """The seats that may go first, each as likely as the others."""
        return range(len(self.teams)) if self.first is None else [self.names.index(self.first)]

    @property
    def house_rules(self) -> dict[str, float]:
        """Where it is not the rulebook's game with independent activities, by a file's keys."""
        changed = {key: on for key, on in vars(self.rules).items() if on != getattr(RULEBOOK, key)}
        tied = self.cards.rally_correlation
        return changed | ({"rally_correlation": tied} if tied else {})

    @property
    def stops(self) -> tuple[int, ...]:
        """How far a move from each place can go."""
        return self.rules.stops(self.board)

    @property
    def populations(self) -> tuple[Population, ...]:
        """Each team's: its own, or else the scenario's."""
        return tuple(team.population or self.population for team in self.teams)

    @cached_property
    def population_table(self) -> Floats:
        """For kernels, a row for each team: its population's twelve logits, then the spreads."""
        return np.array([np.append(one.logits, one.spreads) for one in self.populations])

    @cached_property
    def rates(self) -> Floats:
        """By team, deck and character. A drawn team shows its population's typical rates."""
        teams = zip(self.teams, self.populations, strict=True)
        rates = np.array([(t.main, t.rally, t.club) if t.fixed else p.rates for t, p in teams])
        rates.flags.writeable = False
        return rates

    @cached_property
    def odds(self) -> Floats:
        """The chance of each result of a card, by team, deck and character."""
        cards = self.cards
        odds = chance.card_odds(self.rates, np.array(cards.club_share), cards.rally_correlation)
        odds.flags.writeable = False
        return odds

    def why_stuck(self, seat: int) -> str | None:
        """Why a team can never win, however it chooses; None if it can."""
        team = self.teams[seat]
        if team.main is None or team.rally is None:
            return None
        if 0 in team.rally:
            character = Character(team.rally.index(0)).key
            return f"can never collect a Finale card, as rally.{character} is 0"
        if any(team.main) or self.odds[seat, MAIN, :, SHOUTED + seat].any():
            return None
        moves, stops, reached = np.flatnonzero(self.odds[seat, RALLY].any(axis=0)), self.stops, {0}
        for planet in self.board.planets:  # by Rallies alone
            if planet in reached:
                reached.update(np.minimum(planet + moves, stops[planet]).tolist())
        if self.board.spaces in reached:
            return None
        return "can never leave an ordinary space, as main is 0 and no Club card can be won"

    def check_position(self, position: Position) -> Position:
        """A position that a game of this scenario can stand in, or an error that says why not."""
        teams, won = len(self.teams), self.board.won
        given = checks.listed("position.places", position.places)
        places = tuple(checks.whole("position.places", place, 0, won) for place in given)
        if len(places) != teams or places.count(won) > 1:
            raise ScenarioError(
                f"position.places: needs {teams} places and at most one winner, not {places}"
            )
        return Position(places, checks.whole("position.team", position.team, 0, teams - 1))

    def drawn(self, seed: int, game: int) -> Self:
        """The scenario as one game of a run meets it, with rates for every team."""
        if self.fixed:
            return self
        table, seats = self.population_table, range(len(self.teams))
        return self.with_rates([chance.stranger(seed, game, seat, table) for seat in seats])

    def with_rates(self, rates: Floats | Sequence[Floats]) -> Self:
        """With these, by team, deck and character, for the teams that have none."""
        teams = [
            team if team.fixed else Team(team.name, main, rally, club, team.population)
            for team, (main, rally, club) in zip(self.teams, np.array(rates).tolist(), strict=True)
        ]
        return replace(self, teams=teams)

    @classmethod
    def load(cls, source: "Scenario | str | PathLike[str]") -> "Scenario":
        """From a preset's name or a file. A `Scenario` passes through."""
        if isinstance(source, Scenario):
            return source
        path = _PRESETS / f"{source}.toml" if source in presets() else Path(source)
        if not path.suffix and not files.located(path).exists():
            hint = nearest(source, presets())
            raise ScenarioError(f"no file or preset is named {shown(str(source))}; {hint}")
        return cls.from_toml(files.read(path, MAX_BYTES, ScenarioError))

    @classmethod
    def from_toml(cls, content: str | bytes) -> Self:
        return cls.from_dict(files.parse(content, tomllib.loads, "TOML", MAX_BYTES, ScenarioError))

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Self:
        given = checks.table("scenario", given, _keys(cls), required=["teams"])
        sections: dict[str, Any] = {
            key: kind(**checks.table(key, given.get(key, {}), _keys(kind)))
            for key, kind in _SECTIONS.items()
        }
        teams = [
            _team(f"teams[{number}]", team, sections["population"])
            for number, team in enumerate(checks.listed("teams", given["teams"]), 1)
        ]
        return cls(teams, first=given.get("first"), **sections)

    def to_dict(self) -> dict[str, Any]:
        """House rules show only where there are some, so older links and digests still hold."""
        plain: dict[str, Any] = _plain(asdict(self))
        if self.rules == RULEBOOK:
            del plain["rules"]
        if not self.cards.rally_correlation:
            del plain["cards"]["rally_correlation"]
        return {key: plain[key] for key in ("first", *_SECTIONS, "teams") if key in plain}

    def to_toml(self) -> str:
        return tomli_w.dumps(self.to_dict())

    def save(self, path: str | PathLike[str]) -> None:
        files.write(Path(path), self.to_toml())


def _team(where: str, given: Any, usual: Population) -> Team:
    """What its own population leaves out is as in the `usual` one."""
    team = dict(checks.table(where, given, _keys(Team), required=["name"]))
    if "population" in team:
        changes = checks.table(f"{where}.population", team["population"], _keys(Population))
        try:
            team["population"] = replace(usual, **changes)
        except ScenarioError as problem:
            raise ScenarioError(f"{where}.{problem}") from None
    return Team(**team)


def _keys(kind: Any) -> list[str]:
    return [one.name for one in fields(kind)]


def _plain(value: Any) -> Any:
    """As a file holds it: one number for four equal rates, and no key for what is absent."""
    if isinstance(value, Rates):
        return value[0] if len(set(value)) == 1 else value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
