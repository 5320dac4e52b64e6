import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations


def press(page, button):
    """Waits for the server's answer."""
    step = page.locator(".page").get_attribute("data-step")
    button()
    expect(page.locator(".page")).not_to_have_attribute("data-step", step)


def test_a_run_of_puzzles_by_keyboard_and_its_rating_on_a_second_device(visit):
    page, solved = visit("/puzzles"), 0
    expect(page.locator(".page")).to_contain_text(re.compile("Rating 1500.*± 686", re.DOTALL))
    for number in range(1, 5):
        expect(page.locator(".question")).to_be_focused()
        assert (page.locator("h1").inner_text() == "Move or stay?") == (number % 2 == 1)
        expect(page.locator(".chances td")).to_have_count(28)
        press(page, lambda: page.keyboard.press("1"))
        wins = [
            float(re.search(r"Wins ([\d.]+)", one)[1])
            for one in page.locator(".choice").all_inner_texts()
        ]
        cost = re.search(r"costs ([\d.]+)", page.locator(".bubble h2").inner_text())
        assert (float(cost[1]) if cost else 0) == pytest.approx(max(wins) - wins[0], abs=0.16)
        solved += not cost
        expect(page.locator(".form")).to_contain_text(f"solved {solved} of {number} puzzle")
        if number == 4:
            assert not serious_violations(page)
        press(page, lambda: page.keyboard.press("Enter"))

    [cookie] = page.context.cookies()
    phone = visit(f"/play?profile={cookie['value']}", PHONE)
    phone.wait_for_url(re.compile("/play$"))
    phone.get_by_role("link", name="Puzzles").click()
    expect(phone.locator(".rating")).to_have_text(page.locator(".rating").inner_text())
    press(page, phone.locator(".choice").last.tap)
    assert not overflows(phone)


def test_a_daily_begun_before_midnight_is_finished_after_it(visit):
    zone, day = "Pacific/Auckland", datetime.now(UTC).date()  # where midnight is UTC's midday
    late = datetime.combine(day, time(23, 58), ZoneInfo(zone))
    page = visit("/puzzles?daily", PHONE, timezone_id=zone, permissions=["clipboard-read"])
    page.clock.set_fixed_time(late)
    expect(page.locator(".hero")).to_contain_text(f"{day.day} {day:%B}")
    for switch in page.get_by_role("switch").all():  # no sound, no pictures and no clock
        switch.tap()
        expect(switch).not_to_be_checked()
    press(page, page.get_by_role("button", name="Play today’s").tap)
    for step in range(1, 16):
        if step == 8:
            page.clock.set_fixed_time(late + timedelta(minutes=4))
            expect(page.locator(".late")).to_contain_text("it counts for that day")
        expect(page.locator(".card-stage")).to_have_count(0)
        press(page, page.locator(".card-quiet" if step % 5 else ".choice").first.tap)
        assert not overflows(page)
        press(page, page.locator(":is(.bar, .verdict) .main").click)

    expect(page.locator(".streak")).to_have_text("1-day streak")
    page.evaluate("self.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy your result").click()  # as on plain http
    expect(page.get_by_text("Copied.")).to_be_visible()
    first, *rounds, totals, _ = page.evaluate("clipboard.readText()").splitlines()
    assert first == f"Cranium Lab Daily, {day.day} {day:%B %Y}"
    assert [one[:4] for one in rounds] == ["⬜" * 4] * 3
    assert totals.startswith("Cards 0/12 · Puzzles")
    expect(page.locator(".hero")).to_contain_text("Finish it to make your streak 2")
    press(page, page.get_by_role("button", name="Play today’s").click)
    expect(page.locator(".bar")).to_contain_text("Card 1 of 12")
    expect(page.locator(".late")).to_have_count(0)
