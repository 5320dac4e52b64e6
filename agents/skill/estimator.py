"""The skill model as a scikit-learn classifier, for cross-validation and searches over priors."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from cranium.agents.skill.posterior import posterior, race_odds
from cranium.engine.arrays import Floats, Ints
from cranium.engine.errors import CraniumError
from cranium.engine.parts import Population
from cranium.engine.rules import MAX_TEAMS


class SkillModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Foretells who wins a race. Its X, y and sample_weight are those of `Log.to_arrays`."""

    def __init__(self, population: Population | None = None) -> None:
        self.population = population

    def fit(
        self, races: ArrayLike, winners: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        table, lanes = validate_data(self, races, winners, dtype=np.int64)
        counts = np.ones(len(table)) if sample_weight is None else np.asarray(sample_weight, float)
        if table.shape[1] != 2 + MAX_TEAMS or not np.isin(lanes, range(MAX_TEAMS + 1)).all():
            raise CraniumError("expected the races and winners of Log.to_arrays")
        ends, which = np.unique(np.c_[table, lanes.astype(int)], axis=0, return_inverse=True)
        tally = ends[:, :-1], ends[:, -1], np.bincount(which, counts)
        # The last team has no evidence, and stands for any that the training data lacks.
        teams = int(table[:, 2:].max()) + 2
        found = posterior(*tally, teams, self.population or Population())
        self.logits_, self.errors_ = found.logits, found.errors
        self.classes_ = np.unique(ends[:, -1])
        return self

    def odds(self, races: ArrayLike) -> Floats:
        """The chance that nobody answers, and then that each of the four lanes wins."""
        check_is_fitted(self)
        table = validate_data(self, races, reset=False, dtype=np.int64, copy=True)
        table[:, 2:] = table[:, 2:].clip(max=len(self.logits_) - 1)
        return race_odds(self.logits_, table)

    def predict_proba(self, races: ArrayLike) -> Floats:
        """`odds` among `classes_`, the winners seen in training, as scikit-learn's tools expect."""
        odds = self.odds(races)[:, self.classes_].clip(np.finfo(float).tiny)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def predict(self, races: ArrayLike) -> Ints:
        likeliest = self.predict_proba(races).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])
