"""The exact value of each option of recorded choices.

An option's *value* is the chooser's chance of winning if it takes it and then plays as `optimal`,
knowing every rate. A choice's *regret* is how far its value is below the best. So a team's regrets
in a game add up, on average, to the win chance that it gives up by not being `optimal`.
"""

from collections.abc import Sequence
from threading import Event

import numpy as np

from cranium.agents.exact import solve, stand_ins
from cranium.agents.registry import AGENTS, Agent
from cranium.engine.arrays import Floats
from cranium.engine.errors import UnsolvableError
from cranium.engine.rules import MOVE, OPTIONS, SHOUTED, STAY_CHOICE, Position
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.recorder import CHOICE, Rows
from cranium.engine.selfplay.run import Run
from cranium.engine.solver.solution import Solution
from cranium.engine.solver.solving import state_count
from cranium.engine.state import Phase, State

MAX_STATES = 8_000_000  # each takes 40 bytes for each team whose choices are valued


class Valuer:
    """Fixed rates are solved once, and drawn ones for each series. Other `seats` get NaN."""

    layout = np.dtype([*CHOICE.descr, ("values", "f8", len(OPTIONS)), ("regret", "f8")])

    def __init__(
        self,
        run: Run,
        agents: Sequence[Agent],
        threads: int | None = None,
        cancel: Event | None = None,
        seats: Sequence[int] = (),
    ) -> None:
        self._scenario, self._seed, self._series = run.scenario, run.seed, run.series
        self._agents, self._seats = stand_ins(agents), seats or range(len(agents))
        if (states := state_count(run.scenario)) > MAX_STATES:
            raise UnsolvableError(
                f"values: {len(agents)} teams on {run.scenario.board.spaces} spaces make "
                f"{states:,} states, and the limit is {MAX_STATES:,}",
                "use fewer teams or a shorter board",
            )
        try:  # for drawn teams too, so that an agent that cannot be solved for is refused now
            first = self._solve(run.scenario.drawn(run.seed, 0), threads, cancel)
        except UnsolvableError as problem:
            raise UnsolvableError(f"values: {problem.cause}", "") from None
        self._fixed = first if run.scenario.fixed else None

    def valued(self, choices: Rows) -> Rows:
        values = np.full((len(choices), len(OPTIONS)), np.nan)
        draws = choices["game"] // self._series * (self._fixed is None)
        numbers, starts = np.unique(draws, return_index=True)
        for draw, start, end in zip(numbers, starts, [*starts[1:], len(draws)], strict=False):
            solutions = self._fixed or self._solve(
                self._scenario.drawn(self._seed, int(draw) * self._series)
            )
            for seat, solution in solutions.items():
                own = start + np.flatnonzero(choices["seat"][start:end] == seat)
                values[own] = _values(solution, seat, choices[own])
        values[choices["legal"][:, np.newaxis] >> np.arange(len(OPTIONS)) & 1 == 0] = np.nan
        rows = np.empty(len(choices), self.layout)
        rows[list(CHOICE.names or ())], rows["values"] = choices, values
        taken = values[np.arange(len(values)), choices["choice"]]
        rows["regret"] = np.fmax.reduce(values, axis=1) - taken
        return rows

    def _solve(
        self, scenario: Scenario, threads: int | None = 1, cancel: Event | None = None
    ) -> dict[int, Solution]:
        solutions = {}
        for seat in self._seats:
            table = [*self._agents[:seat], AGENTS["optimal"], *self._agents[seat + 1 :]]
            solutions[seat] = solve(
                scenario, table, threads=threads, everywhere=True, cancel=cancel
            )
        return solutions


def _values(solution: Solution, seat: int, choices: Rows) -> Floats:
    values, stays = np.empty((len(choices), len(OPTIONS))), choices["kind"] == STAY_CHOICE
    places = choices["places"][:, : len(solution.policies)].astype(np.int64)
    worth = solution.pick_values(seat, places)
    values[:, :MOVE] = worth[np.arange(len(choices)), choices["lights"]]
    known: dict[State, list[float]] = {}
    for at in np.flatnonzero(stays):
        drawer, character, lights = (int(choices[f][at]) for f in ("drawer", "character", "lights"))
        position = Position(tuple(places[at].tolist()), drawer)
        state = State(position, Phase.STAY, 0, character, lights, SHOUTED + seat)
        if state not in known:
            known[state] = list(solution.options(state).values())
        values[at, MOVE:] = known[state]
    return values
