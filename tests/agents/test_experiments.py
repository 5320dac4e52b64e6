import json
import math
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import permutations
from pathlib import Path
from threading import Event

import numpy as np
import pandas as pd
import pytest

from cranium.agents import (
    Bot,
    Estimate,
    agent,
    compare,
    learning_curves,
    rerun,
    simulate,
    solve,
    sweep,
    tournament,
    train,
    tune,
)
from cranium.agents.bots.bayes import Bayes
from cranium.agents.bots.weighing import REASONS
from cranium.agents.card import Rule, StrategyCard
from cranium.agents.lab import manifest
from cranium.agents.lab.fields import WHOLE, fields_of, varied
from cranium.agents.lab.standings import BLOCKS, Standings
from cranium.agents.learning import Trained
from cranium.engine import Board, CraniumError, Scenario, Timer

CLASSROOM = Scenario.load("classroom")
STUBBORN = [
    *(Rule(section, "word_worm") for section in ("wild", "rally")),
    Rule("stay", "move"),
    Rule("finale", "creative_cat", "data_head", "star_performer", "word_worm"),
]
BOT = """
from cranium.agents import Bot
class First(Bot):
    def choose(self, view):
        return view.options[0]
"""


def chance(*agents, scenario=CLASSROOM):
    return solve(scenario, agents).win_probability[0]


# compare


@pytest.mark.parametrize(
    ("b", "games", "sequential", "most"),
    [
        ("random", 400, False, 0.975),
        ("tactician(patience=2)", 400, False, 1),
        ("random", 16_000, True, 1),
    ],
)
def test_intervals_cover_the_exact_difference_95_times_in_100(b, games, sequential, most):
    exact, covered = chance("greedy", "greedy") - chance(b, "greedy"), []
    for seed in range(500):
        result = compare(
            CLASSROOM, "greedy", b, games=games, seed=seed, sequential=sequential, threads=1
        )
        covered.append(exact in result.difference)
    assert 0.925 < np.mean(covered) <= most


def test_with_series_the_interval_is_over_series():
    def run(games, seed):
        return compare(
            "strangers", "greedy", "random", games=games, series=20, seed=seed, sequential=False
        )

    truth = simulate("strangers", "random,greedy", 500_000).win_rates[1].value - 0.5
    assert 0.91 < np.mean([truth in run(1000, seed).difference for seed in range(300)]) < 0.99


def test_pairing_saves_what_it_says():
    results = [
        compare(CLASSROOM, "greedy", "random", games=500, seed=s, threads=1) for s in range(300)
    ]
    apart = sum(np.var([result.win_rates[side].value for result in results]) for side in (0, 1))
    saving = apart / np.var([result.difference.value for result in results])
    assert np.median([result.pairing_saves for result in results]) == pytest.approx(
        saving, rel=0.25
    )
    assert saving > 2


def test_it_stops_when_it_can_tell_and_otherwise_says_how_many_more_games():
    clear = compare("shouters", "greedy", "optimal", games=10**9)
    assert (clear.better, clear.games < 10_000) == ("optimal", True)
    unclear = compare("shouters", "random", "greedy", games=500, seed=1)
    assert (unclear.better, unclear.more_games >= 500) == (None, True)
    assert "more would probably tell" in unclear.summary


def test_the_games_that_it_asks_for_tell_four_times_in_five():
    run = partial(compare, CLASSROOM, "greedy", "tactician(extra_turn=3)", threads=1)
    many, few = run(games=1_000_000, sequential=False).pairs, run(games=500)
    few = replace(few, pairs=many._make(count / 2000 for count in many))  # the true shares
    games = int(few.games + few.more_games)
    assert games > 4000  # enough for several looks
    assert 0.78 < np.mean([bool(run(games=games, seed=s).better) for s in range(200)]) < 0.93


def test_an_end_is_not_rounded_to_the_zero_that_decides_the_verdict():
    assert Estimate(0.006, 0.0002, 0.012).points() == "0.60 points (0.02 to 1.20)"
    assert Estimate(0, 0, 0).points() == "0 points (0 to 0)"


@pytest.mark.parametrize("games", [1, 2, 5000])
def test_one_game_or_no_wins_gives_no_nan_and_no_verdict(games):
    hopeless = varied(CLASSROOM, {"teams.Owls.rally": 0})
    for scenario in [hopeless, CLASSROOM][: 1 + (games < 3)]:
        result = compare(scenario, "greedy", "random", games=games)
        assert result.better is None
        json.dumps(result.to_dict(), allow_nan=False)


