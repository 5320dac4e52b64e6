"""Marking is looking a number up in a list of ranges. ui/marking.js does so without a server."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cranium.dashboard.lessons.teaching import Plain

ANYTHING = 1e300
LONGEST = 40  # characters in an answer
UNREADABLE = "Type one number, such as 3/10, 0.3, 30% or 3 out of 10."

_NOISE = 1e-9
_DECIMAL = r"(\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(
    rf"=? ?([+-]?) ?(?:(\d+) (?=\d+/))?{_DECIMAL}(?: ?(?:/|÷|out of|in|of) ?{_DECIMAL}| ?(%))?",
    re.ASCII,
)


class Range(NamedTuple):
    low: float
    high: float
    right: bool | None  # None asks for the answer again, and is not a try
    slip: str = ""
    hint: str = ""


def accepted(value: float, within: float | None = None) -> list[tuple[float, float]]:
    """The value to 3 significant figures, give or take 1 in the last if it has more; or rounded to
    2 decimal places, or to 2 significant figures if that is finer. A whole number is exact."""
    if within is None and abs(value - round(value)) < _NOISE:
        within = 0
    if within is not None:
        return [(value - within - _NOISE, value + within + _NOISE)]
    power = math.floor(math.log10(abs(value)) + _NOISE)
    unit, scale = 10.0 ** min(power - 2, 0), 10 ** max(2, 1 - power)
    reach = unit * (_NOISE if abs(value / unit - round(value / unit)) < 1e-6 else 1)
    rounded = math.copysign(math.floor(abs(value) * scale + 0.5 + _NOISE) / scale, value)
    near = [(value - reach, value + reach)]
    return near if rounded == 1 else [*near, (rounded - unit * _NOISE, rounded + unit * _NOISE)]


def read(text: str) -> float | None:
    """A comma before three digits parts the thousands, as on our pages. Another is a point."""
    text = unicodedata.normalize("NFKC", re.sub(r"(\d)([¼-¾⅐-⅞])", r"\1 \2", text)).lower()
    text = re.sub("[−–]", "-", " ".join(text.split())).replace("\u2044", "/")
    text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)", lambda n: n[0].replace(",", ""), text)
    if len(text) > LONGEST or not (found := _NUMBER.fullmatch(text.replace(",", "."))):
        return None
    sign, whole, top, bottom, percent = found.groups()
    if not (divisor := 100 if percent else float(bottom or 1)):
        return None
    return (float(whole or 0) + float(top) / divisor) * (-1 if sign == "-" else 1)


def mark(ranges: Sequence[Range], text: str) -> Plain:
    """By the first range that holds the number."""
    if (number := read(text)) is None:
        return {"text": text, "right": None, "slip": "", "hint": UNREADABLE}
    _, _, right, slip, hint = next(one for one in ranges if one.low <= number <= one.high)
    return {"text": text, "right": right, "slip": slip, "hint": hint}
