"""A card's clock. The server keeps it, so a reload neither stops it nor sets it back."""

import math
from dataclasses import dataclass, replace
from typing import Self

from cranium.dashboard.storage import new_key
from cranium.engine.rules import SECONDS

THIS_SERVER = new_key()
# Seconds before a race begins, or a bot could name a drawing at its first stroke. The same wait for
# every team leaves the odds of the race as they were.
FIRST_LOOK = 5


@dataclass(frozen=True)
class Clock:
    limit: int | None  # seconds
    spent: float = 0  # up to `since`
    since: float | None = None  # None while it is stopped
    server: str = ""  # the one that last set it going

    @property
    def running(self) -> bool:
        return self.since is not None

    def elapsed(self, now: float) -> float:
        elapsed = self.spent + (0 if self.since is None else max(now - self.since, 0))
        return elapsed if self.limit is None else min(elapsed, self.limit)

    @property
    def raced(self) -> float:
        """The share of a Club race that was run before the clock stopped."""
        return min(max(self.spent - FIRST_LOOK, 0) / ((self.limit or SECONDS) - FIRST_LOOK), 1)

    def second(self, share: float) -> float:
        """When this share of a race has been run. All of it is the limit."""
        return math.inf if self.limit is None else FIRST_LOOK + share * (self.limit - FIRST_LOOK)

    def reaches(self, share: float) -> float | None:
        """The time of day of that second, if it will come."""
        if self.since is None or self.limit is None:
            return None
        return self.since + self.second(share) - self.spent

    def used(self, share: float) -> bool:
        return self.spent >= self.second(share)

    def ended(self, share: float) -> Self:
        return replace(self, spent=self.second(share), since=None)

    def going(self, now: float) -> Self:
        return replace(self, spent=self.elapsed(now), since=now, server=THIS_SERVER)

    def stopped(self, now: float) -> Self:
        return replace(self, spent=self.elapsed(now), since=None)
