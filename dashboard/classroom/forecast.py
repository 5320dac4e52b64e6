"""From the class's cards to its teams' rates, and through the solver to a forecast.

The rates are uncertain, so the forecast is. Each of many draws from their posterior is solved
exactly, and the spread of the answers is the forecast's interval.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cranium.agents import solve
from cranium.agents.skill import Log, fit
from cranium.agents.skill.posterior import rate_of
from cranium.dashboard.classroom.scores import MAIN, RALLY, Score, rallies_alike
from cranium.dashboard.classroom.stored import TEAMS
from cranium.dashboard.lessons.pictures import picture
from cranium.dashboard.lessons.teaching import Plain, Quantity
from cranium.engine import Character, Scenario
from cranium.engine.arrays import Floats
from cranium.engine.estimate import Estimate
from cranium.engine.parts import Team

DRAWS = 400
DOTS = 50


class Forecast:
    """Arrays are by team, deck and character."""

    def __init__(self, scores: Sequence[Score], seed: int = 0, draws: int = DRAWS) -> None:
        counts = np.zeros((2, len(TEAMS), 3, len(Character)), np.int64)
        for _, team, deck, character, marks, _ in scores:
            counts[:, team, deck, character] += sum(marks), len(marks)
        teams = zip(TEAMS, *counts, strict=True)
        self.fit = fit(Log.of(*(Log.of_counts(*team) for team in teams)))
        self._seed, self._draws = seed, draws
        self._widening = np.ones_like(self.fit.rates)
        self._widening[:, RALLY] = np.sqrt(self._dispersion(scores))

    @cached_property
    def chances(self) -> Floats:
        """The first team's chance of winning, for each draw of the rates."""
        draws = self._widened(self.fit.draws(self._draws, self._seed))
        return np.array([win_chance(rates) for rates in draws])

    @property
    def estimate(self) -> Estimate:
        return Estimate(
            float(self.chances.mean()), *np.quantile(self.chances, [0.025, 0.975]).tolist()
        )

    def rate(self, team: int, deck: int, character: int) -> Estimate:
        ends = self._widened(np.array([self.fit.rates, self.fit.low, self.fit.high]))
        return Estimate(*ends[:, team, deck, character].tolist())

    def rates_chart(self, deck: int) -> Plain:
        rates = [[self.rate(team, deck, c) for c in Character] for team in range(len(TEAMS))]
        right, tried = self.fit.successes[:, deck], self.fit.attempts[:, deck]
        return picture(
            "bars",
            f"Success rates on {'single cards' if deck == MAIN else 'Rally activities'}",
            " and ".join(f"{name} got {right[t].sum()} of {tried[t].sum()}" for t, name in _SEATS)
            + ". Whiskers are 95% intervals. A rate with few cards leans on the team’s others.",
            ["Team and deck", "Right", "Fitted rate (95% interval)"],
            (
                [f"{name}, {c.label}", f"{right[t, c]} of {tried[t, c]}", rates[t][c].percent()]
                for t, name in _SEATS
                for c in Character
            ),
            tab="Single cards" if deck == MAIN else "Rallies",
            axis="Deck",
            labels=[character.label.split()[0] for character in Character],
            panels=[
                {"name": name, "values": [r.value for r in row], "intervals": [r[1:] for r in row]}
                for name, row in zip(TEAMS, rates, strict=True)
            ],
        )

    def chart(self) -> Plain:
        value, low, high = found = self.estimate
        favourite = TEAMS[value < 0.5]
        verdict = "Either team could be the better" if 0.5 in found else f"{favourite} are better"
        quantity = Quantity(f"Chance that {TEAMS[0]} beat {TEAMS[1]}")
        dots = np.quantile(self.chances, (np.arange(DOTS) + 0.5) / DOTS).tolist()
        return picture(
            "dots",
            f"{quantity.label}: {value:.0%}",
            "Each dot is the answer for one set of rates that fits your cards. "
            f"The 95% interval is {low:.0%} to {high:.0%}. {verdict}. We assume the usual board, "
            "one random member for each card, and Club rates like those of similar teams.",
            ["Team", "Chance of winning", "95% interval"],
            [
                [TEAMS[0], f"{value:.0%}", f"{low:.0%} to {high:.0%}"],
                [TEAMS[1], f"{1 - value:.0%}", f"{1 - high:.0%} to {1 - low:.0%}"],
            ],
            quantity=quantity._asdict(),
            lanes=[{"name": "Possible answers", "look": "seen", "values": dots}],
            band=found,
            label="forecast",
            truth=None,
        )

    def _widened(self, rates: Floats) -> Floats:
        """Further from the fitted rates, where students differ."""
        centre = _logit(self.fit.rates)
        return rate_of(centre + self._widening * (_logit(rates) - centre))

    def _dispersion(self, scores: Sequence[Score]) -> float:
        """Nine activities from one student say less about a team than one from each of nine.

        This is Pearson's measure of how much less: how far students differ, over how far luck
        alone would make them.
        """
        squares = []
        for group in rallies_alike(scores):
            marks = np.ravel([score.marks for score in group])
            p = self.fit.rates[group[0].team, RALLY, group[0].character]
            squares.append((marks.sum() - p * len(marks)) ** 2 / (len(marks) * p * (1 - p)))
        spare = len(squares) - np.count_nonzero(self.fit.attempts[:, RALLY])
        return max(sum(squares) / spare, 1.0) if spare > 0 else 1.0


def win_chance(rates: Floats) -> float:
    """The first team's, with both choosing as `greedy` does."""
    teams = [Team(name, *own.tolist()) for name, own in zip(TEAMS, rates, strict=True)]
    return solve(Scenario(teams), threads=1).win_probability[0]


def _logit(rates: Floats) -> Floats:
    return np.log(rates / (1 - rates))


_SEATS = list(enumerate(TEAMS))
