import asyncio
import re
from copy import deepcopy
from dataclasses import replace

import numpy as np
import plain
import pytest

from cranium.agents import simulate, solve
from cranium.dashboard.lab import editor
from cranium.dashboard.lab.answer import Answer
from cranium.dashboard.lab.lengths import MAX_BARS, bars
from cranium.dashboard.lab.maps import Maps, Policy
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import Setup
from cranium.engine import (
    Board,
    OnPlanet,
    Phase,
    Population,
    Position,
    Scenario,
    State,
    Team,
    Timer,
    presets,
)
from cranium.engine.rules import SHOUTED


def readings(first, *later):
    """Every reading that the answer shows, as the setups arrive in a rush."""

    async def main():
        lab, seen = Lab(first), []
        answer = Answer(lab)
        answer.param.watch(lambda event: seen.append(event.new), "reading")
        lab.start()
        await asyncio.sleep(0)
        for setup in later:
            lab.setup = setup
        await answer.finished()
        assert not answer.stale
        return seen

    return asyncio.run(main())


def mapped(name, seat=0, agents=()):
    async def main():
        maps = Maps()
        maps.start(Setup.of(name, agents), seat)
        await maps.finished()
        return maps

    return asyncio.run(main())


def edited(lab, label, text):
    """Type in the box with this label."""
    form = deepcopy(lab.form)
    if found := re.fullmatch(r"Team (\d) (.+)", label):
        team = form["teams"][int(found[1]) - 1]
        (team if found[2] in team else team["boxes"])[found[2]] = text
    else:
        form["boxes"][label] = text
    lab.edit(form)


@pytest.mark.parametrize("name", presets())
def test_the_form_holds_the_whole_scenario(name):
    lab = Lab(Setup.of())
    lab.edit(Lab(Setup.of(name)).form)
    assert (lab.setup, lab.problems) == (Setup.of(name), [])


def test_every_digit_of_a_rate_survives_its_box():
    for game in range(50):
        scenario = Scenario.load("strangers").drawn(0, game)
        assert editor.read(editor.form_of(scenario))[0] == scenario


def test_house_rules_and_populations_survive_the_boxes():
    own = Population(rally=(0.1, 0.2, 0.3, 0.4), deck_spread=0)
    teams = [Team("A", population=own), Team("B", 0.5, 0.5, 0.5, own), Team("C")]
    for number in range(24):
        scenario = plain.with_house_rules(Scenario(teams), number)
        assert editor.read(editor.form_of(scenario))[0] == scenario
    shared = Scenario([Team("A"), Team("B")], population=own)
    assert editor.read(editor.form_of(shared))[0].populations == shared.populations


@pytest.mark.parametrize("text", ["12.5", " 12,5 ", "12.5%", "12.5 %", "1.25e1"])
def test_a_percentage_as_people_type_it(text):
    edited(lab := Lab(Setup.of()), "Wild spins", text)
    assert lab.setup.scenario.timer.wild == 0.125


@pytest.mark.parametrize(
    ("label", "text", "why"),
    [
        ("Team 2 Data Head Card rate", "150", "expected a number from 0 to 100%, not '150'"),
        ("Team 1 Word Worm Club rate", "", "expected a number from 0 to 100%, not ''"),
        ("Wild spins", "nan", "expected a number from 0 to 100%, not 'nan'"),
        ("Club share of Data Head", "100", "expected a number from 0 to 100% (but not 100%)"),
        ("Typical Rally rate", "0", "expected a number from 0 to 100% (but not 0% or 100%)"),
        ("Weight of 2 lights", "1,000", "expected a number from 0 to"),
        ("Deck spread", "-1", "expected a number from 0 to 100, not '-1'"),
        ("Spaces", "12.5", "expected a whole number from 2 to 200"),
        ("Planets on spaces", "3, 50", "expected a whole number from 0 to 29, not '50'"),
        ("Planets on spaces", "3 3", "3 is listed twice"),
        ("Team 1 name", " ", "type a name"),
        ("Team 2 name", "owls", "another team is named 'owls'"),
        ("Team 2 agent", "bot.py:Mine", "none is named"),
    ],
)
def test_a_bad_box_is_named_in_its_own_units_until_it_is_mended(label, text, why):
    start = Setup.of(replace(Scenario.load("classroom"), board=Board(30, [9])))
    lab = Lab(start)
    good = lab.form
    edited(lab, label, text)
    edited(lab, "Team spread", "1")
    assert (lab.faulty, lab.setup) == (label, start)
    assert lab.problems[0].startswith(f"{label}: {why}")
    lab.edit(good)
    assert (lab.faulty, lab.problems) == ("", [])


def test_a_game_that_nobody_can_finish_marks_a_rate_of_zero():
    lab = Lab(Setup.of("classroom"))
    edited(lab, "Team 1 Star Performer Rally rate", "0")
    assert not lab.faulty
    edited(lab, "Team 2 Data Head Rally rate", "0")
    assert lab.faulty == "Team 1 Star Performer Rally rate"


