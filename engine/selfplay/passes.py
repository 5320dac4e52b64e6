"""One turn in every lane, as short passes without branches.

One game at a time is limited by branch misses. Here the arithmetic is vectorised, and only table
look-ups stay scalar. The passes hold no rules: they apply those of `rules` and `chance`.

To stay vectorised, a loop reads the scalars in `lanes` before it starts, and works in 32 bits.
"""

from numba import uint32
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.np.unsafe.ndarray import to_fixed_tuple

from cranium.engine import chance, luck, rules, simd
from cranium.engine.arrays import Ints
from cranium.engine.bots import plan
from cranium.engine.bots.plan import Words
from cranium.engine.chance import SPIN_EDGES
from cranium.engine.jit import narrow, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, MOVE, STAY_CHOICE, TURN_LIMIT
from cranium.engine.selfplay.lanes import (
    CARDS,
    LANES,
    PICKS_AT,
    PLACES,
    Lanes,
    ground_in,
    place_in,
    standing_of,
    stop_in,
)


@shared
def spin(lanes: Lanes) -> None:
    for i in range(LANES):
        bits = luck.word(lanes.key[i], lanes.clock[i])
        lanes.spin_luck[i], lanes.card_luck[i] = bits, chance.card_luck(bits)
    edges = to_fixed_tuple(lanes.spin_edges, SPIN_EDGES)
    for i in range(LANES):
        standing = standing_of(lanes, i, lanes.team[i])
        lanes.face[i], lights = chance.spin(lanes.spin_luck[i], edges)
        lanes.lights[i] = rules.lights_that_count(ground_in(standing), lights)
        lanes.ground[i], lanes.picks[i] = ground_in(standing), standing >> PICKS_AT


@shared
def look_up_wide_plans(lanes: Lanes, plans: Words) -> None:
    teams, won = lanes.teams, lanes.spaces + ALL_CARDS
    for i in range(LANES):
        lanes.index[i] = _position_index(lanes, i, lanes.team[i], teams, won)
    for i in range(LANES):
        lanes.picks[i] = plans[uint32(lanes.index[i])]


@shared
def _position_index(lanes: Lanes, lane: int, seat: int, teams: int, won: int) -> int:
    index = seat
    for other in range(MAX_TEAMS):
        place = min(place_in(lanes.standing[other, lane]), won - 1)  # an idle lane may have won
        index = narrow(index * won + place) if other < teams else index
    return index


@shared
def pick(lanes: Lanes) -> None:
    for i in range(LANES):
        face, picked = lanes.face[i], plan.pick(lanes.picks[i], lanes.lights[i] & 7)
        lanes.character[i] = picked if rules.has_pick(face, lanes.ground[i]) else face


@shared
def draw_cards(lanes: Lanes) -> None:
    drawn = lanes.any_drawn
    for i in range(LANES):
        row = chance.card_row(lanes.team[i], rules.deck_for(lanes.ground[i]), lanes.character[i])
        lanes.index[i] = row + (i * CARDS if drawn else 0)
    for i in range(0, LANES, simd.EIGHT):
        simd.mark_at_most(lanes.edges, lanes.index[i:], lanes.card_luck[i:], lanes.passed[i:])
    for i in range(LANES):
        lanes.result[i] = simd.count_bits(lanes.passed[i])


@shared
def stay_by_plan(lanes: Lanes, plans: Words) -> int:
    """Queue the lanes where a Club card's winner may stay, and answer for the plans."""
    for i in range(LANES):
        standing = standing_of(lanes, i, rules.mover(lanes.team[i], lanes.result[i]))
        lanes.flag[i], lanes.stayed[i] = rules.may_stay(lanes.result[i], ground_in(standing)), False
    queued, won = queue(lanes, lanes.flag), lanes.spaces + ALL_CARDS
    for i in lanes.queue[:queued]:
        seat = rules.mover(lanes.team[i], lanes.result[i])
        own = seat * won + place_in(lanes.standing[seat, i])
        word = plans[_position_index(lanes, i, seat, lanes.teams, won) if lanes.wide else own]
        lanes.stayed[i] = word & plan.stay_bit(seat, lanes.team[i], lanes.lights[i]) != 0
    return queued


@shared
def count_stays(lanes: Lanes, queued: int) -> None:
    for i in lanes.queue[:queued]:
        seat = rules.mover(lanes.team[i], lanes.result[i])
        lanes.choices[seat, STAY_CHOICE, MOVE + lanes.stayed[i]] += lanes.game[i] >= 0


@shared
def queue_picks(lanes: Lanes) -> int:
    for i in range(LANES):
        lanes.flag[i] = rules.has_pick(lanes.face[i], lanes.ground[i])
    return queue(lanes, lanes.flag)


@shared
def count_picks(lanes: Lanes, queued: int) -> None:
    for i in lanes.queue[:queued]:
        kind = rules.pick_kind(lanes.ground[i])
        lanes.choices[uint32(lanes.team[i]), kind, uint32(lanes.character[i])] += lanes.game[i] >= 0


@shared
def move(lanes: Lanes) -> None:
    teams, won = lanes.teams, narrow(lanes.spaces + ALL_CARDS)
    for i in range(LANES):
        team, ground, result = lanes.team[i], lanes.ground[i], lanes.result[i]
        character, lights = lanes.character[i] & 3, lanes.lights[i]
        mover = rules.mover(team, result)
        standing = standing_of(lanes, i, mover)
        place, stop = place_in(standing), stop_in(standing)
        after = rules.place_after(place, stop, ground, character, lights, result)
        after = place if lanes.stayed[i] else after
        again, passed = rules.goes_again(ground, result), rules.next_seat(team, teams)
        lanes.index[i], lanes.again[i] = mover * PLACES + after, again
        lanes.team[i] = team if again else passed
        lanes.flag[i] = after - place
        lanes.turns[i] += 1
        lanes.ended[i] = (after == won) | (lanes.turns[i] == narrow(TURN_LIMIT))
    for i in range(LANES):
        lanes.clock[i] = luck.tick(lanes.clock[i], lanes.again[i] != 0)
    for i in range(LANES):
        lanes.landed[i] = lanes.standings[uint32(lanes.index[i])]
    for i in range(LANES):  # as masked stores; indexing by the mover would stall later loads
        for seat in range(MAX_TEAMS):
            landed, standing = lanes.landed[i], lanes.standing[seat, i]
            moved = narrow(lanes.index[i] // PLACES) == seat
            lanes.standing[seat, i] = standing ^ (standing ^ landed) * moved


@shared
def count_landings(lanes: Lanes) -> None:
    for i in range(LANES):
        lanes.landings[uint32(lanes.index[i])] += (lanes.flag[i] > 0) & (lanes.game[i] >= 0)


@shared
def queue(lanes: Lanes, flags: Ints) -> int:
    """List the flagged lanes in `lanes.queue`, and count them."""
    queued = 0
    for first in range(0, LANES, 64):
        bits = simd.as_bits(flags[first:])
        end = queued + simd.count_bits(bits)
        while True:  # four at a time, wanted or not, so that the branch is seldom a surprise
            for _ in range(4):
                lanes.queue[uint32(queued)] = first + trailing_zeros(bits)
                queued, bits = queued + 1, bits & bits - 1
            if not bits:
                break
        queued = end
    return queued
