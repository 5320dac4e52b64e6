"""What `bayes` believes about every team's rates, from its counts of the results.

Each team's population is its prior. Seen as a straight line through its middle, it says

    rate[deck][character] = typical[deck] + slope[deck] * (ability + talent[character]) + noise

and the best linear estimate of the rates is then one pass up this tree and one pass down, from
counts alone: a Kalman filter, or an actuary's hierarchical credibility. So evidence about one deck
moves a character's other decks, and a little the whole team, while a long record speaks for itself.

Club races are turned into the counts that pull on each rate as their likelihood does. A rival that
has always picked one character is taken to be best at it.

A turn only adds to a count. The rest waits for a choice, and works on all four characters at once.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numba import uint32

from cranium.engine import chance, quads, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Briefing, Seen
from cranium.engine.jit import shared
from cranium.engine.parts import Population
from cranium.engine.quads import Quad
from cranium.engine.rules import ACTIVITIES, CLUB, MAIN, ORDINARY, RALLY, SHOUTED, UNANSWERED

Mind = Any  # a bot with the attributes that `begin` gives it, or their record in a kernel
Pair = tuple[Quad, Quad]

TYPICAL, SLOPE, NOISE = range(3)  # the parts of a line

_LEAST_NOISE = 1e-4  # so that enough evidence outweighs any prior
_MARGIN = 1e-3  # a line can overshoot 0 and 1
_NO_FAVOURITE = 4
# By the characters that a team has picked, one bit each.
_FAVOURITES = np.full(16, _NO_FAVOURITE, np.uint8)
_FAVOURITES[[1, 2, 4, 8]] = range(4)


def begin(mind: Mind, briefing: Briefing, priors: Sequence[Population]) -> None:
    """`priors` has a population for each team."""
    teams, mind.me = briefing.teams, briefing.me
    # Every game has a copy of the priors, so where all are alike only one is kept.
    kept = priors[:1] if len(set(priors)) == 1 else priors
    mind.team_variance = np.array([prior.team_spread**2 for prior in kept])
    mind.talents = np.array([_talents(prior) for prior in kept])
    mind.lines = np.array([_lines(prior) for prior in kept])
    mind.typical = _lines(priors[mind.me])[:, TYPICAL].mean(axis=1)  # its own team's, by deck
    mind.correlation = briefing.cards.rally_correlation
    mind.activity_weight = chance.activity_weight(mind.correlation)
    # By team, deck, result and character. All the Club cards are counted as the first team's.
    mind.results = np.zeros((teams, 2, SHOUTED + teams, 4), np.int32)
    mind.picked = np.zeros(teams, np.int64)
    mind.rates = np.zeros((teams, 3, 4)) + mind.lines[:, :, TYPICAL].clip(_MARGIN, 1 - _MARGIN)
    mind.speeds, mind.time_spared = np.zeros((teams, 4)), np.zeros((teams, 4))
    mind.time_taken = np.zeros(4)
    picture_races(mind)


@lru_cache(16)
def _lines(prior: Population) -> Floats:
    """By deck, part and character."""
    talent = prior.team_spread**2 + prior.character_spread**2
    points, weights = np.polynomial.hermite_e.hermegauss(61)
    logits = prior.logits[..., None] + math.sqrt(talent + prior.deck_spread**2) * points
    rates, weights = (1 + np.tanh(logits / 2)) / 2, weights / weights.sum()
    typical = np.vecdot(rates, weights)
    # The mean of p(1 - p) is both the line's slope and the variance of a single attempt.
    slope = np.maximum(np.vecdot(rates * (1 - rates), weights), _MARGIN)
    unexplained = np.vecdot(rates**2, weights) - typical**2 - slope**2 * talent
    noise = np.maximum(unexplained, _LEAST_NOISE) / slope**2  # on the scale of talent
    return np.stack([typical, slope, noise], axis=1)


@lru_cache(16)
def _talents(prior: Population) -> Floats:
    """By a team's best character, or none: the mean and the variance of each one's talent."""
    points, weights = np.polynomial.hermite_e.hermegauss(12)
    grid = np.indices([len(points)] * 4).reshape(4, -1)
    spread = math.hypot(prior.character_spread, prior.deck_spread) + 1e-9
    logits = prior.logits[MAIN, :, None] + spread * (draws := points[grid])
    best = logits == logits.max(axis=0)
    chances = (np.vstack([best / best.sum(axis=0), 0 * best[0]]) + 1e-9) * weights[grid].prod(0)
    mean, square = (
        np.vecdot(chances[:, None], x) / chances.sum(1)[:, None] for x in (draws, draws**2)
    )
    share = prior.character_spread**2 / spread  # of a draw that is talent
    variance = prior.character_spread**2 - share**2 * (1 - square + mean**2)
    return np.stack([share * mean, variance], axis=1)


@shared
def take_in(mind: Mind, seen: Seen) -> None:
    # An unsigned index needs no test for counting from the end.
    team, deck = uint32(seen.team * (seen.result < UNANSWERED)), uint32(rules.deck_for(seen.ground))
    mind.results[team, deck, uint32(seen.result), uint32(seen.character)] += 1
    mind.picked[uint32(seen.team)] |= (seen.wild & (seen.ground == ORDINARY)) << seen.character


@shared
def counts(mind: Mind, team: int) -> tuple[Pair, Pair, Pair]:
    """A team's successes and tries, for each deck."""
    main, rally = mind.results[uint32(team), MAIN], mind.results[uint32(team), RALLY]
    races, answered = mind.results[0, MAIN], quads.zero()
    for winner in range(len(mind.rates)):
        answered = answered + quads.load(races[SHOUTED + winner])
    won = quads.load(races[uint32(SHOUTED + team)])
    # Staying silent for a share t of the time is as likely as failing t times.
    silent = quads.load(races[UNANSWERED]) + answered * quads.load(mind.time_taken)
    one, two, three = quads.load(rally[1]), quads.load(rally[2]), quads.load(rally[3])
    right, rallies = one + 2 * two + 3 * three, quads.load(rally[0]) + one + two + three
    return (
        (quads.load(main[1]), quads.load(main[0]) + quads.load(main[1])),
        (mind.activity_weight * right, mind.activity_weight * ACTIVITIES * rallies),
        (won, silent + won * quads.load(mind.time_spared[uint32(team)])),
    )


