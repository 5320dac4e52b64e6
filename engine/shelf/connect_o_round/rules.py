"""Connect-O-Round, on bitboards.

Bit `column * height + row` is a space, and each column has one spare bit on top that is never set.
A step across or along a diagonal is then a shift, and on a tower that wraps it is a rotation.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cranium.engine.errors import CraniumError
from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import members, size
from cranium.engine.shelf.rules import Rules, Step, setting

BITS = 63


class Shape(NamedTuple):
    columns: int
    height: int
    bottom: int
    spaces: int
    wrap: int


class Tower(NamedTuple):
    mine: int = 0  # the tokens of the player to move
    taken: int = 0

    @property
    def turn(self) -> int:
        return size(self.taken) % 2

    def tokens(self, seat: int) -> int:
        return self.mine if seat == self.turn else self.mine ^ self.taken


@shared
def landings(shape: Shape, taken: int) -> int:
    """Where a token would come to rest, in each column that has room."""
    return taken + shape.bottom & shape.spaces


@shared
def dropped(mine: int, taken: int, space: int) -> tuple[int, int]:
    return mine ^ taken, taken | 1 << space


@shared
def _fourths_along(shape: Shape, tokens: int, step: int) -> int:
    seam = shape.columns * shape.height - step if shape.wrap else BITS  # BITS shifts all away
    one_behind = tokens << step | tokens >> seam
    run = tokens & one_behind
    two_behind = run << step | run >> seam
    run = tokens & two_behind
    three_behind = run << step | run >> seam
    one_ahead = tokens >> step | tokens << seam
    run = tokens & one_ahead
    two_ahead = run >> step | run << seam
    run = tokens & two_ahead
    three_ahead = run >> step | run << seam
    return three_behind | two_behind & one_ahead | one_behind & two_ahead | three_ahead


@shared
def fourths(shape: Shape, tokens: int) -> int:
    """The spaces, empty or not, that make a line with three of `tokens`."""
    return shape.spaces & (
        tokens << 1 & tokens << 2 & tokens << 3
        | _fourths_along(shape, tokens, shape.height - 1)
        | _fourths_along(shape, tokens, shape.height)
        | _fourths_along(shape, tokens, shape.height + 1)
    )


@shared
def has_line(shape: Shape, tokens: int) -> bool:
    return fourths(shape, tokens) & tokens != 0


@shared
def winning_seats(shape: Shape, mine: int, taken: int) -> int:
    """Only the player who has just moved can have a line."""
    return 2 >> size(taken) % 2 if has_line(shape, mine ^ taken) else 0


@shared
def is_over(shape: Shape, mine: int, taken: int) -> bool:
    return has_line(shape, mine ^ taken) or taken == shape.spaces


@dataclass(frozen=True)
class ConnectORound(Rules[Tower]):
    columns: int = setting(7, "Columns", range(4, 13))
    rows: int = setting(6, "Rows", range(1, 11))
    wrap: bool = setting(True, "Lines wrap round")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rows > (most := BITS // self.columns - 1):
            raise CraniumError(
                f"rows: a tower of {self.columns} columns has at most {most}, not {self.rows}"
            )

    @cached_property
    def shape(self) -> Shape:
        height = self.rows + 1
        bottom = sum(1 << column * height for column in range(self.columns))
        return Shape(self.columns, height, bottom, (bottom << self.rows) - bottom, int(self.wrap))

    @cached_property
    def lines(self) -> list[int]:
        """Every set of four spaces that wins."""
        runs = {
            sum(1 << self.space(column + k * across, row + k * up) for k in range(4))
            for column in range(self.columns)
            for across, up in ((0, 1), (1, -1), (1, 0), (1, 1))
            for row in range(self.rows)
            if 0 <= row + 3 * up < self.rows
        }
        return sorted(run for run in runs if has_line(self.shape, run))

    def space(self, column: int, row: int) -> int:
        return column % self.columns * self.shape.height + row

    def landings(self, state: Tower) -> dict[int, int]:
        """For each column with room, the space that a token would fill."""
        spaces = members(landings(self.shape, state.taken))
        return {space // self.shape.height: space for space in spaces}

    def start(self) -> Tower:
        return Tower()

    def movers(self, state: Tower) -> list[int]:
        return [] if is_over(self.shape, *state) else [state.turn]

    def moves(self, state: Tower, seat: int) -> list[int]:
        return list(self.landings(state))

    def after(self, state: Tower, step: Step) -> Tower:
        return Tower(*dropped(*state, self.landings(state)[step.move]))

    def winners(self, state: Tower) -> list[int]:
        return members(winning_seats(self.shape, *state))

    def length(self, state: Tower) -> int:
        return size(state.taken)
