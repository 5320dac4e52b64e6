"""A search for an agent's best settings."""

from cranium.agents import AGENTS
from cranium.agents.lab.tuning import RETEST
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

MAX_TRIALS = 500


def fields(setup: Setup) -> list[Field]:
    usual = {
        name: ", ".join(f"{key} = {low:g} to {high:g}" for key, (low, high) in agent.ranges.items())
        for name, agent in AGENTS.items()
        if agent.ranges or agent.source
    }
    return [
        agent_field("agent", "Agent", "ucb")._replace(options=list(usual)),
        Field(
            "ranges",
            "Settings to search",
            usual["ucb"],
            width=480,
            follows=("agent", usual),
        ),
        team_field(setup),
        Field("trials", "Trials", "30", width=60),
        *luck_fields(setup, "Games, if not exact", 50_000),
    ]


def prepare(answers: Answers) -> StudyRun:
    agent, seating = answers.agent("agent"), answers.seating
    parts = (part.partition("=") for part in answers.text("ranges").split(",") if part.strip())
    ranges = {name.strip(): ends(f"ranges.{name.strip()}", span) for name, _, span in parts}
    with typed.about("ranges"):
        agent.having(**{name: low for name, (low, _) in ranges.items()})
    trials = answers.whole("trials", 1, MAX_TRIALS)
    big = trials * is_big(answers.setup.scenario, [agent, *seating["rivals"]], exact=True)
    settings = {"agent": agent, "ranges": ranges or None, "trials": trials} | seating | answers.luck
    return experiment("tune", answers.setup, settings, trials + 2 * RETEST, big)


STUDY = Study(
    "What are its best settings?",
    "Optuna searches them, and the winner is retested on fresh luck against the agent as given. "
    "Leave the settings blank to search its usual ones.",
    fields,
    prepare,
    {"tactician in shouters": {"scenario": "shouters", "agent": "tactician"}},
)
