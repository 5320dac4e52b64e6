import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from serving import WINDOWS, Server, free_port, interrupt

from cranium.cli import main
from cranium.dashboard.storage import Database, StorageError, database, errors, is_key, new_key
from cranium.dashboard.storage.folder import locked


@pytest.fixture
def stored(tmp_path):
    opened = Database(tmp_path / "not yet made")
    with opened.writing() as documents:
        documents.put("game", "a", {"turn": 1, "name": "Zoë'; --"}, owner="ann")
    return opened


def read(folder, key="a"):
    with Database(folder).reading() as documents:
        return documents.get("game", key)


def test_documents_come_back_by_kind_key_and_owner(stored):
    with stored.writing() as documents:
        documents.put("game", "b", [2], owner="ann")
        documents.put("game", "c", [3], owner="bob")
        documents.put("room", "a", [4], owner="ann")
        assert list(documents.owned("game", "ann")) == ["b", "a"]
        documents.put("game", "a", documents.get("game", "a") | {"turn": 2}, owner="ann")
        assert list(documents.owned("game", "ann")) == ["a", "b"]
        documents.delete("game", "b")
    assert read(stored.path.parent) == {"turn": 2, "name": "Zoë'; --"}
    assert read(stored.path.parent, "b") is None
    assert WINDOWS or stat.S_IMODE(stored.path.stat().st_mode) == 0o600


def test_a_block_that_raises_changes_nothing(stored):
    def spoil():
        with stored.writing() as documents:
            documents.delete("game", "a")
            raise KeyError

    with pytest.raises(KeyError):
        spoil()
    with stored.reading() as documents:
        assert documents.get("game", "a")["turn"] == 1


def test_a_server_and_a_notebook_on_one_new_folder_lose_no_change(tmp_path):
    def count(opened):
        for _ in range(25):
            with opened.writing() as documents:
                documents.put("game", "a", (documents.get("game", "a") or 0) + 1)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count, [Database(tmp_path), Database(tmp_path)] * 2))
    assert read(tmp_path) == 100


def test_a_process_that_dies_in_a_transaction_leaves_the_last_whole_one(stored):
    program = (
        "import os, sqlite3, sys\n"
        "sqlite3.connect(sys.argv[1]).execute('DELETE FROM documents')\n"
        "os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program, stored.path]).returncode == 9
    assert read(stored.path.parent)["turn"] == 1


@pytest.mark.parametrize(
    ("trouble", "cure", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "the disk is full"),
        ("query_only = 1", "query_only = 0", "cannot be written to"),
    ],
)
def test_a_full_or_read_only_disk_is_named_and_loses_nothing(stored, trouble, cure, cause):
    def save():
        with stored.writing() as documents:
            documents.put("game", "a", "x" * 100_000)

    stored._connection.execute(f"PRAGMA {trouble}")
    with pytest.raises(StorageError, match=cause):
        save()
    assert read(stored.path.parent)["turn"] == 1
    stored._connection.execute(f"PRAGMA {cure}")
    save()
    assert len(read(stored.path.parent)) == 100_000


READER = """
import os, pathlib, sys
from cranium.dashboard.storage import Database, StorageError
if os.name == "posix" and os.getuid() == 0:  # whom file modes do not bind
    os.setuid(65534)
for folder in sys.argv[1:]:
    database = Database(pathlib.Path(folder))
    try:
        with database.reading() as documents:
            print(documents.get("game", "a")["turn"], end=" ")
        with database.writing() as documents:
            documents.delete("game", "a")
    except StorageError as problem:
        print(problem)
"""


def test_an_archived_folder_is_read_whole_and_left_alone(stored):
    with TemporaryDirectory() as archive:  # pytest's own folders are closed to other accounts
        folders = [
            Path(archive, name)
            for name in ("killed", "no index", "stopped #1%41" + "?" * (not WINDOWS), "private")
        ]
        for folder in folders[:2]:
            shutil.copytree(stored.path.parent, folder)  # the game is only in the log
        (folders[1] / f"{database.FILE}-shm").unlink()
        stored._connection.close()
        for folder in folders[2:]:
            shutil.copytree(stored.path.parent, folder)
        files = set(Path(archive).rglob("*"))
        for path in Path(archive), *files:
            path.chmod(0o555)
        (folders[3] / database.FILE).chmod(0)
        said = subprocess.check_output([sys.executable, "-c", READER, *folders], text=True)
        assert set(Path(archive).rglob("*")) == files
    *readable, private = said.splitlines()
    assert readable == [f"1 cannot save: {errors.READ_ONLY}"] * 3
    assert WINDOWS or "this account may not open" in private  # no mode hides a file there


