import json
import re

import pytest
from matches import Player, Tab, frozen_server, peek
from playwright.sync_api import expect
from serving import PHONE, serious_violations

from cranium.dashboard.cards import ACTIVITIES, TEMPLATE
from cranium.dashboard.match.opponents import OPPONENTS

NAME = "<b>Zoë</b>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with frozen_server(tmp_path_factory.mktemp("play")) as running:
        yield running


def step_to(player, wanted):
    """Spin, choose and start, as far as the `wanted` stage."""
    while (stage := player.stage) not in (wanted, "over"):
        player.proceed()
    return stage == wanted


def test_a_whole_game_with_all_sixteen_activities_on_a_laptop_and_a_phone(visit, server):
    player = Player(page := visit("/play"))
    page.get_by_label("Team name").fill(NAME)
    for bot, pressed in (("Dormice", "true"), ("Boffins", "false")):
        player.button(re.compile(f"^{bot}")).click()
        expect(player.button(re.compile(f"^{bot}"))).to_have_attribute("aria-pressed", pressed)
    player.switch("Reduce motion")
    player.button("Play").click()
    player.arena.wait_for()
    devices, unplayed = [player, Player(visit(page.url, PHONE))], set(ACTIVITIES)

    def something_new(scene):
        return scene["stage"] == "card" and unplayed & {face["activity"] for face in scene["faces"]}

    def unplayed_of(character):
        return sum(ACTIVITIES[key].character == character for key in unplayed)

    while True:
        with Tab(server, "play", player.key) as tab:
            if tab.play_solo(something_new, prefers=unplayed_of)["stage"] == "over":
                break
            cards = tab.cards
        for device in devices:
            assert device.follow(tab) == "card"
            assert device.fits(".bar", ".playing-card"), cards[0].activity.key
        devices[0].answer_all(cards)
        devices[0].press("Continue")
        assert devices[0].stage == "over" or devices[0].fits(".board", ".call")
        unplayed -= {card.activity.key for card in cards}
        devices.reverse()
    assert not unplayed
    assert {device.follow(tab) for device in devices} == {"over"}
    expect(page.locator(".title")).to_have_text(f"{NAME} won!")
    expect(figures := page.locator(".split td > b")).to_have_count(5)
    start, *parts, end = figures.all_inner_texts()
    assert sum(float(n.replace("−", "-")) for n in (start, *parts)) == pytest.approx(100, abs=0.21)
    assert (end, float(parts[1]) >= 0) == ("100.0", True)  # 0.0 if the win was never in doubt
    expect(page.locator(".plot .line")).to_have_count(2)
    expect(page.locator(".banter")).to_contain_text(OPPONENTS["dormice"].voice["lost"][0])
    expect(page.locator(".review .card-reveal.right")).to_contain_text("+100")
    expect(player.button(re.compile("^An even match"))).to_contain_text("cards: you win")
    assert not any(serious_violations(device.page) for device in devices)
    finished = player.key
    player.press("Play again")
    assert player.key != finished
    player.button("Menu").click()
    player.button("Save and leave").click()
    expect(page.locator(".greeter")).to_contain_text("We remember your")
    expect(page.locator(".saved li", has_text=f"{NAME} won")).to_be_visible()
    expect(page.locator(".suggestion")).to_contain_text("cards: you win")
    expect(page.locator(".whisker i").first).to_be_visible()
    assert not serious_violations(page)


