"""One visitor's games. No widgets, so it is tested without a browser.

The browser is the clock. Each step becomes a numbered `frame`; `due` then says that chance or a bot
has a step ready, and the browser calls for it once it has shown the frame and waited that long.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import param

from cranium.dashboard.jobs import Latest, off_loop
from cranium.dashboard.shelf.figures import Figure
from cranium.dashboard.shelf.look import Moment, look_of, whole
from cranium.dashboard.shelf.setup import Setup
from cranium.engine import luck
from cranium.engine.shelf import CHANCE, Match, Step


class Sitting(param.Parameterized):
    """Needs a running event loop, from `start` on."""

    setup: Setup = param.Parameter()  # type: ignore[assignment]
    frame = param.Dict({})
    due = param.Dict({})
    position = param.String()
    study = param.ClassSelector(default=Figure(""), class_=Figure)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup=setup)
        self.look = look_of(setup.game)
        self.match: Match[Any] = Match(setup.rules, setup.seed)
        self._thinking, self._analysing, self._studying = Latest(), Latest(), Latest()
        self._step: Step | None = None
        self._frames = self._games = 0
        self._offered = [0] * setup.rules.seats  # the frame since which each seat's choice stands
        self._score = [0.0] * setup.rules.seats

    def start(self, setup: Setup | None = None) -> None:
        """A first game, with the score at nil."""
        setup = setup or self.setup
        self._score = [0.0] * setup.rules.seats
        self._begin(setup)

    def again(self) -> None:
        self._score = self._standing()
        self._begin(replace(self.setup, seed=(self.setup.seed + 1) % luck.MAX_SEED))

    def advance(self, frame: int) -> None:
        if frame == self._frames and self._step:
            self._play(self._step)

    def move(self, message: Mapping[str, Any]) -> None:
        """A person's move. One that play has overtaken, such as a second tap, is dropped."""
        seat, frame = whole(message, "seat"), whole(message, "frame")
        if seat in self._people_to_move() and frame >= self._offered[seat]:
            self._play(*self.look.read(self._now(), seat, message))

    def take_back(self) -> None:
        if self._can_take_back():
            while self.setup.bots[self.match.undo().seat]:
                pass
            self._offered = [self._frames + 1] * len(self._offered)
            self._show(self._now()._replace(step=None), "Taken back.")

    async def settled(self) -> None:
        for job in (self._thinking, self._analysing, self._studying):
            await job.finished()

    def _begin(self, setup: Setup) -> None:
        self.setup, self.match = setup, Match(setup.rules, setup.seed)
        self._games += 1
        self._offered = [self._frames + 1] * setup.rules.seats
        self._deal()
        now = self._now()._replace(step=None)
        self._show(now, "")
        self._studying.start(self._study(now))

    def _deal(self) -> None:
        while self.look.is_dealing(self.match.state) and (step := self.match.due(self.setup.bots)):
            self.match.play(*step)

    def _play(self, step: Step, remark: str = "") -> None:
        self.match.play(*step)
        self._deal()
        for seat in range(len(self._offered)):
            if step.seat in (seat, CHANCE):
                self._offered[seat] = self._frames + 1
        now = self._now()
        self._show(now, f"{self.look.tell(now, self.match.steps[-1])} {remark}")

    def _now(self) -> Moment:
        setup, states, steps = self.setup, self.match.states, self.match.steps
        before, step = (states[-2], steps[-1]) if steps else (states[0], None)
        return Moment(setup.rules, states[-1], before, step, setup.bots, setup.names, setup.seed)

    def _people_to_move(self) -> list[int]:
        return [seat for seat in self._now().people if seat in self.match.movers]

    def _can_take_back(self) -> bool:
        people = self._now().people
        return self.look.takes_back and any(step.seat in people for step in self.match.steps)

    def _standing(self) -> list[float]:
        winners = self.match.winners or []
        return [
            wins + (1 / len(winners) if seat in winners else 0)
            for seat, wins in enumerate(self._score)
        ]

    def _show(self, now: Moment, told: str) -> None:
        self._frames, self._step = self._frames + 1, None
        winners = self.match.winners
        self.frame = {
            "number": self._frames,
            "game": self._games,
            "scene": self.look.scene(now),
            "step": now.step._asdict() if now.step else None,
            "told": told.strip(),
            "names": now.names,
            "people": now.people,
            "movers": list(self.match.movers),
            "moves": {str(seat): list(self.match.moves(seat)) for seat in self._people_to_move()},
            "live": self.look.is_live(now),
            "winners": winners,
            "result": "" if winners is None else _result([now.names[seat] for seat in winners]),
            "score": self._standing(),
            "canTakeBack": self._can_take_back(),
        }
        self._thinking.start(self._think())
        if not self._analysing.busy:
            self._analysing.start(self._analyse())

    async def _think(self) -> None:
        match, bots = self.match, self.setup.bots
        self._step = await off_loop(lambda _: match.due(bots))
        if self._step:
            self.due = {"frame": self._frames, "ms": self._step.ms}

    async def _analyse(self) -> None:
        """One position at a time, skipping to the newest, however fast the game is played."""
        analysed = 0
        while analysed != self._frames:
            analysed = self._frames
            await self._describe(self._now())

    async def _describe(self, now: Moment) -> None:
        self.position = await off_loop(lambda _: self.look.position(now))

    async def _study(self, now: Moment) -> None:
        self.study = await off_loop(lambda _: self.look.study(now))


def _result(winners: list[str]) -> str:
    if len(winners) == 1:
        return f"{winners[0]} won!"
    return f"{' and '.join(winners)} shared the win!" if winners else "A draw!"
