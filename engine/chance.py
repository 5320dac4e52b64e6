"""The chance model: how likely each spin and each result is, and which one a word of luck gives.

A Club card is a race between exponential answer times with speeds -ln(1 - club). Nobody answers
with chance exp(-total speed), and the rest is shared in proportion to speed.

To draw, chances are summed into *edges* on a scale of 2^30; the outcome is the number of edges at
or below 30 bits of the turn's word.
"""

import math

import numpy as np

from cranium.engine import luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import CLUB, MAIN, MAX_LIGHTS, RALLY, RESULTS, SHOUTED, UNANSWERED, WILD

CERTAIN = 1 << 30
SPIN_EDGES = 2 * MAX_LIGHTS - 1
CARD_EDGES = RESULTS - 1


@shared
def fill_club_odds(rates: Floats, character: int, share: float, odds: Floats) -> None:
    """The Club results' part of `odds[result]`, for a deck with this `share` of Club cards."""
    teams, sure, total, nobody, somebody = len(rates), 0, 0.0, 1.0, 0.0
    for team in range(teams):
        sure += rates[team, CLUB, character] == 1
    for team in range(teams):
        rate = rates[team, CLUB, character]
        speed = 1.0 * (rate == 1) if sure or not share else _speed(rate)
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
    """The chance of exactly this many of three activities."""
    q = 1 - p
    if right < 2:
        return 3 * p * q * q if right else q * q * q
    return 3 * p * p * q if right == 2 else p * p * p


@shared
def fill_card_odds(rates: Floats, club_share: Floats, odds: Floats) -> None:
    """From `rates[team, deck, character]` to `odds[team, deck, character, result]`, if zeroed."""
    for character in range(4):
        share = club_share[character]
        fill_club_odds(rates, character, share, odds[0, MAIN, character])
        for team in range(len(rates)):
            main, p = odds[team, MAIN, character], rates[team, MAIN, character]
            main[0], main[1] = (1 - share) * (1 - p), (1 - share) * p
            for result in range(UNANSWERED, RESULTS):
                main[result] = odds[0, MAIN, character, result]
            for right in range(UNANSWERED):
                chance = rally_chance(rates[team, RALLY, character], right)
                odds[team, RALLY, character, right] = chance


@shared
def fill_edges(odds: Floats, edges: Ints) -> None:
    total = 0.0
    for outcome in range(len(edges)):
        total += odds[outcome]
        edges[outcome] = int(total * CERTAIN + 0.5)


@shared
def card_row(team: int, deck: int, character: int) -> int:
    return (team * 2 + deck) * 4 + character


@shared
def fill_card_edges(rates: Floats, club_share: Floats, odds: Floats, edges: Ints) -> None:
    """The `edges[card_row]` of teams with these rates. `odds` is room to work in."""
    fill_card_odds(rates, club_share, odds)
    for team in range(len(rates)):
        for deck in range(2):
            for character in range(4):
                fill_edges(odds[team, deck, character], edges[card_row(team, deck, character)])


def card_odds(rates: Floats, club_share: Floats) -> Floats:
    """The chance of each result, by team, deck (main or rally) and character."""
    odds = np.zeros((len(rates), 2, 4, RESULTS))
    fill_card_odds(rates, club_share, odds)
    return odds


def edges_of(odds: Floats) -> Ints:
    edges = np.empty(len(odds) - 1, np.int32)
    fill_edges(odds, edges)
    return edges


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
def fill_stranger(key: int, team: int, population: Floats, normals: Floats, rates: Floats) -> None:
    """Draw one team's `rates[deck, character]`; `normals` is room for 18 numbers.

    `population` is the three decks' logits, then the spreads of team, character and deck.
    """
    clock = luck.STRANGERS + team * luck.EXTRA_TURN
    for i in range(0, 18, 2):
        normals[i], normals[i + 1], clock = luck.normal_pair(key, clock)
    for character in range(4):
        talent = population[3] * normals[16] + population[4] * normals[12 + character]
        for deck in range(3):
            logit = population[deck] + talent + population[5] * normals[4 * deck + character]
            rates[deck, character] = 1 / (1 + math.exp(-min(max(logit, -30.0), 30.0)))


@kernel
def opening(seed: int, game: int, teams: int) -> tuple[int, int]:
    """A game's key, and the team that would start it by lot."""
    key = luck.game_key(seed, game)
    return key, starter(key, teams)


@kernel
def _draw_stranger(
    seed: int, game: int, team: int, population: Floats, normals: Floats, rates: Floats
) -> None:
    fill_stranger(luck.game_key(seed, game), team, population, normals, rates)


def stranger(seed: int, game: int, team: int, population: Floats) -> Floats:
    """The rates, by deck and character, that a team drawn from the population has in one game."""
    rates = np.empty((3, 4))
    _draw_stranger(seed, game, team, population, np.empty(18), rates)
    return rates
