"""A step in numba's compiler that lets through only what means the same there as in Python.

It goes by types. What depends on the values is left to `guards`.

A *sequence* is a list or a tuple in Python and an array when compiled: `view.options`,
`view.places`, and such attributes of the bot. It may be used only where the two behave alike.
"""

import inspect
import math
import operator
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import typeof, types
from numba.core import ir
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.inline_closurecall import length_of_iterator
from numba.core.typed_passes import NopythonTypeInference
from numba.np import arrayobj
from numba.np.unsafe.ndarray import empty_inferred

from cranium.engine.bots.compiling.guards import ARITHMETIC, ITEMS, held, indexing, operation
from cranium.engine.jit import shared
from cranium.engine.pipeline import Inlined, expect

_SHARED = "sqrt exp expm1 log log2 log10 log1p tanh sin cos floor ceil isnan isinf isfinite"
_OF_ARRAYS = "sum prod mean std var min max argmin argmax any all cumsum copy nonzero dot"
_OF_NUMPY = """abs minimum maximum clip where flatnonzero count_nonzero searchsorted isclose sign
array asarray arange zeros ones full zeros_like ones_like"""
_FUNCTIONS = {
    *(abs, min, max, sum, len, round, int, float, bool, range, enumerate, zip, slice, iter),
    list,
    *(length_of_iterator, empty_inferred),  # what numba makes of np.array([... for ...])
    *(getattr(math, name) for name in f"{_SHARED} pow fabs trunc erf".split()),
    *(getattr(np, name) for name in f"{_SHARED} {_OF_ARRAYS} {_OF_NUMPY}".split()),
}
_ATTRIBUTES = f"{_OF_ARRAYS} shape size ndim T append pop index count".split()
_NUMBERS = types.int64, types.float64, types.boolean
_DRAWS = "random", "uniform", "standard_normal", "normal", "gamma", "beta", "integers"
_NARROWS = "stores a float among integers; begin them as floats, such as 0.0"
_READERS = len, min, max, sum, enumerate, zip, iter, list, length_of_iterator
_FOR_FLOATS = operator.pow, operator.lshift, operator.rshift, operator.floordiv, operator.mod


class UnfaithfulError(Exception):
    """Why a bot has to run as plain Python."""


class TooNarrowError(UnfaithfulError):
    """Python lets `self.score = 0` become 0.5 later, where an integer field would cut it to 0."""

    def __init__(self, attribute: str, place: str) -> None:
        super().__init__(f"it stores a float in self.{attribute} {place}")
        self.attribute = attribute


def where(file: str, line: int | None) -> str:
    return f"({Path(file).name}, line {line})"


def mark(attribute: str, kind: type) -> str:
    """The name of a field which, just by being there, says that an attribute is a sequence."""
    return f"{attribute} is a {kind.__name__}"


class _Source(NamedTuple):
    """Where an array may have come from."""

    name: str
    kind: type | None  # list or tuple; None for a parameter, of which only the caller knows


class _Use(Enum):
    """What can be done to an array that a sequence would not take alike."""

    AS_ARRAY = "treats {} as an array"
    SHARE = "takes a slice of {}, or lends it to NumPy or numba"  # a list would be copied
    STORE = "changes {}"
    STORE_FLOAT = "stores a float in {}"  # among integers
    STORE_MIXED = "keeps True or False and numbers in {}"


class _Summary(NamedTuple):
    """What a helper's callers must know of it."""

    uses: set[tuple[str, _Use]]  # of its parameters
    returns: set[_Source]


_summaries: dict[Any, _Summary] = {}


class Compiler(Inlined):
    needless = ()  # a user's code may need any step

    def define_pipelines(self) -> list[Any]:
        [passes] = super().define_pipelines()
        passes.add_pass_after(_Vetting, NopythonTypeInference)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        """numba takes seconds to compile its message for a slice that does not fit."""
        usual, arrayobj.raise_with_shape_context = arrayobj.raise_with_shape_context, _misfit
        try:
            return super().compile_extra(function)
        finally:
            arrayobj.raise_with_shape_context = usual


expect(arrayobj, "raise_with_shape_context")


@shared
def _misfit(_given: Any, _wanted: Any) -> None:
    raise ValueError  # Python then plays the game again, and says what is wrong


