import itertools
import json
import math
import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from matches import Visitor, measured, upload

from cranium.dashboard.cards.decks import add_deck
from cranium.dashboard.components.query import scenario_in
from cranium.dashboard.match import room
from cranium.dashboard.play import profile_file
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.storage import new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import Character, CraniumError
from cranium.engine.rules import CLUB, MAIN

HEAD, WORM = Character.DATA_HEAD, Character.WORD_WORM
DECK = "Activity,Question,Answer\nFactoid,Who is our cat?,Biscuit\nFactoid,Who is our dog?,Rex\n"
NONE = [[0] * 4] * 3
GAME = {"time": "2020-01-02T03:04:05Z", "right": NONE, "tried": NONE, "overruled": 0}


@pytest.fixture
def ann(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "new_seed", itertools.count().__next__)
    return Visitor("play", tmp_path)


def finale(scene):
    return scene["turn"]["kind"] == "Finale"


def test_games_build_a_profile_that_bots_match_and_the_lab_opens(ann):
    ann.send("settings", settings={"name": "Ann & co", "opponents": ["dormice"], "short": True})
    first, answered = ann.screen["rates"], []
    for _ in range(2):
        ann.send("new")
        ann.play_solo(knows=lambda c: c.activity.character != HEAD or finale(ann.screen))
        mine = [turn for turn in ann.screen["turns"] if turn["team"] == 0]
        answered.append(sum(len(turn["marks"]) for turn in mine))
        lobby = ann.leave()
    assert [sum(game["tried"]) for game in lobby["history"]] == answered
    assert all(game["right"][HEAD] == 3 for game in lobby["history"])
    rates = lobby["rates"]
    assert rates[MAIN][HEAD][0] < rates[MAIN][WORM][0] > first[MAIN][WORM][0]
    assert all(low < value < high for deck in rates for value, low, high in deck)
    assert {bot["chance"] for bot in lobby["bots"]} == {None}  # it does not wait for the solver
    chances = {bot["key"]: bot["chance"] for bot in ann.advice["bots"]}
    assert chances["dormice"] > chances["boffins"] > chances["polymaths"]
    assert chances["copycats"] == pytest.approx(0.5)
    lab = ann.send("settings", settings={"opponents": ["copycats"]})["lab"]
    you, rival = scenario_in(dict(parse_qsl(urlsplit(lab).query))).teams
    assert (you.name, you.main) == ("Ann & co", rival.main)
    assert you.main == pytest.approx([rate[0] for rate in rates[MAIN]], abs=0.001)
    exported = ann.export("profile")
    assert len(json.loads(exported)["games"]) == 2
    assert not any(key in exported for key in (ann.player, lobby["games"][0][0]))


@pytest.mark.parametrize("rival_speed", [0.1, 3])
def test_the_club_rate_does_not_depend_on_how_quick_the_rivals_were(rival_speed):
    profile, luck = Profile(key=""), random.Random(1)
    total = profile.totals["normal"] = profile.total("normal")
    for _ in range(4000):
        mine, theirs = luck.expovariate(-math.log(1 - 0.7)), luck.expovariate(rival_speed)
        total.right[CLUB][0] += mine < min(theirs, 1)
        total.tried[CLUB][0] += min(mine, theirs, 1)
    assert profile.rates("normal")[CLUB, 0, 0] == pytest.approx(0.7, abs=0.03)


def test_a_recovery_link_restores_a_profile_but_asks_before_replacing_one(ann, tmp_path):
    ann.send("settings", settings={"name": "Ann"})
    bob = Visitor("play", tmp_path)
    with pytest.raises(CraniumError, match="no profile here"):
        bob.send("recover", profile=new_key())
    bob.send("recover", profile=ann.player)
    assert bob.reply == {"name": "Ann", "asks": False}
    bob.send("settings", settings={"name": "Bob"})
    assert bob.send("recover", profile=ann.player)["settings"]["name"] == "Bob"
    assert bob.reply == {"name": "Ann", "asks": True}


def test_an_import_keeps_to_the_servers_limit_of_games(ann, monkeypatch):
    monkeypatch.setitem(LIMITS, "tally", LIMITS["tally"]._replace(documents=3))

    def bring(games):
        played = [GAME | {"time": f"{2000 + n}-01-02T03:04:05Z"} for n in range(games)]
        file = json.loads(ann.export("profile")) | {"games": played}
        return ann.send("import profile", content=upload(json.dumps(file)))

    assert [len(bring(games)["history"]) for games in (2, 3, 3)] == [2, 3, 3]
    with pytest.raises(CraniumError, match="limit of 3 games"):
        bring(4)
    assert len(ann.leave()["history"]) == 3


def test_a_click_reads_and_writes_no_more_for_a_long_record(tmp_path, monkeypatch):
    traffic = []
    for games in (20, 2000):
        monkeypatch.setattr(room, "new_seed", lambda: 1)
        ann = Visitor("play", tmp_path / str(games))
        played = [GAME | {"time": f"{2000 + n}-01-02T03:04:05Z"} for n in range(games)]
        file = json.loads(ann.export("profile")) | {"games": played}
        ann.send("import profile", content=upload(json.dumps(file)))
        with measured(ann.house.database) as work:
            ann.send("new")
            ann.play_solo(lambda screen: len(screen["turns"]) > 10)
            ann.leave()
        traffic.append(work[0])
    assert traffic[1] < 1.05 * traffic[0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"name": " "}, "a team needs a name of 1 to 40"),
        ({"name": "boffins"}, "your opponents are the boffins"),
        ({"opponents": []}, "choose 1 to 3"),
        ({"options": {"sound": "no"}}, "options: expected `bool`, got `str`, at `sound`"),
    ],
)
def test_bad_settings_are_refused_whole(ann, settings, cause):
    before = ann.screen
    with pytest.raises(CraniumError, match=cause):
        ann.send("settings", settings={"short": True} | settings)
    assert ann.screen == before


