"""`cranium tournament`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Tournament, tournament
from cranium.cli import experiment
from cranium.cli.options import count


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(parser, tournament, "scenario", "at each seating")
    parser.add_argument("--agents", required=True, metavar="A,B,C", help="the roster")
    parser.add_argument("--table", type=count, metavar="N", help="2 to 4 (default: all the teams)")


def run(arguments: Namespace) -> Tournament:
    return experiment.run(tournament, arguments, experiment.show_rows)