def test_any_game_of_a_comparison_replays():
    result = compare("strangers", "bayes", "random", games=30, team="regulars")
    for match, rate in enumerate(result.win_rates):
        assert sum(result.game(number, match).winner == 1 for number in range(30)) == round(
            30 * rate.value
        )


def test_a_comparisons_frame_has_a_row_for_each_agent():
    result = compare(CLASSROOM, "greedy", "random", games=500)
    frame, lead = result.to_frame(), result.difference
    assert frame.agent.tolist() == ["greedy", "random"]
    assert frame.win_rate.tolist() == [rate.value for rate in result.win_rates]
    assert frame.difference_low.tolist() == [lead.low, -lead.high]
    assert frame.difference[0] == pytest.approx(frame.win_rate[0] - frame.win_rate[1])


# tournament


@pytest.mark.parametrize(
    ("scenario", "table"), [("shouters", 2), ("three-teams", 2), ("strangers", 3), ("classroom", 4)]
)
def test_identical_bots_tie_and_beat_random(scenario, table):
    result = tournament(scenario, "greedy,random,greedy", 3000, table=table)
    greedy, random, twin = result.ratings
    assert greedy == pytest.approx(twin)
    assert result.matrix[0][2].value == pytest.approx(0.5)
    assert random.high < 0 < greedy.low
    assert "cannot be told apart" in result.summary


def test_ratings_and_the_matrix_cover_the_exact_answer():
    share = (chance("greedy", "random") + 1 - chance("random", "greedy")) / 2
    results = [tournament(CLASSROOM, "greedy,random", 1000, seed=s, threads=1) for s in range(300)]
    rating = 200 * math.log10(share / (1 - share))
    assert 0.91 < np.mean([share in result.matrix[0][1] for result in results]) < 0.985
    assert 0.91 < np.mean([share in result.win_rates[0] for result in results]) < 0.985
    assert 0.91 < np.mean([rating in result.ratings[0] for result in results]) < 0.985


def test_a_seating_has_the_wins_of_its_own_games():
    result = tournament("shouters", "optimal,tactician(shouting=1),ucb", 200)
    for (scenario, agents, *_), wins in zip(result.matches, result.wins, strict=True):
        assert tuple(wins.sum(axis=0)) == simulate(scenario, agents, 200).wins


def test_a_tournament_of_one_game_is_finite_and_names_no_leader():
    result = tournament(CLASSROOM, "greedy,random", 1)
    json.dumps(result.to_dict(), allow_nan=False)
    assert "cannot be told apart" in result.summary


class Stubborn(Bot):
    def choose(self, view):
        return view.options[-1]


def blind(rate):
    """Every spin is wild, so `Stubborn` always picks the deck with this rate."""
    wild = varied(CLASSROOM, {"timer.wild": 1, "cards.club_share": 0})
    return varied(wild, {f"teams.{name}.main.word_worm": rate for name in wild.names})


def test_never_winning_is_not_certainty_of_it():
    result = tournament(blind(0), ["greedy", Stubborn, "greedy"], 40.0, series=1.0)
    assert result.win_rates[1].value == 0 < 0.05 < result.win_rates[1].high < 0.1
    assert result.matrix[1][0].value == 0 < result.matrix[1][0].high
    assert result.ratings[1].low < -2000 < result.ratings[1].high < 0
    assert -100 < result.lead(0, 2).low < 0
    assert "Stubborn never won" in result.summary


@pytest.mark.parametrize("rate", [0.03, 0.15])
def test_a_lopsided_rating_covers_the_exact_answer(rate):
    board, stubborn = blind(rate), StrategyCard(STUBBORN)
    won = chance(stubborn, "greedy", scenario=board), 1 - chance("greedy", stubborn, scenario=board)
    rating = 200 * math.log10(np.mean(won) / (1 - np.mean(won)))
    results = [tournament(board, [stubborn, "greedy"], 80, seed=s, threads=1) for s in range(60)]
    assert np.mean([rating in result.ratings[0] for result in results]) >= 0.9
    assert all(result.ratings[0].high < 0 for result in results)


