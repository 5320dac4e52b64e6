"""A contest's table on a real server: from the teacher's press until the last phone has it."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from tempfile import TemporaryDirectory

from serving import Server
from tornado.httpclient import AsyncHTTPClient

from benchmarks.people import Seat, classroom
from benchmarks.report import Row, best_of
from cranium.dashboard.classroom.contest.activity import TABLE
from cranium.dashboard.classroom.contest.challenges import BestTeam, Design

CHALLENGE = BestTeam(0)
# The size of the class, the seconds over which it hands in, and the target.
CLASSES = [(40, 0, 3), (200, 0, None), (200, 60, None)]


def rows() -> Iterator[Row]:
    AsyncHTTPClient.configure(None, max_clients=200)
    pair = tuple(_designs(2))
    each = best_of(50, lambda: CHALLENGE.set_up(pair).chances())
    with TemporaryDirectory() as folder, Server(folder, brisk=False, ready=True) as server:
        asyncio.run(_table(server.url, 2, 0))  # so that the solver is loaded
        for size, spread, target in CLASSES:
            seconds, wait = asyncio.run(_table(server.url, size, spread))
            games, when = size * (size - 1) // 2, f"over {spread} s" if spread else "all at once"
            yield Row(
                f"The table of {size} different designs, handed in {when} just before",
                f"{seconds:.2f} s; meanwhile the teacher waits at most {1000 * wait:.0f} ms",
                f"{games * each:.2f} s to solve its {games:,} games one by one",
                f"{target} s" if target else "",
                seconds <= target if target else None,
            )


def _designs(count: int) -> set[Design]:
    random, designs = Random(count), set[Design]()
    while len(designs) < count:
        designs.add(CHALLENGE.at_random(random))
    return designs


async def _table(url: str, size: int, spread: float) -> tuple[float, float]:
    """Also gives the longest wait for the room to answer a question meanwhile."""

    async def hand_in(number: int, student: Seat, design: Design) -> None:
        await asyncio.sleep(spread * number / size)
        while student.parts["room"]["activity"] != "compete":
            await asyncio.sleep(0.01)
        named = dict(zip(CHALLENGE.dials, design, strict=True))
        await student.send("submit", design=named, reason="I think it will win. " * 10)

    teacher, students = await classroom(url, size)
    await teacher.send("begin", key="compete")
    await asyncio.gather(*map(hand_in, range(size), students, _designs(size)))
    began, waits = time.perf_counter(), [0.0]
    await teacher.send("pace", stage=TABLE)
    while not all(isinstance(one.parts["me"]["table"], list) for one in (teacher, *students)):
        asked = time.perf_counter()
        await teacher.send("slips")
        waits.append(time.perf_counter() - asked)
        await asyncio.sleep(0.05)
    seconds = time.perf_counter() - began
    assert len(teacher.parts["me"]["table"]) == size
    for seat in teacher, *students:
        seat.close()
    return seconds, max(waits)
