"""numba chooses between a GPU and its simulator on import, so each test has its own process."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

SAME_COUNTS = """
from cranium.agents import Bot, compare, simulate
from cranium.engine import BotError, Cards, HouseRules, Population, Scenario, Team
from cranium.engine.selfplay.gpu import runner

own = Team("B", population=Population((0.9, 0.2, 0.5, 0.7)))
house = {"rules": HouseRules(False, False, 1, False), "cards": Cards(0.3, 0.4)}
for scenario, agents, series in (
    (Scenario([Team("A"), own], **house), "greedy", 1),
    ("classroom", "greedy", 1),
    ("rally-specialists", "optimal,random", 1),
    ("strangers", "bayes,thompson", 2),
):
    gpu, cpu = (
        simulate(scenario, agents, 8, series=series, details=True, device=device).to_dict()
        for device in ("cuda", "cpu")
    )
    assert gpu | {"seconds": 0} == cpu | {"seconds": 0}, (gpu, cpu)

gpu, cpu = (compare("classroom", "random", "greedy", games=8, device=d) for d in ("cuda", "cpu"))
assert gpu.pairs == cpu.pairs

class Illegal(Bot):
    def choose(self, view):
        return 9

runner.TRIAL_GAMES = 0
try:
    simulate("classroom", Illegal(), 2, device="cuda")
except BotError as problem:
    print(problem)
"""

TO_PTX = """
from types import SimpleNamespace
import numpy as np
from numba import cuda, typeof
from cranium.agents import AGENTS, Bot, View
from cranium.engine import Scenario
from cranium.engine.bots.compiling import memory
from cranium.engine.bots.referee import Player, started
from cranium.engine.selfplay import lanes
from cranium.engine.selfplay.gpu import kernels

# Compiling a device function asks the GPU what it can do, and there is none to ask.
cuda.dispatcher.get_current_device = lambda: SimpleNamespace(compute_capability=(9, 0))

class Own(Bot):
    def choose(self, view):
        number = view.places[0] * view.lights + view.rng.integers(2)
        return view.options[number % len(view.options)]

def seat(bot):
    layout = memory.memory_of(started(Player("", bot), Scenario.load("four-teams"), 0)[1]).dtype
    return kernels.Seat(type(bot), np.dtype((np.record, layout)))

def compile_for(kernel, *arguments):
    ptx, _ = cuda.compile_ptx(kernel.py_func, tuple(map(typeof, arguments)), cc=(9, 0))
    print(".target sm_90" in ptx and "ld.global" in ptx)

winners, turns = np.zeros(1, np.int8), np.zeros(1, np.int32)
bots = *(AGENTS[name].bot for name in ("bayes", "thompson", "greedy")), Own()
for seats, flag in ((kernels.Seat(),) * 4, False), (tuple(map(seat, bots)), True):
    fresh = tuple(np.zeros(1, seat.layout) for seat in seats)
    given = np.zeros(1, lanes.LAYOUT), np.zeros(1, np.uint32), fresh
    details = np.zeros((1, 1), np.int64), np.zeros((1, 1, 1), np.int64)
    compile_for(kernels.play_games(seats, flag, flag, flag), *given, 0, winners, turns, *details)
compile_for(kernels.count_games, winners, turns, np.zeros((1, 1), np.int64))

# A user's arithmetic is guarded here too: the code compares it with 2**53.
choose = memory.jitted(Own)[1]
view = View(0, turns, 0, 0, turns, 0, 0, 0.0, turns)
given = typeof(np.zeros(1, seat(Own()).layout)[0]), typeof(view)
ptx, _ = cuda.compile_ptx(lambda own, view: choose(own, view), given, device=True, cc=(9, 0))
print("0d4340000000000000" in ptx)
"""


def python(*arguments, **environment):
    command = [sys.executable, "-c", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_the_simulator_gives_the_counts_of_the_cpu():
    ran = python(SAME_COUNTS, NUMBA_ENABLE_CUDASIM="1")
    assert ran.stdout.startswith("bot Illegal failed in game 0, turn"), ran.stderr


@pytest.mark.skipif(
    not (find_spec("numba_cuda") or os.environ.get("CI")), reason="pip install -e '.[cuda]'"
)
def test_the_kernels_compile_to_ptx():
    ran = python(TO_PTX)
    assert ran.stdout.split() == ["True"] * 4, ran.stderr


def test_without_a_gpu_the_flag_gives_a_clear_message():
    program = "from cranium.cli import main; raise SystemExit(main())"
    ran = python(program, "simulate", "classroom", "--device", "cuda", CUDA_VISIBLE_DEVICES="")
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "needs an NVIDIA GPU" in ran.stderr
