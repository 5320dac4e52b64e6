"""`cranium train`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cranium.agents.lab import Training, train
from cranium.cli import experiment
from cranium.cli.output import print_table
from cranium.engine import CraniumError


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(parser, train, "scenario --rivals --team", "how many to train on")
    parser.add_argument(
        "--save", type=Path, metavar="FILE.py", help="write it as the agent FILE.py:Learner"
    )


def run(arguments: Namespace) -> Training:
    if arguments.save and arguments.save.suffix != ".py":
        raise CraniumError(f"--save: a learner is saved as a .py file, not as {arguments.save}")
    if arguments.save and not arguments.save.parent.is_dir():
        raise CraniumError(f"--save: there is no folder {arguments.save.parent}")
    result = experiment.run(train, arguments, _show)
    if arguments.save:
        result.bot.save(arguments.save)
        if not arguments.json:
            print(f"Saved. Any command takes it as the agent {arguments.save}:Learner")
    return result


def _show(result: Training) -> None:
    curve = [(f"{one.games:,}", one.win.percent()) for one in result.rounds]
    print_table(["Games of training", "Wins"], curve, labels=0)
    print(f"\n{result.bot}\n")
    if unsure := [name for name, weight in result.weights.items() if 0 in weight]:
        print(f"These weights may still be 0, or of the other sign: {', '.join(unsure)}.")
    print(f"With no file, it is the agent {result.name}")
