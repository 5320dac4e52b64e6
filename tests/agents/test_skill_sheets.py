"""Logs as people lay them out give the clean log's tally, or name what is in doubt."""

import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cranium.agents.skill import Log
from cranium.agents.skill.names import KnownTeams, joined
from cranium.cli import main
from cranium.engine import CraniumError, Scenario

SAVED = Path(__file__).parents[1] / "spreadsheets"
CARDS = "team,character,deck,right,entrants,winner\n"
TOTALS = "team,character,deck,successes,attempts\n"
HERONS, MOLES = "Herons,Word Worm,main,6,10\n", "Moles,Word Worm,main,3,10\n"
RALLY = "Herons,Data Head,rally,1,3\n"
ONE = "Herons,Word Worm,main,1\n"


def tally(text):
    return Log.of(text.encode()).races


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
        for cell in sheet["E"]:
            cell.number_format = "#,##0"
    book.save(saved)
    return saved.getvalue()


FILES = {
    "log-mergedwinner.xlsx": CARDS + "Herons,Word Worm,club,,Herons|Moles,Herons\n" * 3,
    "log-subtotal.csv": TOTALS + HERONS + MOLES,
    "log-total.csv": TOTALS + HERONS + MOLES,
    "log-2sheets.xlsx": CARDS + ONE + "Moles,Data Head,main,1",
    "log-comma-forms.csv": CARDS + '"A, B",Word Worm,main,1\nC,Word Worm,club,,"A, B|C",C',
    "log-blankdown.csv": CARDS + ONE + "Herons,Data Head,main,0\nMoles,Data Head,main,1",
    "log-tick.csv": CARDS
    + "Hérons,Word Worm,main,1\nHérons,Word Worm,main,0\nMoles,Data Head,main,1",
    "log.xls": CARDS + ONE,
    "log.ods": CARDS + ONE,
}


@pytest.mark.parametrize("name", FILES)
def test_a_saved_log_gives_the_clean_tally(name):
    assert Log.of(SAVED / name).races == tally(FILES[name])


def test_a_formula_with_no_saved_value_is_not_a_race_that_nobody_won():
    with pytest.raises(CraniumError, match=r"winner \(cell F2\) holds a formula with no saved"):
        Log.of(SAVED / "log-formula.xlsx")


@pytest.mark.parametrize(
    "rows",
    [
        HERONS + RALLY + "Herons Total,,,7,13\n" + MOLES + "Moles,All,,3,10\nGrand Total,,,10,23",
        "TOTAL:,Word Worm,main,9,20\n" + HERONS + RALLY + MOLES,
        HERONS + MOLES + "Sub-total,Word Worm,main,9,20\n" + RALLY + "Sum,Data Head,rally,1,3",
        HERONS + RALLY + ",Total,,7,13\n" + MOLES + "Average,,,3.3,7.7",
        HERONS + ",Data Head,rally,1,3\n" + MOLES + ",,,10,23",
        HERONS + RALLY + "Moles,Word Worm,main,3E+00,1.0E+01",
    ],
)
def test_rows_that_add_up_others_are_left_out(rows):
    assert tally(TOTALS + rows) == tally(TOTALS + HERONS + RALLY + MOLES)


def test_a_team_may_sound_like_a_total():
    assert "Total Recall" in Log.of(f"{TOTALS}{HERONS}Total Recall{HERONS[6:]}".encode()).teams
    assert Log.of(f"{CARDS}{ONE}Total{ONE[6:]}".encode()).teams == ("Herons", "Total")


def test_ticks_and_blank_labels_in_any_order_of_columns():
    typed = "deck,character,team,right\nrally,Word Worm,A,✔️ ✘ ✔️\n,,B,✗✗✗\n,Data Head,A,3\nTotal,,,5"
    clean = "A,Word Worm,rally,2\nB,Word Worm,rally,0\nA,Data Head,rally,3"
    assert tally(typed) == tally(CARDS + clean)


def test_a_club_card_needs_no_drawer():
    assert tally(CARDS + ONE + ",Word Worm,club,,A|B,A").total() == 2


REFUSED = {
    "row 4: 'Total' is not the sum": TOTALS + HERONS + MOLES + "Total,Word Worm,main,9,21",
    "row 4: character: it is blank": TOTALS + HERONS + MOLES + ",,,9,21",
    "row 4: team: expected text": TOTALS + HERONS + MOLES + ",Word Worm,main,9,20",
    "row 3: character: 'All' is unknown": TOTALS + HERONS + "Moles,All,main,3,10",
    "row 3: deck: it is blank": CARDS + ONE + "Moles,Word Worm,,1",
    "row 4: team: expected": CARDS + ONE + "\n,Word Worm,main,1",
    "row 2: right: 'x' may be a mark or a cross": CARDS + "A,Word Worm,main,x",
    r"row 3: 'A, B, C' could be A \| B \| C or A, B \| C": CARDS
    + '"A, B",Word Worm,main,1\nA,Word Worm,club,,"A, B, C",C\nB,Word Worm,main,1',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_row_that_could_mean_two_things_is_named(cause):
    with pytest.raises(CraniumError, match=cause):
        tally(REFUSED[cause])


def test_a_count_is_its_number_however_it_is_formatted():
    assert Log.of(workbook(Log=TOTALS + "A,Word Worm,main,1,1000")).races.total() == 1000


def test_a_summary_sheet_is_not_counted_on_top_of_its_cards():
    with pytest.raises(CraniumError, match="sheet 'Summary', row 1: this sheet and 'Log' may"):
        Log.of(workbook(Log=CARDS + ONE, Summary=TOTALS + "Herons,Word Worm,main,1,1"))


@pytest.mark.parametrize("typed", ["C,A, B", "c, a,b", 'C,"A, B"', "C | A, B"])
def test_a_team_with_a_comma_can_be_seated(tmp_path, typed):
    log, saved = str(SAVED / "log-comma-forms.csv"), tmp_path / "us.toml"
    assert main(["fit", log, "--teams", typed, "--save", str(saved)]) == 0
    assert Scenario.load(saved).names == ("C", "A, B")


NAMES = st.text('ab ,;|/"', min_size=1, max_size=5).map(str.strip).filter(bool)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(NAMES, min_size=2, max_size=4, unique=True), st.sampled_from([",", " | "]))
def test_a_written_list_of_names_reads_back(names, separator):
    assert KnownTeams(names).split(joined(names, separator)) == tuple(names)
