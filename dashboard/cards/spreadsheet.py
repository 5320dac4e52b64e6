"""A deck as a spreadsheet: reading one, and the template to start from."""

import re

from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.rows import COLUMNS, Table, to_cards, to_table
from cranium.engine import CraniumError
from cranium.engine.errors import SheetError
from cranium.engine.io import sheets

MAX_BYTES = 2_000_000
MAX_CARDS = 2000
_MOST_PROBLEMS = 10

ALIASES = {"question": "prompt", "hint": "prompt", "answers": "answer", "explanation": "why"}

# What spreadsheets make of a typed fraction: 6-Jan, Jan-36, 01/06/27 or 2027-01-06.
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d/\d\d/\d\d|20[2-9]\d-\d\d-\d\d( 0?0:00:00)?")

_SAMPLES = [
    ("Factoid", "How many faces has a cube?", "6", "", "", "", "Count them on a die."),
    ("Selectaquest", "Which is a prime?", "13", "", "9; 15; 21", "", ""),
    ("Polygraph", "After five heads, tails is due.", "false", "", "", "", "Coins forget."),
    ("Odd Couple", "Which two are not even?", "7; 11", "", "4; 10; 12", "", ""),
    ("Lexicon", "mode", "the commonest value", "", "the middle; the total; the gap", "", ""),
    ("Zelpuz", "The usual average", "mean", "name; mane; amen", "", "", ""),
    ("Team Gnilleps", "", "random", "", "", "", ""),
    ("Mindmeld", "Things that you toss", "coin; salad; pancake", "crêpe", "", "", ""),
    ("Starstruck", "", "Blaise Pascal", "Pascal", "", "I was French; I have a triangle", ""),
    ("Cloodle", "A toy", "dice", "die", "", "I draw a cube; I add spots", ""),
]
TEMPLATE = sheets.write(COLUMNS, _SAMPLES)


def template_xlsx() -> bytes:
    """`TEMPLATE` as a workbook of text cells, which keeps fractions and accents as typed."""
    return sheets.write_xlsx(COLUMNS, _SAMPLES)


def read_deck(content: bytes, name: str) -> list[Card]:
    """The cards of a spreadsheet. The error names every row at fault, up to ten."""
    return to_cards(read_tables(content), name)


def read_tables(content: bytes) -> list[Table]:
    required = ("activity", "answer")
    optional = [column for column in COLUMNS if column not in required]
    found = sheets.read(
        content, required, optional, aliases=ALIASES, limit=MAX_BYTES, most_rows=MAX_CARDS
    )
    if not (rows := [row for sheet in found for row in sheet.rows]):
        raise SheetError("the deck has no cards under its header")
    tables, problems = [], []
    first_rows: dict[tuple[str, str], sheets.Row] = {}
    for above, row in zip([rows[0], *rows], rows, strict=False):
        if not row.cells["activity"] and above.sheet == row.sheet:  # a blank repeats the one above
            row.cells["activity"] = above.cells["activity"]
        try:
            _refuse_dates(table := to_table(row.cells))
        except CraniumError as problem:
            problems.append(str(row.error(str(problem))))
            continue
        first = first_rows.setdefault((table["activity"], table["subject"].casefold()), row)
        if first is not row:
            problems.append(str(row.error(f"it repeats {first.place}")))
        tables.append(table)
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        rest = [f"and {more:,} more"] if more > 0 else []
        raise SheetError("\n".join(problems[:_MOST_PROBLEMS] + rest))
    return tables


def _refuse_dates(table: Table) -> None:
    for column, texts in ("answer", table["answer"]), ("also", table["also"]):
        for text in filter(_DATE.fullmatch, texts):
            raise CraniumError(
                f"{column} has become the date {text}; format its column as text and type it "
                "again, or if a date is meant, spell out the month"
            )
