"""What a game needs, beside its rules, to stand on the shelf."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Any

from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Axis, Chart, Line, Plottable, exact, side_by_side
from cranium.engine.errors import CraniumError, UnsolvableError, nearest, shown
from cranium.engine.shelf import Bot, Rules

if TYPE_CHECKING:
    from pandas import DataFrame

BotsLike = str | Bot | Sequence[str | Bot]
Progress = Callable[[float], None]

GAMES_IN_A_RUN = 100_000
VERDICTS = {1: "the first player wins", 0: "a draw", -1: "the second player wins"}


@dataclass(frozen=True)
class Solution(Plottable):
    """`value` is 1, 0 or -1 for the first player, or None where luck decides."""

    value: int | None
    summary: str
    table: dict[str, list[Any]]
    facts: dict[str, Any] = field(default_factory=dict)
    seconds: float = 0.0

    def chart(self) -> Chart | None:
        """The table's chances, which are its floats, against its first column."""
        (across, xs), *columns = ((k.replace("_", " "), v) for k, v in self.table.items())
        chances = {name: exact(column) for name, column in columns if isinstance(column[0], float)}
        axis = Axis("exact chance", "%", 100)
        if not chances:
            return None
        if len(xs) < 10:
            return side_by_side(map(str, xs), axis, chances, label=across)
        lines = [Line(name, xs, ys, marked=False) for name, ys in chances.items()]
        return Chart(Axis(across), axis, lines)

    def to_dict(self) -> dict[str, Any]:
        told = {"value": self.value, "summary": self.summary}
        return told | self.facts | {"table": self.table, "seconds": self.seconds}

    def to_frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.table)


class ShelfGame(ABC):
    title: str
    teaches: str  # its blurb: why to play, and then what it teaches
    rules: type[Rules[Any]]
    bots: Sequence[Bot]  # weakest first
    usual: str  # the bot that takes a seat when none is named
    inexact = "there are too many games to count"  # why `exact` may have no answer

    @abstractmethod
    def solve(self, rules: Any, seed: int, progress: Progress, cancel: Event | None) -> Solution:
        """What is known of the game, whoever plays it."""

    def match_up(self, rules: Any, bots: Sequence[Any]) -> Solution:
        """The exact odds between these of its own bots."""
        names, wins = [bot.name for bot in bots], self.exact(rules, bots)
        if wins is None:
            raise UnsolvableError(
                f"{self.title} has no exact odds for {' against '.join(names)}: {self.inexact}",
                "simulate them, or solve the game without agents",
            )
        drawn = max(round(1 - sum(wins), 12), 0.0) + 0.0
        seats = ", ".join(
            f"{name} wins {chance:.2%} in seat {seat}"
            for seat, (name, chance) in enumerate(zip(names, wins, strict=True), 1)
        )
        rest = f"{drawn:.2%} are drawn" if drawn else "a shared win is split"
        return Solution(
            None,
            f"Of all games, {seats}, and {rest}.",
            {"agent": names, "wins": wins},
            {"agents": names, "win_probability": wins, "draw_probability": drawn},
        )

    @abstractmethod
    def play_out(
        self, rules: Any, bots: Sequence[Any], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        """Tally games between its own bots, as `Match` would play them but compiled.

        A game that can take long should give up when `halt[0]` is set.
        """

    def exact(self, rules: Any, bots: Sequence[Any]) -> list[float] | None:
        """The share of the wins that self-play tends to for each seat, if that is known."""
        return None

    def usual_games(self, bots: Sequence[Any]) -> int:
        """How many to simulate between its own bots, when nobody says."""
        return GAMES_IN_A_RUN

    def bot(self, name: str) -> Bot:
        known = {bot.name: bot for bot in self.bots}
        if name not in known:
            raise CraniumError(f"{self.title} has no bot {shown(name)}; {nearest(name, known)}")
        return known[name]

    def owns(self, bots: Sequence[Bot]) -> bool:
        return all(type(bot) is type(self.bots[0]) for bot in bots)

    def set_up(
        self, agents: BotsLike, settings: Mapping[str, int]
    ) -> tuple[Rules[Any], tuple[Bot, ...]]:
        """The rules, and a bot in each seat: one for each is named, or one for all, or none."""
        known = self.rules.settings()
        for name in settings:
            if name not in known:
                hint = nearest(name, known) if known else "it has none"
                raise CraniumError(f"{self.title} has no setting {shown(name)}; {hint}")
        if isinstance(agents, str):
            agents = [name.strip() for name in agents.split(",")]
        named = [agents] if isinstance(agents, Bot) else agents or [self.usual]
        bots = tuple(bot if isinstance(bot, Bot) else self.bot(bot) for bot in named)
        if "players" in known and len(bots) > 1:
            settings = {"players": len(bots), **settings}
        rules = self.rules(**settings)
        if len(bots) not in (1, rules.seats):
            raise CraniumError(f"agents: expected 1 or {rules.seats}, not {len(bots)}")
        return rules, bots * (rules.seats // len(bots))
