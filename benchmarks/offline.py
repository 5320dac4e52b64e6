"""Exporting every lesson, through the function, the command and the button; and opening one."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from serving import DESKTOP, PROGRAM, Server, launch

from benchmarks.report import Row, best_of
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.offline.folder import exported

ALL = f"all {len(LESSONS)} lessons"


def rows() -> Iterator[Row]:
    yield Row(
        "Export one lesson, in Python", f"{best_of(2, partial(exported, ['rally'], 1)):.2f} s"
    )
    work = best_of(1, partial(exported, list(LESSONS), 1))
    yield Row(f"Export {ALL}, in Python", f"{work:.1f} s")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [*PROGRAM, "lessons", "--export", folder]
        took = best_of(1, partial(subprocess.check_output, command))
        start = best_of(1, partial(subprocess.run, [sys.executable, "-c", "import numba, panel"]))
        yield Row(
            "`cranium lessons --export`", f"{took:.1f} s", f"importing libraries {start:.1f} s"
        )

        page = launch(playwright).new_page(**DESKTOP)
        page.set_default_timeout(300_000)
        with Server(Path(folder, "data"), ready=True) as server:
            page.goto(f"{server.url}/learn?view=teacher")

            def download() -> None:
                with page.expect_download() as coming:
                    page.get_by_role("button", name="Export for use").click()
                coming.value.path()

            yield Row(f"Export {ALL}, from click to ZIP file", f"{best_of(1, download):.1f} s")

        largest = max(Path(folder).glob("students/*.html"), key=lambda path: path.stat().st_size)
        began = time.perf_counter()
        page.goto(largest.as_uri())
        page.get_by_label("Your first name").fill("Ada")
        for name in "16 and up", "Start":
            page.get_by_role("button", name=name).click()
        page.locator(".chart").first.wait_for()
        yield Row(
            f"Open the largest file ({largest.stat().st_size / 1e6:.1f} MB), sign in and begin",
            f"{time.perf_counter() - began:.1f} s",
        )
