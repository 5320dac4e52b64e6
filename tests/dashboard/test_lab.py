import asyncio
from dataclasses import replace

import numpy as np
import pytest

from cranium.agents import simulate, solve
from cranium.dashboard.lab.answer import Answer
from cranium.dashboard.lab.lengths import MAX_BARS, bars
from cranium.dashboard.lab.maps import Maps, Policy
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import Setup
from cranium.engine import Board, OnPlanet, Phase, Position, Scenario, State, Timer, presets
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


def mapped(name, seat=0):
    async def main():
        maps = Maps()
        maps.start(Setup.of(name), seat)
        await maps.finished()
        return maps

    return asyncio.run(main())


@pytest.mark.parametrize("name", presets())
def test_the_form_holds_the_whole_scenario(name):
    form, lab = Lab(Setup.of(name)).form, Lab(Setup.of())
    lab.edit(form["scenario"], form["agents"])
    assert (lab.setup, lab.problems) == (Setup.of(name), [])


def test_bad_edits_and_files_are_named_and_lose_nothing():
    lab = Lab(Setup.of("classroom"))
    good = lab.form["scenario"]
    for bad, cause in [
        (lambda: lab.edit(good | {"timer": {"wild": 1.2}}, ["greedy"]), "timer.wild"),
        (lambda: lab.edit(None, None), "scenario: expected a table"),
        (lambda: lab.edit(good, ["bot.py:Mine"]), "agents: none is named"),
        (lambda: lab.open(b"spaces = "), "not valid TOML"),
    ]:
        bad()
        assert cause in lab.problems[0]
        assert lab.setup == Setup.of("classroom")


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
    assert (first["label"], last["label"]) == ("Estimate", "Exact")
    assert "taken to choose as greedy" in first["note"]
    assert first["chances"] == pytest.approx(last["chances"], abs=0.1)


def test_drawn_teams_stay_an_estimate_and_cannot_play_optimally():
    (drawn,) = readings(Setup.of("strangers"))
    assert drawn["label"] == "Estimate"
    assert "needs fixed rates" in drawn["note"]
    (refused,) = readings(Setup.of("strangers", ("optimal",)))
    assert "optimal cannot play here" in refused["note"]
    assert "needs fixed rates" in mapped("strangers").problem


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
