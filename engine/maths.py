"""Two functions in plain arithmetic. Unlike the C library's, they vectorise, and give the same bits
on every system. Both are good to about 15 digits.
"""

import math

import numpy as np

from cranium.engine.jit import shared

_LN2 = 0.6931471805599453
_FRACTION_BITS, _BIAS = 52, 1023  # of a float
_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_ROUNDER = 1.5 * 2**_FRACTION_BITS  # adding it leaves a whole number in a float's last bits


@shared
def log(x: float) -> float:
    """For x = 2^power * m with m near 1, by the series of 2 artanh((m - 1) / (m + 1))."""
    bits = np.float64(x).view(np.int64)
    power = bits - _ROOT_HALF >> _FRACTION_BITS
    m = np.int64(bits - (power << _FRACTION_BITS)).view(np.float64)
    s = (m - 1) / (m + 1)
    s2 = s * s
    s4 = s2 * s2
    even = 2 + s4 * (2 / 5 + s4 * (2 / 9 + s4 * (2 / 13 + s4 * (2 / 17))))
    odd = 2 / 3 + s4 * (2 / 7 + s4 * (2 / 11 + s4 * (2 / 15)))
    return float(np.int32(power) * _LN2 + s * (even + s2 * odd))


@shared
def logistic(x: float) -> float:
    """1 / (1 + e^-x), for x within 700 of 0. With e^-x = 2^power * e^r, e^r is Padé's ratio."""
    power = _ROUNDER - x * (1 / _LN2)
    scale = np.int64(np.float64(power).view(np.int64) + _BIAS << _FRACTION_BITS).view(np.float64)
    r = -x - (power - _ROUNDER) * _LN2
    r2 = r * r
    even, odd = 30240 + r2 * (3360 + r2 * 30), r * (15120 + r2 * (420 + r2))
    return float((even - odd) / (even - odd + scale * (even + odd)))
