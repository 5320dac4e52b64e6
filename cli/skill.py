"""`cranium skill`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Result, wins_by_skill
from cranium.cli import experiment


def add_options(parser: ArgumentParser) -> None:
    experiment.add_roster_options(parser, wins_by_skill)


def run(arguments: Namespace) -> Result:
    return experiment.run(wins_by_skill, arguments, experiment.show_rows)
