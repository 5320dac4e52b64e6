"""Jobs, and the lanes in which they queue."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Lock, Thread, get_ident
from typing import Any, NamedTuple, TypeVar

from cranium.agents import AGENTS
from cranium.agents.registry import listed
from cranium.agents.running.sources import packed
from cranium.dashboard.jobs.pool import Pool, warm_self_play, warm_solver
from cranium.dashboard.jobs.worker import Request, Tell
from cranium.engine import jit
from cranium.engine.errors import BotError

T = TypeVar("T")

PATIENCE_SECONDS = 10  # for one call to a user's bot
QUEUE_SECONDS = 0.3  # a shorter wait is not worth a word
COMPILING = "compiling, which happens only once"


class Progress(NamedTuple):
    share: float = 0
    result: Any = None
    waiting: str = ""  # why the job has not begun

    def words(self, doing: str) -> str:
        return f"{doing}: {self.waiting or f'{self.share:.0%} done'}"


Show = Callable[[Progress], None]


@dataclass(eq=False)
class _Job:
    work: Callable[[Tell, Event], Any]
    bots: list[str]
    topic: Hashable
    tell: Tell
    cancel: Event = field(default_factory=Event)
    outcome: Future[Any] = field(default_factory=Future)
    begun: bool = False
    share: float = 0
    compiling: Callable[[], bool] = bool


class Lane:
    """`size` jobs run at once, each in a worker of at most `gigabytes`. With none, in threads."""

    def __init__(self, size: int, gigabytes: float = 0) -> None:
        self.size, self.gigabytes = size, gigabytes
        self._threads, self._lock = ThreadPoolExecutor(size, "jobs"), Lock()
        self._queue: list[_Job] = []
        self._topic: Hashable = None

    def add(self, job: _Job) -> None:
        with self._lock:
            self._queue.append(job)
        self._threads.submit(self._do_next)

    def waiting(self, job: _Job) -> str:
        with self._lock:
            if job not in self._queue:
                return COMPILING if job.compiling() else "" if job.begun else "starting"
            ahead = sum(not one.cancel.is_set() for one in self._queue[: self._queue.index(job)])
        return "waiting for other runs to finish" + f", with {ahead} more in front" * bool(ahead)

    def _do_next(self) -> None:
        with self._lock:
            related = (job for job in self._queue if job.topic and job.topic == self._topic)
            self._queue.remove(job := next(related, self._queue[0]))
            self._topic = job.topic
        if job.outcome.set_running_or_notify_cancel():
            try:
                job.outcome.set_result(self._do(job))
            except BaseException as problem:
                job.outcome.set_exception(problem)
            job.compiling = bool

    def _do(self, job: _Job) -> Any:
        bots = None
        with suppress(BotError):  # a notebook's bot that cannot be copied has to stay here
            bots = {name: packed(AGENTS[name]) for name in job.bots}
        if bots is None or not self.gigabytes:
            job.begun, job.compiling = True, partial(jit.is_compiling, get_ident())
            return job.work(job.tell, job.cancel)
        request = Request(packed(job.work), bots, PATIENCE_SECONDS)
        worker, job.begun = _pool.take(self is LARGE, job.cancel), True
        job.compiling = lambda: worker.compiling
        try:
            return worker.do(request, job.tell, job.cancel, 1e9 * self.gigabytes)
        finally:
            _pool.give_back(worker)


SHORT = Lane(32)  # as `off_loop`
PAGE = Lane(2, 2)  # what a page works out by itself, in a few seconds at most
STUDY = Lane(3, 2)  # what a visitor has asked for, and may take minutes
LARGE = Lane(1, 8)  # whatever may take a gigabyte
_BOTS = Lane(2, 2)  # SHORT and PAGE for users' bots, so that one that is stuck holds up no other

_pool = Pool()
_jobs: set[_Job] = set()
# Each is called, in the caller's context, with a job and whether it is waiting for the compiler.
on_compiling: list[Callable[[Hashable, bool], None]] = []


async def off_loop(work: Callable[[Event], T]) -> T:
    """Run short `work(cancel)` in a thread. `cancel` is set if the caller stops waiting."""
    return await run(lambda _, cancel: work(cancel), SHORT)


async def run(
    work: Callable[[Tell, Event], T],
    lane: Lane,
    *,
    agents: Iterable[str] = (),
    progress: Show = lambda _: None,
    pace: float = 0,
    topic: Hashable = None,
) -> T:
    """Run `work(tell, cancel)`, as the package's docstring says.

    Results so far are shown `pace` seconds apart, and none is left out. Jobs on one `topic` run
    one after another, so that each finds what the last has kept.
    """
    look: asyncio.TimerHandle
    loop, news = asyncio.get_running_loop(), asyncio.Queue[Progress | None]()

    def post(item: Progress | None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(news.put_nowait, item)

    def tell(share: float, result: Any) -> None:
        job.share = share
        post(Progress(share, result))

    def look_at_queue(told: str) -> None:
        nonlocal look
        if (waiting := lane.waiting(job)) != told:
            news.put_nowait(Progress(job.share, waiting=waiting))
            _note(job, waiting == COMPILING)
        look = loop.call_later(QUEUE_SECONDS, look_at_queue, waiting)

    bots = sorted({one.base for one in map(listed, agents) if one.source is not None})
    lane = _BOTS if bots and lane in (SHORT, PAGE) else lane
    job = _Job(work, bots, topic, tell)
    job.outcome.add_done_callback(lambda _: post(None))
    look = loop.call_later(QUEUE_SECONDS, look_at_queue, "")
    _jobs.add(job)
    lane.add(job)
    try:
        while item := await news.get():
            progress(item)
            if pace and item.result is not None:
                await asyncio.sleep(pace)
        result: T = job.outcome.result()
        return result
    finally:
        look.cancel()
        _note(job, False)
        _cancel(job)


def start() -> None:
    """Get ready for the first visitor. Workers compile, so as not to slow the event loop."""

    def load(warming: Thread, warm_up: Callable[[], None]) -> None:
        warming.join()
        if _pool.is_open:
            warm_up()

    warm_ups = warm_solver, warm_self_play
    for pair in zip(_pool.keep_warm(*warm_ups), warm_ups, strict=False):
        Thread(target=load, args=pair, daemon=True).start()


def stop() -> None:
    """End all work, so that the process can exit."""
    for job in list(_jobs):
        _cancel(job)
    _pool.close()


def _note(job: _Job, compiling: bool) -> None:
    for hear in on_compiling:
        hear(job, compiling)


def _cancel(job: _Job) -> None:
    job.cancel.set()
    job.outcome.cancel()
    _jobs.discard(job)
