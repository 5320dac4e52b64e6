"""A bot as compiled code meets it: its methods, with its attributes as one record for `self`."""

import dis
import inspect
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from operator import attrgetter
from types import CodeType
from typing import Any

import numba
import numpy as np

from cranium.engine import jit
from cranium.engine.bots import rng
from cranium.engine.bots.bot import UNKNOWN_RATES, Bot, Briefing, Seen, View
from cranium.engine.bots.compiling import guards, vetting
from cranium.engine.bots.compiling.refusals import in_words
from cranium.engine.bots.compiling.rewriting import Rewriter, codes, is_users
from cranium.engine.bots.compiling.vetting import TooNarrowError, UnfaithfulError, where
from cranium.engine.bots.policy import PolicyBot
from cranium.engine.parts import Board
from cranium.engine.pipeline import Kernel

_METHODS = "observe", "choose", "observe_end"
_LONGEST_LIST = 10_000
_FullView = namedtuple("_FullView", [*View._fields, "rng"])  # type: ignore[misc]

_rewriters: dict[type, Rewriter] = {}  # by the class that each made


def memory_of(bot: Bot) -> Any:
    """The bot's numbers and arrays as an array of one record. It may raise UnfaithfulError."""
    constants = inspect.getmembers(type(bot), lambda value: isinstance(value, int | float))
    attributes = {name: value for name, value in constants if name[:2] != "__"} | vars(bot)
    arrays = {name: np.asarray(value) for name, value in attributes.items() if _is_plain(value)}
    arrays = {name: array for name, array in arrays.items() if array.dtype.kind in "biuf"}
    if not is_ours(kind := kind_of(bot)):
        arrays |= dict(_other_fields(bot, _rewriters[kind], arrays))
    fields = [("_view_rng", "i8", 2), *((name, a.dtype, a.shape) for name, a in arrays.items())]
    layout: Any = np.dtype(fields, align=True)
    if not is_ours(kind):
        if cause := ", ".join(_oddities(bot, _rewriters[kind])):
            raise UnfaithfulError(cause)
        if isinstance(layout := _roomy(kind, layout), str):
            raise UnfaithfulError(next(_obstacles(bot, _rewriters[kind], arrays), layout))
    record = np.zeros(1, layout)
    for name, array in arrays.items():
        record[name] = array
    return record


def is_ours(kind: type[Bot]) -> bool:
    """Whether all its code is. A policy's is the user's."""
    return kind.__module__.startswith("cranium.") and kind is not PolicyBot


def kind_of(bot: Bot) -> Any:
    """The class to compile.

    numba freezes the globals that a method reads, and a notebook changes them between runs. So a
    user's class is compiled as a copy, and as a new copy whenever they have changed.
    """
    kind: Any = type(bot)
    if is_ours(kind):
        return kind
    return _copy(kind, frozenset(_parts(vars(bot))), (kind.knows_rates, *_reads(kind)))


def _parts(members: dict[str, Any], path: str = "") -> Iterator[str]:
    """The attributes that hold the briefing or a piece of it, none of which can change."""
    for name, value in members.items():
        if isinstance(value, Briefing):
            yield from (name, *_parts(value._asdict(), f"{name}."))
        elif type(value).__module__ == Board.__module__ and not isinstance(value, tuple):
            yield path + name


def _attributes(methods: list[Any]) -> dict[str, str]:
    """Those of `self` that these use, each with where it first does."""
    found = dict[str, str]()
    for method in methods:
        me = method.__code__.co_varnames[:1]
        for code in codes(method.__code__):
            steps = (
                s for s in dis.get_instructions(code) if s.opname not in ("COPY", "EXTENDED_ARG")
            )
            for load, step in pairwise(steps):
                loaded = load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)
                if loaded == me and step.opname.endswith(("_ATTR", "_METHOD")):
                    line = step.positions.lineno if step.positions else None
                    found.setdefault(step.argval, where(code.co_filename, line))
    return found


def _value(bot: Bot, name: str) -> Any:
    """Without running a property."""
    return attrgetter(name)(bot) if "." in name else inspect.getattr_static(bot, name)


