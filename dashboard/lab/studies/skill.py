"""Wins of weak teams and of strong ones."""

from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment
from cranium.dashboard.lab.form import Answers, Study, agent_field, luck_fields, team_field
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.lab.studies.regret import MAX_AGENTS
from cranium.dashboard.setup import Setup


def fields(setup: Setup) -> list[Field]:
    return [
        agent_field("roster", "Agents", "bayes, thompson, greedy", "list"),
        team_field(setup),
        *luck_fields(setup, "Games each", 1_000_000),
    ]


def prepare(answers: Answers) -> StudyRun:
    agents = answers.roster(MAX_AGENTS)
    settings = {"agents": agents} | answers.seating | answers.luck
    return experiment("skill", answers.setup, settings, len(agents), 0)


STUDY = Study(
    "How much does skill decide?",
    "The team’s rates are drawn from the population for each game, even if the editor gives it "
    "some. Every agent gets the same teams and the same luck.",
    fields,
    prepare,
    {"strangers on both sides": {"scenario": "strangers"}},
)
