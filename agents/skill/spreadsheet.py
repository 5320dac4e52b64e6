"""A log as a spreadsheet, in its two forms: one row a card, or totals.

team,character,deck,right,entrants,winner          team,character,deck,successes,attempts
Owls,word_worm,main,1                              Owls,word_worm,main,14,20
Foxes,data_head,rally,2
Owls,creative_cat,club,,Owls | Foxes,Foxes
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from cranium.engine.errors import CraniumError, nearest, shown
from cranium.engine.game import Game
from cranium.engine.io import sheets
from cranium.engine.io.sheets import Row, SheetError
from cranium.engine.rules import ACTIVITIES, CLUB, DECKS, MAIN, RALLY, Character

COLUMNS = ("team", "character", "deck", "right", "entrants", "winner")
MAX_COUNT = 10**9

_TOTALS = ("successes", "attempts")
_HEADINGS = {"result": "right", "correct": "right", "success": "right"}
_CHARACTERS = {character.key: int(character) for character in Character}
_DECKS = {"main": MAIN, "rally": RALLY, "finale": RALLY, "club": CLUB}
_ANSWERS = dict.fromkeys(["yes", "y", "true", "right"], 1) | dict.fromkeys(
    ["no", "n", "false", "wrong"], 0
)


class Tried(NamedTuple):
    """A row about activities that a team tried alone."""

    team: str
    deck: int
    character: int
    successes: int
    attempts: int


class Raced(NamedTuple):
    """A row about a Club card. Its names are as typed, and any may be blank."""

    drawer: str
    character: int
    entrants: tuple[str, ...]
    winner: str


def to_csv(*games: Game) -> str:
    """The games' cards as a log, to be saved with `sheets.ENCODING`."""
    return sheets.write(COLUMNS, (row for game in games for row in _rows(game)))


def different_rows(content: bytes) -> list[tuple[Row, int]]:
    """The first of each, and how often it comes: a long log repeats a few rows many times."""
    columns, found = sheets.read(content, COLUMNS[:3], (*COLUMNS[3:], *_TOTALS), aliases=_HEADINGS)
    if not {"right", "winner"} & {*columns} and not {*_TOTALS} <= {*columns}:
        raise SheetError("the header needs the column right, or else both successes and attempts")
    if not found:
        raise SheetError("the log has a header but no rows")
    first, times = dict[tuple[str, ...], Row](), Counter[tuple[str, ...]]()
    for row in found:
        if "winner" not in columns:
            del row.cells["winner"]  # a blank would mean that nobody answered
        first.setdefault(cells := tuple(row.cells.values()), row)
        times[cells] += 1
    return list(zip(first.values(), times.values(), strict=True))


def meaning(cells: Mapping[str, str]) -> Tried | Raced:
    character, deck = _lookup("character", cells["character"]), _lookup("deck", cells["deck"])
    if any(map(cells.get, _TOTALS)):
        if cells["right"]:
            raise CraniumError("give either right, or successes and attempts, but not both")
        successes, attempts = (_count(column, cells[column]) for column in _TOTALS)
        if successes > attempts:
            raise CraniumError(f"{successes:,} successes are more than the {attempts:,} attempts")
        return Tried(cells["team"], deck, character, successes, attempts)
    if deck != CLUB:
        activities = ACTIVITIES if deck == RALLY else 1
        return Tried(cells["team"], deck, character, _right(cells["right"], activities), activities)
    if "winner" not in cells or (cells["right"] and not cells["winner"]):
        raise CraniumError("a Club card is a race: put a team or 'nobody' in a winner column")
    return Raced(cells["team"], character, _entrants(cells["entrants"]), cells["winner"])


def _rows(game: Game) -> Iterator[tuple[str | int | None, ...]]:
    """A row of `COLUMNS` for each card that has been played."""
    names = game.scenario.names
    entrants = " | ".join(map(_quoted, names))
    for turn in game.turns:
        drawn = names[turn.team], turn.character.key
        if turn.club:
            winner = None if turn.winner is None else names[turn.winner]
            yield *drawn, DECKS[CLUB], None, entrants, winner
        else:
            yield *drawn, ("main", "rally", "finale")[turn.ground], turn.right, None, None


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search('[|"]', name) else name


def _lookup(column: str, text: str) -> int:
    if (found := _spellings(column).get(sheets.key(text))) is None:
        known = _CHARACTERS if column == "character" else _DECKS
        fault = f"{shown(text)} is unknown" if text else "it is blank"
        raise CraniumError(f"{column}: {fault}; {nearest(text, known)}")
    return found


@cache
def _spellings(column: str) -> dict[str, int]:
    known = _CHARACTERS if column == "character" else _DECKS
    return {sheets.key(name): value for name, value in known.items()}


def _entrants(text: str) -> tuple[str, ...]:
    separator = next((mark for mark in "|;,/" if mark in text), "|")
    cells = next(
        csv.reader([" ".join(text.splitlines())], delimiter=separator, skipinitialspace=True)
    )
    return tuple(name for cell in cells if (name := cell.strip()))


def _right(text: str, activities: int) -> int:
    if activities == 1 and text.lower() in _ANSWERS:
        return _ANSWERS[text.lower()]
    return _count("right", text, activities)


def _count(column: str, text: str, most: int = MAX_COUNT) -> int:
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
