"""A solved scenario, and the questions that it answers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots.plan import Plan, Words
from cranium.engine.drawing.chart import Axis, Chart, Plottable, exact, side_by_side
from cranium.engine.errors import CancelledError, IllegalStepError, UnsolvableError
from cranium.engine.events import Choice
from cranium.engine.game import Game
from cranium.engine.rules import MAX_LIGHTS, MAX_TEAMS, TURN_LIMIT, OnPlanet, Option, Position
from cranium.engine.scenario import Scenario
from cranium.engine.solver import kernels, solving
from cranium.engine.solver.chain import Chain
from cranium.engine.solver.solving import Policy, Progress, Solved
from cranium.engine.state import Phase, State

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class Solution(Plottable):
    """The exact outcome from the start, and on request from anywhere else."""

    scenario: Scenario
    policies: Sequence[Policy]
    seconds: float
    _solved: Solved = field(repr=False)
    _threads: int = field(repr=False)

    @property
    def agents(self) -> tuple[str, ...]:
        return tuple(policy.name for policy in self.policies)

    @property
    def win_probability(self) -> tuple[float, ...]:
        """With the first team drawn by lot, or as the scenario names it."""
        return tuple(self._from_start(self._solved)[: len(self.policies)].tolist())

    @property
    def win_probability_by_starter(self) -> tuple[tuple[float, ...], ...]:
        """`[starter][team]`."""
        return tuple(map(tuple, self._solved.values[0, :, : len(self.policies)].tolist()))

    @property
    def expected_turns(self) -> float | None:
        """None if the game might never end."""
        return _finite(self._from_start(self._solved)[kernels.TURNS])

    @property
    def unfinished(self) -> float:
        """The chance that the game never ends."""
        return max(1 - sum(self.win_probability), 0.0) if self.expected_turns is None else 0.0

    def plan(self, seat: int) -> Plan:
        """The choices of a team that does not choose at random."""
        return Plan(self._solved.plans[seat])

    @property
    def plans(self) -> Words:
        """The words of every team's `plan`."""
        return self._solved.plans

    def chances(self, position: Position) -> tuple[float, ...]:
        """Each team's chance of winning from the start of a turn."""
        return tuple(self._values_at(position)[: len(self.policies)].tolist())

    def all_chances(self) -> Floats:
        """`chances` for every unfinished game: by each team's place, the seat to play, and team."""
        solved, teams = self._everywhere, len(self.policies)
        places = tuple(np.indices((self.scenario.board.won,) * teams))
        return np.asarray(solved.values[solved.rows(places)][..., :teams])

    def turns_left(self, position: Position) -> float | None:
        return _finite(self._values_at(position)[kernels.TURNS])

    def options(self, at: Game | State) -> dict[Option, float]:
        """The chooser's chance of winning after each of its options."""
        state, board = at.state if isinstance(at, Game) else at, self.scenario.board
        if not (choices := state.choices(board)):
            raise IllegalStepError("nobody has a choice to make now")
        if state.phase == Phase.STAY:
            ends = {o: state.after(self.scenario, Choice(o)).position for o in OnPlanet}
            return {option: self.chances(end)[state.chooser] for option, end in ends.items()}
        places = self.scenario.check_position(state.position).places
        worth = self.pick_values(state.chooser, np.array(places))[state.lights]
        return {option: float(worth[option]) for option in choices}

    def pick_values(self, seat: int, places: Ints) -> Floats:
        """`[..., lights, character]`: a team's chance after each wild or Finale pick.

        `places[..., seat]` is any array of positions. Off an ordinary space, read 0 lights.
        """
        solved = self._everywhere
        indices = np.ravel_multi_index(tuple(np.moveaxis(places, -1, 0)), solved.plans.shape[1:])
        worth = np.zeros((indices.size, MAX_LIGHTS + 1, 4))
        kernels.weigh_picks(*solved.for_kernels(), seat, indices.ravel(), worth)
        return worth.reshape(*indices.shape, *worth.shape[1:])

    def gains(
        self, progress: Progress | None = None, cancel: Event | None = None
    ) -> tuple[float, ...]:
        """How much win chance each team could add by its best reply to the others' choices."""
        gains: list[float] = []

        def overall(done: float) -> None:
            if progress:
                progress((len(gains) + done) / len(self.policies))

        for seat, policy in enumerate(self.policies):
            policies = self._settled()
            fallback = policies[seat].plan or _any_legal_plan(self.scenario)
            policies[seat] = Policy(policy.name, fallback, optimises=True)
            best = solving.backward_pass(
                self.scenario, policies, self._threads, False, overall, cancel
            )
            gains.append(max(float(self._from_start(best)[seat]) - self.win_probability[seat], 0.0))
        return tuple(gains)

    def length_distribution(
        self, progress: Progress | None = None, cancel: Event | None = None
    ) -> Floats:
        """`[n]` is the chance that a two-team game ends on turn n.

        It stops when all but 1e-12 of the games that end have ended, or at the turn limit.
        """
        if len(self.policies) != 2:
            raise UnsolvableError("the exact distribution of length is for two teams")
        parts, ended, enough = [np.zeros(1)], 0.0, 1 - self.unfinished - 1e-12
        for part in self._chain.lengths(self.scenario.starters):
            if cancel and cancel.is_set():
                raise CancelledError
            parts.append(part)
            ended, turns = ended + part.sum(), (len(parts) - 1) * len(part)
            if progress:
                progress(min(max(ended, turns / TURN_LIMIT), 1))
            if ended >= enough or turns >= TURN_LIMIT:
                break
        lengths = np.concatenate(parts)[: TURN_LIMIT + 1]
        return lengths[: np.searchsorted(lengths.cumsum(), enough) + 1]

    def flow(self, *starts: Position) -> Iterator[tuple[Floats, Floats]]:
        """A two-team game as a Markov chain, from one of these positions drawn by lot.

        After 0 turns, 1 turn and so on for ever, it gives the chance of each `[place, place, team
        to play]`, and each team's chance of having won on that very turn.
        """
        return self._chain.flow(starts)

    def chart(self) -> Chart:
        teams = map("{} ({})".format, self.scenario.names, self.agents)
        axis, fair = Axis("exact chance of winning", "%", 100), 1 / len(self.policies)
        return side_by_side(teams, axis, {"": exact(self.win_probability)}, ("a fair share", fair))

    def to_dict(self) -> dict[str, Any]:
        keys = "win_probability", "win_probability_by_starter", "unfinished", "expected_turns"
        answers = {key: getattr(self, key) for key in (*keys, "seconds")}
        return {"teams": self.scenario.names, "agents": self.agents, **answers}

    def to_frame(self) -> "DataFrame":
        """A row for each team."""
        from pandas import DataFrame

        names, by_starter = self.scenario.names, self.win_probability_by_starter
        starts = {f"if {name} start": row for name, row in zip(names, by_starter, strict=True)}
        return DataFrame(
            {"team": names, "agent": self.agents, "win_probability": self.win_probability, **starts}
        )

    def __repr__(self) -> str:
        rows = zip(self.scenario.names, self.agents, self.win_probability, strict=True)
        return f"<Solution: {'; '.join(f'{team} ({agent}) {p:.4%}' for team, agent, p in rows)}>"

    @cached_property
    def _everywhere(self) -> Solved:
        """A large solve that kept only the start's values goes over its positions once more."""
        if self._solved.complete:
            return self._solved
        return solving.backward_pass(self.scenario, self._settled(), self._threads, everywhere=True)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self._everywhere)

    def _settled(self) -> list[Policy]:
        return [Policy(p.name, p.plan and self.plan(seat)) for seat, p in enumerate(self.policies)]

    def _from_start(self, solved: Solved) -> Floats:
        return np.asarray(solved.values[0, list(self.scenario.starters)].mean(axis=0))

    def _values_at(self, position: Position) -> Floats:
        (places, team), won = self.scenario.check_position(position), self.scenario.board.won
        if won in places:
            return np.asarray(self._solved.values[places.index(won) - MAX_TEAMS, team])
        return np.asarray(self._everywhere.values[self._everywhere.rows(places), team])


def _finite(turns: float) -> float | None:
    return float(turns) if math.isfinite(turns) else None


def _any_legal_plan(scenario: Scenario) -> Plan:
    return Plan.of_favourites(scenario.board, lambda _, options: options[0])
