"""What takes some working out, and so follows a scene rather than hold it up."""

from collections.abc import Sequence
from threading import Event
from typing import Any

from cranium.agents import Bot
from cranium.agents.review import BATCH_GAMES, BATCHES, Odds
from cranium.dashboard.turns import odds_graph
from cranium.engine import CancelledError, Position

ESTIMATED = f"Estimated from {BATCHES * BATCH_GAMES:,} games a position, with 95% intervals."


def graph(odds: Odds, path: Sequence[Position], note: str, cancel: Event) -> dict[str, Any]:
    """As `graph.js` draws it."""
    rows = []
    for position in path:
        if cancel.is_set():
            raise CancelledError
        rows.append(odds.chances(position))
    return odds_graph(rows, odds.exact) | {"note": note if odds.exact else f"{note} {ESTIMATED}"}


def beliefs(witness: Bot | None) -> Any:
    """`[team][deck][character]`: an estimate and its interval."""
    believed = witness.beliefs() if witness else None
    return None if believed is None else believed.round(3).tolist()
