"""Exact win chances, for fixed rates and players without memory."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from threading import Event
from typing import NamedTuple

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import plan
from cranium.engine.bots.plan import Plan, Words
from cranium.engine.errors import CancelledError, UnsolvableError
from cranium.engine.rules import MAX_TEAMS
from cranium.engine.scenario import Scenario
from cranium.engine.solver import branches, kernels
from cranium.engine.solver.branches import Branches

MAX_STATES = 64_000_000
_SMALL = 100_000  # so few states take one call, on one thread, and all their values are kept

Progress = Callable[[float], None]


class Policy(NamedTuple):
    """How a team chooses: evenly at random if it has no plan.

    If it `optimises`, it does what is best for itself, and its plan settles ties.
    """

    name: str
    plan: Plan | None
    optimises: bool = False


def state_count(scenario: Scenario) -> int:
    return len(scenario.teams) * int(scenario.board.won ** len(scenario.teams))


def check_solvable(scenario: Scenario) -> None:
    if drawn := [team.name for team in scenario.teams if not team.fixed]:
        raise UnsolvableError(
            f"an exact answer needs fixed rates, and those of {' and '.join(drawn)} are drawn "
            "for each game"
        )
    if (states := state_count(scenario)) > MAX_STATES:
        raise UnsolvableError(
            f"{len(scenario.teams)} teams on {scenario.board.spaces} spaces make {states:,} "
            f"states, and the solver's limit is {MAX_STATES:,}"
        )


@dataclass(frozen=True, eq=False)
class Solved:
    """What a backward pass leaves: every seat's plan, and the last `depth` diagonals of values."""

    table: Branches
    plans: Words
    values: Floats
    depth: int

    @property
    def complete(self) -> bool:
        return bool(self.depth == self.plans.shape[1])

    def for_kernels(self) -> tuple[Branches, kernels.Spot, Words, Floats]:
        """The first arguments of each."""
        plans = self.plans.reshape(len(self.plans), -1)
        return self.table, kernels.new_spot(self.depth), plans, self.values.ravel()

    def rows(self, places: Sequence[int] | Sequence[Ints]) -> Ints:
        """Where the values of one position, or of arrays of them, are."""
        first, second, *rest = places
        index = (first + second) % self.depth, first, *rest
        return np.asarray(np.ravel_multi_index(index, (self.depth, *self.plans.shape[2:])))


def backward_pass(
    scenario: Scenario,
    policies: Sequence[Policy],
    threads: int,
    everywhere: bool = False,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Solved:
    """Keeps the values of all positions if asked or if they are few, else only the start's."""
    check_solvable(scenario)
    teams, won, states = len(policies), scenario.board.won, state_count(scenario)
    table = branches.tabulate(scenario, [policy.plan is None for policy in policies])
    table.optimises[:teams] = [policy.optimises for policy in policies]
    plans = plan.widened([policy.plan for policy in policies], won)
    depth = won if everywhere or states <= _SMALL else kernels.LEAST_DEPTH
    values = np.empty((depth * won ** (teams - 1) + MAX_TEAMS, teams, kernels.CHANNELS))
    values[-MAX_TEAMS:] = np.eye(MAX_TEAMS, kernels.CHANNELS)[:, np.newaxis]

    threads = min(threads, won) if states > _SMALL else 1
    solved = Solved(table, plans, values, depth)
    own, *others = (partial(kernels.solve_blocks, *solved.for_kernels()) for _ in range(threads))
    diagonals = _diagonals(won)
    done = 0
    with ThreadPoolExecutor(threads) as pool:
        for blocks in diagonals if states > _SMALL else [np.concatenate(diagonals)]:
            if cancel and cancel.is_set():
                raise CancelledError
            helpers = others[: len(blocks) - 1]
            shares = [pool.submit(h, blocks, k, threads) for k, h in enumerate(helpers, 1)]
            own(blocks, 0, threads)
            for share in shares:
                share.result()
            done += len(blocks)
            if progress:
                progress(done / won**2)
    return solved


@cache
def _diagonals(won: int) -> list[Ints]:
    """The first two teams' places, grouped by their sum, from the end of the game to its start."""
    firsts = (np.arange(max(0, d - won + 1), min(d + 1, won)) for d in range(2 * won - 1))
    return [np.column_stack([first, d - first]) for d, first in enumerate(firsts)][::-1]
