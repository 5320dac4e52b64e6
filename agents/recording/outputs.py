"""Where recorded rows go: to a DataFrame, or in constant memory to a Parquet or CSV file."""

import codecs
from collections.abc import Callable
from contextlib import ExitStack, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import psutil

from cranium.engine.errors import CraniumError, shown
from cranium.engine.io import files, sheets
from cranium.engine.selfplay.recorder import Rows

if TYPE_CHECKING:
    from pandas import DataFrame

Where = bool | str | PathLike[str]  # True is a DataFrame
Framer = Callable[[Rows], "DataFrame"]

_GROUP_BYTES = 1 << 24  # of rows, written at a time
_SAMPLE = 256  # games that say well enough how many rows a run will have


def check(name: str, where: Where) -> None:
    named = isinstance(where, str | PathLike) and Path(where).suffix.lower() in (".csv", ".parquet")
    if not (named or isinstance(where, bool)):
        given = shown(str(where) if isinstance(where, PathLike) else where)
        raise CraniumError(f"{name}: expected a file that ends in .csv or .parquet, not {given}")


class _Memory:
    def __init__(self, layout: np.dtype[Any], frame: Framer) -> None:
        self._rows, self._count, self._frame = np.empty(0, layout), 0, frame

    def add(self, rows: Rows, played: int, games: int) -> None:
        end = self._count + len(rows)
        if end > len(self._rows):
            # Room for the whole run, so that rows are not moved again. What is not used is free.
            expected = end * games // played if played >= _SAMPLE else 2 * end
            if (size := expected * rows.itemsize) > psutil.virtual_memory().total / 2:
                raise CraniumError(
                    f"these rows would take about {size / 1e9:,.1f} GB, over half of this "
                    "computer's memory; record them to a .parquet file instead"
                )
            so_far, self._rows = self._rows[: self._count], np.empty(expected * 5 // 4, rows.dtype)
            _copy(so_far, self._rows)
        _copy(rows, self._rows[self._count :])
        self._count = end

    def close(self, _whole: bool) -> "DataFrame":
        return self._frame(self._rows[: self._count])


class _File:
    """Written in groups of one size, so that it is the same however the games were shared out."""

    def __init__(self, path: Path, layout: np.dtype[Any], frame: Framer, stack: ExitStack) -> None:
        from pyarrow import csv, parquet

        self._rows, self._count = np.empty(_GROUP_BYTES // layout.itemsize, layout), 0
        self._frame, self._is_csv = frame, path.suffix.lower() == ".csv"
        self._draft = stack.enter_context(files.Draft(path))
        empty, file = frame(self._rows[:0]), self._draft.file
        schema, words = self._table(self._rows[:0]).schema, empty.select_dtypes("category")
        with self._draft.blamed():
            if self._is_csv:
                if not all(name.isascii() for w in words for name in words[w].cat.categories):
                    file.write(codecs.BOM_UTF8)  # which Excel needs to read them
                self._writer = csv.CSVWriter(file, schema)
            else:
                # Twice as quick as the usual dictionaries and statistics, and about as small.
                packed = dict.fromkeys(empty.select_dtypes("integer"), "DELTA_BINARY_PACKED")
                self._writer = parquet.ParquetWriter(
                    file,
                    schema,
                    use_dictionary=list(words),
                    column_encoding=packed,
                    write_statistics=["game"],
                )
        stack.callback(self._abandon)

    def add(self, rows: Rows, _played: int, _games: int) -> None:
        while len(rows):
            part, rows = np.split(rows, [len(self._rows) - self._count])
            _copy(part, self._rows[self._count :])
            self._count += len(part)
            if self._count == len(self._rows):
                self._flush()

    def close(self, whole: bool) -> None:
        if whole:
            self._flush()
            with self._draft.blamed():
                self._writer.close()
            self._draft.keep()

    def _flush(self) -> None:
        with self._draft.blamed():
            self._writer.write_table(self._table(self._rows[: self._count]))
        self._count = 0

    def _table(self, rows: Rows) -> Any:
        import pyarrow as pa

        frame = self._frame(rows)
        for name in frame.select_dtypes("category") if self._is_csv else ():
            frame[name] = frame[name].cat.rename_categories(sheets.defused)
        return pa.Table.from_pandas(frame, preserve_index=False)

    def _abandon(self) -> None:
        with suppress(OSError, ValueError):  # else it would write to a closed file when collected
            self._writer.close()


Output = _Memory | _File


def opened(where: Where, layout: np.dtype[Any], frame: Framer, stack: ExitStack) -> Output:
    """A file that is not whole when the `stack` closes is thrown away."""
    if isinstance(where, bool):
        return _Memory(layout, frame)
    return _File(Path(where), layout, frame, stack)


def _copy(rows: Rows, to: Rows) -> None:
    """As bytes: numpy copies records field by field."""
    to[: len(rows)].view(np.uint8)[:] = rows.view(np.uint8)
