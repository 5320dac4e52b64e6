"""Optimal play as a few printable rules."""

from threading import Event

from cranium.agents import AGENTS
from cranium.agents.card import Distilled, distil
from cranium.agents.card.distilling import EXCEPTIONS, MAX_EXCEPTIONS
from cranium.agents.exact import stand_ins
from cranium.agents.lab.journal import RESULTS, as_csv
from cranium.dashboard.components.field import Field
from cranium.dashboard.jobs import Tell
from cranium.dashboard.lab.experiments import calls, is_big, scenario_file, seated
from cranium.dashboard.lab.form import Answers, Study, team_field
from cranium.dashboard.lab.job import StudyRun, Takeaways
from cranium.dashboard.lab.reports.card import printable
from cranium.dashboard.setup import Setup


def fields(setup: Setup) -> list[Field]:
    return [
        team_field(setup)._replace(label="Card for"),
        Field("exceptions", "Exceptions, at most", str(EXCEPTIONS)),
    ]


def prepare(answers: Answers) -> StudyRun:
    scenario, settings = answers.setup.scenario, answers.seating
    settings["rivals"] = stand_ins(settings["rivals"])
    settings["exceptions"] = answers.whole("exceptions", 0, MAX_EXCEPTIONS)
    big = is_big(scenario, [AGENTS["optimal"]])

    def work(tell: Tell, cancel: Event) -> Distilled:
        return distil(scenario, **settings, progress=lambda done: tell(done, None), cancel=cancel)

    def takeaways(found: Distilled) -> Takeaways:
        rows = [
            {"strategy": name, "win_probability": found.win_probability[name]}
            | {"points_given_up": points}
            for name, points in found.points_given_up.items()
        ]
        files = {"card.py": found.card.to_python(), "card.html": printable(found)}
        files |= {RESULTS: as_csv(rows).decode()} | scenario_file(scenario)
        same = calls("distil", distil, scenario, settings)
        return Takeaways(files, same, note="Any command takes card.py as the agent card.py:Card.")

    return StudyRun(answers.setup, work, takeaways, big, seated(settings))


STUDY = Study(
    "Can perfect play fit on a card?",
    "Four rules and a few exceptions, with exactly what they give up. A rival that learns is taken "
    "to play as greedy.",
    fields,
    prepare,
    {"rally-specialists, where staying pays": {"scenario": "rally-specialists"}},
)
