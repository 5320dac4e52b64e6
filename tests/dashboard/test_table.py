"""A table game, over a real database and without a browser."""

import itertools
import random

import pytest
from matches import Visitor, measured, upload

from cranium.agents.skill import Log, fit
from cranium.dashboard.match import room
from cranium.engine import CraniumError

SHORT = {"spaces": "12", "planets": "3; 7"}
BOT = {"bot": "polymaths"}


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "new_seed", itertools.count(7).__next__)
    return Visitor("table", tmp_path)


def start(host, *teams, first=None, **more):
    named = (team if isinstance(team, dict) else {"name": team} for team in teams)
    seats = [{"name": "", "first": seat == first} | team for seat, team in enumerate(named)]
    return host.send("new", form=host.leave()["form"] | {"teams": seats} | SHORT | more)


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
    while host.stage != "over" and not until(host.screen):
        action, more = a_tap(host.screen, dice)
        host.send(action, **more)
    return host.screen


def but_step(scene):
    return scene | {"step": 0, "beliefs": None}


@pytest.mark.parametrize("teams", [("A", "B"), ("A", BOT, "B", {"bot": "divas"})])
def test_every_tap_can_be_undone_and_nothing_is_rolled_again(host, teams):
    dice, scenes, taps = random.Random(0), [but_step(start(host, *teams))], []
    while host.stage != "over":
        taps.append(a_tap(host.screen, dice))
        scenes.append(but_step(host.send(taps[-1][0], **taps[-1][1])))
    beliefs = host.advice["beliefs"]
    for scene in reversed(scenes[:-1]):
        assert but_step(host.send("undo")) == scene
    assert not host.screen["undo"]
    assert [but_step(host.send(action, **more)) for action, more in taps] == scenes[1:]
    assert host.advice["beliefs"] == beliefs


@pytest.mark.parametrize(
    ("teams", "first", "reader"),
    [(["A", "B", "C"], 0, 2), (["A", BOT, "C"], 2, 0), (["A", BOT], 0, None)],
)
def test_the_nearest_people_to_the_right_read(host, teams, first, reader):
    scene = start(host, *teams, first=first)
    assert (scene["turn"]["team"], scene["reader"]) == (first, reader)


def test_the_timer_runs_stops_and_runs_out(host):
    start(host, "A", "B", options={"seconds": 90, "odds": False})
    play(host, random.Random(0), lambda scene: scene["stage"] == "ready")
    host.send("start")
    host.wait(30)
    host.send("pause")
    assert host.wait(99)["clock"] == {"limit": 90, "spent": 30, "running": False}
    host.send("start")
    assert host.wait(59)["stage"] == "card"
    assert host.wait(2)["stage"] == "time"
    assert host.send("result", right=1)["turns"][0]["marks"] == [True]  # people are the judges


def test_a_bot_shouts_in_a_club_race_and_undo_keeps_its_time(host):
    while True:
        start(host, "A", "B", BOT)
        if play(host, random.Random(1), lambda s: s["turn"]["phase"] == "shout")["turn"]:
            host.send("start")
            if (wait := host.guest.room.timer.alarm) < 60:
                break
    assert host.screen["shouter"] is None
    assert host.wait(wait + 0.001)["shouter"] == 2
    with pytest.raises(CraniumError, match="a bot shouts for itself"):
        host.send("shout", winner=2)
    number = host.screen["turn"]["number"]
    assert host.send("shout", winner=None)["turns"][number - 1]["shouter"] == 2
    host.send("undo")
    host.send("start")
    assert host.guest.room.timer.alarm == pytest.approx(wait, abs=1e-3)


def test_the_evenings_log_is_what_fit_reads(host):
    start(host, "=Owls", "Zoë | co")
    games = []
    for seed in range(2):
        play(host, random.Random(seed))
        games.append(host.guest.room.game)
        host.send("again")
    log = host.export("csv").encode()
    assert Log.of(log).races == Log.of(*games).races
    assert set(fit(log).teams) == {"=Owls", "Zoë | co"}


