"""A table game at its desk, over a real database and without a browser."""

import itertools
import random

import pytest
from matches import Visitor, upload

from cranium.agents.skill import Log, fit
from cranium.dashboard.match import match
from cranium.dashboard.table.desk import TableDesk
from cranium.engine import CraniumError, Game

SHORT = {"spaces": 12, "planets": "3; 7"}
BOT = {"bot": "polymaths"}


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "new_seed", itertools.count(7).__next__)
    return Visitor(TableDesk, tmp_path)


def start(host, *teams, **more):
    host.send("leave")
    return host.send("new", setup={"teams": list(teams), **SHORT, **more})


def a_tap(scene, dice):
    turn = scene["turn"]
    people = [seat for seat, bot in enumerate(scene["bots"]) if not bot]
    return dice.choice(
        {
            "spin": [("spin", {})],
            "card": [("club", {}), *(("result", {"right": n}) for n in (0, 1, 1))],
            "answer": [("result", {"right": n}) for n in range(4)],
            "shout": [("shout", {"winner": seat}) for seat in (None, *people)],
        }.get(turn["phase"], [("choose", {"option": c["option"]}) for c in turn["choices"]])
    )


def play(host, dice, until=lambda scene: False):
    while host.stage != "over" and not until(host.scene):
        action, more = a_tap(host.scene, dice)
        host.act(action, **more)
    return host.scene


def but_step(scene):
    return scene | {"step": 0}


@pytest.mark.parametrize("teams", [("A", "B"), ("A", BOT, "B", {"bot": "divas"})])
def test_every_tap_can_be_undone_and_nothing_is_rolled_again(host, teams):
    dice, scenes, taps = random.Random(0), [but_step(start(host, *teams))], []
    while host.stage != "over":
        taps.append(a_tap(host.scene, dice))
        scenes.append(but_step(host.act(taps[-1][0], **taps[-1][1])))
    beliefs = host.advice["beliefs"]
    for scene in reversed(scenes[:-1]):
        assert but_step(host.act("undo")) == scene
    assert not host.scene["undo"]
    assert [but_step(host.act(action, **more)) for action, more in taps] == scenes[1:]
    assert host.advice["beliefs"] == beliefs


@pytest.mark.parametrize(
    ("teams", "first", "reader"),
    [(["A", "B", "C"], 0, 2), (["A", BOT, "C"], 2, 0), (["A", BOT], 0, None)],
)
def test_the_nearest_people_to_the_right_read(host, teams, first, reader):
    scene = start(host, *teams, first=first)
    assert (scene["turn"]["team"], scene["reader"]) == (first, reader)


def test_the_timer_runs_stops_and_runs_out(host):
    start(host, "A", "B", options={"seconds": 90})
    play(host, random.Random(0), lambda scene: scene["stage"] == "ready")
    host.act("start")
    host.wait(30)
    host.act("pause")
    assert host.wait(500)["clock"] == {"limit": 90, "elapsed": 30, "running": False}
    host.act("start")
    assert host.wait(59)["stage"] == "card"
    assert host.wait(2)["stage"] == "time"
    assert host.act("result", right=1)["turns"][0]["marks"] == [True]  # people are the judges


def test_a_bot_shouts_in_a_club_race_and_undo_keeps_its_time(host):
    while True:
        start(host, "A", "B", BOT)
        if play(host, random.Random(1), lambda s: s["turn"]["phase"] == "shout")["turn"]:
            host.act("start")
            if (wait := host.reply.due - host.time) < 60:
                break
    assert host.scene["shouter"] is None
    assert host.wait(wait + 0.001)["shouter"] == 2
    with pytest.raises(CraniumError, match="a bot shouts for itself"):
        host.act("shout", winner=2)
    number = host.scene["turn"]["number"]
    assert host.act("shout", winner=None)["turns"][number - 1]["shouter"] == 2
    host.act("undo")
    host.act("start")
    assert host.reply.due - host.time == pytest.approx(wait, abs=1e-3)


def test_the_evenings_log_is_what_fit_reads(host):
    start(host, "=Owls", "Zoë | co")
    games = []
    for seed in range(2):
        play(host, random.Random(seed))
        with host.desk.database.reading() as documents:
            games.append(Game.from_json(documents.get("table", host.scene["key"])["game"]))
        host.act("again")
    log = host.export("csv").encode()
    assert Log.of(log).races == Log.of(*games).races
    assert set(fit(log).teams) == {"=Owls", "Zoë | co"}


def test_live_odds_only_when_asked_for(host):
    start(host, "A", "B")
    assert host.advice["odds"] is None
    host.send("set", options={"odds": True})
    [[one, other]] = host.advice["odds"]["chances"]
    assert one + other == pytest.approx(1)
    assert (one > other) == (host.scene["turn"]["team"] == 0)


def test_an_exported_game_can_be_imported_and_undone(host):
    start(host, "A", BOT)
    scene, file = play(host, random.Random(2)), host.export("json")
    host.send("leave")
    assert host.send("import", content=upload(file))["turns"] == scene["turns"]
    assert host.act("undo")["winner"] is None


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"teams": ["A"]}, "2 to 4 teams"),
        ({"teams": ["A", "a"]}, "two teams are named"),
        ({"teams": ["A", ""]}, "1 to 40 characters"),
        ({"teams": [BOT, {"bot": "divas"}]}, "at least one must be people"),
        ({"planets": "10, 50"}, "50 is off the board"),
        ({"planets": "ten"}, "Planets: expected spaces"),
        ({"spaces": ""}, "board.spaces"),
        ({"first": 2}, "first"),
        ({"wild": 120}, "wild spins"),
    ],
)
def test_a_bad_setup_is_refused_with_the_cause(host, setup, cause):
    with pytest.raises(CraniumError, match=cause):
        host.send("new", setup={"teams": ["A", "B"]} | setup)
    assert host.send("look")["games"] == []