@pytest.mark.parametrize(
    "ratings", [(330, 310, -640), (700, -340, -360), (460, 440, -440, -460), (500, 450, 400, -1350)]
)
def test_a_lopsided_rosters_ratings_are_covered(ratings):
    generator, seatings = (
        np.random.default_rng(0),
        np.array([*permutations(range(len(ratings)), 2)]),
    )
    strengths = 10 ** (np.array(ratings)[seatings] / 400)
    odds, covered = strengths[:, :1] / strengths.sum(axis=1, keepdims=True), []
    for _ in range(60):
        first = generator.binomial(5, odds, (len(seatings), BLOCKS))
        wins = list(np.stack([first, 5 - first], axis=2))
        found = Standings(len(ratings), seatings, wins, 5 * BLOCKS, 1).ratings
        covered.append([true in one for true, one in zip(ratings, found, strict=True)])
    assert np.mean(covered) > 0.92


# sweep


def test_a_sweep_is_exact_where_it_can_be():
    result = sweep(CLASSROOM, {"Timer.Wild": [0, 0.5], "board.spaces": [12, 24]}, versus="random")
    longer = replace(CLASSROOM, board=Board(24, [12]), timer=Timer(0.5))
    last, greedy = result.rows()[-1], chance("greedy", "greedy", scenario=longer)
    assert (last["timer.wild"], last["board.spaces"], last["exact"]) == (0.5, 24, True)
    assert last["win_rate"] == greedy
    assert last["edge"] == pytest.approx(greedy - chance("random", "greedy", scenario=longer))
    assert "of 4 scenarios" in result.summary
    assert result.summary.count("points") == 1


def test_a_sweep_of_learners_has_intervals():
    result = sweep(
        "strangers",
        {"population.character_spread": [0.1, 0.9]},
        "bayes,greedy",
        20_000,
        versus="random",
    )
    narrow, wide = (point.edge for point in result.points)
    assert 0 < narrow.low < narrow.high < wide.low
    assert not result.to_frame()["exact"].any()


def test_every_field_changes_the_scenario():
    values = dict.fromkeys(fields_of(CLASSROOM), 0.123) | dict.fromkeys(WHOLE, 0)
    values |= dict.fromkeys(["board.spaces", "board.planets", "rules.finale_needs"], 3)
    changed = {varied(CLASSROOM, {name: value}) for name, value in values.items()}
    assert len(changed | {CLASSROOM}) == len(fields_of(CLASSROOM)) + 1


# tune


def test_tuning_finds_most_of_what_optimal_has_and_retests_on_fresh_luck():
    result = tune("shouters", "tactician", games=20_000, trials=20, seed=3)
    tuned = chance(result.best, "greedy", scenario="shouters")
    assert tuned > 0.57
    assert tuned - chance("greedy", "greedy", scenario="shouters") in result.retest.difference
    assert {match.seed for match in result.retest.matches} == {4}


def test_tuning_in_jupyter_prints_no_warning():
    program = """
import threading, ipykernel.zmqshell  # by which tqdm knows Jupyter
from cranium.agents import tune
(cancel := threading.Event()).set()
tune("strangers", "ucb", cancel=cancel)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (partial(tune, CLASSROOM, "greedy"), "greedy has none of its own"),
        (partial(tune, CLASSROOM, "ucb", ranges={"wide": (0, 1)}), "no setting 'wide'"),
        (partial(tune, CLASSROOM, "ucb", ranges={"width": (1, 0)}), "a low end and then"),
        (partial(sweep, CLASSROOM, {"timer.wlid": [0]}), "did you mean 'timer.wild'"),
        (partial(sweep, CLASSROOM, {"timer.wild": [0, 2]}), "timer.wild: must be from 0 to 1"),
        (partial(sweep, CLASSROOM, {"timer.wild": range(10**9)}), "limit of 40,000 scenarios"),
        (partial(tournament, CLASSROOM, "greedy"), "at least two"),
        (partial(tournament, CLASSROOM, ["greedy"] * 50, table=4), "limit of 5,000 seatings"),
        (partial(compare, CLASSROOM, "ucb", "bayes", team="Owl"), "did you mean 'Owls'"),
        (partial(compare, CLASSROOM, "ucb", "bayes", thread=1), "did you mean 'threads'"),
    ],
)
def test_bad_settings_are_named(experiment, message):
    with pytest.raises(CraniumError, match=message):
        experiment()


# A run's folder

EXPERIMENTS = {
    "compare": partial(
        compare, "strangers", "bayes", "ucb", games=60_000, series=2, sequential=False
    ),
    "tournament": partial(tournament, "three-teams", "greedy,random,ucb(width=1)", 5000),
    "sweep": partial(sweep, CLASSROOM, {"timer.wild": np.linspace(0, 1, 30)}, versus="random"),
    "tune": partial(tune, "strangers", "ucb", games=2000, trials=12),
    "train": partial(train, "strangers", games=2000),
    "curves": partial(learning_curves, CLASSROOM, "ucb,bayes", games=40_000, series=10),
}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_stopped_run_resumes_and_reruns_to_the_same_file(name, tmp_path):
    cancel, folder = Event(), tmp_path / "run"
    whole = EXPERIMENTS[name](out=tmp_path / "whole")
    part = EXPERIMENTS[name](
        out=folder,
        threads=1,
        cancel=cancel,
        progress=lambda r: r.summary and r.done and cancel.set(),
    )
    assert 0 < part.done < whole.done == 1
    assert not (folder / "results.csv").exists()
    assert rerun(folder).rows() == rerun(folder, out=tmp_path / "again").rows() == whole.rows()
    assert len({path.read_bytes() for path in tmp_path.glob("*/results.csv")}) == 1
    assert list(pd.read_csv(folder / "results.csv")) == list(whole.to_frame())
    assert whole.game(3, match=1).over


def test_a_killed_run_resumes_and_equals_an_uninterrupted_one(tmp_path):
    program = """
