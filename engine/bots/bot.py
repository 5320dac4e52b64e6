"""What a bot is, and all that it is ever told: never a rival's rate, nor any luck to come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from cranium.engine.arrays import Floats
from cranium.engine.bots.rng import Rng, restarted
from cranium.engine.errors import BotError
from cranium.engine.events import Card, Shout, Spin
from cranium.engine.game import Game
from cranium.engine.parts import RULEBOOK, Board, Cards, HouseRules, Population, Team, Timer
from cranium.engine.rules import OPTIONS, STAY_CHOICE, WILD_CHOICE, Character, Position
from cranium.engine.scenario import Scenario

if TYPE_CHECKING:
    from cranium.engine.bots.plan import Plan

UNKNOWN_RATES = np.full((3, 4), np.nan)
UNKNOWN_RATES.flags.writeable = False
# The options that each set of `rules.legal` bits stands for.
OPTION_LISTS = [
    tuple(int(o) for o in OPTIONS if bits >> o & 1) for bits in range(1 << len(OPTIONS))
]
# The same for kernels.
OPTION_TABLE = np.array([[*options, *[0] * (4 - len(options))][:4] for options in OPTION_LISTS])
OPTION_COUNTS = np.array([len(options) for options in OPTION_LISTS])


class Briefing(NamedTuple):
    """What everyone at the table knows before the game."""

    me: int
    teams: int
    board: Board
    timer: Timer
    cards: Cards
    population: Population  # its own team's
    rules: HouseRules = RULEBOOK
    populations: Sequence[Population] = ()  # every team's, by seat

    @classmethod
    def of(cls, scenario: Scenario, seat: int) -> "Briefing":
        public = scenario.board, scenario.timer, scenario.cards, scenario.populations[seat]
        return cls(seat, len(scenario.teams), *public, scenario.rules, scenario.populations)


@lru_cache(8)
def _imagined(briefing: Briefing, rates: tuple[float, ...] = ()) -> Scenario:
    """A scenario with nothing but what is public, and these rates if there are any."""
    teams, keys = briefing.teams, ("board", "timer", "cards", "population", "rules")
    public = {key: getattr(briefing, key) for key in keys}
    by_team = np.reshape(rates, (teams, -1, 4)).tolist() if rates else [()] * teams
    seats = enumerate(zip(by_team, briefing.populations, strict=True))
    return Scenario(
        [replace(Team(f"Seat {n}", *own), population=p) for n, (own, p) in seats], **public
    )


class _Choice(NamedTuple):
    """The part of a view that compiled code can hold."""

    kind: int  # WILD_CHOICE, STAY_CHOICE or FINALE_CHOICE
    options: Sequence[int]  # characters (0 to 3), or MOVE and STAY
    me: int  # the chooser's seat
    team: int  # the seat whose turn it is; another's only in a STAY_CHOICE
    places: Sequence[int]  # by seat
    ground: int  # what the chooser stands on: ORDINARY, PLANET or CENTRAL
    lights: int  # 0 in a Rally and in the Finale
    luck: float  # a fresh number from 0 to 1, the same when the game is replayed
    rates: Floats  # the chooser's own, by deck and character; NaN unless it `knows_rates`


class View(_Choice):
    """A choice to make."""

    briefing: Briefing
    club_card: int  # in a STAY_CHOICE, the character of the card that the chooser has just won

    def at(self, briefing: Briefing, character: int = 0) -> Self:
        """Whoever asks a bot in Python adds this, for `game`."""
        self.briefing, self.club_card = briefing, character if self.kind == STAY_CHOICE else 0
        return self

    @cached_property
    def rng(self) -> Rng:
        """As many draws as the choice needs, the same when the game is replayed."""
        return restarted(np.zeros(2, np.int64), self.luck)

    def game(self, rates: ArrayLike | None = None) -> Game:
        """A game to search in, which waits for this choice. Each has its own luck, from `rng`.

        Its teams have `rates[team, deck, character]`. Without them they have the population's
        typical rates, but a bot that knows its own rates has those.
        """
        guess = _imagined(self.briefing).rates.copy()
        if rates is not None:
            if np.shape(rates) != guess.shape:
                raise BotError(f"rates need the shape {guess.shape}, not {np.shape(rates)}")
            guess[:] = rates
        elif not np.isnan(self.rates).any():
            guess[self.me] = self.rates
        scenario = _imagined(self.briefing, tuple(guess.ravel().tolist()))
        game = Game(scenario, self.rng.integers(2**52), 0, Position(tuple(self.places), self.team))
        if self.kind == WILD_CHOICE:
            game.step(Spin(None, self.lights))
        elif self.kind == STAY_CHOICE:
            for event in Spin(Character(self.club_card), self.lights), Card(True), Shout(self.me):
                game.step(event)
        return game


class Seen(NamedTuple):
    """A turn that has just ended, whichever team took it."""

    team: int
    ground: int
    character: int
    wild: bool
    lights: int
    result: int  # activities right, UNANSWERED, or SHOUTED + the seat that won a Club card
    stayed: bool


class Bot:
    """A strategy. Only `choose` is required.

    The attributes that the bot has after `start` are its memory, and each game begins from a fresh
    copy of them. If numba can compile `observe` and `choose`, and the attributes that they use are
    numbers and arrays, the bot runs inside the self-play kernel.
    """

    knows_rates: ClassVar[bool] = False
    ranges: ClassVar[Sequence[tuple[str, float, float]]] = ()  # where `tune` looks: name, low, high

    def start(self, briefing: Briefing) -> None:
        """Get ready. This always runs as plain Python, and once for any number of games."""

    def observe(self, seen: Seen) -> None:
        """Learn from a turn."""

    def observe_end(self, winner: int) -> None:
        """Learn from a game's end. The winner is a seat, or `NOBODY` at the turn limit."""

    def choose(self, view: View) -> int:
        """One of `view.options`."""
        raise NotImplementedError("a bot needs a choose method")

    def explain(self, view: View, option: int) -> str:
        """Why it chose this, in one sentence, for people who are watching."""
        return ""

    def beliefs(self) -> Floats | None:
        """What it thinks the rates are, for people who are watching.

        `[team, deck, character]` holds an estimate and the two ends of its 95% interval, or NaNs.
        """
        return None

    def as_plan(self, scenario: Scenario, seat: int) -> "Plan | None":
        """Its choices as a table, if it has one for these fixed rates. Tables are the fastest."""
        return None

    @classmethod
    def learns(cls) -> bool:
        return cls.observe is not Bot.observe or cls.hears_ends()

    @classmethod
    def hears_ends(cls) -> bool:
        return cls.observe_end is not Bot.observe_end
