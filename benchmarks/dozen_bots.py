"""A dozen bots in the styles that researchers write."""

import math
from collections import defaultdict, deque

import numpy as np

from cranium.agents import (
    CENTRAL,
    MAIN,
    MOVE,
    ORDINARY,
    RALLY,
    SHOUTED,
    STAY,
    STAY_CHOICE,
    UNANSWERED,
    Bot,
    best_option,
)


def softmax(values, temperature=1.0):
    weights = np.exp((values - np.max(values)) / temperature)
    return weights / weights.sum()


class EpsilonGreedy(Bot):
    def __init__(self, epsilon=0.1):
        self.epsilon = epsilon

    def start(self, briefing):
        self.me = briefing.me
        self.right = [0] * 4
        self.tries = [0] * 4

    def observe(self, seen):
        if seen.team != self.me or seen.result >= UNANSWERED:
            return
        self.right[seen.character] += seen.result
        self.tries[seen.character] += 1 if seen.ground == ORDINARY else 3

    def mean(self, c):
        return (self.right[c] + 1) / (self.tries[c] + 2)

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        if view.rng.random() < self.epsilon:
            return view.rng.choice(view.options)
        return max(view.options, key=self.mean)


class BetaSampler(EpsilonGreedy):
    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        return max(
            view.options,
            key=lambda c: view.rng.beta(1 + self.right[c], 1 + self.tries[c] - self.right[c]),
        )


class Ucb1(EpsilonGreedy):
    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        untried = [c for c in view.options if self.tries[c] == 0]
        if untried:
            return untried[0]
        total = sum(self.tries[c] for c in view.options)
        bounds = [
            self.mean(c) + math.sqrt(2 * math.log(total) / self.tries[c]) for c in view.options
        ]
        return view.options[bounds.index(max(bounds))]


class KlUcb(EpsilonGreedy):
    @staticmethod
    def kl(p, q):
        return p * math.log(p / q) + (1 - p) * math.log((1 - p) / (1 - q))

    @property
    def time(self):
        return sum(self.tries) + 2

    def bound(self, c):
        low, high = self.mean(c), 1 - 1e-9
        for _ in range(12):
            middle = (low + high) / 2
            if (self.tries[c] + 1) * self.kl(self.mean(c), middle) > math.log(self.time):
                high = middle
            else:
                low = middle
        return low

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        return view.options[np.argmax([self.bound(c) for c in view.options])]


class Boltzmann(Bot):
    def start(self, briefing):
        self.me = briefing.me
        self.q = [[0] * 4 for _ in range(2)]

    def observe(self, seen):
        if seen.team == self.me and seen.result < UNANSWERED:
            row = self.q[MAIN if seen.ground == ORDINARY else RALLY]
            reward = seen.result if seen.ground == ORDINARY else seen.result / 3
            row[seen.character] += 0.3 * (reward - row[seen.character])

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        row = self.q[MAIN if view.ground == ORDINARY else RALLY]
        chances = softmax(np.array([row[c] for c in view.options]), temperature=0.2)
        return view.rng.choice(view.options, p=chances)


class Kalman(Bot):
    def start(self, briefing):
        self.me = briefing.me
        self.mean = np.full(4, briefing.population.main)
        self.variance = np.full(4, 0.03)

    def observe(self, seen):
        if seen.team == self.me and seen.result < UNANSWERED:
            n = 1 if seen.ground == ORDINARY else 3
            self._update(seen.character, seen.result / n, 0.25 / n)

    def _update(self, c, y, noise):
        gain = self.variance[c] / (self.variance[c] + noise)
        self.mean[c] += gain * (y - self.mean[c])
        self.variance[c] *= 1 - gain

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        return best_option(view.rng.normal(self.mean, np.sqrt(self.variance)), view)


class Racer(Bot):
    knows_rates = True

    def start(self, briefing):
        self.briefing = briefing

    def to_next_stop(self, place):
        ahead = [p for p in self.briefing.board.planets if p > place]
        return (min(ahead) if ahead else self.briefing.board.spaces) - place

    def choose(self, view):
        mine = view.places[view.me]
        if view.kind == STAY_CHOICE:
            rally = 3 * view.rates[RALLY].mean()
            return STAY if rally > min(view.lights, self.to_next_stop(mine)) + 1 else MOVE
        behind = any(place > mine for place in view.places)
        deck = MAIN if view.ground == ORDINARY else RALLY
        share = self.briefing.cards.club_share
        ranked = sorted(
            view.options, key=lambda c: view.rates[deck, c] + behind * share[c], reverse=True
        )
        return ranked[0]


class Rival(EpsilonGreedy):
    """Avoids the decks whose Club cards its rivals win."""

    def start(self, briefing):
        super().start(briefing)
        self.lost = [0, 0, 0, 0]

    def observe(self, seen):
        super().observe(seen)
        if seen.result >= SHOUTED and seen.result - SHOUTED != self.me:
            self.lost[seen.character] += 1

    def choose(self, view):
        if view.kind == STAY_CHOICE or view.ground == CENTRAL:
            return super().choose(view)
        return min(view.options, key=lambda c: (self.lost[c], -self.mean(c)))


class Exp3(Bot):
    def start(self, briefing):
        self.me = briefing.me
        self.weights = np.ones(4)

    def observe(self, seen):
        if seen.team == self.me and seen.wild and seen.result < UNANSWERED:
            self.weights[seen.character] *= math.exp(0.2 * min(seen.result, 1))
            self.weights = self.weights / self.weights.sum()

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        weights = self.weights[list(view.options)]
        return view.rng.choice(view.options, p=weights / weights.sum())


class Window(Bot):
    def start(self, briefing):
        self.me = briefing.me
        self.recent = [deque(maxlen=5) for _ in range(4)]

    def observe(self, seen):
        if seen.team == self.me and seen.result < UNANSWERED:
            self.recent[seen.character].append(seen.result > 0)

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        return max(view.options, key=lambda c: np.mean(self.recent[c]) if self.recent[c] else 1)


class MonteCarloControl(Bot):
    def start(self, briefing):
        self.me = briefing.me
        self.q = defaultdict(float)
        self.visited = []

    def choose(self, view):
        option = max(view.options, key=lambda o: self.q[view.ground, o] + 0.1 * view.rng.random())
        self.visited.append((view.ground, option))
        return option

    def observe_end(self, winner):
        for pair in self.visited:
            self.q[pair] += 0.05 * ((winner == self.me) - self.q[pair])
        self.visited.clear()


class Rollouts(Bot):
    knows_rates = True

    def value(self, view, option):
        game = view.game()
        game.choose(option)
        while not game.over and game.turns_played < 2:
            game.choose(view.rng.choice(game.choices)) if game.choices else game.step()
        return game.position.places[view.me]

    def choose(self, view):
        return max(view.options, key=lambda option: self.value(view, option))
