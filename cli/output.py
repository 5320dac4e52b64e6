"""What commands print: tables and JSON on stdout, and progress on stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from typing import Any

from cranium.engine import jit


def print_json(value: Any) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> None:
    """The first `labels` columns are words, and the rest are figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(title, justify="left" if index < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


@contextmanager
def noting_compilation() -> Iterator[None]:
    """Say so, once, if a kernel has to be compiled."""
    jit.on_compiling.append(say := cache(lambda: print(jit.NOTICE, file=sys.stderr, flush=True)))
    try:
        yield
    finally:
        jit.on_compiling.remove(say)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. Only a terminal sees the bar.

    Whatever a bot prints meanwhile goes to stderr, so that stdout holds only the answer.
    """
    if not sys.stderr.isatty():
        with redirect_stdout(sys.stderr):
            yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)  # it pulses while a first run compiles
        yield lambda done: bar.update(task, completed=done, total=1)