def test_an_uploaded_deck_is_dealt_first_and_only_to_its_owner(ann, tmp_path):
    add_deck(tmp_path, b"activity,answer\nTeam Gnilleps,random", "school")
    with pytest.raises(CraniumError, match="row 3"):
        ann.send("add deck", name="Pets.csv", content=upload(DECK.replace("Rex", "")))
    decks = ann.send("add deck", name="Pets.csv", content=upload(DECK))["decks"]
    assert [tuple(deck.values()) for deck in decks] == [("school", 1, False), ("Pets", 2, True)]
    assert Visitor("play", tmp_path).screen["decks"] == decks[:1]
    with pytest.raises(CraniumError, match="already a deck 'Pets'"):
        ann.send("add deck", name="Pets.xlsx", content=upload(DECK))
    ann.send("new")
    ann.play_solo(lambda scene: scene["stage"] == "ready" and scene["turn"]["character"] == HEAD)
    assert any("our" in face["prompt"] for face in ann.send("start")["faces"])
    key, number = ann.screen["key"], ann.screen["turn"]["number"]
    ann.leave()
    ann.send("remove deck", name="Pets")
    scene = ann.open(key)  # its card has gone, so another is dealt
    assert (scene["stage"], scene["turn"]["number"]) == ("ready", number)
    assert all(ann.cards)


def stored(visitor):
    with visitor.house.database.reading() as documents:
        profile = Profile.load(documents, visitor.player)
        profile.tallies = profile.games(documents)
    return profile


def test_a_profile_carries_settings_decks_and_what_was_seen(ann, tmp_path):
    chosen = {"name": "Ann", "opponents": ["divas"], "short": True, "options": {"seconds": None}}
    ann.send("settings", settings=chosen)
    ann.send("add deck", name="Pets v1.2.csv", content=upload(DECK))
    ann.send("new")
    ann.play_solo(lambda scene: scene["stage"] == "ready" and finale(scene))
    in_play, game = [card.id for card in ann.cards], ann.screen["key"]
    lobby, text, had = ann.leave(), ann.export("profile"), stored(ann)
    secrets = [
        ann.player,
        game,
        *(deck.key for deck in ann.guest.room.decks.own.values()),
        *had.tallies,
        *in_play,
    ]
    assert not any(secret in text for secret in secrets)

    moved = Visitor("play", tmp_path / "elsewhere")
    for news in ("1 new game and 1 new deck", "0 new games and 0 new decks"):
        moved.send("import profile", content=upload(text))
        assert news in moved.reply["news"]
        assert all(moved.screen[key] == lobby[key] for key in ("settings", "decks", "rates"))
        assert stored(moved).seen == had.seen[:-3]
        assert sorted(stored(moved).met) == sorted(had.met)

    bob = Visitor("play", tmp_path)  # who loses nothing of his own
    bob.send("settings", settings={"name": "Bob", "options": {"sound": False}})
    bob.send("add deck", name="Pets v1.2.csv", content=upload(DECK.replace("Rex", "Fido")))
    settings = bob.send("import profile", content=upload(text))["settings"]
    assert (settings["name"], settings["opponents"]) == ("Bob", ["divas"])
    assert (settings["options"]["sound"], settings["options"]["seconds"]) == (False, None)
    assert [deck["name"] for deck in bob.screen["decks"]] == ["Pets v1.2", "Pets v1.2 2"]


def test_decks_that_would_make_the_file_too_large_are_left_out_by_name(ann, tmp_path, monkeypatch):
    ann.send("add deck", name="Lárge.csv", content=upload(DECK + "\n" * 3000))
    ann.send("add deck", name="Small.csv", content=upload(DECK))
    whole = len(ann.export("profile").encode())
    assert not ann.reply["news"]
    for limit in range(whole - 3, whole + 12):
        monkeypatch.setattr(profile_file, "MAX_BYTES", limit)
        assert len(ann.export("profile").encode()) <= limit
    monkeypatch.setattr(profile_file, "MAX_BYTES", whole - 1)
    text, bob = ann.export("profile"), Visitor("play", tmp_path)
    assert "no room for 'Lárge'" in ann.reply["news"]
    bob.send("import profile", content=upload(text))
    assert "no room for 'Lárge'" in bob.reply["news"]
    assert [deck["name"] for deck in bob.screen["decks"]] == ["Small"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 1}, "reads version 2, not 1"),
        ({"version": 3}, "reads version 2, not 3"),
        ({"settings": {"options": {"seconds": 1}}}, "options: invalid enum value 1, at `seconds`"),
        ({"seen": [[]]}, "expected `str`, got `array`, at `seen"),
        ({"own_decks": {"Pets": "?"}}, "invalid base64 encoded string, at `own_decks"),
        ({"own_decks": {"Good": upload(DECK), "Bad": upload(DECK[:-4])}}, "'Bad': row 3"),
        ({"games": [GAME] * 10_001}, "length <= 10000, at `games`"),
    ],
)
def test_a_damaged_profile_is_refused_whole(ann, damage, cause):
    whole, before = json.loads(ann.export("profile")), ann.screen
    with pytest.raises(CraniumError, match=cause):
        ann.send("import profile", content=upload(json.dumps(whole | damage)))
    assert ann.screen == before
