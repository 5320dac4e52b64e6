"""A room's rules, without a network."""

import json
from contextlib import suppress

import numpy as np
import pytest
from classes import LOBBY, ROOM, School, hand_of
from hypothesis import given, settings
from hypothesis import strategies as st
from matches import measured, right_answers

from cranium.agents.skill import fit
from cranium.dashboard.classroom import classroom, lobby, register, stored
from cranium.dashboard.classroom.scores import rallies_alike
from cranium.dashboard.classroom.settings import proposed
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms.host import BROKEN
from cranium.dashboard.storage import Database, new_key
from cranium.dashboard.words import percent
from cranium.engine import CraniumError


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "SIMULATED_SECONDS", 0)
    return School(tmp_path)


@pytest.fixture
def ada(school):
    return school.join("Ada")


def refused(words):
    return pytest.raises(CraniumError, match=words)


def test_each_student_has_a_stream_and_the_pool_is_their_sum(school, ada):
    bo, teacher = school.join("Bo"), school.teacher
    school.teach("begin", key="rally", changes={"rate": 0.6})
    school.teach("pace", stage=2)
    for who, count in (ada, 100), (bo, 1000), (ada, 900), (teacher, 10):
        who.send("run", count=count)
    lesson = LESSONS["rally"]()
    own = [lesson.trials(5, stream, 0, count) for stream, count in enumerate((10, 1000, 1000))]
    assert own[1].tolist() != own[2].tolist()
    assert ada["me"]["summary"]["text"] == lesson.summary(own[1])["text"]
    assert teacher["pictures"][1]["counts"] == sum(own).tolist()
    school.teach("remove", number=2)
    assert teacher["pictures"][1]["counts"] == (own[0] + own[1]).tolist()
    assert not any(bo.parts.values())


def test_a_restart_loses_nothing(school, ada):
    school.begin("wild", 2)
    ada.send("predict", value=0.3)
    ada.send("run", count=100)
    school.teach("run", count=10)
    before = {name: part for name, part in ada.parts.items() if name != "returning"}
    school.restart()
    ada.send("join", name="Ada again")
    with refused("that one stands"):
        ada.send("predict", value=0.9)
    assert ada.parts == before
    assert before["pooled"]["count"] == "110 spins"
    assert [entry["name"] for entry in school.teacher["roster"]] == ["Ada"]


@pytest.mark.parametrize("key", LESSONS)
def test_no_screen_holds_the_answer_before_the_reveal(school, ada, key, monkeypatch):
    monkeypatch.setattr(classroom, "SIMULATED", 2)
    teacher = school.teacher
    for stage in range(6):
        school.begin(key, stage)
        if stage:
            ada.send("run", count=1)
        school.teach("rehearse", on=True)
        school.settle(most=1)
        answer = ada.room.activity.lesson.answer()
        for who in ada, teacher:
            text = json.dumps(who.parts, ensure_ascii=False)
            assert (answer["steps"][0]["words"] in text) == (stage >= 4)
            keyed = [name for name, form in who["me"]["forms"].items() if "answers" in form]
            assert keyed == {4: ["predict", "work"], 5: ["predict"]}.get(stage, [])
            marks = text.count('"exact": ') + text.count('"truth": ')
            blanks = text.count('"exact": null') + text.count('"truth": null')
            assert (marks > blanks) == (stage >= 4)
        assert bool(school.table("students")[0]["exact"]) == (stage >= 4)
    sent = "".join(ada.received + teacher.received)
    assert not any(key in sent for who in (ada, teacher) for key in who.visitor[:2])


@pytest.mark.parametrize("key", LESSONS)
def test_no_room_has_the_answer_that_learn_starts_with(key):
    usual = LESSONS[key]()
    for drawn in LESSONS[key].variants:
        assert abs(LESSONS[key](**drawn).exact - usual.exact) > 0.002
    rooms = (stored.StoredRoom("ABCDE", "", seed, 0) for seed in range(6))
    answers = {proposed(room, key, {}).lesson.exact for room in rooms}
    assert len(answers) > 1
    assert usual.exact not in answers


