"""`solve`, beside the Storm model checker of `baselines/storm.py`."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import Row, best_of
from cranium.agents import solve, sweep

_HERE = Path(__file__).parent


def storm(*options: str) -> dict[str, float]:
    scenario = _HERE.parent / "engine/presets/three-teams.toml"
    command = [sys.executable, _HERE / "baselines/storm.py", scenario, *options]
    return json.loads(subprocess.check_output(command))


def rows() -> Iterator[Row]:
    for work, agents, options in (
        ("three-teams, greedy", "greedy", ()),
        ("three-teams, best response", "optimal,greedy,greedy", ("--respond",)),
    ):
        theirs = storm(*options)
        ours = solve("three-teams", agents).win_probability_by_starter[0][0]
        assert abs(ours - theirs["win_probability"]) < 1e-5, (ours, theirs)
        baseline = theirs["build_seconds"] + theirs["solve_seconds"]
        seconds = best_of(5, lambda agents=agents: solve("three-teams", agents, threads=1))
        measured = f"{1e3 * seconds:.0f} ms, {baseline / seconds:.0f}× Storm"
        yield Row(work, measured, f"{baseline:.2f} s", "40×", baseline / seconds >= 40)

    seconds = best_of(50, lambda: solve("artists-scholars", "optimal"))
    yield Row("two teams, all optimal", f"{1e3 * seconds:.2f} ms", "", "2 ms", seconds <= 0.002)

    axes = {"timer.wild": np.linspace(0, 0.5, 50), "cards.club_share": np.linspace(0, 0.5, 50)}
    seconds = best_of(1, lambda: sweep("shouters", axes, "optimal", threads=1))
    yield Row("a 50 by 50 sweep, all optimal", f"{seconds:.2f} s", "", "5 s", seconds <= 5)

    command = "from cranium.cli import main; main()", "solve", "four-teams", "--json"
    options = "--agents", "optimal", "--threads", "2"
    with subprocess.Popen(
        [sys.executable, "-c", *command, *options], stdout=subprocess.PIPE
    ) as run:
        seconds = json.load(run.stdout)["seconds"]
        gigabytes = os.wait4(run.pid, 0)[2].ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    measured, met = f"{seconds:.1f} s, {gigabytes:.2f} GB", seconds <= 5 and gigabytes <= 1.5
    yield Row("four-teams, all optimal, two threads", measured, "", "5 s, 1.5 GB", met)
