"""A bot as compiled code meets it: its methods, with its attributes as one record for `self`."""

import inspect
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import combinations
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import ir
from numba.extending import overload

from cranium.engine import jit
from cranium.engine.bots import rng
from cranium.engine.bots.bot import UNKNOWN_RATES, Bot, Seen, View
from cranium.engine.bots.compiling import guards, vetting
from cranium.engine.bots.compiling.vetting import UnfaithfulError
from cranium.engine.bots.policy import PolicyBot

_METHODS = "observe", "choose", "observe_end"
_FullView = namedtuple("_FullView", [*View._fields, "rng"])  # type: ignore[misc]


def memory_of(bot: Bot) -> Any:
    """The bot's numbers and arrays as an array of one record. It may raise UnfaithfulError."""
    constants = inspect.getmembers(type(bot), lambda value: isinstance(value, int | float))
    attributes = {name: value for name, value in constants if name[:2] != "__"} | vars(bot)
    arrays = {name: np.asarray(value) for name, value in attributes.items() if _is_storable(value)}
    arrays = {name: array for name, array in arrays.items() if array.dtype.kind in "biuf"}
    fields = [("_view_rng", "i8", 2), *((name, a.dtype, a.shape) for name, a in arrays.items())]
    layout: Any = np.dtype(fields, align=True)
    if not is_ours(kind := kind_of(bot)):
        if cause := ", ".join(_oddities(bot)):
            raise UnfaithfulError(cause)
        if isinstance(layout := _roomy(kind, layout), str):
            raise UnfaithfulError(", ".join(_obstacles(bot)) or layout)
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
    methods = tuple(getattr(kind, name) for name in _METHODS)
    return _copy(kind, methods, (kind.knows_rates, *(v for m in methods for v in _reads(m))))


def _obstacles(bot: Bot) -> Iterator[str]:
    """The attributes in `observe` and `choose` that compiled code cannot have."""
    methods = filter(inspect.isfunction, (getattr(type(bot), name) for name in _METHODS))
    names = dict.fromkeys(name for method in methods for name in names_used(method.__code__))
    values = {name: getattr(bot, name) for name in names if hasattr(bot, name)}
    for name, value in values.items():
        if not _is_storable(value):
            yield f"self.{name} is a {type(value).__name__}"


def _is_storable(value: Any) -> bool:
    return isinstance(value, int | float | np.generic) or type(value) is np.ndarray


def _oddities(bot: Bot) -> Iterator[str]:
    """What would compile, and then be wrong."""
    for name in sorted(vars(bot).keys() & {*_METHODS, "knows_rates"}):
        yield f"self.{name} is not its class's"
    for (one, first), (other, second) in combinations(vars(bot).items(), 2):
        if isinstance(first, np.ndarray) and first is second:
            yield f"self.{one} and self.{other} are one array"


def for_compiled(view: View) -> Any:
    """A view as `typed_methods` take it, with draws of its own."""
    same = View(*view)
    return _FullView(*same, same.rng)._replace(
        options=np.array(view.options), places=np.array(view.places)
    )


@cache
def typed_methods(kind: Any, layout: Any) -> list[Any]:
    """The `_METHODS` compiled alone, for Python to call. Raises if they cannot be."""
    view = for_compiled(View(0, (0,), 0, 0, (0,), 0, 0, 0.0, UNKNOWN_RATES))
    typed = []
    for name, given in zip(_METHODS, (Seen(0, 0, 0, False, 0, 0, False), view, 0), strict=True):
        method = getattr(kind, name)
        options = (
            {"pipeline_class": vetting.Compiler} if _register(method) in guards.methods else {}
        )
        signature = numba.from_dtype(layout), numba.typeof(given)
        typed.append(numba.njit(signature, boundscheck=True, **options)(method))
    return typed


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

    overload(ask, {"forceinline": True}, strict=False, target="generic")(lambda *_: ask)
    return ask


@cache
def _copy(kind: Any, methods: tuple[Any, ...], _values: tuple[Hashable, ...]) -> Any:
    copies = {
        name: FunctionType(m.__code__, m.__globals__, name, m.__defaults__, m.__closure__)
        for name, m in zip(_METHODS, methods, strict=True)
        if inspect.isfunction(m) and not m.__module__.startswith("cranium.")
    }
    return type(kind.__name__, (kind,), {"__module__": kind.__module__, **copies})


def _reads(method: Any) -> Iterator[Hashable]:
    """What a method may read from outside: globals, their modules' members, and its closure."""
    if not inspect.isfunction(method):
        return
    names, scope = list(names_used(method.__code__)), method.__globals__
    values = [scope.get(name) for name in names]
    values += [vars(m).get(name) for m in filter(inspect.ismodule, values[:]) for name in names]
    for value in (*values, *(cell.cell_contents for cell in method.__closure__ or ())):
        if isinstance(value, np.ndarray):
            yield value.shape, value.dtype, hash(value.tobytes())
        elif isinstance(value, tuple):  # it may hold something that has no hash
            yield repr(value)
        elif isinstance(value, Hashable):
            yield value


def codes(code: CodeType) -> Iterator[CodeType]:
    """This, and that of every function and comprehension inside it."""
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from codes(inner)


def names_used(code: CodeType) -> Iterator[str]:
    return (name for one in codes(code) for name in one.co_names)


@cache
def _register(method: Callable[..., Any]) -> Callable[..., Any]:
    if method.__module__.startswith("cranium."):
        return jit.shared(method)
    guards.methods.add(method)
    for target, options in ("cpu", {"boundscheck": True}), ("generic", {}):
        options["forceinline"] = True
        overload(method, jit_options=options, strict=False, target=target)(lambda *_: method)
    return method


@cache
def _roomy(kind: Any, layout: Any) -> Any:
    """The layout with room for all that the methods store, or else why there is none.

    Python lets `self.score = 0` become 0.5 later, where a field of the record would cut it to 0.
    """
    try:
        methods = typed_methods(kind, layout)
    except Exception as problem:  # numba has many ways to say that it cannot
        return str(problem) if isinstance(problem, UnfaithfulError) else "numba cannot compile it"
    formats = {name: layout[name] for name in layout.names}
    for typed in methods:
        notes = typed.overloads[typed.signatures[0]].type_annotation
        for store in (s for block in notes.blocks.values() for s in block.find_insts(ir.SetAttr)):
            stored = numba.types.unliteral(notes.typemap[store.value.name])
            if store.attr in formats and not formats[store.attr].shape:
                number = isinstance(stored, numba.types.Number | numba.types.Boolean)
                if not number or vetting.mixes_truth(stored, numba.from_dtype(layout[store.attr])):
                    return f"self.{store.attr} changes its type"
                formats[store.attr] = np.promote_types(formats[store.attr], str(stored))
    roomier = np.dtype(list(formats.items()), align=True)
    return layout if roomier == layout else _roomy(kind, roomier)
