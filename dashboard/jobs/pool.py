"""The worker processes, as the server sees them. Everything here blocks, so threads call it."""

import ctypes
import math
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Event, Thread, Timer
from typing import Any

import numpy as np
import psutil
from loky.backend import get_context
from numba.core.registry import cpu_target

from cranium.agents import simulate, solve
from cranium.agents.running.sources import packed, unpacked
from cranium.dashboard.jobs import worker
from cranium.dashboard.jobs.worker import CANCEL, News, Request, Tell
from cranium.engine import CancelledError, CraniumError

GRACE_SECONDS = 5  # for a cancelled job to stop, before its worker is killed
IDLE_SECONDS = 600
LOOK_SECONDS = 0.05
PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # on Windows; else a niceness

_SPAWN = get_context("loky")  # unlike multiprocessing, it does not run the user's script again


def _ignore_ctrl_c(ignore: bool) -> None:
    """A child inherits this. Without it, one that is still importing would print a traceback."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


class Worker:
    def __init__(self) -> None:
        self.pipe, theirs = _SPAWN.Pipe()
        self._child = _SPAWN.Process(target=worker.main, args=(theirs,), daemon=True)
        _ignore_ctrl_c(True)
        try:
            self._child.start()
        finally:
            _ignore_ctrl_c(False)
        theirs.close()
        self.process = psutil.Process(self._child.pid)
        self.warm = self.large = self.killed = self.compiling = False
        self.retirement: Timer | None = None

    def do(self, request: Request, tell: Tell, cancel: Event, most_bytes: float) -> Any:
        """The job's result. However the job ends, the worker is then idle or `killed`."""
        who = f"bot {' or '.join(request.bots)}" if request.bots else "this run"
        try:
            news, body = self._attend(request, tell, cancel, most_bytes, who)
        except BaseException as problem:
            self.kill()
            if not isinstance(problem, EOFError | OSError | psutil.Error):
                raise
            raise CraniumError(f"{who} stopped, because its process crashed or was ended") from None
        finally:
            self.compiling = False
        if news is News.RAISED:
            raise body
        return body

    def kill(self) -> None:
        self.killed = True
        with suppress(psutil.Error):
            self.process.kill()

    def is_alive(self) -> bool:
        return not self.killed and bool(self._child.is_alive())

    def _attend(
        self, request: Request, tell: Tell, cancel: Event, most_bytes: float, who: str
    ) -> tuple[News, Any]:
        self.pipe.send_bytes(packed(request))
        deadline, heard = math.inf, self.process.cpu_times().user
        late = f"after {request.patience:g} seconds, so it was stopped"
        while time.monotonic() < deadline:
            if self.pipe.poll(LOOK_SECONDS):
                news, body = unpacked(self.pipe.recv_bytes())
                if news in (News.RETURNED, News.RAISED):
                    return news, body
                if news is News.STUCK:
                    raise CraniumError(f"{body} {late}")
                self.killed |= news is News.SPENT  # which the pool then does
                self.compiling = news is News.COMPILING
                if news is News.PROGRESS:
                    tell(*body)
                heard = self.process.cpu_times().user
            elif self.process.cpu_times().user > heard + request.patience:  # it keeps the GIL
                raise CraniumError(f"{who} had not returned {late}")
            if self.process.memory_info().rss > most_bytes:
                limit = f"{most_bytes / 1e9:g} GB"
                raise CraniumError(f"{who} took more than {limit} of memory, so it was stopped")
            if cancel.is_set() and deadline == math.inf:
                self.pipe.send_bytes(CANCEL)
                deadline = time.monotonic() + GRACE_SECONDS
        raise CancelledError


class Pool:
    """It starts a worker when a job has none, one at a time, and ends those that are long idle.

    The worker that has done a `large` job may be keeping a gigabyte. It does only such jobs.
    """

    def __init__(self) -> None:
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._changed = Condition()
        self._starting, self._kept_warm = False, 0

    @property
    def is_open(self) -> bool:
        return self._kept_warm > 0

    def keep_warm(self, *warm_ups: Callable[..., None]) -> list[Thread]:
        """Start a worker for each, side by side, and keep so many. No job waits for these."""
        with self._changed:
            if self._kept_warm:
                return []
            self._kept_warm = len(warm_ups)
            return [self._start(warm_up) for warm_up in warm_ups]

    def close(self) -> None:
        with self._changed:
            self._kept_warm = 0
            for one in self._workers:
                one.kill()

    def take(self, large: bool, cancel: Event) -> Worker:
        with self._changed:
            while not cancel.is_set():
                for ended in [one for one in self._idle if one.warm and not one.is_alive()]:
                    self._end(ended)
                if fit := [one for one in self._idle if one.large <= large]:
                    self._idle.remove(found := max(reversed(fit), key=lambda one: one.large))
                    found.large = large
                    if found.retirement:
                        found.retirement.cancel()
                    return found
                self._start_one()
                self._changed.wait(LOOK_SECONDS)
        raise CancelledError

    def give_back(self, one: Worker) -> None:
        with self._changed:
            self._idle.append(one)
            if one.killed:
                self._end(one)
            else:
                one.retirement = Timer(IDLE_SECONDS, self._retire, [one])
                one.retirement.daemon = True
                one.retirement.start()
            self._top_up()
            self._changed.notify_all()

    def _retire(self, one: Worker) -> None:
        with self._changed:
            if one in self._idle and (one.large or self._ordinary() > self._kept_warm):
                self._end(one)

    def _end(self, one: Worker) -> None:
        one.kill()
        self._idle.remove(one)
        self._workers.remove(one)

    def _ordinary(self) -> int:
        return sum(not one.large for one in self._workers)

    def _top_up(self) -> None:
        if self._ordinary() < self._kept_warm:
            self._start_one()

    def _start_one(self) -> None:
        if not self._starting:
            self._start(_get_up)
            self._starting = True

    def _start(self, warm_up: Callable[..., None]) -> Thread:
        self._workers.append(new := Worker())
        (warming := Thread(target=self._warm, args=[new, warm_up], daemon=True)).start()
        return warming

    def _warm(self, new: Worker, warm_up: Callable[..., None]) -> None:
        with suppress(psutil.Error):
            new.process.nice(PRIORITY)  # at once, or it would hold up the first page
        with suppress(Exception):  # its first job meets the same fault, and says so
            new.do(Request(packed(warm_up), {}, math.inf), print, Event(), math.inf)
            new.warm = True
        with self._changed:
            self._starting &= warm_up is not _get_up
            new.killed = False
            self.give_back(new)


def _get_up(*_: object) -> None:
    """Import the rest of numba, which no job's bot should be blamed for. It compiles nothing."""
    cpu_target.target_context.refresh()


def warm_solver(*_: object) -> None:
    """Compile or load its kernels before the first visitor needs them."""
    solve("classroom", everywhere=True).pick_values(0, np.zeros(2, np.int64))


def warm_self_play(*_: object) -> None:
    simulate("classroom", games=1)
