"""A solo game, over a real database and without a browser."""

import itertools
import json
import math
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matches import GUESSED, Visitor, upload

from cranium.dashboard.cards import TEMPLATE, add_deck
from cranium.dashboard.match import lobby as game_lobby
from cranium.dashboard.match import room
from cranium.dashboard.match.race import first_shout
from cranium.dashboard.rooms.host import BROKEN
from cranium.dashboard.storage import new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import Card, Character, CraniumError, Game, Shout, Spin

SEED = 1_234_567_890_123


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(room, "new_seed", itertools.count(SEED).__next__)


@pytest.fixture
def ann(tmp_path):
    return Visitor("play", tmp_path)


def start(visitor, quick=False, opponents=("boffins",), short=True, **options):
    visitor.leave()
    chosen = {"opponents": list(opponents), "short": short, "options": options}
    return visitor.send("new", quick=quick, settings=chosen)


def reach(visitor, wanted, **how):
    """Play games until a card is ready of which `wanted(scene)` holds."""
    while True:
        start(visitor, **how)
        if visitor.play_solo(lambda s: s["stage"] == "ready" and wanted(s))["stage"] != "over":
            return visitor.screen


def kind(name, *activities):
    return lambda scene: (
        scene["turn"]["kind"] == name and (not activities or scene["activities"][0] in activities)
    )


GUESSING = kind("Card", *GUESSED)


def second_tab(visitor):
    (tab := Visitor("play", visitor.house, visitor.player)).open(visitor.key)
    return tab


def restarted(visitor):
    (tab := Visitor("play", visitor.house.database.path.parent, visitor.player)).open(visitor.key)
    return tab


@pytest.mark.parametrize("opponents", [["dormice"], ["divas", "copycats", "polymaths"]])
def test_a_whole_game_ends_in_a_review_that_sums_to_its_result(ann, opponents):
    start(ann, opponents=opponents)
    scene = ann.play_solo(knows=lambda card: card.activity.form != "choose")
    advice = ann.advice
    review, parts = advice["coach"]["review"], advice["coach"]["review"]["parts"]
    assert review["end"] == (scene["winner"] == 0) == advice["graph"][-1]["chances"][0][0]
    assert review["start"][0] + sum(p[0] for p in parts.values()) == pytest.approx(review["end"])
    assert parts["performance"][0] != 0
    assert advice["odds"]["exact"] == (len(opponents) == 1)
    assert len(advice["graph"]) == len(scene["turns"]) + 1
    assert len(review["turning"]) == 3
    assert ann.send("again")["key"] != scene["key"]


def test_a_quick_game_asks_only_for_choices_and_hints_lose_nothing(ann):
    start(ann, quick=True, short=False, hints=True)
    while ann.stage != "over":
        assert ann.stage == "choose"
        ann.send("choose", option=ann.advice["coach"]["hints"][0]["option"])
    review = ann.advice["coach"]["review"]
    assert len(review["choices"]) > 2
    assert review["parts"]["choices"][0] == review["parts"]["performance"][0] == 0
    assert ann.leave()["answered"] == 0  # drawn results say nothing of the player


def test_the_server_keeps_the_deadline_and_pause_hides_the_card(ann):
    reach(ann, GUESSING)
    assert not ann.wait(99)["faces"]
    ann.send("start")
    ann.wait(45)
    assert second_tab(ann).screen["clock"] == {"limit": 60, "spent": 45, "running": True}
    ann.send("pause")
    assert not ann.wait(99)["faces"]
    with pytest.raises(CraniumError, match="clock has stopped"):
        ann.answer(0)
    ann.send("start")
    assert ann.wait(14.5)["stage"] == "card"
    assert ann.guest.host.due == ann.house.now + 0.5
    ann.wait(1)
    ann.answer(0)
    assert (ann.stage, ann.screen["faces"][0]["result"]) == ("reveal", "wrong")


