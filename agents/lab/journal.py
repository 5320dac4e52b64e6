"""An experiment's folder: its manifest, the counts so far, and in the end its results."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from cranium.agents.lab import manifest
from cranium.engine import files
from cranium.engine.errors import CraniumError, RecordError
from cranium.engine.io import sheets

PROGRESS, RESULTS = "progress.json", "results.csv"
SAVE_SECONDS = 1.0
MAX_BYTES = 200_000_000


class Journal:
    """What has been worked out, by name. Without a folder it only remembers."""

    def __init__(self, folder: str | PathLike[str] | None, wanted: Mapping[str, Any]) -> None:
        self._folder, self._saved_at = None if folder is None else Path(folder), time.monotonic()
        self._wanted = wanted
        self.entries: dict[str, Any] = {}
        self._upgrades: list[str] = []  # since the entries were made
        self._unsaved = False  # a finished run is only read, so its folder may be read-only
        if self._folder is None:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            begun = (self._folder / manifest.FILE).exists()
        except OSError as problem:
            raise CraniumError(f"cannot use the folder {folder}: {problem.strerror}") from None
        if begun:
            self._resume(self._folder, wanted)
            return
        for name in (PROGRESS, RESULTS):
            if (self._folder / name).exists():
                raise CraniumError(f"{folder} has a {name} but no manifest; choose another folder")
        self._begin(self._folder)

    def note(self, name: str, value: Any) -> None:
        if self._upgrades:  # only now, so that a finished run can always be read
            raise CraniumError(
                f"{self._folder} was begun with {', '.join(self._upgrades)}, so its counts cannot "
                "be added to; go back to that, or start afresh with another folder as --out"
            )
        self.entries[name] = value
        self._unsaved = True
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._folder and self._unsaved:
            saved = {"check": self._check(), "entries": self.entries}
            files.write(self._folder / PROGRESS, json.dumps(saved))
        self._saved_at, self._unsaved = time.monotonic(), False

    def conclude(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if self._folder:
            file, table = self._folder / RESULTS, as_csv(rows)
            if not file.exists() or files.read(file, len(table), RecordError) != table:
                files.write(file, table)

    def _check(self) -> str:
        """Ties the counts to the settings, so that an edit to either is noticed."""
        both = self._wanted["experiment"], manifest.comparable(self._wanted), self.entries
        return hashlib.sha256(json.dumps(both).encode()).hexdigest()[:16]

    def _begin(self, folder: Path) -> None:
        files.write(folder / manifest.FILE, json.dumps(self._wanted, indent=1) + "\n")

    def _resume(self, folder: Path, wanted: Mapping[str, Any]) -> None:
        begun = manifest.read(folder)
        if changed := manifest.differences(begun, wanted):
            raise CraniumError(
                f"{folder} holds another run, which differs in {', '.join(changed)}; "
                "choose another folder"
            )
        changed, upgrades = manifest.bot_changes(begun, wanted), manifest.upgrades(begun, wanted)
        if not (folder / PROGRESS).exists():
            if changed or upgrades:
                self._begin(folder)  # the manifest must say what makes the counts
            return
        if changed:
            raise CraniumError(
                f"{folder} holds the counts of another bot, which differs in "
                f"{', '.join(changed[:5])}; undo that, or choose another folder"
            )
        self._upgrades = upgrades
        content = files.read(folder / PROGRESS, MAX_BYTES, RecordError)
        with suppress(TypeError, KeyError, RecordError):
            saved = files.parse(content, json.loads, "JSON", MAX_BYTES, RecordError)
            self.entries = saved["entries"]
            if saved["check"] == self._check():
                return
        raise RecordError(
            f"{folder / PROGRESS} is damaged, or was made with other settings; "
            "delete it to start the run again"
        )


def as_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(rows[0]) if rows else []
    return sheets.write(header, (list(row.values()) for row in rows)).encode(sheets.ENCODING)
