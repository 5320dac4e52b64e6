import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cranium.agents import Briefing, agent, compare, play, simulate, train
from cranium.agents.bots.weighing import REASONS
from cranium.agents.learning import Trained
from cranium.agents.learning.explorer import Explorer, record
from cranium.agents.selfplay import set_up
from cranium.cli import main
from cranium.engine import Board, BotError, Cards, CraniumError, Population, Scenario, Timer
from cranium.engine.selfplay.run import Runner

STRANGERS = Scenario.load("strangers")
# Every spin is wild, so it learns only about the decks that it tries.
BANDIT = replace(
    STRANGERS,
    board=Board(30, []),
    timer=Timer(1, [1]),
    cards=Cards(0),
    population=Population(main=0.6, rally=0.97, team_spread=0, character_spread=1),
)


def test_it_learns_from_nothing_and_values_information():
    seen = []
    result = train(BANDIT, games=100_000, progress=lambda so_far: seen.append(so_far.done))
    blank, last = result.rounds[0], result.rounds[-1]
    assert seen == sorted(seen)
    assert (blank.games, last.games, seen[-1]) == (0, 100_000, 1)
    assert simulate(BANDIT, "random,greedy").win_rates[0].value in blank.win
    assert last.win.low > blank.win.high + 0.15
    incurious = agent(result.name).having(curiosity=0)
    assert compare(BANDIT, result.name, incurious, games=200_000, seed=2).difference.low > 0
    assert abs(result.retest.difference.value) < 0.01
    assert any("unsure of" in sentence for sentence in result.bot.sentences())


def test_the_record_is_what_the_bot_noted_in_plain_python():
    bots = Explorer(), Trained()
    runs = [set_up(STRANGERS, ["greedy", bot], seed=3, series=2) for bot in bots]
    rows = record(1, *map(Runner, runs), 10, 600)
    for row in 0, 255, 299:
        referee, game = runs[0].ready_for(10 + 2 * row + 1)
        referee.play(game)
        gained = sum(
            sign * (run.replay(10 + 2 * row + n).winner == 1)
            for sign, run in zip((1, -1), runs, strict=True)
            for n in (0, 1)
        )
        assert rows[row] == pytest.approx([*referee.players[1].strategy.departures, gained])
    errors = rows[:, :-1].std(axis=0) / len(rows) ** 0.5
    assert (np.abs(rows[:, :-1].mean(axis=0)) < 3.5 * errors).all()  # chance alone decides them


def test_the_file_the_name_and_the_object_are_one_bot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command = "train strangers --games 3000 --team regulars --threads 2 --save mine.py --json"
    assert main(command.split()) == 0
    told, result = (
        json.loads(capsys.readouterr().out),
        train(STRANGERS, games=3000, team="Regulars", threads=1),
    )
    assert (told["name"], told["rows"]) == (result.name, result.rows())
    games = [play(STRANGERS, bot).events for bot in (result.bot, result.name, "mine.py:Learner")]
    assert games[0] == games[1] == games[2]
    assert agent("mine.py:Learner(spite=3)").bot.settings == result.bot.settings | {"spite": 3}
    assert main(["train", "strangers", "--games", "300"]) == 0
    assert "it is the agent bayes(progress=" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version=1", "version=2", "reads learners of version 1, not 2"),
        ('"spite"', '"spit"', "did you mean 'spite'"),
        ("1.08", "'much'", "extra_turn"),
    ],
)
def test_a_changed_file_is_refused_with_the_cause(old, new, cause, tmp_path):
    Path(file := tmp_path / "mine.py").write_text(Trained().to_python().replace(old, new))
    with pytest.raises(BotError, match=cause):
        agent(f"{file}:Learner")


def test_bad_settings_are_refused_before_any_game(capsys):
    with pytest.raises(CraniumError, match="at least 800, not 400"):
        train(STRANGERS, games=400, series=4)
    for save, cause in ("mine.txt", r".py file"), ("nowhere/mine.py", "no folder nowhere"):
        assert main(["train", "strangers", "--save", save]) == 2
        assert cause in capsys.readouterr().err


def test_with_no_choice_that_matters_the_weights_stay_finite():
    idle = Scenario.load("classroom")
    idle = replace(idle, teams=[replace(team, rally=1) for team in idle.teams], timer=Timer(0))
    bot = train(replace(idle, cards=Cards(0)), games=400).bot
    bot.start(Briefing.of(idle, 0))
    assert bot.settings == dict.fromkeys(REASONS, 0)
    assert str(bot).endswith("chooses at random.")
