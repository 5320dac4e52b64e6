"""A chart as plain data, and the Bokeh view that redraws it in place as it grows."""

from collections.abc import Sequence
from html import escape
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import panel as pn
from bokeh import models
from bokeh.models.annotations.legends import ColorBar
from bokeh.palettes import PuOr, Viridis256, interp_palette
from panel.viewable import Viewable, Viewer

from cranium.agents import Estimate
from cranium.dashboard.charts import by_column, chart, redraw, ticks
from cranium.dashboard.components.layout import markup, stack
from cranium.engine.drawing.art import TEAM_ART

_LOOKS = (
    ("#8b55f5", "circle", "●"),
    (TEAM_ART[0].colour, "square", "■"),
    (TEAM_ART[1].colour, "triangle", "▲"),
    (TEAM_ART[2].colour, "diamond", "◆"),
    (TEAM_ART[3].colour, "inverted_triangle", "▼"),
    ("#4d9bff", "star", "★"),
)
_GUIDE = "#8a80b8"  # shows on both themes
_DASHES = ([1, 0], [9, 5], [2, 4])
_KEY_CSS = """
.key { display: flex; flex-wrap: wrap; gap: 2px 16px; font-size: 14px; overflow-wrap: anywhere; }
.key svg { width: 28px; height: 8px; }
"""


class Axis(NamedTuple):
    label: str
    unit: str = ""
    scale: float = 1  # 100 for chances
    log: bool = False
    ticks: tuple[int, ...] = ()


class Line(NamedTuple):
    """Joined points have a band, and lone ones whiskers."""

    label: str
    xs: Sequence[float]
    ys: Sequence[Estimate]
    joined: bool = True
    marked: bool = True


class Guide(NamedTuple):
    """A straight line to read the others against."""

    label: str
    start: tuple[float, float]
    end: tuple[float, float]


class Heat(NamedTuple):
    """`values` has the cells so far, with y changing fastest."""

    axis: Axis
    xs: Sequence[float]
    ys: Sequence[float]
    values: Sequence[float]


class Chart(NamedTuple):
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    guides: Sequence[Guide] = ()
    heat: Heat | None = None


class Plot(Viewer):
    def __init__(self, height: int = 320) -> None:
        super().__init__()
        self._height, self._key = height, markup("", _KEY_CSS)
        self._pane = pn.pane.Bokeh(None, margin=0, sizing_mode="stretch_width")
        self._view = stack(self._key, self._pane, gap="4px")
        self._axes: object = None

    def __panel__(self) -> Viewable:
        return self._view

    def draw(self, shown: Chart | None) -> None:
        self._view.visible = shown is not None
        if shown is None:
            return
        self._key.object, data = _key_html(shown), _data(shown)
        if self._axes != (axes := (shown.x, shown.y, shown.heat and shown.heat.axis)):
            self._axes = axes
            self._sources = {name: models.ColumnDataSource(part) for name, part in data.items()}
            self._colours = models.LinearColorMapper(nan_color="#0000", **_colouring(shown.heat))
            self._pane.object = self._figure(shown)
            return
        sources, colours = self._sources, self._colours

        def change() -> None:
            colours.update(**_colouring(shown.heat))
            for name, part in data.items():
                sources[name].data = part

        redraw(self._pane, change)

    def _figure(self, shown: Chart) -> Any:
        plot = chart(self._height, x_axis_type="log" if shown.x.log else "linear")
        for drawn, axis in (plot.xaxis[0], shown.x), (plot.yaxis[0], shown.y):
            drawn.update(axis_label=models.PlainText(text=axis.label), formatter=ticks(axis.unit))
            if axis.ticks:
                drawn.update(ticker=list(axis.ticks), major_label_policy=models.NoOverlap())
        tips = [(shown.x.label, "@x{0,0.[0000]}"), (shown.y.label, "@y{0,0.[0000]}")]
        marks: Any
        if shown.heat:
            fill = {"field": "value", "transform": self._colours}
            marks = plot.quad("left", "right", "top", "bottom", source=self._sources["cells"])
            marks.glyph.update(fill_color=fill, line_color=fill)
            tips.append((shown.heat.axis.label, "@value{0.[0000]}"))
            plot.add_layout(_colour_bar(self._colours, shown.heat.axis), "above")
            for span in plot.x_range, plot.y_range:
                span.update(range_padding=0)
        else:
            guides, lines, dots = (self._sources[name] for name in ("guides", "lines", "dots"))
            plot.multi_line(
                "xs", "ys", source=guides, line_dash="dash", color=_GUIDE, line_width=1.5
            )
            plot.patches("band_x", "band_y", source=lines, color="colour", alpha=0.2, line_width=0)
            plot.segment("x", "low", "x", "high", source=dots, color="colour", alpha=0.5)
            plot.multi_line("xs", "ys", source=lines, color="colour", line_width=2.5)
            marks = plot.scatter("x", "y", source=dots, color="colour", marker="shape", size=9)
        plot.add_tools(models.HoverTool(renderers=[marks], tooltips=tips))
        return plot


