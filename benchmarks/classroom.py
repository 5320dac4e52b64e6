"""A class of 40 on a real server: joining at once, acting under load, and memory after visits."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from serving import DESKTOP, Server, launch
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

from benchmarks.report import Row
from cranium.dashboard.pages import PAGES

STUDENTS, VISITS = 40, 500
ACTING_SECONDS = 15
PANELS = [page.path for page in PAGES if page.path != "/class"]

# Nothing else differs from `cranium serve`, but nobody need wait five minutes for visits to end.
_SOONER = "from cranium.dashboard.shell import visits; visits.AWAY_SECONDS = 4"


class Client:
    """What a phone or the projector does: fetch the page, open the line, and read it."""

    @classmethod
    async def of(cls, url: str) -> "Client":
        self = cls()
        await AsyncHTTPClient().fetch(f"{url}/class")
        self.parts: dict[str, Any] = {}
        self._news = asyncio.Event()
        self.line = await websocket_connect(
            f"{url.replace('http', 'ws')}/class/line", on_message_callback=self._hear
        )
        return self

    async def do(self, action: str, **more: Any) -> float:
        """The seconds until it is answered."""
        name, began = secrets.token_hex(6), time.perf_counter()
        activity = self.parts.get("room", {}).get("activity")
        self.line.write_message(json.dumps({"do": action, "id": name, "activity": activity} | more))
        while self.parts.get("ack") != name and not (action == "open" and "opened" in self.parts):
            self._news.clear()
            await self._news.wait()
            if problem := self.parts.get("problem") or self.parts.get("refused"):
                raise RuntimeError(problem)
        return time.perf_counter() - began

    def _hear(self, text: str | bytes | None) -> None:
        self.parts |= json.loads(text) if text else {"refused": "the line closed"}
        self._news.set()


def rows() -> Iterator[Row]:
    AsyncHTTPClient.configure(None, max_clients=STUDENTS)
    with TemporaryDirectory() as folder, Server(folder, prelude=_SOONER) as server:
        yield from _under_load(server)
    with TemporaryDirectory() as folder, Server(folder, prelude=_SOONER) as server:
        yield asyncio.run(_memory(server))


def _under_load(server: Server) -> Iterator[Row]:
    # Playwright holds this thread's event loop, so the class has another.
    loop = asyncio.new_event_loop()
    with ThreadPoolExecutor(1) as thread, sync_playwright() as playwright:

        def run(work: Any) -> Any:
            return thread.submit(loop.run_until_complete, work).result()

        teacher = run(_teacher(server.url))
        seconds, students = run(_join(server.url, teacher, STUDENTS))
        yield Row(
            f"{STUDENTS} students at once: page, line, join and a prediction answered, the last",
            f"{seconds:.2f} s",
            target="10 s",
            met=seconds <= 10,
        )
        run(teacher.do("pace", stage=2))
        quiet = run(_acting(students, ACTING_SECONDS / 3))

        lab = launch(playwright).new_page(**DESKTOP)
        lab.set_default_timeout(120_000)
        lab.goto(f"{server.url}/lab")
        lab.get_by_text("A quick look: 100,000 games").wait_for()
        lab.get_by_role("combobox", name="Games").select_option(label="1,000,000,000")
        lab.get_by_role("button", name="Run", exact=True).click()
        status = lab.get_by_text("of 1,000,000,000 games")
        status.wait_for()
        loaded = run(_acting(students, ACTING_SECONDS))
        if status.inner_text().startswith("Played 1,000,000,000 of"):
            raise RuntimeError("the billion games ended before the class did")
        slow = float(np.percentile(loaded, 95))
        yield Row(
            f"Their {len(loaded):,} actions while /lab runs a billion games, 95th percentile",
            f"{1000 * slow:.0f} ms (median {1000 * np.median(loaded):.0f} ms)",
            f"{1000 * np.percentile(quiet, 95):.0f} ms with no other visitor",
            "300 ms",
            slow <= 0.3,
        )


async def _teacher(url: str) -> Client:
    teacher = await Client.of(url)
    await teacher.do("open")
    await teacher.do("enter", teaching=True, **teacher.parts["opened"])
    await teacher.do("begin", key="rally")
    return teacher


async def _join(url: str, teacher: Client, count: int) -> tuple[float, list[Client]]:
    async def join(number: int) -> Client:
        student = await Client.of(url)
        await student.do("enter", code=teacher.parts["room"]["code"], key=secrets.token_hex(16))
        await student.do("join", name=f"Student {number}")
        await student.do("predict", value=number / count)
        assert student.parts["me"]["guess"]
        return student

    began = time.perf_counter()
    students = await asyncio.gather(*map(join, range(count)))
    return time.perf_counter() - began, students


async def _acting(students: list[Client], seconds: float) -> list[float]:
    """All press at once, and then each about once a second."""
    end, waits, random = time.perf_counter() + seconds, [], Random(0)

    async def act(student: Client) -> None:
        while time.perf_counter() < end:
            waits.append(await student.do("run", count=random.choice([1, 10, 100, 1000])))
            await asyncio.sleep(random.uniform(0.5, 1.5))

    await asyncio.gather(*map(act, students))
    return waits


async def _memory(server: Server) -> Row:
    async def settled() -> float:
        await asyncio.sleep(12)  # for the last visits to end, and the sweep after that
        return psutil.Process(server.process.pid).memory_info().rss / 2**20

    async def visits(count: int) -> None:
        for path in islice(cycle(PANELS), count):
            (await _panel(server.url, path)).close()
        for _ in range(-(-count // 50)):
            teacher = await _teacher(server.url)
            _, students = await _join(server.url, teacher, min(count, 50))
            for client in (teacher, *students):
                client.line.close()

    await visits(len(PANELS))  # so that every page's code has been loaded
    before = await settled()
    await visits(VISITS)
    after = await settled()
    return Row(
        f"Memory after {VISITS} visits to the Panel pages and {VISITS} to /class have closed",
        f"{after:.0f} MB ({after / before - 1:+.0%})",
        f"{before:.0f} MB after one visit to each",
        "within 15%",
        after <= 1.15 * before,
    )


async def _panel(url: str, path: str) -> WebSocketClientConnection:
    """Load a page and pull its document, as Bokeh's script does."""
    page = (await AsyncHTTPClient().fetch(url + path, request_timeout=120)).body.decode()
    [token] = re.findall(r'"token":\s*"([^"]+)"', page)
    line = await websocket_connect(
        f"{url.replace('http', 'ws')}{path.rstrip('/')}/ws", subprotocols=["bokeh", token]
    )
    await line.read_message()  # the server's greeting
    for frame in ('{"msgid": "1", "msgtype": "PULL-DOC-REQ"}', "{}", "{}"):
        line.write_message(frame)
    while (frame := await line.read_message()) is not None:
        if "PULL-DOC-REPLY" in str(frame):
            return line
    raise RuntimeError(f"{path} closed its websocket")
