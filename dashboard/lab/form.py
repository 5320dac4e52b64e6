"""A study's form: what it asks, and how the answers are read. No widgets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cranium.agents import AGENTS, Agent
from cranium.agents.registry import names_in
from cranium.agents.seating import seat_of
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field, Kind
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import MAX_SERIES, Setup, offered
from cranium.engine import CraniumError
from cranium.engine.errors import shown
from cranium.engine.luck import MAX_SEED

MAX_GAMES = 2_000_000_000  # in a whole run
MAX_TEXT = 2000


class Study(NamedTuple):
    question: str
    method: str
    fields: Callable[[Setup], list[Field]]
    prepare: Callable[["Answers"], StudyRun]
    examples: Mapping[str, Mapping[str, str]] = {}  # their words, and their address


def agent_field(key: str, label: str, value: str, kind: Kind = "text") -> Field:
    return Field(key, label, value, list(AGENTS), kind, 340 if kind == "list" else 135)


def team_field(setup: Setup) -> Field:
    return Field("team", "Plays as", setup.scenario.names[0], setup.scenario.names, "choice")


def luck_fields(setup: Setup, label: str, games: int, series: int = 1) -> list[Field]:
    return [
        Field("games", label, f"{games:,}", [f"{10**power:,}" for power in range(3, 9)], width=135),
        Field("series", "Memory, in games", str(series), ["1", "8", "32", "128", str(MAX_SERIES)]),
        Field("seed", "Seed", str(setup.seed), width=60),
    ]


class Answers:
    """Whatever the browser sent, read with errors that name the field."""

    def __init__(self, setup: Setup, values: Mapping[str, Any]) -> None:
        self.setup, self.values = setup, values

    def text(self, key: str) -> str:
        if len(text := str(self.values.get(key, "")).strip()) > MAX_TEXT:
            raise CraniumError(f"{key}: longer than the limit of {MAX_TEXT:,} characters")
        return text

    def whole(self, key: str, low: int, high: int) -> int:
        return typed.whole(key, self.text(key), low, high)

    def agent(self, key: str) -> Agent:
        with typed.about(key):
            return offered(self.text(key))

    def roster(self, most: int) -> list[Agent]:
        names = [name for name in names_in(self.text("roster")) if name]
        if not 1 <= len(names) <= most:
            raise CraniumError(f"roster: list from 1 to {most} of them, not {len(names)}")
        with typed.about("roster"):
            return list(map(offered, names))

    @property
    def seat(self) -> int:
        return seat_of(self.setup.scenario, self.text("team"))

    @property
    def seating(self) -> dict[str, Any]:
        """The team, among the agents that the editor gives the others."""
        rivals = [offered(name) for at, name in enumerate(self.setup.agents) if at != self.seat]
        return {"rivals": rivals, "team": self.setup.scenario.names[self.seat]}

    @property
    def seed(self) -> int:
        return self.whole("seed", 0, MAX_SEED)

    @property
    def luck(self) -> dict[str, int]:
        """The games are rounded up to whole series."""
        series, games = self.whole("series", 1, MAX_SERIES), self.whole("games", 1, MAX_GAMES)
        return {"games": games + -games % series, "seed": self.seed, "series": series}


def ends(key: str, text: str) -> tuple[float, float]:
    """`0 to 1`."""
    low, to, high = text.partition(" to ")
    if not to:
        raise CraniumError(f"{key}: expected two ends, such as 0 to 1, not {shown(text.strip())}")
    return typed.number(key, low), typed.number(key, high)