@register_pass(mutates_CFG=False, analysis_only=True)
class _Vetting(AnalysisPass):  # type: ignore[misc]
    _name = "cranium_vetting"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        self.function, self.types = state.func_ir, state.typemap
        self.returns = held(state.return_type)
        self.summary = _summaries.setdefault(state.func_id.func, _Summary(set(), set()))
        for statement in (one for block in self.function.blocks.values() for one in block.body):
            self.place = where(statement.loc.filename, statement.loc.line)
            for fault in chain(self.sequence_faults(statement), self.faults(statement)):
                raise UnfaithfulError(f"it {fault} {self.place}")
        return False

    def kind(self, variable: Any) -> Any:
        return held(self.types[variable.name])

    def sequence_faults(self, statement: Any) -> Iterator[str]:
        if isinstance(statement, ir.Return):
            self.summary.returns.update(self.sources(statement.value))
        for variable, use in self.uses(statement):
            sources = list(self.sources(variable))
            if use == _Use.STORE_FLOAT and _element(self.kind(variable)) == types.float64:
                continue  # a helper's summary is of all the types that it has been given
            if use == _Use.STORE_FLOAT and not sources:
                yield _NARROWS
            for name, kind in sources:
                if kind is None:
                    self.summary.uses.add((name, use))
                elif kind is list and use == _Use.STORE_FLOAT:
                    raise TooNarrowError(name.removeprefix("self."), self.place)
                elif use != (_Use.STORE if kind is list else _Use.SHARE):
                    yield use.value.format(name)

    def sources(self, variable: Any) -> Iterator[_Source]:
        """The sequences and parameters that it may be, hold, or be a part of."""
        aliases = [variable]
        for alias in aliases:  # which grows
            kind = self.kind(alias)
            if "array(" not in str(kind) or isinstance(kind, types.Record):
                continue
            if "options" in getattr(kind, "fields", ()):
                yield _Source("view.options or view.places", tuple)
                continue
            for step in self.function._definitions[alias.name]:
                for earlier in self.inputs(step):
                    if isinstance(earlier, _Source):
                        yield earlier
                    elif isinstance(earlier, ir.Var) and earlier not in aliases:
                        aliases.append(earlier)

    def inputs(self, step: Any) -> Iterator[Any]:
        """The variables and sources from which a step may hand on an array."""
        op = getattr(step, "op", None)
        if isinstance(step, ir.Arg):
            yield _Source(step.name, None)
        elif op == "getattr" and isinstance(owner := self.kind(step.value), types.Record):
            kinds = (kind for kind in (list, tuple) if mark(step.attr, kind) in owner.fields)
            yield from (_Source(f"self.{step.attr}", kind) for kind in kinds)
        elif op == "getattr":
            yield from [step.value] * (step.attr not in ("rates", "rng"))
        elif op == "call" and (called := self.called(step)) in _summaries:
            given = _arguments(called, step)
            yield from (s if s.kind else given.get(s.name) for s in _summaries[called].returns)
        elif op == "call" and (_is_numpys(called) or called in _DRAWS):
            return
        elif op in ITEMS:
            yield step.value
        elif op not in ("binop", "unary"):
            yield from step.incoming_values if op == "phi" else step.list_vars() if op else [step]

    def called(self, step: Any) -> Any:
        """The function that a call makes, or the name of the method."""
        called = self.kind(step.func)
        if isinstance(called, types.BoundFunction):
            return self.function.get_definition(step.func).attr
        return called.typing_key if isinstance(called, types.Function) else called

    def uses(self, statement: Any) -> Iterator[tuple[Any, _Use]]:
        op, step = operation(statement)
        if op in ("binop", "inplace_binop", "unary"):
            given = [step.rhs] if step.fn is operator.contains else step.list_vars()
            yield from ((variable, _Use.AS_ARRAY) for variable in given)
        elif op == "getattr" and isinstance(self.kind(step.value), types.Array):
            yield step.value, _Use.AS_ARRAY
        elif op in ITEMS:
            yield from self.item_uses(op, step, step is statement)
        elif op == "call" and (called := self.called(step)) in _summaries:
            given = _arguments(called, step)
            yield from (
                (given[name], use) for name, use in _summaries[called].uses if name in given
            )
        elif op == "call":
            if called is np.asarray or isinstance(called, types.Dispatcher):
                yield from ((variable, _Use.SHARE) for variable in step.list_vars())
            elif not (
                called in (*_READERS, *_DRAWS, "choice") or _is_numpys(called) or _is_ours(called)
            ):
                yield from ((variable, _Use.AS_ARRAY) for variable in step.args)

    def item_uses(self, op: str, step: Any, stores: bool) -> Iterator[tuple[Any, _Use]]:
        container, index = indexing(op, step)
        kind = self.kind(index) if index else typeof(step.index)
        if index:
            yield index, _Use.AS_ARRAY
        if not isinstance(array := self.kind(container), types.Array):
            yield from [(step.value, _Use.AS_ARRAY)] * stores
            return
        if not isinstance(kind, types.Integer | types.EnumMember):
            yield container, _Use.SHARE if isinstance(kind, types.SliceType) else _Use.AS_ARRAY
        if stores:
            stored = self.kind(step.value)
            yield container, _Use.STORE if array.ndim == 1 else _Use.AS_ARRAY
            if mixes_truth(array.dtype, stored):
                yield container, _Use.STORE_MIXED
            if _narrows(array, stored):
                yield container, _Use.STORE_FLOAT

    def faults(self, statement: Any) -> Iterator[str]:
        op, step = operation(statement)
        made = self.kind(statement.target) if isinstance(statement, ir.Assign) else None
        if isinstance(_element(made), types.Number) and _element(made) not in _NUMBERS:
            yield f"uses {_element(made)} numbers, and not int64 or float64"
        if isinstance(made, types.Set | types.DictType):
            yield "makes a set or a dictionary"
        if op == "phi" and ir.UNDEFINED in step.incoming_values:
            yield f"may read {statement.target.unversioned_name} before setting it"
        elif op in ("phi", "cast", "build_list"):
            given = step.incoming_values if op == "phi" else step.list_vars()
            if mixes_truth(*map(self.kind, given), self.returns if op == "cast" else None):
                yield "keeps True or False and numbers in one variable"
        elif op in ("binop", "inplace_binop", "unary"):
            yield from self.operator_faults(step, made)
        elif op in ITEMS:
            container, index = indexing(op, step)
            if index and self.kind(index) == types.boolean:
                yield "indexes with True or False"
            in_list = step is statement and not isinstance(self.kind(container), types.Array)
            if in_list and _narrows(self.kind(container), self.kind(step.value)):
                yield _NARROWS
        elif op == "getattr" and isinstance(self.kind(step.value), types.Array | types.List):
            if step.attr not in _ATTRIBUTES:
                yield f"uses .{step.attr}"
        elif op == "SetAttr":
            yield from self.store_faults(step)
        elif op == "call":
            yield from self.call_faults(step)

    def store_faults(self, store: Any) -> Iterator[str]:
        stored = types.unliteral(self.types[store.value.name])
        field = self.kind(store.target).typeof(store.attr)
        if isinstance(field, types.Array):
            if not self.is_update(store):
                yield f"replaces the array self.{store.attr}, instead of filling it with [:]"
        elif not isinstance(stored, types.Number | types.Boolean) or mixes_truth(stored, field):
            yield f"changes the type of self.{store.attr}"
        elif _narrows(field, stored):
            raise TooNarrowError(store.attr, self.place)

    def is_update(self, store: Any) -> bool:
        """`self.name += ...`, which leaves the array where it is."""
        update = self.function.get_definition(store.value)
        if getattr(update, "op", None) != "inplace_binop":
            return False
        read = self.function.get_definition(update.lhs)
        return getattr(read, "op", None) == "getattr" and read.attr == store.attr

    def operator_faults(self, step: Any, made: Any) -> Iterator[str]:
        op = step.immutable_fn if step.op == "inplace_binop" else step.fn
        given = [self.kind(variable) for variable in step.list_vars()]
        truths = all(_element(kind) == types.boolean for kind in given)
        if truths and op in (*ARITHMETIC, operator.neg, operator.pos, operator.invert):
            yield "does sums on True and False alone"  # NumPy's and Python's own differ
        if op in (operator.is_, operator.is_not) and types.none not in given:
            yield "compares with `is`"
        if isinstance(made, types.Array) and made.dtype != types.float64:
            widens = op is operator.truediv or any(_narrows(made, kind) for kind in given)
            if op in _FOR_FLOATS or (step.op == "inplace_binop" and widens):
                yield "divides, shifts or raises an array of integers, or adds a float to one"

    def call_faults(self, step: Any) -> Iterator[str]:
        called = self.kind(step.func)
        if not isinstance(called, types.Function):
            return  # an array's method, or a helper that is compiled for Python too
        function = called.typing_key
        name = getattr(function, "__name__", function)
        if name in ("mark_try_block", "exception_check", "end_try_block"):
            yield "uses try"  # which would catch a guard
        if name in ("_index_of", "_count_of"):
            is_list = isinstance(self.kind(step.args[0]), types.List | types.BaseTuple)
            if not (is_list or any(self.sources(step.args[0]))):
                yield f"uses .{name[1:-3]} of what is no list or tuple"
        to_digits = function is round and len(step.args) + len(step.kws) > 1
        if to_digits or not (
            _is_ours(function) or function in _FUNCTIONS or function in _summaries
        ):
            yield f"calls {name}"


def mixes_truth(*kinds: Any) -> bool:
    """numba would turn True into 1, which Python tells apart."""
    return types.boolean in kinds and any(isinstance(kind, types.Number) for kind in kinds)


def _is_ours(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).startswith("cranium.")


def _is_numpys(function: Any) -> bool:
    return vars(np).get(getattr(function, "__name__", "")) is function  # np.str would warn


def _arguments(function: Any, call: Any) -> Mapping[str, Any]:
    """The variables that a call passes, by parameter."""
    if call.vararg or inspect.getfullargspec(function).varargs:
        place = where(call.loc.filename, call.loc.line)
        raise UnfaithfulError(f"it calls {function.__name__} with * {place}")
    return inspect.signature(function).bind_partial(*call.args, **dict(call.kws)).arguments


def _element(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, types.Array | types.List | types.UniTuple) else kind


def _narrows(container: Any, value: Any) -> bool:
    return bool(_element(container) != types.float64 and _element(value) == types.float64)
