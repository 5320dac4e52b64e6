"""The Lab: an editor, the answer that follows it, and sections that are built when first opened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from cranium.dashboard import typed
from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.layout import markup, problems_html, stack
from cranium.dashboard.lab.answer import Answer
from cranium.dashboard.lab.frame import Frame
from cranium.dashboard.lab.parts import AnswerBar, ScenarioEditor, SectionTabs
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import DEFAULT_PRESET, Setup
from cranium.engine import Scenario

# A section is a module of this folder, with a `STUDY` or a `section(lab)`.
SECTIONS = {
    "Self-play": "selfplay_view",
    "Best choices": "maps_view",
    "Compare": "studies.compare",
    "Tournament": "studies.tournament",
    "Sweep": "studies.sweep",
    "Tune": "studies.tune",
    "Learning": "studies.learning",
    "Fit": "studies.fit",
    "Strategy card": "studies.card",
}

_FIRST = next(iter(SECTIONS))
_BENCH = read("lab/bench.css")


class LabView(Viewer):
    """The Lab on a preset or any `Scenario`. The edited one is `view.lab.setup.scenario`.

    `answers` fill in the form of the `section` that it opens on.
    """

    def __init__(
        self,
        source: Setup | Scenario | str = DEFAULT_PRESET,
        agents: str | Sequence[str] = (),
        section: str = _FIRST,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        section = typed.named("section", section, SECTIONS)
        setup = source if isinstance(source, Setup) else Setup.of(source, agents)
        self.lab = lab = Lab(setup, asked=dict(answers or {}))
        self._answer, self._sections = Answer(lab), stack()
        self._built: dict[str, Viewable] = {}
        self._tabs = SectionTabs(labels=list(SECTIONS))
        self._tabs.param.watch(self._open, "value")
        self._tabs.value = section
        lab.asked = {}
        pn.state.onload(lab.start)

    def __panel__(self) -> Viewable:
        problems, answer = self.lab.param.problems, self._answer.param
        regions = {
            "answer": stack(
                AnswerBar(reading=answer.reading, stale=answer.stale),
                markup(param.bind(problems_html, problems), visible=param.bind(bool, problems)),
                gap="6px",
            ),
            "editor": stack(ScenarioEditor(self.lab)),
            "sections": stack(self._tabs, self._sections, gap="12px"),
        }
        for name, region in regions.items():
            region.css_classes = [name]
        bench = stack(*regions.values(), gap="10px 14px")
        bench.stylesheets = [*bench.stylesheets, _BENCH]
        return bench

    def _open(self, event: param.parameterized.Event) -> None:
        if (label := event.new) not in SECTIONS:
            return
        self.lab.section = label
        if label not in self._built:
            module = import_module(f"cranium.dashboard.lab.{SECTIONS[label]}")
            study = getattr(module, "STUDY", None)
            built = Frame(self.lab, study) if study else module.section(self.lab)
            self._built[label] = stack(built)
            self._sections.append(self._built[label])
        for other, view in self._built.items():
            view.visible = other == label


def page() -> Viewable:
    given = asked()
    setup, problems = Setup.of().changed(given)
    section = _FIRST
    with typed.noting(problems):
        section = typed.named("section", given.get("section", _FIRST), SECTIONS)
    view = LabView(replace(setup, number=0, series=1), section=section, answers=given)
    view.lab.problems = problems
    query = param.bind(_query, view.lab.param.setup, view.lab.param.section)
    return stack(view, Address(query=query, visible=False))


def _query(setup: Setup, section: str) -> dict[str, str]:
    return setup.query | ({} if section == _FIRST else {"section": section})
