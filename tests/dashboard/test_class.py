"""A room's rules, without a network."""

import csv
import io
import json
import secrets

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cranium.agents.skill import fit
from cranium.dashboard.cards import Box
from cranium.dashboard.classroom import real_cards
from cranium.dashboard.classroom import room as stored
from cranium.dashboard.classroom.classroom import MAX_STUDENTS, Classroom, Visitor
from cranium.dashboard.classroom.screens import Screens
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.storage import Database, new_key
from cranium.engine import CraniumError


class Bench:
    def __init__(self, folder):
        self.database = Database(folder)
        with self.database.writing() as documents:
            self.classroom = Classroom(stored.open_room(documents), [])
        self.classroom.room.seed = 5
        self.teacher = Visitor(self.classroom.room.secret, True)

    def do(self, who, action, **more):
        room = self.classroom.room
        now = {"activity": room.activity, "round": room.rounds.get(room.activity, 0)}
        return self.classroom.obey(who, {"do": action, "id": secrets.token_hex(6)} | now | more)

    def teach(self, action, **more):
        return self.do(self.teacher, action, **more)

    def join(self, name):
        self.do(who := Visitor(new_key(), False), "join", name=name)
        return who

    def begin(self, key, stage):
        self.teach("begin", key=key)
        self.teach("pace", stage=stage)

    def screen(self, who):
        screens = Screens(self.classroom, ())
        return {k: json.loads(v) for k, v in (screens.shared(who) | screens.own(who)).items()}

    def table(self, name):
        text = self.teach("export", table=name)["download"]["text"]
        return list(csv.DictReader(io.StringIO(text)))

    def restart(self):
        with self.database.writing() as documents:
            self.classroom.save(documents)
        with Database(self.database.path.parent).reading() as documents:
            room = stored.find_room(documents, self.classroom.room.code)
            self.classroom = room and Classroom(room, stored.students_of(documents, room))

    def hand(self, who):
        return [Box().get(c) for c in self.classroom.student(who).work["cards"].hand["cards"]]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(real_cards, "time", type("Time", (), {"time": lambda: now[0]}))
    return now


def test_each_student_has_a_stream_and_the_pool_is_their_sum(bench):
    ada, bo = bench.join("Ada"), bench.join("Bo")
    bench.teach("begin", key="rally", changes={"rate": 0.6})
    bench.teach("pace", stage=2)
    for who, count in (ada, 100), (bo, 1000), (ada, 900), (bench.teacher, 10):
        bench.do(who, "run", count=count)
    lesson = LESSONS["rally"]()
    own = [lesson.trials(5, stream, 0, count) for stream, count in enumerate((10, 1000, 1000))]
    assert own[1].tolist() != own[2].tolist()
    assert bench.screen(ada)["me"]["summary"]["text"] == lesson.summary(own[1])["text"]
    assert bench.screen(bench.teacher)["pictures"][1]["counts"] == sum(own).tolist()
    bench.teach("remove", number=2)
    assert bench.screen(bench.teacher)["pictures"][1]["counts"] == (own[0] + own[1]).tolist()
    assert bench.screen(bo) == {"me": None}


def test_a_restart_loses_nothing_and_a_repeat_counts_once(bench):
    ada = bench.join("Ada")
    bench.begin("wild", 2)
    bench.do(ada, "predict", value=0.3)
    bench.do(ada, "run", count=100, id="a")
    bench.teach("run", count=10, id="b")
    before = bench.screen(ada)
    bench.restart()
    bench.do(ada, "join", name="Ada again")
    bench.do(ada, "predict", value=0.9)
    bench.do(ada, "run", count=100, id="a")
    bench.teach("run", count=10, id="b")
    assert bench.screen(ada) == before
    assert before["pooled"]["count"] == "110 spins"
    assert [entry["name"] for entry in bench.screen(bench.teacher)["roster"]] == ["Ada"]


