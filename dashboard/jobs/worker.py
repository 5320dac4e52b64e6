"""What a worker process does: one job at a time, while two threads listen and keep watch."""

import faulthandler
import gc
import os
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

from cranium.agents import AGENTS, Agent
from cranium.agents.running.sources import packed, unpacked
from cranium.dashboard.jobs.watchdog import Watchdog, calls_to_bots
from cranium.engine import CancelledError, CraniumError, jit

Tell = Callable[[float, Any], None]  # the share done, and the result so far or None

CANCEL = b""
BEAT_SECONDS = 0.2
# A bot that keeps the GIL would outlive a killed server. faulthandler's timer needs no GIL.
ORPHAN_SECONDS = 120


class Request(NamedTuple):
    work: bytes
    bots: dict[str, bytes]  # users' agents, by name
    patience: float  # the seconds that one call to a bot may take


class News(Enum):
    ALIVE, PROGRESS, RETURNED, RAISED, STUCK = range(5)
    SPENT = 5  # the job is over, but has left a bot running
    COMPILING = 6  # in place of ALIVE


def collect_seldom() -> None:
    """Searching for garbage stalls every thread, and took a third of the time to read a deck."""
    gc.freeze()  # our code is never garbage
    gc.set_threshold(50_000)


def main(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    collect_seldom()
    _Worker(pipe).serve()


class _Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._sending = pipe, Lock()
        self._requests = SimpleQueue[tuple[Request, Event]]()
        self._told, self._nowhere = 0.0, os.open(os.devnull, os.O_WRONLY)

    def serve(self) -> None:
        Thread(target=self._listen, daemon=True).start()
        while True:
            request, cancel = self._requests.get()
            ended = Event()
            watch = Thread(target=self._watch, args=(request.patience, ended), daemon=True)
            watch.start()
            outcome = self._do(request, cancel)
            ended.set()
            watch.join()
            if calls_to_bots():
                self._send(packed((News.SPENT, None)))
            self._send(outcome)

    def _do(self, request: Request, cancel: Event) -> bytes:
        try:
            AGENTS.update({name: _agent(parcel) for name, parcel in request.bots.items()})
            return packed((News.RETURNED, unpacked(request.work)(self._tell, cancel)))
        except (CraniumError, CancelledError) as problem:
            return packed((News.RAISED, problem))
        except Exception:
            return packed((News.RAISED, RuntimeError(f"in a worker:\n{traceback.format_exc()}")))
        finally:
            print(end="", flush=True)  # what a bot has printed

    def _tell(self, share: float, result: Any) -> None:
        if result is not None or time.monotonic() > self._told + BEAT_SECONDS:
            self._told = time.monotonic()
            self._send(packed((News.PROGRESS, (share, result))))

    def _listen(self) -> None:
        cancel = Event()
        with suppress(EOFError, OSError):
            while True:
                if (message := self._pipe.recv_bytes()) == CANCEL:
                    cancel.set()
                else:
                    self._requests.put((unpacked(message), cancel := Event()))
        os._exit(0)  # the server has gone

    def _watch(self, patience: float, ended: Event) -> None:
        watchdog = Watchdog()
        while True:
            faulthandler.dump_traceback_later(ORPHAN_SECONDS, file=self._nowhere, exit=True)
            if ended.wait(BEAT_SECONDS):
                break
            stuck = watchdog.look(patience)
            alive = News.COMPILING if jit.is_compiling() else News.ALIVE
            self._send(packed((News.STUCK if stuck else alive, stuck)))
        faulthandler.cancel_dump_traceback_later()

    def _send(self, parcel: bytes) -> None:
        with self._sending, suppress(OSError):  # `_listen` is about to end the process
            self._pipe.send_bytes(parcel)


def _agent(parcel: bytes) -> Agent:
    """A notebook's bot is compiled again only if it has changed. A file's sees to that itself."""
    known: Agent = _remembered(parcel)
    return unpacked(parcel) if known.path else known


_remembered = lru_cache(16)(unpacked)
