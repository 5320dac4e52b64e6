"""A game's turns and odds as plain data, for any page to draw."""

from collections.abc import Sequence
from typing import Any

from cranium.agents import Estimate
from cranium.engine import Game, Position, Scenario, Turn, rules
from cranium.engine.drawing.narration import describe_turn
from cranium.engine.rules import CENTRAL, ORDINARY, PLANET

_KINDS = {ORDINARY: "Card", PLANET: "Turbo Rally", CENTRAL: "Finale"}


def kind(ground: int, club: bool) -> str:
    return "Club card" if club else _KINDS[ground]


def told(scenario: Scenario, turn: Turn) -> dict[str, Any]:
    """A turn that has ended. A Finale has no spin, and a Club card no marks."""
    spin = {"character": None if turn.wild else int(turn.character), "lights": turn.lights}
    activities = 0 if turn.club else rules.activities(turn.ground)
    return {
        "number": turn.number,
        "team": turn.team,
        "kind": kind(turn.ground, turn.club),
        "spin": None if turn.ground == CENTRAL else spin,
        "character": int(turn.character),
        "marks": [activity < turn.right for activity in range(activities)],
        "shouter": turn.winner,
        "before": list(turn.before.places),
        "after": list(turn.after.places),
        "words": describe_turn(scenario, turn),
    }


def positions(game: Game, turns: Sequence[Turn]) -> list[Position]:
    """Where the game starts, and where each of these turns leaves it."""
    return [game.states[0].position, *(turn.after for turn in turns)]


def odds_graph(rows: Sequence[Sequence[Estimate]], exact: bool) -> dict[str, Any]:
    """Each team's chance at each position, as `graph.js` draws it."""
    chances, lows, highs = (
        [[round(chance[part], 6) for chance in row] for row in rows] for part in range(3)
    )
    if exact:
        return {"label": "Exact", "chances": chances}
    return {"label": "Estimate", "chances": chances, "lows": lows, "highs": highs}
