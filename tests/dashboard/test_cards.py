import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec.json import decode, encode

from cranium.dashboard.cards import (
    ACTIVITIES,
    LEVELS,
    READY,
    Attempt,
    Box,
    Card,
    answer,
    example,
    give_up,
    overrule,
    view,
)
from cranium.dashboard.cards.box import _piles
from cranium.dashboard.cards.face import CLUE_SECONDS
from cranium.dashboard.cards.judge import letters
from cranium.engine import Character

BOX = Box()
CAT, HEAD, STAR, WORM = Character


def of(key):
    return [card for card in BOX if card.activity.key == key]


def made(key, **table):
    return Card.from_table(ACTIVITIES[key], table)


def play(card, *texts):
    attempt = Attempt(1)
    for text in texts:
        attempt = answer(card, decode(encode(attempt), type=Attempt), text)
    return attempt


def solutions(card):
    """Every way that the card lists to get it right."""
    if card.activity.form == "spell":
        return [[READY, *card.answer[::-2]]]
    if card.activity.form == "choose":
        return [["\n".join(card.answers)]]
    return [[text] for text in card.answers + card.also]


def test_the_box_is_full_at_every_level():
    assert len(BOX) == sum(not card.retired for pile in _piles() for card in pile[1:])
    assert all(BOX.get(card.id) is card for pile in _piles() for card in pile)  # ids differ
    assert {card.level for card in BOX} <= set(LEVELS)
    dealt = [card for card in BOX if not card.described]
    activities = Counter(card.activity for card in dealt)
    assert len(dealt) >= 1700
    assert len(activities) == 16
    assert min(activities.values()) >= 25
    words = Counter((card.activity, card.level) for card in dealt if card.art is None)
    assert len(words) == 9 * len(LEVELS)
    assert min(words.values()) >= 25
    assert min(Counter(card.activity.character for card in dealt).values()) >= 200


def test_no_answer_recurs_in_any_activity():
    """But for true and false, and for Mindmeld's words, which have to be the obvious ones."""
    answers = Counter(
        letters(re.sub("^(a|an|the) ", "", card.subject.lower())).removesuffix("s")
        for card in BOX
        if card.activity.key not in ("polygraph", "mindmeld")
    )
    assert [text for text, count in answers.items() if count > 1] == []


@pytest.mark.parametrize("key", ACTIVITIES)
def test_every_card_can_be_got_right_and_keeps_its_secret(key):
    for card in [example(ACTIVITIES[key]), example(ACTIVITIES[key], described=True), *of(key)]:
        for texts in solutions(card):
            assert play(card, *texts).result == "right", (card, texts)
        face = view(card, play(card, READY) if card.activity.form == "spell" else Attempt(1), 60)
        assert "reveal" not in face
        assert card.id not in json.dumps(face)
        if card.activity.form == "choose":  # the face is the same whichever option is the answer
            swapped = (*card.wrong, *card.answers) if card.wrong else ("True",)
            twin = replace(
                card, answers=swapped[: len(card.answers)], wrong=swapped[len(card.answers) :]
            )
            assert view(twin, Attempt(1), 60) == face
            continue
        shown = [face["prompt"], *face.get("clues", []), face.get("letters", ""), face.get("word")]
        words = f" {' '.join(map(letters, ' '.join(filter(None, shown)).split()))} "
        for text in card.answers:
            assert f" {' '.join(map(letters, text.split()))} " not in words, card
        assert f'"{card.answer.lower()}"' not in json.dumps(face.get("show")).lower(), card


def test_every_released_card_still_opens():
    ids = Path(__file__).with_name("released-card-ids.txt").read_text().split()
    assert len(ids) > 1000
    assert [card_id for card_id in ids if not BOX.get(card_id)] == []


def test_an_id_survives_rewording():
    card = made("factoid", prompt="Capital of Peru?", answer="Lima")
    assert card.id == made("factoid", prompt="Peru's capital?", answer="Lima", why="It is.").id
    assert BOX.get(of("zelpuz")[3].id) is of("zelpuz")[3]
    assert BOX.get(example(ACTIVITIES["zelpuz"]).id) not in [None, *BOX]
    assert BOX.get("gone") is None


@pytest.mark.parametrize("character", Character)
def test_a_rally_has_three_activities_and_depends_on_the_seed_alone(character):
    hands = [BOX.deal(character, seed, 3) for seed in range(20)]
    assert hands == [Box().deal(character, seed, 3) for seed in range(20)]
    assert len({hand[0] for hand in hands}) > 12
    for hand in hands:
        assert len({card.activity for card in hand}) == 3
        assert all(card.activity.character == character and not card.described for card in hand)


