"""What a report is made of."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from cranium.agents import Estimate
from cranium.dashboard.components.layout import note, table_html
from cranium.engine.drawing.chart import Chart

MOST_ROWS = 200

Figure = tuple[str, str]  # a value, and its interval or unit, which is set small


class Report(NamedTuple):
    """`above` and `below` the chart are markup. The summary is text."""

    summary: str
    above: str = ""
    chart: Chart | None = None
    below: str = ""


def stacked(figure: Figure) -> str:
    value, small = map(escape, figure)
    return f'<b>{value}</b> <span class="note">{small}</span>'


def tiles(figures: dict[str, Figure]) -> str:
    """A few figures, large, each under its name."""
    cells = "".join(f"<div><dt>{escape(n)}<dd>{stacked(f)}</div>" for n, f in figures.items())
    return f'<dl class="tiles">{cells}</dl>'


def grid(name: str, kind: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table, from markup, that scrolls if it must. The first cell of a row names it."""
    return (
        f'<div class="scroll" data-kind="{kind}" role="region" tabindex="0" '
        f'aria-label="{escape(name)}">{table_html(heads, rows, look=kind)}</div>'
    )


def table(name: str, heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """The figures behind a chart, from text. A long one is thinned."""
    shown = rows[:: -(-len(rows) // MOST_ROWS) or 1]
    cells = [[escape(str(cell)) for cell in row] for row in shown]
    thinned = note(f"{len(shown)} of {len(rows):,} rows, evenly spread.")
    figures = grid(name, "rows", list(map(escape, heads)), cells)
    return f"<h3>{escape(name)}</h3>{figures}{thinned * (len(shown) < len(rows))}"


def percent(chance: Estimate) -> str:
    """With its interval, unless it is exact."""
    return f"{chance.value:.3%}" if chance.low == chance.high else chance.percent()


def share(chance: Estimate) -> Figure:
    return (percent(chance), "") if chance.low == chance.high else chance.words("%", 100)


def points(gap: Estimate) -> str:
    return f"{100 * gap.value:z.4f} points" if gap.low == gap.high else gap.points()


def bar(estimate: Estimate, low: float = 0, high: float = 1, mark: float | None = None) -> str:
    """An interval and its estimate on a track from `low` to `high`, with a tick at `mark`."""
    value, start, end, tick = (
        f"{(x - low) / (high - low):.2%}" for x in (*estimate, low if mark is None else mark)
    )
    return (
        f'<span class="track" style="--value: {value}; --low: {start}; --high: {end}">'
        '<span class="band"></span><span class="dot"></span>'
        + f'<span class="tick" style="--truth: {tick}"></span>' * (mark is not None)
        + "</span>"
    )
