"""A log laid out for the eye: labels that are left blank, and rows that add up others."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from cranium.agents.skill.columns import COLUMNS, COUNTS, KNOWN, LABELS, TOTALS, count_of, find
from cranium.agents.skill.names import folded
from cranium.engine.errors import CraniumError, shown
from cranium.engine.io.sheets import Row, Sheet
from cranium.engine.rules import CLUB

_SUM = re.compile(r"\b(grand |sub-? ?)?totals?\b:?|^(sum|overall|average|all( teams)?):?$")


def entries(sheet: Sheet) -> Iterator[Row]:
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
    labels = [column for column in sheet.columns if column in LABELS]
    rates = set()
    for above, row in zip([None, *sheet.rows], sheet.rows, strict=False):
        cells = row.cells
        if not cells[labels[0]] and above and above.number + 1 == row.number:
            blank = labels[:1] if cells[labels[1]] else labels[:2] * bool(cells[labels[2]])
            filled = cells | {column: above.cells[column] for column in blank}
            if find("deck", filled["deck"]) == CLUB and not cells["attempts"]:
                filled["team"] = cells["team"]  # who drew a Club card may go unsaid
            if not cells["attempts"] or (filled["team"], _rate(filled)) not in rates:
                cells |= filled  # but totals for the same rate again may be everyone's
        if cells["attempts"]:
            rates.add((cells["team"], _rate(cells)))


def _is_whole(cells: Mapping[str, str]) -> bool:
    return None not in _rate(cells)


def _rate(cells: Mapping[str, str]) -> tuple[int | None, int | None]:
    return find("character", cells["character"]), find("deck", cells["deck"])


def _is_sum(label: str, teams: set[str]) -> bool:
    """`Total` and `Owls total` are sums, but `Total Recall` is a team."""
    rest, found = _SUM.subn("", folded(label))
    rest = rest.strip(" :-")
    return bool(found) and (
        not rest or rest in teams or any(find(column, rest) is not None for column in KNOWN)
    )


def _is_labelled_total(cells: Mapping[str, str], teams: set[str]) -> bool:
    """One label says so, and each other is blank or names what the log has elsewhere."""
    others = [column for column in LABELS if not _is_sum(cells[column], teams)]
    return len(others) < len(LABELS) and all(
        folded(cells[c]) in teams if c == "team" else find(c, cells[c]) is not None
        for c in others
        if cells[c]
    )


def _is_last_sum(row: Row, sheet: Sheet) -> bool:
    """A last row with no label, which AutoSum leaves."""
    if row is not sheet.rows[-1] or any(row.cells[c] for c in COLUMNS if c != "right"):
        return False
    above = [other.cells for other in sheet.rows if _is_whole(other.cells)]
    return len(above) > 1 and all(
        _amount(row.cells[column]) == sum(_amount(cells[column]) for cells in above)
        for column in COUNTS
    )


def _tally(cells: Mapping[str, str], group: object) -> dict[tuple[object, ...], int]:
    return {(group, column): _amount(cells[column]) for column in TOTALS}


def _amount(text: str) -> int:
    try:
        return count_of("", text) if text else 0
    except CraniumError:
        return 0  # `meaning` will say what is wrong with it
