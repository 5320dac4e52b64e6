from collections import Counter
from functools import cache
from itertools import product

import pytest

from cranium.agents.shelf import find, simulate, solve
from cranium.agents.shelf.bingo_bunch import simulated_lines
from cranium.engine.shelf import CHANCE, Match
from cranium.engine.shelf.bingo_bunch.odds import outlook, rolls_left
from cranium.engine.shelf.bingo_bunch.rules import BingoBunch

GAME = find("bingo-bunch")
WILD = 4
ROWS = [range(4 * row, 4 * row + 4) for row in range(4)]
LINES = [*ROWS, *zip(*ROWS, strict=True), (0, 5, 10, 15), (3, 6, 9, 12)]


def dealt(cards=2 * tuple(range(16))):
    """By default both layouts have a head to a row, and a body to a column."""
    match = Match(BingoBunch())
    for card in cards:
        match.play(CHANCE, card)
    return match


def roll(match, head, body):
    match.play(CHANCE, 6 * head + body)


def shuffled(seed):
    match = Match(BingoBunch(), seed)
    match.play_on([None, None])
    return match.state


def test_the_deal_has_each_pair_twice():
    assert Counter(shuffled(3).cards.flat) == dict.fromkeys(range(16), 2)
    assert shuffled(3).cards.tolist() != shuffled(4).cards.tolist()


@pytest.mark.parametrize(
    ("faces", "cells"),
    [((1, 2), [6]), ((1, WILD), [4, 5, 6, 7]), ((5, 0), [0, 4, 8, 12]), ((5, 4), list(range(16)))],
)
def test_everyone_with_a_match_must_flip_one(faces, cells):
    match = dealt()
    assert len(match.moves(CHANCE)) == 36
    roll(match, *faces)
    assert (match.movers, match.moves(0), match.moves(1)) == ([0, 1], cells, cells)
    match.play(1, cells[0])
    assert match.movers == [0]


def test_a_roll_that_matches_nothing_is_passed():
    match = dealt(sorted(2 * list(range(16))))
    roll(match, 0, 0)
    assert (match.movers, match.moves(0)) == ([0], [0, 1])
    match.play(0, 0)
    roll(match, 0, 0)
    match.play(0, 1)
    roll(match, 0, 0)
    assert match.movers == [CHANCE]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("other", "winners"), [((0, 1, 2, 3), [0, 1]), ((0, 1, 2, 7), [0])])
def test_a_line_wins_once_both_have_flipped(line, other, winners):
    match = dealt()
    for first, second in zip(line, other, strict=True):
        roll(match, WILD, WILD)
        match.play(0, first)
        assert match.winners is None
        match.play(1, second)
    assert match.winners == winners


def test_expected_rolls_agree_with_a_plain_recursion():
    state = shuffled(1)
    cards = [divmod(card, 4) for card in state.cards[1].tolist()]

    @cache
    def plain(flipped):
        if any(flipped >= set(line) for line in LINES):
            return 0
        bests = []
        for head, body in product(range(6), repeat=2):
            suits = [head in (h, 4, 5) and body in (b, 4, 5) for h, b in cards]
            cells = [cell for cell in range(16) if suits[cell] and cell not in flipped]
            bests += [min(plain(flipped | {cell}) for cell in cells)] if cells else []
        return (36 + sum(bests)) / len(bests)

    start = frozenset({0, 1, 6, 11, 13})
    assert rolls_left(state, 1)[sum(1 << cell for cell in start)] == pytest.approx(plain(start))


@pytest.mark.parametrize("bot", GAME.bots, ids=lambda bot: bot.name)
def test_the_chance_of_a_line_agrees_with_simulation(bot):
    state = shuffled(2)
    costs = bot.costs(state, 0)
    exact = outlook(state, 0, costs).line_within
    assert exact[:4] == [0] * 4
    played = [estimate.value for estimate in simulated_lines(state, 0, costs, 400_000, 0)]
    assert played == pytest.approx(exact, abs=0.003)


def test_optimal_needs_the_fewest_rolls():
    rolls = solve("bingo-bunch", seed=2).facts["expected_rolls"]
    assert rolls["optimal"] == pytest.approx(rolls_left(shuffled(2), 0)[0])
    assert rolls["optimal"] < rolls["greedy"] < rolls["random"]


def test_equal_bots_share_the_wins_evenly():
    result = simulate("bingo-bunch", "greedy", 200_000)
    assert sum(result.wins) == result.games
    assert result.win_rates[0].value == pytest.approx(0.5, abs=0.004)
