"""How the self-play kernel calls a bot: through one C function, compiled or backed by Python."""

import copy
import ctypes
import inspect
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import carray, types
from numba.core.ccallback import CFunc

from cranium.engine import audition, jit, luck, referee
from cranium.engine.bot import OPTION_LISTS, UNKNOWN_RATES, Bot, Seen, View
from cranium.engine.chance import Floats
from cranium.engine.errors import BotError
from cranium.engine.hall import HALL, LANES, PLACES_AT, Hall
from cranium.engine.memory import is_legal, is_ours, jitted, kind_of, memory_of, view_from
from cranium.engine.rules import CENTRAL, WILD
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay import FINE, OBSERVE
from cranium.engine.vetting import UnfaithfulError

Call = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * 2)
TRIPPED = "its arithmetic passed 2**53, divided by zero or did something else that only Python can"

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
    alike = is_ours(kind) or audition.passes(bot, record, scenario, seat)
    if not (alike and (function := _compile(kind, record.dtype))):
        return "numba cannot compile it to play the same games"
    return Compiled(Call(function.address), record.view(np.float64))


@cache
def _compile(kind: Any, memory_type: np.dtype[Any]) -> Any:
    observe, choose = jitted(kind)
    knows_rates = kind.knows_rates

    def call(hall_at: int, memory_at: int, seat: int, asked: int) -> int:
        hall, memories = carray(hall_at, 1, HALL)[0], carray(memory_at, LANES, memory_type)
        for entry in range(LANES if asked == OBSERVE else asked):
            lane = entry if asked == OBSERVE else hall.questions[entry, 0]
            try:
                if asked != OBSERVE:
                    answer = choose(memories[lane], _view(hall, entry, seat, knows_rates))
                    hall.answers[entry] = answer
                    if not is_legal(answer, hall.questions[entry, 2]):
                        return int(lane)
                elif hall.game[lane] >= 0:
                    observe(memories[lane], _seen(hall, lane))
            except Exception:
                return int(lane)
        return FINE

    signature = (types.voidptr, types.voidptr, types.int64, types.int64), types.int64
    function = CFunc(call, signature, locals={}, options={})
    if is_ours(kind):
        jit.keep(function, Path(inspect.getfile(kind)).parent)
    try:
        function.compile()
    except Exception:
        if is_ours(kind):
            raise
        return None
    return function


@jit.shared
def _view(hall: Hall, entry: int, seat: int, knows_rates: bool) -> View:
    lane = hall.questions[entry, 0]
    rates = hall.rates[lane * hall.any_drawn, seat] if knows_rates else hall.unknown_rates[:]
    return view_from(hall.questions[entry], seat, hall.teams, rates)


@jit.shared
def _seen(hall: Hall, i: int) -> Seen:
    wild = (hall.face[i] == WILD) & (hall.ground[i] != CENTRAL)
    team, ground, character = hall.team[i], hall.ground[i], hall.character[i]
    return Seen(team, ground, character, wild, hall.lights[i], hall.result[i], hall.stayed[i] != 0)


class Interpreted:
    """A plain Python bot for the lanes of one hall."""

    def __init__(self, bot: Bot, hall: Hall) -> None:
        self._fresh, self._hall = bot, hall
        self._bots, self._series = [bot] * LANES, np.full(LANES, -1)
        self.problem: Exception | None = None
        self.call = Call(self._call)

    def _call(self, _hall: int, _memory: int, seat: int, asked: int) -> int:
        hall = self._hall
        series = hall.game // hall.series
        for lane in np.flatnonzero((series != self._series) & (series >= 0)).tolist():
            try:
                self._bots[lane] = copy.deepcopy(self._fresh)
            except Exception as problem:
                self.problem = BotError(f"its attributes cannot be copied for each game: {problem}")
                return int(lane)
        self._series = series
        return self._observe() if asked == OBSERVE else self._choose(seat, asked)

    def _observe(self) -> int:
        hall = self._hall
        wild = (hall.face == WILD) & (hall.ground != CENTRAL)
        columns = hall.team, hall.ground, hall.character, wild, hall.lights, hall.result
        turns = map(
            Seen._make, zip(*(c.tolist() for c in (*columns, hall.stayed != 0)), strict=True)
        )
        for lane, (playing, turn) in enumerate(zip((hall.game >= 0).tolist(), turns, strict=True)):
            try:
                if playing:
                    self._bots[lane].observe(turn)
            except Exception as problem:
                self.problem = problem
                return lane
        return FINE

    def _choose(self, seat: int, asked: int) -> int:
        hall, answers, rates = self._hall, [], UNKNOWN_RATES
        questions = hall.questions[:asked, : PLACES_AT + hall.teams].tolist()
        for lane, kind, legal, team, ground, lights, word, *places in questions:
            if self._fresh.knows_rates:
                rates = hall.rates[lane * hall.any_drawn, seat].copy()
            options, chance = OPTION_LISTS[legal], luck.fraction(word)
            view = View(kind, options, seat, team, tuple(places), ground, lights, chance, rates)
            try:
                answers.append(referee.checked(self._bots[lane].choose(view), view))
            except Exception as problem:
                self.problem = problem
                return int(lane)
        hall.answers[:asked] = answers
        return FINE
