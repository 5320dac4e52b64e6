"""Players at one `Game`: the referee shows each bot what it may see, and checks what it chooses."""

import copy
import traceback
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cranium.engine import rules
from cranium.engine.bots.bot import UNKNOWN_RATES, Bot, Briefing, Seen, View
from cranium.engine.bots.oracle import Oracle
from cranium.engine.bots.plan import Plan
from cranium.engine.errors import BotError, shown
from cranium.engine.events import Event, Turn
from cranium.engine.game import Game
from cranium.engine.rules import CHOICES, NOBODY, OPTIONS, SHOUTED, TURN_LIMIT, UNANSWERED
from cranium.engine.scenario import Scenario


class Player(NamedTuple):
    """Who makes a team's choices, and what results and messages call them."""

    name: str
    strategy: Plan | Bot


def started(player: Player, scenario: Scenario, seat: int) -> Player:
    """The player ready for a first game. The bot that was passed in stays as it was."""
    if isinstance(player.strategy, Plan):
        return player
    try:
        bot = copy.deepcopy(player.strategy)
        for kind in type(bot).__mro__:  # else what it learnt would leak into every other game
            for name, value in vars(kind).items():
                mutable = isinstance(value, list | dict | set | np.ndarray) and name[:2] != "__"
                if mutable and name != "ranges" and getattr(bot, name) is value:
                    vars(bot)[name] = copy.deepcopy(value)
        bot.start(Briefing.of(scenario, seat))
    except Exception as problem:
        raise BotError(f"bot {player.name} could not start: {describe(problem)}") from problem
    return Player(player.name, bot)


def describe(problem: BaseException) -> str:
    """What went wrong in a user's code, and at which line of the file that we called."""
    if isinstance(problem, BotError):
        return str(problem)
    theirs = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(problem.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("cranium.", "copy"))
    ]
    places = [f" ({Path(file).name}, line {line})" for file, line in theirs if file == theirs[0][0]]
    return f"{type(problem).__name__}: {problem}{''.join(places[-1:])}"


def failure(name: str, game: int, turn: int, problem: Exception) -> BotError:
    return BotError(f"bot {name} failed in game {game}, turn {turn}: {describe(problem)}")


def checked(answer: Any, legal: Sequence[int]) -> int:
    number = type(answer) is int or (isinstance(answer, Real) and not isinstance(answer, bool))
    if not number or answer not in legal:
        options = ", ".join(f"{option} ({OPTIONS[option].label})" for option in legal)
        raise BotError(f"it chose {shown(answer)}, but its options were {options}")
    return int(answer)


def seen(turn: Turn) -> Seen:
    club = UNANSWERED if turn.winner is None else SHOUTED + turn.winner
    result = club if turn.club else turn.right
    character = int(turn.character)
    return Seen(turn.team, turn.ground, character, turn.wild, turn.lights, result, turn.stayed)


def view_of(game: Game, knows_rates: bool, briefing: Briefing | None = None) -> View:
    """The present choice, as its chooser sees it."""
    (places, team), me = game.position, game.chooser
    return View(
        CHOICES.index(game.phase),
        tuple(map(int, game.choices)),
        me,
        team,
        places,
        game.scenario.board.grounds[places[me]],
        game.state.lights,
        game.choice_luck,
        game.scenario.rates[me].copy() if knows_rates else UNKNOWN_RATES,
    ).at(briefing or Briefing.of(game.scenario, me), game.state.character)


class Referee:
    """Bots keep their memory from one game to the next for as long as the referee lives."""

    def __init__(self, scenario: Scenario, players: Sequence[Player]) -> None:
        self.players = [started(player, scenario, seat) for seat, player in enumerate(players)]
        self._briefings = [Briefing.of(scenario, seat) for seat in range(len(players))]

    def play(self, game: Game) -> Game:
        """Play on until a team wins or the turn limit stops the game."""
        while not game.over and game.turns_played < TURN_LIMIT:
            self.step(game)
        return game

    def step(self, game: Game, event: Event | None = None) -> None:
        """One event: the one given, else the chooser's choice, else chance's."""
        if event is None and game.choices:
            game.choose(self.choice(game))
        else:
            game.step(event)
        if game.state.between_turns:
            turn = game.last_turn
            for name, bot in self.players:
                if isinstance(bot, Bot):
                    tell(name, game.number, turn.number, bot.observe, seen(turn))
                    if game.over or turn.number == TURN_LIMIT:
                        winner = NOBODY if game.winner is None else game.winner
                        tell(name, game.number, turn.number, bot.observe_end, winner)

    def choice(self, game: Game) -> rules.Option:
        name, strategy = self.players[game.chooser]
        if isinstance(strategy, Oracle):
            strategy.meet(game.scenario.rates)
        knows_rates = isinstance(strategy, Bot) and strategy.knows_rates
        view = view_of(game, knows_rates, self._briefings[game.chooser])
        return OPTIONS[ask(name, game.number, game.turns_played + 1, strategy, view)]


def ask(name: str, game: int, turn: int, strategy: Plan | Bot, view: View) -> int:
    try:
        return checked(strategy.choose(view), view.options)
    except Exception as problem:
        raise failure(name, game, turn, problem) from problem


def tell(name: str, game: int, turn: int, hear: Callable[[Any], None], news: Seen | int) -> None:
    try:
        hear(news)
    except Exception as problem:
        raise failure(name, game, turn, problem) from problem
