"""Learners that keep their memory."""

from cranium.agents import AGENTS
from cranium.agents.lab.curves import YARDSTICKS
from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import Answers, Study, agent_field, luck_fields, team_field
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import Setup

MAX_LEARNERS = 6


def fields(setup: Setup) -> list[Field]:
    return [
        agent_field("roster", "Agents", "bayes, ucb, thompson", "list"),
        team_field(setup),
        *luck_fields(setup, "Games each", 640_000, series=64),
    ]


def prepare(answers: Answers) -> StudyRun:
    agents, seating = answers.roster(MAX_LEARNERS), answers.seating
    scenario, rivals = answers.setup.scenario, seating["rivals"]
    big = sum(is_big(scenario, [one, *rivals]) for one in agents)
    big += sum(is_big(scenario, [AGENTS[name], *rivals], exact=True) for name in YARDSTICKS)
    settings = {"agents": agents} | seating | answers.luck
    return experiment("curves", answers.setup, settings, len(agents), big)


STUDY = Study(
    "How fast do they learn?",
    "Each agent starts knowing nothing, and keeps its memory over a series of games.",
    fields,
    prepare,
    {"shouters, where bayes beats greedy": {"scenario": "shouters"}},
)
