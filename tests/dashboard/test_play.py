"""A solo game at its desk, over a real database and without a browser."""

import itertools
import json
import math
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matches import Visitor, upload

from cranium.dashboard.cards import TEMPLATE, add_deck
from cranium.dashboard.match import desk, match
from cranium.dashboard.match.opponents import first_shout
from cranium.dashboard.play.desk import PlayDesk
from cranium.dashboard.storage import StorageError, new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import Card, Character, CraniumError, Game, Shout, Spin

SEED = 1_234_567_890_123


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(match, "new_seed", itertools.count(SEED).__next__)


@pytest.fixture
def ann(tmp_path):
    return Visitor(PlayDesk, tmp_path)


def start(visitor, quick=False, opponents=("boffins",), short=True, **options):
    visitor.send("leave")
    chosen = {"opponents": list(opponents), "short": short, "options": options}
    return visitor.send("new", setup={"quick": quick, "settings": chosen})


def reach(visitor, wanted, **how):
    """Play games until a card is ready of which `wanted(scene)` holds."""
    while True:
        start(visitor, **how)
        if visitor.play_solo(lambda s: s["stage"] == "ready" and wanted(s))["stage"] != "over":
            return visitor.scene


def kind(name, *activities):
    return lambda scene: (
        scene["turn"]["kind"] == name and (not activities or scene["activities"][0] in activities)
    )


GUESSED = kind("Card", "Cloodle", "Sensosketch", "Zooma", "Cameo", "Starstruck", "Zelpuz")


def second_tab(visitor):
    tab = Visitor(PlayDesk, visitor.desk.database.path.parent, visitor.desk.player)
    tab.time = visitor.time
    tab.send("open", game=visitor.scene["key"])
    return tab


@pytest.mark.parametrize("opponents", [["dormice"], ["divas", "copycats", "polymaths"]])
def test_a_whole_game_ends_in_a_review_that_sums_to_its_result(ann, opponents):
    start(ann, opponents=opponents)
    scene = ann.play_solo(knows=lambda card: card.activity.form != "choose")
    advice = ann.advice
    review, parts = advice["review"], advice["review"]["parts"]
    assert review["end"] == (scene["winner"] == 0) == advice["odds"]["chances"][-1][0]
    assert review["start"][0] + sum(p[0] for p in parts.values()) == pytest.approx(review["end"])
    assert parts["performance"][0] != 0
    assert advice["odds"]["label"] == ("Exact" if len(opponents) == 1 else "Estimate")
    assert len(review["turning"]) == 3
    assert ann.act("again")["key"] != scene["key"]


def test_a_quick_game_asks_only_for_choices_and_hints_lose_nothing(ann):
    start(ann, quick=True, short=False, hints=True)
    while ann.stage != "over":
        assert ann.stage == "choose"
        ann.act("choose", option=ann.advice["hints"][0]["option"])
    review = ann.advice["review"]
    assert len(review["choices"]) > 2
    assert review["parts"]["choices"][0] == review["parts"]["performance"][0] == 0
    assert ann.send("leave")["answered"] == 0  # drawn results say nothing of the player


def test_the_server_keeps_the_deadline_and_pause_hides_the_card(ann):
    reach(ann, GUESSED)
    assert "faces" not in ann.wait(500)
    ann.act("start")
    ann.wait(45)
    assert second_tab(ann).scene["clock"] == {"limit": 60, "elapsed": 45, "running": True}
    ann.act("pause")
    assert "faces" not in ann.wait(999)
    with pytest.raises(CraniumError, match="cannot be done now"):
        ann.answer(0)
    ann.act("start")
    assert ann.wait(14.5)["stage"] == "card"
    assert ann.reply.due == ann.time + 0.5
    ann.time += 1
    ann.answer(0)
    assert (ann.stage, ann.scene["faces"][0]["result"]) == ("reveal", "wrong")


@pytest.mark.parametrize(("seconds", "stage"), [(90, "reveal"), (180, "card"), (None, "card")])
def test_longer_limits(ann, seconds, stage):
    reach(ann, GUESSED, seconds=seconds)
    ann.act("start")
    assert ann.wait(89)["stage"] == "card"
    assert ann.wait(90)["stage"] == stage


