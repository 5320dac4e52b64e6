"""`solve`: the exact answer for named agents."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from threading import Event

from cranium.agents.bots.basic import Greedy, Random
from cranium.agents.registry import AGENTS, Agent, AgentLike, AgentsLike, seated
from cranium.engine import checks, jit, pool
from cranium.engine.arrays import Floats
from cranium.engine.bots.oracle import Oracle, Planner
from cranium.engine.bots.plan import Words
from cranium.engine.bots.referee import Player
from cranium.engine.bots.tabulation import by_position
from cranium.engine.errors import CraniumError, UnsolvableError
from cranium.engine.scenario import Scenario
from cranium.engine.solver import solving
from cranium.engine.solver.solution import Solution
from cranium.engine.solver.solving import Policy, Progress

ScenarioLike = Scenario | str | PathLike[str]

MAX_ORACLE_STATES = 1_000_000


def solve(
    scenario: ScenarioLike,
    agents: AgentsLike = "greedy",
    *,
    threads: int | None = None,
    everywhere: bool = False,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Solution:
    """Exact win chances and game length, for fixed rates and agents without memory.

    A large solve keeps only the values at the start, unless `everywhere` says that other positions
    will be asked about. `progress` is given the share done. Setting `cancel` raises
    `CancelledError`.
    """
    clock = jit.stopwatch()
    scenario, cores = Scenario.load(scenario), pool.thread_count(threads)
    agents = seated(scenario, agents)
    solving.check_solvable(scenario)
    policies = [_policy(scenario, seat, agent) for seat, agent in enumerate(agents)]
    solved = solving.backward_pass(scenario, policies, cores, everywhere, progress, cancel)
    return Solution(scenario, policies, clock(), solved, cores)


def exploitability(scenario: ScenarioLike, agent: AgentLike, seat: int = 0) -> float:
    """The win chance that a two-team agent gives up, against `optimal`, by not being `optimal`."""
    scenario = Scenario.load(scenario)
    if len(scenario.teams) != 2:
        raise UnsolvableError("exploitability is for two teams", "see what each could gain instead")
    seat = checks.whole("seat", seat, 0, 1, CraniumError)
    table = ["optimal", agent] if seat else [agent, "optimal"]
    exploited, safe = (solve(scenario, one).win_probability[seat] for one in (table, "optimal"))
    return max(safe - exploited, 0.0)


def oracle(scenario: Scenario, agents: Sequence[Agent]) -> Oracle:
    """`optimal` among drawn teams. It solves each game for the rates that were drawn."""
    if (states := solving.state_count(scenario)) > MAX_ORACLE_STATES:
        raise UnsolvableError(
            f"drawn teams need a solve for every game, and {len(scenario.teams)} teams on "
            f"{scenario.board.spaces} spaces make {states:,} states; the limit for that is "
            f"{MAX_ORACLE_STATES:,}"
        )
    planner = Planner(partial(_plans, scenario, agents))
    planner(scenario.rates)  # a rival that cannot be solved for is refused now
    return Oracle(planner)


def _plans(scenario: Scenario, agents: Sequence[Agent], rates: Floats) -> Words:
    return solve(scenario.with_rates(rates), agents, threads=1).plans


def stand_ins(agents: Sequence[Agent]) -> list[Agent]:
    """The table as `optimal` and the displayed odds see it: a learner plays as `greedy`."""
    return [AGENTS["greedy"] if agent.learns else agent for agent in agents]


def _policy(scenario: Scenario, seat: int, agent: Agent) -> Policy:
    bot = agent.bot or Greedy()
    if bot.learns():
        raise UnsolvableError(
            f"an exact answer needs agents without memory, and {agent.name} learns"
        )
    if type(bot) is Random:
        return Policy(agent.name, None)
    plan = bot.as_plan(scenario, seat) or by_position(Player(agent.name, bot), scenario, seat)
    return Policy(agent.name, plan, optimises=agent.bot is None)
