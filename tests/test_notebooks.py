"""Run each notebook, and hold its prose and its stored outputs to its results."""

import os
import re
import secrets
import subprocess
import sys
from textwrap import dedent

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from refresh import FOLDER, PATIENCE, names, read, run
from serving import DESKTOP, UNREADY, free_port

from cranium.agents import play
from cranium.agents.skill import Log
from cranium.dashboard.notebook import use_notebook
from cranium.engine import CraniumError

STATIC = {"text/plain", "text/html", "image/png", "image/svg+xml"}
CLAIMS = {
    "1-tour": """
        from dataclasses import replace
        from cranium.engine import Cards

        assert game.winner == 1
        assert round(exact.win_probability[0], 2) == 0.61
        assert exact.win_probability[0] in run.win_rates[0]
        assert abs(exact.chances(Position(board.places, team=1))[0] - 0.5) < 0.03
        artists, scholars = game.scenario.rates.mean(axis=2)
        assert artists == approx(scholars)
        assert round(solve(replace(game.scenario, cards=Cards(0))).win_probability[0], 2) == 0.52
    """,
    "2-probability": """
        assert probability(wild, spins) == approx(0.2)
        assert card == approx(0.648)
        assert card in proportion(sum(right >= 2 for right in tries) / len(tries), len(tries))
        assert sum(n * chance for n, chance in waits.items()) == approx(1 / card)
        star = given(lambda o: sum(o[1]) == 0, rallies)[Character.STAR_PERFORMER, (0, 0, 0)]
        assert round(star, 2) == 0.56
        assert star in proportion(groans.count(Character.STAR_PERFORMER) / len(groans), len(groans))
        assert exact.chances(sudden_death)[0] == approx(1 / (2 - card))
        for exercise, answer in (2, 0.384), (4, 0.512), (1, 67.2), (3, 1.28), (5, 0.1), (6, "9%"):
            check(exercise, answer)
    """,
    "3-obvious-choice": """
        from dataclasses import replace
        from cranium.engine import Cards

        assert (round(prices.median(), 2), round(prices.max())) == (0.04, 3)
        assert round(game.outcomes()[Shout(0)], 2) == 0.86 and round(cat, 1) == 0.9
        assert chance(shouters, "random") > chance(shouters, "greedy")
        assert price(shouters) > 5 and price(shouters) / 100 in played.difference
        stays = [move_or_stay("rally-specialists", lights) for lights in (1, 2, 3)]
        assert [max(worth, key=worth.get) for worth in stays] == ["stay", "move", "move"]
        assert round(price("rally-specialists"), 1) == 0.2
        edges = by_share.to_frame().edge
        assert 0.039 < edges[:5].min() < edges[:5].max() < 0.041
        assert edges[4:].is_monotonic_increasing
        assert len(card.card.rules) == 4 and card.points_given_up["card"] < 0.01

        def ranking(scenario):
            game = Game(scenario, start=Position((0, 0), team=0))
            game.step(Spin(None, lights=1))
            worth = solve(scenario, "optimal,greedy").options(game)
            return sorted(worth, key=worth.get, reverse=True)

        assert ranking(shouters)[2] == Character.DATA_HEAD
        few_cats = replace(shouters, cards=Cards([0.1, 0, 0.25, 0]))
        assert ranking(few_cats)[0] == Character.STAR_PERFORMER
    """,
    "4-rates-from-a-log": """
        cat, head = (found.estimate("Artists", "main", character) for character in (0, 1))
        assert cat.low > head.high
        assert pd.Series((found.high - found.low).ravel()).median() > 0.25
        assert (found.successes[1, :2, 0] == [9, 23]).all()
        assert (found.attempts[1, :2, 0] == [24, 42]).all()
        assert 9 / 24 < found.rates[1, 0, 0] < 23 / 42
        assert 0 in found.calibration().advantage
        assert games == 6 and forecasts.quantile(0.05) < 0.4 < 0.6 < forecasts.quantile(0.95)
        assert ((sample.low < truth.rates) & (truth.rates < sample.high)).all()
        assert outcome["at random"] + 10 < outcome["from the log"] == outcome["perfect"]
    """,
    "5-your-own-bot": """
        table = "classroom", [CatLover, "greedy"]
        assert solve(*table).win_probability[0] in simulate(*table).win_rates[0]
        assert round(0.5 - floor.value, 3) in (0.040, 0.041)
        assert run.win_rates[0].low > floor.high and run.interpreted == []
        assert duel.better is None and -0.003 < duel.difference.low < duel.difference.high < 0.003
        assert 0.006 < tuned.retest.difference.value < 0.013
        _, thompson, _, ours, bayes, greedy = league.ratings
        assert thompson.high < ours.low and 0 < bayes.value - ours.value < 5
        assert bayes.high + 5 < greedy.low
    """,
    "6-a-paper": """
        thompson, bayes, greedy = (gains[name] for name in ("thompson", "bayes", "greedy"))
        assert round(100 * thompson.value) == 1 and round(100 * greedy.value) == 4
        assert 0.04 < prize < 0.045 and bayes.low > prize / 2
        by_kind = ours.groupby("kind").regret.sum() / ours.regret.sum()
        assert by_kind["wild"] > 0.8 and by_kind["stay"] < 0.05
        lost = [band.found.value for band in regrets.bands["bayes"]]
        assert lost[0] == max(lost) and 65 < run.mean_turns < 75
        assert regrets.totals["bayes"].value == approx(prize - bayes.value, abs=0.003)
        one, two, three = (point.edge for point in by_rule.points)
        assert 0 < three.low < three.high < min(one.low, two.low)
        assert min(weights[:2]) > 3 * max(abs(weights[3:]))
        assert gains["Gymnasium"].low > thompson.high
        assert gains["self-play"].value == approx(bayes.value, abs=0.003)
        assert room.high < 0.01 and room.high < regrets.totals["bayes"].low / 2
        assert (PAPER / "gains.pdf").read_bytes().startswith(b"%PDF")
        assert repeat.equals_original
    """,
}


