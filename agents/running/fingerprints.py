"""Digests of code and data, to tell whether two parts of a run would come from one program."""

import hashlib
import inspect
import pickle
import site
import sys
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib import metadata
from io import BytesIO
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from cranium.engine.bots.bot import Bot, Briefing
from cranium.engine.bots.compiling.memory import names_used
from cranium.engine.jit import source_digest
from cranium.engine.parts import RULEBOOK, Cards, Team
from cranium.engine.scenario import Scenario

_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
# What release 0.1.0 lacked counts only where it is used, so that its runs' digests still hold.
_UNUSED = {"rules": RULEBOOK, "rally_correlation": 0, "population": None}


def of_cranium() -> str:
    """Of the engine and the agents: a clone changes without a new version number."""
    return source_digest(__name__)


def of_bot(bot: Bot, modules: set[str]) -> dict[str, str]:
    """By name: its attributes, its methods, and all of the user's that those can reach.

    The libraries' modules that it meets are added to `modules`.
    """
    waiting = deque((f"self.{name}", value) for name, value in sorted(vars(bot).items()))
    waiting.append(("its class", type(bot)))
    found, met = dict[str, str](), set[Any]()
    while waiting:
        name, value = waiting.popleft()
        reader = _Reader(content := BytesIO(), modules)
        try:
            reader.dump(value)
        except Exception:  # what cannot be read cannot be shown to be the same
            content.write(uuid.uuid4().bytes)
        found[name] = _digest(found.get(name, "").encode() + content.getvalue())
        for code in reader.users_code:
            if code not in met:
                met.add(code)
                waiting.extend(_parts(code))
    return found


class _Reader(pickle.Pickler):
    """Pickles equal things alike in every process, and lists the user's code among them."""

    def __init__(self, file: BytesIO, modules: set[str]) -> None:
        super().__init__(file)
        self._modules = modules
        self.users_code: list[type | FunctionType] = []

    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, Briefing | Cards | Scenario | Team):
            return NotImplemented
        usually: Any = thing.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
        make, given, state, *_ = usually
        if isinstance(thing, Briefing):
            usual = thing.rules == RULEBOOK and len(set(thing.populations)) < 2
            return make, given[:7] if usual else given
        return make, given, {k: v for k, v in state.items() if k not in _UNUSED or v != _UNUSED[k]}

    def persistent_id(self, thing: Any) -> Any:
        if type(thing) in (int, float, bytes):  # first, because a table may hold millions
            return None
        if isinstance(thing, str):  # a pickle would tell one string twice from two equal ones
            return [thing.encode(errors="backslashreplace")]
        if isinstance(thing, np.ndarray | np.generic) and not thing.dtype.hasobject:
            return [str(thing.dtype), *thing.shape, _digest(thing.tobytes())]
        if isinstance(thing, set | frozenset):
            return sorted(thing, key=repr)
        if isinstance(thing, CodeType):
            return [bytearray(thing.co_code), *thing.co_names, *thing.co_consts]
        if inspect.ismodule(thing):
            return [self._library(thing.__name__)]
        if isinstance(thing, type | FunctionType):
            if not (library := self._library(thing.__module__)):
                self.users_code.append(thing)
            return [library, thing.__qualname__]
        if isinstance(thing, property):
            return [thing.fget, thing.fset]
        if isinstance(thing, cached_property):
            return [thing.func]
        # As with `numba.njit`, `functools.cache` and `staticmethod`.
        return [thing.__wrapped__] if hasattr(thing, "__wrapped__") else None

    def _library(self, module: str) -> str:
        if library := library_of(module):
            self._modules.add(module)
        return library


def _parts(code: type | FunctionType) -> Iterator[tuple[str, Any]]:
    if isinstance(code, type):
        yield code.__qualname__, code.__bases__
        for name, value in sorted(vars(code).items()):
            own = not name.startswith(("__", "_abc_")) and not inspect.ismemberdescriptor(value)
            if own or inspect.isfunction(value):
                yield f"{code.__qualname__}.{name}", value
        return
    closure = [cell.cell_contents for cell in code.__closure__ or ()]
    yield code.__qualname__, [code.__code__, code.__defaults__, code.__kwdefaults__]
    yield from zip(code.__code__.co_freevars, closure, strict=True)
    names = sorted({name for name in names_used(code.__code__) if not name.startswith("__")})
    scopes = [code.__globals__]
    for scope in scopes:  # it grows, for `helpers.TABLE`
        for name in filter(scope.__contains__, names):
            yield name, (value := scope[name])
            users = inspect.ismodule(value) and not library_of(value.__name__)
            if users and not any(vars(value) is known for known in scopes):
                scopes.append(vars(value))


def library_of(module: str | None) -> str:
    """The name and version of the library that a module is part of; nothing if it is the user's."""
    name = str(module).partition(".")[0]
    if name == "cranium" or name in sys.stdlib_module_names:
        return name
    about = vars(sys.modules[name]) if name in sys.modules else {}
    installed = name != "__main__" and str(about.get("__file__")).startswith(_INSTALLED)
    return f"{name} {about.get('__version__')}" if installed else ""


def versions_of(modules: Iterable[str]) -> dict[str, str]:
    """Of the packages that hold these, by the names that pip knows."""
    names = {module.partition(".")[0] for module in modules}
    others = names - {"cranium", "numba", "numpy", *sys.stdlib_module_names}
    packages = sorted({package for name in others for package in _packages().get(name, ())})
    return {package: metadata.version(package) for package in packages}


_packages = cache(metadata.packages_distributions)  # which reads every package's list of files


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
