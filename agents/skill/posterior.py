"""What a tally of races says about the rates: Laplace's approximation to the posterior.

The prior is a scenario's population. A team's twelve logits are normal, with a mean for each deck
and three spreads: one shared by all twelve, one by a character's decks, and one for each alone.
The log moves the means and the spreads from there, and each team's spreads again from those, so
that a team which is unlike the population is believed once it has shown as much.

An entrant with logit x has speed s = ln(1 + e^x). If the speeds sum to S, nobody answers with
chance e^-S and an entrant wins with chance (1 - e^-S) s / S. For one entrant that is its rate.

Fisher scoring finds the mode. Only Club cards tie teams together, so a step inverts one 12 by 12
matrix a team, and five matrices over the teams that raced: one for each character's races, and one
for what a team's characters share.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.errors import CraniumError
from cranium.engine.parts import Population
from cranium.engine.rules import CLUB

MAX_TEAMS = 5000
MAX_RACERS = 250

_MEAN_DOUBT = 0.3  # how far this log's typical logits may be from the population's
_SPREAD_TRUST = 4  # an assumed spread counts for this many observed effects
_LEAST_SPREAD = 0.05  # with none at all, no amount of data could tell two rates apart
_WIDEST_SPREAD = 2  # or a team that wins every race would widen it for ever
_STEPS = 500
_TOLERANCE = 0.01  # of a standard error

# A team's cells are in [deck, character] order.
_DECK_OF = np.repeat(np.eye(3), 4, axis=0)
_SHARED = np.array([np.ones((12, 12)), np.tile(np.eye(4), (3, 3)), np.eye(12)])
_CLUBS = slice(4 * CLUB, 4 * CLUB + 4)


class Posterior(NamedTuple):
    """By team, deck and character."""

    logits: Floats
    errors: Floats  # their standard deviations
    covariance: "_Covariance"  # were the deck means known
    shared: Floats  # by team and cell, how each of three unit doubts about those means moves it

    def draws(self, count: int, generator: np.random.Generator) -> Floats:
        """By draw, team, deck and character."""
        noise = self.covariance.noise(count, generator)
        noise += self.shared @ generator.standard_normal((3, count))
        return self.logits + np.moveaxis(noise, 2, 0).reshape(count, -1, 3, 4)


def rate_of(logits: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def cells_of(races: Ints) -> Ints:
    """Each lane's index into the flattened rates; negative for an empty lane."""
    return races[:, 2:] * 12 + races[:, :1] * 4 + races[:, 1:2]


def race_odds(logits: Floats, races: Ints) -> Floats:
    """For each race, the chance that nobody answers and then that each lane wins."""
    speeds = _speeds(logits, cells_of(races))
    total = speeds.sum(axis=1, keepdims=True)
    return np.hstack([np.exp(-total), -np.expm1(-total) * speeds / total])


def posterior(
    races: Ints, winners: Ints, counts: Ints | Floats, teams: int, population: Population
) -> Posterior:
    """The first three arguments are those of `Log.tally`."""
    evidence = _Evidence(races, winners, counts, teams)
    typical = population.logits.mean(axis=1)
    leaning = (population.logits - typical[:, None]).ravel()  # of a population by character
    assumed = np.maximum(population.spreads, _LEAST_SPREAD) ** 2
    means, common, variances = typical, assumed, np.tile(assumed, (teams, 1))
    logits = np.tile(_DECK_OF @ typical + leaning, (teams, 1))
    last, boldness = np.zeros_like(logits), 1.0
    for attempt in range(_STEPS):
        prior = _precision(variances)
        slope, alone, raced = evidence.at(logits)
        joint = _Covariance(prior + alone[..., None] * np.eye(12), raced, evidence.racers)
        covariance = joint.by_team()

        # One step for the logits and the deck means together, with the logits eliminated first.
        pull, link = _times(prior, logits - leaning - _DECK_OF @ means), prior @ _DECK_OF
        solved = joint.times(np.dstack([slope - pull, link]))
        step, follow = solved[..., 0], solved[..., 1:]
        curvature = np.einsum("tcd,tce->de", link, _DECK_OF - follow) + np.eye(3) / _MEAN_DOUBT**2
        doubt = np.linalg.inv(curvature)
        push = (pull + _times(prior, step)).sum(axis=0) @ _DECK_OF
        shift = doubt @ (push - (means - typical) / _MEAN_DOUBT**2)
        step += follow @ shift
        errors = np.sqrt(np.einsum("tcc->tc", covariance) + (follow @ doubt * follow).sum(axis=2))

        # Far from the mode a full step overshoots, and where the data fit the model badly the
        # steps see-saw. So they are capped, and shrink while they keep turning back.
        turned = (step * last / errors**2).sum() < 0
        last, boldness = step, boldness / 2 if turned else min(boldness * 1.2, 1)
        stride = boldness / np.abs(step / (1 + np.abs(logits) / 4)).max(initial=1)
        logits, means = logits + stride * step, means + stride * shift
        if attempt and (np.abs(step) < _TOLERANCE * errors).all():
            shared = follow @ np.linalg.cholesky(doubt)
            return Posterior(logits.reshape(-1, 3, 4), errors.reshape(-1, 3, 4), joint, shared)

        # MacKay's update: a variance is its effects' squares over how many the data pin down.
        pull = _times(prior, logits - leaning - _DECK_OF @ means)
        squares = variances**2 * (pull @ _SHARED * pull).sum(axis=2).T
        pinned = variances * np.tensordot(prior - prior @ covariance @ prior, _SHARED.T)
        common = _blend(squares.sum(axis=0), pinned.sum(axis=0), assumed)
        variances = _blend(squares, pinned, common)
    raise CraniumError("the log's Club results contradict each other too much to settle on rates")


