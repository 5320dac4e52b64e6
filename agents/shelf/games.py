"""The shelf. A game `some-name` is the `GAME` of `some_name.py` here."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from threading import Event

from cranium.agents.shelf.game import BotsLike, ShelfGame, Solution
from cranium.engine import checks, jit, luck
from cranium.engine.errors import CraniumError, UnsolvableError, nearest, shown

GAMES = (
    "tic-tac-toe",
    "connect-o-round",
    "bingo-bunch",
    "super-jacks",
    "matching-madness",
    "cranium-dice",
    "wacky-words",
    "tune-twister",
    "crystal-clans",
)


def find(name: str) -> ShelfGame:
    if name not in GAMES:
        raise CraniumError(f"no game {shown(name)} on the shelf; {nearest(name, GAMES)}")
    game: ShelfGame = import_module(f"{__package__}.{name.replace('-', '_')}").GAME
    return game


def solve(
    game: str,
    agents: BotsLike = (),
    *,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
    cancel: Event | None = None,
    **settings: int,
) -> Solution:
    """What is known exactly about a game, or with `agents`, their odds against each other.

    `seed` picks the deal, where the answer depends on it.
    """
    entry = find(game)
    clock = jit.stopwatch()
    rules, bots = entry.set_up(agents, settings)
    seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
    if agents and not entry.owns(bots):
        raise UnsolvableError("only the game's own bots can be solved")
    if agents:
        return replace(entry.match_up(rules, bots), seconds=clock())
    return replace(entry.solve(rules, seed, progress, cancel), seconds=clock())
