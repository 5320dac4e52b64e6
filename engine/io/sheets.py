"""Spreadsheets: reading CSV and xlsx as people save them, and writing CSV that is safe to open."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from cranium.engine import files
from cranium.engine.errors import CraniumError, shown

MAX_BYTES = 20_000_000
MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000
HEADER_ROWS = 50  # how far down the header may be
ENCODING = "utf-8-sig"  # Excel takes a CSV file for UTF-8 only if it has the byte-order mark

_SEPARATORS = ",;\t|"
# Where a spreadsheet could see a formula begin: also in mid-text, if it splits at semicolons.
_START, _SIGN = r"(?:^|(?<=[;\t\r\n]))", r"""(?=['" ]*[-=+@\uff0b\uff0d\uff1d\uff20])"""
_FORMULA, _DEFUSED = re.compile(_START + _SIGN), re.compile(_START + "'" + _SIGN)
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]*)(\d{1,12})["'][^<>]{0,300}(?<!/)>""")

Grid = Iterable[Sequence[Any]]


class SheetError(CraniumError):
    """A spreadsheet that cannot be read, or a row of one that makes no sense."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: dict[str, str]  # every column asked for, trimmed; "" if it is blank or absent

    def error(self, cause: str) -> SheetError:
        return SheetError(f"row {self.number}: {cause}")


class Sheet(NamedTuple):
    columns: tuple[str, ...]  # those asked for that the file has
    rows: list[Row]


def key(text: str) -> str:
    """What two spellings of a label share: `Word Worm`, `word_worm` and `WORD-WORM ` are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def read(
    content: bytes | str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    limit: int = MAX_BYTES,
    most_rows: int = MAX_CELLS,
) -> Sheet:
    """The rows under the header that names the `required` columns. Blank rows are left out.

    `aliases` maps other headings to those columns. The content tells whether it is CSV or xlsx.
    """
    names = {key(name): name for name in (*required, *optional)}
    header = _Header(required, {key(a): name for a, name in (aliases or {}).items()} | names)
    if isinstance(content, bytes) and content.startswith(b"PK\3\4") and len(content) <= limit:
        grid = _workbook(content, header)
    else:
        grid = _text(files.parse(content, str, "CSV", limit, SheetError), header)
    return _sheet(grid, header, dict.fromkeys(names.values(), ""), most_rows)


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text, to be saved with `ENCODING`. None is a blank cell.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read` takes off.
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for part in ([header], rows)
        for row in part
    )
    return text.getvalue()


class _Header(NamedTuple):
    required: Sequence[str]
    names: Mapping[str, str]  # by key

    def of(self, cells: Sequence[Any]) -> list[str | None]:
        return [self.names.get(key(str(cell)[:100])) for cell in cells[:1000]]

    def match(self, cells: Sequence[Any]) -> tuple[bool, int]:
        """Whether these cells will do as the header, and how many columns they name."""
        named = {name for name in self.of(cells) if name}
        return named.issuperset(self.required), len(named)

    def best(self, grid: Grid) -> tuple[bool, int]:
        return max(map(self.match, islice(grid, HEADER_ROWS)), default=(False, 0))


def _sheet(grid: Grid, header: _Header, blank: dict[str, str], most_rows: int) -> Sheet:
    numbered = enumerate(grid, 1)
    top, headings = _find_header(numbered, header)
    named = header.of(headings)
    if twice := [name for name in named if name and named.count(name) > 1]:
        raise SheetError(f"row {top}: two columns are headed {twice[0]!r}")
    columns = [(name, index) for index, name in enumerate(named) if name]
    rows, width = [], len(headings)
    for number, cells in numbered:
        if number * width > MAX_CELLS:
            raise SheetError(f"row {number}: the table is past the limit of {MAX_CELLS:,} cells")
        if not any(cell != "" for cell in cells) or cells == headings:  # as in two files joined
            continue
        row = Row(number, blank.copy())
        if any(cell.strip() for cell in cells[width:]):
            raise row.error(
                f"it has {len(cells)} cells, but the header has {width}; "
                "put quotes round any text that holds the separator"
            )
        for name, index in columns:
            if index < len(cells):
                row.cells[name] = _as_text(cells[index], row, name)
        if any(row.cells.values()):
            rows.append(row)
        if len(rows) > most_rows:
            raise row.error(f"the table is past the limit of {most_rows:,} rows")
    return Sheet(tuple(name for name, _ in columns), rows)


def _find_header(
    numbered: Iterator[tuple[int, Sequence[Any]]], header: _Header
) -> tuple[int, Sequence[Any]]:
    above = []
    for number, cells in islice(numbered, HEADER_ROWS):
        if header.match(cells)[0]:
            return number, cells
        above.append((number, cells))
    wanted = ", ".join(header.required)
    if not any(str(cell).strip() for _, cells in above for cell in cells):
        raise SheetError(f"the file is empty; it needs a header with the columns {wanted}")
    number, cells = max(above, key=lambda row: header.match(row[1]))
    if not header.match(cells)[1]:
        raise SheetError(f"none of the first {HEADER_ROWS} rows has the columns {wanted}")
    missing = [name for name in header.required if name not in header.of(cells)]
    raise SheetError(f"row {number}: the header lacks {', '.join(missing)}; it needs {wanted}")


def _as_text(cell: Any, row: Row, column: str) -> str:
    if isinstance(cell, str):
        return (_DEFUSED.sub("", cell) if "'" in cell else cell).strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # the digits that a spreadsheet shows
    if hasattr(cell, "value"):
        raise row.error(f"{column} holds the spreadsheet error {cell.value}")
    return str(cell)


def _text(text: str, header: _Header) -> Grid:
    def split(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    top = partial(split, text[: csv.field_size_limit()], strict=False)
    separator = max(_SEPARATORS, key=lambda separator: header.best(top(separator)))
    number = 1
    try:
        for cells in split(text, separator, strict=True):
            yield cells
            number += 1
    except csv.Error as problem:
        raise SheetError(
            f"row {number}: a quotation mark is unclosed or out of place ({problem})"
        ) from None


def _workbook(content: bytes, header: _Header) -> Grid:
    """The one visible sheet with the columns, or failing that the nearest to it."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = {
            about.name: book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for about in book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible
        }
    except SheetError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise SheetError("the xlsx file is damaged; save it again, or save it as CSV") from None
    if len(fitting := [name for name, grid in grids.items() if header.best(grid)[0]]) > 1:
        first, second = map(shown, fitting[:2])
        raise SheetError(f"the sheets {first} and {second} both have the columns; keep one a file")
    return max(grids.values(), key=header.best, default=[])


def _check_size(archive: zipfile.ZipFile) -> None:
    """Calamine holds a sheet as a full rectangle, so one far-off cell could use up the memory."""
    if "xl/workbook.xml" not in archive.namelist():
        raise SheetError("the file is neither CSV nor xlsx; save it as one of those")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise SheetError(f"the file unpacks to more than the limit of {MAX_UNPACKED:,} bytes")
    area = longest = references = 0
    for part in archive.infolist():
        xml = archive.read(part)
        if part.filename.lower().endswith("sharedstrings.xml"):
            longest = max(longest, *map(len, xml.split(b"si>")))
        elif b"sheetData" in xml and (cells := _FILLED_CELL.findall(xml)):
            column = max({letters.upper() for letters, _ in cells}, key=lambda c: (len(c), c))
            width = sum((letter - 64) * 26**i for i, letter in enumerate(column[:-9:-1]))
            height = max(int(digits) for _, digits in cells)
            area, references = area + width * height, references + len(cells)
            if area > MAX_CELLS:
                raise SheetError(
                    f"a sheet reaches column {column[:8].decode()} and row {height:,}, past the "
                    f"limit of {MAX_CELLS:,} cells; delete what lies outside the table"
                )
    if longest * references > 10 * MAX_UNPACKED:  # each cell gets its own copy of a shared text
        raise SheetError("the file has too many cells for such long texts; save it as CSV")
