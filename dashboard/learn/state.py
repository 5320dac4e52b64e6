"""One visitor's way through a lesson. No widgets, so it is tested without a browser."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import param

from cranium.dashboard.jobs import Latest, off_loop
from cranium.dashboard.learn.lessons import advance, frame
from cranium.dashboard.lessons import export
from cranium.dashboard.lessons.lesson import MAX_TRIALS
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.results import Results


class LearnState(param.Parameterized):
    """The link's `query` and what is `shown` follow `link`, running the trials it asks for."""

    query = param.Dict({})
    shown = param.Dict({})

    def __init__(self, link: Link, **params: Any) -> None:
        super().__init__(**params)
        self.link = link
        self._in_turn, self._following = asyncio.Lock(), Latest()
        self._results: tuple[Link, Results] | None = None

    async def change(self, query: Mapping[str, str]) -> None:
        """Take the good values of `query`, as in the address, and name the bad ones."""
        await self._change(lambda: query)

    async def run(self, count: int) -> None:
        """More trials, up to the limit. A single one is played on the board."""
        await self._change(lambda: {"trials": str(min(self.link.trials + count, MAX_TRIALS))})

    async def stop(self) -> None:
        await self._change(lambda: {"trials": str(self._kept(self.link).trials)})

    async def finished(self) -> None:
        if self._following.task:
            await self._following.task

    async def csv(self, every_trial: bool) -> tuple[str, str]:
        """The file's name and its text."""
        link, lesson = self.link, self.link.lesson

        def write(_: object) -> str:
            if every_trial:
                return export.trials_csv(lesson, lesson.draw(link.seed, 0, 0, link.trials))
            counts = lesson.trials(link.seed, 0, 0, link.trials)
            return export.counts_csv(lesson, counts, link.revealed)

        name = f"cranium-{lesson.key}-{link.seed}-{'trials' if every_trial else 'counts'}.csv"
        async with self._in_turn:  # a million rows are tens of megabytes: one file at a time
            return name, await off_loop(write)

    async def _change(self, query: Callable[[], Mapping[str, str]]) -> None:
        async with self._in_turn:  # a visitor's clicks can overtake each other
            self.link, problems = await off_loop(lambda _: self.link.changed(query()))
            self.query = self.link.query
            self._following.start(self._follow(self.link, problems))

    async def _follow(self, link: Link, problems: list[str]) -> None:
        if link.lesson.why_not:
            self.shown = frame(link) | {"problems": problems}
            return
        while True:
            results, shown = await off_loop(lambda _: advance(link, self._kept(link)))
            self._results, self.shown = (link, results), shown | {"problems": problems}
            if results.trials == link.trials:
                return

    def _kept(self, link: Link) -> Results:
        """The results that `link` can build on."""
        if self._results:
            old, results = self._results
            same = old.lesson is link.lesson and old.seed == link.seed
            if same and results.trials <= link.trials:
                return results
        return link.lesson.no_results()
