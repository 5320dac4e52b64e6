"""Super Jacks. A move is how a toss turned out, so the chance of a catch belongs to the player."""

from dataclasses import dataclass
from typing import ClassVar

from cranium.engine.jit import shared
from cranium.engine.shelf.compiled import Record, blank, layout
from cranium.engine.shelf.rules import Rules, Step, setting

JACKS = 10
LEVELS = 5
MISS, CATCH = range(2)

# A person's toss, as shares of the ball's flight: it bounces, and can then be caught for a while.
BOUNCE, CATCH_FROM = 0.62, 0.8

STATE = layout(levels=4, turn=(), down=(), turns=())


@shared
def handful(level: int, down: int) -> int:
    return min(level, down)


@shared
def is_over(state: Record) -> bool:
    return bool(state.levels[state.turn] > LEVELS)


@shared
def toss(state: Record, seats: int, caught: bool) -> None:
    if caught:
        state.down -= handful(state.levels[state.turn], state.down)
        if state.down:
            return
        state.levels[state.turn] += 1
    state.turns += 1
    if not is_over(state):
        state.turn, state.down = (state.turn + 1) % seats, JACKS


def handfuls(level: int, down: int = JACKS) -> list[int]:
    """The sizes that clear the floor."""
    size = handful(level, down)
    return [size, *handfuls(level, down - size)] if down else []


@dataclass(frozen=True)
class SuperJacks(Rules[Record]):
    unit: ClassVar[str] = "turns"

    players: int = setting(2, "Players", range(2, 5))
    flight: int = setting(1800, "A person’s toss, in ms", range(900, 5401, 300))

    @property
    def seats(self) -> int:
        return self.players

    def start(self) -> Record:
        state = blank(STATE)
        state.levels[:], state.down = 1, JACKS
        return state

    def movers(self, state: Record) -> list[int]:
        return [] if is_over(state) else [int(state.turn)]

    def moves(self, state: Record, seat: int) -> list[int]:
        return [MISS, CATCH]

    def after(self, state: Record, step: Step) -> Record:
        state = state.copy()
        toss(state, self.players, step.move == CATCH)
        return state

    def winners(self, state: Record) -> list[int]:
        return [int(state.turn)]

    def length(self, state: Record) -> int:
        return int(state.turns)

    def wanted(self, state: Record) -> int:
        return int(handful(state.levels[state.turn], state.down))

    def fault(self, state: Record, grabbed: int, ms: float) -> str:
        """What was wrong with a person's toss, whose hand closed after `ms`; "" for a catch."""
        if ms > self.flight:
            return "too late"
        if grabbed != self.wanted(state):
            return "too many jacks" if grabbed > self.wanted(state) else "too few jacks"
        return "too early" if ms < CATCH_FROM * self.flight else ""
