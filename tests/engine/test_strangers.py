import math
from itertools import count

import numpy as np
import pytest

from cranium.engine import Scenario, Team, luck, maths, rules
from cranium.engine.bots import plan
from cranium.engine.parts import Population


def plain_stranger(seed, game, team, population):
    """One rate at a time, with the C library's logarithm and exponential."""
    key, normals = luck.game_key(seed, game), []
    for clock in count(luck.STRANGERS + team * luck.EXTRA_TURN):
        x, y = np.array([luck.word(key, clock)], "<i8").view("<i4") / 2**31
        if 0 < (square := x * x + y * y) < 1:
            normals += [z * math.sqrt(-2 * math.log(square) / square) for z in (x, y)]
        if len(normals) == 18:
            break
    of_team, of_character, of_deck = population.spreads
    talent = of_team * normals[16] + of_character * np.array(normals[12:16])
    logits = population.logits + talent + of_deck * np.reshape(normals[:12], (3, 4))
    return 1 / (1 + np.exp(-logits.clip(-30, 30))), clock & luck.EXTRA_TURN - 1


def test_strangers_are_those_of_the_plain_polar_method():
    own = Population(0.01, 0.5, 0.99, 5, 5, 5), Population((0.9, 0.1, 0.5, 0.3), deck_spread=0)
    scenario = Scenario([Team("A"), Team("B", population=own[0]), Team("C", population=own[1])])
    tries = []
    for game in range(400):
        expected, last = plain_stranger(3, game, game % 3, [Population(), *own][game % 3])
        drawn = scenario.drawn(3, game).rates[game % 3]
        np.testing.assert_allclose(drawn, expected, rtol=1e-13)
        tries.append(last + 1)
    assert max(tries) > 16  # so some needed a second helping of points


def test_the_logarithm_and_the_logistic_are_good_to_14_digits():
    for x in np.geomspace(1e-19, 1 - 1e-16, 2000).tolist():
        assert maths.log(x) == pytest.approx(math.log(x), rel=1e-14, abs=0)
    for x in np.linspace(-30, 30, 2001).tolist():
        assert maths.logistic(x) == pytest.approx(1 / (1 + math.exp(-x)), rel=1e-14, abs=0)


def test_the_order_of_a_teams_rates_gives_its_best_picks_even_with_ties():
    board = Scenario.load("strangers").board
    for rates in np.random.default_rng(0).integers(0, 4, (300, 2, 4)) / 4:
        picks = plan.picks_by_order(board)[plan.order_of(rates)]
        for place, pick in enumerate(picks):
            held = max(place - board.spaces, 0) >> np.arange(4) & 1
            assert pick == (rates[rules.deck_for(board.grounds[place])] - 2 * held).argmax()
