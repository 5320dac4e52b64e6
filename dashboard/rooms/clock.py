"""A clock that counts only the time that its host gives it.

The host gives it time while it can hear the player. So a cut connection, a locked phone and a
killed server all cost them nothing, and win them nothing back.
"""

import math

from msgspec import Struct


class Clock(Struct):
    limit: int | None  # seconds
    spent: float = 0
    running: bool = False
    alarm: float | None = None  # a second at which it rings early; no browser is told

    @property
    def end(self) -> float:
        ends = (second for second in (self.limit, self.alarm) if second is not None)
        return min(ends, default=math.inf)

    @property
    def rung(self) -> bool:
        return self.spent >= self.end

    def run(self, seconds: float) -> None:
        self.spent = min(self.spent + seconds, self.end)
        self.running = not self.rung
