"""The solver's kernels: one backward pass over all positions.

A place never decreases, so a position's values need only those of positions further on, and its
own. Seat t's turn either leaves the position (chance l, worth c in all) or passes play unchanged
(chance r), once the turns that it simply takes again are divided out:

    V[t] = c[t] + r[t] V[t + 1]        V[0] = sum(R[t] c[t]) / sum(R[t] l[t]),  R[t] = r[0]...r[t-1]

Teams that optimise start from their fallback plan, and switch while that gains more than `TIE`.

`values[row, seat to play]` holds four win chances and the expected number of turns left. Rows go
by *diagonal*, the sum of the first two places, modulo `depth`. The blocks of a diagonal do not
depend on each other, so threads share them; and no move crosses more than eight diagonals, so nine
are enough to reach the start. The last four rows are the teams' wins. The kernels get `values`
flattened, and know a row by the index at which it starts.
"""

from typing import Any

import numpy as np
from numba import int64, uint64

from cranium.engine import quads, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.plan import Words
from cranium.engine.jit import kernel, shared
from cranium.engine.quads import Quad
from cranium.engine.rules import ALL_CARDS, MAX_LIGHTS, MAX_TEAMS, PLANET
from cranium.engine.solver.branches import MAY_STAY, WINS, Branches

TURNS = MAX_TEAMS  # the channel after the win chances
CHANNELS = TURNS + 1
LEAST_DEPTH = 9
TIE = 1e-12
ROUNDS = 24  # with three or more optimising teams, best replies can go round in a circle
_AHEAD = 120  # the pass runs backwards through many rows at once, which processors do not foresee

Step = tuple[int, float]
Spot = Any  # a record of the type below: the position in hand

SPOT = np.dtype(
    [
        *((field, "i8", MAX_TEAMS) for field in ("words", "fallbacks")),
        *((field, "u4", MAX_TEAMS) for field in ("places", "situations")),
        ("offsets", "i8", (MAX_TEAMS, MAY_STAY)),  # to the row after a move, by mover and gain
        *((field, "i8") for field in ("row", "depth", "stuck")),
        ("onward", "f8", (MAX_TEAMS, CHANNELS)),
        *((field, "f8", MAX_TEAMS) for field in ("leaves", "passes")),
        # By seat, lights and pick: what its moves are worth to that team, and the chances that
        # nobody moves and it passes play or plays again.
        *((field, "f8", (MAX_TEAMS, MAX_LIGHTS + 1, 4)) for field in ("moved", "passed", "again")),
        ("worth", "f8", 4),  # of each pick
    ],
    align=True,
)


def new_spot(depth: int) -> Spot:
    spot = np.zeros(1, (np.record, SPOT))[0]
    spot.depth = depth
    return spot


@kernel
def solve_blocks(
    table: Branches, spot: Spot, plans: Words, values: Floats, blocks: Ints, begin: int, step: int
) -> None:
    """Solve every `step`th of `blocks`, each the first two teams' places.

    The optimising teams' choices are written into `plans`.
    """
    teams, won = table.teams, table.spaces + ALL_CARDS
    thirds, fourths = won if teams > 2 else 1, won if teams > 3 else 1
    for entry in range(begin, len(blocks), step):
        first, second = blocks[entry, 0], blocks[entry, 1]
        block = _enter_block(table, spot, first, second)
        for third in range(thirds - 1, -1, -1):
            for fourth in range(fourths - 1, -1, -1):
                spot.places[2], spot.places[3] = third, fourth
                index = ((first * won + second) * thirds + third) * fourths + fourth
                _take_up(table, spot, plans, values, index, block + third * fourths + fourth)
                _solve_position(table, spot, values)
                for seat in range(teams):
                    plans[seat, uint64(index)] = spot.words[seat]
                    quads.prefetch(plans[seat], index - _AHEAD)
                    quads.prefetch(values, spot.row + seat * CHANNELS - _AHEAD)


@shared
def _solve_position(table: Branches, spot: Spot, values: Floats) -> None:
    teams = table.teams
    stale = (1 << teams) - 1
    for round_ in range(ROUNDS + 1):
        for seat in range(teams):
            if stale >> seat & 1:
                _sum_turn(table, spot, values, uint64(seat))
        _close_cycle(spot, values, teams)
        stale = 0
        for seat in range(teams if round_ < ROUNDS else 0):
            # At first all switch at once. Then one at a time, which for two must end.
            if table.optimises[seat] and not (stale and round_ > 1):
                if spot.situations[seat] == PLANET:
                    stale |= _improve_stays(table, spot, values, uint64(seat))
                stale |= _improve_picks(table, spot, values, uint64(seat))
        if not stale:
            break


