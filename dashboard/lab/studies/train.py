"""A learner trained by self-play."""

from cranium.agents.lab import Training
from cranium.agents.lab.training import PLAYED
from cranium.agents.registry import listed
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.query import link
from cranium.dashboard.lab.experiments import experiment, is_big
from cranium.dashboard.lab.form import Answers, Study, luck_fields, team_field
from cranium.dashboard.lab.job import StudyRun, Takeaways
from cranium.dashboard.setup import Setup
from cranium.engine.luck import MAX_SEED


def fields(setup: Setup) -> list[Field]:
    return [team_field(setup), *luck_fields(setup, "Games to train on", 500_000)]


def prepare(answers: Answers) -> StudyRun:
    seating = answers.seating
    big = is_big(answers.setup.scenario, seating["rivals"])
    run = experiment("train", answers.setup, seating | answers.luck, PLAYED, big)

    def takeaways(result: Training) -> Takeaways:
        usual = run.takeaways(result)
        table = result.match(listed(result.name))
        seated = Setup(table.scenario, tuple(agent.name for agent in table.agents), table.seed)
        duel = {"section": "Compare", "a": result.name, "b": "bayes", "team": seating["team"]}
        duel["seed"] = str((table.seed + 1) % MAX_SEED)  # luck that it has never met
        return usual._replace(
            links={
                "Watch it play": link("/watch", seated.query),
                "Compare it": link("/lab", answers.setup.query | duel),
            },
            files={"learner.py": result.bot.to_python(), **usual.files},
            note=f"Any command takes learner.py as the agent learner.py:Learner. {usual.note}",
        )

    return run._replace(takeaways=takeaways)


STUDY = Study(
    "Can it teach itself to play?",
    "A learner starts by choosing at random. It plays, records the reasons for its choices, and "
    "finds by regression what each reason is worth.",
    fields,
    prepare,
    {"strangers, where no rate is known": {"scenario": "strangers"}},
)
