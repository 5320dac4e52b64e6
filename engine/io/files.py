"""Reading and writing users' files, with a size limit and errors that name the cause."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from cranium.engine.checks import Error
from cranium.engine.errors import CraniumError

PATIENCE_SECONDS = 5  # for a virus scanner or OneDrive to let go of a file

_HELD = 5, 32, 33  # Windows's errors for a file that another program has open


class HeldError(CraniumError):
    """Windows replaces no file that another program has open."""


def located(path: str | os.PathLike[str]) -> Path:
    """With `~` for the home folder. Unlike `Path.expanduser`, it lets `~$log.xlsx` be a name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read(path: Path, limit: int, error: Error) -> bytes:
    """At most one byte more than `limit`, which is enough for `parse` to refuse the file."""
    try:
        with located(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as problem:
        raise error(f"cannot read {path}: {_cause(path, problem)}") from None


def parse(
    content: str | bytes, loads: Callable[[str], Any], form: str, limit: int, error: Error
) -> Any:
    if len(content) > limit:
        raise error(f"the file is larger than the limit of {limit:,} bytes")
    try:
        return loads(content if isinstance(content, str) else content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise error("the file is not UTF-8 text; save it again with that encoding") from None
    except RecursionError:
        raise error(f"not valid {form}: it is nested too deeply") from None
    except ValueError as problem:
        raise error(f"not valid {form}: {problem}") from None


def write(path: Path, content: str | bytes) -> None:
    """All or nothing: a full disk or a killed process leaves the old file as it was."""
    with Draft(path) as draft, draft.blamed():
        draft.file.write(content.encode() if isinstance(content, str) else content)
        draft.keep()


class Draft:
    """A `file` being written, which takes the place of `path` only if it is kept."""

    def __init__(self, path: Path) -> None:
        self._path = path = located(path)
        self._target = target = Path(os.path.realpath(path))  # a link stays a link
        self._draft = target.parent / f".{target.name}.{os.getpid()}.partial"
        with self.blamed():  # a pipe is written to, and a folder refuses
            self._direct = path.exists() and not path.is_file()
            self.file = (path if self._direct else self._draft).open("wb")

    def keep(self) -> None:
        with self.blamed():
            self.file.close()
            if not (self._direct or _replace(self._draft, self._target)):
                raise HeldError(
                    f"cannot write {self._path}: it is open in another program, or read-only; "
                    "close it and try again"
                )

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """The system's errors, as ones that name this file."""
        try:
            yield
        except OSError as problem:
            cause = _cause(self._path, problem)
            raise CraniumError(f"cannot write {self._path}: {cause}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for step in self.file.close, self._draft.unlink:
            with suppress(OSError):
                step()


def _replace(draft: Path, target: Path) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            draft.replace(target)
            return True
        except PermissionError as problem:
            if getattr(problem, "winerror", None) not in _HELD:
                raise
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)


def _cause(path: Path, problem: OSError) -> str | None:
    """Of a folder, Windows says only that permission is denied."""
    return "Is a directory" if os.path.isdir(located(path)) else problem.strerror  # noqa: PTH112
