"""A class of 40 at its homework on a real server, while the teacher watches the grid."""

import asyncio
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from serving import Server

from benchmarks.people import Seat, classroom
from benchmarks.report import Row
from cranium.dashboard.lessons import LESSONS

STUDENTS = 40
SET = ["rally", "wild", "bayes"]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Server(folder, brisk=False) as server:
        yield from asyncio.run(_rows(server.url))


async def _rows(url: str) -> list[Row]:
    teacher, students = await classroom(url, STUDENTS)
    runs = [wait for _ in range(10) for wait in await asyncio.gather(*(s.act() for s in students))]
    await teacher.send("assign", keys=SET, due=time.time() + 3600)
    answers: list[float] = []
    cells = {name: list(LESSONS[name]().work().questions) for name in SET}

    async def study(student: Seat, key: str) -> None:
        await student.send("turn to", key=key)
        await student.send("predict", value=0.5, because="0", reason="It seems likely. " * 10)
        await student.send("go", stage=3)
        for cell in cells[key.split()[0]]:
            answers.append(await _timed(student, "fill", section="work", key=cell, text="0"))

    for key in [lesson["key"] for lesson in teacher.parts["homework"]]:
        await teacher.send("look", key=key)
        await asyncio.gather(*(study(student, key) for student in students))
    export = await _timed(teacher, "export", table="answers")
    return [
        Row(
            f"Homework: {STUDENTS} students answer at once, with the grid open, 95th percentile",
            _waits(answers),
            f"{_waits(runs)} when they run trials at once",
            "300 ms",
            bool(np.percentile(answers, 95) <= 0.3),
        ),
        Row(f"Export every answer to those {len(SET)} lessons", f"{1000 * export:.0f} ms"),
    ]


async def _timed(seat: Seat, action: str, **more: Any) -> float:
    began = time.perf_counter()
    await seat.send(action, **more)
    return time.perf_counter() - began


def _waits(seconds: list[float]) -> str:
    slow, median = 1000 * np.percentile(seconds, [95, 50])
    return f"{slow:.0f} ms (median {median:.0f}, of {len(seconds):,})"
