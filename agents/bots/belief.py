"""What `bayes` believes about every team's rates, and how a turn changes that.

Each team's population is its prior. Seen as a straight line through its middle, it says

    rate[deck][character] = typical[deck] + slope[deck] * (a + b[character]) + noise

and the best linear estimate of the rates is then one pass up this tree and one pass down, from
counts alone: a Kalman filter, or an actuary's hierarchical credibility. So evidence about one deck
moves a character's other decks, and a little the whole team, while a long record speaks for itself.

A Club card is turned into the counts that pull on each rate as the race's likelihood does.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import uint32

from cranium.engine import chance, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Briefing, Seen
from cranium.engine.jit import shared
from cranium.engine.parts import Population
from cranium.engine.rules import CLUB, SHOUTED, UNANSWERED

Mind = Any  # a bot with the attributes that `begin` gives it, or their record in a kernel

# A tally: the counts for one rate, the precision that they give about the character's talent, and
# that times the talent that they point to.
RIGHT, TRIES, EVIDENCE, PULL = range(4)
TYPICAL, SLOPE, NOISE = range(3)  # the parts of a line

_LEAST_NOISE = 1e-4  # so that enough evidence outweighs any prior
_MARGIN = 1e-3  # a line can overshoot 0 and 1


def begin(mind: Mind, briefing: Briefing, priors: Sequence[Population]) -> None:
    """`priors` has a population for each team."""
    variances = np.array([prior.spreads for prior in priors]) ** 2
    mind.team_variance, mind.character_variance = variances.T[:2].copy()
    lines = np.array([_lines(prior) for prior in priors])  # by team, deck, character and part
    mind.typical = lines[briefing.me, :, :, TYPICAL].mean(axis=1)  # its own team's, by deck
    # Every game has a copy, so where all are alike one is kept for each deck.
    mind.lines = lines[:1, :, :1].copy() if (lines == lines[:1, :, :1]).all() else lines
    mind.correlation = briefing.cards.rally_correlation
    mind.weight = np.array([1, chance.activity_weight(mind.correlation)])  # of a try, by deck
    mind.rates = np.zeros((briefing.teams, 3, 4))
    mind.tallies = np.zeros((*mind.rates.shape, 4))
    mind.races = np.zeros(4)  # Club cards seen, by character
    mind.talent, mind.shrink = np.zeros(4), np.zeros(4)
    mind.rates += lines[..., TYPICAL].clip(_MARGIN, 1 - _MARGIN)


def _lines(prior: Population) -> Floats:
    talent = prior.team_spread**2 + prior.character_spread**2
    points, weights = np.polynomial.hermite_e.hermegauss(61)
    logits = prior.logits[..., None] + math.sqrt(talent + prior.deck_spread**2) * points
    rates, weights = (1 + np.tanh(logits / 2)) / 2, weights / weights.sum()
    typical = np.vecdot(rates, weights)
    # The mean of p(1 - p) is both the line's slope and the variance of a single attempt.
    slope = np.maximum(np.vecdot(rates * (1 - rates), weights), _MARGIN)
    unexplained = np.vecdot(rates**2, weights) - typical**2 - slope**2 * talent
    noise = np.maximum(unexplained, _LEAST_NOISE) / slope**2  # on the scale of talent
    return np.stack([typical, slope, noise], axis=-1)


@shared
def _line(mind: Mind, team: int, deck: int, character: int) -> tuple[float, float, float]:
    teams, _, characters, _ = mind.lines.shape  # constants to a kernel
    team, character = team * (teams > 1), character * (characters > 1)
    line = mind.lines[uint32(team), uint32(deck), uint32(character)]
    return line[TYPICAL], line[SLOPE], line[NOISE]


@shared
def take_in(mind: Mind, seen: Seen) -> None:
    character, ground = seen.character, seen.ground
    if seen.result < UNANSWERED:
        deck, tries = rules.deck_for(ground), rules.activities(ground)
        weight = mind.weight[uint32(deck)]
        _count(mind, seen.team, deck, character, weight * seen.result, weight * tries)
        return
    # Staying silent for a share t of the time is as likely as failing t times.
    mind.races[uint32(character)] += 1
    winner, silent, alone, nobody = seen.result - SHOUTED, 1.0, 1.0, 1.0
    if winner >= 0:
        for team in range(len(mind.rates)):
            nobody *= 1 - mind.rates[team, CLUB, character]
        silent, alone = _answer_time(nobody), _answer_time(1 - mind.rates[winner, CLUB, character])
    for team in range(len(mind.rates)):
        won = team == winner
        _count(mind, team, CLUB, character, 1.0 * won, silent + won * (1 - alone))


@shared
def _count(mind: Mind, team: int, deck: int, character: int, right: float, tries: float) -> None:
    # An unsigned index needs no test for counting from the end.
    tally = mind.tallies[uint32(team), uint32(deck), uint32(character)]
    typical, slope, noise = _line(mind, team, deck, character)
    right, tries = tally[RIGHT] + right, tally[TRIES] + tries
    evidence = tries * slope
    trust = 1 / (1 + evidence * noise)
    tally[RIGHT], tally[TRIES] = right, tries
    tally[EVIDENCE], tally[PULL] = trust * evidence, trust * (right - tries * typical)


@shared
def speed(rate: float) -> float:
    """-ln(1 - rate) by Carlson's approximation: within 1% up to 0.9, and needs no logarithm."""
    return 6 * rate / (2 - rate + 4 * math.sqrt(1 - rate))