def _precision(variances: Floats) -> Floats:
    """The inverse of each team's prior covariance, which has the same three parts."""
    team, character, deck = variances.T
    within, across = deck + 3 * character, deck + 3 * character + 12 * team
    parts = -team / (within * across), -character / (within * deck), 1 / deck
    return np.tensordot(np.transpose(parts), _SHARED, 1)


class _Evidence:
    """The log likelihood's slope and curvature.

    The curvature of a race that somebody won is averaged over who might have, which keeps it
    positive definite.
    """

    def __init__(self, races: Ints, winners: Ints, counts: Ints | Floats, teams: int) -> None:
        races = races[:, : 2 + (races[:, 2:] >= 0).sum(axis=1).max(initial=2)]  # the lanes in use
        lanes = races[:, 2:]
        self._contested = lanes[:, 1] >= 0
        entrants = lanes[self._contested]
        self.racers = np.unique(entrants[entrants >= 0])
        if teams > MAX_TEAMS or len(self.racers) > MAX_RACERS:
            raise CraniumError(
                f"the log has {teams:,} teams, {len(self.racers):,} of them in Club races; "
                f"the limits are {MAX_TEAMS:,} and {MAX_RACERS}"
            )
        self._cells, self._counts = cells_of(races), counts[:, None]
        self._won = winners[:, None] == np.arange(1, lanes.shape[1] + 1)
        self._answered = winners[:, None] > 0
        # An empty lane has no weight, so it may point at any Club logit.
        seats, count = np.searchsorted(self.racers, entrants), len(self.racers)
        rows = races[self._contested, 1:2] * count + seats
        self._pairs = (rows[:, :, None] * count + seats[:, None, :]).ravel()

    def at(self, logits: Floats) -> tuple[Floats, Floats, Floats]:
        """The slope; the curvature's diagonal part; the rest, by character, racer and racer."""
        cells, counts, contested = self._cells, self._counts, self._contested
        speeds = _speeds(logits, cells)
        rates, total = -np.expm1(-speeds), speeds.sum(axis=1, keepdims=True)
        answered = -np.expm1(-total)
        against = np.exp(-total) / answered
        per_speed = rates / np.where(cells < 0, 1, speeds)  # a rate is also its speed's slope
        slope = self._won * per_speed + rates * np.where(self._answered, against - 1 / total, -1)
        bend, won_race = rates * (1 - rates), contested[:, None] & self._answered
        diagonal = np.where(won_race, rates * per_speed / total - against * bend, bend)
        tie = (counts * won_race * (against / answered - 1 / total**2))[contested]
        pairs = (tie * rates[contested])[:, :, None] * rates[contested][:, None, :]
        count = len(self.racers)
        raced = np.bincount(self._pairs, pairs.ravel(), 4 * count**2).reshape(4, count, count)

        def by_cell(values: Floats) -> Floats:
            sums = np.bincount(cells.clip(0).ravel(), (counts * values).ravel(), logits.size)
            return np.asarray(sums, float).reshape(logits.shape)

        return by_cell(slope), by_cell(diagonal), np.asarray(raced, float)


