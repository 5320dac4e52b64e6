"""A bot as a hook of the self-play kernel, compiled or backed by Python."""

import copy
import ctypes
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import carray, int64, uint32
from numba.core.ccallback import CFunc

from cranium.engine import jit, luck, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import observation, referee
from cranium.engine.bots.bot import (
    OPTION_COUNTS,
    OPTION_LISTS,
    OPTION_TABLE,
    UNKNOWN_RATES,
    Bot,
    Briefing,
    Seen,
    View,
)
from cranium.engine.bots.compiling import cross_check
from cranium.engine.bots.compiling.memory import is_ours, jitted, kind_of, memory_of
from cranium.engine.bots.compiling.vetting import UnfaithfulError
from cranium.engine.bots.observation import MASKS
from cranium.engine.bots.oracle import Oracle
from cranium.engine.bots.policy import PolicyBot
from cranium.engine.errors import BotError
from cranium.engine.pipeline import Kernel
from cranium.engine.rules import (
    ALL_CARDS,
    MAX_TEAMS,
    NOBODY,
    OPTIONS,
    STAY,
    STAY_CHOICE,
    TURN_LIMIT,
)
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay import hooks
from cranium.engine.selfplay.lanes import DRAWN, FINE, LANES, MOVED, SEATED, Lanes, address_of, at
from cranium.engine.selfplay.passes import queue

TRIPPED = "its arithmetic passed 2**53, divided by zero or did something else that only Python can"
BATCHED = "it is a policy, which Python asks about many games at once"
_OPTION_LIMIT = len(OPTIONS)
_ACTIONS = np.arange(_OPTION_LIMIT)

tripped: set[type[Bot]] = set()  # the bots that have set off a guard, and played on in Python


class Compiled(NamedTuple):
    address: int  # of a hook, whose data is a memory for each lane and then a fresh one
    memory: Floats  # the bot's attributes as one record, seen as 8-byte cells


def compiled(bot: Bot, scenario: Scenario, seat: int) -> Compiled | str:
    """A started bot as machine code, or else why it has to run as plain Python."""
    if isinstance(bot, PolicyBot):
        return BATCHED
    if isinstance(bot, Oracle):
        return "it solves each game"
    if (kind := kind_of(bot)) in tripped:
        return TRIPPED
    try:
        record = memory_of(bot)
    except UnfaithfulError as cause:
        return str(cause)
    alike = is_ours(kind) or cross_check.passes(bot, record, scenario, seat)
    if not (alike and (function := _compile(kind, record.dtype))):
        return "numba cannot compile it to play the same games"
    return Compiled(function.address, record.view(np.float64))


@cache
def _compile(kind: Any, memory_type: np.dtype[Any]) -> Any:
    (observe, choose, observe_end), hears_ends = jitted(kind), kind.hears_ends()
    knows_rates, learns, cells = kind.knows_rates, kind.learns(), memory_type.itemsize // 8

    def hook(lanes: Lanes, data: int, seat: int, stage: int) -> int:
        memories = carray(data, LANES, memory_type)
        if stage == SEATED:
            table = carray(data, (LANES + 1, cells), np.float64)
            for entry in range(lanes.queued):
                fresh = lanes.queue[entry]
                for cell in range(cells):
                    table[fresh, cell] = table[LANES, cell]
        elif stage != MOVED:
            for entry in range(queue(lanes, lanes.chooser, seat)):
                lane = lanes.queue[entry]
                view, legal = _view(lanes, lane, seat, stage, knows_rates)
                try:
                    answer = choose(memories[lane], view)
                except Exception:
                    return int(lane)
                if not is_legal(answer, legal):
                    return int(lane)
                if stage == DRAWN:
                    lanes.stayed[lane] = answer == STAY
                else:
                    lanes.character[lane] = answer
        elif learns:
            for i in range(LANES):
                try:
                    if lanes.playing[i]:
                        observe(memories[i], _seen(lanes, i))
                        if hears_ends:  # noqa: SIM102 (numba drops only a plain branch)
                            if _ends(lanes, i):
                                observe_end(memories[i], _winner(lanes, i))
                except Exception:
                    return i
        return FINE

    function = CFunc(hook, hooks.SIGNATURE, locals={}, options={}, pipeline_class=Kernel)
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
def view_of(
    lanes: Lanes, key: int, kind: int, me: int, team: int, places: Ints, lights: int, rates: Floats
) -> tuple[View, int]:
    """A choice as a compiled bot sees it, and its legal bits. `key` is skipped to this turn."""
    place = places[uint32(me)]
    legal, ground = rules.legal(kind, place, lanes.spaces), int64(lanes.grounds[uint32(place)])
    options = OPTION_TABLE[uint32(legal), : OPTION_COUNTS[uint32(legal)]]
    chance = luck.fraction(luck.word(key, luck.choice_clock(0, kind)))
    kind, me, team, lights = int64(kind), int64(me), int64(team), int64(lights)
    return View(kind, options, me, team, places, ground, lights, chance, rates), legal  # type: ignore[arg-type]


