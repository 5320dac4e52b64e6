"""Where in a game the choices cost most."""

from cranium.agents import AGENTS
from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import Answers, Study, agent_field, luck_fields, team_field
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import Setup

MAX_AGENTS = 6


def fields(setup: Setup) -> list[Field]:
    return [
        agent_field("roster", "Agents", "bayes, thompson, greedy", "list"),
        team_field(setup),
        *luck_fields(setup, "Games each", 4000),
    ]


def prepare(answers: Answers) -> StudyRun:
    agents, scenario, luck = answers.roster(MAX_AGENTS), answers.setup.scenario, answers.luck
    solves = 1 if scenario.fixed else luck["games"] // luck["series"]  # one for each draw of teams
    big = solves * is_big(scenario.drawn(0, 0), [AGENTS["optimal"]])
    settings = {"agents": agents} | answers.seating | luck
    return experiment("regret", answers.setup, settings, len(agents), big)


STUDY = Study(
    "When do choices cost the most?",
    "A choice’s regret is the exact win chance that it gives up, beside the best one for a team "
    "that knows every rate. A rival that learns is taken to play as greedy.",
    fields,
    prepare,
    {"strangers, who do not know their skill": {"scenario": "strangers"}},
)
