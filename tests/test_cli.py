import json
import os
import re
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from serving import APART, PROGRAM, WINDOWS, interrupt

from cranium.agents import compare
from cranium.cli import COMMANDS, main
from cranium.engine import Game, Scenario, Team


@pytest.fixture
def cranium(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        try:
            code = main(line.split())
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return run


def test_solve(cranium):
    answer = cranium("solve shouters --agents optimal,greedy --gains --exploitability --json")
    assert answer["win_probability"] == pytest.approx([0.573191847333, 0.426808152667])
    assert answer.keys() >= {
        "win_probability_by_starter",
        "unfinished",
        "expected_turns",
        "seconds",
    }
    assert answer["gains"][0] == answer["exploitability"][0] == 0 < answer["exploitability"][1]
    assert "61.1812%" in cranium("solve artists-scholars --lengths --gains")


def test_simulate(cranium):
    answer = cranium("simulate three-teams --games 1e4 --seed 0 --threads 1 --json")
    assert (answer["games"], sum(answer["wins"]), answer["unfinished"]) == (10_000, 10_000, 0)
    table = cranium("simulate three-teams --games 10_000 --details")
    assert f"{answer['wins'][0]:,}" in table
    assert f"{answer['mean_turns']:.2f} turns" in table


def test_replay_tells_saves_and_reads_a_game(cranium):
    told = cranium(
        "replay strangers --agents bayes,random --seed 3 --game 7 --series 4 --save g.json"
    )
    assert told.rstrip().endswith("won the game!")
    assert cranium("replay g.json") == told
    assert Game.load("g.json").number == 7


@pytest.mark.parametrize(
    "line",
    [
        "compare shouters optimal greedy --games 2e4",
        "tournament three-teams --agents greedy,random --table 2 --games 500",
        "sweep classroom timer.wild=0:1:50 board.spaces=8,12 --versus random",
        "tune classroom tactician --range patience=0:2 --trials 3 --games 500",
        "curves classroom --agents ucb,bayes --series 4 --games 400",
    ],
)
def test_an_experiment_prints_saves_reruns_and_replays(cranium, line):
    table, answer = cranium(f"{line} --out run"), cranium("rerun run --out again --json")
    assert answer["summary"] in table
    assert table.endswith("Wrote run.\n")
    assert "won the game" in cranium("replay run --match 1 --game 5")


def test_tuning_names_a_bot_as_compare_takes_it(cranium):
    Path("own.py").write_text("from cranium.agents.bots.tactician import Tactician")
    told = cranium("tune classroom own.py:Tactician --range patience=0:2 --trials 1 --games 10")
    name, seed = re.search(r"compare '(.*)' with (--seed 2)", told).groups()
    assert cranium(f"compare classroom {name} greedy --games 10 {seed} --json")["games"] == 10


def test_one_game_of_a_stopped_run_does_not_finish_it(cranium):
    (stopped := Event()).set()
    compare(
        "classroom", "greedy", "random", games=10**12, sequential=False, out="run", cancel=stopped
    )
    assert "won the game" in cranium("replay run --game 5")


def test_what_a_bot_prints_stays_out_of_the_json(cranium):
    Path("chatty.py").write_text(
        "from cranium.agents import Bot\nprint('loading')\nclass Chatty(Bot):\n"
        "    def choose(self, view):\n        print(f'{view}')\n        return view.options[0]\n"
    )
    assert cranium("simulate classroom --agents chatty.py:Chatty --games 2 --json")["games"] == 2
    assert cranium("replay classroom --agents chatty.py:Chatty --json")["events"]


@pytest.mark.skipif(WINDOWS, reason="only an administrator can make a link")
def test_saving_through_a_link_keeps_it(cranium):
    Path("link.json").symlink_to("game.json")
    cranium("replay classroom --save link.json")
    assert (Path("link.json").is_symlink(), Game.load("game.json").over) == (True, True)


def test_a_team_name_stays_text(cranium):
    Scenario([Team("[bold]:cat:", 0.5, 0.5, 0.5), Team("B", 0.5, 0.5, 0.5)]).save("odd.toml")
    assert "[bold]:cat:" in cranium("solve odd.toml")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve nowhere.toml", "cannot read nowhere.toml"),
        ("solve strangers", "needs fixed rates"),
        ("simulate classroom --games lots", "expected a whole number"),
        ("simulate classroom --agents gone.py:Bot", "cannot read gone.py"),
        ("replay gone.json", "cannot read gone.json"),
        ("replay game.json --seed 3", "has its own agents, seed and series"),
        ("sweep classroom timer.wild=a", "expected 0,0.5,1"),
        ("replay classroom --save .", "cannot write .: Is a directory"),
        ("rerun .", "cannot read manifest.json"),
        ("serve --bot gone.py:Bot", "cannot read gone.py"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_message(cranium, line, cause):
    message = cranium(line, status=2)
    assert (cause in message, message.count("\n")) == (True, 1)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cranium, command):
    assert COMMANDS[command] in " ".join(cranium(f"{command} --help").split())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_gives_one_message():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*PROGRAM, "agents"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, ran.stderr.count("\n"), "No space" in ran.stderr) == (2, 1, True)


def test_help_imports_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "--help"], capture_output=True
    )
    assert b"cranium.cli" in ran.stderr
    assert b"numpy" not in ran.stderr


@pytest.mark.skipif(WINDOWS, reason="Python has no pseudo-terminal there")
def test_a_long_run_shows_progress_and_ctrl_c_stops_it():
    ours, theirs = os.openpty()
    command, environment = [*PROGRAM, "simulate", "classroom", "--games", "1e12"], {"TERM": "xterm"}
    with subprocess.Popen(command, stderr=theirs, env=os.environ | environment) as run:
        shown = b""
        while b"0%" not in shown:
            shown += os.read(ours, 4096)
        interrupt(run)
        while b"stopped" not in shown:
            shown += os.read(ours, 4096)
    assert (run.returncode, b"Traceback" in shown) == (130, False)


STUCK = """
import sys
from cranium.agents import Bot
class Stuck(Bot):
    def choose(self, view):
        if {when}:
            print("stuck")
            while view.me < 9: {step}
        return view.options[0]
"""
RARELY = "0.5 < view.luck < 0.50002"  # so that only self-play's threads meet it


@pytest.mark.parametrize(
    ("line", "when", "step", "told"),
    [
        ("compare classroom bot.py:Stuck greedy", "True", "pass", r"choose \(bot.py, line [78]\)"),
        ("simulate classroom --agents bot.py:Stuck", RARELY, "sys.argv", "bot.py, line 8"),
        ("compare classroom bot.py:Stuck greedy --all", RARELY, "pass", "in compiled code"),
    ],
)
def test_one_ctrl_c_stops_and_names_a_bot_that_never_returns(line, when, step, told, tmp_path):
    (tmp_path / "bot.py").write_text(STUCK.format(when=when, step=step))
    command = [*PROGRAM, *line.split()]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **APART) as run:
        try:
            assert "stuck\n" in run.stderr
            interrupt(run)
            said = run.communicate(timeout=60)[1]
        finally:
            run.kill()
    assert (run.returncode, "Traceback" in said) == (130, False)
    assert "bot Stuck had not returned" in said
    assert re.search(told, said)


def test_version(cranium):
    assert re.fullmatch(r"cranium \d+\.\d+\S*\n", cranium("--version"))
