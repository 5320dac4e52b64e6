"""What Windows and macOS do differently. It runs everywhere, and is `.ci/wine`'s smoke test."""

import json
import os
import select
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from selectors import EVENT_READ, EVENT_WRITE
from threading import Timer
from urllib.request import urlopen

import pytest
from serving import PROGRAM, WINDOWS, Server, interrupt

from cranium.agents.lab import journal
from cranium.dashboard.shell import loop
from cranium.dashboard.storage import Database, StorageError
from cranium.engine import CraniumError, Scenario, Team
from cranium.engine.io import files

only_on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows has these")

# macOS's limit of open files, and a page that has a worker process play some games.
RIGGED = """
import json, sys
from tornado.web import RequestHandler
from cranium.agents import play, simulate
from cranium.dashboard import jobs
from cranium.dashboard.shell import gate

if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

class Wins(RequestHandler):
    async def get(self):
        wins = await jobs.run(lambda *_: simulate("classroom", games=1000, seed=1).wins, jobs.PAGE)
        self.write(json.dumps(list(map(int, wins))))

guard = gate.guard
gate.guard = lambda app, *rest: (guard(app, *rest), app.add_handlers(".*", [("/wins", Wins)]))
"""


def test_a_server_holds_600_connections_gets_the_same_wins_and_stops_at_ctrl_c(tmp_path):
    loop.new_loop().close()  # which lets this process open as many
    folder = tmp_path / "Zoë's data"
    with Server(folder, prelude=RIGGED, ready=True) as server, ExitStack() as phones:
        for _ in range(600):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
        address = f"http://127.0.0.1:{server.port}"
        assert b"Cranium Lab" in urlopen(f"{address}/class", timeout=300).read()
        phones.close()
        assert json.load(urlopen(f"{address}/wins", timeout=600)) == [602, 398]  # on any system
        interrupt(server.process)
        assert server.process.wait(60) == 0
    assert not server.log.read_text()


def test_select_is_never_given_more_sockets_than_windows_takes(monkeypatch):
    def limited(*lists):
        assert max(map(len, lists[:3])) <= 3
        return select.select(*lists)

    monkeypatch.setattr(loop, "BATCH", 3)
    monkeypatch.setattr(loop, "select", limited)
    with ExitStack() as opened, loop.BatchSelector() as selector:
        pairs = [list(map(opened.enter_context, socket.socketpair())) for _ in range(8)]
        for number, (ours, _) in enumerate(pairs):
            selector.register(ours, EVENT_READ, number)
        assert selector.select() == []
        selector.modify(pairs[4][0], EVENT_READ | EVENT_WRITE, 4)
        for ours, theirs in pairs[0], pairs[7]:
            theirs.send(b"!")
            select.select([ours], [], [])
        ready = {key.data: events for key, events in selector.select()}
    assert ready == {0: EVENT_READ, 4: EVENT_WRITE, 7: EVENT_READ}


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as a virus scanner would. Other systems are given Windows's refusal."""
    held, replace = {}, Path.replace

    def refusing(draft, target):
        if target in held and not held[target].closed:
            (problem := PermissionError(13, "Access is denied")).winerror = 5
            raise problem
        return replace(draft, target)

    if not WINDOWS:
        monkeypatch.setattr(Path, "replace", refusing)
    return lambda path: held.setdefault(path, path.open())


def test_a_save_waits_for_a_scanner_and_names_a_file_that_stays_open(tmp_path, hold, monkeypatch):
    files.write(path := tmp_path / "results.csv", "old")
    with hold(path) as scanner:
        monkeypatch.setattr(files, "PATIENCE_SECONDS", 0)
        with pytest.raises(CraniumError, match="it is open in another program"):
            files.write(path, "new")
        assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
        monkeypatch.setattr(files, "PATIENCE_SECONDS", 60)
        Timer(0.2, scanner.close).start()
        files.write(path, "new")
    assert path.read_text() == "new"


def test_an_experiment_goes_on_while_its_progress_file_is_held(tmp_path, hold, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(journal, "SAVE_SECONDS", -1)
    kept = journal.Journal(tmp_path, {"experiment": "compare", "settings": {}})
    kept.note("first", 1)
    with hold(progress := tmp_path / journal.PROGRESS):
        kept.note("second", 2)
    kept.note("third", 3)
    assert json.loads(progress.read_text())["entries"] == {"first": 1, "second": 2, "third": 3}


def test_a_command_writes_utf_8_to_a_file_or_pipe(tmp_path):
    Scenario([Team("Łódź 猫", 0.5, 0.5, 0.5), Team("B", 0.5, 0.5, 0.5)]).save(tmp_path / "a.toml")
    settings = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as on Windows
    told = subprocess.check_output([*PROGRAM, "replay", tmp_path / "a.toml"], env=settings)
    assert "Łódź 猫" in told.decode()


def test_a_reader_that_leaves_early_is_no_error():
    command = [*PROGRAM, "replay", "classroom"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


@pytest.fixture
def folder(tmp_path):
    database = Database(tmp_path / "data")
    with database.writing() as documents:
        documents.put("game", "a", 1)
    database.close()
    return database.path.parent


def assert_read_only(database):
    assert database.read_only
    with database.reading() as documents:
        assert documents.get("game", "a") == 1
    with pytest.raises(StorageError, match="cannot be written"), database.writing() as documents:
        documents.delete("game", "a")


@only_on_windows
def test_an_archive_on_a_network_path_is_read(folder):
    shared = Path(f"//localhost/{folder.drive[0]}$", *folder.parts[1:])
    if not os.access(shared, os.F_OK):
        pytest.skip("this account may not use the drive's share")
    (database := Database(shared)).path.chmod(0o444)
    assert_read_only(database)


@only_on_windows
def test_a_folder_whose_permissions_forbid_writing_is_read_only(folder, monkeypatch):
    def denying(path, flags, *rest):  # Wine keeps no such permissions
        if flags & os.O_CREAT:
            raise PermissionError
        return allowing(path, flags, *rest)

    assert not Database(folder).read_only
    assert [path.name for path in folder.iterdir()] == ["cranium.sqlite"]
    allowing = os.open
    monkeypatch.setattr(os, "open", denying)
    assert_read_only(Database(folder))
