"""Four floats in one vector register: a chance for each team, or for each character.

numba would work on them one at a time. Nothing here is fused or reordered, so every processor
gives the same sums. Only kernels can call these.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

Quad = Any

_VECTOR = ir.VectorType(ir.DoubleType(), 4)


class _QuadType(types.Type):  # type: ignore[misc]
    pass


_QUAD = _QuadType("quad")
register_model(_QuadType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _four_of(builder: Any, number: Any) -> Any:
    quad = _VECTOR(None)
    for lane in range(4):
        quad = builder.insert_element(quad, number, ir.IntType(32)(lane))
    return quad


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(start, [args[1]]), _VECTOR.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def zero(_: Any) -> Any:
    return _QUAD(), lambda *_: _VECTOR(None)


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, at: Any) -> Any:
    """`array.flat[at : at + 4]`"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=8)

    return _QUAD(array, types.intp), build


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, at: Any, quad: Any) -> Any:
    """`array.flat[at : at + 4] = quad`"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=8)
        return context.get_dummy_value()

    return types.void(array, types.intp, _QUAD), build


@intrinsic  # type: ignore[untyped-decorator]
def add(_: Any, total: Any, weight: Any, quad: Any) -> Any:
    """`total + weight * quad`"""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fadd(args[0], builder.fmul(_four_of(builder, args[1]), args[2]))

    return _QUAD(_QUAD, types.float64, _QUAD), build


@intrinsic  # type: ignore[untyped-decorator]
def any_above(_: Any, quad: Any, limit: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        above = builder.fcmp_ordered(">", args[0], _four_of(builder, args[1]))
        return builder.icmp_unsigned("!=", builder.bitcast(above, ir.IntType(4)), ir.IntType(4)(0))

    return types.boolean(_QUAD, types.float64), build


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Ask for `array.flat[at]` to be brought into the cache. It may be out of bounds."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address, word = _address(context, builder, signature, args), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, word(0), word(3), word(1)])  # to read, to keep, data
        return context.get_dummy_value()

    return types.void(array, types.intp), build
