"""Every way that a turn can go, as tables that the solver's kernels read.

A *branch* is a number of lights and a card's result, and in the Finale the character too: all that
the rules need to say who moves where. The branches open to a team depend only on its *situation*:
on an ordinary space, on a Planet, or in Central with certain cards.
"""

from typing import Any

import numpy as np
from numba import uint64

from cranium.engine import rules
from cranium.engine.arrays import Floats
from cranium.engine.bots import plan
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import (
    ALL_CARDS,
    CENTRAL,
    FINALE_CHOICE,
    MAX_LIGHTS,
    MAX_SPACES,
    MAX_TEAMS,
    ORDINARY,
    PLANET,
    RESULTS,
    SHOUTED,
    UNANSWERED,
    WILD_CHOICE,
)
from cranium.engine.scenario import Scenario

SITUATIONS = CENTRAL + ALL_CARDS
MOST = MAX_LIGHTS * RESULTS
EVEN = 4  # in place of a character: any legal one, at random

Branches = Any  # a record of the type below

BRANCHES = np.dtype(
    [
        # By the seat that draws: a branch's chance once its lights show and a character is picked;
        # its chance before the spin, for a team that would pick that character, or `EVEN`;
        # who can move, who plays next, and the bit of the mover's plan that makes it stay.
        ("given", "f8", (MAX_TEAMS, SITUATIONS, MOST, 4)),
        ("chance", "f8", (MAX_TEAMS, SITUATIONS, MOST, 5)),
        *((field, "u4", (MAX_TEAMS, SITUATIONS, MOST)) for field in ("mover", "follower", "stay")),
        # For any seat: the lights, and the places that the mover gains from each of its own.
        ("lights", "u1", (SITUATIONS, MOST)),
        ("gain", "u1", (SITUATIONS, MOST, MAX_SPACES + ALL_CARDS)),
        *((field, "i8", SITUATIONS) for field in ("count", "legal")),
        *((field, "i8", MAX_SPACES + ALL_CARDS + 1) for field in ("grounds", "stops")),
        *((field, "i8", MAX_TEAMS) for field in ("even", "optimises")),
        *((field, "i8") for field in ("teams", "spaces")),
    ],
    align=True,
)


def tabulate(scenario: Scenario) -> Branches:
    table, board = np.zeros(1, (np.record, BRANCHES))[0], scenario.board
    table.teams, table.spaces = len(scenario.teams), board.spaces
    table.grounds[: board.won + 1], table.stops[: board.won + 1] = board.grounds, board.stops
    light_odds = scenario.timer.light_odds
    _fill(table, scenario.odds, scenario.timer.wild, light_odds, len(scenario.timer.lights))
    return table


@shared
def situation_of(table: Branches, place: int) -> int:
    return int(table.grounds[uint64(place)] + max(place - table.spaces, 0))


@kernel
def _fill(table: Branches, odds: Floats, wild: float, light_odds: Floats, most_lights: int) -> None:
    for situation in range(SITUATIONS):
        ground, held = min(situation, CENTRAL), max(situation - CENTRAL, 0)
        finale, ordinary = ground == CENTRAL, ground == ORDINARY
        legal = rules.legal(FINALE_CHOICE if finale else WILD_CHOICE, held, 0)
        options = (legal & 1) + (legal >> 1 & 1) + (legal >> 2 & 1) + (legal >> 3)
        picks, deck, branch = 1.0 if finale else wild, rules.deck_for(ground), 0
        for group in range(4 if finale else most_lights if ordinary else 1):
            character, lights = group if finale else 0, group + 1 if ordinary else 0
            lit = light_odds[group] if ordinary else 1.0
            for result in range(SHOUTED + table.teams if ordinary else UNANSWERED):
                if (ordinary and 1 < result < UNANSWERED) or not legal >> character & 1:
                    continue
                _fill_moves(table, situation, branch, character, lights, result)
                for team in range(table.teams):
                    given = table.given[team, situation, branch]
                    chance = table.chance[team, situation, branch]
                    for c in range(4):
                        given[c] = 0 if finale and c != character else odds[team, deck, c, result]
                    even = (given[0] + given[1] + given[2] + given[3]) / options
                    for c in range(4):
                        chance[c] = lit * (picks * given[c] + (1 - picks) * even)
                    chance[EVEN] = lit * even
                branch += 1
        table.count[situation], table.legal[situation] = branch, legal


@shared
def _fill_moves(
    table: Branches, situation: int, branch: int, character: int, lights: int, result: int
) -> None:
    ground, own = min(situation, CENTRAL), table.spaces + situation - CENTRAL
    table.lights[situation, branch] = lights
    for place in range(own, own + 1) if ground == CENTRAL else range(table.spaces):
        after = rules.place_after(place, table.stops[place], ground, character, lights, result)
        table.gain[situation, branch, place] = after - place
    for seat in range(table.teams):
        mover, again = rules.mover(seat, result), rules.goes_again(ground, result)
        table.mover[seat, situation, branch] = mover
        table.follower[seat, situation, branch] = (
            seat if again else rules.next_seat(seat, table.teams)
        )
        if mover != seat and rules.may_stay(result, PLANET):
            table.stay[seat, situation, branch] = plan.stay_bit(mover, seat, lights)
