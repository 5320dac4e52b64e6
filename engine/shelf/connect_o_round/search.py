"""Alpha-beta search of a tower: to the end for the solver, and to a horizon for the bots.

It tries only moves that do not lose at once, those that make most threats first, and remembers
positions in a table in which the turnings and the mirror image of a tower are one entry. The stack
is explicit because numba cannot cache a recursive function.
"""

from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.shelf.compiled import Record, layout, lowest, size
from cranium.engine.shelf.connect_o_round.rules import (
    BITS,
    ConnectORound,
    Shape,
    dropped,
    fourths,
    has_line,
    landings,
)

WIN = 1000  # a score between -WIN and WIN is a draw's 0, or a guess at the horizon
GAVE_UP = 9999
NODES, LIMIT, STAMP = range(3)

_SYMMETRY_UNTIL = 14  # tokens; later, twins are too rare to be worth looking for
_AT_LEAST, _AT_MOST = 1, 2
_FRAME = layout(mine=(), taken=(), key=(), alpha=(), beta=(), raised=(), waiting=(), queue=12)


class Scratch(NamedTuple):
    """One thread's working memory. Only entries with the present stamp count as remembered."""

    table: Ints
    stack: Record
    worth: Ints  # how many lines pass through each space
    meter: Ints
    halt: Ints  # set from another thread to make the search give up

    @classmethod
    def of(cls, rules: ConnectORound, table_bits: int, halt: Ints) -> "Scratch":
        worth = (np.array(rules.lines, np.int64)[:, None] >> np.arange(BITS) & 1).sum(axis=0)
        table = np.zeros((1 << table_bits, 2), np.int64)
        return cls(table, np.zeros(BITS, _FRAME), worth, np.array([0, 2**62, 1]), halt)


@shared
def _key(shape: Shape, mine: int, taken: int) -> int:
    key = mine + taken
    if size(taken) > _SYMMETRY_UNTIL:
        return key
    column, last = (1 << shape.height) - 1, (shape.columns - 1) * shape.height
    mirrored = 0
    for index in range(shape.columns):
        mirrored = mirrored << shape.height | key >> index * shape.height & column
    least = min(key, mirrored)
    for _ in range(shape.wrap * (shape.columns - 1)):
        key = key >> shape.height | (key & column) << last
        mirrored = mirrored >> shape.height | (mirrored & column) << last
        least = min(least, key, mirrored)
    return least


@shared
def _promise(shape: Shape, worth: Ints, tokens: int, taken: int, seat: int) -> int:
    """A guess at a side's strength. As the tower fills, alternate rows fall to each player."""
    threats = fourths(shape, tokens) & ~taken
    own_rows = shape.bottom * (0x555 << seat & (1 << shape.height) - 1)
    score = 10 * size(threats) + 15 * size(threats & own_rows)
    while tokens:
        score += worth[lowest(tokens)]
        tokens &= tokens - 1
    return score


@shared
def _ceiling(shape: Shape, mine: int, taken: int) -> int:
    """A score that the player to move cannot beat.

    If every column has an even number of spaces left, the other player can answer each token with
    one on top of it, and so take every second row.
    """
    empty = shape.spaces ^ taken
    firsts = shape.spaces & shape.bottom * (0x555 << 1 - shape.height % 2 & (1 << shape.height) - 1)
    if landings(shape, taken) & ~firsts:
        return WIN if has_line(shape, mine | empty) else 0
    if has_line(shape, mine | empty & firsts):
        return WIN
    return -WIN if has_line(shape, mine ^ taken | empty & ~firsts) else 0


@shared
def _queue(shape: Shape, worth: Ints, frame: Record, moves: int) -> None:
    """Sort the moves into the frame, the best last."""
    waiting, several = 0, moves & moves - 1
    while moves:
        space = lowest(moves)
        moves &= moves - 1
        threats = size(fourths(shape, frame.mine | 1 << space) & ~frame.taken) if several else 0
        entry, place = threats << 12 | worth[space] << 6 | space, waiting
        while place and frame.queue[place - 1] > entry:
            frame.queue[place] = frame.queue[place - 1]
            place -= 1
        frame.queue[place] = entry
        waiting += 1
    frame.waiting = waiting


@kernel
def search(
    shape: Shape, scratch: Scratch, mine: int, taken: int, depth: int, low: int, high: int
) -> int:
    """The score for the player to move, or a bound on it if it is not between `low` and `high`."""
    table, stack, worth, meter, halt = scratch
    if has_line(shape, mine ^ taken):
        return -WIN
    if fourths(shape, mine) & landings(shape, taken):
        return WIN  # below here it cannot happen, since no move that allows it is tried
    empty = size(shape.spaces ^ taken)
    depth, ply, alpha, beta = min(depth, empty), 0, low, high
    shift, slots = 64 - size(len(table) - 1), len(table) - 1
    while True:
        meter[NODES] += 1
        if meter[NODES] > meter[LIMIT] or halt[0]:
            return GAVE_UP
        theirs, moves = mine ^ taken, landings(shape, taken)
        danger = fourths(shape, theirs) & ~taken
        forced = moves & danger
        moves = (forced if forced else moves) & ~(danger >> 1)
        score = GAVE_UP
        if empty > ply and (forced & forced - 1 or not moves):
            score = -WIN
        elif empty - ply <= 2:
            score = 0
        elif depth == empty and _ceiling(shape, mine, taken) <= alpha:
            score = alpha
        elif ply >= depth:
            seat = size(taken) % 2
            score = _promise(shape, worth, mine, taken, seat)
            score -= _promise(shape, worth, theirs, taken, 1 - seat)
        else:
            key = _key(shape, mine, taken)
            slot = key * 0x1E3779B97F4A7C15 >> shift & slots
            entry = table[slot, 1]
            if table[slot, 0] == key and entry >> 20 == meter[STAMP]:
                known = (entry >> 8 & 0xFFF) - WIN
                if (entry >> 2 & 63 >= depth - ply or abs(known) == WIN) and (
                    (entry & _AT_LEAST and known >= beta) or (entry & _AT_MOST and known <= alpha)
                ):
                    score = known
            if score == GAVE_UP:
                frame = stack[ply]
                frame.mine, frame.taken, frame.key = mine, taken, key
                frame.alpha, frame.beta, frame.raised = alpha, beta, 0
                _queue(shape, worth, frame, moves)

        while score != GAVE_UP:  # hand the score up, until a position has a move left to try
            if not ply:
                return score
            ply -= 1
            frame = stack[ply]
            if -score > frame.alpha:
                frame.alpha, frame.raised = -score, _AT_LEAST
            score = GAVE_UP
            if frame.alpha >= frame.beta or not frame.waiting:
                score = frame.alpha
                bound = frame.raised | (_AT_MOST if score < frame.beta else 0)
                slot = frame.key * 0x1E3779B97F4A7C15 >> shift & slots
                table[slot, 0] = frame.key
                table[slot, 1] = meter[STAMP] << 20 | score + WIN << 8 | depth - ply << 2 | bound

        frame = stack[ply]
        frame.waiting -= 1
        mine, taken = dropped(frame.mine, frame.taken, frame.queue[frame.waiting] & 63)
        ply, alpha, beta = ply + 1, -frame.beta, -frame.alpha
