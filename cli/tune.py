"""`cranium tune`"""

import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cranium.agents.lab import Tuning, tune
from cranium.cli import experiment
from cranium.cli.options import count

SHOWN = 5


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(
        parser, tune, "scenario --rivals --team", "in each trial that is not exact"
    )
    parser.add_argument("agent", metavar="AGENT", help="such as tactician or my_bot.py:MyBot")
    parser.add_argument("--trials", type=count, default=60, metavar="N", help="default: 60")
    parser.add_argument(
        "--range",
        action="append",
        type=_range,
        default=[],
        metavar="SETTING=LOW:HIGH",
        help="once for each setting to tune (default: the bot's own ranges)",
    )


def run(arguments: Namespace) -> Tuning:
    arguments.ranges = dict(arguments.range)
    return experiment.run(tune, arguments, _show)


def _range(text: str) -> tuple[str, list[float]]:
    name, ends = experiment.named(text)
    try:
        return name, [float(end) for end in ends.split(":")]
    except ValueError:
        raise ArgumentTypeError(f"expected LOW:HIGH, not {ends!r}") from None


def _show(result: Tuning) -> None:
    *search, best, given = result.rows()
    search.sort(key=lambda row: -row["win_rate"])
    experiment.show_rows(result, [*search[:SHOWN], best, given])
    if not result.winner.win.value:
        return
    agent, unused = result.best, result.table.seed + 2
    name = shlex.quote(f"{agent.path}:{agent.name}" if agent.path else agent.name)
    print(f"\nTo test it on luck that it was not tuned on, compare {name} with --seed {unused}.")
