import os
import re

import pytest
from playwright.sync_api import expect
from serving import PHONE, Server, overflows, serious_violations

from cranium.agents import play, rerun, solve
from cranium.engine import Game, Scenario

MARKUP = "<img src=x onerror=alert(1)>"
BOTS = '''
from cranium.agents import Bot

class Lucky(Bot):
    """Leaves it to <b>luck</b>."""
    def choose(self, view):
        return view.options[-1] if view.luck > 0.5 else view.options[0]

class Broken(Bot):
    def choose(self, view):
        raise KeyError("no idea")
'''


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "bots.py").write_text(BOTS)
    options = [f"--bot={folder / 'bots.py'}:{name}" for name in ("Lucky", "Broken")]
    with Server(folder, *options) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


def shown(locator):
    return locator.filter(visible=True)


def run(page, **typed):
    for key, text in typed.items():
        shown(page.locator(f"input[name={key}]")).fill(text)
    page.get_by_role("button", name="Run").click()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


def test_from_an_experiment_to_its_files_and_one_of_its_games(visit, tmp_path):
    page = visit("/lab?scenario=classroom&section=Tune&agent=tactician&ranges=&trials=4&games=500")
    summary = shown(page.locator(".summary"))
    expect(summary).to_contain_text("fresh games")
    (tmp_path / "manifest.json").write_bytes(downloaded(page, "manifest.json"))
    tuned = rerun(tmp_path)
    assert downloaded(page, "results.csv") == (tmp_path / "results.csv").read_bytes()
    assert downloaded(page, "figure.pdf") == tuned.plot().to_bytes("pdf")
    assert downloaded(page, "figure.svg") == tuned.plot().to_bytes("svg")
    expect(summary).to_have_text(tuned.summary)
    assert not serious_violations(page)

    game = page.get_by_role("textbox", name="Game number")
    game.fill("500")
    expect(page.get_by_role("alert")).to_have_text(
        "Game number: expected a whole number from 0 to 499"
    )
    expect(page.get_by_role("link", name="Watch this game")).to_have_count(0)
    page.get_by_role("textbox", name="Match").fill("4")
    game.fill("17")
    watch = page.get_by_role("link", name="Watch this game")
    expect(watch).to_have_attribute("href", re.compile("seed=1&game=17"))
    address = watch.get_attribute("href").removeprefix(".")

    page.get_by_role("button", name="Compare").click()
    expect(page).to_have_url(re.compile("section=Compare"))
    expect(page.get_by_role("button", name="results.csv")).to_be_visible()
    run(page, a="Broken", b="greedy")
    expect(page.get_by_role("alert")).to_contain_text("bot Broken failed in game")
    expect(page.get_by_text("The result below, and its files, are from an earlier")).to_be_visible()
    expect(page.get_by_text("From an earlier run", exact=True)).to_be_visible()
    run(page, a="greedy", games="9e9")
    expect(page.get_by_role("textbox", name="Games, at")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("a whole number from 1 to 2,000,000,000")
    run(page, games="1,000,000,000")
    expect(summary).to_contain_text("greedy minus greedy #2")

    other = visit(address)
    expect(other.locator(".log li").first).to_be_visible()
    expect(page.get_by_text("Running:")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="partial-results.csv")).to_be_visible()
    expect(page.get_by_text("earlier run")).to_have_count(0)
    expect(other.locator(".who .note").first).to_have_text(tuned.best.name)
    with other.expect_download() as saved:
        other.get_by_role("button", name="Save").click()
    assert Game.load(saved.value.path()).events == tuned.game(17, 4).events
    other.get_by_label("Foxes").select_option("Lucky")
    expect(other.locator(".odds .note").last).to_contain_text("Lucky uses view.luck")
    expect(other.locator(".odds .tag")).to_have_text("Estimate")
    other.get_by_label("Foxes").select_option("Broken")
    expect(other.get_by_role("alert")).to_contain_text("KeyError: 'no idea'")

    page.get_by_label("Team 2 agent").select_option("Lucky")
    expect(page.get_by_text("The scenario has changed").filter(visible=True)).to_be_visible()
    expect(page.locator(".answer .tag")).to_have_text("Estimate")
    page.get_by_label("Team 2 agent").select_option("Broken")
    expect(page.locator(".answer .note").first).to_contain_text("no idea")


