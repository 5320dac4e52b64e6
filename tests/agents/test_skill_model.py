"""`SkillModel` in scikit-learn's own tools, on the log that the notebooks use."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.dummy import DummyClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import (
    GridSearchCV,
    cross_val_predict,
    cross_val_score,
    learning_curve,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from cranium.agents import play
from cranium.agents.skill import Log, fit
from cranium.agents.skill.estimator import SkillModel
from cranium.engine import Population

pytestmark = pytest.mark.filterwarnings("error")

LOG = Log.of(Path(__file__).parents[2] / "notebooks/simulated-log.csv")
RACES, WINNERS, COUNTS = LOG.to_arrays()


def score(model, races=RACES, winners=WINNERS, **options):
    return cross_val_score(model, races, winners, scoring="neg_log_loss", **options).mean()


def test_held_out_scores_agree_with_held_out_forecasts_and_beat_a_guess():
    held_out = cross_val_predict(SkillModel(), RACES, WINNERS, method="predict_proba")
    assert score(SkillModel()) == pytest.approx(-log_loss(WINNERS, held_out), abs=1e-3)
    assert score(SkillModel()) > score(DummyClassifier()) + 0.05
    assert (cross_val_predict(SkillModel(), RACES, WINNERS) == held_out.argmax(axis=1)).all()


def test_a_search_finds_the_better_prior_wherever_it_stands():
    priors = [Population(0.01, 0.01, 0.01, 0, 0, 0), Population()]
    for order in priors, priors[::-1]:
        search = GridSearchCV(SkillModel(), {"population": order}, scoring="neg_log_loss")
        assert search.fit(RACES, WINNERS, sample_weight=COUNTS).best_params_ == {
            "population": Population()
        }


def test_clones_pipelines_frames_and_routed_weights_score_alike():
    model = SkillModel(Population(0.5, 0.5, 0.5))
    expected = pytest.approx(score(model))
    assert score(clone(model)) == expected != score(SkillModel())
    assert score(make_pipeline(FunctionTransformer(), model)) == expected
    assert score(model, pd.DataFrame(RACES), pd.Series(WINNERS)) == expected
    with sklearn.config_context(enable_metadata_routing=True):
        assert score(model) == expected


def test_it_learns_and_needs_no_calibrating():
    *_, scores = learning_curve(
        SkillModel(), RACES, WINNERS, train_sizes=[0.1, 1.0], scoring="neg_log_loss"
    )
    assert scores[0].mean() < scores[1].mean()
    assert score(CalibratedClassifierCV(SkillModel(), cv=2), cv=2) < score(SkillModel(), cv=2)


@pytest.mark.parametrize(("scenario", "columns"), [("shouters", 3), ("four-teams", 5)])
def test_there_is_a_column_for_nobody_and_for_each_team_in_a_race(scenario, columns):
    log = Log.of(*(play(scenario, "random", number=number) for number in range(8)))
    races, winners, _ = log.to_arrays()
    model = SkillModel().fit(races, winners)
    assert model.predict_proba(races) == pytest.approx(model.odds(races)[:, :columns])
    assert -1.2 < score(model, races, winners) < 0


def test_a_log_without_races_is_two_classes():
    races, winners, _ = Log.of_counts("A", [18, 2, 18, 2], [20] * 4).to_arrays()
    assert cross_val_score(SkillModel(), races, winners, scoring="roc_auc").mean() > 0.8


@pytest.mark.parametrize("attempts", [7, 10**9])
def test_the_arrays_hold_the_whole_log(attempts):
    log = Log.of_counts("A", [attempts // 3, 1, 0, 0], [attempts, 3, 0, 0])
    races, winners, counts = log.to_arrays()
    assert (counts.sum(), counts @ winners) == (attempts + 3, attempts // 3 + 1)
    assert len(counts) <= 1_000_004
    if attempts == 7:
        assert set(counts) == {1}
        rates = 1 / (1 + np.exp(-SkillModel().fit(races, winners).logits_[0]))
        assert rates == pytest.approx(fit(log).rates[0], abs=0.002)
