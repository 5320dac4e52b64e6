"""Spreadsheets: reading tables as people save them, and writing ones that are safe to open."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, takewhile
from typing import TYPE_CHECKING, NamedTuple

from cranium.engine.errors import CraniumError, SheetError, shown

if TYPE_CHECKING:
    from cranium.engine.io.cells import Cell

MAX_BYTES = 20_000_000
MAX_ROWS = 1_000_000
HEADER_ROWS = 50  # how far down the header may be
ENCODING = "utf-8-sig"  # Excel takes a CSV file for UTF-8 only if it has the byte-order mark
ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")

_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how their files begin
# Where a spreadsheet could see a formula begin: also in mid-text, if it splits at semicolons.
_START, _SIGN = r"(?:^|(?<=[;\t\r\n]))", r"""(?=['" ]*[-=+@\uff0b\uff0d\uff1d\uff20])"""
_FORMULA, _DEFUSED = re.compile(_START + _SIGN), re.compile(_START + "'" + _SIGN)
_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"}
# ü and û are the tick and the cross of the Wingdings font.
_TRUTHS = dict.fromkeys(["1", "true", "t", "yes", "y", "right", "correct", *"✓✔☑✅√ü"], True)
_TRUTHS |= dict.fromkeys(["0", "false", "f", "no", "n", "wrong", "incorrect", *"✗✘✕✖×❌☐û"], False)

Grid = Iterable[tuple[int, Sequence["Cell"]]]  # rows, with their numbers


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: dict[str, str]  # every column asked for, trimmed; "" if it is blank or absent
    sheet: str = ""  # its name, if the file has several

    @property
    def place(self) -> str:
        return f"sheet {shown(self.sheet)}, " * bool(self.sheet) + f"row {self.number}"

    def error(self, cause: str) -> SheetError:
        return SheetError(f"{self.place}: {cause}")


class Sheet(NamedTuple):
    header: Row
    columns: dict[str, int]  # those asked for that it has, with their places, from left to right
    rows: list[Row]


def key(text: str) -> str:
    """What two spellings of a label share: `Word Worm`, `word_worm` and `WORD-WORM ` are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def truth(text: str) -> bool | None:
    """Whether a cell says yes or no, as a word, a digit or a tick. None if it says neither."""
    return _TRUTHS.get(text.casefold().rstrip(".!\ufe0e\ufe0f"))


def read(
    content: bytes | str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    counts: Collection[str] = (),
    limit: int = MAX_BYTES,
    most_rows: int = MAX_ROWS,
) -> list[Sheet]:
    """Each visible sheet whose header names the `required` columns. Blank rows are left out.

    The content tells whether it is CSV, xlsx, xls or ods. `aliases` maps other headings to the
    columns. A cell reads as it is shown, but a number under `counts` comes in plain digits.
    """
    if len(content) > limit:
        raise SheetError(f"the file is larger than the limit of {limit:,} bytes")
    names = {key(name): name for name in (*required, *optional)}
    names = {key(alias): name for alias, name in (aliases or {}).items()} | names
    layout = _Layout(required, names, counts, most_rows)
    if isinstance(content, bytes) and content.startswith(_WORKBOOKS):
        return _workbook(content, layout, limit)
    try:
        text = content if isinstance(content, str) else content.decode(ENCODING)
    except UnicodeDecodeError:
        raise SheetError(
            'the file is not UTF-8 text; save it as an Excel workbook (xlsx) or as "CSV UTF-8"'
        ) from None
    return [layout.sheet(_text(text, layout))]


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text, to be saved with `ENCODING`. None is a blank cell.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read` takes off.
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [defused(cell) if isinstance(cell, str) else cell for cell in row]
        for part in ([header], rows)
        for row in part
    )
    return text.getvalue()


def defused(text: str) -> str:
    return _FORMULA.sub("'", text)


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """A workbook whose columns are text all the way down, so that a typed 1/6 stays 1/6."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, saved = Workbook(), io.BytesIO()
    sheet = book.active
    for row in (header, *rows):
        sheet.append(row)
    for cells in sheet.columns:
        column = sheet.column_dimensions[cells[0].column_letter]
        column.number_format, column.width = "@", 4 + max(len(cell.value) for cell in cells)
        cells[0].font = Font(name="Calibri", size=11, bold=True)
        for cell in cells:
            cell.value = cell.value or None
            cell.number_format, cell.data_type = "@", "s"
    sheet.freeze_panes = "A2"
    book.save(saved)
    return saved.getvalue()


class _Layout(NamedTuple):
    """The table that a caller looks for."""

    required: Sequence[str]
    names: Mapping[str, str]  # by key
    counts: Collection[str]
    most_rows: int

    def named(self, cells: Sequence["Cell"]) -> list[str | None]:
        return [self.names.get(key(c[:100])) if isinstance(c, str) else None for c in cells[:1000]]

    def match(self, cells: Sequence["Cell"]) -> tuple[bool, int]:
        """Whether these cells will do as the header, and how many columns they name."""
        named = {name for name in self.named(cells) if name}
        return named.issuperset(self.required), len(named)

    def best(self, grid: Grid) -> tuple[bool, int]:
        return max((self.match(cells) for _, cells in _top(grid)), default=(False, 0))

    def sheet(self, grid: Grid, title: str = "") -> Sheet:
        header, headings = self._header(grid := iter(grid), title)
        named = self.named(headings)
        if twice := [name for name in named if name and named.count(name) > 1]:
            raise header.error(f"two columns are headed {twice[0]!r}")
        columns = {name: index for index, name in enumerate(named) if name}
        rows, blank, first = [], dict.fromkeys(self.names.values(), ""), min(columns.values())
        for number, cells in grid:
            if cells[first : first + 1] == [headings[first]] and self.match(cells)[0]:
                if {
                    n: i for i, n in enumerate(self.named(cells)) if n
                } == columns:  # as in two files joined
                    continue
                raise Row(number, {}, title).error("a second header, with different columns")
            row = Row(number, blank.copy(), title)
            for name, index in columns.items():
                if index < len(cells) and cells[index]:
                    row.cells[name] = self._text(cells[index], row, name, index)
            if any(row.cells.values()):
                rows.append(row)
            if len(rows) > self.most_rows:
                raise row.error(f"the table is past the limit of {self.most_rows:,} rows")
        return Sheet(header, columns, rows)

    def _header(self, grid: Grid, title: str) -> tuple[Row, Sequence["Cell"]]:
        above = []
        for number, cells in _top(grid):
            if self.match(cells)[0]:
                return Row(number, {}, title), cells
            above.append((number, cells))
        wanted = ", ".join(self.required)
        if not any(str(cell).strip() for _, cells in above for cell in cells):
            raise SheetError(f"the file is empty; it needs a header with the columns {wanted}")
        number, cells = max(above, key=lambda row: self.match(row[1]))
        if not self.match(cells)[1]:
            raise SheetError(f"none of the first {HEADER_ROWS} rows has the columns {wanted}")
        missing = ", ".join(name for name in self.required if name not in self.named(cells))
        advice = ", or hide the sheet to leave it out" * bool(title)
        raise Row(number, {}, title).error(f"the header lacks {missing}; it needs {wanted}{advice}")

    def _text(self, cell: "Cell", row: Row, column: str, index: int) -> str:
        try:
            if not isinstance(cell, str):
                return cell.amount if column in self.counts and cell.amount else cell.text()
            if cell in _ERRORS:
                raise CraniumError(f"the spreadsheet error {cell}")
        except CraniumError as content:
            from openpyxl.utils import get_column_letter

            name = f"{get_column_letter(index + 1)}{row.number}"
            raise row.error(f"{column} (cell {name}) holds {content}") from None
        return (_DEFUSED.sub("", cell) if "'" in cell else cell).strip()


def _top(grid: Grid) -> Grid:
    return takewhile(lambda row: row[0] <= HEADER_ROWS, grid)


def _text(text: str, layout: _Layout) -> Grid:
    def split(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        return enumerate(reader, 1)

    top = text[: csv.field_size_limit()]
    separator = max(_SEPARATORS, key=lambda separator: layout.best(split(top, separator, False)))
    number = width = 0
    try:
        for number, cells in split(text, separator, strict=True):
            if not width and number <= HEADER_ROWS and layout.match(cells)[0]:
                width = len(cells)
            if width and len(cells) > width and any(map(str.strip, cells[width:])):
                raise Row(number, {}).error(
                    f"it has {len(cells)} cells, but the header has {width}; "
                    "put quotes round any text that holds the separator"
                )
            if cells:
                yield number, cells
    except csv.Error as problem:
        cause = f"a quotation mark is unclosed or out of place ({problem})"
        raise Row(number + 1, {}).error(cause) from None


def _workbook(content: bytes, layout: _Layout, limit: int) -> list[Sheet]:
    """A sheet of notes is passed over, but one that looks like more of the table never is."""
    from cranium.engine.io import workbooks  # slow to import

    filled = {name: rows for name, rows in workbooks.read(content, limit).items() if rows}
    grids = {name * (len(filled) > 1): sorted(rows.items()) for name, rows in filled.items()}
    matches = {name: layout.best(grid) for name, grid in grids.items()}
    tables = [name for name, (whole, named) in matches.items() if whole or named > 1]
    tables = tables or [max(matches, key=matches.__getitem__, default="")]
    found = [layout.sheet(grids.pop(name, []), name) for name in tables]
    if sum(len(sheet.rows) for sheet in found) > layout.most_rows:
        raise SheetError(f"the sheets together are past the limit of {layout.most_rows:,} rows")
    _refuse_copies(found)
    _refuse_continuations(grids, found[0], layout.required)
    return found


def _refuse_copies(found: list[Sheet]) -> None:
    """Read twice, a log would seem to hold twice the evidence."""
    ordered = sorted((sheet for sheet in found if sheet.rows), key=lambda sheet: len(sheet.rows))
    for short, long in combinations(ordered, 2):
        if all(a.cells == b.cells for a, b in zip(short.rows, long.rows, strict=False)):
            raise SheetError(
                f"the sheet {shown(long.header.sheet)} repeats every row of "
                f"{shown(short.header.sheet)}; hide or delete the one that is a copy"
            )


def _refuse_continuations(others: Mapping[str, Grid], table: Sheet, needed: Sequence[str]) -> None:
    """A sheet with no header, whose rows have the table's words in the table's columns."""
    words = {table.columns[name]: {row.cells[name] for row in table.rows} for name in needed}
    for title, grid in others.items():
        for number, cells in _top(grid):
            pairs = [(cells[i], seen) for i, seen in words.items() if i < len(cells) and cells[i]]
            if len(pairs) == len(words) <= 2 * sum(cell in seen for cell, seen in pairs):
                raise Row(number, {}, title).error(
                    "it looks like more of the table, but has no header; "
                    "copy the header to it, or hide the sheet to leave it out"
                )
