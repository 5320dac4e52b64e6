"""The skill model as a scikit-learn classifier, for cross-validation and searches over priors."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from cranium.agents.skill.posterior import posterior, race_odds
from cranium.engine.chance import Floats, Ints
from cranium.engine.parts import Population
from cranium.engine.rules import MAX_TEAMS


class SkillModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Foretells who wins a race. Its X, y and sample_weight are those of `Log.to_arrays`."""

    def __init__(self, population: Population | None = None) -> None:
        self.population = population

    def fit(
        self, races: ArrayLike, winners: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        table, lanes = np.asarray(races, np.int64), np.asarray(winners, np.int64)
        counts = np.ones(len(table)) if sample_weight is None else np.asarray(sample_weight, float)
        # The last team has no evidence, and stands for any that the training data lacks.
        teams = int(table[:, 2:].max(initial=-1)) + 2
        found = posterior(table, lanes, counts, teams, self.population or Population())
        self.logits_, self.errors_ = found.logits, found.errors
        self.classes_ = np.arange(MAX_TEAMS + 1)
        return self

    def predict_proba(self, races: ArrayLike) -> Floats:
        """The chance that nobody answers, and then that each lane wins."""
        check_is_fitted(self)
        table = np.array(races, np.int64)
        table[:, 2:] = table[:, 2:].clip(max=len(self.logits_) - 1)
        return race_odds(self.logits_, table)

    def predict(self, races: ArrayLike) -> Ints:
        return np.asarray(self.predict_proba(races).argmax(axis=1))
