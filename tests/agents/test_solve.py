import json
from dataclasses import replace
from pathlib import Path
from threading import Event

import numpy as np
import plain
import pytest

from cranium.agents import play, simulate, solve
from cranium.engine import (
    Board,
    CancelledError,
    Cards,
    Choice,
    Position,
    Scenario,
    Team,
    Timer,
    UnsolvableError,
)

EXPECTED = json.loads((Path(__file__).parents[1] / "expected.json").read_text())
# All wild, and greedy's best main deck is the first of four that it never gets right.
STALLING = Scenario(
    [Team(name, 0, 0.5, (0, 0, 0.5, 0)) for name in "AB"],
    Board(4, []),
    Timer(1),
    Cards((0, 0, 0.5, 0)),
)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['scenario']} {row['agents']}")
def test_the_known_answers(row):
    solution = solve(row["scenario"].removesuffix(".toml"), row["agents"])
    tolerance = 1e-4 if row["agents"] == ["optimal"] * 3 else 1e-9
    for key in row.keys() - {"scenario", "agents"}:
        assert np.array(getattr(solution, key)) == pytest.approx(np.array(row[key]), abs=tolerance)


def test_the_known_answer_for_four_teams():
    known = 0.40835008, 0.18366230, 0.25070361, 0.15728400
    assert solve("four-teams").win_probability == pytest.approx(known, abs=1e-8)


@pytest.mark.parametrize(
    ("seed", "agents"),
    list(
        enumerate(
            [
                *["greedy,greedy", "random,greedy", "random,random", "optimal,greedy"],
                *["random,optimal", "optimal,optimal", "optimal,optimal", "greedy,random,greedy"],
            ]
        )
    ),
)
def test_a_plain_solver_agrees_on_random_scenarios(seed, agents):
    teams = agents.count(",") + 1
    scenario = plain.random_scenario(seed, teams, most_spaces=7 if teams == 2 else 3)
    ours = solve(scenario, agents).win_probability_by_starter
    assert np.array(ours) == pytest.approx(plain.solve(scenario, agents.split(",")), abs=1e-10)


@pytest.mark.parametrize("agents", ["optimal,random", "greedy,optimal,random"])
def test_values_and_options_agree_with_looking_ahead_through_a_game(agents):
    scenario = plain.random_scenario(11, agents.count(",") + 1, most_spaces=30)
    solution, names = solve(scenario, agents), agents.split(",")

    def after(game, event):
        game.step(event)
        chances = solution.chances(game.position) if game.state.between_turns else ahead(game)
        game.undo()
        return np.array(chances)

    def ahead(game):
        if not game.choices:
            return sum(p * after(game, event) for event, p in game.outcomes().items())
        worth, me = {o: after(game, Choice(o)) for o in game.choices}, game.chooser
        assert solution.options(game) == pytest.approx({o: w[me] for o, w in worth.items()})
        if names[me] == "random":
            return np.mean(list(worth.values()), axis=0)
        if names[me] == "optimal":
            return max(worth.values(), key=lambda chances: chances[me])
        rates = scenario.rates[me, int(game.state.ground(scenario.board) > 0)]
        return worth[max(worth, key=lambda o: rates[o] if o < 4 else -o)]

    whole = play(scenario, agents, seed=3)
    for turn in whole.turns[::2]:
        game = whole.replay(whole.events[: turn.start])
        assert ahead(game) == pytest.approx(np.array(solution.chances(game.position)), abs=1e-10)
    assert solution.chances(whole.position)[whole.winner] == 1


def test_threads_change_nothing():
    one, three = (solve("three-teams", "optimal", threads=threads) for threads in (1, 3))
    assert one.win_probability_by_starter == three.win_probability_by_starter


def test_gains_are_what_a_best_reply_adds():
    gains = solve("shouters").gains()
    assert gains[0] == pytest.approx(0.573191847333 - 0.519555780257, abs=1e-9)
    assert max(solve("shouters", "optimal").gains()) < 1e-10
    assert max(solve("three-teams", "optimal").gains()) < 1e-4


def test_the_distribution_of_length_has_the_right_mean_and_matches_self_play():
    solution, run = solve("classroom", "random"), simulate("classroom", "random", 200_000)
    lengths = solution.length_distribution()
    assert lengths.sum() == pytest.approx(1)
    assert lengths @ np.arange(len(lengths)) == pytest.approx(solution.expected_turns)
    assert np.abs(lengths.cumsum()[:40] - run.lengths.cumsum()[:40] / run.games).max() < 0.004


@pytest.mark.parametrize("agents", ["optimal,greedy", "random"])
def test_the_lengths_of_a_slow_game_are_those_of_stepping_turn_by_turn(agents):
    teams = [Team("A", 0.02, (0.1, 0.2, 0.3, 0.4), 0.05), Team("B", 0.01, 0.2, 0.1)]
    solution = solve(Scenario(teams, Board(6, [3]), first="B"), agents)
    lengths, flow = solution.length_distribution(), solution.flow(Position((0, 0), 1))
    assert len(lengths) > 500
    assert lengths == pytest.approx([next(flow)[1].sum() for _ in lengths], rel=1e-9, abs=1e-100)
    assert lengths @ np.arange(len(lengths)) == pytest.approx(solution.expected_turns)


def test_a_named_starter_and_a_last_card_have_closed_forms():
    scenario = Scenario([Team(name, 0.5, 0.5, 0.5) for name in "AB"], first="B")
    solution = solve(scenario)
    assert solution.win_probability == solution.win_probability_by_starter[1]
    last_cards = Position((47, 47), 0)  # each turn wins with chance 1/2
    assert solution.chances(last_cards) == pytest.approx((2 / 3, 1 / 3))
    assert solution.turns_left(last_cards) == pytest.approx(2)


def test_a_stalled_game_is_a_win_for_nobody_and_optimal_avoids_it():
    stalled = solve(STALLING)
    assert (stalled.win_probability, stalled.unfinished, stalled.expected_turns) == (
        (0, 0),
        1,
        None,
    )
    assert sum(solve(STALLING, "optimal,greedy").win_probability) == pytest.approx(1)
    run = simulate(STALLING, games=3)
    assert (run.games, run.wins, run.unfinished, run.mean_turns) == (3, (0, 0), 3, 100_000)


def test_a_team_that_can_never_finish_wins_nothing():
    scenario = Scenario([Team("Able", 0.5, 0.5, 0.5), Team("Stuck", 0.5, 0, 0.5)])
    assert solve(scenario, "optimal").win_probability == pytest.approx((1, 0))


@pytest.mark.parametrize(
    ("scenario", "agents", "message"),
    [
        (replace(Scenario.load("four-teams"), board=Board(200)), "greedy", "8,547,002,500 states"),
        ("strangers", "greedy", "needs fixed rates"),
        ("classroom", "bayes", "bayes learns"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_reason(scenario, agents, message):
    with pytest.raises(UnsolvableError, match=f"{message}.*simulate instead"):
        solve(scenario, agents)


def test_a_solve_reports_progress_and_can_be_cancelled():
    shares, cancel = [], Event()
    solve("three-teams", progress=shares.append)
    assert (shares == sorted(shares), shares[-1]) == (True, 1)
    with pytest.raises(CancelledError):
        solve("three-teams", progress=lambda _: cancel.set(), cancel=cancel)
