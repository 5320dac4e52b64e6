"""Bots for Bingo Bunch. Each is a table of costs, by the set of cards that a flip would leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import Estimate, proportion
from cranium.engine.jit import kernel
from cranium.engine.luck import game_key, word
from cranium.engine.shelf import CHANCE, Bot, Match, Step
from cranium.engine.shelf.bingo_bunch.odds import (
    HORIZON,
    SETS,
    Sets,
    cheapest,
    fill_rolls_left,
    open_sets,
    outlook,
    rolls_left,
    scratch,
)
from cranium.engine.shelf.bingo_bunch.rules import (
    CELLS,
    DECK,
    LINES,
    ROLLS,
    BingoBunch,
    deal,
    flip,
    has_line,
    roll_dice,
    suited,
    winning_seats,
)
from cranium.engine.shelf.compiled import Record, below, clock, count, pick


@cache
def _indifferent() -> Floats:
    return np.zeros(SETS)


@cache
def _longest_line() -> Floats:
    longest = np.bitwise_count(np.arange(SETS)[:, None] & LINES).max(axis=1)
    return -np.asarray(longest, np.float64)


@dataclass(frozen=True)
class Flipper(Bot):
    fixed: Callable[[], Floats] | None = None  # without a fixed table, it solves each layout

    def costs(self, state: Record, seat: int) -> Floats:
        return self.fixed() if self.fixed else rolls_left(state, seat)

    def choose(self, rules: BingoBunch, state: Record, seat: int, luck: int) -> Step:
        cells = cheapest(self.costs(state, seat), int(state.flipped[seat]), int(state.owed[seat]))
        return Step(seat, pick(cells, luck, CELLS))


@kernel
def _play(
    states: Record,
    bots: tuple[tuple[Floats, bool], ...],
    solver: tuple[Sets, Record],
    seed: int,
    games: tuple[int, int],
    tally: Ints,
    flips: Ints,
) -> None:
    for number in range(*games):
        key = game_key(seed, number)
        states[1] = states[0]
        state = states[1]
        for dealt in range(DECK):
            deal(state, state.deck[below(word(key, clock(CHANCE, dealt, dealt)), DECK - dealt)])
        for seat, (costs, solves) in enumerate(bots):
            flips[seat] = 0
            if solves:
                fill_rolls_left(state, seat, solver[0], solver[1], costs)
        while not winning_seats(state):
            draws = DECK + state.rolls
            roll_dice(state, below(word(key, clock(CHANCE, draws, draws)), ROLLS))
            for seat, (costs, _) in enumerate(bots):
                if state.owed[seat]:
                    cells = cheapest(costs, state.flipped[seat], state.owed[seat])
                    luck = word(key, clock(seat, flips[seat], draws + 1))
                    flip(state, seat, pick(cells, luck, CELLS))
                    flips[seat] += 1
        count(tally, winning_seats(state), state.rolls)


@kernel
def _play_alone(state: Record, seat: int, costs: Floats, seed: int, games: int, ends: Ints) -> None:
    for number in range(games):
        key, flipped = game_key(seed, number), 0
        for rolls in range(1, HORIZON + 1):
            cells = suited(state, seat, below(word(key, rolls), ROLLS)) & ~flipped
            if cells:
                flipped |= 1 << pick(cheapest(costs, flipped, cells), word(key, -rolls), CELLS)
            if has_line(flipped):
                ends[rolls] += 1
                break


def simulated_lines(
    state: Record, seat: int, costs: Floats, games: int, seed: int
) -> list[Estimate]:
    """`Outlook.line_within`, by playing one layout over and over."""
    ends = np.zeros(HORIZON + 1, np.int64)
    _play_alone(state, seat, costs, seed, games, ends)
    return [proportion(lines / games, games) for lines in ends.cumsum().tolist()]


class BingoBunchGame(ShelfGame):
    title = "Bingo Bunch"
    teaches = (
        "Roll a head, roll a body, and flip your odd creatures until four line up. "
        "What is a clever flip worth?"
    )
    rules = BingoBunch
    bots = (
        Flipper("random", "Flips any matching card.", _indifferent),
        Flipper("greedy", "Makes its longest line as long as it can.", _longest_line),
        Flipper("optimal", "Solves its layout, and leaves the fewest expected rolls."),
    )
    usual = "greedy"
    inexact = "two layouts share the dice, and there are too many pairs of them to count"

    def solve(self, rules: BingoBunch, seed: int, *_: Any) -> Solution:
        match = Match(rules, seed)
        match.play_on([None, None])  # as far as the first flip
        state = match.state
        found = {bot.name: outlook(state, 0, bot.costs(state, 0)) for bot in self.bots}
        expected = {name: each.rolls_left for name, each in found.items()}
        return Solution(
            None,
            f"The chance of a line by each roll, on the first layout that seed {seed} deals. "
            f"Expected rolls: {', '.join(f'{name} {n:.3f}' for name, n in expected.items())}.",
            {"rolls": list(range(HORIZON + 1))}
            | {n: each.line_within for n, each in found.items()},
            {"seed": seed, "layout": state.cards[0].tolist(), "expected_rolls": expected},
        )

    def play_out(
        self, rules: Any, bots: Sequence[Flipper], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        seated = tuple(
            (bot.fixed() if bot.fixed else np.zeros(SETS), not bot.fixed) for bot in bots
        )
        states, solver = np.repeat(rules.start(), 2), (open_sets(), scratch())
        _play(states, seated, solver, seed, (games.start, games.stop), tally, np.zeros(2, np.int64))

    def exact(self, rules: BingoBunch, bots: Sequence[Flipper]) -> list[float] | None:
        return [0.5, 0.5] if bots[0] == bots[1] else None  # neither seat goes first


GAME = BingoBunchGame()