def test_a_new_question_keeps_the_earlier_rounds_for_the_exports(school, ada, monkeypatch):
    seen = {"students": [], "outcomes": []}
    for number, rate in enumerate((0.3, 0.6, 0.8), 1):
        school.teach("begin", key="rally", changes={"rate": rate})
        school.restart()
        ada.send("predict", value=rate)
        school.teach("pace", stage=4)
        ada.send("run", count=100 * number)
        school.restart()
        for name, rows in seen.items():
            rows += [row for row in school.table(name) if row["round"] == str(number)]
            assert school.table(name) == rows
    assert [(row["prediction"], row["trials"], row["exact"]) for row in seen["students"]] == [
        ("0.3", "100", "0.216"),
        ("0.6", "200", "0.648"),
        ("0.8", "300", "0.896"),
    ]
    assert "probability 0.3." in seen["students"][0]["asked"]
    monkeypatch.setattr(stored, "MAX_QUESTIONS", 3)
    with refused("limit of 3 questions"):
        school.teach("begin", key="rally", changes={})
    assert school.table("students") == seen["students"]


def test_new_settings_start_that_lesson_again(school, ada):
    for key in "wild", "rally":
        school.begin(key, 0)
        ada.send("predict", value=0.5)
        school.teach("pace", stage=2)
        ada.send("run", count=10)
    school.restart()
    before = dict(ada.parts)
    changes = {"scenario": "shouters", "rate": "0.9", "character": "word_worm", "team": "Thinkers"}
    preview = school.teach("preview", key="rally", changes=changes)
    usual = LESSONS["rally"]("shouters", team="Thinkers", character="word_worm")
    assert preview["words"] == [usual.question, *usual.givens]  # another deck has its own rate
    for bad, why in [
        ({"rate": 2}, "rate: must be"),
        ({"rate": 1}, "only one path"),
        ({"scenario": "rally.toml"}, "scenario: none is named"),
        ({"lesson": "wild"}, "unknown key"),
    ]:
        with refused(why):
            school.teach("begin", key="rally", changes=bad)
    assert ada.parts == before

    stale = ada.envelope("predict", value=0.9)
    school.teach("begin", key="rally", changes={"scenario": "shouters", "rate": 0.4})
    ada.post(stale)
    assert ada.news["late"]
    school.restart()
    assert ada["me"]["predicting"]
    link = "learn?lesson=rally&scenario=shouters&seed=5&level=16&rate=0.4&view=teacher"
    assert school.teacher["notes"]["link"] == link
    school.teach("pace", stage=4)
    assert ada["working"]["text"] == "35.2%"
    assert [row["trials"] for row in school.table("students")] == ["10", "10", "0"]
    with refused("no activity is named"):
        school.teach("begin", key="rally 0")


@pytest.mark.parametrize(("key", "secret"), [("wild", "wild"), ("scout", "rate")])
def test_a_secret_setting_reaches_no_screen(school, ada, key, secret):
    school.teach("begin", key=key, changes={secret: 0.4321, "scenario": "shouters"})
    preview = school.teach("preview", key=key, changes={})
    assert secret not in [field["key"] for field in preview["fields"]]
    for stage in range(5):
        school.teach("pace", stage=stage)
        for text in map("".join, (ada.received, school.teacher.received)):
            assert any(form in text for form in ("0.4321", "43.21%", "43.2%")) == (stage == 4)
    school.teach("begin", key=key, changes={"scenario": "classroom"})
    assert {secret: float(ada.room.state.settings[key][secret])} in LESSONS[key].variants


def test_only_the_secret_gives_the_teachers_powers(school, ada):
    school.begin("rally", 1)
    others = [school.enter(ROOM, school.code, key) for key in ("", "é", new_key())]
    own_tab = school.join("Teacher’s own", school.teacher.visitor.player)
    before = dict(school.teacher.parts)
    orders = {
        "begin": {"key": "wild"},
        "preview": {"key": "wild", "changes": {}},
        "pace": {"stage": 3},
        "switch": {"name": "locked", "on": True},
        "remove": {"number": 1},
        "move": {"number": 1},
        "rehearse": {"on": True},
        "tally": {"name": "G", "tallies": {"✓✓✓": 5}},
        "export": {"table": "students"},
        "remember": {"on": True},
        "slips": {},
        "level": {"level": 12},
        "assign": {"keys": ["rally"], "due": 0},
        "move deadline": {"keys": [], "due": 0},
        "put away": {"keys": []},
        "look": {"key": "rally"},
        "judge": {"key": "rally", "question": "own 1", "number": 1, "right": True},
        "project": {"key": "rally", "question": "own 1", "number": 1, "on": True},
        "hand in": {"content": ""},
        "copy": {"key": "rally"},
        "load": {"content": ""},
        "drop": {"key": "own1"},
        "delete": {},
    }
    for who in ada, own_tab, *others:
        for action, more in orders.items():
            with refused("only the teacher"):
                who.send(action, **more)
        assert "roster" not in who.parts
    assert school.teacher.parts == before


