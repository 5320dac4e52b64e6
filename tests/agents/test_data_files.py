"""A run's folder holds all that its bots need."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from cranium.agents import agent, compare, rerun
from cranium.agents.running import data
from cranium.engine import BotError, CraniumError, RecordError

BOT = """
import numpy as np, tomli_w
from cranium import agents
from cranium.agents import Bot, data_file

TOP, LATER = np.load(data_file("top.npy")), data_file("../later.txt")

class Mine(Bot):
    def __init__(self, table="b"):
        self.table = table

    def start(self, briefing):
        table = agents.data_file("tables") / self.table
        self.pick = int(LATER.read_text()) + int(table.read_text())

    def choose(self, view):
        return view.options[(self.pick + TOP[0] + len({self.table})) % len(view.options)]
"""


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    (tmp_path / "home/bots/tables").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "home")
    for name, text in {"bots/bot.py": BOT, "bots/tables/b": "1", "later.txt": "1"}.items():
        Path(name).write_text(text)
    np.save("bots/top.npy", [0])


def run(bot, out="../run"):
    return compare("classroom", bot, "greedy", games=100, sequential=False, out=out)


def test_a_files_bot_and_a_notebooks_repeat_in_another_process_from_their_folders_alone(
    tmp_path, monkeypatch
):
    run("bots/bot.py:Mine", "../file")
    monkeypatch.chdir("bots")
    exec(BOT, cell := {"__name__": "__main__"})
    run(cell["Mine"], "../../cell")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("home")
    program = """from cranium.agents import rerun
for run in "file", "cell":
    rerun(run, trust=True)  # which refuses counts that another bot made
    for folder in run, run + "+":
        print(rerun(folder, out=folder + "+", trust=True).equals_original)"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.split() == ["True"] * 4, ran.stderr
    saved = json.loads(Path("file/manifest.json").read_text())
    assert saved["versions"]["tomli_w"] == version("tomli_w")
    assert sorted(file.name for file in Path("file/data").glob("*/*")) == [
        "b",
        "later.txt",
        "top.npy",
    ]


def test_a_changed_file_is_named_and_the_runs_copy_repeats():
    first = run("bots/bot.py:Mine")
    assert rerun("../run", out="../same").equals_original
    np.save("bots/top.npy", [1])
    assert run("bots/bot.py:Mine", None).win_rates != first.win_rates
    with pytest.raises(CraniumError, match=r"a change to top\.npy since the run"):
        rerun("../run", out="../again")
    assert rerun("../run", out="../again", trust=True).equals_original


def test_a_runs_copy_that_is_damaged_missing_or_elsewhere_is_refused():
    run("bots/bot.py:Mine")
    (copy,) = Path("../run").glob("data/*/top.npy")
    copy.write_bytes(b"other")
    with pytest.raises(RecordError, match=r"top\.npy has been changed or damaged"):
        rerun("../run")
    copy.unlink()
    with pytest.raises(RecordError, match=r"cannot read .*top\.npy"):
        rerun("../run")
    file = Path("../run/manifest.json")
    file.write_text(file.read_text().replace('"data/', '"../'))
    with pytest.raises(RecordError, match="is not a file of the run's"):
        rerun("../run")


def test_a_large_model_lies_beside_the_manifest_which_names_its_library():
    seen = np.random.default_rng(0).random((1200, 68))
    result = run(KNeighborsClassifier(1).fit(seen, np.arange(1200) % 6))
    assert result.manifest["versions"]["scikit-learn"] == version("scikit-learn")
    assert Path("../run/manifest.json").stat().st_size < 10_000
    assert rerun("../run", trust=True).rows() == result.rows()


def test_a_library_that_is_missing_is_named_with_its_version(monkeypatch):
    run("bots/bot.py:Mine")
    for name in [name for name in sys.modules if name.startswith("bot_")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "tomli_w", None)
    with pytest.raises(BotError, match=r"ModuleNotFoundError.* was made with .*tomli_w \d"):
        rerun("../run")


@pytest.mark.parametrize("name", ["'lost.npy'", "'top' + str('.npy')"])
def test_a_file_that_could_not_travel_is_refused_at_once(name):
    Path("bots/bot.py").write_text(BOT.replace('"top.npy"', name))
    with pytest.raises(BotError, match=r"has no data file '\w+\.npy'.*written out.*line 6"):
        agent("bots/bot.py:Mine")


def test_files_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(data, "MAX_BYTES", 100)
    with pytest.raises(BotError, match="data files may take 100 bytes"):
        agent("bots/bot.py:Mine")
