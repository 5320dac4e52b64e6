"""Choose the scenario, the agents and the seed; save and open a game."""

from collections.abc import Mapping
from typing import Any

from panel.viewable import Viewable, Viewer

from cranium.agents import AGENTS
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.query import preset_of
from cranium.dashboard.components.toolbar import Toolbar
from cranium.dashboard.jobs import off_loop
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.setup import Setup
from cranium.dashboard.watch.state import Watch
from cranium.engine import presets, record

_OWN = "your own"
_REPLACED = "game", "open"  # by a new game


class Settings(Viewer):
    """While a saved game is open it is all that they offer, since nothing else applies to it."""

    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch, self._opening, self._saving = watch, Latest(), Latest()
        self._opened = b""
        self._bar = Toolbar("Settings", self._choose, lambda _: self._saving.start(self._save()))
        self._offer()
        watch.param.watch(self._offer, "setup")

    def __panel__(self) -> Viewable:
        return self._bar

    def follow_new_game(self) -> None:
        self._bar.forget(*_REPLACED)
        self._bar.faults = [fault for fault in self._bar.faults if fault["key"] not in _REPLACED]

    def _offer(self, *_: object) -> None:
        setup = self._watch.setup
        preset = preset_of(setup.scenario) or _OWN
        seats = enumerate(zip(setup.scenario.names, setup.agents, strict=True))
        choices = [
            Field("scenario", "Scenario", preset, presets(), "choice", 160),
            *(Field(str(at), team, one, list(AGENTS), "choice", 150) for at, (team, one) in seats),
            *(Field(key, key.title(), str(n), width=50) for key, n in setup.numbers.items()),
        ]
        file = Field("open", "From a file", "", [".json"], "file", 95, limit=record.MAX_BYTES)
        save = Field("save", "Save", kind="button")
        self._bar.offer([file, save] if setup.saved else [*choices, file, save])

    def _choose(self, chosen: Mapping[str, Any]) -> None:
        query = {key: str(value) for key, value in chosen.items() if key != "open"}
        setup, problems = self._watch.chosen.changed(query)
        agents = (query.get(str(seat), agent) for seat, agent in enumerate(setup.agents))
        setup, more = setup.changed({"agents": ",".join(agents)})
        self._opening.start(self._show(setup, chosen.get("open"), problems + more))

    async def _show(self, setup: Setup, sent: Any, problems: list[str]) -> None:
        watch = self._watch
        watch.chosen = setup
        with typed.noting(problems), typed.about("open"):
            for _, content in typed.files("open", sent, record.MAX_BYTES)[:1]:
                if not watch.setup.saved or content != self._opened:
                    await watch.open(content)
                    self._opened = content
        if not sent or not watch.setup.saved:
            watch.show(setup)
        self._bar.refuse(problems)

    async def _save(self) -> None:
        if game := self._watch.game:
            name = f"cranium-{game.seed}-{game.number}.json"
            self._bar.hand_over(name, await off_loop(lambda _: game.to_json()))
        else:
            self._watch.problems = ["There is no game to save yet."]
