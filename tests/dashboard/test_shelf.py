"""The shelf's page, without a browser."""

import asyncio
import json
from functools import wraps

import pytest

from cranium.agents.shelf import GAMES, simulate
from cranium.dashboard.shelf import long_run
from cranium.dashboard.shelf.look import look_of
from cranium.dashboard.shelf.setup import Setup
from cranium.dashboard.shelf.sitting import Sitting
from cranium.dashboard.shelf.view import ShelfView
from cranium.engine import CraniumError


def on_a_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


async def sit(game, **choices):
    sitting = Sitting(Setup.of(game).changed({"seed": 1} | choices))
    sitting.start()
    await sitting.settled()
    return sitting


async def advance(sitting):
    sitting.advance(sitting.due["frame"])
    await sitting.settled()


async def move(sitting, move, seat=0, **more):
    sitting.move({"frame": sitting.frame["number"], "seat": seat, "move": move, "ms": 0} | more)
    await sitting.settled()


@pytest.mark.parametrize("game", GAMES)
@on_a_loop
async def test_watching_shows_the_first_game_of_self_play(game):
    bot, size = look_of(game).opponent, {"columns": 5, "rows": 4} if "connect" in game else {}
    sitting = await sit(game, seats=f"{bot},{bot}", **size)
    while sitting.frame["winners"] is None:
        await advance(sitting)
        assert json.loads(json.dumps(sitting.frame))["told"]
        assert sitting.position
    result = simulate(game, bot, 1, seed=1, **size)
    assert sitting.match.steps == result.game(0).steps
    assert "<table" in sitting.study.html
    sitting.again()
    await sitting.settled()
    assert (sitting.frame["score"], sitting.setup.seed) == (result.wins, 2)


@on_a_loop
async def test_a_second_tap_and_an_old_call_are_dropped():
    sitting = await sit("tic-tac-toe")
    await move(sitting, 4)
    await move(sitting, 0, seat=1)
    sitting.advance(1)
    assert len(sitting.match.steps) == 1
    await advance(sitting)
    await move(sitting, sitting.frame["moves"]["0"][0], frame=1)
    assert len(sitting.match.steps) == 2


@on_a_loop
async def test_taking_back_returns_to_the_persons_turn():
    sitting = await sit("tic-tac-toe", seats="perfect,you")
    await advance(sitting)
    sitting.take_back()
    before = sitting.frame
    await move(sitting, before["moves"]["1"][0], seat=1)
    await advance(sitting)
    sitting.take_back()
    await sitting.settled()
    assert (sitting.frame["scene"], sitting.frame["canTakeBack"]) == (before["scene"], False)


@on_a_loop
async def test_a_flip_still_counts_after_the_bot_has_flipped():
    sitting = await sit("bingo-bunch")
    while sitting.frame["movers"] != [0, 1]:
        await (
            move(sitting, sitting.frame["moves"]["0"][0])
            if sitting.frame["moves"]
            else advance(sitting)
        )
    offered = sitting.frame
    await advance(sitting)
    await move(sitting, offered["moves"]["0"][0], frame=offered["number"])
    assert [step.seat for step in sitting.match.steps[-2:]] == [1, 0]


@on_a_loop
async def test_a_bots_hand_never_reaches_a_player():
    seats = (await sit("matching-madness", players=3)).frame["scene"]["seats"]
    assert [sum(map(bool, seat["hand"])) for seat in seats] == [7, 0, 0]


@pytest.mark.parametrize(
    ("game", "choices", "cause"),
    [
        ("tic-tac-toe", {"seats": "you"}, "expected 2"),
        ("tic-tac-toe", {"seats": "you,<b>"}, "no bot"),
        ("tic-tac-toe", {"seed": "-1"}, "seed"),
        ("connect-o-round", {"rows": "six"}, "whole number"),
        ("connect-o-round", {"wrap": "2"}, "true or false"),
        ("super-jacks", {"seats": "you," + "0" * 99 + "1"}, "too long"),
        ("matching-madness", {"seats": "you,you"}, "one person"),
    ],
)
def test_bad_choices(game, choices, cause):
    with pytest.raises(CraniumError, match=cause):
        Setup.of(game).changed(choices)


@pytest.mark.parametrize("game", GAMES)
def test_the_address_restores_the_setup(game):
    setup = Setup.of(game).changed({"players": 4, "wrap": False, "columns": 5})
    assert Setup.of(game).changed(setup.query) == setup


@on_a_loop
async def test_nonsense_from_the_browser_is_named_and_loses_nothing():
    view = ShelfView("tic-tac-toe")
    view.receive({"ask": "move", "frame": 1, "seat": 0, "move": 4, "ms": 0})
    for message in (
        None,
        {"ask": "move"},
        {"ask": "run", "agents": "x"},
        {"ask": "set up", "choices": 3},
    ):
        view.stage.problem = ""
        view.receive(message)
        assert view.stage.problem
    assert len(view.sitting.match.steps) == 1


@on_a_loop
async def test_self_play_ends_beside_the_exact_answer_or_when_stopped(monkeypatch):
    monkeypatch.setattr(long_run, "ROUND_SECONDS", 0.001)
    run, setup = long_run.LongRun(), Setup.of("super-jacks").changed({"players": 3, "seed": 1})
    run.follow(setup)
    await run.job.finished()
    assert (run.running, len(run.figure.curves)) == (False, 3)
    for curve in run.figure.curves:
        assert curve.x[-1] == long_run.GAMES
        assert curve.estimates[-1].value == pytest.approx(curve.exact[-1], abs=0.006)
    run.run(setup, ["clumsy"])
    run.stop()
    await run.job.finished()
    assert not run.running
    assert "Stopped" in run.figure.html


def test_an_address_keeps_its_good_values_and_names_the_bad():
    query = {"seats": "random,you", "columns": "many", "rows": "5", "seed": "-1"}
    setup, problems = Setup.of("connect-o-round").asked(query)
    assert (setup.seats, setup.rules.columns, setup.rules.rows) == (["random", "you"], 7, 5)
    assert [problem.split(":")[0] for problem in problems] == ["columns", "seed"]
