"""Operations for kernels that LLVM does not find by itself. It fits them to any processor."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

EIGHT = 8

_BYTE, _INT32, _INT64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def byte(value: int) -> int:
    """The value itself, from 0 to 255. Kernels keep it to a byte, and so fit many in a vector."""
    return value


overload(byte, inline="always")(lambda value: lambda value: np.uint8(value))


def _load(context: Any, builder: Any, kind: Any, array: Any, start: Any, count: int) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    vector = ir.VectorType(context.get_data_type(kind.dtype), count)
    return builder.load(builder.bitcast(first, vector.as_pointer()), align=1)


def _spread(builder: Any, value: Any, count: int) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, count)(None), value, _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, count)(None))


@intrinsic  # type: ignore[untyped-decorator]
def select(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no` for bytes. Written out, that can become a branch."""
    signature = types.uint8(types.boolean, types.uint8, types.uint8)
    return signature, lambda _context, builder, _signature, given: builder.select(*given)


@intrinsic  # type: ignore[untyped-decorator]
def mark_below(_: Any, table: Any, start: Any, limit: Any) -> Any:
    """Which of eight int32, from `table.flat[start]` on, are below `limit`: a bit for each."""

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        row = _load(context, builder, table, given[0], given[1], EIGHT)
        return builder.bitcast(
            builder.icmp_signed("<", row, _spread(builder, given[2], EIGHT)), _BYTE
        )

    return types.uint8(table, types.int64, types.int32), build


@intrinsic  # type: ignore[untyped-decorator]
def mark_equal(_: Any, values: Any, start: Any, wanted: Any) -> Any:
    """Which of 64 bytes, from `values[start]` on, are the one `wanted`: a bit for each."""

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        row = _load(context, builder, values, given[0], given[1], 64)
        return builder.bitcast(
            builder.icmp_signed("==", row, _spread(builder, given[2], 64)), _INT64
        )

    return types.int64(values, types.int64, types.uint8), build


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, args: builder.ctpop(args[0])
