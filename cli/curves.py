"""`cranium curves`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Curves, learning_curves
from cranium.cli import experiment


def add_options(parser: ArgumentParser) -> None:
    experiment.add_roster_options(parser, learning_curves)


def run(arguments: Namespace) -> Curves:
    return experiment.run(learning_curves, arguments, experiment.show_rows)
