"""The scenario that one visitor has on the bench, which every section of the Lab shares."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import param

from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError, Scenario, checks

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
    form = param.Dict(doc="What the editor starts again from. Its own edits do not come back.")
    problems = param.List(item_type=str)
    section = param.String(doc="The one on show.")
    asked = param.Dict({}, doc="Answers for the form of the section that is being built.")
    started = param.Boolean()

    def __init__(self, setup: Setup, **params: Any) -> None:
        super().__init__(setup=setup, form=_form(setup, 0), **params)
        self._followers: list[_Follower] = []

    def start(self) -> None:
        """Let the answer and the sections begin their work. Needs a running event loop."""
        self.started = True

    def follow(self, callback: Callable[[Setup], None]) -> None:
        """For a section as it is built: be given each new setup, but only while on show."""
        self._followers.append(_Follower(self.section, callback))
        self._catch_up()

    def load(self, scenario: Scenario, agents: Sequence[str] = ()) -> None:
        """Put another scenario on the bench and in the editor."""
        seated = Setup.of(scenario, tuple(agents) or self.setup.agents)
        setup = replace(seated, seed=self.setup.seed)
        self.param.update(setup=setup, form=_form(setup, self.form["number"] + 1), problems=[])

    def open(self, content: bytes) -> None:
        """Load a scenario file, or say why not."""
        try:
            self.load(Scenario.from_toml(content))
        except CraniumError as problem:
            self.problems = [f"That file cannot be opened: {problem}"]

    def change(self, query: Mapping[str, str]) -> None:
        """Take the good values of `query`, as in the address, and name the bad ones."""
        setup, problems = self.setup.changed(query)
        self.param.update(setup=setup, problems=problems)

    def edit(self, scenario: Any, agents: Any) -> None:
        """Take the editor's form. While it is not valid, the last valid setup stands."""
        try:
            edited = replace(self.setup, scenario=Scenario.from_dict(scenario))
            names = ",".join(map(str, checks.listed("agents", agents)))
        except CraniumError as problem:
            self.problems = [f"{problem}. The results are for the last valid scenario."]
        else:
            setup, problems = edited.changed({"agents": names})
            self.param.update(setup=setup, problems=problems)

    @param.depends("setup", "section", "started", watch=True)
    def _catch_up(self) -> None:
        for follower in self._followers if self.started else ():
            if follower.section == self.section and follower.seen != self.setup:
                follower.seen = self.setup
                follower.callback(self.setup)


def _form(setup: Setup, number: int) -> dict[str, Any]:
    """Plain lists throughout. `number` makes loading the same scenario twice a change."""
    scenario = json.loads(json.dumps(asdict(setup.scenario)))
    return {"scenario": scenario, "agents": list(setup.agents), "number": number}
