"""The solver's kernels: one backward pass over all positions.

A place never decreases, so a position's values need only those of positions further on, and its
own. Seat t's turn either leaves the position (chance l, worth c in all) or passes play unchanged
(chance r), once the turns that it simply takes again are divided out:

    V[t] = c[t] + r[t] V[t + 1]        V[0] = sum(R[t] c[t]) / sum(R[t] l[t]),  R[t] = r[0]...r[t-1]

Teams that optimise start from their fallback plan, and switch while that gains more than `TIE`.

`values[row, seat to play]` holds four win chances and the expected number of turns left. Rows go
by *diagonal*, the sum of the first two places, modulo `depth`. The blocks of a diagonal do not
depend on each other, so threads share them; and no move crosses more than eight diagonals, so nine
are enough to reach the start. The last four rows are the teams' wins.
"""

from typing import Any

import numpy as np
from numba import uint64

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.plan import Words
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_LIGHTS, MAX_TEAMS, PLANET
from cranium.engine.solver.branches import EVEN, Branches, situation_of

TURNS = MAX_TEAMS  # the channel after the win chances
CHANNELS = TURNS + 1
LEAST_DEPTH = 9
TIE = 1e-12
ROUNDS = 24  # with three or more optimising teams, best replies can go round in a circle

Value = tuple[float, float, float, float, float]
Spot = Any  # a record of the type below: the position in hand

