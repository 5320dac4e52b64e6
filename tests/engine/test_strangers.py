import math
from itertools import count

import numpy as np
import pytest

from cranium.engine import Scenario, chance, luck, maths, rules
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
    talent = population[3] * normals[16] + population[4] * np.array(normals[12:16])
    logits = population[:3, None] + talent + population[5] * np.reshape(normals[:12], (3, 4))
    return 1 / (1 + np.exp(-logits.clip(-30, 30))), clock & luck.EXTRA_TURN - 1


@pytest.mark.parametrize("population", [Population(), Population(0.01, 0.5, 0.99, 5, 5, 5)])
def test_strangers_are_those_of_the_plain_polar_method(population):
    tries = []
    for game in range(400):
        expected, last = plain_stranger(3, game, game % 4, population.to_array())
        drawn = chance.stranger(3, game, game % 4, population.to_array())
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