import os, sys
from cranium.agents import compare
from cranium.agents.lab import journal
journal.SAVE_SECONDS = 0
compare("classroom", "greedy", "optimal", games=3_000_000, sequential=False, out=sys.argv[1],
        progress=lambda so_far: so_far.games > 50_000 and os.kill(os.getpid(), 9))
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == -9
    steps = []
    resumed = rerun(tmp_path, progress=steps.append)
    assert 50_000 < steps[1].games < 3_000_000
    assert (
        resumed.pairs
        == compare(CLASSROOM, "greedy", "optimal", games=3_000_000, sequential=False).pairs
    )


def test_reading_a_finished_run_writes_nothing(tmp_path, monkeypatch):
    rows = compare(CLASSROOM, "greedy", "random", games=10, out=tmp_path).rows()
    monkeypatch.delattr("cranium.engine.io.files.write")
    assert rerun(tmp_path).rows() == rows


@pytest.mark.parametrize(
    ("name", "old", "new"), [("manifest", '"seed": 0', '"seed": 1'), ("progress", "[10,", "[9,")]
)
def test_counts_do_not_outlive_an_edit_to_the_folder(name, old, new, tmp_path):
    compare(CLASSROOM, "greedy", "random", games=10, out=tmp_path)
    file = tmp_path / f"{name}.json"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(CraniumError, match="delete it to start"):
        rerun(tmp_path)
    (tmp_path / "progress.json").unlink()
    rates = [row["win_rate"] for row in rerun(tmp_path).rows()]
    assert pd.read_csv(tmp_path / "results.csv")["win_rate"].tolist() == pytest.approx(rates)