@shared
def _answer_time(unanswered: float) -> float:
    """The mean share of the time gone when an answer comes: 1 / speed - q / (1 - q), simplified."""
    root = math.sqrt(unanswered)
    return (1 + 5 * root) / (6 + 6 * root)


@shared
def rethink(mind: Mind, team: int) -> None:
    """Work out a team's `talent` for each character, from which `update` gives its rates."""
    tallies, team_evidence, team_pull = mind.tallies[uint32(team)], 0.0, 0.0
    of_team, of_character = mind.team_variance[uint32(team)], mind.character_variance[uint32(team)]
    for c in range(4):
        evidence = tallies[0, c, EVIDENCE] + tallies[1, c, EVIDENCE] + tallies[2, c, EVIDENCE]
        pull = tallies[0, c, PULL] + tallies[1, c, PULL] + tallies[2, c, PULL]
        mind.shrink[c] = shrink = 1 / (1 + of_character * evidence)
        mind.talent[c] = of_character * (pull * shrink)
        team_evidence, team_pull = team_evidence + evidence * shrink, team_pull + pull * shrink
    ability = of_team * team_pull / (1 + of_team * team_evidence)
    for c in range(4):
        mind.talent[c] += ability * mind.shrink[c]


@shared
def update(mind: Mind, team: int, deck: int) -> None:
    """Bring `mind.rates[team, deck]` up to date, for the team that was last rethought."""
    tallies, rates = mind.tallies[uint32(team), deck], mind.rates[uint32(team), deck]
    for c in range(4):
        typical, slope, noise = _line(mind, team, deck, c)
        talent = mind.talent[c]
        rate = typical + slope * (
            talent + noise * (tallies[c, PULL] - talent * tallies[c, EVIDENCE])
        )
        rates[c] = min(max(rate, _MARGIN), 1 - _MARGIN)


@shared
def doubt(mind: Mind, team: int, deck: int, character: int) -> float:
    """The variance left in a rate of that team, apart from what all its characters share."""
    _, slope, noise = _line(mind, team, deck, character)
    unsettled = 1 - noise * mind.tallies[uint32(team), deck, character, EVIDENCE]
    of_talent = mind.character_variance[uint32(team)] * mind.shrink[character]
    return float(slope * slope * unsettled * (unsettled * of_talent + noise))
