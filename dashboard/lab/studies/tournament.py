"""A roster, rated."""

from cranium.agents.lab.tournaments import seatings
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import Answers, Study, agent_field, luck_fields
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import Setup
from cranium.engine.rules import MAX_TEAMS

MAX_ENTRANTS = 16


def fields(setup: Setup) -> list[Field]:
    return [
        agent_field("roster", "Agents", "random, thompson, ucb, bayes, greedy", "list"),
        Field("table", "At a table", "2", [str(n) for n in range(2, MAX_TEAMS + 1)], "choice", 80),
        *luck_fields(setup, "Games a seating", 40_000),
    ]


def prepare(answers: Answers) -> StudyRun:
    agents, size = answers.roster(MAX_ENTRANTS), answers.whole("table", 2, MAX_TEAMS)
    with typed.about("roster"):
        tables = seatings(answers.setup.scenario, len(agents), size)
    big = sum(is_big(scenario, [agents[at] for at in seats]) for seats, scenario in tables)
    settings = {"agents": agents, "table": size} | answers.luck
    return experiment("tournament", answers.setup, settings, len(tables), big)


STUDY = Study(
    "Who is the strongest of them all?",
    "Every agent plays every team, in every seat, against every line-up of the others.",
    fields,
    prepare,
    {"learners that remember 32 games": {"scenario": "shouters", "series": "32"}},
)
