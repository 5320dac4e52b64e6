"""Many games of one scenario in play at once, one to a *lane*, as a single record.

Each field with `LANES` entries is a parallel array. Having them at fixed offsets from one pointer
is what lets LLVM vectorise the kernel's passes.

A team's *standing* packs all that follows from its place, so that a turn needs one look-up and
not four: a byte each for the place and its stop, two bits of ground, and its plan's picks.
"""

from typing import Any

import numpy as np
from numba import uint32

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Ints
from cranium.engine.chance import CARD_EDGES, SPIN_EDGES
from cranium.engine.jit import narrow, shared
from cranium.engine.rules import CHOICES, MAX_TEAMS, OPTIONS, RESULTS, Position
from cranium.engine.scenario import Scenario

LANES = 256
PLACES = 256
CARDS = MAX_TEAMS * 2 * 4  # by team, deck and character
PICKS_AT = 18  # in a standing
PLACES_AT = 7  # in a question

Lanes = Any  # a record of the type below

LAYOUT = np.dtype(
    [
        # The games. A lane with none has `game` -1.
        *((field, "i8", LANES) for field in ("game", "key", "clock")),
        ("standing", "i4", (MAX_TEAMS, LANES)),
        *((field, "i4", LANES) for field in ("team", "turns")),
        # The turn under way in each.
        *((field, "i4", LANES) for field in ("ground", "picks", "spin_luck", "card_luck", "face")),
        *((field, "i4", LANES) for field in ("lights", "character", "result", "stayed", "again")),
        *((field, "i4", LANES) for field in ("index", "landed", "ended", "flag")),
        ("queue", "i4", LANES + 16),
        ("passed", "u1", LANES),  # the edges that the card's luck has passed, a bit each
        # The teams: in every lane if any is drawn from the population, else in lane 0 for all.
        ("edges", "i4", (LANES * CARDS, CARD_EDGES)),
        ("rates", "f8", (LANES, MAX_TEAMS, 3, 4)),
        ("odds", "f8", (MAX_TEAMS, 2, 4, RESULTS)),
        ("normals", "f8", 18),
        # The choices put to one bot, and its answers. A question is its lane, kind, legal
        # options, whose turn it is, ground, lights and a word of luck, then every team's place.
        ("questions", "i8", (LANES, PLACES_AT + MAX_TEAMS)),
        ("answers", "i8", LANES),
        ("unknown_rates", "f8", (3, 4)),
        # What is counted on request.
        ("landings", "i8", MAX_TEAMS * PLACES),
        ("choices", "i8", (MAX_TEAMS, len(CHOICES), len(OPTIONS))),
        # The scenario.
        *((field, "f8", size) for field, size in (("club_share", 4), ("population", 6))),
        ("standings", "i4", MAX_TEAMS * PLACES),
        ("spin_edges", "i4", SPIN_EDGES),
        *((field, "i4", MAX_TEAMS) for field in ("drawn", "starters", "start")),
        *((field, "i4") for field in ("teams", "spaces", "starter_count", "any_drawn")),
        # The players. Plans go by whole positions if `wide`, else by a team's own place.
        *((field, "i4", MAX_TEAMS) for field in ("called", "learns", "memory_size")),
        *((field, "i4") for field in ("wide", "any_called", "any_stay")),
        # The run.
        *((field, "i8") for field in ("seed", "series", "counting", "cancelled")),
    ],
    align=True,
)


def set_up(scenario: Scenario, start: Position | None) -> Lanes:
    """Empty lanes for a scenario."""
    lanes = _on_cache_line(LAYOUT)
    board, teams = scenario.board, len(scenario.teams)
    starters = scenario.starters if start is None else [start.team]
    lanes.teams, lanes.spaces, lanes.starter_count = teams, board.spaces, len(starters)
    lanes.starters[: len(starters)] = starters
    lanes.start[:teams] = start.places if start else 0
    standings = (
        np.arange(board.won + 1) | np.array(board.stops) << 8 | np.array(board.grounds) << 16
    )
    lanes.standings.reshape(MAX_TEAMS, PLACES)[:, : board.won + 1] = standings
    lanes.spin_edges = chance.spin_edges(scenario.timer.wild, scenario.timer.light_odds)
    lanes.club_share, lanes.population = scenario.cards.club_share, scenario.population.to_array()
    lanes.drawn[:teams] = [not team.fixed for team in scenario.teams]
    lanes.any_drawn, lanes.unknown_rates = not scenario.fixed, np.nan
    lanes.rates[: 1 if scenario.fixed else LANES, :teams] = scenario.rates
    return lanes


def _on_cache_line(dtype: np.dtype[Any]) -> Any:
    raw = np.zeros(dtype.itemsize + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][: dtype.itemsize].view((np.record, dtype))[0]


@shared
def standing_of(lanes: Lanes, lane: int, seat: int) -> int:
    """`lanes.standing[seat, lane]`, by selects, which vectorise where an index would not."""
    rows = lanes.standing
    first, second, third, fourth = rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane]
    return narrow((fourth if seat & 1 else third) if seat & 2 else (second if seat & 1 else first))


@shared
def place_in(standing: int) -> int:
    return narrow(standing & 255)


@shared
def stop_in(standing: int) -> int:
    return narrow(standing >> 8 & 255)


@shared
def ground_in(standing: int) -> int:
    return narrow(standing >> 16 & 3)


@shared
def word_question(
    question: Ints,
    lanes: Lanes,
    key: int,
    clock: int,
    kind: int,
    place: int,
    team: int,
    lights: int,
) -> None:
    """All of a question but its lane and the places."""
    question[1], question[2] = kind, rules.legal(kind, place, lanes.spaces)
    question[3], question[4] = team, ground_in(lanes.standings[uint32(place)])
    question[5], question[6] = lights, luck.word(key, luck.choice_clock(clock, kind))
