"""Whatever the release daf67e3 stored still opens, shows what it showed then, and can go on.

Only the functions above the tests know the dashboard's insides. A redesign rewrites those, and
leaves the tests, the files in `released/` and their recorded facts alone.
"""

import csv
import gzip
import io
import json
import shutil
import sys
from base64 import b64encode
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from guests import House
from marked import printed as figures
from matches import Visitor

from cranium.agents import AGENTS, Bot, Briefing, Seen, View, rerun, simulate, solve
from cranium.agents.running.sources import unpacked
from cranium.cli import main
from cranium.dashboard.classroom.classroom import Classroom
from cranium.dashboard.components.query import scenario_in
from cranium.engine import CraniumError, Game, Position, Scenario

RELEASED = Path(__file__).parent / "released"
FACTS = json.loads((RELEASED / "facts.json").read_text(encoding="utf-8"))
DATA = Path("data")


def at_page(page, player=None):
    """Somebody in the lobby of `/play` or `/table`, with `player` in their cookie."""
    return Visitor(page, DATA, player)


def open_game(page, key):
    (visitor := at_page(page)).open(key)
    return visitor


def upload(visitor, what, file):
    """`what` is a game, a profile or a deck."""
    action = {"game": "import", "profile": "import profile", "deck": "add deck"}[what]
    visitor.send(action, name=file.name, content=b64encode(file.read_bytes()).decode())
    return visitor


def game_shown(visitor):
    scene = visitor.screen
    turn, clock = scene["turn"] or {}, scene["clock"] or {}
    game = Game.from_json(json.dumps(json.loads(visitor.export("json"))["game"]))
    return {
        "names": scene["names"],
        "stage": scene["stage"],
        "options": scene["options"],
        "turns": len(scene["turns"]),
        "places": list(game.position.places),
        "team": turn.get("team"),
        "choices": [choice["label"] for choice in turn.get("choices", [])],
        "winner": scene["winner"],
        "notes": json.loads(visitor.export("json"))["notes"],
        "seconds left": clock.get("limit") and clock["limit"] - clock["spent"],
        "log": [list(row.values()) for row in rows(visitor.export("csv"))],
    }


def cards_shown(visitor):
    """The cards of `/play`, once a paused clock has been started again."""
    if visitor.stage == "paused":
        visitor.send("start")
    faces = visitor.screen.get("faces", [])
    held = visitor.cards[-len(faces) :] if faces else []
    return [_card(face) | {"answer": card.answer} for face, card in zip(faces, held, strict=True)]


def _card(face):
    return {key: face[key] for key in ("activity", "prompt", "said", "result")}


def answer_rightly(visitor):
    for index, card in enumerate(cards_shown(visitor)):
        if card["result"] == "open":
            visitor.answer(index)


def play_a_turn(page, visitor):
    turns = len(visitor.screen["turns"])
    while len(visitor.screen["turns"]) == turns:
        if visitor.stage == "choose":
            visitor.send("choose", option=visitor.screen["turn"]["choices"][0]["option"])
        elif visitor.stage == "spin":
            visitor.send("spin")
        elif page == "table" and visitor.screen["turn"]["kind"] == "Club card":
            visitor.send("shout", winner=0)
        elif page == "table":
            visitor.send("result", right=1)
        elif visitor.stage in ("card", "paused"):
            answer_rightly(visitor)
        else:
            visitor.send("start" if visitor.stage == "ready" else "continue")


def games_listed(visitor):
    """The keys, the last played first."""
    return [key for key, _ in visitor.screen["games"]]


def profile_shown(visitor):
    lobby = visitor.screen
    return {key: lobby[key] for key in ("settings", "rates", "answered", "overruled")} | {
        "history": [[game["right"], game["tried"]] for game in lobby["history"]],
        "decks": {deck["name"]: deck["cards"] for deck in lobby["decks"] if deck["own"]},
    }


_house = cache(House)


def in_room(code, key, action=None, **more):
    """One message from the holder of `key`, obeyed and saved. Gives their screen."""
    guest = _house(DATA.absolute()).enter(Classroom, code, key)
    reply = action and guest.send(action, **more)
    return guest.parts | (reply or {})


