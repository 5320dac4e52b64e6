"""The bots of a game, each remembering what it has seen."""

import copy
from collections.abc import Sequence

from cranium.agents import AGENTS, Bot
from cranium.dashboard.match.opponents import AGENT
from cranium.engine import Game, Option
from cranium.engine.bots.referee import Player, seen, started, view_of
from cranium.engine.rules import OPTIONS

REMEMBERED = 40  # turns that can be undone without showing the bots the whole game again


class Seating:
    """Bots are told of a turn once it has ended, and so never see a draw before people do."""

    def __init__(self, game: Game, seats: Sequence[int]) -> None:
        self.game, self.seats = game, tuple(seats)
        player = Player(AGENT, AGENTS[AGENT].bot or Bot())
        bots = {seat: started(player, game.scenario, seat).strategy for seat in seats}
        self._minds = {0: {seat: bot for seat, bot in bots.items() if isinstance(bot, Bot)}}

    def choice(self) -> tuple[Option, str]:
        """What the bot whose choice it is picks, and why."""
        bot = self.bots[self.game.chooser]
        view = view_of(self.game, bot.knows_rates)
        option = OPTIONS[bot.choose(view)]
        return option, bot.explain(view, option)

    def forget(self) -> None:
        """The game has been rewound."""
        self._minds = {n: bots for n, bots in self._minds.items() if n <= self.game.turns_played}

    @property
    def bots(self) -> dict[int, Bot]:
        """By seat, as they are now. Later turns leave these as they are."""
        now, known = self.game.turns_played, max(self._minds)
        if known < now:
            bots = copy.deepcopy(self._minds[known])
            for turn in self.game.turns[known:]:
                for bot in bots.values():
                    bot.observe(seen(turn))
            kept = {n: it for n, it in self._minds.items() if not 0 < n < now - REMEMBERED}
            self._minds = kept | {now: bots}
        return self._minds[now]
