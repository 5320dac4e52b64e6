"""An event loop that holds a whole class's connections. No system's default does."""

import asyncio
import sys
from select import select
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey, SelectSelector

OPEN_FILES = 10_240  # the most that macOS grants; it starts a program with 256, and Linux 1,024
BATCH = 500  # Windows's `select` raises at more than 512 sockets
WAKE_SECONDS = 0.2  # Ctrl-C does not wake it
BATCH_SECONDS = 0.005  # the longest that sockets of later batches go unwatched


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop(BatchSelector())
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < soft < OPEN_FILES:  # -1 is no limit
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (hard if 0 < hard < OPEN_FILES else OPEN_FILES, hard)
        )
    return asyncio.new_event_loop()


class BatchSelector(SelectSelector):
    """It may return early with nothing, and the loop then asks again."""

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        keys, ready = list(self.get_map().values()), []
        wait = WAKE_SECONDS if len(keys) <= BATCH else BATCH_SECONDS
        wait = wait if timeout is None else min(wait, max(timeout, 0))
        for start in range(0, len(keys), BATCH):
            batch = keys[start : start + BATCH]
            readers = [key.fd for key in batch if key.events & EVENT_READ]
            writers = [key.fd for key in batch if key.events & EVENT_WRITE]
            readable, writable, failed = map(set, select(readers, writers, writers, wait))
            writable, wait = writable | failed, 0
            for key in batch:
                if events := EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable):
                    ready.append((key, events))
        return ready
