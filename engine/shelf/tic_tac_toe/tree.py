"""The whole game tree of Tic Tac Toe. Every triple counts X's wins, O's wins and draws."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats
from cranium.engine.shelf.compiled import members, size
from cranium.engine.shelf.tic_tac_toe.rules import CELLS, Grid, marked, open_cells, winning_seats


class Node(NamedTuple):
    value: int  # for X, with perfect play
    games: tuple[int, ...]
    orders: tuple[int, ...]  # of filling every empty cell: random play makes them equally likely
    children: dict[int, Grid]

    @property
    def random_odds(self) -> list[Fraction]:
        return [Fraction(orders, sum(self.orders)) for orders in self.orders]


@cache
def tree() -> dict[Grid, Node]:
    """Every position that can arise, each after all that follow from it."""
    nodes: dict[Grid, Node] = {}

    def visit(grid: Grid) -> Node:
        if grid in nodes:
            return nodes[grid]
        turn = grid.turn
        children = {cell: Grid(*marked(*grid, turn, cell)) for cell in members(open_cells(*grid))}
        if children:
            values, games, orders, _ = zip(*map(visit, children.values()), strict=True)
            sums = (tuple(map(sum, zip(*rows, strict=True))) for rows in (games, orders))
            nodes[grid] = Node((min if turn else max)(values), next(sums), next(sums), children)
        else:
            ending = tuple(int(winning_seats(*grid) == seats) for seats in (1, 2, 0))
            ways = factorial(CELLS - size(grid.x | grid.o))
            nodes[grid] = Node(ending[0] - ending[1], ending, tuple(ways * n for n in ending), {})
        return nodes[grid]

    visit(Grid())
    return nodes


def odds(candidates: Callable[[Grid], int]) -> Floats:
    """How the game ends if every move is a fair pick from the position's `candidates`."""

    @cache
    def chances(grid: Grid) -> Floats:
        node = tree()[grid]
        if not node.children:
            return np.array(node.games, float)
        ahead = [chances(node.children[cell]) for cell in members(candidates(grid))]
        return sum(ahead, np.zeros(3)) / len(ahead)

    return chances(Grid())