def test_a_rally_is_three_activities_in_any_order_on_one_clock(ann):
    scene = reach(ann, kind("Turbo Rally"))
    assert len(set(scene["activities"])) == 3
    assert {card.activity.character for card in ann.cards} == {scene["turn"]["character"]}
    ann.act("start")
    for index in (2, 0):
        ann.wait(25)
        ann.answer(index)
    assert [face["result"] for face in ann.wait(10)["faces"]] == ["right", "wrong", "right"]
    assert sum(ann.act("continue")["turns"][scene["turn"]["number"] - 1]["marks"]) == 2


def test_a_bot_shouts_at_its_secret_time_unless_the_player_is_first(ann):
    while True:
        number = reach(ann, kind("Club card"), opponents=["polymaths"])["turn"]["number"]
        ann.act("start")
        wait = ann.reply.due - ann.time
        assert wait >= 5
        if wait < 59:
            break
    assert "shout" not in ann.scene
    assert ann.scene["clock"]["limit"] == 60
    ann.act("answer", card=0, text="my own word for it")
    assert ann.wait(wait - 0.01)["stage"] == "card"
    assert ann.wait(0.02)["shout"] == {"seat": 1, "second": pytest.approx(wait)}
    ann.act("overrule", card=0)  # said in time, and judged wrong
    ann.act("continue")
    ann.play_solo(lambda scene: len(scene["turns"]) >= number)
    assert ann.scene["turns"][number - 1]["shouter"] == 0
    assert "overruled the judge on “my own word for it”" in ann.scene["notes"][str(number)][0]
    assert ann.send("leave")["overruled"] == 1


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
        assert ann.scene["unmet"] == [a for a in ann.scene["activities"] if a not in met]
        for label in ann.scene["unmet"]:
            ann.act("example")
            assert [face["label"] for face in ann.wait(999)["faces"]] == [label]
            ann.answer(0)
            assert (ann.stage, ann.scene["faces"][0]["result"]) == ("example", "right")
            met.append(label)
            assert ann.act("continue")["clock"] is None
        ann.act("start")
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
        ann.act("start")
        sent = json.dumps([ann.screen, ann.advice, ann.export("json")])
        assert str(SEED) not in sent
        for card, face in zip(ann.cards, ann.scene["faces"], strict=True):
            assert card.id not in sent
            assert "reveal" not in face
            if card.art is not None:
                assert f'"{card.answer}"' not in json.dumps(face)
                checked += 1
    assert checked > 3


def test_a_double_click_or_a_stale_tab_changes_nothing(ann):
    reach(ann, GUESSED)
    ann.act("start")
    ann.answer(0)
    stale, step = second_tab(ann), ann.scene["step"]
    after = ann.act("continue")
    assert ann.send("continue", step=step) == stale.act("continue") == after
    assert ann.send("new")["key"] == after["key"]


def test_a_game_resumed_at_every_step_is_the_same_game(tmp_path, monkeypatch):
    ends = []
    for folder, reload in (("stays", False), ("reloads", True)):
        monkeypatch.setattr(match, "new_seed", lambda: SEED)
        visitor = Visitor(PlayDesk, tmp_path / folder)
        start(visitor, opponents=["divas", "boffins"])
        while visitor.stage != "over":
            visitor = second_tab(visitor) if reload else visitor
            step = visitor.scene["step"]
            visitor.play_solo(lambda scene, step=step: scene["step"] != step)
        ends.append((visitor.export("json"), visitor.advice))
    assert ends[0] == ends[1]


def test_bots_learn_the_players_rates(ann):
    start(ann, short=False)
    before = ann.advice["beliefs"][0][0]
    ann.play_solo(knows=lambda card: card.activity.character != Character.DATA_HEAD)
    after = ann.advice["beliefs"][0][0]
    assert after[Character.DATA_HEAD][0] < before[0][0] < after[Character.WORD_WORM][0]


def test_a_restarted_server_pauses_the_card_where_it_was_last_saved(ann, monkeypatch):
    reach(ann, GUESSED)
    ann.act("start")
    ann.time += 20
    face = ann.act("answer", card=0, text="not that")["faces"][0]
    ann.time += 3600
    monkeypatch.setattr(match, "THIS_SERVER", new_key())
    back = second_tab(ann)
    assert (back.stage, back.scene["clock"]["elapsed"]) == ("paused", 20)
    assert back.act("start")["faces"] == [face]