@pytest.fixture(scope="module")
def kernel():
    """One for all the notebooks, because a new one imports and compiles for seconds."""
    yield (manager := AsyncKernelManager())
    if manager.has_kernel:
        run_sync(manager.shutdown_kernel)()


def unready(notebook):
    """`use_notebook` would start workers before any view needs one."""
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = f"{UNREADY}\n{first.source}"
    return notebook


def printed(notebook, claims, kernel):
    """Runs it, with the claims as one more cell, and gives what that printed.

    Any failure, or any warning that a reader would see, fails the test.
    """
    notebook.cells.append(nbformat.v4.new_code_cell(f"from pytest import approx\n{dedent(claims)}"))
    run(unready(notebook), kernel)
    assert not [output for output in outputs(notebook) if output.get("name") == "stderr"]
    return "".join(output.text for output in notebook.cells.pop().outputs)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def texts(notebook):
    """Of its outputs, less the last digits of a float, which differ between processors."""
    found = (output.get("text") or output.data["text/plain"] for output in outputs(notebook))
    return [
        re.sub(r"\d+\.\d{9,}", lambda long: str(round(float(long[0]), 8)), text) for text in found
    ]


def check_stored(name, notebook):
    assert texts(read(name)) == texts(notebook), f"run: python notebooks/refresh.py {name}"


def test_all_are_tested_and_stored_small_with_links_that_lead_somewhere():
    assert names() == list(CLAIMS)
    for name in CLAIMS:
        assert (FOLDER / f"{name}.ipynb").stat().st_size < 200_000
        for output in outputs(notebook := read(name)):
            assert set(output.get("data", ())) <= STATIC
        assert not re.search(r"/tmp/|/home/|\w:\\| at 0x", "".join(texts(notebook)))
        for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
            links = re.findall(r"\]\(([^)#]+)", cell.source)
            assert all((FOLDER / to).exists() for to in links)


@pytest.mark.parametrize("name", [name for name in CLAIMS if name != "2-probability"])
def test_the_results_bear_out_the_prose_and_the_stored_outputs(name, kernel):
    printed(notebook := read(name), CLAIMS[name], kernel)
    check_stored(name, notebook)


def test_exercises_are_marked(kernel):
    wrong = printed(notebook := read("2-probability"), CLAIMS["2-probability"], kernel).splitlines()
    check_stored("2-probability", notebook)
    verdicts = "".join(output.get("text", "") for output in outputs(notebook)).splitlines()
    blank, solved = verdicts[:6], verdicts[6:]
    assert all("replace the ..." in verdict for verdict in blank)
    assert solved == [f"Exercise {n}: right!" for n in range(1, 7)]
    hints = "exactly two", "other way round", "percentage", "decimal places", "Look again", "number"
    assert all(hint in verdict for hint, verdict in zip(hints, wrong, strict=True))


def test_a_lone_teams_totals_need_only_the_path_changed(tmp_path, kernel):
    own = tmp_path / "us.csv"
    own.write_text("Team;Character;Deck;Successes;Attempts\nUs;Word Worm;Main;19;20\n")
    notebook = read("4-rates-from-a-log")
    (cell,) = (cell for cell in notebook.cells if cell.source.startswith("LOG ="))
    cell.source = f"LOG = {str(own)!r}"
    printed(notebook, "assert rematch.names == ('Us', 'Typical') and games == 1", kernel)


def test_the_sample_is_the_games_that_its_title_names():
    sample = FOLDER / "simulated-log.csv"
    assert b"SIMULATED: games 0 to 5 of artists-scholars, seed 1" in sample.read_bytes()
    games = (play("artists-scholars", seed=1, number=number) for number in range(6))
    assert Log.of(sample).races == Log.of(*games).races


def test_use_notebook_needs_one():
    with pytest.raises(CraniumError, match="not a notebook"):
        use_notebook()


@pytest.fixture
def tour(tmp_path):
    """The address of a copy of the tour, in a JupyterLab that keeps its files to itself."""
    pytest.importorskip("jupyterlab")
    nbformat.write(unready(read("1-tour")), tmp_path / "tour.ipynb")
    port, token = free_port(), secrets.token_hex()
    own = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    settings = dict.fromkeys(own, str(tmp_path / ".jupyter")) | {"JUPYTER_TOKEN": token}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"),
        *("--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | settings, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("is running at" in line for line in server.stderr)
            yield f"http://localhost:{port}/lab/tree/tour.ipynb?token={token}"
        finally:
            server.terminate()
            server.communicate()


def test_views_are_live_in_jupyterlab_and_load_nothing_from_outside(tour, visit):
    page = visit(tour, {"viewport": DESKTOP["viewport"] | {"height": 6000}})  # all cells show
    page.set_default_timeout(1000 * PATIENCE)
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.get_by_text("Turn log").wait_for()
    page.get_by_label("Scenario").select_option("shouters")
    page.get_by_text("66.1 turns a game").wait_for()
