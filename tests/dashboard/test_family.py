"""A table game with our cards, over a real database and without a browser."""

import itertools
import json
import random
import re

import pytest
from families import NO_BOARD, begin, first_card, in_play, phone_of, rally_with
from guests import House
from matches import Visitor, measured, upload

from cranium.agents.skill import fit
from cranium.dashboard.cards import ACTIVITIES
from cranium.dashboard.match import room
from cranium.dashboard.rooms.joining import Door
from cranium.dashboard.table import pads
from cranium.dashboard.table.family import Family
from cranium.engine import CraniumError

BOT = {"bot": "polymaths"}


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "new_seed", itertools.count(7).__next__)
    return Visitor("table", tmp_path)


def perform(device, *teams):
    device.send("perform", deal=device["hand"]["deal"], teams=teams)


def draw(device, team, x=1, card=0, begins=True, points=2):
    stroke = {"tool": 0, "begins": begins, "points": [[x, y] for y in range(points)]}
    device.send("draw", deal=device["hand"]["deal"], pad=[card, team], stroke=stroke)


def drawn(device, team):
    return [stroke["points"][0][0] for stroke in device[f"pad {team}"]]


def texts(value):
    """Every string in a message, but for the names of its parts."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts(part)
    elif isinstance(value, str):
        yield value


def test_an_evening_of_every_activity_keeps_each_secret_and_can_be_fitted(screen):
    dice, met, tried = random.Random(0), set(), {"A": 0, "B": 0}
    begin(screen, "A", {"bot": "dormice"}, "B", spaces="30", planets="5, 12, 20")
    phones = {0: phone_of(screen, 0), 2: phone_of(screen, 2)}
    guessers, shared = [screen.guest, phone_of(screen, 0), phone_of(screen, 2)], screen.guest
    while screen.stage != "over":
        if not shared["hand"]:
            options = [choice["option"] for choice in shared["turn"]["choices"]]
            shared.send("choose", option=dice.choice(options)) if options else shared.send("spin")
            continue
        cards, teams = in_play(screen), shared["playing"]
        others = guessers + [phone for team, phone in phones.items() if team not in teams]
        for team in shared["hand"]["wanted"]:
            perform(phones[team], team)
        shared.send("start")
        for number, card in enumerate(cards):
            met.add(card.activity.key)
            screen.wait(1)
            face = phones[teams[-1]]["hand"]["faces"][number]
            if face["kind"] == "perform":
                assert face["secret"]["answer"] == card.answer
            for device in others:
                face = device["hand"]["faces"][number]
                assert not {"secret", "reveal", "clues"} & {key for key in face if face[key]}
                assert ("show" in face) == (card.activity.key == "zooma")
                sent = {text for news in device.received for text in texts(json.loads(news))}
                assert card.id not in "".join(device.received)
                if face["kind"] in ("perform", "say") and card.answer not in ("pen", "clay"):
                    assert card.answer not in sent
            if face["kind"] == "choose":
                shared.send("pick", card=number, text="\n".join(card.answers))
            else:
                shared.send("judge", card=number, right=dice.random() < 0.6, team=teams[0])
            if face["kind"] != "compare":
                assert shared["hand"]["faces"][number]["reveal"]["answers"] == [*card.answers]
        if shared["turn"]["kind"] != "Club card":
            tried[shared["names"][teams[0]]] += len(cards)
        for device in (*guessers, *phones.values()):
            device.received.clear()
        shared.send("continue")
    assert met == set(ACTIVITIES)
    rows = [row.split(",") for row in screen.export("csv").splitlines()[1:]]
    for name, activities in tried.items():
        decks = [row[2] for row in rows if row[0] == name]
        assert (
            sum({"main": 1, "rally": 3, "finale": 3}.get(deck, 0) for deck in decks) == activities
        )
    assert {"A", "B"} <= set(fit(screen.export("csv").encode()).teams)


def test_a_club_card_goes_to_every_performer_and_to_nobody_else(screen):
    first_card(screen, "cloodle", "Club card", "A", "B", "C")
    [card], shared = in_play(screen), screen.guest
    a, b, teammate = phone_of(screen, 0), phone_of(screen, 1), phone_of(screen, 1)
    with pytest.raises(CraniumError, match="look at the card first"):
        shared.send("start")
    perform(a, 0)
    a.send("start")
    perform(b, 1)
    for team, words in ((1, "somebody else has"), (2, "only for its own team")):
        with pytest.raises(CraniumError, match=words):
            perform(teammate, team)
    with pytest.raises(CraniumError, match="only the performer"):
        draw(teammate, 1)
    assert [phone["hand"]["faces"][0]["secret"]["answer"] for phone in (a, b)] == [card.answer] * 2
    draw(a, 0, 10)
    draw(b, 1, 20)
    seen = [[drawn(device, team) for team in (0, 1)] for device in (shared, teammate, a, b)]
    assert seen == [[[10], [20]], [[10], [20]], [[10], []], [[], [20]]]
    exported = teammate.send("export", form="json")["download"]["text"]
    assert f'"{card.answer}"' not in "".join([exported, *shared.received, *teammate.received])

    slower = a.envelope("judge", card=0, right=True, team=0)
    b.send("judge", card=0, right=True, team=1)
    a.post(slower)
    assert (shared["stage"], shared["hand"]["first"], drawn(a, 1)) == ("reveal", 1, [20])
    assert f'"{card.answer}"' in shared.received[-1]
    shared.send("continue")
    assert re.search("B .* first", shared["turns"][0]["words"])


def test_a_bot_shouts_and_people_may_have_been_quicker(screen):
    first_card(screen, "cameo", "Club card", "A", BOT)
    shared = screen.guest
    perform(shared, 0)
    shared.send("start")
    assert shared["shouter"] is None
    screen.wait(60)
    assert (shared["stage"], shared["shouter"]) == ("reveal", 1)
    assert shared["clock"]["spent"] < 60
    with pytest.raises(CraniumError, match="cannot be done now"):
        shared.send("continue")
    with pytest.raises(CraniumError, match="only a team of people"):
        shared.send("judge", card=0, right=True, team=1)
    shared.send("judge", card=0, right=False)
    shared.send("continue")
    assert shared["where"] == ["START", "space 1"]

    [card] = shared.send("undo") or in_play(screen)
    assert (card.activity.key, shared["stage"]) == ("cameo", "reveal")
    shared.send("judge", card=0, right=True, team=0)
    assert shared["shouter"] is None
    shared.send("continue")
    assert shared["where"] == ["space 1", "START"]
    assert shared["turns"][0]["notes"] == [f"Cameo: {card.answer} (right)"]


def test_the_drawer_of_a_sensosketch_is_sent_it_only_at_the_end(screen):
    card = rally_with(screen, "sensosketch", "A", "B")
    phone = phone_of(screen, 0)
    perform(phone, 0)
    phone.send("start")
    phone.send("show", card=card)
    draw(phone, 0, 777, card)
    assert drawn(screen.guest, 0) == [777]
    assert "[777," not in "".join(phone.received)
    screen.wait(60)
    assert drawn(phone, 0) == [777]
    verdicts = [face["right"] for face in phone["hand"]["faces"]]
    assert verdicts == [None if number == card else False for number in range(3)]


def test_the_game_goes_on_without_a_phone_and_its_answer_stays_with_it(screen):
    first_card(screen, "humdinger", "Card", "A", "B")
    [card], shared, phone = in_play(screen), screen.guest, phone_of(screen, 0)
    perform(phone, 0)
    phone.send("start")
    phone.cut_off = True
    assert screen.wait(5)["clock"]["spent"] == 5
    phone.leave()
    assert (shared["hand"]["away"], shared["phones"]) == ([0], [0, 0])
    back = screen.house.enter(Family, screen.key, "phone", phone.visitor.player)
    assert (back["team"], back["hand"]["faces"][0]["secret"]["answer"]) == (0, card.answer)
    back.leave()

    with pytest.raises(CraniumError, match="somebody else has"):
        perform(shared, 0)
    shared.send("redeal")
    perform(shared, 0)
    assert shared["hand"]["faces"][0]["secret"]["answer"] == in_play(screen)[0].answer
    assert card.answer not in "".join(shared.received)
    assert (shared["stage"], shared["clock"]) == ("ready", None)


def test_strokes_are_saved_alone_within_limits_and_outlive_the_server(
    screen, tmp_path, monkeypatch
):
    card, shared = rally_with(screen, "sculptorades", "A", "B"), screen.guest
    perform(shared, 0)
    shared.send("start")
    shared.send("show", card=card)
    with screen.house.database.reading() as documents:
        before = documents.entries()
    with measured(screen.house.database) as traffic:
        draw(shared, 0, 1, card)
    with screen.house.database.reading() as documents:
        written = {entry.kind for entry in {*documents.entries()} - {*before}}
    assert (written, traffic[0] < 5000) == ({"stroke", "receipts"}, True)
    for x, begins in ((2, False), (3, True), (4, False)):
        draw(shared, 0, x, card, begins)
    shared.send("rub out", deal=shared["hand"]["deal"], pad=[card, 0], whole=False)
    draw(shared, 0, 5, card)
    assert drawn(shared, 0) == drawn(House(tmp_path).enter(Family, screen.key), 0) == [1, 2, 5]

    monkeypatch.setattr(pads, "MOST_POINTS", 10)
    for x, points, words in ((801, 2, "<= 800"), (0, 65, "length <= 64"), (0, 5, "limit of 10")):
        with pytest.raises(CraniumError, match=words):
            draw(shared, 0, x, card, points=points)
    shared.send("rub out", deal=shared["hand"]["deal"], pad=[card, 0], whole=True)
    draw(shared, 0, 6, card, points=10)
    assert drawn(shared, 0) == [6]

    key = screen.key
    screen.leave()
    screen.send("delete", game=key)
    with screen.house.database.reading() as documents:
        assert not [entry for entry in documents.entries() if key in (entry.key, entry.owner)]


def test_the_next_game_keeps_the_code_the_phones_and_the_level(screen):
    code = begin(screen, "A", "B", level="kids", **NO_BOARD)["code"]
    phone = phone_of(screen, 1)
    while screen.stage != "over":
        if not (hand := screen.screen["hand"]):
            options = screen.screen["turn"]["choices"]
            screen.send("choose", option=options[0]["option"]) if options else screen.send("spin")
            continue
        perform(screen.guest, *hand["wanted"])
        screen.send("start")
        for card in range(len(hand["faces"])):
            screen.send("judge", card=card, right=True, team=0)
        screen.send("continue")
    seen, exported = screen.guest.room.state.seen, screen.export("json")
    assert screen.send("again")["code"] == code
    assert screen.house.enter(Door, code).parts["room"] == phone["later"] == screen.key
    moved = screen.house.enter(Family, screen.key, "phone", phone.visitor.player)
    assert (moved["team"], moved["level"], moved.room.state.seen) == (1, "kids", seen)
    assert screen.leave()["form"]["level"] == "kids"
    assert screen.send("import", content=upload(exported))["level"] == "kids"
