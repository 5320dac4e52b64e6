"""How soon `/puzzles` responds, in a real browser; how fast it deals, and what wins its puzzles."""

import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator

from playwright.sync_api import Page, expect, sync_playwright
from serving import DESKTOP, Server, launch

from benchmarks.play import NEXT_FRAME, STOPWATCH, TARGET_MS, p95
from benchmarks.report import Row
from cranium.dashboard.puzzles.dealing import deal, warm_up
from cranium.engine.rules import STAY

READING_MS = 400  # far less than anybody takes over an answer


def rows() -> Iterator[Row]:
    warm_up()
    for difficulty in 900, 1400, 1900:
        yield _dealing(difficulty)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, ready=True) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for work, play, visits in ("40 puzzles", _run, 1), ("three Dailies", _daily, 3):
            times = []
            for _ in range(visits):
                page = browser.new_page(**DESKTOP)
                page.goto(f"{server.url}/puzzles{'?daily' * (play is _daily)}")
                page.locator(".page").evaluate(STOPWATCH, timeout=300_000)
                play(page)
                times, frame = times + page.evaluate("times"), page.evaluate(NEXT_FRAME)
                page.close()
            yield Row(
                f"Click to response, {work}",
                f"{p95(times):.0f} ms at the 95th percentile of {len(times)}; "
                f"median {statistics.median(times):.0f} ms",
                f"{p95(frame):.0f} ms for the next frame alone",
                f"{TARGET_MS} ms",
                p95(times) <= TARGET_MS,
            )


def _dealing(difficulty: int, count: int = 200) -> Row:
    times, answers = [], Counter[int]()
    for number in range(count):
        began = time.thread_time()
        answers[deal(f"{difficulty} {number}", number % 2 == 0, difficulty).best] += 1
        times.append(1000 * (time.thread_time() - began))
    return Row(
        f"Dealing {count} puzzles of difficulty {difficulty}, which is done ahead of the click",
        f"median {statistics.median(times):.0f} ms of processor, and {p95(times):.0f} ms at the "
        f"95th percentile; staying is right in {answers[STAY]} of {count // 2}",
    )


def _run(page: Page) -> None:
    for _ in range(40):
        _press(page, ".choice")
        _press(page, ".verdict .main")


def _daily(page: Page) -> None:
    _press(page, ".hero-button")
    for step in range(1, 16):
        _press(page, "button:text-is('Pass')" if step % 5 else ".choice")
        _press(page, ":is(.bar, .verdict) .main")


def _press(page: Page, button: str) -> None:
    step = page.locator(".page").get_attribute("data-step") or ""
    page.locator(button).first.click()
    expect(page.locator(".page")).not_to_have_attribute("data-step", step, timeout=60_000)
    page.wait_for_timeout(READING_MS)
