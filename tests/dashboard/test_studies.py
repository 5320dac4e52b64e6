import asyncio
import json
import re
import shlex
import subprocess
import sys
from base64 import b64encode
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from threading import Event
from urllib.parse import parse_qsl, urlsplit

import pytest

from cranium.agents import AGENTS, agent, compare, rerun, solve, sweep, tournament
from cranium.agents.skill import fit
from cranium.cli import main
from cranium.dashboard.components.field import fault
from cranium.dashboard.jobs import solves
from cranium.dashboard.lab.form import Answers
from cranium.dashboard.lab.job import Job, StudyRun, Takeaways
from cranium.dashboard.lab.reports import ResultView, report_of
from cranium.dashboard.lab.reports.parts import Report
from cranium.dashboard.lab.studies.fit import sample_log
from cranium.dashboard.setup import Setup
from cranium.engine import Board, CraniumError, Scenario, Team

OWN = replace(Scenario.load("shouters"), board=Board(12, [4]))
FEW = {"games": "1,000", "seed": "5", "team": "Thinkers"}


def prepared(name, scenario=OWN, agents=(), **typed):
    study = import_module(f"cranium.dashboard.lab.studies.{name}").STUDY
    setup = Setup.of(scenario, agents)
    usual = {field.key: field.value for field in study.fields(setup)}
    return study.prepare(Answers(setup, usual | typed))


def ran(study_run):
    async def run():
        job = Job()
        job.start(study_run)
        await job.finished()
        return job

    return asyncio.run(run())


def upload(name, content):
    return [name, b64encode(content).decode()]


