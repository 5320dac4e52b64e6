"""The parts of a scenario. Each is immutable, and checks itself as it is made.

The defaults are assumptions: the rulebook gives no board and no odds.
"""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np

from cranium.engine import checks, rules
from cranium.engine.arrays import Floats
from cranium.engine.errors import ScenarioError, shown
from cranium.engine.rules import ACTIVITIES, ALL_CARDS, DECKS, MAX_LIGHTS, MAX_SPACES, Character

MAX_NAME = 40
MAX_SPREAD = 100
SPREADS = "team_spread", "character_spread", "deck_spread"


class Rates(NamedTuple):
    """A chance for each character."""

    creative_cat: float
    data_head: float
    star_performer: float
    word_worm: float


RatesLike = float | Sequence[float] | Mapping[str, float]


def _rates(field: str, value: RatesLike) -> Rates:
    keys = Rates._fields
    if isinstance(value, Real | str):
        return Rates(*[checks.number(field, value, 0, 1)] * 4)
    if isinstance(value, Sequence | np.ndarray) and len(value) == len(keys):
        value = dict(zip(keys, value, strict=True))
    given = checks.table(field, value, known=keys, required=keys)
    return Rates(*(checks.number(f"{field}.{key}", given[key], 0, 1) for key in keys))


def tidy(name: str) -> str:
    """So that names which look alike are alike, however their accents were typed."""
    return unicodedata.normalize("NFC", name.strip())


def _set(part: object, **clean: object) -> None:
    for name, value in clean.items():
        object.__setattr__(part, name, value)


@dataclass(frozen=True)
class Board:
    """START is space 0. A move past space `spaces - 1` ends in Cranium Central."""

    spaces: int = 40
    planets: Sequence[int] = (10, 20, 30)

    def __post_init__(self) -> None:
        spaces = checks.whole("board.spaces", self.spaces, 2, MAX_SPACES)
        planets: list[int] = []
        for given in checks.listed("board.planets", self.planets):
            if isinstance(given, Real) and (given < 0 or not given < spaces):
                raise ScenarioError(
                    f"board.planets: {shown(given)} is off the board, "
                    f"whose spaces are 0 to {spaces - 1}"
                )
            planet = checks.whole("board.planets", given, 0, spaces - 1)
            if planet in planets:
                raise ScenarioError(f"board.planets: {planet} is listed twice")
            planets.append(planet)
        _set(self, spaces=spaces, planets=tuple(sorted(planets)))

    @cached_property
    def grounds(self) -> tuple[int, ...]:
        return rules.grounds(self.spaces, self.planets)

    @cached_property
    def stops(self) -> tuple[int, ...]:
        """The next Planet or Central. `HouseRules.stops` says whether a move must end there."""
        return rules.stops(self.spaces, tuple(self.planets))

    @property
    def won(self) -> int:
        """The place of a team with all four cards, and so the number of places before it."""
        return self.spaces + ALL_CARDS

    def cards(self, place: int) -> tuple[Character, ...]:
        """The Finale cards held at a place."""
        return tuple(c for c in Character if max(place - self.spaces, 0) >> c & 1)


@dataclass(frozen=True)
class HouseRules:
    """The rules that a table may change. The defaults are the rulebook's."""

    stop_at_planets: bool = True
    club_extra_turn: bool = True
    finale_needs: int = 2  # the activities right that collect a Finale card
    finale_bonus_turn: bool = True

    def __post_init__(self) -> None:
        for key in "stop_at_planets", "club_extra_turn", "finale_bonus_turn":
            _set(self, **{key: checks.flag(f"rules.{key}", getattr(self, key))})
        needs = checks.whole("rules.finale_needs", self.finale_needs, 1, ACTIVITIES)
        _set(self, finale_needs=needs)

    def stops(self, board: Board) -> tuple[int, ...]:
        """How far a move from each place can go."""
        return board.stops if self.stop_at_planets else rules.stops(board.spaces, ())

    def goes_again(self, ground: int, result: int) -> bool:
        return rules.goes_again(ground, result, self.club_extra_turn, self.finale_bonus_turn)


RULEBOOK = HouseRules()