@pytest.mark.parametrize("key", LESSONS)
def test_no_screen_holds_the_answer_before_the_reveal(bench, key):
    ada = bench.join("Ada")
    for stage in range(5):
        bench.begin(key, stage)
        bench.do(ada, "run", count=1)
        bench.teach("rehearse", on=True)
        bench.classroom.rehearse()
        answer = bench.classroom.activity.lesson.answer()
        for who in ada, bench.teacher:
            screen = bench.screen(who)
            text = json.dumps(screen, ensure_ascii=False)
            assert bench.teacher.key not in text
            assert ada.key not in text
            assert (answer["steps"][0]["words"] in text) == (stage >= 3)
            assert ('"feedback"' in text) == (stage == 4)
            marks = text.count('"exact": ') + text.count('"truth": ')
            blanks = text.count('"exact": null') + text.count('"truth": null')
            assert (marks > blanks) == (stage >= 3)
        assert bool(bench.table("students")[0]["exact"]) == (stage >= 3)


@pytest.mark.parametrize("key", LESSONS)
def test_no_room_has_the_answer_that_learn_starts_with(bench, key):
    usual = LESSONS[key]()
    for drawn in LESSONS[key].variants:
        assert abs(LESSONS[key](**drawn).exact - usual.exact) > 0.002
    answers = set()
    for seed in range(6):
        bench.classroom = Classroom(stored.Room("BBBBB", bench.teacher.key, seed, 0), [])
        bench.begin(key, 3)
        answers.add(bench.classroom.activity.exact)
    assert len(answers) > 1
    assert usual.exact not in answers


def test_a_new_question_keeps_the_earlier_rounds_for_the_exports(bench, monkeypatch):
    ada, seen = bench.join("Ada"), {"students": [], "outcomes": []}
    for number, rate in enumerate((0.3, 0.6, 0.8), 1):
        bench.teach("begin", key="rally", changes={"rate": rate})
        bench.restart()
        bench.do(ada, "predict", value=rate)
        bench.teach("pace", stage=3)
        bench.do(ada, "run", count=100 * number)
        bench.restart()
        for name, rows in seen.items():
            rows += [row for row in bench.table(name) if row["round"] == str(number)]
            assert bench.table(name) == rows
    assert [(row["activity"], row["prediction"], row["trials"]) for row in seen["students"]] == [
        ("rally", "0.3", "100"),
        ("rally", "0.6", "200"),
        ("rally", "0.8", "300"),
    ]
    assert [float(row["exact"]) for row in seen["students"]] == pytest.approx([0.216, 0.648, 0.896])
    assert "30%" in seen["students"][0]["asked"]
    monkeypatch.setattr(stored, "MAX_QUESTIONS", 3)
    with pytest.raises(CraniumError, match="limit of 3 questions"):
        bench.teach("begin", key="rally", changes={})
    assert not bench.classroom.unsaved


def test_new_settings_start_that_lesson_again(bench):
    ada = bench.join("Ada")
    for key in "wild", "rally":
        bench.begin(key, 0)
        bench.do(ada, "predict", value=0.5)
        bench.teach("pace", stage=2)
        bench.do(ada, "run", count=10)
    bench.restart()
    before = bench.screen(ada)
    changes = {"scenario": "shouters", "rate": "0.9", "character": "word_worm", "team": "Thinkers"}
    preview = bench.teach("preview", key="rally", changes=changes)["preview"]
    usual = LESSONS["rally"]("shouters", team="Thinkers", character="word_worm")
    assert preview["words"] == [usual.question, *usual.givens]  # another deck has its own rate
    for bad, why in [
        ({"rate": 2}, "rate: must be"),
        ({"rate": 1}, "only one path"),
        ({"scenario": "rally.toml"}, "scenario: none is named"),
        ({"lesson": "wild"}, "unknown key"),
        ([], "expected names"),
    ]:
        with pytest.raises(CraniumError, match=why):
            bench.teach("begin", key="rally", changes=bad)
    assert bench.screen(ada) == before
    assert not bench.classroom.unsaved

    bench.teach("begin", key="rally", changes={"scenario": "shouters", "rate": 0.4})
    bench.do(ada, "predict", value=0.9, round=0)  # meant for the question before
    bench.restart()
    assert bench.screen(ada)["me"]["predicting"]
    link = "learn?lesson=rally&scenario=shouters&seed=5&rate=0.4&view=teacher"
    assert bench.screen(bench.teacher)["notes"]["link"] == link
    bench.teach("pace", stage=3)
    assert bench.screen(ada)["working"]["text"] == "35.2%"
    assert [row["trials"] for row in bench.table("students")] == ["10", "10", "0"]


