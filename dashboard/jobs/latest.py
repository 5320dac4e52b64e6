"""A visitor's task."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any


class Latest:
    """One visitor's task of one kind. It ends when the next one starts, or the visit does."""

    def __init__(self) -> None:
        import panel as pn  # a worker imports this module too, and Panel would cost it a second

        self.task: asyncio.Task[None] | None = None
        if pn.state.curdoc and pn.state.curdoc.session_context:
            pn.state.on_session_destroyed(lambda _: self.cancel())

    def start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self.task = asyncio.create_task(coroutine)
        self.task.add_done_callback(_report)

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()

    @property
    def busy(self) -> bool:
        return bool(self.task and not self.task.done())

    async def finished(self) -> None:
        while self.task and self.busy:
            await asyncio.wait([self.task])


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception():
        logging.getLogger(__name__).error("A page's task failed", exc_info=task.exception())
