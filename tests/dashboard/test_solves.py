import asyncio
import os
from dataclasses import replace
from threading import Event

import pytest

from cranium.agents import solve
from cranium.dashboard.jobs import solves
from cranium.engine import Board, Scenario, Timer, UnsolvableError
from cranium.engine.solver.solving import state_count

GREEDY = ("greedy", "greedy")


def variant(wild):
    return replace(Scenario.load("classroom"), timer=Timer(wild))


def ask(wild):
    return asyncio.run(solves.exact(variant(wild), GREEDY, lambda solution: solution))


def test_visitors_share_one_large_solve_in_a_worker_even_if_the_first_leaves():
    scenario = replace(Scenario.load("four-teams"), board=Board(8, [4]))
    assert state_count(scenario) > solves.BIG_STATES

    def read(solution):
        return os.getpid(), solution.seconds, solution.win_probability

    async def main():
        asked = (solves.exact(scenario, GREEDY * 2, read) for _ in range(3))
        first, *others = map(asyncio.create_task, asked)
        await asyncio.sleep(0)
        first.cancel()
        return await asyncio.gather(*others)

    second, third = asyncio.run(main())
    assert second == third
    assert second[0] != os.getpid()
    assert second[2] == solve(scenario).win_probability


def test_what_is_kept_is_limited_by_its_size(monkeypatch):
    monkeypatch.setattr(solves, "KEPT_BYTES", 100 * state_count(variant(0)))  # room for two
    first, second, again, _, still = map(ask, (0.103, 0.104, 0.103, 0.105, 0.103))
    assert first is again is still
    assert ask(0.104) is not second


def test_a_solution_of_every_position_pushes_out_the_last_and_answers_for_the_start(monkeypatch):
    def solved(wild, everywhere):
        return solves.solved(variant(wild), GREEDY, everywhere, lambda *_: None, Event())

    monkeypatch.setattr(solves, "BIG_STATES", 0)
    monkeypatch.setattr(solves, "KEPT_BYTES", 70 * state_count(variant(0)))
    first, second = solved(0.106, True), solved(0.107, True)
    assert solved(0.107, False) is second
    assert solved(0.106, True) is not first


def test_a_refusal_starts_no_job(monkeypatch):
    monkeypatch.delattr(solves, "run")
    with pytest.raises(UnsolvableError, match="fixed rates"):
        asyncio.run(solves.exact(Scenario.load("strangers"), GREEDY, print))
