"""One turn in every lane of a hall, as short passes without branches.

One game at a time is limited by branch misses. Here the arithmetic is vectorised, and only table
look-ups stay scalar. The passes hold no rules: they apply those of `rules` and `chance`.

To stay vectorised, a loop reads the hall's scalars before it starts, and works in 32 bits.
"""

from numba import uint32
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.np.unsafe.ndarray import to_fixed_tuple

from cranium.engine import chance, luck, plan, rules, simd
from cranium.engine.chance import SPIN_EDGES, Ints
from cranium.engine.hall import (
    CARDS,
    LANES,
    PICKS_AT,
    PLACES,
    Hall,
    card_row,
    ground_in,
    place_in,
    standing_of,
    stop_in,
)
from cranium.engine.jit import narrow, shared
from cranium.engine.plan import Words
from cranium.engine.rules import (
    ALL_CARDS,
    CENTRAL,
    FINALE_CHOICE,
    MAX_TEAMS,
    MOVE,
    ORDINARY,
    STAY_CHOICE,
    TURN_LIMIT,
    WILD,
    WILD_CHOICE,
)


@shared
def spin(hall: Hall) -> None:
    for i in range(LANES):
        bits = luck.word(hall.key[i], hall.clock[i])
        hall.spin_luck[i], hall.card_luck[i] = bits, chance.card_luck(bits)
    edges = to_fixed_tuple(hall.spin_edges, SPIN_EDGES)
    for i in range(LANES):
        standing = standing_of(hall, i, hall.team[i])
        hall.face[i], lights = chance.spin(hall.spin_luck[i], edges)
        hall.lights[i] = lights if ground_in(standing) == ORDINARY else 0
        hall.ground[i], hall.picks[i] = ground_in(standing), standing >> PICKS_AT


@shared
def look_up_wide_plans(hall: Hall, plans: Words) -> None:
    teams, won = hall.teams, hall.spaces + ALL_CARDS
    for i in range(LANES):
        hall.index[i] = _position_index(hall, i, hall.team[i], teams, won)
    for i in range(LANES):
        hall.picks[i] = plans[uint32(hall.index[i])]


@shared
def _position_index(hall: Hall, lane: int, seat: int, teams: int, won: int) -> int:
    index = seat
    for other in range(MAX_TEAMS):
        place = min(place_in(hall.standing[other, lane]), won - 1)  # an idle lane may have won
        index = narrow(index * won + place) if other < teams else index
    return index


@shared
def pick(hall: Hall) -> None:
    for i in range(LANES):
        face, picked = hall.face[i], plan.pick(hall.picks[i], hall.lights[i] & 7)
        hall.character[i] = picked if has_pick(face, hall.ground[i]) else face


@shared
def has_pick(face: int, ground: int) -> bool:
    return (face == WILD) | (ground == CENTRAL)


@shared
def pick_kind(ground: int) -> int:
    return WILD_CHOICE + (FINALE_CHOICE - WILD_CHOICE) * (ground == CENTRAL)


@shared
def draw_cards(hall: Hall) -> None:
    drawn = hall.any_drawn
    for i in range(LANES):
        row = card_row(hall.team[i], rules.deck_for(hall.ground[i]), hall.character[i])
        hall.index[i] = row + (i * CARDS if drawn else 0)
    for i in range(0, LANES, simd.EIGHT):
        simd.mark_at_most(hall.edges, hall.index[i:], hall.card_luck[i:], hall.passed[i:])
    for i in range(LANES):
        hall.result[i] = simd.count_bits(hall.passed[i])


@shared
def stay_by_plan(hall: Hall, plans: Words) -> int:
    """Queue the lanes where a Club card's winner may stay, and answer for the plans."""
    for i in range(LANES):
        standing = standing_of(hall, i, rules.mover(hall.team[i], hall.result[i]))
        hall.flag[i], hall.stayed[i] = rules.may_stay(hall.result[i], ground_in(standing)), False
    queued, won = queue(hall, hall.flag), hall.spaces + ALL_CARDS
    for i in hall.queue[:queued]:
        seat = rules.mover(hall.team[i], hall.result[i])
        own = seat * won + place_in(hall.standing[seat, i])
        word = plans[_position_index(hall, i, seat, hall.teams, won) if hall.wide else own]
        hall.stayed[i] = word & plan.stay_bit(seat, hall.team[i], hall.lights[i]) != 0
    return queued


@shared
def count_stays(hall: Hall, queued: int) -> None:
    for i in hall.queue[:queued]:
        seat = rules.mover(hall.team[i], hall.result[i])
        hall.choices[seat, STAY_CHOICE, MOVE + hall.stayed[i]] += hall.game[i] >= 0


@shared
def queue_picks(hall: Hall) -> int:
    for i in range(LANES):
        hall.flag[i] = has_pick(hall.face[i], hall.ground[i])
    return queue(hall, hall.flag)


@shared
def count_picks(hall: Hall, queued: int) -> None:
    for i in hall.queue[:queued]:
        kind = pick_kind(hall.ground[i])
        hall.choices[uint32(hall.team[i]), kind, uint32(hall.character[i])] += hall.game[i] >= 0


@shared
def move(hall: Hall) -> None:
    teams, won = hall.teams, narrow(hall.spaces + ALL_CARDS)
    for i in range(LANES):
        team, ground, result = hall.team[i], hall.ground[i], hall.result[i]
        character, lights = hall.character[i] & 3, hall.lights[i]
        mover = rules.mover(team, result)
        standing = standing_of(hall, i, mover)
        place, stop = place_in(standing), stop_in(standing)
        after = rules.place_after(place, stop, ground, character, lights, result)
        after = place if hall.stayed[i] else after
        again, passed = rules.goes_again(ground, result), rules.next_seat(team, teams)
        hall.index[i], hall.again[i] = mover * PLACES + after, again
        hall.team[i] = team if again else passed
        hall.flag[i] = after - place
        hall.turns[i] += 1
        hall.ended[i] = (after == won) | (hall.turns[i] == narrow(TURN_LIMIT))
    for i in range(LANES):
        hall.clock[i] = luck.tick(hall.clock[i], hall.again[i] != 0)
    for i in range(LANES):
        hall.landed[i] = hall.standings[uint32(hall.index[i])]
    for i in range(LANES):  # as masked stores; indexing by the mover would stall later loads
        for seat in range(MAX_TEAMS):
            landed, standing = hall.landed[i], hall.standing[seat, i]
            moved = narrow(hall.index[i] // PLACES) == seat
            hall.standing[seat, i] = standing ^ (standing ^ landed) * moved


@shared
def count_landings(hall: Hall) -> None:
    for i in range(LANES):
        hall.landings[uint32(hall.index[i])] += (hall.flag[i] > 0) & (hall.game[i] >= 0)


@shared
def queue(hall: Hall, flags: Ints) -> int:
    """List the flagged lanes in `hall.queue`, and count them."""
    queued = 0
    for first in range(0, LANES, 64):
        bits = simd.as_bits(flags[first:])
        end = queued + simd.count_bits(bits)
        while True:  # four at a time, wanted or not, so that the branch is seldom a surprise
            for _ in range(4):
                hall.queue[uint32(queued)] = first + trailing_zeros(bits)
                queued, bits = queued + 1, bits & bits - 1
            if not bits:
                break
        queued = end
    return queued
