"""`optimal` among drawn teams."""

import pickle
from dataclasses import replace

import numpy as np
import plain
import pytest

from cranium.agents import Bot, play, simulate
from cranium.agents.selfplay import set_up
from cranium.engine import Board, Scenario, Team, UnsolvableError
from cranium.engine.selfplay.stepper import Stepper
from cranium.engine.solver import solving

STRANGERS = Scenario.load("strangers")
THREE = plain.with_house_rules(
    Scenario([Team("A"), Team("B", 0.6, 0.9, 0.7), Team("C")], Board(6, [2])), 0
)


@pytest.mark.parametrize(
    ("scenario", "agents"), [(STRANGERS, "optimal,bayes"), (THREE, "optimal,random,optimal")]
)
def test_each_game_is_the_one_that_optimal_plays_at_its_drawn_rates(scenario, agents):
    run = simulate(scenario, agents, 12, seed=3)
    fixed = [play(scenario.drawn(3, n), agents, seed=3, number=n) for n in range(12)]
    assert np.bincount([game.turns_played for game in fixed]).tolist() == run.lengths.tolist()
    assert run.interpreted == []
    stepper = Stepper(scenario, dict(enumerate(pickle.loads(pickle.dumps(run.run)).players)))
    for game in fixed[:4]:
        stepper.start(3, game.number)
        assert stepper.to_game().events == run.game(game.number).events == game.events


def test_one_solve_serves_a_whole_series_and_every_optimal_team(monkeypatch):
    solves, real = [], solving.backward_pass
    monkeypatch.setattr(solving, "backward_pass", lambda *a: solves.append(a) or real(*a))
    simulate(STRANGERS, "optimal", 30, series=3, threads=1)
    assert len(solves) == 1 + 10  # the first is a check on the rivals


def test_it_is_refused_at_once_where_it_cannot_be_solved():
    class Lucky(Bot):
        def choose(self, view):
            return view.options[int(view.luck * len(view.options))]

    with pytest.raises(UnsolvableError, match=r"optimal cannot play here: .*view\.luck"):
        set_up(STRANGERS, ["optimal", Lucky])
    with pytest.raises(UnsolvableError, match="a solve for every game"):
        set_up(replace(STRANGERS, teams=[Team(name) for name in "ABCD"]), "optimal")