def room_shown(code, secret, tables):
    screen = in_room(code, secret)
    switches = "activity", "stage", "paused", "locked", "anonymous"
    room = screen["room"]
    if room["prompts"]:  # counted as the release did, which had no step to work it out
        names = [prompt["name"] for prompt in room["prompts"]]
        room["stage"] = [n for n in names if n != "Work it out"].index(names[room["stage"]])
    return {key: room[key] for key in switches} | {
        "roster": [[entry["name"], entry["kind"], entry["seat"]] for entry in screen["roster"]],
        "pooled": screen["pooled"] and screen["pooled"]["count"],
        "exports": {
            table: rows(in_room(code, secret, "export", table=table)["download"]["text"])
            for table in tables
        },
    }


def hand_shown(code, key):
    """A student's real cards, once they have asked to go on."""
    screen = in_room(code, key, "deal")
    deal, number = screen["me"]["deal"], int(screen["step"].split()[-1])
    hand = {"hand": number, "marks": deal["marks"], "cards": list(map(_card, deal["faces"]))}
    return hand, screen["clock"]["spent"]


def scenario_linked(link):
    return scenario_in(dict(parse_qsl(urlsplit(link).query)))


# Nothing below knows the dashboard's insides.


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


def rows(text):
    def value(cell):
        try:
            return float(cell)
        except ValueError:
            return cell

    table = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    return [{column: value(cell) for column, cell in row.items()} for row in table]


