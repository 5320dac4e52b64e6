import subprocess
import sys
from dataclasses import replace
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from cranium.agents import Bot, play
from cranium.agents.rl import zoo
from cranium.agents.rl.gym import CraniumEnv
from cranium.agents.rl.vector import CraniumVectorEnv
from cranium.agents.skill import fit
from cranium.engine import Board, BotError, Cards, Game, IllegalStepError, Scenario, Team, Timer
from cranium.engine.bots.referee import Player, seen, view_of
from cranium.engine.parts import HouseRules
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


def same(ours, theirs):
    if isinstance(theirs, dict):  # Gymnasium leaves out an info that no environment gave
        assert not any(ours[key].any() for key in ours.keys() - theirs.keys())
        return all(same(ours[key], theirs[key]) for key in theirs)
    if isinstance(theirs, tuple) or (isinstance(theirs, np.ndarray) and theirs.dtype == object):
        return all(same(*pair) for pair in zip(ours, theirs, strict=True))
    return np.array_equal(ours, theirs) and np.asarray(ours).dtype == np.asarray(theirs).dtype


class Counter(Bot):
    """It would choose otherwise if it were asked or told anything twice. It is not compiled."""

    def start(self, briefing):
        self.heard = []

    def observe(self, seen):
        self.heard.append(sum(seen))

    def choose(self, view):
        self.heard.append(1)
        return view.options[sum(self.heard) % len(view.options)]


def by_everything(batch):
    return np.sin(99 * batch["observation"].sum(axis=1, keepdims=True) * np.arange(6))


HOUSE = replace(CROWDED, teams=CROWDED.teams[1:3], rules=HouseRules(False, False, 3, False))
BRIEF = Scenario([Team("A"), Team("B", 1, 1, 1)], Board(2, []), Timer(0.2))


@pytest.mark.filterwarnings("ignore:a masked action")
@pytest.mark.parametrize(
    ("mode", "count", "steps", "settings"),
    [
        ("NextStep", 4, 60, {"scenario": CROWDED, "rivals": ["bayes", "greedy", Counter()]}),
        ("SameStep", 4, 60, {"scenario": CROWDED, "rivals": by_everything, "knows_rates": True}),
        ("Disabled", 4, 60, {"scenario": "rally-specialists", "rivals": "optimal", "team": 1}),
        ("NextStep", 3, 60, {"scenario": HOUSE, "rivals": "optimal"}),
        ("NextStep", 258, 5, {"scenario": BRIEF}),
        ("SameStep", 4, 20, {"scenario": BRIEF}),
    ],
)
def test_the_vector_environment_equals_gymnasiums_own_vector_of_single_ones(
    mode, count, steps, settings
):
    make = partial(gymnasium.make_vec, "Cranium-v0", count, **settings, render_mode="ansi")
    ours, theirs = make(autoreset_mode=mode), make("sync", {"autoreset_mode": mode})
    assert type(ours) is CraniumVectorEnv
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert same(ours.reset(seed=3), theirs.reset(seed=3))
    generator, episodes = np.random.default_rng(0), 0
    for _ in range(steps):
        actions = generator.integers(6, size=count)
        found = ours.step(actions)
        assert same(found, theirs.step(actions))
        assert found[0] in ours.observation_space
        episodes += (over := found[2]).sum()
        if mode == "Disabled" and over.any():
            assert same(*(env.reset(options={"reset_mask": over}) for env in (ours, theirs)))
    assert episodes > count
    seeds = [None, 8, *range(count - 2)]
    assert same(*(env.reset(seed=seeds, options={"game": 9}) for env in (ours, theirs)))
    assert ours.render() == theirs.render()


def test_the_vector_environment_truncates_and_names_what_is_wrong():
    stalled = Scenario([Team("A", 0, 0, 0), Team("B", 1e-12, 1, 0)], timer=Timer(wild=0))
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(CraniumVectorEnv(2, stalled))
    envs.reset(seed=0)
    *_, terminated, truncated, info = envs.step(np.array([MOVE, MOVE]))
    assert (terminated.any(), truncated.all(), info["episode"]["l"].tolist()) == (0, 1, [1, 1])

    class Wrong(Bot):
        def choose(self, view):
            return 9 if view.places[view.me] > 20 else view.options[0]

    envs = CraniumVectorEnv(2, rivals=Wrong())
    with pytest.raises(IllegalStepError, match="call reset"):
        envs.step([0, 0])
    envs.reset(seed=0)
    for actions, cause in ([0, 6], "6 is not among"), ([0], "2 whole"), ([0.5, 0], "2 whole"):
        with pytest.raises(IllegalStepError, match=cause):
            envs.step(actions)
    with pytest.raises(BotError, match=r"bot Wrong failed in game 0, turn \d+"):
        [envs.step(envs.action_masks().argmax(axis=1)) for _ in range(30)]
    with pytest.raises(IllegalStepError, match="call reset"):
        envs.step([0, 0])


def test_nothing_else_needs_the_extra():
    code = "import sys, cranium.cli.distil; assert 'gymnasium' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
