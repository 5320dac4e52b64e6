"""Panel's visits: how many may be open, when one is built, and when a closed one is freed."""

import asyncio
import ctypes
import gc
import math
import platform
import time
from collections.abc import Collection

from bokeh.application.handlers import Handler
from bokeh.server.server import Server
from tornado.httputil import HTTPServerRequest

from cranium.dashboard.shell.limits import Allowance
from cranium.engine import CraniumError

MAX_VISITS = 400
AWAY_SECONDS = 300  # how long a visit outlives its connection: a locked phone, a lapse of Wi-Fi
MAX_AWAY = 50  # beyond this many, the oldest end early
LOADING_SECONDS = 20  # a page that is still loading has no connection either
SWEEP_SECONDS = 2
LULL_SECONDS = 0.05
TURN_SECONDS = 1  # the longest that a page waits for a lull, and how long a build has after-effects

PAGE_LOADS = Allowance(1000, 5, "page loads")

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


class Turnstile(Handler):
    """Building a page holds the event loop. So pages take turns, and messages go in between."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting, self._turn = 0, asyncio.Lock()
        self._last = -math.inf

    async def on_session_created(self, _: object) -> None:  # Bokeh builds the page next
        self.waiting += 1
        crowded = self._turn.locked() or time.monotonic() < self._last + TURN_SECONDS
        async with self._turn:
            deadline = time.monotonic() + TURN_SECONDS
            while crowded and time.monotonic() < deadline:
                crowded = not await _lull()
            self._last = time.monotonic()
        self.waiting -= 1

    def modify_document(self, _: object) -> None:
        pass


async def _lull() -> bool:
    """Wait a moment, and say whether both the loop and its threads had time to spare in it."""
    began, used = time.monotonic(), time.process_time()
    await asyncio.sleep(LULL_SECONDS)
    late, busy = time.monotonic() - began - LULL_SECONDS, time.process_time() - used
    return max(late, busy) < LULL_SECONDS / 2


class Visits:
    def __init__(self, server: Server, paths: Collection[str]) -> None:
        self._server, self._paths = server, paths
        self._held: set[str] = set()
        self._ended, self.turnstile = 0, Turnstile()

    def admit(self, request: HTTPServerRequest) -> None:
        """Refuse a request for a page, if need be, before the page is built."""
        if (request.path.rstrip("/") or "/") in self._paths:
            if len(self._server.get_sessions()) + self.turnstile.waiting >= MAX_VISITS:
                raise CraniumError(
                    f"this server has its limit of {MAX_VISITS} pages open; try again in a minute"
                )
            PAGE_LOADS.spend(str(request.remote_ip))

    def sweep(self) -> None:
        visits = self._server.get_sessions()
        away = [visit for visit in visits if not visit.connection_count]
        away.sort(key=lambda visit: visit.milliseconds_since_last_unsubscribe)
        for visit in away[MAX_AWAY:]:
            if visit.milliseconds_since_last_unsubscribe > 1000 * LOADING_SECONDS:
                visit.request_expiration()
        before, self._held = self._held, {visit.id for visit in visits}
        self._ended += len(before - self._held)
        if self._ended > len(visits) / 4:  # everybody waits while all the open ones are searched
            self._ended = 0
            gc.collect()  # a document is full of cycles, and Panel waits for a lull to free them
        if _GLIBC:  # which keeps freed memory until it is asked
            _GLIBC.malloc_trim(0)
