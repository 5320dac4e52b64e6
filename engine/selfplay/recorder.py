"""A row for each game and each choice of a run, written down by hooks of the kernel."""

import threading
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba import carray, uint32

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Ints
from cranium.engine.bots.observation import count_card
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, MOVE, STAY, STAY_CHOICE
from cranium.engine.selfplay import hooks
from cranium.engine.selfplay.lanes import DRAWN, FINE, LANES, NO_SEAT, SEATED, SPUN, Lanes
from cranium.engine.selfplay.passes import queue
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.tally import Tally

Rows = np.ndarray[Any, np.dtype[Any]]

OPTION_SETS = (*range(1, ALL_CARDS + 1), 1 << MOVE | 1 << STAY)  # all that `rules.legal` gives

# A field for each column of a DataFrame, which can then be a view of the rows.
CHOICE = np.dtype(
    [
        ("game", "i8"),
        ("turn", "i4"),
        *((field, "i1") for field in ("seat", "drawer", "kind", "legal", "choice")),
        *((field, "i1") for field in ("ground", "lights", "character")),
        # The seat again, its agent among those that differ, and an index of `OPTION_SETS`.
        *((field, "i1") for field in ("team", "agent", "options", "spare")),
        ("places", "i2", MAX_TEAMS),
        ("seen", "i4", 3 * 4 * 2),  # the chooser's successes and attempts, by deck and character
    ]
)

_GAME = [("game", "i8"), ("turns", "i4"), ("winner", "i2"), ("starter", "i2")]
_BEFORE_RATES = np.dtype(_GAME).itemsize // 8
# What the hooks keep. `games` and `choices` are addresses; `count` goes on when there is no `room`.
_BOOK = np.dtype(
    [
        *((field, "i8") for field in ("first", "games", "choices", "room", "count")),
        ("agents", "i8", MAX_TEAMS),
        ("seen", "i4", (LANES, MAX_TEAMS, 3, 4, 2)),
    ]
)

_scratch = threading.local()  # rows in the order of play; fresh memory is slow to write to


class Recorded(NamedTuple):
    """Consecutive games of a run. Rows that were not asked for are empty."""

    tally: Tally
    games: Rows
    choices: Rows


def game_layout(run: Run) -> np.dtype[Any]:
    drawn = [] if run.scenario.fixed else [("rates", "f8", (len(run.players), 3, 4))]
    return np.dtype([*_GAME, *drawn])


def record(runner: Runner, first: int, games: int, of_games: bool, of_choices: bool) -> Recorded:
    """`Runner.play`, with its rows in order of game and turn."""
    run, book = runner.run, np.zeros(1, _BOOK)
    rows = np.empty(games * of_games, game_layout(run))
    names = [player.name for player in run.players]
    book["agents"][0, : len(names)] = [list(dict.fromkeys(names)).index(name) for name in names]
    made = getattr(_scratch, "choices", np.empty(0, CHOICE))
    room = 32 * games * of_choices
    while True:
        _scratch.choices = made = made if len(made) >= room else np.empty(room, CHOICE)
        book["first"], book["games"] = first, rows.ctypes.data
        book["choices"], book["room"] = made.ctypes.data, len(made)
        batch = runner.play(first, games, partial(_listen, book, of_games, of_choices))
        if (count := int(book["count"][0])) <= len(made):
            break
        room = 3 * count  # enough for the next chunk too, which may be twice as long
    choices = np.empty(count, CHOICE)
    if count:
        _sort(made[:count], first, np.zeros(games + 1, np.int64), choices)
    if of_games:
        starters = np.array([run.start.team] if run.start else run.scenario.starters)
        _fill_games(run.seed, first, starters, batch.winners, batch.turns, rows)
    return Recorded(Tally.of(batch, run.series), rows, choices)


