import asyncio
from dataclasses import replace
from threading import Event

import pytest

from cranium.agents import AGENTS, Bot, agent, play, solve
from cranium.dashboard.setup import Setup
from cranium.dashboard.watch.script import MAX_TURNS, script
from cranium.dashboard.watch.state import Watch
from cranium.dashboard.watch.thinking import played
from cranium.engine import Board, Cards, CraniumError, Scenario, Team, Timer


def watched(setup, content=None):
    async def main():
        watch = Watch(setup)
        watch.self_play.pace = 0.001
        await watch.open(content) if content else watch.start()
        await watch.finished()
        return watch

    return asyncio.run(main())


def test_an_address_brings_back_the_same_setup():
    scenario = replace(Scenario.load("three-teams"), board=Board(9, [4]))
    setup = Setup(scenario, ("optimal", "random", "tactician(shouting=1, patience=2)"), 7, 3, 8)
    assert Setup.of().changed(setup.query) == (setup, [])


def test_bad_parameters_are_named_and_good_ones_kept():
    query = {"scenario": "classroom", "agents": "bot.py:Mine,random", "seed": "-1", "game": "4"}
    setup, problems = Setup.of().changed(query)
    assert setup == Setup(Scenario.load("classroom"), ("greedy", "random"), 0, 4)
    assert [problem.split(":")[0] for problem in problems] == ["agents", "seed"]


def test_the_odds_are_the_solvers_and_optimal_takes_the_best_option():
    agents = ("optimal", "optimal")
    watch = watched(Setup.of("shouters", agents))
    turns, odds = watch.script["turns"], watch.odds
    assert watch.game.events == play("shouters", agents).events
    starts = solve("shouters", agents).win_probability_by_starter
    assert odds["chances"][0] == pytest.approx(starts[watch.script["start"]["team"]])
    assert (len(odds["chances"]), odds["label"]) == (len(turns) + 1, "Exact")
    assert odds["chances"][-1][watch.game.winner] == 1
    choices = [choice for turn in turns for choice in turn["choices"]]
    assert choices
    for choice in choices:
        values = odds["values"][str(choice["index"])]
        chosen = [option["chosen"] for option in choice["options"]].index(True)
        assert values[chosen] == pytest.approx(max(values), abs=1e-9)


def test_a_learner_is_taken_as_greedy_and_the_badge_says_so():
    learner = next(name for name, agent in AGENTS.items() if agent.learns)
    watch = watched(Setup.of("classroom", (learner, "random")))
    assert watch.odds["label"] == "Assumes greedy"
    assert "choose as greedy, random would" in watch.odds["note"]
    assert not watch.self_play.exact


def test_a_series_is_watched_with_the_beliefs_and_reasons_of_each_moment():
    watch = watched(Setup(Scenario.load("strangers"), ("greedy", "thompson"), 2, 6, 4))
    games = [play("strangers", watch.setup.agents, seed=2, number=n, series=4) for n in (4, 5, 6)]
    assert watch.game.events == games[-1].events
    assert watch.script["rates"] == games[0].scenario.rates.tolist()
    (mind,) = watch.script["minds"]
    assert (mind["seat"], len(mind["beliefs"])) == (1, games[-1].turns_played + 1)
    earlier = [*games[0].turns, *games[1].turns]
    for moment, beliefs in enumerate(mind["beliefs"]):
        cards = [
            turn.right
            for turn in [*earlier, *games[-1].turns[:moment]]
            if (turn.team, turn.ground, turn.character, turn.club) == (1, 0, 3, False)
        ]
        assert beliefs[1][0][3][0] == pytest.approx((sum(cards) + 1) / (len(cards) + 2), abs=6e-4)
        assert beliefs[0][0][3] == [None] * 3
    choices = [c for turn in watch.script["turns"] for c in turn["choices"] if not c["afterCard"]]
    assert {choice["team"] for choice in choices} == {0, 1}
    for choice in choices:
        picked = games[-1].events[choice["index"]].option.label
        opening = f"thompson: {picked} has the highest" if choice["team"] else "greedy: Knows"
        assert choice["reason"].startswith(opening)


@pytest.mark.parametrize(
    ("method", "cause"),
    [({"explain": lambda *_: 1 / 0}, "ZeroDivisionError"), ({"beliefs": lambda _: [1]}, "shape")],
)
def test_a_bot_that_cannot_show_its_thinking_is_named(method, cause, monkeypatch):
    shy = type("Shy", (Bot,), {"choose": lambda _, view: view.options[0], **method})
    monkeypatch.setitem(AGENTS, "Shy", agent(shy))
    with pytest.raises(CraniumError, match=f"bot Shy failed in game 0, turn .*{cause}"):
        played(Setup.of("classroom", ("Shy", "Shy")), None, Event())


def test_too_many_states_leave_a_labelled_estimate():
    teams = [Team(name, 0.95, 0.95, 0.5) for name in "ABCD"]
    odds = watched(Setup.of(Scenario(teams, Board(50, []), Timer(0, [0] * 5 + [1])))).odds
    assert odds["label"] == "Estimate"
    assert "stays an estimate" in odds["note"]
    assert odds["lows"][0][0] < odds["chances"][0][0] < odds["highs"][0][0]


def test_a_saved_game_is_credited_to_nobody():
    game, chosen = play("classroom", "bayes", seed=9), Setup.of("shouters", "random,optimal")
    watch = watched(chosen, game.to_json().encode())
    assert (watch.game.events, watch.chosen) == (game.events, chosen)
    assert (watch.script["agents"], watch.odds["label"]) == (["saved game"] * 2, "Assumes greedy")


def test_a_very_long_game_is_shown_by_its_two_ends():
    slow = Scenario([Team(name, 0.05, 0.9, 0) for name in "AB"], Board(99, []), cards=Cards(0))
    game = play(slow)
    shown = script(game, ["greedy"] * 2)
    assert len(shown["turns"]) == MAX_TURNS < game.turns_played == shown["turns"][-1]["number"]
    assert "left out" in shown["note"]


def test_a_game_of_teams_that_never_move_is_cut_short_and_says_why():
    stalled = Scenario([Team("A", 1e-9, 1e-9, 1e-9), Team("B", 1e-9, 1e-9, 1e-9)])
    watch = watched(Setup.of(stalled))
    assert (watch.game.turns_played, len(watch.script["turns"])) == (5000, MAX_TURNS)
    assert "Nobody has won after 5,000 turns" in watch.problems[0]
    assert watch.odds["chances"][0] == pytest.approx([0.5, 0.5], abs=0.01)
    with pytest.raises(CraniumError, match="first game has no winner after 5,000 turns"):
        played(replace(Setup.of(stalled), number=1000, series=1024), None, Event())


@pytest.mark.parametrize("name", AGENTS)
def test_every_agent_gives_a_reason_for_every_kind_of_choice(name):
    scenario = replace(
        Scenario.load("classroom"), board=Board(30, range(1, 30, 2)), cards=Cards(0.6)
    )
    watch = watched(Setup.of(scenario, (name, name)))
    choices = [choice for turn in watch.script["turns"] for choice in turn["choices"]]
    assert (watch.problems, len({choice["question"] for choice in choices})) == ([], 3)
    assert all(choice["reason"].startswith(f"{name}: ") for choice in choices)
