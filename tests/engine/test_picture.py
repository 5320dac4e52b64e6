from itertools import combinations
from xml.etree import ElementTree

import pytest

from cranium.engine import Board
from cranium.engine.drawing.art import CHARACTER_ART
from cranium.engine.drawing.picture import HEAT, SKY_HEIGHT, WIDTH, board_svg


def having(svg, name):
    return ElementTree.fromstring(svg).findall(f".//*[@data-{name}]")


def fill(space):
    return [part.get("fill") for part in space if part.get("r") == "20"][-1]


@pytest.mark.parametrize("spaces", [2, 3, 12, 40, 77, 120, 200])
def test_spaces_lie_in_the_sky_and_apart(spaces):
    drawn = having(board_svg(Board(spaces, range(1, spaces, 10))), "space")
    assert [int(space.get("data-space")) for space in drawn] == list(range(spaces + 1))
    discs = []
    for space in drawn[:-1]:
        x, y = float(space.get("data-x")), float(space.get("data-y"))
        radius = 20 * float(space.get("transform").split("scale(")[1][:-1])
        assert radius < x < WIDTH - radius
        assert radius < y < SKY_HEIGHT - radius
        discs.append((complex(x, y), radius))
    assert all(abs(a - b) > r + s for (a, r), (b, s) in combinations(discs, 2))


def test_pieces_stand_on_their_spaces_and_racks_show_their_cards():
    svg = board_svg(Board(12, [6]), ["A", "B"], [5, 12 + 0b0101])
    spots = [f"translate({s.get('data-x')} {s.get('data-y')})" for s in having(svg, "space")]
    assert [piece.get("transform") for piece in having(svg, "piece")] == [spots[5], spots[12]]
    held = [card.get("opacity") == "1" for card in having(svg, "card")]
    assert held == [False] * 4 + [True, False, True, False]


def test_names_stay_text():
    names = ["</text><script>", '"&<b>']
    racks = having(board_svg(Board(), names, [0, 0]), "rack")
    assert [rack.find("{*}title").text for rack in racks] == names
    assert not any(rack.findall(".//{*}script") for rack in racks)


def test_heat_runs_from_pale_to_hot():
    cold, cool, hot, _ = having(board_svg(Board(3, []), heat=[0, 1, 10]), "space")
    assert (fill(cold), fill(cool), fill(hot)) == (HEAT[0], "#fff2c8", HEAT[-1])
    assert fill(having(board_svg(Board(2, []), heat=[0, 0]), "space")[1]) == HEAT[0]


def test_marks_have_an_icon_and_a_name_as_well_as_a_colour():
    _, space, _ = having(board_svg(Board(2, []), marks=[0, 3]), "space")
    assert fill(space) == CHARACTER_ART[3].colour
    assert space.find("{*}path").get("d") == CHARACTER_ART[3].icon
    assert space.find("{*}title").text == "Space 1: Word Worm"
