"""One series of games to a thread. Like the CPU's passes, this only applies the rules.

A kernel is compiled for the bots at its table. `places` holds a byte for each seat.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numba import config, cuda, uint32

from cranium.engine import chance, luck, quads, rules
from cranium.engine.arrays import Ints
from cranium.engine.bots import plan, rng
from cranium.engine.bots.bot import Seen
from cranium.engine.bots.compiling import guards
from cranium.engine.bots.compiling.memory import jitted
from cranium.engine.bots.plan import Words
from cranium.engine.chance import CARD_EDGES, CERTAIN, STRANGER_ROOM
from cranium.engine.jit import narrow, shared
from cranium.engine.rules import (
    ALL_CARDS,
    MAX_TEAMS,
    MOVE,
    NOBODY,
    RESULTS,
    STAY,
    STAY_CHOICE,
    TURN_LIMIT,
)
from cranium.engine.selfplay.calls import is_legal, view_of
from cranium.engine.selfplay.lanes import CARDS, Lanes

if find_spec("numba_cuda") and not config.ENABLE_CUDASIM:
    from numba.cuda import models
    from numba.cuda.core import ir, rewrites
    from numba.cuda.extending import overload_method

    guards.install(rewrites, ir)
    rng.install(overload_method, "cuda")
    quads.install(models.register_model)

BLOCK = 128
SHORT = 2048  # a block counts games up to this length in its own memory

_EDGES = CARDS * CARD_EDGES
_ROW = CARD_EDGES + 1  # an odd length spreads the rows over the memory banks
_ENDS = MAX_TEAMS + 1

_Tell = Callable[[Any, Any], None]


class Seat(NamedTuple):
    """A bot's class and the layout of its memory. A seat that plays by a plan has no class."""

    kind: Any = None
    layout: Any = np.dtype((np.record, [("nothing", "f8")]))


