"""One visitor's study as it queues, runs and is cancelled. No widgets."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, NamedTuple

import param

from cranium.dashboard.lab.reports import report_of
from cranium.dashboard.lab.reports.parts import Report
from cranium.dashboard.setup import Setup
from cranium.dashboard.work import Latest, off_loop
from cranium.engine import CraniumError, Scenario

AT_ONCE = 16
PACE_SECONDS = 0.4

# Threads of their own, so that no page waits behind a study.
_LIGHT = ThreadPoolExecutor(AT_ONCE, "study")
_HEAVY = ThreadPoolExecutor(1, "heavy-study")
_BROKEN = "This run failed. The cause is in the terminal where the server runs."

Tell = Callable[[float, Any], None]  # the share done, and the result so far or None


class Keepsakes(NamedTuple):
    """What a visitor can take away from a result."""

    files: Mapping[str, str]  # text, by file name
    calls: Mapping[str, str]  # the same run as a command, and in Python
    scenario: Scenario | None = None  # to put on the bench
    note: str = ""


class Order(NamedTuple):
    """A study that has been checked against the limits, and is ready to run."""

    setup: Setup
    work: Callable[[Tell, Event], Any]
    keepsakes: Callable[[Any], Keepsakes]
    heavy: bool = False  # it may take gigabytes, so it waits for any other that may


class Outcome(NamedTuple):
    order: Order
    result: Any
    report: Report
    keepsakes: Keepsakes | None  # once it has stopped


class Job(param.Parameterized):
    outcome = param.ClassSelector(class_=Outcome, doc="The last one stands until there is another.")
    running = param.Boolean()
    done = param.Number(0)
    status = param.String()
    problem = param.String()

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._task, self._stop = Latest(), asyncio.Event()

    def start(self, order: Order) -> None:
        """Needs a running event loop."""
        self._stop = asyncio.Event()
        self.param.update(running=True, done=0, status="Starting…", problem="")
        self._task.start(self._run(order, self._stop))

    def cancel(self) -> None:
        """Stop, and keep the result so far."""
        self._stop.set()

    async def finished(self) -> None:
        await self._task.finished()

    async def _run(self, order: Order, stop: asyncio.Event) -> None:
        began, done, latest, drawn = Event(), 0.0, None, None

        def tell(share: float, result: Any) -> None:
            nonlocal done, latest
            done, latest = share, result

        def work(cancel: Event) -> None:
            began.set()
            tell(1, order.work(tell, cancel))

        working = asyncio.create_task(off_loop(work, _HEAVY if order.heavy else _LIGHT))
        ends: list[asyncio.Task[Any]] = [working, asyncio.create_task(stop.wait())]
        try:
            while not (
                await asyncio.wait(ends, timeout=PACE_SECONDS, return_when="FIRST_COMPLETED")
            )[0]:
                status = f"Running: {done:.0%} done" if began.is_set() else _queueing(order)
                self.param.update(done=done, status=status)
                if latest is not drawn:
                    self.outcome = await _outcome(order, drawn := latest, False)
            status, share, result = f"Stopped at {done:.0%}", done, latest
            if working.done():
                working.result()
                status = "Finished"
            working.cancel()
            if result is not None:
                self.outcome = await _outcome(order, result, True)
            self.param.update(running=False, done=share, status=status)
        except Exception as problem:
            known = isinstance(problem, CraniumError)
            self.param.update(running=False, status="", problem=str(problem) if known else _BROKEN)
            if not known:
                raise
        finally:
            for task in ends:
                task.cancel()


async def _outcome(order: Order, result: Any, last: bool) -> Outcome:
    return await off_loop(
        lambda _: Outcome(
            order, result, report_of(result), order.keepsakes(result) if last else None
        )
    )


def _queueing(order: Order) -> str:
    ahead = "another large run" if order.heavy else f"one of {AT_ONCE} other runs"
    return f"Waiting for {ahead} to finish"
