"""Before a table game: who is at the table, and which cards they use."""

import json
import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from cranium.dashboard import jobs, typed
from cranium.dashboard.cards import Level, our_box
from cranium.dashboard.match import saves
from cranium.dashboard.match.lobby import COMMON, GameLobby, Import
from cranium.dashboard.match.opponents import OPPONENTS, introduce, opponent, team_name
from cranium.dashboard.match.options import Options
from cranium.dashboard.rooms import Action, BoxError, Message, Parts, Visitor, in_box
from cranium.dashboard.storage import Documents, checked
from cranium.dashboard.table.family import Family
from cranium.dashboard.table.table import Table
from cranium.engine import Board, HouseRules, Population, Scenario, Team, Timer, checks
from cranium.engine.errors import shown
from cranium.engine.parts import RULEBOOK
from cranium.engine.rules import MAX_LIGHTS, MAX_SPACES, MAX_TEAMS


class Seat(Struct):
    name: str
    bot: str | None = None
    first: bool = False


class Form(Struct):
    """As it was typed."""

    teams: Annotated[list[Seat], Meta(min_length=2, max_length=MAX_TEAMS)]
    spaces: str
    planets: str
    lights: str
    wild: str
    options: Options
    rules: HouseRules = RULEBOOK
    level: Level | None = None  # of our cards; None for those of their own box

    @classmethod
    def of(cls, scenario: Scenario, bots: list[str | None], options: Options) -> "Form":
        board, timer = scenario.board, scenario.timer
        figures = board.spaces, ", ".join(map(str, board.planets)), len(timer.lights)
        spaces, planets, lights = map(str, figures)
        seats = list(map(Seat, scenario.names, bots))
        return cls(seats, spaces, planets, lights, f"{100 * timer.wild:g}", options, scenario.rules)

    def scenario(self) -> Scenario:
        teams: list[Team] = []
        for number, seat in enumerate(self.teams):
            with in_box(box := f"team {number}"):
                people = typical("People" if seat.bot else team_name(seat.name))
                teams.append(opponent(seat.bot).team(people) if seat.bot else people)
            if teams[-1].name.casefold() in (team.name.casefold() for team in teams[:-1]):
                raise BoxError(box, f"two teams are called {teams[-1].name}; change one")
        if all(seat.bot for seat in self.teams):
            raise BoxError("team 0", "one team must be people; bots play alone on the Watch page")
        with in_box("spaces"):
            spaces = typed.whole("Spaces", self.spaces, 2, MAX_SPACES)
        with in_box("planets"):
            board = Board(spaces, _planets(self.planets, spaces))
        with in_box("lights"):
            lights = typed.whole("Red lights", self.lights, 1, MAX_LIGHTS)
        with in_box("wild"):
            label = "Wild spins (%)"
            wild = checks.number(label, typed.number(label, self.wild.rstrip("% ")), 0, 100)
        first = next(
            (t.name for t, seat in zip(teams, self.teams, strict=True) if seat.first), None
        )
        return Scenario(
            teams, board, Timer(wild / 100, [1] * lights), first=first, rules=self.rules
        )


class New(Action):
    form: Form


class _Details(Struct):
    """Of a stored or exported game."""

    level: Level | None = None


class TableLobby(GameLobby):
    KIND, GAME, MESSAGES = "table lobby", Family, COMMON | New

    @classmethod
    async def prepare(cls, message: Message) -> Message:
        """Our cards are read now, and not in a transaction, for which every visitor would wait."""
        if isinstance(message, Import) or (isinstance(message, New) and message.form.level):
            await jobs.off_loop(lambda _: our_box())
        return await super().prepare(message)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        if not isinstance(action, New):
            return super().obey(visitor, action, documents)
        form = action.form
        state: Parts = {"bots": [seat.bot for seat in form.teams], "options": form.options}
        return {"go": self._begin(form.level, documents, visitor, form.scenario(), **state)}

    def adopt(self, visitor: Visitor, saved: saves.Saved, documents: Documents) -> str:
        game, bots, options, notes, details = saved
        level = checked("details", details or {}, _Details).level
        return self._begin(level, documents, visitor, game, notes, bots=bots, options=options)

    def _begin(self, level: Level | None, *game: Any, **state: Any) -> str:
        if level:
            return Family.begin(self.database, *game, level=level, **state)
        return Table.begin(self.database, *game, **state)

    def screen(self, visitor: Visitor) -> Parts:
        """The form starts as the last game was, so a family types its names once."""
        shown, people = super().screen(visitor), typical("People")
        form = Form.of(
            Scenario([typical("Owls"), typical("Foxes")]), [None] * 2, Options(odds=False)
        )
        with self.database.reading() as documents:
            for key, _ in shown["games"][:1]:
                last = Table.read(documents, key)
                scenario = Scenario.from_dict(json.loads(last.game)["scenario"])
                form = Form.of(scenario, last.bots, last.options)
                form.level = documents.get(Table.KIND, key, _Details).level
        bots = [introduce(key, people) for key, bot in OPPONENTS.items() if bot.main]
        return shown | {"bots": bots, "form": form}


def typical(name: Any) -> Team:
    """Nobody has measured the people at a table, so the odds take them to be typical."""
    usual = Population()
    return Team(name, usual.main, usual.rally, usual.club)


def _planets(text: str, spaces: int) -> list[int]:
    if not re.fullmatch(r"[\d\s,;]{0,1000}", text):
        raise BoxError("planets", f"Planets: expected spaces such as 10, 20, 30, not {shown(text)}")
    listed = re.findall(r"\d+", text)
    return sorted({typed.whole("Planets", space, 0, spaces - 1) for space in listed})
