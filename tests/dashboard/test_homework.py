"""Homework, marks, a teacher's own lessons and hand-ins, without a network."""

import json
import time
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace

import pytest
from classes import ROOM, School

from cranium.dashboard.classroom import classroom, homework, screens, settings, stored
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.rooms import joining
from cranium.dashboard.storage import new_key
from cranium.dashboard.storage.pruning import prune
from cranium.engine import CraniumError

DAY = 24 * 3600
# With a chance of 0.6 for each activity.
PATHS = {"rrr": "0.216", "rrw": "14.4%", "rwr": "18/125", "wrr": ".144", "www": "0,064"}
WORKING = PATHS | {"rww": "0.096", "wrw": "0.096", "wwr": "0.096", "two": "0.432"}
QUESTIONS = [
    {"kind": "written", "text": "Explain <b>why</b>."},
    {"kind": "number", "text": "Two heads?", "answer": "1/4"}
    | {"wrong": [{"text": "1/3", "slip": "Counts three outcomes", "hint": "HT is not TH."}]},
    {"kind": "choice", "text": "Is a head due?", "answer": "Never"}
    | {"wrong": [{"text": "Yes", "slip": "Gambler’s fallacy"}, {"text": " "}]},
]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1.8e9)
    clock.time = lambda: clock.now
    for module in classroom, homework, screens, stored:
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def school(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(classroom, "SIMULATED_SECONDS", 0)
    return School(tmp_path)


def refused(words):
    return pytest.raises(CraniumError, match=words)


def encoded(file):
    return b64encode((file if isinstance(file, str) else json.dumps(file)).encode()).decode()


def copied(school, **changes):
    return school.teach("copy", key="rally", changes={"rate": 0.6})["lesson"] | changes


def assigned(school, clock, hold=False, **changes):
    """The key of a copy of the Rally lesson, due in a day."""
    school.teach("keep", lesson=copied(school, **changes))
    school.teach("assign", keys=["own1"], due=clock.now + DAY, hold=hold)
    return school.teacher["homework"][0]["key"]


def at_work(school, name, key, reason=""):
    (student := school.join(name)).send("turn to", key=key)
    because = option(student, "predict", 0, "they either win or they don’t")
    student.send("predict", value=0.5, because=because, reason=reason)
    student.send("go", stage=3)
    return student


def option(student, section, part, words):
    return str(student["me"]["forms"][section]["parts"][part]["options"].index(words))


def fill(student, section, answers, **more):
    for key, text in answers.items():
        student.send("fill", section=section, key=key, text=text, **more)


def grid(school, key):
    school.teach("look", key=key)
    return {row["name"]: row for row in school.teacher[f"marks {key}"]["rows"]}


def test_each_student_has_their_own_pace_and_no_key_before_their_reveal(school, clock):
    key = assigned(school, clock, questions=QUESTIONS)
    (cy := school.join("Cy")).send("turn to", key=key)
    with refused("prediction first"):
        cy.send("go", stage=1)
    ada, bo = (at_work(school, name, key) for name in ("Ada", "Bo"))
    ada.send("run", count=1)
    fill(ada, "work", WORKING)
    with refused("1 is left"):
        ada.send("go", stage=4)
    assert ada.send("fill", section="work", key="answer", text="lots")["right"] is None
    fill(ada, "work", {"answer": "0.432"})
    assert ada["me"]["forms"]["work"]["marks"]["answer"]["hint"] == "Three right wins too."
    secrets = "0.648", "64.8", '"answers"', "Two possibilities", "Never", "HT is not TH"
    assert not [word for word in secrets if word in "".join(ada.received)]

    ada.send("go", stage=4)
    assert (ada["working"]["text"], ada["me"]["forms"]["work"]["answers"]["answer"]) == (
        "64.8%",
        "0.648",
    )
    ada.send("go", stage=3)
    with refused("has been shown"):
        fill(ada, "work", {"answer": "0.648"})
    ada.send("go", stage=5)
    for form in map(ada["me"]["forms"].get, ("check", "own")):
        assert (form.keys(), form["marks"]) == ({"parts", "marks"}, {})
    assert not [word for word in ("1/4", "0.25", "HT is") if word in json.dumps(ada["me"]["forms"])]
    for other in bo, cy:
        assert not [word for word in (*secrets, "Ada", "0.216") if word in "".join(other.received)]
    assert [one["room"]["stage"] for one in (ada, bo, cy)] == [5, 3, 0]


def test_the_grid_names_misconceptions_and_counts_first_tries(school, clock):
    key = assigned(school, clock, questions=QUESTIONS)
    ada = at_work(school, "Ada", key, "=HYPERLINK(1)\x00\r\n+1")
    school.join("Absent")
    fill(ada, "work", {"rrr": "1.8", "two": "0.144"})
    fill(ada, "work", WORKING | {"answer": "0.648"})
    ada.send("go", stage=5)
    never = option(ada, "own", 2, "Never")
    fill(ada, "own", {"1": "Because <i>", "2": "1/3", "3": never})
    school.teach("judge", key=key, question="own 1", number=1, right=True)
    school.restart()
    rows = grid(school, key)
    assert {key: one["slip"] for key, one in rows["Ada"]["answers"].items() if "slip" in one} == {
        "predict because": "Treats outcomes as equally likely",
        "work rrr": "Adds along a path",
        "work two": "Counts one order only",
        "own 2": "Counts three outcomes",
    }
    assert [(row["right"], row["of"]) for row in rows.values()] == [(0, 16), (10, 16)]
    assert ada["me"]["forms"]["own"]["marks"]["1"]["right"]

    marks = school.table("marks")[0]
    assert (marks["right"], marks["answered"], marks["out_of"]) == ("10", "13", "16")
    assert marks["reason"] == "'=HYPERLINK(1)\n'+1"
    answers = {row["question"]: row for row in school.table("answers")}
    wanted = "answer", "right", "tries", "last_answer", "put_right"
    assert [answers["work rrr"][name] for name in wanted] == ["1.8", "0", "2", "0.216", "1"]
    assert (answers["own 2"]["answer"], answers["own 3"]["answer"]) == ("1\u20443", "Never")
    fill(ada, "own", {"1": "Something else"})
    assert grid(school, key)["Ada"]["right"] == 9


def test_checks_have_fresh_numbers_and_practice_does_not_count(school, clock):
    key, asked = assigned(school, clock), set()
    for name in "ABCD":
        fill(student := at_work(school, name, key), "work", WORKING | {"answer": "0.648"})
        student.send("go", stage=5)
        asked.add(student["me"]["forms"]["check"]["parts"][0]["words"])
    assert len(asked) > 1
    with refused("questions first"):
        student.send("practise", practice=1)
    fill(student, "check", {"two": "0", "some": "0", "equally": "0"})
    before = grid(school, key)["D"]["right"]
    for practice in 1, 1, 2:
        student.send("practise", practice=practice)
    with refused("other questions"):
        fill(student, "practice", {"two": "0"}, practice=1)
    for text in "0", "1", "2":
        assert not student["me"]["forms"]["practice"]["answers"]
        fill(student, "practice", {"two": text}, practice=2)
    sure = option(student, "practice", 2, "No: some paths may be likelier")
    fill(student, "practice", {"equally": sure}, practice=2)
    assert list(student["me"]["forms"]["practice"]["answers"]) == ["two"]
    assert [grid(school, key)["D"][name] for name in ("right", "practice")] == [before, "1 of 2"]
    assert school.teacher["progress"]["4"] == {key: [before, 13]}


def test_the_deadline_is_the_servers_and_can_be_moved(school, clock):
    key = assigned(school, clock, hold=True)
    ada, bo = (at_work(school, name, key) for name in ("Ada", "Bo"))
    fill(ada, "work", WORKING | {"answer": "0.5"})
    ada.send("go", stage=5)
    clock.now += DAY - 1
    fill(bo, "work", {"rrr": "0.216"})
    assert "0.648" not in "".join(ada.received)
    [minute] = school.teacher.host.chores
    clock.now += 1
    school.turn(school.teacher.host, found={minute: None})
    assert (ada["working"]["text"], bo["working"]) == ("64.8%", None)
    assert not bo["homework"][0]["open"]
    with refused("deadline has passed"):
        fill(bo, "work", {"two": "0.432"})
    school.teach("move deadline", keys=[key], due=clock.now + DAY)
    fill(bo, "work", {"two": "0.432"})
    assert grid(school, key)["Bo"]["right"] == 2
    for due in clock.now - 1, clock.now + 400 * DAY:
        with refused("in the future, and within a year"):
            school.teach("assign", keys=["wild"], due=due)
    with refused("no lesson is named 'cards'"):
        school.teach("assign", keys=["wild", "cards"], due=clock.now + DAY)
    assert len(school.teacher["homework"]) == 1


def test_one_student_can_have_more_time(school, clock):
    key = assigned(school, clock, hold=True)
    ada, bo = (at_work(school, name, key) for name in ("Ada", "Bo"))
    for student in ada, bo:
        fill(student, "work", WORKING | {"answer": "0.5"})
        student.send("go", stage=5)
    school.teach("move deadline", keys=[key], due=(due := clock.now + 3 * DAY), number=2)
    clock.now += 2 * DAY
    school.restart()
    with refused("deadline has passed"):
        fill(ada, "check", {"two": "0"})
    fill(bo, "check", {"two": "0"})
    assert (ada["working"]["text"], bo["homework"][0]["due"]) == ("64.8%", due)
    assert '"answers"' not in "".join(bo.received)
    [minute] = school.teacher.host.chores
    clock.now = due
    school.turn(school.teacher.host, found={minute: None})
    assert (bo["working"]["text"], bo["homework"][0]["open"]) == ("64.8%", False)
    school.teach("move deadline", keys=[key], due=due + DAY)
    assert school.teacher["extensions"] == {key: {}}


def test_a_room_is_not_pruned_until_its_homework_is_marked(school, clock):
    def pruned():
        return {entry.kind for entry in prune(school.database, time.time() + 1, ["room"])}

    key = assigned(school, clock)
    at_work(school, "Ada", key)
    clock.now += 100 * DAY
    assert not pruned()
    school.teach("put away", keys=[key])
    assert pruned() >= {"room", "student"}
    assert school.table("marks")[0]["prediction"] == "0.5"


def test_a_passcode_opens_another_device_and_signing_out_closes_one(school, clock, monkeypatch):
    ada = at_work(school, "Ada", key := assigned(school, clock))
    fill(ada, "work", {"rrr": "0.216"})
    school.teach("switch", name="locked", on=True)
    school.restart()
    passcode, laptop = ada["me"]["passcode"], school.enter(ROOM, school.code, new_key())
    for given, why in ("", "give your passcode"), ("é", "wrong"):
        with refused(why):
            laptop.send("join", name="ada", passcode=given)
    with monkeypatch.context() as patch, refused("limit of 1 wrong codes"):
        patch.setattr(joining.WRONG_CODES, "most", 1)
        laptop.send("join", name="ada", passcode=passcode)
    laptop.send("join", name="ada", passcode=f" {passcode.lower()}")
    fill(laptop, "work", {"two": "0.432"})
    school.restart()
    assert ada["me"] == laptop["me"]
    laptop.send("sign out")
    with refused("give your passcode"):
        laptop.send("join", name="Ada")
    assert (laptop["me"], list(ada["me"]["forms"]["work"]["marks"])) == (None, ["rrr", "two"])
    assert list(grid(school, key)) == ["Ada"]
    assert passcode not in "".join(school.teacher.received)


def test_a_live_lesson_and_homework_share_a_room(school, clock):
    ada = at_work(school, "Ada", key := assigned(school, clock))
    school.teach("level", level=12)
    school.teach("begin", key="rally", changes={"rate": 0.6})
    ada.send("predict", value=0.5, because="0")
    school.teach("pace", stage=3)
    ada.send("run", count=10)
    fill(ada, "work", {"r": "600", "w": "500", "answer": "648 out of 1,000"})
    assert (ada["brief"]["level"], ada["pooled"]["interval"]) == (12, "")
    assert school.entry("Ada")["note"] == "2 of 12 right"
    ada.send("turn to", key=key)
    assert (ada["brief"]["level"], ada["me"]["forms"]["work"]["marks"]) == (16, {})


def test_chosen_writing_is_projected_as_it_was_with_no_names(school, clock):
    key = assigned(school, clock, questions=QUESTIONS)
    students = [at_work(school, name, key) for name in ("Ada", "Bo", "Cy")]
    for student, text in zip(students, ("Zebra", "Apple", "Mango"), strict=True):
        fill(student, "own", {"1": text})
    for number in 1, 2:
        school.teach("project", key=key, question="own 1", number=number, on=True)
    fill(students[0], "own", {"1": "Rude"})
    assert school.teacher["projected"]["texts"] == ["Apple", "Zebra"]
    assert "Apple" not in "".join(students[0].received)
    school.teach("remove", number=2)
    assert school.teacher["projected"]["texts"] == ["Zebra"]


@pytest.mark.parametrize("level", [12, 16])
def test_a_simulated_student_finishes_every_lesson(school, clock, monkeypatch, level):
    monkeypatch.setattr(classroom, "SIMULATED", 2)
    school.teach("level", level=level)
    school.teach("assign", keys=list(LESSONS), due=clock.now + DAY)
    school.teach("rehearse", on=True)
    room = school.teacher.room
    while room._rehearsing:
        room._simulate()
    for row in school.table("marks"):
        assert row["answered"] == row["out_of"]
    assert len(school.table("marks")) == 2 * len(LESSONS)


def test_an_own_lesson_goes_through_a_file_and_is_never_changed_under_its_answers(school, tmp_path):
    lesson = copied(school, title=" Pénalties ", question="Two goals?", questions=QUESTIONS)
    file = school.teach("download", lesson=lesson | {"checks": False})["download"]
    assert file["name"] == "pénalties.lesson.json"
    other = School(tmp_path / "other", seed=6)
    for _ in range(2):
        other.teach("load", content=encoded("\ufeff" + file["text"].replace("rally", " rally")))
    other.begin("own1", 5)
    other.restart()
    shown = other.teacher
    assert (shown["brief"]["question"], shown["working"]["text"]) == ("Two goals?", "64.8%")
    assert [len(shown["me"]["forms"][name]["parts"]) for name in ("check", "own")] == [0, 3]
    other.teach("keep", key="own1", lesson=lesson | {"title": "Second", "questions": []})
    other.teach("drop", key="own1")
    assert [one["title"] for one in shown["menu"] if one["kind"] == "own"] == [
        "Pénalties",
        "Second",
    ]


def test_the_manuals_lesson_is_read(school):
    manual = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8")
    school.teach("load", content=encoded(manual.split("```json")[1].split("```")[0]))
    school.begin("own1", 4)
    assert (school.teacher["brief"]["level"], school.teacher["working"]["text"]) == (12, "64.8%")


@pytest.mark.parametrize("key", LESSONS)
def test_any_lesson_can_be_copied_and_handed_in(school, key):
    school.teach("level", level=12)
    school.teach("keep", lesson=(own := school.teach("copy", key=key)["lesson"]))
    lesson = settings.proposed(school.teacher.room.state, "own1", {}).lesson
    assert (lesson.level, lesson.question, lesson.givens) == (12, own["question"], own["givens"])
    lesson = LESSONS[key](level="12")
    typed = {
        name: {key: [text] for key, text in getattr(lesson, name)(7).answers().items()}
        for name in ("work", "checks")
    }
    file = encoded(hand_in(lesson=key, settings={}, level=12, **typed))
    [row] = grid(school, school.teach("hand in", content=file)["key"]).values()
    assert row["right"] == row["of"] > 3


def test_a_copy_holds_no_secret(school):
    lesson = school.teach("copy", key="wild", changes={})["lesson"]
    assert "wild" not in lesson["settings"]
    school.teach("keep", lesson=lesson)
    school.begin("own1", 4)
    assert {"wild": round(school.teacher["working"]["value"], 2)} in LESSONS["wild"].variants


def test_a_bad_lesson_is_refused_with_its_cause(school):
    good, (_, number, choice) = copied(school), QUESTIONS
    for changes, why in [
        ({"version": 2}, "reads version 1, not 2"),
        ({"format": "cranium-hand-in"}, "not a lesson’s file"),
        ({"lesson": "raly"}, "did you mean 'rally'"),
        ({"settings": {"rate": 1}}, "only one path"),
        ({"settings": {"scenario": "my.toml"}}, "scenario: none is named"),
        ({"settings": {"reveal": 1}}, "unknown key"),
        ({"titel": ""}, "unknown field `titel`"),
        ({"title": " "}, "the title is empty"),
        ({"question": "x" * 100_000}, "limit of 100,000 bytes"),
        ({"questions": [number] * 21}, "limit is 20 questions"),
        ({"questions": [choice, number | {"answer": "half"}]}, "question 2: 'half' is not a num"),
        ({"questions": [number | {"answer": "0.333333"}]}, "so near the right one"),
        ({"questions": [choice | {"wrong": []}]}, "at least one wrong answer"),
        ({"questions": [choice | {"answer": "Yes"}]}, "two of its answers are the same"),
    ]:
        with refused(why):
            school.teach("load", content=encoded(good | changes))
    assert not school.teacher.room.state.own


def hand_in(**changes):
    file = {"format": "cranium-hand-in", "version": 1, "name": "Maria Fernández-Rodríguez"}
    file |= {"lesson": "rally", "settings": {"rate": "0.6"}, "level": 16, "seed": 7}
    return file | {"work": {"rrr": ["what?", "1.8", "0.216"], "two": ["43.2%"]}} | changes


def test_a_hand_in_that_is_saved_again_takes_the_place_of_the_first(school):
    school.teach("keep", lesson=copied(school, questions=QUESTIONS))
    first = hand_in(copy=school.teacher.room.state.own["own1"].fingerprint, own={"1": ["Luck"]})
    later = first | {"work": first["work"] | {"answer": ["0.648"]}}
    key = school.teach("hand in", content=encoded(first))["key"]
    school.teach("judge", key=key, question="own 1", number=1, right=True)
    replies = [school.teach("hand in", content=encoded(file)) for file in (later, first)]
    assert [reply["known"] for reply in replies] == [False, True]
    assert [row["right"] for row in grid(school, key).values()] == [3]
    another_first_try = later | {"work": later["work"] | {"rrr": ["0.216"]}}
    assert "(2)" in school.teach("hand in", content=encoded(another_first_try))["note"]


def test_hand_ins_are_marked_again_and_count_once(school):
    school.join("Ada")
    checks = {key: [text] for key, text in LESSONS["rally"]().checks(8).answers().items()}
    ada = hand_in(name="ada", seed=8, checks=checks, prediction=0.4, reason="<b>Hi</b>")
    files = [hand_in(), ada, hand_in(lesson=" rally", score=99), json.dumps(ada, indent=2)]
    replies = [school.teach("hand in", content=encoded(file)) for file in files]
    assert [reply["known"] for reply in replies] == [False, False, True, True]
    school.restart()
    assert "'Ada (2)'" in school.teach("hand in", content=encoded(hand_in(name="Ada")))["note"]
    [key] = {reply["key"] for reply in replies}
    rows = grid(school, key)
    assert {name: row["right"] for name, row in rows.items()} == {
        "Ada": 4,
        "Ada (2)": 1,
        "Maria Fernández-Rodríguez": 1,
    }
    assert rows["Ada"]["answers"]["work rrr"]["slip"] == "Adds along a path"
    assert school.teach("hand in", content=encoded(hand_in(level=12, work={})))["key"] != key
    for bad, why in [
        ("{", "not valid JSON"),
        (hand_in(name=" "), "name: a name has 1 to 60"),
        (hand_in(level=13), "level: none is named"),
        (hand_in(work={"nope": ["1"]}), "no question 'nope'"),
        (hand_in(prediction=2), "prediction: must be"),
        (hand_in(seed=-1), "seed: expected"),
    ]:
        with refused(why):
            school.teach("hand in", content=encoded(bad))
    assert len(school.table("marks")) == 4
