"""Crystal Clans on the host, by what each device is sent, and then in a browser."""

import json
import re

import pytest
from guests import House
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, overflows, serious_violations

from cranium.agents.shelf import simulate
from cranium.dashboard.rooms.host import encode
from cranium.dashboard.shelf.games.clans import guide, words
from cranium.dashboard.shelf.room import ShelfRoom
from cranium.dashboard.storage import new_key
from cranium.engine import CraniumError
from cranium.engine.shelf import CHANCE
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.battle import amount
from cranium.engine.shelf.crystal_clans.moves import unpack

SEED = "424242"

# Taps whatever the guide points at, until the game is over or has had so many steps.
FOLLOW = """(arena, steps) => new Promise(done => {
  const taught = new Set()
  let sent
  const timer = setInterval(() => {
    const {shown} = arena.dataset
    for (const title of arena.querySelectorAll(".coach b")) taught.add(title.textContent.trim())
    arena.querySelector(".reveal")?.click()
    const over = arena.querySelector(".ending") || shown >= steps
    if (over) return done([...taught], clearInterval(timer))
    const pointed = arena.querySelector(".pointed")
    if (shown === undefined || !pointed || sent === shown) return
    const moves = pointed.matches(".go")
    if (moves) arena.querySelector(".Hint").click() // so that it is not taken for a double tap
    if (moves) sent = shown
    arena.querySelector(".pointed").click()
  }, 5)
})"""


def opened(house, seats):
    owner = house.enter(ShelfRoom, new_key())
    owner.send("open", link={"game": "crystal-clans", "seats": seats, "seed": SEED})
    return owner


def with_other_secrets(state, viewer):
    """A state that differs in every card that the viewer cannot see, and in those to come."""
    other = state.copy()
    s.hide(other, viewer)
    for seat in {0, 1} - {viewer}:
        s.imagine(other, seat, 77)
    return other


def test_no_device_is_sent_a_hidden_card_and_every_move_is_saved(tmp_path):
    house = House(tmp_path)
    owner = opened(house, "you,friend")
    owner.send("invite")
    friend, onlooker = (house.enter(ShelfRoom, owner.host.key, owner["code"]) for _ in range(2))
    friend.send("sit", seat=1, name="Ann")
    room, devices, face_down = owner.room, {0: owner, 1: friend, CHANCE: onlooker}, 0
    while movers := owner["frame"]["movers"]:
        frame = devices[movers[0]]["frame"]
        move = {"seat": movers[0], "move": frame["scene"]["advice"]["move"], "ms": 0}
        devices[movers[0]].send("move", number=1, played=frame["played"], **move)

        # What each has been sent is just what it would have been, had the secrets been others.
        states = room.game.match.states
        real = states[-2:]
        face_down += real[1].phase == s.DEFENDING
        for viewer, device in devices.items():
            states[-2:] = [with_other_secrets(state, viewer) for state in real]
            assert json.loads(encode(room.screen(device.visitor)))["frame"] == device["frame"]
        states[-2:] = real

    assert face_down > 3
    for viewer, device in devices.items():
        frames = [json.loads(text).get("parts", {}).get("frame") for text in device.received]
        sides = [frame["scene"]["sides"] for frame in frames if frame]
        shown = {seat for both in sides for seat in (0, 1) if any(both[seat]["hand"])}
        assert shown == {viewer} - {CHANCE}
        assert str(real[1].key) not in "".join(device.received)
        assert (SEED in "".join(device.received)) == (device is owner)
    later = House(tmp_path).enter(ShelfRoom, owner.host.key, owner["code"], friend.visitor.player)
    assert later["frame"] == friend["frame"]


def test_a_forecast_comes_true_unless_the_rival_blocks():
    checked, run = set(), simulate("crystal-clans", "greedy", 1)
    for match in map(run.game, range(4)):
        for before, step, after in zip(match.states, match.steps, match.states[1:], strict=False):
            if before.phase != s.DEFENDING or not before.in_hand[step.seat]:
                continue
            if not amount(after.effects[before.turn], c.BLOCK):
                strong, weak, _ = words.forecast(before, before.active, unpack(step.move)[2])
                won = c.STYLES[c.unit(after.played[before.turn]).style] in strong[0]
                effect, damage = words.effect(after.effects[step.seat]), after.damage[step.seat]
                assert (strong if won else weak)[1].startswith(f"{effect}, and {damage} damage")
                checked.add(won)
    assert checked == {False, True}


def test_the_study_can_be_stopped_and_names_a_wrong_bot(tmp_path):
    owner = opened(House(tmp_path), "you,greedy")
    owner.send("study", bot="master")
    assert (owner["survey"]["bot"], owner["survey"]["running"]) == ("master", True)
    owner.send("study")
    assert owner["survey"]["status"] == "Stopped at 0%."
    assert owner.room.survey not in owner.host.chores
    with pytest.raises(CraniumError, match="no bot 'mater'"):
        owner.send("study", bot="mater")


def test_the_guide_leads_a_newcomer_through_a_whole_game_on_an_old_phone(visit, server):
    page = visit("about:blank", PHONE, reduced_motion="reduce")
    page.add_init_script("CSS.supports = () => false")  # so it gets Safari 15's styles
    page.goto(f"{server.url}/shelf?game=crystal-clans&seed=3")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name=re.compile("^Moss")).tap()
    page.get_by_role("button", name="Lead Moss").tap()
    for part, said in guide.TOUR:
        expect(page.locator(".coach")).to_contain_text(said)
        expect(page.locator(f".{part}.lit")).to_be_visible()
        page.get_by_role("button", name="Next").click()  # quick taps would be a double tap
    taught = page.locator(".arena").evaluate(FOLLOW, 12)
    page.reload()
    expect(page.locator(".pointed")).to_be_visible()
    assert not overflows(page)
    assert not serious_violations(page)

    taught += page.locator(".arena").evaluate(FOLLOW, 1000)
    assert {"Summon.", "Move.", "Battle.", "Score."} <= set(taught)
    expect(page.locator(".ending h2")).to_contain_text("won!")
    expect(page.get_by_role("img", name="4 crystals")).to_have_count(1)
    expect(page.locator(".study")).to_contain_text("10,000 games a pairing")
    expect(page.locator(".study .gauge")).to_have_count(7)
    page.get_by_role("button", name="Play again").tap()
    expect(page.get_by_role("button", name="Guide")).to_have_attribute("aria-pressed", "false")


def test_a_turn_by_keyboard(visit):
    page = visit("/shelf?game=crystal-clans&seed=3", DESKTOP, reduced_motion="reduce")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Guide").press("Enter")
    for played, keys in (1, "1 g"), (3, "1 2 Escape 1 g g"), (4, "ArrowDown Enter ArrowUp Enter g"):
        expect(page.locator(".arena")).to_have_attribute("data-shown", str(played))
        for key in keys.split():
            page.keyboard.press(key)
    expect(page.get_by_role("button", name=re.compile("^Orchard You: "))).to_be_visible()
