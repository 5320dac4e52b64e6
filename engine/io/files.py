"""Reading and writing users' files, with a size limit and errors that name the cause."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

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
    path = located(path)
    content = content.encode() if isinstance(content, str) else content
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".{target.name}.{os.getpid()}.partial"
    try:
        if path.exists() and not path.is_file():  # a pipe is written to, and a folder refuses
            path.write_bytes(content)
            return
        draft.write_bytes(content)
        if not _replace(draft, target):
            raise HeldError(
                f"cannot write {path}: it is open in another program, or read-only; close it and "
                "try again"
            )
    except OSError as problem:
        raise CraniumError(f"cannot write {path}: {_cause(path, problem)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