def test_the_teacher_paces_hides_locks_moves_and_deletes(school, ada):
    school.begin("rally", 0)
    with refused("no more trials"):
        ada.send("run", count=1)
    school.teach("pace", stage=1)
    ada.send("run", count=1000)
    assert ada["pooled"]["count"] == "10 Rallies"
    school.teach("pace", stage=2)
    ada.send("run", count=10_000)
    for name in "anonymous", "locked":
        school.teach("switch", name=name, on=True)
    assert "Ada" not in json.dumps(school.teacher.parts)
    for on in True, False:
        school.teach("move", number=1, on=on)
    for name in "Bo", "Ada":
        with refused("locked"):
            school.join(name)

    school.teach("move", number=1)
    assert school.join("ada")["me"]["summary"]["count"] == "10,000 Rallies"
    assert not any(ada.parts.values())
    with refused("deleted"):
        school.teach("delete")
    with school.database.reading() as documents:
        assert {entry.kind for entry in documents.entries()} == {"receipts"}  # the lobby's


def test_a_cookie_finds_a_teachers_rooms_until_they_are_forgotten(school):
    def rooms(player):
        (visitor := school.enter(LOBBY, player=player)).leave()
        return visitor["rooms"]

    player, secret = school.teacher.visitor[:2]
    phone = school.enter(ROOM, school.code, secret)
    assert (rooms(player), rooms(phone.visitor.player)) == ({school.code: secret}, {})
    phone.send("remember", on=True)
    school.teach("remember", on=False)
    assert (rooms(player), rooms(phone.visitor.player)) == ({}, {school.code: secret})


def test_a_cookie_gets_a_student_back_in_but_joins_no_two_tabs(school, ada):
    school.begin("rally", 2)
    ada.send("run", count=10)
    tab = school.enter(ROOM, school.code, new_key(), ada.visitor.player)
    assert not any(tab.parts.values())
    tab.send("join", name="Bo")
    school.teach("switch", name="locked", on=True)
    school.teach("remove", number=2)
    ada.leave()
    school.restart()
    back = school.enter(ROOM, school.code, new_key(), ada.visitor.player)
    back.send("join", name=back["returning"])
    assert (back["me"]["name"], back["me"]["summary"]["count"]) == ("Ada", "10 Rallies")


def test_nicknames_and_the_size_and_number_of_rooms(school, monkeypatch):
    school.join(" Zoe\u0308\u202e  B ")
    for name, why in ("ZOË b", "already"), ("\u200b ", "1 to 20"), ("x" * 21, "1 to"):
        with refused(why):
            school.join(name)
    monkeypatch.setattr(register, "MAX_STUDENTS", 2)
    school.join("Bo")
    with refused("limit of 2 students"):
        school.join("One too many")
    monkeypatch.setattr(lobby.NEW_ROOMS, "most", 1)
    with refused("limit of 1 new rooms"):
        school.enter(LOBBY).send("open")


def test_an_action_writes_one_student_however_large_the_class(school, ada):
    def written():
        with measured(school.database) as total:
            ada.send("run", count=10)
        return total[0]

    school.begin("rally", 2)
    alone = written()
    school.teach("rehearse", on=True)
    assert written() < 1.2 * alone


def test_what_was_sent_during_a_cut_counts_if_it_fairly_can(school, ada):
    bo = school.join("Bo")
    school.begin("rally", 0)
    early, late = ada.envelope("predict", value=0.5), bo.envelope("predict", value=0.6)
    school.teach("pace", stage=2)
    school.teach("switch", name="paused", on=True)
    ada.post(early)
    for tap in [ada.envelope("run", count=10) for _ in range(30)]:
        ada.post(tap)
    assert (ada["me"]["guess"][1], ada["me"]["summary"]["count"]) == ("50%", "300 Rallies")
    school.teach("pace", stage=5)
    choice = ada.envelope("fill", section="check", key="equally", text="1")
    with refused("arrived after the results"):
        bo.post(late)
    school.teach("pace", stage=2)
    ada.post(choice)
    assert bo["me"]["predicting"]
    counted, too_late = (
        ada.envelope("fill", section="check", key=key, text="0.5") for key in ("two", "some")
    )
    school.teach("begin", key="")
    school.restart()
    ada.post(counted)
    school.teach("begin", key="wild")
    ada.post(too_late)
    assert ada.news["late"]
    assert school.table("students")[0]["questions_answered"] == "2"


