"""A log as a spreadsheet, in its two forms: one row a card, or totals.

team,character,deck,right,entrants,winner          team,character,deck,successes,attempts
Owls,word_worm,main,1                              Owls,word_worm,main,14,20
Foxes,data_head,rally,2
Owls,creative_cat,club,,Owls | Foxes,Foxes
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cranium.agents.skill.columns import (
    COLUMNS,
    COUNTS,
    LABELS,
    TOTALS,
    count_of,
    look_up,
    right_of,
)
from cranium.agents.skill.names import KnownTeams, joined
from cranium.agents.skill.outline import entries
from cranium.engine.errors import CraniumError, SheetError, shown
from cranium.engine.game import Game
from cranium.engine.io import sheets
from cranium.engine.io.sheets import Row, Sheet
from cranium.engine.rules import ACTIVITIES, CLUB, DECKS, RALLY

_HEADINGS = dict.fromkeys(["result", "correct", "success"], "right") | {"team name": "team"}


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
    optional = (*COLUMNS[3:], *TOTALS)
    found = sheets.read(content, LABELS, optional, aliases=_HEADINGS, counts=COUNTS)
    first, times = dict[tuple[str, ...], Row](), Counter[tuple[str, ...]]()
    for sheet in found:
        _check_header(sheet, found[0])
        for row in entries(sheet):
            if "winner" not in sheet.columns:
                del row.cells["winner"]  # a blank would mean that nobody answered
            first.setdefault(cells := tuple(row.cells.values()), row)
            times[cells] += 1
    if not first:
        raise SheetError("the log has a header but no rows")
    return list(zip(first.values(), times.values(), strict=True))


def meaning(cells: Mapping[str, str], known: KnownTeams) -> Tried | Raced:
    character, deck = look_up("character", cells["character"]), look_up("deck", cells["deck"])
    if any(map(cells.get, TOTALS)):
        if cells["right"]:
            raise CraniumError("give either right, or successes and attempts, but not both")
        successes, attempts = (count_of(column, cells[column]) for column in TOTALS)
        if successes > attempts:
            raise CraniumError(f"{successes:,} successes are more than the {attempts:,} attempts")
        return Tried(cells["team"], deck, character, successes, attempts)
    if deck != CLUB:
        activities = ACTIVITIES if deck == RALLY else 1
        return Tried(
            cells["team"], deck, character, right_of(cells["right"], activities), activities
        )
    if "winner" not in cells or (cells["right"] and not cells["winner"]):
        raise CraniumError("a Club card is a race: put a team or 'nobody' in a winner column")
    return Raced(cells["team"], character, known.split(cells["entrants"]), cells["winner"])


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
    if not {"right", "winner"} & {*sheet.columns} and not {*TOTALS} <= {*sheet.columns}:
        raise sheet.header.error(
            "the header needs the column right, or else both successes and attempts"
        )
    if ("attempts" in sheet.columns) != ("attempts" in first.columns):
        raise sheet.header.error(
            f"this sheet and {shown(first.header.sheet)} may hold the same cards, once one by one "
            "and once as totals; hide one, or save them as two files"
        )
