"""`cranium sweep`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cranium.agents.lab import Sweep, sweep
from cranium.agents.lab.sweeps import MAX_POINTS, evenly
from cranium.cli import experiment
from cranium.engine import CraniumError

_FLAGS = {"false": "0", "true": "1"}


def add_options(parser: ArgumentParser) -> None:
    experiment.add_options(
        parser, sweep, "scenario --agents --team", "in each scenario that cannot be solved"
    )
    parser.add_argument(
        "axes",
        nargs="+",
        type=_axis,
        metavar="FIELD=VALUES",
        help="one or two, such as timer.wild=0,0.1,0.2, board.spaces=20:60:5 (from:to:how many), "
        "rules.stop_at_planets=true,false or, for the team's agent, agent.patience=0:2:9",
    )
    parser.add_argument("--versus", metavar="AGENT", help="also find the edge over this agent")


def run(arguments: Namespace) -> Sweep:
    arguments.vary = dict(arguments.axes)
    if len(arguments.vary) < len(arguments.axes):
        raise CraniumError("sweep: a field is given twice")
    return experiment.run(sweep, arguments, experiment.show_rows)


def _axis(text: str) -> tuple[str, list[float]]:
    field, values = experiment.named(text)
    try:
        if ":" not in values:
            return field, [float(_FLAGS.get(v.strip().lower(), v)) for v in values.split(",")]
        low, high, count = values.split(":")
        return field, evenly(float(low), float(high), min(int(count), MAX_POINTS + 1))
    except ValueError:
        raise ArgumentTypeError(f"expected 0,0.5,1 or from:to:how many, not {values!r}") from None
