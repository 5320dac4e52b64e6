"""The editor's boxes: what they hold for a scenario, and how they are read. No widgets.

A form holds each box's text as it was typed, by the box's label. So it need not be valid, and an
error can name its box, in that box's units.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, NamedTuple, TypedDict

import numpy as np
from msgspec import Meta

from cranium.agents.registry import names_in
from cranium.dashboard import typed
from cranium.dashboard.setup import DEFAULT_AGENT, Setup, offered
from cranium.dashboard.words import DECK_LABELS, counted
from cranium.engine import (
    Board,
    Cards,
    Character,
    CraniumError,
    HouseRules,
    Population,
    Scenario,
    Team,
    Timer,
)
from cranium.engine.errors import shown
from cranium.engine.parts import MAX_NAME, MAX_SPREAD
from cranium.engine.rules import ACTIVITIES, MAX_LIGHTS, MAX_SPACES, MAX_TEAMS

_AGENTS_LINE = "# agents: "  # a comment, so that the file is a plain scenario to all else


class TeamForm(TypedDict):
    name: str
    agent: str
    first: bool
    drawn: bool
    own: bool  # whether it has a population of its own
    boxes: dict[str, str]


class Form(TypedDict):
    boxes: dict[str, str]
    teams: Annotated[list[TeamForm], Meta(min_length=2, max_length=MAX_TEAMS)]


class Box(NamedTuple):
    """A number, typed or slid."""

    label: str
    unit: str = "%"
    low: int = 0
    high: int = 100
    slider: tuple[float, float, float] = (0, 100, 1)  # its ends and its step
    barred: tuple[int, ...] = ()  # the ends that are not allowed themselves

    def text(self, value: float) -> str:
        return f"{(Decimal(repr(float(value))) * self._scale).normalize():f}"

    def read(self, text: str) -> float:
        with suppress(ArithmeticError):
            # Some phones' number pads have a decimal comma and no point. 1,000 could be either.
            value = Decimal(re.sub(r",(?!\d{3}$)", ".", text.strip().removesuffix(self.unit)))
            if self.low <= value <= self.high and value not in self.barred:
                return float(value / self._scale)
        but = " or ".join(f"{end}{self.unit}" for end in self.barred)
        span = f"{self.low} to {self.high:,}{self.unit}{but and f' (but not {but})'}"
        raise CraniumError(f"expected a number from {span}, not {shown(text.strip())}")

    @property
    def _scale(self) -> int:
        return 100 if self.unit else 1


SPACES = Box("Spaces", "", slider=(2, MAX_SPACES, 1))
PLANETS, LIGHTS = "Planets on spaces", "Red lights"
WILD = Box("Wild spins")
WEIGHTS = [
    Box(f"Weight of {counted(count + 1, 'light')}", "", high=10**15, slider=(0, 10, 0.5))
    for count in range(MAX_LIGHTS)
]
SHARES = [Box(f"Club share of {c.label}", slider=(0, 99, 1), barred=(100,)) for c in Character]
SWITCHES = {
    "stop_at_planets": "Moves stop at Planets",
    "club_extra_turn": "A Club card earns another turn",
    "finale_bonus_turn": "A perfect Finale earns another turn",
}
NEEDS = Box("Right for a Finale card", "", 1, ACTIVITIES, (1, ACTIVITIES, 1))
CORRELATION = Box("Rally correlation", "", high=1, slider=(0, 0.95, 0.05), barred=(1,))
POPULATION = [
    *(
        Box(f"Typical {deck} rate", slider=(1, 99, 1), barred=(0, 100))
        for deck in ("card", "Rally", "Club")
    ),
    *(
        Box(f"{part} spread", "", high=MAX_SPREAD, slider=(0, 2, 0.05))
        for part in ("Team", "Character", "Deck")
    ),
]
RATES = [Box(f"{c.label} {deck} rate") for deck in DECK_LABELS for c in Character]
OWN_POPULATION = [
    *(Box(f"typical {rate.label}", slider=(1, 99, 1), barred=(0, 100)) for rate in RATES),
    *POPULATION[3:],
]


class BoxError(CraniumError):
    """What is wrong with the box that has this `label`."""

    def __init__(self, label: str, why: str) -> None:
        super().__init__(f"{label}: {why}")
        self.label = label


def form_of(scenario: Scenario, agents: Sequence[str] = ()) -> Form:
    """A drawn team's boxes hold typical rates, in case it is given its own.

    The shared population has one box a deck, so one that goes by character is handed to each team.
    """
    shared = scenario.population
    by_character = bool(np.ptp(shared.rates, axis=1).any())
    weights = [*scenario.timer.lights, *[1] * MAX_LIGHTS][:MAX_LIGHTS]
    numbers = scenario.board.spaces, scenario.timer.wild, *weights, *scenario.cards.club_share
    boxes = _texts([SPACES, WILD, *WEIGHTS, *SHARES], numbers)
    boxes |= _texts(POPULATION, [*np.median(shared.rates, axis=1), *shared.spreads])
    house = scenario.rules
    boxes |= _texts([NEEDS, CORRELATION], [house.finale_needs, scenario.cards.rally_correlation])
    boxes |= {label: "on" * getattr(house, key) for key, label in SWITCHES.items()}
    boxes[PLANETS] = ", ".join(map(str, scenario.board.planets))
    boxes[LIGHTS] = str(len(scenario.timer.lights))
    agents = [*agents, *[DEFAULT_AGENT] * MAX_TEAMS]
    seats = zip(scenario.teams, scenario.rates, scenario.populations, agents, strict=False)
    teams = [
        TeamForm(
            name=team.name,
            agent=agent,
            first=team.name == scenario.first,
            drawn=not team.fixed,
            own=by_character or team.population is not None,
            boxes=_texts([*RATES, *OWN_POPULATION], [*rates.flat, *own.rates.flat, *own.spreads]),
        )
        for team, rates, own, agent in seats
    ]
    return {"boxes": boxes, "teams": teams}


def read(form: Form) -> tuple[Scenario, tuple[str, ...]]:
    """The scenario and its agents, or a `BoxError` for the first box that is wrong."""
    boxes, teams, agents, first = form["boxes"], list[Team](), [], None
    with _blaming(SPACES.label):
        spaces = typed.whole("spaces", boxes[SPACES.label], 2, MAX_SPACES)
    with _blaming(PLANETS):
        words = re.findall(r"[^\s,;]+", boxes[PLANETS])
        board = Board(spaces, [typed.whole("planet", word, 0, spaces - 1) for word in words])
    wild, *weights = _numbers([WILD, *WEIGHTS[: int(boxes[LIGHTS])]], boxes)
    with _blaming(WEIGHTS[0].label):
        timer = Timer(wild, weights)
    cards = Cards(_numbers(SHARES, boxes), *_numbers([CORRELATION], boxes))
    with _blaming(NEEDS.label):
        needs = typed.whole("needs", boxes[NEEDS.label], NEEDS.low, NEEDS.high)
    switches = {key: bool(boxes[label]) for key, label in SWITCHES.items()}
    house = HouseRules(finale_needs=needs, **switches)
    for seat, given in enumerate(form["teams"], 1):
        rates = [] if given["drawn"] else _numbers(RATES, given["boxes"], f"Team {seat} ")
        own = None
        if given["own"]:
            *typical, of_team, of_character, of_deck = _numbers(
                OWN_POPULATION, given["boxes"], f"Team {seat} "
            )
            main, rally, club = _by_deck(typical)
            own = Population(main, rally, club, of_team, of_character, of_deck)
        with _blaming(f"Team {seat} name"):
            if not given["name"].strip():
                raise CraniumError(f"type a name of up to {MAX_NAME} characters")
            team = Team(given["name"], *_by_deck(rates))
            team = replace(team, population=own)
            if team.name.casefold() in (other.name.casefold() for other in teams):
                raise CraniumError(f"another team is named {shown(team.name)}")
        with _blaming(f"Team {seat} agent"):
            agents.append(offered(given["agent"]).name)
        teams.append(team)
        first = team.name if given["first"] else first
    population = Population(*_numbers(POPULATION, boxes))
    try:
        return Scenario(teams, board, timer, cards, population, first, house), tuple(agents)
    except CraniumError:  # all that is left is a game that never ends, for a rate of 0
        rally = list(teams[0].rally or ())
        box = RATES[4 + rally.index(0) if 0 in rally else 0]
        why = "with this at 0% the team can never finish, and nor can any other"
        raise BoxError(f"Team 1 {box.label}", why) from None


def as_file(setup: Setup) -> str:
    return f"{_AGENTS_LINE}{','.join(setup.agents)}\n{setup.scenario.to_toml()}"


def agents_in(content: bytes) -> list[str]:
    """Those that a scenario file names, if the Lab saved it."""
    line = re.search(f"^{_AGENTS_LINE}(.+)", content.decode("utf-8-sig"), re.MULTILINE)
    return [name.strip() for name in names_in(line[1])] if line else []


def with_teams(form: Form, scenario: Scenario) -> Form:
    """The form with the teams of `scenario`. Each keeps its agent, and its right to go first.

    A newcomer takes those over from a team that leaves.
    """
    before = {team["name"].strip().casefold(): team for team in form["teams"]}
    staying = [before.pop(name.casefold(), None) for name in scenario.names]
    leaving, teams = iter(before.values()), form_of(scenario)["teams"]
    for team, old in zip(teams, staying, strict=True):
        old = old or next(leaving, team)
        team.update({"agent": old["agent"], "first": old["first"]})
    return {"boxes": form["boxes"], "teams": teams}


def _by_deck(rates: list[float]) -> list[Any]:
    return [rates[at : at + 4] for at in range(0, len(rates), 4)]


def _texts(boxes: Sequence[Box], values: Sequence[float]) -> dict[str, str]:
    return {box.label: box.text(value) for box, value in zip(boxes, values, strict=True)}


def _numbers(boxes: Sequence[Box], texts: Mapping[str, str], whose: str = "") -> list[float]:
    numbers = []
    for box in boxes:
        with _blaming(whose + box.label):
            numbers.append(box.read(texts[box.label]))
    return numbers


@contextmanager
def _blaming(label: str) -> Iterator[None]:
    try:
        yield
    except CraniumError as problem:
        raise BoxError(label, typed.parted(str(problem))[1]) from None