def test_from_a_log_to_a_printed_card_on_a_phone(visit, tmp_path):
    page = visit("/lab?scenario=classroom&section=Fit", PHONE, color_scheme="dark")
    summary = shown(page.locator(".summary"))
    expect(summary).to_contain_text("true rates")
    expect(page.get_by_role("button", name="Strategy card")).to_be_in_viewport()
    log = downloaded(page, "sample-log.csv").replace(b"Owls", MARKUP.encode())
    logs = [("log.csv", log), ("game.json", play("shouters").to_json().encode())]
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in logs]
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(20_000_001)
    page.get_by_label("Logs or saved games").set_input_files(huge.name)
    expect(page.get_by_role("alert")).to_contain_text("20,000,000 bytes in all")
    page.get_by_label("Logs or saved games").set_input_files(files)
    expect(summary).to_contain_text("Rates for 4 teams")
    run(page, teams=f"{MARKUP}, Thinkers")
    expect(page.get_by_text(f"seats {MARKUP}, Thinkers")).to_be_visible()
    fitted = Scenario.from_toml(downloaded(page, "fitted.toml"))
    page.get_by_role("button", name="Use as the scenario").click()
    chances = solve(fitted).win_probability
    expect(page.locator(".answer strong")).to_have_text([f"{chance:.2%}" for chance in chances])
    assert not overflows(page)
    assert not serious_violations(page)

    page.get_by_role("button", name="Strategy card").click()
    expect(page.locator(".strategy h3")).to_have_text(f"{MARKUP}: strategy card")
    page.add_init_script("print = () => top.printed = document.body.innerText || document.title")
    page.get_by_role("button", name="Print").click()
    page.wait_for_function("window.printed?.includes('strategy card')")
    expect(page.locator("main img")).to_have_count(0)
    assert not overflows(page)


def test_a_log_corrected_on_disk_is_never_fitted_as_it_was(visit, tmp_path):
    page, log = visit("/lab?section=Fit"), tmp_path / "log.csv"
    rows = "team,character,deck,right\nOwls,Word Worm,main,1\n"
    log.write_text(f"{rows}Owls,Nobody,main,1\n")
    box = page.get_by_label("Logs or saved games")
    box.set_input_files(log)
    expect(page.get_by_role("alert")).to_contain_text("Logs or saved games: 'log.csv': row 3")
    expect(box).to_have_attribute("aria-invalid", "true")
    log.write_text(f"{rows}Owls,Data Head,main,1\n")
    os.utime(log, (0, 0))
    run(page)
    expect(page.get_by_role("alert")).to_contain_text("has changed or moved since you chose it")
    box.set_input_files(log)
    expect(page.locator(".summary")).to_contain_text("from 2 activities")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_form_follows_its_team_and_its_agent(visit):
    page = visit("/lab?scenario=classroom&agents=greedy,random&section=Sweep&across_steps=2")
    agent, team = (
        page.get_by_role("textbox", name="Agent", exact=True),
        page.get_by_label("Plays as"),
    )
    expect(agent).to_have_value("greedy")
    team.select_option("Foxes")
    expect(agent).to_have_value("random")
    page.get_by_label("Vary").select_option("teams.Foxes.main")
    page.get_by_label("Team 2 name").fill("Vixens")
    expect(team).to_have_value("Vixens")
    expect(page.get_by_label("Vary")).to_have_value("teams.Vixens.main")
    expect(agent).to_have_value("random")

    page.goto(page.url.partition("?")[0] + "?section=Tune&agent=tactician&trials=1&games=10")
    expect(page.get_by_label("Settings to search")).to_have_value(
        re.compile("^extra_turn = -2 to 3")
    )


def test_beliefs_and_reasons_follow_the_scrubber(visit):
    page = visit("/watch?scenario=classroom&agents=bayes,ucb(width=1)&series=4&game=2")
    game = play("classroom", "bayes,ucb(width=1)", series=4, number=2)
    scrubber, words = page.get_by_role("slider", name="Turn"), page.locator(".beliefs > .note")
    expect(scrubber).to_have_attribute("max", str(len(game.turns)))

    def width(key, moment):
        scrubber.press(key)
        expect(words).to_contain_text(moment)
        return int(re.search(r"(\d+) points", words.inner_text())[1])

    assert width("Home", "At the start") > width("End", f"After turn {len(game.turns)},")
    expect(words).to_contain_text("of 24 true rates")
    expect(page.locator(".reason")).to_contain_text(re.compile("bayes: |ucb: "))
    page.get_by_role("button", name="Foxes").click()
    expect(page.get_by_role("heading", name="What ucb believes")).to_be_visible()
    expect(words).to_contain_text("of 8 true rates")
    assert not serious_violations(page)
