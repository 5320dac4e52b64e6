"""From `cranium serve` to a usable page, each page's load, and a slider to its exact answer."""

import os
import re
import time
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Browser, Page, sync_playwright
from serving import DESKTOP, Server, launch

from benchmarks.report import Row
from cranium.dashboard.pages import PAGES

_NO_GAMES = re.compile("^0 games")

# Both are timed inside the browser, because Playwright's own waits look only now and then.
_DRAWN = """() => (
    window.Bokeh?.documents[0]?.is_idle || document.getElementById("light")?.shadowRoot
) && performance.now()"""
_SLID = """async (slider, [answer, value]) => {
  const text = {subtree: true, childList: true, characterData: true}
  const changed = new Promise(done => new MutationObserver(done).observe(answer, text))
  await new Promise(rested => setTimeout(rested, 100)) // or the editor holds the edit back
  const began = performance.now()
  slider.value = value
  slider.dispatchEvent(new Event("input", {bubbles: true}))
  await changed
  return performance.now() - began
}"""


def rows() -> Iterator[Row]:
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as folder,
        patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/kernels"),
    ):
        browser = launch(playwright)
        for cache, target in (("empty", 20), ("warm", 4)):
            page, began = _new_page(browser), time.perf_counter()
            with Server(folder, ready=True) as server:
                page.goto(server.url, wait_until="commit")
                page.wait_for_function(_DRAWN)
                drawn = time.perf_counter() - began
                page.locator(".odds .tag", has_text="Exact").wait_for()
                page.locator(".figures thead", has_not_text=_NO_GAMES).wait_for()
                seconds = time.perf_counter() - began
                page.context.close()
                yield Row(
                    f"`cranium serve` to a game, its exact odds and self-play, {cache} cache",
                    f"{seconds:.1f} s (drawn at {drawn:.1f} s)",
                    target=f"{target} s",
                    met=seconds <= target,
                )
                if cache == "warm":
                    yield from _loads(_new_page(browser), server)
                    yield from _slides(_new_page(browser), server.url)


def _new_page(browser: Browser) -> Page:
    page = browser.new_context(**DESKTOP).new_page()
    page.set_default_timeout(120_000)
    return page


def _loads(page: Page, server: Server) -> Iterator[Row]:
    def load(path: str) -> float:
        page.goto("about:blank")
        page.goto(server.url + path, wait_until="commit")
        return float(page.wait_for_function(_DRAWN).json_value()) / 1000

    load("/")  # as a visitor arrives, which leaves the scripts in the browser's cache
    for path in (one.path for one in PAGES):
        seconds = min(load(path), load(path))
        if f"The page {path} failed" in server.log.read_text():
            yield Row(f"Load `{path}`", "failed to build", target="1 s", met=False)
        else:
            yield Row(f"Load `{path}`", f"{seconds:.2f} s", target="1 s", met=seconds <= 1)
    page.context.close()


def _slides(page: Page, url: str) -> Iterator[Row]:
    for preset in ("artists-scholars", "three-teams"):
        page.goto(f"{url}/lab?scenario={preset}")
        page.locator(".answer .tag", has_text="Exact").wait_for()
        slider = page.get_by_role("slider", name="Team 1 Data Head Card rate")
        answer = page.locator(".answer ul").element_handle()
        times = [slider.evaluate(_SLID, [answer, value]) for value in range(11, 22)]
        yield Row(f"Slider to exact answer, {preset}", f"{median(times):.0f} ms")
    page.context.close()