def test_live_odds_only_when_asked_for(host):
    start(host, "A", "B")
    assert host.advice["odds"] is None
    host.send("set", options={"odds": True})
    [start_of_game] = host.advice["graph"]
    [one, *_], [other, *_] = start_of_game["chances"]
    assert one + other == pytest.approx(1)
    assert (one > other) == (host.screen["turn"]["team"] == 0)


def test_an_exported_game_can_be_imported_and_undone(host):
    start(host, "A", BOT)
    scene, file = play(host, random.Random(2)), host.export("json")
    host.leave()
    assert host.send("import", content=upload(file))["turns"] == scene["turns"]
    assert host.send("undo")["winner"] is None


@pytest.mark.parametrize(
    ("teams", "more", "box", "cause"),
    [
        (["A", "a"], {}, "team 1", "two teams are called a"),
        (["A", " "], {}, "team 1", "a team needs a name of 1 to 40 letters"),
        ([BOT, {"bot": "divas"}], {}, "team 0", "one team must be people"),
        ("AB", {"planets": "10, 50"}, "planets", "Planets: .* from 0 to 11, not '50'"),
        ("AB", {"planets": "ten"}, "planets", "Planets: expected spaces"),
        ("AB", {"spaces": ""}, "spaces", "Spaces: expected a whole number from 2 to 200"),
        ("AB", {"lights": "7"}, "lights", "Red lights: .* from 1 to 6"),
        ("AB", {"wild": "120"}, "wild", r"Wild spins \(%\): must be from 0 to 100, not 120"),
    ],
)
def test_a_bad_form_is_refused_with_its_box(host, teams, more, box, cause):
    with pytest.raises(CraniumError, match=cause):
        start(host, *teams, **more)
    assert (host.guest.news["box"], host.screen["games"]) == (box, [])


def test_the_form_remembers_the_last_game(host):
    start(host, "Mum & Zoë", BOT, "Sam", wild="12.5%")
    form = host.leave()["form"]
    assert [(team["name"], team["bot"]) for team in form["teams"]] == [
        ("Mum & Zoë", None),
        ("Polymaths", "polymaths"),
        ("Sam", None),
    ]
    assert (form["spaces"], form["planets"], form["wild"]) == ("12", "3, 7", "12.5")


def test_two_devices_play_again_in_one_game(host):
    last = start(host, "A", "B")["key"]
    play(host, random.Random(0))
    (other := Visitor("table", host.house)).open(last)
    following = other.send("again")["key"]
    assert host.screen["later"] == following
    assert host.send("again")["key"] == following
    assert (host.leave()["saved"], other.leave()["saved"]) == (2, 0)


def test_a_click_costs_no_more_late_in_a_long_game_and_the_game_comes_back_whole(host, tmp_path):
    def miss(turns):
        before = len("".join(host.guest.received))
        with measured(host.house.database) as work:
            for _ in range(turns):
                host.send("spin")
                host.send("result", right=0)
        return work[0], len("".join(host.guest.received)) - before

    start(host, "A", "B", wild="0")
    early, _, late = miss(50), miss(300), miss(50)
    assert all(cost < 1.1 * before for cost, before in zip(late, early, strict=True))
    for _ in range(61):  # back across the edge of a page
        host.send("undo")
    assert Visitor("table", tmp_path).open(host.key) == host.screen
    host.send("delete", game=host.leave()["games"][0][0])
    with host.house.database.reading() as documents:
        assert {entry.kind for entry in documents.entries()} == {"receipts"}  # the lobby's


def test_house_rules_are_played_told_and_kept_for_the_next_game(host):
    rules = host.leave()["form"]["rules"] | {"club_extra_turn": False, "finale_needs": 1}
    assert start(host, "A", "B", first=0, wild="0", rules=rules)["rules"] == rules
    host.send("spin")
    host.send("club")
    assert host.send("shout", winner=None)["turn"]["team"] == 1
    assert host.leave()["form"]["rules"] == rules
    with pytest.raises(CraniumError, match="finale_needs"):
        start(host, "A", "B", rules=rules | {"finale_needs": 4})
