"""One style for Bokeh charts, in both themes."""

from collections.abc import Callable, Sequence
from typing import Any

import panel as pn
from bokeh.models import CustomJSTickFormatter
from bokeh.plotting import figure

from cranium.dashboard.theme import COLOURS, FONT, rule

_PAINTED = {
    "major-label-text": "muted",
    "axis-label-text": "muted",
    "label-text": "text",
    "title-text": "text",
    "grid-line": "line",
    "axis-line": "line",
}

# Bokeh reads these variables as it paints, but cannot resolve `light-dark()`.
CHART_TOKENS = "".join(
    rule(
        f'[data-theme="{mode}"]',
        {f"bk-{part}-color": getattr(COLOURS[name], mode) for part, name in _PAINTED.items()},
    )
    for mode in ("light", "dark")
)


def chart(height: int = 260, **options: Any) -> figure:
    """A figure that fills its card, shows the card through, and leaves touches to scroll."""
    plain: dict[str, Any] = {
        "sizing_mode": "stretch_width",
        "tools": "",
        "toolbar_location": None,
        "background_fill_color": None,
        "border_fill_color": None,
        "outline_line_color": None,
    }
    plot = figure(height=height, **plain | options)
    for axis in plot.axis:
        axis.update(
            major_tick_line_color=None,
            minor_tick_line_color=None,
            major_label_text_font=FONT,
            major_label_text_font_size="13px",
            axis_label_text_font=FONT,
            axis_label_text_font_size="13px",
            axis_label_text_font_style="normal",
        )
    return plot


def ticks(unit: str = "") -> CustomJSTickFormatter:
    code = """const notation = Math.abs(tick) < 1e5 ? 'standard' : 'compact'
        return tick.toLocaleString('en', {maximumFractionDigits: 6, notation}) + unit"""
    return CustomJSTickFormatter(code=code, args={"unit": unit})


def by_column(names: str, rows: Sequence[Sequence[Any]]) -> dict[str, Any]:
    """Rows as a `ColumnDataSource` takes them."""
    return {name: [row[at] for row in rows] for at, name in enumerate(names.split())}


def redraw(pane: pn.pane.Bokeh, change: Callable[[], None]) -> None:
    """Change a chart's models from a task, which does not hold the lock on the visit's document."""
    document = pane.object.document
    if document and document.session_context:
        document.add_next_tick_callback(change)
    else:
        change()
        pn.io.push_notebook(pane)
