"""`tactician`: `greedy` with three settings, there to be tuned."""

import numpy as np

from cranium.agents.bots.basic import highest, setting
from cranium.engine import rules
from cranium.engine.bots.bot import Bot, Briefing, View
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.tabulation import by_own_place
from cranium.engine.rules import CLUB, MOVE, ORDINARY, RALLY, STAY, STAY_CHOICE
from cranium.engine.scenario import Scenario


class Tactician(Bot):
    """With every setting at 0 it plays as `greedy` does.

    A deck's score is its rate, plus its share of Club cards times `extra_turn / lights` and times
    `shouting` × (its Club rate − its main rate). It stays on a Planet when the lights are fewer
    than `patience` times the spaces that it expects from a Rally.
    """

    knows_rates = True
    ranges = (("extra_turn", -2.0, 3.0), ("shouting", -2.0, 3.0), ("patience", 0.0, 2.0))

    def __init__(self, extra_turn: float = 0, shouting: float = 0, patience: float = 0) -> None:
        self.extra_turn = setting("extra_turn", extra_turn)
        self.shouting = setting("shouting", shouting)
        self.patience = setting("patience", patience)

    def start(self, briefing: Briefing) -> None:
        self.club_share, self.scores = np.array(briefing.cards.club_share), np.zeros(4)

    def choose(self, view: View) -> int:
        deck, rally = rules.deck_for(view.ground), 0.0
        for character in range(4):
            rate = self.scores[character] = view.rates[deck, character]
            rally += rules.ACTIVITIES * view.rates[RALLY, character] / 4
            if view.ground == ORDINARY:
                shouting = self.shouting * (view.rates[CLUB, character] - rate)
                appeal = self.extra_turn / view.lights + shouting
                self.scores[character] += self.club_share[character] * appeal
        if view.kind == STAY_CHOICE:
            return STAY if view.lights < self.patience * rally else MOVE
        return highest(self.scores, view.options)

    def as_plan(self, scenario: Scenario, seat: int) -> Plan:
        return by_own_place(self, scenario, seat)
