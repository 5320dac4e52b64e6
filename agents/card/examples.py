"""What a card is learnt from: the choices that come up, and what each option costs."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cranium.agents.card.rules import FEATURES, SECTIONS, features, progress_on, section_of
from cranium.engine import rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots.bot import View
from cranium.engine.bots.referee import Player
from cranium.engine.rules import FINALE_CHOICE, STAY_CHOICE, Character, OnPlanet, Option
from cranium.engine.selfplay.stepper import Stepper
from cranium.engine.solver.solution import Solution
from cranium.engine.state import Phase, State

# What a rule can say: options in order of preference.
ACTIONS: dict[str, list[tuple[Option, ...]]] = {
    "wild": [(character,) for character in Character],
    "rally": [(character,) for character in Character],
    "stay": [(option,) for option in OnPlanet],
    "finale": list(permutations(Character)),
}
_CHOICES = 40_000  # enough of the team's own to weigh positions by
_MOST_GAMES = 4000
_SLIPS = 0.1  # a card will stray from optimal play, so it must learn about the places nearby too


class Examples(NamedTuple):
    """One section's choices, gathered by how they look on a card."""

    features: Ints  # [look, feature]
    often: Floats  # [look]: how many times a game it comes up
    cost: Floats  # [look, action]: the win chance given up each time


def gather(
    solution: Solution, players: Sequence[Player], seat: int, report: Callable[[float], None]
) -> dict[str, Examples]:
    board = solution.scenario.board
    progress, stops = np.array(progress_on(board)), np.array(board.stops)
    met, games = _met(solution, players, seat, report)
    found = {}
    for index, section in enumerate(SECTIONS):
        views = [view for view in met if section_of(view.kind, view.ground) == index]
        seen = [features(v.places, seat, v.lights, progress, stops, board.spaces) for v in views]
        looks, look = np.unique(np.reshape(seen, (-1, len(FEATURES))), axis=0, return_inverse=True)
        often = np.array([met[view] for view in views]) / games
        totals, cost = np.bincount(look, often), np.zeros((len(looks), len(ACTIONS[section])))
        if views:
            worth = _worth(solution, views)
            np.add.at(cost, look, often[:, None] * (worth.max(axis=1, keepdims=True) - worth))
        found[section] = Examples(looks, totals.astype(float), cost / totals[:, None])
    return found


def _met(
    solution: Solution, players: Sequence[Player], seat: int, report: Callable[[float], None]
) -> tuple[Counter[View], int]:
    """The team's choices in games of nearly optimal play, and the number of games."""
    rivals = {other: player for other, player in enumerate(players) if other != seat}
    game, best = Stepper(solution.scenario, rivals), solution.plan(seat)
    met, choices, games = Counter[tuple[object, ...]](), 0, 0
    while choices < _CHOICES and games < _MOST_GAMES:
        report(max(choices / _CHOICES, games / _MOST_GAMES))
        game.start(0, games)
        games += 1
        while game.legal:
            view, choices = game.view(), choices + 1
            met[view[:-2]] += 1
            slip = int(view.luck / _SLIPS * len(view.options))
            game.choose(view.options[slip] if slip < len(view.options) else best.choose(view))
    return Counter({View._make((*seen, 0.0, None)): n for seen, n in met.items()}), games


def _worth(solution: Solution, views: Sequence[View]) -> Floats:
    """`[view, action]`: the chance of winning after it, with optimal play from then on."""
    kind, me = views[0].kind, views[0].me
    if kind == STAY_CHOICE:
        states = (
            State(
                rules.Position(tuple(view.places), view.team),
                Phase.STAY,
                lights=view.lights,
                result=rules.SHOUTED + me,
            )
            for view in views
        )
        return np.array([list(solution.options(state).values()) for state in states])
    picks = solution.pick_values(me, np.array([view.places for view in views]))
    worth = picks[np.arange(len(views)), [view.lights for view in views]]
    if kind != FINALE_CHOICE:
        return worth
    taken = {
        options: [next(c for c in ranking if c in options) for ranking in ACTIONS["finale"]]
        for options in {view.options for view in views}
    }
    return np.take_along_axis(worth, np.array([taken[view.options] for view in views]), axis=1)
