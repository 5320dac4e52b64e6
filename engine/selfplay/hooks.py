"""What only some runs need, as C functions that the kernel calls between its passes.

A *hook* is `function(lanes, data, seat, stage)`. It works on all the lanes at once, and returns
`FINE`. Each is compiled when a run first needs it, so the others pay nothing for it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import carray, types, uint32
from numba.core.ccallback import CFunc
from numba.extending import intrinsic

from cranium.engine import chance, jit, luck, rules
from cranium.engine.bots import plan
from cranium.engine.chance import CARD_EDGES
from cranium.engine.jit import narrow, shared
from cranium.engine.pipeline import Kernel
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, MOVE, STAY_CHOICE
from cranium.engine.selfplay.lanes import (
    DRAWN,
    FINE,
    GROUND_AT,
    LANES,
    MOVED,
    NO_SEAT,
    RECORD,
    SPUN,
    Lanes,
)
from cranium.engine.selfplay.passes import put_on_start, queue
from cranium.engine.simd import byte, select

Hook = Callable[[Lanes, int, int, int], int]

SIGNATURE = (RECORD, types.voidptr, types.int64, types.int64), types.int64


def add(lanes: Lanes, stage: int, address: int, data: Any = None, seat: int = 0) -> None:
    """Have a C function called last at a stage. Its `data` is an array that the caller keeps."""
    lanes.hooks[stage, lanes.hook_counts[stage]] = (
        address,
        0 if data is None else data.ctypes.data,
        seat,
    )
    lanes.hook_counts[stage] += 1


@cache
def compiled(hook: Hook) -> Any:
    function = CFunc(hook, SIGNATURE, {}, {"error_model": "numpy"}, pipeline_class=Kernel)
    jit.keep(function, __name__)
    function.compile()
    return function


@intrinsic  # type: ignore[untyped-decorator]
def call(_: Any, address: Any, lanes: Any, data: Any, seat: Any, stage: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        function = ir.FunctionType(given[0].type, [argument.type for argument in given[1:]])
        return builder.call(builder.inttoptr(given[0], function.as_pointer()), given[1:])

    return types.int64(types.int64, lanes, *[types.int64] * 3), build


@shared
def call_all(lanes: Lanes, stage: int) -> tuple[int, int]:
    """The lane and the seat in which a bot failed, or `FINE`."""
    for number in range(lanes.hook_counts[stage]):
        hook = lanes.hooks[stage, number]
        failed = call(hook.function, lanes, hook.data, hook.seat, stage)
        if failed != FINE:
            return failed, hook.seat
    return FINE, 0


@intrinsic  # type: ignore[untyped-decorator]
def pointer(_: Any, address: Any) -> Any:
    """An address as `carray` takes it."""

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.inttoptr(given[0], context.get_value_type(types.voidptr))

    return types.voidptr(types.int64), build


def draw_strangers(lanes: Lanes, _data: int, _seat: int, _stage: int) -> int:
    """Give the queued lanes their teams from the population."""
    teams, series = lanes.teams, lanes.series
    for entry in range(lanes.queued):
        lane = lanes.queue[entry]
        game = lanes.game[lane]
        if not lanes.ahead_from <= game < lanes.ahead_to:
            lanes.ahead_from, lanes.ahead_to = game, game + lanes.ahead * series
            for ahead in range(lanes.ahead):
                key = luck.game_key(lanes.seed, game + ahead * series)
                for seat in range(teams):
                    lanes.stranger_words[ahead * teams + seat] = chance.stranger_key(key, seat)
            words, populations = lanes.stranger_words, lanes.populations[:teams]
            chance.fill_strangers(lanes.ahead * teams, populations, words, lanes.strangers)
        first = uint32(game - lanes.ahead_from) // uint32(series) * teams
        for seat in range(teams):
            if lanes.drawn[seat]:
                chance.copy_stranger(lanes.strangers, first + seat, lanes.rates[lane, seat])
            if lanes.by_order[seat]:
                lanes.plans[seat, lane] = MAX_TEAMS + plan.order_of(lanes.rates[lane, seat])
                put_on_start(lanes, lane, seat)
        edges = lanes.edges[lanes.first_edge[lane] // CARD_EDGES :]
        rates, correlation = lanes.rates[lane, :teams], lanes.rally_correlation
        chance.fill_card_edges(rates, lanes.club_share, correlation, lanes.odds, edges)
    return FINE


def find_choosers(lanes: Lanes, _data: int, _seat: int, stage: int) -> int:
    """Say who has a choice now, for the hooks that follow: a pick, or whether to stay."""
    if stage == SPUN:
        for i in range(LANES):
            picks = rules.has_pick(lanes.face[i], lanes.ground[i]) & (lanes.playing[i] != 0)
            lanes.chooser[i] = select(picks, lanes.team[i], NO_SEAT)
    else:
        for i in range(LANES):
            ground = byte(lanes.standing[i] >> GROUND_AT & 3)
            stays = rules.may_stay(lanes.result[i], ground) & (lanes.playing[i] != 0)
            lanes.chooser[i] = select(stays, lanes.mover[i], NO_SEAT)
    return FINE


def follow_plans(lanes: Lanes, data: int, _seat: int, stage: int) -> int:
    """The choices that a standing cannot hold: staying, and picks that go by more than a place."""
    words, won, wide = carray(data, 1, np.uint32), lanes.spaces + ALL_CARDS, lanes.wide
    if stage == DRAWN:
        for seat in range(lanes.teams):
            for entry in range(queue(lanes, lanes.chooser, seat)):
                i = lanes.queue[entry]
                word = words[_plan_index(lanes, i, seat, lanes.teams, won, wide)]
                lanes.stayed[i] = word & plan.stay_bit(seat, lanes.team[i], lanes.lights[i]) != 0
        return FINE
    teams = lanes.teams
    for i in range(LANES):
        lanes.word[i] = _plan_index(lanes, i, lanes.team[i], teams, won, wide)
    for i in range(LANES):
        lanes.word[i] = words[uint32(lanes.word[i])]
    for i in range(LANES):
        pick = plan.pick(lanes.word[i], lanes.lights[i] & 7)
        lanes.character[i] = select(
            rules.has_pick(lanes.face[i], lanes.ground[i]), pick, lanes.face[i]
        )
    return FINE


@shared
def _plan_index(lanes: Lanes, lane: int, seat: int, teams: int, won: int, wide: bool) -> int:
    index = narrow(seat)
    for other in range(MAX_TEAMS):
        further = narrow(index * won + lanes.places[other, lane])
        index = further if (other < teams) & ((wide != 0) | (other == seat)) else index
    return index


def count_details(lanes: Lanes, _data: int, _seat: int, stage: int) -> int:
    if stage == MOVED:
        for i in range(LANES):
            moved = (lanes.after[i] > lanes.before[i]) & lanes.playing[i]
            lanes.landings[lanes.mover[i], lanes.after[i]] += moved
        return FINE
    for seat in range(lanes.teams):
        for entry in range(queue(lanes, lanes.chooser, seat)):
            lane = lanes.queue[entry]
            if stage == DRAWN:
                lanes.choices[seat, STAY_CHOICE, MOVE + lanes.stayed[lane]] += 1
            else:
                lanes.choices[seat, rules.pick_kind(lanes.ground[lane]), lanes.character[lane]] += 1
    return FINE
