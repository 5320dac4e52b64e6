"""The party games on the host, by the messages that each device is sent."""

import pytest
from guests import House
from guests import _finished as finished

from cranium.dashboard.shelf.room import ShelfRoom
from cranium.dashboard.storage import new_key
from cranium.engine import CraniumError


def party(house, game, seats="friend,friend,friend"):
    screen = house.enter(ShelfRoom, new_key())
    screen.send("open", link={"game": game, "seats": seats, "seed": "1"})
    screen.send("invite")
    phones = []
    for seat in list(screen["free"]):
        phones.append(house.enter(ShelfRoom, screen.host.key, screen["code"]))
        phones[-1].send("sit", seat=seat, name=f"P{seat}")
    return screen, phones


def at(guest):
    return {name: guest["frame"][name] for name in ("number", "played")}


def think(guest):
    host = guest.host
    for name in [n for n in host.chores if isinstance(n, tuple) and n[0] in ("due", "position")]:
        guest.house.turn(host, found={name: finished(host.chores[name]())})


def run_on(guest):
    """As far as the bots and chance can go, called for by this one device."""
    while think(guest) or guest["due"]:
        guest.send("advance", **at(guest), ms=0)


def move(guest, words="", move=0):
    [seat] = guest["frame"]["people"]
    letter = guest["frame"]["scene"].get("task", {}).get("letter") or ""
    guest.send("move", **at(guest), seat=seat, ms=0, move=move, words=letter + words)
    run_on(guest)


def knows(guest, words):
    return words in "".join(guest.received)


def test_no_words_and_no_author_reach_another_device_early(tmp_path):
    house = House(tmp_path)
    screen, phones = party(house, "wacky-words", "friend,friend,friend,friend")
    onlooker = house.enter(ShelfRoom, screen.host.key, screen["code"])
    writers, others = phones[:3], [screen, onlooker, phones[3]]
    move(phones[0])
    for seat, phone in enumerate(writers):
        assert not any(knows(one, "-first") for one in (*others, *writers[seat:]))
        move(phone, f"-first{seat}")
    for phone, slip in zip(writers, screen.room.game.match.state.slips, strict=False):
        allowed = {writers.index(phone), *slip.authors}
        assert {seat for seat in range(3) if knows(phone, f"-first{seat}")} <= allowed
        assert knows(phone, slip.answer[0])
    for seat, phone in enumerate(writers):
        assert not any(knows(one, "-first") for one in others)
        assert not any(knows(one, "-second") for one in (*others, *writers[seat:]))
        move(phone, f"-second{seat}")
    for one in *others, *writers:
        assert all(knows(one, f"-second{seat}") for seat in range(3))
        assert not knows(one, '"authors"')
    move(phones[3])
    assert len(onlooker["frame"]["scene"]["verdict"]["slips"][0]["authors"]) == 2


def test_a_line_that_is_tried_out_or_handed_in_stays_on_its_phone(tmp_path):
    screen, (ann, bob, judge) = party(House(tmp_path), "tune-twister")
    move(ann)
    ann.send("rehearse", words="zucchini")
    move(ann, "zucchini")
    assert [knows(one, "zucchini") for one in (ann, bob, judge, screen)] == [True] + [False] * 3
    move(bob, "la")
    assert all(knows(one, "zucchini") for one in (bob, judge, screen))


def test_the_judge_is_sent_the_same_whoever_wrote_what(tmp_path):
    frames = []
    for lines in ("up", "down"), ("down", "up"):
        screen, (*writers, judge) = party(House(tmp_path), "tune-twister")
        move(writers[0])
        for phone, words in zip(writers, lines, strict=True):
            move(phone, words)
        frames.append((judge["frame"], screen["frame"], screen["position"]))
    assert frames[0] == frames[1]


def test_the_game_goes_on_without_a_phone_and_takes_it_back(tmp_path):
    house = House(tmp_path)
    screen, (ann, bob) = party(house, "tune-twister", "friend,friend,chef")
    onlooker = house.enter(ShelfRoom, screen.host.key, screen["code"])
    move(ann)
    ann.send("stand in", **at(ann), seat=1)  # Bob is here, and may take his time
    bob.leave()
    onlooker.send("stand in", **at(ann), seat=1)
    assert ann["frame"]["movers"] == [0, 1]
    screen.leave()
    asked = at(ann)
    ann.send("stand in", **asked, seat=1)
    assert ann["frame"]["told"].endswith("A bot stood in for P1.")
    move(ann, "la la")
    ann.send("stand in", **asked, seat=1)  # from a slower device, say
    bob = house.enter(ShelfRoom, ann.host.key, bob.visitor.key, bob.visitor.player)
    assert (bob["frame"]["scene"]["round"], bob["frame"]["moves"]) == (1, {"1": [0]})


def test_only_at_a_party_can_the_owner_go_on_without_a_dawdler(tmp_path):
    for game, seats, played in (
        ("tune-twister", "friend,you,vet", 1),
        ("tic-tac-toe", "friend,you", 0),
    ):
        owner, _ = party(House(tmp_path), game, seats)
        owner.send("stand in", **at(owner), seat=0)
        assert owner["frame"]["played"] == played


def test_words_stay_text_and_outlive_the_server(tmp_path):
    owner, _ = party(House(tmp_path), "tune-twister", "you,vet,chef")
    move(owner)
    reply = owner.send("rehearse", words="<b>pie</b> pie pie pie pie")
    assert (reply["remark"], reply["fits"]) == ("7 of 7 syllables", True)
    with pytest.raises(CraniumError, match="the most is 80"):
        move(owner, "la " * 40)
    move(owner, "<b>pie</b> pie pie")
    think(owner)
    assert "&lt;b&gt;pie" in owner["position"]
    assert owner.send("rehearse", words="my tie")["remark"] == "2 of 7 syllables, and it rhymes!"
    later = House(tmp_path).enter(ShelfRoom, owner.host.key, player=owner.visitor.player)
    assert later["frame"] == owner["frame"]


def test_each_added_seat_gets_a_bot_of_its_own(tmp_path):
    owner = House(tmp_path).enter(ShelfRoom, new_key())
    owner.send("open", link={"game": "wacky-words", "players": "6"})
    assert owner["frame"]["names"] == ["You", "Chef", "Poet", "Vet", "Professor", "Charmer"]
