import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cranium.dashboard.cards import ACTIVITIES, Attempt, Box, Card, attempts
from cranium.dashboard.cards.box import _piles
from cranium.dashboard.cards.judge.figures import in_figures
from cranium.dashboard.cards.judge.words import LISTS


def guesses(name):
    path = Path(__file__).with_name("guesses") / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))["cards"]


MINDMELDS = [Card.from_table(ACTIVITIES["mindmeld"], table) for table in guesses("mindmeld")]
CARDS = {(card.activity.key, card.answer): card for pile in (*_piles(), MINDMELDS) for card in pile}
DESCRIBING = {"of"}.union(*(LISTS[name] for name in ("colours", "shades", "sizes", "looks")))


def is_right(card, text):
    return attempts.answer(card, Attempt(0), text).result == "right"


def matches(guess, answers, question="", activity="factoid"):
    """On a card as a teacher's deck would have it."""
    table = {"prompt": question, "answer": answers[0], "also": answers[1:]}
    return is_right(Card.from_table(ACTIVITIES[activity], table, "deck"), guess)


def misjudged(card, right, wrong):
    """`right` and `wrong` have semicolons between their guesses."""
    verdicts = dict.fromkeys(right.split("; "), True) | dict.fromkeys(wrong.split("; "), False)
    return [text for text, verdict in verdicts.items() if text and is_right(card, text) != verdict]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("two million three hundred thousand and six bones", "2300006 bones"),
        ("a thousand and one, or twelve hundred", "a 1001, or 1200"),
        ("nineteen sixty-nine", "19 69"),
        ("one and two thirds", "1 and 2 3rds"),
        ("the twenty-second, in twenty seconds", "the 22nd, in 20 seconds"),
        ("nought point o five", "0.05"),
        ("someone often takes a one-way street", "someone often takes a one-way street"),
    ],
)
def test_numbers_in_words(words, figures):
    assert in_figures(words) == figures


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
        ("bacteria", "bacterium"),
        ("polyhedra", "polyhedron"),
        ("glycerine", "glycerin"),
        ("evaporate", "evaporation"),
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
        ("silica", "silicon"),
        ("silicone", "silicon"),
        ("silicon", "silicone"),
        ("alumina", "aluminium"),
        ("ammonia", "ammonium"),
        ("carbonate", "carbon"),
        ("chlorinate", "chlorine"),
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
    assert matches(guess, [answer], activity="cameo")


def test_any_word_with_the_same_letters_solves_an_anagram():
    card = Card.from_table(ACTIVITIES["zelpuz"], {"answer": "silent", "also": ["ilnest"]})
    right = "Silent ; tinsel; ilnest; it's silent; silnet"
    assert misjudged(card, right, "nistel; silents; lent; salient; sinlte") == []


def test_a_colour_is_no_extra_when_the_question_asks_for_one():
    assert not matches("red ochre", ["ochre"], "What colour is this clay?")
    assert matches("red ochre", ["ochre"], "What did cave artists paint with?")


def test_every_picture_may_be_described_but_no_spelling():
    for card in Box():
        if card.activity.picture:
            assert is_right(card, f"a lovely {card.answer}"), card
        elif card.activity.key in ("zelpuz", "team_gnilleps"):
            assert not is_right(card, f"big {card.answer}"), card


def test_no_extra_word_makes_one_cards_answer_right_for_another():
    typed = [card for card in Box() if card.activity.races]  # Mindmelds share their words
    typed = [card for card in typed if not (card.activity.picture and card.why)]  # so do sayings
    pairs = [
        (text, other)
        for card in typed
        for text in card.answers + card.also
        if DESCRIBING.intersection(text.lower().split())
        for other in typed
        if other.activity == card.activity and text not in other.answers + other.also
    ]
    assert len(pairs) > 1000
    assert [(text, other.answer) for text, other in pairs if is_right(other, text)] == []


@pytest.mark.parametrize(
    ("name", "refused", "rights", "accepted", "wrongs"),
    [("blind", 4, 576, 3, 576), ("tuning", 22, 1229, 9, 1070)],
)
def test_the_rates_of_error_hold(name, refused, rights, accepted, wrongs):
    """The blind counts are those in docs/cards.md."""
    verdicts = {True: [], False: []}
    for activity, answer, right, wrong in guesses(name):
        for label, texts in ((True, right), (False, wrong)):
            verdicts[label] += [is_right(CARDS[activity, answer], t) for t in texts.split("; ")]
    assert (len(verdicts[True]), len(verdicts[False])) == (rights, wrongs)
    assert verdicts[True].count(False) <= refused
    assert verdicts[False].count(True) <= accepted


def test_no_wrong_option_is_also_attested_and_a_reveal_speaks_of_its_card():
    assert "A parliament" not in CARDS["selectaquest", "A murder"].wrong
    assert "Hemp" not in CARDS["selectaquest", "Flax"].wrong
    assert "countries" in CARDS["odd_couple", "Sydney, Toronto"].why
    assert {"jack", "duke"} < set(CARDS["odd_couple", "Jack, Duke"].why.split())


@pytest.mark.parametrize(("question", "answer", "right", "wrong"), guesses("own-deck"))
def test_an_own_deck_needs_no_other_answers_listed(question, answer, right, wrong):
    card = Card.from_table(ACTIVITIES["factoid"], {"prompt": question, "answer": answer}, "deck")
    assert misjudged(card, f"{answer}; {right}", wrong) == []