def _other_fields(bot: Bot, rewriter: Rewriter, have: Any) -> Iterator[tuple[str, Any]]:
    """For the lists, tuples and pieces of the briefing that only vetted code uses."""
    unvetted = _attributes([method for method in rewriter.methods if method not in guards.methods])
    for name in sorted(_attributes(rewriter.methods).keys() - unvetted.keys() - have.keys()):
        with suppress(AttributeError, ValueError):
            if isinstance(value := _value(bot, name), int | float):
                yield name, np.array(value)
            elif kind := _sequence_kind(value):
                yield name, np.array(value) if value else np.zeros(0, int)
                yield vetting.mark(name, kind), np.array(False)


def _sequence_kind(value: Any) -> type | None:
    """`list` or `tuple`, if it is made of those and of numbers that one array can hold."""
    inside = list(_inside(value))
    kinds = {list if type(x) is list else tuple for x in inside if _is_sequence(x)}
    items = [x for x in inside if not _is_sequence(x)]
    wholes = [x for x in items if not isinstance(x, float)]
    numbers = all(type(x) in (int, np.int64) and abs(x) < guards.LIMIT for x in wholes)
    fits = numbers and len(inside) <= _LONGEST_LIST
    return kinds.pop() if fits and len(kinds) == 1 else None


def _is_sequence(value: Any) -> bool:
    return type(value) is list or isinstance(value, tuple)


def _inside(value: Any) -> Iterator[Any]:
    """It, and whatever its lists and tuples hold, up to just past the limit."""
    found = [value]
    for one in found:  # which grows
        yield one
        found += one if _is_sequence(one) and len(found) <= _LONGEST_LIST else ()


def _obstacles(bot: Bot, rewriter: Rewriter, fields: Any) -> Iterator[str]:
    """The attributes in use that compiled code cannot have."""
    for name, place in _attributes(rewriter.methods).items():
        try:
            value = _value(bot, name)
        except AttributeError:
            yield f"self.{name} is not set in start {place}"
            continue
        if name not in fields and inspect.isroutine(value) and rewriter.unread:
            yield f"it calls self.{name}, but the source of {rewriter.unread[0]} is lost {place}"
        elif name not in fields:
            is_table = _is_sequence(value) or isinstance(value, np.ndarray)
            of = " that is not a small table of ints or floats" * is_table
            yield f"self.{name} is a {type(value).__name__}{of} {place}"


def _is_plain(value: Any) -> bool:
    is_array = type(value) is np.ndarray and value.dtype != bool  # numba's records hold none such
    return is_array or isinstance(value, int | float | np.generic)


def _oddities(bot: Bot, rewriter: Rewriter) -> Iterator[str]:
    """What would compile, and then be wrong."""
    yield from rewriter.faults
    for name in sorted(vars(bot).keys() & {*_METHODS, "knows_rates", *rewriter.helpers}):
        yield f"self.{name} is not its class's"
    owners, used = dict[int, str](), _attributes(rewriter.methods)
    for name, value in vars(bot).items():
        for one in _inside(value) if name in used or _is_plain(value) else ():
            if isinstance(one, list | np.ndarray) and (other := owners.get(id(one))):
                twins = f"self.{other} and" if other != name else "the rows of"
                place = f" {used[name]}" if name in used else ""
                yield f"{twins} self.{name} are one {type(one).__name__}{place}"
                return
            owners[id(one)] = name


def for_compiled(view: View) -> Any:
    """A view as `typed_methods` take it, with draws of its own."""
    options, places, rates = map(np.array, (view.options, view.places, view.rates))
    rates.flags.writeable = False
    same = View(*view)
    full: Any = _FullView._make((*same, same.rng))
    return full._replace(options=options, places=places, rates=rates)


@cache
def typed_methods(kind: Any, layout: Any) -> list[Any]:
    """The `_METHODS` compiled alone, for Python to call. Raises if they cannot be."""
    view = for_compiled(View(0, (0,), 0, 0, (0,), 0, 0, 0.0, UNKNOWN_RATES))
    typed = []
    for name, given in zip(_METHODS, (Seen(0, 0, 0, False, 0, 0, False), view, 0), strict=True):
        method = _register(getattr(kind, name))
        if method in (Bot.observe, Bot.observe_end):  # they do nothing
            typed.append(method)
            continue
        signature = numba.from_dtype(layout), numba.typeof(given)
        typed.append(_callable(method, signature))
    return typed