@jit.shared
def is_legal(answer: int, legal: int) -> bool:
    whole = not isinstance(answer, bool) and 0 <= answer < _OPTION_LIMIT and answer == int(answer)
    return whole and legal >> int(answer) & 1 == 1


@jit.shared
def _view(lanes: Lanes, i: int, seat: int, stage: int, knows_rates: bool) -> tuple[View, int]:
    for other in range(MAX_TEAMS):
        lanes.shown_places[other] = lanes.places[other, i]
    kind = STAY_CHOICE if stage == DRAWN else rules.pick_kind(lanes.ground[i])
    team, lights = lanes.team[i], lanes.lights[i]
    rates = lanes.rates[i * lanes.any_drawn, seat] if knows_rates else lanes.unknown_rates[:]
    places = lanes.shown_places[: lanes.teams]
    return view_of(lanes, lanes.key[i], kind, seat, team, places, lights, rates)


@jit.shared
def _seen(lanes: Lanes, i: int) -> Seen:
    team, ground, character, lights, result = (
        int64(lanes.team[i]),
        int64(lanes.ground[i]),
        int64(lanes.character[i]),
        int64(lanes.lights[i]),
        int64(lanes.result[i]),
    )
    wild = rules.spun_wild(lanes.face[i], ground)
    return Seen(team, ground, character, wild, lights, result, lanes.stayed[i] != 0)


@jit.shared
def _winner(lanes: Lanes, i: int) -> int:
    """Of the game whose turn has just been played."""
    return int(lanes.mover[i]) if lanes.after[i] == lanes.spaces + ALL_CARDS else NOBODY


@jit.shared
def _ends(lanes: Lanes, i: int) -> bool:
    return bool(_winner(lanes, i) != NOBODY or lanes.now - lanes.began[i] + 1 == TURN_LIMIT)


def in_python(bot: Bot, lanes: Lanes, briefing: Briefing) -> "Interpreted":
    return (Batched if isinstance(bot, PolicyBot) else Interpreted)(bot, lanes, briefing)


