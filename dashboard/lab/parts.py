"""The Lab's own components. Plain controls keep sixty sliders quick to load and to move."""

from typing import Any

import param

from cranium.agents import AGENTS
from cranium.dashboard import typed
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.query import link, preset_of
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import DEFAULT_AGENT
from cranium.engine import CraniumError, Scenario, presets
from cranium.engine.parts import MAX_NAME
from cranium.engine.rules import MAX_LIGHTS, MAX_SPACES, MAX_TEAMS
from cranium.engine.scenario import MAX_BYTES


class ScenarioEditor(Component):
    """Edits its own copy of `form`, and sends all of it at every change."""

    form = param.Dict()
    offer = param.Dict(doc="The presets, the agents and the limits.")
    current = param.Dict(doc="The valid scenario as a preset's name, a file and a link.")

    _esm, _importmap = drawn_by("lab/editor")
    _stylesheets = styles("components/controls", "lab/editor")

    def __init__(self, lab: Lab) -> None:
        offer = {
            "presets": presets(),
            "agents": [[name, agent.summary] for name, agent in AGENTS.items()],
            "agent": DEFAULT_AGENT,
            "most": {
                "teams": MAX_TEAMS,
                "spaces": MAX_SPACES,
                "lights": MAX_LIGHTS,
                "name": MAX_NAME,
                "bytes": MAX_BYTES,
            },
        }
        current = param.bind(
            lambda setup: {
                "preset": preset_of(setup.scenario) or "",
                "toml": setup.scenario.to_toml(),
                "watch": link("/watch", setup.query),
            },
            lab.param.setup,
        )
        super().__init__(form=lab.param.form, offer=offer, current=current)
        self._lab = lab

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"scenario": scenario, "agents": agents}:
                self._lab.edit(scenario, agents)
            case {"preset": name} if name in presets():
                self._lab.load(Scenario.load(name))
            case {"file": content}:
                try:
                    self._lab.open(typed.uploaded(content))
                except CraniumError as problem:
                    self._lab.problems = [str(problem)]


class AnswerBar(Component):
    reading = param.Dict(doc="See `answer.Reading`.")
    stale = param.Boolean()

    _esm, _importmap = drawn_by("lab/answer")
    _stylesheets = styles("lab/answer")


class StudyForm(Component):
    """Sends all its answers with Run, so that none can arrive late."""

    words = param.Dict()
    fields = param.List()
    progress = param.Dict(doc="`running`, `done`, `status`, `problem` and `notice`.")

    _esm, _importmap = drawn_by("lab/form")
    _stylesheets = styles("components/controls", "components/field", "lab/frame")


class SectionTabs(Component):
    labels = param.List(item_type=str)
    value = param.String()

    _esm, _importmap = drawn_by("lab/tabs")
    _stylesheets = styles("lab/tabs")