@pytest.mark.parametrize(("key", "secret"), [("wild", "wild"), ("scout", "rate")])
def test_a_secret_setting_reaches_no_screen(bench, key, secret):
    ada = bench.join("Ada")
    bench.teach("begin", key=key, changes={secret: 0.4321, "scenario": "shouters"})
    preview = bench.teach("preview", key=key, changes={})["preview"]
    assert secret not in [field["key"] for field in preview["fields"]]
    for stage in range(4):
        bench.teach("pace", stage=stage)
        for screen in bench.screen(ada), [bench.screen(bench.teacher), preview]:
            text = json.dumps(screen)
            assert any(form in text for form in ("0.4321", "43.21%", "43.2%")) == (stage == 3)
    bench.teach("begin", key=key, changes={"scenario": "classroom"})
    assert {secret: float(bench.classroom.room.settings[key][secret])} in LESSONS[key].variants


def test_only_the_secret_gives_the_teachers_powers(bench):
    ada = bench.join("Ada")
    bench.begin("rally", 1)
    before = bench.screen(bench.teacher)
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
        "slips": {},
        "delete": {},
    }
    for who in ada, ada._replace(teaching=True), Visitor(new_key(), True):
        assert not any(bench.do(who, action, **more) for action, more in orders.items())
        assert "roster" not in bench.screen(who)
    assert bench.screen(bench.teacher) == before
    assert not bench.classroom.deleted


def test_the_teacher_paces_pauses_hides_locks_and_deletes(bench):
    ada = bench.join("Ada")

    def trials_after(count, **more):
        bench.do(ada, "run", count=count, **more)
        return bench.classroom.activity.pooled().trials

    bench.begin("rally", 0)
    assert trials_after(1) == 0
    bench.teach("pace", stage=1)
    assert trials_after(1000) == 10
    bench.teach("pace", stage=2)
    assert trials_after(5, activity="wild") == 10
    for name in "paused", "anonymous", "locked":
        bench.teach("switch", name=name, on=True)
    assert trials_after(5) == 10
    assert "Ada" not in json.dumps(bench.screen(bench.teacher))
    with pytest.raises(CraniumError, match="locked"):
        bench.join("Bo")
    bench.teach("switch", name="paused", on=False)
    assert trials_after(10_000) == 10_000

    bench.teach("move", number=1)
    assert bench.screen(bench.join("ada"))["me"]["summary"]["count"] == "10,000 Rallies"
    assert bench.screen(ada) == {"me": None}
    bench.restart()
    code = bench.classroom.room.code
    bench.teach("delete")
    bench.restart()
    with bench.database.reading() as documents:
        assert (bench.classroom, documents.owned("student", code)) == (None, {})


def test_nicknames_and_the_size_of_a_room(bench):
    bench.join(" Zoe\u0308\u202e  B ")
    for name, why in ("ZOË b", "already"), ("\u200b ", "1 to 20"), ("x" * 21, "1 to"), (7, "1 to"):
        with pytest.raises(CraniumError, match=why):
            bench.join(name)
    for number in range(MAX_STUDENTS - 1):
        bench.join(str(number))
    with pytest.raises(CraniumError, match="limit of 200 students"):
        bench.join("One too many")


def test_tallies_replace_and_everything_is_labelled_in_the_export(bench):
    bench.join("=1+1")
    bench.begin("wild", 2)
    bench.teach("tally", name="Back row", guess=0.25, tallies={"Wild": 9, "Not wild": 1})
    bench.teach("tally", name="back row", guess=0.25, tallies={"Wild": 3, "Not wild": 17})
    with pytest.raises(CraniumError, match="Wild: must be from 0"):
        bench.teach("tally", name="Back row", tallies={"Wild": -1})
    assert bench.screen(bench.teacher)["pooled"]["text"] == "15%"
    assert [(row["kind"], row["outcome"], row["count"]) for row in bench.table("outcomes")] == [
        ("typed", "Not wild", "17"),
        ("typed", "Wild", "3"),
    ]
    slips = bench.teach("slips")["slips"]
    assert len({tuple(slip) for slip in slips}) > 30

    bench.teach("rehearse", on=True)
    while bench.classroom.rehearse():
        pass
    rows = bench.table("students")
    assert rows[0]["student"] == "'=1+1"
    assert [row["kind"] for row in rows] == ["student", "typed", *["simulated"] * 24]
    assert all(int(row["trials"]) >= 500 for row in rows[2:])
    bench.teach("rehearse", on=False)
    assert bench.screen(bench.teacher)["pooled"]["count"] == "20 spins"


