"""The `cranium` command: thin wrappers over the engine, the agents and the dashboard.

Each command is a module with `add_options(parser)` and `run(arguments)`, which returns its result
if it takes `--plot`. Only the one that was asked for is imported, so that `cranium --help` does not
wait for numba or Panel.
"""

import errno
import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module, metadata
from io import TextIOWrapper

from cranium.cli.options import Parser

COMMANDS = {
    "serve": "open the dashboard",
    "solve": "work out exact win chances",
    "simulate": "estimate win chances by self-play",
    "replay": "tell one game turn by turn",
    "agents": "list the agents",
    "compare": "tell which of two agents is better, on the same luck",
    "tournament": "rate a roster of agents",
    "sweep": "vary one or two numbers of a scenario",
    "tune": "search for an agent's best settings",
    "train": "train a learner by self-play",
    "curves": "see how fast learners close in on optimal play",
    "regret": "see when in a game agents' choices cost the most",
    "skill": "see how often agents win with weak teams and strong ones",
    "rerun": "resume or repeat an experiment from its folder",
    "fit": "estimate teams' rates from a log of attempts",
    "distil": "boil optimal play down to a strategy card",
    "cards": "count the cards, or add a deck of your own",
    "lessons": "list the lessons, or export them as files that need no server",
    "rooms": "list the class rooms, with their teachers' links",
    "storage": "list what visitors have stored, or prune it",
    "shelf": "the companion games",
}

# As in `cranium replay ... | head`.
_PIPE_CLOSED = errno.EPIPE, errno.EINVAL if os.name == "nt" else errno.EPIPE


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in sys.stdout, sys.stderr:  # Windows's default for a file or pipe lacks most letters
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    parser = Parser(prog="cranium", description="A probability lab for Cranium Turbo Edition.")
    release = f"cranium {metadata.version('cranium-lab')}"
    parser.add_argument("--version", action="version", version=release)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        options = commands.add_parser(name, help=summary, description=f"{name}: {summary}")
        if name in argv[:1]:
            command = import_module(f"cranium.cli.{name}")
            command.add_options(options)
    arguments = parser.parse_args(argv)
    from cranium.cli.output import noting_compilation
    from cranium.engine import CraniumError, stuck

    try:
        with nullcontext() if arguments.command == "serve" else noting_compilation():  # pages do
            result = command.run(arguments)
        sys.stdout.flush()
        if getattr(arguments, "plot", None):
            result.plot(arguments.plot)
        if written := _written(arguments):
            print(f"Wrote {', '.join(written)}.")
    except CraniumError as problem:
        print(f"cranium: {problem}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as stop:
        bot = stuck.bot_in(traceback.walk_tb(stop.__traceback__))
        print(f"cranium: stopped; {bot}" if bot else "cranium: stopped", file=sys.stderr)
        return 130
    except OSError as problem:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be what failed
        if problem.filename or problem.errno not in _PIPE_CLOSED:
            print(f"cranium: {problem}", file=sys.stderr)
            return 2
    return 0


def _written(arguments: Namespace) -> list[str]:
    """The files and folders to tell of."""
    given = map(vars(arguments).get, ("record_games", "record_choices", "out", "plot"))
    return [] if getattr(arguments, "json", False) else [str(path) for path in given if path]
