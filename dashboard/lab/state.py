"""The scenario that one visitor is working on, which every section of the Lab shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import param

from cranium.dashboard.lab import editor
from cranium.dashboard.setup import Setup
from cranium.dashboard.words import listed
from cranium.engine import CraniumError, Scenario

SETTLE_SECONDS = 0.4  # long work waits for a slider to come to rest


@dataclass
class _Follower:
    section: str
    callback: Callable[[Setup], None]
    seen: Setup | None = None


class Lab(param.Parameterized):
    setup = param.ClassSelector(
        class_=Setup, default=Setup.of(), instantiate=False, doc="The latest valid one."
    )
    loaded = param.Dict(doc="The last form that did not come from the editor, which it must show.")
    faulty = param.String(doc="The label of a box that is wrong, so that `setup` is not on screen.")
    problems = param.List(item_type=str)
    notice = param.String()
    section = param.String(doc="The one on show.")
    asked = param.Dict({}, doc="Answers for the form of the section that is being built.")
    started = param.Boolean()

    def __init__(self, setup: Setup, **params: Any) -> None:
        form = editor.form_of(setup.scenario, setup.agents)
        super().__init__(setup=setup, loaded=form, **params)
        self.form = form  # what the editor's boxes hold
        self._followers: list[_Follower] = []

    def start(self) -> None:
        """Let the answer and the sections begin their work. Needs a running event loop."""
        self.started = True

    def follow(self, callback: Callable[[Setup], None]) -> None:
        """For a section as it is built: be given each new setup, but only while on show."""
        self._followers.append(_Follower(self.section, callback))
        self._catch_up()

    def edit(self, form: editor.Form) -> None:
        """Take the editor's form. While it is not valid, the last valid setup stands."""
        self.form = form
        try:
            scenario, agents = editor.read(form)
        except editor.BoxError as problem:
            words = f"{problem}. Until it is mended, any results are for the last valid scenario."
            self.param.update(faulty=problem.label, problems=[words], notice="")
        else:
            setup = replace(self.setup, scenario=scenario, agents=agents)
            self.param.update(setup=setup, faulty="", problems=[], notice="")

    def load(self, scenario: Scenario, agents: Sequence[str] = ()) -> None:
        """Put another scenario in the editor."""
        self._load(editor.form_of(scenario, agents or self.setup.agents))

    def use_teams(self, scenario: Scenario) -> None:
        """Put these teams in the editor, and leave the rest of it alone."""
        self._load(editor.with_teams(self.form, scenario))

    def open(self, content: bytes) -> None:
        """Load a scenario file, or say why not."""
        try:
            scenario = Scenario.from_toml(content)
        except CraniumError as problem:
            self._load(self.form)
            self.problems = [f"That file cannot be opened: {problem}", *self.problems]
            return
        self.load(scenario, agents := editor.agents_in(content))
        if not agents:
            seats = (f"{team['name']} as {team['agent']}" for team in self.form["teams"])
            self.notice = f"That file names no agents, so it is played with {listed(seats)}."

    def _load(self, form: editor.Form) -> None:
        self.edit(form)
        self.loaded = {**form, "load": self.loaded.get("load", 0) + 1}  # so that it is a change

    @param.depends("setup", "section", "started", watch=True)
    def _catch_up(self) -> None:
        for follower in self._followers if self.started else ():
            if follower.section == self.section and follower.seen != self.setup:
                follower.seen = self.setup
                follower.callback(self.setup)
