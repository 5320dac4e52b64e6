"""One visitor's way through a lesson. No widgets, so it is tested without a browser."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import param

from cranium.dashboard.learn import export, papers
from cranium.dashboard.learn.lesson import MAX_TRIALS
from cranium.dashboard.learn.lessons import LESSONS
from cranium.dashboard.learn.results import Results
from cranium.dashboard.learn.setup import Setup
from cranium.dashboard.learn.teaching import Plain
from cranium.dashboard.work import Latest, off_loop
from cranium.engine import Scenario

CHUNK = 250_000  # trials between two looks at the results, and at Stop


class Study(param.Parameterized):
    """The link's `query` and what is `shown` follow `setup`, running the trials it asks for."""

    query = param.Dict({})
    shown = param.Dict({})

    def __init__(self, setup: Setup, **params: Any) -> None:
        super().__init__(**params)
        self.setup = setup
        self._in_turn, self._following = asyncio.Lock(), Latest()
        self._results: tuple[Setup, Results] | None = None

    async def change(self, query: Mapping[str, str]) -> None:
        """Take the good values of `query`, as in the address, and name the bad ones."""
        await self._change(lambda: query)

    async def run(self, count: int) -> None:
        """More trials, up to the limit. A single one is played on the stage."""
        await self._change(lambda: {"trials": str(min(self.setup.trials + count, MAX_TRIALS))})

    async def stop(self) -> None:
        await self._change(lambda: {"trials": str(self._kept(self.setup).trials)})

    async def finished(self) -> None:
        if self._following.task:
            await self._following.task

    async def csv(self, every_trial: bool) -> tuple[str, str]:
        """The file's name and its text."""
        setup, lesson = self.setup, self.setup.lesson

        def write(_: object) -> str:
            if every_trial:
                return export.trials_csv(lesson, lesson.draw(setup.seed, 0, 0, setup.trials))
            counts = lesson.trials(setup.seed, 0, 0, setup.trials)
            return export.counts_csv(lesson, counts, setup.revealed)

        name = f"cranium-{lesson.key}-{setup.seed}-{'trials' if every_trial else 'counts'}.csv"
        async with self._in_turn:  # a million rows are tens of megabytes: one file at a time
            return name, await off_loop(write)

    async def _change(self, query: Callable[[], Mapping[str, str]]) -> None:
        async with self._in_turn:  # a visitor's clicks can overtake each other
            self.setup, problems = await off_loop(lambda _: self.setup.changed(query()))
            self.query = self.setup.query
            self._following.start(self._follow(self.setup, problems))

    async def _follow(self, setup: Setup, problems: list[str]) -> None:
        if setup.lesson.why_not:
            self.shown = _frame(setup) | {"problems": problems}
            return
        while True:
            results, shown = await off_loop(lambda _: _advance(setup, self._kept(setup)))
            self._results, self.shown = (setup, results), shown | {"problems": problems}
            if results.trials == setup.trials:
                return

    def _kept(self, setup: Setup) -> Results:
        """The results that `setup` can build on."""
        if self._results:
            old, results = self._results
            same = old.lesson is setup.lesson and old.seed == setup.seed
            if same and results.trials <= setup.trials:
                return results
        return setup.lesson.no_results()


def _advance(setup: Setup, results: Results) -> tuple[Results, Plain]:
    lesson, done = setup.lesson, results.trials
    outcomes = lesson.draw(setup.seed, 0, done, min(setup.trials - done, CHUNK))
    results = results.plus(outcomes, lesson.estimate)
    if setup.view != "lesson":
        return results, _frame(setup)
    return results, _frame(setup) | {
        "brief": lesson.brief(),
        "guess": None if setup.guess is None else [setup.guess, lesson.quantity.text(setup.guess)],
        "summary": lesson.summary(results.counts),
        "wanted": setup.trials,
        "most": MAX_TRIALS,
        "script": lesson.script(setup.seed, 0, results.trials - 1) if results.trials else None,
        "single": len(outcomes) == 1,
        "pictures": lesson.pictures(results, setup.revealed),
        "answer": lesson.answer(setup.seed) if setup.revealed else None,
    }


def _frame(setup: Setup) -> Plain:
    """What is on show around any lesson, even one that makes no sense."""
    lesson, paper = setup.lesson, ""
    if setup.view == "teacher":
        paper = papers.teachers_page(lesson)
    elif setup.view != "lesson" and not lesson.why_not:
        paper = papers.worksheet(lesson, setup.seed, key=setup.view == "key")
    return {
        "lessons": [[kind.key, kind.title, kind.idea] for kind in LESSONS.values()],
        "key": lesson.key,
        "view": setup.view,
        "seed": str(setup.seed),  # too long for a JavaScript number
        "settings": [setting._asdict() for setting in setup.fields],
        "whyNot": lesson.why_not,
        "paper": paper,
        "assumptions": _assumptions(setup.scenario),
    }


def _assumptions(scenario: Scenario) -> str:
    notes = [
        "The rulebook gives no board and no odds, so the spaces, the Planets, the timer’s odds, "
        "the share of Club cards and the teams’ chances are all assumptions. Given a choice of "
        "deck, a team picks its best."
    ]
    if len(scenario.teams) > 2:
        notes.append("A lesson has two teams: the one chosen in Settings, and the one on its left.")
    if not scenario.fixed:
        notes.append("The seed draws these teams’ chances, once for all the trials.")
    return " ".join(notes)
