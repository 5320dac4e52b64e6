"""Chunks of work on a Dask cluster. Dask does a lost worker's chunks again on another."""

import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError as TaskCancelledError
from contextlib import contextmanager
from threading import Event, Lock
from typing import Any, TypeVar

from cranium.agents.running import fingerprints, sources
from cranium.engine import pool
from cranium.engine.errors import CraniumError
from cranium.engine.pool import Pace

R = TypeVar("R")
Work = Callable[[int, int], R]  # on `count` items from the `first`

PATIENCE_SECONDS = 10
_CHUNK_SECONDS = 1.0
_LARGEST_CHUNK = 1 << 23
_KEPT = 4
_LIGHT_BYTES = 1_000_000  # a larger parcel goes only to a worker that asks for it

_jobs: dict[str, Work[Any]] = {}  # on a worker: the latest that it made ready
_preparing = Lock()


class _NeedsParcel:
    """A worker's answer to a chunk of a job that it has not been sent."""


def in_chunks(
    cluster: Any, prepare: Callable[[], Work[R]], items: range, pace: Pace, cancel: Event | None
) -> Iterator[R]:
    with connected(cluster) as client:
        from distributed import KilledWorker

        name, running = uuid.uuid4().hex, set[Any]()
        # Chunks carry it. Dask can wait for ever for a shared task whose worker has died.
        parcel = sources.packed(prepare)

        def work(first: int, count: int) -> R:
            result = send(first, count, parcel if len(parcel) <= _LIGHT_BYTES else b"")
            return send(first, count, parcel) if isinstance(result, _NeedsParcel) else result

        def send(first: int, count: int, load: bytes) -> R:
            chunk = name, fingerprints.of_cranium(), load, first, count
            task = client.submit(_work, *chunk, key=f"chunk-{name}-{first}-{len(load)}")
            running.add(task)
            try:
                result: R = task.result()
            except (KilledWorker, ImportError, OSError, TaskCancelledError) as problem:
                raise CraniumError(f"cluster: {type(problem).__name__}: {problem}") from None
            running.discard(task)
            return result

        def stop() -> None:
            client.cancel(list(running))

        threads = 2 * max(sum(client.nthreads().values()), 1)  # a worker's next chunk is ready
        largest = _LARGEST_CHUNK if pace.largest == Pace().largest else pace.largest
        yield from pool.in_chunks(
            work, items, threads, cancel, stop, pace.smallest, largest, _CHUNK_SECONDS
        )


@contextmanager
def connected(cluster: Any) -> Iterator[Any]:
    """A `Client` as it is, or one for an address."""
    if not isinstance(cluster, str):
        yield cluster
        return
    try:
        from distributed import Client
    except ImportError:
        raise CraniumError("cluster: needs Dask; pip install 'cranium-lab[cluster]'") from None
    try:
        client = Client(cluster, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as problem:
        raise CraniumError(f"cluster: no Dask scheduler answers at {cluster}: {problem}") from None
    with client:
        try:
            client.wait_for_workers(1, PATIENCE_SECONDS)
        except TimeoutError:
            raise CraniumError(f"cluster: the scheduler at {cluster} has no workers") from None
        yield client


def _work(name: str, cranium: str, parcel: bytes, first: int, count: int) -> Any:
    if cranium != fingerprints.of_cranium():
        raise CraniumError("cluster: a worker has another version of cranium-lab; install this one")
    with _preparing:
        if not (parcel or name in _jobs):
            return _NeedsParcel()
        job = _jobs[name] = _jobs.pop(name) if name in _jobs else sources.unpacked(parcel)()
        if len(_jobs) > _KEPT:
            del _jobs[next(iter(_jobs))]
    return job(first, count)
