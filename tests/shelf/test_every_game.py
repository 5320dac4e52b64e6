"""What must hold for any game on the shelf."""

import dataclasses
from threading import Event

import numpy as np
import pytest

from cranium.agents.shelf import GAMES, find, simulate
from cranium.agents.shelf.selfplay import play_in_python
from cranium.engine import BotError, CraniumError, IllegalStepError
from cranium.engine.shelf import CHANCE, Bot, Match, Step

SMALL = {"connect-o-round": {"columns": 5, "rows": 4}}
IN_PYTHON = "wacky-words", "tune-twister"  # whose self-play is slow


def line_ups(game):
    """Every bot in each of two seats, and a full table where there can be one."""
    names = [bot.name for bot in find(game).bots]
    seats = find(game).rules().seats
    pairs = [(names * 2)[first : first + seats] for first in range(len(names))]
    return [*pairs, names[:4]] if "players" in find(game).rules.settings() else pairs


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_plays_the_games_that_a_match_does(game):
    for agents in line_ups(game):
        result = simulate(game, agents, 8, seed=5, **SMALL.get(game, {}))
        tally = np.zeros_like(result.tally)
        play_in_python(result.rules, result.bots, 5, range(8), tally, [0])
        assert result.tally.tolist() == tally.tolist(), agents
        assert sum(result.wins) + result.draws == pytest.approx(result.games) == 8


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_decides_the_result_and_threads_do_not(game):
    agents = line_ups(game)[1] if game not in ("bingo-bunch", "crystal-clans") else "greedy"
    games = 40 if game in IN_PYTHON else 2000
    one, three, other = (
        simulate(game, agents, games, seed=seed, threads=threads, **SMALL.get(game, {})).tally
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one.tolist() == three.tolist() != other.tolist()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_undone_plays_the_same_again(game):
    result = simulate(game, games=1, seed=9)
    match = result.game(0)
    steps, winners = list(match.steps), match.winners
    assert [seat for seat, wins in enumerate(result.wins) if wins] == winners
    with pytest.raises(IllegalStepError, match="over"):
        match.play(*steps[-1])
    while match.steps:
        match.undo()
    assert str(match.state) == str(match.rules.start())
    match.play_on(result.bots)
    assert match.steps == steps


@pytest.mark.parametrize("game", GAMES)
def test_an_illegal_step_changes_nothing(game):
    match = Match(find(game).rules())
    for seat, move in ((match.movers[0], 999), (match.movers[0], -1), (1, 0), (7, 0)):
        with pytest.raises(IllegalStepError):
            match.play(seat, move)
    assert not match.steps
    with pytest.raises(IllegalStepError, match="no step"):
        match.undo()


def test_different_bots_meet_the_same_dice():
    first, second = (
        [step for step in simulate("bingo-bunch", bot, 1).game(0).steps if step.seat == CHANCE]
        for bot in ("random", "greedy")
    )
    shared = min(len(first), len(second))
    assert shared > 35
    assert first[:shared] == second[:shared]


class Lowest(Bot):
    def choose(self, rules, state, seat, luck):
        return Step(seat, rules.moves(state, seat)[0])


def test_a_bot_of_your_own_plays():
    result = simulate("tic-tac-toe", Lowest("lowest"), 10)
    assert (result.wins, result.length.value) == ([10, 0], 7)  # X takes cells 0, 2, 4 and 6
    assert list(result.to_frame().agent) == ["lowest", "lowest"]


def test_a_bot_that_never_moves_is_an_error():
    class Idle(Bot):
        def choose(self, rules, state, seat, luck):
            return None

    with pytest.raises(BotError, match="stuck"):
        simulate("tic-tac-toe", Idle(), 1)


def test_cancelling_returns_the_games_so_far():
    cancel = Event()
    stopped = simulate("super-jacks", games=10**10, progress=lambda _: cancel.set(), cancel=cancel)
    assert 0 < stopped.games < stopped.planned
    assert stopped.wins == simulate("super-jacks", games=stopped.games).wins


@pytest.mark.parametrize("game", GAMES)
def test_settings_are_checked_and_then_fixed(game):
    rules = find(game).rules
    for name, setting in rules.settings().items():
        for value in (setting.values[-1] + 1, "2", 2.5, None):
            with pytest.raises(CraniumError, match=name):
                rules(**{name: value})
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(rules(), name, setting.default)
    with pytest.raises(CraniumError, match="no setting 'colour'"):
        simulate(game, colour=1)
