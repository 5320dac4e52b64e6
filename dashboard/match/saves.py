"""A game as a file to carry to another machine.

The file holds what has happened, and no seed: that would tell what is still to come. So an imported
game goes on with new luck, and a card that was in play is dealt afresh.
"""

import json
import secrets
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from msgspec import Meta, Struct, to_builtins
from msgspec.json import decode

from cranium.dashboard.match.history import MAX_TURNS, Notes
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.match.options import Options
from cranium.dashboard.storage import checked
from cranium.engine import Game, RecordError, checks, luck
from cranium.engine.errors import shown
from cranium.engine.io import files
from cranium.engine.rules import CLUB

FORMAT = "cranium-match"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_EVENTS = 5 * MAX_TURNS  # the most that a turn has
RATES = 0.01, 0.99  # beyond these, a game and its odds could take for ever
CLUB_RATES = 0.01, 0.99999  # the top one answers a race in five seconds, on average

T = TypeVar("T")


class Saved(NamedTuple):
    game: Game
    bots: list[str | None]
    options: Options
    notes: Notes
    details: Any  # the page's own


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    page: str
    bots: list[str | None]
    options: Options
    notes: dict[Annotated[int, Meta(ge=0)], list[str]]
    details: Any
    game: dict[str, Any]


def dumps(saved: Saved, page: str) -> str:
    file = _File(FORMAT, VERSION, page, *saved[1:], json.loads(saved.game.to_json()) | {"seed": 0})
    return json.dumps(to_builtins(file), ensure_ascii=False, indent=1)


def parse(content: bytes, shape: type[T], form: str, version: int, what: str, limit: int) -> T:
    """An exported file that says it is of this form and version."""
    saved = files.parse(content, decode, "JSON", limit, RecordError)
    if not isinstance(saved, dict) or saved.get("format") != form:
        raise RecordError(f'not {what}: it lacks "format": "{form}"')
    if (found := saved.get("version")) != version:
        raise RecordError(f"version: this release reads version {version}, not {shown(found)}")
    return checked("the file", saved, shape)


def loads(content: bytes, page: str) -> Saved:
    file = parse(content, _File, FORMAT, VERSION, f"a game exported from /{page}", MAX_BYTES)
    if file.page != page:
        raise RecordError(f"page: this game is for the page {shown(file.page)}, not {page!r}")
    if len(checks.listed("game.events", file.game.get("events"), RecordError)) > MAX_EVENTS:
        raise RecordError(f"game.events: past the limit of {MAX_EVENTS:,}")
    game = Game.from_json(json.dumps(file.game | {"seed": secrets.randbelow(luck.MAX_SEED)}))
    for (_, deck, _), rate in np.ndenumerate(game.scenario.rates):
        limits = CLUB_RATES if deck == CLUB else RATES
        checks.number("game: a team's rate", float(rate), *limits, RecordError)
    if len(file.bots) != len(game.scenario.teams) or None not in file.bots:
        raise RecordError("bots: needs an entry for each team, and null for at least one")
    for key in file.bots:
        if key is not None:
            opponent(key)
    return Saved(game, file.bots, file.options, file.notes, file.details)
