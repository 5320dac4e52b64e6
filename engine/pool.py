"""Long work on a pool of threads, in chunks short enough for progress, Cancel and Ctrl-C."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Event, Thread
from typing import NamedTuple, TypeVar

from cranium.engine import checks, stuck
from cranium.engine.errors import CraniumError

R = TypeVar("R")

MAX_THREADS = 1024
_CHUNK_SECONDS = 0.03
_LARGEST_CHUNK = 1 << 20


class Pace(NamedTuple):
    """How `in_chunks` sizes its chunks."""

    smallest: int = 1
    largest: int = _LARGEST_CHUNK
    seconds: float = _CHUNK_SECONDS


def thread_count(threads: int | None) -> int:
    """The number asked for, else one for each core that this process may use."""
    if threads is not None:
        return checks.whole("threads", threads, 1, MAX_THREADS, CraniumError)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_chunks(
    work: Callable[[int, int], R],
    items: range,
    threads: int,
    cancel: Event | None = None,
    stop: Callable[[], None] = lambda: None,
    smallest: int = 1,
    largest: int = _LARGEST_CHUNK,
    seconds: float = _CHUNK_SECONDS,
    compiled_bots: Sequence[str] = (),
) -> Iterator[R]:
    """`work(first, count)` over all the items, with results in order.

    Chunks are multiples of `smallest`, and grow while they are quick. If the caller cancels, raises
    or loses interest, `stop` is called to cut short the chunks under way. A user's bot that does
    not return is then named, and left behind.
    """
    size, waiting = smallest, items.start
    pending: deque[Future[R]] = deque()
    chunks: SimpleQueue[tuple[Future[R], int, int] | None] = SimpleQueue()
    workers: list[Thread] = []

    def serve() -> None:
        nonlocal size
        for future, first, count in iter(chunks.get, None):
            if future.set_running_or_notify_cancel():
                began = time.perf_counter()
                try:
                    future.set_result(work(first, count))
                except BaseException as problem:
                    future.set_exception(problem)
                if time.perf_counter() - began < seconds / 2 and count == size <= largest // 2:
                    size = 2 * count

    try:
        while (pending or waiting < items.stop) and not (cancel and cancel.is_set()):
            while len(pending) < 2 * threads and waiting < items.stop:
                count = min(size, items.stop - waiting)
                pending.append(Future())
                chunks.put((pending[-1], waiting, count))
                waiting += count
                if len(workers) < threads:  # Python cannot exit before an executor's threads do
                    (worker := Thread(target=serve, daemon=True)).start()
                    workers.append(worker)
            if wait([pending[0]], _CHUNK_SECONDS).done:
                yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
        for _ in range(threads):
            chunks.put(None)
        if pending:
            stop()
        stuck.join(workers, compiled_bots if pending else ())
