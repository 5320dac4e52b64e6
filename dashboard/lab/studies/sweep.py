"""One or two of the scenario's numbers or the agent's settings, varied."""

import math
from typing import Any

from cranium.agents.lab.fields import AGENT, RULES, WHOLE, fields_of, spelt, tuned, varied
from cranium.agents.lab.sweeps import evenly
from cranium.agents.registry import AGENTS
from cranium.agents.seating import among
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import (
    Answers,
    Study,
    agent_field,
    ends,
    luck_fields,
    team_field,
)
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError

MAX_POINTS = 10_000
NONE = "none"

_USUAL = {"board.spaces": "10 to 60", "board.planets": "0 to 6", "timer.wild": "0 to 1"}
_USUAL |= dict.fromkeys(RULES, "0 to 1") | {"rules.finale_needs": "1 to 3"}


def fields(setup: Setup) -> list[Field]:
    usual = {name: _usual(name) for name in fields_of(setup.scenario)}
    for one in AGENTS.values():
        usual |= {AGENT + name: f"{low:g} to {high:g}" for name, (low, high) in one.ranges.items()}
    seated = "team", dict(zip(setup.scenario.names, setup.agents, strict=True))
    versus = agent_field("versus", "Its edge over", NONE)
    return [
        Field("across", "Vary", "timer.wild", list(usual), "choice", 300),
        Field("across_values", "From and to", usual["timer.wild"], follows=("across", usual)),
        Field("across_steps", "Values", "21", width=80),
        Field("up", "And also", NONE, [NONE, *usual], "choice", 300, new_row=True),
        Field("up_values", "Its from and to", follows=("up", usual | {NONE: ""})),
        Field("up_steps", "Its values", "21", width=80),
        agent_field("agent", "Agent", setup.agents[0])._replace(new_row=True, follows=seated),
        versus._replace(options=[NONE, *versus.options]),
        team_field(setup),
        *luck_fields(setup, "Games, if not exact", 20_000),
    ]


def prepare(answers: Answers) -> StudyRun:
    keys = ["across"] if answers.text("up") == NONE else ["across", "up"]
    vary = dict(_axis(answers, key) for key in keys)
    if len(vary) < len(keys):
        raise CraniumError("up: the two fields must differ")
    if (points := math.prod(map(len, vary.values()))) > MAX_POINTS:
        raise CraniumError(f"up_steps: {points:,} points are over the limit of {MAX_POINTS:,}")
    seating, agent = answers.seating, answers.agent("agent")
    versus = None if answers.text("versus") in (NONE, "") else answers.agent("versus")
    scenario, tables = answers.setup.scenario, [agent, versus] if versus else [agent]
    lengths = vary.get("board.spaces", [scenario.board.spaces])
    boards = [varied(scenario, {"board.spaces": spaces}) for spaces in lengths]
    big = sum(is_big(b, [one, *seating["rivals"]], exact=True) for b in boards for one in tables)
    settings: dict[str, Any] = {
        "vary": vary,
        "agents": among(seating["rivals"], answers.seat, agent),
    }
    settings |= {"team": seating["team"], "versus": versus} | answers.luck
    matches = points * (3 if versus else 1)
    return experiment("sweep", answers.setup, settings, matches, big * points // len(boards))


def _axis(answers: Answers, key: str) -> tuple[str, list[float]]:
    scenario = answers.setup.scenario
    with typed.about(key):
        field = spelt(scenario, answers.text(key))
    low, high = ends(f"{key}_values", answers.text(f"{key}_values"))
    values = evenly(low, high, answers.whole(f"{key}_steps", 1, MAX_POINTS))
    values = sorted(set(map(round, values) if field in WHOLE else values))
    agent = answers.agent("agent")
    if field.startswith(AGENT) and not agent.ranges:
        raise CraniumError(f"agent: {agent.name} has no settings to vary; choose another agent")
    with typed.about(f"{key}_values"):
        for end in values[0], values[-1]:
            tuned(agent, {field: end})
            varied(scenario, {field: end})
    return field, values


def _usual(field: str) -> str:
    if field.startswith("timer.lights"):
        return "0.1 to 4"
    if field.startswith("cards."):
        return "0 to 0.6"
    return _USUAL.get(field, "0 to 1.5" if field.endswith("_spread") else "0.1 to 0.9")


STUDY = Study(
    "Does the answer survive other numbers?",
    "Vary one field for a curve, or two for a heat map. A point is exact where it can be.",
    fields,
    prepare,
    {
        "optimal’s edge over greedy on any board": {
            "scenario": "shouters",
            "agent": "optimal",
            "versus": "greedy",
            "up": "board.spaces",
            "up_values": "10 to 50",
        }
    },
)
