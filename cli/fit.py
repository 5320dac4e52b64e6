"""`cranium fit`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cranium.agents.skill import Fit, fit
from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.engine import Character, CraniumError, Scenario
from cranium.engine.drawing.chart import Plottable
from cranium.engine.rules import DECKS

if TYPE_CHECKING:
    from cranium.agents.skill.calibration import Calibration

MOST_TEAMS = 100  # in a table


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", nargs="+", type=Path, metavar="LOG", help="a spreadsheet or a saved game")
    add("--save", type=Path, metavar="FILE", help="write a scenario with the fitted rates")
    add("--teams", metavar="A,B", help="which teams it seats (default: all; one meets a typical)")
    add("--like", metavar="SCENARIO", help="its board and cards, and the population to assume")
    add("--calibration", action="store_true", help="test the model on held-out activities")
    add_shared(parser, "--seed --plot --json")


def run(arguments: Namespace) -> Plottable:
    if arguments.teams and not arguments.save:
        raise CraniumError("--teams chooses the teams of a scenario, so it needs --save")
    if arguments.save and arguments.save.resolve() in [log.resolve() for log in arguments.logs]:
        raise CraniumError(f"--save: {arguments.save} is the log, and would be overwritten")
    like = Scenario.load(arguments.like) if arguments.like else None
    with progress_bar("Fitting"):
        tied = like.cards.rally_correlation if like else 0
        population = like.population if like else None
        found = fit(*arguments.logs, population=population, rally_correlation=tied or None)
        report = found.calibration(seed=arguments.seed) if arguments.calibration else None
    if arguments.save:
        found.scenario(arguments.teams or None, like).save(arguments.save)
    if arguments.json:
        print_json(found.to_dict() | ({"calibration": report.to_dict()} if report else {}))
        return report or found
    _show(found)
    if report:
        _show_calibration(report)
    if arguments.save:
        print(f"\nSaved the scenario as {arguments.save}.")
    return report or found


def _show(found: Fit) -> None:
    rows = [
        (
            found.teams[cell[0]],
            DECKS[cell[1]],
            Character(cell[2]).label,
            f"{rate:.1%}",
            f"{found.low[cell]:.1%} to {found.high[cell]:.1%}",
            f"{found.successes[cell]:,} of {found.attempts[cell]:,}",
        )
        for cell, rate in np.ndenumerate(found.rates[:MOST_TEAMS])
    ]
    print_table(["Team", "Deck", "Character", "Rate", "95% interval", "Seen"], rows, labels=3)
    if len(found.teams) > MOST_TEAMS:
        print(f"({MOST_TEAMS} of {len(found.teams):,} teams; --json gives them all)")
    print("\nA Club rate is the chance of answering alone, so it is above the share of races won.")
    for note in found.notes:
        print(note)


def _show_calibration(report: "Calibration") -> None:
    print(f"\nEach of {report.activities:,} activities, held out once in {report.folds} folds:\n")
    rows = [
        (name, f"{band.forecast:.1%}", band.observed.percent(), f"{band.count:,}")
        for name, score in report.titled.items()
        for band in score.bands
    ]
    print_table(["Forecaster", "Said", "Happened", "Forecasts"], rows)
    print()
    scores = [(n, f"{s.brier:.4f}", f"{s.log_loss:.4f}") for n, s in report.titled.items()]
    print_table(["Lower is better", "Brier score", "Log loss"], scores)
    print(f"\n{report.verdict}")
    print("Its advantage in Brier score is {:.4f} ({:.4f} to {:.4f}).".format(*report.advantage))
