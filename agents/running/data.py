"""A bot's data files. Their contents go wherever its code goes, and become files again there."""

import dis
import hashlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from types import CodeType
from typing import TYPE_CHECKING, Any, Self

from cranium.engine.bots.compiling.rewriting import codes
from cranium.engine.errors import BotError
from cranium.engine.io import files

MAX_BYTES = 500_000_000
CARRIED = "__data_files__"  # the global in which a bot's code finds the contents that came with it

Contents = Mapping[str, bytes]  # by name, with / between folders

_Path = Path if TYPE_CHECKING else type(Path())  # before Python 3.12, Path has no subclasses

_folders: dict[tuple[tuple[str, bytes], ...], Path] = {}


def data_file(name: str | PathLike[str]) -> Path:
    """The path of a file or folder that a bot needs, which then travels with the bot.

    Write its name out in the call. It is looked for beside the caller's file, or from a notebook
    in the working folder.
    """
    scope = sys._getframe(1).f_globals
    if CARRIED in scope:
        path = _restored(scope[CARRIED], _tidy(name))
    else:
        path = _DataFile(folder_of(scope), files.located(name))
    if not path.exists():
        raise FileNotFoundError(
            f"the bot has no data file {str(name)!r}. It must be beside the bot's file, and its "
            'name or its folder\'s written out, as in data_file("tables")'
        )
    return path


def folder_of(scope: Mapping[str, Any]) -> Path:
    return Path(scope.get("__file__") or "notebook").absolute().parent


def named_in(code: CodeType) -> Iterator[str]:
    """The names that this code gives to `data_file` in so many letters."""
    for one in filter(lambda one: "data_file" in one.co_names + one.co_freevars, codes(code)):
        steps = [step for step in dis.get_instructions(one) if step.opname != "PUSH_NULL"]
        steps = [step for step in steps if step.opname != "EXTENDED_ARG"]
        for load, name, call in zip(steps, steps[1:], steps[2:], strict=False):
            given = name.opname == "LOAD_CONST" and isinstance(name.argval, str)
            if load.argval == "data_file" and given and "CALL" in call.opname:
                yield name.argval


def read(folder: Path, names: Iterable[str]) -> Contents:
    """Of those that exist. A folder stands for all the files in it."""
    found = dict[str, Path]()
    for name in sorted(set(names)):
        path = folder / files.located(name)
        for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
            found[_tidy(Path(name, file.relative_to(path)))] = file
    if sum(file.stat().st_size for file in found.values()) > MAX_BYTES:
        raise BotError(f"a bot's data files may take {MAX_BYTES:,} bytes, and these take more")
    return {name: files.read(file, MAX_BYTES, BotError) for name, file in found.items()}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class _DataFile(_Path):  # type: ignore[misc, valid-type]
    """A path that is pickled with what it holds, since a bot may keep it and open it later."""

    def __reduce__(self) -> Any:
        return _restored, (read(Path(self.parent), [self.name]), _tidy(self.name))

    def __deepcopy__(self, _: object) -> Self:
        return self


def _tidy(name: str | PathLike[str]) -> str:
    """As a path that cannot leave the folder that it is put under."""
    parts = PurePosixPath(str(name).replace("\\", "/").replace(":", "_").lstrip("/")).parts
    return "/".join("_up" if part == ".." else part for part in parts)


def _restored(contents: Contents, name: str) -> Path:
    if (key := tuple(contents.items())) not in _folders:
        folder = Path(mkdtemp(dir=_scratch().name))
        for file, content in contents.items():
            (path := folder / _tidy(file)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        _folders[key] = folder
    return _DataFile(_folders[key], name)


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Removed when the process ends."""
    return TemporaryDirectory(prefix="cranium-", ignore_cleanup_errors=True)
