"""Two agents on the same luck."""

from cranium.dashboard.components.field import Field
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import Answers, Study, agent_field, luck_fields, team_field
from cranium.dashboard.lab.job import StudyRun
from cranium.dashboard.setup import Setup


def fields(setup: Setup) -> list[Field]:
    return [
        agent_field("a", "Agent", "bayes"),
        agent_field("b", "Compared with", "thompson"),
        team_field(setup),
        *luck_fields(setup, "Games, at most", 2_000_000),
    ]


def prepare(answers: Answers) -> StudyRun:
    pair, seating = {key: answers.agent(key) for key in "ab"}, answers.seating
    big = sum(is_big(answers.setup.scenario, [one, *seating["rivals"]]) for one in pair.values())
    return experiment("compare", answers.setup, pair | seating | answers.luck, 2, big)


STUDY = Study(
    "Which agent is better?",
    "Each plays the same team, on the same luck, against the editor’s other teams, until the test "
    "can tell. An agent may have settings, as in ucb(width=1).",
    fields,
    prepare,
    {"optimal and greedy in shouters": {"scenario": "shouters", "a": "optimal", "b": "greedy"}},
)
