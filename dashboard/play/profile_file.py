"""A profile as a file to keep, or to carry to another machine.

It holds no key, so it opens nothing. The rates are not read back: they follow from the games.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, field, structs, to_builtins

from cranium.dashboard.cards import Level
from cranium.dashboard.match import saves
from cranium.dashboard.play.ladder import Ladder
from cranium.dashboard.play.profile import Profile, Tally
from cranium.dashboard.puzzle_record import PuzzleRecord
from cranium.dashboard.storage import new_key
from cranium.dashboard.storage.limits import LIMITS
from cranium.engine import Character, RecordError
from cranium.engine.rules import CLUB, DECKS

FORMAT = "cranium-profile"
VERSION = 2
MAX_BYTES = 10_000_000
MAX_GAMES = 10_000
MAX_DECKS = LIMITS["deck"].per_owner

_AXES = {"decks": list(DECKS), "characters": [character.key for character in Character]}

Count = Annotated[float, Meta(ge=0, le=saves.MAX_EVENTS)]
Row = Annotated[list[Count], Meta(min_length=len(Character), max_length=len(Character))]
Counts = Annotated[list[Row], Meta(min_length=len(DECKS), max_length=len(DECKS))]


class Played(Struct, forbid_unknown_fields=True):
    time: datetime
    right: Counts
    tried: Counts
    overruled: Annotated[int, Meta(ge=0, le=saves.MAX_EVENTS)]
    score: Annotated[int, Meta(ge=0, le=100 * saves.MAX_EVENTS)] = 0
    level: Level = "normal"

    def __post_init__(self) -> None:
        if not 1970 <= self.time.year <= 9000:
            raise ValueError("the year must be from 1970 to 9000")
        # Only a Club race is tried in part, and so can be won more often than it is tried.
        for deck, rows in enumerate(zip(self.right, self.tried, strict=True)):
            for right, tried in zip(*rows, strict=True):
                if right % 1 or (deck != CLUB and (tried % 1 or right > tried)):
                    raise ValueError("counts must be whole, with no more right than tried")


class ProfileFile(Struct):
    name: str
    settings: dict[str, Any]
    decks: list[str]
    characters: list[str]
    games: Annotated[list[Played], Meta(max_length=MAX_GAMES)]
    seen: list[str]
    met: list[str]
    own_decks: Annotated[dict[str, bytes], Meta(max_length=MAX_DECKS)]
    left_out: Annotated[list[str], Meta(max_length=MAX_DECKS)]  # decks for which it had no room
    ladder: Annotated[Ladder, Meta(max_length=100)] = {}
    puzzles: PuzzleRecord = field(default_factory=PuzzleRecord)


def dumps(
    profile: Profile,
    games: Iterable[Tally],
    ladder: Ladder,
    puzzles: PuzzleRecord,
    decks: Mapping[str, bytes],
) -> tuple[str, list[str]]:
    """The file, and the decks left out: the largest, if it would be too large to import."""
    parts = profile.rates(profile.level).transpose(2, 0, 1).round(4).tolist()
    settings = to_builtins(profile.settings)
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "name": settings.pop("name"),
        "settings": settings,
        **_AXES,
        **dict(zip(("rates", "lows", "highs"), parts, strict=True)),
        "games": [structs.asdict(tally) | {"time": _began(tally)} for tally in games],
        "seen": profile.seen,
        "met": profile.met,
        "ladder": to_builtins(ladder),
        "puzzles": to_builtins(puzzles),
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


def loads(content: bytes) -> ProfileFile:
    file = saves.parse(content, ProfileFile, FORMAT, VERSION, "an exported profile", MAX_BYTES)
    for axis, order in _AXES.items():
        if getattr(file, axis) != order:
            raise RecordError(f"{axis}: expected {', '.join(order)}, in that order")
    return file


def merge(profile: Profile, games: dict[str, Tally], file: ProfileFile) -> int:
    """Add to a profile and its `games`, taking nothing away. Gives the number of new games."""
    (carried := Profile(key="")).change({"name": file.name} | file.settings)
    here, usual, there = (to_builtins(one.settings) for one in (profile, Profile(key=""), carried))
    options = _unless_changed(here["options"], usual["options"], there["options"])
    profile.change(_unless_changed(here, usual, there) | {"options": options})
    # A game that is here already counts once, as far as it was played.
    records, before = {_began(tally): record for record, tally in games.items()}, len(games)
    prefix = new_key()[:24]  # keys that are neighbours are far quicker to store
    for number, game in enumerate(file.games):
        tally = Tally(game.time.timestamp(), *structs.astuple(game)[1:])
        if record := records and records.get(_began(tally)):
            games[record] = max(games[record], tally, key=_length)
        else:
            games[f"{prefix}{number:08x}"] = tally
    if len(games) > MAX_GAMES:
        raise RecordError(f"games: past the limit of {MAX_GAMES:,} for an imported profile")
    profile.tallies = dict(sorted(games.items(), key=lambda game: game[1].time))
    profile.add_up()
    return len(games) - before


def _unless_changed(
    here: Mapping[str, Any], usual: Mapping[str, Any], carried: Mapping[str, Any]
) -> dict[str, Any]:
    return {key: carried[key] if value == usual[key] else value for key, value in here.items()}


def _text(saved: Mapping[str, Any]) -> str:
    return json.dumps(saved, ensure_ascii=False)


def _began(tally: Tally) -> str:
    return datetime.fromtimestamp(tally.time, UTC).isoformat()


def _length(tally: Tally) -> float:
    return sum(map(sum, tally.tried))
