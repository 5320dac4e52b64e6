"""One turn in every lane, as short passes without branches.

One game at a time is limited by branch misses. Here the arithmetic is vectorised, and only table
look-ups stay scalar. The passes hold no rules: they apply those of `rules` and `chance`.

To stay vectorised, a loop reads the scalars in `lanes` before it starts, and looks nothing up. Its
widest field sets how many lanes a vector takes, so bytes have loops of their own. A pass is
a `kernel`, not `shared`: inlined among the calls to hooks, it would reload its constants every lap.
"""

from numba import uint32
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.np.unsafe.ndarray import to_fixed_tuple

from cranium.engine import chance, luck, rules, simd
from cranium.engine.arrays import Ints
from cranium.engine.chance import CARD_EDGES, SPIN_EDGES
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS
from cranium.engine.selfplay.lanes import GROUND_AT, LANES, PLACES, REACH_AT, Lanes
from cranium.engine.simd import byte, select

_AT_ONCE = 8  # look-ups to a lap of a loop: LLVM unrolls none by itself for some processors


@kernel
def spin(lanes: Lanes) -> None:
    """The face and the lights, and the character: the face's, or else the plan's pick."""
    for i in range(LANES):
        bits = luck.word(lanes.key[i], 0)
        lanes.word[i], lanes.card_limit[i] = bits, chance.card_luck(bits) + 1
    edges = to_fixed_tuple(lanes.spin_edges, SPIN_EDGES)
    for i in range(LANES):
        face, lights = chance.spin(lanes.word[i], edges)
        lanes.word[i] = lights * 8 + face
    for i in range(LANES):
        lanes.entry[i] = lanes.word[i]
    for i in range(LANES):
        face, lights = byte(lanes.entry[i] & 7), byte(lanes.entry[i] >> 3)
        standing = of_seat(lanes.standings, i, lanes.team[i])
        ground = byte(standing >> GROUND_AT & 3)
        lanes.face[i], lanes.ground[i] = face, ground
        lanes.lights[i] = rules.lights_that_count(ground, lights)
        lanes.character[i] = select(rules.has_pick(face, ground), standing & 3, face)


@kernel
def draw_cards(lanes: Lanes) -> None:
    for i in range(LANES):
        row = chance.card_row(lanes.team[i], rules.deck_for(lanes.ground[i]), lanes.character[i])
        lanes.index[i] = lanes.first_edge[i] + byte(row * CARD_EDGES)
    for lap in range(LANES // _AT_ONCE):
        for step in range(_AT_ONCE):
            i = lap * _AT_ONCE + step
            lanes.result[i] = simd.mark_below(lanes.edges, lanes.index[i], lanes.card_limit[i])
    for i in range(LANES):
        result = simd.count_bits(lanes.result[i])
        mover = byte(rules.mover(lanes.team[i], result))
        lanes.result[i], lanes.mover[i], lanes.stayed[i] = result, mover, False
        lanes.before[i] = of_seat(lanes.places, i, mover)
        lanes.standing[i] = of_seat(lanes.standings, i, mover)


@kernel
def move(lanes: Lanes) -> None:
    needs = lanes.finale_needs
    for i in range(LANES):
        before, character = lanes.before[i], byte(lanes.character[i] & 3)
        stop = byte(before + (lanes.standing[i] >> REACH_AT))
        after = rules.place_after(
            before, stop, lanes.ground[i], character, lanes.lights[i], lanes.result[i], needs
        )
        lanes.after[i] = select(lanes.stayed[i], before, after)


@kernel
def pass_on(lanes: Lanes) -> None:
    """Put the mover on its new place, and begin the next turn."""
    for i in range(LANES):
        lanes.entry[i] = of_seat(lanes.plans, i, lanes.mover[i])
    for i in range(LANES):
        lanes.index[i] = lanes.entry[i] * PLACES + lanes.after[i]
    for lap in range(LANES // _AT_ONCE):
        for step in range(_AT_ONCE):
            i = lap * _AT_ONCE + step
            lanes.entry[i] = lanes.standing_at[lanes.index[i]]
    teams, won = byte(lanes.teams), byte(lanes.spaces + ALL_CARDS)
    extra, bonus = lanes.club_extra_turn, lanes.finale_bonus_turn
    for i in range(LANES):
        mover, after = lanes.mover[i], lanes.after[i]
        moved, change = byte(after - lanes.before[i]), byte(lanes.entry[i] ^ lanes.standing[i])
        for seat in range(MAX_TEAMS):
            lanes.places[seat, i] += select(mover == seat, moved, 0)
            lanes.standings[seat, i] ^= select(mover == seat, change, 0)
        team, again = (
            lanes.team[i],
            rules.goes_again(lanes.ground[i], lanes.result[i], extra, bonus),
        )
        lanes.team[i] = select(again, team, rules.next_seat(team, teams))
        lanes.again[i], lanes.ended[i] = again, after == won
    for i in range(LANES):
        keys = luck.tick_keys(lanes.key[i], lanes.first_key[i], lanes.again[i] != 0)
        lanes.key[i], lanes.first_key[i] = keys


@shared
def put_on_start(lanes: Lanes, lane: int, seat: int) -> None:
    lanes.places[seat, lane] = place = lanes.start[seat]
    lanes.standings[seat, lane] = lanes.standing_at[lanes.plans[seat, lane] * PLACES + place]


@shared
def of_seat(rows: Ints, lane: int, seat: int) -> int:
    """The byte `rows[seat, lane]`, by selects, which vectorise where an index would not."""
    first, second = select(seat == 1, rows[1, lane], rows[0, lane]), rows[2, lane]
    return byte(select(seat == 3, rows[3, lane], select(seat == 2, second, first)))


@shared
def queue(lanes: Lanes, values: Ints, wanted: int) -> int:
    """List in `lanes.queue` the lanes whose byte in `values` is the one wanted, and count them."""
    queued = 0
    for first in range(0, LANES, 64):
        bits = simd.mark_equal(values, first, wanted)
        end = queued + simd.count_bits(bits)
        while True:  # four at a time, wanted or not, so that the branch is seldom a surprise
            for _ in range(4):
                lanes.queue[uint32(queued)] = first + trailing_zeros(bits)
                queued, bits = queued + 1, bits & bits - 1
            if not bits:
                break
        queued = end
    return queued
