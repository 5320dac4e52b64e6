"""One team's chance at a table: exact where possible, else from self-play."""

from threading import Event
from typing import NamedTuple

from cranium.agents.exact import solve
from cranium.agents.lab.experiment import Match
from cranium.agents.running.machines import Machines
from cranium.agents.selfplay import tallies
from cranium.engine import jit
from cranium.engine.errors import CancelledError, UnsolvableError
from cranium.engine.estimate import Estimate
from cranium.engine.rules import TURN_LIMIT
from cranium.engine.selfplay import simulation


class Chance(NamedTuple):
    win: Estimate
    turns: float | None  # None if the game might never end
    exact: bool
    unfinished: int = 0  # of the games that were played


def exactly(match: Match, seat: int, threads: int | None, cancel: Event | None) -> Chance | None:
    try:
        solution = solve(match.scenario, match.agents, threads=threads, cancel=cancel)
    except UnsolvableError:
        return None
    return Chance(Estimate(*[solution.win_probability[seat]] * 3), solution.expected_turns, True)


def chance(match: Match, seat: int, games: int, machines: Machines, cancel: Event | None) -> Chance:
    if known := exactly(match, seat, machines.threads, cancel):
        return known
    run = match.run(machines.threads, cancel)
    found = simulation.gather(run, tallies(run, games, machines, cancel), games, jit.stopwatch())
    if found.games < games:
        raise CancelledError
    turns = None if found.unfinished else found.mean_turns
    return Chance(found.win_rates[seat], turns, False, found.unfinished)


def endless(exact: bool, turns: float | None) -> bool:
    """Whether an exact chance is of games that may never end, or that self-play would stop."""
    return exact and (turns is None or turns > TURN_LIMIT)


def endless_words(count: int, things: str) -> str:
    return bool(count) * (
        f" In {count:,} of the {things}, games may be left unfinished: they can go on for ever, or "
        f"take over {TURN_LIMIT:,} turns on average. An exact chance allows any number of turns."
    )
