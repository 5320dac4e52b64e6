"""What every study looks like: a form, its progress, the result, and what to take away."""

from collections.abc import Mapping, Sequence
from typing import Any

import param
from panel.viewable import Viewable, Viewer

from cranium.agents.lab import Match, Result
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.layout import stack
from cranium.dashboard.components.query import link
from cranium.dashboard.lab.form import Answers, Study
from cranium.dashboard.lab.job import Job
from cranium.dashboard.lab.parts import StudyForm
from cranium.dashboard.lab.reports import ResultView
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError

_STALE = "The scenario has changed since this result. Run it again to catch up."
_HEAVY = "This needs large solves, so it waits for you to press Run."


class Takeaways(Component):
    offer = param.Dict(doc="Files, calls, and how many matches there are.")
    match = param.Dict(doc="The number, players and link of the match that was last asked for.")

    _esm, _importmap = drawn_by("lab/takeaways")
    _stylesheets = styles("components/controls", "components/field", "lab/frame")


class Frame(Viewer):
    """A study runs by itself when it is first opened, and after that when the visitor asks."""

    def __init__(self, lab: Lab, study: Study) -> None:
        super().__init__()
        self._lab, self._study, self.job, self._opened = lab, study, Job(), False
        self._asked = lab.asked
        examples = [
            [words, link("/lab", {**query, "section": lab.section})]
            for words, query in study.examples.items()
        ]
        words = {"question": study.question, "method": study.method, "examples": examples}
        self._form = StudyForm(words=words)
        self._result, self._takeaways = ResultView(), Takeaways(visible=False)
        self._offer(lab.setup)
        for component in self._form, self._takeaways:
            component.on_msg(lambda event: self._heed(event.data))
        self.job.param.watch(self._show_progress, ["running", "done", "status", "problem"])
        self.job.param.watch(self._show_outcome, "outcome")
        lab.follow(self._edited)

    def __panel__(self) -> Viewable:
        return stack(self._form, self._result, self._takeaways, gap="12px")

    def _offer(self, setup: Setup) -> None:
        self._form.fields = [
            field._asdict() | {"value": field.opening(self._asked)}
            for field in self._study.fields(setup)
        ]
        self._show_progress()

    def _edited(self, setup: Setup) -> None:
        self._offer(setup)
        if not self._opened:
            self._opened = True
            self._run({field["key"]: field["value"] for field in self._form.fields}, unasked=True)

    def _heed(self, message: Any) -> None:
        outcome = self.job.outcome
        match message:
            case {"run": dict(values)}:
                self._run(values)
            case "cancel":
                self.job.cancel()
            case {"match": int(number)}:
                self._show_match(number)
            case "use" if outcome and outcome.keepsakes and outcome.keepsakes.scenario:
                self._lab.load(outcome.keepsakes.scenario)

    def _run(self, values: Mapping[str, Any], unasked: bool = False) -> None:
        try:
            order = self._study.order(Answers(self._lab.setup, values))
        except CraniumError as problem:
            self.job.problem = str(problem)
            return
        if unasked and order.heavy:
            self.job.status = _HEAVY
        else:
            self.job.start(order)

    def _show_progress(self, *_: object) -> None:
        job, now, notice = self.job, self._lab.setup, ""
        if job.outcome and not job.running:
            then, kept = job.outcome.order.setup, job.outcome.keepsakes
            if kept and kept.scenario == now.scenario:
                notice = "The fitted teams are now the Lab’s scenario."
            elif (then.scenario, then.agents) != (now.scenario, now.agents):
                notice = _STALE
        keys = "running", "done", "status", "problem"
        self._form.progress = {key: getattr(job, key) for key in keys} | {"notice": notice}

    def _show_outcome(self, event: param.parameterized.Event) -> None:
        _, _, report, kept = event.new
        self._result.draw(report)
        if kept:
            self._takeaways.offer = {
                "files": list(kept.files.items()),
                "note": kept.note,
                "usable": kept.scenario is not None,
                "calls": list(kept.calls.items()),
                "matches": len(self._matches()),
            }
            self._show_match(0)
        self._takeaways.visible = kept is not None

    def _matches(self) -> Sequence[Match]:
        result = self.job.outcome and self.job.outcome.result
        return result.matches if isinstance(result, Result) else []

    def _show_match(self, number: int) -> None:
        if 0 <= number < len(matches := self._matches()):
            scenario, agents, seed, series = matches[number]
            setup = Setup(scenario, tuple(agent.name for agent in agents), seed, series=series)
            seats = (f"{t} as {a}" for t, a in zip(scenario.names, setup.agents, strict=True))
            watch = link("/watch", setup.query)
            self._takeaways.match = {"number": number, "players": ", ".join(seats), "link": watch}
