"""What a visitor typed, in a field or an address, or uploaded. Each error names its field."""

import re
from base64 import b64decode
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal, InvalidOperation
from typing import Any

from cranium.engine import CraniumError
from cranium.engine.errors import nearest, shown


def number(field: str, text: str) -> float:
    try:
        if abs(value := float(text)) < 1e15:
            return int(value) if value.is_integer() else value
    except ValueError:
        pass
    raise CraniumError(f"{field}: expected a number, not {shown(text.strip())}")


def whole(field: str, text: str, low: int, high: int) -> int:
    """Such as `1000000`, `1,000,000` or `1e6`. A seed is too long to pass through a float."""
    with suppress(InvalidOperation):
        value = Decimal(re.sub(r",(?=\d{3}(?!\d))", "", text))
        if low <= value <= high and value == int(value):
            return int(value)
    raise CraniumError(
        f"{field}: expected a whole number from {low:,} to {high:,}, not {shown(text.strip())}"
    )


def named(field: str, text: str, names: Collection[str]) -> str:
    if text.strip() not in names:
        raise CraniumError(f"{field}: none is named {shown(text)}; {nearest(text, names)}")
    return text.strip()


def uploaded(content: Any) -> bytes:
    """A file that `controls.js` has encoded."""
    try:
        return b64decode(content, validate=True)
    except (TypeError, ValueError):
        raise CraniumError("the file did not arrive whole; try again") from None


@contextmanager
def noting(problems: list[str]) -> Iterator[None]:
    """Add a bad value's message to `problems`, and go on to the next value."""
    try:
        yield
    except CraniumError as problem:
        problems.append(str(problem))
