"""The level and the rival that give a player an even match."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cranium.agents import solve
from cranium.dashboard.cards import LEVELS, Level
from cranium.dashboard.match.opponents import OPPONENTS
from cranium.dashboard.play.ladder import YOU, Ladder, Rivalry
from cranium.dashboard.play.profile import Profile
from cranium.engine import Scenario
from cranium.engine.rules import MAIN

GOOD_RATE = 0.68  # two cards in three: enough misses to matter, and not so many as to tire
EVEN = 0.42, 0.58  # narrow, because the player's rates are only estimates


class Duel(NamedTuple):
    chance: float
    turns: float


class Offer(NamedTuple):
    level: Level
    rival: str
    name: str
    chance: float


def duels(profile: Profile, level: Level) -> dict[str, Duel]:
    """What makes a rival's label honest: the game against it alone, both sides greedy."""
    you = replace(profile.team(level), name="You")
    return {key: _duel(profile.game([you, bot.team(you)])) for key, bot in OPPONENTS.items()}


def even_match(profile: Profile, ladder: Ladder) -> Offer:
    """Of the rivals who are even, the one met least. The Copycats always are, and come last."""
    rates = {level: np.mean(profile.rates(level)[MAIN, :, 0]) for level in LEVELS}
    level = min(LEVELS, key=lambda level: abs(rates[level] - GOOD_RATE))
    chances = {key: duel.chance for key, duel in duels(profile, level).items()}

    def rank(key: str) -> tuple[bool, bool, bool, int, float]:
        bot, met, chance = OPPONENTS[key], ladder.get(key, Rivalry()), chances[key]
        clash, even = bot.name.casefold() == profile.name.casefold(), EVEN[0] <= chance <= EVEN[1]
        return clash, not even, not bot.main, met.won + met.lost, abs(chance - 0.5)

    rival = min(chances, key=rank)
    return Offer(level, rival, OPPONENTS[rival].name, chances[rival])


@lru_cache(maxsize=512)
def _duel(scenario: Scenario) -> Duel:
    solution = solve(scenario, threads=1)
    return Duel(solution.win_probability[YOU], solution.expected_turns or 0)
