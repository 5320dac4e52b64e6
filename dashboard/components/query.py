"""A scenario in a page's address: a preset by its name, any other packed whole."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlencode

from cranium.engine import Scenario, ScenarioError, presets
from cranium.engine.errors import nearest, shown
from cranium.engine.io import files

MAX_PACKED = 4000  # characters; the largest scenario needs fewer than half
_MAX_UNPACKED = 20_000
_VERSION = "1."


def scenario_query(scenario: Scenario) -> dict[str, str]:
    """The parameters with which `/watch` and `/lab` open `scenario`."""
    if name := preset_of(scenario):
        return {"scenario": name}
    plain = json.dumps(scenario.to_dict(), separators=(",", ":"), ensure_ascii=False)
    return {
        "packed": _VERSION + urlsafe_b64encode(zlib.compress(plain.encode())).decode().strip("=")
    }


def link(path: str, query: Mapping[str, str]) -> str:
    """For example `link("/lab", scenario_query(scenario))`."""
    return f".{path}?{urlencode(query, safe=',')}"


def scenario_in(query: Mapping[str, str]) -> Scenario | None:
    """The scenario that an address asks for, if any. An address can never name a file."""
    if "packed" in query:
        return _unpack(query["packed"])
    if (name := query.get("scenario")) is None:
        return None
    if name not in presets():
        hint = nearest(name, presets())
        raise ScenarioError(f"scenario: no preset is named {shown(name)}; {hint}")
    return Scenario.load(name)


def preset_of(scenario: Scenario) -> str | None:
    return _preset_names().get(scenario)


@cache
def _preset_names() -> dict[Scenario, str]:
    return {Scenario.load(name): name for name in presets()}


def _unpack(packed: str) -> Scenario:
    if len(packed) > MAX_PACKED:
        raise ScenarioError(f"packed: longer than the limit of {MAX_PACKED:,} characters")
    if not packed.startswith(_VERSION):
        raise ScenarioError("packed: this link was not made by this version of Cranium Lab")
    damaged = ScenarioError("packed: the scenario in this link is cut short or damaged")
    unzip = zlib.decompressobj()
    try:
        zipped = urlsafe_b64decode(packed.removeprefix(_VERSION) + "==")
        plain = unzip.decompress(zipped, _MAX_UNPACKED)
    except (ValueError, zlib.error):
        raise damaged from None
    if not unzip.eof:
        raise damaged
    return Scenario.from_dict(files.parse(plain, json.loads, "JSON", _MAX_UNPACKED, ScenarioError))