SPOT = np.dtype(
    [
        *((field, "i8", MAX_TEAMS) for field in ("places", "words", "fallbacks")),
        ("offsets", "i8", (MAX_TEAMS, LEAST_DEPTH)),  # in rows, by mover and places gained
        *((field, "i8") for field in ("row", "wins_at", "depth", "stuck")),
        ("situations", "u8", MAX_TEAMS),
        ("onward", "f8", (MAX_TEAMS, CHANNELS)),
        *((field, "f8", MAX_TEAMS) for field in ("leaves", "passes")),
        ("worth", "f8", (MAX_LIGHTS + 1, 4)),  # of each pick, by lights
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
                spot.row = block + third * fourths + fourth
                index = ((first * won + second) * thirds + third) * fourths + fourth
                _take_up(table, spot, plans, index, len(values) - MAX_TEAMS)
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
                            stale |= _improve_stays(table, spot, values, seat)
                            stale |= _improve_picks(table, spot, values, seat)
                            plans[seat, index] = spot.words[seat]
                    if not stale:
                        break


@shared
def _enter_block(table: Branches, spot: Spot, first: int, second: int) -> int:
    teams, won, depth = table.teams, table.spaces + ALL_CARDS, spot.depth
    spot.places[0], spot.places[1] = first, second
    size = 1 if teams == 2 else won if teams == 3 else won * won
    diagonal = (first + second) % depth
    for gain in range(LEAST_DEPTH):
        on = (gain if diagonal + gain < depth else gain - depth) * won * size
        spot.offsets[0, gain], spot.offsets[1, gain] = on + gain * size, on
        spot.offsets[2, gain], spot.offsets[3, gain] = gain * (won if teams > 3 else 1), gain
    return int((diagonal * won + first) * size)


@shared
def _take_up(table: Branches, spot: Spot, plans: Words, index: int, wins_at: int) -> None:
    spot.wins_at = wins_at
    for seat in range(table.teams):
        spot.words[seat] = spot.fallbacks[seat] = plans[seat, uint64(index)]
        spot.situations[seat] = situation_of(table, spot.places[seat])


@shared
def _follow(table: Branches, spot: Spot, seat: int, branch: int) -> tuple[int, int, float]:
    """The row that a branch leads to, who plays next, and the chance that its mover stays."""
    situation = spot.situations[seat]
    mover, bit = table.mover[seat, situation, branch], table.stay[seat, situation, branch]
    place = spot.places[mover]
    gain = table.gain[situation, branch, uint64(place)]
    won = place + gain == table.spaces + ALL_CARDS
    row = spot.wins_at + mover if won else spot.row + spot.offsets[mover, gain]
    stays = 0.0
    if bit and spot.situations[mover] == PLANET:
        stays = 0.5 if table.even[mover] else 1.0 if spot.words[mover] & bit else 0.0
    return row, table.follower[seat, situation, branch], stays


@shared
def _chance(table: Branches, spot: Spot, seat: int, branch: int) -> float:
    situation = spot.situations[seat]
    pick = plan.pick(spot.words[seat], table.lights[situation, branch])
    return float(table.chance[seat, situation, branch, uint64(EVEN if table.even[seat] else pick)])


@shared
def _sum_turn(table: Branches, spot: Spot, values: Floats, seat: int) -> None:
    """Work out l, r and c for one seat. The five channels are kept in registers."""
    leaves = passes = a = b = c = d = 0.0
    turns = 1.0
    for branch in range(uint64(table.count[spot.situations[seat]])):
        row, follower, stays = _follow(table, spot, seat, branch)
        chance = _chance(table, spot, seat, branch) * (1 - stays)
        if row == spot.row:
            passes += chance if follower != seat else 0.0
        elif chance > 0:  # 0 times the infinite length of a stuck game is not a number
            value = values[uint64(row), follower]
            a, b = a + chance * value[0], b + chance * value[1]
            c, d = c + chance * value[2], d + chance * value[3]
            turns += chance * value[TURNS]
            leaves += chance
    scale, onward = 1 / (leaves + passes), spot.onward[seat]
    spot.leaves[seat], spot.passes[seat], onward[TURNS] = (
        leaves * scale,
        passes * scale,
        turns * scale,
    )
    onward[0], onward[1], onward[2], onward[3] = a * scale, b * scale, c * scale, d * scale


@shared
def _close_cycle(spot: Spot, values: Floats, teams: int) -> None:
    here, leaves = values[uint64(spot.row)], 0.0
    value = (0.0, 0.0, 0.0, 0.0, 0.0)
    for seat in range(teams - 1, -1, -1):
        leaves = spot.leaves[seat] + spot.passes[seat] * leaves
        value = _then(spot, seat, value, 1.0)
    spot.stuck, scale = leaves == 0, 1 / leaves if leaves else 1.0
    if spot.stuck:
        value = (0.0, 0.0, 0.0, 0.0, np.inf)
    for seat in range(teams - 1, -1, -1):
        value, scale = _then(spot, seat, value, scale), 1.0
        for channel in range(CHANNELS):
            here[uint64(seat), channel] = value[channel]


@shared
def _then(spot: Spot, seat: int, then: Value, scale: float) -> Value:
    """c + r V, where V is `scale` times `then`."""
    c, r = spot.onward[uint64(seat)], spot.passes[uint64(seat)] * scale
    turns = c[TURNS] + (r * then[TURNS] if r > 0 else 0.0)
    return c[0] + r * then[0], c[1] + r * then[1], c[2] + r * then[2], c[3] + r * then[3], turns


@shared
def _own(spot: Spot, values: Floats, row: int, follower: int, seat: int) -> float:
    """A team's chance, except that standing still for ever counts as worse than losing."""
    if spot.stuck and row == spot.row:
        return -1.0
    return float(values[uint64(row), uint64(follower), uint64(seat)])


@shared
def _weigh_picks(table: Branches, spot: Spot, values: Floats, seat: int) -> None:
    situation, last = spot.situations[seat], MAX_LIGHTS + 1
    a = b = c = d = 0.0
    for branch in range(uint64(table.count[situation])):
        row, follower, stays = _follow(table, spot, seat, branch)
        own = _own(spot, values, row, follower, seat)
        if stays:
            own += stays * (_own(spot, values, spot.row, follower, seat) - own)
        given, lights = table.given[seat, situation, branch], table.lights[situation, branch]
        if lights != last:
            a, b, c, d, last = 0.0, 0.0, 0.0, 0.0, lights
        a, b, c, d = a + given[0] * own, b + given[1] * own, c + given[2] * own, d + given[3] * own
        worth = spot.worth[lights]
        worth[0], worth[1], worth[2], worth[3] = a, b, c, d


@shared
def _improve_picks(table: Branches, spot: Spot, values: Floats, seat: int) -> int:
    """Switch to better wilds and Finale decks. Returns the seat's bit if its turn has changed."""
    _weigh_picks(table, spot, values, uint64(seat))
    situation, word = spot.situations[seat], spot.words[seat]
    shown = table.lights[situation]
    for lights in range(int(shown[0]), int(shown[table.count[situation] - 1]) + 1):
        worth, best = spot.worth[lights], plan.pick(spot.fallbacks[seat], lights)
        for character in range(4):
            if table.legal[situation] >> character & 1 and worth[character] > worth[best] + TIE:
                best = character
        if worth[best] > worth[plan.pick(word, lights)] + TIE:
            word = plan.with_pick(word, lights, best)
    changed, spot.words[seat] = word != spot.words[seat], word
    return int(changed) << seat


@shared
def _improve_stays(table: Branches, spot: Spot, values: Floats, seat: int) -> int:
    """Switch between moving and staying. Returns a bit for each rival whose turn has changed."""
    changed = 0
    for drawer in range(table.teams if spot.situations[seat] == PLANET else 0):
        situation = spot.situations[drawer]
        for branch in range(table.count[situation]):
            bit = table.stay[drawer, situation, branch]
            if bit and table.mover[drawer, situation, branch] == seat:
                row, follower, _ = _follow(table, spot, drawer, branch)
                gain = _own(spot, values, spot.row, follower, seat) - values[row, follower, seat]
                if gain < -TIE if spot.words[seat] & bit else gain > TIE:
                    spot.words[seat] ^= bit
                    changed |= 1 << drawer
    return changed


@shared
def _visit(table: Branches, spot: Spot, plans: Words, index: int) -> None:
    """Take up the position with this index in `plans`, where every diagonal was kept."""
    won, rest, positions = table.spaces + ALL_CARDS, index, plans.shape[1]
    for seat in range(table.teams - 1, -1, -1):
        rest, spot.places[seat] = divmod(rest, won)
    block = _enter_block(table, spot, spot.places[0], spot.places[1])
    spot.row = block + index % (positions // (won * won))
    _take_up(table, spot, plans, index, positions)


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
    for i, index in enumerate(indices):
        _visit(table, spot, plans, index)
        _weigh_picks(table, spot, values, seat)
        for lights in range(MAX_LIGHTS + 1):
            for character in range(4):
                worth[i, lights, character] = spot.worth[lights, character]


@kernel
def list_steps(table: Branches, spot: Spot, plans: Words, states: Ints, chances: Floats) -> None:
    """The Markov chain: `[state, branch, stayed]` gives the next state and its chance.

    A state is row * teams + seat.
    """
    teams, positions = table.teams, plans.shape[1]
    for index in range(positions):
        _visit(table, spot, plans, index)
        for seat in range(teams):
            state = spot.row * teams + seat
            for branch in range(table.count[spot.situations[seat]]):
                row, follower, stays = _follow(table, spot, seat, branch)
                chance = _chance(table, spot, seat, branch)
                states[state, branch, 0], states[state, branch, 1] = row * teams + follower, state
                chances[state, branch, 0] = chance * (1 - stays)
                chances[state, branch, 1] = chance * stays