class Interpreted:
    """A plain Python bot with a copy for each of one thread's lanes."""

    def __init__(self, bot: Bot, lanes: Lanes, briefing: Briefing) -> None:
        self._briefing = briefing
        self._fresh, self._lanes, self._bots = bot, lanes, [bot] * LANES
        self.problem: Exception  # set when the hook returns a lane
        self._function = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 5)(self._hook)
        self.address = ctypes.cast(self._function, ctypes.c_void_p).value or 0

    def _hook(self, _lanes: int, _data: int, seat: int, stage: int) -> int:
        if stage == SEATED:
            return self._copy()
        return self._observe() if stage == MOVED else self._choose(seat, stage)

    def _copy(self) -> int:
        for lane in self._lanes.queue[: self._lanes.queued].tolist():
            try:
                self._bots[lane] = copy.deepcopy(self._fresh)
            except Exception as problem:
                self.problem = BotError(f"its attributes cannot be copied for each game: {problem}")
                return int(lane)
        return FINE

    def _observe(self) -> int:
        lanes, hears_ends = self._lanes, self._fresh.hears_ends()
        wild: Any = rules.spun_wild(lanes.face, lanes.ground)
        columns = lanes.team, lanes.ground, lanes.character, wild, lanes.lights, lanes.result
        turns = map(
            Seen._make, zip(*(c.tolist() for c in (*columns, lanes.stayed != 0)), strict=True)
        )
        for lane, (playing, turn) in enumerate(zip(lanes.playing.tolist(), turns, strict=True)):
            try:
                if playing:
                    self._bots[lane].observe(turn)
                    if hears_ends and _ends(lanes, lane):
                        self._bots[lane].observe_end(_winner(lanes, lane))
            except Exception as problem:
                self.problem = problem
                return lane
        return FINE

    def _choose(self, seat: int, stage: int) -> int:
        lanes, answers, rates = self._lanes, [], UNKNOWN_RATES
        if not len(asked := np.flatnonzero(lanes.chooser == seat)):
            return FINE
        grounds, spaces = lanes.grounds.tolist(), int(lanes.spaces)
        columns = (
            lanes.key,
            lanes.team,
            lanes.lights,
            lanes.character,
            lanes.places[: lanes.teams].T,
        )
        for lane, key, team, lights, character, places in zip(
            asked.tolist(), *(column[asked].tolist() for column in columns), strict=True
        ):
            if self._fresh.knows_rates:
                rates = lanes.rates[lane * lanes.any_drawn, seat].copy()
            ground = grounds[places[seat]]
            kind = STAY_CHOICE if stage == DRAWN else rules.pick_kind(ground)
            options = OPTION_LISTS[rules.legal(kind, places[seat], spaces)]
            chance = luck.fraction(luck.word(key, luck.choice_clock(0, kind)))
            view = View(kind, options, seat, team, tuple(places), ground, lights, chance, rates)
            view.at(self._briefing, character)
            try:
                if isinstance(bot := self._bots[lane], Oracle):
                    bot.meet(lanes.rates[lane, : lanes.teams])
                answers.append(referee.checked(bot.choose(view), options))
            except Exception as problem:
                self.problem = problem
                return int(lane)
        return self._answer(stage, asked, answers)

    def _answer(self, stage: int, asked: Ints, answers: Any) -> int:
        if stage == DRAWN:
            self._lanes.stayed[asked] = np.equal(answers, STAY)
        else:
            self._lanes.character[asked] = answers
        return FINE


class Batched(Interpreted):
    """A policy, asked once for all the lanes in which it has a choice. A kernel does the rest."""

    def __init__(self, bot: Any, lanes: Lanes, briefing: Briefing) -> None:
        super().__init__(bot, lanes, briefing)
        self._policy: PolicyBot = bot
        self._tables = address_of(lanes), bot.board, np.array([bot.tally] * LANES)
        vectors = np.zeros((LANES, bot.size), np.float32)
        self._rows: tuple[Any, Any, Any] = vectors, np.zeros(LANES, int), np.zeros(LANES)
        _gather(*self._tables, *self._rows, 0, MOVED)  # a hook must not wait for the compiler

    def _hook(self, _lanes: int, _data: int, seat: int, stage: int) -> int:
        if stage == MOVED or not (count := _gather(*self._tables, *self._rows, seat, stage)):
            return FINE
        (vectors, legal, chance), asked = (x[:count] for x in self._rows), self._lanes.queue[:count]
        row = 0
        try:
            answers = self._policy.actions(vectors.copy(), MASKS[legal], chance)
            fine = ((answers[:, None] == _ACTIONS) & MASKS[legal]).any(axis=1)
            row = int(fine.argmin())
            referee.checked(answers[row].item(), OPTION_LISTS[legal[row]])
        except Exception as problem:
            self.problem = problem
            return int(asked[row])
        return self._answer(stage, asked, answers)


@jit.kernel
def _gather(
    address: int,
    board: Ints,
    tallies: Ints,
    vectors: observation.Vector,
    legal: Ints,
    chance: Floats,
    seat: int,
    stage: int,
) -> int:
    """Keep each lane's tally. Queue the lanes where this seat has a choice, with a row for each."""
    lanes = at(address)
    for i in range(LANES):
        if stage == SEATED and lanes.began[i] == lanes.now:
            tallies[i].fill(0)
        elif stage == DRAWN and lanes.playing[i]:
            seen = _seen(lanes, i)
            observation.count_card(tallies[i], seen.team, seen.ground, seen.character, seen.result)
    if stage in (SEATED, MOVED):
        return 0
    count = queue(lanes, lanes.chooser, seat)
    for row in range(count):
        lane, vector = lanes.queue[row], vectors[row]
        view, legal[row] = _view(lanes, lane, seat, stage, True)
        kind, _, me, team, places, _, lights, chance[row], rates = view
        vector.fill(0)
        observation.fill(vector, kind, lights, me, team, places, board, tallies[lane], rates)  # type: ignore[arg-type]
    return count
