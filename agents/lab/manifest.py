"""A manifest: all that an experiment needs to run again, users' bots included."""

import base64
import hashlib
import json
import platform
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any

from cranium.agents import registry, repeatability
from cranium.agents.bots.bandits import Ucb
from cranium.agents.bots.bayes import Bayes
from cranium.agents.registry import Agent
from cranium.agents.running import data, fingerprints, sources
from cranium.engine.bots.referee import Player, started
from cranium.engine.errors import BotError, CraniumError, RecordError, shown
from cranium.engine.io import files
from cranium.engine.scenario import Scenario

FORMAT = "cranium-run"
VERSION = 1
FILE = "manifest.json"
MAX_BYTES = 20_000_000
DATA = "data"  # the folder beside it

_LARGEST_PICKLE = 500_000  # in the manifest itself


class Manifest(dict[str, Any]):
    """The table, and the files that lie beside it in a run's folder."""

    folder = Path()  # that it was read from
    attached: data.Contents = {}  # to write with it


def of(experiment: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    attached, modules = dict[str, bytes](), set[str]()
    bots = _fingerprints(settings, modules)
    described = {
        "format": FORMAT,
        "version": VERSION,
        "experiment": experiment,
        "settings": json.loads(json.dumps(settings, default=partial(_plain, attached))),
        "versions": {**_versions(experiment), **fingerprints.versions_of(modules)},
        "bots": bots,
    }
    samples = repeatability.check(agents_in(settings), settings["scenario"])
    whole = Manifest(described, samples={name: one._asdict() for name, one in samples.items()})
    whole.attached = attached
    return whole


def write(folder: Path, manifest: Mapping[str, Any]) -> None:
    for name, content in manifest.attached.items() if isinstance(manifest, Manifest) else ():
        if not (file := folder / name).exists():  # its name says what it holds
            with suppress(OSError):  # writing will say why
                file.parent.mkdir(parents=True, exist_ok=True)
            files.write(file, content)
    files.write(folder / FILE, json.dumps(manifest, indent=1) + "\n")


def read(folder: Path) -> Manifest:
    content = files.read(folder / FILE, MAX_BYTES, RecordError)
    saved = files.parse(content, json.loads, "JSON", MAX_BYTES, RecordError)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RecordError(f'{folder / FILE} is not a manifest: it lacks "format": "{FORMAT}"')
    tables = saved.get("settings"), *(saved.get(key, {}) for key in ("versions", "bots", "samples"))
    if saved.get("version") != VERSION or not all(isinstance(table, dict) for table in tables):
        raise RecordError(
            f"{folder / FILE}: this release reads manifests of version {VERSION} with their "
            f"settings, and this is version {shown(saved.get('version'))}"
        )
    found = Manifest(saved)
    found.folder = folder
    return found


def comparable(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Its settings, less the pickles: equal objects need not pickle alike."""
    text = json.dumps(manifest["settings"])
    return dict(json.loads(text, object_hook=lambda table: table | {"pickle": None}))


def digest(manifest: Mapping[str, Any], *more: Any) -> str:
    """Of its experiment and settings, and of whatever is to be tied to them."""
    whole = manifest["experiment"], comparable(manifest), *more
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()[:16]


def is_dated(manifest: Mapping[str, Any]) -> bool:
    """Whether release 0.1.0 wrote it. That counted no unfinished games, and see `ties`."""
    return "samples" not in manifest


def ties(agents: Iterable[Agent]) -> str:
    """Why these agents no longer play the games of release 0.1.0, if they do not."""
    names = dict.fromkeys(one.base for one in agents if isinstance(one.bot, Bayes | Ucb))
    return bool(names) * (
        f"ties are now broken by luck in {' and '.join(names)}, where release 0.1.0 went by "
        "the order of the characters"
    )


def agents_in(settings: Mapping[str, Any]) -> list[Agent]:
    lists = (value if isinstance(value, list) else [value] for value in settings.values())
    return [one for values in lists for one in values if isinstance(one, Agent)]


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The settings in which two manifests differ."""
    if old.get("experiment") != new["experiment"]:
        return ["experiment"]
    return _changed(comparable(old), comparable(new))


def bot_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """What differs in the code and data of users' bots."""
    was, now = (str(one.get("versions", {}).get("python")).rpartition(".")[0] for one in (old, new))
    if was != now and new["bots"]:
        # Every digest changes with Python. The settings hold a file's text, but no pickle's.
        pickled = '"pickle":' in json.dumps(new["settings"])
        return [f"its Python, which was {was}"] * bool(pickled or other_choices(old, new))
    # A notebook's global that merely shares its name with an attribute does not travel. The loss
    # of one that mattered would show in the code that read it.
    return [
        key
        for key in _changed(old.get("bots", {}), new["bots"])
        if key in new["bots"] or "." in key
    ]


def other_choices(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    was, now = old.get("samples", {}), new["samples"]
    return [
        f"{name} chooses differently now" for name in now if was.get(name, now[name]) != now[name]
    ]


def warnings(*manifests: Mapping[str, Any]) -> list[str]:
    """About their bots that are not repeatable."""
    samples = (sample for one in manifests for sample in one.get("samples", {}).values())
    return sorted({str(s["warning"]) for s in samples if isinstance(s, dict) and s.get("warning")})


def upgrades(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    was, now = old.get("versions", {}), new["versions"]
    return [f"{name} {was.get(name)} (now {now.get(name)})" for name in _changed(was, now)]


def settings_in(manifest: Manifest, trust: bool) -> dict[str, Any]:
    """A bot's code is run only if the user trusts it, or has the very same file."""

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(restored, value))
        if not (isinstance(value, dict) and "agent" in value):
            return value
        try:
            return _agent(value, trust, manifest.folder)
        except BotError as problem:
            made_with = ", ".join(f"{k} {v}" for k, v in manifest.get("versions", {}).items())
            raise BotError(f"{problem}. The run was made with {made_with}") from None

    settings = {key: restored(value) for key, value in manifest["settings"].items()}
    return settings | {"scenario": Scenario.from_dict(settings.get("scenario", {}))}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    # As text, because the order of a sweep's fields matters.
    return [key for key in {**old, **new} if json.dumps(old.get(key)) != json.dumps(new.get(key))]


@cache
def _versions(experiment: str) -> Mapping[str, str]:
    libraries = [
        "numba",
        "numpy",
        *{"tune": ["optuna"], "train": ["scikit-learn"]}.get(experiment, []),
    ]
    return {
        "cranium-lab": f"{version('cranium-lab')}+{fingerprints.of_cranium()}",
        "python": platform.python_version(),
        **{name: version(name) for name in libraries},
    }


def _fingerprints(settings: Mapping[str, Any], modules: set[str]) -> dict[str, str]:
    """Of each user's bot as a game finds it, since `start` may read a file.

    The libraries' modules that the bots use are added to `modules`.
    """
    found = dict[str, str]()
    for one in agents_in(settings):
        if one.source and one.bot:
            for text in (one.source, *one.neighbours.values()) if one.path else ():
                modules.update(set(sources.imports(text)) - one.neighbours.keys())
            bot: Any = one.bot
            with suppress(BotError):  # the run will say so, if it fails in its own seat too
                bot = started(Player(one.name, bot), settings["scenario"], 0).strategy
            for name, part in fingerprints.of_bot(bot, modules).items():
                key = f"{name} of {one.base}"
                found[key] = found.get(key, "") + part
    return found


def _plain(attached: dict[str, bytes], value: Any) -> Any:
    if isinstance(value, Scenario):
        return value.to_dict()
    if not isinstance(value, Agent):
        return value.item()  # a NumPy number
    plain: dict[str, Any] = {"agent": value.name, "path": value.path, "source": value.source}
    plain["neighbours"] = value.neighbours or None

    def attach(name: str, content: bytes) -> str:
        attached[place := _place_of(name, content)] = content
        return place

    plain["data_files"] = {n: attach(n, c) for n, c in (value.data_files or {}).items()} or None
    if value.source and not value.path:
        if len(parcel := sources.packed(value)) > _LARGEST_PICKLE:
            plain["pickle"] = {"file": attach("bot.pickle", parcel)}
        else:
            plain["pickle"] = base64.b64encode(parcel).decode()
    return {key: part for key, part in plain.items() if part is not None}


def _place_of(name: str, content: bytes) -> str:
    return f"{DATA}/{data.digest(content)}/{PurePosixPath(name).name}"


def _attached(folder: Path, place: Any) -> bytes:
    if not re.fullmatch(rf"{DATA}/[0-9a-f]+/[^/\\:]+", str(place)):
        raise RecordError(f"{folder / FILE}: {shown(place)} is not a file of the run's")
    content = files.read(folder / place, data.MAX_BYTES, RecordError)
    if place != _place_of(place, content):
        raise RecordError(f"{folder / place} has been changed or damaged since the run")
    return content


def _agent(plain: Mapping[str, Any], trust: bool, folder: Path) -> Agent:
    name, path, source = str(plain["agent"]), plain.get("path"), plain.get("source")
    if source is None:
        return registry.listed(name)
    contents = {n: _attached(folder, place) for n, place in plain.get("data_files", {}).items()}
    kept = sources.Source(source, str(path), plain.get("neighbours", {}), None, contents)
    if not trust and (change := _change_in(kept) if path else "this bot has no file"):
        raise CraniumError(
            f"{change}. The manifest holds the code of the bot {name} as it was, but running "
            "that could do anything; read it there, and then rerun with --trust "
            "(in Python, trust=True)"
        )
    if path is not None:
        return registry.agent(f"{path}:{name}", kept)
    apart = isinstance(saved := plain["pickle"], dict)
    parcel = _attached(folder, saved.get("file")) if apart else base64.b64decode(saved)
    agent: Agent = sources.unpacked(parcel)
    return agent


def _change_in(kept: sources.Source) -> str:
    """How a bot's files differ from the manifest's copy of them, if they do."""
    try:
        now = sources.read(kept.path)
    except CraniumError as problem:
        return str(problem)
    helpers = (f"{name}.py" for name in _changed(kept.neighbours, now.neighbours))
    was, tables = kept.data_files, now.data_files
    others = (name for name in {**was, **tables} if was.get(name) != tables.get(name))
    changed = [*[kept.path] * (now.text != kept.text), *helpers, *others]
    return f"there has been a change to {', '.join(changed)} since the run" * bool(changed)
