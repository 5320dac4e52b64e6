"""Tic Tac Toe. Cells are numbered 0 to 8 in reading order, and a set of cells is nine bits."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import members, size
from cranium.engine.shelf.rules import Rules, Step

CELLS = 9
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)

_LINED = np.array([any(cells & line == line for line in LINES) for cells in range(1 << CELLS)])


class Grid(NamedTuple):
    x: int = 0
    o: int = 0

    @property
    def turn(self) -> int:
        return size(self.x | self.o) % 2


@shared
def has_line(cells: int) -> bool:
    return bool(_LINED[cells])


@shared
def open_cells(x: int, o: int) -> int:
    """Where the next mark may go: nowhere, once the game is over."""
    return 0 if has_line(x) or has_line(o) else 0o777 & ~(x | o)


@shared
def winning_seats(x: int, o: int) -> int:
    return has_line(x) + 2 * has_line(o)


@shared
def marked(x: int, o: int, seat: int, cell: int) -> tuple[int, int]:
    return x | 1 - seat << cell, o | seat << cell


@dataclass(frozen=True)
class TicTacToe(Rules[Grid]):
    def start(self) -> Grid:
        return Grid()

    def movers(self, state: Grid) -> list[int]:
        return [state.turn] if open_cells(*state) else []

    def moves(self, state: Grid, seat: int) -> list[int]:
        return members(open_cells(*state))

    def after(self, state: Grid, step: Step) -> Grid:
        return Grid(*marked(*state, step.seat, step.move))

    def winners(self, state: Grid) -> list[int]:
        return members(winning_seats(*state))

    def length(self, state: Grid) -> int:
        return size(state.x | state.o)
