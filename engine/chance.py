"""The chance model: how likely each spin and each result is, and which one a word of luck gives.

A Club card is a race between exponential answer times with speeds -ln(1 - club). Nobody answers
with chance exp(-total speed), and the rest is shared in proportion to speed.

With a Rally correlation r, after k successes in m activities the next succeeds with chance
(p(1 - r) + kr) / (1 - r + mr). The number right is then beta-binomial, with the same mean.

To draw, chances are summed into *edges* on a scale of 2^30; the outcome is the number of edges at
or below 30 bits of the turn's word.
"""

import math

import numpy as np
from numba import uint32

from cranium.engine import luck, maths
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import shared
from cranium.engine.rules import (
    ACTIVITIES,
    CLUB,
    MAIN,
    MAX_LIGHTS,
    RALLY,
    RESULTS,
    SHOUTED,
    UNANSWERED,
    WILD,
    next_seat,
)

CERTAIN = 1 << 30
SPIN_EDGES = 2 * MAX_LIGHTS - 1
CARD_EDGES = RESULTS - 1
STRANGER_ROOM = 30  # the numbers, and the words, that drawing one stranger needs

_PAIRS = 9  # of normals for a stranger: 12 for its rates, 4 for characters, 1 for itself, 1 spare
_TRIES = 16  # points, of which enough are in the circle 99 times in 100


@shared
def fill_club_odds(rates: Floats, character: int, share: float, odds: Floats) -> None:
    """The Club results' part of `odds[result]`, for a deck with this `share` of Club cards."""
    teams, sure, total, nobody, somebody = len(rates), 0, 0.0, 1.0, 0.0
    for team in range(teams):
        sure += rates[team, CLUB, character] == 1
    for team in range(teams):
        rate = rates[team, CLUB, character]
        speed = 1.0 * (rate == 1) if sure else _speed(rate)
        odds[SHOUTED + team] = speed
        total, somebody, nobody = total + speed, somebody + nobody * rate, nobody * (1 - rate)
    odds[UNANSWERED], scale = share * nobody, share * somebody / total if total else 0.0
    for team in range(teams):
        odds[SHOUTED + team] *= scale


@shared
def _speed(rate: float) -> float:
    return -math.log(1 - rate) if rate > 0.01 else -math.log1p(-rate)  # log is twice as quick


@shared
def rally_chance(p: float, right: int) -> float:
    """The chance of exactly this many of three independent activities."""
    q = 1 - p
    if right < 2:
        return 3 * p * q * q if right else q * q * q
    return 3 * p * p * q if right == 2 else p * p * p


@shared
def tied_rally_chance(p: float, right: int, correlation: float) -> float:
    """`rally_chance` for any correlation. All orders are as likely, so take the successes first."""
    chance, apart = 3.0 if 0 < right < ACTIVITIES else 1.0, 1 - correlation
    for tried in range(ACTIVITIES):
        alone, alike = (p, tried) if tried < right else (1 - p, tried - right)
        chance *= (alone * apart + alike * correlation) / (apart + tried * correlation)
    return chance


def activity_weight(correlation: float) -> float:
    """What a Rally's activity tells about its rate, where an independent one counts as 1."""
    return 1 / (1 + (ACTIVITIES - 1) * correlation)


@shared
def fill_card_odds(rates: Floats, club_share: Floats, correlation: float, odds: Floats) -> None:
    """From `rates[team, deck, character]` to `odds[team, deck, character, result]`, if zeroed."""
    for character in range(4):
        share = club_share[character]
        if share:
            fill_club_odds(rates, character, share, odds[0, MAIN, character])
        for team in range(len(rates)):
            main, p = odds[team, MAIN, character], rates[team, MAIN, character]
            main[0], main[1] = (1 - share) * (1 - p), (1 - share) * p
            if share and team:
                for result in range(UNANSWERED, RESULTS):
                    main[result] = odds[0, MAIN, character, result]
            rally, p = odds[team, RALLY, character], rates[team, RALLY, character]
            if correlation:
                for right in range(UNANSWERED):
                    rally[right] = tied_rally_chance(p, right, correlation)
            else:  # the same, without the divisions
                for right in range(UNANSWERED):
                    rally[right] = rally_chance(p, right)


@shared
def fill_edges(odds: Floats, edges: Ints, count: int) -> None:
    total = 0.0
    for outcome in range(count):
        total += odds[outcome]
        edges[outcome] = int(total * CERTAIN + 0.5)


@shared
def card_row(team: int, deck: int, character: int) -> int:
    return (team * 2 + deck) * 4 + character


@shared
def fill_card_edges(
    rates: Floats, club_share: Floats, correlation: float, odds: Floats, edges: Ints
) -> None:
    """The `edges[card_row]` of teams with these rates. `odds` is room to work in.

    It leaves alone the edges that no rate moves, which must be `CERTAIN` already.
    """
    fill_card_odds(rates, club_share, correlation, odds)
    for team in range(len(rates)):
        for character in range(4):
            main, rally = card_row(team, MAIN, character), card_row(team, RALLY, character)
            if club_share[character]:
                fill_edges(odds[team, MAIN, character], edges[main], CARD_EDGES)
            else:
                fill_edges(odds[team, MAIN, character], edges[main], 1)
            fill_edges(odds[team, RALLY, character], edges[rally], ACTIVITIES)


