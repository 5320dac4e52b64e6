"""Tic Tac Toe on the page."""

from typing import Any

from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.shelf.figures import Figure, verdict
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import Step
from cranium.engine.shelf.compiled import members
from cranium.engine.shelf.tic_tac_toe.rules import CELLS, LINES, Grid
from cranium.engine.shelf.tic_tac_toe.tree import tree

PLACES = [
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
]


def _marks(grid: Grid) -> list[int | None]:
    return [next((seat for seat in (0, 1) if grid[seat] >> c & 1), None) for c in range(CELLS)]


class TicTacToeLook(Look):
    rules = (
        "X and O take turns to mark an empty cell.",
        "Three of your marks in a row, a column or a diagonal win.",
        "A full grid with no line is a draw.",
    )
    assumed = ("X, in the first seat, goes first.",)
    keys = "Tap a cell. Or use the arrow keys and Enter, or 1 to 9 in reading order."
    opponent = "careful"
    position_title = "What each move is worth"
    study_title = "The whole game tree"
    takes_back = True

    def scene(self, now: Moment) -> dict[str, Any]:
        lines = [members(line) for line in LINES for cells in now.state if cells & line == line]
        return {"marks": _marks(now.state), "lines": lines, "places": PLACES}

    def tell(self, now: Moment, step: Step) -> str:
        return f"{now.names[step.seat]} marked the {PLACES[step.move]}."

    def position(self, now: Moment) -> str:
        node, seat = tree()[now.state], now.state.turn
        if not node.children:
            return note("The game is over: this is a leaf of the tree.")
        cells = []
        for cell, mark in enumerate(_marks(now.state)):
            if mark is None:
                child = tree()[node.children[cell]]
                win, loss = (float(child.random_odds[side]) for side in (seat, 1 - seat))
                cells.append(
                    f'<td>{verdict(child.value * (1 - 2 * seat))}<span class="note">'
                    f"wins <b>{win:.1%}</b><br>loses {loss:.1%}</span>"
                )
            else:
                cells.append(f'<td class="taken">{"XO"[mark]}')
        rows = "".join(f"<tr>{''.join(cells[row : row + 3])}" for row in (0, 3, 6))
        return (
            f"<p>{team_html(seat, now.names[seat])} to move. Games that go on from here: "
            f'{sum(node.games):,}.</p><table class="worth">{rows}</table>'
            + note("The word is the result with perfect play. The odds are exact, for random play.")
        )

    def study(self, now: Moment) -> Figure:
        root = tree()[Grid()]
        total = sum(root.games)
        results = zip(("X wins", "O wins", "Drawn"), root.games, root.random_odds, strict=True)
        rows = [
            (result, f"{games:,}", f"{games / total:.1%}", f"{odds} = <b>{float(odds):.1%}</b>")
            for result, games, odds in results
        ]
        return Figure(
            f"<p>There are {len(tree()):,} positions and {total:,} different games. With perfect "
            f"play it is a {verdict(root.value)}</p>"
            + table_html(("Result", "games", "share", "under random play"), rows)
            + note("The last two differ because a short game is likelier than a long one.")
        )


LOOK = TicTacToeLook()
