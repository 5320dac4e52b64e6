"""The bots of a game. Ours know every bot's rates, and learn people's by watching them."""

import copy
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from cranium.agents import Bot
from cranium.agents.bots.bayes import Bayes
from cranium.agents.registry import listed
from cranium.dashboard import jobs
from cranium.dashboard.match.memory import Memory, witnessed
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.match.reasons import Person, Thought, reason
from cranium.dashboard.rooms import Action
from cranium.engine import CraniumError, Game, Population, Team
from cranium.engine.bots.bot import Briefing
from cranium.engine.bots.referee import Player, Referee, failure, seen, view_of

REMEMBERED = 40  # turns that can be undone without showing the bots the whole game again
LONGEST_REASON = 300


class BotChoice(Action):
    """No browser can send it."""

    option: int
    why: str


class Seating:
    """Bots are told of a turn once it has ended, and so never see a draw before people do.

    `keys` has an opponent's key for each seat, or None for people. `memories` has, by seat, what
    that bot saw of the first of those people in earlier games.
    """

    def __init__(
        self, game: Game, keys: Sequence[str | None], memories: Mapping[int, Memory]
    ) -> None:
        self.game, self.memories = game, memories
        self.opponents = {seat: opponent(key) for seat, key in enumerate(keys) if key}
        self.seats = tuple(self.opponents)
        self._people = [seat for seat, key in enumerate(keys) if not key]
        teams = zip(game.scenario.teams, keys, strict=True)
        known = replace(game.scenario, teams=[_known(t) if key else t for t, key in teams])
        self._strangers = {seat: Bayes() for seat in self.seats}
        for seat, bot in self._strangers.items():
            bot.start(Briefing.of(known, seat))
        self._minds = {0: copy.deepcopy(self._strangers)}
        for seat, cards in memories.items():
            for card in cards:
                self._minds[0][seat].observe(card.seen(self._people[0], seat))

    @property
    def guest(self) -> str:
        """The agent of the guest whose choice the game is waiting for, if it is."""
        bot = self.opponents.get(self.game.chooser)
        return bot.agent if bot and len(self.game.choices) > 1 else ""

    def thoughts(self) -> tuple[Thought, Thought]:
        """Of the bot whose choice it is, and of the same bot had it seen nobody play."""
        view, seat = view_of(self.game, knows_rates=False), self.game.chooser
        own, stranger = copy.deepcopy((self.bots[seat], self._strangers[seat]))
        return Thought(own, own.choose(view)), Thought(stranger, stranger.choose(view))

    def choice(self) -> BotChoice:
        """What one of ours picks, and why."""
        game, (own, stranger) = self.game, self.thoughts()
        people, earlier = [], self.memories.get(game.chooser, [])
        for seat in self._people:
            name = game.scenario.names[seat] if len(self._people) > 1 else "You"
            people.append(Person(seat, name, [*earlier, *witnessed(game.turns, seat)]))
        view, voice = view_of(game, knows_rates=False), self.opponents[game.chooser].voice
        return BotChoice(own.option, reason(view, own, stranger, people, voice))

    def ask_guest(self) -> Callable[[], Awaitable[BotChoice]]:
        """A user's code runs in a worker. If it fails or is missing, the game still goes on."""
        name, saved, (stand_in, _) = self.guest, self.game.to_json(), self.thoughts()

        async def ask() -> BotChoice:
            try:
                return await jobs.run(
                    lambda *_: _guest_choice(name, saved), jobs.PAGE, agents=[name]
                )
            except CraniumError as problem:
                why = f"bayes chose for me, because of this: {problem}"
                return BotChoice(stand_in.option, why[:LONGEST_REASON])

        return ask

    def forget(self) -> None:
        """The game has been rewound."""
        self._minds = {n: bots for n, bots in self._minds.items() if n <= self.game.turns_played}

    @property
    def bots(self) -> dict[int, Bayes]:
        """By seat, as they are now; for a guest, its stand-in. Later turns leave these alone."""
        now, known = self.game.turns_played, max(self._minds)
        if known < now:
            bots = copy.deepcopy(self._minds[known])
            for turn in self.game.turns[known:]:
                for bot in bots.values():
                    bot.observe(seen(turn))
            kept = {n: it for n, it in self._minds.items() if not 0 < n < now - REMEMBERED}
            self._minds = kept | {now: bots}
        return self._minds[now]


def _known(team: Team) -> Team:
    """With a population that holds no other team, which leaves a learner nothing to learn."""
    assert team.main is not None and team.rally is not None and team.club is not None  # noqa: PT018
    return replace(team, population=Population(team.main, team.rally, team.club, 0, 0, 0))


def _guest_choice(name: str, saved: str) -> BotChoice:
    """It is taken through the game from the start, since it may keep notes as it chooses."""
    now = Game.from_json(saved)
    game, seat, agent = now.replay([]), now.chooser, listed(name)
    players = [Player("", Bot())] * len(game.scenario.teams)
    players[seat] = Player(name, agent.bot or Bot())
    referee = Referee(game.scenario, players)
    for event in now.events:
        if game.choices and game.chooser == seat:
            referee.choice(game)
        referee.step(game, event)
    option, bot = referee.choice(game), referee.players[seat].strategy
    try:
        why = isinstance(bot, Bot) and bot.explain(view_of(game, bot.knows_rates), int(option))
    except Exception as problem:
        raise failure(name, game.number, game.turns_played + 1, problem) from problem
    return BotChoice(int(option), str(why or f"{option.label}. {agent.summary}")[:LONGEST_REASON])