@pytest.mark.parametrize(("seconds", "stage"), [(90, "reveal"), (180, "card"), (None, "card")])
def test_longer_limits(ann, seconds, stage):
    reach(ann, GUESSING, seconds=seconds)
    ann.send("start")
    assert ann.wait(89)["stage"] == "card"
    assert ann.wait(90)["stage"] == stage


def test_a_rally_is_three_activities_in_any_order_on_one_clock(ann):
    scene = reach(ann, kind("Turbo Rally"))
    assert len(set(scene["activities"])) == 3
    assert {card.activity.character for card in ann.cards} == {scene["turn"]["character"]}
    ann.send("start")
    for index in (2, 0):
        ann.wait(25)
        ann.answer(index)
    assert [face["result"] for face in ann.wait(10)["faces"]] == ["right", "wrong", "right"]
    assert sum(ann.send("continue")["turns"][scene["turn"]["number"] - 1]["marks"]) == 2


def test_a_bot_shouts_at_its_secret_time_unless_the_player_is_first(ann):
    while True:
        drawn = kind("Club card", "Cloodle", "Zooma", "Cameo")
        number = reach(ann, drawn, opponents=["polymaths"])["turn"]["number"]
        ann.send("start")
        wait = ann.guest.room.timer.alarm
        assert wait >= 5
        if wait < 59:
            break
    assert ann.screen["shout"] is None
    assert ann.screen["clock"] == {"limit": 60, "spent": 0, "running": True}
    ann.send("answer", card=0, text="my own word for it")
    assert ann.wait(wait - 0.01)["stage"] == "card"
    assert ann.wait(0.02)["shout"] == {"seat": 1, "second": pytest.approx(wait)}
    ann.send("overrule", card=0)  # said in time, and judged wrong
    ann.send("continue")
    ann.play_solo(lambda scene: len(scene["turns"]) >= number)
    assert ann.screen["turns"][number - 1]["shouter"] == 0
    assert (
        "overruled the judge on “my own word for it”" in ann.screen["turns"][number - 1]["notes"][0]
    )
    assert ann.leave()["overruled"] == 1


def test_shouting_times_give_the_chance_models_odds():
    winners, games = Counter(), 4000
    scenario = Game("three-teams").scenario
    for seed in range(games):
        game = Game(scenario, seed)
        for event in (Spin(Character.CREATIVE_CAT, 1), Card(club=True)):
            game.step(event)
        winners[Shout(first_shout(game, range(3)).seat)] += 1
    for shout, chance in game.outcomes().items():
        assert abs(winners[shout] / games - chance) < 4 * math.sqrt(chance / games)


def test_an_activity_has_an_untimed_example_only_the_first_time(ann):
    start(ann, short=False)
    met = []
    while ann.play_solo(lambda scene: scene["stage"] == "ready")["stage"] != "over":
        assert ann.screen["unmet"] == [a for a in ann.screen["activities"] if a not in met]
        for label in ann.screen["unmet"]:
            ann.send("example")
            assert [face["label"] for face in ann.wait(70)["faces"]] == [label]
            ann.answer(0)
            assert (ann.stage, ann.screen["faces"][0]["result"]) == ("example", "right")
            met.append(label)
            assert ann.send("continue")["clock"] is None
        ann.send("start")
    assert len(met) > 10


def test_no_card_repeats_and_options_rule_cards_out(ann):
    dealt = []
    for _ in range(2):
        start(ann, sound=False, pictures=False)
        ann.play_solo(knows=lambda card: not dealt.append(card))
    assert len({card.id for card in dealt}) == len(dealt) > 30
    assert not any(card.activity.needs_hearing or card.art is not None for card in dealt)
    reach(ann, kind("Card", "Humdinger"), sound=True)
    assert ann.send("set", options={"sound": False})["activities"] != ["Humdinger"]


