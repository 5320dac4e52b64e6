"""What the notations for drawings, clay, tunes and mimes share."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from cranium.engine.errors import CraniumError, nearest, shown

T = TypeVar("T")

NUMBER = r"-?(?:\d{1,3}(?:\.\d+)?|\.\d+)"
COLOURS = {
    "black": "#38333f",
    "blue": "#4b94e0",
    "brown": "#96603a",
    "cream": "#f7e3b9",
    "green": "#4da653",
    "grey": "#9da3b2",
    "lime": "#a4d45a",
    "orange": "#f58a33",
    "pink": "#f7a3b8",
    "purple": "#a06cd5",
    "red": "#e5484d",
    "sky": "#a5dcf5",
    "slate": "#6e7488",
    "tan": "#d6a266",
    "white": "#fbf8f3",
    "yellow": "#fbcd3c",
}


def numbers(text: str, *counts: int) -> list[float]:
    """Numbers with commas between them. There must be one of `counts` of them."""
    parts = text.split(",")
    if len(parts) not in counts or not all(re.fullmatch(NUMBER, part) for part in parts):
        raise CraniumError(f"expected {' or '.join(map(str, counts))} number(s), not {shown(text)}")
    return [float(part) for part in parts]


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise CraniumError(f"unknown {what} {shown(name)}: {nearest(name, known)}")
    return known[name]


def statements(art: str) -> list[str]:
    """A new line or a semicolon ends a statement."""
    return [part.strip() for part in re.split(r"[;\n]", art) if part.strip()]


@contextmanager
def naming(statement: str) -> Iterator[None]:
    """An error says in which statement it lies."""
    try:
        yield
    except CraniumError as error:
        raise CraniumError(f"in {shown(statement)}: {error}") from None
