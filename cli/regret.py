"""`cranium regret`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Result, regret_by_turn
from cranium.cli import experiment


def add_options(parser: ArgumentParser) -> None:
    experiment.add_roster_options(parser, regret_by_turn)


def run(arguments: Namespace) -> Result:
    return experiment.run(regret_by_turn, arguments, experiment.show_rows)
