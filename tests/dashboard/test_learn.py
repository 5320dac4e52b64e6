"""Links, a visitor's way through a lesson, downloads and printed pages, without a browser."""

import asyncio
import csv
import io
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from cranium.dashboard.learn.lessons import CHUNK, LESSONS
from cranium.dashboard.learn.state import Change, LearnState
from cranium.dashboard.lessons import export, papers
from cranium.dashboard.lessons.link import Link
from cranium.engine import Scenario

LINK = {
    "lesson": "scout",
    "scenario": "strangers",
    "seed": "9223372036854775807",
    "level": "12",
    "team": "Regulars",
    "character": "data_head",
    "rate": "0.35",
    "cards": "40",
    "guess": "0.6",
    "trials": "111",
    "reveal": "1",
    "practice": "2",
    "view": "key",
}


def opened(query):
    link, problems = Link.of().changed(query)
    assert not problems
    return link


def test_a_link_holds_everything_in_any_order():
    assert opened(LINK).query == opened(dict(reversed(LINK.items()))).query == LINK
    assert opened(LINK).lesson.exact == pytest.approx(0.35)


@pytest.mark.parametrize(
    ("key", "bad"),
    [
        ("seed", "-1"),
        ("team", "Owls"),
        ("character", "cat"),
        ("rate", "nan"),
        ("rate", "60%"),
        ("cards", "7.5"),
        ("cards", "1e9"),
        ("guess", "60"),
        ("trials", "1000001"),
        ("reveal", "yes"),
        ("view", "<b>"),
        ("level", "7"),
        ("practice", "-1"),
        ("lights", "2"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_are_kept(key, bad):
    link, [problem] = Link.of().changed(LINK | {key: bad})
    assert key in problem
    assert link.query == opened({k: v for k, v in LINK.items() if k != key}).query


def test_a_link_never_loads_a_file(tmp_path):
    Scenario.load("shouters").save(path := tmp_path / "own.toml")
    link, [problem] = Link.of().changed({"scenario": str(path), "lesson": "rally"})
    assert problem.startswith("scenario: none is named")
    assert (link.preset, link.lesson.key) == ("classroom", "rally")


def test_a_new_question_clears_the_prediction():
    begun = opened({"lesson": "rally", "rate": "0.3", "guess": "0.5", "trials": "10"})
    revealed = replace(begun, revealed=True)
    for link, change, expected in [
        (begun, {"seed": "5"}, (0.5, 10, False)),
        (begun, {"view": "worksheet"}, (0.5, 10, False)),
        (begun, {"rate": "2"}, (0.5, 10, False)),
        (begun, {"rate": "0.4"}, (None, 0, False)),
        (revealed, {"rate": "0.4"}, (None, 10, True)),
        (revealed, {"lesson": "waiting"}, (None, 0, False)),
    ]:
        new, _ = link.changed(change)
        assert (new.guess, new.trials, new.revealed) == expected
    assert begun.changed({"character": "data_head"})[0].lesson.exact == pytest.approx(0.896)


async def obeyed(state, message):
    await state.obey(message)
    await state.following.finished()
    return state.shown


def test_clicks_add_up_to_what_the_link_shows():
    async def visit():
        state, shown = LearnState(Link.of()), {"query": {"lesson": "waiting", "guess": "2"}}
        for count in 1, 10, 100:
            shown = await obeyed(state, Change(shown["query"], run=count))
        return shown, await obeyed(LearnState(Link.of()), Change(shown["query"]))

    first, second = asyncio.run(visit())
    assert first["summary"]["trials"] == 111
    assert first["answer"] is None
    assert first == second


def test_a_change_counts_once_however_often_it_is_sent_and_to_whichever_server():
    async def visit():
        state, change = LearnState(Link.of()), Change(LINK | {"view": "lesson"}, run=10, id="a")
        return [await obeyed(one, change) for one in (state, state, LearnState(Link.of(seed=9)))]

    first, again, elsewhere = asyncio.run(visit())
    assert (first["id"], first["summary"]["trials"]) == ("a", 121)
    assert first == again == elsewhere


def test_a_long_run_shows_progress_and_can_be_stopped():
    async def visit():
        state, seen, started = LearnState(Link.of()), [], asyncio.Event()

        def note(event):
            seen.append(event.new["summary"]["trials"])
            started.set()

        state.param.watch(note, "shown")
        await state.obey(Change({}, run=10**6))
        await started.wait()
        await obeyed(state, Change(state.link.query, {"trials": str(seen[0])}))
        assert seen[0] == seen[-1] == CHUNK
        await obeyed(state, Change(state.link.query, run=10**6))
        assert seen[-1] == 10**6

    asyncio.run(visit())


@pytest.mark.parametrize("kind", LESSONS.values(), ids=LESSONS)
def test_the_two_downloads_agree(kind):
    lesson = kind()
    trials = list(csv.reader(io.StringIO(export.trials_csv(lesson, lesson.draw(1, 0, 0, 50)))))
    counts = list(csv.reader(io.StringIO(export.counts_csv(lesson, lesson.trials(1, 0, 0, 50)))))
    assert [row[0] for row in trials] == ["trial", *map(str, range(1, 51))]
    assert counts[0] == [*trials[0][1:], "count"]
    for *facts, count in counts[1:]:
        assert sum(row[1:] == facts for row in trials) == int(count)


def test_a_teams_name_stays_text():
    classroom = Scenario.load("classroom")
    teams = [replace(classroom.teams[0], name="=1+<i>2"), classroom.teams[1]]
    lesson = LESSONS["chain"](replace(classroom, teams=teams))
    counts = export.counts_csv(lesson, lesson.trials(0, 0, 0, 20), revealed=True)
    assert counts.startswith("winner,turns,count,exact_chance\r\n'=1+<i>2,")
    assert ",'=1+<i>2," in export.trials_csv(lesson, lesson.draw(0, 0, 0, 20))
    for page in papers.teachers_page(lesson), papers.worksheet(lesson, 0, key=True):
        assert "=1+&lt;i&gt;2" in page
        assert "<i>" not in page


@pytest.mark.parametrize("kind", LESSONS.values(), ids=LESSONS)
def test_a_worksheet_and_its_key_come_from_one_seed(kind):
    def data(page):
        return re.findall("<li>(.*?)</li>", re.search('<ol class="data">.*?</ol>', page)[0])

    lesson = kind()
    sheet, key = papers.worksheet(lesson, 3), papers.worksheet(lesson, 3, key=True)
    assert data(sheet) == data(key) != data(papers.worksheet(lesson, 4))
    assert data(sheet) == [lesson.outcomes[outcome].label for outcome in lesson.draw(3, 0, 0, 20)]
    assert 'class="key"' not in sheet
    assert f'<b class="key">{lesson.answer()["text"]}</b>' in key
    tallies = re.findall('<li>([^<]*) <span class="blank"><b class="key">(\\d+)<', key)
    assert dict(tallies) == {label: str(data(key).count(label)) for label, _ in tallies}
    assert set(data(key)) <= dict(tallies).keys()
    assert len(tallies) == len(lesson.tallies) or len(lesson.tallies) > papers.MOST_TALLIES

    exercises = lesson.because(3), lesson.work(3), lesson.checks(3)
    cells = [cell.text for exercise in exercises for cell in exercise.cells]
    assert re.findall('"box empty"><b class="key">(.*?) ?<', key) == cells
    assert sheet.count('"box empty"') == len(cells)
    assert key.count("ticked") == sum(len(one.questions) for one in exercises) - len(cells)
    assert (
        papers.worksheet(lesson, 3, practice=1).split("5. Check")[1] != sheet.split("5. Check")[1]
    )


def test_lessons_need_no_panel():
    program = "import sys, cranium.dashboard.lessons.papers; assert 'param' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
