"""What perfect play chooses, space by space, and how much that is worth. No widgets."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import param

from cranium.agents import Solution
from cranium.dashboard.jobs import Progress, solves
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.lab.state import SETTLE_SECONDS
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError, Scenario, UnsolvableError
from cranium.engine.bots.plan import Words, pick, stay_bit
from cranium.engine.rules import ORDINARY, next_seat
from cranium.engine.solver.solving import state_count


class Stretch(NamedTuple):
    """Neighbouring spaces with the same answer."""

    first: int
    last: int
    option: int


class Policy(NamedTuple):
    """One team's plan, `words[own space, rivals' place]`, with all its rivals side by side."""

    scenario: Scenario
    seat: int
    chance: float
    words: Words

    @classmethod
    def of(cls, solution: Solution, seat: int) -> "Policy":
        scenario, words = solution.scenario, solution.plan(seat).words
        spaces = scenario.board.spaces
        own, rivals = np.indices((spaces, spaces + 1))
        places = tuple(own if team == seat else rivals for team in range(len(scenario.teams)))
        return cls(scenario, seat, solution.win_probability[seat], words[places])

    def picks(self, lights: int, rivals: int) -> list[int]:
        """The character for a wild on each space. A Rally has no lights."""
        grounds = self.scenario.board.grounds
        return [
            pick(word, lights if grounds[space] == ORDINARY else 0)
            for space, word in enumerate(self.words[:, rivals].tolist())
        ]

    def stays(self, planet: int, lights: int) -> list[Stretch]:
        """Whether to stay after winning the next seat's Club card, by where the rivals stand."""
        board = self.scenario.board
        bit = stay_bit(self.seat, next_seat(self.seat, len(self.scenario.teams)), lights)
        spaces = [space for space in range(board.spaces) if board.grounds[space] == ORDINARY]
        return stretches(spaces, [bool(self.words[planet, space] & bit) for space in spaces])


@dataclass(frozen=True, eq=False)
class Comparison:
    """One team playing perfectly and playing greedy, against the same `agents`."""

    best: Policy
    greedy: Policy
    agents: tuple[str, ...]
    seated: tuple[str, ...]  # as the editor has them: a learner needs a stand-in

    @property
    def assumes(self) -> bool:
        pairs = enumerate(zip(self.agents, self.seated, strict=True))
        return any(solved != agent for seat, (solved, agent) in pairs if seat != self.best.seat)

    @property
    def gain(self) -> float:
        return max(self.best.chance - self.greedy.chance, 0)


class Maps(param.Parameterized):
    comparison = param.ClassSelector(class_=Comparison)
    waiting = param.String("Working out perfect play…")
    problem = param.String()

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._solving = Latest()

    def start(self, setup: Setup, seat: int) -> None:
        self._solving.start(self._solve(setup, seat))

    def cancel(self) -> None:
        self._solving.cancel()
        self.param.update(waiting="", problem="Cancelled. Any edit starts the solve again.")

    async def finished(self) -> None:
        await self._solving.finished()

    async def _solve(self, setup: Setup, seat: int) -> None:
        agents = solves.as_solved(setup.agents)
        policies: list[Policy] = []

        def advance(progress: Progress) -> None:
            share = (len(policies) + progress.share) / 2
            self.waiting = progress._replace(share=share).words(solves.SOLVING)

        if state_count(setup.scenario) > solves.BIG_STATES:
            self.param.update(comparison=None, waiting=f"{solves.SOLVING}…", problem="")
            await asyncio.sleep(SETTLE_SECONDS)
        try:
            for agent in ("optimal", "greedy"):
                table = (*agents[:seat], agent, *agents[seat + 1 :])
                policies.append(
                    await solves.exact(
                        setup.scenario, table, lambda s: Policy.of(s, seat), progress=advance
                    )
                )
        except CraniumError as problem:
            cause = problem.cause if isinstance(problem, UnsolvableError) else problem
            why = f"There are no maps here: {cause}."
            self.param.update(comparison=None, waiting="", problem=why)
        else:
            found = Comparison(policies[0], policies[1], agents, setup.agents)
            self.param.update(comparison=found, waiting="", problem="")


def stretches(spaces: Sequence[int], options: Sequence[int]) -> list[Stretch]:
    pairs = groupby(zip(spaces, options, strict=True), key=lambda pair: pair[1])
    groups = ((option, [space for space, _ in group]) for option, group in pairs)
    return [Stretch(run[0], run[-1], option) for option, run in groups]
