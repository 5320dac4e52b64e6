"""Three operations that LLVM does not find by itself. It fits them to any processor."""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

EIGHT = 8

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


def _starts(context: Any, builder: Any, signature: Any, arrays: Any) -> list[Any]:
    pairs = zip(signature.args, arrays, strict=True)
    return [context.make_array(kind)(context, builder, array).data for kind, array in pairs]


def _load(builder: Any, start: Any, count: int) -> Any:
    return builder.load(builder.bitcast(start, ir.VectorType(_INT32, count).as_pointer()), align=4)


def _shuffle(builder: Any, first: Any, second: Any, order: Iterable[int]) -> Any:
    picks = list(order)
    return builder.shuffle_vector(first, second, ir.VectorType(_INT32, len(picks))(picks))


@intrinsic  # type: ignore[untyped-decorator]
def mark_at_most(_: Any, table: Any, rows: Any, values: Any, marks: Any) -> Any:
    """For k up to eight, set the byte `marks[k]` to say which of the eight int32 of
    `table[rows[k]]` are at most `values[k]`. One wide comparison is quicker than eight.
    """

    def build(context: Any, builder: Any, signature: Any, arrays: Any) -> Any:
        table, rows, values, marks = _starts(context, builder, signature, arrays)
        parts = []
        for k in range(EIGHT):
            row = builder.zext(builder.load(builder.gep(rows, [_INT32(k)])), _INT64)
            start = builder.gep(table, [builder.mul(row, _INT64(EIGHT))])
            parts.append(_load(builder, start, EIGHT))
        while len(parts) > 1:
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [_shuffle(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
        limits = _load(builder, values, EIGHT)
        limits = _shuffle(builder, limits, limits, (k // EIGHT for k in range(EIGHT * EIGHT)))
        bits = builder.bitcast(builder.icmp_signed("<=", parts[0], limits), _INT64)
        builder.store(bits, builder.bitcast(marks, _INT64.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(table, rows, values, marks), build


@intrinsic  # type: ignore[untyped-decorator]
def as_bits(_: Any, flags: Any) -> Any:
    """The first 64 of an array of int32 flags, as the bits of an integer."""

    def build(context: Any, builder: Any, signature: Any, arrays: Any) -> Any:
        items = _load(builder, _starts(context, builder, signature, arrays)[0], 64)
        return builder.bitcast(builder.icmp_signed("!=", items, items.type(None)), _INT64)

    return types.int64(flags), build


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, args: builder.ctpop(args[0])
