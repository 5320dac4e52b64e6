"""Possible worlds for the bound: pairs of teams, each solved exactly, as arrays with a world last.

The first team is the learner's, and the second plays as `greedy`. *Regret* is the win chance that
an option gives up against the best one, in a world whose rates are known.

Where a scenario treats two characters alike, swapping them gives another world that is just as
likely, and needs no solve. A *swap* says, for each team, whose rates each character now has.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from cranium.agents.bots.basic import Greedy
from cranium.agents.exact import solve
from cranium.engine import rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.rules import ALL_CARDS, SHOUTED, UNANSWERED, WILD_CHOICE, Position
from cranium.engine.scenario import Scenario

Swap = tuple[tuple[int, ...], tuple[int, ...]]

NO_SWAP: Swap = (0, 1, 2, 3), (0, 1, 2, 3)
KEPT = 400  # positions in a cache: about as many as one game's search visits
_MOST_SWAPS = 8  # any more would leave too few different teams


class End(NamedTuple):
    """One way for a card to go, if its winner moves."""

    result: int
    position: Position
    again: bool
    may_stay: bool  # the learner could have


class Solved:
    """In order of the character that the rival favours, and in single precision, for speed."""

    def __init__(self, worlds: Sequence[Scenario]) -> None:
        picks = np.array([_rivals_picks(world) for world in worlds])
        order, won = picks[:, 0].argsort(kind="stable"), worlds[0].board.won
        self.scenario, self.picks = worlds[0], picks[order].T  # by the rival's place
        self.starts = self.picks[0].searchsorted(range(5))  # by favourite
        self.odds = np.stack([worlds[at].odds for at in order], axis=-1, dtype=np.float32)
        self.values: Any = np.zeros((won + 1, won + 1, 2, len(worlds)), np.float32)
        self.values[won, :won] = 1
        for column, at in enumerate(order):
            solution = solve(worlds[at], "optimal,greedy", threads=1)
            self.values[:won, :won, :, column] = solution.all_chances()[..., 0]
        self.ends = cache(partial(_ends, self.scenario))


class Worlds:
    """Those that one of the swaps makes of a solved world, with this favourite if one is given."""

    def __init__(self, solved: Solved, swaps: Sequence[Swap], favourite: int | None) -> None:
        self.scenario, self.board, self.ends = solved.scenario, solved.scenario.board, solved.ends
        self._parts, odds, picks = [], [], []
        for mine, theirs in swaps:
            part = (
                slice(None) if favourite is None else slice(*solved.starts[theirs[favourite] :][:2])
            )
            places = self._places_before(mine), self._places_before(theirs)
            self._parts.append((*places, part))
            odds.append([solved.odds[t, ..., part][:, o] for t, o in enumerate((mine, theirs))])
            picks.append(np.argsort(theirs)[solved.picks[places[1][:-1], part]])
        self.odds = np.ascontiguousarray(np.concatenate(odds, -1))  # team, deck, character, result
        self.picks, self.count = np.concatenate(picks, -1).astype(np.int8), self.odds.shape[-1]
        # The first team's chance, if it knew the rates.
        self.value = lru_cache(2 * KEPT)(partial(self.look_up, solved.values))
        self.regrets = lru_cache(KEPT)(self._regrets)

    def look_up(self, table: Floats, position: Position) -> Floats:
        """In a table like `Solved.values`."""
        (mine, theirs), team = position
        parts = [table[a[mine], b[theirs], team, ..., part] for a, b, part in self._parts]
        return np.concatenate(parts, axis=-1)

    def options(self, place: int) -> tuple[int, ...]:
        return OPTION_LISTS[rules.legal(WILD_CHOICE, place, self.board.spaces)]

    def has_choices(self, position: Position) -> bool:
        """Whether the learner may yet have any."""
        return position.places[1] < self.board.won and len(self.options(position.places[0])) > 1

    def lights(self, place: int) -> dict[int, float]:
        """The chance of each number that counts there."""
        odds = self.scenario.timer.light_odds[: len(self.scenario.timer.lights)].tolist()
        return dict(enumerate(odds, 1)) if self.board.grounds[place] == rules.ORDINARY else {0: 1.0}

    def _places_before(self, order: Sequence[int]) -> list[int]:
        """For each place, the one that it was before a swap, which changes Finale cards too."""
        held = (sum((h >> c & 1) << order[c] for c in range(4)) for h in range(ALL_CARDS + 1))
        return [*range(self.board.spaces), *(self.board.spaces + cards for cards in held)]

    def _regrets(self, position: Position, lights: int) -> Floats:
        """By option, for the first team's pick."""
        options = self.options(place := position.places[0])
        odds = self.odds[0, rules.deck_for(self.board.grounds[place])]
        worth = np.zeros((len(options), self.count), np.float32)
        for total, character in zip(worth, options, strict=True):
            for end in self.ends(position, character, lights):
                total += odds[character, end.result] * self.value(end.position)
        return np.asarray(np.subtract(worth.max(axis=0), worth, out=worth))


def swaps(scenario: Scenario) -> list[Swap]:
    """Some that change neither the game nor the chance of drawing a world."""
    shares, populations = np.array(scenario.cards.club_share), scenario.populations
    # `greedy` would settle a tie by the characters' order.
    if any(team.fixed for team in scenario.teams) or not populations[1].spreads[1:].any():
        return [NO_SWAP]
    traits = (np.vstack([shares, population.rates]) for population in populations)
    alike = ([o for o in permutations(range(4)) if (own[:, o] == own).all()] for own in traits)
    # A Club race ties the teams' rates together.
    together = ((a, b) for a, b in product(*alike) if not shares[np.not_equal(a, b)].any())
    return [*together][:_MOST_SWAPS]


def _rivals_picks(world: Scenario) -> Ints:
    return np.array([plan.pick(word, 0) for word in Greedy().as_plan(world, 1).words.tolist()])


def _ends(scenario: Scenario, position: Position, character: int, lights: int) -> list[End]:
    (places, team), grounds, house = position, scenario.board.grounds, scenario.rules
    ground, stops, ends = grounds[places[team]], scenario.stops, []
    results = [*range(rules.activities(ground) + 1)]
    if ground == rules.ORDINARY and scenario.cards.club_share[character]:
        # With results in order of merit, the same luck gives like results for every character.
        results += [SHOUTED + 1, UNANSWERED, SHOUTED]
    for result in results:
        after, again = [*places], house.goes_again(ground, result)
        place = places[mover := rules.mover(team, result)]
        card = ground, character, lights, result
        after[mover] = rules.place_after(place, stops[place], *card, house.finale_needs)
        reached = Position((*after,), team if again else rules.next_seat(team, 2))
        ends.append(
            End(result, reached, again, mover == 0 and rules.may_stay(result, grounds[place]))
        )
    return ends
