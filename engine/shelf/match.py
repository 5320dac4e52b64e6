"""One game, step by step."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from cranium.engine import checks, luck
from cranium.engine.errors import CraniumError, IllegalStepError, shown
from cranium.engine.shelf.compiled import below, clock
from cranium.engine.shelf.rules import CHANCE, Rules, S, Step


@dataclass(frozen=True)
class Bot(ABC):
    name: str = "bot"
    about: str = ""

    @abstractmethod
    def choose(self, rules: Any, state: Any, seat: int, luck: int) -> Step | None:
        """Its step, or None to sit out a race. It sees only its part of the state.

        `luck` is 64 random bits.
        """


class Match(Generic[S]):
    """Game `number` of the run with this seed. It meets the luck that self-play gives that game."""

    def __init__(self, rules: Rules[S], seed: int = 0, number: int = 0) -> None:
        self.rules = rules
        self.seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
        self.number = checks.whole("game number", number, 0, luck.MAX_SEED, CraniumError)
        self.steps: list[Step] = []
        self.states = [rules.start()]
        self._moved: Counter[int] = Counter()
        self._key = luck.game_key(self.seed, self.number)

    @property
    def state(self) -> S:
        return self.states[-1]

    @property
    def movers(self) -> Sequence[int]:
        return self.rules.movers(self.state)

    @property
    def winners(self) -> Sequence[int] | None:
        """None until the game is over, and empty for a draw."""
        return None if self.movers else self.rules.winners(self.state)

    def moves(self, seat: int) -> Sequence[int]:
        return self.rules.moves(self.state, seat) if seat in self.movers else []

    def play(self, seat: int, move: int, ms: int = 0, words: str = "") -> None:
        if not (legal := self.moves(seat)):
            cause = f"seat {shown(seat)} cannot move now" if self.movers else "the game is over"
            raise IllegalStepError(cause)
        if move not in legal:
            raise IllegalStepError(f"{shown(move)} is not a legal move; expected one of {legal}")
        step = Step(int(seat), int(move), int(ms), words)
        self.states.append(self.rules.after(self.state, step))
        self.steps.append(step)
        self._moved[seat] += 1

    def undo(self) -> Step:
        if not self.steps:
            raise IllegalStepError("there is no step to undo")
        self.states.pop()
        self._moved[self.steps[-1].seat] -= 1
        return self.steps.pop()

    def due(self, bots: Sequence[Bot | None]) -> Step | None:
        """The step of chance, or of the quickest bot. A seat without a bot is a person's."""
        rules, state, steps = self.rules, self.state, []
        for seat in rules.movers(state):
            bits = luck.word(self._key, clock(seat, self._moved[seat], self._moved[CHANCE]))
            if seat == CHANCE:
                outcomes = rules.moves(state, CHANCE)
                return Step(CHANCE, outcomes[below(bits, len(outcomes))])
            bot = bots[seat]
            if bot and (step := bot.choose(rules, rules.seen(state, seat), seat, bits)):
                steps.append(step)
        return min(steps, key=lambda step: step.ms, default=None)

    def play_on(self, bots: Sequence[Bot | None], limit: float = math.inf) -> None:
        """Until the game is over, waits for a person, or has had `limit` steps."""
        while len(self.steps) < limit and (step := self.due(bots)):
            self.play(*step)
