from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pytest

from cranium.agents import simulate, solve
from cranium.agents.learning import bound
from cranium.agents.learning.worlds import NO_SWAP, Solved, Worlds, swaps
from cranium.engine import Board, Cards, CraniumError, Population, Scenario, Team, Timer
from cranium.engine.rules import Position

SPACES, PLANET, WILD, MOST = 5, 2, 0.7, 9
WON = SPACES + 4  # the Finale's cards are all alike here, so only their number matters
# Two worlds, in which a card of either of two characters multiplies the odds by 2 or by a half.
WORLDS = [
    Scenario(
        [Team("Learner", main, 0.8, 0.5), Team("Rival", 0.5, 0.8, 0.5)],
        Board(SPACES, [PLANET]),
        Timer(WILD, [1]),
        Cards([0, 0, 0.3, 0]),
    )
    for main in ([2 / 3, 1 / 3, 0.3, 0.2], [1 / 3, 2 / 3, 0.3, 0.2])
]


def best_learners_chance():
    """By value iteration over both places, whose turn it is, and the log of those odds."""
    logs = np.arange(-MOST, MOST + 1)
    belief = 1 / (1 + 2.0**-logs)
    value = np.zeros((WON + 1, WON + 1, 2, len(logs)))
    value[WON] = 1

    def card(places, team, character):
        def after(mover, place, again=False, shift=0):
            moved = (place, places[1]) if mover == 0 else (places[0], place)
            return value[*moved, team if again else 1 - team][
                (logs + shift).clip(-MOST, MOST) + MOST
            ]

        def step(mover, spaces):
            at = places[mover]
            return max(at, min(at + spaces, PLANET if at < PLANET else SPACES))

        here, rally = places[team], [0.008, 0.096, 0.384, 0.512]
        if here >= SPACES:
            ends = [after(team, here + (n > 1), n == 3) for n in range(4)]
            return np.dot(rally, ends)
        if here == PLANET:
            return np.dot(rally, [after(team, step(team, n)) for n in range(4)])
        one, other = (world.teams[team].main[character] for world in WORLDS)
        right, shift = belief * one + (1 - belief) * other, int(np.sign(one - other))
        own = right * after(team, step(team, 1), shift=shift)
        own += (1 - right) * after(team, here, shift=-shift)
        if character != 2:
            return own
        nobody, shouts = after(team, here, True), [after(t, step(t, 1), True) for t in (0, 1)]
        shouts[0] = np.maximum(shouts[0], nobody) if places[0] == PLANET else shouts[0]
        return 0.7 * own + 0.3 * (0.25 * nobody + 0.375 * sum(shouts))

    for places in product(reversed(range(WON)), repeat=2):
        for _ in range(60):
            before = value[places].copy()
            for team in 0, 1:
                cards = [card(places, team, character) for character in range(4)]
                pick = cards[0] if team else np.max(cards, axis=0)
                value[*places, team] = WILD * pick + (1 - WILD) * np.mean(cards, axis=0)
            if np.abs(value[places] - before).max() < 1e-6:
                break
    return value[0, 0, :, MOST].mean()


def test_the_bound_lies_above_the_best_learner_and_close_to_it():
    optimal = np.mean([solve(world, "optimal,greedy").win_probability[0] for world in WORLDS])
    bayes = np.mean([simulate(w, "bayes,greedy", 500_000).win_rates[0].value for w in WORLDS])
    regrets = bound.regrets(Solved(WORLDS), [NO_SWAP], 80, 4, 0)
    best, found = best_learners_chance(), optimal - np.array([*regrets])
    (own, ceiling), (own_error, error) = found.mean(axis=0), found.std(axis=0) / len(found) ** 0.5
    assert bayes < best < ceiling + 2 * error
    assert ceiling < best + 0.01 < optimal - 0.05
    assert own == pytest.approx(bayes, abs=3 * own_error)  # so the charges do average 0


def test_in_one_known_world_all_the_regret_of_bayes_is_headroom():
    world = WORLDS[0]
    optimal = solve(world, "optimal,greedy").win_probability[0]
    bayes = simulate(world, "bayes,greedy", 500_000).win_rates[0].value
    assert optimal - bayes in bound.headroom(world, 60, worlds=1, width=1)


def test_a_swapped_world_is_the_one_that_a_solve_of_the_swapped_rates_gives():
    scenario = replace(Scenario.load("strangers"), board=Board(SPACES, [PLANET]))
    scenario = replace(scenario, cards=Cards([0.2, 0, 0, 0]))
    world, alike = scenario.drawn(0, 0), swaps(scenario)
    for swap in alike:
        rates = [own[:, order] for own, order in zip(world.rates, swap, strict=True)]
        ours = Worlds(Solved([world]), [swap], None)
        plain = Worlds(Solved([scenario.with_rates(rates)]), [NO_SWAP], None)
        assert (ours.picks == plain.picks).all()
        assert ours.odds == pytest.approx(plain.odds)
        for position in map(Position, product(range(0, SPACES + 15, 3), repeat=2), cycle([0, 1])):
            assert ours.value(position) == pytest.approx(plain.value(position), abs=1e-6)
    assert len(set(alike)) == 8


def test_only_characters_that_nothing_tells_apart_are_swapped():
    strangers = Scenario.load("strangers")
    assert {(a[0], b[0]) for a, b in swaps(strangers)} == {(0, 0), (2, 2)}
    poets = replace(strangers, population=Population(rally=(0.5, 0.5, 0.5, 0.6)))
    assert swaps(poets) == [NO_SWAP, ((2, 1, 0, 3), (2, 1, 0, 3))]
    assert swaps(Scenario.load("classroom")) == [NO_SWAP]


def test_the_bound_is_for_two_teams():
    with pytest.raises(CraniumError, match="for two teams"):
        bound.headroom("three-teams")
