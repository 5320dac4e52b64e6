"""Games that the turn limit stops are reported, and no verdict rests on them."""

import json
from dataclasses import replace
from functools import partial

import pytest

from cranium.agents import compare, learning_curves, simulate, sweep, tournament, tune
from cranium.agents.card import distil
from cranium.agents.lab.comparison import Pairs
from cranium.cli import main
from cranium.dashboard.lab.reports import report_of
from cranium.engine import Scenario, Team

ENDLESS = Scenario([Team(name, 1e-9, 1e-9, 1e-9) for name in ("Ash", "Birch")])


@pytest.mark.parametrize(
    ("experiment", "games", "in_rows"),
    [
        (partial(compare, ENDLESS, "greedy", "random", games=5), 10, [5, 5]),
        (partial(tournament, ENDLESS, "greedy,random", 5), 10, [10, 10]),
        (partial(sweep, ENDLESS, {"timer.wild": [0, 1]}, "ucb", 3), 6, [3, 3]),
        (partial(tune, ENDLESS, "ucb", games=1, trials=2), 22, [1, 1, 10, 10]),
        (partial(learning_curves, ENDLESS, "ucb", games=8, series=4), 8, [2, 2, 4]),
    ],
)
def test_every_experiment_reports_them(experiment, games, in_rows):
    result = experiment()
    assert result.unfinished == json.loads(json.dumps(result.to_dict()))["unfinished"] == games
    assert result.to_frame()["unfinished"].tolist() == in_rows
    assert f"{games} games were stopped, unfinished" in report_of(result).summary
    for claim in "alike", "never won", "told apart", "best", "win from", "Exact":
        assert claim not in result.summary


def test_a_lead_that_they_could_overturn_is_no_verdict():
    result = compare("classroom", "greedy", "random", games=1)
    pairs = Pairs(1000, 500, 400, 500, 400, 100)
    for stopped, better in (
        ({"b_unfinished": 50}, "greedy"),
        ({"a_unfinished": 400}, "greedy"),
        ({"b_unfinished": 100}, None),
    ):
        assert replace(result, pairs=pairs._replace(**stopped)).better == better


def test_a_sweep_leaves_them_out_of_its_range():
    mixed = Scenario([Team("Ash", 0.5, 0.5, 0.5), ENDLESS.teams[1]])
    result = sweep(mixed, {"teams.Ash.rally": [1e-9, 0.5]}, "ucb", 4)
    assert "from 100.0% to 100.0%" in result.summary
    assert "leaves out 1 with unfinished games" in result.summary


def test_agents_with_no_finished_game_have_no_share_against_each_other():
    assert tournament(ENDLESS, "greedy,random", 1).rows()[0]["against random"] is None


def test_exact_answers_say_that_games_outlast_the_limit():
    assert "over 100,000 turns on average" in sweep(ENDLESS, {"timer.wild": [0]}).summary
    card = distil(ENDLESS)
    assert card.to_dict()["turns"]["card"] > 1e9
    assert "unfinished" in report_of(card).summary


def test_self_play_says_why_it_is_slow_while_it_runs(caplog):
    said = []
    run = simulate(ENDLESS, games=2100, threads=1, progress=lambda _: said.append(caplog.text))
    assert "100,000 turns" in said[0]
    assert (len(caplog.messages), run.to_frame()["unfinished"].tolist()) == (1, [2100, 2100])
    assert "2,100 of them unfinished" in repr(run)


@pytest.mark.parametrize("line", ["simulate endless.toml", "compare endless.toml greedy random"])
def test_commands_print_them(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ENDLESS.save("endless.toml")
    assert main([*line.split(), "--games", "5"]) == 0
    assert "games were stopped, unfinished, at 100,000 turns" in capsys.readouterr().out