def test_the_browser_is_sent_no_seed_and_no_answer(ann):
    checked = 0
    start(ann, short=False)
    while ann.play_solo(lambda scene: scene["stage"] == "ready")["stage"] != "over":
        ann.send("start")
        sent = ann.advice and ann.export("json") and "".join(ann.guest.received)
        assert str(SEED) not in sent
        for card, face in zip(ann.cards, ann.screen["faces"], strict=True):
            assert card.id not in sent
            assert "reveal" not in face
            if card.art is not None:
                assert f'"{card.answer}"' not in json.dumps([*face.values()])
                checked += 1
    assert checked > 3


def test_a_double_click_or_a_stale_tab_changes_nothing(ann):
    reach(ann, GUESSING)
    ann.send("start")
    ann.answer(0)
    tab, step = second_tab(ann), ann.screen["step"]
    after = ann.send("continue")
    assert ann.send("continue", step=step) == tab.send("continue", step=step) == after


def test_a_game_resumed_at_every_step_is_the_same_game(tmp_path, monkeypatch):
    ends = []
    for folder, reload in (("stays", False), ("reloads", True)):
        monkeypatch.setattr(room, "new_seed", lambda: SEED)
        visitor = Visitor("play", tmp_path / folder)
        start(visitor, opponents=["divas", "boffins"])
        while visitor.stage != "over":
            visitor = restarted(visitor) if reload else visitor
            step = visitor.screen["step"]
            visitor.play_solo(lambda scene, step=step: scene["step"] != step)
        ends.append((visitor.export("json"), visitor.advice | {"key": ""}))
    assert ends[0] == ends[1]


def test_bots_learn_the_players_rates(ann):
    start(ann, short=False)
    before = ann.advice["beliefs"]["1"][0][0]
    ann.play_solo(knows=lambda card: card.activity.character != Character.DATA_HEAD)
    after = ann.advice["beliefs"]["1"][0][0]
    assert after[Character.DATA_HEAD][0] < before[0][0] < after[Character.WORD_WORM][0]


def test_a_restarted_server_gives_back_no_time_and_takes_none(ann):
    reach(ann, GUESSING)
    ann.send("start")
    ann.send("answer", card=0, text="not that")
    faces = ann.wait(40)["faces"]
    back = restarted(ann)
    assert (back.stage, back.screen["clock"]["spent"]) == ("card", 40)
    assert back.screen["faces"] == faces


def test_leaving_during_a_card_misses_nothing(ann):
    key = reach(ann, GUESSING)["key"]
    ann.send("start")
    ann.wait(10)
    answered = ann.leave()["answered"]
    assert ann.wait(90)["answered"] == answered
    assert ann.open(key)["clock"]["spent"] == 10
    ann.answer(0)
    assert ann.screen["faces"][0]["result"] == "right"


def test_a_refused_guess_can_be_overruled_while_the_card_is_open(ann):
    reach(ann, GUESSING)
    assert not ann.send("start")["faces"][0]["can_overrule"]
    assert ann.send("answer", card=0, text="my word")["faces"][0]["can_overrule"]
    assert (ann.send("overrule", card=0)["faces"][0]["result"], ann.stage) == ("right", "reveal")


def test_a_change_in_an_old_game_leaves_the_lobbys_other_options(ann):
    key = start(ann)["key"]
    ann.leave()
    ann.send("settings", settings={"options": {"seconds": 180, "pictures": False}})
    ann.open(key)
    ann.send("set", options={"sound": False})
    options = ann.leave()["settings"]["options"]
    assert (options["seconds"], options["pictures"], options["sound"]) == (180, False, False)


def test_a_turn_that_cannot_be_saved_is_not_played(ann):
    start(ann)
    before = ann.play_solo(lambda scene: scene["stage"] == "spin")
    ann.house.database._connection.execute(
        "CREATE TEMP TRIGGER stop BEFORE INSERT ON documents BEGIN SELECT RAISE(FAIL, 'no'); END"
    )
    with pytest.raises(CraniumError, match="cannot save"):
        ann.send("spin")
    assert restarted(ann).screen == before


