"""How much may be stored, and `cranium storage`."""

import json
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from cranium.cli import main
from cranium.dashboard.storage import Database, StorageError, pruning
from cranium.dashboard.storage.folder import locked
from cranium.dashboard.storage.limits import LIMITS, Limit

RELEASED = Path(__file__).parents[1] / "released" / "data"
DAY = 24 * 3600


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def storage(tmp_path, capsys):
    def run(line=""):
        assert main(["storage", *line.split(), "--data-dir", str(tmp_path), "--json"]) == 0
        return {k: v["documents"] for k, v in json.loads(capsys.readouterr().out)["kinds"].items()}

    return run


def put(database, kind, key, size=10, owner=""):
    with database.writing() as documents:
        documents.put(kind, key, "x" * (size - 2), owner)


def rows(database):
    with closing(sqlite3.connect(database.path)) as file:
        return file.execute("SELECT kind, key, body FROM documents ORDER BY rowid").fetchall()


def age(database, days):
    with closing(sqlite3.connect(database.path)) as file, file:
        file.execute("UPDATE documents SET saved = ?", [time.time() - days * DAY])


def test_each_limit_is_named_and_costs_nothing_that_is_stored(database, monkeypatch):
    monkeypatch.setitem(LIMITS, "toy", Limit("toys", 3, 1000, 500, per_owner=2))

    def refused(cause, *document):
        before = rows(database)
        with pytest.raises(StorageError, match=cause):
            put(database, "toy", *document)
        assert rows(database) == before

    put(database, "toy", "a", 500, "ann")
    put(database, "toy", "b", 300, "ann")
    refused("toys have a limit of .* MB each", "a", 501, "ann")
    refused("you have the limit of 2 toys", "c", 10, "ann")
    refused("at its limit of .* MB of toys.*cranium storage prune", "c", 101, "bob")
    put(database, "toy", "c", 100, "bob")
    refused("holds its limit of 3 toys.*cranium storage prune", "d", 10, "cy")
    put(database, "toy", "c", 200, "bob")  # what has begun may use the last tenth
    refused("at its limit", "c", 201, "bob")
    put(database, "another kind", "a", 1000)

    monkeypatch.setitem(LIMITS, "toy", Limit("toys", 1, 10, 10, per_owner=1))
    put(database, "toy", "a", 400, "ann")  # it was there before the limit, and does not grow


def test_a_kind_that_nobody_listed_has_limits_too(database):
    with database.writing() as documents:
        for key in range(Limit().documents):
            documents.put("later", str(key), 0)
    with pytest.raises(StorageError, match="limit of 10,000 later documents"):
        put(database, "later", "one more")
    with pytest.raises(StorageError, match="limit of 1 MB each"):
        put(database, "later", "0", 10**6 + 1)


def test_the_totals_are_the_sums_whatever_is_replaced_deleted_or_undone(database):
    random = Random(0)
    for _ in range(40):
        with suppress(KeyError), database.writing() as documents:
            for _ in range(5):
                documents.put(random.choice("ab"), random.choice("cde"), "é" * random.randrange(99))
            documents.delete(random.choice("ab"), random.choice("cde"))
            if random.random() < 0.3:
                raise KeyError
    sizes = {kind: [len(body) for k, _, body in rows(database) if k == kind] for kind in "ab"}
    with database.reading() as documents:
        assert documents.totals() == {kind: (len(n), sum(n)) for kind, n in sizes.items()}


@pytest.fixture
def aged(database):
    """Ann and one room were in use today. Bob and the other room were not, for 100 days."""
    for player in "ann", "bob":
        put(database, "profile", player)
        put(database, "deck", f"{player}'s deck", 100_000, player)
        put(database, "play", f"{player}'s game", owner=player)
        put(database, "receipts", f"of {player}'s game", owner=f"{player}'s game")
    for code in "BUSY", "IDLE":
        put(database, "room", code)
        put(database, "student", f"{code} 1", owner=code)
    age(database, 100)
    put(database, "receipts", "of ann's game", owner="ann's game")
    put(database, "student", "BUSY 1", owner="BUSY")
    return database


def test_pruning_takes_whole_players_and_rooms_and_only_when_told(aged, storage):
    before = rows(aged)
    idle = dict.fromkeys(["profile", "deck", "play", "receipts", "room", "student"], 1)
    assert storage("prune --older-than 90d") == idle
    assert storage("prune --older-than 15w --delete") == {}
    assert rows(aged) == before
    aged.close()
    size = aged.path.stat().st_size
    assert storage("prune --older-than 90 --kind room --delete") == {"room": 1, "student": 1}
    assert len(storage("prune --older-than 90days --delete")) == 4
    assert rows(aged) == [row for row in before if "ann" in row[1] or "BUSY" in row[1]]
    assert aged.path.stat().st_size < size - 90_000
    assert storage() == dict.fromkeys(LIMITS, 0) | idle


def test_a_player_who_comes_back_during_pruning_keeps_everything(aged, storage, monkeypatch):
    def writing(database):
        monkeypatch.undo()
        put(aged, "table", "bob's new game", owner="bob")
        return database.writing()

    monkeypatch.setattr(pruning.Database, "writing", writing)
    with locked(aged.path.parent):  # as a server has it
        assert storage("prune --older-than 90d --delete") == {"room": 1, "student": 1}


def test_the_releases_file_is_upgraded_whole_and_its_decks_stay_with_their_profile(
    database, storage
):
    shutil.copytree(RELEASED, database.path.parent, dirs_exist_ok=True)
    before = rows(database)
    assert storage("prune --older-than 1d --delete") == {}
    assert rows(database) == before
    assert sum(storage().values()) == len(before)
    age(database, 100)
    [(player, body)] = [(k, b) for kind, k, b in before if kind == "profile" and "year-7" in b]
    with database.writing() as documents:
        documents.put("profile", player, json.loads(body))
    storage("prune --older-than 90d --delete")
    assert [storage()[kind] for kind in ("profile", "deck", "room")] == [1, 2, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prune", "needs an age"),
        ("--older-than 9d --delete", "go with: cranium storage prune"),
        ("prune --older-than 9d --kind rooms", "'room'"),
    ],
)
def test_a_wrong_line_is_refused_and_no_database_is_made(tmp_path, capsys, line, cause):
    assert main(["storage", *line.split(), "--data-dir", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