def test_a_group_is_typed_in_by_steps_corrected_and_renamed(school, ada):
    school.begin("wild", 0)
    school.teach("tally", name="Back row", guess=0.25, tallies={"Wild": 0})
    assert school.entry("Back row")["done"]
    school.teach("pace", stage=2)
    assert not school.entry("Back row")["done"]
    school.teach("tally", name="back row", tallies={"Wild": 9, "Not wild": 1})
    assert (school.entry("Back row")["guess"], school.entry("Back row")["done"]) == ("25%", True)
    school.teach("tally", number=2, name="Window", tallies={"Wild": 3, "Not wild": 17})
    for bad, why in ({"tallies": {"Wild": -1}}, "Wild: must be from 0"), ({"name": "ada"}, "taken"):
        with refused(why):
            school.teach("tally", **{"number": 2, "name": "W", "tallies": {"Wild": 1}} | bad)
    assert school.teacher.news["box"] == "name"
    assert (ada["pooled"]["count"], ada["pooled"]["text"]) == ("20 spins", "15%")
    assert [(row["student"], row["outcome"], row["count"]) for row in school.table("outcomes")] == [
        ("Window", "Not wild", "17"),
        ("Window", "Wild", "3"),
    ]
    for key, stage in ("wild", 5), ("cards", 1), ("cards", 2):
        school.begin(key, stage)
        if stage == 1:
            school.teach("tally", name="Window", tallies={"Data Head ✓": 1})
        assert school.entry("Window")["done"]


def test_a_half_is_rounded_up_as_the_charts_round_it():
    assert [percent(n / 16) for n in (1, 3, 9, 13)] == ["6.3%", "18.8%", "56.3%", "81.3%"]


def test_slips_differ_and_everybody_is_labelled_in_the_export(school):
    school.join("=1+1")
    school.begin("wild", 2)
    school.teach("tally", name="Back row", tallies={"Wild": 3, "Not wild": 17})
    assert len({tuple(slip) for slip in school.teach("slips")["slips"]}) > 30
    school.teach("rehearse", on=True)
    school.settle()
    rows = school.table("students")
    assert rows[0]["student"] == "'=1+1"
    assert [row["kind"] for row in rows] == ["student", "typed", *["simulated"] * 24]
    assert all(int(row["trials"]) >= 500 for row in rows[2:])
    school.teach("rehearse", on=False)
    assert school.teacher["pooled"]["count"] == "20 spins"


def test_a_read_only_room_is_shown_and_exported_but_not_changed(school, monkeypatch):
    school.begin("cards", 0)
    school.teach("rehearse", on=True)  # they have yet to predict
    school.database.close()
    monkeypatch.setattr(Database, "read_only", True)  # file modes do not bind root
    school.restart()
    assert not school.teacher.host.chores
    with refused("cannot be written to"):
        school.teach("switch", name="locked", on=True)
    assert len(school.table("students")) == 24
    assert not school.teacher["room"]["locked"]


def test_a_room_from_a_newer_release_is_refused(school):
    with school.database.writing() as documents:
        documents.put("room", school.code, documents.get("room", school.code) | {"format": 99})
    school.restart()
    with refused("newer release"):
        school.teacher.outcome()


def test_a_cards_clock_stops_for_a_pause_and_a_dark_phone_and_then_runs_out(school, ada):
    school.begin("cards", 1)
    stops = (
        lambda: [school.teach("switch", name="paused", on=on) for on in (True, False)],
        lambda: ada.send("pause"),
    )
    for count, stop in enumerate(stops, 1):
        ada.send("deal")
        assert "reveal" not in ada["me"]["deal"]["faces"][0]
        school.wait(10)
        stop()
        school.wait(70)
        assert (ada["clock"]["spent"], ada["me"]["deal"]["faces"]) == (10 * count, [])
    ada.send("deal")
    stale = ada.envelope("pass", card=0)
    school.wait(41)
    with refused("already over"):
        ada.send("answer", card=0, text=hand_of(ada)[0].answer)
    ada.send("deal")
    ada.post(stale | {"number": 99})
    assert (ada["me"]["deal"]["marks"], ada["clock"]["running"]) == ([[False]], True)


