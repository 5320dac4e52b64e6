"""The run that a repeat must equal."""

import csv
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cranium.agents.lab import manifest
from cranium.engine.errors import CraniumError, RecordError
from cranium.engine.io import files, sheets

Rows = Sequence[Mapping[str, Any]]

_FIGURES = "win_rate", "edge"


class Original:
    """`begun` is its manifest, and `wanted` the repeat's."""

    def __init__(self, folder: Path, begun: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
        self._folder, self._begun, self._wanted = folder, begun, wanted
        self.outcome: Mapping[str, Any] | None = None  # unknown if it never finished
        saved = begun.get("outcome")
        if isinstance(saved, dict) and saved == _sealed(wanted, saved.get("figures")):
            self.outcome = saved

    def read_results(self, file: Path) -> None:
        """The first release kept an outcome only as the table of results."""
        if manifest.is_dated(self._begun) and file.exists():
            content = files.read(file, manifest.MAX_BYTES, RecordError)
            with suppress(ValueError, TypeError, csv.Error):
                rows = csv.DictReader(content.decode(sheets.ENCODING).splitlines())
                own = [row for row in rows if row.get("match") != ""]  # not compare's difference
                self.outcome = outcome(self._wanted, own)

    def check_start(self, ties: str) -> None:
        """Refuse now what is sure to differ, or what could not be compared afterwards."""
        if ties and manifest.is_dated(self._begun):
            raise CraniumError(f"the run in {self._folder} cannot be repeated: {ties}")
        unsure = not self.outcome and manifest.bot_changes(self._begun, self._wanted)
        if unsure or manifest.other_choices(self._begun, self._wanted):
            raise CraniumError(f"the run in {self._folder} cannot be repeated: {self._causes()}")

    def check_end(self, rows: Rows) -> None:
        now = outcome(self._wanted, rows)["figures"]
        for name, figures in self.outcome["figures"].items() if self.outcome else ():
            for row, (old, new) in enumerate(zip(figures, now[name], strict=False), 1):
                if not math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-11):
                    raise CraniumError(
                        f"this does not equal the original run: its {name} in row {row} was "
                        f"{old:.10g} and is now {new:.10g}; {self._causes()}"
                    )

    def _causes(self) -> str:
        begun, wanted = self._begun, self._wanted
        causes = manifest.warnings(begun, wanted) or manifest.other_choices(begun, wanted)
        if changed := manifest.bot_changes(begun, wanted):
            causes.append(f"there has been a change to {', '.join(changed[:5])}")
        if upgrades := manifest.upgrades(begun, wanted):
            causes.append(f"it was made with {', '.join(upgrades)}")
        return "; ".join(causes) or "a bot may depend on a file, the clock or dice of its own"


def outcome(wanted: Mapping[str, Any], rows: Rows) -> dict[str, Any]:
    """What a manifest keeps of the results."""
    return _sealed(wanted, {key: [float(r[key]) for r in rows if key in r] for key in _FIGURES})


def _sealed(wanted: Mapping[str, Any], figures: Any) -> dict[str, Any]:
    """A manifest whose settings have been edited is a new run, and has no outcome yet."""
    return {"check": manifest.digest(wanted, figures), "figures": figures}
