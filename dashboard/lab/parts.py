"""The Lab's own components. Plain controls keep sixty sliders quick to load and to move."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
import param
from panel.viewable import Child

from cranium.agents import AGENTS
from cranium.dashboard import typed
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.field import Field, fault
from cranium.dashboard.components.query import link, preset_of
from cranium.dashboard.lab import editor
from cranium.dashboard.lab.form import Answers
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import DEFAULT_AGENT, Setup
from cranium.engine import Scenario, presets
from cranium.engine.parts import MAX_NAME
from cranium.engine.rules import MAX_TEAMS
from cranium.engine.scenario import MAX_BYTES


class LabPage(Component):
    """The editor, the answer and the sections' tabs. Each edit sends the whole form."""

    offer = param.Dict(doc="The editor's boxes, presets, agents and limits, and the tabs.")
    loaded = param.Dict(doc="See `Lab.loaded`.")
    heard = param.Integer(doc="The number of the latest form from the browser.")
    checked = param.Dict(doc="What came of it.")
    reading = param.Dict(doc="See `answer.Reading`.")
    stale = param.Boolean()
    sections = Child()

    _esm, _importmap = drawn_by("lab/page")
    _stylesheets = styles("components/controls", "lab/page", "lab/editor", "lab/answer")

    def __init__(
        self, lab: Lab, tabs: dict[str, Any], show: Callable[[str], None], **params: Any
    ) -> None:
        self._lab, self._show = lab, show
        offer = _offer() | tabs | {"agents": [[n, agent.summary] for n, agent in AGENTS.items()]}
        super().__init__(offer=offer, loaded=lab.param.loaded, checked=self._checked(), **params)
        lab.param.watch(
            lambda *_: self.param.update(checked=self._checked()),
            ["setup", "problems", "notice"],
        )

    def _checked(self) -> dict[str, Any]:
        lab = self._lab
        return {
            **{key: getattr(lab, key) for key in ("faulty", "problems", "notice")},
            "preset": preset_of(lab.setup.scenario) or "",
            "toml": editor.as_file(lab.setup),
            "watch": link("/watch", lab.setup.query),
        }

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"section": str(label)}:
                self._show(label)
            case {"form": {"number": int(number), **given}}:
                if (form := msgspec.convert(given, editor.Form)) != self._lab.form:
                    self._lab.edit(form)
                if "file" in given:
                    self._lab.open(typed.uploaded(given["file"]))
                self.heard = number


@cache
def _offer() -> dict[str, Any]:
    groups = {"spaces": [editor.SPACES], "wild": [editor.WILD], "weights": editor.WEIGHTS}
    groups |= {"shares": editor.SHARES, "population": editor.POPULATION, "rates": editor.RATES}
    groups |= {"house": [editor.NEEDS, editor.CORRELATION], "own": editor.OWN_POPULATION}
    return {
        "switches": list(editor.SWITCHES.values()),
        "boxes": {name: [box._asdict() for box in boxes] for name, boxes in groups.items()},
        "presets": {name: editor.form_of(Scenario.load(name)) for name in presets()},
        "agent": DEFAULT_AGENT,
        "most": {"teams": MAX_TEAMS, "name": MAX_NAME, "bytes": MAX_BYTES},
    }


class StudyForm(Component):
    """Sends all its answers with Run, so that none can arrive late.

    `run` is also told whether nobody pressed it: a form that is new to the server sends itself.
    """

    words = param.Dict()
    fields = param.List()
    asked = param.Dict(doc="Answers from the page's address.")
    heard = param.Integer(-1, doc="How often Run had been pressed when the form last came.")
    blocked = param.String(doc="See `Lab.faulty`.")
    progress = param.Dict({})

    _esm, _importmap = drawn_by("lab/form")
    _stylesheets = styles("components/controls", "components/field", "lab/study")

    def __init__(
        self,
        lab: Lab,
        fields: Callable[[Setup], list[Field]],
        run: Callable[[Answers, bool], None],
        cancel: Callable[[], None],
        **words: Any,
    ) -> None:
        self._lab, self._fields_for, self._run, self._cancel = lab, fields, run, cancel
        keys = {field.key for field in fields(lab.setup) if field.kind != "files"}
        asked = {key: text for key, text in lab.asked.items() if key in keys}
        super().__init__(words=words, asked=asked, blocked=lab.param.faulty)
        self._offer(lab.setup)
        lab.follow(self._offer)

    def report(self, problem: str = "", **progress: Any) -> None:
        """With any of `running`, `done`, `status` and `notice`."""
        blamed = fault(problem, (Field(**given) for given in self.fields))
        self.progress = progress | {"fault": blamed}

    def _offer(self, setup: Setup) -> None:
        self.fields = [field._asdict() for field in self._fields_for(setup)]

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"run": dict(values), "presses": int(presses), "unasked": bool(unasked)}:
                self.heard = presses
                if not self.blocked:
                    self._run(Answers(self._lab.setup, values), unasked)
            case "cancel":
                self._cancel()
