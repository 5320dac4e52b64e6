"""A finished run, given more games or trials, is the run that had them from the start."""

import json
from functools import partial
from threading import Event

import pytest

from cranium.agents import compare, learning_curves, rerun, sweep, tournament, tune
from cranium.agents.lab import regret_by_turn, wins_by_skill
from cranium.cli import main
from cranium.engine import CraniumError
from cranium.engine.selfplay.run import Runner

WILD = {"timer.wild": [0.1, 0.4]}
# Each with its settings when short, when long, and the games that the extension has to play.
RUNS = {
    "compare": (partial(compare, "strangers", "greedy", "random", sequential=False), 300, 700, 800),
    "sequential": (partial(compare, "classroom", "greedy", "greedy"), 2400, 8000, 2 * 7400),
    "tournament": (partial(tournament, "classroom", "greedy,random", series=3), 99, 300, 402),
    "curves": (partial(learning_curves, "classroom", "random", series=4), 80, 200, 120),
    "sweep": (partial(sweep, "strangers", WILD, versus="random", series=2), 100, 250, 900),
    "regret": (partial(regret_by_turn, "classroom", "random"), 30, 50, 20),
    "skill": (partial(wins_by_skill, "strangers", "random"), 30, 50, 20),
    "exact": (partial(sweep, "classroom", WILD), 100, 250, 0),
    "tune": (partial(tune, "strangers", "tactician", trials=2), 20, 50, 60 + 1000),
}


@pytest.fixture
def played(monkeypatch):
    counts, play = [], Runner.play
    monkeypatch.setattr(Runner, "play", lambda s, at, n, *a: counts.append(n) or play(s, at, n, *a))
    return counts


def kept(folder):
    manifest, progress = (
        json.loads((folder / f"{n}.json").read_text()) for n in ("manifest", "progress")
    )
    return manifest, progress, (folder / "results.csv").read_bytes()


@pytest.mark.parametrize("name", RUNS)
def test_more_games_give_the_longer_run_and_the_first_are_not_played_again(name, tmp_path, played):
    run, few, many, most = RUNS[name]
    whole = run(games=many, out=tmp_path / "whole")
    run(games=few, out=tmp_path / "grown")
    played.clear()
    grown = rerun(tmp_path / "grown", games=many)
    assert (grown.rows(), grown.summary) == (whole.rows(), whole.summary)
    assert sum(played) <= most
    assert kept(tmp_path / "grown") == kept(tmp_path / "whole")


def test_more_trials_into_another_folder_leave_the_first_alone(tmp_path, played, capsys):
    run, short = partial(tune, "strangers", "tactician", games=20), tmp_path / "short"
    whole = run(trials=13)
    run(trials=11, out=short)
    before = kept(short)
    played.clear()
    assert not main(["rerun", str(short), "--trials=13", f"--out={tmp_path / 'long'}", "--json"])
    assert json.loads(capsys.readouterr().out)["rows"] == whole.rows()
    assert sum(played) == 2 * 20 + 2 * 200
    assert kept(short) == before


def test_an_extension_that_is_stopped_resumes_with_the_shorter_runs_counts(tmp_path, played):
    run, stop = partial(tournament, "classroom", "greedy,random"), Event()
    whole = run(games=300)
    run(games=100, out=tmp_path)
    stop.set()
    assert rerun(tmp_path, games=300, cancel=stop).done < 1
    with pytest.raises(CraniumError, match="no finished run"):
        rerun(tmp_path, games=400)
    played.clear()
    assert rerun(tmp_path).rows() == whole.rows()
    assert sum(played) == 2 * 200


def test_a_refused_extension_leaves_the_run_as_it_was(tmp_path):
    tournament("classroom", "greedy,random", 100, series=2, out=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"numba": "', '"numba": "old'))
    before = kept(tmp_path)
    for more, cause in [
        ({"games": 50}, "cannot shrink"),
        ({"games": 201}, "whole number of series"),
        ({"trials": 5}, "a tournament run has none"),
        ({"games": 200}, "was begun with numba old"),
    ]:
        with pytest.raises(CraniumError, match=cause):
            rerun(tmp_path, **more)
    assert kept(tmp_path) == before
