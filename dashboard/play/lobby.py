"""Before a game: the opponents, the player's settings and their record."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from cranium.agents import solve
from cranium.dashboard.components.query import link, scenario_query
from cranium.dashboard.match.opponents import OPPONENTS, introduce, opponent
from cranium.dashboard.play.profile import Profile, Tally
from cranium.engine import Board, CraniumError, Scenario, Team, checks
from cranium.engine.errors import shown
from cranium.engine.estimate import proportion
from cranium.engine.rules import CLUB, MAX_TEAMS

SHORT_BOARD = Board(16, (5, 11))
SHOWN_GAMES = 12

_SETTINGS = ("name", "opponents", "short", "deck", "options")


def change(profile: Profile, given: Any) -> None:
    """Take the settings that the lobby sends, or refuse them if no game could have them."""
    chosen = checks.table("settings", given, _SETTINGS, error=CraniumError)
    profile.name = Team(chosen.get("name", profile.name)).name
    profile.options = profile.options.changed(chosen.get("options", {}))
    bots = checks.listed("opponents", chosen.get("opponents", profile.opponents), CraniumError)
    if not 1 <= len(bots) < MAX_TEAMS:
        raise CraniumError(f"opponents: choose 1 to {MAX_TEAMS - 1}, not {len(bots)}")
    profile.opponents = list(bots)
    for key, kind in (("short", bool), ("deck", str)):
        if not isinstance(value := chosen.get(key, getattr(profile, key)), kind):
            raise CraniumError(f"{key}: cannot be {shown(value)}")
        setattr(profile, key, value)
    scenario(profile)


def settings(profile: Profile) -> dict[str, Any]:
    """As `change` takes them."""
    return {key: getattr(profile, key) for key in _SETTINGS} | {"options": asdict(profile.options)}


def scenario(profile: Profile) -> Scenario:
    you = profile.team
    bots = (opponent(key).team(you) for key in profile.opponents)
    return Scenario([you, *bots], SHORT_BOARD if profile.short else Board())


def describe(profile: Profile) -> dict[str, Any]:
    you, game = profile.team, scenario(profile)
    tallies = list(profile.tallies.values())
    return {
        "settings": settings(profile),
        "spaces": [Board().spaces, SHORT_BOARD.spaces],
        "bots": [
            introduce(key, you) | {"chance": _duel(Team("You", *game.rates[0]), key, game.board)}
            for key in OPPONENTS
        ],
        "rates": profile.rates.round(3).tolist(),
        "history": list(map(_results, tallies[-SHOWN_GAMES:])),
        "answered": int(sum(np.sum(tally.tried[:CLUB]) for tally in tallies)),
        "overruled": sum(tally.overruled for tally in tallies),
        "lab": link("/lab", scenario_query(game)),
    }


@lru_cache(maxsize=256)
def _duel(you: Team, key: str, board: Board) -> float:
    """What makes a level honest: the player's chance against this bot alone, both greedy."""
    return solve(Scenario([you, OPPONENTS[key].team(you)], board), threads=1).win_probability[0]


def _results(tally: Tally) -> dict[str, Any]:
    """One game's main and Rally activities, by character."""
    right, tried = (np.sum(counts[:CLUB], axis=0).tolist() for counts in (tally.right, tally.tried))
    rates = [proportion(r / n, n) if n else None for r, n in zip(right, tried, strict=True)]
    return {"time": tally.time, "right": right, "tried": tried, "rates": rates}
