"""The visible sheets of an xlsx, xls or ods file, read within limits."""

import io
import posixpath
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import xlrd
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from cranium.engine.errors import SheetError
from cranium.engine.io import cells
from cranium.engine.io.cells import Cell

MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000

Rows = dict[int, list[Cell]]  # by their numbers, from 1

_BUILT_IN = BUILTIN_FORMATS | {47: "mm:ss.0"}  # openpyxl drops its colon
_REGIONAL = {14, 22}  # the built-in formats that a spreadsheet takes from the computer's region
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read(content: bytes, limit: int) -> dict[str, Rows]:
    """By their names. A zipped file may unpack to ten times `limit`, up to `MAX_UNPACKED`."""
    book = _Book()
    try:
        if not content.startswith(b"PK"):
            _xls(content, book)
        elif "content.xml" in (zipped := _unpack(content, limit)).namelist():
            _ods(zipped, book)
        else:
            _xlsx(zipped, book)
    except SheetError:
        raise
    except Exception:  # the libraries raise a dozen kinds
        book.sheets.clear()
    if not book.sheets:
        raise SheetError(
            "the file is damaged, has a password, or is not a spreadsheet that can be read; "
            "save it again as a plain Excel workbook (xlsx) or as CSV UTF-8"
        )
    return book.sheets


class _Book:
    """Collects the cells. A small file can describe a vast table, so this keeps count."""

    def __init__(self) -> None:
        self.sheets: dict[str, Rows] = {}
        self._rows: Rows = {}
        self._height = self._width = self._spent = self._letters = 0

    def begin(self, name: str) -> None:
        self._spent += self._height * self._width
        self._height = self._width = 0
        self._rows = self.sheets[name] = {}

    def put(self, row: int, column: int, cell: Cell, down: int = 1, across: int = 1) -> None:
        """Rows and columns count from 1. The cell is repeated `down` and `across`."""
        if row + down - 1 > self._height or column + across - 1 > self._width:
            self._reach(row + down - 1, column + across - 1)
        self._count(down * across * len(cell))
        for number in range(row, row + down):
            line = self._rows.setdefault(number, [])
            line += [""] * (column - 1 - len(line))
            line[column - 1 : column - 1 + across] = [cell] * across

    def put_row(self, row: int, line: list[Cell]) -> None:
        """As `put` for each cell, but far quicker."""
        self._reach(row, len(line))
        self._count(sum(map(len, line)))
        self._rows[row] = line

    def merge(self, top: int, bottom: int, column: int) -> None:
        """A merged cell belongs to every row that it spans and that has something of its own."""
        first, below = self._rows.get(top, []), range(top + 1, min(bottom, self._height) + 1)
        if column <= len(first):
            self._spent += len(below) // 2  # or overlapping ranges could go on for ever
            self._reach(1, 1)
            for row in filter(self._rows.__contains__, below):
                self.put(row, column, first[column - 1])

    def _count(self, letters: int) -> None:
        self._letters += letters
        if self._letters > MAX_UNPACKED:
            raise SheetError(f"the cells hold more than the limit of {MAX_UNPACKED:,} characters")

    def _reach(self, row: int, column: int) -> None:
        self._height, self._width = max(row, self._height), max(column, self._width)
        if self._spent + self._height * self._width > MAX_CELLS:
            raise SheetError(
                f"a sheet reaches column {get_column_letter(min(self._width, 16384))} and row "
                f"{self._height:,}, past the limit of {MAX_CELLS:,} cells; "
                "delete what lies outside the table"
            )


def _unpack(content: bytes, limit: int) -> ZipFile:
    zipped, most = ZipFile(io.BytesIO(content)), min(10 * limit, MAX_UNPACKED)
    if sum(part.file_size for part in zipped.infolist()) > most:
        raise SheetError(f"the file unpacks to more than the limit of {most:,} bytes")
    xml = b"".join(zipped.open(part).read(part.file_size) for part in zipped.infolist())
    if xml.count(b"<") > most // 10 or b"<!ENTITY" in xml.replace(b"\0", b""):
        raise SheetError(
            "the file has too many cells, even if they are blank; save it as CSV UTF-8"
        )
    return zipped


