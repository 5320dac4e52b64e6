import io
import json
import re
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from matches import workbook

from cranium.cli import main
from cranium.dashboard.cards import (
    ACTIVITIES,
    TEMPLATE,
    Attempt,
    Box,
    add_deck,
    answer,
    own_decks,
    read_deck,
    view,
)
from cranium.engine import Character, CraniumError

HEADER = "activity,prompt,answer,also,wrong,clues\n"


@pytest.fixture
def cards(tmp_path, capsys):
    def run(*options):
        code = main(["cards", "--data-dir", str(tmp_path / "data"), *map(str, options)])
        return code, "".join(capsys.readouterr())

    return run


def test_the_template_is_a_deck_that_is_kept_and_dealt_first(tmp_path):
    deck = add_deck(tmp_path, TEMPLATE.encode(), "../Year 7")
    assert own_decks(tmp_path) == ({"year-7": deck}, {})
    assert all(view(card, Attempt(1))["result"] == "open" for card in deck)
    box = Box(deck)
    assert len(box) == len(Box()) + 10
    for character in Character:
        first = box.deal(character, 0, prefer="year-7")[0]
        assert first.deck == "year-7"
        assert not box.deal(character, 0, seen=[card.id for card in deck], prefer="year-7")[0].deck


def test_a_workbook_has_numbers_and_truths_of_its_own():
    content = workbook(
        ["My quiz"],
        ["Activity", "Question", "Answer"],
        ["factoid", "2 + 2?", 4],
        ["factoid", "2 × 2?", 4],
        ["POLYGRAPH", "Nine is prime.", False],
    )
    plus, times, nine = read_deck(content, "quiz")
    assert plus.id != times.id
    assert answer(plus, Attempt(0), "four").result == "right"
    assert answer(nine, Attempt(0), "False").result == "right"


def test_a_fraction_that_became_a_date_is_refused():
    content = workbook(["activity", "prompt", "answer"], ["factoid", "A six?", date(2027, 1, 6)])
    with pytest.raises(CraniumError, match="row 2: answer has become the date"):
        read_deck(content, "quiz")


@pytest.mark.parametrize("typed", ["06-Jan", "Jan-36", "01/06/27"])
def test_so_is_one_that_was_saved_as_csv(typed):
    with pytest.raises(CraniumError, match=f"row 2: answer has become the date {typed}"):
        read_deck(f"{HEADER}Factoid,A six?,{typed}".encode(), "quiz")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("deck-percent.xlsx", [["25%"], ["50%", "10%", "25%", "75%"], ["100%"]]),
        ("deck-fraction.xlsx", [["1/6"], ["3.14"], ["£2.50"]]),
        ("deck-10.xlsx", [["True"], ["False"]]),
        ("deck-pipe.csv", [["P(A|B)", "P(B|A)", "P(A)", "P(B)"]]),
        ("deck-case.csv", [["Co", "CO", "Cb", "Ct"]]),
    ],
)
def test_a_deck_has_the_answers_that_its_author_saw_and_keeps_them(tmp_path, name, options):
    content = (Path(__file__).parents[1] / "spreadsheets" / name).read_bytes()
    deck = add_deck(tmp_path, content, "quiz")
    assert [[*card.answers, *card.wrong] for card in deck] == options
    assert own_decks(tmp_path) == ({"quiz": deck}, {})
    for card in deck:
        assert answer(card, Attempt(0), card.answer).result == "right"
        assert all(answer(card, Attempt(0), text).result != "right" for text in card.wrong)


def test_bars_separate_items_unless_they_are_notation(tmp_path):
    rows = "Factoid,A?,|x|,a | b\n,B?,A|B,P(A|(B+C))\n,C?,1969-07-20,a|b;"
    deck = add_deck(tmp_path, (HEADER + rows).encode(), "quiz")
    assert [(card.answer, *card.also) for card in deck] == [
        ("|x|", "a", "b"),
        ("A|B", "P(A|(B+C))"),
        ("1969-07-20", "a|b"),
    ]
    assert own_decks(tmp_path).cards == {"quiz": deck}