@shared
def _enter_block(table: Branches, spot: Spot, first: int, second: int) -> int:
    """Gives the number of the block's first row."""
    teams, won, depth = table.teams, table.spaces + ALL_CARDS, spot.depth
    spot.places[0], spot.places[1] = first, second
    size = 1 if teams == 2 else won if teams == 3 else won * won
    diagonal, width = (first + second) % depth, teams * CHANNELS
    for gain in range(LEAST_DEPTH):
        on, along = (gain if diagonal + gain < depth else gain - depth) * won * size, gain * width
        spot.offsets[0, gain], spot.offsets[1, gain] = on * width + along * size, on * width
        spot.offsets[2, gain], spot.offsets[3, gain] = along * (won if teams > 3 else 1), along
    return int((diagonal * won + first) * size)


@shared
def _take_up(
    table: Branches, spot: Spot, plans: Words, values: Floats, index: int, row: int
) -> None:
    width = table.teams * CHANNELS
    spot.row = row * width
    for seat in range(table.teams):
        spot.words[seat] = spot.fallbacks[seat] = plans[seat, uint64(index)]
        spot.situations[seat] = table.situation[spot.places[seat]]
        spot.offsets[seat, WINS] = len(values) + (seat - MAX_TEAMS - row) * width


@shared
def _follow(table: Branches, spot: Spot, seat: int, situation: int, branch: int) -> Step:
    """Where the values are after a branch's move, and the chance that it is not made."""
    mover, follower = table.mover[seat, situation, branch], table.follower[seat, situation, branch]
    gain, here = table.gain[situation, branch, spot.places[mover]], spot.row + follower * CHANNELS
    if not gain:
        return here, 1.0
    if gain < MAY_STAY:
        return here + spot.offsets[mover, gain], 0.0
    stays = spot.words[mover] & table.stay[seat, situation, branch] != 0
    return here + spot.offsets[mover, gain - MAY_STAY], 0.5 if table.even[mover] else 1.0 * stays


@shared
def _sum_turn(table: Branches, spot: Spot, values: Floats, seat: int) -> None:
    """Work out l, r and c for one seat, and on the way all that weighing its picks needs."""
    situation, wins = spot.situations[seat], quads.zero()
    leaves, passes, turns = 0.0, 0.0, 1.0
    for lights in range(table.fewest[situation], table.most[situation] + 1):
        pick, starts = uint64(plan.pick(spot.words[seat], lights)), table.starts[situation]
        idle, moved = table.idle[seat, situation, lights], quads.zero()
        passed, again, passes = quads.load(idle), quads.load(idle, 4), passes + idle[2, pick]
        for branch in range(starts[lights], starts[lights + 1]):
            after, stays = _follow(table, spot, seat, situation, branch)
            chance = table.chance[seat, situation, branch, pick]
            given = quads.load(table.given[seat, situation, branch])
            if stays:
                if table.follower[seat, situation, branch] == seat:
                    again = again + stays * given
                else:
                    passed, passes = passed + stays * given, passes + stays * chance
                if stays == 1:
                    continue
                chance, given = chance * (1 - stays), given - stays * given
            quads.prefetch(values, after - _AHEAD)
            moved = moved + values[uint64(after) + seat] * given
            wins, leaves = wins + chance * quads.load(values, after), leaves + chance
            more = chance * values[uint64(after + TURNS)]
            turns += more if more > 0 else 0.0  # 0 times a stuck game's length is not a number
        quads.store(spot.moved[seat, lights], moved)
        quads.store(spot.passed[seat, lights], passed)
        quads.store(spot.again[seat, lights], again)
    scale = 1 / (leaves + passes)
    spot.leaves[seat], spot.passes[seat] = leaves * scale, passes * scale
    quads.store(spot.onward[seat], scale * wins)
    spot.onward[seat, TURNS] = turns * scale


@shared
def _close_cycle(spot: Spot, values: Floats, teams: int) -> None:
    """Go round once to find V[0], and again for the other seats."""
    wins, turns, leaves = quads.zero(), 0.0, 0.0
    for seat in range(teams - 1, -1, -1):
        leaves = spot.leaves[uint64(seat)] + spot.passes[uint64(seat)] * leaves
        wins, turns = _then(spot, uint64(seat), wins, turns, 1.0)
    spot.stuck, scale = leaves == 0, 1 / leaves if leaves else 1.0
    if spot.stuck:
        wins, turns = quads.zero(), np.inf
    for seat in range(teams - 1, -1, -1):
        wins, turns = _then(spot, uint64(seat), wins, turns, scale)
        here, scale = spot.row + seat * CHANNELS, 1.0
        quads.store(values, wins, here)
        values[uint64(here + TURNS)] = turns


@shared
def _then(spot: Spot, seat: int, wins: Quad, turns: float, scale: float) -> tuple[Quad, float]:
    """c + r V, where V is `scale` times these win chances and turns."""
    c, r = spot.onward[seat], spot.passes[seat] * scale
    return quads.load(c) + r * wins, c[TURNS] + (r * turns if r > 0 else 0.0)


