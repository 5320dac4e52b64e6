"""`distil`: the optimal policy as a strategy card, and exactly what the card gives up."""

from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any

from cranium.agents.card.bot import StrategyCard
from cranium.agents.card.examples import gather
from cranium.agents.card.learning import learn
from cranium.agents.card.rules import Rule
from cranium.agents.exact import ScenarioLike, solve
from cranium.agents.registry import Agent, AgentLike, AgentsLike, agent
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import set_up
from cranium.engine import checks, jit
from cranium.engine.drawing.chart import Axis, Chart, Plottable, exact, side_by_side
from cranium.engine.errors import CancelledError, CraniumError, UnsolvableError
from cranium.engine.rules import MAIN, MOVE, OPTIONS, RALLY, TURN_LIMIT
from cranium.engine.scenario import Scenario
from cranium.engine.solver.solution import Solution
from cranium.engine.solver.solving import Progress

if TYPE_CHECKING:
    from pandas import DataFrame

EXCEPTIONS = 4
MAX_EXCEPTIONS = 30

_BY_STRATEGY = "win_probability", "points_given_up", "unfinished", "turns"


@dataclass(frozen=True, eq=False, repr=False)
class Distilled(Plottable):
    card: StrategyCard
    team: str
    rivals: tuple[str, ...]
    win_probability: dict[str, float]  # exact, of "optimal", "card" and "greedy"
    seconds: float
    unfinished: dict[str, float]  # the exact chance that the game never ends, by strategy
    turns: dict[str, float | None]  # its mean length, or None if it might never end

    @property
    def caution(self) -> str:
        """A sentence, if games may be left unfinished."""
        if chance := max(self.unfinished.values()):
            return (
                f"Games are left unfinished, with no winner, with a chance of up to {chance:.2%}."
            )
        turns = max(length or 0 for length in self.turns.values())
        return (turns > TURN_LIMIT) * (
            f"A game takes up to {turns:,.0f} turns on average. The chances allow for that, but "
            f"the rules come from games that are stopped, unfinished, at {TURN_LIMIT:,}."
        )

    @property
    def points_given_up(self) -> dict[str, float]:
        """Percentage points of win chance, against `optimal`."""
        best = self.win_probability["optimal"]
        return {name: 100 * (best - chance) for name, chance in self.win_probability.items()}

    def chart(self) -> Chart:
        points = {name: round(lost, 4) for name, lost in self.points_given_up.items()}
        axis = Axis(f"win chance that {self.team} give up, exactly, in points")
        return side_by_side(points, axis, {"": exact(points.values())})

    def to_dict(self) -> dict[str, Any]:
        keys = ("team", "rivals", *_BY_STRATEGY, "seconds")
        return {"card": self.card.sentences(), **{key: getattr(self, key) for key in keys}}

    def to_frame(self) -> "DataFrame":
        """A row for each of optimal play, the card and greedy play."""
        from pandas import DataFrame

        columns = {key: getattr(self, key) for key in _BY_STRATEGY}
        return DataFrame(columns).rename_axis("strategy").reset_index()

    def __repr__(self) -> str:
        points = self.points_given_up
        return (
            f"<Card for {self.team}: {len(self.card.rules)} rules give up "
            f"{points['card']:.2f} points, and greedy {points['greedy']:.2f}>"
        )


def distil(
    scenario: ScenarioLike,
    team: int | str | None = None,
    rivals: AgentsLike = "greedy",
    *,
    exceptions: int = EXCEPTIONS,
    threads: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Distilled:
    """A card for a team, given by name or seat: four default rules and at most `exceptions` more.

    `progress` is given the share done. Setting `cancel` raises `CancelledError`.
    """
    clock, scenario = jit.stopwatch(), Scenario.load(scenario)
    seat = seat_of(scenario, team)
    others = rivals_of(scenario, rivals)
    exceptions = checks.whole("exceptions", exceptions, 0, MAX_EXCEPTIONS, CraniumError)

    def stage(number: int) -> Progress:
        def report(done: float) -> None:
            if cancel and cancel.is_set():
                raise CancelledError
            if progress:
                progress((number + done) / 4)

        return report

    def table(mine: AgentLike) -> list[Agent]:
        return among(others, seat, agent(mine))

    def solved(mine: AgentLike, number: int) -> Solution:
        whole = mine == "optimal"
        return solve(
            scenario, table(mine), threads=threads, everywhere=whole, progress=stage(number)
        )

    def outcome(solution: Solution) -> tuple[float, float, float | None]:
        return solution.win_probability[seat], solution.unfinished, solution.expected_turns

    try:
        best = solved("optimal", 0)
    except UnsolvableError as problem:
        raise UnsolvableError(
            f"a card is made from the exact answer: {problem.cause}", ""
        ) from None
    players = set_up(scenario, table("optimal"), solution=best).players
    found, usual = {"optimal": outcome(best)}, _greedy_picks(scenario, seat)
    card = StrategyCard(learn(gather(best, players, seat, stage(1)), usual, exceptions))
    del best, players  # with four teams they take gigabytes
    found |= {"card": outcome(solved(card, 2)), "greedy": outcome(solved("greedy", 3))}
    if found["card"][0] < found["greedy"][0]:  # rules that each help can still harm together
        card = StrategyCard([Rule(s, *(OPTIONS[o].key for o in usual[s])) for s in usual])
        found["card"] = found["greedy"]
    names = tuple(rival.name for rival in others)
    columns: Any = zip(*found.values(), strict=True)
    chances, unfinished, turns = (dict(zip(found, column, strict=True)) for column in columns)
    return Distilled(card, scenario.names[seat], names, chances, clock(), unfinished, turns)


def _greedy_picks(scenario: Scenario, seat: int) -> dict[str, tuple[int, ...]]:
    main, rally = (
        tuple((-scenario.rates[seat, deck]).argsort(kind="stable").tolist())
        for deck in (MAIN, RALLY)
    )
    return {"wild": main[:1], "rally": rally[:1], "stay": (MOVE,), "finale": rally}
