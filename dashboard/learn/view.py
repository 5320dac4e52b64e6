"""A lesson on the screen, and the page around it."""

import json
import secrets
from collections.abc import Mapping
from typing import Any

import param
from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.layout import stack
from cranium.dashboard.learn.state import LearnState
from cranium.dashboard.lessons import STYLES
from cranium.dashboard.lessons.lesson import DEFAULT_PRESET, MAX_TRIALS
from cranium.dashboard.lessons.link import Link
from cranium.engine import Scenario


class LessonPage(Component):
    """The whole lesson. It sends `change`, `run`, `stop` and `download` messages."""

    shown = param.String("{}", doc="`LearnState.shown` as JSON, which Bokeh passes on quickly.")

    _esm, _importmap = drawn_by("learn/page")
    _stylesheets = styles(*STYLES, "learn/page", "learn/paper")


class LearnView(Viewer):
    """The lessons for a preset or any `Scenario`. Keywords are those of the page's address."""

    def __init__(
        self, scenario: Scenario | str = DEFAULT_PRESET, /, seed: int = 0, **query: object
    ) -> None:
        super().__init__()
        self.state = LearnState(Link.of(scenario, seed))
        self.query = {key: str(value) for key, value in query.items()}
        shown = param.bind(lambda now: json.dumps(now, allow_nan=False), self.state.param.shown)
        self._page = LessonPage(shown=shown)
        self._page.on_msg(self._obey)

    def __panel__(self) -> Viewable:
        return self._page

    async def _obey(self, event: Any) -> None:
        match event.data:
            case "ready":
                query, self.query = self.query, {}
                await self.state.change(query)
            case {"change": Mapping() as query}:
                await self.state.change({str(key): str(text) for key, text in query.items()})
            case {"run": int(count)} if 0 < count <= MAX_TRIALS:
                await self.state.run(count)
            case "stop" if not self.state.link.lesson.why_not:
                await self.state.stop()
            case {"download": str(rows)} if not self.state.link.lesson.why_not:
                name, text = await self.state.csv(every_trial=rows == "trials")
                self._page._send_msg({"name": name, "text": text})


def page() -> Viewable:
    view = LearnView(seed=secrets.randbelow(10_000))  # so that neighbours get different trials
    view.query = asked()
    address = Address(query=view.query, visible=False)
    view.state.param.watch(lambda event: address.param.update(query=event.new), "query")
    return stack(view, address)
