import numba
import numpy as np

from cranium.engine import quads


def every_operation(floats, wholes, number, found):
    a, b = quads.load(floats, 1), quads.load(wholes)
    mixed = (a + b) * number / (2 - a) + quads.sqrt(a / 3) * b - 1 / a + quads.zero()
    quads.store(found, mixed)
    quads.store(found, quads.at_most(quads.at_least(a, 0.3), 0.7), 4)
    return quads.total(mixed), quads.top(mixed), quads.less(a, 0.5), quads.less(number, a)


def test_a_kernel_gives_the_bits_that_python_does():
    dice, compiled = np.random.default_rng(0), numba.njit(every_operation)
    for _ in range(100):
        given = dice.random(5), dice.integers(-9, 9, 4, np.int32), dice.random()
        ours, plain = np.zeros((2, 8))
        assert compiled(*given, ours) == every_operation(*given, plain)
        assert ours.tolist() == plain.tolist()
        assert ours[4:].tolist() == given[0][1:].clip(0.3, 0.7).tolist()