def test_a_saved_file_brings_its_agents_back_and_is_still_a_plain_scenario():
    saved = Setup.of("shouters", ("optimal", "tactician(shouting=1, patience=2)"))
    file, lab = editor.as_file(saved), Lab(Setup.of())
    lab.open(file.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (lab.setup, lab.notice) == (saved, "")
    assert Scenario.from_toml(file) == saved.scenario


def test_a_file_without_agents_says_who_plays_and_a_bad_one_loses_nothing():
    lab = Lab(Setup.of("classroom", ("random",)))
    lab.open(Scenario.load("shouters").to_toml().encode())
    assert "Shouters as random and Thinkers as greedy" in lab.notice
    lab.open(b"spaces = ")
    assert "not valid TOML" in lab.problems[0]
    assert lab.setup == Setup.of("shouters", ("random",))


def test_fitted_teams_keep_their_agents_and_who_goes_first():
    mine = replace(Scenario.load("classroom"), board=Board(9, [4]), first="Foxes")
    lab = Lab(Setup.of(mine, ("optimal", "random")))
    lab.use_teams(Scenario([Team("foxes", 0.1, 0.2, 0.3), Team("Herons", 0.4, 0.5, 0.6)]))
    now = lab.setup.scenario
    assert (now.names, lab.setup.agents) == (("foxes", "Herons"), ("random", "optimal"))
    assert (now.first, now.board, now.teams[1].main[0]) == ("foxes", mine.board, 0.4)


def test_a_section_follows_only_while_it_is_on_show():
    lab, seen = Lab(Setup.of("classroom"), section="maps", started=True), []
    lab.follow(lambda setup: seen.append(setup.scenario.names[0]))
    lab.section = "other"
    lab.load(Scenario.load("strangers"))
    lab.load(Scenario.load("shouters"))
    assert seen == ["Owls"]
    for lab.section in ("maps", "other", "maps"):
        assert seen == ["Owls", "Shouters"]


def test_the_answer_skips_to_the_newest_scenario():
    scenarios = [replace(Scenario.load("classroom"), timer=Timer(n / 9)) for n in range(9)]
    first, last = readings(*map(Setup.of, scenarios))
    assert first["chances"] == solve(scenarios[0]).win_probability
    assert last["chances"] == solve(scenarios[-1]).win_probability


def test_four_teams_get_an_estimate_and_then_the_exact_answer():
    scenario = replace(Scenario.load("four-teams"), board=Board(8, [4]))
    first, *_, last = readings(Setup.of(scenario, ("optimal",)))
    assert (first["label"], last["label"]) == ("Estimate, assuming greedy", "Exact")
    assert "assumed to choose as greedy" in first["note"]
    assert first["chances"] == pytest.approx(last["chances"], abs=0.1)


def test_drawn_teams_stay_an_estimate_even_with_the_oracle():
    (drawn,) = readings(Setup.of("strangers"))
    assert drawn["label"] == "Estimate"
    assert "needs fixed rates" in drawn["note"]
    (oracle,) = readings(Setup.of("strangers", ("optimal",)))
    assert (oracle["label"], oracle["agents"][0]) == ("Estimate", "optimal")
    assert "needs fixed rates" in mapped("strangers").problem


def test_maps_against_a_learner_are_not_called_exact():
    assert mapped("classroom", 0, ("greedy", "bayes")).comparison.assumes
    assert not mapped("classroom", 0, ("bayes", "random")).comparison.assumes


def test_what_the_lab_says_is_known_is_so():
    def ever_stays(name):
        best = mapped(name).comparison.best
        cases = [(planet, lights) for planet in (10, 20, 30) for lights in (1, 2, 3)]
        return any(run.option for case in cases for run in best.stays(*case))

    assert round(100 * mapped("shouters").comparison.gain) == 5
    assert ever_stays("rally-specialists")
    assert not ever_stays("artists-scholars")


def test_the_maps_show_the_options_that_are_worth_most():
    hares, tortoises = Scenario.load("rally-specialists").teams
    scenario = Scenario([tortoises, hares])
    solution = solve(scenario, ["greedy", "optimal"])
    policy = Policy.of(solution, 1)
    for space, pick in enumerate(policy.picks(2, 15)):
        lights = 0 if space in scenario.board.planets else 2
        worth = solution.options(State(Position((15, space), 1), Phase.WILD, lights=lights))
        assert worth[pick] == pytest.approx(max(worth.values()), abs=1e-9)
    runs = policy.stays(30, 2)
    assert len(runs) > 1
    for first, last, stay in runs:
        for rival in (first, last):
            won = State(Position((rival, 30), 0), Phase.STAY, lights=2, result=SHOUTED + 1)
            worth = solution.options(won)
            assert (worth[OnPlanet.STAY] > worth[OnPlanet.MOVE]) == stay


def test_the_bars_of_length_match_the_exact_line():
    run = simulate("classroom", games=50_000)
    shape = bars(run.lengths / run.games, solve("classroom").length_distribution())
    assert len(shape.firsts) <= MAX_BARS
    assert sum(shape.exact) > 0.998
    assert shape.played == pytest.approx(shape.exact, abs=0.006)
    assert bars(np.array([0, 0, 1.0]), None) == ([2], 1, [1.0], [])
