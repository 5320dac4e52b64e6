"""Rooms on a real server, through real websockets."""

import json
from contextlib import ExitStack, closing

import pytest
import segno
from guests import Remote
from serving import Server

from cranium.cli import main
from cranium.dashboard.storage import Database, new_key
from cranium.engine import CraniumError

# Behind a proxy, so that a test can come from any address.
PRELUDE = """
import os; os.environ['CRANIUM_PUBLIC_URL'] = 'https://lab.example.org'
from cranium.dashboard.rooms import joining; joining.WRONG_CODES.most = 10
"""


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), prelude=PRELUDE) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def enter(proxied):
    def enter(code, key=None, address="", kind="room"):
        header = {"X-Real-Ip": address}
        remote = Remote(proxied, "/class", kind, code, key or new_key(), header=header)
        return stack.enter_context(closing(remote))

    with ExitStack() as stack:
        yield enter


@pytest.fixture
def taught(enter):
    lobby = enter("", kind="class lobby")
    code = lobby.send("open")["go"]
    teacher = enter(code, secret := lobby["rooms"][code])
    teacher.send("begin", key="rally")
    teacher.send("pace", stage=2)
    return teacher, code, secret


def test_forty_at_once_are_pooled_and_can_be_found_again(proxied, enter, taught, capsys):
    teacher, code, secret = taught
    students = [enter(code) for _ in range(40)]
    for number, student in enumerate(students):
        student.send("join", name=f"S{number}")
    runs = {student: student.envelope("run", count=10) for student in students}
    for student, run in runs.items():
        student.socket.send(json.dumps(run))
    for student, run in runs.items():
        student.post(run)
        assert student["me"]["summary"]["count"] == "10 Rallies"
    students[1].close()
    teacher.until(lambda: [e["name"] for e in teacher["roster"] if e["away"]] == ["S1"])
    assert teacher["pooled"]["count"] == "400 Rallies"

    link = f"https://lab.example.org/class?code={code}"
    qr = segno.make(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)
    assert teacher["invitations"] == [{"address": "https://lab.example.org/class", "qr": qr}]
    assert main(["rooms", "--data-dir", str(proxied.data_dir), "--port", "80"]) == 0
    found = f"students: 40\n  http://localhost:80/class?room={code}#{secret}\n"
    assert found in capsys.readouterr().out

    with pytest.raises(CraniumError, match="deleted"):
        teacher.send("delete")
    students[0].until(lambda: False)
    assert students[0].news["gone"]
    with pytest.raises(CraniumError, match="no room"):
        enter(code)


def test_those_who_are_in_get_back_in_when_the_wrong_codes_have_run_out(enter, taught):
    (_, code, secret), ada = taught, new_key()
    enter(code, ada, "10.0.0.1").send("join", name="Ada")
    for _ in range(10):
        with pytest.raises(CraniumError, match="no room has that code"):
            enter("AAAAA", address="10.0.0.1")
    for tried in "AAAAA", code:
        with pytest.raises(CraniumError, match="limit of 10 wrong codes"):
            enter(tried, address="10.0.0.1")
    assert enter(code, ada, "10.0.0.1")["me"]["name"] == "Ada"
    assert len(enter(code, secret, "10.0.0.1")["roster"]) == 1
    enter(code, address="10.0.0.2").send("join", name="Bo")


def test_a_room_that_is_pruned_while_it_is_open_does_not_come_back_in_part(proxied, taught):
    teacher, *_ = taught
    teacher.send("tally", name="Bo", guess=0.5, tallies={})
    prune = ["storage", "prune", "--older-than", "0", "--delete"]
    assert main([*prune, "--data-dir", str(proxied.data_dir)]) == 0
    with pytest.raises(CraniumError, match="deleted"):
        teacher.send("tally", name="Cy", guess=0.5, tallies={})
    with Database(proxied.data_dir).reading() as documents:
        assert not documents.entries()


def test_rooms_makes_no_database(tmp_path, capsys):
    assert main(["rooms", "--data-dir", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"rooms": []}
    assert not list(tmp_path.iterdir())
