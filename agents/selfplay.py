"""`simulate` and `play`: games between named agents."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from threading import Event
from typing import Any

from cranium.agents import repeatability
from cranium.agents.exact import ScenarioLike, oracle, solve, stand_ins
from cranium.agents.recording import Recording, Where
from cranium.agents.registry import AgentsLike, seated
from cranium.agents.running.machines import Machines
from cranium.engine import checks, jit, luck
from cranium.engine.bots.oracle import Oracle
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.referee import Player
from cranium.engine.errors import CraniumError, UnsolvableError
from cranium.engine.game import Game
from cranium.engine.rules import Position
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay import simulation
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.simulation import MAX_GAMES, Simulation
from cranium.engine.selfplay.tally import Tally
from cranium.engine.solver.solution import Solution

MAX_SERIES = 100_000

_LONG_GAME = 10_000  # turns, where the presets take under a hundred on average


def simulate(
    scenario: ScenarioLike,
    agents: AgentsLike = "greedy",
    games: int = 100_000,
    *,
    seed: int = 0,
    threads: int | None = None,
    device: str = "cpu",
    cluster: Any = None,
    details: bool = False,
    series: int = 1,
    start: Position | None = None,
    solution: Solution | None = None,
    record_games: Where = False,
    record_choices: Where = False,
    values: bool = False,
    progress: Callable[[Simulation], None] | None = None,
    cancel: Event | None = None,
) -> Simulation:
    """Play games in the compiled kernel. The same seed gives the same counts on any machines.

    `cluster` is a Dask client or address. Bots keep their memory for `series` games at a time.
    `details` also counts landings and choices. `progress` is given the result so far, and setting
    `cancel` returns it. A `solution` for these agents spares `optimal` its solve.

    `record_games` and `record_choices` take a `.parquet` or `.csv` file, or `True` for the result's
    `game_rows` and `choice_rows`. `values` adds each option's exact value to the choices.
    """
    clock, recording = jit.stopwatch(), Recording(record_games, record_choices, values, device)
    machines = Machines(threads, device, cluster)
    games, seed, series = check_luck(games, seed, series)
    scenario, slow = Scenario.load(scenario), False
    agents = seated(scenario, agents)
    run = set_up(scenario, agents, seed, series, start, details, solution, threads, cancel)
    repeatability.check(agents, scenario)

    def report(so_far: Simulation) -> None:
        nonlocal slow
        if not slow and (slow := len(so_far.lengths) > _LONG_GAME and so_far.games < games):
            say_slow(len(so_far.lengths) - 1)
        if progress:
            progress(so_far)

    if not recording:
        return simulation.gather(run, tallies(run, games, machines, cancel), games, clock, report)
    with closing(recording.play(run, agents, games, machines, cancel)) as parts:
        result = simulation.gather(run, parts, games, clock, report)
    return replace(result, game_rows=recording.frames[0], choice_rows=recording.frames[1])


def tallies(run: Run, games: int, machines: Machines, cancel: Event | None) -> Iterator[Tally]:
    return machines.play(_tally, [run], range(games), cancel)


def say_slow(turns: int) -> None:
    logging.getLogger(__name__).warning(
        "Games are lasting up to %s turns, which makes this run slow. Are some rates near 0?",
        f"{turns:,}",
    )


def play(
    scenario: ScenarioLike,
    agents: AgentsLike = "greedy",
    *,
    seed: int = 0,
    number: int = 0,
    series: int = 1,
    solution: Solution | None = None,
) -> Game:
    """Game `number` of the run that `simulate` plays with this seed, with all its events."""
    number = checks.whole("game number", number, 0, MAX_GAMES, CraniumError)
    return set_up(scenario, agents, seed, series, solution=solution).replay(number)


def _tally(runner: Runner, first: int, games: int) -> Tally:
    return runner.tally(first, games)


def check_luck(games: int, seed: int, series: int) -> tuple[int, int, int]:
    games = checks.whole("games", games, 1, MAX_GAMES, CraniumError)
    seed, series = _seed_and_series(seed, series)
    if games % series:
        raise CraniumError(f"games: {games:,} is not a whole number of series of {series:,}")
    return games, seed, series


def _seed_and_series(seed: int, series: int) -> tuple[int, int]:
    return (
        checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError),
        checks.whole("series", series, 1, MAX_SERIES, CraniumError),
    )


def set_up(
    scenario: ScenarioLike,
    agents: AgentsLike,
    seed: int = 0,
    series: int = 1,
    start: Position | None = None,
    details: bool = False,
    solution: Solution | None = None,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Run:
    """Check a run's settings, and turn each agent into a table where it can be one."""
    scenario = Scenario.load(scenario)
    agents = seated(scenario, agents)
    seed, series = _seed_and_series(seed, series)
    if start and scenario.board.won in (start := scenario.check_position(start)).places:
        raise CraniumError("start: that game is already over")
    seen_as = stand_ins(agents)
    solved_for = scenario, tuple(agent.name for agent in seen_as)
    if solution and (solution.scenario, solution.agents) != solved_for:
        raise CraniumError("solution: it is for another scenario or other agents")
    players, best = [], list[Plan | Oracle]()
    for seat, agent in enumerate(agents):
        if agent.bot is None:
            try:
                if not best and scenario.fixed:
                    solution = solution or solve(scenario, seen_as, threads=threads, cancel=cancel)
                    best += map(Plan, solution.plans)
                best = best or [oracle(scenario, seen_as)] * len(agents)
            except UnsolvableError as problem:
                raise UnsolvableError(
                    f"{agent.name} cannot play here: {problem.cause}", ""
                ) from None
            players.append(Player(agent.name, best[seat]))
        else:
            plan = agent.bot.as_plan(scenario, seat) if scenario.teams[seat].fixed else None
            players.append(Player(agent.name, plan or agent.bot))
    return Run(scenario, players, seed, series, start, details)
