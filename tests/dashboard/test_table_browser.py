import itertools

import pytest
from matches import FileClock, Player, Visitor
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, Server, serious_violations

from cranium.agents.skill import Log


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    clock = FileClock(folder)
    with Server(folder, prelude=clock.prelude) as running:
        running.clock = clock
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_whole_evening_at_the_table(visit, server, screen):
    host = Player(page := visit("/table", screen, reduced_motion="reduce"))
    page.get_by_label("Name of team 2").fill("<i>Foxes</i>")
    host.button("Add a team").click()
    page.get_by_label("Who plays team 3").select_option(label="Dormice (easy bot)")
    page.get_by_label("Who goes first").select_option(label="Owls")
    page.get_by_text("Match your own board").click()
    page.get_by_label("Spaces").fill("8")
    page.get_by_label("Wild spins").fill("0")
    host.button("Start the game").click()
    expect(page.locator(".problem")).to_contain_text("from 0 to 7, not '10'")
    expect(page.get_by_label("Planets on")).to_be_focused()
    page.get_by_label("Planets on").fill("4")
    assert not serious_violations(page)
    host.button("Start the game").click()

    assert host.stage == "spin"
    host.press("Spin", "tap" if screen is PHONE else "click")
    assert host.stage == "ready"
    spun = page.locator(".reading").inner_text()
    deck = spun.split(" · ")[0]
    expect(page.locator(".words")).to_contain_text(f"<i>Foxes</i>: draw from the {deck} main deck")
    host.press("Undo")
    host.press("Spin")
    expect(page.locator(".reading")).to_have_text(spun)
    host.press("Start the timer")
    server.clock.advance(20)
    page.reload()
    host.press("Stop the timer")
    expect(page.locator(".ring")).to_have_text("40")
    host.press("Restart the timer")
    server.clock.advance(40)
    expect(page.locator(".words")).to_contain_text("Time is up")
    assert not serious_violations(page)
    host.press("Club card")

    taps = itertools.count()
    while (stage := host.stage) != "over":
        assert host.fits(".board", ".call")
        answers = page.locator(".actions :is(.choice:first-child, .good)")
        host.press("Spin" if stage == "spin" else answers.nth(-1 if next(taps) % 4 else 0))
    expect(page.locator(".title")).to_contain_text("won!")
    host.button("Odds").click()
    host.button("Show live odds").click()
    expect(page.locator(".scores")).to_contain_text("100.0%")
    log = host.download("Save the log")
    assert set(Log.of(log).teams) == {"Owls", "<i>Foxes</i>", "Dormice"}
    host.button("Log").click()
    expect(page.locator(".log li")).to_have_count(len(log.splitlines()) - 1)
    host.press("Undo")
    assert host.stage == "ready"


def test_long_names_show_whole_on_a_small_phone_and_the_first_team_stays_first(visit):
    host = Player(page := visit("/table", PHONE | {"viewport": {"width": 320, "height": 640}}))
    host.button("Add a team").click()
    page.get_by_label("Name of team 2").fill("Grandma & Grandad")
    page.get_by_label("Who goes first").select_option(label="Grandma & Grandad")
    host.button("Remove team 1").click()
    whole = "element => element.scrollWidth <= element.clientWidth"
    assert page.get_by_label("Name of team 1").evaluate(whole)
    host.button("Start the game").click()
    expect(page.locator(".speaker b")).to_have_text("Grandma & Grandad")
    assert page.locator(".speaker b").evaluate(whole)


def test_a_second_device_follows_to_the_next_game(visit, server):
    over = Visitor("table", server.data_dir)
    over.send("new", form=over.screen["form"] | {"spaces": "2", "planets": ""})
    while over.stage != "over":
        turn = over.screen["turn"]
        if turn["choices"]:
            over.send("choose", option=turn["choices"][0]["option"])
        else:
            over.send(
                "spin" if over.stage == "spin" else "result",
                right=1 + 2 * (turn["phase"] == "answer"),
            )
    first, second = (Player(visit(f"/table?game={over.key}", PHONE)) for _ in range(2))
    assert second.stage == "over"
    first.button("Play again").tap()
    for device in first, second:
        expect(device.page.locator(".title")).to_have_text("Your spin")
    assert first.key == second.key != over.key
