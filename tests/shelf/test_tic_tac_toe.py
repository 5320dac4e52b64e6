from fractions import Fraction

import pytest

from cranium.agents.shelf import find, simulate, solve
from cranium.engine.shelf import Match
from cranium.engine.shelf.tic_tac_toe.rules import Grid, TicTacToe
from cranium.engine.shelf.tic_tac_toe.tree import tree

GAME = find("tic-tac-toe")


def played(cells):
    match = Match(TicTacToe())
    for cell in cells:
        match.play(match.movers[0], int(cell))
    return match


@pytest.mark.parametrize(
    ("cells", "winners"),
    [
        ("03142", [0]),
        ("013487", [1]),
        ("01428", [0]),
        ("021486", [1]),
        ("048176253", []),
        ("04", None),
    ],
)
def test_results(cells, winners):
    assert played(cells).winners == winners


def test_known_values():
    root = tree()[Grid()]
    assert (root.value, len(tree()), root.games) == (0, 5478, (131_184, 77_904, 46_080))
    assert root.random_odds[:2] == [Fraction(737, 1260), Fraction(121, 420)]
    assert solve("tic-tac-toe").facts["games"] == 255_168


def test_only_the_centre_answers_a_corner():
    replies = tree()[played("0").state].children
    assert [cell for cell, grid in replies.items() if tree()[grid].value == 0] == [4]


@pytest.mark.parametrize("rival", [bot.name for bot in GAME.bots])
def test_perfect_never_loses(rival):
    assert GAME.exact(*GAME.set_up(["perfect", rival], {}))[1] == 0
    assert GAME.exact(*GAME.set_up([rival, "perfect"], {}))[0] == 0


def test_careful_wins_before_it_blocks():
    careful = GAME.bot("careful").candidates
    assert careful(played("0314").state) == 1 << 2
    assert careful(played("031").state) == 1 << 2


@pytest.mark.parametrize("agents", ["random", "eager,careful", "perfect,random"])
def test_self_play_agrees_with_the_tree(agents):
    result = simulate("tic-tac-toe", agents, 1_000_000)
    rates = [rate.value for rate in result.win_rates]
    assert rates == pytest.approx(GAME.exact(result.rules, result.bots), abs=0.002)
