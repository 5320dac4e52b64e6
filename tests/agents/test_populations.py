"""Teams with a population of their own."""

from dataclasses import replace

import numpy as np
import pytest

from cranium.agents import simulate
from cranium.agents.bots.bayes import Bayes
from cranium.agents.lab import fields, tournament
from cranium.agents.selfplay import set_up
from cranium.agents.skill import Log, fit
from cranium.engine import Population, Scenario, ScenarioError, Team
from cranium.engine.bots.bot import Briefing
from cranium.engine.selfplay.stepper import Stepper

FILE = """
[population]
rally = 0.4
[[teams]]
name = "Anybody"
[[teams]]
name = "Poets"
[teams.population]
main = { creative_cat = 0.3, data_head = 0.4, star_performer = 0.3, word_worm = 0.9 }
character_spread = 0.1
"""
POETS = Population((0.3, 0.4, 0.3, 0.9), 0.4, character_spread=0.1)
SCENARIO = Scenario(
    [Team("Anybody"), Team("Poets", population=POETS)], population=Population(rally=0.4)
)


def test_a_file_fills_in_from_the_scenarios_population_and_is_written_back():
    assert Scenario.from_toml(FILE) == SCENARIO == Scenario.from_toml(SCENARIO.to_toml())
    assert SCENARIO.drawn(0, 0).populations == SCENARIO.populations
    with pytest.raises(ScenarioError, match=r"teams\[2\].population.main: must be strictly"):
        Scenario.from_toml(FILE.replace("0.9", "1"))
    with pytest.raises(ScenarioError, match="did you mean 'character_spread'"):
        Scenario.from_toml(FILE.replace("character_spread", "character_spred"))


def test_with_no_spread_it_plays_as_a_team_with_those_rates():
    narrow = replace(POETS, team_spread=0, character_spread=0, deck_spread=0)
    drawn, fixed = (
        simulate(Scenario([Team("Anybody"), poets]), games=5000)
        for poets in (Team("Poets", population=narrow), Team("Poets", *narrow.rates))
    )
    assert (drawn.wins, drawn.mean_turns) == (fixed.wins, fixed.mean_turns)


def test_self_play_and_the_stepper_draw_the_teams_that_a_game_does():
    run = simulate(SCENARIO, "bayes", 12, seed=4)
    games = [run.game(number) for number in range(12)]
    assert np.bincount([game.turns_played for game in games]).tolist() == run.lengths.tolist()
    stepper = Stepper(SCENARIO, dict(enumerate(set_up(SCENARIO, "bayes").players)))
    stepper.start(4, 7)
    assert stepper.rates == pytest.approx(games[7].scenario.rates)


def test_bayes_expects_of_each_team_what_its_population_says():
    bot = Bayes()
    bot.start(Briefing.of(SCENARIO, 0))
    guess, low, _ = np.moveaxis(bot.beliefs()[:, 0], -1, 0)
    assert guess == pytest.approx(np.array([[0.62] * 4, POETS.main]), abs=0.02)
    assert low[1, 3] > low[0, 3]
    picks = simulate(SCENARIO, "bayes", 500, details=True).choices[1]["wild"]
    assert picks["word_worm"] > 3 * picks["data_head"]


def test_a_fit_with_little_evidence_leans_as_its_population_does():
    log = Log.of_counts("Poets", np.zeros((3, 4), int), np.eye(3, 4, 0, int) * [0, 0, 1, 0])
    assert fit(log, population=POETS).rates[0, 0] == pytest.approx(POETS.main, abs=0.03)


def test_sweeps_reach_it_and_tournaments_keep_it():
    values = {"teams.Poets.population.rally.data_head": 0.7, "population.main.word_worm": 0.2}
    usual, own = fields.varied(SCENARIO, values).populations
    assert (usual.main, own.rally) == ((0.62, 0.62, 0.62, 0.2), (0.4, 0.7, 0.4, 0.4))
    table = tournament(SCENARIO, "greedy,random", 1, table=4).matches[0].scenario
    assert table.populations == SCENARIO.populations * 2
