"""`rerun`: an experiment again, from its folder."""

import inspect
from collections.abc import Callable
from os import PathLike
from typing import Unpack

from cranium.agents.lab import manifest
from cranium.agents.lab.breakdowns import regret_by_turn, wins_by_skill
from cranium.agents.lab.comparison import compare
from cranium.agents.lab.curves import learning_curves
from cranium.agents.lab.experiment import Options, Result
from cranium.agents.lab.sweeps import sweep
from cranium.agents.lab.tournaments import tournament
from cranium.agents.lab.training import train
from cranium.agents.lab.tuning import tune
from cranium.engine import checks
from cranium.engine.errors import CraniumError, RecordError, nearest, shown
from cranium.engine.io import files

EXPERIMENTS: dict[str, Callable[..., Result]] = {
    "compare": compare,
    "tournament": tournament,
    "sweep": sweep,
    "tune": tune,
    "train": train,
    "curves": learning_curves,
    "regret": regret_by_turn,
    "skill": wins_by_skill,
}


def rerun(
    folder: str | PathLike[str],
    *,
    games: int | None = None,
    trials: int | None = None,
    trust: bool = False,
    **how: Unpack[Options],
) -> Result:
    """Finish the run in `folder`, or just read it if it is finished. With `out`, repeat it.

    A repeat equals the original, or raises `CraniumError` with what has changed.
    More `games` or `trials` extend a finished run, in its folder or else in `out`.
    `trust` allows the manifest's own copy of a user's bot to run.
    """
    saved = manifest.read(files.located(folder))
    if (name := str(saved.get("experiment"))) not in EXPERIMENTS:
        raise RecordError(f"experiment: there is no {shown(name)}; {nearest(name, EXPERIMENTS)}")
    known = [key for key in inspect.signature(EXPERIMENTS[name]).parameters if key != "how"]
    checks.table("settings", saved["settings"], known, required=known, error=RecordError)
    asked = {"games": games, "trials": trials}
    more = {key: n for key, n in asked.items() if n not in (None, saved["settings"].get(key))}
    if lacking := more.keys() - known:
        raise CraniumError(f"{min(lacking)}: a {name} run has none; give it more games instead")
    how["out"] = how.get("out") or folder
    how.update({"extends": folder} if more else {"repeats": folder})
    return EXPERIMENTS[name](**manifest.settings_in(saved, trust) | more, **how)
