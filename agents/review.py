"""The coach's hints, and a game's result split into luck, performance and choices.

Every moment of a game has a value: a team's chance of winning from there. It begins at the chance
before the first team is drawn and ends at 0 or 1, so the changes that the events make to it sum to
the result. Each change has one cause:

- a *choice* of the team's own costs the gap to its best option, which is nothing for a hint;
- its own answer is *performance*: the value after it, less what its usual rates led one to expect;
- all else is out of its hands, and is *luck*.

A Club race has two causes. Luck sets the share s of the clock at which the first rival would shout.
At its usual rate the team beats that with chance 1 - (1 - club)^s, and the rest is performance.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby
from threading import Event
from typing import NamedTuple

import numpy as np

from cranium.agents.bots.basic import Greedy
from cranium.agents.exact import solve
from cranium.agents.selfplay import simulate
from cranium.engine import estimate
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import View
from cranium.engine.dice import outcomes
from cranium.engine.errors import CancelledError
from cranium.engine.estimate import Estimate
from cranium.engine.events import Choice, Shout, Turn
from cranium.engine.game import Game
from cranium.engine.rules import CHOICES, CLUB, OPTIONS, Option, Position
from cranium.engine.scenario import Scenario
from cranium.engine.solver.solving import state_count
from cranium.engine.state import Phase, State

EXACT_STATES = 1_000_000  # a solve that nobody notices
BATCHES, BATCH_GAMES = 5, 3000
NEAR_TIE = 0.001


class Cause(StrEnum):
    LUCK = "luck"
    PERFORMANCE = "performance"
    CHOICES = "choices"


class FirstShout(NamedTuple):
    """The rival that would win a Club card if left alone, and at what share of the clock."""

    seat: int | None = None
    share: float = 1.0


Races = Mapping[int, FirstShout]


class Hint(NamedTuple):
    option: Option
    chance: Estimate
    cost: float  # against the best option
    near_tie: bool  # too close to the best to matter, or to tell apart


class Swing(NamedTuple):
    turn: int  # 0 is the lot for who goes first
    cause: Cause
    change: float


@dataclass(frozen=True)
class Review:
    """`start` and the three `parts` sum to `end`, which is 1 for a win and 0 for a loss."""

    start: Estimate
    parts: Mapping[Cause, Estimate]
    end: float
    swings: list[Swing]
    choices: list[tuple[int, Hint, Hint]]  # the turn, what was chosen, and the best

    def turning_points(self, count: int = 3) -> list[tuple[int, float]]:
        """The turns that moved the team's chance most, and how far, in the order of play."""
        by_turn = groupby((swing for swing in self.swings if swing.turn), lambda swing: swing.turn)
        moves = [(turn, sum(swing.change for swing in swings)) for turn, swings in by_turn]
        return sorted(sorted(moves, key=lambda move: -abs(move[1]))[:count])


class Odds:
    """Win chances at fixed rates, with every team greedy but the `coached` seat.

    A small game is solved, with that seat at its best. A larger one is estimated by greedy
    self-play in independent batches, which are carried through every sum to give it an interval.
    Exact values are a single batch, and their intervals have no width.
    """

    def __init__(self, scenario: Scenario, coached: int | None = None) -> None:
        self.scenario = scenario
        self.exact = state_count(scenario) <= EXACT_STATES
        agents = ["optimal" if seat == coached else "greedy" for seat in range(len(scenario.teams))]
        self._solution = solve(scenario, agents, everywhere=True, threads=1) if self.exact else None
        self._at = cache(self._work_out)

    def chances(self, position: Position) -> list[Estimate]:
        """Each team's chance of winning from the start of a turn."""
        shares = self._at(position).mean(axis=0).tolist()
        if self.exact or self.scenario.board.won in position.places:
            return [Estimate(share, share, share) for share in shares]
        return [estimate.proportion(share, BATCHES * BATCH_GAMES) for share in shares]

    def _work_out(self, position: Position) -> Floats:
        """`[batch, team]`."""
        if self._solution:
            return np.array([self._solution.chances(position)])
        won = self.scenario.board.won
        if won in position.places:
            return np.array([[float(place == won) for place in position.places]] * BATCHES)
        # Every position meets the same luck, so that differences between neighbours are sharp.
        runs = (
            simulate(self.scenario, "greedy", BATCH_GAMES, seed=seed, threads=1, start=position)
            for seed in range(BATCHES)
        )
        return np.asarray(np.array([run.wins for run in runs]) / BATCH_GAMES)


