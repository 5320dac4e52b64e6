"""The parts that the statistics panels are made of. Cells are HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from cranium.engine.estimate import Estimate

VERDICTS = {1: ("good", "win"), 0: ("even", "draw"), -1: ("bad", "loss")}


class Curve(NamedTuple):
    """Estimates at each of `x`, and the exact values if there are any."""

    x: Sequence[float]
    estimates: Sequence[Estimate]
    exact: Sequence[float] = ()


class Figure(NamedTuple):
    """`html` says in words and a table what the curves show. Curve n has the colour of seat n."""

    html: str
    curves: Sequence[Curve] = ()


def verdict(value: int) -> str:
    kind, word = VERDICTS[value]
    return f'<span class="verdict {kind}">{word}</span>'


def exactly(chance: float) -> str:
    return "&gt;99.99%" if 0.9999 < chance < 1 else f"{chance:.2%}"


def interval(estimate: Estimate, beside: float | None = None) -> str:
    """The estimate with its interval, or an exact value `beside` the interval alone."""
    digits = 1 if estimate.high - estimate.low > 0.002 else 2
    value, low, high = (f"{100 * share:.{digits}f}" for share in estimate)
    lead = f"{value}%" if beside is None else exactly(beside)
    return f'<b>{lead}</b> <span class="note">{low}–{high}</span>'


def bar(share: float, seat: int) -> str:
    return f'<span class="bar" style="--share: {share:.1%}; --colour: var(--team-{seat})"></span>'
