"""What every study looks like: a form, its progress, the result, and what to take away."""

from typing import Any

import param
from panel.viewable import Viewable, Viewer

from cranium.agents.lab import Comparison, Curves, Result, Sweep, Tournament, Training, Tuning
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.figures import Figures
from cranium.dashboard.components.layout import stack
from cranium.dashboard.components.query import link
from cranium.dashboard.lab.form import Answers, Study
from cranium.dashboard.lab.job import Job, StudyRun
from cranium.dashboard.lab.parts import StudyForm
from cranium.dashboard.lab.reports import ResultView
from cranium.dashboard.lab.reports.skill import Fitted
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError
from cranium.engine.drawing.chart import Chart, Plottable

_STALE = "The scenario has changed since this result. Run it again to catch up."
_EARLIER = "The result below, and its files, are from an earlier run."
_FAILED = "The result below is only as far as this run got."
_HEAVY = "This needs large solves, so it waits for you to press Run."


class TakeawaysCard(Component):
    title = param.String()
    offer = param.Dict(doc="Files, calls, and how many matches there are.")
    match = param.Dict(doc="The number, players, games and link of the match last asked for.")
    earlier = param.Boolean(doc="Whether another run has been asked for since.")

    _esm, _importmap = drawn_by("lab/takeaways")
    _stylesheets = styles("components/controls", "components/field", "lab/study")


class StudySection(Viewer):
    """A study runs by itself when it is first opened, and after that when the visitor asks."""

    def __init__(self, lab: Lab, study: Study) -> None:
        super().__init__()
        self._lab, self._study, self.job = lab, study, Job()
        self._latest: StudyRun | None = None  # that was asked for, unless it was refused
        examples = [
            [words, link("/lab", {**query, "section": lab.section})]
            for words, query in study.examples.items()
        ]
        words = {"question": study.question, "method": study.method, "examples": examples}
        self._form = StudyForm(lab, study.fields, self._run, self.job.cancel, **words)
        self._figures, self._takeaways = Figures(), TakeawaysCard(title=lab.section)
        self._result = ResultView(None, self._figures)
        self._takeaways.on_msg(lambda event: self._heed(event.data))
        self.job.param.watch(self._show_outcome, "outcome")
        self.job.param.watch(self._show_progress, ["running", "done", "status", "problem"])
        self._show_progress()
        lab.follow(self._show_progress)

    def __panel__(self) -> Viewable:
        return stack(self._form, self._result, self._takeaways, gap="12px")

    def _heed(self, message: Any) -> None:
        outcome = self.job.outcome
        match message:
            case {"match": int(number)}:
                self._show_match(number)
            case "use" if outcome and outcome.takeaways and outcome.takeaways.scenario:
                self._lab.use_teams(outcome.takeaways.scenario)

    def _run(self, answers: Answers, unasked: bool) -> None:
        try:
            run = self._study.prepare(answers)
        except CraniumError as problem:
            self._latest = self._latest if self.job.running else None
            self.job.param.update(problem=str(problem), status="")
            return
        if unasked and run.heavy:
            self.job.status = _HEAVY
        else:
            self._latest = run
            self.job.start(run)

    def _show_progress(self, *_: object) -> None:
        job, now, notice = self.job, self._lab.setup, ""
        if job.outcome:
            then, kept = job.outcome.run.setup, job.outcome.takeaways
            if job.outcome.run is not self._latest:
                notice = _EARLIER
            elif not kept:
                notice = "" if job.running else _FAILED
            elif kept.scenario and kept.scenario.teams == now.scenario.teams:
                notice = "The fitted teams are now the Lab’s scenario."
            elif (then.scenario, then.agents) != (now.scenario, now.agents):
                notice = _STALE
        self._takeaways.earlier = notice == _EARLIER
        self._form.report(
            job.problem, running=job.running, done=job.done, status=job.status, notice=notice
        )

    def _show_outcome(self, event: param.parameterized.Event) -> None:
        _, result, report, kept = event.new
        self._result.draw(report)
        self._figures.offer(_charts(result, report.chart) if kept else {})
        self._show_match(0)
        self._takeaways.offer = kept and {
            "files": list(kept.files.items()),
            "note": kept.note,
            "links": list(kept.links.items()),
            "usable": kept.scenario is not None,
            "calls": list(kept.calls.items()),
            "matches": _matches_played(result),
        }
        self._show_progress()

    def _show_match(self, number: int) -> None:
        result: Any = (outcome := self.job.outcome) and outcome.takeaways and outcome.result
        if 0 <= number < _matches_played(result):
            scenario, agents, seed, series = result.matches[number]
            setup = Setup(scenario, tuple(agent.name for agent in agents), seed, series=series)
            seats = (f"{t} as {a}" for t, a in zip(scenario.names, setup.agents, strict=True))
            self._takeaways.match = {
                "number": number,
                "players": ", ".join(seats),
                "games": _games_in(result, number),
                "link": link("/watch", setup.query),
            }


def _charts(result: object, drawn: Chart | None) -> dict[str, Chart | None]:
    if isinstance(result, Fitted):
        tested = result.calibration
        return {"rates": result.fit.chart(), "calibration": tested.chart() if tested else None}
    return {"figure": result.chart() if isinstance(result, Plottable) else drawn}


def _matches_played(result: object) -> int:
    """A run that was cancelled has not played them all."""
    match result:
        case Tournament(wins=played) | Sweep(points=played) | Curves(curves=played):
            return len(played)
        case Training():  # its matches are only its rounds' tests, and it has a link of its own
            return 0
    return len(result.matches) if isinstance(result, Result) else 0


def _games_in(result: Result, match: int) -> int:
    """A comparison stops as soon as it can tell, and the retest after a search is one."""
    if isinstance(result, Tuning) and result.retest and match >= len(result.trials):
        return result.retest.games
    return result.games if isinstance(result, Comparison) else result.manifest["settings"]["games"]
