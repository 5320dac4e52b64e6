"""A chart drawn for print. matplotlib is slow to import, so only `Chart.plot` imports this."""

import base64
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from io import BytesIO
from itertools import cycle
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.figure
import numpy as np
from fontTools import subset, ttLib
from matplotlib import colors, font_manager, style, ticker
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from cranium.engine.drawing.chart import Axis, Chart, Heat, Line
from cranium.engine.estimate import Estimate

_WIDTH, _HEIGHT, _ROW = 4.6, 2.8, 0.3  # inches, inside the axes. The words are added around them
_FONT, _GREY = "DejaVu Sans", "#666666"  # the font comes with matplotlib
# For the scripts that it lacks, as Windows, macOS and Linux have them.
_SPARE_FONTS = {"Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Arial Unicode MS"}
_SPARE_FONTS |= {"Noto Sans CJK JP", "WenQuanYi Zen Hei"}
_STYLE = {
    "font.family": [_FONT, *sorted(_SPARE_FONTS.intersection(font_manager.get_font_names()))],
    "font.size": 9,
    "text.parse_math": False,  # a team may be called $5 or $10
    "pdf.fonttype": 42,  # TrueType: journals refuse Type 3
    "svg.fonttype": "none",  # text, not outlines
    "svg.hashsalt": "cranium",  # or else its ids are random
    "savefig.bbox": "tight",
    "savefig.dpi": 300,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 4.5,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
# Colour is never the only difference between two lines.
_LOOKS = (
    ("#4b2a9d", "o", "-"),
    ("#d55e00", "s", (0, (5, 1.5))),
    ("#0089a3", "^", (0, (1, 1))),
    ("#c2408a", "D", (0, (5, 1.5, 1, 1.5))),
    ("#4f7d00", "v", (0, (9, 2))),
    ("#222222", "X", (0, (3, 1, 1, 1, 1, 1))),
    ("#a07800", "P", (0, (2.5, 2.5))),
)
_GUIDE_DASHES = "-", (0, (6, 3)), (0, (1, 2)), (0, (6, 2, 1, 2))
_styling = threading.RLock()  # matplotlib has one style for all threads


class Figure(matplotlib.figure.Figure):
    """However it is saved, the same figure gives the same bytes, with its font inside."""

    def savefig(self, fname: Any, **options: Any) -> None:
        named = not hasattr(fname, "write")
        form = options.pop("format", None) or (named and Path(fname).suffix[1:].lower()) or "png"
        (Path(fname).write_bytes if named else fname.write)(self.to_bytes(form, **options))

    def to_bytes(self, form: str, **options: Any) -> bytes:
        with _styled():
            options = {"format": form, "metadata": _UNDATED.get(form)} | options
            super().savefig(file := BytesIO(), **options)
            return _with_font(file.getvalue()) if form == "svg" else file.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """JupyterLab shows no SVG in a notebook that somebody else has run."""
        png = self.to_bytes("png", dpi=180)
        return png, {"width": int.from_bytes(png[16:20]) * 3 // 5}  # more dots than pixels


def draw(chart: Chart) -> Figure:
    with _styled():
        names = tuple(fill(name, 40) for name in chart.x.names)  # an agent's has its settings
        tallest = max((name.count("\n") for name in names), default=0)
        rows = len(names) * (1 + max(0.2 * (len(chart.lines) - 1), 0.5 * tallest))
        figure = Figure((0.75 * _WIDTH, _ROW * (rows + 1)) if rows else (_WIDTH, _HEIGHT))
        axes = figure.add_axes((0, 0, 1, 1))
        if chart.heat:
            _heat(axes, chart.heat)
        else:
            _key(axes, chart, [*_lines(axes, chart), *_guides(axes, chart)])
        counts = bool(chart.lines) and not any(x % 1 for line in chart.lines for x in line.xs)
        _axis(axes, "y" if rows else "x", chart.x._replace(names=names), whole=counts)
        _axis(axes, "x" if rows else "y", chart.y)
        return figure


@contextmanager
def _styled() -> Iterator[None]:
    with _styling, style.context(["default", _STYLE]):
        yield


def _lines(axes: Axes, chart: Chart) -> Iterator[tuple[Any, str]]:
    """Draws them, and gives each with its label. Named things go down the side, to be read."""
    across, up, sideways = chart.x.scale, chart.y.scale, bool(chart.x.names)
    axes.grid(axis="x" if sideways else "both")
    for row in range(1, len(chart.x.names) * (len(chart.lines) > 1), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", zorder=0)
    if chart.bars:
        x, width, height = np.transpose(chart.bars)
        axes.bar(across * x, up * height, across * width, color="#cfc6e8")
    for at, (line, (colour, marker, dashes)) in enumerate(zip(chart.lines, cycle(_LOOKS))):
        xs = across * np.array(line.xs, float)
        ys, lows, highs = up * np.reshape(line.ys, (-1, 3)).T
        look: dict[str, Any] = {"color": colour, "marker": marker if line.marked else ""}
        look |= {"linestyle": dashes if line.joined else ""}
        if sideways:
            xs += 0.7 * ((at + 0.5) / len(chart.lines) - 0.5)
            axes.hlines(xs, lows, highs, colour, linewidth=1)
            if len(chart.lines) == 1:
                _values(axes, line, chart.y)
        elif line.joined:
            axes.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
        else:
            axes.vlines(xs, lows, highs, colour, linewidth=0.8)
        yield axes.plot(*((ys, xs) if sideways else (xs, ys)), **look)[0], line.label


def _values(axes: Axes, line: Line, axis: Axis) -> None:
    """In the margin: an interval is often narrower than its dot."""
    for row, found in zip(line.xs, line.ys, strict=True):
        words = f"{axis.scale * found.value:z.4g}{axis.unit}"
        words = found.rounded(axis.unit, axis.scale) if _unsure(found) else words
        where = axes.get_yaxis_transform()
        axes.text(1.03, row, words.replace("-", "−"), transform=where, va="center")


def _guides(axes: Axes, chart: Chart) -> Iterator[tuple[Any, str]]:
    for guide, dashes in zip(chart.guides, cycle(_GUIDE_DASHES)):
        ends = np.multiply([guide.start, guide.end], [chart.x.scale, chart.y.scale]).T
        ends = ends[::-1] if chart.x.names else ends
        yield axes.plot(*ends, color=_GREY, lw=0.8, linestyle=dashes, zorder=1.8)[0], guide.label


def _key(axes: Axes, chart: Chart, drawn: list[tuple[Any, str]]) -> None:
    entries = [(mark, fill(label, 64)) for mark, label in drawn if label]
    if unsure := [line for line in chart.lines if any(map(_unsure, line.ys))]:
        upright = Line2D([], [], color=_GREY, linestyle="", marker="|", markersize=9)
        whisker = Line2D([], [], color=_GREY, lw=1, marker="o") if chart.x.names else upright
        band = Patch(color=_GREY, alpha=0.25, linewidth=0)
        entries.append((band if unsure[0].joined else whisker, "95% interval"))
    if entries:
        marks, labels = zip(*entries, strict=True)
        letters = [len(label) + 7 for label in labels]  # a mark is as wide as seven
        columns = len(labels) if sum(letters) <= 72 else max(1, 78 // max(letters))
        place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0}
        axes.legend(marks, labels, ncols=columns, columnspacing=1.2, handlelength=2.6, **place)


def _unsure(found: Estimate) -> bool:
    return found.low < found.high


def _heat(axes: Axes, heat: Heat) -> None:
    """Labelled contours tell in grey what the two sides of 0 tell in colour."""
    cells = np.full((len(heat.xs), len(heat.ys)), np.nan)
    cells.flat[: len(heat.values)] = heat.axis.scale * np.array(heat.values)
    (xs, columns), (ys, rows) = (np.unique(v, return_index=True) for v in (heat.xs, heat.ys))
    cells = cells[np.ix_(columns, rows)].T
    low, high = np.nanmin(cells), np.nanmax(cells)
    look: dict[str, Any] = {"cmap": "PuOr", "norm": colors.CenteredNorm()} if low < 0 < high else {}
    mesh = axes.pcolormesh(_edges(xs), _edges(ys), cells, rasterized=cells.size > 400, **look)
    if min(cells.shape) > 1 and low < high:
        lines = axes.contour(xs, ys, cells, 6, colors="black", linewidths=0.6)
        for label in axes.clabel(lines, fmt=_number, fontsize=7):
            label.set(bbox={"color": "white", "pad": 0.8, "lw": 0}, rotation=0, clip_on=False)
    bar = axes.figure.colorbar(mesh, axes.inset_axes((1.04, 0, 0.04, 1)))
    bar.set_label(_title(heat.axis))
    bar.formatter = ticker.FuncFormatter(_number)


def _edges(steps: Any) -> Any:
    """Half-way between the values, so that an axis ends at its first and last."""
    if len(steps) == 1:
        return steps + np.array([-0.5, 0.5])
    return np.array([steps[0], *(steps[1:] + steps[:-1]) / 2, steps[-1]])


def _axis(axes: Axes, name: str, axis: Axis, whole: bool = False) -> None:
    side = axes.xaxis if name == "x" else axes.yaxis
    axes.set(**{f"{name}label": _title(axis), f"{name}scale": "log" if axis.log else "linear"})
    side.set_major_formatter(_number)
    side.set_minor_locator(ticker.NullLocator())
    if axis.span:
        axes.set(**{f"{name}lim": axis.span[::-1] if axis.names else axis.span})
    low, high = sorted(side.get_view_interval())
    if axis.names:
        side.set_ticks(range(len(axis.names)), axis.names)
        side.set_tick_params(length=0)
    elif len(ticks := [tick for tick in axis.ticks if low <= tick <= high]) > 0:
        side.set_ticks(ticks[:: -(-sum(len(_number(tick)) + 2 for tick in ticks) // 56)])
    elif not axis.log:
        side.set_major_locator(ticker.MaxNLocator(7, steps=[1, 2, 5, 10], integer=whole))


def _title(axis: Axis) -> str:
    return f"{axis.label} ({axis.unit})" if axis.unit else axis.label


def _number(value: float, _: object = None) -> str:
    for size, letter in (1e9, "B"), (1e6, "M"), (1e3, "K"):
        if value >= max(size, 1e5):
            return f"{value / size:g}{letter}"
    return f"{round(value, 12):z,g}".replace("-", "−")


def _with_font(svg: bytes) -> bytes:
    """matplotlib's SVG only names its font. This adds the letters that it uses."""
    font = ttLib.TTFont(font_manager.findfont(_FONT), recalcTimestamp=False)
    options = subset.Options(hinting=False, drop_tables=["FFTM", "MATH"], name_IDs=[0, 1, 2])
    letters = subset.Subsetter(options)
    letters.populate(text=unescape("".join(re.findall(">([^<]+)</text>", svg.decode()))))
    letters.subset(font)
    font.save(file := BytesIO())
    source = b"url(data:font/ttf;base64,%s)" % base64.b64encode(file.getvalue())
    face = b"@font-face{font-family:'%s';src:%s}" % (_FONT.encode(), source)
    return svg.replace(b"</style>", face + b"</style>", 1)
