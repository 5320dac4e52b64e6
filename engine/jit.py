"""How this project compiles: three decorators, and a cache that never serves stale code."""

import atexit
import gc
import hashlib
import shutil
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock, Timeout
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.ccallback import CFunc
from numba.extending import overload
from platformdirs import user_cache_path

from cranium.engine.pipeline import Inlined, Kernel, expect

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without reference counts, which would stall hot loops.
OPTIONS = {"_nrt": False, "error_model": "numpy"}

_PACKAGES = "cranium.engine", "cranium.agents", "cranium.dashboard"
_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("cranium-lab"))
_LOADING_SECONDS, _COMPILING_SECONDS = 3, 120  # the longest that another process may need

NOTICE = "Compiling the engine for this computer. This happens only once."
on_compiling: list[Callable[[], object]] = []  # called by any thread that starts to wait for it
_needing: dict[int, bool] = {}  # the threads that lack a kernel, and whether the cache does too


def shared(function: F) -> F:
    """Plain Python when Python calls it, and compiled into any kernel that does."""
    return in_kernels(function)(function)


def kernel(function: F, module: str = "") -> F:
    """Compiled at first use and cached. It releases the GIL, so threads run it side by side.

    If it calls code from a package above its own, `module` says where that is.
    """
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, pipeline_class=Kernel, **OPTIONS)(
        function
    )
    keep(compiled, module or function.__module__)
    return cast(F, compiled)


def in_kernels(version: F) -> Callable[[F], F]:
    """Gives a function another body for kernels."""

    def register(function: F) -> F:
        inline(function, lambda *_, **__: version, OPTIONS)
        return function

    return register


def inline(function: Any, body_for: Any, options: dict[str, Any], **for_cpu: Any) -> None:
    """Lets compiled code call a function. `body_for` is given the types of its arguments."""
    options = options | {"forceinline": True}
    for_cpu = options | {"no_cfunc_wrapper": True, "pipeline_class": Inlined} | for_cpu
    for target, chosen in ("cpu", for_cpu), ("generic", options):  # a GPU gets the second
        overload(function, chosen, strict=False, target=target)(body_for)


def narrow(value: int) -> int:
    """The value itself. Kernels keep it to 32 bits, and so fit twice as many in a vector."""
    return value


overload(narrow, inline="always")(lambda value: lambda value: numba.int32(value))


def keep(compiled: Any, module: str) -> None:
    """Cache a function of this module for as long as no code that it may call is edited."""
    folder = _CACHE / source_digest(module)
    # What each calls before it takes numba's own lock.
    entry = "compile" if isinstance(compiled, CFunc) else "_compile_for_args"
    expect(compiled, "_cache", entry)
    with _caching_in(folder), suppress(RuntimeError):  # nowhere to write: compile in every process
        compiled._cache = _Cache(compiled.__wrapped__)
        expect(compiled._cache._cache_file, "_index_path")
        setattr(compiled, entry, partial(_in_turn, compiled._cache, getattr(compiled, entry)))


def is_compiling(thread: int | None = None) -> bool:
    """Whether that thread, or any, is waiting for a kernel that is being compiled."""
    needing = _needing.copy()
    return any(needing.values()) and (thread is None or thread in needing)


def _in_turn(cached: "_Cache", get: Callable[..., Any], *args: Any, **named: Any) -> Any:
    """One process compiles a kernel. The others that need it wait, and then load it."""
    lock, thread = FileLock(f"{cached.index}.lock"), threading.get_ident()
    with ExitStack() as stack:
        _needing[thread] = False
        stack.callback(_needing.pop, thread, None)
        stack.enter_context(_compiling.timed())
        with suppress(OSError, NotImplementedError):  # without the lock, each compiles its own
            try:
                stack.enter_context(lock.acquire(_LOADING_SECONDS if cached.index.exists() else 0))
            except Timeout:
                _announce()
                stack.enter_context(lock.acquire(_COMPILING_SECONDS))
        return get(*args, **named)


def _announce() -> None:
    if (thread := threading.get_ident()) in _needing:
        _needing[thread] = True
    for listener in on_compiling:
        listener()


def empty_cache() -> AbstractContextManager[None]:
    """Functions defined under it find nothing that `cache=True` saved before.

    numba would serve them as they were compiled, with the other files and data of that time.
    """
    folder = _CACHE / f"once-{uuid.uuid4().hex}"
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return _caching_in(folder)


expect(FunctionCache, "load_overload", "save_overload")


class _Cache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs a compilation, and no more."""

    @property
    def index(self) -> Path:
        return Path(self._cache_file._index_path)

    def load_overload(self, *signature: Any) -> Any:
        found = None
        try:
            found = super().load_overload(*signature)
        except Exception:  # a broken pickle can raise anything
            self._forget()
        if found is None:
            _announce()
        return found

    def save_overload(self, *compiled: Any) -> None:
        try:
            super().save_overload(*compiled)
        except Exception:
            self._forget()  # the index may by now point to another signature's file

    def _forget(self) -> None:
        with suppress(OSError):
            self.index.unlink()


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
    """The time that this thread has spent compiling or loading kernels.

    The garbage collector rests meanwhile: the compiler makes millions of objects, and frees few.
    """

    depth, since, seconds, collected = 0, 0.0, 0.0, False

    def on_start(self, _: Any) -> None:
        if not self.depth:
            self.since, self.collected = time.perf_counter(), gc.isenabled()
            if self.collected:
                gc.disable()
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1
        if not self.depth:
            self.seconds += time.perf_counter() - self.since
            if self.collected:
                gc.enable()

    @contextmanager
    def timed(self) -> Iterator[None]:
        self.on_start(None)
        try:
            yield
        finally:
            self.on_end(None)


_compiling = _Compiling()
event.register("numba:compiler_lock", _compiling)


def stopwatch() -> Callable[[], float]:
    """Starts now, and reads the seconds that have passed less this thread's compiling."""
    start = time.perf_counter() - _compiling.seconds
    return lambda: time.perf_counter() - _compiling.seconds - start
