"""House rules, wherever a scenario is played or read."""

import json
import math
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import plain
import pytest

from cranium.agents import Bot, play, simulate, solve
from cranium.agents.lab import sweep
from cranium.agents.review import Coach
from cranium.agents.running import fingerprints
from cranium.agents.selfplay import set_up
from cranium.agents.skill import fit
from cranium.engine import (
    Answer,
    Board,
    Card,
    Cards,
    Character,
    Choice,
    CraniumError,
    Game,
    HouseRules,
    Position,
    Scenario,
    ScenarioError,
    Shout,
    Spin,
    Team,
)
from cranium.engine.bots.bot import Briefing
from cranium.engine.bots.referee import view_of
from cranium.engine.drawing.narration import describe_turn
from cranium.engine.selfplay.stepper import Stepper

EXAMPLES = Path(__file__).parents[1] / "house-rules"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text())
SHOUTERS, STRANGERS = map(Scenario.load, ("shouters", "strangers"))
CAT = Character.CREATIVE_CAT


def varied(number, teams=2, most_spaces=7):
    return plain.with_house_rules(plain.random_scenario(number, teams, most_spaces), number)


def turn(place, *events, **rules):
    game = Game(replace(SHOUTERS, rules=HouseRules(**rules)), start=Position((place, 0), 0))
    game = game.replay(events)
    return game.position, describe_turn(game.scenario, game.last_turn)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['scenario']} {row['agents']}")
def test_the_known_answers(row):
    solution = solve(EXAMPLES / row["scenario"], row["agents"])
    for key in row.keys() - {"scenario", "agents"}:
        assert np.array(getattr(solution, key)) == pytest.approx(np.array(row[key]), abs=1e-9)


def test_each_rule_changes_a_turn_and_its_words():
    success, race = [Spin(CAT, 3), Card(False), Answer(1)], [Spin(CAT, 3), Card(True), Shout(0)]
    assert turn(9, *success)[0] == ((10, 0), 1)
    assert turn(9, *success, stop_at_planets=False)[0] == ((12, 0), 1)
    assert "Another turn" in turn(0, *race)[1]
    position, words = turn(0, *race, club_extra_turn=False)
    assert position == ((3, 0), 1)
    assert words.endswith("moved to space 3.")
    assert turn(40, Choice(CAT), Answer(1), finale_needs=1)[0] == ((41, 0), 1)
    assert turn(40, Choice(CAT), Answer(2), finale_needs=3)[1].endswith("not enough for the card.")
    position, words = turn(40, Choice(CAT), Answer(3), finale_bonus_turn=False)
    assert position == ((41, 0), 1)
    assert words.endswith("and collected their first card.")


@pytest.mark.parametrize("number", range(24))
def test_the_solver_self_play_and_a_plain_solver_agree_under_every_set_of_rules(number):
    agents = ["greedy,random", "optimal,greedy", "optimal,optimal"][number % 3]
    scenario = varied(number, most_spaces=4)
    exact, run = solve(scenario, agents), simulate(scenario, agents, 50_000)
    if number % 4 == 0:  # the plain one is slow
        theirs = plain.solve(scenario, agents.split(","))
        assert np.array(exact.win_probability_by_starter) == pytest.approx(theirs, abs=1e-10)
    p = exact.win_probability[0]
    assert abs(run.wins[0] - run.games * p) <= 4 * math.sqrt(run.games * p * (1 - p)) + 1
    assert abs(run.mean_turns - exact.expected_turns) < run.turns.high - run.turns.low


@pytest.mark.parametrize("number", range(24))
def test_self_play_the_stepper_and_a_game_step_by_step_are_the_same_games(number):
    scenario = varied(number, 2 + number % 3, 20)
    scenario = replace(scenario, teams=[Team("Drawn"), *scenario.teams[1:]])
    agents = "greedy" if number % 2 else "random"
    run = simulate(scenario, agents, 3, seed=number)
    games = [run.game(at) for at in range(3)]
    assert np.bincount([game.turns_played for game in games]).tolist() == run.lengths.tolist()
    stepper = Stepper(scenario, dict(enumerate(set_up(scenario, agents).players)))
    for game in games:
        stepper.start(number, game.number)
        assert (stepper.chooser, stepper.to_game().events) == (game.winner, game.events)
    assert Game.from_json(game.to_json()).position == game.position


