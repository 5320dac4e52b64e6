"""What a tower, and each column of a position, is worth."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import NamedTuple

import numpy as np

from cranium.engine import pool
from cranium.engine.arrays import Ints
from cranium.engine.errors import CancelledError, UnsolvableError
from cranium.engine.estimate import Estimate, proportion
from cranium.engine.jit import kernel
from cranium.engine.luck import game_key, word
from cranium.engine.shelf.compiled import lowest, pick, size
from cranium.engine.shelf.connect_o_round.rules import (
    ConnectORound,
    Shape,
    Tower,
    dropped,
    has_line,
    is_over,
    landings,
    winning_seats,
)
from cranium.engine.shelf.connect_o_round.search import (
    GAVE_UP,
    LIMIT,
    NODES,
    STAMP,
    WIN,
    Scratch,
    search,
)

MOST_SPACES, MOST_COLUMNS = 36, 7
TO_THE_END = 99
SCORE, HORIZON = range(2)

_WORTH = {1: "a win for the first player", 0: "a draw", -1: "a loss for the first player"}


class Quote(NamedTuple):
    value: int
    source: str


# Too large to solve here.
QUOTED = {
    ConnectORound(7, 6, wrap=False): Quote(1, "John Tromp's published results"),
    ConnectORound(7, 6, wrap=True): Quote(1, "one unpublished solve of 626 million positions"),
}


class Value(NamedTuple):
    """For the player to move: 1, 0 or -1 if it is proved, and how many moves ahead it looked."""

    proved: int | None
    horizon: int


@kernel
def weigh(
    shape: Shape, scratch: Scratch, mine: int, taken: int, depth: int, nodes: int, found: Ints
) -> None:
    """Fill `found` for each open column, looking ever further, up to `depth` and within `nodes`.

    A search `TO_THE_END` keeps half of its nodes for an attempt at proof. A sooner win scores more,
    and so does a later loss.
    """
    scratch.meter[STAMP] += 1
    scratch.meter[NODES], scratch.meter[LIMIT] = 0, nodes // 2 if depth == TO_THE_END else nodes
    found[:] = 0
    empty, unsettled, horizon = size(shape.spaces ^ taken), landings(shape, taken), 1
    while unsettled and horizon <= depth:
        moves, proving = unsettled, horizon >= empty
        while moves:
            space = lowest(moves)
            moves &= moves - 1
            theirs, filled = dropped(mine, taken, space)
            edge = 1 if proving else WIN
            score = -search(shape, scratch, theirs, filled, horizon - 1, -edge, edge)
            if score == -GAVE_UP:
                if horizon == TO_THE_END:
                    return
                scratch.meter[LIMIT], horizon = nodes, TO_THE_END - 1
                break
            if abs(score) >= edge:
                score = (WIN + TO_THE_END - horizon) * (1 if score > 0 else -1)
                score += has_line(shape, theirs ^ filled)  # a line now beats a sure one next move
            settled = proving or abs(score) >= WIN
            found[space // shape.height, SCORE] = score
            found[space // shape.height, HORIZON] = TO_THE_END if settled else horizon
            unsettled ^= settled << space
        horizon += 1


def values(rules: ConnectORound, state: Tower, nodes: int = 3_000_000) -> dict[int, Value]:
    """What can be proved about each open column by looking at so many positions."""
    found = np.zeros((rules.columns, 2), np.int64)
    weigh(
        rules.shape, Scratch.of(rules, 19, np.zeros(1, np.int64)), *state, TO_THE_END, nodes, found
    )
    return {
        column: Value(int(np.sign(score)) if horizon == TO_THE_END else None, int(horizon))
        for column in rules.landings(state)
        for score, horizon in [found[column]]
    }


@kernel
def _random_wins(shape: Shape, start: tuple[int, int], games: int, seed: int) -> int:
    wins, seats = 0, 2 >> size(start[1]) % 2  # whoever has just moved
    for number in range(games):
        key, (mine, taken) = game_key(seed, number), start
        while not is_over(shape, mine, taken):
            space = pick(landings(shape, taken), word(key, size(taken)), shape.columns)
            mine, taken = dropped(mine, taken, space)
        wins += winning_seats(shape, mine, taken) == seats
    return wins


def random_play(rules: ConnectORound, state: Tower, column: int, games: int, seed: int) -> Estimate:
    """How often a move in this column wins, if both sides then play at random."""
    start = dropped(*state, rules.landings(state)[column])
    return proportion(_random_wins(rules.shape, start, games, seed) / games, games)


def solve(
    rules: ConnectORound,
    progress: Callable[[float], None] = lambda _: None,
    cancel: Event | None = None,
) -> tuple[int, int]:
    """The empty tower's value for the first player, and how many positions it took."""
    spaces = rules.columns * rules.rows
    if spaces > MOST_SPACES or rules.columns > MOST_COLUMNS:
        quote = QUOTED.get(rules)
        known = f" It is {_WORTH[quote.value]}, according to {quote.source}." if quote else ""
        raise UnsolvableError(
            f"a tower of {rules.columns}x{rules.rows} is too large to solve: the limit is "
            f"{MOST_SPACES} spaces and {MOST_COLUMNS} columns.{known} For one that can be solved, "
            "run: cranium shelf solve connect-o-round --columns 6 --rows 5",
            advice="",
        )
    scratch = Scratch.of(rules, min(max(spaces - 10, 12), 23), np.zeros(1, np.int64))
    search(rules.shape, scratch, 0, 0, 0, -1, 1)  # compiles on the caller's thread, which times it
    # Up to symmetry, from the middle outwards.
    columns = [0] if rules.wrap else range((rules.columns - 1) // 2, -1, -1)
    questions = [(value, column) for value in (1, 0) for column in columns]

    def reaches(value: int, column: int, *_: int) -> bool:
        reply = dropped(0, 0, rules.space(column, 0))
        return -search(rules.shape, scratch, *reply, TO_THE_END, -value, 1 - value) >= value

    for asked, (value, column) in enumerate(questions):
        ask, stop = partial(reaches, value, column), partial(scratch.halt.fill, 1)
        answers = list(pool.in_chunks(ask, range(1), 1, cancel, stop))
        if not answers:
            raise CancelledError
        if answers[0]:
            return value, int(scratch.meter[NODES])
        progress((asked + 1) / len(questions))
    return -1, int(scratch.meter[NODES])
