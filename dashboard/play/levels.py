"""A player's rates at each level of card, when they may have played only another."""

import numpy as np

from cranium.dashboard.cards import Level
from cranium.engine import Population
from cranium.engine.arrays import Floats

# Assumed. A level's logit is the slope times Normal's, plus the shift: so 95% at Normal becomes
# 98% at Kids and 70% at Expert.
_LINES = {"kids": (1.0, 1.0), "normal": (1.0, 0.0), "expert": (0.6, -0.9)}
_SPREADS = 0.6, 0.4, 0.2  # how far a team, a character and a deck may lie from such a guess


def expected(level: Level, elsewhere: tuple[Level, Floats] | None) -> Population:
    """What to expect at a level before any card of it, given their rates at another, if any."""
    usual, (slope, shift) = Population(), _LINES[level]
    if elsewhere is None and level == "normal":
        return usual
    normal, spreads = usual.logits, tuple(usual.spreads)
    if elsewhere is not None:
        (other_slope, other_shift), spreads = _LINES[elsewhere[0]], _SPREADS
        normal = (np.log(elsewhere[1] / (1 - elsewhere[1])) - other_shift) / other_slope
    main, rally, club = np.clip(1 / (1 + np.exp(-slope * normal - shift)), 0.01, 0.99).tolist()
    return Population(main, rally, club, *spreads)
