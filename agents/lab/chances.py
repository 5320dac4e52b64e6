"""One team's chance at a table: exact where possible, else from self-play."""

from collections.abc import Sequence
from functools import partial
from operator import add
from threading import Event
from typing import NamedTuple

import numpy as np

from cranium.agents.exact import solve
from cranium.agents.lab.experiment import Match
from cranium.agents.running.machines import Machines
from cranium.engine import estimate
from cranium.engine.errors import CancelledError, UnsolvableError
from cranium.engine.estimate import Estimate
from cranium.engine.rules import TURN_LIMIT
from cranium.engine.selfplay.run import Runner


class Chance(NamedTuple):
    win: Estimate
    turns: float | None  # None if the game might never end
    exact: bool
    unfinished: int = 0  # of the games that were played


class Counts(NamedTuple):
    """Sums over games; `squares` is over series, of the team's wins."""

    games: int = 0
    wins: int = 0
    squares: int = 0
    turns: int = 0
    unfinished: int = 0

    def chance(self, series: int) -> Chance:
        win = estimate.win_rate(self.wins, self.squares, self.games, series)
        turns = None if self.unfinished else self.turns / series / (self.games // series)
        return Chance(win, turns, False, self.unfinished)


def exactly(match: Match, seat: int, threads: int | None, cancel: Event | None) -> Chance | None:
    try:
        solution = solve(match.scenario, match.agents, threads=threads, cancel=cancel)
    except UnsolvableError:
        return None
    return Chance(Estimate(*[solution.win_probability[seat]] * 3), solution.expected_turns, True)


def chance(match: Match, seat: int, games: int, machines: Machines, cancel: Event | None) -> Chance:
    known = exactly(match, seat, machines.threads, cancel)
    return known or counted(match, seat, games, machines, cancel).chance(match.series)


def counted(
    match: Match,
    seat: int,
    games: int,
    machines: Machines,
    cancel: Event | None,
    known: Sequence[int] = (),
) -> Counts:
    """`known` is the counts of the first games, which need not be played again."""
    counts = Counts(*known)
    if counts.games < games:
        run, left = match.run(machines.threads, cancel), range(counts.games, games)
        for more in machines.play(partial(_count, seat), [run], left, cancel):
            counts = Counts(*map(add, counts, more))
    if counts.games < games:
        raise CancelledError
    return counts


def _count(seat: int, runner: Runner, first: int, games: int) -> Counts:
    tally = runner.tally(first, games)
    wins, turns = tally.wins.sum(axis=0), tally.lengths @ np.arange(len(tally.lengths))
    return Counts(*map(int, (games, wins[seat], tally.squares[seat], turns, games - wins.sum())))


def endless(exact: bool, turns: float | None) -> bool:
    """Whether an exact chance is of games that may never end, or that self-play would stop."""
    return exact and (turns is None or turns > TURN_LIMIT)


def endless_words(count: int, things: str) -> str:
    return bool(count) * (
        f" In {count:,} of the {things}, games may be left unfinished: they can go on for ever, or "
        f"take over {TURN_LIMIT:,} turns on average. An exact chance allows any number of turns."
    )