class Coach(Odds):
    """Advises one seat, and reviews its play."""

    def __init__(self, scenario: Scenario, seat: int) -> None:
        super().__init__(scenario, seat)
        self.seat = seat
        self._value = cache(self._look_ahead)

    def hints(self, state: State) -> list[Hint]:
        """The seat's options at one of its choices, the best first."""
        options = state.choices(self.scenario.board)
        worth = {o: self._value(state.after(self.scenario, Choice(o))) for o in options}
        ranked = sorted(worth, key=lambda option: -worth[option].mean())
        costs = [_estimate(worth[ranked[0]] - worth[option]) for option in ranked]
        return [
            Hint(option, _estimate(worth[option], 0), cost.value, _too_close(cost))
            for option, cost in zip(ranked, costs, strict=True)
        ]

    def review(self, game: Game, races: Races | None = None, cancel: Event | None = None) -> Review:
        """The turns that have ended.

        `races` has an entry for every Club card, by the number of its turn. Without it the seat's
        results are taken to be drawn from its rates, as in self-play, and so they are luck.
        """
        states, events = game.states, game.events
        lots = [states[0].position._replace(team=team) for team in self.scenario.starters]
        start = np.mean([self._at(position)[:, self.seat] for position in lots], axis=0)
        changes = [(0, Cause.LUCK, self._value(states[0]) - start)]
        choices, end = [], 0
        for turn in game.turns:
            if cancel and cancel.is_set():
                raise CancelledError
            changes += [(turn.number, *change) for change in self._changes(states, turn, races)]
            end = turn.end
            for index in range(turn.start, end):
                if self._cause(states[index], races) == Cause.CHOICES:
                    hints = self.hints(states[index])
                    [chosen] = [hint for hint in hints if Choice(hint.option) == events[index]]
                    choices += [(turn.number, chosen, hints[0])] if len(hints) > 1 else []
        totals = dict.fromkeys(Cause, 0 * start)
        for _, cause, change in changes:
            totals[cause] = totals[cause] + change
        return Review(
            _estimate(start, 0),
            {cause: _estimate(total, -math.inf, math.inf) for cause, total in totals.items()},
            float(self._value(states[end]).mean()),
            [Swing(turn, cause, float(change.mean())) for turn, cause, change in changes],
            choices,
        )

    def _cause(self, state: State, races: Races | None) -> Cause:
        """Of the event that follows `state`."""
        own = state.chooser == self.seat
        if own and state.phase in CHOICES:
            return Cause.CHOICES
        answers = state.phase == Phase.SHOUT or (own and state.phase == Phase.ANSWER)
        return Cause.PERFORMANCE if answers and races is not None else Cause.LUCK

    def _changes(
        self, states: Sequence[State], turn: Turn, races: Races | None
    ) -> Iterator[tuple[Cause, Floats]]:
        # A run of events with one cause is taken whole, which spares valuing the moments between.
        runs = groupby(range(turn.start, turn.end), lambda i: self._cause(states[i], races))
        for cause, run in runs:
            indices = list(run)
            first = states[indices[0]]
            before = self._value(first)
            if races is not None and first.phase == Phase.SHOUT:
                mark = self._race_value(first, races[turn.number])
                yield Cause.LUCK, mark - before
                before = mark
            yield cause, self._value(states[indices[-1] + 1]) - before

    def _race_value(self, state: State, rival: FirstShout) -> Floats:
        beaten = float((1 - self.scenario.rates[self.seat, CLUB, state.character]) ** rival.share)
        won, lost = (state.after(self.scenario, Shout(s)) for s in (self.seat, rival.seat))
        return (1 - beaten) * self._value(won) + beaten * self._value(lost)

    def _look_ahead(self, state: State) -> Floats:
        """The seat's chance at any moment, by batch, from the ways that its turn can end."""
        scenario = self.scenario
        if state.phase in (Phase.SPIN, Phase.OVER):
            return self._at(state.position)[:, self.seat]
        if state.phase in CHOICES:
            own = state.chooser == self.seat
            option = self.hints(state)[0].option if own else self._greedy_option(state)
            return self._value(state.after(scenario, Choice(option)))
        ends = [(state.after(scenario, e), p) for e, p in outcomes(scenario, state).items()]
        values = [
            self._at(end.position)[:, self.seat] if end.between_turns else self._value(end)
            for end, _ in ends
        ]
        return np.asarray(np.dot([p for _, p in ends], values))

    def _greedy_option(self, state: State) -> Option:
        board, seat, (places, team) = self.scenario.board, state.chooser, state.position
        choice = CHOICES.index(state.phase), state.choices(board), seat, team, places
        view = View(
            *choice, board.grounds[places[seat]], state.lights, 0, self.scenario.rates[seat]
        )
        return OPTIONS[Greedy().choose(view)]


def _estimate(batches: Floats, low: float = -1, high: float = 1) -> Estimate:
    if len(batches) == 1:
        return Estimate(*[float(batches[0])] * 3)
    return estimate.mean(float(batches.sum()), float(batches @ batches), len(batches), low, high)


def _too_close(cost: Estimate) -> bool:
    return cost.value < NEAR_TIE or cost.low <= 0