class _Covariance:
    """The inverse of the teams' `blocks` plus `raced`.

    Without races, the precision of a team's Club logits is a diagonal less u u'. Races tie each
    character's logits alone, so Woodbury's identity leaves four inverses, and a fifth for u.
    """

    def __init__(self, blocks: Floats, raced: Floats, racers: Ints) -> None:
        self._own, self._racers, teams = np.linalg.inv(blocks), racers, np.arange(len(racers))
        own = self._own[racers]
        self._edge, sums = own[:, :, _CLUBS], own.sum(axis=2)
        self._apart = np.linalg.inv(self._edge[:, _CLUBS])
        # Their covariance is diag(alone) + shared shared', by Sherman and Morrison's formula.
        shared = sums[:, _CLUBS].T / np.sqrt(sums.sum(axis=1) - 1 / blocks[racers, 0, 1])
        alone = np.einsum("tcc->ct", self._edge[:, _CLUBS]) - shared**2
        u = shared / alone / np.sqrt(1 + (shared**2 / alone).sum(axis=0))
        raced[:, teams, teams] += 1 / alone
        self._each = _inverse(raced)
        self._left = self._each * u[:, None]
        self._right = self._left @ _inverse(
            np.eye(len(racers)) - np.einsum("ct,ctu->tu", u, self._left)
        )

    def times(self, columns: Floats) -> Floats:
        product = self._own @ columns
        pull = self._apart @ product[self._racers, _CLUBS]
        pulls = pull.swapaxes(0, 1)
        clubs = self._each @ pulls + self._left @ (self._right.mT @ pulls).sum(axis=0)
        product[self._racers] += self._edge @ (self._apart @ clubs.swapaxes(0, 1) - pull)
        return product

    def by_team(self) -> Floats:
        clubs = self._left.swapaxes(0, 1) @ self._right.transpose(1, 2, 0)
        clubs += np.einsum("ctt->tc", self._each)[..., None] * np.eye(4)
        blocks, middles = self._own.astype(float), self._apart - self._apart @ clubs @ self._apart
        blocks[self._racers] -= self._edge @ middles @ self._edge.mT
        return blocks

    @cached_property
    def _clubs(self) -> Floats:
        """The covariance of the racers' Club logits, by racer and then by character."""
        clubs = np.tensordot(self._left, self._right, (2, 2))
        clubs += np.einsum("ctu,cd->ctdu", self._each, np.eye(4))
        return clubs.transpose(1, 0, 3, 2).reshape((4 * len(self._racers),) * 2)

    def noise(self, draws: int, generator: np.random.Generator) -> Floats:
        """By team, cell and draw: normal, with this covariance."""
        noise = np.linalg.cholesky(self._own) @ generator.normal(size=(len(self._own), 12, draws))
        # Races tie only the Club logits. Draw those again together, and let the others follow.
        clubs, count = self._edge[:, _CLUBS], len(self._racers)
        root = np.linalg.cholesky(self._clubs)
        tied = (root @ generator.normal(size=(4 * count, draws))).reshape(count, 4, draws)
        change = tied - noise[self._racers][:, _CLUBS]
        noise[self._racers] += self._edge @ np.linalg.solve(clubs, change)
        return noise


def _inverse(matrices: Floats) -> Floats:
    """Of positive definite matrices, by halves: products are far quicker than `linalg.inv`."""
    if (half := matrices.shape[-1] // 2) < 20:
        return np.asarray(np.linalg.inv(matrices), float)
    first, across = _inverse(matrices[..., :half, :half]), matrices[..., :half, half:]
    link = first @ across
    second = _inverse(matrices[..., half:, half:] - across.mT @ link)
    corner = -link @ second
    return np.block([[first - corner @ link.mT, corner], [corner.mT, second]])


def _speeds(logits: Floats, cells: Ints) -> Floats:
    return np.where(cells < 0, 0, np.logaddexp(0, logits.ravel())[cells.clip(0)])


def _times(matrices: Floats, vectors: Floats) -> Floats:
    return (matrices @ vectors[..., None])[..., 0]


def _blend(squares: Floats, count: Floats, assumed: Floats) -> Floats:
    blend = (squares + _SPREAD_TRUST * assumed) / (count + _SPREAD_TRUST)
    return np.minimum(blend, np.maximum(assumed, _WIDEST_SPREAD**2))
