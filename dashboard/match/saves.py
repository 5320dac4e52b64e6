"""A match as a file to carry to another machine.

The file holds what has happened, and no seed: that would tell what is still to come. So an imported
game goes on with new luck, and a card that was in play is dealt afresh.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from cranium.dashboard.match.match import Match, new_seed
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.seating import MAX_TURNS
from cranium.engine import Game, RecordError, checks, files
from cranium.engine.errors import shown

FORMAT = "cranium-match"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_EVENTS = 5 * MAX_TURNS  # the most that a turn has
RATES = 0.01, 0.99  # beyond these, a game and its odds could take for ever

_KEYS = ("format", "version", "page", "bots", "options", "notes", "details", "game")


class Saved(NamedTuple):
    game: Game
    bots: list[str | None]
    options: Options
    notes: dict[str, list[str]]
    details: Any  # the page's own


def dumps(match: Match, details: Mapping[str, Any]) -> str:
    game = json.loads(match.game.to_json()) | {"seed": 0}
    values = FORMAT, VERSION, match.KIND, match.bots, asdict(match.options), match.notes, details
    return json.dumps(dict(zip(_KEYS, (*values, game), strict=True)), ensure_ascii=False, indent=1)


def parse(content: bytes, form: str, version: int, what: str, limit: int) -> dict[str, Any]:
    """An exported file that says it is of this form, in this version."""
    saved = files.parse(content, json.loads, "JSON", limit, RecordError)
    if not isinstance(saved, dict) or saved.get("format") != form:
        raise RecordError(f'not {what}: it lacks "format": "{form}"')
    if (found := saved.get("version")) != version:
        raise RecordError(f"version: this release reads version {version}, not {shown(found)}")
    return saved


def loads(content: bytes, page: str) -> Saved:
    saved = parse(content, FORMAT, VERSION, f"a game exported from /{page}", MAX_BYTES)
    checks.table("saved game", saved, _KEYS, _KEYS, RecordError)
    if saved["page"] != page:
        raise RecordError(f"page: this game is for the page {shown(saved['page'])}, not {page!r}")
    game = _game(saved["game"])
    bots = list(checks.listed("bots", saved["bots"], RecordError))
    if len(bots) != len(game.scenario.teams) or None not in bots:
        raise RecordError("bots: needs an entry for each team, and null for at least one")
    for key in bots:
        if key is not None:
            opponent(key)
    options = Options().changed(saved["options"])
    return Saved(game, bots, options, _notes(saved["notes"]), saved["details"])


def _game(record: Any) -> Game:
    if not isinstance(record, dict):
        raise RecordError(f"game: expected a table, not {shown(record)}")
    if len(checks.listed("game.events", record.get("events"), RecordError)) > MAX_EVENTS:
        raise RecordError(f"game.events: past the limit of {MAX_EVENTS:,}")
    game = Game.from_json(json.dumps(record | {"seed": new_seed()}))
    for rate in (game.scenario.rates.min(), game.scenario.rates.max()):
        checks.number("game: a team's rate", float(rate), *RATES, RecordError)
    return game


def _notes(notes: Any) -> dict[str, list[str]]:
    if not isinstance(notes, dict) or not all(
        re.fullmatch("[0-9]{1,6}", turn)
        and isinstance(lines, list)
        and all(isinstance(x, str) for x in lines)
        for turn, lines in notes.items()
    ):
        raise RecordError("notes: expected lists of text by the number of their turn")
    return notes