def test_visitors_see_only_their_own(ann, tmp_path):
    key = start(ann)["key"]
    bob = Visitor("play", tmp_path)
    assert bob.send("delete", game=key)["games"] == []
    with pytest.raises(CraniumError, match="no game has this link"):
        bob.open(new_key())
    assert bob.open(key)["key"] == key  # the link opens that game, and only that
    assert ann.player not in json.dumps(bob.screen) + bob.export("json")
    assert [key for key, _ in ann.leave()["games"]] == [key]
    assert ann.send("delete", game=key)["games"] == []


@pytest.fixture
def exported(ann):
    reach(ann, lambda scene: any(turn["kind"] == "Club card" for turn in scene["turns"]))
    return json.loads(ann.export("json"))


def test_an_exported_game_goes_on_elsewhere(ann, exported, tmp_path):
    bob = Visitor("play", tmp_path / "elsewhere")
    scene = bob.send("import", content=upload(json.dumps(exported)))
    assert all(scene[key] == ann.screen[key] for key in ("turns", "turn", "stage"))
    bob.play_solo()
    review = bob.advice["coach"]["review"]
    bob.send("import", content=upload([bob.export("json"), bob.leave()][0]))
    assert bob.advice["coach"]["review"] == review


def test_a_damaged_game_is_refused_with_the_cause(ann, exported):
    game, whole = exported["game"], json.dumps(exported)
    damages = {
        "version 1, not 2": {"version": 2},
        "not a game exported": {"format": "other"},
        "for the page 'table'": {"page": "table"},
        "no bot is named 'boffin'": {"bots": [None, "boffin"]},
        "the first team must be the player": {"bots": ["boffins", None]},
        "at `options.seconds`": {"options": {"seconds": -1}},
        "notes": {"notes": {"1": [2]}},
        "details.races": {"details": {"quick": False, "races": {}}},
        "event 1 breaks the rules": {"game": game | {"events": game["events"][1:]}},
        "past the limit": {"game": game | {"events": game["events"][:1] * 10_001}},
    }
    files = {cause: json.dumps(exported | damage) for cause, damage in damages.items()}
    files |= {"not valid JSON": whole[:200], "larger than": whole + " " * 2_000_000}
    games = ann.leave()["games"]
    for cause, content in files.items():
        with pytest.raises(CraniumError, match=cause):
            ann.send("import", content=upload(content))
    assert ann.screen["games"] == games


def test_a_profile_moves_to_another_machine_and_no_game_counts_twice(ann, tmp_path):
    ann.send("settings", settings={"name": "Zoë"})
    reach(ann, lambda scene: any(turn["kind"] == "Club card" for turn in scene["turns"]))
    key, half = ann.key, [ann.leave(), ann.export("profile")][1]
    ann.open(key)
    ann.play_solo()
    lobby, whole = ann.leave(), ann.export("profile")
    bob = Visitor("play", tmp_path / "elsewhere")
    for content in (half, whole, half):
        bob.send("import profile", content=upload(content))
    assert (bob.screen["rates"], bob.screen["history"]) == (lobby["rates"], lobby["history"])
    assert bob.screen["settings"]["name"] == "Zoë"

    saved = json.loads(whole)
    game = saved["games"][0] | {"time": "2020-01-02T03:04:05Z"}
    damages = {
        r"expected `datetime`, got `int`, at `games\[1\].time`": {"time": 7},
        "the year": {"time": "0001-01-01T00:00:00Z"},
        "no more right than tried": {"right": [[999] * 4] * 3},
        "length >= 3": {"tried": [[1]]},
        ">= 0": {"tried": [[-1] * 4] * 3},
    }
    for cause, damage in damages.items():
        content = json.dumps(saved | {"games": [game, game | damage]})
        with pytest.raises(CraniumError, match=cause):
            bob.send("import profile", content=upload(content))
    assert bob.screen["history"] == lobby["history"]
    more = bob.send("import profile", content=upload(json.dumps(saved | {"games": [game]})))
    assert more["history"][1:] == lobby["history"]