@shared
def _here(spot: Spot, values: Floats, follower: int, seat: int) -> float:
    """A team's chance if nobody moves. Standing still for ever counts as worse than losing."""
    return -1.0 if spot.stuck else values[uint64(spot.row + follower * CHANNELS) + seat]


@shared
def _unmoved(table: Branches, spot: Spot, values: Floats, seat: int) -> tuple[float, float]:
    """A team's chance if its turn moves nobody: when it passes play, and when it plays again."""
    me = int64(seat)
    follower = rules.next_seat(me, table.teams)
    return _here(spot, values, follower, seat), _here(spot, values, me, seat)


@shared
def _worth(spot: Spot, seat: int, lights: int, unmoved: tuple[float, float]) -> Quad:
    """A team's chance after each pick."""
    worth = quads.load(spot.moved[seat, lights]) + unmoved[0] * quads.load(
        spot.passed[seat, lights]
    )
    return worth + unmoved[1] * quads.load(spot.again[seat, lights])


@shared
def _improve_picks(table: Branches, spot: Spot, values: Floats, seat: int) -> int:
    """Switch to better wilds and Finale decks. Returns the seat's bit if its turn has changed."""
    situation, worth, changed = spot.situations[seat], spot.worth, 0
    unmoved = _unmoved(table, spot, values, seat)
    for lights in range(table.fewest[situation], table.most[situation] + 1):
        quad = _worth(spot, seat, lights, unmoved)
        quads.store(worth, quad)
        enough = worth[uint64(plan.pick(spot.words[seat], lights))] + TIE
        if quads.less(enough, quad):
            best = plan.pick(spot.fallbacks[seat], lights)
            for character in range(4):
                if table.legal[situation] >> character & 1 and worth[character] > worth[best] + TIE:
                    best = character
            if worth[best] > enough:
                spot.words[seat], changed = plan.with_pick(spot.words[seat], lights, best), 1
    return changed << seat


@shared
def _improve_stays(table: Branches, spot: Spot, values: Floats, seat: int) -> int:
    """Switch between moving and staying. Returns a bit for each rival whose turn has changed."""
    changed = 0
    for drawer in range(table.teams):
        situation = spot.situations[drawer]
        for branch in range(table.starts[situation, -1]):
            bit = table.stay[drawer, situation, branch]
            if bit and table.mover[drawer, situation, branch] == seat:
                after, _ = _follow(table, spot, uint64(drawer), situation, branch)
                follower = table.follower[drawer, situation, branch]
                gain = _here(spot, values, follower, seat) - values[uint64(after) + seat]
                if gain < -TIE if spot.words[seat] & bit else gain > TIE:
                    spot.words[seat] ^= bit
                    changed |= 1 << drawer
    return changed


@shared
def _visit(table: Branches, spot: Spot, plans: Words, values: Floats, index: int) -> None:
    """Take up the position with this index in `plans`, where every diagonal was kept."""
    won, rest, positions = table.spaces + ALL_CARDS, index, plans.shape[1]
    for seat in range(table.teams - 1, -1, -1):
        rest, spot.places[seat] = divmod(rest, won)
    block = _enter_block(table, spot, int64(spot.places[0]), int64(spot.places[1]))
    _take_up(table, spot, plans, values, index, block + index % (positions // (won * won)))


@kernel
def weigh_picks(
    table: Branches,
    spot: Spot,
    plans: Words,
    values: Floats,
    seat: int,
    indices: Ints,
    worth: Floats,
) -> None:
    """`worth[i, lights, character]`: the seat's chance after that pick in position `indices[i]`."""
    for i in range(len(indices)):
        _visit(table, spot, plans, values, indices[i])
        _sum_turn(table, spot, values, uint64(seat))
        situation, unmoved = spot.situations[seat], _unmoved(table, spot, values, uint64(seat))
        for lights in range(table.fewest[situation], table.most[situation] + 1):
            quads.store(worth[i, lights], _worth(spot, uint64(seat), lights, unmoved))


@kernel
def list_steps(
    table: Branches, spot: Spot, plans: Words, values: Floats, states: Ints, chances: Floats
) -> None:
    """The Markov chain: `[state, branch, stayed]` gives the next state and its chance.

    States are numbered as they lie in `values`.
    """
    for index in range(plans.shape[1]):
        _visit(table, spot, plans, values, index)
        for seat in range(table.teams):
            first, situation = spot.row // CHANNELS, spot.situations[seat]
            for branch in range(table.count[situation]):
                after, stays = _follow(table, spot, uint64(seat), situation, branch)
                pick = plan.pick(spot.words[seat], int64(table.lights[situation, branch]))
                state, chance = first + seat, table.chance[seat, situation, branch, pick]
                states[state, branch, 0] = after // CHANNELS
                states[state, branch, 1] = first + table.follower[seat, situation, branch]
                chances[state, branch, 0] = chance * (1 - stays)
                chances[state, branch, 1] = chance * stays
