import math
import tracemalloc
from collections import Counter
from threading import Event

import numpy as np
import plain
import pytest

from cranium.agents import simulate, solve
from cranium.engine import Choice, CraniumError, Position, Scenario, Team


def counts(run):
    return run.to_dict() | {"seconds": None}


@pytest.mark.parametrize(
    ("scenario", "agents"),
    [
        ("artists-scholars", "greedy"),
        ("rally-specialists", "optimal,random"),
        ("three-teams", "optimal,random,tactician(patience=1.5)"),
        (plain.random_scenario(5, teams=4), "random,optimal,greedy,optimal"),
        (plain.random_scenario(6, most_spaces=200), "optimal"),
    ],
)
def test_self_play_agrees_with_the_solver(scenario, agents):
    run, exact = simulate(scenario, agents, 200_000), solve(scenario, agents)
    for wins, p in zip(run.wins, exact.win_probability, strict=True):
        assert abs(wins - run.games * p) <= 4 * math.sqrt(run.games * p * (1 - p)) + 1
    assert abs(run.mean_turns - exact.expected_turns) < run.turns.high - run.turns.low


@pytest.mark.parametrize(
    ("scenario", "agents", "series"),
    [("three-teams", "greedy", 1), ("strangers", "bayes,random", 5)],
)
def test_threads_change_nothing_and_seeds_do(scenario, agents, series):
    def run(seed, threads):
        options = {"seed": seed, "threads": threads, "series": series, "details": True}
        return counts(simulate(scenario, agents, 20_005, **options))

    assert run(0, 1) == run(0, 2) == run(0, 7)
    assert run(0, 1)["lengths"] != run(1, 1)["lengths"]


@pytest.mark.parametrize(
    ("scenario", "agents", "series"),
    [
        ("rally-specialists", "optimal,random", 1),
        (plain.random_scenario(3, teams=4, most_spaces=20), "ucb,thompson,random,bayes", 1),
        (Scenario([Team("Drawn"), Team("Fixed", 0.6, 0.8, 0.7)]), "greedy,bayes", 3),
        (Scenario([Team("A"), Team("B", 0.6, 0.8, 0.7), Team("C"), Team("D")]), "greedy", 2),
        (Scenario([Team("Drawn"), Team("Fixed", 0.6, 0.8, 0.7)]), "greedy,tactician", 1),
    ],
)
def test_the_games_of_a_run_replay_alone_to_the_same_counts(scenario, agents, series):
    run = simulate(scenario, agents, 18, seed=9, series=series, details=True)
    games, spaces = [run.game(number) for number in range(18)], run.run.scenario.board.spaces
    assert [[g.winner for g in games].count(seat) for seat in range(len(run.wins))] == [*run.wins]
    assert np.bincount([game.turns_played for game in games]).tolist() == run.lengths.tolist()
    landings, choices = np.zeros_like(run.landings), Counter()
    for game in games:
        for turn in game.turns:
            before, after = turn.before.places[turn.mover], turn.after.places[turn.mover]
            if before < after <= spaces:
                landings[turn.mover, after] += 1
        for state, event in zip(game.states, game.events, strict=False):
            if isinstance(event, Choice):
                choices[state.chooser, state.phase, event.option.key] += 1
    assert landings.tolist() == run.landings.tolist()
    assert choices == Counter(
        {
            (seat, kind, option): count
            for seat, team in enumerate(run.choices)
            for kind, options in team.items()
            for option, count in options.items()
        }
    )


@pytest.mark.parametrize(
    ("scenario", "wins", "turns"),
    [("artists-scholars", (122402, 77598), 69.44615), ("strangers", (100_060, 99_940), 70.32531)],
)
def test_a_seed_gives_the_games_that_it_gave_in_the_first_release(scenario, wins, turns):
    run = simulate(scenario, "greedy", 200_000)
    assert (run.wins, run.mean_turns) == (wins, turns)


def test_self_play_from_a_position():
    start = Position((30, 41), 0)
    run = simulate("artists-scholars", games=100_000, start=start)
    assert run.win_rates[0].value == pytest.approx(
        solve("artists-scholars").chances(start)[0], abs=0.005
    )


def test_intervals_cover_the_exact_answer_95_times_in_100():
    exact = solve("classroom")
    runs = [simulate("classroom", games=300, seed=seed, threads=1) for seed in range(600)]
    assert 0.92 < np.mean([exact.win_probability[0] in run.win_rates[0] for run in runs]) < 0.975
    assert 0.92 < np.mean([exact.expected_turns in run.turns for run in runs]) < 0.975


def test_games_of_one_series_are_not_counted_as_independent():
    runs = [simulate("strangers", games=2000, series=50, seed=seed) for seed in range(200)]
    assert np.mean([0.5 in run.win_rates[0] for run in runs]) > 0.9


def test_cancel_returns_the_first_games_of_the_run():
    cancel = Event()
    run = simulate("classroom", games=10**12, progress=lambda _: cancel.set(), cancel=cancel)
    assert 0 < run.games < run.planned
    assert counts(run) == counts(simulate("classroom", games=run.games))


def test_memory_does_not_grow_with_the_games():
    simulate("classroom", games=1)
    tracemalloc.start()
    simulate("classroom", games=20_000_000, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000  # less than a byte a game


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games: must be from 1"),
        ({"games": 10, "series": 3}, "not a whole number of series"),
        ({"seed": -1}, "seed: must be from 0"),
        ({"threads": 0}, "threads: must be from 1"),
        ({"device": "cda"}, "did you mean 'cuda'"),
        ({"agents": "gredy"}, "did you mean 'greedy'"),
        ({"agents": "greedy,greedy,greedy"}, "3 given for the 2 teams"),
        ({"agents": "ucb(wide=1)"}, "ucb has no setting 'wide'; did you mean 'width'"),
        ({"agents": []}, "none given"),
        ({"agents": "ucb(width=1e999)"}, "width: must be from"),
        ({"agents": "ucb(1)"}, r"write settings as name\(key=1"),
        ({"agents": "bayes(main=2)"}, "population.main: must be from 0 to 1"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(CraniumError, match=message):
        simulate("strangers", **options)
