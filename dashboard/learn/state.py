"""One visitor's way through a lesson. No widgets, so it is tested without a browser."""

import asyncio
from typing import Annotated

import msgspec
import param

from cranium.dashboard import jobs
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.learn.lessons import advance, frame
from cranium.dashboard.lessons import export
from cranium.dashboard.lessons.lesson import MAX_TRIALS
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Plain


class Change(msgspec.Struct):
    """New values for the link `query`, as in the address, and more trials to `run`."""

    query: dict[str, str]
    change: dict[str, str] = {}
    run: Annotated[int, msgspec.Meta(ge=0)] = 0
    id: str = ""


class LearnState(param.Parameterized):
    """The browser holds the link (see `visit.js`). What is here only saves working it out again."""

    shown = param.Dict({})

    def __init__(self, start: Link) -> None:
        super().__init__()
        self.link = self._start = start
        self._in_turn, self.following = asyncio.Lock(), Latest()
        self._results: tuple[Link, Results] | None = None

    async def obey(self, message: Change) -> None:
        """Take the good values and name the bad ones. `shown` follows, a chunk of trials a time."""
        async with self._in_turn:
            self.link, problems = await jobs.off_loop(lambda _: self._changed(message))
            answer = {"id": message.id, "query": self.link.query, "problems": problems}
            self.following.start(self._follow(self.link, answer))

    async def csv(self, every_trial: bool) -> Plain:
        """The file's `name` and its `text`."""
        link, lesson = self.link, self.link.lesson

        def write(*_: object) -> str:
            if every_trial:
                return export.trials_csv(lesson, lesson.draw(link.seed, 0, 0, link.trials))
            counts = lesson.trials(link.seed, 0, 0, link.trials)
            return export.counts_csv(lesson, counts, link.revealed)

        name = f"cranium-{lesson.key}-{link.seed}-{'trials' if every_trial else 'counts'}.csv"
        async with self._in_turn:  # a million rows are tens of megabytes: one file at a time
            return {"name": name, "text": await jobs.run(write, jobs.PAGE)}

    def _changed(self, message: Change) -> tuple[Link, list[str]]:
        known = message.query == self.link.query
        link, earlier = (self.link, []) if known else self._start.changed(message.query)
        more = {"trials": str(min(link.trials + message.run, MAX_TRIALS))} if message.run else {}
        link, problems = link.changed(message.change | more)
        return link, earlier + problems

    async def _follow(self, link: Link, answer: Plain) -> None:
        if link.lesson.why_not:
            self.shown = frame(link) | answer
            return
        while True:
            results, shown = await jobs.off_loop(lambda _: advance(link, self._kept(link)))
            self._results, self.shown = (link, results), shown | answer
            if results.trials == link.trials:
                return

    def _kept(self, link: Link) -> Results:
        """The results that `link` can build on."""
        if self._results:
            old, results = self._results
            if (old.lesson, old.seed) == (link.lesson, link.seed) and results.trials <= link.trials:
                return results
        return link.lesson.no_results()
