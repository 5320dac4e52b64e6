"""Randomness as a function of (seed, game, team, draw), with no state to carry or share.

A game has a 64-bit *key*, and a *clock* that names each turn: its low half counts how often play
has passed, which names the team, and its high half counts that team's extra turns since. One word,
a hash of the two, holds all of a turn's luck. So results do not depend on threads or devices, a
game replays alone, and a team meets the same luck whatever anybody chose before.
"""

import math

import numpy as np
from numba import uint64

from cranium.engine import maths
from cranium.engine.jit import in_kernels, narrow, shared

MAX_SEED = 2**63 - 1
EXTRA_TURN = 1 << 32
# Added to a clock, these name draws other than the spin and the card.
STARTER, STRANGERS, CHOICE, SECOND_CARD = (purpose << 56 for purpose in (1, 2, 3, 8))

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _skip(key: int, clock: int) -> int:
    return np.int64(uint64(key) + uint64(clock) * _GOLDEN)  # type: ignore[return-value]


@in_kernels(_skip)
def skip(key: int, clock: int) -> int:
    """The key whose clock reads 0 when this one's reads `clock`."""
    return (int(key) + clock * int(_GOLDEN) + 2**63) % 2**64 - 2**63


def _mix(key: int, clock: int) -> int:
    z = uint64(key) + (uint64(clock) + uint64(1)) * _GOLDEN
    z = (z ^ z >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> uint64(27)) * uint64(0x94D049BB133111EB)
    return np.int64(z ^ z >> uint64(31))  # type: ignore[return-value]


@in_kernels(_mix)
def word(key: int, clock: int) -> int:
    """Element `clock` of the SplitMix64 sequence that starts at `key`."""
    # Python's integers do not wrap round. With a kernel here, every game would wait for a compiler.
    z = skip(key, int(clock) + 1) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return ((z ^ z >> 31) + 2**63) % 2**64 - 2**63


@shared
def game_key(seed: int, game: int) -> int:
    return word(word(seed, 0), game)


@shared
def tick(clock: int, again: bool) -> int:
    """The clock of the next turn."""
    return clock + EXTRA_TURN if again else (clock & EXTRA_TURN - 1) + 1


@shared
def tick_keys(key: int, first_key: int, again: bool) -> tuple[int, int]:
    """`tick` for a key skipped to this turn, and one to the team's first since play passed to it.

    That spares `word` a multiplication, which most processors' vectors are slow at.
    """
    first_key = skip(first_key, not again)
    return skip(key, EXTRA_TURN) if again else first_key, first_key


@shared
def fraction(bits: int) -> float:
    """A word as a number from 0 up to, but not including, 1."""
    return (bits & (1 << 53) - 1) / (1 << 53)


@shared
def choice_clock(clock: int, kind: int) -> int:
    return clock + CHOICE + (kind << 56)


@shared
def point(bits: int) -> tuple[float, float, float]:
    """A word as a point from (-1, -1) to (1, 1), and the square of its distance from the middle."""
    x, y = narrow((bits & 0xFFFFFFFF ^ 2**31) - 2**31) / 2**31, narrow(bits >> 32) / 2**31
    return x, y, x * x + y * y


@shared
def to_normal(square: float) -> float:
    """Marsaglia's polar method: times this, a point in the unit circle is two standard normals."""
    return math.sqrt(-2 * maths.log(square) / square)


@shared
def normal_pair(key: int, clock: int) -> tuple[float, float, int]:
    """Two standard normals, and the first clock left unused."""
    while True:
        x, y, square = point(word(key, clock))
        clock += 1
        if 0 < square < 1:
            scale = to_normal(square)
            return x * scale, y * scale, clock


@shared
def gamma(key: int, clock: int, shape: float) -> tuple[float, int]:
    """A Gamma variate for a shape of 1 or more, by Marsaglia and Tsang's method, and the clock."""
    middle = shape - 1 / 3
    while True:
        normal, _, clock = normal_pair(key, clock)
        root = 1 + normal / math.sqrt(9 * middle)
        cube, chance, clock = root * root * root, 1 - fraction(word(key, clock)), clock + 1
        if cube > 0 and math.log(chance) < normal**2 / 2 + middle * (1 - cube + math.log(cube)):
            return middle * cube, clock
