"""Possible worlds for the bound: pairs of teams, each solved exactly, as arrays with a world last.

The first team is the learner's, and the second plays as `greedy`. *Regret* is the win chance that
an option gives up against the best one, in a world whose rates are known.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cranium.agents.bots.basic import Greedy
from cranium.agents.exact import solve
from cranium.engine import rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.events import Answer, Choice, Shout
from cranium.engine.rules import SHOUTED, UNANSWERED, WILD_CHOICE, OnPlanet, Position
from cranium.engine.scenario import Scenario
from cranium.engine.state import Phase, State


class End(NamedTuple):
    """One way for a card to go, if its winner moves."""

    result: int
    position: Position
    again: bool
    may_stay: bool  # the learner could have


def rivals_picks(world: Scenario) -> Ints:
    """By place."""
    return np.array([plan.pick(word, 0) for word in Greedy().as_plan(world, 1).words.tolist()])


class Worlds:
    def __init__(self, worlds: Sequence[Scenario]) -> None:
        self.scenario, self.board, self.count = worlds[0], worlds[0].board, len(worlds)
        won = self.board.won
        values = np.zeros((self.count, won + 1, won + 1, 2), np.float32)
        values[:, won, :won] = 1
        for world, table in zip(worlds, values, strict=True):
            table[:won, :won] = solve(world, "optimal,greedy", threads=1).all_chances()[..., 0]
        self._values = _by_world(values)
        self.odds = _by_world([world.odds for world in worlds])  # by team, deck, character, result
        self.picks = np.array([rivals_picks(world) for world in worlds]).T
        self.ends, self.regrets = cache(self._ends), lru_cache(2000)(self._regrets)

    def value(self, position: Position) -> Floats:
        """The first team's chance, if it knew the rates."""
        return np.asarray(self._values[*position.places, position.team])

    def turn_value(self, places: tuple[int, ...]) -> Floats:
        """What it is worth to have the turn, which is most in a close game."""
        return np.asarray(self._values[*places, 0] - self._values[*places, 1])

    def options(self, place: int) -> tuple[int, ...]:
        return OPTION_LISTS[rules.legal(WILD_CHOICE, place, self.board.spaces)]

    def _ends(self, position: Position, character: int, lights: int) -> list[End]:
        card = State(position, Phase.CARD, 0, character, lights)
        ground, ends = card.ground(self.board), []
        events = {right: Answer(right) for right in range(rules.activities(ground) + 1)}
        # With results in order of merit, the same luck gives like results for every character.
        shouts = {SHOUTED + 1: Shout(1), UNANSWERED: Shout(None), SHOUTED: Shout(0)}
        club = ground == rules.ORDINARY and self.scenario.cards.club_share[character]
        for result, event in (*events.items(), *(shouts.items() if club else ())):
            state = card.after(self.scenario, event)
            if asked := state.phase == Phase.STAY:
                state = state.after(self.scenario, Choice(OnPlanet.MOVE))
            again = self.scenario.rules.goes_again(ground, result)
            ends.append(End(result, state.position, again, asked and result == SHOUTED))
        return ends

    def _regrets(self, position: Position, lights: int) -> Floats:
        """By option, for the first team's pick."""
        place = position.places[0]
        odds = self.odds[0, rules.deck_for(self.board.grounds[place])]
        worth = np.array(
            [
                sum(
                    odds[c, e.result] * self.value(e.position)
                    for e in self.ends(position, c, lights)
                )
                for c in self.options(place)
            ]
        )
        return np.asarray(worth.max(axis=0) - worth)


def _by_world(arrays: ArrayLike) -> Any:
    """In single precision, which is twice as quick."""
    return np.ascontiguousarray(np.moveaxis(np.asarray(arrays, np.float32), 0, -1))
