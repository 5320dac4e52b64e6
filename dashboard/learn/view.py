"""A lesson on the screen, and the page around it."""

import json
import secrets
from contextlib import suppress
from typing import Any

import msgspec
import param
from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.address import asked
from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.learn.state import Change, LearnState
from cranium.dashboard.lessons import STYLES
from cranium.dashboard.lessons.lesson import DEFAULT_PRESET
from cranium.dashboard.lessons.link import Link
from cranium.engine import Scenario

FIRST_VISIT = {"level": "12"}  # the course begins with its youngest students


class LessonPage(Component):
    """The whole lesson. It sends a `Change`, or asks for a `download`."""

    query = param.Dict(doc="The link to begin with, if the browser holds none.")
    whole_page = param.Boolean(False, doc="Whether the address and the printer are its own.")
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
        self.state.param.watch(self._show, "shown")
        self.page = LessonPage(query={key: str(value) for key, value in query.items()})
        self.page.on_msg(self._obey)

    def __panel__(self) -> Viewable:
        return self.page

    def _show(self, event: Any) -> None:
        shown = json.dumps(event.new, allow_nan=False)
        self.page.param.update(shown=shown, query=event.new["query"])

    async def _obey(self, event: Any) -> None:
        match event.data:
            case {"download": str(rows)} if not self.state.link.lesson.why_not:
                self.page._send_msg(await self.state.csv(every_trial=rows == "trials"))
            case message:
                with suppress(msgspec.ValidationError):  # no page of ours sent it
                    await self.state.obey(msgspec.convert(message, Change))


def page() -> Viewer:
    view = LearnView(seed=(seed := secrets.randbelow(10_000)))  # neighbours get different trials
    view.page.param.update(whole_page=True, query={"seed": str(seed)} | (asked() or FIRST_VISIT))
    return view
