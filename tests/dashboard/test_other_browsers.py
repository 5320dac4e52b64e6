"""What each kind of user does first, in Firefox and in WebKit, which is Safari's engine."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from matches import FileClock, peek, right_answers
from other_browsers import Visitor, firefox, webkit
from selenium.webdriver import Keys
from serving import Server

from cranium.agents import solve
from cranium.dashboard.offline import folder
from cranium.dashboard.storage import Database
from cranium.engine import Scenario, Team


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its clock stands still, so no bot shouts an answer first."""
    data = tmp_path_factory.mktemp("other-browsers")
    with Server(data, prelude=FileClock(data).prelude) as running:
        yield running


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request):
    with request.param() as browser:
        browser.set_window_size(1366, 940)
        yield Visitor(browser)


def test_a_card_is_played(visitor, server):
    visitor.browser.get(f"{server.url}/play")
    visitor.find("label.switch", "Reduce motion").click()
    visitor.find(".hero-button", "Play").click()
    buttons = {"spin": ".ring button", "choose": ".choice", "ready": ".actions button:last-child"}
    arena = visitor.find('.arena:not([data-stage="watch"])')
    while (stage := arena.get_dom_attribute("data-stage")) != "card":
        step = arena.get_dom_attribute("data-step")
        visitor.find(buttons[stage]).click()
        visitor.find(f'.arena:not([data-step="{step}"], [data-stage="watch"])')

    [key] = parse_qs(urlsplit(visitor.browser.current_url).query)["game"]
    card = peek(Database(server.data_dir), key)[0]
    if card.activity.form == "choose":
        for answer in card.answers:
            visitor.find(".card-option")
            options = visitor.all(".card-option span", answer)
            min(options, key=lambda option: len(option.text)).click()
        if len(card.answers) > 1:
            visitor.press("These two")
    elif card.activity.form == "spell":
        visitor.press("Hide it and start")
        for letter in right_answers(card)[1:]:
            visitor.find(".card-entry input").send_keys(letter)
    else:
        visitor.enter(".card-entry input", card.answers[0])
    assert visitor.find(".card-reveal.right", "Right!")


def test_a_class_is_joined(visitor, server):
    browser = visitor.browser
    browser.get(f"{server.url}/class")
    visitor.press("Open a room")
    code, projector = visitor.find(".join .code").text, browser.current_url
    visitor.press("Room")
    visitor.press("Copy the secret")
    assert visitor.find("button", "Copied")

    browser.get(f"{server.url}/class")
    visitor.enter("input.code", code.lower())
    visitor.enter(".phone input", "Ada")
    assert visitor.find("h2", "You’re in!")
    browser.get(projector)
    assert visitor.find(".chip", "Ada")


def test_an_exported_lesson_runs_from_a_disk_and_keeps_its_work(visitor, tmp_path):
    folder.write(tmp_path, folder.exported(["dice"]))
    visitor.browser.get((tmp_path / "students/dice.html").as_uri())
    visitor.press("Age 12")
    visitor.enter(".door input", "Ada")
    visitor.find(".guessing input").send_keys(Keys.END)
    visitor.find(".because button").click()
    visitor.press("Lock it in")
    visitor.press("To 1,000")
    visitor.find(".score.seen", "From 1,000")
    visitor.browser.refresh()
    assert visitor.find(".score.seen", "From 1,000")


def test_a_slider_changes_the_exact_answer(visitor, server):
    def expect_exact(scenario):
        chance = solve(scenario, "greedy").win_probability[0]
        assert visitor.find(".answer strong", f"{chance:.2%}")

    scenario = Scenario.load("classroom")
    visitor.browser.get(f"{server.url}/lab?scenario=classroom")
    expect_exact(scenario)
    visitor.find('[aria-label="Team 2 Data Head Card rate"]').send_keys(Keys.END)
    first, second = scenario.teams
    expect_exact(replace(scenario, teams=[first, Team(second.name, [0.7, 1, 0.7, 0.7], 0.6, 0.6)]))
