"""A first command or page, with nothing compiled, beside release 0.1.0."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from serving import DESKTOP, free_port, launch

from benchmarks.released import Version, versions
from benchmarks.report import Row

_MAIN = "from cranium.cli import main; raise SystemExit(main())"

COMMANDS = (
    "solve artists-scholars --agents optimal",
    "simulate artists-scholars",
    "compare strangers bayes thompson",
)
PAGES = {  # what to open, and what to wait for
    "a first lesson": ("/learn", ".guessing input"),
    "a game in `/watch`, with exact odds": ("/watch", ".odds .tag:has-text('Exact')"),
    "the Lab's self-play": ("/lab", "text=/A quick look: [1-9]/"),
}


def command(line: str, version: Version) -> float:
    with TemporaryDirectory() as cache:
        began = time.perf_counter()
        version.run(_MAIN, *line.split(), NUMBA_CACHE_DIR=cache)
        return time.perf_counter() - began


def page(browser: Browser, path: str, sign: str, version: Version) -> float:
    with TemporaryDirectory() as folder, browser.new_context(**DESKTOP) as context:
        tab, port, began = context.new_page(), str(free_port()), time.perf_counter()
        words = "serve", "--no-browser", "--port", port, "--data-dir", f"{folder}/data"
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _MAIN, *words],
            env=version.settings(NUMBA_CACHE_DIR=f"{folder}/cache"),
            stdout=subprocess.PIPE,
        ) as server:
            try:
                server.stdout.readline()
                tab.goto(f"http://localhost:{port}{path}", wait_until="commit", timeout=300_000)
                tab.locator(sign).first.wait_for(timeout=300_000)
                return time.perf_counter() - began
            finally:
                server.terminate()


def rows() -> Iterator[Row]:
    with versions() as both, sync_playwright() as playwright:

        def compared(work: str, seconds: Callable[[Version], float]) -> Row:
            now, before = map(seconds, both)
            measured = f"{now:.1f} s, {now / before:.0%}"
            return Row(work, measured, f"0.1.0: {before:.1f} s", "60%", now <= 0.6 * before)

        for one in both:  # so that Python's own bytecode is on disk
            one.run("import cranium.dashboard.server, cranium.cli.compare")
        for line in COMMANDS:
            yield compared(f"`cranium {line}`", partial(command, line))
        browser = launch(playwright)
        for name, (path, sign) in PAGES.items():
            yield compared(f"`cranium serve` to {name}", partial(page, browser, path, sign))
