"""The component that joins a desk to its page in the browser."""

import asyncio
import json
from typing import Any
from weakref import WeakSet

import panel as pn
from bokeh.server.contexts import BokehSessionContext

from cranium.dashboard.components.assets import GAME_STYLES, Component
from cranium.dashboard.jobs import Latest, off_loop
from cranium.dashboard.match.desk import Advice, Desk, Reply
from cranium.engine import CraniumError

STYLES = (*GAME_STYLES, "match/parts", "match/arena")

_HEAD_START_SECONDS = 0.06  # for a scene to be sent and drawn, before advice takes the processor
_LOOK_SECONDS = 0.25  # the wall clock can jump, as when a laptop wakes


class Console(Component):
    """It has no parameters: all is said in messages, each whole and in its order."""

    def __init__(self, desk: Desk[Any], **params: Any) -> None:
        super().__init__(**params)
        self._desk, self._turn = desk, asyncio.Lock()
        self._alarm, self._advising = Latest(), Latest()
        self._tasks: set[asyncio.Task[None]] = set()
        _open.add(self)
        visit = pn.state.curdoc and pn.state.curdoc.session_context
        if isinstance(visit, BokehSessionContext):
            desk.address = visit.request.remote_ip if visit.request else None
            pn.state.on_session_destroyed(lambda _: _open.discard(self))

    def _handle_msg(self, data: Any) -> None:
        task = asyncio.create_task(self._answer(data))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, message: Any) -> None:
        async with self._turn:  # one at a time, in the order in which they came
            try:
                reply = await off_loop(lambda _: self._desk.handle(message))
            except CraniumError as problem:
                self._tell(problem=str(problem))
            else:
                self._show(reply)

    def _show(self, reply: Reply) -> None:
        self._tell(screen=reply.screen, download=reply.download and reply.download._asdict())
        self._alarm.start(self._wake_at(reply.due))
        if reply.advice:
            self._advising.start(self._advise(reply.advice, reply.screen["scene"]))
        for other in _open if reply.changed else ():
            if other is not self and other._desk.key == self._desk.key:
                other._handle_msg({"do": "look"})

    async def _wake_at(self, due: float | None) -> None:
        if due is not None:
            while (left := due - self._desk.now()) > 0:
                await asyncio.sleep(min(left, _LOOK_SECONDS))
            self._handle_msg({"do": "look"})

    async def _advise(self, advice: Advice, scene: dict[str, Any]) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        self._tell(advice={"key": scene["key"], "step": scene["step"]} | await off_loop(advice))

    def _tell(self, **news: Any) -> None:
        self._send_msg(json.dumps(news, separators=(",", ":")))  # quicker than Bokeh's encoding


def visitor() -> str | None:
    """The key in this visit's cookie, which `line.js` sets."""
    return pn.state.cookies.get("cranium-player")


_open: WeakSet[Console] = WeakSet()  # so that two screens on one game stay in step
