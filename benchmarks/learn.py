"""A million trials of each lesson, through its logic and through the page."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from serving import DESKTOP, Server, launch
from tornado.httpclient import AsyncHTTPClient

from benchmarks.report import Row, best_of
from benchmarks.visit import Visit
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.lesson import MAX_TRIALS, Lesson

SCRIPTED, ARRIVALS = 50, 30


def rows() -> Iterator[Row]:
    for kind in LESSONS.values():
        lesson = kind()
        seconds = best_of(3, partial(lesson.trials, 0, 0, 0, MAX_TRIALS))
        scripted = best_of(1, partial(_one_by_one, lesson)) * MAX_TRIALS / SCRIPTED
        yield Row(
            f"{kind.title} A million {kind.trial[1]}",
            f"{1000 * seconds:.0f} ms ({scripted / seconds:,.0f}×)",
            f"{scripted:,.0f} s as scripts to watch, scaled up from {SCRIPTED}",
        )
    yield from _through_the_page()
    with TemporaryDirectory() as folder, Server(folder, brisk=False, ready=True) as server:
        pause = asyncio.run(_longest_pause(server.url))
    work = f"The server's longest pause while {ARRIVALS} load `/learn` at once"
    yield Row(work, f"{1000 * pause:.0f} ms", "", "1000 ms", pause <= 1)


async def _longest_pause(url: str) -> float:
    async def arrive(seed: int) -> None:
        visit = await Visit.of(url, "/learn")
        visit.send(visit.document, {"id": "arrived", "query": {"seed": str(seed)}})
        await visit.until("arrived")

    AsyncHTTPClient.configure(None, max_clients=2 * ARRIVALS)
    await arrive(0)  # so that the server has warmed up
    everyone, longest = asyncio.gather(*map(arrive, range(ARRIVALS))), 0.0
    while not everyone.done():
        began = time.perf_counter()
        await AsyncHTTPClient().fetch(f"{url}/static/js/bokeh.min.js", method="HEAD")
        longest = max(longest, time.perf_counter() - began)
        await asyncio.sleep(0.02)
    await everyone
    return longest


def _one_by_one(lesson: Lesson) -> None:
    for number in range(SCRIPTED):
        lesson.script(0, 0, number)


def _through_the_page() -> Iterator[Row]:
    with (
        TemporaryDirectory() as folder,
        Server(folder, ready=True) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(**DESKTOP)
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}/learn?seed=0")

        def timed(button: str, trials: int) -> float:
            target = page.get_by_role("button", name=button, exact=True)
            target.click(trial=True)  # waits until it can be pressed
            began = time.perf_counter()
            target.dispatch_event("click")
            score = page.locator(".scores").element_handle()
            page.wait_for_function(f"s => s.textContent.includes('From {trials:,} ')", arg=score)
            return time.perf_counter() - began

        for key, kind in LESSONS.items():
            page.locator(f".lessons [value={key}]").click()
            page.get_by_role("heading", name=kind.title, exact=True).wait_for()
            page.locator(".guessing input").press("PageUp")
            page.locator(".because button").first.click()
            page.get_by_role("button", name="Lock it in").click()
            timed("+10", 10)  # loads the kernels
            few, many = timed("+100", 110), timed("A million", MAX_TRIALS)
            yield Row(
                f"{kind.title} A million, from click to chart",
                f"{1000 * many:.0f} ms",
                f"{1000 * few:.0f} ms for 100",
            )
        began = time.perf_counter()
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV of trials").click()
        size = download.value.path().stat().st_size
        yield Row(
            f"Download a million trials ({size / 1e6:.0f} MB)",
            f"{time.perf_counter() - began:.1f} s",
        )
