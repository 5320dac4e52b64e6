import pytest
from families import Device, first_card, rally_with
from matches import Player, Tab, Visitor, frozen_server
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, overflows, serious_violations

from cranium.agents.skill import Log
from cranium.dashboard.table.family import Family

STILL = {"reduced_motion": "reduce"}
ACROSS, DOWN = [(0.2, 0.2), (0.8, 0.2)], [(0.5, 0.5), (0.5, 0.85)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with frozen_server(tmp_path_factory.mktemp("table")) as running:
        yield running


def play_on(tab, until=lambda turn: False):
    """People get every card, and take the first choice."""
    while tab.stage != "over" and not until(turn := tab.screen["turn"]):
        if turn["choices"]:
            tab.send("choose", option=turn["choices"][0]["option"])
        elif turn["phase"] == "shout":
            tab.send("shout", winner=0)
        else:
            right = 3 if turn["phase"] == "answer" else 1
            tab.send("spin") if tab.stage == "spin" else tab.send("result", right=right)
    return tab.screen["turn"]


def test_a_whole_evening_with_a_phone_for_the_timer_and_a_laptop_for_the_board(visit, server):
    host = Player(page := visit("/table", PHONE, **STILL))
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
    host.press("Spin", "tap")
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

    # Each kind of question is answered by hand once.
    board, asked = Player(visit(page.url, DESKTOP, **STILL)), set()
    while True:
        with Tab(server, "table", host.key) as tab:
            if not (turn := play_on(tab, lambda turn: turn["phase"] not in asked)):
                break
        asked.add(turn["phase"])
        for device in host, board:
            device.follow(tab)
            assert device.fits(".board", ".call")
        answers = page.locator(".actions :is(.choice:first-child, .good)")
        host.press("Spin" if turn["phase"] == "spin" else answers.last)
    assert asked >= {"shout", "spin", "card", "answer", "finale"}
    host.follow(tab)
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
    host.press("3 right")
    assert host.stage == "over"
    host.button("Play again").tap()
    for device in host, board:
        expect(device.page).not_to_have_url(f"{server.url}/table?game={tab.key}")
    assert host.key == board.key


def test_long_names_show_whole_on_a_small_phone_and_the_first_team_stays_first(visit):
    small = PHONE | {"viewport": {"width": 320, "height": 640}}
    host = Player(page := visit("/table?cards=ours", small))
    expect(page.get_by_label("Card level")).to_be_visible()
    host.button("Add a team").click()
    page.get_by_label("Name of team 2").fill("Grandma & Grandad")
    page.get_by_label("Who goes first").select_option(label="Grandma & Grandad")
    host.button("Remove team 1").click()
    whole = "element => element.scrollWidth <= element.clientWidth"
    assert page.get_by_label("Name of team 1").evaluate(whole)
    host.button("Start the game").click()
    expect(page.locator(".speaker b")).to_have_text("Grandma & Grandad")
    assert page.locator(".speaker b").evaluate(whole)
    expect(page.locator(".joining")).to_contain_text("Grandma & Grandad")


def test_a_family_game_on_three_phones_and_a_screen_with_one_dropping_out(visit, server):
    host, teams = Visitor("table", server.data_dir), ("Owls", "Foxes", "Otters")
    first_card(host, "cloodle", "Club card", *teams, spun=False)
    screen, heard = Device(visit("about:blank", **STILL)), []
    screen.page.on("websocket", lambda line: line.on("framereceived", lambda t: heard.append(t)))
    screen.page.goto(f"{server.url}/table?game={host.key}")
    code = screen.page.locator(".code").inner_text()
    phones = [Device(visit(f"{server.url}/join?code={code}", PHONE, **STILL)) for _ in range(3)]
    for phone, team in zip(phones, teams, strict=True):
        phone.join(team)
    expect(screen.page.locator(".joining li span")).to_have_text(["1 phone"] * 3)
    owls, foxes, otters = phones

    owls.press("Spin", "tap")
    for phone in phones:
        phone.at("ready").button("I’ll perform").tap()
    [answer] = {phone.page.locator(".secret strong").inner_text() for phone in phones}
    owls.press("Go!")
    owls.draw(*ACROSS)
    foxes.at("card").draw(*DOWN)
    assert screen.at("card").covers(0.8, 0.2, pad=0, wait=True)
    assert screen.covers(0.5, 0.85, pad=1, wait=True)
    assert not screen.covers(0.8, 0.2, pad=1)
    foxes.page.reload()
    assert foxes.covers(0.5, 0.85, wait=True)
    assert not overflows(foxes.page)
    assert not serious_violations(foxes.page)

    owls.page.close()
    expect(screen.page.locator(".remark")).to_contain_text("Owls: your phone has dropped out")
    assert "Cloodle" in (news := "".join(map(str, heard)))
    assert f'"{answer}"' not in news
    foxes.press("Foxes got it")
    expect(screen.page.locator(".card-answer")).to_have_text(answer)
    otters.at("reveal").press("Continue")

    def watch(card):
        """The Foxes' Finale brings one of the other two pads at least."""
        if card.activity.key not in ("sensosketch", "sculptorades") or device is not foxes:
            return
        pad = len(room.playing) // 2  # theirs is the second of a Club card's three
        expect(screen.page.locator(".playing-card h2")).to_have_text(card.activity.label)
        assert not screen.covers(0.5, 0.8, pad)
        foxes.draw(*DOWN)
        assert screen.covers(0.5, 0.8, pad, wait=True)
        assert foxes.covers(0.5, 0.8) == (card.activity.key == "sculptorades")
        met.add(card.activity.key)

    # The Owls go on at the shared screen. Only the Foxes get their cards.
    met = set()
    while (room := Family.load(server.database, screen.key)).playing:
        device = [screen, foxes, otters][room.playing[0] if len(room.playing) == 1 else 1]
        expect(device.arena).to_have_attribute("data-step", str(room.state.step))
        if room.stage == "ready":
            device.at("ready").play_cards(room, device is foxes, watch)
        else:
            device.at(room.stage).proceed()
    assert met
    expect(otters.at("over").page.locator(".title")).to_have_text("Foxes won!")
    log = screen.at("over").download("Save the log")
    assert set(Log.of(log).teams) == set(teams)


def test_clay_with_lines_taken_back_is_as_a_reload_shapes_it(visit, server):
    host = Visitor("table", server.data_dir)
    host.send("show", card=rally_with(host, "sculptorades", "A", "B"))
    phone = Device(page := visit(f"/team?game={host.key}", PHONE))
    phone.join("A")
    phone.button("I’ll perform").tap()
    phone.press("Go!")

    def picture(lines):
        return page.locator(f'canvas[data-lines="{lines}"]').evaluate("it => it.toDataURL()")

    pictures = []
    for lines, tool in enumerate(["Carve", "Push", "Add"], 1):
        phone.button(tool).tap()
        phone.draw((0.3, 0.3 + lines / 10), (0.6, 0.5))
        pictures.append(picture(lines))
    for lines in 2, 1:
        phone.button("Take back a line").tap()
        assert picture(lines) == pictures[lines - 1] != pictures[lines]
    page.reload()
    assert picture(1) == pictures[0]
