import gc
import json
import os
import shutil
import time
from datetime import date
from pathlib import Path
from random import Random

import pytest
from matches import Visitor, measured, upload, workbook

from cranium.dashboard.cards import ACTIVITIES, TEMPLATE, Box, add_deck, decks, own_decks, read_deck
from cranium.dashboard.cards.box import _suits
from cranium.dashboard.storage import Database, StorageError, new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.dashboard.storage.pruning import prune
from cranium.engine import Character, CraniumError
from cranium.engine.io import sheets

HEADER = "activity,prompt,answer,also,wrong,clues\n"
TOML = 'format = 1\n[[cards]]\nactivity = "factoid"\nprompt = "Who?"\nanswer = "{}"\n'


# Today's reader refuses these, or reads them otherwise.
OLD = {
    "percent": (Path(__file__).parents[1] / "spreadsheets/deck-percent.xlsx").read_bytes(),
    "cells": workbook(
        ["Activity", "Question", "Answer", "Why"],
        ["Factoid", date(1969, 7, 20), 11, "=1+1"],
        ["Polygraph", "Nine is prime.", False],
    ),
    "text": "\ufeffQuiz\nActivity\tHint\tAnswer\tAlso\tClues\n"
    "Factoid\tThe twelfth day?\t6-Jan\tf(a|b)\n\n"
    "Factoid\tA failed lookup?\t#N/A\nFactoid\tOne less than 0?\t'-1\n"
    "Starstruck\t\tThor\t\tA god |  a hammer\n".encode(),
}
# The ids and answers that version 0.1.0 gave their cards.
THEN = {
    "percent": {"1926f01c39d4": "0.25", "14409897576b": "0.5", "496e4c542f5d": "1"},
    "cells": {"bf21fa95e38f": "11", "1c7e21b346c7": "False"},
    "text": {
        "b3ac46ff9bdf": "6-Jan",
        "d6d9c92ae256": "#N/A",
        "3763bc65cb5e": "-1",
        "ad9b47beb2e6": "Thor",
    },
}


def as_released(folder):
    """A player whose uploads are stored as 0.1.0 left them."""
    player, keys = new_key(), {name: new_key() for name in OLD}
    with (database := Database(folder)).writing() as documents:
        documents.put("profile", player, {"version": 1, "decks": keys})
        for name, key in keys.items():
            documents.put("deck", key, OLD[name], player)
    database.close()
    return player


def held(visitor):
    own = visitor.guest.room.decks.own
    return {name: {card.id: card.answer for card in own[name].cards} for name in own}


def test_old_uploads_keep_their_cards_and_are_read_once(tmp_path, monkeypatch):
    player = as_released(tmp_path)
    ann = Visitor("play", tmp_path, player)
    assert held(ann) == THEN
    ann.send("remove deck", name="cells")
    monkeypatch.setattr("cranium.dashboard.jobs.run", None)
    decks._in_use.clear()
    assert held(Visitor("play", tmp_path, player)) == {n: THEN[n] for n in ("percent", "text")}


def test_old_uploads_are_dealt_from_a_folder_that_is_read_only(tmp_path, monkeypatch):
    player = as_released(tmp_path)
    add_deck(tmp_path, TEMPLATE.encode(), "school")
    before = (tmp_path / "cranium.sqlite").read_bytes()
    monkeypatch.setattr(Database, "read_only", True)
    assert held(ann := Visitor("play", tmp_path, player)) == THEN
    assert [deck["name"] for deck in ann.screen["decks"]] == ["school", *OLD]
    assert json.loads(ann.export("profile"))["own_decks"] == {n: upload(OLD[n]) for n in OLD}
    assert (tmp_path / "cranium.sqlite").read_bytes() == before


def test_so_are_those_of_the_releases_own_folder(tmp_path, monkeypatch):
    released = Path(__file__).parents[1] / "released"
    facts = json.loads((released / "facts.json").read_text(encoding="utf-8"))
    shutil.copytree(released / "data", tmp_path / "data")
    monkeypatch.setattr(Database, "read_only", True)
    assert any(player["profile"]["decks"] for player in facts["players"].values())
    for player in facts["players"].values():
        shown = Visitor("play", tmp_path / "data", player["key"]).screen["decks"]
        expected = facts["data folder's decks"] | player["profile"]["decks"]
        assert {deck["name"]: deck["cards"] for deck in shown} == expected


def test_an_old_upload_that_cannot_be_read_is_named_and_hides_no_other(tmp_path, monkeypatch):
    monkeypatch.setitem(OLD, "text", b"\xff")
    screen = Visitor("play", tmp_path, as_released(tmp_path)).screen
    assert [deck["name"] for deck in screen["decks"]] == ["percent", "cells"]
    assert "'text' is left out" in screen["troubles"][0]


