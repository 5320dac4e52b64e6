"""The saved-game file: versioned JSON that holds a scenario and its events, one to a line."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from cranium.engine import checks, luck
from cranium.engine.errors import RecordError, ScenarioError, shown
from cranium.engine.events import Answer, Card, Choice, Event, Shout, Spin
from cranium.engine.io import files
from cranium.engine.rules import OPTIONS, Character, Position
from cranium.engine.scenario import Scenario

FORMAT = "cranium-game"
VERSION = 1
MAX_BYTES = 20_000_000  # a game that runs to the turn limit takes up to 11 MB

_KEYS = ("format", "version", "scenario", "seed", "number", "start", "events")
_FACES = {"wild": None} | {character.key: character for character in Character}
_OPTIONS = {option.key: option for option in OPTIONS}


class Record(NamedTuple):
    scenario: Scenario
    seed: int
    number: int
    start: Position
    events: Sequence[Event]


def dumps(record: Record) -> str:
    head = (FORMAT, VERSION, record.scenario.to_dict(), *record[1:3], record.start._asdict())
    lines = [
        f'"{key}": {json.dumps(value, ensure_ascii=False)},'
        for key, value in zip(_KEYS, head, strict=False)
    ]
    events = ",\n".join(json.dumps(plain(event)) for event in record.events)
    return "\n".join(["{", *lines, '"events": [', events, "]}\n"])


def loads(content: str | bytes) -> Record:
    saved = files.parse(content, json.loads, "JSON", MAX_BYTES, RecordError)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RecordError(f'not a saved game: it lacks "format": "{FORMAT}"')
    if saved.get("version") != VERSION:
        raise RecordError(
            f"version: this release reads saved games of version {VERSION}, "
            f"not {shown(saved.get('version'))}"
        )
    try:
        checks.table("saved game", saved, _KEYS, required=_KEYS)
        scenario = Scenario.from_dict(saved["scenario"])
        start = checks.table("start", saved["start"], Position._fields, Position._fields)
        events = checks.listed("events", saved["events"])
        return Record(
            scenario,
            checks.whole("seed", saved["seed"], 0, luck.MAX_SEED),
            checks.whole("number", saved["number"], 0, luck.MAX_SEED),
            scenario.check_position(Position(**start)),
            [_event(count, event) for count, event in enumerate(events, 1)],
        )
    except ScenarioError as problem:
        raise RecordError(str(problem)) from None


def plain(event: Event) -> dict[str, Any]:
    match event:
        case Spin(character, lights):
            return {"spin": "wild" if character is None else character.key, "lights": lights}
        case Choice(option):
            return {"choice": option.key}
        case Card(club):
            return {"club": club}
        case Answer(right):
            return {"right": right}
        case Shout(winner):
            return {"shout": winner}


def _event(count: int, given: Any) -> Event:
    match given:
        case {"spin": str(face), "lights": int(lights), **rest} if face in _FACES and not rest:
            return Spin(_FACES[face], lights)
        case {"choice": str(option), **rest} if option in _OPTIONS and not rest:
            return Choice(_OPTIONS[option])
        case {"club": bool(club), **rest} if not rest:
            return Card(club)
        case {"right": int(right), **rest} if not rest:
            return Answer(right)
        case {"shout": int() | None as winner, **rest} if not rest:
            return Shout(winner)
    raise RecordError(f"event {count} is not a spin, choice, card, answer or shout: {shown(given)}")
