import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cranium.engine.errors import SheetError
from cranium.engine.io import sheets, workbooks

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


def test_a_workbook_may_unpack_only_so_far(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 10_000)
    with pytest.raises(SheetError, match="unpacks to more than"):
        sheets.read(zipped("xl/workbook.xml", " " * 10_001), COLUMNS)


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
