"""The notations of the shows, and the cards that are written in them."""

import json
import math
import re
import tomllib
from collections import Counter
from importlib.resources import files

import numpy as np
import pytest

from cranium.dashboard.cards import LEVELS, Box
from cranium.dashboard.cards.judge import is_right
from cranium.dashboard.cards.shows import lines, show
from cranium.engine.errors import CraniumError

PICTURES = "cloodle", "sensosketch", "sculptorades", "zooma"
PERFORMANCES = "humdinger", "cameo", "sideshow"
COLOUR = re.compile(r"#[0-9a-f]{6}")
ANCHORS = {"stage", "L", "R", "l", "r", "hip", "chest", "head", "P", "Q"}


def cards(activity):
    deck = files("cranium.dashboard.cards") / "data" / f"{activity}.toml"
    return tomllib.loads(deck.read_text(encoding="utf-8"))["cards"]


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower())) - {"the", "and", "for", "with"}


@pytest.mark.parametrize("activity", PICTURES + PERFORMANCES)
def test_every_card_makes_a_show_that_does_not_name_it(activity):
    for seed, card in enumerate(cards(activity)):
        made = show(activity, card["art"], seed, card.get("level", "normal"))
        texts = re.findall(r'"([^"]*)"(:?)', json.dumps(made, allow_nan=False))
        values = {text for text, is_key in texts if not is_key}
        assert all(map(COLOUR.fullmatch, values - ANCHORS - {activity})), card["answer"]
        assert not words(card["answer"]) & words(card["hint"]), card["answer"]


@pytest.mark.parametrize("character", [PICTURES, PERFORMANCES])
def test_no_art_repeats_within_a_character(character):
    deck = [card for activity in character for card in cards(activity)]
    assert len({card["art"] for card in deck}) == len(deck)


def test_every_tune_says_where_it_is_from_and_can_be_heard_twice_in_a_minute():
    for card in cards("humdinger"):
        _, start, length = show("humdinger", card["art"], 0)["notes"][-1]
        assert card["why"]
        assert 5 < start + length < 30, card["answer"]


def test_the_seed_decides_the_performance():
    assert show("sensosketch", "key", 1) == show("sensosketch", "key", 1)
    assert show("sensosketch", "key", 1) != show("sensosketch", "key", 2)


def test_each_level_has_enough_of_every_activity_with_pictures_or_without():
    kinds = Counter((card.activity.key, card.described, card.level) for card in Box())
    for level in LEVELS:
        assert min(kinds[key, False, level] for key in PICTURES + PERFORMANCES) >= 18
        assert min(kinds[key, True, level] for key in PICTURES) >= 7


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("spill the beans", "spilling the beans; to spill the beans; spilled beans", "beans"),
        ("raining cats and dogs", "It's raining cats & dogs; rain cats and dogs", "cats and dogs"),
        ("put your foot in your mouth", "putting one's foot in one's mouth", "foot; big mouth"),
        ("the pen is mightier than the sword", "pen is mighter than sword", "pen and sword"),
        ("a storm in a teacup", "storm in a tea cup; tempest in a teapot", "teacup; storm"),
        ("time is money", "time is money!", "time; money; time flies"),
        ("don't count your chickens", "dont count chickens before they hatch", "chickens"),
        ("footnote", "foot note; footnotes", "foot; note"),
    ],
)
def test_a_saying_may_be_reworded_but_its_things_are_not_enough(answer, right, wrong):
    [card] = [card for card in Box() if card.answer == answer]
    assert [guess for guess in right.split("; ") if not is_right(card, guess)] == []
    assert [guess for guess in wrong.split("; ") if is_right(card, guess)] == []


def test_a_line_closes_with_eyes_open_and_misses_its_start_with_eyes_shut():
    def gap(activity, level):
        drawn = [show(activity, "o:0,0,9", seed, level)["strokes"][0] for seed in range(20)]
        return np.mean([math.dist(each["points"][0], each["points"][-1]) for each in drawn])

    assert 0 < gap("cloodle", "normal") < 2.5  # of a circle 90 across
    assert 6 < gap("sensosketch", "kids") < gap("sensosketch", "normal") < 20


@pytest.mark.parametrize(
    ("art", "y_up", "box"),
    [
        ("circle:50,40,24", False, [40, 30, 60, 50]),
        ("box:1,2,30,20,4", False, [1, 2, 31, 22]),
        ("M0,0 q10,20 20,0", False, [0, 0, 20, 10]),
        ("arrow:0,0,100,90", False, [-18, -46, 18, 46]),
        ("pan:0,0,100", False, [-48, -12, 50, 10]),
        ("pan:0,0,-100", True, [-50, -10, 48, 12]),
    ],
)
def test_lines_are_where_their_notation_puts_them(art, y_up, box):
    points = np.concatenate(lines.trace(art.split(), y_up))
    corners = [points.real.min(), points.imag.min(), points.real.max(), points.imag.max()]
    assert corners == pytest.approx(box, abs=0.1)