def test_the_coach_agrees_with_the_solver():
    scenario = varied(0)
    coach, solution = Coach(scenario, 0), solve(scenario, "optimal,greedy")
    states = [s for s in play(scenario).states if s.choices(scenario.board) and not s.chooser]
    assert states
    for state in states:
        hints = {hint.option: hint[1].value for hint in coach.hints(state)}
        assert hints == pytest.approx(solution.options(state))


def test_a_bots_game_to_search_in_has_the_house_rules():
    game = Game(scenario := varied(0), start=Position((scenario.board.spaces, 0), 0))
    assert view_of(game, False).game().scenario.house_rules == scenario.house_rules != {}


def test_a_file_shows_house_rules_only_if_there_are_some():
    assert "rules" not in SHOUTERS.to_dict()
    assert [*SHOUTERS.to_dict()["cards"]] == ["club_share"]
    assert Scenario.from_toml("[rules]\nfinale_needs = 2\n" + SHOUTERS.to_toml()) == SHOUTERS
    for number in range(24):
        assert Scenario.from_toml(varied(number).to_toml()) == varied(number)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[rules]\nstop_at_planet = false", "did you mean 'stop_at_planets'"),
        ("[rules]\nclub_extra_turn = 'no'", "club_extra_turn: expected true or false"),
        ("[rules]\nfinale_needs = 0", "finale_needs: must be from 1 to 3"),
        ("[rules]\nfinale_needs = true", "finale_needs: expected a number"),
        ("[cards]\nrally_correlation = 1", "must be below 1"),
        ("[cards]\nrally_correlation = nan", "must be from 0 to 1"),
    ],
)
def test_a_bad_rule_is_refused_with_the_cause(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        Scenario.from_toml(f"teams = [{{name = 'A'}}, {{name = 'B'}}]\n{text}")


def test_teams_that_only_rally_and_fly_off_the_planets_are_refused():
    hopping = Scenario([Team(name, 0, 1, 0) for name in "AB"], Board(5, [0, 2]))
    with pytest.raises(ScenarioError, match="no team can finish"):
        replace(hopping, rules=HouseRules(stop_at_planets=False))


def test_a_sweep_varies_the_rules():
    vary = {"rules.stop_at_planets": [False, True], "cards.rally_correlation": [0, 0.3]}
    wins = [row["win_rate"] for row in sweep(SHOUTERS, vary).rows()]
    assert wins[0] == pytest.approx(EXPECTED[0]["win_probability"][0])
    assert (
        wins[3] == solve(replace(SHOUTERS, cards=Cards(rally_correlation=0.3))).win_probability[0]
    )


def test_bayes_stops_seeking_club_cards_when_they_earn_no_turn():
    def club_picks(rules):
        run = simulate(replace(STRANGERS, rules=rules), "bayes,greedy", 2000, details=True)
        picks = run.choices[0]["wild"]
        return (picks["creative_cat"] + picks["star_performer"]) / sum(picks.values())

    assert club_picks(HouseRules(club_extra_turn=False)) < 0.45 < club_picks(HouseRules())


def test_fit_widens_its_rally_intervals_for_a_correlation():
    scenario = replace(SHOUTERS, cards=Cards(rally_correlation=0.5))
    games = [play(scenario, "random", number=number) for number in range(40)]
    tied, apart = fit(*games), fit(*games, rally_correlation=0)
    widths = [(found.high - found.low).mean(axis=(0, 2)) for found in (tied, apart)]
    assert 1.15 < widths[0][1] / widths[1][1] < math.sqrt(2) + 0.1
    assert tied.scenario().cards == scenario.cards
    with pytest.raises(CraniumError, match="rally_correlation"):
        tied.calibration()


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="which pickles in another way")
def test_a_bot_that_keeps_its_briefing_has_the_fingerprint_that_it_had_before_house_rules():
    def fingerprint(scenario):
        bot = Bot()
        bot.briefing = Briefing.of(Scenario.from_dict(scenario.to_dict()), 0)
        return fingerprints.of_bot(bot, set())["self.briefing"]

    assert fingerprint(STRANGERS) == "426483aa203f"
    assert fingerprint(replace(STRANGERS, rules=HouseRules(finale_needs=1))) != "426483aa203f"
