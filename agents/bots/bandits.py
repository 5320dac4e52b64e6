"""Two textbook learners. Each treats its eight decks as the arms of a bandit, and always moves."""

import math

import numpy as np

from cranium.agents.bots.basic import best_option, setting
from cranium.engine import luck, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Bot, Briefing, Seen, View
from cranium.engine.estimate import beta_bands
from cranium.engine.rules import DECKS, MAX_TEAMS, MOVE, STAY_CHOICE, UNANSWERED, Character


class _Counting(Bot):
    """A Beta(1, 1) for each character's main and rally rate, updated on its own cards alone."""

    score_words: str

    def start(self, briefing: Briefing) -> None:
        self.me, self.teams = briefing.me, briefing.teams
        self.right, self.wrong, self.scores = np.ones((2, 4)), np.ones((2, 4)), np.zeros(4)

    def observe(self, seen: Seen) -> None:
        if seen.team == self.me and seen.result < UNANSWERED:
            deck = rules.deck_for(seen.ground)
            self.right[deck, seen.character] += seen.result
            self.wrong[deck, seen.character] += rules.activities(seen.ground) - seen.result

    def beliefs(self) -> Floats:
        beliefs = np.full((MAX_TEAMS, len(DECKS), 4, 3), np.nan)
        beliefs[self.me, :2] = beta_bands(self.right, self.wrong)
        return beliefs[: self.teams]

    def explain(self, view: View, option: int) -> str:
        if view.kind == STAY_CHOICE:
            return "It always moves."
        deck, score = rules.deck_for(view.ground), self.score_words.format(self.scores[option])
        right, wrong = self.right[deck, option] - 1, self.wrong[deck, option] - 1
        record = f"after {right:.0f} right out of {right + wrong:.0f}"
        return f"{Character(option).label} has the highest {score}, {record}."


class Thompson(_Counting):
    score_words = "sampled rate ({:.0%})"

    def choose(self, view: View) -> int:
        if view.kind == STAY_CHOICE:
            return MOVE
        deck, key, clock = rules.deck_for(view.ground), int(view.luck * 2**53), 0
        for option in view.options:
            right, clock = luck.gamma(key, clock, self.right[deck, option])
            wrong, clock = luck.gamma(key, clock, self.wrong[deck, option])
            self.scores[option] = right / (right + wrong)
        return best_option(self.scores, view)


class Ucb(_Counting):
    """UCB1, with `width` in place of its square root of two."""

    ranges = (("width", 0.0, 2.0),)
    score_words = "upper bound ({:.2f})"

    def __init__(self, width: float = 0.5) -> None:
        self.width = setting("width", width)

    def choose(self, view: View) -> int:
        if view.kind == STAY_CHOICE:
            return MOVE
        deck, total = rules.deck_for(view.ground), 0.0
        for character in range(4):
            total += self.right[deck, character] + self.wrong[deck, character]
        for option in view.options:
            tries = self.right[deck, option] + self.wrong[deck, option]
            benefit_of_doubt = self.width * math.sqrt(math.log(total) / tries)
            self.scores[option] = self.right[deck, option] / tries + benefit_of_doubt
        return best_option(self.scores, view)