def test_a_cards_clock_stops_for_a_pause_a_dark_phone_and_a_restart(bench, clock):
    ada = bench.join("Ada")
    bench.begin("cards", 1)

    def deal():
        return bench.screen(ada)["me"]["deal"]

    stops = (
        lambda: [bench.teach("switch", name="paused", on=on) for on in (True, False)],
        lambda: bench.classroom.rest(bench.classroom.student(ada)),
        lambda: [bench.do(ada, "tick"), bench.restart(), bench.classroom.activity],
    )
    for count, stop in enumerate(stops, 1):
        bench.do(ada, "deal")
        assert "reveal" not in deal()["faces"][0]
        clock[0] += 10
        stop()
        clock[0] += 500
        bench.do(ada, "answer", hand=0, card=0, text=bench.hand(ada)[0].answer)
        assert (deal()["elapsed"], deal()["faces"], deal()["marks"]) == (10 * count, [], [])
    bench.do(ada, "deal")
    bench.do(ada, "answer", hand=0, card=0, text=bench.hand(ada)[0].answer)
    bench.do(ada, "deal")
    bench.do(ada, "pass", hand=0, card=0)  # meant for the card before
    assert deal()["running"]
    clock[0] += 61
    bench.do(ada, "answer", hand=1, card=0, text=bench.hand(ada)[0].answer)
    assert deal()["marks"] == [[True], [False]]


@pytest.mark.parametrize("pictures", [True, False])
def test_rallies_come_in_threes_with_the_same_activities(bench, pictures):
    ada = bench.join("Ada")
    bench.begin("cards", 2)
    hands = []
    for hand in range(13):
        bench.do(ada, "deal", pictures=pictures)
        hands.append(bench.hand(ada))
        for card in range(3):
            bench.do(ada, "pass", hand=hand, card=card)
    assert hands.pop() == hands[-1]  # twelve is the most
    kinds = [[card.activity for card in hand] for hand in hands]
    assert kinds[0::3] == kinds[1::3] == kinds[2::3]
    assert len({kind[0].character for kind in kinds}) == 4
    cards = [card for hand in hands for card in hand]
    assert len({card.id for card in cards}) == 36
    assert any(card.activity.picture and not card.described for card in cards) == pictures
    assert not any(card.activity.needs_hearing for card in cards)


def test_the_cards_export_fits_to_the_rates_on_the_projector(bench):
    bench.teach("rehearse", on=True)
    for stage in 1, 2:
        bench.begin("cards", stage)
        while bench.classroom.rehearse():
            pass
    bench.teach("tally", name="Paper", team=1, tallies={"Data Head ✓": 7, "Data Head ✗": 2})
    fitted = fit(bench.teach("export", table="cards")["download"]["text"].encode())
    assert fitted.attempts.sum(axis=2).tolist() == [[48, 216, 0], [57, 216, 0]]
    panels = bench.screen(bench.teacher)["pictures"][1]["panels"]
    assert np.allclose([panel["values"] for panel in panels], fitted.rates[:, 1])


def test_any_message_is_obeyed_ignored_or_refused(bench):
    ada = bench.join("Ada")
    odd = st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.text(max_size=3)
    odd |= st.lists(odd, max_size=1) | st.dictionaries(st.text(max_size=2), odd, max_size=1)
    actions = "predict run choose deal answer pass tally pace switch move export begin join preview"
    fields = "value count check choice hand card text name guess tallies team on number table key"
    fields += " changes"

    @settings(max_examples=150, deadline=None, derandomize=True, database=None)
    @given(
        st.sampled_from([("rally", 2), ("rally", 4), ("cards", 1), ("cards", 2)]),
        st.sampled_from(actions.split()),
        st.lists(odd, min_size=16, max_size=16),
    )
    def survives(place, action, values):
        for who in ada, bench.teacher:
            bench.begin(*place)
            try:
                bench.do(who, action, **dict(zip(fields.split(), values, strict=True)))
            except CraniumError:
                continue
        json.dumps([bench.screen(ada), bench.screen(bench.teacher)], allow_nan=False)

    survives()