def assert_holds(now, then, where="facts"):
    """All that was shown then is shown now. There may be more keys, and numbers may be rounded."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key in then:
            assert_holds(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    elif where.endswith(".asked"):  # a lesson may be reworded, but it keeps its figures
        assert set(figures(then)) <= set(figures(now)), where
    else:
        assert now == (pytest.approx(then, abs=1e-3) if isinstance(then, float) else then), where


def printed(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", FACTS["games"])
def test_a_stored_game_is_where_it_was_left_and_goes_on(name):
    then = FACTS["games"][name]
    page, key = then["page"], then["key"]
    visitor = open_game(page, key)
    assert_holds(game_shown(visitor), then["shown"])
    assert_holds(cards_shown(visitor), then["cards"])
    if then["shown"]["winner"] is None:
        play_a_turn(page, visitor)
        assert game_shown(open_game(page, key))["turns"] > then["shown"]["turns"]


@pytest.mark.parametrize("name", FACTS["players"])
def test_a_cookie_still_finds_its_profile_and_games(name):
    then = FACTS["players"][name]
    assert_holds(profile_shown(at_page("play", then["key"])), then["profile"])
    for page in ("play", "table"):
        assert games_listed(at_page(page, then["key"])) == then[page]


@pytest.mark.parametrize("name", FACTS["rooms"])
def test_a_room_has_its_class_and_results_and_goes_on(name):
    then = FACTS["rooms"][name]
    code, secret = then["code"], then["secret"]
    assert_holds(room_shown(code, secret, then["shown"]["exports"]), then["shown"])
    for nickname, key in then["students"].items():
        assert in_room(code, key)["me"]["name"] == nickname
    if (activity := then["shown"]["activity"]) not in ("", "cards"):
        in_room(code, secret, "pace", stage=2)
        in_room(code, then["students"]["Ada"], "run", count=7)
        before, after = (
            [row["trials"] for row in shown["exports"]["students"] if row["activity"] == activity]
            for shown in (then["shown"], room_shown(code, secret, ["students"]))
        )
        assert sum(after) == sum(before) + 7


def test_the_outcomes_that_the_release_failed_to_export_add_up_to_its_trials():
    then = FACTS["rooms"]["waiting, step 3"]
    outcomes = room_shown(then["code"], then["secret"], ["outcomes"])["exports"]["outcomes"]
    trials = sum(row["trials"] for row in then["shown"]["exports"]["students"])
    assert sum(row["count"] for row in outcomes) == trials


@pytest.mark.parametrize("name", FACTS["hands"])
def test_a_student_in_mid_deal_has_the_same_cards_and_time(name):
    then = FACTS["hands"][name]
    hand, elapsed = hand_shown(then["code"], then["key"])
    assert_holds(hand, then["shown"])
    assert then["elapsed"] <= elapsed < 60
    for card in range(len(hand["cards"])):
        screen = in_room(then["code"], then["key"], "pass", hand=hand["hand"], card=card)
    assert len(screen["me"]["deal"]["marks"]) == len(hand["marks"]) + 1


def test_the_rooms_are_listed_with_their_teachers_links(capsys):
    links = {one["link"] for one in printed(capsys, "rooms", "--data-dir", "data")["rooms"]}
    assert links == {
        f"http://localhost:5006/class?room={one['code']}#{one['secret']}"
        for one in FACTS["rooms"].values()
    }


@pytest.mark.parametrize("file", FACTS["exports"])
def test_an_exported_game_is_imported_and_goes_on(file):
    then = FACTS["exports"][file]
    visitor = upload(at_page(then["page"]), "game", Path(file))
    assert_holds(game_shown(visitor), then["shown"])
    if then["shown"]["winner"] is None:
        play_a_turn(then["page"], visitor)
        assert game_shown(visitor)["turns"] > then["shown"]["turns"]


def test_a_profile_file_is_imported():
    visitor = upload(at_page("play"), "profile", Path("exports/cranium-profile.json"))
    assert_holds(profile_shown(visitor), FACTS["profile file"])


@pytest.mark.parametrize("file", FACTS["decks"])
def test_a_deck_file_is_read_by_the_page_and_the_command(file, capsys):
    visitor, cards = upload(at_page("play"), "deck", Path(file)), FACTS["decks"][file]
    assert list(profile_shown(visitor)["decks"].values()) == [cards]
    added = printed(capsys, "cards", "--add", file, "--name", "new", "--data-dir", "data")
    assert added["decks"] == FACTS["data folder's decks"] | {"new": cards}


@pytest.mark.parametrize("file", FACTS["logs"])
def test_an_exported_log_is_fitted(file):
    assert main(["fit", file, "--save", "fitted.toml"]) == 0
    assert list(Scenario.load("fitted.toml").names) == FACTS["logs"][file]


def test_a_saved_game_replays():
    game = Game.load("saved-game.json")
    shown = [game.winner, game.turns_played, list(game.position.places)]
    assert shown == FACTS["saved game"]


@pytest.mark.parametrize("folder", FACTS["runs"])
def test_a_finished_run_is_read_with_the_results_that_it_had(folder):
    if "notebook" in folder and sys.version_info[:2] != (3, 11):
        pytest.skip("a pickled class needs the Python that pickled it")
    result = rerun(folder, trust="notebook" in folder)
    figures = [x for row in result.rows() for x in row.values() if isinstance(x, int | float)]
    assert result.done == 1
    for figure in FACTS["runs"][folder]:
        assert np.isclose(figures, figure).any()


def test_whatever_a_notebooks_bot_held_is_unpickled_although_its_module_has_moved():
    held = unpacked(gzip.decompress(Path("notebook-objects.pickle.gz").read_bytes()))
    solution, facts = held["solution"], held["facts"]
    assert held["names"] == [Bot, Briefing, Seen, View, simulate, solve]
    assert {name: type(agent.bot) for name, agent in held["agents"].items()}.items() <= {
        name: type(agent.bot) for name, agent in AGENTS.items()
    }.items()
    assert held["module"].Greedy is type(AGENTS["greedy"].bot)
    assert solution.win_probability == facts["win_probability"]
    assert solution.chances(Position((1, 2), 0)) == facts["chances"]
    assert held["simulation"].wins == facts["wins"]
    assert held["comparison"].agents == ["tactician", "random"]
    assert held["card"].sentences()


def test_an_interrupted_run_is_finished_alike_or_refused_and_left_alone():
    folder = Path("runs/interrupted")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    try:
        rates = [row["win_rate"] for row in rerun(folder).rows()[:2]]
    except CraniumError as refusal:
        assert "cranium-lab" in str(refusal)  # noqa: PT017 (either outcome is right)
        assert {file: file.read_bytes() for file in folder.iterdir()} == before
    else:
        assert rates == FACTS["interrupted run, once finished"]


def test_a_strategy_card_wins_as_often_as_it_did():
    chance = solve("rally-specialists", ["card.py:Card", "greedy"]).win_probability[0]
    assert chance == pytest.approx(FACTS["strategy card"], abs=1e-9)


@pytest.mark.parametrize("file", FACTS["scenarios"])
def test_a_scenario_file_and_its_packed_link_are_the_scenario_that_they_were(file):
    then = FACTS["scenarios"][file]
    for scenario in Scenario.load(file), scenario_linked(then["link"]):
        assert_holds(json.loads(json.dumps(scenario.to_dict())), then["scenario"])
