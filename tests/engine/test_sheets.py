import csv
import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cranium.engine.errors import SheetError
from cranium.engine.io import sheets

SAVED, SHEET = Path(__file__).parents[1] / "spreadsheets", "xl/worksheets/sheet1.xml"
COLUMNS = ("team", "high_score")
CLEAN = [{"team": "Zoë; Al", "high_score": "3"}, {"team": "Owls", "high_score": "2.5"}]


def xlsx(**tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


TABLE = [["Team", "High score"], ["Zoë; Al", 3], ["Owls", 2.5]]
FORMS = {
    "clean": ("team,high_score\nZoë; Al,3\nOwls,2.5", [2, 3]),
    "semicolons": ('\ufeffTEAM;High Score\r\n"Zoë; Al";3\r\n;\r\nOwls;2.5\r\n'.encode(), [2, 4]),
    "tabs": ("Quiz, night\r\rnote\t high-score \tteam\rx\t3\tZoë; Al\r\t2.5\t Owls ", [4, 5]),
    "joined": ("team,high_score\nZoë; Al,3,\n  \nteam,high_score\nOwls,2.5\n\n", [2, 5]),
    "xlsx": (
        xlsx(Notes=[["team"]], Log=[[], [None, "Quiz"], *([None, *r] for r in TABLE)]),
        [4, 5],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_rows_under_the_numbers_that_the_user_sees(form):
    content, numbers = FORMS[form]
    [(_, _, rows)] = sheets.read(content, COLUMNS)
    assert [row.cells for row in rows] == CLEAN
    assert [row.number for row in rows] == numbers


def test_optional_columns_and_aliases():
    [sheet] = sheets.read("side,b\nx", ["team"], ["a", "b"], aliases={"Side": "team"})
    assert sheet[1:] == ({"team": 0, "b": 1}, [(2, {"team": "x", "a": "", "b": ""}, "")])


REFUSED = {
    "the file is empty": b"\n\n",
    "none of the first 50 rows has the columns team, high_score": b"a,b\n1,2",
    "row 2: the header lacks high_score": b"Quiz\nteam;points\n",
    "row 1: two columns are headed 'team'": b"team,Team,high_score",
    "row 2: it has 3 cells": b"team,high_score\nOwls,2,5",
    "row 3: a quotation mark": b'team,high_score\nA,1\n"B,2\nC,3',
    'not UTF-8.*xlsx.*"CSV UTF-8"': "team,high_score\nZoë,1".encode("cp1252"),
    "larger than the limit of 100,000": b"x" * 100_001,
    "damaged": xlsx(Log=TABLE)[:-40],
    "row 3: a second header": b"team,high_score,x\nA,1\nteam,x,high_score\nB,,2",
    "row 2: team .cell A2. holds the spreadsheet error": b"team,high_score\n#REF!,1",
    "not a spreadsheet": zipped("content.xml", "<x/>"),
    "'June' repeats every row of 'May'": xlsx(May=TABLE, June=TABLE),
    "row 4: high_score .cell B4. holds the spreadsheet error #DIV/0!": xlsx(
        Log=[*TABLE, ["A", "#DIV/0!"]]
    ),
    "column XFD and row 1,004": xlsx(Log=[*TABLE, *[[]] * 1000, {"XFD": "stray"}]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_errors_name_the_row_and_the_cause(cause):
    with pytest.raises(SheetError, match=cause):
        sheets.read(REFUSED[cause], COLUMNS, limit=100_000)


def edited(workbook, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(saved, "w", 8) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return saved.getvalue()


def formatted(value, code):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["cell"])
    book.active.cell(2, 1, value).number_format = code
    book.save(saved)
    return saved.getvalue()


def only(content, **options):
    return sheets.read(content, ["cell"], **options)[0].rows[0].cells["cell"]


# LibreOffice saved the three files, and shows these texts.
SHOWN = {
    **{"percent": "25%", "tenths": "16.7%", "fraction": "1/6", "mixed": "2 1/36"},
    **{"pounds": "£2.50", "euros": "1,234.50 €", "debt": "-£2.50", "rounded": "2.68"},
    **{"unit": "12.0 cm", "zeros": "007", "power": "1.23E+04", "general": "0.3"},
    **{"small": "0.00001", "date": "20 July 1969", "time": "15:29", "duration": "36:00:05"},
    **{"truth": "TRUE", "formula": "25%", "words": "ab", "nothing": "", "lines": "one\ntwo"},
    **{"merged": "Owls", "under": "Owls"},
}


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_cell_reads_as_it_is_shown(ending):
    content = (SAVED / f"shown.{ending}").read_bytes()
    [sheet] = sheets.read(content, ["case", "cell"])
    assert {row.cells["case"]: row.cells["cell"] for row in sheet.rows} == SHOWN
    with pytest.raises(SheetError, match=r"'Shown', row 3: broken \(cell C3\) .* error #DIV/0!"):
        sheets.read(content, ["case", "broken"])
    [sheet] = sheets.read(content, ["case", "cell"], counts=["cell"])
    counts = {row.cells["case"]: row.cells["cell"] for row in sheet.rows}
    assert [counts[case] for case in ("euros", "percent", "time")] == ["1234.5", "25%", "15:29"]


@pytest.mark.parametrize(
    ("value", "code", "cause"),
    [
        (46028, "mm-dd-yy", "a date that each computer shows in its own way"),
        (46028, "[$-F800]dddd, mmmm dd, yyyy", "cannot be read"),
        (46028, "[$-407]d mmmm", "cannot be read"),
        (2.5, "??/100", "cannot be read"),
        (1, "??/100", "cannot be read"),
        (0.999, "0.0E+0", "cannot be read"),
        ("=1/4", "0%", "a formula with no saved value"),
    ],
)
def test_a_cell_whose_look_is_in_doubt_is_refused_by_name(value, code, cause):
    with pytest.raises(SheetError, match=rf"row 2: cell \(cell A2\) holds .*{cause}"):
        only(formatted(value, code))


def test_a_zero_saved_in_place_of_a_formulas_value_is_not_believed():
    content = formatted("=1/4", "0%")
    empty = re.search(rb"<v ?/>|<v></v>", zipfile.ZipFile(io.BytesIO(content)).read(SHEET))[0]
    with pytest.raises(SheetError, match="no saved value"):
        only(content := edited(content, empty, b"<v>0</v>"))
    assert only(edited(content, b'fullCalcOnLoad="1"', b"")) == "0%"


def test_a_workbook_as_other_programs_write_it():
    book = xlsx(Log=TABLE)
    strict = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
    runs = b"<r><t>Ow</t></r><r><t>_x006C_s</t></r><rPh><t>owlz</t></rPh>"
    for old, new in [
        (b"http://schemas.openxmlformats.org/spreadsheetml/2006/main", strict),
        (b"<t>Owls</t>", runs),
        (b' r="', b' unused="'),  # rows and cells that do not say where they are
        (b'Target="/xl/', b'Target="../xl/'),
    ]:
        content = edited(book, old, new)
        parts = zipfile.ZipFile(io.BytesIO(content))
        assert any(new in parts.read(name) for name in parts.namelist())
        assert [row.cells for row in sheets.read(content, COLUMNS)[0].rows] == CLEAN


def test_dates_may_count_from_1904():
    content = edited(formatted(1, "d mmmm yyyy"), b"<workbookPr ", b'<workbookPr date1904="true" ')
    assert only(content) == "2 January 1904"


def test_every_sheet_with_the_columns_is_read():
    june = [["High score", "Team"], [7, "Moles"]]
    found = sheets.read(xlsx(May=TABLE, Notes=[["Owls won"]], June=june), COLUMNS)
    assert [row.cells["team"] for sheet in found for row in sheet.rows][1:] == ["Owls", "Moles"]
    assert found[1].rows[0].place == "sheet 'June', row 2"


@pytest.mark.parametrize(
    ("june", "cause"),
    [
        ([["Side", "High score", "Note"], ["Moles", 7]], "row 1: the header lacks team"),
        ([["Owls", 7]], "row 1: it looks like more of the table"),
    ],
)
def test_a_sheet_that_is_nearly_part_of_the_table_is_named(june, cause):
    with pytest.raises(SheetError, match=f"sheet 'June', {cause}"):
        sheets.read(xlsx(May=TABLE, June=june), COLUMNS, ["note"])


def test_a_merge_down_a_whole_column_costs_nothing():
    merge = b'</sheetData><mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    content = edited(xlsx(Log=[*TABLE[:2], ["Owls"]]), b"</sheetData>", merge)
    assert [row.cells["high_score"] for row in sheets.read(content, COLUMNS)[0].rows] == ["3", "3"]


def test_a_small_file_cannot_stand_for_a_vast_one():
    book, ods = xlsx(Log=TABLE), (SAVED / "log.ods").read_bytes()
    repeated = b'<table:table-row table:number-rows-repeated="%d"'
    many = edited(ods, b"<table:table-row", repeated % 10_000)
    vast = {
        "unpacks to more than the limit of 1,000,000": edited(book, b"Owls", b"o" * 10**6),
        "too many cells": edited(book, b"</row>", b"<c/>" * 40_000 + b"</row>"),
        "past the limit of 5,000,000 cells": edited(ods, b"<table:table-row", repeated % 10**12),
        "100,000,000 characters": edited(many, b"Herons", b"h" * 20_000),
    }
    for cause, content in vast.items():
        with pytest.raises(SheetError, match=cause):
            sheets.read(content, COLUMNS, limit=100_000)


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_damaged_workbook_is_refused_or_read(ending):
    content, random = (SAVED / f"shown.{ending}").read_bytes(), Random(0)
    with pytest.raises(SheetError, match="damaged"):
        sheets.read(content[: len(content) // 2], ["case", "cell"])
    for _ in range(40):
        damaged = bytearray(content)
        damaged[random.randrange(len(content))] = random.randrange(256)
        with suppress(SheetError):
            sheets.read(bytes(damaged), ["case", "cell"])


def test_a_written_workbook_is_text_all_the_way_down():
    content = sheets.write_xlsx(["cell", "other"], [["=1/6", ""]])
    assert only(content) == "=1/6"
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert {part.number_format for part in (*sheet[2], sheet.column_dimensions["B"])} == {"@"}


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("=+-@'\",;\t\r\n aé1").map(str.strip))
def test_text_comes_back_the_same_and_is_never_a_formula(text):
    written = sheets.write(COLUMNS, [[text, 1]])
    (row,) = sheets.read(written.encode(sheets.ENCODING), COLUMNS)[0].rows
    assert row.cells["team"] == text
    for separator in ",;":
        for cells in csv.reader(io.StringIO(written, newline=""), delimiter=separator):
            assert not any(cell.lstrip(" ").startswith(tuple("=+-@")) for cell in cells)


def test_numbers_stay_numbers():
    assert sheets.write("abc", [[-1.5, None, "-1.5"]]) == "a,b,c\r\n-1.5,,'-1.5\r\n"
