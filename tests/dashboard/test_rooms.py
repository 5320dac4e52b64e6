"""The host, with a toy game."""

import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from guests import House, Remote
from playwright.sync_api import expect
from proxy import Proxy
from serving import Server
from toy import Door, Guess, Guessing

from cranium.dashboard.rooms import Log, Visitor, joining
from cranium.dashboard.rooms.host import Seat
from cranium.dashboard.storage import database
from cranium.engine import CraniumError

WITH_TOY = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from cranium.dashboard.pages import PAGES, Page
sys.modules["cranium.dashboard.toy.view"] = __import__("toy")
PAGES.append(Page("/toy", "Toy", "toy"))
from cranium.dashboard.rooms import socket
socket.MAX_FROM_ONE = 8
"""


@pytest.fixture
def house(tmp_path):
    return House(tmp_path)


@pytest.fixture
def ann(house):
    return house.enter(Guessing, house.enter(Door).send("open")["go"])


def again(guest, house):
    return house.enter(Guessing, guest.host.key, player=guest.visitor.player)


def test_each_seat_is_sent_only_its_own_screen_and_only_what_changed(house, ann):
    bob = house.enter(Guessing, ann.host.key)
    ann.send("guess", number=37)
    assert (ann["own"], bob["own"], bob["count"]) == ([37], [], 1)
    assert bob.news["parts"].keys() == {"count", "clock"}


def test_a_message_counts_once_even_across_a_restart(tmp_path, ann):
    letter = ann.envelope("guess", number=5)
    ann.post(letter)
    ann.post(letter | {"step": 1})
    back = again(ann, House(tmp_path))
    back.post(letter | {"step": 1})
    assert back["own"] == [5]


def test_a_lost_reply_is_given_again(tmp_path, house):
    door = house.enter(Door)
    letter = door.envelope("open")
    first = door.post(letter)
    assert House(tmp_path).enter(Door, player=door.visitor.player).post(letter) == first


def test_a_second_tap_is_late(ann):
    for tap in [ann.envelope("guess", number=5) for _ in range(2)]:
        ann.post(tap)
    assert (ann["own"], ann.news["late"]) == ([5], True)


def test_a_clock_runs_once_for_two_and_rings_at_its_limit(house, ann):
    bob = house.enter(Guessing, ann.host.key)
    house.wait(7)
    ann.send("guess", number=5)
    house.wait(20)
    assert bob["clock"] == {"limit": 60, "spent": 20, "running": True}
    house.wait(100)
    assert bob["clock"] == {"limit": 60, "spent": 60, "running": False}
    with pytest.raises(CraniumError, match="time is up"):
        bob.send("guess", number=6)


@pytest.mark.parametrize("mishap", ["cut", "left", "killed", "asleep"])
def test_a_clock_comes_back_where_it_stopped(tmp_path, house, ann, mishap):
    ann.send("guess", number=5)
    house.wait(40.5)
    ann.cut_off = mishap == "cut"
    if mishap == "left":
        ann.leave()
    if mishap == "killed":
        house = House(tmp_path)
    if mishap == "asleep":
        house.now += 90
    else:
        house.wait(90)
    back = again(ann, house)
    assert back["clock"]["spent"] == pytest.approx(40.5, abs=2)
    back.send("guess", number=6)
    assert back["own"] == [5, 6]


def test_a_chore_is_obeyed_unless_play_has_overtaken_it(house, ann):
    for number in range(2, 5):
        ann.send("guess", number=number)
    house.settle()
    assert (ann["count"], ann["own"]) == (4, [2, 3, 4])
    house.turn(ann.host, found={3: Guess(1)})
    assert ann["count"] == 4


def test_what_cannot_be_saved_is_refused_and_leaves_no_trace(monkeypatch, tmp_path):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    house = House(tmp_path)
    ann = house.enter(Guessing, house.enter(Door).send("open")["go"])
    with closing(sqlite3.connect(house.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(CraniumError, match="another program has locked"):
            ann.send("guess", number=5)
        assert ann.send("export")["download"]["text"] == "[]"
    ann.send("guess", number=6)
    assert ann["own"] == [6]


def test_a_deleted_room_is_not_written_back(house, ann):
    with house.database.writing() as documents:
        documents.delete(Guessing.KIND, ann.host.key)
    with pytest.raises(CraniumError, match="deleted"):
        ann.send("guess", number=5)
    with pytest.raises(CraniumError, match="no game has this link"):
        again(ann, house)


def test_codes_cannot_be_guessed_at_speed(monkeypatch, ann):
    monkeypatch.setattr(joining.WRONG_CODES, "most", 3)
    guesser = Visitor("", address="a guesser")
    for _ in range(3):
        with pytest.raises(CraniumError, match="no game"):
            joining.admit(Guessing, None, guesser)
    with pytest.raises(CraniumError, match="limit of 3 wrong codes"):
        joining.admit(Guessing, ann.room, guesser)


def test_only_the_end_of_a_log_is_sent():
    seat, turns = Seat(Visitor(""), 0), [[1], [2], [3]]
    assert seat.lacking({"turns": Log(turns)}) == {"logs": {"turns": (0, turns)}}
    assert seat.lacking({"turns": Log(turns)}) == {}
    assert seat.lacking({"turns": Log([*turns, [4]])}) == {"logs": {"turns": (3, [[4]])}}
    assert seat.lacking({"turns": Log([turns[0], [9]])}) == {"logs": {"turns": (1, [[9]])}}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("toy"), prelude=WITH_TOY) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


def test_a_real_socket_checks_messages_and_does_chores(served):
    with closing(Remote(served, "/toy", "toy door")) as door:
        code = door.send("open")["go"]
    with closing(Remote(served, "/toy", "toy", code)) as ann:
        for bad in ({"number": 101}, {"number": "7"}, {}, {"number": "\ud83d"}):
            with pytest.raises(CraniumError, match="cannot take that"):
                ann.send("guess", **bad)
        for number in range(3):
            ann.send("guess", number=number + 1)
        ann.until(lambda: ann["count"] == 4 and ann["clock"]["spent"] > 0)
        ann.socket.send(json.dumps([1]))
        ann.until(lambda: False)
        assert "reload" in ann.news["refused"]
    with pytest.raises(CraniumError, match="no game has this link"):
        Remote(served, "/toy", "toy", "BBBBB")


def test_nonsense_a_long_message_and_too_many_sockets_are_refused(served):
    for nonsense in "{", "[" * 5000:
        with closing(Remote(served, "/toy", "toy door")) as door:
            door.socket.send(nonsense)
            door.until(lambda: False)
            assert "did not understand" in door.news["refused"]
    with closing(Remote(served, "/toy", "toy door")) as door:
        door.socket.send("x" * 20_000)
        while (sent := door.socket.recv_data()[1]) == b"{}":
            pass
        assert sent.endswith(b"message too big")
    with ExitStack() as stack:
        doors = (stack.enter_context(closing(Remote(served, "/toy", "toy door"))) for _ in range(9))
        with pytest.raises(CraniumError, match="8 from one address"):
            list(doors)


def test_a_browser_sends_again_after_a_cut_and_a_reload(served, visit):
    with Proxy(served) as proxy:
        page = visit(f"{proxy.url}/toy")
        page.get_by_role("button", name="Open").dblclick()
        page.locator("input").fill("7")
        proxy.cut()
        page.get_by_role("button", name="Guess").click()
        page.locator("input").fill("8")
        page.goto("about:blank")
        proxy.mend()
        page.go_back()
        expect(page.locator("output")).to_have_text("7")
        expect(page.locator("input")).to_have_value("8")
        page.faults.clear()  # the browser reports each connection that failed
