"""A built-in learner, compiled for a game that Python runs one turn at a time."""

import copy
from functools import cache
from typing import Any, Self

import numpy as np

from cranium.engine import jit
from cranium.engine.bots.bot import UNKNOWN_RATES, Bot, Seen, View
from cranium.engine.bots.compiling.memory import is_ours, jitted, memory_of
from cranium.engine.bots.referee import Player


def quickened(player: Player) -> Player:
    """A started player, who makes the same choices."""
    name, bot = player
    if isinstance(bot, Bot) and is_ours(type(bot)) and bot.learns() and not bot.hears_ends():
        return Player(name, _Compiled(bot))
    return player


class _Compiled(Bot):
    def __init__(self, bot: Bot) -> None:
        self._kind: Any = type(bot)
        self._memory = memory_of(bot)

    def __deepcopy__(self, _: Any) -> Self:
        twin = copy.copy(self)
        twin._memory = self._memory.copy()  # with the same dtype, which numba then knows at once
        return twin

    def observe(self, seen: Seen) -> None:
        _kernels(self._kind)[0](self._memory, *seen)

    def choose(self, view: View) -> int:
        kind, options, me, team, places, *rest, _ = view
        choice = kind, np.array(options), me, team, np.array(places), *rest
        return int(_kernels(self._kind)[1](self._memory, *choice))


@cache
def _kernels(kind: Any) -> tuple[Any, Any]:
    observe, choose, _ = jitted(kind)

    def tell(memory: Any, *seen: Any) -> None:
        observe(memory[0], Seen(*seen))

    def ask(memory: Any, *view: Any) -> Any:
        return choose(memory[0], View(*(view + (UNKNOWN_RATES,))))  # noqa: RUF005 (numba needs +)

    return jit.kernel(tell, kind.__module__), jit.kernel(ask, kind.__module__)
