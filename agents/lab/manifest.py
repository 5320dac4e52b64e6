"""A manifest: all that an experiment needs to run again, users' bots included."""

import base64
import json
import platform
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cranium.agents import fingerprints, registry, sources
from cranium.agents.registry import Agent
from cranium.engine import files
from cranium.engine.errors import BotError, CraniumError, RecordError, shown
from cranium.engine.referee import Player, started
from cranium.engine.scenario import Scenario

FORMAT = "cranium-run"
VERSION = 1
FILE = "manifest.json"
MAX_BYTES = 20_000_000


def of(experiment: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "experiment": experiment,
        "settings": json.loads(json.dumps(settings, default=_plain)),
        "versions": dict(_versions(experiment)),
        "bots": _fingerprints(settings),
    }


def read(folder: Path) -> dict[str, Any]:
    content = files.read(folder / FILE, MAX_BYTES, RecordError)
    saved = files.parse(content, json.loads, "JSON", MAX_BYTES, RecordError)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RecordError(f'{folder / FILE} is not a manifest: it lacks "format": "{FORMAT}"')
    tables = saved.get("settings"), saved.get("versions", {}), saved.get("bots", {})
    if saved.get("version") != VERSION or not all(isinstance(table, dict) for table in tables):
        raise RecordError(
            f"{folder / FILE}: this release reads manifests of version {VERSION} with their "
            f"settings, and this is version {shown(saved.get('version'))}"
        )
    return saved


def comparable(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Its settings, less the pickles: equal objects need not pickle alike."""
    text = json.dumps(manifest["settings"])
    return dict(json.loads(text, object_hook=lambda table: table | {"pickle": None}))


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The settings in which two manifests differ."""
    if old.get("experiment") != new["experiment"]:
        return ["experiment"]
    return _changed(comparable(old), comparable(new))


def bot_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """What differs in the code and data of users' bots."""
    return _changed(old.get("bots", {}), new["bots"])


def upgrades(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    was, now = old.get("versions", {}), new["versions"]
    return [f"{name} {was.get(name)} (now {now.get(name)})" for name in _changed(was, now)]


def settings_in(manifest: Mapping[str, Any], trust: bool) -> dict[str, Any]:
    """A bot's code is run only if the user trusts it, or has the very same file."""

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(restored, value))
        return _agent(value, trust) if isinstance(value, dict) and "agent" in value else value

    settings = {key: restored(value) for key, value in manifest["settings"].items()}
    return settings | {"scenario": Scenario.from_dict(settings.get("scenario", {}))}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    # As text, because the order of a sweep's fields matters.
    return [key for key in {**old, **new} if json.dumps(old.get(key)) != json.dumps(new.get(key))]


@cache
def _versions(experiment: str) -> Mapping[str, str]:
    libraries = ["numba", "numpy", *["optuna"] * (experiment == "tune")]
    return {
        "cranium-lab": f"{version('cranium-lab')}+{fingerprints.of_cranium()}",
        "python": platform.python_version(),
        **{name: version(name) for name in libraries},
    }


def _fingerprints(settings: Mapping[str, Any]) -> dict[str, str]:
    """Of each user's bot as a game finds it, since `start` may read a file."""
    found = dict[str, str]()
    for value in settings.values():
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, Agent) and one.source and one.bot:
                bot: Any = one.bot
                with suppress(BotError):  # the run will say so, if it fails in its own seat too
                    bot = started(Player(one.name, bot), settings["scenario"], 0).strategy
                for name, digest in fingerprints.of_bot(bot).items():
                    key = f"{name} of {one.base}"
                    found[key] = found.get(key, "") + digest
    return found


def _plain(value: Any) -> Any:
    if isinstance(value, Scenario):
        return value.to_dict()
    if not isinstance(value, Agent):
        return value.item()  # a NumPy number
    plain: dict[str, Any] = {"agent": value.name, "path": value.path, "source": value.source}
    plain["neighbours"] = value.neighbours or None
    if value.source and not value.path:
        plain["pickle"] = base64.b64encode(sources.packed(value)).decode()
    return {key: part for key, part in plain.items() if part is not None}


def _agent(plain: Mapping[str, Any], trust: bool) -> Agent:
    name, path, source = str(plain["agent"]), plain.get("path"), plain.get("source")
    if source is None:
        return registry.listed(name)
    kept = sources.Source(source, str(path), plain.get("neighbours", {}))
    with suppress(CraniumError):
        trust = trust or (path is not None and sources.read(kept.path) == kept)
    if not trust:
        raise CraniumError(
            f"the manifest holds the code of the bot {name}, and running it could do anything; "
            "read it there, and then rerun with --trust (in Python, trust=True)"
        )
    if path is not None:
        return registry.agent(f"{path}:{name}", kept)
    agent: Agent = sources.unpacked(base64.b64decode(plain["pickle"]))
    return agent
