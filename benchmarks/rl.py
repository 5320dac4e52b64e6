"""The environments' steps a second under random play, beside PettingZoo's own tic-tac-toe."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from pettingzoo.classic.tictactoe import tictactoe

from benchmarks.report import Row, best_of
from cranium.agents.rl import zoo
from cranium.agents.rl.gym import CraniumEnv
from cranium.agents.rl.vector import CraniumVectorEnv

STEPS = 20_000


def pick(observation: Any) -> int:
    return random.choice(observation["action_mask"].nonzero()[0].tolist())


def take_turns(env: Any) -> None:
    """Every step counts, with its observation and its share of the resets."""
    env.reset(seed=0)
    for _ in range(STEPS):
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            observation = env.last()[0]
        env.step(pick(observation))


def play_alone(env: CraniumEnv) -> None:
    observation, _ = env.reset(seed=0)
    for _ in range(STEPS // 10):
        observation, _, terminated, truncated, _ = env.step(pick(observation))
        if terminated or truncated:
            observation, _ = env.reset()


def play_many(envs: CraniumVectorEnv, draws: Any) -> int:
    """Gives the steps that took an action: one that only resets an environment does not count."""
    (observation, _), steps, over = envs.reset(seed=0), 0, 0
    for draw in draws:
        observation, _, terminated, *_ = envs.step((observation["action_mask"] * draw).argmax(1))
        steps, over = steps + envs.num_envs - over, np.count_nonzero(terminated)
    return steps


def rows() -> Iterator[Row]:
    def pace(env: Any) -> float:
        return STEPS / best_of(3, partial(take_turns, env))

    usual, bare = pace(tictactoe.env()), pace(tictactoe.raw_env())
    for scenario in "artists-scholars", "strangers", "four-teams":
        ours = pace(zoo.env(scenario))
        yield Row(
            f"PettingZoo, {scenario}",
            f"{ours:,.0f} steps/s, {ours / usual:.1f}x ({ours / bare:.1f}x unwrapped)",
            f"tic-tac-toe: {usual:,.0f} steps/s ({bare:,.0f} unwrapped)",
            "3x",
            ours >= 3 * usual,
        )
    for rival, target in ("greedy", 1_000_000), ("bayes", 300_000):
        seconds = best_of(2, partial(play_alone, CraniumEnv("strangers", rival)))
        yield Row(f"Gymnasium, strangers, against {rival}", f"{STEPS // 10 / seconds:,.0f} steps/s")
        single = STEPS // 10 / seconds
        for count in 16, 256, 4096:
            draws = 1 + np.random.default_rng(0).random((100, count, 6), np.float32)
            work = partial(play_many, CraniumVectorEnv(count, "strangers", rival), draws)
            ours = work() / best_of(3, work)
            yield Row(
                f"Gymnasium, a vector of {count}, against {rival}",
                f"{ours:,.0f} steps/s, {ours / single:.0f}x",
                f"the single one: {single:,.0f} steps/s",
                *((f"{target:,}", ours >= target) if count > 16 else ()),
            )
