"""A study that is made by self-play, and shown as it grows."""

import asyncio
from functools import partial

from cranium.dashboard import jobs
from cranium.dashboard.rooms import Chores, Parts
from cranium.dashboard.shelf.choices import Choices
from cranium.dashboard.shelf.figures import Figure
from cranium.dashboard.shelf.look import look_of
from cranium.engine import CraniumError
from cranium.engine.errors import nearest, shown


class Survey:
    """One run of a `Look.survey`. Unless a `bot` is asked for, it has the look's first."""

    def __init__(self, choices: Choices, seed: int = 0, bot: str = "") -> None:
        self.bots = look_of(choices.game).survey_bots
        if bot and bot not in self.bots:
            raise CraniumError(f"this study has no bot {shown(bot)}; {nearest(bot, self.bots)}")
        self.choices, self.seed, self.lane = choices, seed, jobs.STUDY if bot else jobs.PAGE
        self.bot, self.running = bot or next(iter(self.bots), ""), bool(self.bots)
        self.figure, self.share, self.status = Figure(""), 0.0, "Playing the first games…"

    def again(self, bot: str) -> "Survey":
        return Survey(self.choices, self.seed + 1, bot)

    def stop(self) -> None:
        self.running, self.status = False, f"Stopped at {self.share:.0%}."

    def shown(self) -> Parts | None:
        told = "bots", "bot", "running", "figure", "share", "status"
        return {name: getattr(self, name) for name in told} if self.bots else None

    def chores(self) -> Chores:
        """The second ends whenever there is news, which has the room show it."""
        changed = partial(self._changed, self.status)
        return {self: self._play, (self, self.status): changed} if self.running else {}

    async def _changed(self, status: str) -> None:
        while self.status == status:
            await asyncio.sleep(0.1)

    async def _play(self) -> None:
        def advance(progress: jobs.Progress) -> None:
            self.figure, self.share = progress.result or self.figure, progress.share
            self.status = progress.words("Self-play")

        work = partial(look_of(self.choices.game).survey, self.choices.rules, self.bot, self.seed)
        try:
            self.figure, self.status = await jobs.run(work, self.lane, progress=advance), ""
        except CraniumError as problem:
            self.status = f"No self-play: {problem}."
        self.running = False
