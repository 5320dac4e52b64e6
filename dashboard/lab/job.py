"""One visitor's study as it queues, runs and is cancelled. No widgets."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Event
from typing import Any, NamedTuple

import param

from cranium.dashboard import jobs
from cranium.dashboard.jobs import Tell, solves
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.lab.reports import report_of
from cranium.dashboard.lab.reports.parts import Report
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError, Scenario

PACE_SECONDS = 0.4

_BROKEN = "This run failed. The cause is in the terminal where the server runs."


class Takeaways(NamedTuple):
    """What a visitor can take away from a result."""

    files: Mapping[str, str]  # text, by file name
    calls: Mapping[str, str]  # the same run as a command, and in Python
    scenario: Scenario | None = None  # whose teams can go in the editor
    note: str = ""
    links: Mapping[str, str] = {}  # to what might come next, by their words


class StudyRun(NamedTuple):
    """A study that has been checked against the limits, and is ready to run in a worker."""

    setup: Setup
    work: Callable[[Tell, Event], Any]
    takeaways: Callable[[Any], Takeaways]
    heavy: bool = False  # it may take gigabytes, so it waits for any other that may
    agents: Sequence[str] = ()  # all that it seats


class Outcome(NamedTuple):
    run: StudyRun
    result: Any
    report: Report
    takeaways: Takeaways | None  # once it has stopped


class Job(param.Parameterized):
    outcome = param.ClassSelector(class_=Outcome, doc="The last one stands until there is another.")
    running = param.Boolean()
    done = param.Number(0)
    status = param.String()
    problem = param.String()

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._task, self._stop = Latest(), asyncio.Event()

    def start(self, run: StudyRun) -> None:
        """Needs a running event loop."""
        self._stop = asyncio.Event()
        self.param.update(running=True, done=0, status="Starting…", problem="")
        self._task.start(self._run(run, self._stop))

    def cancel(self) -> None:
        """Stop, and keep the result so far."""
        self._stop.set()

    async def finished(self) -> None:
        await self._task.finished()

    async def _run(self, run: StudyRun, stop: asyncio.Event) -> None:
        latest: Outcome | None = None

        def advance(progress: jobs.Progress) -> None:
            nonlocal latest
            self.param.update(done=progress.share, status=progress.words("Running"))
            if progress.waiting:
                self.status = f"{progress.waiting.capitalize()}…"
            if progress.result:
                result, report = progress.result
                self.outcome = latest = Outcome(run, result, report, None)

        lane = jobs.LARGE if run.heavy else jobs.STUDY
        running = jobs.run(partial(_work, run), lane, agents=run.agents, progress=advance)
        working = asyncio.create_task(running)
        ends: list[asyncio.Task[Any]] = [working, asyncio.create_task(stop.wait())]
        try:
            await asyncio.wait(ends, return_when="FIRST_COMPLETED")
            if working.done():
                self.outcome = Outcome(run, *working.result())
                self.param.update(running=False, done=1, status="Finished")
                return
            working.cancel()
            if latest:
                kept = await jobs.off_loop(lambda _: run.takeaways(latest.result))
                self.outcome = latest._replace(takeaways=kept)
            self.param.update(running=False, status=f"Stopped at {self.done:.0%}")
        except Exception as problem:
            known = isinstance(problem, CraniumError)
            self.param.update(running=False, status="", problem=str(problem) if known else _BROKEN)
            if not known:
                raise
        finally:
            for task in ends:
                task.cancel()


def _work(run: StudyRun, tell: Tell, cancel: Event) -> tuple[Any, Report, Takeaways]:
    """In the worker, which also writes the reports."""
    due = 0.0

    def report(share: float, result: Any) -> None:
        nonlocal due
        if result is None or time.monotonic() < due:
            tell(share, None)
        else:
            tell(share, (result, report_of(result)))
            due = time.monotonic() + PACE_SECONDS

    if run.heavy:
        solves.make_room()
    result = run.work(report, cancel)
    return result, report_of(result), run.takeaways(result)
