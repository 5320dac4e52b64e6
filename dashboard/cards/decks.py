"""Own decks: read from a spreadsheet, and kept in the data folder."""

import re
import shlex
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from cranium.dashboard.cards.activities import ACTIVITIES
from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.rows import COLUMNS, to_table
from cranium.engine import CraniumError
from cranium.engine.errors import SheetError, nearest, shown
from cranium.engine.io import files, sheets

FORMAT = 1
MAX_BYTES = 2_000_000
MAX_CARDS = 2000
_MOST_PROBLEMS = 10
_STORED_BYTES = 10 * MAX_BYTES

_ALIASES = {"question": "prompt", "hint": "prompt", "answers": "answer", "explanation": "why"}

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


class OwnDecks(NamedTuple):
    """Both by name. A deck that cannot be used is left out, so that the others can be played."""

    cards: dict[str, list[Card]]
    troubles: dict[str, str]


def template_xlsx() -> bytes:
    """`TEMPLATE` as a workbook of text cells, which keeps fractions and accents as typed."""
    return sheets.write_xlsx(COLUMNS, _SAMPLES)


def read_deck(content: bytes, name: str) -> list[Card]:
    """The cards of a spreadsheet. The error names every row at fault, up to ten."""
    return _cards(_tables(content), name)


def add_deck(data_dir: Path, content: bytes, name: str, *, replace: bool = False) -> list[Card]:
    """Keep a spreadsheet's cards as the deck `name`."""
    path = _path(data_dir, name)
    if path.exists() and not replace:
        raise CraniumError(f"there is already a deck {shown(name)}; replace it, or rename this one")
    tables = _tables(content)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise CraniumError(f"cannot make {path.parent}: {problem.strerror}") from None
    files.write(path, tomli_w.dumps({"format": FORMAT, "cards": tables}))
    return _cards(tables, path.stem)


def remove_deck(data_dir: Path, name: str) -> None:
    stored = _stored(data_dir)
    path = stored.get(name) or _path(data_dir, name)  # one that was copied in may have any name
    if not path.exists():
        hint = nearest(name, stored) if stored else "none has been added"
        raise CraniumError(f"there is no deck {shown(name)}; {hint}")
    try:
        path.unlink()
    except OSError as problem:
        raise CraniumError(f"cannot remove {path}: {problem.strerror}") from None


def own_decks(data_dir: Path) -> OwnDecks:
    found = OwnDecks({}, {})
    for name, path in _stored(data_dir).items():
        try:
            found.cards[name] = _load(path)
        except CraniumError as problem:
            cause = str(problem).replace(str(path), "the file")  # visitors read this too
            found.troubles[name] = (
                f"the deck {shown(name)} in the data folder is left out: {cause}; "
                f"remove it with: cranium cards --remove {shlex.quote(name)}"
            )
    return found


def _tables(content: bytes) -> list[dict[str, Any]]:
    required = ("activity", "answer")
    optional = [column for column in COLUMNS if column not in required]
    found = sheets.read(
        content, required, optional, aliases=_ALIASES, limit=MAX_BYTES, most_rows=MAX_CARDS
    )
    if not (rows := [row for sheet in found for row in sheet.rows]):
        raise SheetError("the deck has no cards under its header")
    tables, problems = [], []
    first_rows: dict[str, sheets.Row] = {}
    for above, row in zip([rows[0], *rows], rows, strict=False):
        if not row.cells["activity"] and above.sheet == row.sheet:  # a blank repeats the one above
            row.cells["activity"] = above.cells["activity"]
        try:
            activity, table = to_table(row.cells)
            _refuse_dates(table)
        except CraniumError as problem:
            problems.append(str(row.error(str(problem))))
            continue
        first = first_rows.setdefault(Card.from_table(activity, table).id, row)
        if first is not row:
            problems.append(str(row.error(f"it repeats {first.place}")))
        tables.append({"activity": activity.key} | {k: v for k, v in table.items() if v})
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        rest = [f"and {more:,} more"] if more > 0 else []
        raise SheetError("\n".join(problems[:_MOST_PROBLEMS] + rest))
    return tables


def _refuse_dates(table: dict[str, Any]) -> None:
    for column in "answer", "also":
        for text in filter(_DATE.fullmatch, table[column]):
            raise CraniumError(
                f"{column} has become the date {text}; format its column as text and type it "
                "again, or if a date is meant, spell out the month"
            )


def _cards(tables: list[dict[str, Any]], name: str) -> list[Card]:
    return [Card.from_table(ACTIVITIES[table["activity"]], table, name) for table in tables]


def _path(data_dir: Path, name: str) -> Path:
    """Only letters and digits reach the file system."""
    if not (stem := "-".join(re.findall(r"[^\W_]+", name.casefold()))) or len(stem) > 60:
        raise CraniumError(f"a deck's name needs 1 to 60 letters or digits, unlike {shown(name)}")
    return data_dir / "decks" / f"{stem}.toml"


def _stored(data_dir: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_dir / "decks").glob("*.toml"))}


def _load(path: Path) -> list[Card]:
    content = files.read(path, _STORED_BYTES, CraniumError)
    stored = files.parse(content, tomllib.loads, "TOML", _STORED_BYTES, CraniumError)
    try:
        if (found := stored["format"]) != FORMAT:
            raise CraniumError(f"it has format {shown(found)}, and this version reads {FORMAT}")
        return [_checked(n, table, path.stem) for n, table in enumerate(stored["cards"], 1)]
    except (KeyError, TypeError, AttributeError):
        raise CraniumError("it is damaged") from None


def _checked(number: int, stored: dict[str, Any], deck: str) -> Card:
    """The file may have been edited, so a card has to pass as a row again."""
    cells = {column: stored.get(column, "") for column in COLUMNS}
    try:
        activity, table = to_table(cells)
    except CraniumError as problem:
        raise CraniumError(f"card {number}: {problem}") from None
    return Card.from_table(
        activity, table | {"subject": stored.get("subject", table["subject"])}, deck
    )
