"""`view.rng`: any number of draws, all of which follow from one choice's luck."""

import math
from functools import wraps
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import overload, overload_method, register_jitable

from cranium.engine import luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.jit import kernel, shared

_UNIFORM, _INTEGER, _NORMAL, _GAMMA, _BETA = range(5)


class Rng(NamedTuple):
    """Its methods take what those of NumPy's `Generator` take: numbers or arrays, and a `size`."""

    state: Ints  # a key and a clock: see `luck`

    def random(self, size: Any = None) -> Any:
        return _draws(self.state, _UNIFORM, 0.0, 1.0, size)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _draws(self.state, _UNIFORM, low, high, size)

    def standard_normal(self, size: Any = None) -> Any:
        return _draws(self.state, _NORMAL, 0.0, 1.0, size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return _draws(self.state, _NORMAL, loc, scale, size)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        return _draws(self.state, _GAMMA, shape, scale, size)

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return _draws(self.state, _BETA, a, b, size)

    def integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        if high is None:
            return _whole(_draws(self.state, _INTEGER, 0, low, size))
        return _whole(_draws(self.state, _INTEGER, low, high, size))

    def choice(self, a: Any, p: Any = None) -> Any:
        """One item of the sequence `a`: evenly, or with the chances `p`."""
        if p is None:
            return a[self.integers(len(a))]
        left, total, taken = self.random(), 0.0, 0
        for index, chance in enumerate(p):
            if not chance >= 0:
                raise ValueError("choice needs chances of 0 or more")
            taken, total = index if chance and total <= left else taken, total + chance
        if len(p) != len(a) or abs(total - 1) > 1e-6:
            raise ValueError("choice needs a chance for each item, and they must add up to 1")
        return a[taken]


@shared
def restarted(state: Ints, choice_luck: float) -> Rng:
    state[0], state[1] = int(choice_luck * 2**53), 0
    return Rng(state)


@shared
def _draw(state: Ints, kind: int, a: float, b: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b)):
        raise ValueError("a draw needs finite numbers")
    if kind == _UNIFORM:
        return a + (b - a) * _fraction(state)
    if kind == _INTEGER:
        if not -(2.0**52) <= a < b <= 2.0**52 or a % 1 or b % 1:
            raise ValueError("integers needs whole numbers within 2**52, with low below high")
        return a + math.floor((b - a) * _fraction(state))
    if kind == _NORMAL:
        if b < 0:
            raise ValueError("normal needs a scale of 0 or more")
        normal, _, state[1] = luck.normal_pair(state[0], state[1])
        return a + b * normal
    if a <= 0 or b <= 0:
        raise ValueError("beta and gamma need numbers above 0")
    first, first_power = _gamma(state, a)
    if kind == _GAMMA:
        return first * math.exp(first_power) * b
    second, second_power = _gamma(state, b)
    return first / (first + second * math.exp(second_power - first_power))


@shared
def _fraction(state: Ints) -> float:
    state[1] += 1
    return luck.fraction(luck.word(state[0], state[1] - 1))


@shared
def _gamma(state: Ints, shape: float) -> tuple[float, float]:
    """A variate as x and y of x e^y, because a small shape's may be too small for a float."""
    variate, state[1] = luck.gamma(state[0], state[1], shape + (shape < 1))
    return variate, math.log(1 - _fraction(state)) / shape if shape < 1 else 0.0


_draw_quickly = kernel(_draw)


@kernel
def _fill(state: Ints, kind: int, a: Floats, b: Floats, drawn: Floats) -> None:
    for at in range(len(drawn)):
        drawn[at] = _draw(state, kind, a[at], b[at])


@register_jitable  # type: ignore[untyped-decorator]
def _array(state: Ints, kind: int, a: Any, b: Any, size: Any) -> Floats:
    drawn = np.zeros(size)
    first, second = (drawn + a).ravel(), (drawn + b).ravel()
    if not len(first) == len(second) == drawn.size:
        raise ValueError("a draw's arrays do not fit its size")
    _fill(state, kind, first, second, drawn.ravel())
    return drawn


def _of_size(state: Ints, kind: int, a: Any, b: Any, size: Any) -> Any:
    return _array(state, kind, np.asarray(a), np.asarray(b), size)


def _for_each(state: Ints, kind: int, a: Any, b: Any, _size: None) -> Any:
    first, second = np.asarray(a), np.asarray(b)
    return _array(state, kind, first, second, (first + second).shape)


def _draws(state: Ints, kind: int, a: Any, b: Any, size: Any) -> Any:
    if size is None and np.isscalar(a) and np.isscalar(b):
        return _draw_quickly(state, kind, float(a), float(b))  # type: ignore[arg-type]
    return (_for_each if size is None else _of_size)(state, kind, a, b, size)


@overload(_draws, target="generic", strict=False)  # type: ignore[untyped-decorator]
def _compiled_draws(_state: Any, _kind: Any, a: Any, b: Any, size: Any) -> Any:
    if size == types.none and all(isinstance(x, types.Number | types.Boolean) for x in (a, b)):
        return lambda state, kind, a, b, _: _draw(state, kind, a * 1.0, b * 1.0)
    return _for_each if size == types.none else _of_size


def _whole(drawn: Any) -> Any:
    return drawn.astype(np.int64) if isinstance(drawn, np.ndarray) else int(drawn)


@overload(_whole, target="generic", strict=False)  # type: ignore[untyped-decorator]
def _compiled_whole(drawn: Any) -> Any:
    return (lambda x: x.astype(np.int64)) if isinstance(drawn, types.Array) else lambda x: int(x)


def install(add_method: Any = overload_method, target: str = "generic") -> None:
    """Give a compiler the methods. The GPU's has its own `overload_method`."""

    def typing(method: Any) -> Any:
        return wraps(method)(lambda self, *_, **__: method if self.instance_class is Rng else None)

    for name, method in vars(Rng).items():
        if callable(method) and not name.startswith("_"):
            add_method(types.BaseNamedTuple, name, target=target, strict=False)(typing(method))


install()
