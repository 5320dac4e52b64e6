"""A game played step by step, to note why each bot chooses as it does, and what it believes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Any

import numpy as np

from cranium.agents import Bot, Solution
from cranium.agents.registry import listed
from cranium.agents.selfplay import set_up
from cranium.dashboard.setup import Setup
from cranium.engine import Choice, CraniumError, Game
from cranium.engine.bots.referee import Referee, failure, view_of
from cranium.engine.errors import BotError
from cranium.engine.rules import Option

NOTED_TURNS = 1000
MOST_TURNS = 5000  # a stalled game runs to 100,000, which would take minutes step by step
MAX_REASON = 300


@dataclass
class Thoughts:
    reasons: dict[int, str] = field(default_factory=dict)  # by the index of the choice's event
    # By seat, `Bot.beliefs` at the start and after each turn, with None for NaN.
    beliefs: dict[int, list[Any]] = field(default_factory=dict)


def played(setup: Setup, solution: Solution | None, cancel: Event) -> tuple[Game, Thoughts]:
    """The same game as `play` gives, as far as `MOST_TURNS`."""
    seed, number = setup.seed, setup.number
    run = set_up(setup.scenario, setup.agents, seed, setup.series, solution=solution, cancel=cancel)
    earlier = number % setup.series
    if earlier and not _played_on(*run.ready_for(number - earlier)).over:
        raise CraniumError(
            f"series: its first game has no winner after {MOST_TURNS:,} turns, because the "
            "teams so seldom move. Raise their rates, or set Series to 1"
        )
    (referee, game), thoughts = run.ready_for(number, cancel), Thoughts()
    _note_beliefs(referee, game, thoughts)
    while not game.over and game.turns_played < NOTED_TURNS:
        if game.choices:
            option = referee.choice(game)
            thoughts.reasons[len(game.events)] = _reason(referee, game, option)
            referee.step(game, Choice(option))
        else:
            referee.step(game)
        if game.state.between_turns:
            _note_beliefs(referee, game, thoughts)
    return _played_on(referee, game), thoughts


def _played_on(referee: Referee, game: Game) -> Game:
    while not game.over and game.turns_played < MOST_TURNS:
        referee.step(game)
    return game


def _reason(referee: Referee, game: Game, option: Option) -> str:
    """The bot's own words, or else what is true of all its choices."""
    name, bot = referee.players[game.chooser]
    with _blaming(name, game):
        words = isinstance(bot, Bot) and bot.explain(view_of(game, bot.knows_rates), int(option))
    return f"{listed(name).base}: {words or listed(name).summary}"[:MAX_REASON]


def _note_beliefs(referee: Referee, game: Game, thoughts: Thoughts) -> None:
    for seat, (name, bot) in enumerate(referee.players):
        with _blaming(name, game):
            believed = bot.beliefs() if isinstance(bot, Bot) else None
            if believed is None and seat not in thoughts.beliefs:
                continue
            shape = (*game.scenario.rates.shape, 3)
            bands = np.full(shape, np.nan) if believed is None else np.asarray(believed, float)
            if bands.shape != shape:
                raise BotError(f"its beliefs have the shape {bands.shape}, not {shape}")
        frame = bands.clip(0, 1).round(3).astype(object)
        frame[np.isnan(bands)] = None
        blank = np.full(shape, None).tolist()
        thoughts.beliefs.setdefault(seat, [blank] * game.turns_played).append(frame.tolist())


@contextmanager
def _blaming(name: str, game: Game) -> Iterator[None]:
    try:
        yield
    except Exception as problem:
        raise failure(name, game.number, game.turns_played + 1, problem) from problem
