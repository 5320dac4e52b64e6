"""The 95% intervals that `bayes` shows. Its play needs none, so this is never compiled.

A team may be nothing like the population. So the prior here is a mixture: the population, and ever
looser versions of it. Each gets Laplace's approximation to its posterior, on the logit scale, and
counts for as much as it explains the results. The bands thus widen when results contradict the
population.
"""

from collections.abc import Sequence

import numpy as np

from cranium.engine.arrays import Floats
from cranium.engine.parts import Population
from cranium.engine.rules import CLUB

# For each version: its chance beforehand, and the spread that it adds to a whole deck of a team's,
# and to each rate alone.
_CHANCES, _DECK_SPREADS, _RATE_SPREADS = np.array(
    [(0.25, 0.0, 0.05), (0.25, 0.7, 0.7), (0.3, 1.2, 1.5), (0.2, 2.0, 3.0)]
).T
_STEPS = 100


def bands(right: Floats, tries: Floats, populations: Sequence[Population]) -> tuple[Floats, Floats]:
    """The low and the high ends. All are by team, deck and character; a Club card is one try."""
    from scipy.special import expit, ndtr

    typical, precision = _priors(populations)
    logits = np.tile(typical, (len(_CHANCES), 1))
    for _ in range(_STEPS):  # Fisher scoring, in steps short enough not to overshoot
        likelihood, slope, information = _evidence(logits, right, tries)
        pull = np.matvec(precision, logits - typical)
        step = np.linalg.solve(precision + information, (slope - pull)[..., None])[..., 0]
        if np.abs(step).max() < 0.01:
            break
        logits += step / np.abs(step).max(axis=1, keepdims=True).clip(1)
    covariance = np.linalg.inv(precision + information)
    narrowing = np.linalg.slogdet(covariance @ precision).logabsdet
    fit = likelihood + (narrowing - np.vecdot(pull, logits - typical)) / 2
    weights = _CHANCES * np.exp(fit - fit.max())
    errors = np.sqrt(np.einsum("mcc->mc", covariance))
    # Each end by halving the range that it can lie in.
    ends, tails = np.zeros((2, 1, len(typical))), np.array([[0.025], [0.975]])
    for stride in 16 / 2.0 ** np.arange(16):
        below = weights @ ndtr((ends - logits) / errors) / weights.sum()
        ends += np.where(below < tails, stride, -stride)[:, None]
    low, high = expit(ends).reshape(2, *right.shape)
    # No logit stands for a rate of 0 or 1, which an unbroken record leaves possible.
    none = (right == 0) & ((tries > 1) | (low < 0.02))
    every = (right == tries) & ((tries > 1) | (high > 0.98))
    return np.where(none, 0, low), np.where(every, 1, high)


def _priors(populations: Sequence[Population]) -> tuple[Floats, Floats]:
    """The mean of all the logits, and their precision in each version."""
    looser = np.multiply.outer(_DECK_SPREADS**2, np.kron(np.eye(3), np.ones((4, 4))))
    looser += np.multiply.outer(_RATE_SPREADS**2, np.eye(12))
    cells = 12 * len(populations)
    precision = np.zeros((len(_CHANCES), cells, cells))
    for seat, population in enumerate(populations):
        (team, character, deck), own = population.spreads, slice(12 * seat, 12 * seat + 12)
        usual = team**2 + character**2 * np.tile(np.eye(4), (3, 3)) + deck**2 * np.eye(12)
        precision[:, own, own] = np.linalg.inv(usual + looser)
    return np.ravel([population.logits for population in populations]), precision


def _evidence(logits: Floats, right: Floats, tries: Floats) -> tuple[Floats, Floats, Floats]:
    """For each version: the log likelihood, its slope, and Fisher's information.

    Every card is a race, though only a Club card's has more than one entrant.
    """
    cells = np.arange(right.size).reshape(right.shape)
    races = np.where(np.arange(3)[:, None] == CLUB, cells[0], cells).ravel()
    rivals, right, tries = races[:, None] == races, right.ravel(), tries.ravel()
    speeds = np.logaddexp(0, logits)
    rates, total = -np.expm1(-speeds), speeds @ rivals  # a rate is also its speed's slope
    answered, won, entrants = -np.expm1(-total), rivals @ right, rivals.sum(axis=0)
    of_race = won * np.log(answered / total) - (tries - won) * total
    likelihood = (right * np.log(speeds) + of_race / entrants).sum(axis=1)
    slope = rates * (right / speeds + won * (1 / answered - 1 / total) - tries)
    together = tries * (np.exp(-total) / answered - answered / total**2) * rates
    alone = tries * answered / total * rates**2 / speeds
    information = rivals * together[..., None] * rates[:, None] + alone[..., None] * np.eye(
        len(races)
    )
    return likelihood, slope, information