def test_a_turn_that_cannot_be_saved_is_not_played(ann):
    start(ann)
    before = ann.play_solo(lambda scene: scene["stage"] == "spin")
    ann.desk.database._connection.execute(
        "CREATE TEMP TRIGGER stop BEFORE INSERT ON documents BEGIN SELECT RAISE(FAIL, 'no'); END"
    )
    with pytest.raises(StorageError, match="cannot save"):
        ann.act("spin")
    assert ann.send("look") == before


def test_visitors_see_only_their_own(ann, tmp_path):
    key = start(ann)["key"]
    bob = Visitor(PlayDesk, tmp_path)
    assert bob.send("delete", game=key)["games"] == []
    with pytest.raises(CraniumError, match="no game has this link"):
        bob.send("open", game=new_key())
    assert bob.send("open", game=key)["key"] == key  # the link opens that game, and only that
    assert ann.desk.player not in json.dumps(bob.screen) + bob.export("json")
    assert [game["key"] for game in ann.send("leave")["games"]] == [key]
    assert ann.send("delete", game=key)["games"] == []


@pytest.fixture
def exported(ann):
    reach(ann, lambda scene: any(turn["kind"] == "Club card" for turn in scene["turns"]))
    return json.loads(ann.export("json"))


def test_an_exported_game_goes_on_elsewhere(ann, exported, tmp_path):
    bob = Visitor(PlayDesk, tmp_path / "elsewhere")
    scene = bob.send("import", content=upload(json.dumps(exported)))
    assert all(scene[key] == ann.scene[key] for key in ("turns", "turn", "notes", "stage"))
    bob.play_solo()
    review = bob.advice["review"]
    bob.send("import", content=upload([bob.export("json"), bob.send("leave")][0]))
    assert bob.advice["review"] == review


def test_a_damaged_game_is_refused_with_the_cause(ann, exported):
    game, whole = exported["game"], json.dumps(exported)
    damages = {
        "version 1, not 2": {"version": 2},
        "not a game exported": {"format": "other"},
        "for the page 'table'": {"page": "table"},
        "no bot is named 'boffin'": {"bots": [None, "boffin"]},
        "the first team must be the player": {"bots": ["boffins", None]},
        "options.seconds": {"options": {"seconds": -1}},
        "notes": {"notes": {"1": [2]}},
        "details.races": {"details": {"quick": False, "races": {}}},
        "event 1 breaks the rules": {"game": game | {"events": game["events"][1:]}},
        "past the limit": {"game": game | {"events": game["events"][:1] * 10_001}},
    }
    files = {cause: json.dumps(exported | damage) for cause, damage in damages.items()}
    files |= {"not valid JSON": whole[:200], "larger than": whole + " " * 2_000_000}
    games = ann.send("leave")["games"]
    for cause, content in files.items():
        with pytest.raises(CraniumError, match=cause):
            ann.send("import", content=upload(content))
    assert ann.send("look")["games"] == games


def test_a_profile_moves_to_another_machine_and_no_game_counts_twice(ann, tmp_path):
    ann.send("settings", settings={"name": "Zoë"})
    reach(ann, lambda scene: any(turn["kind"] == "Club card" for turn in scene["turns"]))
    key, half = ann.scene["key"], [ann.send("leave"), ann.export("profile")][1]
    ann.send("open", game=key)
    ann.play_solo()
    lobby, whole = ann.send("leave"), ann.export("profile")
    bob = Visitor(PlayDesk, tmp_path / "elsewhere")
    for content in (half, whole, half):
        bob.send("import profile", content=upload(content))
    assert (bob.lobby["rates"], bob.lobby["history"]) == (lobby["rates"], lobby["history"])
    assert bob.lobby["settings"]["name"] == "Zoë"

    saved = json.loads(whole)
    game = saved["games"][0] | {"time": "2020-01-02T03:04:05Z"}
    damages = {
        "game 2: expected a date": {"time": 7},
        "the year": {"time": "0001-01-01"},
        "no more right than tried": {"right": [[999] * 4] * 3},
        "a count for each deck": {"tried": [[1]]},
        "must be from 0": {"tried": [[math.nan] * 4] * 3},
    }
    for cause, damage in damages.items():
        content = json.dumps(saved | {"games": [game, game | damage]})
        with pytest.raises(CraniumError, match=cause):
            bob.send("import profile", content=upload(content))
    assert bob.send("look")["history"] == lobby["history"]
    more = bob.send("import profile", content=upload(json.dumps(saved | {"games": [game]})))
    assert more["history"][1:] == lobby["history"]


