"""Dealing a puzzle: make up a game, solve it, and take one of its positions.

Difficulty is an assumption. A rule of thumb counts the spaces that each option brings on average,
and `lead` is how far that puts the right one ahead, which is below 0 where it misleads. With the
`gap` in win chance between the best two options,

    difficulty = 1800 - 700 lead - 100 log2(gap / 2 points)

A seed deals the same puzzle on any processor. Their solves differ in the last digit or so, and so
nothing here ranks values that might tie: it only compares them with thresholds.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, count
from random import Random

import numpy as np

from cranium.agents import Solution, solve
from cranium.dashboard.match.opponents import OPPONENTS
from cranium.dashboard.puzzles.puzzle import THEM, YOU, Puzzle
from cranium.engine import Board, Cards, Character, Phase, Scenario, Team, Timer
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES, CENTRAL, MAIN, ORDINARY, PLANET, RALLY, deck_for

LEAST_GAP = 0.02
EASIEST, HARDEST = 800, 2000  # that can be asked for; few positions lie beyond
LIGHTS = (1, 2, 3)

_SHARES = ((0.5, 0, 0.5, 0), (0.6, 0.3, 0.6, 0.3), (0.6, 0, 0.3, 0), (0.3, 0, 0.6, 0))

Found = tuple[Ints, Floats, Floats]  # rows of your place, theirs and the lights; gaps; leads


def deal(seed: str, on_planet: bool, difficulty: float) -> Puzzle:
    """Move-or-stay, for which a coin decides the answer beforehand, or else a pick of character."""
    random, wanted = Random(seed), min(max(difficulty, EASIEST), HARDEST)
    stays, misses = random.random() < 0.5, count()
    least_lights = int(random.random() < 0.6)  # or most easy picks would be in the Finale
    while True:
        rival, scenario = _game(random)
        solution = solve(scenario, "optimal", everywhere=True, threads=1)
        rows, gaps, leads = _club_cards(solution, stays) if on_planet else _picks(solution)
        rated = 1800 - 700 * leads - 100 * np.log2(np.maximum(gaps / LEAST_GAP, 1))
        near = abs(rated - wanted) < 80 + 40 * next(misses)  # less fussy with each game
        if len(fit := np.flatnonzero(near & (gaps >= LEAST_GAP) & (rows[:, 2] >= least_lights))):
            break
    row = fit[random.randrange(len(fit))]
    yours, theirs, lights = rows[row].tolist()
    in_central = scenario.board.grounds[yours] == CENTRAL
    phase = Phase.STAY if on_planet else Phase.FINALE if in_central else Phase.WILD
    character = random.choice([c for c in Character if scenario.cards.club_share[c]])
    position = rival, scenario.to_dict(), (yours, theirs), phase, lights, int(character)
    worth = solution.options(Puzzle(*position, {}, 0).state)
    chances = {int(option): round(chance, 9) for option, chance in worth.items()}
    return Puzzle(*position, chances, int(round(rated[row], -1)))


@cache
def warm_up() -> None:
    """Load and compile now, and not in a transaction, for which every visitor would wait."""
    deal("", on_planet=False, difficulty=1500)


def _game(random: Random) -> tuple[str, Scenario]:
    """Against one of the rivals, on a short board, where a choice counts for more."""
    talents = [random.randint(-4, 4) for _ in Character]
    levels = random.randint(6, 15), random.randint(8, 18), random.randint(5, 15)  # in twentieths
    main, rally, club = [
        [min(max(level + talent + random.randint(-1, 1), 3), 19) / 20 for talent in talents]
        for level in levels
    ]
    you, rival = Team("You", main, rally, club), random.choice(sorted(OPPONENTS))
    *planets, spaces = accumulate(random.randint(3, 6) for _ in range(4))
    parts = Board(spaces, planets), Timer(0.3), Cards(random.choice(_SHARES))
    return rival, Scenario([you, OPPONENTS[rival].team(you)], *parts)


def _club_cards(solution: Solution, stays: bool) -> Found:
    """The gap is below 0 where the other answer is right."""
    board, rates = solution.scenario.board, solution.scenario.rates[YOU].mean(axis=1)
    ordinary = [space for space, ground in enumerate(board.grounds) if ground == ORDINARY]
    rows = np.array([(p, space, n) for p in board.planets for space in ordinary for n in LIGHTS])
    yours, theirs, lights = rows.T
    moved = np.minimum(yours + lights, np.array(board.stops)[yours])
    chances = solution.all_chances()[..., THEM, YOU]
    gaps = chances[yours, theirs] - chances[moved, theirs]
    leads = ACTIVITIES * rates[RALLY] - (moved - yours + np.mean(LIGHTS) * rates[MAIN])
    return (rows, gaps, leads) if stays else (rows, -gaps, -leads)


def _picks(solution: Solution) -> Found:
    board = solution.scenario.board
    yours, spun, decks, legal = map(np.array, zip(*_choices(board), strict=True))
    worth = solution.pick_values(YOU, np.indices((board.won,) * 2).transpose(1, 2, 0))
    worth = np.where(legal[:, None], worth[yours, :, spun], -1)  # by choice, their place and pick
    ranked, best = np.sort(worth), worth.argmax(axis=-1)[..., None] == range(len(Character))
    steps = np.where(spun, spun, ACTIVITIES)[:, None] * solution.scenario.rates[YOU, decks]
    steps = np.where(legal, steps, 0)[:, None]
    leads = np.where(best, steps, 0).max(axis=-1) - np.where(best, 0, steps).max(axis=-1)
    rows = np.stack(np.broadcast_arrays(yours[:, None], range(board.won), spun[:, None]), axis=-1)
    return rows.reshape(-1, 3), (ranked[..., -1] - ranked[..., -2]).ravel(), leads.ravel()


def _choices(board: Board) -> Iterator[tuple[int, int, int, list[bool]]]:
    """Each pick between two characters or more: its place, lights and deck, and which are legal."""
    for place, ground in enumerate(board.grounds[: board.won]):
        legal = [character not in board.cards(place) for character in Character]
        for lights in [0] if ground in (PLANET, CENTRAL) else LIGHTS:
            if sum(legal) > 1:
                yield place, lights, deck_for(ground), legal
