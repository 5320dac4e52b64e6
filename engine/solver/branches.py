"""Every way that a turn can go, as tables that the solver's kernels read.

A *branch* is a number of lights and a card's result, and in the Finale the character too: all that
the rules need to say who moves where. The branches open to a team depend only on its *situation*:
on an ordinary space, on a Planet, or in Central with certain cards.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from cranium.engine import rules
from cranium.engine.arrays import Floats
from cranium.engine.bots import plan
from cranium.engine.parts import Board, HouseRules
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
WINS = 9  # in place of a gain, which is at most 8
MAY_STAY = 16  # added to a gain that the mover can turn down

Branches = Any  # a record of the type below

BRANCHES = np.dtype(
    [
        # By the seat that draws: a branch's chance once its lights show and a character is picked;
        # its chance before the spin, for a team that would pick that character;
        # who can move, who plays next, and the bit of the mover's plan that makes it stay.
        *((field, "f8", (MAX_TEAMS, SITUATIONS, MOST, 4)) for field in ("given", "chance")),
        *((field, "u4", (MAX_TEAMS, SITUATIONS, MOST)) for field in ("mover", "follower", "stay")),
        # By lights, the sums over the branches that never move anybody: `given` for those that pass
        # play, `given` for those that earn another turn, and `chance` for those that pass play.
        ("idle", "f8", (MAX_TEAMS, SITUATIONS, MAX_LIGHTS + 1, 3, 4)),
        # For any seat: the places that the mover gains from each of its own, and what was drawn.
        ("gain", "u1", (SITUATIONS, MOST, MAX_SPACES + ALL_CARDS)),
        *((field, "u1", (SITUATIONS, MOST)) for field in ("lights", "character", "result")),
        # The branches that can move come first, by lights; `starts[lights]` is the first of each.
        ("starts", "u1", (SITUATIONS, MAX_LIGHTS + 2)),
        *((field, "u1", SITUATIONS) for field in ("fewest", "most", "count", "legal", "deck")),
        ("situation", "u1", MAX_SPACES + ALL_CARDS),  # by place
        *((field, "i8", MAX_TEAMS) for field in ("even", "optimises")),
        *((field, "i8") for field in ("teams", "spaces")),
    ],
    align=True,
)


def tabulate(scenario: Scenario, even: Sequence[bool]) -> Branches:
    """The `even` seats choose evenly at random."""
    teams, timer = len(scenario.teams), scenario.timer
    tables, passes, again = _moves(scenario.board, scenario.rules, teams, len(timer.lights))
    table, used = np.frombuffer(bytearray(tables), tables.dtype)[0], np.s_[:, : passes.shape[-1]]
    table.even[:teams] = even
    finale = np.arange(SITUATIONS)[:, None, None] >= CENTRAL
    given = scenario.odds.swapaxes(2, 3)[:, table.deck[:, None], table.result[used]]
    given *= ~finale | (table.character[used][..., None] == np.arange(4))
    unpicked = given @ np.ones((4, 1)) / np.bitwise_count(table.legal)[:, None, None]
    picks = np.multiply.outer(np.logical_not(even), np.where(finale, 1, timer.wild))
    lit = np.append(1, timer.light_odds)[table.lights[used]][..., None]
    chance = lit * (picks * given + (1 - picks) * unpicked)
    table.given[:teams, *used], table.chance[:teams, *used] = given, chance
    table.idle[:teams] = np.stack([passes @ given, again @ given, passes @ chance], axis=3)
    return table


@lru_cache(16)
def _moves(
    board: Board, house: HouseRules, teams: int, most_lights: int
) -> tuple[Any, Floats, Floats]:
    """An array of one table, with all that does not depend on chances.

    Then, by seat, situation and lights, which idle branches pass play and which do not.
    """
    table = (tables := np.zeros(1, (np.record, BRANCHES)))[0]
    table.teams, table.spaces = teams, board.spaces
    situations = [board.grounds[p] + max(p - board.spaces, 0) for p in range(board.won)]
    table.situation[: board.won] = situations
    for situation in range(SITUATIONS):
        _fill_moves(table, board, house, situation, most_lights)
    branches = np.arange(table.count.max())
    idle = (table.starts[:, -1:] <= branches) & (branches < table.count[:, None])
    idle = idle[:, None] & (table.lights[:, None, branches] == np.c_[: MAX_LIGHTS + 1])
    again = table.follower[:teams, :, None, branches] == np.arange(teams).reshape(-1, 1, 1, 1)
    return tables, 1.0 * (idle & ~again), 1.0 * (idle & again)


def _fill_moves(
    table: Branches, board: Board, house: HouseRules, situation: int, most_lights: int
) -> None:
    teams, ground, held = int(table.teams), min(situation, CENTRAL), max(situation - CENTRAL, 0)
    legal = rules.legal(FINALE_CHOICE if ground == CENTRAL else WILD_CHOICE, held, 0)
    table.legal[situation], table.deck[situation] = legal, rules.deck_for(ground)
    places = [board.spaces + held] if ground == CENTRAL else range(board.spaces)
    gains = {
        draw: [_gain(board, house, place, ground, *draw) for place in places]
        for draw in _draws(ground, legal, teams, most_lights)
    }
    draws = sorted(gains, key=lambda draw: not any(gains[draw]))
    here, moving = np.s_[situation, : len(draws)], [draw[0] for draw in draws if any(gains[draw])]
    table.gain[*here, places[0] : places[-1] + 1] = [gains[draw] for draw in draws]
    table.lights[here], table.character[here], table.result[here] = zip(*draws, strict=True)
    table.starts[situation] = np.searchsorted(moving, range(MAX_LIGHTS + 2))
    table.fewest[situation], table.most[situation] = min(draws)[0], max(draws)[0]
    table.count[situation] = len(draws)
    for seat in range(teams):
        turns = (_turn(house, seat, teams, ground, lights, result) for lights, _, result in draws)
        mine = seat, *here
        table.mover[mine], table.follower[mine], table.stay[mine] = zip(*turns, strict=True)


def _draws(ground: int, legal: int, teams: int, most_lights: int) -> Iterator[tuple[int, int, int]]:
    """Each branch's lights, character and result."""
    if ground == ORDINARY:
        for lights in range(1, most_lights + 1):
            for result in (0, 1, *range(UNANSWERED, SHOUTED + teams)):
                yield lights, 0, result
        return
    for character in range(4 if ground == CENTRAL else 1):
        if legal >> character & 1:
            for result in range(UNANSWERED):
                yield 0, character, result


def _gain(
    board: Board,
    house: HouseRules,
    place: int,
    ground: int,
    lights: int,
    character: int,
    result: int,
) -> int:
    stop = house.stops(board)[place]
    after = rules.place_after(place, stop, ground, character, lights, result, house.finale_needs)
    if after == board.won:
        return WINS
    return after - place + MAY_STAY * rules.may_stay(result, board.grounds[place])


def _turn(
    house: HouseRules, seat: int, teams: int, ground: int, lights: int, result: int
) -> tuple[int, int, int]:
    """Who can move, who plays next, and the bit of the mover's plan that makes it stay."""
    mover = rules.mover(seat, result)
    follower = seat if house.goes_again(ground, result) else rules.next_seat(seat, teams)
    may_stay = mover != seat and rules.may_stay(result, PLANET)
    return mover, follower, plan.stay_bit(mover, seat, lights) if may_stay else 0