def test_a_locked_file_is_named(stored, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    with stored.writing():
        assert read(stored.path.parent)["turn"] == 1
        with (
            pytest.raises(StorageError, match="has locked"),
            Database(stored.path.parent).writing(),
        ):
            pass


def test_a_folder_that_cannot_be_made_is_named(stored):
    with pytest.raises(StorageError, match="cannot be written to"):
        read(stored.path / "under a file")


def test_a_newer_format_is_refused_even_by_a_running_server(stored):
    with closing(sqlite3.connect(stored.path)) as newer:
        newer.execute("PRAGMA user_version = 3")
    with pytest.raises(StorageError, match="has format 3"):
        read(stored.path.parent)
    with pytest.raises(StorageError, match="has format 3"), stored.writing():
        pass


def save(opened, key="b"):
    with opened.writing() as documents:
        documents.put("game", key, "x" * 20_000)


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[:-3000],
        lambda whole: whole[:-8192],
        lambda whole: whole.replace(b"x" * 4050, b"x" * 4049 + b'"', 1),
        lambda whole: b"not a database " * 100,
    ],
    ids=["cut in a page", "cut between pages", "a changed byte", "another file"],
)
def test_a_damaged_file_is_named_and_never_written_to(stored, tmp_path, damage, killed):
    save(stored)
    stored.close()
    if killed:  # which leaves a log, that SQLite would write into the file on closing it
        with stored.writing() as documents:
            documents.put("game", "c", 1)
    path = shutil.copytree(stored.path.parent, tmp_path / "copy") / database.FILE
    path.write_bytes(damaged := damage(path.read_bytes()))
    opened = Database(path.parent)
    for _ in range(2):
        with pytest.raises(StorageError, match="damaged"):
            save(opened, "d")
    opened.close()
    assert path.read_bytes() == damaged


def test_damage_that_comes_while_it_is_open_ends_all_writing_but_not_reading(stored):
    save(stored)
    with closing(sqlite3.connect(stored.path)) as other, other:
        other.execute("UPDATE documents SET body = '{' WHERE key = 'b'")
    files = stored.path, stored.path.with_name(f"{database.FILE}-wal")
    before = [file.read_bytes() for file in files]
    with pytest.raises(StorageError, match="damaged"), stored.reading() as documents:
        documents.get("game", "b")
    with pytest.raises(StorageError, match="damaged"):
        save(stored, "c")
    with stored.reading() as documents:
        assert documents.get("game", "a")["turn"] == 1
    stored.close()
    assert [file.read_bytes() for file in files] == before


def test_a_document_of_the_wrong_shape_is_no_damage_to_the_rest(stored):
    with pytest.raises(StorageError, match="unknown form"), stored.reading() as documents:
        documents.get("game", "a", list[int])
    save(stored)


@pytest.mark.parametrize(
    "stop", [interrupt] if WINDOWS else [interrupt, subprocess.Popen.terminate]
)
def test_a_stopped_server_leaves_everything_in_the_main_file(tmp_path, stop):
    with Server(tmp_path / "data") as server:
        notebook = Database(server.data_dir)  # stays open, so the server is not the last to close
        save(notebook)
        stop(server.process)
        assert server.process.wait(60) == 0
    shutil.copy(notebook.path, tmp_path)
    assert len(read(tmp_path, "b")) == 20_000


def test_a_second_server_is_refused_until_the_first_is_killed(tmp_path, capsys):
    folder = ["--data-dir", str(tmp_path)]
    with Server(tmp_path):
        assert main(["serve", "--no-browser", "--port", str(free_port()), *folder]) == 2
        assert f"server is using the data folder {tmp_path}" in capsys.readouterr().err
        assert [main([command, *folder]) for command in ("rooms", "storage", "cards")] == [0] * 3
    with locked(tmp_path):
        pass


def test_keys():
    assert len({key for _ in range(50) if is_key(key := new_key())}) == 50
    assert not any(map(is_key, ["", "1", None, 5, new_key() + "\n", [new_key()]]))