@pytest.mark.parametrize(
    ("activity", "answer", "right", "wrong"),
    [
        ("humdinger", "La Marseillaise", "Marseillaise; the marseillaise", "la"),
        ("humdinger", "Row, Row, Row Your Boat", "row row your boat", "row; boat"),
        ("humdinger", "Happy Birthday to You", "happy birthday song", "happy; happy new year"),
        ("humdinger", "Swan Lake", "Tchaikovsky Swan Lake; Swan Lake - Tchaikovsky", "Tchaikovsky"),
        ("humdinger", "Für Elise", "Fur Elise by Beethoven; beethovens fur elise", "Beethoven"),
        ("humdinger", "Amazing Grace", "amazing grace how sweet the sound", "grace"),
        ("humdinger", "Morning Mood", "morning from peer gynt", "morning has broken"),
        ("humdinger", "Beethoven's Fifth Symphony", "beethoven symphony no 5", "Beethoven's 9th"),
        ("humdinger", "Spring", "vivaldi spring", "rite of spring; four seasons winter"),
        ("cloodle", "guitar", "electric guitar; man playing a guitar", "guitar case; air guitar"),
        ("cloodle", "bus", "double decker bus; red London bus", "cat dog bus; bus stop"),
        ("cloodle", "cat", "tabby cat; cat with whiskers; cat's head", "cat flap; cat or dog"),
        ("cloodle", "sofa", "couch/sofa; sofa or couch", "sofa/bed"),
        ("sensosketch", "key", "house key", "key ring; piano key"),
        ("sensosketch", "sweet", "piece of candy", "sweet potato; cotton candy"),
        ("sensosketch", "wine glass", "wine glasses; glass", "glasses; magnifying glass"),
        ("sensosketch", "glasses", "reading glasses; eye glasses", "glass; wine glasses"),
        ("sensosketch", "knife and fork", "fork & knife; knife fork", "knife; spoon and fork"),
        ("factoid", "bamboo", "bamboo shoots; they eat bamboo", "eucalyptus bamboo"),
        ("factoid", "180", "180 deg; 180°", "180 radians"),
        ("factoid", "3", "an octopus has three hearts", "3 or 4; more than 3"),
        ("factoid", "Canberra", "Canberra, ACT; the capital is Canberra", "Sydney, Canberra"),
        ("factoid", "helium", "helium gas", "not helium; hydrogen helium"),
        ("starstruck", "Frida Kahlo", "Frieda Kahlo; Frida Kahlo the painter", "Guillermo Kahlo"),
        ("starstruck", "Genghis Khan", "Genghis Kahn", "Kublai Khan; Khan"),
        ("starstruck", "Neil Armstrong", "Neal Armstrong", "Lance Armstrong"),
        ("starstruck", "Napoleon", "Napoleon of France", "Napoleon III; Napoleon Dynamite"),
        (
            "starstruck",
            "Martin Luther King",
            "Rev Martin Luther King Jr.",
            "Martin Luther; King Kong",
        ),
        ("starstruck", "Snow White", "snowwhite", "White; snow"),
        ("zelpuz", "umbrella", "an umbrella", "umbrellas"),
        ("cameo", "walking the dog", "man walking his dog", "walking; hot dog"),
        ("cameo", "reading", "reading a magazine; reader", "mind reading; riding"),
        ("cameo", "painting a picture", "painting on a canvas", "painting a wall"),
        ("sideshow", "riding a horse", "horse rider; riding on a horse", "riding a bike"),
        (
            "mindmeld",
            "sheep, goat, hen",
            "cow pig sheep; cow, pig and sheep; sheep cow",
            "sheep dog",
        ),
        ("mindmeld", "sheep, goat, hen", "cow/pig/goat; black sheep", "cow pig horse sheep"),
        (
            "mindmeld",
            "octopus, crab, shark",
            "great white shark; whale hammerhead shark",
            "not shark",
        ),
    ],
)
def test_our_cards(activity, answer, right, wrong):
    assert misjudged(CARDS[activity, answer], right, wrong) == []


def test_each_item_of_a_mindmeld_list_is_a_try_but_a_long_name_is_one():
    card = CARDS["mindmeld", "sheep, goat, hen"]
    assert attempts.answer(card, Attempt(0), "cow and pig").said == ("cow", "pig")
    assert attempts.answer(card, Attempt(0), "shire cart horse").said == ("shire cart horse",)
    assert attempts.answer(card, Attempt(0, ("cow", "pig")), "duck goose sheep").result == "wrong"


@settings(derandomize=True, deadline=None)
@given(st.fractions(-50, 50, max_denominator=40), st.fractions(-50, 50, max_denominator=40))
def test_fractions_are_compared_by_value(one, other):
    assert matches(f"{3 * one.numerator} / {3 * one.denominator}", [str(one)])
    assert matches(str(other), [str(one)]) == (one == other)
    assert not matches(str(one + Fraction(1, 1000)), [str(one)])


PIECES = [*"()+-*/^=<>|√!.,%'\"\\ 019xP½²é٣\0", "e9", " in ", "half", "million ", "cat ", " or "]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(*[st.lists(st.sampled_from(PIECES), max_size=12).map("".join)] * 2)
@example("\ud800", "cat")
@example("(" * 500, "2x+6")
@example("-" * 119 + "x", "2x+6")
@example("9" * 500, "1/3")
@example("9^" * 59 + "9", "1e999999")
def test_any_text_gets_a_verdict_and_any_answer_is_right_for_itself(guess, answer):
    for activity in ("factoid", "mindmeld", "starstruck", "zelpuz"):
        assert matches(guess, [answer], "How many?", activity) in (True, False)
    assert matches(answer, [answer]) == bool(answer.strip())