def test_the_template_is_the_same_deck_as_a_workbook(cards, tmp_path):
    assert cards("--template", tmp_path / "quiz.xlsx")[0] == 0
    content = (tmp_path / "quiz.xlsx").read_bytes()
    assert openpyxl.load_workbook(io.BytesIO(content)).active["C2"].number_format == "@"
    assert read_deck(content, "quiz") == read_deck(TEMPLATE.encode(), "quiz")
    assert "must end in .xlsx or .csv" in cards("--template", tmp_path / "quiz.ods")[1]


def test_every_bad_row_is_named_at_once():
    rows = {
        "Factoid,Why?,Because": None,
        "Factiod,Why?,So": "did you mean 'factoid'",
        "Humdinger,,Tune": "performed",
        "Factoid,,42": "needs a prompt",
        "Selectaquest,Which?,a,,b; c": "needs 3 under wrong, not 2",
        "Selectaquest,Which?,a,,a; b; c": "same option",
        "Polygraph,Is it?,maybe": "true or false",
        "Zelpuz,Hint,stop,spots": "not an anagram",
        "Starstruck,,Thor": "needs 1 to 6 under clues",
        "Factoid,Who?,me; you": "under also",
        "factoid,why?,because": "repeats row 2",
    }
    with pytest.raises(CraniumError) as caught:
        read_deck((HEADER + "\n".join(rows)).encode(), "quiz")
    lines = str(caught.value).splitlines()
    for number, (line, cause) in enumerate(zip(lines, [*rows.values()][1:], strict=True), 3):
        assert line.startswith(f"row {number}: ")
        assert cause in line


@pytest.mark.parametrize(("count", "cause"), [(0, "no cards"), (2001, "limit of 2,000 rows")])
def test_a_deck_has_limits(count, cause):
    with pytest.raises(CraniumError, match=cause):
        read_deck((HEADER + "Factoid,Why?,So\n" * count).encode(), "quiz")


def test_the_command_adds_lists_and_removes(cards, tmp_path):
    sheet = tmp_path / "Maths.csv"
    before = json.loads(cards("--json")[1])["activities"]
    assert list(before) == list(ACTIVITIES)
    assert cards("--template", sheet)[0] == 0
    assert cards("--template", sheet)[0] == 2  # it never writes over a file
    assert cards("--add", sheet) == (0, "Added the deck maths: 10 cards.\n")
    assert json.loads(cards("--json")[1])["activities"]["factoid"] == before["factoid"] + 1
    assert "already a deck" in cards("--add", sheet)[1]
    sheet.write_text(HEADER + "Factoid,,42")
    assert cards("--add", sheet, "--replace")[0] == 2
    assert cards("--list")[1].split()[-2:] == ["maths", "10"]
    assert "did you mean 'maths'" in cards("--remove", "math")[1]
    assert cards("--remove", "Maths")[0] == 0
    assert "No decks" in cards()[1]


CARD = 'format = 1\n[[cards]]\nactivity = "selectaquest"\nprompt = "Which?"\n'


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ("format = 2", "format 2"),
        ("format = 1", "damaged"),
        ("[[", "not valid TOML"),
        (CARD + "answer = [7]", "damaged"),
        (CARD + 'answer = "this"', "card 1: Selectaquest needs 3 under wrong"),
    ],
)
def test_a_stored_deck_that_cannot_be_used_is_named_and_hides_no_other(
    cards, tmp_path, stored, cause
):
    add_deck(tmp_path / "data", TEMPLATE.encode(), "good")
    (tmp_path / "data/decks").mkdir()
    (tmp_path / "data/decks/Old one.toml").write_text(stored)
    code, said = cards("--list")
    assert code == 0
    assert re.search("good +10", said)
    assert cause in said
    assert "--remove 'Old one'" in said
    assert cards("--remove", "Old one") == (0, "Removed the deck Old one.\n")