def test_a_damaged_shared_deck_is_named_and_the_others_are_dealt(ann, tmp_path):
    add_deck(tmp_path, TEMPLATE.encode(), "good")
    (tmp_path / "decks/old.toml").mkdir(parents=True)
    [trouble] = ann.send("settings", settings={"deck": "good"})["troubles"]
    assert "cranium cards --remove old" in trouble
    assert str(tmp_path) not in trouble
    reach(ann, kind("Card"))
    assert ann.cards[0].deck == "good"


def test_stored_games_are_limited_and_none_is_deleted_unasked(tmp_path, monkeypatch):
    monkeypatch.setitem(LIMITS, "play", LIMITS["play"]._replace(per_owner=3, documents=4))
    monkeypatch.setattr(game_lobby, "LISTED", 2)
    ann, bob = Visitor("play", tmp_path), Visitor("play", tmp_path)
    unfinished = start(ann)["key"]
    for _ in range(2):
        start(ann, quick=True)
        ann.play_solo()
    saved = ann.export("json")
    with pytest.raises(CraniumError, match="limit of 3 saved games of Play; delete some"):
        ann.send("again")
    assert ann.screen["stage"] == "over"
    lobby = ann.leave()
    assert (len(lobby["games"]), lobby["saved"], lobby["finished"]) == (2, 3, 2)
    assert ann.send("list more")["games"][2][0] == unfinished
    with pytest.raises(CraniumError, match="limit of 3"):
        ann.send("import", content=upload(saved))

    start(bob)
    bob.leave()
    bob.send("delete", game=unfinished)  # which is not his, and so makes no room
    with pytest.raises(CraniumError, match="server holds its limit of 4"):
        start(bob)
    assert [key for key, _ in ann.send("delete finished")["games"]] == [unfinished]
    start(bob)
    start(bob)
    with pytest.raises(CraniumError, match="server holds"):
        start(ann)


def test_one_address_cannot_fill_the_server_with_fresh_cookies(tmp_path, monkeypatch):
    monkeypatch.setattr(room.NEW_GAMES, "most", 1)
    first, same, other = (Visitor("play", tmp_path) for _ in range(3))
    first.house.address = same.house.address
    start(first)
    with pytest.raises(CraniumError, match="limit of 1 new games"):
        start(same)
    assert same.screen["saved"] == 0
    assert start(other)["key"]


ACTIONS = "new again import open leave delete set spin choose example start pause answer pass"
ACTIONS += " overrule continue settings recover export"
FIELDS = "setup settings options option card text game content name profile form opponents seconds"
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.floats() | st.text(max_size=5),
    lambda junk: (
        st.lists(junk, max_size=2)
        | st.dictionaries(st.sampled_from(FIELDS.split()), junk, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
@given(st.sampled_from(ACTIONS.split()), st.dictionaries(st.sampled_from(FIELDS.split()), JUNK))
def test_any_message_is_answered_or_refused(ann, action, more):
    if action in ("open", "leave"):
        ann.leave() if action == "leave" else start(ann)
    before = ann.screen
    try:
        assert ann.send(action, **more)
    except CraniumError as problem:
        assert (str(problem) != BROKEN, ann.screen) == (True, before)  # noqa: PT017 (or no error)


def test_a_file_with_any_value_spoilt_is_taken_or_refused(ann, exported, caplog):
    def spoilt(value):
        yield luck.choice([None, True, -1, 0.5, 10**30, math.nan, "", "\ud800", [], [[]], {}])
        if isinstance(value, dict):
            yield from (value | {key: bad} for key in value for bad in spoilt(value[key]))
        elif isinstance(value, list) and value:
            yield from ([bad, *value[1:]] for bad in spoilt(value[0]))

    luck, taken = Random(0), Counter()
    ann.leave()
    files = {"import": exported, "import profile": json.loads(ann.export("profile"))}
    for action, saved in files.items():
        for content in ["[" * 100_000, *map(json.dumps, spoilt(saved))]:
            with suppress(CraniumError):
                ann.send(action, content=upload(content))
                taken[action] += 1
            assert not caplog.records
            assert ann.leave()["rates"]
    assert taken.keys() == files.keys()
