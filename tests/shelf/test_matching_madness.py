from fractions import Fraction
from itertools import combinations, product

import pytest

from cranium.agents.shelf import find, simulate
from cranium.engine import IllegalStepError
from cranium.engine.shelf import CHANCE, Match
from cranium.engine.shelf.matching_madness.odds import counted, simulated
from cranium.engine.shelf.matching_madness.rules import FITS, TURNING_UP, WILD, MatchingMadness

GAME = find("matching-madness")
COLOUR, PATTERN, NUMBER, SHAPE = range(4)


def card(features):
    return int(features[::-1], 3)


# The sixteen cards that share nothing with 0000.
OPPOSITES = ["".join(features) for features in product("12", repeat=4)]


def dealt(first, second, top):
    """Each hand is filled up with cards that share nothing with 0000."""
    match, spare = Match(MatchingMadness()), [c for c in OPPOSITES if c not in first + second]
    for hand in (first, second):
        for features in hand + [spare.pop() for _ in range(7 - len(hand))]:
            match.play(CHANCE, card(features))
    match.play(CHANCE, card(top))
    return match


def test_matching_agrees_with_comparing_features():
    cards = ["".join(features) for features in product("012", repeat=4)]
    for one, other in product(cards, cards):
        same = [a == b for a, b in zip(one, other, strict=True)]
        faces = [bool(FITS[card(one), card(other)] >> face & 1) for face in range(6)]
        assert faces == [*same, any(same), any(same)]


def test_the_first_right_throw_becomes_the_play_card():
    match = dealt(["0111"], ["0222"], "0000")
    match.play(CHANCE, COLOUR)
    assert match.movers == [0, 1]
    match.play(1, 0, 900)
    assert (match.state.top, match.movers) == (card("0222"), [CHANCE])
    assert match.state.held[:2].tolist() == [0b1111111, 0b1111110]


def test_nobody_matches_so_the_die_is_rolled_again():
    match = dealt(["0111"], [], "0000")
    match.play(CHANCE, SHAPE)
    assert (match.state.top, match.moves(CHANCE)) == (0, list(range(6)))
    match.play(CHANCE, WILD)
    assert match.movers == [0, 1]


def test_a_wrong_throw_is_taken_back_with_a_lock_out():
    match = dealt(["0111", "1011"], [], "0000")
    match.play(CHANCE, COLOUR)
    match.play(0, 1, 400)
    assert (match.state.top, len(match.moves(0))) == (0, 7)
    with pytest.raises(IllegalStepError, match="1900 ms"):
        match.play(0, 0, 1899)
    match.play(0, 0, 1900)
    assert match.state.top == card("0111")


def test_a_play_card_that_shares_nothing_is_replaced():
    match = dealt([], [], "0000")
    assert match.state.phase == TURNING_UP
    assert len(set(match.moves(CHANCE))) == 81 - 15
    match.play(CHANCE, card("1000"))
    assert match.moves(CHANCE) == list(range(6))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_two_empty_hands_win(players):
    match = simulate("matching-madness", games=1, players=players).game(0)
    deals = match.state.deals.tolist()
    assert [seat for seat, won in enumerate(deals) if won > 1] == match.winners
    emptied = [
        step.seat
        for step, state in zip(match.steps, match.states[1:], strict=True)
        if step.seat != CHANCE and not state.held[step.seat]
    ]
    assert [emptied.count(seat) for seat in range(4)] == deals


def test_a_player_sees_no_other_hand():
    match = dealt(["0111"], ["0222"], "0000")
    seen = match.rules.seen(match.state, 0)
    assert seen.hands[0].tolist() == match.state.hands[0].tolist()
    assert not seen.hands[1:].any()
    assert not seen.stock.any()


def test_counting_agrees_with_listing_every_hand():
    assert (counted(1, COLOUR), counted(1, WILD)) == (Fraction(26, 80), Fraction(64, 80))
    hands = list(combinations(range(1, 81), 2))
    hits = sum(int(FITS[0, a] | FITS[0, b]).bit_count() for a, b in hands)
    assert counted(2) == Fraction(hits, 6 * len(hands))


@pytest.mark.parametrize("face", [PATTERN, WILD])
def test_counting_agrees_with_simulation(face):
    exact = [float(counted(cards, face)) for cards in range(1, 8)]
    assert [found.value for found in simulated(face, 300_000)] == pytest.approx(exact, abs=0.0035)


def test_the_keeper_throws_the_odd_one_out():
    match = dealt(["0222", "0111", "1111", "1112", "1121", "1211", "2111"], [], "0000")
    match.play(CHANCE, COLOUR)
    keeper = GAME.bots[2].of("keeper", 1000, slips=0, keeps=True)
    assert {
        keeper.choose(match.rules, match.state, 0, luck).move for luck in range(1, 2**32, 2**28)
    } == {0}
    assert keeper.choose(match.rules, match.state, 1, 0) is None


@pytest.mark.parametrize("agents", ["sleepy,steady", "steady,keeper", "steady,quick"])
def test_the_better_bot_wins_more(agents):
    assert simulate("matching-madness", agents, 20_000).win_rates[1].low > 0.5
