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
    """A file that `inputs.js` has encoded."""
    try:
        return b64decode(content, validate=True)
    except (TypeError, ValueError):
        raise CraniumError("the file did not arrive whole; try again") from None


def files(field: str, sent: Any, limit: int) -> list[tuple[str, bytes]]:
    """The name and content of each file that `files.js` has sent, of `limit` bytes in all."""
    match sent or []:
        case {"unreadable": name}:
            raise CraniumError(
                f"{field}: {shown(name)} has changed or moved since you chose it; choose it again"
            )
        case list(pairs):
            with about(field):
                found = [(str(name)[:200], uploaded(content)) for name, content in pairs]
            if sum(len(content) for _, content in found) <= limit:
                return found
    raise CraniumError(f"{field}: the limit is {limit:,} bytes in all")


def parted(message: str) -> tuple[str, str]:
    """The field with which an error's message opens, if any, and the rest."""
    found = re.match(r"([a-z_]+(?:[.\[][^:]*)?): ", message)
    return (found[1], message[found.end() :]) if found else ("", message)


@contextmanager
def about(field: str) -> Iterator[None]:
    """Make any error inside one about this field, whichever it named."""
    try:
        yield
    except CraniumError as problem:
        raise CraniumError(f"{field}: {parted(str(problem))[1]}") from None


@contextmanager
def noting(problems: list[str]) -> Iterator[None]:
    """Add a bad value's message to `problems`, and go on to the next value."""
    try:
        yield
    except CraniumError as problem:
        problems.append(str(problem))