def _listen(book: Rows, of_games: bool, of_choices: bool, lanes: Lanes) -> None:
    book["count"] = 0
    wanted: list[tuple[hooks.Hook, int]] = []
    if of_games and lanes.any_drawn:
        wanted += [(_note_rates, SEATED)]
    if of_choices:
        wanted += [(hooks.find_choosers, stage) for stage in (SPUN, DRAWN)]
        wanted += [(_note_choices, stage) for stage in (SEATED, SPUN, DRAWN)]
    for hook, stage in wanted:
        hooks.add(lanes, stage, hooks.compiled(hook).address, book)


def _note_rates(lanes: Lanes, data: int, _seat: int, _stage: int) -> int:
    book, count = carray(data, 1, _BOOK)[0], 12 * lanes.teams
    rows = carray(hooks.pointer(book.games), (1, _BEFORE_RATES + count), np.float64)
    drawn = carray(hooks.pointer(lanes.rates.ctypes.data), (LANES, 12 * MAX_TEAMS), np.float64)
    for entry in range(lanes.queued):
        lane = lanes.queue[entry]
        for game in range(lanes.game[lane], lanes.game[lane] + lanes.series):
            for cell in range(count):
                rows[uint32(game - book.first), _BEFORE_RATES + cell] = drawn[lane, cell]
    return FINE


def _note_choices(lanes: Lanes, data: int, _seat: int, stage: int) -> int:
    book = carray(data, 1, _BOOK)[0]
    seen = carray(hooks.pointer(book.seen.ctypes.data), (LANES, MAX_TEAMS, 24), np.int32)
    if stage == SEATED:
        for entry in range(lanes.queued):
            seen[lanes.queue[entry]].fill(0)
        return FINE
    if stage == DRAWN:  # whoever may stay has seen this card too
        for i in range(LANES):
            card = lanes.team[i], lanes.ground[i], lanes.character[i] & 3, lanes.result[i]
            count_card(book.seen[i, : lanes.teams], *card)
    for i in range(LANES):
        lanes.entry[i] = lanes.chooser[i] != NO_SEAT
    start, choosing = book.count, queue(lanes, lanes.entry, 1)
    book.count += choosing
    rows = carray(hooks.pointer(book.choices), book.room, CHOICE)[start:]
    for entry in range(choosing if book.count <= book.room else 0):
        lane, row = lanes.queue[entry], rows[entry]
        _describe(lanes, lane, stage, row)
        row.team, row.agent = row.seat, book.agents[uint32(row.seat)]
        row.options = min(row.legal, len(OPTION_SETS)) - 1
        own, copy = seen[lane, lanes.chooser[lane]], row.seen
        for cell in range(24):
            copy[cell] = own[cell]
    return FINE


@shared
def _describe(lanes: Lanes, lane: int, stage: int, row: Any) -> None:
    seat, stays = lanes.chooser[lane], stage == DRAWN
    place = lanes.places[seat, lane]
    kind = STAY_CHOICE if stays else rules.pick_kind(lanes.ground[lane])
    row.game, row.turn = lanes.game[lane], lanes.now - lanes.began[lane] + 1
    row.seat, row.drawer, row.kind = seat, lanes.team[lane], kind
    row.legal, row.ground = rules.legal(kind, place, lanes.spaces), lanes.grounds[place]
    row.lights, row.character = lanes.lights[lane], lanes.character[lane]
    row.choice = MOVE + lanes.stayed[lane] if stays else lanes.character[lane]
    for other in range(MAX_TEAMS):
        row.places[other] = lanes.places[other, lane]


@kernel
def _sort(made: Rows, first: int, starts: Ints, rows: Rows) -> None:
    """By game, keeping the order within each."""
    for at in range(len(made)):
        starts[made[at].game - first + 1] += 1
    for game in range(1, len(starts)):
        starts[game] += starts[game - 1]
    for at in range(len(made)):
        game = made[at].game - first
        rows[starts[game]] = made[at]
        starts[game] += 1


@kernel
def _fill_games(
    seed: int, first: int, starters: Ints, winners: Ints, turns: Ints, rows: Rows
) -> None:
    for at in range(len(rows)):
        row, lot = rows[at], chance.starter(luck.game_key(seed, first + at), len(starters))
        row.game, row.turns = first + at, turns[at]
        row.winner, row.starter = winners[at], starters[uint32(lot)]
