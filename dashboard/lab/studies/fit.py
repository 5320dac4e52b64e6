"""Rates from a log: the visitor's files, or a sample played from the editor's scenario."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import Any

from cranium.agents.bots.basic import Random
from cranium.agents.lab.journal import RESULTS, as_csv
from cranium.agents.skill import Log, fit, to_csv
from cranium.agents.skill.names import KnownTeams, joined
from cranium.dashboard import typed
from cranium.dashboard.components.field import Field
from cranium.dashboard.jobs import Tell
from cranium.dashboard.lab.experiments import scenario_file, scenario_name
from cranium.dashboard.lab.form import Answers, Study
from cranium.dashboard.lab.job import StudyRun, Takeaways
from cranium.dashboard.lab.reports.skill import Fitted
from cranium.dashboard.setup import Setup
from cranium.engine import CancelledError, CraniumError, Game, Scenario
from cranium.engine.bots.referee import Player, Referee
from cranium.engine.errors import shown
from cranium.engine.io import sheets
from cranium.engine.rules import MAX_TEAMS
from cranium.engine.solver.solving import Progress

MAX_FILES = 1000
HEAVY_BYTES = 5_000_000
MAX_SAMPLE = 20_000
SAMPLE, FITTED = "sample-log.csv", "fitted.toml"


def fields(setup: Setup) -> list[Field]:
    return [
        Field(
            "files",
            "Logs or saved games",
            "",
            [*sheets.ENDINGS, ".json"],
            "files",
            290,
            limit=sheets.MAX_BYTES,
        ),
        Field("cards", "Or a sample of cards", "300", ["100", "300", "1,000", "10,000"], width=135),
        Field("teams", "Teams to seat, if not all", width=150),
        Field("seed", "Seed", str(setup.seed), width=60),
    ]


def prepare(answers: Answers) -> StudyRun:
    scenario, seed = answers.setup.scenario, answers.seed
    uploads = typed.files("files", answers.values.get("files"), sheets.MAX_BYTES)
    if len(uploads) > MAX_FILES:
        raise CraniumError(f"files: the limit is {MAX_FILES:,} of them")
    cards = answers.whole("cards", 10, MAX_SAMPLE)
    tied = scenario.cards.rally_correlation
    truth = None if uploads else scenario.drawn(seed, 0)

    def work(tell: Tell, cancel: Event) -> Fitted:
        def sampling(share: float) -> None:
            if cancel.is_set():
                raise CancelledError
            tell(0.3 * share, None)

        logs, sample = [], sample_log(truth, cards, seed, sampling) if truth else b""
        for name, content in uploads or [(SAMPLE, sample)]:
            if cancel.is_set():
                raise CancelledError
            logs.append(_read(name, content))
            tell(0.4 * len(logs) / max(len(uploads), 1), None)
        found = fit(*logs, population=scenario.population, rally_correlation=tied or None)
        tell(0.6, result := Fitted(found, None, truth, sample))
        if not cancel.is_set():
            with suppress(CraniumError):  # a handful of activities is too few to hold any out
                result = result._replace(calibration=found.calibration(seed=seed))
        return result

    def takeaways(result: Fitted) -> Takeaways:
        everyone = list(result.fit.teams)
        teams = list(KnownTeams(everyone).split(answers.text("teams")))
        usual = _seated(everyone, scenario)
        seated = teams or usual * (usual != everyone)
        fitted = result.fit.scenario(seated or None, like=scenario)
        rows: list[Any] = result.fit.to_frame().to_dict("records")
        files = {FITTED: fitted.to_toml(), RESULTS: as_csv(rows).decode()} | scenario_file(scenario)
        note = f"The scenario seats {', '.join(fitted.names)}, on the editor’s board and cards."
        names = [name for name, _ in uploads] or [SAMPLE]
        same = _calls(names, scenario, seated, seed if result.calibration else None)
        return Takeaways(
            files if uploads else files | {SAMPLE: result.sample.decode()}, same, fitted, note
        )

    heavy = sum(len(content) for _, content in uploads) > HEAVY_BYTES
    return StudyRun(answers.setup, work, takeaways, heavy)


def sample_log(
    scenario: Scenario, cards: int, seed: int, progress: Progress = lambda _: None
) -> bytes:
    """The first cards of games between teams that choose at random, so that all decks are tried."""
    referee = Referee(scenario, [Player("random", Random())] * len(scenario.teams))
    games: list[Game] = []
    wanted = cards
    while cards:
        progress(1 - cards / wanted)
        games.append(game := Game(scenario, seed, len(games)))
        while not game.over and game.turns_played < cards:
            referee.step(game)
        cards -= game.turns_played
    return to_csv(*games).encode(sheets.ENCODING)


def _seated(teams: Sequence[str], scenario: Scenario) -> list[str]:
    """As many as can play. Any that are in the editor keep their seats, and the rest fill in."""
    others = {name.casefold(): name for name in teams}
    seats = [others.pop(name.casefold(), "") for name in scenario.names]
    rest = iter(others.values())
    filled = [name or next(rest, "") for name in seats]
    return [name for name in (*filled, *rest) if name][:MAX_TEAMS]


def _read(name: str, content: bytes) -> Log:
    try:
        return Log.of(content)
    except CraniumError as problem:
        raise CraniumError(f"files: {shown(name)}: {problem}") from None


def _calls(
    names: Sequence[str], scenario: Scenario, teams: list[str], seed: int | None
) -> dict[str, str]:
    like, seats = scenario_name(scenario), [f"--teams={joined(teams, ',')}"] * bool(teams)
    tied = scenario.cards.rally_correlation
    more = f", rally_correlation={tied}" * bool(tied)
    calibration = ["--calibration", f"--seed={seed}"] * (seed is not None)
    options = [f"--like={like}", *calibration, f"--save={FITTED}", *seats]
    return {
        "Command": shlex.join(["cranium", "fit", *names, *options]),
        "Python": "from cranium.agents.skill import fit\nfrom cranium.engine import Scenario\n"
        f"like = Scenario.load({like!r})\n"
        f"result = fit({', '.join(map(repr, names))}, population=like.population{more})\n"
        f"result.scenario({teams or None!r}, like).save({FITTED!r})",
    }


STUDY = Study(
    "What are your teams’ real rates?",
    "Choose spreadsheets, with the columns team, character, deck and right (and winner, for "
    "Club cards), or saved games. With no file it fits a sample played from the editor’s scenario, "
    "which you can download as a pattern.",
    fields,
    prepare,
)