@cache
def play_games(seats: Sequence[Seat], drawn: bool, wide: bool, counting: bool) -> Any:
    """The kernel. If a bot fails, its game's entry in `turns` is 0."""
    ask, tell, tell_end = _bots(seats)
    called = sum(1 << at for at, seat in enumerate(seats) if seat.kind)
    one, two, three, four = (seat.layout for seat in seats)
    rows = CARDS if drawn else 1

    @shared
    def decide(  # type: ignore[no-untyped-def]
        lanes, plans, memories, rates, shown, key, clock, places, kind, me, team, lights
    ) -> int:
        won, place = lanes.spaces + ALL_CARDS, _place(places, me)
        if called and called >> me & 1:
            for seat in range(MAX_TEAMS):
                shown[seat] = _place(places, seat)
            question = luck.skip(key, clock), kind, team, shown[: lanes.teams], lights
            return ask(lanes, memories, rates, question, me)
        index = me if wide else me * won + place
        for seat in range(lanes.teams if wide else 0):
            index = index * won + _place(places, seat)
        word = plans[uint32(index)]
        if kind == STAY_CHOICE:
            return STAY if word & plan.stay_bit(me, team, lights) else MOVE
        return plan.pick(word, lights)

    def kernel(
        all_lanes: Any,
        plans: Words,
        fresh: Any,
        first: int,
        winners: Ints,
        turns: Ints,
        landings: Ints,
        choices: Ints,
    ) -> None:
        lanes = all_lanes[0]
        series, teams, won = lanes.series, lanes.teams, narrow(lanes.spaces + ALL_CARDS)
        needs, extra, bonus = lanes.finale_needs, lanes.club_extra_turn, lanes.finale_bonus_turn
        common = cuda.shared.array((CARDS, _ROW), np.int32)
        for cell in range(cuda.threadIdx.x, _EDGES, cuda.blockDim.x):
            row, edge = divmod(cell, CARD_EDGES)
            common[row, edge] = lanes.edges[row, edge]
        cuda.syncthreads()
        memories = (
            cuda.local.array(1, one),
            cuda.local.array(1, two),
            cuda.local.array(1, three),
            cuda.local.array(1, four),
        )
        shown = cuda.local.array(MAX_TEAMS, np.int64)
        room = (
            cuda.local.array(STRANGER_ROOM, np.int64),
            cuda.local.array(STRANGER_ROOM, np.float64),
        )
        own_rates = cuda.local.array((MAX_TEAMS, 3, 4), np.float64)
        own_odds = cuda.local.array((MAX_TEAMS, 2, 4, RESULTS), np.float64)
        own_edges = cuda.local.array((rows, _ROW), np.int32)
        rates, edges = (own_rates[:], own_edges[:]) if drawn else (lanes.rates[0], common[:])

        opening = cuda.grid(1) * series
        if opening >= len(winners):
            return
        if called:
            memories[0][0], memories[1][0] = fresh[0][0], fresh[1][0]
            memories[2][0], memories[3][0] = fresh[2][0], fresh[3][0]
        if drawn:
            _draw_teams(lanes, luck.game_key(lanes.seed, first + opening), room, rates, own_odds)
            for cell in range(_EDGES):
                edges[cell // CARD_EDGES, cell % CARD_EDGES] = CERTAIN
            chance.fill_card_edges(
                rates[:teams],
                lanes.club_share,
                lanes.rally_correlation,
                own_odds,
                edges[:, :CARD_EDGES],
            )
        for game in range(opening, opening + series):
            winners[game], turns[game] = NOBODY, 0
        for game in range(opening, opening + series):
            key, clock, places = luck.game_key(lanes.seed, first + game), 0, 0
            team = lanes.starters[chance.starter(key, int(lanes.starter_count))]
            for seat in range(MAX_TEAMS):
                places = narrow(places + (lanes.start[seat] << 8 * seat))
            winner, turn = NOBODY, 0
            while winner == NOBODY and turn < TURN_LIMIT:
                bits = luck.word(key, clock)
                ground = narrow(lanes.grounds[_place(places, team)])
                face, lights = chance.spin(bits, lanes.spin_edges)
                character, lights = narrow(face), narrow(rules.lights_that_count(ground, lights))
                table = lanes, plans, memories, rates, shown, key, clock, places
                if rules.has_pick(face, ground):
                    kind = rules.pick_kind(ground)
                    character = narrow(decide(*table, kind, team, team, lights))
                    if called and character < 0:
                        return
                    if counting:
                        cuda.atomic.add(choices, (team, kind, character), 1)

                row = uint32(chance.card_row(team, rules.deck_for(ground), character))
                result = narrow(chance.card_result(chance.card_luck(bits), edges[row]))
                mover, stayed = rules.mover(team, result), False
                place = _place(places, mover)
                if (lanes.any_stay or counting) and rules.may_stay(result, lanes.grounds[place]):
                    answer = decide(*table, STAY_CHOICE, mover, team, lights)
                    if called and answer < 0:
                        return
                    if counting:
                        cuda.atomic.add(choices, (mover, STAY_CHOICE, answer), 1)
                    stayed = answer == STAY
                if called:
                    wild = rules.spun_wild(face, ground)
                    tell(memories, Seen(team, ground, character, wild, lights, result, stayed))

                after = rules.place_after(
                    narrow(place), lanes.stops[place], ground, character, lights, result, needs
                )
                after = narrow(place if stayed else after)
                if counting and after > place:
                    cuda.atomic.add(landings, (mover, after), 1)
                places = narrow(places + (narrow(after - place) << narrow(8 * mover)))
                again = rules.goes_again(ground, result, extra, bonus)
                team = team if again else rules.next_seat(team, teams)
                clock = luck.tick(clock, again)
                winner, turn = mover if after == won else NOBODY, turn + 1
            if called:
                tell_end(memories, int(winner))
            winners[game], turns[game] = winner, turn

    return cuda.jit(kernel)


@cuda.jit  # type: ignore[untyped-decorator]
def count_games(winners: Ints, turns: Ints, ends: Ints) -> None:
    """`ends[turns, winner]`, where an unfinished game lands in the last column."""
    short = cuda.shared.array((SHORT, _ENDS), np.int32)
    for length in range(cuda.threadIdx.x, SHORT, cuda.blockDim.x):
        for column in range(_ENDS):
            short[length, column] = 0
    cuda.syncthreads()
    for game in range(cuda.grid(1), len(turns), cuda.gridsize(1)):
        end = turns[game], MAX_TEAMS if winners[game] == NOBODY else winners[game]
        cuda.atomic.add(short, end, 1) if end[0] < SHORT else cuda.atomic.add(ends, end, 1)
    cuda.syncthreads()
    for length in range(cuda.threadIdx.x, SHORT, cuda.blockDim.x):
        for column in range(_ENDS):
            if short[length, column]:
                cuda.atomic.add(ends, (length, column), short[length, column])


@shared
def _place(places: int, seat: int) -> int:
    return int(uint32(places >> narrow(8 * seat) & 255))


@shared
def _draw_teams(lanes: Lanes, key: int, room: Any, rates: Any, odds: Any) -> None:
    for team in range(lanes.teams):
        for character in range(4):
            for deck in range(3):
                rates[team, deck, character] = lanes.rates[0, team, deck, character]
            for result in range(RESULTS):
                odds[team, 0, character, result] = odds[team, 1, character, result] = 0
        if lanes.drawn[team]:
            chance.fill_stranger(key, team, lanes.populations, room[0], room[1], rates[team])


def _bots(seats: Sequence[Seat], at: int = 0) -> tuple[Callable[..., int], _Tell, _Tell]:
    """Functions that put a question to the bot in one seat, and tell them all a turn or the end."""
    if at == len(seats):
        tell_nobody = shared(lambda _memories, _news: None)
        return shared(lambda _lanes, _m, _rates, _question, _me: -1), tell_nobody, tell_nobody
    ask_next, tell_next, tell_next_end = _bots(seats, at + 1)
    if not (kind := seats[at].kind):
        return ask_next, tell_next, tell_next_end
    (observe, choose, observe_end), knows_rates = jitted(kind), kind.knows_rates

    def ask(lanes: Lanes, memories: Any, rates: Any, question: Any, me: int) -> int:
        if me != at:
            return ask_next(lanes, memories, rates, question, me)
        known = rates[me] if knows_rates else lanes.unknown_rates[:]
        key, kind, team, places, lights = question
        view, legal = view_of(lanes, key, kind, me, team, places, lights, known)
        answer = choose(memories[at][0], view)
        return int(answer) if is_legal(answer, legal) else -1

    def tell(memories: Any, seen: Seen) -> None:
        observe(memories[at][0], seen)
        tell_next(memories, seen)

    def tell_end(memories: Any, winner: int) -> None:
        observe_end(memories[at][0], winner)
        tell_next_end(memories, winner)

    return shared(ask), shared(tell), shared(tell_end)