def test_no_card_repeats_until_the_deck_runs_out_and_then_not_soon():
    size = sum(card.activity.character == WORM and card.level != "expert" for card in BOX)
    seen = []
    for seed in range(size // 3 + 30):
        seen += [card.id for card in BOX.deal(WORM, seed, 3, seen)]
    assert len(set(seen[:size])) == size
    assert all(seen[i] not in seen[i - 40 : i] for i in range(size, len(seen)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("character", Character)
def test_activities_come_round_evenly_at_each_level(character, level):
    dealt = []
    for seed, count in enumerate([1, 1, 3, 1, 3, 3, 1, 1, 1, 3, 1, 1]):
        dealt += BOX.deal(character, seed, count, [card.id for card in dealt], level=level)
    assert all(len({card.activity for card in dealt[i : i + 4]}) == 4 for i in range(17))
    for card in dealt:
        levels = {other.level for other in of(card.activity.key) if not other.described}
        assert card.level == (level if level in levels else "normal")


@pytest.mark.parametrize("level", LEVELS)
def test_own_cards_suit_every_level(level):
    own = Card.from_table(ACTIVITIES["factoid"], {"prompt": "2 + 2?", "answer": "4"}, "sums")
    assert Box([own]).deal(HEAD, 0, level=level, prefer="sums") == [own]


def test_a_quick_answer_scores_more():
    card = made("factoid", prompt="Capital of Peru?", answer="Lima")
    scores = [answer(card, Attempt(1), "Lima", seconds).score for seconds in (0.5, 12, 59, 900)]
    assert scores == [100, 88, 41, 40]
    assert answer(card, Attempt(1), "Cusco").score == 0
    assert answer(card, answer(card, Attempt(1), "Lima", 12), "Lima", 30).score == 88


@pytest.mark.parametrize("character", Character)
def test_options_always_leave_something_to_deal(character):
    for seed in range(10):
        assert not any(c.activity.needs_hearing for c in BOX.deal(character, seed, 3, sound=False))
        hand = BOX.deal(character, seed, 3, sound=False, pictures=False)
        assert len(set(hand)) == 3
        assert not any("show" in view(card, Attempt(seed)) for card in hand)
        assert len({card.activity for card in hand}) == (1 if character == STAR else 3)
        [club] = BOX.deal(character, seed, race=True, sound=False, pictures=False)
        assert club.activity.form == "type"
        assert club.activity.key != "mindmeld"


def test_a_one_shot_card_ends_at_a_miss_and_can_be_overruled():
    card = made("factoid", prompt="Capital of Peru?", answer="Lima", why="On the coast.")
    missed = play(card, "  ", "Cusco", "Lima")
    assert (missed.result, missed.said) == ("wrong", ("Cusco",))
    assert view(card, missed)["reveal"] == {
        "answers": ["Lima"],
        "why": "On the coast.",
        "overruled": False,
        "score": 0,
    }
    assert view(card, missed)["can_overrule"]
    assert overrule(card, missed) == Attempt(1, ("Cusco",), "right", overruled=True, score=40)
    assert overrule(card, give_up(Attempt(1))).result == "wrong"  # nothing was said
    assert give_up(play(card, "lima")).result == "right"


def test_odd_couple_takes_exactly_two_options():
    card = made("odd_couple", prompt="?", answer=["a", "b"], wrong=["c", "d", "e"])
    assert play(card, "a", "a\na", "a\nz", "a\nb\nc") == Attempt(1)
    assert play(card, "b\na").result == "right"
    assert overrule(card, play(card, "a\nc")).result == "wrong"


def test_mindmeld_takes_three_different_words():
    card = made("mindmeld", prompt="Pets", answer=["cat", "dog", "fish"])
    assert play(card, "rat", "Rat", "hen").result == "open"
    assert play(card, "rat", "hen", "dogs").result == "right"
    assert play(card, "rat, hen, pig, dog").result == "wrong"


def test_an_expert_mindmeld_has_one_try():
    card = made("mindmeld", prompt="Pets", answer=["cat", "dog", "fish"], level="expert")
    assert view(card, Attempt(1))["instructions"].endswith("You have one try.")
    assert [play(card, text).result for text in ("dog", "rat, dog")] == ["right", "wrong"]


def test_gnilleps_hides_the_word_and_takes_turns():
    card = made("team_gnilleps", answer="planet")
    assert view(card, play(card, "tenalp"))["word"] == "planet"  # only single letters count
    assert play(card, "t") == play(card, READY, "t")
    assert "word" not in view(card, play(card, READY))
    assert view(card, play(card, READY, READY, "T"))["spelt"] == "te"
    assert view(card, play(card, READY, "t", "n", "l"))["spelt"] == "tenalp"
    slip = play(card, READY, "t", "a")
    assert (slip.result, view(card, slip)["spelt"]) == ("wrong", "tea")


def test_clues_come_with_time_and_not_with_misses():
    card = made("starstruck", answer="Thor", clues=["one", "two", "three"])
    assert view(card, Attempt(1), 2)["clues"] == ["one"]
    assert view(card, Attempt(1), 2)["clues_to_come"] == 2
    assert view(card, Attempt(1), CLUE_SECONDS)["clues"] == ["one", "two"]
    assert view(card, play(card, "a", "b", "c"), 0)["clues"] == ["one"]
    assert view(card, Attempt(1), 600)["clues_to_come"] == 0


def test_an_expert_starstruck_keeps_its_last_clue_for_the_reveal():
    card = made("starstruck", answer="Thor", clues=["one", "two", "three"], level="expert")
    assert view(card, Attempt(1), 2)["clues_to_come"] == 1
    assert view(card, Attempt(1), 600)["clues"] == ["one", "two"]
    assert view(card, play(card, "Thor"))["clues"] == ["one", "two", "three"]


def test_a_scramble_has_the_letters_but_is_no_answer():
    for card in of("zelpuz"):
        scramble = view(card, Attempt(5))["letters"]
        assert sorted(letters(scramble)) == sorted(card.answer), card
        assert play(card, scramble).result == "open", card
