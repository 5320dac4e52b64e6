"""The self-play kernel: it keeps the lanes full of games, and runs the passes of a turn.

Plans are looked up. A bot is called once a pass, with every lane that has a question for it.
"""

from typing import Any

from numba import uint32

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots.plan import Words
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, NOBODY, STAY, STAY_CHOICE
from cranium.engine.selfplay import passes
from cranium.engine.selfplay.lanes import (
    CARDS,
    LANES,
    PLACES,
    PLACES_AT,
    Lanes,
    ground_in,
    place_in,
    word_question,
)

OBSERVE = -1  # in place of a number of questions
FINE = -1  # in place of the lane in which a bot failed

Calls = Any  # for each seat, a C function (lanes, memory, seat, questions) -> FINE or a lane


@kernel
def play_games(
    lanes: Lanes, plans: Words, calls: Calls, memory: Floats, first: int, winners: Ints, turns: Ints
) -> tuple[int, int]:
    """Play games `first`, `first + 1`, ..., writing down each one's winner and length.

    `memory[seat]` is a bot's for each lane in turn, and then a fresh one. Returns the lane and the
    seat in which a bot failed, or `FINE`.
    """
    waiting, end, playing, series = first, first + len(winners), 0, lanes.series
    seed, won = lanes.seed, lanes.spaces + ALL_CARDS
    for idle in range(LANES):
        lanes.game[idle], lanes.ended[idle] = -1, True
    _fill_edges(lanes, 0)
    while not lanes.cancelled:
        for entry in range(passes.queue(lanes, lanes.ended)):
            lane = uint32(lanes.queue[entry])
            game = lanes.game[lane]
            if game >= 0:
                mover, place = divmod(uint32(lanes.index[lane]), PLACES)
                winners[uint32(game - first)] = mover if place == won else NOBODY
                turns[uint32(game - first)] = lanes.turns[lane]
                playing -= 1
            if game >= 0 and series > 1 and (game + 1) % series:
                game += 1
            elif waiting < end:
                game, waiting = waiting, waiting + series
                if lanes.any_drawn or lanes.any_called:
                    _seat_teams(lanes, memory, lane, game)
            else:
                game = -1  # an idle lane goes through the motions, and nothing counts it
            playing += game >= 0
            _set_board(lanes, lane, game, luck.game_key(seed, game))
        if not playing:
            break

        passes.spin(lanes)
        if lanes.wide:
            passes.look_up_wide_plans(lanes, plans)
        passes.pick(lanes)
        if lanes.any_called or lanes.counting:
            queued = passes.queue_picks(lanes)
            failed = _ask_bots(lanes, calls, memory, queued, False)
            if failed[0] != FINE:
                return failed
            if lanes.counting:
                passes.count_picks(lanes, queued)

        passes.draw_cards(lanes)
        if lanes.any_stay or lanes.counting:
            queued = passes.stay_by_plan(lanes, plans)
            failed = _ask_bots(lanes, calls, memory, queued, True)
            if failed[0] != FINE:
                return failed
            passes.count_stays(lanes, queued)
        for seat in range(lanes.teams):
            where = _call(lanes, calls, memory, seat, OBSERVE) if lanes.learns[seat] else FINE
            if where != FINE:
                return where, seat

        passes.move(lanes)
        if lanes.counting:
            passes.count_landings(lanes)
    return FINE, 0


@shared
def _set_board(lanes: Lanes, lane: int, game: int, key: int) -> None:
    lanes.game[lane], lanes.key[lane], lanes.clock[lane], lanes.turns[lane] = game, key, 0, 0
    lanes.team[lane] = lanes.starters[uint32(chance.starter(key, lanes.starter_count))]
    for seat in range(MAX_TEAMS):
        lanes.standing[seat, lane] = lanes.standings[uint32(seat * PLACES + lanes.start[seat])]


@shared
def _seat_teams(lanes: Lanes, memory: Floats, lane: int, game: int) -> None:
    """Begin a series: bots with fresh memories, and strangers from the population."""
    key = luck.game_key(lanes.seed, game)
    for seat in range(lanes.teams):
        size = lanes.memory_size[seat]
        used, fresh = memory[seat, lane * size :], memory[seat, LANES * size :]
        for cell in range(size):
            used[cell] = fresh[cell]
        if lanes.drawn[seat]:
            chance.fill_stranger(
                key, seat, lanes.population, lanes.normals, lanes.rates[lane, seat]
            )
    if lanes.any_drawn:
        _fill_edges(lanes, lane)


@shared
def _fill_edges(lanes: Lanes, lane: int) -> None:
    rates, edges = lanes.rates[lane, : lanes.teams], lanes.edges[lane * CARDS :]
    chance.fill_card_edges(rates, lanes.club_share, lanes.odds, edges)


@shared
def _ask_bots(
    lanes: Lanes, calls: Calls, memory: Floats, queued: int, stay: bool
) -> tuple[int, int]:
    """Put the queued lanes' choices to the bots whose they are."""
    for seat in range(lanes.teams):
        if not lanes.called[seat]:
            continue
        asked = 0
        for lane in lanes.queue[:queued]:
            team = lanes.team[lane]
            chooser = rules.mover(team, lanes.result[lane]) if stay else team
            lanes.questions[asked, 0] = lane
            asked += (chooser == seat) & (lanes.game[lane] >= 0)
        for entry in range(asked):
            _fill_question(lanes, lanes.questions[entry], seat, stay)
        failed = _call(lanes, calls, memory, seat, asked) if asked else FINE
        if failed != FINE:
            return failed, seat
        for entry in range(asked):
            if stay:
                lanes.stayed[lanes.questions[entry, 0]] = lanes.answers[entry] == STAY
            else:
                lanes.character[lanes.questions[entry, 0]] = lanes.answers[entry]
    return FINE, 0


@shared
def _fill_question(lanes: Lanes, question: Ints, seat: int, stay: bool) -> None:
    lane = uint32(question[0])
    standing = lanes.standing[seat, lane]
    kind = STAY_CHOICE if stay else rules.pick_kind(ground_in(standing))
    key, clock, team = lanes.key[lane], lanes.clock[lane], lanes.team[lane]
    word_question(question, lanes, key, clock, kind, place_in(standing), team, lanes.lights[lane])
    for other in range(MAX_TEAMS):
        question[PLACES_AT + other] = place_in(lanes.standing[other, lane])


@shared
def _call(lanes: Lanes, calls: Calls, memory: Floats, seat: int, questions: int) -> int:
    call = calls[seat]
    return int(call(lanes.game.ctypes.data, memory[seat].ctypes.data, seat, questions))
