"""The Bokeh view of a `Chart`, which redraws it in place as it grows."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle
from typing import Any

import numpy as np
import panel as pn
from bokeh import models
from bokeh.models.annotations.legends import ColorBar
from bokeh.models.glyphs import Patches
from bokeh.palettes import PuOr, Viridis256, interp_palette

from cranium.dashboard.theme import FONT
from cranium.engine.drawing.art import TEAM_ART
from cranium.engine.drawing.chart import Axis, Chart, Heat, Line

_LOOKS = (
    ("#8b55f5", "circle", "●"),
    (TEAM_ART[0].colour, "square", "■"),
    (TEAM_ART[1].colour, "triangle", "▲"),
    (TEAM_ART[2].colour, "diamond", "◆"),
    (TEAM_ART[3].colour, "inverted_triangle", "▼"),
    ("#4d9bff", "star", "★"),
)
_GUIDE, _BAR = "#8a80b8", "#9a6bff"  # they show on both themes
_DASHES = ([1, 0], [9, 5], [2, 4])
_BARE: dict[str, Any] = dict.fromkeys(
    (
        "title",
        "toolbar_location",
        "outline_line_color",
        "background_fill_color",
        "border_fill_color",
    )
)
_TEXT = {"text_font": FONT, "text_font_size": "13px", "text_font_style": "normal"}
_TICK = """const notation = Math.abs(tick) < 1e5 ? 'standard' : 'compact'
    return tick.toLocaleString('en', {maximumFractionDigits: 6, notation}) + unit"""


class Plot:
    """Its `pane` fills its card, shows the card through, and leaves touches to scroll."""

    def __init__(self, height: int = 320) -> None:
        self.pane = pn.pane.Bokeh(None, margin=0, sizing_mode="stretch_width")
        self._height = height
        self._axes: object = None
        self._wanted: Chart | None = None

    def draw(self, shown: Chart | None) -> None:
        """A task may call this, though it does not hold the lock that a page's models need."""
        self._wanted, plot = shown, self.pane.object
        if plot and plot.document and plot.document.session_context:
            plot.document.add_next_tick_callback(lambda: self._draw(self._wanted))
        else:
            self._draw(shown)
            pn.io.push_notebook(self.pane)

    def _draw(self, shown: Chart | None) -> None:
        self.pane.visible = shown is not None
        if shown is None:
            return
        data, plot = _data(shown), self.pane.object
        axes = shown.x._replace(span=None), shown.y, shown.heat and shown.heat.axis
        if self._axes != axes:
            self._axes = axes
            self._sources = {name: models.ColumnDataSource(part) for name, part in data.items()}
            self.pane.object = self._figure(shown)
            return
        if shown.heat:
            plot.above[0].color_mapper.update(**_colouring(shown.heat))
        if shown.x.span:
            plot.x_range.end = shown.x.span[1]
        for name, part in data.items():
            self._sources[name].data = part

    def _figure(self, shown: Chart) -> models.Plot:
        """From Bokeh's parts: `figure` makes twice as many, and each holds up the event loop."""
        fitted: dict[str, Any] = {"range_padding": 0} if shown.heat else {}
        x_range, y_range = (
            models.Range1d(start=axis.span[0], end=axis.span[1])
            if axis.span
            else models.DataRange1d(**fitted)
            for axis in (shown.x, shown.y)
        )
        plot = models.Plot(
            height=self._height,
            sizing_mode="stretch_width",
            x_range=x_range,
            y_range=y_range,
            x_scale=models.LogScale() if shown.x.log else models.LinearScale(),
            **_BARE,
        )
        across, up = _axis(shown.x), _axis(shown.y)
        grids = [models.Grid(axis=across), models.Grid(axis=up, dimension=1)]
        plot.update(below=[across], left=[up], center=grids)
        tips = [(shown.x.label, "@x{0,0.[0000]}"), (shown.y.label, "@y{0,0.[0000]}")]
        glyphs: dict[str, Any]
        if shown.heat:
            colours = models.LinearColorMapper(nan_color="#0000", **_colouring(shown.heat))
            fill: Any = {"field": "value", "transform": colours}
            glyphs = {"cells": models.Quad(fill_color=fill, line_color=fill)}
            tips.append((shown.heat.axis.label, "@value{0.[0000]}"))
            plot.add_layout(_colour_bar(colours, shown.heat.axis), "above")
        else:
            stroke: Any = {"line_color": "colour", "line_width": "width", "line_dash": "dash"}
            glyphs = {
                "areas": Patches(fill_color="colour", fill_alpha="alpha", line_color=None),
                "strokes": models.MultiLine(**stroke),
                "dots": models.Scatter(
                    fill_color="colour", line_color=None, marker="shape", size=10
                ),
            }
        *_, marks = [plot.add_glyph(self._sources[name], one) for name, one in glyphs.items()]
        if shown.y.label:
            plot.add_tools(models.HoverTool(renderers=[marks], tooltips=tips))
        return plot


