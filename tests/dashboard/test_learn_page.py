"""/learn in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, serious_violations

from cranium.dashboard.lessons import LESSONS


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def predict(page):
    page.locator(".guessing input").press("PageUp")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="+1", exact=True)).to_be_focused()


def open_lesson(page, key):
    page.locator(f".lessons [value={key}]").click()
    expect(page.locator("h1")).to_have_text(LESSONS[key].title)


@pytest.mark.parametrize(
    ("screen", "theme", "audited"),
    [(DESKTOP, "light", slice(0, None, 2)), (PHONE, "dark", slice(1, None, 2))],
    ids=["desktop", "phone"],
)
def test_all_eight_lessons(visit, screen, theme, audited):
    page = visit("/learn?seed=7", screen, color_scheme=theme, reduced_motion="reduce")
    for key, kind in LESSONS.items():
        lesson = kind()
        open_lesson(page, key)
        expect(page.get_by_role("button", name="+1", exact=True)).to_be_disabled()
        predict(page)
        page.keyboard.press("Enter")
        expect(page.locator(".trial b")).to_contain_text(lesson.script(7, 0, 0)["result"])
        press(page, "+100")
        summary = lesson.summary(lesson.trials(7, 0, 0, 101))
        expect(page.locator(".score.seen")).to_contain_text(summary["interval"])
        expect(page.locator("path.exact, .steps")).to_have_count(0)
        press(page, "Reveal")
        answer = lesson.answer(7)
        expect(page.locator(".score.exact strong")).to_have_text(answer["text"])
        expect(page.locator("math").first).to_be_visible()
        wrong = next(option for option in answer["checks"][0]["options"] if not option["right"])
        press(page, wrong["text"])
        expect(page.locator(".reply").first).to_have_text(f"Not quite. {wrong['feedback']}")
        assert not re.search("NaN|undefined|Infinity", page.locator(".lesson").inner_html())
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
        if key in list(LESSONS)[audited]:
            page.locator(".figure summary").first.click()
            assert not serious_violations(page)


def test_a_link_one_trial_settings_downloads_and_print(visit):
    page = visit("/learn?lesson=scout&seed=3&cards=30&rate=lots")
    expect(page.get_by_role("alert")).to_have_text("rate: expected a number, not 'lots'")
    expect(page.locator(".givens")).to_contain_text("30 cards")

    predict(page)
    press(page, "Run one trial")
    belief = page.locator("[data-kind=belief] .frames b")
    expect(belief).to_contain_text(re.compile(r" of [1-9] right"))
    expect(page.locator(".score.seen")).to_contain_text("From 0 scouts")
    press(page, "Skip")
    expect(belief).to_contain_text(" of 30 right")

    open_lesson(page, "chain")
    predict(page)
    press(page, "A million")
    expect(page.locator(".score.seen")).to_contain_text("From 1,000,000 games")
    press(page, "Reveal")
    expect(page.locator(".steps")).to_be_visible()
    page.get_by_role("slider", name="Turn").press("End")
    expect(page.locator("[data-kind=flow] .chart")).to_contain_text("Owls have won31.5%")
    with page.expect_download() as download:
        press(page, "CSV of counts")
    header, *rows = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
    assert header == "\ufeffwinner,turns,count,exact_chance"
    assert sum(int(row.split(",")[2]) for row in rows) == 10**6

    shown = page.locator(".scores").text_content()
    expect(page).to_have_url(re.compile(r"lesson=chain.*reveal=1"))  # it follows after a pause
    page.reload()
    expect(page.locator(".scores")).to_have_text(shown)

    open_lesson(page, "wild")
    press(page, "Settings")
    page.get_by_role("slider", name="Chance of a wild").press("Home")
    expect(page.get_by_role("alert")).to_contain_text("This timer is never wild")
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile(r"wild=0\.1$"))

    page.get_by_label("Seed").fill("41")
    page.keyboard.press("Tab")
    expect(page).to_have_url(re.compile("seed=41&"))

    for tab in "Teacher’s page", "Key", "Worksheet":
        press(page, tab)
        expect(page.locator(".kicker")).to_contain_text(tab)
        assert not serious_violations(page)
    page.emulate_media(media="print")
    expect(page.locator("header:visible, footer:visible, button:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
