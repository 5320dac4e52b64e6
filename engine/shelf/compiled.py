"""What the shelf's kernels share: sets as bits, luck and the tally."""

from typing import Any, TypeAlias

import numpy as np

from cranium.engine.arrays import Ints
from cranium.engine.jit import in_kernels, shared
from cranium.engine.simd import count_bits

Record: TypeAlias = Any  # a NumPy record, whose fields read the same in Python and in a kernel

# A tally holds two sums, the unfinished games, and then the games won by each set of seats.
LENGTHS, SQUARES, UNFINISHED, RESULTS = range(4)


def layout(**fields: int | tuple[int, ...]) -> np.dtype[Any]:
    """A record of whole numbers. Each field is given its shape, `()` for a single number."""
    return np.dtype((np.record, [(name, np.int64, shape) for name, shape in fields.items()]))


def blank(kind: np.dtype[Any]) -> Record:
    return np.zeros(1, kind)[0]


def members(bits: int) -> list[int]:
    return [index for index in range(int(bits).bit_length()) if bits >> index & 1]


def _compiled_size(bits: int) -> int:
    return int(count_bits(np.int64(bits)))


@in_kernels(_compiled_size)
def size(bits: int) -> int:
    return int(bits).bit_count()


@shared
def lowest(bits: int) -> int:
    return size((bits & -bits) - 1)


@shared
def below(luck: int, count: int) -> int:
    """A fair number from 0 to `count - 1`."""
    return (luck & 0xFFFFFFFF) * count >> 32


@shared
def pick(bits: int, luck: int, most: int) -> int:
    """A fair choice from a set of at most `most`. No branch depends on the luck."""
    skipped = below(luck, size(bits))
    for index in range(most - 1):
        bits &= bits - (index < skipped)
    return lowest(bits)


@shared
def take(pile: Ints, cards: int, card: int) -> None:
    """Take `card` from the first `cards` of a pile, whose last card fills the gap."""
    for index in range(cards):
        if pile[index] == card:
            pile[index] = pile[cards - 1]
            return


@shared
def clock(seat: int, moved: int, draws: int) -> int:
    """Names a seat's luck after `moved` moves of its own and `draws` of chance.

    What other seats do has no part in it, so two bots can meet the same dice and cards.
    """
    return (seat + 1 << 56) + (draws << 28) + moved


@shared
def count(tally: Ints, winners: int, length: int) -> None:
    tally[LENGTHS] += length
    tally[SQUARES] += length * length
    tally[RESULTS + winners] += 1
