"""/learn in a real browser."""

import json
import re
from pathlib import Path

import pytest
from marked import TYPED
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, serious_violations

from cranium.dashboard.components.assets import modules
from cranium.dashboard.lessons import LESSONS

# A trial plays ten beats and then waits for ever, so that only Skip can end it.
STALL = """() => {
  const real = setTimeout
  let beats = 0
  window.setTimeout = (...timer) =>
    new Error().stack.includes("/animation.js") && ++beats > 10 ? 0 : real(...timer)
  window.unstall = () => { window.setTimeout = real }
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def predict(page):
    page.locator(".guessing input").press("PageUp")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # the first reason
    page.get_by_role("button", name="Lock it in").press("Enter")
    expect(page.get_by_role("button", name="+1", exact=True)).to_be_focused()


def open_lesson(page, key):
    page.locator(f".lessons [value={key}]").click()
    expect(page.locator("h1")).to_have_text(LESSONS[key].title)


@pytest.mark.parametrize(
    ("screen", "theme", "level", "half"),
    [(DESKTOP, "light", 16, list(LESSONS)[::2]), (PHONE, "dark", 12, list(LESSONS)[1::2])],
    ids=["desktop", "phone"],
)
def test_every_lesson(visit, screen, theme, level, half):
    page = visit(
        f"/learn?seed=7&level={level}", screen, color_scheme=theme, reduced_motion="reduce"
    )
    for key in half:
        lesson = LESSONS[key](level=level)
        open_lesson(page, key)
        expect(page.get_by_role("button", name="+1", exact=True)).to_be_disabled()
        predict(page)
        page.keyboard.press("Enter")
        expect(page.locator(".trial b")).to_contain_text(lesson.script(7, 0, 0)["result"])
        press(page, "+100")
        summary = lesson.summary(lesson.trials(7, 0, 0, 101))
        expect(page.locator(".score.seen")).to_contain_text(
            summary["count"] or summary["interval"] or summary["text"]
        )
        expect(page.locator("path.exact, .steps, .because [data-mark]")).to_have_count(0)
        cell = lesson.work().cells[0]
        page.locator(f".work [name='{cell.key}']").fill(cell.text)
        page.keyboard.press("Enter")
        expect(page.locator(".work .progress")).to_contain_text("1 ")
        press(page, "Reveal")
        answer = lesson.answer()
        expect(page.locator(".score.exact strong")).to_have_text(answer["text"])
        expect(page.locator(".steps")).to_be_visible()
        cell = next(cell for cell in lesson.checks(7).cells if cell.slips)
        page.locator(f".checking [name='{cell.key}']").fill(slip := f"{cell.slips[0].value:.9f}")
        page.keyboard.press("Tab")
        hint = lesson.checks(7).mark(cell.key, slip)["hint"]
        expect(page.locator(".checking .reply")).to_contain_text(hint)
        assert not re.search("NaN|undefined|Infinity", page.locator(".lesson").inner_html())
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
        if key in half[::3]:
            page.locator(".figure summary").first.click()
            assert not serious_violations(page)


def test_a_link_one_trial_settings_downloads_and_print(visit):
    page = visit("/learn?lesson=scout&seed=3&cards=30&rate=lots")
    expect(page.get_by_role("alert")).to_have_text("rate: expected a number, not 'lots'")
    expect(page.locator(".predict .givens")).to_contain_text("30 cards")

    predict(page)
    page.evaluate(STALL)
    press(page, "Run one trial")
    belief = page.locator("[data-kind=belief] .frames b")
    expect(belief).to_contain_text(re.compile(r" of [1-9] right"))
    expect(page.locator(".score.seen")).to_contain_text("From 0 scouts")
    press(page, "Skip")
    expect(belief).to_contain_text(" of 30 right")
    page.evaluate("unstall()")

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
    expect(page.get_by_label("Seed")).to_be_visible()
    secret = page.get_by_role("slider", name="Chance of a wild")
    expect(secret.or_(page.get_by_role("button", name="Key", exact=True))).to_have_count(0)
    press(page, "For teachers")
    expect(page.locator(".kicker")).to_contain_text("Teacher’s page")
    press(page, "Lesson")
    expect(page.locator(".predict")).to_be_visible()
    secret.press("Home")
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
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) <= 2


def test_working_it_out_and_more_practice(visit):
    page, lesson = visit("/learn?lesson=rally&seed=7&guess=0.5&trials=10"), LESSONS["rally"]()
    press(page, "Work it out")
    first, *rest = lesson.work().cells
    page.locator(f".work [name={first.key}]").fill("1.8")
    page.keyboard.press("Enter")
    expect(page.locator(".work .reply")).to_contain_text("so multiply")
    page.locator(f".work [name={first.key}]").fill("27/125")
    for cell in rest:
        page.keyboard.press("Enter")
        expect(page.locator(f".work [name={cell.key}]")).to_be_focused()
        page.keyboard.insert_text(f"{100 * cell.value:.3g}%")
    page.keyboard.press("Enter")
    expect(page.locator(".work .progress")).to_contain_text("All 10 right!")

    press(page, "Reveal")
    press(page, "More practice")
    expect(page.locator(".checking")).to_contain_text(lesson.checks(7, 1).parts[0].words)
    expect(page.locator(".checking")).to_contain_text("Practice 1")

    # The browser marks just as Python does.
    work, imports = lesson.work(), json.dumps(modules("lessons/ui/marking"))
    typed = [*TYPED, "0.648", "65%", "64.8", "0.432", "0.64", "1/2"]
    page.goto("about:blank")
    page.set_content(f'<script type="importmap">{imports.replace("<", "%3C")}</script>')
    marks = """async ([ranges, typed]) => {
      const {marked, read} = await import("cranium/lessons/ui/marking")
      return [typed.map(read), typed.map(text => marked(JSON.parse(ranges), text))]
    }"""
    numbers, marked = page.evaluate(marks, [json.dumps(work.marking()["answer"]), typed])
    assert numbers[: len(TYPED)] == pytest.approx(list(TYPED.values()))
    assert marked == [work.mark("answer", text) for text in typed]
