"""The Lab: an editor, the answer that follows it, and sections that are built when first opened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from cranium.dashboard import typed
from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.layout import stack
from cranium.dashboard.lab.answer import Answer
from cranium.dashboard.lab.parts import LabPage
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.lab.study_view import StudySection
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
    "Train": "studies.train",
    "Learning": "studies.learning",
    "Regret": "studies.regret",
    "Skill": "studies.skill",
    "Fit": "studies.fit",
    "Strategy card": "studies.card",
}

_FIRST = next(iter(SECTIONS))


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
        self.lab = lab = Lab(setup, section=section)
        self._asked, self._built = {section: dict(answers or {})}, dict[str, Viewable]()
        self._answer, self._sections = Answer(lab), stack()
        self._page = LabPage(
            lab,
            {"labels": list(SECTIONS), "section": section},
            self._open,
            reading=self._answer.param.reading,
            stale=self._answer.param.stale,
            sections=self._sections,
        )
        pn.state.onload(lab.start)

    def __panel__(self) -> Viewable:
        return self._page

    def _open(self, label: str) -> None:
        if label not in SECTIONS:
            return
        self.lab.param.update(section=label, asked=self._asked.get(label, {}))
        if label not in self._built:
            module = import_module(f"cranium.dashboard.lab.{SECTIONS[label]}")
            study = getattr(module, "STUDY", None)
            built = StudySection(self.lab, study) if study else module.section(self.lab)
            self._built[label] = built.__panel__()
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
