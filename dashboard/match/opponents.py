"""The bots that people play against: ours, and any guests that the server was started with."""

import tomllib
from collections.abc import Sequence
from typing import Any, NamedTuple

from cranium.agents import AGENTS
from cranium.dashboard.components.assets import read
from cranium.engine import CraniumError, Team
from cranium.engine.errors import nearest, shown
from cranium.engine.parts import MAX_NAME
from cranium.engine.rules import DECKS

GUEST = "guest "  # begins a guest's key, and the name of its agent follows


class Opponent(NamedTuple):
    name: str
    level: str
    about: str
    voice: dict[str, Any]
    main: Sequence[float] | None = None  # by character; None mirrors the player
    agent: str = ""  # a guest's. Ours all choose as `bayes`

    def team(self, player: Team) -> Team:
        """A Rally's three activities share one clock, and a race flusters, so those are harder."""
        if self.main is None:
            return Team(self.name, player.main, player.rally, player.club)
        main, rally, club = ([round(r * share, 2) for r in self.main] for share in (1, 0.88, 0.75))
        return Team(self.name, main, rally, club)


OPPONENTS = {k: Opponent(**it) for k, it in tomllib.loads(read("match/opponents.toml")).items()}
_GUEST = OPPONENTS.pop("guest")


def guests() -> list[str]:
    """The keys of the bots that `serve --bot` or `enlist` has added."""
    return [GUEST + name for name, agent in AGENTS.items() if agent.source is not None]


def opponent(key: Any) -> Opponent:
    """A guest is known even when the server lacks it, so that its games and records still open."""
    if isinstance(key, str) and key.startswith(GUEST):
        name = key.removeprefix(GUEST)
        return _GUEST._replace(name=team_name(name[:MAX_NAME]), agent=name)
    if not isinstance(key, str) or key not in OPPONENTS:
        raise CraniumError(f"bots: no bot is named {shown(key)}; {nearest(key, OPPONENTS)}")
    return OPPONENTS[key]


def introduce(key: str, player: Team) -> dict[str, Any]:
    """What is on show about a bot: all of it."""
    bot = opponent(key)
    rates = {deck: list(getattr(bot.team(player), deck)) for deck in DECKS}
    return {"key": key, "name": bot.name, "level": bot.level, "about": bot.about, "rates": rates}


def team_name(typed: str) -> str:
    """A name for people."""
    try:
        return Team(typed).name
    except CraniumError:
        raise CraniumError(f"a team needs a name of 1 to {MAX_NAME} letters") from None
