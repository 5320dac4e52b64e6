"""How this project compiles: three decorators, and a cache that never serves stale code."""

import atexit
import hashlib
import shutil
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import overload, register_jitable
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without reference counts, which would stall hot loops.
OPTIONS = {"_nrt": False, "error_model": "numpy"}

_PACKAGES = "cranium.engine", "cranium.agents", "cranium.dashboard"
_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("cranium-lab"))


def shared(function: F) -> F:
    """Plain Python when Python calls it, and compiled into any kernel that does."""
    return cast(F, register_jitable(forceinline=True, **OPTIONS)(function))


def kernel(function: F) -> F:
    """Compiled at first use and cached. It releases the GIL, so threads run it side by side."""
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    keep(compiled, function.__module__)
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


def keep(compiled: Any, module: str) -> None:
    """Cache a function of this module for as long as no code that it may call is edited."""
    folder = _CACHE / source_digest(module)
    with _caching_in(folder), suppress(RuntimeError):  # nowhere to write: compile in every process
        compiled._cache = _Cache(compiled.__wrapped__)


def empty_cache() -> AbstractContextManager[None]:
    """Functions defined under it find nothing that `cache=True` saved before.

    numba would serve them as they were compiled, with the other files and data of that time.
    """
    folder = _CACHE / f"once-{uuid.uuid4().hex}"
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return _caching_in(folder)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs a compilation, and no more."""

    def load_overload(self, *signature: Any) -> Any:
        try:
            return super().load_overload(*signature)
        except Exception:  # a broken pickle can raise anything
            self._forget()
            return None

    def save_overload(self, *compiled: Any) -> None:
        try:
            super().save_overload(*compiled)
        except Exception:
            self._forget()  # the index may by now point to another signature's file

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


def source_digest(module: str) -> str:
    """Of all that a module may import: its whole package, and the packages below that.

    numba notices an edit only to a function's own file, not to what it calls.
    """
    level = next((n for n, package in enumerate(_PACKAGES) if module.startswith(package)), 0)
    return "".join(map(_digest, _PACKAGES[: level + 1]))


@cache
def _digest(package: str) -> str:
    spec: Any = find_spec(package)
    sources = (path.read_text("utf-8") for path in sorted(Path(spec.origin).parent.rglob("*.py")))
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:8]


@contextmanager
def _caching_in(folder: Path) -> Iterator[None]:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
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
