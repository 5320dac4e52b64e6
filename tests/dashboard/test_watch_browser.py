import re
from dataclasses import replace

from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations

from cranium.agents import play, solve
from cranium.dashboard.components.query import link, scenario_query
from cranium.engine import Board, Game, Scenario
from cranium.engine.drawing.narration import describe_turn

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
MARKUP = ["<img src=x onerror=alert(1)>", "</text><b id=x>&amp;"]


def watch(scenario):
    return link("/watch", scenario_query(scenario)).removeprefix(".")


def test_a_game_by_its_controls_on_one_screen(visit):
    game = play("classroom", "optimal,greedy", seed=3)
    page = visit("/watch?scenario=classroom&agents=optimal,greedy&seed=3&game=x", LAPTOP)
    expect(page.get_by_role("alert")).to_contain_text("game: expected a whole number")
    expect(page.locator(".odds .tag")).to_have_text("Exact")
    log, scrubber = page.locator(".log li"), page.get_by_role("slider", name="Turn")

    scrubber.press("Home")
    scrubber.press("ArrowRight")
    expect(log).to_have_count(1)
    page.get_by_role("button", name="Step one turn").press("Enter")
    expect(log.first).to_contain_text(describe_turn(game.scenario, game.turns[1]))
    page.get_by_role("button", name="Back one turn").press("Space")
    expect(log).to_have_count(1)

    scrubber.fill(str(len(game.turns) - 1))
    last = game.turns[-2].after
    chances = solve("classroom", "optimal,greedy").chances(last)
    expect(page.locator(".scores strong")).to_have_text([f"{chance:.1%}" for chance in chances])
    for seat, place in enumerate(last.places):
        expect(page.locator(f'[data-piece="{seat}"]')).to_have_attribute("data-place", str(place))
    expect(page.locator(".choice li.chosen")).to_contain_text("%")

    with page.expect_download() as saved:
        page.get_by_role("button", name="Save").click()
    record = saved.value.path().read_bytes()
    assert Game.from_json(record).events == game.events

    page.get_by_role("button", name="New game").click()
    expect(page).to_have_url(re.compile("seed=3&game=1"))
    expect(log.first).to_be_visible()
    for part in (".board", ".timer", ".controls", ".choice", ".odds", ".log li >> nth=0"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["viewport"]["height"], part
    assert not serious_violations(page)

    page.get_by_label("Foxes").select_option("random")
    page.get_by_label("Scenario").select_option("shouters")
    expect(page.locator(".who")).to_have_text(["Shoutersoptimal", "Thinkersrandom"])
    seed = page.get_by_label("Seed")
    seed.fill("abc")
    seed.press("Enter")
    page.get_by_label("Thinkers").select_option("bayes")
    expect(page.locator(".odds .tag")).to_have_text("Assumes greedy")
    expect(page.get_by_role("alert")).to_contain_text("Seed: expected a whole number")
    expect(seed).to_have_attribute("aria-invalid", "true")
    seed.fill("4")
    seed.press("Enter")
    expect(page.get_by_role("alert")).to_have_count(0)

    def choose(content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
        page.get_by_label("From a file").set_input_files(file)

    choose(b"{")
    expect(page.get_by_role("alert")).to_contain_text("From a file: not valid JSON")
    choose(record)
    expect(page.locator(".who")).to_have_text(["Owlssaved game", "Foxessaved game"])
    expect(scrubber).to_have_attribute("max", str(len(game.turns)))
    expect(page.get_by_role("group", name="Settings").get_by_role("combobox")).to_have_count(0)
    page.get_by_role("button", name="Close game.json").click()
    expect(page.locator(".who")).to_have_text(["Shoutersoptimal", "Thinkersbayes"])


def test_a_game_to_its_end_on_a_phone_with_names_that_stay_text(visit):
    classroom = Scenario.load("classroom")
    teams = [replace(team, name=name) for team, name in zip(classroom.teams, MARKUP, strict=True)]
    scenario = replace(classroom, teams=teams, board=Board(6, [3]))
    game = play(scenario)
    page = visit(watch(scenario), PHONE, color_scheme="dark")
    page.get_by_label("Speed").select_option("16")
    expect(page.locator(".banner h2")).to_have_text(f"{MARKUP[game.winner]} won!")
    expect(page.locator(".log li")).to_have_count(len(game.turns))
    expect(page.locator(f'[data-rack="{game.winner}"] [data-held=true]')).to_have_count(4)
    expect(page.locator("[data-rack] > title")).to_have_text(MARKUP)
    expect(page.locator(".figures tbody th")).to_have_text(MARKUP)
    expect(page.locator("main img, main #x")).to_have_count(0)
    assert not overflows(page)
    assert not serious_violations(page)
