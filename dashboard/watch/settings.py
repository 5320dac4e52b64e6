"""Choose the scenario, the agents and the seed; save and open a game."""

from typing import Any

from panel.viewable import Viewable, Viewer

from cranium.agents import AGENTS
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.query import preset_of
from cranium.dashboard.components.toolbar import Toolbar
from cranium.dashboard.jobs import Latest, off_loop
from cranium.dashboard.watch.state import Watch
from cranium.engine import presets, record

_OWN = "your own"


class Settings(Viewer):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch, self._bar, self._filing = watch, Toolbar(self._heed), Latest()
        self._offer()
        watch.param.watch(self._offer, "setup")

    def __panel__(self) -> Viewable:
        return self._bar

    def _offer(self, *_: object) -> None:
        setup = self._watch.setup
        preset = preset_of(setup.scenario) or _OWN
        scenarios = list(dict.fromkeys([*presets(), preset]))
        seats = (
            Field(str(seat), team, agent, list(dict.fromkeys([*AGENTS, agent])), "choice", 150)
            for seat, (team, agent) in enumerate(
                zip(setup.scenario.names, setup.agents, strict=True)
            )
        )
        self._bar.offer(
            [
                Field("scenario", "Scenario", preset, scenarios, "choice", 160),
                *seats,
                *(Field(key, key.title(), str(n), width=50) for key, n in setup.numbers.items()),
                Field("save", "Save", kind="button"),
                Field("open", "Open", options=[".json"], kind="open", limit=record.MAX_BYTES),
            ]
        )

    def _heed(self, key: str, value: Any) -> None:
        watch = self._watch
        seats = {str(seat): agent for seat, agent in enumerate(watch.setup.agents)}
        if key == "save":
            self._filing.start(self._save())
        elif key == "open":
            problems: list[str] = []
            with typed.noting(problems):
                self._filing.start(watch.open(typed.uploaded(value)))
            watch.problems = problems
        elif key in seats:
            watch.change({"agents": ",".join((seats | {key: str(value)}).values())})
        elif value != _OWN:
            watch.change({key: str(value)})

    async def _save(self) -> None:
        if game := self._watch.game:
            name = f"cranium-{game.seed}-{game.number}.json"
            self._bar.hand_over(name, await off_loop(lambda _: game.to_json()))
        else:
            self._watch.problems = ["There is no game to save yet."]
