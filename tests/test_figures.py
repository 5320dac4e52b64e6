"""Results as figures: what they show, and that the files are fit to print."""

import base64
import json
import re
import subprocess
import sys
from argparse import ArgumentParser
from dataclasses import replace
from functools import cache
from importlib import import_module
from io import BytesIO
from threading import Event
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.ttLib import TTFont

from cranium.agents import Estimate, play, shelf, simulate, solve
from cranium.agents.card import distil
from cranium.agents.lab import compare, learning_curves, sweep, tournament, tune
from cranium.agents.skill import fit
from cranium.cli import COMMANDS, main
from cranium.engine import CraniumError, Scenario
from cranium.engine.drawing.chart import WINS, Axis, Chart, Heat, Line

GRID = {"timer.wild": [0.1, 0.3], "cards.club_share.creative_cat": [0, 0.2, 0.4]}
CHART = Chart(Axis("turn"), WINS, [Line("Owls", [1, 2], [Estimate(0.5, 0.4, 0.7)] * 2)])


@cache
def fitted():
    return fit(play("classroom"))


# How to get each kind of result, and words that its figure must have.
RESULTS = {
    "simulation": (lambda: simulate("classroom", games=1000), "wins in 1,000 games (%)"),
    "solution": (lambda: solve("classroom"), "Owls (greedy)"),
    "comparison": (lambda: compare("classroom", "greedy", "random", games=4000), "games each"),
    "tournament": (lambda: tournament("classroom", "random,greedy", 1000), "rating"),
    "sweep": (lambda: sweep("classroom", {"timer.wild": [0.1, 0.3]}), "timer.wild"),
    "map": (lambda: sweep("classroom", GRID), "Owls: games won (%)"),
    "tuning": (lambda: tune("classroom", "ucb", games=100, trials=2), "the best so far"),
    "curves": (lambda: learning_curves("classroom", "ucb", games=400, series=4), "95% interval"),
    "fit": (fitted, "Foxes: Word Worm"),
    "calibration": (lambda: fitted().calibration(), "Raw frequencies"),
    "card": (lambda: distil("classroom"), "card"),
    "shelf": (lambda: shelf.simulate("tic-tac-toe", "random", 100), "drawn"),
    "shelf solution": (lambda: shelf.solve("matching-madness"), "before the roll"),
}


@pytest.fixture
def no_font(monkeypatch):
    """Putting it in takes half of a figure's time, and has a test of its own."""
    monkeypatch.setattr("cranium.engine.drawing.figure._with_font", bytes)


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_saves_a_figure(kind, tmp_path, no_font):
    make, expected = RESULTS[kind]
    make().plot(tmp_path / "figure.svg")
    assert expected in words((tmp_path / "figure.svg").read_bytes())


def test_dots_and_whiskers_stand_at_the_estimates():
    run = simulate("classroom", games=1000)
    (axes,), rates = run.plot().axes, 100 * np.array(run.win_rates)
    assert axes.lines[0].get_xydata() == pytest.approx(np.column_stack([rates[:, 0], [0, 1]]))
    assert np.array(axes.collections[0].get_segments())[..., 0] == pytest.approx(rates[:, 1:])
    assert [label.get_text() for label in axes.get_yticklabels()] == [
        "Owls (greedy)",
        "Foxes (greedy)",
    ]
    assert [text.get_text() for text in axes.texts] == [rate.percent() for rate in run.win_rates]


def test_a_map_sorts_its_axes_and_leaves_blank_the_cells_to_come():
    heat = Heat(WINS, xs=[3, 1], ys=[0, 2, 1], values=[0.3, 0.32, 0.31, 0.1, 0.12])
    cells = Chart(Axis("x"), Axis("y"), heat=heat).plot().axes[0].collections[0].get_array()
    assert cells.round(6).tolist() == [[10, 30], [None, 31], [12, 32]]


def test_lines_differ_without_their_colours():
    lines = CHART._replace(lines=CHART.lines * 7).plot().axes[0].lines
    assert len({line.get_marker() for line in lines}) == 7


@pytest.mark.parametrize("form", ["svg", "pdf", "png"])
def test_the_bytes_depend_on_no_date_or_style(form, tmp_path, monkeypatch):
    first, second = tmp_path / f"1.{form}", tmp_path / f"2.{form.upper()}"
    CHART.plot(first)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"font.size": 20, "text.usetex": True, "xtick.color": "red"}):
        CHART.plot().savefig(second)
        assert matplotlib.rcParams["font.size"] == 20
    assert first.read_bytes() == second.read_bytes()


def test_names_stay_text_and_the_font_is_inside():
    names = r"$5 \frac $10", "_<b>Ёж & é"
    scenario = Scenario.load("classroom")
    teams = [replace(team, name=name) for team, name in zip(scenario.teams, names, strict=True)]
    svg = solve(replace(scenario, teams=teams)).plot().to_bytes("svg")
    assert {f"{name} (greedy)" for name in names} <= set(words(svg))
    font = TTFont(BytesIO(base64.b64decode(re.search(rb"font/ttf;base64,(.*?)\)", svg)[1])))
    assert set(map(ord, "".join(words(svg)))) <= set(font.getBestCmap())
    figure = CHART._replace(lines=[CHART.lines[0]._replace(label=name) for name in names]).plot()
    assert set(names) <= set(words(figure.to_bytes("svg")))
    pdf = figure.to_bytes("pdf")
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf


def test_what_cannot_be_drawn_or_saved_is_refused(tmp_path):
    with pytest.raises(CraniumError, match=r"\.svg, \.pdf or \.png, not as .*wins\.doc"):
        CHART.plot(tmp_path / "wins.doc")
    with pytest.raises(CraniumError, match="cannot write"):
        CHART.plot(tmp_path / "nowhere" / "wins.svg")
    (cancel := Event()).set()
    with pytest.raises(CraniumError, match="nothing to draw"):
        compare("classroom", "greedy", "random", cancel=cancel).plot()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("simulate classroom --games 100", "wins in 100 games (%)"),
        ("solve classroom", "exact chance of winning (%)"),
        ("compare classroom greedy random --games 100", "greedy minus random"),
        ("distil classroom", "card"),
        ("train classroom --games 2000", "the learner"),
        ("regret classroom --agents greedy --games 100", "turn"),
        ("skill classroom --agents greedy --games 100", "games won (%)"),
        ("fit game.json", "chance of success (%)"),
        ("fit game.json --calibration", "perfect calibration"),
        ("shelf simulate tic-tac-toe --games 100 --agents random", "seat 1 (random) wins"),
    ],
)
def test_commands_save_figures(command, expected, tmp_path, monkeypatch, capsys, no_font):
    monkeypatch.chdir(tmp_path)
    play("classroom").save("game.json")
    assert main([*command.split(), "--plot", "figure.svg", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)
    assert expected in words((tmp_path / "figure.svg").read_bytes())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_that_offers_a_figure_returns_its_result(name):
    command = import_module(f"cranium.cli.{name}")
    command.add_options(parser := ArgumentParser())
    assert "--plot" not in parser.format_help() or command.run.__annotations__["return"]


@pytest.mark.parametrize(("path", "cause"), [("a.doc", "not as a.doc"), ("b/a.pdf", "no folder b")])
def test_a_command_checks_the_path_before_it_works(path, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "classroom", "--games", "1e12", "--plot", path])
    assert cause in capsys.readouterr().err


def test_only_plotting_imports_matplotlib():
    code = "import sys, cranium.agents; sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
