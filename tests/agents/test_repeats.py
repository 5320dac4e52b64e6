"""A repeat equals the original and says so, or is refused with what has changed."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from cranium.agents import agent, compare, play, rerun, simulate
from cranium.cli import main
from cranium.engine import CraniumError, Game, Scenario

RELEASED = Path(__file__).parents[1] / "released"
BOT = """
import random, time
import numpy as np
from cranium.agents import Bot
{top}
class Mine(Bot):
    def choose(self, view):
        return view.options[int({pick}) % len(view.options)]
"""

run = partial(compare, "classroom", "bot.py:Mine", "greedy", games=200, sequential=False)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_bot(pick, top=""):
    Path("bot.py").write_text(BOT.format(pick=pick, top=top))


def stopped(experiment, *settings, **more):
    cancel = Event()
    more |= {"threads": 1, "cancel": cancel, "progress": lambda r: r.done and cancel.set()}
    return experiment(*settings, **more)


def test_a_repeat_a_reading_and_a_resumed_run_each_say_what_they_are(capsys):
    plain = partial(compare, "classroom", "greedy", "random", games=20_000, sequential=False)
    assert (plain(out="a").equals_original, plain(out="a").equals_original) == (None, None)
    assert "no game was played again" in repr(rerun("a"))
    assert "equals the original" in repr(rerun("a", out="b"))
    assert main(["rerun", "a", "--out", "c"]) == 0
    assert "This repeat equals the original." in capsys.readouterr().out
    assert stopped(rerun, "a", out="d").done < 1
    assert rerun("d").equals_original
    stopped(plain, out="e")
    assert "no results to compare" in repr(rerun("e", out="f"))
    assert "equals a run that never stopped" in repr(rerun("e"))


def test_a_manifest_alone_is_enough_to_check_a_repeat():
    result = compare("classroom", "greedy", "random", games=50)
    Path("manifest.json").write_text(json.dumps(result.manifest))
    assert rerun(".").to_dict()["equals_original"] is True


def test_a_changed_table_is_refused_by_name(capsys):
    np.save("q.npy", np.zeros(1))
    write_bot("Q[0]", "Q = np.load('q.npy')")
    first = run(out="a")
    assert rerun("a", out="b").equals_original
    np.save("q.npy", np.array([3.0, 3.0]))
    assert main(["rerun", "a", "--out", "c", "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, "a change to Q of Mine" in err, Path("c").exists()) == ("", True, False)
    assert run().win_rates != first.win_rates


def test_a_change_that_the_sample_misses_is_caught_by_the_results(monkeypatch):
    monkeypatch.setattr("cranium.agents.repeatability._GAMES", 0)
    Path("end").write_text("0")
    write_bot("open('end').read()")
    run(out="a")
    Path("end").write_text("3")
    for folder, more in ("a", {"out": "b"}), ("b", {}):
        with pytest.raises(CraniumError, match="does not equal the original run: its win_rate"):
            rerun(folder, **more)
    assert not Path("b/results.csv").exists()


def test_a_file_that_is_read_in_choose_stops_a_run_from_resuming():
    Path("end").write_text("0")
    write_bot("open('end').read()")
    stopped(run, games=4000, out="a")
    Path("end").write_text("3")
    with pytest.raises(CraniumError, match="Mine chooses differently now"):
        rerun("a")


def test_a_changed_helper_is_named_and_its_old_copy_repeats():
    write_bot("knobs.END", "import knobs")
    Path("knobs.py").write_text("END = 0")
    run(out="a")
    Path("knobs.py").write_text("END = 3")
    with pytest.raises(CraniumError, match=r"a change to knobs\.py since the run"):
        rerun("a", out="b")
    assert rerun("a", out="b", trust=True).equals_original


@pytest.mark.parametrize(
    ("pick", "top", "cause"),
    [
        ("np.random.randint(4)", "", "draws from np.random"),
        ("random.random() < 1e-9", "", "draws from the random module"),
        ("time.time() / 1e6", "", "reads the clock"),
        ("DICE.integers(4)", "DICE = np.random.default_rng(1)", "chose differently"),
    ],
)
def test_a_bot_that_is_not_repeatable_is_told_so_and_not_resumed(pick, top, cause, caplog):
    write_bot(pick, top)
    told = f"Mine is not repeatable: it {cause}"
    simulate("classroom", "bot.py:Mine", 1)
    assert told in caplog.text
    assert told in stopped(run, games=4000, out="a").to_dict()["notes"][0]
    with pytest.raises(CraniumError, match=told):
        rerun("a")


def test_dice_of_its_own_are_refused_a_repeat_and_the_games_luck_is_not(caplog):
    write_bot("4 * view.luck")
    assert (run(out="a").notes, "repeatable" in caplog.text) == ([], False)
    write_bot("np.random.randint(4)")
    run(out="b")
    with pytest.raises(CraniumError, match="cannot be repeated: Mine is not repeatable"):
        rerun("b", out="c")


@pytest.mark.parametrize("name", ["compare", "compare-own-bot", "sweep", "tune"])
def test_a_run_of_the_first_release_repeats(name):
    shutil.copytree(RELEASED / "runs" / name, "old")
    shutil.copy(RELEASED / "streaks.py", ".")
    before = {file: file.read_bytes() for file in Path("old").iterdir()}
    assert (rerun("old").unfinished, rerun("old", out="new").equals_original) == (None, True)
    assert {file: file.read_bytes() for file in Path("old").iterdir()} == before


def test_the_first_releases_results_are_what_its_repeat_must_equal():
    shutil.copytree(RELEASED / "runs" / "compare", "old")
    file = Path("old/manifest.json")
    file.write_text(file.read_text().replace('"random"', '"optimal"'))
    with pytest.raises(CraniumError, match=r"does not equal the original.*made with cranium-lab"):
        rerun("old", out="new")


@pytest.mark.parametrize(("name", "learner"), [("compare-learner", "bayes"), ("tournament", "ucb")])
def test_its_learners_broke_ties_otherwise(name, learner):
    shutil.copytree(RELEASED / "runs" / name, "old")
    result, cause = rerun("old"), f"ties are now broken by luck in {learner}"
    with pytest.raises(CraniumError, match=cause):
        rerun("old", out="new")
    with pytest.raises(CraniumError, match=cause):
        [result.game(0, match) for match in range(len(result.matches))]


def test_a_helper_with_a_numba_cache_follows_an_edit_to_another_file():
    write_bot("pick()", "from helper import pick")
    Path("helper.py").write_text(
        "import numba\nfrom knobs import END\n@numba.njit(cache=True)\ndef pick():\n    return END"
    )
    program = "from cranium.agents import *; print(play('classroom', 'bot.py:Mine').events)"
    games = []
    for end in 0, 3:
        Path("knobs.py").write_text(f"END = {end}")
        Path("plain.py").write_text(BOT.format(pick=end, top=""))
        games.append(play("classroom", "plain.py:Mine").events)
        ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        assert ran.stdout.strip() == str(games[-1]), ran.stderr
    assert games[0] != games[1]


def test_a_tilde_is_the_home_folder_in_every_path(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(home))
    (home / "knobs.py").write_text("END = 3")
    (home / "bot.py").write_text(BOT.format(pick="END", top="from knobs import END"))
    Scenario.load("classroom").save("~/mine")
    compare("~/mine", agent("~/bot.py:Mine"), "greedy", games=10, out="~/runs/a")
    assert rerun("~/runs/a", out="~/runs/b").equals_original
    assert main(["replay", "~/runs/b", "--save=~/game.json"]) == 0
    assert main(["rooms", "--data-dir=~/data"]) == 0
    assert Game.load("~/game.json").over
    play("classroom").save("~$odd.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "~$odd.json"]


def test_a_bots_run_is_still_read_after_an_upgrade_of_python_changes_its_digests():
    write_bot("view.luck * 9")
    whole, file = run(out="a"), Path("a/manifest.json")
    made = json.loads(file.read_text())
    made["versions"]["python"], made["bots"] = "3.10.1", dict.fromkeys(made["bots"], "other")
    file.write_text(json.dumps(made))
    assert rerun("a").rows() == whole.rows()
    with pytest.raises(CraniumError, match=r"python 3\.10\.1"):
        rerun("a", games=400)
