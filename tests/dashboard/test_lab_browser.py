import re
from dataclasses import replace

from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations

from cranium.agents import solve
from cranium.engine import Board, HouseRules, Population, Scenario, Team

MARKUP = "<img src=x onerror=alert(1)>"


def expect_exact(page, scenario, agents="greedy"):
    chances = solve(scenario, agents).win_probability
    expect(page.locator(".answer strong")).to_have_text([f"{chance:.2%}" for chance in chances])


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    return Scenario.load(download.value.path())


def test_edit_save_map_and_watch(visit):
    page, scenario = visit("/lab?scenario=classroom"), Scenario.load("classroom")
    expect_exact(page, scenario)

    page.get_by_label("Team 2 name").fill(MARKUP)
    page.get_by_role("slider", name="Team 2 Data Head Card rate").press("End")
    page.get_by_label("Team 1 agent").select_option("optimal")
    page.get_by_text("Board and timer").click()
    page.get_by_label("Planets on spaces").fill("3, 50")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 11, not '50'")
    page.get_by_label("Spaces, typed").fill("15")
    rival = Team(MARKUP, [0.7, 1, 0.7, 0.7], 0.6, 0.6)
    scenario = replace(scenario, board=Board(15, [3]), teams=[scenario.teams[0], rival])
    expect_exact(page, scenario, "optimal,greedy")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert saved(page) == scenario

    expect(page.get_by_role("img", name="A board of 15 spaces")).to_be_visible()
    expect(page.get_by_text("A quick look: 100,000 games")).to_be_visible()
    expect(page.get_by_text("The line is exact")).to_be_visible()
    expect(page.get_by_role("group", name="Command")).to_contain_text(
        "simulate scenario.toml --agents=optimal,greedy --games=100000 --record-games=games.parquet"
    )
    assert not serious_violations(page)

    page.get_by_role("button", name="Best choices").press("Enter")
    expect(page.get_by_text(f"Exact, with {MARKUP} as greedy")).to_be_visible()
    expect(page.get_by_role("rowheader", name="Planet 3, 2 lights")).to_be_visible()
    page.get_by_role("combobox", name="Team", exact=True).press("ArrowDown")
    expect(page.get_by_text("Exact, with Owls as optimal")).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)
    assert not serious_violations(page)

    expect(page).to_have_url(re.compile("packed=.*optimal,greedy"))
    page.get_by_role("link", name="Watch a game").click()
    expect(page.locator("[data-rack] > title")).to_have_text(["Owls", MARKUP])


def test_house_rules_and_a_population_of_ones_own(visit):
    page, scenario = visit("/lab?scenario=classroom"), Scenario.load("classroom")
    page.get_by_text("House rules").click()
    page.get_by_label("Moves stop at Planets").uncheck()
    page.get_by_label("Right for a Finale card, typed").fill("3")
    page.get_by_label("Rally correlation, typed").fill("0,3")
    cards, rules = replace(scenario.cards, rally_correlation=0.3), HouseRules(False, True, 3)
    expect_exact(page, scenario := replace(scenario, cards=cards, rules=rules))
    page.get_by_role("button", name="Add a team").click()
    page.get_by_label("Draw its rates").last.check()
    page.get_by_label("Give it a population").check()
    page.get_by_label("Team 3 typical Word Worm Card rate, typed").fill("90")
    page.reload()
    comets = Team("Comets", population=Population((0.62, 0.62, 0.62, 0.9)))
    assert saved(page) == replace(scenario, teams=[*scenario.teams, comets])
    assert not serious_violations(page)
    page.get_by_role("link", name="Watch a game").click()
    expect(page.get_by_text("stop_at_planets = false, finale_needs = 3")).to_be_visible()


def test_a_bad_box_is_marked_and_nothing_passes_for_its_scenario(visit, tmp_path):
    page = visit("/lab?scenario=shouters&agents=optimal")
    expect_exact(page, "shouters", "optimal,greedy")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "mine.toml")

    rate = page.get_by_label("Team 2 Data Head Card rate, typed")
    rate.fill("150")
    page.get_by_label("Team 1 name").fill("Bawlers")
    page.get_by_role("textbox", name="Seed").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Card rate: expected a number from 0 to 100%")
    expect(rate).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".answer .tag")).to_have_text("Out of date")
    for name in "Save", "Run":
        expect(page.get_by_role("button", name=name)).to_be_disabled()
    expect(page.get_by_role("link", name="Watch a game")).to_have_count(0)
    assert not serious_violations(page)
    rate.fill("15")
    expect(page.locator(".answer .tag")).to_have_text("Exact")
    assert saved(page).teams[1].main.data_head == 0.15

    page.goto(page.url.partition("?")[0])
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.toml")
    expect_exact(page, "shouters", "optimal,greedy")
    expect(page.get_by_label("Team 1 agent")).to_have_value("optimal")


def test_a_long_run_freezes_nobody_and_visitors_share_nothing(visit):
    runner = visit("/lab?scenario=classroom")
    expect(runner.get_by_text("A quick look")).to_be_visible()
    runner.get_by_role("combobox", name="Games").select_option("10,000,000,000")
    runner.get_by_role("button", name="Run").click()
    playing = runner.get_by_text(re.compile(r"Playing: \d+,\d{3}.* of 10,000,000,000"))
    expect(playing).to_be_visible()

    other = visit("/lab", PHONE, color_scheme="dark")
    expect_exact(other, "artists-scholars")
    other.get_by_label("Scenario", exact=True).select_option("shouters")
    expect_exact(other, "shouters")

    expect(playing).to_be_visible()
    expect_exact(runner, "classroom")
    runner.get_by_role("button", name="Cancel").click()
    expect(runner.get_by_text("Stopped at")).to_be_visible()
    runner.close()

    def upload(text):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        other.locator("input[type=file]").set_input_files(file)

    upload("#" * 200_000)
    expect(other.get_by_role("alert")).to_contain_text("larger than the limit")
    three = replace(Scenario.load("three-teams"), board=Board(8, [4]))
    upload(three.to_toml())
    expect_exact(other, three)
    other.get_by_role("button", name="Remove team 1").click()
    expect_exact(other, replace(three, teams=three.teams[1:]))
    other.get_by_role("button", name="Add a team").click()
    other.get_by_role("checkbox").last.check()
    expect(other.locator(".answer .tag")).to_have_text("Estimate")
    expect(other.locator(".answer .tag")).to_be_in_viewport()
    assert saved(other).teams == (*three.teams[1:], Team("Comets"))
    assert not overflows(other)
    assert not serious_violations(other)