def test_a_card_survives_a_second_tab_and_a_reload(visit, server):
    player = Player(page := visit("/play"))
    player.switch("Reduce motion")
    player.button("Play").dblclick()
    step_to(player, "spin")
    player.button("Spin").hover()
    page.mouse.down()
    expect(page.locator(".reading")).to_have_text("Let go to stop")
    player.press(page.mouse, "up")
    step_to(player, "ready")
    player.press(re.compile("^New: try"))
    expect(page.locator(".bar")).to_contain_text("untimed")
    player.answer(peek(server.database, player.key)[-1])
    expect(page.locator(".card-reveal.right")).to_be_visible()
    player.press("Got it")
    player.press("Start", "dblclick")
    assert player.stage == "card"
    assert not serious_violations(page)
    cards = peek(server.database, player.key)

    tab = Player(page.context.new_page())
    tab.page.goto(page.url)
    assert tab.stage == "card"
    server.clock.advance(0.5)
    player.press("Pause")
    expect(tab.page.locator(".cover")).to_be_visible()  # it follows by itself
    expect(page.locator(".playing-card")).to_have_count(0)
    tab.page.close()
    page.reload()
    player.press("Resume")

    server.clock.advance(39.5)
    expect(page.locator(".seconds")).to_have_text("20")
    assert peek(server.database, player.key) == cards
    expect(page.locator(".playing-card h2")).to_have_text(cards[0].activity.label)
    server.clock.advance(60)
    expect(page.locator(".card-reveal.wrong")).to_contain_text(cards[0].answers[0])
    page.keyboard.type("still typing the answer\n", delay=80)
    assert player.stage == "reveal"
    page.go_back()
    expect(page.locator(".saved li")).to_have_count(1)


def test_a_quick_game_with_hints_files_and_a_recovery_link(visit, server):
    player = Player(page := visit("/play?game=nonsense", PHONE, color_scheme="dark"))
    expect(page.get_by_role("alert").locator(".problem")).to_contain_text("No game has this link")
    template = player.download("Get a template")
    player.upload("Add a deck", "maths.csv", TEMPLATE.replace("Lexicon", "Lexicom").encode())
    expect(page.locator(".problem")).to_contain_text("Row 6")
    player.upload("Add a deck", "maths.xlsx", template)
    expect(page.locator(".decks li")).to_contain_text("10 cards")
    for bot in ("Divas", "Copycats"):
        player.button(re.compile(f"^{bot}")).click()
        expect(page.locator(".hero")).to_contain_text(bot)
    player.switch("Short board")
    player.button(re.compile("^Quick game")).click()
    assert player.stage == "choose"
    player.button("Ask the coach").click()
    player.button("Bots").click()
    expect(page.locator(".minds table")).to_have_count(3)
    expect(page.locator(".coach")).to_contain_text("estimated")
    assert not serious_violations(page)
    player.press(page.locator(".choice", has_text="best").first)
    with Tab(server, "play", player.key) as tab:
        while tab.stage != "over":
            tab.guest.until(lambda: tab.screen["coach"])
            tab.send("choose", option=tab.screen["coach"]["hints"][0]["option"])
    assert player.follow(tab) == "over"
    expect(page.locator(".split tr", has_text="Choices").locator("b")).to_have_text("0.0")
    expect(page.locator(".review .tag")).to_have_text("Estimate")
    title = page.locator(".title").inner_text()
    player.button("Menu").click()
    saved = player.download("Export the game")
    player.button("Save and leave").click()
    profile = json.loads(player.download("Export the profile")) | {"name": NAME}
    player.upload("Import a profile", "profile.json", json.dumps(profile).encode())
    expect(page.get_by_label("Team name")).to_have_value(NAME)
    expect(page.locator(".news")).to_contain_text("0 new decks")

    page.get_by_text("Recovery link").click()
    other = Player(visit(page.get_by_label("Recovery link").input_value()))
    expect(other.page.locator(".saved li")).to_have_count(1)
    assert "profile=" not in other.page.url
    other.page.reload()
    other.upload("Import a game", "game.json", saved[:-9])
    expect(other.page.locator(".problem")).to_contain_text("Not valid JSON")
    expect(other.page.locator(".decks li")).to_have_count(1)  # the cookie has kept the profile
    other.upload("Import a game", "game.json", saved)
    assert other.stage == "over"
    expect(other.page.locator(".title")).to_have_text(title)
