"""`cranium rerun`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cranium.agents.lab import Result, rerun
from cranium.cli import experiment
from cranium.cli.options import add_shared, count


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="what an experiment's --out wrote")
    for name in "games", "trials":
        words = f"extend a finished run to this many {name} in all"
        parser.add_argument(f"--{name}", type=count, metavar="N", help=words)
    add_shared(parser, f"--trust {experiment.HOW}")


def run(arguments: Namespace) -> Result:
    return experiment.run(rerun, arguments, experiment.show_rows)
