"""The options that commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from decimal import Decimal
from pathlib import Path
from typing import Any, NoReturn

SCENARIO = "a scenario file, or a preset such as artists-scholars, classroom or strangers"


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"cranium: {message} (see {self.prog} --help)\n")


def count(text: str) -> int:
    """A whole number as people type it: 1000000, 1_000_000 or 1e6."""
    try:
        number = Decimal(text)
        if abs(number) < 10**20 and number == int(number):
            return int(number)
    except (ArithmeticError, ValueError):
        pass
    raise ArgumentTypeError(f"expected a whole number such as 1000000 or 1e6, not {text!r}")


def figure(text: str) -> Path:
    """Checked before the work starts, which may be long."""
    from cranium.engine import CraniumError
    from cranium.engine.drawing.chart import format_of
    from cranium.engine.io.files import located

    try:
        format_of(text)
    except CraniumError as problem:
        raise ArgumentTypeError(str(problem)) from None
    if not (path := located(text)).parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {path.parent}")
    return path


_SHARED: dict[str, dict[str, Any]] = {
    "scenario": {"metavar": "SCENARIO", "help": SCENARIO},
    "--agents": {
        "default": "greedy",
        "metavar": "A,B",
        "help": "one for each team, or one for all; `cranium agents` lists them (default: greedy)",
    },
    "--games": {
        "type": count,
        "default": 1_000_000,
        "metavar": "N",
        "help": "default: %(default)s",
    },
    "--seed": {"type": count, "default": 0, "metavar": "S", "help": "default: 0"},
    "--threads": {"type": count, "metavar": "T", "help": "default: all cores"},
    "--series": {
        "type": count,
        "default": 1,
        "metavar": "N",
        "help": "games for which learners keep their memory (default: %(default)s)",
    },
    "--device": {"choices": ["cpu", "cuda"], "default": "cpu", "help": "default: cpu"},
    "--cluster": {"metavar": "ADDRESS", "help": "a Dask scheduler whose workers do the work"},
    "--rivals": {
        "default": "greedy",
        "metavar": "A,B",
        "help": "the other teams' agents, or one for all (default: greedy)",
    },
    "--team": {"metavar": "NAME", "help": "the team that it is about (default: the first)"},
    "--out": {"type": Path, "metavar": "DIR", "help": "a folder to write to, and to resume from"},
    "--plot": {"type": figure, "metavar": "FILE", "help": "save a figure: .svg, .pdf or .png"},
    "--trust": {"action": "store_true", "help": "let the bots' code in a manifest run"},
    "--data-dir": {"type": Path, "metavar": "D", "help": "where games, decks and rooms are kept"},
    "--json": {"action": "store_true", "help": "print one JSON value and nothing else"},
}


def add_shared(parser: ArgumentParser, names: str) -> None:
    for name in names.split():
        parser.add_argument(name, **_SHARED[name])
