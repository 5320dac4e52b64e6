"""A chart of each seat's estimated chance with its band, beside the exact one as a dashed line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import panel as pn
from bokeh.models import ColumnDataSource, NumeralTickFormatter

from cranium.agents import Estimate
from cranium.dashboard.charts import by_column, chart, redraw, ticks
from cranium.engine.drawing.art import TEAM_ART


class Curve(NamedTuple):
    """Estimates at each of `x`, and the exact values if there are any."""

    x: Sequence[float]
    estimates: Sequence[Estimate]
    exact: Sequence[float] = ()


class Curves:
    """`joined` estimates are a line that ends in the seat's shape. Otherwise each is that shape."""

    def __init__(self, height: int, joined: bool = False, **options: Any) -> None:
        self._joined = joined
        self._lines, self._dots = lines, dots = [*map(ColumnDataSource, self._data([]))]
        plot = chart(height, y_range=(-0.03, 1.03), **options)
        plot.yaxis[0].update(
            formatter=NumeralTickFormatter(format="0%"), ticker=[0, 0.25, 0.5, 0.75, 1]
        )
        plot.xaxis[0].update(formatter=ticks())
        plot.patches("band_x", "band_y", source=lines, color="colour", alpha=0.2, line_width=0)
        plot.multi_line(
            "exact_x", "exact", source=lines, color="colour", line_dash="dashed", line_width=1.5
        )
        if joined:
            plot.multi_line("x", "y", source=lines, color="colour", line_width=2.5)
        plot.scatter("x", "y", source=dots, color="colour", marker="shape", size=7 + 5 * joined)
        self.pane = pn.pane.Bokeh(plot, margin=0, sizing_mode="stretch_width")

    def show(self, curves: Sequence[Curve], until: float | None = None) -> None:
        """Curve n is seat n's. `until` moves the end of the x axis."""

        def change() -> None:
            self._lines.data, self._dots.data = self._data(curves)
            if until:
                self.pane.object.x_range.end = until

        redraw(self.pane, change)

    def _data(self, curves: Sequence[Curve]) -> tuple[dict[str, Any], dict[str, Any]]:
        lines, dots = [], list[tuple[Any, ...]]()
        for (across, estimates, exact), art in zip(curves, TEAM_ART, strict=False):
            x, (y, lows, highs) = list(across), zip(*estimates, strict=True)
            band = x + x[::-1], lows + highs[::-1]
            lines.append((x, y, *band, x[: len(exact)], list(exact), art.colour))
            marked = list(zip(x, y, strict=True))[-1 if self._joined else 0 :]
            dots += [(*dot, art.colour, art.shape) for dot in marked]
        return (
            by_column("x y band_x band_y exact_x exact colour", lines),
            by_column("x y colour shape", dots),
        )
