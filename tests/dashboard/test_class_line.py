"""Rooms on a real server, through real websockets."""

import json
import sqlite3
from contextlib import ExitStack, closing

import pytest
import segno
from serving import Server
from websocket import WebSocketBadStatusException, create_connection

from cranium.cli import main
from cranium.dashboard.classroom.classroom import Classroom, Visitor
from cranium.dashboard.classroom.room import open_room
from cranium.dashboard.storage import Database, new_key

# Behind a proxy, so that a test can come from any address.
PRELUDE = """
import os
os.environ["CRANIUM_PUBLIC_URL"] = "https://lab.example.org"
from cranium.dashboard.storage import database
database.PATIENCE_SECONDS = 0.1
"""


class Client:
    def __init__(self, server, address="", **options):
        url, header = f"ws://localhost:{server.port}/class/line", {"X-Real-Ip": address}
        self.socket, self.parts = create_connection(url, 90, header=header, **options), {}

    def send(self, action, **more):
        usual = {"do": action, "id": new_key()[:12], "activity": "rally"}
        self.socket.send(json.dumps(message := usual | more))
        return message["id"]

    def do(self, action, **more):
        self.parts.pop("problem", None)
        self.parts.pop("ack", None)
        name = self.send(action, **more)
        return self.until(lambda parts: parts.get("ack") == name or "refused" in parts)

    def until(self, done):
        while not done(self.parts):
            self.parts |= json.loads(self.socket.recv())
        return self.parts

    def close(self):
        self.socket.shutdown()


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), prelude=PRELUDE) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def connect(proxied):
    with ExitStack() as stack:
        yield lambda *address, **more: stack.enter_context(
            closing(Client(proxied, *address, **more))
        )


def taught(connect):
    teacher = connect()
    teacher.send("open")
    room = teacher.until(lambda parts: "opened" in parts)["opened"]
    teacher.do("enter", teaching=True, **room)
    teacher.do("begin", key="rally")
    teacher.do("pace", stage=2)
    return teacher, room


def test_forty_at_once_are_pooled_and_can_be_found_again(proxied, connect, capsys):
    teacher, room = taught(connect)
    students = [connect() for _ in range(40)]
    for number, student in enumerate(students):
        student.send("enter", code=f" {room['code'].lower()} ", key=new_key())
        student.send("join", name=f"S{number}")
        for _ in range(2):
            student.send("run", count=10, id="once")
    for student in students:
        assert student.do("look")["me"]["summary"]["count"] == "10 Rallies"
    assert teacher.do("look")["pooled"]["count"] == "400 Rallies"
    students[1].close()
    teacher.until(lambda parts: [e["name"] for e in parts["roster"] if e["away"]] == ["S1"])

    link = f"https://lab.example.org/class?code={room['code']}"
    qr = segno.make(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)
    assert teacher.parts["doors"] == [{"address": "https://lab.example.org/class", "qr": qr}]
    assert main(["rooms", "--data-dir", str(proxied.data_dir), "--port", "80"]) == 0
    found = f"students: 40\n  http://localhost:80/class?room={room['code']}#{room['key']}\n"
    assert found in capsys.readouterr().out

    assert teacher.do("delete")["gone"]
    students[0].until(lambda parts: "gone" in parts)
    assert "no room" in connect().do("enter", code=room["code"], key=new_key())["refused"]


def test_a_class_may_mistype_but_guessing_runs_out(connect):
    teacher, room = taught(connect)
    ada, code = new_key(), room["code"]

    def enter(address, code, key=None, **more):
        with closing(connect(address)) as client:
            return client.do("enter", code=code, key=key or new_key(), **more).get("refused", "")

    (student := connect("10.0.0.1")).do("enter", code=code, key=ada)
    student.do("join", name="Ada")
    assert "opens no room" in enter("10.0.0.1", code, ada, teaching=True)
    assert all("no room has that code" in enter("10.0.0.1", "AAAAA") for _ in range(298))
    assert enter("10.0.0.1", code) == ""
    enter("10.0.0.1", "AAAAA")
    for tried in "AAAAA", code:
        assert "limit of 300 wrong codes" in enter("10.0.0.1", tried)
    assert enter("10.0.0.1", code, ada) == enter("10.0.0.2", code) == ""
    assert enter("10.0.0.1", **room, teaching=True) == ""
    assert len(teacher.do("look")["roster"]) == 1


def test_what_cannot_be_saved_is_not_counted(proxied, connect):
    teacher, room = taught(connect)
    with closing(sqlite3.connect(proxied.data_dir / "cranium.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "another program has locked" in teacher.do("run", count=10, id="a")["problem"]
        assert connect().do("enter", teaching=True, **room)["pooled"]["count"] == "0 Rallies"
    assert teacher.do("run", count=10, id="a")["pooled"]["count"] == "10 Rallies"


def test_a_room_that_is_pruned_while_it_is_open_does_not_come_back_in_part(proxied, connect):
    teacher, room = taught(connect)
    teacher.do("tally", name="Bo", guess=0.5, tallies={})
    prune = ["storage", "prune", "--older-than", "0", "--delete"]
    assert main([*prune, "--data-dir", str(proxied.data_dir)]) == 0
    assert teacher.do("tally", name="Cy", guess=0.5, tallies={})["gone"]
    with Database(proxied.data_dir).reading() as documents:
        assert not documents.has("room", room["code"])
        assert not documents.owned("student", room["code"])


def test_a_read_only_room_is_shown_and_exported_but_not_changed(tmp_path):
    with Database(tmp_path).writing() as documents:
        classroom = Classroom(room := open_room(documents), [])
        orders = [{"do": "begin", "key": "cards"}, {"do": "rehearse", "on": True}]
        for number, order in enumerate(orders):
            classroom.obey(Visitor(room.secret, True), order | {"id": number})
        classroom.save(documents)  # with simulated students who have yet to predict
    # File modes do not bind root. test_storage.py has folders that are really read-only.
    prelude = "from cranium.dashboard.storage import Database; Database.read_only = True"
    with Server(tmp_path, prelude=prelude) as server, closing(Client(server)) as teacher:
        assert teacher.do("enter", code=room.code, key=room.secret, teaching=True)["roster"]
        assert "cannot be written to" in teacher.do("switch", name="locked", on=True)["problem"]
        parts = teacher.do("export", table="students")
        assert parts["download"]["text"].count("simulated") == 24
        assert "problem" not in parts
        assert not parts["room"]["locked"]


def test_other_sites_nonsense_and_too_many_rooms_are_refused(connect):
    for stranger in {"origin": "https://other.example"}, {"host": "other.example"}:
        with pytest.raises(WebSocketBadStatusException, match="403"):
            connect(**{"origin": "http://other.example"} | stranger)
    for nonsense in "{", "[]", "[" * 5000:
        (client := connect()).socket.send(nonsense)
        assert "did not understand" in client.until(bool)["refused"]
    (client := connect()).socket.send("x" * 20_000)
    assert client.socket.recv_data()[1].endswith(b"message too big")
    client = connect("10.0.0.3")
    for _ in range(61):
        client.send("open")
    assert "limit of 60 new rooms" in client.until(lambda parts: "refused" in parts)["refused"]


def test_rooms_makes_no_database(tmp_path, capsys):
    assert main(["rooms", "--data-dir", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"rooms": []}
    assert not list(tmp_path.iterdir())
