"""Many games of one scenario in play at once, one to a *lane*, as a single record.

Each field with `LANES` entries is a parallel array. Having them at fixed offsets from one pointer
is what lets LLVM vectorise the kernel's passes, and a vector holds the most if they are bytes.

A team's *standing* is a byte with all that follows from its place, so that a turn needs only one
look-up: two bits for its plan's pick, two for the ground, and the spaces to its stop, up to 15.
"""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

from cranium.engine import chance
from cranium.engine.bots.plan import ORDERS
from cranium.engine.chance import CARD_EDGES, SPIN_EDGES, STRANGER_ROOM
from cranium.engine.rules import CHOICES, MAX_TEAMS, OPTIONS, RESULTS, Position
from cranium.engine.scenario import Scenario

LANES = 256  # so that a byte names one
PLACES = 256
GROUND_AT, REACH_AT = 2, 4  # in a standing
CARDS = MAX_TEAMS * 2 * 4  # by team, deck and character
NO_SEAT = 255
AHEAD = 32

# The stages at which the kernel calls hooks: when the queued lanes begin a series, and in every
# turn after the spin, after the card's result and after the move.
STAGES = SEATED, SPUN, DRAWN, MOVED = range(4)
FINE = -1  # what a hook returns, unless it names a lane in which a bot failed

_HOOK = np.dtype([("function", "i8"), ("data", "i8"), ("seat", "i8")])

Lanes = Any  # a record of the type below

LAYOUT = np.dtype(
    [
        # The games. A lane with none has `game` -1, and goes through the motions uncounted.
        *((field, "i8", LANES) for field in ("game", "began", "key", "first_key")),
        *((field, "u1", (MAX_TEAMS, LANES)) for field in ("places", "standings", "plans")),
        *((field, "u1", LANES) for field in ("playing", "team", "ended")),
        # The turn under way in each. The mover had its `standing` at the place `before`.
        *((field, "u1", LANES) for field in ("ground", "face", "lights", "character", "result")),
        *((field, "u1", LANES) for field in ("chooser", "mover", "standing", "stayed")),
        *((field, "u1", LANES) for field in ("before", "after")),
        # Room to work in.
        *((field, "u1", LANES) for field in ("entry", "again")),
        ("index", "u2", LANES),
        *((field, "i4", LANES) for field in ("word", "card_limit")),
        ("queue", "u1", LANES + 64),
        # The board.
        *((field, "u1", PLACES) for field in ("grounds", "stops")),
        # Standings by plan and place. There is a plan for each seat, then for each `plan.order_of`.
        ("standing_at", "u1", (MAX_TEAMS + ORDERS) * PLACES),
        # The teams: in every lane if any is drawn from the population, else in lane 0 for all.
        ("first_edge", "u2", LANES),
        ("edges", "i4", (LANES * CARDS, CARD_EDGES)),
        ("rates", "f8", (LANES, MAX_TEAMS, 3, 4)),
        ("odds", "f8", (MAX_TEAMS, 2, 4, RESULTS)),
        # The strangers of `ahead` series, from the one that game `ahead_from` begins.
        ("strangers", "f8", AHEAD * MAX_TEAMS * STRANGER_ROOM),
        ("stranger_words", "i8", AHEAD * MAX_TEAMS * STRANGER_ROOM),
        *((field, "i8") for field in ("ahead", "ahead_from", "ahead_to")),
        # What a bot is shown, besides the above.
        ("shown_places", "i8", MAX_TEAMS),
        ("unknown_rates", "f8", (3, 4)),
        # What is counted on request.
        ("landings", "i8", (MAX_TEAMS, PLACES)),
        ("choices", "i8", (MAX_TEAMS, len(CHOICES), len(OPTIONS))),
        # The rest of the scenario.
        ("club_share", "f8", 4),
        ("populations", "f8", (MAX_TEAMS, 15)),
        ("rally_correlation", "f8"),
        ("spin_edges", "i4", SPIN_EDGES),
        *((field, "?") for field in ("club_extra_turn", "finale_bonus_turn")),
        ("finale_needs", "u1"),
        *((field, "u1", MAX_TEAMS) for field in ("drawn", "by_order", "starters", "start")),
        *((field, "i4") for field in ("teams", "spaces", "starter_count", "any_drawn")),
        # The players. Plans go by whole positions if `wide`, else by a team's own place.
        *((field, "i4") for field in ("wide", "any_stay")),
        # The run. `now` counts the rounds of passes, so a game has had `now - began` turns.
        *((field, "i8") for field in ("seed", "series", "counting", "cancelled", "now", "queued")),
        ("hook_counts", "i8", len(STAGES)),
        ("hooks", _HOOK, (len(STAGES), 16)),
    ],
    align=True,
)
RECORD = numba.from_dtype(LAYOUT)


@intrinsic  # type: ignore[untyped-decorator]
def at(_: Any, address: Any) -> Any:
    """The lanes at an address. Python takes a fifth of a millisecond to hand over the record."""

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.inttoptr(given[0], context.get_value_type(RECORD))

    return RECORD(numba.int64), build


def address_of(lanes: Lanes) -> int:
    return int(lanes.game.ctypes.data)  # its first field


def set_up(scenario: Scenario, start: Position | None) -> Lanes:
    """Empty lanes for a scenario."""
    lanes = _on_cache_line(LAYOUT)
    board, teams = scenario.board, len(scenario.teams)
    starters = scenario.starters if start is None else [start.team]
    lanes.teams, lanes.spaces, lanes.starter_count = teams, board.spaces, len(starters)
    lanes.starters[: len(starters)] = starters
    lanes.start[:teams] = start.places if start else 0
    lanes.grounds[: board.won + 1], lanes.stops[: board.won + 1] = board.grounds, scenario.stops
    for rule in "club_extra_turn", "finale_needs", "finale_bonus_turn":
        lanes[rule] = getattr(scenario.rules, rule)
    lanes.rally_correlation = scenario.cards.rally_correlation
    reach = (lanes.stops - np.arange(PLACES)).clip(0, 15)
    lanes.standing_at = np.tile(lanes.grounds << GROUND_AT | reach << REACH_AT, MAX_TEAMS + ORDERS)
    lanes.plans = np.arange(MAX_TEAMS)[:, np.newaxis]
    lanes.spin_edges = chance.spin_edges(scenario.timer.wild, scenario.timer.light_odds)
    lanes.club_share = scenario.cards.club_share
    if not scenario.fixed:
        lanes.populations[:teams] = scenario.population_table
    lanes.drawn[:teams] = [not team.fixed for team in scenario.teams]
    lanes.any_drawn, lanes.unknown_rates, lanes.ahead = not scenario.fixed, np.nan, AHEAD
    rows = 1 if scenario.fixed else LANES
    lanes.rates[:rows, :teams] = scenario.rates
    edges = chance.edges_of(scenario.odds).reshape(-1, CARD_EDGES)
    lanes.edges[: rows * len(edges)] = np.tile(edges, (rows, 1))
    lanes.first_edge = np.arange(LANES) % rows * edges.size
    return lanes


def _on_cache_line(dtype: np.dtype[Any]) -> Any:
    raw = np.zeros(dtype.itemsize + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][: dtype.itemsize].view((np.record, dtype))[0]
