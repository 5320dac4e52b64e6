"""Cranium Dice's rules, odds and bots."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product

import pytest

from cranium.agents.shelf import simulate, solve
from cranium.agents.shelf.cranium_dice import GAME, VOCABULARY, first_card
from cranium.engine import CraniumError, IllegalStepError
from cranium.engine.shelf import CHANCE, Match, Step
from cranium.engine.shelf.compiled import members
from cranium.engine.shelf.cranium_dice.box import (
    ALL,
    BEARERS,
    CARDS,
    FACES,
    NUMBER,
    PICTURE,
    SIDES_OF,
    WORD,
)
from cranium.engine.shelf.cranium_dice.judge import aim, is_a, lands
from cranium.engine.shelf.cranium_dice.odds import advice
from cranium.engine.shelf.cranium_dice.rules import (
    BACK,
    EMPTY,
    HIT,
    MISS,
    PILE,
    ROLL,
    SPELL,
    STOP,
    CraniumDice,
    put,
    spelt,
    turn_up,
)


def card(words):
    (found,) = (index for index, each in enumerate(CARDS) if each.text.startswith(words))
    return found


STARFISH, TEN, TWELVE = card("The starfish"), card("Toes in"), card("Eggs in")
NOUN, STACK = card("I never go"), card("Sandcastle")
FACING = {0: "star", 1: "3", 2: "7", 3: "5", 4: "5", 6: "a", 9: "sun", 10: "fish", 11: "o"}
FACING |= {12: "sun", 17: "t"}


def table(*row, players=2, drawn=3, faces=FACING):
    """The first seat has rolled these faces. Any other die shows its last side."""
    match = Match(CraniumDice(players))
    match.play_on([None] * players)
    play(match, ROLL)
    match.state.row[:], match.state.drawn = [*row, EMPTY, EMPTY][:3], drawn
    for die, sides in enumerate(SIDES_OF):
        turn_up(match.state, die, FACES.index(faces[die]) if die in faces else sides[-1])
    return match


def play(match, *moves, ms=0):
    for move in moves:
        match.play(match.movers[0], move, ms)
        match.play_on([None] * match.rules.seats)
    return match.state


def test_the_box_has_18_dice_and_30_cards_of_each_kind():
    assert SIDES_OF.shape == (18, 6)
    assert Counter(each.kind for each in CARDS) == dict.fromkeys(range(4), 30)
    assert len({each.text for each in CARDS}) == 120
    assert all(each.text.count("_") == (each.kind == WORD) for each in CARDS)
    pictures = [each.needs for each in CARDS if each.kind == PICTURE]
    assert len(set(map(frozenset, pictures))) == 30
    # The odds rest on this.
    assert not any(BEARERS[a] & BEARERS[b] for needs in pictures for a, b in combinations(needs, 2))


def test_a_pile_of_18_is_dealt_with_three_face_up_and_the_rest_hidden():
    match = Match(CraniumDice(), 3)
    match.play_on([None, None])
    state = match.state
    assert (len(match.steps), state.drawn, match.moves(0)) == (18, 3, [ROLL])
    assert sorted(state.deck) == list(range(120))
    assert set(match.rules.seen(state, 0).deck) == {*state.row, EMPTY}


def test_a_seed_deals_the_same_pile_whoever_plays():
    games = [simulate("cranium-dice", bot, 1, seed=4).game(0) for bot in ("quick", "solver")]
    one, other = ({*(card for state in game.states for card in state.row)} for game in games)
    assert one == other
    assert len(one - {EMPTY}) == sum(games[0].state.won) == PILE


def test_a_roll_gives_every_side_alike_and_leaves_the_dice_on_cards():
    match = table(STARFISH)
    match.state.loose, match.state.on[0] = 0b110, 1
    match.play(0, ROLL)
    rolls = [match.rules.after(match.state, Step(CHANCE, m)).faces for m in match.moves(CHANCE)]
    assert sorted(tuple(faces[1:3]) for faces in rolls) == sorted(product(*SIDES_OF[1:3]))
    assert {FACES[faces[0]] for faces in rolls} == {"star"}


def test_a_picture_card_takes_each_of_its_pictures_once():
    match = table(STARFISH, TEN)
    assert [die for die in range(18) if put(0, die) in match.moves(0)] == [0, 9, 10, 12]
    assert not play(match, put(0, 9), put(0, 0)).won[0]
    assert put(0, 12) not in match.moves(0)
    assert play(match, put(0, 10)).won[0] == 1


def test_a_total_must_be_exact_and_a_die_can_be_taken_back():
    match = table(TEN, STARFISH)
    assert [die for die in range(18) if put(0, die) in match.moves(0)] == [1, 2, 3, 4]
    assert not play(match, put(0, 2), put(0, 3), put(0, 1)).won[0]  # 7, 12 and 15
    state = play(match, BACK + 3)
    assert (state.won[0], state.loose) == (1, ALL - 0b110)


def test_a_die_serves_one_card_and_a_finished_card_keeps_it():
    match = table(TEN, TWELVE)
    play(match, put(0, 2))
    assert put(1, 2) not in match.moves(0)
    play(match, put(0, 1))
    for move in BACK + 2, put(1, 2), put(0, 3):
        with pytest.raises(IllegalStepError):
            match.play(0, move)


def test_a_word_has_three_to_eight_letters_in_the_order_laid():
    match = table(NOUN, TEN)
    assert put(0, 0) not in match.moves(0)
    play(match, put(0, 11), put(0, 6))
    assert SPELL not in match.moves(0)
    assert spelt(play(match, put(0, 17)), 0) == "oat"
    assert play(match, SPELL).won[0] == 1

    match = table(NOUN, faces={})
    play(match, *(put(0, die) for die in range(8)))
    assert put(0, 8) not in match.moves(0)
    assert play(match, MISS).loose == ALL


@pytest.mark.parametrize(
    ("kind", "fitting", "others"),
    [
        (0, "cat toes mice log pubs", "eat the she tca"),
        (1, "eat burp pat", "ate eats sofa"),
        (2, "red bigger lost", "cat ago sing"),
    ],
)
def test_a_word_must_be_of_the_kind_that_its_sentence_takes(kind, fitting, others):
    assert all(is_a(kind, word) for word in f"{fitting} {VOCABULARY[kind]}".split())
    assert not any(is_a(kind, word) for word in others.split())


def test_a_stunt_uses_white_dice_first_and_a_miss_starts_it_again():
    match = table(STACK, TEN)
    assert members(play(match, HIT, HIT).on[0]) == [16, 17]
    assert members(play(match, BACK + 17).on[0]) == [16]
    assert play(match, MISS).loose == ALL
    assert play(match, HIT, HIT, HIT).won[0] == 1


def test_a_stunt_lands_only_on_its_target():
    state = table(STACK, card("Merry-go"), card("Tiddly")).state  # each crosses in 1500 ms
    assert [aim(state, slot) for slot in range(3)] == [0.5, 0.59, 0.59]
    landing = [[ms for ms in range(0, 3000, 150) if lands(state, slot, ms)] for slot in range(3)]
    assert landing[0] == [750, 2250]
    assert {900, 2400} <= set(landing[1]) <= {750, 900, 2250, 2400}  # round again
    assert {900, 2100} <= set(landing[2]) <= {750, 900, 2100, 2250}  # there and back


def test_at_time_the_finished_cards_are_kept_and_the_row_is_refilled():
    match = table(STARFISH, TEN, NOUN, players=3)
    play(match, put(1, 1), put(1, 2), put(0, 0), put(0, 9), ms=59_999)
    state = play(match, put(0, 10), ms=60_000)  # too late
    assert state.row.tolist() == [STARFISH, state.deck[3], NOUN]
    assert (state.won[0], state.loose, state.spent, state.on.any()) == (1, ALL, 0, False)
    assert [play(match, ROLL, STOP).turn for _ in range(3)] == [2, 0, 1]


def test_finishing_the_whole_row_ends_the_turn():
    assert play(table(STACK), HIT, HIT, HIT).turn == 1


@pytest.mark.parametrize(("won", "winners"), [((5, 7, 5), [1]), ((6, 7, 4), [0, 1])])
def test_most_cards_wins_once_the_pile_is_played_out(won, winners):
    match = table(STACK, players=3, drawn=PILE)
    match.state.won[:3] = won
    play(match, HIT, HIT, STOP, ROLL, STOP, ROLL, STOP, ROLL, HIT, HIT)
    assert match.winners is None
    play(match, HIT)
    assert match.winners == winners


@cache
def brute_chance(card, kept, rolls):
    """`kept` has (die, face), with None for a die to be rolled. It tries every roll of them."""
    kind, _, needs = CARDS[card]
    faces = [FACES[face] for _, face in kept if face is not None]
    if kind == NUMBER and sum(int(face) for face in faces if face.isdigit()) == needs[0]:
        return Fraction(1)
    if kind == PICTURE and {FACES[face] for face in needs} <= set(faces):
        return Fraction(1)
    if not rolls:
        return Fraction(0)
    sides = [[(d, int(f)) for f in (SIDES_OF[d] if face is None else [face])] for d, face in kept]
    chances = [brute_best(card, roll, rolls - 1) for roll in product(*sides)]
    return sum(chances) / len(chances)


@cache
def brute_best(card, roll, rolls):
    keeps = product(*([(die, face), (die, None)] for die, face in roll))
    return max(brute_chance(card, kept, rolls) for kept in keeps)


@pytest.mark.parametrize(
    ("card", "dice", "rolls"),
    [
        (TEN, (0, 1, 2), 3),
        (card("Minutes of"), (0, 4, 9, 8), 2),
        (card("Syllables"), (0, 1, 2), 3),
        (STARFISH, (0, 9, 10), 3),
        (STARFISH, (0, 9, 10, 12), 2),
        (STARFISH, (0, 1, 9), 2),
    ],
)
def test_the_odds_and_keeps_are_those_of_a_brute_force(card, dice, rolls):
    match = table(card)
    state, ready = match.state, match.states[PILE]
    ready.row[0], state.loose = card, sum(1 << die for die in dice)
    ready.loose = state.loose
    unrolled = tuple((die, None) for die in dice)
    assert advice(ready, 0, rolls).chance == pytest.approx(brute_chance(card, unrolled, rolls))
    for roll in product(*([(die, int(face)) for face in SIDES_OF[die]] for die in dice)):
        for die, face in roll:
            turn_up(state, die, face)
        keep, chance = advice(state, 0, rolls - 1)
        kept = tuple((die, face if keep >> die & 1 else None) for die, face in roll)
        assert brute_chance(card, kept, rolls - 1) == brute_best(card, roll, rolls - 1)
        assert chance == pytest.approx(brute_best(card, roll, rolls - 1))


def test_solve_gives_every_total_and_each_can_be_made():
    solution = solve("cranium-dice")
    assert solution.table["three_pictures"][0] == pytest.approx((91 / 216) ** 3)
    assert list(solution.facts["totals"]) == [str(total) for total in range(10, 40)]
    for chances in solution.facts["totals"].values():
        assert all(0 < fewer < more < 1 for fewer, more in pairwise(chances))


def test_each_bot_beats_the_one_before_it():
    for weaker, stronger in pairwise(bot.name for bot in GAME.bots):
        first = simulate("cranium-dice", [stronger, weaker], 2000).win_rates[0]
        second = simulate("cranium-dice", [weaker, stronger], 2000).win_rates[1]
        assert first.low + second.low > 1, stronger


def test_the_slowest_bots_finish_against_the_shortest_timer():
    assert simulate("cranium-dice", "careless", 2000, timer=30).length.high < 35


def test_a_bot_can_go_for_a_kind_of_card_first():
    match = table(TEN, STACK)
    assert match.due([GAME.bot("solver")]).move in [put(0, die) for die in (1, 2, 3, 4)]
    assert match.due([GAME.bot("solver/stunt")]).move in (HIT + 1, MISS + 1)
    with pytest.raises(CraniumError, match="no 'wrod' card"):
        GAME.bot("solver/wrod")


def test_pictures_pay_first_and_stunts_do_not():
    stunts, pictures = (first_card("steady", kind, 4000) for kind in ("stunt", "picture"))
    assert stunts.high < 0.5 < pictures.low


def test_the_edge_is_with_whichever_seat_starts():
    assert simulate("cranium-dice", "steady", 1000, first=2).win_rates[1].low > 0.6
    with pytest.raises(CraniumError, match="first: expected a seat from 1 to 2, not 3"):
        simulate("cranium-dice", "steady", 1, first=3)
