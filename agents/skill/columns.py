"""A log's columns, and what their cells may hold."""

import re
from functools import lru_cache

from cranium.engine.errors import CraniumError, nearest, shown
from cranium.engine.io import sheets
from cranium.engine.rules import CLUB, MAIN, RALLY, Character

COLUMNS = ("team", "character", "deck", "right", "entrants", "winner")
MAX_COUNT = 10**9

LABELS = COLUMNS[:3]
TOTALS = ("successes", "attempts")
COUNTS = ("right", *TOTALS)
KNOWN = {
    "character": {character.key: int(character) for character in Character},
    "deck": {"main": MAIN, "rally": RALLY, "finale": RALLY, "club": CLUB},
}
_SPELLINGS = {column: {sheets.key(k): v for k, v in of.items()} for column, of in KNOWN.items()}


@lru_cache(1024)
def find(column: str, text: str) -> int | None:
    return _SPELLINGS[column].get(sheets.key(text))


def look_up(column: str, text: str) -> int:
    if (found := find(column, text)) is None:
        fault = f"{shown(text)} is unknown" if text else "it is blank"
        raise CraniumError(f"{column}: {fault}; {nearest(text, KNOWN[column])}")
    return found


def right_of(text: str, activities: int) -> int:
    """A number, or a tick or a cross for each activity."""
    marks = [text] if activities == 1 else re.findall(r"[^\s\ufe0e\ufe0f]", text[:20])
    truths = [sheets.truth(mark) for mark in marks]
    if len(truths) == activities and None not in truths:
        return truths.count(True)
    if text.lower() == "x":
        raise CraniumError("right: 'x' may be a mark or a cross; use yes and no, or ✓ and ✗")
    return count_of("right", text, activities)


def count_of(column: str, text: str, most: int = MAX_COUNT) -> int:
    if re.fullmatch(r"\d(\.\d{1,12})?[Ee]\+?0?\d", text):  # as a narrow column shows it
        text = f"{float(text):.15g}"
    # A count is whole, so 1.400 has a thousands mark. Only 1.000 could be read in two ways.
    grouped = re.fullmatch(r"[1-9]\d{0,2}(?![.,]000$)([.,\s'])\d{3}(\1\d{3})*", text)
    digits = re.fullmatch(
        r"(\d{1,12})([.,]00?)?", text.replace(grouped[1], "") if grouped else text
    )
    if not digits or int(digits[1]) > most:
        raise CraniumError(
            f"{column}: expected a whole number from 0 to {most:,} in plain digits, "
            f"not {shown(text)}"
        )
    return int(digits[1])
