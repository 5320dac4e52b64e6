"""What recording adds to self-play on one thread, in memory and in each kind of file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Row, best_of
from cranium.agents import simulate

GAMES = {"games": 1_000_000, "choices": 100_000}
TARGETS = {"games": 1.5, "choices": 4}
TABLES = ("strangers", "bayes,greedy"), ("strangers", "greedy"), ("artists-scholars", "greedy")


def rows() -> Iterator[Row]:
    for scenario, agents in TABLES:
        for what, games in GAMES.items():
            run = partial(simulate, scenario, agents, games, threads=1)
            work, key = f"Recording {what}, {agents}, {scenario}", f"record_{what}"
            plain, kept = best_of(3, run), best_of(3, partial(run, **{key: True}))
            yield Row(
                f"{work}, as a DataFrame",
                f"{kept / games * 1e6:.2f} µs a game, {kept / plain:.2f}x",
                f"not recorded: {plain / games * 1e6:.2f} µs",
                f"at most {TARGETS[what]}x",
                kept <= TARGETS[what] * plain,
            )
            for ending in "parquet", "csv":
                with TemporaryDirectory() as folder:
                    path = Path(folder) / f"rows.{ending}"
                    seconds = best_of(1, partial(run, **{key: path}))
                    size = f"{path.stat().st_size / games:,.0f} bytes"
                took = f"{seconds / games * 1e6:.2f} µs and {size} a game, {seconds / plain:.1f}x"
                yield Row(f"{work}, to {ending}", took)
    for scenario, games in ("artists-scholars", 20_000), ("strangers", 500):
        run = partial(simulate, scenario, "greedy", games, threads=1)
        seconds = best_of(1, partial(run, record_choices=True, values=True))
        yield Row(f"Choices with values, {scenario}", f"{seconds / games * 1e6:,.0f} µs a game")
