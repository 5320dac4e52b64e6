import random
from functools import cache
from threading import Event

import pytest

from cranium.agents.shelf import find, simulate, solve
from cranium.engine import CancelledError, CraniumError, IllegalStepError, UnsolvableError
from cranium.engine.shelf import Match, Step
from cranium.engine.shelf.connect_o_round.rules import ConnectORound
from cranium.engine.shelf.connect_o_round.values import random_play, values

GAME = find("connect-o-round")


def played(drops, **settings):
    match = Match(ConnectORound(**settings))
    for column in drops:
        match.play(match.movers[0], int(column))
    return match


def plain_line(rules, owned):
    """Whether a set of (column, row) holds four in a line, space by space."""
    round_to = rules.columns if rules.wrap else 99
    return any(
        all(((column + k * across) % round_to, row + k * up) in owned for k in range(4))
        for column, row in owned
        for across, up in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


@cache
def plain_value(rules, state):
    if not rules.movers(state):
        return -len(rules.winners(state))
    ahead = (rules.after(state, Step(state.turn, move)) for move in rules.moves(state, state.turn))
    return max(-plain_value(rules, each) for each in ahead)


def test_a_line_wraps_only_on_a_round_tower():
    assert played("5566001").winners == [0]
    assert played("5566001", wrap=False).winners is None


def test_lines_and_limits():
    assert (len(ConnectORound().lines), len(ConnectORound(wrap=False).lines)) == (105, 69)
    with pytest.raises(IllegalStepError):
        played("0000000")
    with pytest.raises(CraniumError, match="from 4"):
        ConnectORound(columns=3)
    with pytest.raises(CraniumError, match="at most 5"):
        ConnectORound(columns=10)


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("size", [(4, 4), (7, 6), (9, 6), (12, 4), (5, 10), (6, 1), (4, 2)])
def test_bitboards_agree_with_a_plain_grid(size, wrap):
    rules = ConnectORound(*size, wrap)
    result = simulate("connect-o-round", games=12, columns=size[0], rows=size[1], wrap=wrap)
    wins = [0, 0]
    for number in range(12):
        match, owned, heights = result.game(number), [set(), set()], [0] * rules.columns
        for seat, column, *_ in match.steps:
            assert not plain_line(rules, owned[1 - seat])
            owned[seat].add((column, heights[column]))
            heights[column] += 1
        won = plain_line(rules, owned[seat])
        assert match.winners == [seat] * won
        assert won or set(heights) == {rules.rows}
        wins[seat] += won
    assert result.wins == wins


@pytest.mark.parametrize(
    ("wrap", "known"),
    [
        (False, {(4, 4): 0, (5, 4): 0, (5, 5): 0, (6, 5): 0, (6, 4): -1, (6, 6): -1}),
        (True, {(4, 4): 0, (5, 4): 0, (6, 4): 0, (5, 5): 0, (6, 5): 1}),
    ],
)
def test_known_values(wrap, known):
    found = {(c, r): solve("connect-o-round", columns=c, rows=r, wrap=wrap).value for c, r in known}
    assert found == known


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("size", [(4, 4), (5, 4), (4, 5), (6, 3)])
def test_column_values_agree_with_plain_minimax(size, wrap):
    rules, luck, checked = ConnectORound(*size, wrap), random.Random(1), 0
    while checked < 8:
        match = Match(rules)
        while match.movers and len(match.steps) < size[0] * size[1] - 9 - checked % 2:
            match.play(match.movers[0], luck.choice(match.moves(match.movers[0])))
        for seat in match.movers:
            for column, value in values(rules, match.state).items():
                assert value.proved == -plain_value(
                    rules, rules.after(match.state, Step(seat, column))
                )
            checked += 1


def test_a_short_search_claims_no_proof():
    assert {value.proved for value in values(ConnectORound(), played("").state, 5000).values()} == {
        None
    }


def test_a_large_tower_is_refused_with_what_is_known():
    with pytest.raises(UnsolvableError, match=r"36 spaces.*a win for the first player.*Tromp"):
        solve("connect-o-round", wrap=False)
    with pytest.raises(UnsolvableError, match="7 columns"):
        solve("connect-o-round", columns=8, rows=4)


def test_a_solve_can_be_cancelled():
    cancel = Event()
    with pytest.raises(CancelledError):
        solve(
            "connect-o-round",
            columns=6,
            rows=5,
            wrap=False,
            progress=lambda _: cancel.set(),
            cancel=cancel,
        )


@pytest.mark.parametrize("name", ["novice", "sharp", "expert", "master"])
def test_bots_win_and_block_across_the_seam(name):
    bots = [GAME.bot(name)] * 2
    assert played("556600").due(bots).move in (1, 4)
    assert played("54660").due(bots).move == 1


def test_each_level_beats_the_one_below():
    for weak, strong in (("random", "novice"), ("novice", "sharp"), ("sharp", "expert")):
        assert simulate("connect-o-round", [weak, strong], 60).win_rates[1].low > 0.5


def test_the_master_wins_a_won_tower():
    assert simulate("connect-o-round", "master,expert", 3, columns=6, rows=5).wins == [3, 0]


def test_random_play_from_a_column_agrees_with_counting():
    match = played("012312", columns=4, rows=4)

    @cache
    def chance(state):
        if not (movers := match.rules.movers(state)):
            return match.rules.winners(state) == [0]
        moves = match.rules.moves(state, *movers)
        return sum(chance(match.rules.after(state, Step(*movers, m))) for m in moves) / len(moves)

    exact = chance(match.rules.after(match.state, Step(0, 1)))
    assert 0.05 < exact < 0.95
    assert random_play(match.rules, match.state, 1, 200_000, 0).value == pytest.approx(
        exact, abs=0.004
    )
