"""The bots that people play against. Their rates are all that differs: each chooses as `bayes`."""

from typing import Any, NamedTuple

from cranium.engine import CraniumError, Team
from cranium.engine.errors import nearest, shown
from cranium.engine.parts import MAX_NAME
from cranium.engine.rules import DECKS

AGENT = "bayes"


class Opponent(NamedTuple):
    name: str
    level: str
    about: str
    main: tuple[float, float, float, float] | None  # by character; None mirrors the player

    def team(self, player: Team) -> Team:
        """A Rally's three activities share one clock, and a race flusters, so those are harder."""
        if self.main is None:
            return Team(self.name, player.main, player.rally, player.club)
        main, rally, club = ([round(r * share, 2) for r in self.main] for share in (1, 0.88, 0.75))
        return Team(self.name, main, rally, club)


OPPONENTS = {
    "dormice": Opponent("Dormice", "Easy", "Half asleep", (0.5, 0.46, 0.54, 0.44)),
    "doodlebugs": Opponent("Doodlebugs", "Medium", "Born to draw", (0.85, 0.4, 0.6, 0.45)),
    "boffins": Opponent("Boffins", "Medium", "Know every fact", (0.45, 0.88, 0.42, 0.62)),
    "divas": Opponent("Divas", "Medium", "Never off stage", (0.6, 0.42, 0.85, 0.45)),
    "bookworms": Opponent("Bookworms", "Medium", "Never lost for words", (0.45, 0.62, 0.42, 0.88)),
    "polymaths": Opponent("Polymaths", "Hard", "No weak spot", (0.76, 0.82, 0.75, 0.8)),
    "copycats": Opponent("Copycats", "Your match", "Have your own rates", None),
}


def opponent(key: Any) -> Opponent:
    if not isinstance(key, str) or key not in OPPONENTS:
        raise CraniumError(f"bots: no bot is named {shown(key)}; {nearest(key, OPPONENTS)}")
    return OPPONENTS[key]


def introduce(key: str, player: Team) -> dict[str, Any]:
    """What is on show about a bot: all of it."""
    bot = OPPONENTS[key]
    rates = {deck: list(getattr(bot.team(player), deck)) for deck in DECKS}
    return {"key": key, "name": bot.name, "level": bot.level, "about": bot.about, "rates": rates}


def team_name(typed: str) -> str:
    """A name for people."""
    try:
        return Team(typed).name
    except CraniumError:
        raise CraniumError(f"a team needs a name of 1 to {MAX_NAME} letters") from None
