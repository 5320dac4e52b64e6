"""Runs one program on this checkout and on release 0.1.0, which git supplies."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

COMMIT = "daf67e3"

_ROOT = Path(__file__).parents[1]


class Version(NamedTuple):
    path: str  # for Python to import from

    def settings(self, **more: str) -> dict[str, str]:
        return os.environ | {"PYTHONPATH": self.path, **more}

    def run(self, program: str, *words: str, **settings: str) -> str:
        command = sys.executable, "-P", "-c", program, *words
        return subprocess.check_output(command, env=self.settings(**settings), text=True)


@contextmanager
def versions() -> Iterator[tuple[Version, Version]]:
    """Ours, and the release."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old := Path(folder, "cranium"), filter="data")
        ours = _ROOT / "tests/.typing", _ROOT / "tests"
        yield Version(os.pathsep.join(map(str, ours))), Version(f"{folder}{os.pathsep}{old}/tests")
