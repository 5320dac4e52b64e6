import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from cranium.agents import Bot, play
from cranium.agents.rl import zoo
from cranium.agents.rl.gym import CraniumEnv
from cranium.agents.skill import fit
from cranium.engine import Board, BotError, Cards, Game, IllegalStepError, Scenario, Team, Timer
from cranium.engine.bots.referee import Player, seen, view_of
from cranium.engine.rules import MOVE, STAY, TURN_LIMIT
from cranium.engine.selfplay.stepper import PLACES, TURNS, Stepper

CROWDED = Scenario(
    [Team("A"), Team("B", 0.7, 0.6, 0.9), Team("C"), Team("D")],
    Board(12, [0, 3, 4, 11]),
    Timer(0.5, [1, 2, 0, 1, 1, 3]),
    Cards(0.5),
    first="C",
)


class First(Bot):
    def choose(self, view):
        return view.options[0]


def first_legal(observation):
    return observation["action_mask"].argmax()


@pytest.mark.parametrize("scenario", ["strangers", "three-teams", CROWDED], ids=range(3))
def test_the_stepper_plays_the_same_games_as_game(scenario):
    stepper, generator = Stepper(Scenario.load(scenario)), np.random.default_rng(0)
    for number in range(15):
        game = Game(scenario, 7, number)
        stepper.start(7, number)
        while not game.over:
            if not game.choices:
                game.step()
                continue
            mine, theirs = stepper.view(True), view_of(game, True)
            assert mine[:-1] == theirs[:-1]
            assert mine.rates == pytest.approx(theirs.rates)
            option = int(generator.choice(mine.options))
            game.choose(option)
            stepper.choose(option)
        assert (stepper.chooser, stepper.legal) == (game.winner, 0)
        assert stepper.now[TURNS] == game.turns_played
        assert tuple(stepper.now[PLACES:]) == game.position.places
    assert stepper.to_game().events == game.events
    counted = fit(game)
    order = [counted.teams.index(name) for name in game.scenario.names]
    assert (stepper.tally == np.stack([counted.successes, counted.attempts], -1)[order]).all()


def test_a_learner_is_shown_every_turn():
    shown = []

    class Watcher(Bot):
        def observe(self, seen):
            shown.append(seen)

        def choose(self, view):
            return view.options[-1]

    stepper = Stepper(CROWDED, dict.fromkeys(range(4), Player("watcher", Watcher())))
    stepper.start(0, 0)
    assert shown[::4] == [seen(turn) for turn in stepper.to_game().turns]
    assert any(turn.stayed for turn in shown)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("scenario", ["strangers", "three-teams", CROWDED], ids=range(3))
def test_pettingzoos_and_gymnasiums_own_tests(scenario):
    api_test(zoo.env(scenario, knows_rates=True, render_mode="ansi"), num_cycles=200)
    seed_test(lambda: zoo.env(scenario), num_cycles=200)
    check_env(gymnasium.make("Cranium-v0", scenario=scenario, rivals="bayes", team=1).unwrapped)


def test_the_winner_alone_is_rewarded_and_games_follow_the_run():
    env = zoo.env(CROWDED)
    for number, seed in enumerate([5, None, None]):
        env.reset(seed)
        rewards = {}
        for agent in env.agent_iter():
            observation, rewards[agent], over, _, _ = env.last()
            env.step(None if over else first_legal(observation))
        game = play(CROWDED, First(), seed=5, number=number)
        assert env.to_game().events == game.events
        assert rewards == {f"team_{seat}": seat == game.winner for seat in range(4)}


@pytest.mark.parametrize(
    ("scenario", "rivals"),
    [(CROWDED, ["bayes", "thompson", "random"]), ("shouters", ["optimal"])],
    ids=["learners", "optimal"],
)
def test_rivals_play_as_they_do_in_self_play(scenario, rivals):
    class Learner(First):  # whom `optimal` takes for greedy
        def observe(self, seen):
            pass

    env = CraniumEnv(scenario, rivals, team=1)
    for number in range(3):
        (observation, _), over = env.reset(seed=2, options={"game": number}), False
        while not over:
            observation, reward, over, _, _ = env.step(first_legal(observation))
        game = play(scenario, [rivals[0], Learner(), *rivals[1:]], seed=2, number=number)
        assert env.to_game().events == game.events
        assert reward == (game.winner == 1)


def test_an_observation_shows_the_table_from_its_own_seat_and_no_rates_unless_asked():
    env = zoo.env(CROWDED, knows_rates=True)
    env.reset(seed=1)
    for _ in range(8):
        env.step(first_legal(env.last()[0]))
    game, vector = env.to_game(), env.observe("team_1")["observation"]
    spaces = [min(game.position.places[seat], 12) / 12 for seat in (1, 2, 3, 0)]
    assert vector[5:-12:32] == pytest.approx(spaces)
    assert vector[-12:] == pytest.approx([0.7] * 4 + [0.6] * 4 + [0.9] * 4)
    assert zoo.env(CROWDED).observation_space("team_1")["observation"].shape == (4 + 4 * 32,)
    masks = [env.observe(agent)["action_mask"].any() for agent in env.agents]
    assert masks == [seat == game.chooser for seat in range(4)]


def test_illegal_actions_and_bad_bots_are_never_silent():
    env, single = zoo.env(), CraniumEnv()
    for one in env, single:
        with pytest.raises(IllegalStepError, match="call reset"):
            one.step(0)
        one.reset(seed=0)
        with pytest.raises(IllegalStepError, match=r"-1 is not among the options 0 \(Creative"):
            one.step(-1)
    with pytest.raises(IllegalStepError):
        env.step(STAY)
    with pytest.warns(UserWarning, match="masked"):
        assert single.step(STAY)[-1]["replaced"]

    class Wrong(Bot):
        def choose(self, view):
            return 9

    hopeless = Scenario([Team("A", 0, 0, 0), Team("B")], timer=Timer(wild=0))
    with pytest.raises(BotError, match=r"bot Wrong failed in game 0, turn \d+: it chose 9"):
        CraniumEnv(hopeless, Wrong()).reset(seed=0)


def test_a_game_lost_before_any_choice_counts_and_one_that_stalls_is_truncated():
    hopeless = Scenario([Team("A", 0, 0, 0), Team("B", 1, 1, 1)], timer=Timer(wild=0))
    env = CraniumEnv(hopeless)
    assert first_legal(env.reset(seed=0)[0]) == MOVE
    assert env.step(MOVE)[1:4] == (0, True, False)
    stalled = replace(hopeless, teams=[Team("A", 0, 0, 0), Team("B", 1e-12, 1, 0)])
    env = CraniumEnv(stalled)
    env.reset(seed=0)
    assert env.step(MOVE)[1:4] == (0, False, True)
    assert env._game.now[TURNS] == TURN_LIMIT


def test_nothing_else_needs_the_extra():
    code = "import sys, cranium.cli.distil; assert 'gymnasium' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
