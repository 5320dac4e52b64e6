"""Turning a bot without memory into a `Plan`, by asking it every question that it could face."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from cranium.engine import rules
from cranium.engine.bots import plan, referee
from cranium.engine.bots.bot import OPTION_LISTS, UNKNOWN_RATES, Bot, Briefing, View
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.referee import Player
from cranium.engine.errors import BotError, UnsolvableError
from cranium.engine.rules import (
    CENTRAL,
    CHOICES,
    FINALE_CHOICE,
    ORDINARY,
    PLANET,
    STAY,
    STAY_CHOICE,
    WILD_CHOICE,
)
from cranium.engine.scenario import Scenario

MAX_POSITIONS = 200_000


class _LuckUsed(BaseException):
    """Not an `Exception`, so that a bot's own `try` does not hide it."""


class _NoLuck(View):
    @property
    def luck(self) -> float:
        raise _LuckUsed


_NoLuck.__name__ = View.__name__  # as a bot's own errors should call it


def by_own_place(bot: Bot, scenario: Scenario, seat: int) -> Plan:
    """For a bot that pays no heed to where its rivals stand."""
    player = referee.started(Player(type(bot).__name__, bot), scenario, seat)
    teams = range(len(scenario.teams))
    positions = [tuple(p * (team == seat) for team in teams) for p in range(scenario.board.won)]
    return Plan(np.array([_word(player, scenario, seat, p, True) for p in positions], np.uint32))


def by_position(player: Player, scenario: Scenario, seat: int) -> Plan:
    """For any bot whose choice depends on its view alone. Any other is refused, with the reason."""
    shape = (scenario.board.won,) * len(scenario.teams)
    if (count := np.prod(shape)) > MAX_POSITIONS:
        raise UnsolvableError(
            f"an exact answer would ask {player.name} about {count:,} positions, "
            f"and the limit is {MAX_POSITIONS:,}"
        )
    positions = list(product(*map(range, shape)))
    # Two copies are asked in opposite orders: one that remembers, or rolls its own dice, differs.
    first, second = (referee.started(player, scenario, seat) for _ in range(2))
    try:
        words = [_word(first, scenario, seat, places) for places in positions]
        again = [_word(second, scenario, seat, places) for places in reversed(positions)]
    except _LuckUsed:
        raise UnsolvableError(
            f"an exact answer needs a bot that leaves nothing to chance, and {player.name} "
            "uses view.luck, view.rng or view.game"
        ) from None
    if words != again[::-1]:
        raise UnsolvableError(
            f"an exact answer needs agents without memory, and {player.name} does not always "
            "answer the same question alike"
        )
    return Plan(np.array(words, np.uint32).reshape(shape))


def _word(
    player: Player, scenario: Scenario, seat: int, places: Sequence[int], any_rival: bool = False
) -> int:
    word = 0
    for view in _views(player, scenario, seat, places, any_rival):
        try:
            option = referee.checked(player.strategy.choose(view), view.options)
        except Exception as problem:
            raise BotError(
                f"bot {player.name} failed at a {CHOICES[view.kind]} choice with the teams at "
                f"{places}: {referee.describe(problem)}"
            ) from problem
        if view.kind != STAY_CHOICE:
            word = plan.with_pick(word, view.lights, option)
        elif option == STAY:
            word |= plan.stay_bit(seat, view.team, view.lights)
    return word


def _views(
    player: Player, scenario: Scenario, me: int, places: Sequence[int], any_rival: bool
) -> Iterator[View]:
    board, place, lit = scenario.board, places[me], range(1, len(scenario.timer.lights) + 1)
    ground = board.grounds[place]
    kind = FINALE_CHOICE if ground == CENTRAL else WILD_CHOICE
    questions = [(kind, me, lights) for lights in (lit if ground == ORDINARY else [0])]
    for rival, theirs in enumerate(places if ground == PLANET else ()):
        if rival != me and (any_rival or board.grounds[theirs] == ORDINARY):
            questions += [(STAY_CHOICE, rival, lights) for lights in lit]
    knows = isinstance(player.strategy, Bot) and player.strategy.knows_rates
    briefing = Briefing.of(scenario, me)
    for kind, team, lights in questions:
        options = OPTION_LISTS[rules.legal(kind, place, board.spaces)]
        rates = scenario.rates[me].copy() if knows else UNKNOWN_RATES
        yield _NoLuck(kind, options, me, team, places, ground, lights, np.nan, rates).at(briefing)