@dataclass(frozen=True)
class Timer:
    """The chance of a wild spin, and the weights of one red light, two, and so on."""

    wild: float = 0.2
    lights: Sequence[float] = (1, 1, 1)

    def __post_init__(self) -> None:
        given = checks.listed("timer.lights", self.lights)
        if not 1 <= len(given) <= MAX_LIGHTS:
            raise ScenarioError(f"timer.lights: needs 1 to {MAX_LIGHTS} weights, not {len(given)}")
        lights = tuple(checks.number("timer.lights", weight, 0, 10**15) for weight in given)
        if not any(lights):
            raise ScenarioError("timer.lights: every weight is 0, so no light could ever show")
        _set(self, wild=checks.number("timer.wild", self.wild, 0, 1), lights=lights)

    @property
    def light_odds(self) -> Floats:
        """The chance of 1 to 6 lights."""
        total, unused = sum(self.lights), MAX_LIGHTS - len(self.lights)
        return np.array([weight / total for weight in self.lights] + [0.0] * unused)


@dataclass(frozen=True, init=False)
class Cards:
    """The share of Club cards in each main deck, and how alike a Rally's activities go."""

    club_share: Rates
    rally_correlation: float = 0.0

    def __init__(
        self, club_share: RatesLike = (0.25, 0, 0.25, 0), rally_correlation: float = 0.0
    ) -> None:
        shares = _rates("cards.club_share", club_share)
        if 1 in shares:
            raise ScenarioError(
                f"cards.club_share.{Character(shares.index(1)).key}: must be below 1, "
                "because a deck of Club cards alone would never pass the turn"
            )
        correlation = checks.number("cards.rally_correlation", rally_correlation, 0, 1)
        if correlation == 1:
            raise ScenarioError("cards.rally_correlation: must be below 1")
        _set(self, club_share=shares, rally_correlation=correlation)


@dataclass(frozen=True)
class Population:
    """Where teams without rates come from: typical rates, and spreads on the logit scale.

    A typical rate is one number, or one for each character.
    """

    main: RatesLike = 0.62
    rally: RatesLike = 0.55
    club: RatesLike = 0.50
    team_spread: float = 0.3
    character_spread: float = 0.7
    deck_spread: float = 0.2

    def __post_init__(self) -> None:
        for deck in DECKS:
            rates = _rates(f"population.{deck}", getattr(self, deck))
            if 0 in rates or 1 in rates:
                raise ScenarioError(f"population.{deck}: must be strictly between 0 and 1")
            _set(self, **{deck: rates[0] if len(set(rates)) == 1 else rates})
        for key in SPREADS:
            spread = checks.number(f"population.{key}", getattr(self, key), 0, MAX_SPREAD)
            _set(self, **{key: spread})

    @property
    def rates(self) -> Floats:
        """The typical ones, by deck and character."""
        return np.array([np.broadcast_to(getattr(self, deck), 4) for deck in DECKS])

    @property
    def logits(self) -> Floats:
        return np.array([[math.log(p / (1 - p)) for p in deck] for deck in self.rates.tolist()])

    @property
    def spreads(self) -> Floats:
        return np.array([getattr(self, key) for key in SPREADS])


@dataclass(frozen=True, init=False)
class Team:
    """A name, and the chances of success. A team without rates is drawn from the population.

    A `population` of its own takes the scenario's place: for that draw, and as all that learners
    know of the team beforehand.
    """

    name: str
    main: Rates | None
    rally: Rates | None
    club: Rates | None
    population: Population | None = None

    def __init__(
        self,
        name: str,
        main: RatesLike | None = None,
        rally: RatesLike | None = None,
        club: RatesLike | None = None,
        population: Population | None = None,
    ) -> None:
        if not isinstance(name, str) or not 1 <= len(name.strip()) <= MAX_NAME:
            raise ScenarioError(
                f"teams.name: expected text of 1 to {MAX_NAME} characters, not {shown(name)}"
            )
        _set(self, name=tidy(name))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in self.name):
            raise ScenarioError(f"teams.name: {shown(name)} holds a control character")
        given = dict(zip(DECKS, (main, rally, club), strict=True))
        missing = [deck for deck, rates in given.items() if rates is None]
        if 0 < len(missing) < len(DECKS):
            raise ScenarioError(
                f"teams[{self.name}]: missing {' and '.join(missing)}; give main, rally and club, "
                "or none of them to draw the team from [population]"
            )
        for deck, rates in given.items():
            clean = None if rates is None else _rates(f"teams[{self.name}].{deck}", rates)
            _set(self, **{deck: clean})
        if not isinstance(population, Population | None):
            raise ScenarioError(
                f"teams[{self.name}].population: expected a Population, not {shown(population)}"
            )
        _set(self, population=population)

    @property
    def fixed(self) -> bool:
        return self.main is not None
