"""How the self-play kernel calls a bot: through one C function, compiled or backed by Python."""

import copy
import ctypes
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import carray, types
from numba.core.ccallback import CFunc

from cranium.engine import jit, luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import referee
from cranium.engine.bots.bot import (
    OPTION_COUNTS,
    OPTION_LISTS,
    OPTION_TABLE,
    UNKNOWN_RATES,
    Bot,
    Seen,
    View,
)
from cranium.engine.bots.compiling import cross_check
from cranium.engine.bots.compiling.memory import is_ours, jitted, kind_of, memory_of
from cranium.engine.bots.compiling.vetting import UnfaithfulError
from cranium.engine.errors import BotError
from cranium.engine.rules import OPTIONS, spun_wild
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.lanes import LANES, LAYOUT, PLACES_AT, Lanes
from cranium.engine.selfplay.loop import FINE, OBSERVE

Call = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * 2)
TRIPPED = "its arithmetic passed 2**53, divided by zero or did something else that only Python can"
_OPTION_LIMIT = len(OPTIONS)

tripped: set[type[Bot]] = set()  # the bots that have set off a guard, and played on in Python


class Compiled(NamedTuple):
    call: Any
    memory: Floats  # the bot's attributes as one record, seen as 8-byte cells


def compiled(bot: Bot, scenario: Scenario, seat: int) -> Compiled | str:
    """A started bot as machine code, or else why it has to run as plain Python."""
    if (kind := kind_of(bot)) in tripped:
        return TRIPPED
    try:
        record = memory_of(bot)
    except UnfaithfulError as cause:
        return str(cause)
    alike = is_ours(kind) or cross_check.passes(bot, record, scenario, seat)
    if not (alike and (function := _compile(kind, record.dtype))):
        return "numba cannot compile it to play the same games"
    return Compiled(Call(function.address), record.view(np.float64))


@cache
def _compile(kind: Any, memory_type: np.dtype[Any]) -> Any:
    observe, choose = jitted(kind)
    knows_rates = kind.knows_rates

    def call(lanes_at: int, memory_at: int, seat: int, asked: int) -> int:
        lanes, memories = carray(lanes_at, 1, LAYOUT)[0], carray(memory_at, LANES, memory_type)
        for entry in range(LANES if asked == OBSERVE else asked):
            lane = entry if asked == OBSERVE else lanes.questions[entry, 0]
            try:
                if asked != OBSERVE:
                    answer = choose(memories[lane], _view(lanes, entry, seat, knows_rates))
                    lanes.answers[entry] = answer
                    if not is_legal(answer, lanes.questions[entry, 2]):
                        return int(lane)
                elif lanes.game[lane] >= 0:
                    observe(memories[lane], _seen(lanes, lane))
            except Exception:
                return int(lane)
        return FINE

    signature = (types.voidptr, types.voidptr, types.int64, types.int64), types.int64
    function = CFunc(call, signature, locals={}, options={})
    if is_ours(kind):
        jit.keep(function, kind.__module__)
    try:
        function.compile()
    except Exception:
        if is_ours(kind):
            raise
        return None
    return function


@jit.shared
def view_from(question: Ints, me: int, teams: int, rates: Floats) -> View:
    """A question as `word_question` wrote it, for the bot whose it is."""
    kind, legal, team, ground = question[1], question[2], question[3], question[4]
    options, places = OPTION_TABLE[legal, : OPTION_COUNTS[legal]], question[PLACES_AT:][:teams]
    lights, chance = question[5], luck.fraction(question[6])
    return View(kind, options, me, team, places, ground, lights, chance, rates)  # type: ignore[arg-type]


@jit.shared
def is_legal(answer: int, legal: int) -> bool:
    whole = not isinstance(answer, bool) and 0 <= answer < _OPTION_LIMIT and answer == int(answer)
    return whole and legal >> int(answer) & 1 == 1


@jit.shared
def _view(lanes: Lanes, entry: int, seat: int, knows_rates: bool) -> View:
    lane = lanes.questions[entry, 0]
    rates = lanes.rates[lane * lanes.any_drawn, seat] if knows_rates else lanes.unknown_rates[:]
    return view_from(lanes.questions[entry], seat, lanes.teams, rates)


@jit.shared
def _seen(lanes: Lanes, i: int) -> Seen:
    wild = spun_wild(lanes.face[i], lanes.ground[i])
    team, ground, character = lanes.team[i], lanes.ground[i], lanes.character[i]
    return Seen(
        team, ground, character, wild, lanes.lights[i], lanes.result[i], lanes.stayed[i] != 0
    )


class Interpreted:
    """A plain Python bot with a copy for each of one thread's lanes."""

    def __init__(self, bot: Bot, lanes: Lanes) -> None:
        self._fresh, self._lanes = bot, lanes
        self._bots, self._series = [bot] * LANES, np.full(LANES, -1)
        self.problem: Exception  # set when a call returns a lane
        self.call = Call(self._call)

    def _call(self, _lanes: int, _memory: int, seat: int, asked: int) -> int:
        lanes = self._lanes
        series = lanes.game // lanes.series
        for lane in np.flatnonzero((series != self._series) & (series >= 0)).tolist():
            try:
                self._bots[lane] = copy.deepcopy(self._fresh)
            except Exception as problem:
                self.problem = BotError(f"its attributes cannot be copied for each game: {problem}")
                return int(lane)
        self._series = series
        return self._observe() if asked == OBSERVE else self._choose(seat, asked)

    def _observe(self) -> int:
        lanes = self._lanes
        wild = spun_wild(lanes.face, lanes.ground)
        columns = lanes.team, lanes.ground, lanes.character, wild, lanes.lights, lanes.result
        turns = map(
            Seen._make, zip(*(c.tolist() for c in (*columns, lanes.stayed != 0)), strict=True)
        )
        for lane, (playing, turn) in enumerate(zip((lanes.game >= 0).tolist(), turns, strict=True)):
            try:
                if playing:
                    self._bots[lane].observe(turn)
            except Exception as problem:
                self.problem = problem
                return lane
        return FINE

    def _choose(self, seat: int, asked: int) -> int:
        lanes, answers, rates = self._lanes, [], UNKNOWN_RATES
        questions = lanes.questions[:asked, : PLACES_AT + lanes.teams].tolist()
        for lane, kind, legal, team, ground, lights, word, *places in questions:
            if self._fresh.knows_rates:
                rates = lanes.rates[lane * lanes.any_drawn, seat].copy()
            options, chance = OPTION_LISTS[legal], luck.fraction(word)
            view = View(kind, options, seat, team, tuple(places), ground, lights, chance, rates)
            try:
                answers.append(referee.checked(self._bots[lane].choose(view), view))
            except Exception as problem:
                self.problem = problem
                return int(lane)
        lanes.answers[:asked] = answers
        return FINE