def _xlsx(zipped: ZipFile, book: _Book) -> None:
    """No library gives a cell's value, format and formula together and quickly."""
    path = dict(_links(zipped, "").values())["officeDocument"]
    workbook, links = fromstring(zipped.read(path)), _links(zipped, path)
    shared = {kind: at for kind, at in links.values() if kind in ("sharedStrings", "styles")}
    parts = {k: fromstring(zipped.read(at)) for k, at in shared.items() if at in zipped.namelist()}
    tags = ("row", "v", "f", "is", "t", "r", "mergeCell")
    row_, v, f, inline, t, run, merge = (workbook.tag.replace("}workbook", "}") + n for n in tags)

    def text(item: Element) -> str:
        """Its own, or that of its runs, but not a guide to saying it."""
        return item.findtext(t) or "".join(part.findtext(t, "") for part in item.findall(run))

    strings = list(map(text, parts.get("sharedStrings", ())))
    codes = _xlsx_formats(parts.get("styles", workbook))
    date1904, uncalculated = (
        any(found.get(flag) in ("1", "true") for found in workbook)
        for flag in (
            "date1904",
            "fullCalcOnLoad",
        )  # with the second, each formula may be saved as 0
    )

    @lru_cache(4096)
    def cell(kind: str, style: str, value: str, formula: bool) -> Cell:
        if not value:
            return cells.UNSAVED if formula and kind != "str" else ""
        if formula and uncalculated and kind in ("n", "b") and not float(value):
            return cells.UNSAVED
        if kind == "n":
            return cells.number(float(value), codes.get(int(style), "General"), date1904)
        if kind == "e":
            return cells.error(value)
        if kind == "b":
            return "TRUE" if int(value) else "FALSE"
        return str(unescape(strings[int(value)] if kind == "s" else value))

    def line(row: Element) -> list[Cell]:
        filled: list[Cell] = []
        column = 0
        for found in row:
            place, kind = found.get("r"), found.get("t", "n")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            item = found.find(inline) if kind == "inlineStr" else None
            value = found.findtext(v, "") if item is None else text(item)
            if shown := cell(kind, found.get("s", "0"), value, found.find(f) is not None):
                filled += [""] * (column - len(filled))
                filled[column - 1] = shown
        return filled

    for sheet in workbook.iterfind("{*}sheets/*"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        if link and sheet.get("state", "visible") == "visible":
            book.begin(sheet.attrib["name"])
            number = 0
            for _, element in iterparse(zipped.open(links[link][1])):
                if element.tag == row_:
                    number = int(float(element.get("r", number + 1)))
                    if filled := line(element):
                        book.put_row(number, filled)
                    element.clear()
                elif element.tag == merge:
                    left, top, _, bottom = range_boundaries(element.attrib["ref"])
                    book.merge(top, bottom, left)


def _links(zipped: ZipFile, path: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one names, by id."""
    folder, name = posixpath.split(path)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in fromstring(zipped.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    }


def _xlsx_formats(styles: Element) -> dict[int, str | None]:
    """By style."""
    own = styles.iterfind("{*}numFmts/*")
    codes = _BUILT_IN | {int(f.attrib["numFmtId"]): f.get("formatCode") for f in own}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/*"))
    return {style: None if n in _REGIONAL else codes.get(n) for style, n in enumerate(used)}


def _xls(content: bytes, book: _Book) -> None:
    options = {"formatting_info": True, "ragged_rows": True, "on_demand": True}
    file = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), **options)

    def cell(found: Any) -> Cell:
        if found.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            key = file.xf_list[found.xf_index].format_key
            code = None if key in _REGIONAL else file.format_map[key].format_str
            return cells.number(found.value, code, bool(file.datemode))
        if found.ctype == xlrd.XL_CELL_ERROR:
            return cells.error(xlrd.error_text_from_code[found.value])
        return ("FALSE", "TRUE")[found.value] if isinstance(found.value, int) else found.value

    for sheet in file:
        if not sheet.visibility:
            book.begin(sheet.name)
            for row in range(sheet.nrows):
                for column, value in enumerate(sheet.row_values(row)):
                    if value != "":
                        book.put(row + 1, column + 1, cell(sheet.cell(row, column)))
            for above, bottom, left, _ in sheet.merged_cells:
                book.merge(above + 1, bottom, left + 1)
        file.unload_sheet(sheet.name)


def _ods(zipped: ZipFile, book: _Book) -> None:
    """The file holds each cell's text as it is shown, which the libraries that read it drop."""
    hidden = set()
    for _, element in iterparse(zipped.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            if element.find(f"*[@{_TABLE}display='false']") is not None:
                hidden.add(element.attrib[f"{_STYLE}name"])
        elif element.tag == f"{_TABLE}table" and element.get(f"{_TABLE}style-name") not in hidden:
            book.begin(element.get(f"{_TABLE}name", ""))
            merged = []
            for row, down, line in _repeated(element.iter(f"{_TABLE}table-row"), "rows"):
                for column, across, found in _repeated(iter(line), "columns"):
                    if found.tag == f"{_TABLE}table-cell" and (filled := _ods_cell(found)):
                        book.put(row, column, filled, down, across)
                        if span := found.get(f"{_TABLE}number-rows-spanned"):
                            merged += [
                                (row, row + int(span) - 1, column + n) for n in range(across)
                            ]
            for top, bottom, column in merged:
                book.merge(top, bottom, column)


def _repeated(elements: Iterator[Element], what: str) -> Iterator[tuple[int, int, Element]]:
    """Where each begins, and how many times it stands."""
    start = 1
    for element in elements:
        times = max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))
        yield start, times, element
        start += times


def _ods_cell(found: Element) -> Cell:
    lines, kind = found.findall(f"{_TEXT}p"), found.get(f"{_OFFICE}value-type")
    text, value = "\n".join(map(_ods_text, lines)), found.get(f"{_OFFICE}value")
    if found.get(f"{_CALC}value-type") == "error":
        return cells.error(text)
    if value is not None:
        amount = cells.plain(float(value))
        return cells.Lazy(
            lambda: " ".join(text.split()) or amount, "" if kind == "percentage" else amount
        )
    if kind == "boolean":  # shown in the language of the program
        return found.get(f"{_OFFICE}boolean-value", text).upper()
    if lines or kind:
        return text or found.get(f"{_OFFICE}{kind}-value", "")
    return cells.UNSAVED if found.get(f"{_TABLE}formula") else ""


def _ods_text(element: Element) -> str:
    gap = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, "")
    inside = (_ods_text(child) + (child.tail or "") for child in element)
    return gap + (element.text or "") + "".join(inside)
