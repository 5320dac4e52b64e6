"""Users' bots in self-play: which of a dozen compile, and how fast policies are asked."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from benchmarks import dozen_bots
from benchmarks.report import Row, best_of
from cranium.agents import Bot, play
from cranium.agents.selfplay import set_up
from cranium.engine.selfplay.run import Runner

REPLAYS = 20


def pace(agent: Any, games: int) -> tuple[float, float, str]:
    """Games a second on one thread, the seconds to get ready, and why it is not compiled."""
    began = time.perf_counter()
    runner = Runner(set_up("strangers", [agent, "greedy"]))
    ready = time.perf_counter() - began
    causes = [cause for _, cause in runner.interpreted]
    games *= 1 if causes else 100
    return games / best_of(2, partial(runner.play, 0, games)), ready, "".join(causes)


def replays(agent: Any) -> list[int]:
    return [play("strangers", [agent, "greedy"], number=n).turns_played for n in range(REPLAYS)]


def rows() -> Iterator[Row]:
    for name, bot in vars(dozen_bots).items():
        if isinstance(bot, type) and issubclass(bot, Bot) and bot is not Bot:
            speed, ready, cause = pace(bot, 200)
            turns = Runner(set_up("strangers", [bot, "greedy"])).play(0, REPLAYS).turns
            how = f"in Python: {cause}" if cause else f"compiled in {ready:.0f} s"
            same = turns.tolist() == replays(bot)
            yield Row(name, f"{speed:,.0f} games/s, {how}", "", "equals its replays", same)
    seen, done = np.random.default_rng(0).random((600, 68)), np.arange(600) % 6
    weights = seen[:6].T
    policies = {
        "A linear function": lambda batch: batch["observation"] @ weights,
        "Logistic regression": LogisticRegression().fit(seen, done),
        "A forest of 100 trees": RandomForestClassifier(random_state=0).fit(seen, done),
    }
    for name, policy in policies.items():
        speed, alone = pace(policy, 2000)[0], REPLAYS / best_of(1, partial(replays, policy))
        measured = f"{speed:,.0f} games/s, {speed / alone:.0f}x"
        yield Row(f"{name}, asked in batches", measured, f"looping over play: {alone:,.0f} games/s")
