"""What the experiments' commands share."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any, TypeVar

from cranium.agents.lab import Result
from cranium.agents.lab.experiment import Options
from cranium.cli.options import add_shared, count
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.engine.estimate import Estimate

R = TypeVar("R", bound=Result)

HOW = "--threads --device --cluster --out --plot --json"
MOST_ROWS = 40

_POINTS = " points", 100, True
_UNITS: dict[str, tuple[Any, ...]] = {
    "win_rate": ("%", 100),
    "edge": _POINTS,
    "regret": (" points", 100),
    "difference": _POINTS,
}


def add_options(
    parser: ArgumentParser, experiment: Callable[..., Result], names: str, games: str
) -> None:
    """The named options and the usual ones, with the experiment's own defaults."""
    add_shared(parser, names)
    parser.add_argument("--games", type=count, metavar="N", help=f"{games} (default: %(default)s)")
    add_shared(parser, f"--seed --series {HOW}")
    known = signature(experiment).parameters
    parser.set_defaults(games=known["games"].default, series=known["series"].default)


def add_roster_options(parser: ArgumentParser, experiment: Callable[..., Result]) -> None:
    """For an experiment that tries each of some agents in one seat."""
    add_options(parser, experiment, "scenario --rivals --team", "for each agent")
    usual = signature(experiment).parameters["agents"].default
    parser.add_argument("--agents", default=usual, metavar="A,B", help="default: %(default)s")


def run(experiment: Callable[..., R], arguments: Namespace, show: Callable[[R], None]) -> R:
    """Every option that the experiment has a parameter for goes to it."""
    known = {*signature(experiment).parameters, *Options.__annotations__}
    given = {key: value for key, value in vars(arguments).items() if key in known}
    with progress_bar("Working") as report:
        try:
            result = experiment(**given, progress=lambda so_far: report(so_far.done))
        except KeyboardInterrupt:
            if folder := arguments.out or given.get("folder"):
                print(f"To carry on: {shlex.join(['cranium', 'rerun', str(folder)])}")
            raise
    if arguments.json:
        print_json(result.to_dict())
        return result
    show(result)
    print("", result.summary, *result.notes, sep="\n")
    points = ", and points are percentage points" * (" points" in result.summary)
    print(f"Intervals are 95%{points}. It took {result.seconds:.2f} s.")
    return result


def show_rows(result: Result, rows: Sequence[dict[str, Any]] = ()) -> None:
    """A long table is thinned: the whole of it is for --out or --json."""
    rows = rows or result.rows()
    keys = [key for key in rows[0] if not key.endswith(("_low", "_high"))]
    if not any(row["unfinished"] for row in rows):
        keys.remove("unfinished")
    shown = rows[:: -(-len(rows) // MOST_ROWS)]
    titles = [key if "." in key or " " in key else key.replace("_", " ") for key in keys]
    print_table(titles, ([_cell(row, key) for key in keys] for row in shown))
    if len(shown) < len(rows):
        print(f"({len(shown)} of {len(rows):,} rows; --out or --json gives them all)")


def named(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals or not name:
        raise ArgumentTypeError(f"expected NAME=VALUES, not {text!r}")
    return name.strip(), value


def _cell(row: dict[str, Any], key: str) -> str:
    value = row[key]
    if f"{key}_low" in row:
        found = Estimate(value, row[f"{key}_low"], row[f"{key}_high"])
        value, interval = found.words(*_UNITS.get(key, ()))
        return str(value) if row.get("exact") else f"{value} ({interval})"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1%}" if key.startswith("against ") else f"{value:.5g}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
