import pytest

from cranium.dashboard.cards import Attempt, Box, attempts, extras
from cranium.dashboard.cards.judge import is_anagram, matches


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        ("  CANBERRA!", "Canberra"),
        ("pele", "Pelé"),
        ("crêpe", "crepe"),
        ("an umbrella", "umbrella"),
        ("milky way", "The Milky Way"),
        ("icecream", "ice cream"),
        ("xray", "X-ray"),
        ("jeanne d’arc", "Jeanne d'Arc"),
        ("salt & pepper", "salt and pepper"),
        ("cats", "cat"),
        ("gill", "gills"),
        ("cherries", "cherry"),
        ("boxes", "box"),
        ("knives", "knife"),
        ("mice", "mouse"),
        ("teeth", "tooth"),
        ("bunches of grapes", "bunch of grapes"),
        ("girafe", "giraffe"),
        ("pyrmaid", "pyramid"),
        ("kilamanjero", "Kilimanjaro"),
        ("albert einstien", "Albert Einstein"),
        ("sixty-four", "64"),
        ("8", "Eight"),
        ("a hundred", "100"),
        ("one hundred and eighty", "180"),
        ("two thousand three hundred and five", "2305"),
        ("1,000", "1000"),
        (".5", "0.5"),
        ("%", "%"),
        ("I think it’s an ostrich", "Ostrich"),
        ("Is it a snail?", "snail"),
        ("are you sleeping", "Are You Sleeping?"),
        ("Москва", "москва"),
        ("a big red bus", "bus"),
        ("yellow banana", "banana"),
        ("a black and white cat", "cat"),
        ("big red apples", "red apple"),
        ("a tall girafe", "giraffe"),
        ("it looks like some kind of bird, maybe", "bird"),
        ("a pair of glasses", "glasses"),
    ],
)
def test_forgives(guess, answer):
    assert matches(guess, [answer])


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        ("Austria", "Australia"),
        ("house", "horse"),
        ("Ireland", "Iceland"),
        ("Gambia", "Zambia"),
        ("Slovenia", "Slovakia"),
        ("fiancé", "France"),
        ("stalagmite", "stalactite"),
        ("astrologer", "astronomer"),
        ("sea house", "seahorse"),
        ("rocking house", "rocking horse"),
        ("princess", "princes"),
        ("capes", "cap"),
        ("cst", "cat"),
        ("vitamin A", "vitamin D"),
        ("vitamin", "vitamin A"),
        ("Henry VII", "Henry VIII"),
        ("10001", "10000"),
        ("1.80", "180"),
        ("-40", "40"),
        (".5", "5"),
        ("1/6", "16"),
        ("6 4", "64"),
        ("one two", "3"),
        ("cat dog", "cat"),
        ("it's not a cat", "cat"),
        ("maybe cat maybe dog", "dog"),
        ("bowl", "bowling"),
        ("", "cat"),
        ("?", "%"),
        ("cat dog bus", "bus"),
        ("big cat and small dog", "dog"),
        ("hot dog", "dog"),
        ("sea horse", "horse"),
        ("red panda", "panda"),
        ("North Korea", "Korea"),
        ("Blue Nile", "Nile"),
        ("red blue", "blue"),
        ("red and green turquoise", "turquoise"),
        ("green apple", "red apple"),
        ("red white wine", "white wine"),
        ("large small intestine", "small intestine"),
        ("orange lemon", "lemon"),
        ("silver copper", "copper"),
        ("big red", "bus"),
    ],
)
def test_refuses(guess, answer):
    assert not matches(guess, [answer])


def test_a_synonym_is_forgiven_as_much_as_the_answer():
    assert matches("the flashlihgts", ["torch", "flashlight"])


def test_a_guess_may_repeat_the_question_but_not_hedge():
    assert matches("the Pacific Ocean", ["Pacific"], "Which is the deepest ocean?")
    assert matches("three hearts", ["3"], "How many hearts does an octopus have?")
    assert not matches("Mars or Venus", ["Venus"], "Which is hotter, Mars or Venus?")
    assert not matches("2 4", ["4"], "What is 2 and 2?")


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        ("swim", "swimming"),
        ("ride bike", "riding a bike"),
        ("a man swimming fast", "swimming"),
        ("she is riding a big horse", "riding a horse"),
    ],
)
def test_a_mime_may_be_named_by_its_verb(guess, answer):
    assert matches(guess, [answer], mime=True)


def test_any_word_with_the_same_letters_solves_an_anagram():
    assert is_anagram("Silent ", "silent")
    assert is_anagram("tinsel", "silent")
    assert is_anagram("nistel", "silent", ["nistel"])
    assert not any(is_anagram(guess, "silent") for guess in ("nistel", "silnet", "silents", "lent"))


def test_a_colour_is_no_extra_when_the_question_asks_for_one():
    assert not matches("red ochre", ["ochre"], "What colour is this clay?")
    assert matches("red ochre", ["ochre"], "What did cave artists paint with?")


def is_right(card, text):
    return attempts.answer(card, Attempt(0), text).result == "right"


def test_every_picture_may_be_described_but_no_spelling():
    for card in Box():
        if card.activity.picture:
            assert is_right(card, f"a lovely {card.answer}"), card
        elif card.activity.key in ("zelpuz", "team_gnilleps"):
            assert not is_right(card, f"big {card.answer}"), card


def test_no_extra_word_makes_one_cards_answer_right_for_another():
    typed = [card for card in Box() if card.activity.form == "type"]
    pairs = [
        (text, other)
        for card in typed
        for text in card.answers + card.also
        if extras.MIME.intersection(text.lower().split()) or " of " in text
        for other in typed
        if other.activity == card.activity and text not in other.answers + other.also
    ]
    assert len(pairs) > 1000
    assert [(text, other.answer) for text, other in pairs if is_right(other, text)] == []
