"""The game that `/watch` shows or `/lab` is working on, and its address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cranium.agents import Agent
from cranium.agents.registry import listed, names_in
from cranium.dashboard import typed
from cranium.dashboard.components.query import scenario_in, scenario_query
from cranium.engine import CraniumError, Game, Scenario
from cranium.engine.errors import shown
from cranium.engine.luck import MAX_SEED
from cranium.engine.selfplay.simulation import MAX_GAMES

DEFAULT_PRESET = "artists-scholars"
DEFAULT_AGENT = "greedy"

MAX_SERIES = 1024  # to show one game of a series, all those before it are played step by step
MAX_AGENTS_TEXT = 2000

_RANGES = {"seed": (0, MAX_SEED), "game": (0, MAX_GAMES), "series": (1, MAX_SERIES)}


@dataclass(frozen=True)
class Setup:
    """Game `number` of the self-play run with this `seed`, unless a `saved` game stands in."""

    scenario: Scenario
    agents: tuple[str, ...]
    seed: int = 0
    number: int = 0
    series: int = 1
    saved: Game | None = None

    @classmethod
    def of(
        cls, source: Scenario | Game | str = DEFAULT_PRESET, agents: str | Sequence[str] = ()
    ) -> Self:
        """Seats beyond `agents` get the default one."""
        if isinstance(source, Game):
            seats = _seated(agents, source.scenario)
            return cls(source.scenario, seats, source.seed, source.number, saved=source)
        scenario = Scenario.load(source)
        return cls(scenario, _seated(agents, scenario))

    @property
    def players(self) -> tuple[str, ...]:
        """Who makes each team's choices. A saved game does not say, so its `agents` stand in."""
        return ("saved game",) * len(self.agents) if self.saved else self.agents

    @property
    def query(self) -> dict[str, str]:
        """The address's parameters."""
        given = {key: str(n) for key, n in self.numbers.items() if n > _RANGES[key][0]}
        return {**scenario_query(self.scenario), "agents": ",".join(self.agents), **given}

    def changed(self, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """This setup with the good values of `query`, and a message for each bad one.

        Only registered agents count: an address must never name a file to load.
        """
        scenario, problems = self.scenario, list[str]()
        with typed.noting(problems):
            scenario = scenario_in(query) or scenario
        agents = list(_seated(self.agents, scenario))
        given = names_in(query["agents"][:MAX_AGENTS_TEXT]) if "agents" in query else []
        if len(given) > len(agents):
            problems.append(f"agents: {len(given)} are listed, for {len(agents)} teams")
        for seat, name in enumerate(given[: len(agents)]):
            with typed.noting(problems):
                agents[seat] = offered(name).name
        numbers = self.numbers
        for key in filter(query.__contains__, numbers):
            with typed.noting(problems):
                numbers[key] = typed.whole(key, query[key], *_RANGES[key])
        return type(self)(
            scenario, tuple(agents), numbers["seed"], numbers["game"], numbers["series"]
        ), problems

    def next_game(self) -> Self:
        return replace(self, number=(self.number + 1) % (MAX_GAMES + 1))

    @property
    def numbers(self) -> dict[str, int]:
        return {"seed": self.seed, "game": self.number, "series": self.series}


def offered(name: str) -> Agent:
    """A registered agent, with any settings. Pages pass on its `name`, so that is checked too."""
    if ".py" in name.casefold():
        raise CraniumError(
            f"agents: none is named {shown(name)}; a page loads no file, so start the server "
            "with --bot file.py:Name, and then use Name"
        )
    return listed(listed(name).name)


def _seated(agents: str | Sequence[str], scenario: Scenario) -> tuple[str, ...]:
    teams, agents = len(scenario.teams), names_in(agents) if isinstance(agents, str) else agents
    if not all(isinstance(name, str) for name in agents):
        raise CraniumError("agents: a view takes names; `enlist` your bot, and give its name")
    return (*agents, *[DEFAULT_AGENT] * teams)[:teams]
