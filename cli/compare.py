"""`cranium compare`"""

from argparse import ArgumentParser, Namespace

from cranium.agents.lab import Comparison, compare
from cranium.cli import experiment


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(parser, compare, "scenario --rivals --team", "the most that each plays")
    parser.add_argument("a", metavar="A", help="an agent, such as bayes or my_bot.py:MyBot")
    parser.add_argument("b", metavar="B", help="the agent to compare it with")
    parser.add_argument(
        "--all", dest="sequential", action="store_false", help="play on even when it can tell"
    )


def run(arguments: Namespace) -> Comparison:
    return experiment.run(compare, arguments, _show)


def _show(result: Comparison) -> None:
    experiment.show_rows(result)
    if result.pairing_saves:
        times = f"{result.pairing_saves:,.1f} times"
        print(f"\nBoth met the same luck. Otherwise this would take {times} as many games.")
