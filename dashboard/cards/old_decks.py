"""Decks as version 0.1.0 stored them: everyone's as TOML files, and a player's as the upload."""

import csv
import io
import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from cranium.dashboard.cards.activities import ACTIVITIES
from cranium.dashboard.cards.judge import letters
from cranium.dashboard.cards.rows import COLUMNS, Table, to_table
from cranium.dashboard.cards.spreadsheet import ALIASES, MAX_BYTES, MAX_CARDS, read_tables
from cranium.engine import CraniumError
from cranium.engine.errors import shown
from cranium.engine.io import files, sheets

_FORMAT = 1
_TOML_BYTES = 10 * MAX_BYTES
_DEFUSED = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?=['" ]*[-=+@\uff0b\uff0d\uff1d\uff20])""")


def read_toml(path: Path) -> list[Table]:
    content = files.read(path, _TOML_BYTES, CraniumError)
    stored = files.parse(content, tomllib.loads, "TOML", _TOML_BYTES, CraniumError)
    try:
        if (found := stored["format"]) != _FORMAT:
            raise CraniumError(f"it has format {shown(found)}, and this version reads {_FORMAT}")
        return [_checked(number, table) for number, table in enumerate(stored["cards"], 1)]
    except (KeyError, TypeError, AttributeError):
        raise CraniumError("it is damaged") from None


def read_upload(content: bytes) -> list[Table]:
    """A spreadsheet that 0.1.0 accepted, as it read it then, so that every card keeps its id."""
    grids: Iterable[Any]
    if content.startswith(b"PK\3\4"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        grids = (book.get_sheet_by_name(name).to_python() for name in names)
    else:
        grids = (_split(content.decode("utf-8-sig"), separator) for separator in ",;\t|")
    tops = ((g, n, _named(row)) for g in grids for n, row in enumerate(g[:50]))
    headers = (top for top in tops if {"activity", "answer"} <= set(top[2]))
    grid, top, columns = max(headers, key=lambda top: len(set(top[2]) - {""}))
    below = (map(_text, row) for row in grid[top + 1 :] if row != grid[top])
    rows = (dict.fromkeys(COLUMNS, "") | dict(zip(columns, row, strict=False)) for row in below)
    return [_table(cells) for cells in rows if any(map(cells.get, COLUMNS))]


def read_carried(name: str, content: bytes) -> list[Table]:
    """A spreadsheet in a profile's file, which either version may have written."""
    from cranium.engine.io import workbooks  # slow to import

    try:
        return read_tables(content)
    except CraniumError as problem:
        with suppress(Exception):  # whatever this finds, the first error tells it better
            if content.startswith(b"PK"):
                workbooks.read(content, sheets.MAX_BYTES)  # refuses what would fill the memory
            if len(content) <= MAX_BYTES and 0 < len(tables := read_upload(content)) <= MAX_CARDS:
                return [_checked(0, table) for table in tables]
        raise CraniumError(f"the deck {shown(name)}: {problem}") from None


def _checked(number: int, stored: Mapping[str, Any]) -> Table:
    """The file may have been edited, so a card has to pass as a row again."""
    try:
        table = to_table({column: stored.get(column, "") for column in COLUMNS})
    except CraniumError as problem:
        raise CraniumError(f"card {number}: {problem}") from None
    table["subject"] = stored.get("subject", table["subject"])
    return table


def _split(text: str, separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return []


def _named(row: list[Any]) -> list[str]:
    keys = (sheets.key(str(cell)[:100]) for cell in row)
    return [key if key in COLUMNS else ALIASES.get(key, "") for key in keys]


def _text(cell: Any) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else _DEFUSED.sub("", str(cell)).strip()


def _table(cells: dict[str, str]) -> Table:
    [activity] = (key for key in ACTIVITIES if letters(key) == letters(cells["activity"]))
    prompt, lists = " ".join(cells["prompt"].split()), {}
    for column in "answer", "also", "wrong", "clues":
        parts = re.split(r"[;|\r\n]", cells[column])
        lists[column] = [item for part in parts if (item := " ".join(part.split()))]
    if activity == "polygraph":
        truth = {"true": "True", "yes": "True", "t": "True"}
        truth |= {"false": "False", "no": "False", "f": "False"}
        lists["answer"] = [truth[letters(text)] for text in lists["answer"]]
    subject = " ".join([prompt or cells["clues"], *sorted(lists["answer"])])
    texts = {"activity": activity, "subject": subject, "prompt": prompt, "why": cells["why"]}
    return cast(Table, texts | lists)
