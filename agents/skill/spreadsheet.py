"""A log as a spreadsheet, in its two forms: one row a card, or totals.

team,character,deck,right,entrants,winner          team,character,deck,successes,attempts
Owls,word_worm,main,1                              Owls,word_worm,main,14,20
Foxes,data_head,rally,2
Owls,creative_cat,club,,Owls | Foxes,Foxes
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cranium.agents.skill.names import Roster, folded, joined
from cranium.engine.errors import CraniumError, SheetError, nearest, shown
from cranium.engine.game import Game
from cranium.engine.io import sheets
from cranium.engine.io.sheets import Row, Sheet
from cranium.engine.rules import ACTIVITIES, CLUB, DECKS, MAIN, RALLY, Character

COLUMNS = ("team", "character", "deck", "right", "entrants", "winner")
MAX_COUNT = 10**9

_LABELS = COLUMNS[:3]
_TOTALS = ("successes", "attempts")
_COUNTS = ("right", *_TOTALS)
_HEADINGS = dict.fromkeys(["result", "correct", "success"], "right") | {"team name": "team"}
_KNOWN = {
    "character": {character.key: int(character) for character in Character},
    "deck": {"main": MAIN, "rally": RALLY, "finale": RALLY, "club": CLUB},
}
_SPELLINGS = {column: {sheets.key(k): v for k, v in of.items()} for column, of in _KNOWN.items()}
_SUM = re.compile(r"\b(grand |sub-? ?)?totals?\b:?|^(sum|overall|average|all( teams)?):?$")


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
    optional = (*COLUMNS[3:], *_TOTALS)
    found = sheets.read(content, _LABELS, optional, aliases=_HEADINGS, counts=_COUNTS)
    first, times = dict[tuple[str, ...], Row](), Counter[tuple[str, ...]]()
    for sheet in found:
        _check_header(sheet, found[0])
        for row in _entries(sheet):
            if "winner" not in sheet.columns:
                del row.cells["winner"]  # a blank would mean that nobody answered
            first.setdefault(cells := tuple(row.cells.values()), row)
            times[cells] += 1
    if not first:
        raise SheetError("the log has a header but no rows")
    return list(zip(first.values(), times.values(), strict=True))


def meaning(cells: Mapping[str, str], roster: Roster) -> Tried | Raced:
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
    return Raced(cells["team"], character, roster.split(cells["entrants"]), cells["winner"])


def _rows(game: Game) -> Iterator[tuple[str | int | None, ...]]:
    """A row of `COLUMNS` for each card that has been played."""
    names = game.scenario.names
    entrants = joined(names, " | ")
    for turn in game.turns:
        drawn = names[turn.team], turn.character.key
        if turn.club:
            winner = None if turn.winner is None else names[turn.winner]
            yield *drawn, DECKS[CLUB], None, entrants, winner
        else:
            yield *drawn, ("main", "rally", "finale")[turn.ground], turn.right, None, None


def _check_header(sheet: Sheet, first: Sheet) -> None:
    if not {"right", "winner"} & {*sheet.columns} and not {*_TOTALS} <= {*sheet.columns}:
        raise sheet.header.error(
            "the header needs the column right, or else both successes and attempts"
        )
    if ("attempts" in sheet.columns) != ("attempts" in first.columns):
        raise sheet.header.error(
            f"this sheet and {shown(first.header.sheet)} may hold the same cards, once one by one "
            "and once as totals; hide one, or save them as two files"
        )


def _entries(sheet: Sheet) -> Iterator[Row]:
    """The rows that are evidence: those that only add up others are left out."""
    _fill_down(sheet)
    whole = [row.cells for row in sheet.rows if _is_whole(row.cells)]
    teams = {folded(team) for team in {cells["team"] for cells in whole}}
    summed = {team for team in {row.cells["team"] for row in sheet.rows} if _is_sum(team, teams)}
    sums = Counter[tuple[object, ...]]()  # of everything, of each rate, and since the last total
    for cells in whole:
        if cells["team"] not in summed and cells["attempts"]:
            sums.update(_tally(cells, "all") | _tally(cells, _rate(cells)))
    since: list[Row] = []
    for row in sheet.rows:
        cells = row.cells
        if not _is_whole(cells):
            total = _is_labelled_total(cells, teams) or _is_last_sum(row, sheet)
        elif total := cells["team"] in summed and bool(cells["attempts"]):
            for entry in since:
                sums.update(_tally(entry.cells, row.number))
            groups = "all", _rate(cells), row.number
            if not any(_tally(cells, group).items() <= sums.items() for group in groups):
                raise row.error(
                    f"{shown(cells['team'])} is not the sum of the other rows; "
                    "delete the row, or if it is a team, rename it"
                )
        if total:
            since = []
        else:
            since.append(row)
            yield row


def _fill_down(sheet: Sheet) -> None:
    """As in an outline, labels that begin a row are left blank to repeat those of the row above."""
    labels = [column for column in sheet.columns if column in _LABELS]
    rates = set()
    for above, row in zip([None, *sheet.rows], sheet.rows, strict=False):
        cells = row.cells
        if not cells[labels[0]] and above and above.number + 1 == row.number:
            blank = labels[:1] if cells[labels[1]] else labels[:2] * bool(cells[labels[2]])
            filled = cells | {column: above.cells[column] for column in blank}
            if _find("deck", filled["deck"]) == CLUB and not cells["attempts"]:
                filled["team"] = cells["team"]  # who drew a Club card may go unsaid
            if not cells["attempts"] or (filled["team"], _rate(filled)) not in rates:
                cells |= filled  # but totals for the same rate again may be everyone's
        if cells["attempts"]:
            rates.add((cells["team"], _rate(cells)))


def _is_whole(cells: Mapping[str, str]) -> bool:
    return None not in _rate(cells)


def _rate(cells: Mapping[str, str]) -> tuple[int | None, int | None]:
    return _find("character", cells["character"]), _find("deck", cells["deck"])


def _is_sum(label: str, teams: set[str]) -> bool:
    """`Total` and `Owls total` are sums, but `Total Recall` is a team."""
    rest, found = _SUM.subn("", folded(label))
    rest = rest.strip(" :-")
    return bool(found) and (
        not rest or rest in teams or any(_find(column, rest) is not None for column in _KNOWN)
    )


def _is_labelled_total(cells: Mapping[str, str], teams: set[str]) -> bool:
    """One label says so, and each other is blank or names what the log has elsewhere."""
    others = [column for column in _LABELS if not _is_sum(cells[column], teams)]
    return len(others) < len(_LABELS) and all(
        folded(cells[c]) in teams if c == "team" else _find(c, cells[c]) is not None
        for c in others
        if cells[c]
    )


def _is_last_sum(row: Row, sheet: Sheet) -> bool:
    """A last row with no label, which AutoSum leaves."""
    if row is not sheet.rows[-1] or any(row.cells[c] for c in COLUMNS if c != "right"):
        return False
    entries = [other.cells for other in sheet.rows if _is_whole(other.cells)]
    return len(entries) > 1 and all(
        _amount(row.cells[column]) == sum(_amount(cells[column]) for cells in entries)
        for column in _COUNTS
    )


def _tally(cells: Mapping[str, str], group: object) -> dict[tuple[object, ...], int]:
    return {(group, column): _amount(cells[column]) for column in _TOTALS}


def _amount(text: str) -> int:
    try:
        return _count("", text) if text else 0
    except CraniumError:
        return 0  # `meaning` will say what is wrong with it


@lru_cache(1024)
def _find(column: str, text: str) -> int | None:
    return _SPELLINGS[column].get(sheets.key(text))


def _lookup(column: str, text: str) -> int:
    if (found := _find(column, text)) is None:
        fault = f"{shown(text)} is unknown" if text else "it is blank"
        raise CraniumError(f"{column}: {fault}; {nearest(text, _KNOWN[column])}")
    return found


def _right(text: str, activities: int) -> int:
    """A number, or a tick or a cross for each activity."""
    marks = [text] if activities == 1 else re.findall(r"[^\s\ufe0e\ufe0f]", text[:20])
    truths = [sheets.truth(mark) for mark in marks]
    if len(truths) == activities and None not in truths:
        return truths.count(True)
    if text.lower() == "x":
        raise CraniumError("right: 'x' may be a mark or a cross; use yes and no, or ✓ and ✗")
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