@shared
def rethink(mind: Mind, team: int) -> Pair:
    """Work out `mind.rates[team]`.

    It gives the variance left in the main and Rally rates, apart from what all characters share.
    """
    prior, (mains, rallies, races) = uint32(team * (len(mind.lines) > 1)), counts(mind, team)
    lines, rates = mind.lines[prior], mind.rates[uint32(team)]
    main, rally = _evidence(lines[MAIN], mains), _evidence(lines[RALLY], rallies)
    club = _evidence(lines[CLUB], races)
    favourite = _FAVOURITES[uint32(mind.picked[uint32(team)] * (team != mind.me))]
    mean, variance = mind.talents[prior, favourite, 0], mind.talents[prior, favourite, 1]
    evidence, of_team = main[0] + rally[0] + club[0], mind.team_variance[prior]
    shrink = 1 / (1 + quads.load(variance) * evidence)
    pull = (main[1] + rally[1] + club[1] - quads.load(mean) * evidence) * shrink
    ability = of_team * quads.total(pull) / (1 + of_team * quads.total(evidence * shrink))
    talent = quads.load(mean) + quads.load(variance) * pull + ability * shrink
    doubt = quads.load(variance) * shrink
    _settle(lines[CLUB], club, talent, doubt, rates[CLUB])
    return (
        _settle(lines[MAIN], main, talent, doubt, rates[MAIN]),
        _settle(lines[RALLY], rally, talent, doubt, rates[RALLY]),
    )


@shared
def _evidence(line: Floats, count: Pair) -> Pair:
    """The precision that one deck's counts give about talent, and that times the talent shown."""
    right, tries = count
    evidence = tries * quads.load(line[SLOPE])
    trust = 1 / (1 + evidence * quads.load(line[NOISE]))
    return trust * evidence, trust * (right - tries * quads.load(line[TYPICAL]))


@shared
def _settle(line: Floats, told: Pair, talent: Quad, doubt: Quad, rates: Floats) -> Quad:
    """One deck's rates, from the talents. It gives their variance, from the doubt about those."""
    (evidence, pull), slope, noise = told, quads.load(line[SLOPE]), quads.load(line[NOISE])
    unsettled = 1 - noise * evidence
    rate = quads.load(line[TYPICAL]) + slope * noise * pull + slope * unsettled * talent
    quads.store(rates, quads.at_most(quads.at_least(rate, _MARGIN), 1 - _MARGIN))
    return slope * slope * unsettled * (unsettled * doubt + noise)


@shared
def picture_races(mind: Mind) -> Quad:
    """Work out each team's speed in a Club race, and give the chance that somebody answers.

    It also notes how long an answer should take, for the next time that the races are counted.
    """
    nobody = quads.zero() + 1
    for team in range(len(mind.rates)):
        rate = quads.load(mind.rates[team, CLUB])
        root = quads.sqrt(1 - rate)
        # -ln(1 - rate) by Carlson's approximation: within 1% up to 0.9, and needs no logarithm.
        quads.store(mind.speeds[team], 6 * rate / (2 - rate + 4 * root))
        quads.store(mind.time_spared[team], 1 - _answer_time(root))
        nobody = nobody * root
    quads.store(mind.time_taken, _answer_time(nobody))
    return 1 - nobody * nobody


@shared
def _answer_time(root: Quad) -> Quad:
    """The mean share of the time gone when an answer comes, from the root of the chance of none."""
    return (1 + 5 * root) / (6 + 6 * root)
