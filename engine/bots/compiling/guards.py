"""Checks that numba's compiler adds to a user's methods, for what only the values can show.

Machine integers wrap round, and a machine divides by zero or reads past an array without a word.
Wherever Python might do otherwise a guard raises, and the games are played again in Python.
"""

import math
import operator
from collections.abc import Callable
from itertools import product
from typing import Any
from weakref import WeakSet

from numba import types
from numba.core import ir, rewrites

from cranium.engine.jit import inline, shared

# Below this, integers and floats agree. So it does no harm that numba holds a variable as a float
# from the start, if it ever becomes one.
LIMIT = 2.0**53
ARITHMETIC = {
    operator.add,
    operator.sub,
    operator.mul,
    operator.truediv,
    operator.floordiv,
    operator.mod,
    operator.pow,
    operator.lshift,
    operator.rshift,
}
GUARD = "$guard"  # how the names of the variables that we add begin
ITEMS = "getitem", "static_getitem", "SetItem", "StaticSetItem"

methods: WeakSet[Callable[..., Any]] = WeakSet()  # those that are compiled with guards


def held(kind: Any) -> Any:
    """What a variable of this numba type holds when it is not None."""
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def operation(statement: Any) -> tuple[str, Any]:
    """What a statement of numba's does, and the part of it that has the details."""
    step: Any = getattr(statement, "value", None)
    return (step.op, step) if hasattr(step, "op") else (type(statement).__name__, statement)


def indexing(op: str, step: Any) -> tuple[Any, Any]:
    """The variables that hold the container and the index, in one of `ITEMS`."""
    container = step.value if op.endswith("getitem") else step.target
    return container, step.index_var if op.lower().startswith("static") else step.index


def _by_types(choose: Callable[..., Any]) -> Callable[..., Any]:
    """A function for compiled code. `choose` is given its arguments' types, and returns a body."""

    def function(*_: Any) -> None: ...

    inline(function, lambda a, b: choose(held(a), held(b)), {"error_model": "numpy"})
    return function


@shared
def _require(fine: bool) -> None:
    if not fine:
        raise ArithmeticError


def _operand(op: Any, in_place: bool) -> Callable[..., Any]:
    """The guard of `a op b`, which returns what to use for `b`."""
    carries_infinity = op in (operator.add, operator.sub, operator.mul)

    def whole(a: int, b: int) -> int:
        _require(abs(op(a + 0.0, b + 0.0)) < LIMIT)
        return b

    def divisor(_: int, b: int) -> int:
        _require(b != 0)
        return b

    def power(a: int, b: int) -> int:
        _require(b >= 0 and abs((a + 0.0) ** (b + 0.0)) < LIMIT)
        return b

    def left(a: int, b: int) -> int:
        _require(0 <= b < 53 and abs((a + 0.0) * (1 << b)) < LIMIT)
        return b

    def right(_: int, b: int) -> int:
        _require(0 <= b < 64)
        return b

    def real(a: float, b: float) -> float:
        x, y = a * 1.0, b * 1.0  # numba would raise to a whole power by multiplying
        fits = abs(x) <= LIMIT and abs(y) <= LIMIT and abs(op(x, y)) < LIMIT
        _require(fits or (carries_infinity and not (math.isfinite(x) and math.isfinite(y))))
        return y

    def choose(a: Any, b: Any) -> Callable[..., Any]:
        if in_place and isinstance(a, types.Array) and isinstance(b, types.Array):
            return lambda _, b: b.copy()  # the two may overlap
        if not all(isinstance(x, types.Number | types.Boolean | types.EnumMember) for x in (a, b)):
            return lambda _, b: b
        if op is operator.truediv or types.float64 in (a, b):
            return real
        special = {operator.pow: power, operator.lshift: left, operator.rshift: right}
        return divisor if op in (operator.floordiv, operator.mod) else special.get(op, whole)

    return _by_types(choose)


_OPERANDS = {key: _operand(*key) for key in product(ARITHMETIC, (False, True))}


@_by_types
def _result(result: Any, argument: Any) -> Callable[..., Any]:
    """For the likes of `math.log(0)` and `int(math.nan)`."""
    if result == types.float64 and isinstance(argument, types.Number | types.Boolean):
        return lambda result, _: _require(math.isfinite(result))
    if isinstance(result, types.Integer) and argument == types.float64:
        return lambda _, argument: _require(abs(argument + 0.0) < LIMIT)
    return lambda _result, _argument: None


@_by_types
def _index(array: Any, _: Any) -> Callable[..., Any]:
    """numba's own check misses masks, and a GPU has none."""
    if isinstance(array, types.Array):
        return lambda array, index: _within(array.shape, index)
    return lambda _array, _index: None


@_by_types
def _within(_: Any, index: Any) -> Callable[..., Any]:
    def each(shape: Any, index: Any) -> None:
        _within(shape, index[0])
        _within(shape[1:], index[1:])

    if isinstance(index, types.Integer):
        return lambda shape, index: _require(-shape[0] <= index < shape[0])
    if isinstance(index, types.Array) and index.dtype == types.boolean:
        axes = index.ndim
        return lambda shape, index: _require(shape[:axes] == index.shape)
    if isinstance(index, types.BaseTuple) and len(index) and types.ellipsis not in index:
        return (lambda shape, index: _within(shape, index[1:])) if index[0] == types.none else each
    return lambda _shape, _index: None


def install(compiler: Any = rewrites, code: Any = ir) -> None:
    """Have a compiler guard `methods`. The GPU's has its own copies of these two modules."""

    class Guard(compiler.Rewrite):  # type: ignore[misc]
        def __init__(self, _state: Any) -> None:
            self.done: list[Any] = []

        def match(self, function: Any, block: Any, *_: Any) -> bool:
            self.function, self.block = function, block
            return function.func_id.func in methods and not any(block is b for b in self.done)

        def apply(self) -> Any:
            self.done.append(guarded := code.Block(self.block.scope, self.block.loc))
            for statement in self.block.body:
                _add(statement, guarded, self.function, code)
            return guarded

    compiler.register_rewrite("before-inference")(Guard)


def _add(statement: Any, block: Any, function: Any, code: Any) -> None:
    """Append a statement to a block, with its guard."""
    place, (op, step) = statement.loc, operation(statement)

    def variable(value: Any) -> Any:
        name = block.scope.redefine(GUARD, place)
        function._definitions[name.name].append(value)
        block.append(code.Assign(value, name, place))
        return name

    def call(guard: Any, *arguments: Any) -> Any:
        guard = variable(code.Global("guard", guard, place))
        return variable(code.Expr.call(guard, list(arguments), (), place))

    if op in ("binop", "inplace_binop"):
        in_place = op == "inplace_binop"
        if guard := _OPERANDS.get((step.immutable_fn if in_place else step.fn, in_place)):
            step.rhs, step.static_rhs = call(guard, step.lhs, step.rhs), code.UNDEFINED
    elif op in ITEMS and (pair := indexing(op, step))[1]:
        call(_index, *pair)
    block.append(statement)
    if op == "call" and step.args:
        called = [
            one.value
            for one in function._definitions[step.func.name]
            if isinstance(one, code.Global)
        ]
        if not any(one is plain for one in called for plain in (min, max, abs, float)):
            call(_result, statement.target, step.args[0])


install()