def _colour_bar(colours: models.LinearColorMapper, axis: Axis) -> Any:
    return ColorBar(
        color_mapper=colours,
        formatter=ticks(axis.unit),
        height=12,
        background_fill_color=None,
        major_tick_line_color=None,
        major_label_text_font_size="13px",
        major_label_text_color=_GUIDE,
    )


def _colouring(heat: Heat | None) -> dict[str, Any]:
    """Values on both sides of 0 get a colour for each side."""
    values = [heat.axis.scale * value for value in heat.values] if heat else []
    low, high = min(values, default=0), max(values, default=1)
    if low < 0 < high:
        most = max(-low, high)
        return {"palette": interp_palette(PuOr[9][::-1], 255), "low": -most, "high": most}
    return {"palette": Viridis256, "low": low, "high": max(high, low + 1e-4)}


def _data(shown: Chart) -> dict[str, dict[str, Any]]:
    if shown.heat:
        return {"cells": _cells(shown.heat)}
    across, up = shown.x.scale, shown.y.scale
    lines, dots = [], list[tuple[Any, ...]]()
    for line, (colour, shape, _) in zip(shown.lines, cycle(_LOOKS)):
        xs = [across * x for x in line.xs]
        ys, lows, highs = (up * np.reshape(line.ys, (-1, 3))).T.tolist()
        if line.joined:
            lines.append((xs, ys, xs + xs[::-1], lows + highs[::-1], colour))
        if line.marked:
            ends = (ys, ys) if line.joined else (lows, highs)
            dots += [(*dot, colour, shape) for dot in zip(xs, ys, *ends, strict=True)]
    guides = [
        ([across * start[0], across * end[0]], [up * start[1], up * end[1]], dash)
        for (_, start, end), dash in zip(shown.guides, cycle(_DASHES))
    ]
    return {
        "lines": by_column("xs ys band_x band_y colour", lines),
        "dots": by_column("x y low high colour shape", dots),
        "guides": by_column("xs ys dash", guides),
    }


def _cells(heat: Heat) -> dict[str, Any]:
    """Every cell, so that the axes stay still. Those to come are NaN."""
    column, row = np.indices((len(heat.xs), len(heat.ys))).reshape(2, -1)
    values = np.full(len(row), np.nan)
    values[: len(heat.values)] = heat.values
    x, left, right = _spans(heat.xs)[:, column]
    y, bottom, top = _spans(heat.ys)[:, row]
    edges = {"left": left, "right": right, "bottom": bottom, "top": top}
    return {"x": x, "y": y, "value": heat.axis.scale * values, **edges}


def _spans(values: Sequence[float]) -> Any:
    """Each value, and the points half-way to its neighbours. So an axis ends at its values."""
    steps, place = np.unique(values, return_inverse=True)
    halves = np.pad(np.diff(steps) / 2, 1) if len(steps) > 1 else np.full(2, 0.5)
    return np.array([steps, steps - halves[:-1], steps + halves[1:]])[:, place]


def _key_html(shown: Chart) -> str:
    lines = (
        f'<span><span style="color: {colour}">{glyph if line.marked else "━"}</span> '
        f"{escape(line.label)}</span>"
        for line, (colour, _, glyph) in zip(shown.lines, cycle(_LOOKS))
    )
    guides = (
        f'<span><svg><path d="M0 4h28" stroke="{_GUIDE}" stroke-width="2" '
        f'stroke-dasharray="{on} {off}"/></svg> {escape(guide.label)}</span>'
        for guide, (on, off) in zip(shown.guides, cycle(_DASHES))
    )
    heat = f"Colour: {escape(shown.heat.axis.label)}" if shown.heat else ""
    return f'<div class="key" aria-hidden="true">{"".join([*lines, *guides, heat])}</div>'
