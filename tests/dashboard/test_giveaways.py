"""Nothing but knowing the answer should win a card."""

import math
import re
from collections import Counter
from statistics import mean

import pytest

from cranium.dashboard.cards import LEVELS, Attempt, Box, answer, view

BOX = Box()
TELLS = {
    "comparing": "than",
    "hedging": "some|can|may|usually|often|about|slightly",
    "sweeping": "all|every|always|never|only|no|exactly|entirely",
}


def of(key, level=None):
    return [card for card in BOX if card.activity.key == key and level in (None, card.level)]


def words(text):
    return re.findall(r"\w+", text.lower())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("key", ["selectaquest", "lexicon", "odd_couple"])
def test_picking_by_length_or_place_does_no_better_than_chance(key, level):
    cards = of(key, level)
    assert all(len({*card.answers, *card.wrong}) == 3 + len(card.answers) for card in cards)
    assert all(card.why for card in cards)
    shown = [(c, view(c, Attempt(seed))["options"]) for c in cards for seed in range(12)]
    chance = len(cards[0].answers) / len(shown[0][1])
    for place in range(len(shown[0][1])):
        by_place = mean(options[place] in card.answers for card, options in shown)
        by_length = mean(sorted(options, key=len)[place] in c.answers for c, options in shown)
        assert by_place == pytest.approx(chance, abs=0.09)
        assert by_length == pytest.approx(chance, abs=0.12), place


@pytest.mark.parametrize("level", LEVELS)
def test_neither_length_nor_a_kind_of_word_tells_a_polygraph(level):
    cards = sorted(of("polygraph", level), key=lambda card: len(card.prompt))
    assert {card.answer for card in cards} == {"True", "False"}
    assert 0.45 <= mean(card.answer == "True" for card in cards) <= 0.55
    groups = {"short": cards[: len(cards) // 3], "long": cards[-len(cards) // 3 :]}
    for name, tell in TELLS.items():
        groups[name] = [card for card in cards if set(tell.split("|")) & set(words(card.prompt))]
    shares = {name: mean(c.answer == "True" for c in group) for name, group in groups.items()}
    assert {name: share for name, share in shares.items() if not 0.33 <= share <= 0.67} == {}


def test_a_reader_who_learns_from_all_the_other_polygraphs_does_no_better_than_a_coin():
    """Naive Bayes on the words, which would find a tell that nobody has thought of."""
    cards = [(set(words(card.prompt)), card.answer == "True") for card in of("polygraph")]
    counts = Counter((word, true) for said, true in cards for word in said)

    def evidence(said, true):  # for the right answer, with this card's own counts left out
        return sum(math.log(counts[word, true] / (counts[word, not true] + 1)) for word in said)

    assert mean(evidence(*card) > 0 for card in cards) < 0.57


def test_no_wrong_meaning_echoes_its_word():
    echoes = [
        (card.prompt, word)
        for card in of("lexicon")
        for word in words(" ".join(card.wrong))
        if word[:3] == card.prompt[:3] or (len(word) > 3 and word[:4] in card.prompt)
    ]
    assert echoes == []


def test_a_zelpuz_hint_fits_many_answers_and_an_expert_one_is_a_real_anagram():
    assert min(Counter(card.prompt for card in of("zelpuz")).values()) >= 4
    assert all(card.anagram for card in of("zelpuz", "expert"))


def test_odd_couple_does_not_name_its_rule():
    asked = r"Three of these have something in common\.( Think of [a-z ]+\.)?"
    assert [card for card in of("odd_couple") if not re.fullmatch(asked, card.prompt)] == []


@pytest.mark.parametrize(
    ("topic", "firsts"), [("Farm animals", "cow pig horse"), ("Pets", "dog cat bird")]
)
def test_the_obvious_answers_win_a_mindmeld(topic, firsts):
    [card] = [card for card in of("mindmeld") if card.prompt == topic]
    assert {answer(card, Attempt(0), word).result for word in firsts.split()} == {"right"}
