"""The rules of Cranium Turbo, written once for interactive play, self-play and the solver.

A team's *place* is one integer that never decreases: a space of the track, or `spaces` plus a bit
for each Finale card that it holds in Cranium Central. `spaces + ALL_CARDS` has won.

A card's *result* is one integer too: the number of activities right (0 to 3), `UNANSWERED` for a
Club card that nobody got, or `SHOUTED + seat` for one that a team won.
"""

from collections.abc import Collection
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from cranium.engine.jit import shared
from cranium.engine.simd import byte

MAX_TEAMS = 4
MAX_SPACES = 200
MAX_LIGHTS = 6
SECONDS = 60
TURN_LIMIT = 100_000
NOBODY = -1  # the winner of a game that the limit stopped

ACTIVITIES = 3
ALL_CARDS = 0b1111

UNANSWERED = ACTIVITIES + 1
SHOUTED = UNANSWERED + 1
RESULTS = SHOUTED + MAX_TEAMS

# What a team stands on, which decides the kind of turn that it takes.
ORDINARY, PLANET, CENTRAL = range(3)
# The three rates that a team has for each character. The Finale draws from the Rally decks.
DECKS = ("main", "rally", "club")
MAIN, RALLY, CLUB = range(3)


class Option(IntEnum):
    """Something that a team can choose."""

    @property
    def key(self) -> str:
        """As files spell it: `word_worm`."""
        return self.name.lower()

    @property
    def label(self) -> str:
        """As people read it: `Word Worm`."""
        return self.name.replace("_", " ").title()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Character(Option):
    CREATIVE_CAT = 0
    DATA_HEAD = 1
    STAR_PERFORMER = 2
    WORD_WORM = 3


class OnPlanet(Option):
    """What the winner of a Club card can do from a Planet."""

    MOVE = 4
    STAY = 5


OPTIONS: tuple[Option, ...] = (*Character, *OnPlanet)
MOVE, STAY = map(int, OnPlanet)
WILD = len(Character)  # the timer's fifth face

# The three kinds of choice.
CHOICES = ("wild", "stay", "finale")
WILD_CHOICE, STAY_CHOICE, FINALE_CHOICE = range(3)


class Position(NamedTuple):
    """Every team's place, in seat order, and the seat about to take a turn."""

    places: tuple[int, ...]
    team: int


def grounds(spaces: int, planets: Collection[int]) -> tuple[int, ...]:
    """What each place stands on."""
    track = (PLANET if space in planets else ORDINARY for space in range(spaces))
    return (*track, *[CENTRAL] * (ALL_CARDS + 1))


@lru_cache(64)
def stops(spaces: int, planets: tuple[int, ...]) -> tuple[int, ...]:
    """From each place, the next of these Planets or else Central, where nobody moves."""
    track = (min((p for p in planets if p > space), default=spaces) for space in range(spaces))
    return (*track, *range(spaces, spaces + ALL_CARDS + 1))


@shared
def lights_that_count(ground: int, lights: int) -> int:
    """A Rally and the Finale have no use for the timer's lights."""
    return lights if ground == ORDINARY else 0


@shared
def has_pick(face: int, ground: int) -> bool:
    """Whether the team picks its character: on a wild spin, and always in the Finale."""
    return (face == WILD) | (ground == CENTRAL)


@shared
def pick_kind(ground: int) -> int:
    return WILD_CHOICE + (FINALE_CHOICE - WILD_CHOICE) * (ground == CENTRAL)


@shared
def spun_wild(face: int, ground: int) -> bool:
    """Nobody spins in the Finale."""
    return (face == WILD) & (ground != CENTRAL)


@shared
def deck_for(ground: int) -> int:
    return MAIN if ground == ORDINARY else RALLY


@shared
def activities(ground: int) -> int:
    """How many a card that is not a Club card has."""
    return 1 if ground == ORDINARY else ACTIVITIES


@shared
def legal(kind: int, place: int, spaces: int) -> int:
    """The options of a choice, one bit each. The Finale offers the cards that the team lacks."""
    if kind == STAY_CHOICE:
        return 1 << MOVE | 1 << STAY
    return ALL_CARDS ^ max(place - spaces, 0)


@shared
def mover(team: int, result: int) -> int:
    """The one team that a card can move: a Club card's winner, else the team that drew it."""
    return byte(result - SHOUTED) if result >= SHOUTED else team


@shared
def may_stay(result: int, movers_ground: int) -> bool:
    return (result >= SHOUTED) & (movers_ground == PLANET)


@shared
def place_after(
    place: int, stop: int, ground: int, character: int, lights: int, result: int, finale_needs: int
) -> int:
    """Where the mover goes from `place`, on a card drawn by a team that stands on `ground`."""
    earned = lights if (result == 1) | (result >= SHOUTED) else byte(0)
    moved = min(byte(place + (result if ground == PLANET else earned)), stop)
    # In Central, `stop` is the place itself.
    collects = byte((ground == CENTRAL) & (result >= finale_needs))
    return byte(moved + byte(collects << character))


@shared
def goes_again(ground: int, result: int, club_extra_turn: bool, finale_bonus_turn: bool) -> bool:
    """By the rulebook, any Club card earns its drawer another turn, as does a perfect Finale."""
    perfect = (ground == CENTRAL) & (result == ACTIVITIES)
    return (club_extra_turn & (result >= UNANSWERED)) | (finale_bonus_turn & perfect)


@shared
def next_seat(team: int, teams: int) -> int:
    return byte(0) if byte(team + 1) == teams else byte(team + 1)


def reader(team: int, teams: int) -> int:
    """The team to the right, which reads the card and starts the timer."""
    return (team - 1) % teams
