"""The master: a tree search over what its seat can know.

Each playout deals the hidden cards afresh. A node is an information set, named by a hash of all
that the seat has seen since the search began, so it cannot plan on a card that it would not know.
The rival, and the seat itself once it leaves the tree, play as `greedy` does.
"""

import math
from typing import NamedTuple

import numpy as np

from cranium.agents.shelf.crystal_clans.greedy import favourite, rate, strength
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import word
from cranium.engine.shelf.compiled import Record, size
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.moves import MOST_MOVES
from cranium.engine.shelf.crystal_clans.rules import play

HORIZON = 20  # moves in a playout, after which the position is judged
BRANCHES = 1 << 14  # the tree's room: several times the playouts
CURIOSITY = 0.25
SEEN, IMAGINED = range(2)


class Scratch(NamedTuple):
    """Kernels allocate nothing. A branch of the tree is a move from a node."""

    states: Record
    moves: Ints
    ratings: Ints
    path: Ints
    names: Ints
    visits: Floats
    wins: Floats

    @classmethod
    def new(cls) -> "Scratch":
        lists = (np.zeros(n, np.int64) for n in (MOST_MOVES, MOST_MOVES, HORIZON, BRANCHES))
        moves, ratings, path, names = lists
        return cls(np.zeros(2, s.STATE), moves, ratings, path, names, *np.zeros((2, BRANCHES)))


# Kernels of their own, so that each is compiled once however often it is called.
rate_moves, play_move = kernel(rate), kernel(play)


@shared
def _judge(state: Record, seat: int) -> float:
    """A guess at the chance of winning, from a lead that is measured in initiative."""
    if state.winner != s.NOBODY:
        return 1.0 if state.winner == seat else 0.0
    lead = -1.0 * state.token
    for side in range(2):
        worth = 18.0 * size(state.crystals[side]) + 0.5 * state.in_hand[side]
        worth += 0.3 * size(state.pile[side]) + 3 * size(
            s.controlled(state, side) & s.CRYSTAL_ZONES
        )
        for zone in range(s.ZONES):
            worth += strength(state, side, zone, 7) * (0.4 if zone == s.home(side) else 0.6)
        lead += worth * (1 - 2 * side)
    return 1 / (1 + math.exp(lead * (2 * seat - 1) / 16))


@shared
def _branch(tree: Scratch, name: int) -> int:
    """Where that branch is kept, or would be."""
    place = name & BRANCHES - 1
    while tree.visits[place] and tree.names[place] != name:
        place = place + 1 & BRANCHES - 1
    return place


@shared
def _explore(tree: Scratch, node: int, found: int, visits: float, usual: float) -> int:
    """The move that is most promising or least tried. Those that look poor are tried late."""
    top, best, highest = tree.ratings[0], 0, -1.0
    for index in range(found):
        top = max(top, tree.ratings[index])
    for index in range(found):
        place = _branch(tree, word(node, tree.moves[index]))
        tried, appeal = tree.visits[place], 1 / (1 + (top - tree.ratings[index]) / 12)
        promise = (tree.wins[place] + usual - 0.1 * (1 - appeal)) / (tried + 1)
        promise += CURIOSITY * appeal * math.sqrt(visits + 1) / (tried + 1) / 2
        if promise > highest:
            best, highest = tree.moves[index], promise
    return best


@shared
def _observed(state: Record, seat: int) -> int:
    """Differs with the cards that the seat has drawn, and with those that have been shown."""
    name = word(word(state.discards[0], state.discards[1]), state.pile[seat])
    return word(word(name, state.bag), state.token)


@kernel
def search(tree: Scratch, playouts: int, luck: int) -> int:
    """The move for whoever is to move in `tree.states[SEEN]`, which it hides for itself."""
    seat = s.mover(tree.states[SEEN])
    s.hide(tree.states[SEEN], seat)
    for place in range(BRANCHES):
        tree.visits[place] = tree.wins[place] = 0
    total, best, most = 0.5, 0, 0.0
    for playout in range(playouts):
        tree.states[IMAGINED] = tree.states[SEEN]
        state, key = tree.states[IMAGINED], word(luck, playout)
        s.imagine(state, 1 - seat, key)
        node, depth, first, visits, usual = 0, 0, 0, 1.0 * playout, total / (playout + 1)
        for step in range(HORIZON):
            found = rate_moves(state, tree.moves, tree.ratings)
            if s.mover(state) == seat and (visits or not step):
                move = _explore(tree, node, found, visits, usual)
                first = first if step else move
                place = _branch(tree, word(node, move))
                tree.names[place], tree.path[depth] = word(node, move), place
                visits, depth = tree.visits[place], depth + 1
                usual = (tree.wins[place] + usual) / (visits + 1)
            else:
                move = favourite(tree.moves, tree.ratings, found, word(key, -1 - step))
            play_move(state, move)
            node = word(word(node, move), _observed(state, seat))
            if state.phase == s.OVER:
                break
        result = _judge(state, seat)
        total += result
        for step in range(depth):
            tree.visits[tree.path[step]] += 1
            tree.wins[tree.path[step]] += result
        if tree.visits[tree.path[0]] > most:
            best, most = first, tree.visits[tree.path[0]]
    return best