@pytest.mark.parametrize("mishap", ["nothing more", "restart", "pause", "next step", "forecast"])
def test_an_answer_given_during_a_cut_is_judged_when_it_arrives(school, ada, mishap):
    school.begin("cards", 1)
    ada.send("deal")
    school.wait(40)
    ada.cut_off = True
    answers = [ada.envelope("answer", card=0, text=text) for text in right_answers(*hand_of(ada))]
    school.wait(90)
    if mishap == "restart":
        school.restart()
    if mishap == "pause":
        school.teach("switch", name="paused", on=True)
    if stage := {"next step": 2, "forecast": 3}.get(mishap):
        school.teach("pace", stage=stage)
    for answer in answers:
        ada.post(answer)
    assert ada["clock"] == {"limit": 60, "spent": pytest.approx(40, abs=2), "running": False}
    assert [(row["successes"], row["attempts"]) for row in school.table("cards")] == [("1", "1")]


def rallies(student, pictures):
    hands = []
    for wanted in pictures:
        student.send("deal", pictures=wanted)
        hands.append(hand_of(student))
        for card in range(3):
            student.send("pass", card=card)
    return hands


def has_picture(hand):
    return any(card.activity.picture and not card.described for card in hand)


@pytest.mark.parametrize("pictures", [True, False])
def test_rallies_come_in_threes_with_the_same_activities(school, ada, pictures):
    school.begin("cards", 2)
    hands = rallies(ada, [pictures] * 12)
    with refused("all that this step allows"):
        ada.send("deal")
    kinds = [[card.activity for card in hand] for hand in hands]
    assert kinds[0::3] == kinds[1::3] == kinds[2::3]
    assert len({kind[0].character for kind in kinds}) == 4
    cards = [card for hand in hands for card in hand]
    assert len({card.id for card in cards}) == 36
    assert has_picture(cards) == pictures
    assert not any(card.activity.needs_hearing for card in cards)


def test_words_can_be_chosen_between_rallies_and_are_not_compared_with_pictures(school, ada):
    school.begin("cards", 2)
    hands = rallies(ada, [True, False, False] * 4)
    assert not any(map(has_picture, hands[1::3] + hands[2::3]))
    changed = sum(map(has_picture, hands[0::3]))
    scores = ada.room.activity.scores(ada.room.student(ada.visitor))
    assert changed > 0
    assert len(rallies_alike(scores)) == 4 + changed


@pytest.mark.parametrize("stage", [3, 4])
def test_a_forecast_or_a_test_with_no_cards_says_so(school, ada, stage):
    school.begin("cards", stage)
    for who in ada, school.teacher:
        assert [picture["title"] for picture in who["pictures"]] == ["No cards to go on"]


def test_the_cards_export_fits_to_the_rates_on_the_projector(school):
    school.teach("rehearse", on=True)
    for stage in 1, 2:
        school.begin("cards", stage)
        school.settle()
    school.teach("tally", name="Paper", team=1, tallies={"Data Head ✓": 7, "Data Head ✗": 2})
    fitted = fit(school.teach("export", table="cards")["download"]["text"].encode())
    assert fitted.attempts.sum(axis=2).tolist() == [[48, 216, 0], [57, 216, 0]]
    panels = school.teacher["pictures"][1]["panels"]
    assert np.allclose([panel["values"] for panel in panels], fitted.rates[:, 1])


@pytest.mark.parametrize("place", [("rally", 2), ("rally", 5), ("cards", 1), ("cards", 2)])
def test_any_message_is_obeyed_or_refused(school, ada, place):
    whole, text = (
        st.integers(-2, 5),
        st.sampled_from(["", "G", "rally", "cards", "paused", "two", "✓✓✓"]),
    )
    real = st.floats(allow_nan=False, allow_infinity=False)
    fields = dict.fromkeys(["count", "practice", "card", "team", "number", "stage"], whole)
    fields |= dict.fromkeys(["text", "name", "key", "because", "reason", "passcode"], text)
    fields |= {"value": real, "guess": real, "section": st.sampled_from(["work", "check", "own"])}
    fields |= {"tallies": st.dictionaries(text, whole), "on": st.booleans()}
    fields |= {"changes": st.dictionaries(st.sampled_from(["rate", "x"]), text | real)}
    actions = (
        "predict run fill practise go deal answer pass pause tally pace switch move begin join"
    )
    actions += " preview look copy drop"

    @settings(max_examples=40, deadline=None, derandomize=True, database=None)
    @given(st.sampled_from(actions.split()), st.fixed_dictionaries(fields))
    def survives(action, values):
        for who in ada, school.teacher:
            if (ada["room"]["activity"], ada["room"]["stage"]) != place:
                school.begin(*place)
            with suppress(CraniumError):
                who.send(action, **values)
            assert who.news.get("problem") != BROKEN

    survives()
