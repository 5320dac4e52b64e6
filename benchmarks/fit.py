"""Fitting a 100,000-row log, through the API and the command."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl

from benchmarks.report import Row, best_of
from cranium.agents.skill import Log, fit
from cranium.agents.skill.columns import COLUMNS
from cranium.engine import Character
from cranium.engine.io import sheets

ROWS = 100_000


def league(teams: int) -> list[tuple[object, ...]]:
    """Cards at the default odds, with every pair of teams meeting."""
    generator, keys = np.random.default_rng(0), [character.key for character in Character]
    cards: list[tuple[object, ...]] = []
    for first, gap, character, kind in generator.integers(
        [0, 1, 0, 0], [teams, teams, 4, 10], (ROWS, 4)
    ).tolist():
        team, rival = f"Team {first}", f"Team {(first + gap) % teams}"
        if kind == 0:
            winner = (team, rival, None)[generator.integers(3)]
            cards.append((team, keys[character], "club", None, f"{team} | {rival}", winner))
        else:
            deck, right = ("rally", (3, 0.55)) if kind < 4 else ("main", (1, 0.62))
            cards.append((team, keys[character], deck, generator.binomial(*right), None, None))
    return cards


def rows() -> Iterator[Row]:
    def timed(work: str, seconds: float) -> Row:
        return Row(f"{ROWS:,} rows, {work}", f"{seconds:.2f} s", "", "2 s", seconds <= 2)

    cards = league(4)
    text = sheets.write(COLUMNS, cards).encode()
    yield timed("CSV, 4 teams", best_of(2, partial(fit, text)))
    crowd = sheets.write(COLUMNS, league(100)).encode()
    yield timed("CSV, 100 teams", best_of(2, partial(fit, crowd)))

    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for card in [COLUMNS, *cards]:
        sheet.append(card)
    book.save(saved)
    yield timed("xlsx, 4 teams", best_of(2, partial(fit, saved.getvalue())))

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "log.csv")).write_bytes(text)
        command = [Path(sys.executable).with_name("cranium"), "fit", path, "--json"]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        yield timed("`cranium fit`, start-up included", best_of(2, run))

    counts = Log.of_counts("Me", [[6, 2, 9, 4], [3, 0, 5, 2]], [[10, 8, 11, 7], [6, 3, 6, 3]])
    yield Row("One team's counts", f"{1000 * best_of(5, partial(fit, counts)):.1f} ms")