def test_a_profile_file_brings_decks_that_only_the_old_reader_takes(tmp_path):
    text = Visitor("play", tmp_path, as_released(tmp_path)).export("profile")
    (bob := Visitor("play", tmp_path)).send("import profile", content=upload(text))
    for name in "cells", "text":
        with pytest.raises(CraniumError):
            read_deck(OLD[name], name)
        assert held(bob)[name] == THEN[name]
    assert [*held(bob)["percent"].values()] == ["25%", "50%", "100%"]


def test_the_server_reads_no_spreadsheet_and_a_second_visit_reads_no_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "read", None)  # which leaves a worker's alone
    deck = HEADER + "".join(f"Factoid,What follows {n}?,{n + 1}\n" for n in range(2000))
    (ann := Visitor("play", tmp_path)).send("add deck", name="Sums.csv", content=upload(deck))
    with measured(ann.house.database) as total:
        again = Visitor("play", ann.house, ann.player)
        again.send("new")
        again.play_solo(lambda scene: scene["stage"] == "ready")
    assert total[0] < len(deck)
    assert len(again.guest.room.box) == len(Box()) + 2000
    key = ann.guest.room.decks.own["Sums"].key
    del ann, again
    gc.collect()
    assert key not in decks._in_use


def test_pruning_takes_a_players_decks_and_never_everyones(tmp_path):
    school = add_deck(tmp_path, TEMPLATE.encode(), "school")
    database = Visitor("play", tmp_path, as_released(tmp_path)).house.database
    gone = [entry.kind for entry in prune(database, time.time() + 60, delete=True)]
    assert gone.count("deck") == gone.count("deck cards") == len(OLD)
    assert own_decks(tmp_path).cards == {"school": school}


def test_a_file_is_dealt_as_it_is_edited_until_a_deck_replaces_it(tmp_path, monkeypatch):
    (file := tmp_path / "decks/staff.toml").parent.mkdir()
    for second, word in enumerate(["Ann", "Bob"]):
        file.write_text(TOML.format(word))
        os.utime(file, (second, second))
        kept = own_decks(tmp_path), Visitor("play", tmp_path).guest.room.decks.all["staff"]
        assert kept[0].cards["staff"][0].answer == kept[1].cards[0].answer == word
    with pytest.raises(CraniumError, match="already a deck"):
        add_deck(tmp_path, TEMPLATE.encode(), "Staff")
    with monkeypatch.context() as full:
        full.setitem(LIMITS, "deck cards", LIMITS["deck cards"]._replace(documents=0))
        with pytest.raises(StorageError, match="limit of 0 decks"):
            add_deck(tmp_path, TEMPLATE.encode(), "Staff", replace=True)
    assert file.exists()
    for _ in range(2):
        new = add_deck(tmp_path, TEMPLATE.encode(), "Staff", replace=True)
    assert own_decks(tmp_path) == ({"staff": new}, {})
    decks.remove_deck(tmp_path, "staff")
    assert own_decks(tmp_path) == ({}, {})


def plain_deal(box, character, seed, seen, prefer, **options):
    last_seen, random = {name: index for index, name in enumerate(seen)}, Random(f"deal {seed}")
    deck = [c for c in box if c.activity.character == character and _suits(c, **options)]
    deck, hand = sorted((c for c in deck if c.level != "expert"), key=lambda card: card.id), []
    activities = [activity for activity in ACTIVITIES.values() if activity.character == character]
    random.shuffle(activities)
    for _ in range(3):
        pool = [card for card in deck if card.id not in last_seen]
        pool = [card for card in pool if prefer and card.deck == prefer] or pool
        for card in [*filter(None, map(box.get, seen)), *hand]:  # each goes to the back
            if card.activity.character == character:
                activities.sort(key=lambda activity: activity is card.activity)
        activity = next(a for a in activities if any(c.activity is a for c in pool or deck))
        cards = [card for card in pool or deck if card.activity is activity]
        oldest = sorted(cards, key=lambda card: last_seen.get(card.id, 0))[: len(cards) // 2 + 1]
        hand.append(random.choice(cards if pool else oldest))
        deck.remove(hand[-1])
    return hand


def test_a_deal_is_that_of_a_plain_version():
    box, random = Box(read_deck(TEMPLATE.encode(), "own")), Random(0)
    ids = [card.id for card in box]
    for seed in range(40):
        seen = ["gone", *random.sample(ids, random.choice([0, 500, len(ids) - 4, len(ids)]))]
        options = {name: random.random() < 0.5 for name in ("sound", "pictures", "race")}
        character, prefer = random.choice(list(Character)), random.choice(["", "own"])
        dealt = box.deal(character, seed, 3, seen, prefer=prefer, **options)
        assert dealt == plain_deal(box, character, seed, seen, prefer, **options)
