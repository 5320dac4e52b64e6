"""Self-play through `simulate`, beside `baselines/selfplay.c`."""

import json
import platform
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import processors

from benchmarks.report import Row, best_of
from cranium.agents import Bot, View, simulate, solve
from cranium.engine import Board, Scenario
from cranium.engine.rules import MOVE, STAY_CHOICE

RUNS = 5
WITHOUT_AVX512 = (
    ("greedy, artists-scholars", ("artists-scholars", "greedy", 2_000_000), 5),
    ("greedy, strangers", ("strangers", "greedy", 1_000_000), 2),
    ("bayes against greedy, strangers", ("strangers", "bayes,greedy", 300_000), 1),
)


class Compilable(Bot):
    """Keeps score of its own cards."""

    def start(self, briefing):
        self.me, self.score = briefing.me, np.zeros(4)

    def observe(self, seen):
        if seen.team == self.me and seen.result < 4:
            self.score[seen.character] += seen.result - (1.5 if seen.ground else 0.5)

    def choose(self, view: View) -> int:
        best = view.options[0]
        for option in view.options:
            if view.kind != STAY_CHOICE and self.score[option] > self.score[best]:
                best = option
        return best


class Plain(Bot):
    """The same, with a dictionary, which keeps it out of the kernel."""

    def start(self, briefing):
        self.me, self.score = briefing.me, dict.fromkeys(range(4), 0.0)

    observe = Compilable.observe

    def choose(self, view: View) -> int:
        return MOVE if view.kind == STAY_CHOICE else max(view.options, key=self.score.get)


def plain_c() -> float:
    """Nanoseconds a turn."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(__file__).parent / "baselines/selfplay.c", Path(folder, "selfplay")
        subprocess.run(["cc", "-O3", "-march=native", source, "-lm", "-o", program], check=True)
        runs = [json.loads(subprocess.check_output([program, "400000"])) for _ in range(RUNS)]
    return min(map(_nanoseconds, runs))


def per_turn(scenario, agents, games, threads=1, **options) -> float:
    def work():
        return simulate(scenario, agents, games, threads=threads, **options)

    return 1e9 * best_of(RUNS, work) / games / work().mean_turns


def without_avx512(scenario: str, agents: str, games: int) -> float:
    """Nanoseconds a turn, in a process whose kernels use only what Intel's Haswell has."""
    call = f"per_turn({scenario!r}, {agents!r}, {games})"
    return processors.on("haswell", "-c", f"from benchmarks.selfplay import *; print({call})")


def _nanoseconds(run: dict) -> float:
    return 1e9 * run["seconds"] / run["games"] / run["mean_turns"]


def rows() -> Iterator[Row]:
    c, usual = plain_c(), Scenario.load("artists-scholars")
    long = replace(usual, board=Board(200, range(5, 200, 7)))

    def row(work: str, nanoseconds: float, times: float = 0) -> Row:
        measured, target = f"{nanoseconds:,.2f} ns a turn, {c / nanoseconds:.2f}× C", f"{times}×"
        met = c / nanoseconds >= times if times else None
        return Row(work, measured, f"{c:.1f} ns", target if times else "", met)

    one = per_turn(usual, "greedy", 4_000_000)
    yield row("greedy, artists-scholars", one, 12)
    for name in "three-teams", "four-teams", "classroom":
        yield row(f"greedy, {name}", per_turn(name, "greedy", 2_000_000), 8)
    yield row("greedy, 200 spaces and 28 Planets", per_turn(long, "greedy", 400_000), 8)
    yield row("greedy, with `details`", per_turn(usual, "greedy", 1_000_000, details=True))
    yield row("optimal, its solve included", per_turn(usual, "optimal", 2_000_000), 3)
    yield row("random against greedy", per_turn(usual, "random,greedy", 1_000_000))
    yield row("bayes against greedy", per_turn(usual, "bayes,greedy", 300_000), 1)
    yield row("greedy, strangers", per_turn("strangers", "greedy", 1_000_000), 4)
    yield row("bayes against greedy, strangers", per_turn("strangers", "bayes,greedy", 300_000), 2)
    streaky = Path(__file__).parents[1] / "tests/house-rules/streaky.toml"
    yield row("greedy, with house rules", per_turn(streaky, "greedy", 2_000_000))
    oracle = partial(simulate, "strangers", "optimal,greedy", 500, threads=1)
    alone = best_of(RUNS, partial(solve, Scenario.load("strangers").drawn(0, 0), "optimal,greedy"))
    measured = f"{best_of(RUNS, oracle) / 500 * 1e3:.2f} ms a game"
    yield Row("optimal against greedy, strangers", measured, f"one solve: {1e3 * alone:.2f} ms")
    for work, run, times in WITHOUT_AVX512 if platform.machine() == "x86_64" else ():
        yield row(f"{work}, with AVX2 alone", without_avx512(*run), times)
    yield row("a compiled user's learner", per_turn(usual, [Compilable(), "greedy"], 2_000_000), 1)
    python = per_turn(usual, [Plain(), "greedy"], 10_000)
    yield Row(
        "a plain Python learner",
        f"{1e3 / python:.2f} million turns a second",
        "",
        "1",
        python <= 1e3,
    )
    two = per_turn(usual, "greedy", 8_000_000, threads=2)
    yield Row(
        "greedy, two threads", f"{one / two:.2f}× one", f"{one:.2f} ns", "1.8×", one / two >= 1.8
    )
