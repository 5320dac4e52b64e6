"""What a visitor has chosen: the game, its settings, who sits where, and the seed."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from cranium.agents.shelf import find
from cranium.dashboard import typed
from cranium.dashboard.shelf.look import look_of
from cranium.engine import CraniumError, luck
from cranium.engine.errors import shown
from cranium.engine.shelf import Bot, Rules

PERSON = "you"

_LONGEST_NAME = 40


@dataclass(frozen=True)
class Setup:
    game: str
    rules: Rules[Any]
    bots: tuple[Bot | None, ...]
    seed: int

    @classmethod
    def of(cls, game: str) -> "Setup":
        """A person against the usual opponent, with luck of its own."""
        entry = find(game)
        bots = (None, entry.bot(look_of(game).opponent))
        return cls(game, entry.rules(), bots, secrets.randbelow(10**6))

    @property
    def seats(self) -> list[str]:
        return [bot.name if bot else PERSON for bot in self.bots]

    @property
    def names(self) -> list[str]:
        """As they are spoken of: numbered only where two would be the same."""
        seats = self.seats
        return [
            name.capitalize()
            if seats.count(name) == 1
            else f"{'Player' if name == PERSON else name.capitalize()} {seat + 1}"
            for seat, name in enumerate(seats)
        ]

    @property
    def query(self) -> dict[str, str]:
        numbers = asdict(self.rules) | {"seed": self.seed}
        return {"game": self.game, "seats": ",".join(self.seats)} | {
            name: str(int(value)) for name, value in numbers.items()
        }

    def changed(self, query: Mapping[str, Any]) -> "Setup":
        """With the values of `query`, as in the address. Extra seats copy the last bot."""
        entry, look = find(self.game), look_of(self.game)
        seats = str(query["seats"]).split(",") if "seats" in query else self.seats
        settings = asdict(self.rules)
        if "players" in settings:
            settings["players"] = len(seats)
        settings |= {name: _number(name, query[name]) for name in settings if name in query}
        rules = entry.rules(**settings)
        if "players" in settings:
            extra = next((name for name in reversed(seats) if name != PERSON), look.opponent)
            seats = [*seats, *[extra] * rules.seats][: rules.seats]
        if len(seats) != rules.seats:
            raise CraniumError(f"seats: expected {rules.seats}, not {len(seats)}")
        if seats.count(PERSON) > look.most_people:
            raise CraniumError(f"seats: {entry.title} has room for one person at a screen")
        if len(longest := max(seats, key=len)) > _LONGEST_NAME:
            raise CraniumError(f"seats: {shown(longest)} is too long for a bot's name")
        bots = tuple(None if name == PERSON else entry.bot(name) for name in seats)
        seed = typed.whole("seed", str(query.get("seed", self.seed)), 0, luck.MAX_SEED)
        return Setup(self.game, rules, bots, seed)

    def asked(self, query: Mapping[str, str]) -> tuple["Setup", list[str]]:
        """With the good values of an address, and a message for each bad one."""
        known = {key: query[key] for key in self.query if key in query}
        with suppress(CraniumError):  # some settings are legal only together
            return self.changed(known), []
        setup, problems = self, list[str]()
        for key, text in known.items():
            with typed.noting(problems):
                setup = setup.changed({key: text})
        return setup, problems

    def form(self) -> dict[str, Any]:
        """What the controls offer, and what they hold now."""
        look = look_of(self.game)
        bots = {bot.name: bot.about for bot in (*find(self.game).bots, *self.bots) if bot}
        return {
            "seats": self.seats,
            "bots": bots,
            "opponent": look.opponent,
            "mostPeople": look.most_people,
            "runsByItself": look.runs_by_itself,
            "takesBack": look.takes_back,
            "settings": [
                {
                    "name": name,
                    "label": setting.label,
                    "value": getattr(self.rules, name),
                    "values": sorted({*setting.values, getattr(self.rules, name)}),
                }
                for name, setting in self.rules.settings().items()
            ],
        }


def _number(name: str, text: Any) -> int:
    try:
        return int({"true": 1, "false": 0}.get(str(text).lower(), str(text)))
    except ValueError:
        raise CraniumError(f"{name}: expected a whole number, not {shown(text)}") from None
