import numpy as np

from cranium.agents import MOVE, STAY_CHOICE, UNANSWERED, Bot


class Streaks(Bot):
    """Picks the character that has gone best lately."""

    ranges = [("decay", 0.0, 1.0)]  # where `tune` looks

    def __init__(self, decay=0.9):
        self.decay = decay

    def start(self, briefing):
        self.me, self.form = briefing.me, np.zeros(4)

    def observe(self, seen):
        if seen.team == self.me and seen.result < UNANSWERED:
            went_well = 1 if seen.result else -1
            self.form[seen.character] = self.decay * self.form[seen.character] + went_well

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        best = view.options[0]
        for option in view.options:
            if self.form[option] > self.form[best]:
                best = option
        return best
