"""A user's bot enters the kernel only if, compiled, it plays a few games as it does in Python.

`vetting` and `guards` catch the differences that we know of. This is for any that we do not.
"""

import copy
from typing import Any

import numpy as np

from cranium.engine.bots import referee
from cranium.engine.bots.bot import Bot
from cranium.engine.bots.compiling import memory
from cranium.engine.game import Game
from cranium.engine.rules import OPTIONS
from cranium.engine.scenario import Scenario

_GAMES = 6
_TURNS = 150

_passed: dict[Any, bool] = {}


def passes(bot: Bot, record: Any, scenario: Scenario, seat: int) -> bool:
    """`record` is the started bot's `memory_of`. Each class is heard once."""
    if (key := (memory.kind_of(bot), record.dtype)) not in _passed:
        games = (Game(scenario.drawn(0, number), 0, number) for number in range(_GAMES))
        try:
            _passed[key] = all(_alike(copy.deepcopy(bot), record.copy()[0], g, seat) for g in games)
        except Exception:  # as plain Python it fails again, where the game and turn are reported
            _passed[key] = False
    return _passed[key]


def _alike(bot: Bot, twin: Any, game: Game, seat: int) -> bool:
    observe, choose, observe_end = memory.typed_methods(memory.kind_of(bot), twin.dtype)
    while not game.over and game.turns_played < _TURNS:
        if not game.choices:
            game.step()
        elif game.chooser != seat:
            game.choose(game.choices[int(game.choice_luck * len(game.choices))])
        else:
            view = referee.view_of(game, bot.knows_rates)
            if (answer := bot.choose(view)) != choose(twin, memory.for_compiled(view)):
                return False
            game.choose(OPTIONS[int(answer)] if answer in view.options else game.choices[0])
        if game.state.between_turns:
            bot.observe(seen := referee.seen(game.last_turn))
            observe(twin, seen)
    if game.winner is not None:
        bot.observe_end(game.winner)
        observe_end(twin, game.winner)
    names = (name for name in twin.dtype.names if hasattr(bot, name))
    return all(np.allclose(twin[name], getattr(bot, name), equal_nan=True) for name in names)
