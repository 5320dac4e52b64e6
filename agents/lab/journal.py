"""An experiment's folder: its manifest, the counts so far, and in the end its results."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from cranium.agents.lab import manifest, originals
from cranium.agents.lab.originals import Original, Rows
from cranium.engine import checks
from cranium.engine.errors import CraniumError, RecordError
from cranium.engine.io import files, sheets

PROGRESS, RESULTS = "progress.json", "results.csv"
SAVE_SECONDS = 1.0
MAX_BYTES = 200_000_000

Folder = str | PathLike[str] | None

LENGTHS = "games", "trials"  # the settings that an extension may raise

_MAKERS = "versions", "bots", "samples"
_SHORTER = "the shorter run"


class Journal:
    """What has been worked out, by name. Without a folder it only remembers.

    `repeats` is the folder of a run that this one must equal. For `ties`, see `manifest.ties`.
    `extends` is that of a finished run which differs only in being shorter.
    """

    def __init__(
        self,
        folder: Folder,
        wanted: dict[str, Any],
        repeats: Folder = None,
        ties: str = "",
        extends: Folder = None,
    ) -> None:
        self._folder = None if folder is None else files.located(folder)
        self._wanted, self._ties, self._saved_at = wanted, ties, time.monotonic()
        self.entries: dict[str, Any] = {}
        self.dated = False  # the entries are release 0.1.0's
        self._original: Original | None = None
        self._closed = ""  # why the entries cannot be added to
        self.played = self._resumed = self._repeating = False
        self._unsaved = False  # a finished run is only read, so its folder may be read-only
        repeated = None if repeats is None else files.located(repeats)
        if repeated and not (self._folder and self._folder.resolve() == repeated.resolve()):
            self._repeat(repeated)
        if extends is not None:
            self._extend(files.located(extends))
        elif self._folder:
            self._open(self._folder, repeated is not None)

    @property
    def shorter(self) -> Mapping[str, Any]:
        """The entries of the run that this one extends. Each experiment knows which still hold."""
        return self.entries.get(_SHORTER, {})  # type: ignore[no-any-return]

    def check_open(self) -> None:
        """Only for when there is something to add, so that a finished run can always be read."""
        if self._closed:
            raise CraniumError(
                f"{self._folder} {self._closed}, so its counts cannot be added to; "
                "start afresh with another folder as --out"
            )

    def note(self, name: str, value: Any) -> None:
        self.check_open()
        self.entries[name] = value
        self._unsaved = self.played = True
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            with suppress(files.HeldError):  # the next save will hold these entries too
                self.save()
            self._saved_at = time.monotonic()

    def save(self) -> None:
        if self._folder and self._unsaved:
            saved = {"check": manifest.digest(self._wanted, self.entries), "entries": self.entries}
            files.write(self._folder / PROGRESS, json.dumps(saved))
        self._saved_at, self._unsaved = time.monotonic(), False

    def conclude(self, rows: Rows) -> tuple[bool | None, str]:
        """Keep the results, unless they differ from an original's.

        Gives True if they are a repeat's, and so equal them, and how they came about in words.
        """
        original = self._original
        if original:
            original.check_end(rows)
        if extended := self.entries.pop(_SHORTER, None) is not None:
            self._unsaved = self.played = True
        self._wanted["outcome"] = originals.outcome(self._wanted, rows)
        if self._folder and (self.played or not (self._folder / RESULTS).exists()):
            self.save()
            files.write(self._folder / RESULTS, as_csv(rows))
            if not self._closed:
                manifest.write(self._folder, self._wanted)
        if extended:
            return None, "Extended from a shorter run, so it equals one that was this long at once."
        if original and original.outcome and (self.played or self._repeating):
            return True, "This repeat equals the original."
        if not self.played:
            return None, f"Read from {self._folder}: no game was played again."
        if self._resumed:
            return None, "Resumed with nothing changed, so it equals a run that never stopped."
        return None, "The original has no results to compare this repeat with." * bool(original)

    def _repeat(self, folder: Path) -> None:
        begun = manifest.read(folder)
        if changed := manifest.differences(begun, self._wanted):
            raise CraniumError(f"this is no repeat of {folder}: it differs in {', '.join(changed)}")
        self._original, self._repeating = Original(folder, begun, self._wanted), True
        self._original.read_results(folder / RESULTS)
        self._original.check_start(self._ties)
        if self._original.outcome:  # a repeat that is stopped and resumed must still equal it
            self._wanted["outcome"] = self._original.outcome

    def _extend(self, folder: Path) -> None:
        """Nothing is written until the shorter run has passed the checks of resuming."""
        begun, wanted = manifest.read(folder), self._wanted
        lengths = {key: begun["settings"].get(key) for key in LENGTHS if key in wanted["settings"]}
        for key, length in lengths.items():
            if wanted["settings"][key] < checks.whole(key, length, 1, 2**63, RecordError):
                raise CraniumError(f"{key}: the run in {folder} has {length:,}; it cannot shrink")
        if not all((folder / name).exists() for name in (PROGRESS, RESULTS)):
            raise CraniumError(
                f"{folder} has no finished run's counts to extend; first rerun it as it is"
            )
        as_it_was = wanted | {"settings": wanted["settings"] | lengths}
        shorter = Journal(folder, as_it_was, ties=self._ties)
        shorter.check_open()
        if in_place := self._folder and self._folder.resolve() == folder.resolve():
            try:
                (folder / RESULTS).unlink()
            except OSError as problem:
                raise CraniumError(
                    f"cannot replace {folder / RESULTS}: {problem.strerror}; "
                    "close it, or extend into another folder with --out"
                ) from None
        elif self._folder:
            self._open(self._folder, repeating=False)
        if not self.entries:
            self.note(_SHORTER, shorter.entries)
            self.save()
        if in_place:
            manifest.write(folder, self._wanted)

    def _open(self, folder: Path, repeating: bool) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            there = [
                name for name in (manifest.FILE, PROGRESS, RESULTS) if (folder / name).exists()
            ]
        except OSError as problem:
            raise CraniumError(f"cannot use the folder {folder}: {problem.strerror}") from None
        if not there:
            manifest.write(folder, self._wanted)
            return
        if manifest.FILE not in there:
            raise CraniumError(f"{folder} has a {there[0]} but no manifest; choose another folder")
        begun = manifest.read(folder)
        if changed := manifest.differences(begun, self._wanted):
            raise CraniumError(
                f"{folder} holds another run, which differs in {', '.join(changed)}; "
                "choose another folder"
                + ", or extend that run with rerun"
                * (set(changed) <= set(LENGTHS))
            )
        if PROGRESS in there:
            self._resume(folder, begun)
            return
        if not self._original and (repeating or RESULTS in there or "outcome" in begun):
            self._repeat(folder)
        if any(begun.get(key) != self._wanted.get(key) for key in _MAKERS):
            manifest.write(folder, self._wanted)  # it must say what makes the counts

    def _resume(self, folder: Path, begun: Mapping[str, Any]) -> None:
        wanted = self._wanted
        warnings = manifest.warnings(begun, wanted)
        if changed := manifest.bot_changes(begun, wanted):
            advice = warnings[0] if warnings else "undo that, or choose another folder"
            raise CraniumError(
                f"{folder} holds the counts of another bot, which differs in "
                f"{', '.join(changed[:5])}; {advice}"
            )
        self._resumed, self.dated = True, manifest.is_dated(begun)
        self._original = self._original or Original(folder, begun, wanted)
        if causes := warnings or manifest.other_choices(begun, wanted):
            self._closed = f"was played with a bot that may now play otherwise ({causes[0]})"
        elif upgrades := manifest.upgrades(begun, wanted):
            ties = f" ({self._ties})" * bool(self.dated and self._ties)
            self._closed = f"was begun with {', '.join(upgrades)}{ties}"
        content = files.read(folder / PROGRESS, MAX_BYTES, RecordError)
        with suppress(TypeError, KeyError, RecordError):
            saved = files.parse(content, json.loads, "JSON", MAX_BYTES, RecordError)
            self.entries = saved["entries"]
            if saved["check"] == manifest.digest(wanted, self.entries):  # an edit to either shows
                return
        raise RecordError(
            f"{folder / PROGRESS} is damaged, or was made with other settings; "
            "delete it to start the run again"
        )


def as_csv(rows: Rows) -> bytes:
    header = list(rows[0]) if rows else []
    return sheets.write(header, (list(row.values()) for row in rows)).encode(sheets.ENCODING)