def test_a_folder_is_not_given_to_another_run(tmp_path):
    compare(CLASSROOM, "greedy", "random", games=10, out=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(CraniumError, match="holds another run, which differs in seed"):
        compare(CLASSROOM, "greedy", "random", games=10, seed=1, out=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def stopped(experiment, *settings, **more):
    cancel = Event()
    return experiment(
        *settings, **more, threads=1, cancel=cancel, progress=lambda r: r.done and cancel.set()
    )


@pytest.mark.parametrize("library", ["cranium-lab", "numba", "numpy", "optuna"])
def test_an_upgrade_stops_a_run_from_resuming_but_not_from_being_read(
    library, tmp_path, monkeypatch
):
    run = partial(tune, CLASSROOM, "tactician", games=10, trials=2)
    whole, _ = run(out=tmp_path / "whole"), stopped(run, out=tmp_path / "part")
    upgraded = whole.manifest["versions"] | {library: "99"}
    monkeypatch.setattr(manifest, "_versions", lambda _: upgraded)
    with pytest.raises(CraniumError, match=rf"was begun with {library} \S+ \(now 99\), so"):
        rerun(tmp_path / "part")
    assert rerun(tmp_path / "whole").rows() == whole.rows()
    (tmp_path / "part" / "progress.json").unlink()
    assert rerun(tmp_path / "part").rows() == whole.rows()
    assert manifest.read(tmp_path / "part")["versions"] == upgraded


WEIGHTS = np.zeros(2000)
END = 0


def end():
    return END + int(WEIGHTS[1000])


class Reader(Bot):
    def __init__(self, file):
        self.file, self.keeps = str(file), {"a set", "of words", object}

    def start(self, briefing):
        self.offset = int(Path(self.file).read_text())

    def choose(self, view):
        return view.options[-end() - self.offset]


@pytest.mark.parametrize("changed", ["END", "WEIGHTS", "self.offset", "end"])
def test_a_run_is_not_resumed_with_a_bot_that_has_changed(changed, tmp_path, monkeypatch):
    (file := tmp_path / "offset").write_text("0")
    run = partial(compare, CLASSROOM, Reader(file), "greedy", games=4, out=tmp_path / "run")
    assert run().rows() == run().rows() == rerun(tmp_path / "run", trust=True).rows()
    if changed == "self.offset":
        file.write_text("1")
    else:
        others = {"END": 1, "WEIGHTS": np.eye(1, 2000, 1000)[0], "end": lambda: 1}
        monkeypatch.setitem(globals(), changed, others[changed])
    with pytest.raises(CraniumError, match=rf"another bot, which differs in .*{changed} of Reader"):
        run()


def test_a_bot_has_the_same_fingerprints_in_another_process(tmp_path):
    (file := tmp_path / "offset").write_text("0")
    compare(CLASSROOM, Reader(file), "greedy", games=4, out=tmp_path / "run")
    program = "import sys, cranium.agents as a; a.rerun(sys.argv[1], trust=True)"
    subprocess.run([sys.executable, "-c", program, tmp_path / "run"], check=True)


def test_an_objects_label_has_its_settings():
    def labels(*bots):
        return compare(CLASSROOM, *bots, games=1).agents

    assert labels(Fixed(np.int64(-1)), Fixed) == ["Fixed(end=-1)", "Fixed"]
    assert labels(Fixed(0), Fixed) == ["Fixed", "Fixed #2"]
    many = Trained.of(dict.fromkeys(REASONS, 0.5))
    assert labels(many, Bayes(main=0.3)) == ["Trained", "Bayes(main=0.3)"]
    assert labels(agent("bayes").having(**many.settings), "bayes") == ["bayes(...)", "bayes"]


class Fixed(Bot):
    def __init__(self, end=0):
        self.end = end

    def choose(self, view):
        return view.options[self.end]


def test_a_manifest_holds_a_bots_source_and_runs_it_only_if_trusted(tmp_path):
    (file := tmp_path / "bot.py").write_text(BOT)
    rows = tournament(CLASSROOM, [f"{file}:First", "greedy"], 500, out=tmp_path / "a").rows()
    assert rerun(tmp_path / "a", out=tmp_path / "b").rows() == rows
    file.unlink()
    with pytest.raises(
        CraniumError, match=r"cannot read .*bot.py.* holds the code of the bot First"
    ):
        rerun(tmp_path / "a", out=tmp_path / "c")
    assert rerun(tmp_path / "a", out=tmp_path / "c", trust=True).rows() == rows

    result = compare(CLASSROOM, Fixed(-1), "greedy", games=500, out=tmp_path / "d")
    assert "view.options[self.end]" in result.manifest["settings"]["a"]["source"]
    assert rerun(tmp_path / "d", out=tmp_path / "e", trust=True).rows() == result.rows()
    with pytest.raises(CraniumError, match="differs in a"):
        compare(CLASSROOM, Fixed(0), "greedy", games=500, out=tmp_path / "d")


def test_a_sweep_varies_a_setting_of_the_teams_agent_alone():
    vary = {"agent.extra_turn": [-1, 2], "timer.wild": [0.2]}
    result = sweep("shouters", vary, "tactician(shouting=1)", team="Thinkers", versus="greedy")
    for row in result.rows():
        tuned = f"tactician(shouting=1, extra_turn={row['agent.extra_turn']})"
        table = ["tactician(shouting=1)", tuned]
        assert [agent.name for agent in result.matches[row["match"]].agents] == table
        assert row["win_rate"] == solve("shouters", table).win_probability[1]
    with pytest.raises(CraniumError, match="did you mean 'patience'"):
        sweep("shouters", {"agent.patient": [1]}, "tactician")


def test_a_swept_setting_that_is_a_whole_number_stays_one():
    class Nth(Bot):
        def __init__(self, nth=0):
            self.nth = nth

        def choose(self, view):
            return view.options[self.nth % len(view.options)]

    result = sweep("classroom", {"agent.nth": [0, 1]}, [Nth, "greedy"])
    assert [match.agents[0].name for match in result.matches] == ["Nth(nth=0)", "Nth(nth=1)"]
