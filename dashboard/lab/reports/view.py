"""Any result, shown."""

from collections.abc import Callable
from html import escape
from typing import Any

from panel.viewable import Viewable, Viewer

from cranium.agents.card import Distilled
from cranium.agents.lab import (
    Comparison,
    Curves,
    RegretByTurn,
    Result,
    Sweep,
    Tournament,
    Training,
    Tuning,
    WinsBySkill,
)
from cranium.agents.skill import Fit
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.layout import card, markup
from cranium.dashboard.components.plot import Plot, key_html
from cranium.dashboard.lab.reports import breakdowns, experiments, skill
from cranium.dashboard.lab.reports.card import CSS, distilled
from cranium.dashboard.lab.reports.parts import Report
from cranium.dashboard.lab.reports.training import trained
from cranium.engine import CraniumError
from cranium.engine.errors import shown

_CSS = read("components/track.css") + read("lab/reports/view.css") + CSS
_REPORTS: dict[type, Callable[[Any], Report]] = {
    Comparison: experiments.comparison,
    Tournament: experiments.tournament,
    Sweep: experiments.sweep,
    Tuning: experiments.tuning,
    Training: trained,
    Curves: experiments.curves,
    RegretByTurn: breakdowns.regret,
    WinsBySkill: breakdowns.skill,
    Fit: lambda found: skill.fitted(skill.Fitted(found)),
    skill.Fitted: skill.fitted,
    Distilled: distilled,
    Report: lambda report: report,
}


def report_of(result: object) -> Report:
    if type(result) not in _REPORTS:
        raise CraniumError(f"expected an experiment’s result, a fit or a card, not {shown(result)}")
    report = _REPORTS[type(result)](result)
    notes = result.notes if isinstance(result, Result) else ()
    return report._replace(summary=" ".join([report.summary, *notes]))


class ResultView(Viewer):
    """What an experiment, `fit` or `distil` returned."""

    def __init__(self, result: object = None, *beneath: Viewable) -> None:
        super().__init__()
        self._above, self._plot, self._below = markup("", _CSS), Plot(), markup("", _CSS)
        self._view = card("Result", self._above, self._plot.pane, self._below, *beneath)
        self.draw(result)

    def __panel__(self) -> Viewable:
        return self._view

    def draw(self, result: object) -> None:
        self._view.visible = result is not None
        if result is not None:
            summary, above, chart, self._below.object = report_of(result)
            key = key_html(chart) if chart else ""
            self._above.object = f'<p class="summary">{escape(summary)}</p>{above}{key}'
            self._plot.draw(chart)
