"""A step in numba's compiler that lets through only what means the same there as in Python.

It goes by types. What depends on the values is left to `guards`.
"""

import math
import operator
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numba import types
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.inline_closurecall import length_of_iterator
from numba.core.typed_passes import NopythonTypeInference
from numba.np.unsafe.ndarray import empty_inferred

from cranium.engine.bots.compiling.guards import ARITHMETIC, GUARD, ITEMS, held, indexing, operation

_SHARED = "sqrt exp expm1 log log2 log10 log1p tanh sin cos floor ceil isnan isinf isfinite"
_OF_ARRAYS = "sum prod mean std var min max argmin argmax any all cumsum copy nonzero dot"
_OF_NUMPY = """abs minimum maximum clip where flatnonzero count_nonzero searchsorted isclose sign
array asarray arange zeros ones full zeros_like ones_like"""
_FUNCTIONS = {
    *(abs, min, max, sum, len, round, int, float, bool, range, enumerate, zip, slice, iter),
    *(length_of_iterator, empty_inferred),  # what numba makes of np.array([... for ...])
    *(getattr(math, name) for name in f"{_SHARED} pow fabs trunc erf".split()),
    *(getattr(np, name) for name in f"{_SHARED} {_OF_ARRAYS} {_OF_NUMPY}".split()),
}
_ATTRIBUTES = f"{_OF_ARRAYS} shape size ndim T append pop index count".split()
_NUMBERS = types.int64, types.float64, types.boolean
_SEQUENCES = "options", "places"  # tuples in Python, and arrays in the kernel
_FOR_FLOATS = operator.pow, operator.lshift, operator.rshift, operator.floordiv, operator.mod


class UnfaithfulError(Exception):
    """Why a bot has to run as plain Python."""


class Compiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_Vetting, NopythonTypeInference)
        passes.finalize()
        return [passes]


@register_pass(mutates_CFG=False, analysis_only=True)
class _Vetting(AnalysisPass):  # type: ignore[misc]
    _name = "cranium_vetting"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        self.function, self.types = state.func_ir, state.typemap
        self.returns = held(state.return_type)
        for statement in (one for block in self.function.blocks.values() for one in block.body):
            for fault in self.faults(statement):
                place = f"{Path(statement.loc.filename).name}, line {statement.loc.line}"
                raise UnfaithfulError(f"it {fault} ({place})")
        return False

    def kind(self, variable: Any) -> Any:
        return held(self.types[variable.name])

    def is_sequence(self, variable: Any) -> bool:
        """Whether it may hold one of `_SEQUENCES`, or a slice of one."""
        aliases = [variable]
        for alias in aliases:  # which grows
            is_array = isinstance(self.kind(alias), types.Array)
            for step in self.function._definitions[alias.name] if is_array else ():
                op, earlier = getattr(step, "op", None), [step]
                if op == "getattr" and step.attr in _SEQUENCES:
                    if isinstance(self.kind(step.value), types.BaseTuple):
                        return True
                elif op in ITEMS:
                    earlier = [step.value]
                elif op == "phi":
                    earlier = step.incoming_values
                elif op == "call" and step.func.name.startswith(GUARD):
                    earlier = step.args[1:]
                aliases += [x for x in earlier if isinstance(x, ir.Var) and x not in aliases]
        return False

    def faults(self, statement: Any) -> Iterator[str]:
        op, step = operation(statement)
        made = self.kind(statement.target) if isinstance(statement, ir.Assign) else None
        if isinstance(_element(made), types.Number) and _element(made) not in _NUMBERS:
            yield f"uses {_element(made)} numbers, and not int64 or float64"
        if isinstance(made, types.Set | types.DictType):
            yield "makes a set or a dictionary"
        as_arrays: list[Any] = []
        if op == "phi" and ir.UNDEFINED in step.incoming_values:
            yield f"may read {statement.target.unversioned_name} before setting it"
        elif op in ("phi", "cast", "build_list"):
            given = step.incoming_values if op == "phi" else step.list_vars()
            if mixes_truth(*map(self.kind, given), self.returns if op == "cast" else None):
                yield "keeps True or False and numbers in one variable"
        elif op in ("binop", "inplace_binop", "unary"):
            yield from self.operator_faults(step, made)
            as_arrays = [step.rhs] if step.fn is operator.contains else step.list_vars()
        elif op in ITEMS:
            container, index = indexing(op, step)
            as_arrays = [index] if index else []
            if index and self.kind(index) == types.boolean:
                yield "indexes with True or False"
            if step is statement:
                as_arrays.append(container)
                if _narrows(self.kind(container), self.kind(step.value)):
                    yield "stores a float among integers"
        elif op == "getattr" and isinstance(self.kind(step.value), types.Array | types.List):
            as_arrays = [step.value]
            if step.attr not in _ATTRIBUTES:
                yield f"uses .{step.attr}"
        elif op == "SetAttr" and isinstance(self.kind(step.value), types.Array):
            if not self.is_update(step):
                yield f"replaces the array self.{step.attr}, instead of filling self.{step.attr}[:]"
        elif op == "call":
            yield from self.call_faults(step)
        if any(map(self.is_sequence, as_arrays)):
            yield "treats view.options or view.places as an array"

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
        ours = str(getattr(function, "__module__", "")).startswith("cranium.")
        to_digits = function is round and len(step.args) + len(step.kws) > 1
        if to_digits or not (ours or function in _FUNCTIONS):
            yield f"calls {name}"


def mixes_truth(*kinds: Any) -> bool:
    """numba would turn True into 1, which Python tells apart."""
    return types.boolean in kinds and any(isinstance(kind, types.Number) for kind in kinds)


def _element(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, types.Array | types.List | types.UniTuple) else kind


def _narrows(container: Any, value: Any) -> bool:
    return bool(_element(container) != types.float64 and _element(value) == types.float64)
