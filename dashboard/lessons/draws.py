"""A lesson's luck: the opening turns of many games at once, and of one game turn by turn.

Trial t of a stream is game `stream * STREAM + t` of the seed. A trial that needs more cards takes
them from the games `PART`, `2 * PART`, ... further on. So any trial can be drawn alone, and `Game`
replays it exactly. The team that a lesson follows is in seat 0, and both teams choose as `greedy`.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cranium.agents import solve
from cranium.agents.bots.basic import Greedy
from cranium.agents.selfplay import set_up
from cranium.dashboard.lessons.teaching import Plain, PointlessError
from cranium.dashboard.turns import told
from cranium.engine import (
    Character,
    Game,
    Phase,
    Position,
    Scenario,
    Spin,
    Turn,
    chance,
    luck,
    rules,
)
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.jit import kernel
from cranium.engine.rules import ACTIVITIES, ORDINARY
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.tally import Batch

PART, STREAM = 1 << 32, 1 << 44
MAX_STREAM = luck.MAX_SEED // STREAM
LONGEST_GAME = 500  # turns, on average


class Drawn(NamedTuple):
    """A number for each game."""

    face: Ints
    character: Ints
    lights: Ints
    result: Ints
    lot: Ints  # which of a Rally's activities is the odd one out; the rules need only the count


def favourite(scenario: Scenario, place: int, seat: int = 0) -> Character:
    """The deck that a team takes on a wild or in the Finale."""
    return Character(plan.pick(int(Greedy().as_plan(scenario, seat).words[place]), 0))


class Opening:
    """The turn that a team takes from `place`, in the deck of `character` if one is given."""

    def __init__(self, scenario: Scenario, place: int, character: Character | None = None) -> None:
        self.scenario, self.place, self.character = scenario, place, character
        self.ground = scenario.board.grounds[place]
        self.odds: Floats = scenario.odds[0, rules.deck_for(self.ground)]  # by character, result
        free = [*Character, favourite(scenario, place)]
        self._decks = np.array(free if character is None else [character] * len(free))
        self._spin_edges = chance.spin_edges(scenario.timer.wild, scenario.timer.light_odds)
        self._card_edges = np.array([chance.edges_of(odds) for odds in self.odds])

    @property
    def deck_odds(self) -> Floats:
        """The chance that the card comes from each character's deck."""
        wild = self.scenario.timer.wild
        return np.bincount(self._decks, [(1 - wild) / 4] * 4 + [wild], 4).astype(float)

    def gain(self, lights: int, result: int) -> int:
        """How far a card takes the team itself."""
        place, stop = self.place, self.scenario.stops[self.place]
        needs = self.scenario.rules.finale_needs
        after = rules.place_after(place, stop, self.ground, 0, lights, result, needs)
        return after - place if rules.mover(0, result) == 0 else 0

    def draw(self, seed: int, games: range | Ints) -> Drawn:
        numbers = np.arange(games.start, games.stop) if isinstance(games, range) else games
        drawn = np.empty((len(Drawn._fields), len(numbers)), np.int8)
        if len(numbers):  # a lesson's first screen has no trials, and waits for no compiler
            _draw(seed, numbers, self._spin_edges, self._decks, self._card_edges, drawn)
        return Drawn(*drawn)

    def game(self, seed: int, number: int, rival: int = 0) -> Game:
        return Game(self.scenario, seed, number, Position((self.place, rival), 0))

    def turn(self, seed: int, number: int, rival: int = 0) -> Turn:
        """One game of `draw`, step by step."""
        game = self.game(seed, number, rival)
        if self.character is not None and game.phase == Phase.SPIN:
            game.step(Spin(self.character, int(self.ground == ORDINARY)))
        while not game.turns_played:
            if game.phase == Phase.STAY:
                game.choose(rules.OnPlanet.MOVE)
            elif game.choices:
                game.choose(Character(self._decks[rules.WILD]))
            else:
                game.step()
        return game.last_turn


class Games:
    """Whole games from one position. `by_lot` starts them afresh, with either team first."""

    def __init__(
        self, scenario: Scenario, start: Position, agents: str = "greedy", by_lot: bool = False
    ) -> None:
        self.scenario, self.start, self._agents, self._by_lot = scenario, start, agents, by_lot
        self.solution = solve(scenario, agents, everywhere=True)
        turns = self.solution.turns_left(start)
        if turns is None or turns > LONGEST_GAME:
            raise PointlessError(
                "A game between these teams might never end, or would take more than "
                f"{LONGEST_GAME} turns on average. Choose other teams."
            )
        self.turns = turns

    def play(self, seed: int, games: range) -> Batch:
        return Runner(self._run(seed)).play(games.start, len(games))

    def sets(self, seed: int, games: range, size: int) -> Iterator[Batch]:
        """For trials of so many games each: the first game of them all, then the second..."""
        runner = Runner(self._run(seed))
        return (runner.play(games.start + game * PART, len(games)) for game in range(size))

    def beats(self, seed: int, number: int) -> list[Plain]:
        return [told(self.scenario, turn) for turn in self._run(seed).replay(number).turns]

    def _run(self, seed: int) -> Run:
        return set_up(self.scenario, self._agents, seed, start=None if self._by_lot else self.start)


def uniform(seed: int, games: range, each: int = 1) -> Floats:
    """For dice, shuffles and the like: a row for each game, with `each` numbers from 0 up to 1."""
    drawn = np.empty((len(games), each))
    _uniform(seed, games.start, drawn)
    return drawn


def lots(seed: int, games: range, choices: int) -> Ints:
    """For each game, a fair choice from 0 up to but not including `choices`."""
    return (uniform(seed, games)[:, 0] * choices).astype(np.int64)


def binomial(n: int, p: float) -> Floats:
    return np.array([math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])


def still(places: tuple[int, ...], words: str) -> Plain:
    """A beat like a turn that `told` gives, but in which no card is drawn."""
    moves = {"before": places, "after": places}
    return {"team": 0, "spin": None, "character": None, "marks": [], **moves, "words": words}


@kernel
def _uniform(seed: int, first: int, drawn: Floats) -> None:
    for index in range(drawn.shape[0]):
        key = luck.game_key(seed, first + index)
        for clock in range(drawn.shape[1]):
            drawn[index, clock] = luck.fraction(luck.word(key, clock))


@kernel
def _draw(
    seed: int, games: Ints, spin_edges: Ints, decks: Ints, card_edges: Ints, drawn: Ints
) -> None:
    for index in range(len(games)):
        key = luck.game_key(seed, games[index])
        bits = luck.word(key, 0)
        face, lights = chance.spin(bits, spin_edges)
        drawn[0, index], drawn[1, index], drawn[2, index] = face, decks[face], lights
        drawn[3, index] = chance.card_result(chance.card_luck(bits), card_edges[decks[face]])
        drawn[4, index] = int(luck.fraction(luck.word(key, luck.SECOND_CARD)) * ACTIVITIES)
