"""A scenario's numbers by name, such as `timer.wild` or `teams.Artists.main.data_head`.

A sweep also knows `agent.SETTING`, which is one of the team's agent's.
"""

import inspect
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from cranium.agents.registry import Agent
from cranium.engine import checks
from cranium.engine.errors import CraniumError, ScenarioError, nearest, shown
from cranium.engine.parts import SPREADS, Board, HouseRules, Rates
from cranium.engine.rules import DECKS, MAX_LIGHTS, MAX_SPACES
from cranium.engine.scenario import Scenario

Path = tuple[str | int, ...]

AGENT = "agent."
RULES = tuple(f"rules.{rule.name}" for rule in fields(HouseRules))
WHOLE = ("board.spaces", "board.planets", *RULES)


def fields_of(scenario: Scenario) -> dict[str, Path]:
    """Every field that can be swept, and where it is. A deck alone means all four characters."""
    paths: list[Path] = [("board", "spaces"), ("board", "planets"), ("timer", "wild")]
    paths += [("timer", "lights", count) for count in range(1, MAX_LIGHTS + 1)]
    paths += [*(tuple(rule.split(".")) for rule in RULES), ("cards", "rally_correlation")]
    decks: list[Path] = [("cards", "club_share")]
    decks += [("teams", team.name, deck) for team in scenario.teams if team.fixed for deck in DECKS]
    paths += _by_character(decks)
    owners = [("teams", team.name) for team in scenario.teams if team.population]
    for owner in (), *owners:
        paths += _by_character([(*owner, "population", deck) for deck in DECKS])
        paths += [(*owner, "population", spread) for spread in SPREADS]
    return {".".join(map(str, path)): path for path in paths}


def _by_character(decks: list[Path]) -> list[Path]:
    return [(*deck, *one) for deck in decks for one in ((), *zip(Rates._fields))]


def spelt(scenario: Scenario, field: str) -> str:
    if (given := str(field).strip()).casefold().startswith(AGENT):
        return AGENT + given[len(AGENT) :]
    known = {name.casefold(): name for name in fields_of(scenario)}
    if (name := known.get(str(field).strip().casefold())) is None:
        hint = nearest(field, [*known.values(), f"{AGENT}SETTING"])
        raise ScenarioError(f"sweep: the scenario has no field {shown(field)}; {hint}")
    return name


def tuned(agent: Agent, values: Mapping[str, float]) -> Agent:
    """The agent with the `agent.` fields among these. A whole number stays one where it was."""
    known = inspect.signature(type(agent.bot)).parameters if agent.bot else dict[str, Any]()
    settings = dict[str, Any]()
    for field, value in values.items():
        if field.startswith(AGENT):
            settings[name := field.removeprefix(AGENT)] = value
            if name not in known:
                continue  # `having` refuses it, unless the bot takes any setting
            kind, usual = known[name].annotation, known[name].default
            untyped = kind is inspect.Parameter.empty
            if kind in (int, "int") or (untyped and isinstance(usual, int) and value == int(value)):
                settings[name] = checks.whole(field, value, -(10**15), 10**15, CraniumError)
    return agent.having(**settings)


def varied(scenario: Scenario, values: Mapping[str, float]) -> Scenario:
    """The scenario with these fields changed.

    `board.planets` is a number of Planets, evenly spaced. When `board.spaces` changes, the Planets
    keep their places in proportion. `timer.lights.2` is the weight of two lights. A rule that
    is true or false is 1 or 0.
    """
    paths, parts = fields_of(scenario), dict[str, Any]()
    teams = {team.name: team for team in scenario.teams}
    # The board before its Planets, and a whole deck before one character's.
    for field in sorted((f for f in values if not f.startswith(AGENT)), key=list(paths).index):
        section, key, *rest = paths[field]
        if section == "teams":
            teams[str(key)] = _with(teams[str(key)], str(rest[0]), rest[1:], values[field])
        else:
            part = parts.get(str(section)) or getattr(scenario, str(section))
            parts[str(section)] = _with(part, str(key), rest, values[field])
    return replace(scenario, teams=list(teams.values()), **parts)


def _with(part: Any, key: str, rest: list[Any], value: Any) -> Any:
    if key == "spaces":
        spaces = checks.whole("board.spaces", value, 2, MAX_SPACES)
        return Board(spaces, sorted({planet * spaces // part.spaces for planet in part.planets}))
    if key == "planets":
        count = checks.whole("board.planets", value, 0, part.spaces - 1)
        value = [planet * part.spaces // (count + 1) for planet in range(1, count + 1)]
    elif key == "lights":
        weights = [*part.lights, *[0] * (rest[0] - len(part.lights))]
        value = [*weights[: rest[0] - 1], value, *weights[rest[0] :]]
    elif key == "population":
        value = _with(part.population, rest[0], rest[1:], value)
    elif rest:
        value = Rates(*np.broadcast_to(getattr(part, key), 4))._replace(**{rest[0]: value})
    return replace(part, **{key: value})
