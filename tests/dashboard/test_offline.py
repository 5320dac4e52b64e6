"""Lessons as files that need no server: what is in them, and their way back to the teacher."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from pathlib import Path
from zipfile import ZipFile

import pytest
from classes import School
from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations

from cranium.cli import main
from cranium.dashboard.classroom import own
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.offline import folder, recording
from cranium.engine import CraniumError

MARKUP = "</script><img src=x onerror=alert(1)>"
OWN = {
    "format": "cranium-lesson",
    "version": 1,
    "lesson": "dice",
    "settings": {"level": 12},
    "title": f"Dice {MARKUP}",
    "question": f"Will they? {MARKUP}",
    "givens": [MARKUP],
    "checks": False,
    "questions": [
        {"kind": "written", "text": f"Why? {MARKUP}"},
        {"kind": "number", "text": "Two heads?", "answer": "1/4"}
        | {"wrong": [{"text": "1/3", "slip": "Counts three outcomes"}]},
    ],
}


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    root = tmp_path_factory.mktemp("export")
    (root / "own.json").write_text(json.dumps(OWN))
    assert main(["lessons", "--export", str(root / "Year 7"), "--own", str(root / "own.json")]) == 0
    return root / "Year 7"


def recording_in(path):
    return json.loads(re.search('json">(.*?)</script>', path.read_text("utf-8"))[1])


def unpacked(text):
    return json.loads(zlib.decompress(b64decode(text), -15))


def test_the_lessons_are_listed(capsys):
    assert main(["lessons", "--json"]) == main(["lessons"]) == 0
    listed, table = capsys.readouterr().out.split("\n", 1)
    assert [lesson["key"] for lesson in json.loads(listed)] == list(LESSONS)
    assert all(lesson.title in table for lesson in LESSONS.values())


def test_every_file_is_small_and_leads_nowhere_else(export):
    assert {f"{key}.html" for key in LESSONS} < {path.name for path in export.glob("students/*")}
    for path in export.rglob("*.html"):
        text = path.read_text("utf-8")
        assert path.stat().st_size < 5_000_000
        assert "<img src=x" not in text
        addresses = re.findall(r"\b(?:https?|wss?)://[\w.]+", text)
        assert set(addresses) <= {"http://www.w3.org"} or path.stem == "licences"  # namespaces
        for link in re.findall(
            r'<(?:a|link|script|img)\b[^<>]* (?:href|src)="(?!data:|#)([^"$]+)', text
        ):
            target = (path.parent / link).resolve()
            assert target.is_file()
            assert "students" in target.parts or "students" not in path.parts


@pytest.mark.parametrize("key", LESSONS)
def test_a_file_holds_what_the_python_lesson_gives_but_not_in_plain_sight(export, key):
    path, lesson = export / f"students/{key}.html", LESSONS[key](level=12)
    assert lesson.answer()["steps"][0]["words"][:30] not in path.read_text("utf-8")
    assert 'class="key"' not in (export / f"students/worksheets/{key}-12.html").read_text("utf-8")
    assert lesson.answer()["text"] in (export / f"teacher/{key}-12-key.html").read_text("utf-8")

    level, at = recording_in(path)["levels"][0], recording.TOTALS.index(1000)
    common, streams = unpacked(level["common"]), [unpacked(one) for one in level["streams"]]
    assert len({str(moments[at]) for moments in streams}) > recording.STREAMS / 2
    results = lesson.no_results().plus(lesson.draw(0, 1, 0, 1000), lesson.estimate)
    for revealed in False, True:
        pairs = zip(common["blank"][revealed], streams[0][at]["pictures"][revealed], strict=True)
        wanted = json.loads(json.dumps(lesson.pictures(results, revealed)))
        assert [blank | changes for blank, changes in pairs] == wanted


def test_only_an_exports_own_files_are_replaced(export, tmp_path):
    page = (export / "index.html").read_bytes().decode()
    other = (export / "students/index.html").read_bytes().decode()
    (tmp_path / "notes.txt").write_text("mine")
    for text in other, page:
        folder.write(tmp_path, {"index.html": text, "teacher/a.json": "{}"})
    for mine in "<h1>Our school</h1>", page.replace("Lessons", "Year 7"), "":
        (tmp_path / "index.html").write_bytes(mine.encode())
        with pytest.raises(CraniumError, match=r"index\.html is not from an export"):
            folder.write(tmp_path, {"first.html": page, "index.html": page})
        assert (tmp_path / "index.html").read_bytes() == mine.encode()
    assert {path.name for path in tmp_path.iterdir()} == {"notes.txt", "index.html", "teacher"}
    with pytest.raises(CraniumError, match="cannot make the folder"):
        folder.write(tmp_path / "notes.txt", {"index.html": page})


def test_where_a_seed_draws_the_teams_a_hand_in_is_marked_by_those_teams(tmp_path):
    settings = {"scenario": "strangers", "seed": 77}
    lesson = own.loads(json.dumps(OWN | {"lesson": "rally", "settings": settings}).encode())
    folder.write(tmp_path, folder.exported([lesson]))
    file = recording_in(next(tmp_path.glob("students/dice*")))
    common = unpacked(file["levels"][0]["common"])
    [version] = common["versions"]
    work = {key: [text] for key, text in version["work"]["answers"].items()}
    hand_in = {"format": "cranium-hand-in", "version": 1, "name": "Bo", "level": 16, "work": work}
    hand_in |= file | {"settings": common["settings"], "seed": version["seed"]}
    content = b64encode(json.dumps(hand_in | {"levels": None}).encode()).decode()

    school = School(tmp_path / "data")
    with pytest.raises(CraniumError, match="first load that lesson’s file"):
        school.teach("hand in", content=content)
    kept = next(tmp_path.glob("teacher/*.lesson.json")).read_bytes()
    school.teach("load", content=b64encode(kept).decode())
    school.teach("look", key=(key := school.teach("hand in", content=content)["key"]))
    assert school.teacher[f"marks {key}"]["rows"][0]["right"] == len(work)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def sit(page, name, *buttons):
    page.get_by_label("Your first name").fill(name)
    press(page, *buttons)


def predict(page):
    page.locator(".guessing input").press("End")
    page.locator(".because button").first.click()
    page.get_by_label("In your own words").fill(MARKUP)
    press(page, "Lock it in")


def answer(page, section, answers):
    page.locator(section).wait_for()
    for key, text in answers.items():
        if (box := page.locator(f"{section} input[name='{key}']")).count():
            box.fill(text)
            box.press("Enter")
        else:
            page.locator(f"{section} .options button").nth(int(text)).click()


def saved(page, button="Save my hand-in"):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def test_two_students_share_a_computer_with_no_network_and_are_marked(visit, export):
    lesson, address = LESSONS["rally"](), (export / "students/index.html").as_uri()
    page = visit(address, offline=True, reduced_motion="reduce")
    page.get_by_text(lesson.title).click()
    sit(page, "Ada Lovelace", "16 and up", "Start")
    predict(page)
    press(page, "+1")
    expect(page.locator(".trial b")).to_contain_text("Rally 1: ")
    press(page, "To 1,000")
    expect(page.locator(".scores .seen")).to_contain_text("From 1,000")
    luck = page.locator(".scores .seen").inner_text()
    answer(page, ".work", {"two": "0.144"})
    expect(page.get_by_role("button", name="Reveal")).to_be_disabled()
    page.reload()
    expect(page.locator(".scores .seen")).to_have_text(luck, use_inner_text=True)
    expect(page.locator(".work [name=two]")).to_have_value("0.144")

    press(page, "Change student")
    sit(page, "Bo Diddley", "16 and up", "Start")
    predict(page)
    press(page, "To 1,000")
    expect(page.locator(".work [name=two]")).to_have_value("")
    assert page.locator(".scores .seen").inner_text() != luck
    files = [saved(page)]

    press(page, "Finish, for the next student")
    sit(page, " ada  lovelace", "16 and up", "Carry on")
    answer(page, ".work", lesson.work().answers())
    press(page, "Reveal")
    expect(page.locator(".work [name=two]")).to_be_disabled()
    expect(page.locator(".why")).to_contain_text(lesson.answer()["text"])
    answer(page, ".checking", lesson.checks(json.loads(saved(page).read_bytes())["seed"]).answers())
    press(page, "More practice")
    expect(page.locator(".checking")).to_contain_text("Practice 1")
    expect(page.locator(".results strong")).to_have_text(["9 of 10", "3 of 3"])
    assert not serious_violations(page)
    files.append(saved(page))

    teacher = visit("/class")
    press(teacher, "Open a room", "Marks")
    teacher.get_by_label("Hand-ins").set_input_files(files)
    rows = teacher.locator(".gradebook tbody tr")
    expect(rows).to_contain_text(["ada lovelace12 of 13100%", "Bo Diddley0 of 13"])
    expect(rows.first).to_contain_text("Counts one order only")


def test_the_button_exports_a_teachers_own_lesson_whose_words_stay_text(visit, export, tmp_path):
    teacher = visit("/class")
    press(teacher, "Open a room", "Your own lessons…")
    teacher.locator("dialog [type=file]").set_input_files(export.parent / "own.json")
    ZipFile(saved(teacher, f"Export for no server: {OWN['title']}")).extractall(tmp_path)
    [path] = tmp_path.glob("students/dice*")
    assert path.read_bytes() == Path(export, "students", path.name).read_bytes()

    page = visit(path.as_uri(), PHONE, offline=True, reduced_motion="reduce")
    page.add_init_script("Object.defineProperty(Storage.prototype, 'setItem', {value: null})")
    page.reload()
    sit(page, "<b>Cy</b>", "Start")
    expect(page.get_by_text("will not keep your work")).to_be_visible()
    expect(page.locator(".question")).to_have_text(OWN["question"])
    predict(page)
    press(page, "To 100")
    answer(page, ".work", LESSONS["dice"](level=12).work().answers())
    press(page, "Reveal")
    answer(page, ".own", {"2": "1/3"})
    page.get_by_label("Why?").fill("<b>Luck</b>")
    assert not overflows(page)

    press(teacher, "Close", "Marks")
    teacher.get_by_label("Hand-ins").set_input_files(saved(page))
    expect(teacher.locator(".gradebook tbody tr")).to_contain_text("Counts three outcomes")
    press(teacher, "Writing")
    expect(teacher.locator(".written .writing")).to_contain_text([MARKUP, "<b>Luck</b>"])
