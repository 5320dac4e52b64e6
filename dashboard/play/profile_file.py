"""A profile as a file to keep, or to carry to another machine.

It holds no key, so it opens nothing. The rates are not read back: they follow from the games.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np

from cranium.dashboard.cards import Box
from cranium.dashboard.match import saves
from cranium.dashboard.play import lobby
from cranium.dashboard.play.decks import MAX_DECKS
from cranium.dashboard.play.profile import Profile, Tally
from cranium.dashboard.storage import new_key
from cranium.engine import Character, RecordError, checks
from cranium.engine.chance import Floats
from cranium.engine.errors import shown
from cranium.engine.rules import CLUB, DECKS

FORMAT = "cranium-profile"
VERSION = 2
MAX_BYTES = 10_000_000
MAX_GAMES = 10_000

_AXES = {"decks": list(DECKS), "characters": [character.key for character in Character]}
_GAME = ("time", "right", "tried", "overruled")
_MOST = saves.MAX_EVENTS  # of anything in one game
_YEARS = 1970, 9000


class Carried(NamedTuple):
    """What a file brings."""

    settings: Mapping[str, Any]
    tallies: list[Tally]
    seen: list[str]
    met: list[str]
    decks: dict[str, bytes]
    left_out: list[str]  # the decks for which it had no room


def dumps(profile: Profile, decks: Mapping[str, bytes]) -> tuple[str, list[str]]:
    """The file, and the decks left out: the largest, if it would be too large to import."""
    parts = profile.rates.transpose(2, 0, 1).round(4).tolist()
    settings = lobby.settings(profile)
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "name": settings.pop("name"),
        "settings": settings,
        **_AXES,
        **dict(zip(("rates", "lows", "highs"), parts, strict=True)),
        "games": [asdict(tally) | {"time": _began(tally)} for tally in profile.tallies.values()],
        "seen": profile.seen,
        "met": profile.met,
    }
    room = MAX_BYTES - len(_text(saved | {"own_decks": {}, "left_out": list(decks)}).encode())
    own, left_out = {}, []
    for name in sorted(decks, key=lambda name: len(decks[name])):
        file = b64encode(decks[name]).decode()
        if (room := room - len(file) - len('"": ')) >= 0:
            own[name] = file
        else:
            left_out.append(name)
    return _text(saved | {"own_decks": own, "left_out": left_out}), left_out


def loads(content: bytes) -> Carried:
    saved = saves.parse(content, FORMAT, VERSION, "an exported profile", MAX_BYTES)
    for axis, order in _AXES.items():
        if saved.get(axis) != order:
            raise RecordError(f"{axis}: expected {', '.join(order)}, in that order")
    games = checks.listed("games", saved.get("games"), RecordError)
    _check_length(len(games))
    usual = lobby.settings(Profile())
    settings = checks.table("settings", saved.get("settings"), usual, error=RecordError)
    lobby.change(checked := Profile(), {"name": saved.get("name"), **settings})
    return Carried(
        lobby.settings(checked),
        [_tally(f"game {number}", game) for number, game in enumerate(games, 1)],
        _texts(saved, "seen"),
        _texts(saved, "met"),
        _decks(saved.get("own_decks")),
        _texts(saved, "left_out")[:MAX_DECKS],
    )


def merge(profile: Profile, carried: Carried, box: Box) -> None:
    """Add to what is here, and take nothing away. `box` has the carried decks already."""
    usual = lobby.settings(Profile())
    here = lobby.settings(profile)
    options = _unless_changed(here["options"], usual["options"], carried.settings["options"])
    lobby.change(profile, _unless_changed(here, usual, carried.settings) | {"options": options})
    # A game that is here already counts once, as far as it was played.
    records = {_began(tally): record for record, tally in profile.tallies.items()}
    for tally in carried.tallies:
        record = records.get(_began(tally), new_key())
        profile.tallies[record] = max(profile.tallies.get(record, tally), tally, key=_length)
    _check_length(len(profile.tallies))
    profile.tallies = dict(sorted(profile.tallies.items(), key=lambda item: item[1].time))
    profile.recall(carried.seen, carried.met, box)


def _unless_changed(
    here: Mapping[str, Any], usual: Mapping[str, Any], carried: Mapping[str, Any]
) -> dict[str, Any]:
    return {key: carried[key] if value == usual[key] else value for key, value in here.items()}


def _text(saved: Mapping[str, Any]) -> str:
    return json.dumps(saved, ensure_ascii=False)


def _check_length(games: int) -> None:
    if games > MAX_GAMES:
        raise RecordError(f"games: past the limit of {MAX_GAMES:,} for an imported profile")


def _texts(saved: Mapping[str, Any], field: str) -> list[str]:
    texts = list(checks.listed(field, saved.get(field), RecordError))
    if not all(isinstance(text, str) for text in texts):
        raise RecordError(f"{field}: expected a list of text")
    return texts


def _decks(given: Any) -> dict[str, bytes]:
    if not isinstance(given, dict) or len(given) > MAX_DECKS:
        raise RecordError(f"own_decks: expected a table of up to {MAX_DECKS} decks")
    try:
        return {name: b64decode(file, validate=True) for name, file in given.items()}
    except (TypeError, ValueError):
        raise RecordError("own_decks: a deck is damaged; export the profile again") from None


def _began(tally: Tally) -> str:
    return datetime.fromtimestamp(tally.time, UTC).isoformat()


def _length(tally: Tally) -> float:
    return sum(map(sum, tally.tried))


def _tally(field: str, given: Any) -> Tally:
    game = checks.table(field, given, _GAME, _GAME, RecordError)
    try:
        began = datetime.fromisoformat(game["time"])
    except (TypeError, ValueError):
        raise RecordError(f"{field}: expected a date and time, not {shown(game['time'])}") from None
    checks.whole(f"{field}: the year", began.year, *_YEARS, RecordError)
    right, tried = (_counts(f"{field}: {key}", game[key]) for key in ("right", "tried"))
    # Only a Club race is tried in part, and so can be won more often than it is tried.
    if (right % 1).any() or (tried[:CLUB] % 1).any() or (right > tried)[:CLUB].any():
        raise RecordError(f"{field}: counts must be whole, with no more right than tried")
    overruled = checks.whole(f"{field}: overruled", game["overruled"], 0, _MOST)
    return Tally(began.timestamp(), right.tolist(), tried.tolist(), overruled)


def _counts(field: str, given: Any) -> Floats:
    rows = [checks.listed(field, row) for row in checks.listed(field, given)]
    if list(map(len, rows)) != [len(Character)] * len(DECKS):
        raise RecordError(f"{field}: expected a count for each deck and character")
    return np.array([[checks.number(field, count, 0, _MOST) for count in row] for row in rows])
