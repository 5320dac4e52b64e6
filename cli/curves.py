"""`cranium curves`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Curves, learning_curves
from cranium.cli import experiment


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(parser, learning_curves, "scenario --rivals --team", "for each agent")
    parser.add_argument(
        "--agents", default="bayes,ucb,thompson", metavar="A,B", help="default: %(default)s"
    )


def run(arguments: Namespace) -> Curves:
    return experiment.run(learning_curves, arguments, experiment.show_rows)