def save(files):
    for name, text in files.items():
        Path(name).write_bytes(text.encode())


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("compare", {"a": "tactician(shouting=1, patience=2)", "b": "greedy"}),
        ("tournament", {"roster": "optimal, greedy, tactician(patience=2),", "table": "2"}),
        ("sweep", {"across_steps": "4", "up": "board.spaces", "up_values": "9 to 10"}),
        ("sweep", {"agent": "optimal", "versus": "greedy", "across_steps": "3"}),
        ("tune", {"agent": "tactician", "ranges": "shouting = -1 to 2", "trials": "3"}),
        ("train", {}),
        ("learning", {"roster": "greedy, optimal", "series": "3"}),
        ("regret", {"roster": "greedy, random"}),
        ("skill", {"roster": "greedy, random", "series": "2"}),
    ],
)
def test_the_manifest_the_command_and_the_python_all_repeat_the_run(
    name, typed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    job = ran(prepared(name, **FEW, **typed))
    assert (job.status, job.done, job.problem) == ("Finished", 1, "")
    _, result, report, (files, calls, *_) = job.outcome
    assert report.summary == result.summary
    save(files)
    rerun(".", out="again")
    assert main([*shlex.split(calls["Command"])[1:], "--out", "command"]) == 0
    for folder in "again", "command":
        assert Path(folder, "results.csv").read_bytes() == Path("results.csv").read_bytes()
    exec(calls["Python"], names := {})
    assert names["result"].rows() == result.rows()


@pytest.mark.parametrize(
    ("name", "scenario", "typed", "cause"),
    [
        ("compare", OWN, {"games": "lots"}, "Games, at most: expected a whole number"),
        ("compare", OWN, {"games": "2e9"}, "Games, at most: .*limit is 2,000,000,000"),
        ("compare", OWN, {"series": "1025"}, "Memory, in games: .* from 1 to 1,024"),
        ("compare", OWN, {"a": "mine.py:Mine"}, "Agent: .*a page loads no file"),
        ("compare", OWN, {"b": "ucb(wide=1)"}, "Compared with: ucb has no setting 'wide'"),
        ("compare", OWN, {"team": "Nobody"}, "Plays as: none is named"),
        ("tournament", OWN, {"roster": "greedy," * 17}, "Agents: .*from 1 to 16"),
        ("tournament", OWN, {"roster": "greedy"}, "Agents: .*at least two"),
        ("tournament", OWN, {"roster": "greedy," * 11, "table": "4"}, "Agents: .*5,000 seatings"),
        ("sweep", OWN, {"across_values": "0:1"}, "From and to: .*two ends"),
        ("sweep", OWN, {"across_values": "0 to 50"}, "From and to: must be from 0 to 1, not 50"),
        ("sweep", OWN, {"up": "timer.wild", "up_values": "0 to 1"}, "And also: .*must differ"),
        (
            "sweep",
            OWN,
            {"across_steps": "500", "up": "cards.club_share", "up_values": "0 to .5"},
            "Its values: 10,500 points",
        ),
        ("sweep", "four-teams", {"across_steps": "201"}, "this run needs 201 solves"),
        ("regret", Scenario(list(map(Team, "ABC")), Board(70, [])), {}, "this run needs 4,000"),
        ("tune", OWN, {"trials": "501"}, "Trials: .* from 1 to 500"),
        ("tune", OWN, {"ranges": "wide = 0 to 1"}, "Settings to search: ucb has no setting"),
        ("tune", OWN, {"ranges": "width = 1"}, "Settings to search: width: expected two ends"),
        ("fit", OWN, {"files": [upload("a.csv", b"")] * 1001}, "Logs .*limit is 1,000"),
        ("fit", OWN, {"files": {"size": 20_000_001}}, "Logs .*20,000,000 bytes"),
        ("fit", OWN, {"files": [["a.csv", "x"]]}, "Logs .*did not arrive whole"),
    ],
)
def test_too_much_or_nonsense_is_refused_before_any_work_by_its_box(name, scenario, typed, cause):
    with pytest.raises(CraniumError) as refusal:
        prepared(name, scenario, **typed)
    fields = import_module(f"cranium.dashboard.lab.studies.{name}").fields(Setup.of(scenario))
    blamed = fault(str(refusal.value), fields)
    assert re.match(cause, blamed["words"])
    assert blamed["key"] in typed or cause.startswith(("this run", "Agents", "Its"))


def test_a_trained_learner_links_to_its_game_and_to_a_comparison_on_new_luck():
    _, result, _, kept = ran(prepared("train", **FEW)).outcome
    watch, duel = (dict(parse_qsl(urlsplit(link).query)) for link in kept.links.values())
    assert Setup.of().changed(watch) == (Setup(OWN, ("greedy", result.name), 6), [])
    assert (duel["a"], duel["team"], duel["seed"]) == (result.name, "Thinkers", "7")


def test_a_fit_leaves_the_editors_teams_in_their_seats():
    swapped = replace(OWN, teams=OWN.teams[::-1])
    log = [upload("log.csv", sample_log(OWN, 60, 0))]
    for scenario in OWN, swapped:
        kept = ran(prepared("fit", scenario, files=log)).outcome.takeaways
        assert kept.scenario.names == scenario.names


def test_a_visitor_gets_no_line_of_a_served_bot(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "from cranium.agents import Bot\n"
        "class Mine(Bot):\n"
        "    def choose(self, view):  # my secret\n"
        "        return view.options[0]\n"
    )
    monkeypatch.setitem(AGENTS, "Mine", agent(f"{tmp_path}/mine.py:Mine"))
    kept = ran(prepared("compare", **FEW, a="Mine", b="greedy")).outcome.takeaways
    assert "mine.py:Mine" in kept.calls["Command"]
    assert "results.csv" in kept.files
    assert "my secret" not in repr(kept)
    assert str(tmp_path) not in repr(kept)


def test_a_heavy_run_first_lets_go_of_the_kept_solutions():
    def work(tell, cancel):
        before = len(solves._kept)
        solves.solved(OWN, ("greedy", "greedy"), True, tell, cancel)
        return Report(f"{before} kept")

    for _ in range(2):
        job = ran(StudyRun(Setup.of(), work, lambda _: Takeaways({}, {}), heavy=True))
        assert job.outcome.report.summary == "0 kept"


def test_only_runs_that_need_large_solves_are_heavy():
    assert all(prepared(name, "four-teams").heavy for name in ("sweep", "learning", "card"))
    assert not any(prepared(name, "four-teams").heavy for name in ("compare", "tune", "fit"))
    assert prepared("compare", "four-teams", ("greedy", "optimal")).heavy
    assert prepared("tournament", "shouters", roster="optimal, greedy", table="4").heavy
    assert prepared("sweep", "three-teams", across="board.spaces", across_values="9 to 99").heavy
    assert not prepared("sweep", "three-teams").heavy


def test_heavy_runs_queue_light_ones_pass_them_and_cancel_keeps_the_result_so_far():
    def study_run(work, heavy):
        return StudyRun(Setup.of(), work, lambda _: Takeaways({}, {}), heavy)

    def endless(tell, cancel):
        tell(0.25, Report("so far"))
        cancel.wait()

    async def until(job, status):
        while status not in job.status:
            assert job.running, (job.status, job.problem)
            await asyncio.sleep(0.01)

    async def run():
        first, second, light = Job(), Job(), Job()
        first.start(study_run(endless, True))
        second.start(study_run(lambda *_: Report("second"), True))
        light.start(study_run(lambda *_: Report("light"), False))
        await asyncio.gather(until(first, "25%"), until(second, "Waiting"), light.finished())
        assert (light.outcome.report.summary, second.outcome) == ("light", None)
        first.cancel()
        await asyncio.gather(first.finished(), second.finished())
        assert (first.status, first.outcome.report.summary) == ("Stopped at 25%", "so far")
        assert second.outcome.report.summary == "second"

    asyncio.run(run())


def test_a_long_sample_recovers_the_true_rates():
    found = fit(sample_log(OWN, 5000, 1))
    rates = OWN.rates[[OWN.names.index(name) for name in found.teams]]
    assert abs(found.rates - rates)[found.attempts > 100].max() < 0.12
    assert (found.attempts > 100).sum() >= 16


def test_a_fit_of_the_downloaded_sample_matches_the_page_and_its_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, _, report, (files, calls, fitted, *_) = ran(
        prepared("fit", teams="thinkers, Shouters")
    ).outcome
    assert "of the 24 true rates" in report.summary
    assert (fitted.names, fitted.board) == (("Thinkers", "Shouters"), OWN.board)
    save({name: text for name, text in files.items() if name != "fitted.toml"})
    assert main(shlex.split(calls["Command"])[1:]) == 0
    assert Scenario.load("fitted.toml") == Scenario.from_toml(files["fitted.toml"]) == fitted
    exec(calls["Python"], names := {})
    assert names["result"].team("Shouters") == fitted.teams[1]

    sent = [upload("mine.csv", Path("sample-log.csv").read_bytes())]
    again = ran(prepared("fit", files=sent, teams="Thinkers,Shouters")).outcome
    assert again.takeaways.scenario == fitted
    assert "true" not in again.report.summary
    bad = upload("bad.csv", b"team,character,deck,right\nOwls,Word Wyrm,main,1")
    assert ran(prepared("fit", files=[*sent, bad])).problem.startswith("files: 'bad.csv': row 2")


def test_a_fits_command_seats_a_team_with_a_comma(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log = 'team,character,deck,right\n"A, B",Word Worm,main,1\nC,Data Head,main,0'
    study_run = prepared("fit", files=[upload("log.csv", log.encode())], teams="C, A, B")
    files, calls, fitted, *_ = ran(study_run).outcome.takeaways
    save(files | {"log.csv": log, "fitted.toml": ""})
    assert main(shlex.split(calls["Command"])[1:]) == 0
    assert Scenario.load("fitted.toml").names == fitted.names == ("C", "A, B")


def test_a_downloaded_card_plays_as_well_as_the_page_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    _, found, report, (files, calls, *_) = ran(prepared("card", OWN, ("greedy", "bayes"))).outcome
    save(files)
    assert f"{solve(OWN, 'card.py:Card,greedy').win_probability[0]:.4%}" in report.below
    assert main([*shlex.split(calls["Command"])[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["card"] == found.card.sentences()


def test_charts_hold_the_results_own_numbers():
    grid = sweep(OWN, {"timer.wild": [0.5, 0.1], "board.spaces": [8, 9, 12]})
    view = ResultView(grid)
    cells = view._plot._sources["cells"].data
    assert (cells["x"][5], cells["y"][5], cells["bottom"][5], cells["top"][5]) == (
        0.1,
        12,
        10.5,
        12,
    )
    assert (cells["left"].min(), cells["right"].max(), cells["bottom"].min()) == (0.1, 0.5, 8)
    corner = replace(OWN, timer=replace(OWN.timer, wild=0.1))
    assert cells["value"][5] == pytest.approx(100 * solve(corner).win_probability[0])
    assert grid.matches[5].scenario == grid.matches[-2:][1].scenario == corner

    pair = compare(OWN, "optimal", "greedy", games=8000, sequential=False)
    view.draw(pair)
    assert view._plot._sources["dots"].data["y"] == [100 * pair.difference.value]
    view.draw(compare(OWN, "optimal", "greedy", games=1))
    assert view._plot._sources["dots"].data["x"] == [1]


def test_a_tournament_cut_short_rates_only_those_who_have_played():
    cancel = Event()

    def progress(so_far):
        if so_far.wins:
            cancel.set()

    short = tournament(OWN, "greedy,optimal,tactician", 100, progress=progress, cancel=cancel)
    _, above, _, below = report_of(short)
    assert "optimal" in above
    assert "tactician" not in above + below


def test_opening_a_section_imports_no_slow_library():
    """It happens on the event loop, where a class would wait for it."""
    program = """
import importlib, sys
from cranium.dashboard.lab.view import SECTIONS
before = set(sys.modules)
for name in SECTIONS.values():
    importlib.import_module(f"cranium.dashboard.lab.{name}")
print(*set(sys.modules) - before)
"""
    imported = subprocess.check_output([sys.executable, "-P", "-c", program], text=True).split()
    assert "cranium.dashboard.lab.studies.fit" in imported
    assert not {"sklearn", "optuna", "matplotlib", "scipy.stats", "pandas"} & set(imported)
