"""How this project compiles: three decorators, and a cache that never serves stale code."""

import hashlib
import inspect
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import overload, register_jitable
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without reference counts, which would stall hot loops.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def shared(function: F) -> F:
    """Plain Python when Python calls it, and compiled into any kernel that does."""
    return cast(F, register_jitable(forceinline=True, **OPTIONS)(function))


def kernel(function: F) -> F:
    """Compiled at first use and cached. It releases the GIL, so threads run it side by side."""
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    keep(compiled, Path(inspect.getfile(function)).parent)
    return cast(F, compiled)


def in_kernels(version: F) -> Callable[[F], F]:
    """Gives a function another body for kernels."""

    def register(function: F) -> F:
        options = {"forceinline": True, **OPTIONS}
        overload(function, jit_options=options, strict=False)(lambda *_: version)
        return function

    return register


def narrow(value: int) -> int:
    """The value itself. Kernels keep it to 32 bits, and so fit twice as many in a vector."""
    return value


overload(narrow, inline="always")(lambda value: lambda value: numba.int32(value))


def keep(compiled: Any, sources: Path) -> None:
    """Cache a compiled function for as long as the engine and the `sources` folder stand."""
    with _cache_folder(source_digest(Path(__file__).parent) + source_digest(sources)):
        try:
            compiled.enable_caching()
        except RuntimeError:
            return  # nowhere to write: compile in every process


@cache
def source_digest(folder: Path) -> str:
    # numba notices an edit only to a function's own file, not to what it calls.
    sources = (path.read_text("utf-8") for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:8]


@contextmanager
def _cache_folder(name: str) -> Iterator[None]:
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(Path(usual or user_cache_path("cranium-lab"), name))
    try:
        yield
    finally:
        numba.config.CACHE_DIR = usual


class _Compiling(threading.local, event.Listener):  # type: ignore[misc]
    """The time that this thread has spent compiling or loading kernels."""

    depth, since, seconds = 0, 0.0, 0.0

    def on_start(self, _: Any) -> None:
        self.since = self.since if self.depth else time.perf_counter()
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1
        self.seconds += 0 if self.depth else time.perf_counter() - self.since


_compiling = _Compiling()
event.register("numba:compiler_lock", _compiling)


def stopwatch() -> Callable[[], float]:
    """Starts now, and reads the seconds that have passed less this thread's compiling."""
    start = time.perf_counter() - _compiling.seconds
    return lambda: time.perf_counter() - _compiling.seconds - start