def test_crayon_stays_between_the_outlines():
    strokes = show("cloodle", "red o:0,0,45 o:0,0,20", 0)["strokes"]
    crayon = np.concatenate([stroke["points"] for stroke in strokes if "shades" in stroke])
    assert 17 < np.hypot(*crayon.T).min() < 23
    assert 42 < np.hypot(*crayon.T).max() < 50


def test_only_kids_see_a_telling_prop_or_coloured_clay_before_the_reveal():
    for level in LEVELS:
        held, telling = show("cameo", "+ R o:0,0,3; ? L o:0,0,3; grin | sad", 0, level)["props"]
        [piece] = show("sculptorades", "red lump 50,50 9", 0, level)["pieces"]
        assert held["after"] < 1
        assert (telling["after"] is not None) == (level == "kids")
        assert (piece["plain"] == piece["colour"]) == (level == "kids")


def test_notes_keep_their_intervals_and_rhythm():
    pitches, starts, lengths = np.transpose(show("humdinger", "120: C ^F.5 z _b2 G,", 0)["notes"])
    assert list(pitches - pitches[0]) == [0, 6, 22, -5]
    assert list(starts) == [0, 0.5, 1.25, 2.25]
    assert list(lengths) == [0.5, 0.25, 1, 0.5]


@pytest.mark.parametrize(
    ("piece", "box"),
    [
        ("red lump 50,40 20,10", [30, 30, 70, 50]),
        ("red lump 50,40 20,10 90", [40, 20, 60, 60]),
        ("red coil 10 20,50 80,50", [15, 45, 85, 55]),
        ("red slab 0,0 30,0 30,20 0,20", [0, 0, 30, 20]),
        ("pair red lump 20,40 10", [70, 30, 90, 50]),
    ],
)
def test_clay_is_where_its_notation_puts_it(piece, box):
    outline = np.array(show("sculptorades", piece, 0, "kids")["pieces"][-1]["outline"])
    assert [*outline.min(0), *outline.max(0)] == pytest.approx(box, abs=0.6)


def test_a_pose_keeps_what_it_does_not_change_and_a_phrase_repeats():
    poses = show("cameo", "side L=1,2; R=3,4 | R=5,6 *2", 0)["poses"]
    assert [pose["R"] for pose in poses[1:]] == [[3, 4], [5, 6]] * 2
    assert all(pose["L"] == [1, 2] and pose["turn"] == [1] for pose in poses)


def test_the_puppet_is_raised_one_limb_at_a_time():
    poses = show("sideshow", "L=-20,80 R=20,80 r=20,9 | R=0,0", 0)["poses"]
    moved = [[limb for limb in "LRlr" if poses[i][limb] != poses[i + 1][limb]] for i in range(4)]
    assert moved == [[], ["r"], ["L"], ["R"]]


@pytest.mark.parametrize(
    ("activity", "art", "cause"),
    [
        ("factoid", "house", "has no show"),
        ("cloodle", None, "must be some text"),
        ("cloodle", "umbrela", "did you mean 'umbrella'"),
        ("cloodle", "red M0,0 L5", "is not a whole path"),
        ("cloodle", "o:0,0,5 *3", "expected 3 number"),
        ("sculptorades", "mauve lump 1,1 4", "unknown colour 'mauve'"),
        ("sculptorades", "red cube 1,1 4", "unknown shape 'cube'"),
        ("sculptorades", "red lump 1,1", "needs a colour, a shape"),
        ("sculptorades", "red slab 1,1 4,4", "at least 3 points"),
        ("sculptorades", "red coil 3 1,1 nan,4", "expected 2 number"),
        ("humdinger", "C D E", "expected 1 number"),
        ("humdinger", "0: C", "above zero"),
        ("humdinger", "90: z", "needs notes"),
        ("humdinger", "90: C H", "'H' is not a note"),
        ("humdinger", "90: C0", "'C0' is not a note"),
        ("humdinger", "90: C | C D | C D E | C", "bar 3 has 3 beats"),
        ("cameo", "grin", "two poses"),
        ("cameo", "grinn | sad", "did you mean 'grin'"),
        ("cameo", "R=1 | sad", "expected 2 number"),
        ("cameo", "tail=1 | sad", "unknown part 'tail'"),
        ("cameo", "t=0 | sad", "above zero"),
        ("cameo", "grin | sad *99", "1 to 9 times"),
        ("sideshow", "+ nose M0,0; grin | sad", "unknown anchor 'nose'"),
        ("sideshow", "+ R M0,0 broom; grin | sad", "'broom' is not part of a path"),
    ],
)
def test_a_slip_in_the_notation_is_named(activity, art, cause):
    with pytest.raises(CraniumError, match=cause):
        show(activity, art, 0)
