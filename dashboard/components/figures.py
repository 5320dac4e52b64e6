"""Buttons that download charts as figures for print."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import param

from cranium.dashboard import jobs
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.jobs.latest import Latest
from cranium.engine.drawing.chart import Chart, format_of


class Figures(Component):
    """A figure is drawn when it is asked for, in a worker: matplotlib would hold up every page."""

    files = param.List(doc="Their names.")

    _esm, _importmap = drawn_by("components/figures")
    _stylesheets = styles("components/controls", "components/field")

    def __init__(self) -> None:
        super().__init__()
        self._charts, self._drawing = dict[str, Chart](), defaultdict[str, Latest](Latest)

    def offer(self, charts: Mapping[str, Chart | None]) -> None:
        """By the name that their files are to have."""
        self._charts = {
            f"{name}.{ending}": chart
            for name, chart in charts.items()
            for ending in ("svg", "pdf")
            if chart
        }
        self.files = list(self._charts)

    def _handle_msg(self, name: Any) -> None:
        if isinstance(name, str) and name in self._charts and not self._drawing[name].busy:
            self._drawing[name].start(self._send(name, self._charts[name]))

    async def _send(self, name: str, chart: Chart) -> None:
        content = await jobs.run(lambda *_: chart.plot().to_bytes(format_of(name)), jobs.PAGE)
        self._send_msg({"name": name, "base64": b64encode(content).decode()})
