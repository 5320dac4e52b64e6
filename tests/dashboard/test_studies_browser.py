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
    expect(summary).to_have_text(tuned.summary)
    assert not serious_violations(page)

    page.get_by_role("spinbutton", name="Match").fill("4")
    page.get_by_role("spinbutton", name="Game number").fill("17")
    watch = page.get_by_role("link", name="Watch this game")
    expect(watch).to_have_attribute("href", re.compile("seed=1&game=17"))
    address = watch.get_attribute("href").removeprefix(".")

    page.get_by_role("button", name="Compare").click()
    expect(page).to_have_url(re.compile("section=Compare"))
    run(page, a="Broken", b="greedy")
    expect(page.get_by_role("alert")).to_contain_text("bot Broken failed in game")
    run(page, a="greedy", games="9e9")
    expect(page.get_by_role("alert")).to_contain_text("a whole number from 1 to 2,000,000,000")
    run(page, games="1,000,000,000")
    expect(summary).to_contain_text("greedy less greedy #2")

    other = visit(address)
    expect(other.locator(".log li").first).to_be_visible()
    expect(page.get_by_text("Running:")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="partial-results.csv")).to_be_visible()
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
