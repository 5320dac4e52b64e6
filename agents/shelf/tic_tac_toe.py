"""Bots for Tic Tac Toe. Each narrows the open cells down, and picks among the rest by lot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cranium.agents.shelf.game import VERDICTS, ShelfGame, Solution
from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import game_key, word
from cranium.engine.shelf import Bot, Step
from cranium.engine.shelf.compiled import below, clock, count, members, size
from cranium.engine.shelf.tic_tac_toe.rules import (
    CELLS,
    Grid,
    TicTacToe,
    has_line,
    marked,
    open_cells,
    winning_seats,
)
from cranium.engine.shelf.tic_tac_toe.tree import odds, tree

Policy = NDArray[np.int16]

_LISTED = np.array([np.resize(members(cells), CELLS) for cells in range(1 << CELLS)], np.int8)


@shared
def _by_lot(cells: int, luck: int) -> int:
    return int(_LISTED[cells, below(luck, size(cells))])


def _completing(grid: Grid, seat: int) -> int:
    return sum(1 << c for c in members(open_cells(*grid)) if has_line(grid[seat] | 1 << c))


def _random(grid: Grid) -> int:
    return open_cells(*grid)


def _eager(grid: Grid) -> int:
    return _completing(grid, grid.turn) or _random(grid)


def _careful(grid: Grid) -> int:
    return _completing(grid, grid.turn) or _completing(grid, 1 - grid.turn) or _random(grid)


def _perfect(grid: Grid) -> int:
    node = tree()[grid]
    best = sum(1 << c for c, child in node.children.items() if tree()[child].value == node.value)
    return best & _careful(grid) or best


@dataclass(frozen=True)
class Marker(Bot):
    candidates: Callable[[Grid], int] = _random

    def choose(self, rules: TicTacToe, state: Grid, seat: int, luck: int) -> Step:
        return Step(seat, _by_lot(self.candidates(state), luck))

    @cached_property
    def policy(self) -> Policy:
        table = np.zeros((1 << CELLS, 1 << CELLS), np.int16)
        for grid in tree():
            table[grid] = self.candidates(grid)
        return table


@kernel
def _play(policies: tuple[Policy, Policy], seed: int, first: int, stop: int, tally: Ints) -> None:
    for number in range(first, stop):
        key = game_key(seed, number)
        x = o = moves = 0
        while open_cells(x, o):
            seat = moves % 2
            cell = _by_lot(policies[seat][x, o], word(key, clock(seat, moves // 2, 0)))
            x, o = marked(x, o, seat, cell)
            moves += 1
        count(tally, winning_seats(x, o), moves)


class TicTacToeGame(ShelfGame):
    title = "Tic Tac Toe"
    teaches = (
        "Get three in a row before you are blocked. "
        "Trap a bot, and see the very move where it slipped."
    )
    rules = TicTacToe
    bots = (
        Marker("random", "Marks any open cell."),
        Marker("eager", "Takes a win when it sees one.", _eager),
        Marker("careful", "Takes a win, and otherwise blocks yours.", _careful),
        Marker("perfect", "Knows the whole tree, and never loses.", _perfect),
    )
    usual = "random"

    def solve(self, *_: Any) -> Solution:
        root = tree()[Grid()]
        openings = [tree()[grid] for grid in root.children.values()]
        x, o, drawn = root.random_odds
        return Solution(
            root.value,
            f"With perfect play, {VERDICTS[root.value]}. There are {len(tree()):,} positions and "
            f"{sum(root.games):,} games. Under random play X wins {x}, O {o}, and {drawn} draw.",
            {
                "first_cell": list(root.children),
                "value": [node.value for node in openings],
                "games": [sum(node.games) for node in openings],
                "x_wins_at_random": [float(node.random_odds[0]) for node in openings],
                "o_wins_at_random": [float(node.random_odds[1]) for node in openings],
            },
            {
                "positions": len(tree()),
                "games": sum(root.games),
                "games_by_result": dict(zip(("x", "o", "draw"), root.games, strict=True)),
                "random_play": {"x": float(x), "o": float(o), "draw": float(drawn)},
            },
        )

    def play_out(
        self, rules: Any, bots: Sequence[Marker], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        _play((bots[0].policy, bots[1].policy), seed, games.start, games.stop, tally)

    def exact(self, rules: TicTacToe, bots: Sequence[Marker]) -> list[float]:
        return list(odds(lambda grid: bots[grid.turn].candidates(grid))[:2].tolist())


GAME = TicTacToeGame()
