import json

import pytest

from cranium.agents.shelf import GAMES
from cranium.cli import main


@pytest.fixture
def shelf(capsys):
    def run(words):
        assert main(["shelf", *words.split()]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in words else out

    return run


def test_list(shelf):
    assert tuple(shelf("list --json")) == GAMES
    assert "--columns --rows --wrap" in shelf("list")


def test_solve_wraps_unless_told_not_to(shelf):
    wrapped = shelf("solve connect-o-round --columns 6 --rows 4 --json")
    assert (wrapped["value"], wrapped["seconds"] > 0) == (0, True)
    assert shelf("solve connect-o-round --columns 6 --rows 4 --no-wrap --json")["value"] == -1


def test_solve_gives_the_named_agents_odds(shelf):
    odds = shelf("solve tic-tac-toe --agents random --json")
    assert odds["win_probability"] == pytest.approx([737 / 1260, 121 / 420])
    assert odds["draw_probability"] == pytest.approx(8 / 63)
    odds = shelf("solve tic-tac-toe --agents perfect,random --json")["win_probability"]
    played = shelf("simulate tic-tac-toe --agents perfect,random --json")["win_rates"]
    assert (played[0]["low"] < odds[0] < played[0]["high"], odds[1]) == (True, 0)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_solves_and_simulates(shelf, game):
    size = " --columns 4 --rows 4" * (game == "connect-o-round")
    assert shelf(f"solve {game}{size} --json")["summary"] in shelf(f"solve {game}{size}")
    played = shelf(f"simulate {game} --games 1e2 --seed 3 --json")
    assert sum(played["wins"]) + played["draws"] == pytest.approx(played["games"]) == 100
    assert f" {round(played['wins'][0], 2)} " in shelf(f"simulate {game} --games 1e2 --seed 3")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve tic-tac-to", "did you mean 'tic-tac-toe'"),
        ("solve connect-o-round", "run: cranium shelf solve connect-o-round --columns 6 --rows 5"),
        ("solve connect-o-round --columns 3", "columns: must be from 4"),
        ("solve connect-o-round --rows 4 --agents random,sharp", "no exact odds for random"),
        ("solve bingo-bunch --agents greedy,optimal", "two layouts share the dice"),
        ("solve matching-madness --agents steady", "no exact odds for steady against steady"),
        ("solve tic-tac-toe --rows 4", "no setting 'rows'"),
        ("simulate tic-tac-toe --agents perfet", "did you mean 'perfect'"),
        ("simulate tic-tac-toe --agents random,random,random", "expected 1 or 2, not 3"),
        ("simulate super-jacks --players 3 --agents steady,nimble", "expected 1 or 3, not 2"),
        ("simulate bingo-bunch --games 0", "games: must be from 1"),
        ("simulate bingo-bunch --seed -1", "seed: must be from 0"),
    ],
)
def test_bad_input(capsys, words, cause):
    assert main(["shelf", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