def test_a_damaged_shared_deck_is_named_and_the_others_are_dealt(ann, tmp_path):
    add_deck(tmp_path, TEMPLATE.encode(), "good")
    (tmp_path / "decks/old.toml").mkdir()
    [trouble] = ann.send("settings", settings={"deck": "good"})["troubles"]
    assert "cranium cards --remove old" in trouble
    assert str(tmp_path) not in trouble
    reach(ann, kind("Card"))
    assert ann.cards[0].deck == "good"


def test_stored_games_are_limited_and_none_is_deleted_unasked(tmp_path, monkeypatch):
    monkeypatch.setitem(LIMITS, "play", LIMITS["play"]._replace(per_owner=3, count=4))
    monkeypatch.setattr(desk, "LISTED", 2)
    ann, bob = Visitor(PlayDesk, tmp_path), Visitor(PlayDesk, tmp_path)
    unfinished = start(ann)["key"]
    for _ in range(2):
        start(ann, quick=True)
        ann.play_solo()
    saved = ann.export("json")
    with pytest.raises(CraniumError, match="limit of 3 saved games of Play; delete some"):
        ann.act("again")
    assert ann.send("look")["stage"] == "over"
    lobby = ann.send("leave")
    assert (len(lobby["games"]), lobby["saved"], lobby["finished"]) == (2, 3, 2)
    assert ann.send("list more")["games"][2]["key"] == unfinished
    with pytest.raises(CraniumError, match="limit of 3"):
        ann.send("import", content=upload(saved))

    start(bob)
    bob.send("leave")
    bob.send("delete", game=unfinished)  # which is not his, and so makes no room
    with pytest.raises(CraniumError, match="server holds its limit of 4"):
        start(bob)
    assert [game["key"] for game in ann.send("delete finished")["games"]] == [unfinished]
    start(bob)
    start(bob)
    with pytest.raises(CraniumError, match="server holds"):
        start(ann)


def test_one_address_cannot_fill_the_server_with_fresh_cookies(tmp_path, monkeypatch):
    monkeypatch.setattr(desk.NEW_GAMES, "most", 1)
    first, same, other = (Visitor(PlayDesk, tmp_path) for _ in range(3))
    first.desk.address, same.desk.address, other.desk.address = "here", "here", "there"
    start(first)
    with pytest.raises(CraniumError, match="limit of 1 new games"):
        start(same)
    assert same.send("look")["saved"] == 0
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
    step = ((ann.send("look") and ann.scene) or {}).get("step")
    try:
        assert ann.send(action, **more, **({} if step is None else {"step": step}))
    except CraniumError:
        assert ann.send("look").get("step") == step


def test_a_file_with_any_value_spoilt_is_taken_or_refused(ann, exported):
    def spoilt(value):
        yield luck.choice([None, True, -1, 0.5, 10**30, math.nan, "", "\ud800", [], [[]], {}])
        if isinstance(value, dict):
            yield from (value | {key: bad} for key in value for bad in spoilt(value[key]))
        elif isinstance(value, list) and value:
            yield from ([bad, *value[1:]] for bad in spoilt(value[0]))

    luck, taken = Random(0), Counter()
    ann.send("leave")
    files = {"import": exported, "import profile": json.loads(ann.export("profile"))}
    for action, saved in files.items():
        for content in ["[" * 100_000, *map(json.dumps, spoilt(saved))]:
            with suppress(CraniumError):
                ann.send(action, content=upload(content))
                taken[action] += 1
            assert ann.send("leave")["rates"]
    assert taken.keys() == files.keys()