def _axis(axis: Axis) -> Any:
    looks: dict[str, Any] = {
        f"{part}_label_{key}": look for part in ("major", "axis") for key, look in _TEXT.items()
    }
    if axis.ticks:
        looks |= {"ticker": list(axis.ticks), "major_label_policy": models.NoOverlap()}
    if axis.names:
        names = {at: models.PlainText(text=name) for at, name in enumerate(axis.names)}
        looks |= {"ticker": list(names), "major_label_overrides": names}
    return (models.LogAxis if axis.log else models.LinearAxis)(
        axis_label=models.PlainText(text=axis.label) if axis.label else None,
        formatter=_ticks(axis),
        major_tick_line_color=None,
        minor_tick_line_color=None,
        **looks,
    )


def _ticks(axis: Axis) -> Any:
    return models.CustomJSTickFormatter(code=_TICK, args={"unit": axis.unit})


def _colour_bar(colours: models.LinearColorMapper, axis: Axis) -> Any:
    return ColorBar(
        color_mapper=colours,
        formatter=_ticks(axis),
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
    areas, strokes, dots = (list[tuple[Any, ...]]() for _ in range(3))
    for x, width, height in shown.bars:
        left, right, top = across * (x - width / 2), across * (x + width / 2), up * height
        areas.append(([left, left, right, right], [0, top, top, 0], _BAR, 1))
    for (_, (x0, y0), (x1, y1), seat), dash in zip(shown.guides, cycle(_DASHES)):
        colour, dash = (_GUIDE, dash) if seat is None else (TEAM_ART[seat].colour, _DASHES[1])
        strokes.append(([across * x0, across * x1], [up * y0, up * y1], colour, 1.5, dash))
    for line, colour, shape, _ in _styled(shown):
        xs = [across * x for x in line.xs]
        ys, lows, highs = (up * np.reshape(line.ys, (-1, 3))).T.tolist()
        if line.joined:
            areas.append((xs + xs[::-1], lows + highs[::-1], colour, 0.2))
            strokes.append((xs, ys, colour, 2.5, _DASHES[0]))
        else:
            whiskers = zip(xs, lows, highs, strict=True)
            strokes += [([x, x], ends, colour, 1, _DASHES[0]) for x, *ends in whiskers]
        marked = [(x, y, colour, shape) for x, y in zip(xs, ys, strict=True) if line.marked]
        dots += marked if line.seat is None else marked[-1:]
    return {
        "areas": _columns("xs ys colour alpha", areas),
        "strokes": _columns("xs ys colour width dash", strokes),
        "dots": _columns("x y colour shape", dots),
    }


def _styled(shown: Chart) -> Iterator[tuple[Line, str, str, str]]:
    """Each line, with its colour, its marker and that marker as a character."""
    for line, look in zip(shown.lines, cycle(_LOOKS)):
        team = None if line.seat is None else TEAM_ART[line.seat]
        yield (line, team.colour, team.shape, "━") if team else (line, *look)


def _columns(names: str, rows: Sequence[Sequence[Any]]) -> dict[str, Any]:
    return {name: [row[at] for row in rows] for at, name in enumerate(names.split())}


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


def key_html(shown: Chart) -> str:
    """What the lines and colours stand for."""
    lines = (
        f'<span><span style="color: {colour}">{glyph if line.marked else "━"}</span> '
        f"{escape(line.label)}</span>"
        for line, colour, _, glyph in _styled(shown)
    )
    guides = (
        f'<span><svg width="28" height="8"><path d="M0 4h28" stroke="{_GUIDE}" stroke-width="2" '
        f'stroke-dasharray="{on} {off}"/></svg> {escape(guide.label)}</span>'
        for guide, (on, off) in zip(shown.guides, cycle(_DASHES))
    )
    heat = f"Colour: {escape(shown.heat.axis.label)}" if shown.heat else ""
    return f'<div class="key" aria-hidden="true">{"".join([*lines, *guides, heat])}</div>'
