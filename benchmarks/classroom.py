"""A class of 200 and a solo player on a real server, while others load it; and its memory."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from serving import Server
from tornado.httpclient import AsyncHTTPClient

from benchmarks.people import SoloPlayer, classroom
from benchmarks.report import Row
from benchmarks.visit import Visit
from cranium.dashboard.components.query import link, scenario_query
from cranium.dashboard.pages import PAGES
from cranium.engine import Scenario, Timer

STUDENTS, RESEARCHERS, ARRIVALS, VISITS = 200, 10, 30, 500
ACTING_SECONDS = 20
PANELS = [page.path for page in PAGES if not page.light]

# Nothing else differs from `cranium serve`, but nobody need wait five minutes for visits to end.
_SOONER = "from cranium.dashboard.shell import visits; visits.AWAY_SECONDS = 4"
_FINISHED, _EXACT = '"Finished"', '"label","Exact"'
_GLANCED = '"running",false.{0,80}A quick look: [1-9]'

Load = Callable[[str], Awaitable[str]]  # acts on a server for a while, and says what it got done


def rows() -> Iterator[Row]:
    AsyncHTTPClient.configure(None, max_clients=STUDENTS)
    for words, load, target in LOADS:
        with TemporaryDirectory() as folder, Server(folder, brisk=False, ready=True) as server:
            yield from asyncio.run(_under(server.url, words, load, target))
    with TemporaryDirectory() as folder, Server(folder, prelude=_SOONER, ready=True) as server:
        yield asyncio.run(_memory(server))


async def _under(url: str, words: str, load: Load, target: float) -> list[Row]:
    await (await Visit.of(url, "/lab")).until(_GLANCED)  # so that the server has warmed up
    solo, began = await SoloPlayer.of(url), time.perf_counter()
    _, students = await classroom(url, STUDENTS)
    joined = time.perf_counter() - began
    loading = asyncio.ensure_future(load(url))
    waits = await asyncio.gather(_acting(students, 1, loading), _acting([solo], 0.3, loading))
    slow = [float(np.percentile(some, 95)) for some in waits]
    figures = (
        f"{who} {1000 * most:.0f} ms (median {1000 * np.median(some):.0f}, of {len(some):,})"
        for who, most, some in zip(("class", "solo"), slow, waits, strict=True)
    )
    work = f"A class of {STUDENTS} and a solo player, 95th percentile, {words}{await loading}"
    rows = [Row(work, "; ".join(figures), "", f"{1000 * target:.0f} ms", max(slow) <= target)]
    joining = f"{STUDENTS} students join at once and have a prediction answered, the last"
    return [Row(joining, f"{joined:.2f} s", "", "10 s", joined <= 10)] * (load is _nobody) + rows


async def _acting(people: list[Any], pause: float, loading: asyncio.Future[str]) -> list[float]:
    """All press at once, and then each after about `pause` seconds, until the load ends."""
    waits, random = [], Random(0)

    async def act(person: Any) -> None:
        while not loading.done():
            waits.append(await person.act())
            await asyncio.sleep(pause * random.uniform(0.5, 1.5))

    await asyncio.gather(*map(act, people))
    return waits


async def _nobody(_: str) -> str:
    await asyncio.sleep(ACTING_SECONDS)
    return ""


def _researchers(address: Callable[[int], str], ending: str) -> Load:
    """All open their page at once. Each opens a new one whenever its work has ended."""

    async def load(url: str) -> str:
        numbers, ended = count(1), []

        async def research() -> None:
            for number in numbers:
                visit = await Visit.of(url, address(number))
                await visit.until(ending)
                ended.append(visit.line.close())

        everyone = [asyncio.create_task(research()) for _ in range(RESEARCHERS)]
        while not ended:
            for failed in (await asyncio.wait(everyone, timeout=ACTING_SECONDS))[0]:
                failed.result()
        return f" ({len(ended)} ended)"

    return load


def _four_teams(number: int) -> str:
    """Each has a scenario of its own, so that no solve is shared."""
    scenario = replace(Scenario.load("four-teams"), timer=Timer(0.1 + number / 1000))
    return link("/watch", scenario_query(scenario)).lstrip(".")


async def _arrivals(url: str) -> str:
    async def arrive() -> None:
        await (await Visit.of(url, "/lab")).until(_GLANCED)

    began = time.perf_counter()
    await asyncio.gather(*(arrive() for _ in range(ARRIVALS)))
    return f" (the last has its self-play after {time.perf_counter() - began:.0f} s)"


LOADS: list[tuple[str, Load, float]] = [
    ("alone", _nobody, 0.3),
    (
        f"while {RESEARCHERS} visitors fit 10,000 cards",
        _researchers("/lab?section=Fit&cards=10000&seed={}".format, _FINISHED),
        0.3,
    ),
    (
        f"while {RESEARCHERS} tune",
        _researchers("/lab?section=Tune&seed={}".format, _FINISHED),
        0.3,
    ),
    (f"while {RESEARCHERS} watch four teams", _researchers(_four_teams, _EXACT), 0.3),
    (f"while {ARRIVALS} load `/lab` at once", _arrivals, 1),
]


async def _memory(server: Server) -> Row:
    async def settled() -> float:
        await asyncio.sleep(12)  # for the last visits to end, and the sweep after that
        return psutil.Process(server.process.pid).memory_info().rss / 2**20

    async def visits(count: int) -> None:
        for path in islice(cycle(PANELS), count):
            (await Visit.of(server.url, path)).line.close()
        for _ in range(-(-count // 50)):
            teacher, students = await classroom(server.url, min(count, 50))
            for client in (teacher, *students):
                client.close()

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
