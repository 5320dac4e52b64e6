"""What a bot is, and all that it is ever told: never a rival's rate, nor any luck to come."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from cranium.engine.arrays import Floats
from cranium.engine.parts import Board, Cards, Population, Timer
from cranium.engine.rules import OPTIONS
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
    population: Population

    @classmethod
    def of(cls, scenario: Scenario, seat: int) -> "Briefing":
        public = scenario.board, scenario.timer, scenario.cards, scenario.population
        return cls(seat, len(scenario.teams), *public)


class View(NamedTuple):
    """A choice to make."""

    kind: int  # WILD_CHOICE, STAY_CHOICE or FINALE_CHOICE
    options: Sequence[int]  # characters (0 to 3), or MOVE and STAY
    me: int  # the chooser's seat
    team: int  # the seat whose turn it is; another's only in a STAY_CHOICE
    places: Sequence[int]  # by seat
    ground: int  # what the chooser stands on: ORDINARY, PLANET or CENTRAL
    lights: int  # 0 in a Rally and in the Finale
    luck: float  # a fresh number from 0 to 1, the same when the game is replayed
    rates: Floats  # the chooser's own, by deck and character; NaN unless it `knows_rates`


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
        return cls.observe is not Bot.observe
