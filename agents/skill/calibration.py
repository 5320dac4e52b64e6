"""How well the skill model foretells activities that it was not shown, beside raw frequencies.

Every activity is held out once. The question put to both forecasters is the same: will this team
get this one, or for a Club card, win it?
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cranium.agents.skill.estimator import SkillModel
from cranium.agents.skill.fitting import raw_counts
from cranium.agents.skill.log import Log
from cranium.agents.skill.posterior import cells_of
from cranium.engine import checks, luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.chart import Axis, Chart, Guide, Line, Plottable
from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate, Z, proportion
from cranium.engine.parts import Population

if TYPE_CHECKING:
    from pandas import DataFrame

BANDS = 10
_SUREST = 0.001  # one miss of a raw frequency of 0 or 1 would make its log loss infinite


class Band(NamedTuple):
    """The forecasts that fell in one tenth of the scale."""

    forecast: float  # their mean
    observed: Estimate
    count: int  # type: ignore[assignment]


class Score(NamedTuple):
    """Lower is better."""

    brier: float
    log_loss: float
    bands: list[Band]


@dataclass(frozen=True)
class Calibration(Plottable):
    model: Score
    raw: Score
    advantage: Estimate  # how much lower the model's Brier score is
    activities: int
    folds: int

    @property
    def scores(self) -> dict[str, Score]:
        return {"model": self.model, "raw": self.raw}

    @property
    def titled(self) -> dict[str, Score]:
        return {"Skill model": self.model, "Raw frequencies": self.raw}

    @property
    def verdict(self) -> str:
        if 0.0 in self.advantage:
            return "This log cannot tell whether the model or raw frequencies forecast better."
        better = "better" if self.advantage.value > 0 else "worse"
        return f"The model foretells held-out activities {better} than raw frequencies."

    def chart(self) -> Chart:
        lines = [
            Line(name, [b.forecast for b in score.bands], [b.observed for b in score.bands], False)
            for name, score in self.titled.items()
        ]
        axes = Axis("forecast", "%", 100), Axis("what happened", "%", 100)
        return Chart(*axes, lines, [Guide("perfect calibration", (0, 0), (1, 1))])

    def to_dict(self) -> dict[str, Any]:
        scores = {
            name: score._asdict() | {"bands": [band._asdict() for band in score.bands]}
            for name, score in self.scores.items()
        }
        return {**vars(self), **scores, "verdict": self.verdict}

    def to_frame(self) -> "DataFrame":
        """A row for each band of each forecaster."""
        from pandas import DataFrame

        rows = [
            (name, band.forecast, *band.observed, band.count)
            for name, score in self.scores.items()
            for band in score.bands
        ]
        columns = ["forecaster", "forecast", "observed", "low", "high", "count"]
        return DataFrame(rows, columns=columns)


def held_out(log: Log, population: Population, folds: int, seed: int) -> Calibration:
    folds = checks.whole("folds", folds, 2, 100, CraniumError)
    generator = np.random.default_rng(checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError))
    races, winners, counts = log.tally()
    if (activities := int(counts.sum())) < folds:
        raise CraniumError(f"calibration needs {folds} activities, and the log has {activities}")
    cells = cells_of(races)
    race, lane = np.nonzero(cells >= 0)
    held = generator.multinomial(counts, [1 / folds] * folds).T
    model, raw = np.empty((2, folds, len(race)))
    for fold, kept in enumerate(counts - held):
        odds = SkillModel(population).fit(races, winners, kept).odds(races)
        model[fold] = odds[race, lane + 1]
        won, entered = raw_counts(races, winners, kept, len(log.teams))
        overall = won.sum() / entered.sum() if entered.any() else 0.5
        frequencies = np.where(entered, won / entered.clip(1), overall)
        raw[fold] = frequencies.ravel()[cells[race, lane]]
    happened = np.broadcast_to(winners[race] == lane + 1, model.shape)
    scores = (_score(happened.ravel(), f.ravel(), held[:, race].ravel()) for f in (model, raw))

    # One race's entrants are not independent, so the interval is over races.
    gains = (raw - happened) ** 2 - (model - happened) ** 2
    by_race = np.array([np.bincount(race, gain) for gain in gains])
    mean = np.average(by_race, weights=held)
    error = np.sqrt(np.average((by_race - mean) ** 2, weights=held) / (activities - 1))
    forecasts_a_race = held[:, race].sum() / activities
    advantage = Estimate(*((mean + Z * error * np.array([0, -1, 1])) / forecasts_a_race).tolist())
    return Calibration(next(scores), next(scores), advantage, activities, folds)


def _score(happened: Any, forecasts: Floats, weights: Ints) -> Score:
    from sklearn.metrics import brier_score_loss, log_loss  # slow to import

    band = (forecasts * BANDS).astype(int).clip(max=BANDS - 1)
    sums = (np.bincount(band, weights * part).tolist() for part in (1, forecasts, happened))
    hedged = forecasts.clip(_SUREST, 1 - _SUREST)
    return Score(
        float(brier_score_loss(happened, forecasts, sample_weight=weights, pos_label=True)),
        float(log_loss(happened, hedged, sample_weight=weights, labels=[False, True])),
        [
            Band(forecast / count, proportion(observed / count, count), int(count))
            for count, forecast, observed in zip(*sums, strict=True)
            if count
        ],
    )
