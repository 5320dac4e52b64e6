"""Four floats in one vector register: a number for each character, or for each team.

numba would work on them one at a time. Quads take `+`, `-`, `*` and `/`, with each other and with
numbers. To Python a quad is an array. Nothing is fused or reordered, so Python and every processor
give the same bits.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer, infer_global
from numba.extending import lower_builtin, models, register_model

F = TypeVar("F", bound=Callable[..., Any])
Quad = Any

_WORD, _VECTOR = ir.IntType(32), ir.VectorType(ir.DoubleType(), 4)
_FIRST = _WORD(0)


class _QuadType(types.Type):  # type: ignore[misc]
    pass


_QUAD = _QuadType("quad")


def install(register: Any = register_model) -> None:
    """Tell a compiler how to hold a quad. The GPU's has its own `register_model`."""
    register(_QuadType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _compiled(
    result: Any, build: Callable[..., Any], *, is_operator: bool = False
) -> Callable[[F], F]:
    """In kernels, the function is what `build` makes of a builder and the arguments.

    It gets an array as the address of its first item, and an operator's numbers as quads.
    """

    def lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        def ready(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if kind == _QUAD:
                return value
            if is_operator:
                return _four_of(builder, context.cast(builder, value, kind, types.float64))
            return context.cast(builder, value, kind, types.intp)

        made = build(builder, *map(ready, signature.args, given))
        return context.get_dummy_value() if result == types.void else made

    def register(function: F) -> F:
        @infer
        class Typing(AbstractTemplate):  # type: ignore[misc]
            key = function

            def generic(self, kinds: Any, _: Any) -> Any:
                return result(*kinds) if _QUAD in kinds or not is_operator else None

        infer_global(function, types.Function(Typing))
        pairs = (_QUAD, _QUAD), (_QUAD, types.Number), (types.Number, _QUAD)
        for kinds in pairs if is_operator else [[types.VarArg(types.Any)]]:
            lower_builtin(function, *kinds)(lower)
        return function

    return register


def _four_of(builder: Any, number: Any) -> Any:
    return _shuffled(builder, builder.insert_element(_VECTOR(None), number, _FIRST), 0, 0, 0, 0)


def _shuffled(builder: Any, quad: Any, *order: int) -> Any:
    return builder.shuffle_vector(quad, quad, ir.VectorType(_WORD, 4)([*order]))


def _address(builder: Any, start: Any, at: Any) -> Any:
    return builder.bitcast(
        builder.gep(start, [at]), ir.VectorType(start.type.pointee, 4).as_pointer()
    )


def _load(builder: Any, start: Any, at: Any = _FIRST) -> Any:
    four = builder.load(_address(builder, start, at), align=4 if start.type.pointee == _WORD else 8)
    return four if four.type == _VECTOR else builder.sitofp(four, _VECTOR)


def _store(builder: Any, start: Any, quad: Any, at: Any = _FIRST) -> None:
    builder.store(quad, _address(builder, start, at), align=8)


def _call(name: str, result: Any, builder: Any, *given: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in given])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), given)


def _prefetch(builder: Any, start: Any, at: Any) -> None:
    how = _WORD(0), _WORD(3), _WORD(1)  # to read, to keep, data
    address = builder.bitcast(builder.gep(start, [at]), _VECTOR.as_pointer())
    _call("llvm.prefetch.p0", ir.VoidType(), builder, address, *how)


def _pick(test: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(test, first, second), first, second)


def _fold(join: Callable[..., Any], builder: Any, quad: Any) -> Any:
    for order in (2, 3, 0, 1), (1, 0, 3, 2):
        quad = join(builder, quad, _shuffled(builder, quad, *order))
    return builder.extract_element(quad, _FIRST)


def _less(builder: Any, first: Any, second: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("<", first, second), ir.IntType(4))
    return builder.zext(bits, ir.IntType(64))


@_compiled(_QUAD, lambda _: _VECTOR(None))
def zero() -> Quad:
    return np.zeros(4)


@_compiled(_QUAD, _load)
def load(array: Any, at: int = 0) -> Quad:
    """From float64 or int32."""
    return np.array(array.ravel()[at : at + 4], float)


@_compiled(types.void, _store)
def store(array: Any, quad: Quad, at: int = 0) -> None:
    array.ravel()[at : at + 4] = quad


@_compiled(types.void, _prefetch)
def prefetch(array: Any, at: int) -> None:
    """Ask for `array.flat[at]` to be brought into the cache. It may be out of bounds."""


@_compiled(_QUAD, partial(_call, "llvm.sqrt.v4f64", _VECTOR))
def sqrt(quad: Quad) -> Quad:
    return np.sqrt(quad)


@_compiled(_QUAD, partial(_pick, ">"), is_operator=True)
def at_least(quad: Quad, limit: float) -> Quad:
    return np.maximum(quad, limit)


@_compiled(_QUAD, partial(_pick, "<"), is_operator=True)
def at_most(quad: Quad, limit: float) -> Quad:
    return np.minimum(quad, limit)


@_compiled(types.float64, partial(_fold, ir.IRBuilder.fadd))
def total(quad: Quad) -> float:
    a, b, c, d = quad.tolist()
    return float((a + c) + (b + d))


@_compiled(types.float64, partial(_fold, partial(_pick, ">")))
def top(quad: Quad) -> float:
    return float(max(quad.tolist()))


@_compiled(types.int64, _less, is_operator=True)
def less(first: Quad | float, second: Quad | float) -> int:
    """A bit for each place in which the first is less."""
    a, b, c, d = np.less(first, second).tolist()
    return int(a | b << 1 | c << 2 | d << 3)


install()
for _name, _instruction in ("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv"):
    _compiled(_QUAD, getattr(ir.IRBuilder, _instruction), is_operator=True)(
        getattr(operator, _name)
    )