def card_odds(rates: Floats, club_share: Floats, correlation: float) -> Floats:
    """The chance of each result, by team, deck (main or rally) and character."""
    odds = np.zeros((len(rates), 2, 4, RESULTS))
    fill_card_odds(rates, club_share, correlation, odds)
    return odds


def edges_of(odds: Floats) -> Ints:
    """`fill_edges` along the last axis."""
    return np.asarray(odds[..., :-1].cumsum(axis=-1) * CERTAIN + 0.5, np.int32)


def spin_edges(wild: float, light_odds: Floats) -> Ints:
    """Wild with 1 to 6 lights, then a character with 1 to 6 lights."""
    return edges_of(np.outer([wild, 1 - wild], light_odds).ravel())


@shared
def spin(bits: int, edges: Ints) -> tuple[int, int]:
    """The timer's face (a character or `WILD`) and its red lights."""
    spun = np.int32(bits >> 2 & CERTAIN - 1)
    wild, lights = spun < edges[MAX_LIGHTS - 1], 1
    for light in range(MAX_LIGHTS - 1):
        lights += (edges[light] if wild else edges[MAX_LIGHTS + light]) <= spun
    return WILD if wild else bits & 3, lights


@shared
def card_luck(bits: int) -> int:
    """The part of a word that decides the card; the spin uses none of it."""
    return bits >> 32 & CERTAIN - 1


@shared
def card_result(card_bits: int, edges: Ints) -> int:
    result = 0
    for edge in range(CARD_EDGES):
        result += edges[edge] <= card_bits
    return result


@shared
def starter(key: int, teams: int) -> int:
    return (luck.word(key, luck.STARTER) & 2**53 - 1) * teams >> 53


@shared
def stranger_key(key: int, team: int) -> int:
    return luck.skip(key, luck.STRANGERS + team * luck.EXTRA_TURN)


@shared
def fill_strangers(count: int, populations: Floats, words: Ints, room: Floats) -> None:
    """Draw a team for each `stranger_key` in `words[:count]`, and leave it in `room`.

    The teams take turns at the rows of `populations`, a `Scenario.population_table`. The
    costly steps are loops with no branch and no call, and so vectorise.
    """
    points, rates, normals = words[count:], room[: 12 * count], room[12 * count :]
    for team in range(count):
        key, kept = words[team], _PAIRS * team
        while kept < _PAIRS * (team + 1):
            tries, inside = points[uint32(kept) :], 0
            for clock in range(_TRIES):
                tries[clock] = bits = luck.word(key, clock)
                square = luck.point(bits)[2]
                inside |= ((square > 0) & (square < 1)) << clock
            for clock in range(_TRIES):
                points[uint32(kept)] = tries[clock]
                kept += inside >> clock & 1
            key = luck.skip(key, _TRIES)
    for pair in range(_PAIRS * count):
        x, y, square = luck.point(points[pair])
        scale = luck.to_normal(square)
        normals[2 * pair], normals[2 * pair + 1] = x * scale, y * scale
    seat = 0
    for team in range(count):
        usual, seat = populations[uint32(seat)], next_seat(seat, len(populations))
        of_team, of_character, of_deck = usual[12], usual[13], usual[14]
        own, logits = normals[uint32(2 * _PAIRS * team) :], rates[uint32(12 * team) :]
        for character in range(4):
            talent = of_team * own[16] + of_character * own[12 + character]
            for deck in range(3):
                cell = 4 * deck + character
                logits[cell] = usual[cell] + talent + of_deck * own[cell]
    for cell in range(12 * count):
        rates[cell] = maths.logistic(min(max(rates[cell], -30.0), 30.0))


@shared
def copy_stranger(room: Floats, number: int, rates: Floats) -> None:
    """One of the teams that `fill_strangers` drew, to `rates[deck, character]`."""
    first = uint32(12 * number)
    for deck in range(3):
        for character in range(4):
            rates[deck, character] = room[first + 4 * deck + character]


@shared
def fill_stranger(
    key: int, team: int, populations: Floats, words: Ints, room: Floats, rates: Floats
) -> None:
    words[0] = stranger_key(key, team)
    fill_strangers(1, populations[team : team + 1], words, room)
    copy_stranger(room, 0, rates)


def opening(seed: int, game: int, teams: int) -> tuple[int, int]:
    """A game's key, and the team that would start it by lot."""
    key = luck.game_key(seed, game)
    return key, starter(key, teams)


def stranger(seed: int, game: int, team: int, populations: Floats) -> Floats:
    """The rates, by deck and character, that a team drawn from its population has in one game."""
    words, room, rates = np.empty(STRANGER_ROOM, int), np.empty(STRANGER_ROOM), np.empty((3, 4))
    fill_stranger(luck.game_key(seed, game), team, populations, words, room, rates)
    return rates
