"""A Club race against bots: who would shout first, and when on the clock."""

import math
from collections.abc import Sequence
from random import Random

from cranium.agents.review import FirstShout
from cranium.dashboard.rooms import Clock
from cranium.engine import Game, Phase
from cranium.engine.rules import CLUB, SECONDS

# Seconds before a race begins, or a bot could name a drawing at its first stroke. The same wait for
# every team leaves the odds of the race as they were.
FIRST_LOOK = 5


def first_shout(game: Game, seats: Sequence[int]) -> FirstShout:
    """Which of these bots would answer first, if the card in play is a Club card.

    The times are the chance model's exponential ones. They depend on the seed and the turn alone,
    so neither an undo nor a reload draws them again.
    """
    luck = Random(f"shouts {game.seed} {game.state.clock}")
    first = FirstShout()
    for seat in seats if game.phase == Phase.SHOUT else ():
        speed = -math.log1p(-game.scenario.rates[seat, CLUB, game.state.character])
        if (share := luck.expovariate(speed)) < first.share:
            first = FirstShout(seat, share)
    return first


def second(limit: int | None, share: float) -> float | None:
    """When this share of a race has been run. All of it is the limit."""
    return limit and FIRST_LOOK + share * (limit - FIRST_LOOK)


def share_run(clock: Clock) -> float:
    return min(max(clock.spent - FIRST_LOOK, 0) / ((clock.limit or SECONDS) - FIRST_LOOK), 1)