def _callable(method: Any, signature: Any) -> Any:
    """It is called as a hook calls it, so numba compiles the functions that it uses only once."""

    def call(memory: Any, given: Any) -> Any:
        return method(memory, given)

    return numba.njit(signature, no_cfunc_wrapper=True, pipeline_class=Kernel)(call)


def jitted(kind: type[Bot]) -> tuple[Callable[..., Any], ...]:
    """A bot's `_METHODS`, made callable from kernels."""
    observe, choose, observe_end = (_register(getattr(kind, name)) for name in _METHODS)
    return observe, choose if is_ours(kind) else _with_rng(choose), observe_end


@cache
def _with_rng(choose: Callable[..., Any]) -> Callable[..., Any]:
    def ask(memory: Any, view: Any) -> Any:
        kind, options, me, team, places, ground, lights, luck, rates = view
        draws = rng.restarted(memory._view_rng[:], luck)
        choice = _FullView(kind, options, me, team, places, ground, lights, luck, rates, draws)  # type: ignore[call-arg]
        return choose(memory, choice)

    jit.inline(ask, lambda *_: ask, {})
    return ask


@cache
def _copy(kind: Any, parts: frozenset[str], _values: tuple[Hashable, ...]) -> Any:
    rewriter = Rewriter(kind, parts, _register)
    copies = {name: rewriter.copy(getattr(kind, name)) for name in _METHODS}
    twin = type(kind.__name__, (kind,), {"__module__": kind.__module__, **copies})
    _rewriters[twin] = rewriter
    return twin


def _reads(kind: type) -> Iterator[Hashable]:
    """What the methods may reach: members, globals, their modules' members, closures, and so on."""
    functions: list[Any] = [m for name in _METHODS if inspect.isfunction(m := getattr(kind, name))]
    yield from functions
    for function in functions:  # which grows
        names, scope = list(names_used(function.__code__)), function.__globals__
        values = [scope.get(name) for name in names]
        values += [cell.cell_contents for cell in function.__closure__ or ()]
        values += [vars(m).get(name) for m in filter(inspect.ismodule, values[:]) for name in names]
        members = (vars(base).get(name) for base in kind.__mro__ for name in names)
        helpers = (getattr(m, "fget", None) or getattr(m, "__func__", m) for m in members)
        for value in (*values, *filter(inspect.isfunction, helpers), function.__defaults__):
            if isinstance(value, np.ndarray):
                yield value.shape, value.dtype, hash(value.tobytes())
            elif isinstance(value, tuple):  # it may hold something that has no hash
                yield repr(value)
            elif isinstance(value, Hashable):
                yield value
            if is_users(value) and value not in functions:
                functions.append(value)


def names_used(code: CodeType) -> Iterator[str]:
    return (name for one in codes(code) for name in one.co_names)


@cache
def _register(method: Callable[..., Any]) -> Callable[..., Any]:
    if str(method.__module__).startswith("cranium."):
        return jit.shared(method)
    guards.methods.add(method)
    for_cpu = {"boundscheck": True, "pipeline_class": vetting.Compiler}
    jit.inline(method, lambda *_, **__: method, {}, **for_cpu)
    return method


@cache
def _roomy(kind: Any, layout: Any) -> Any:
    """The layout with room for all that the methods store, or else why there is none."""
    try:
        typed_methods(kind, layout)
    except TooNarrowError as problem:
        formats = {name: layout[name] for name in layout.names}
        formats[problem.attribute] = np.dtype((float, layout[problem.attribute].shape))
        roomier = np.dtype(list(formats.items()), align=True)
        return str(problem) if roomier == layout else _roomy(kind, roomier)
    except UnfaithfulError as problem:
        return str(problem)
    except Exception as problem:  # numba has many ways to say that it cannot
        return in_words(problem, _rewriters[kind].files)
    return layout
