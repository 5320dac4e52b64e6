"""What a link holds: the game, its settings, who sits where, and the seed."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from typing import Any

from cranium.agents.shelf import find
from cranium.dashboard import typed
from cranium.dashboard.shelf.look import look_of
from cranium.engine import CraniumError, luck
from cranium.engine.errors import shown
from cranium.engine.shelf import Bot, Rules

PERSON, FRIEND = "you", "friend"  # at the device that opened the link, and on one of their own
PEOPLE = PERSON, FRIEND

_LONGEST_NAME = 40

Link = dict[str, str]
Problems = dict[str, str]  # by the name of the box that each is about


@dataclass(frozen=True)
class Choices:
    game: str
    rules: Rules[Any]
    seats: tuple[str, ...]
    seed: int

    @classmethod
    def read(cls, link: Mapping[str, str]) -> tuple["Choices", Problems]:
        """By default, a person meets the usual opponent, with luck of their own."""
        game = link.get("game", "")
        usual = find(game).rules(), (PERSON, *look_of(game).rivals), secrets.randbelow(10**6)
        return cls(game, *usual).changed(link)

    @property
    def link(self) -> Link:
        numbers = asdict(self.rules) | {"seed": self.seed}
        named = {"game": self.game, "seats": ",".join(self.seats)}
        return named | {name: str(int(value)) for name, value in numbers.items()}

    @property
    def bots(self) -> list[Bot | None]:
        return [None if name in PEOPLE else find(self.game).bot(name) for name in self.seats]

    def rematch(self) -> "Choices":
        rules = look_of(self.game).rematch(self.rules)
        return replace(self, rules=rules, seed=(self.seed + 1) % luck.MAX_SEED)

    def changed(self, asked: Mapping[str, str]) -> tuple["Choices", Problems]:
        """With the good values that are `asked` for. A bad one costs only itself."""
        problems = {  # other strange names are left, since mail programs add their own
            meant: f"This link has {shown(name)}; did you mean {meant}?"
            for name in asked.keys() - self.link.keys()
            for meant in get_close_matches(name.lower(), self.link, 1, 0.75)
        }
        names = asked["seats"].split(",") if "seats" in asked else list(self.seats)
        settings = asdict(self.rules) | {"players": len(names)}
        chosen: dict[str, int] = {}
        for name, setting in self.rules.settings().items():
            allowed = self._allowed(chosen, name)
            chosen[name] = min(max(settings[name], allowed[0]), allowed[-1])
            if (text := asked.get(name)) is not None:
                with _noting(problems, name):
                    text = {"true": "1", "false": "0"}.get(text.lower(), text)
                    chosen[name] = typed.whole(setting.label, text, allowed[0], allowed[-1])
        rules, seed = type(self.rules)(**chosen), self.seed
        if len(names) != rules.seats and ("players" not in asked or "players" not in chosen):
            problems["seats"] = f"Seats: expected {rules.seats}, not {len(names)}"
        with _noting(problems, "seed"):
            seed = typed.whole("Seed", asked.get("seed", str(seed)), 0, luck.MAX_SEED)
        return Choices(self.game, rules, self._seated(names, rules, problems), seed), problems

    def form(self) -> dict[str, Any]:
        """What the controls offer, and what they hold now."""
        values = asdict(self.rules)
        settings, earlier = [], dict[str, int]()
        for name, setting in self.rules.settings().items():
            offered = sorted({*self._allowed(earlier, name), values[name]})
            settings.append((name, setting.label, values[name], offered))
            earlier[name] = values[name]
        bots = {bot.name: bot.about for bot in (*find(self.game).bots, *self.bots) if bot}
        return {"link": self.link, "seats": self.seats, "bots": bots, "settings": settings}

    def _allowed(self, earlier: Mapping[str, int], name: str) -> list[int]:
        """A setting's values that go with those before it, as rows must with columns."""
        settings, allowed = self.rules.settings(), []
        least = {other: setting.values[0] for other, setting in settings.items()}
        for value in settings[name].values:
            with suppress(CraniumError):
                type(self.rules)(**{**least, **earlier, name: value})
                allowed.append(value)
        return allowed

    def _seated(self, names: list[str], rules: Rules[Any], problems: Problems) -> tuple[str, ...]:
        entry, look, seats = find(self.game), look_of(self.game), list[str]()
        for seat in range(rules.seats):
            seats.append(look.newcomer([name for name in seats if name not in PEOPLE]))
            if seat >= len(names):
                continue
            name = names[seat].strip().lower()
            try:
                if len(name) > _LONGEST_NAME:
                    raise CraniumError(f"{shown(name)} is too long for a bot's name")
                if name == PERSON and PERSON in seats and look.hides_hands:
                    seats[seat] = FRIEND
                    raise CraniumError("hands are hidden, so a friend needs a device of their own")
                seats[seat] = name if name in PEOPLE else entry.bot(name).name
            except CraniumError as problem:
                problems[f"seat {seat}"] = f"Seat {seat + 1}: {problem}"
        return tuple(seats)


@contextmanager
def _noting(problems: Problems, box: str) -> Iterator[None]:
    try:
        yield
    except CraniumError as problem:
        problems[box] = str(problem)
