"""A game from the shelf, on the host. Its key is the opening browser's own invention.

The browsers keep the time. A bot's or chance's step is played only once every player's device has
shown the last one and called for it, so nothing goes on without somebody who is cut off. In a race,
a person's move waits likewise, and the quickest by its own device's clock is played. A party
waits for nobody: one device's call is enough, and a bot can stand in for a person. Only a person's
turn against a timer is timed by the host.

It is stored from a person's first move or invitation. Until then, `Open` can make it again.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, Self

from msgspec import structs

from cranium.agents.shelf import GAMES
from cranium.dashboard import jobs
from cranium.dashboard.components.assets import read
from cranium.dashboard.rooms import (
    Action,
    BoxError,
    Chores,
    Clock,
    Message,
    Parts,
    Question,
    Room,
    Visitor,
    in_box,
    joining,
)
from cranium.dashboard.shelf import messages as said
from cranium.dashboard.shelf.choices import FRIEND, PERSON, Choices, Link, Problems
from cranium.dashboard.shelf.figures import Figure
from cranium.dashboard.shelf.long_run import LongRun
from cranium.dashboard.shelf.look import stem
from cranium.dashboard.shelf.stored import Friend, ShelfMatch, ShelfState
from cranium.dashboard.shelf.survey import Survey
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import Database, Documents, is_key, new_key
from cranium.engine import CraniumError
from cranium.engine.shelf import Match, Step

RESUMABLE = 50  # of a visitor's latest games, which a link can lead back to
NEW_GAMES = Allowance(3000, 60, "new games")  # a whole school may share one address


class ShelfRoom(Room[ShelfState]):
    """A friend comes in with the code as their `key`. It has no owner until it is opened."""

    KIND, STATE, MESSAGES = "shelf", ShelfState, said.PLAYING | said.OWNING
    _analysing: tuple[Hashable, Callable[[], str]] | None

    def __init__(self, database: Database, key: str, state: ShelfState) -> None:
        super().__init__(database, key, state)
        self.stored = bool(state.owner)
        self._take_up(state)
        self.long_run, self.survey = LongRun(self.game.choices), Survey(self.game.choices)

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        if not is_key(key):
            return None
        return super().load(database, key) or cls(
            database, key, ShelfState("", {"game": GAMES[0]}, [])
        )

    def save(self, documents: Documents) -> None:
        documents.put(self.KIND, self.key, self.state, self.state.owner)

    def knows(self, visitor: Visitor) -> bool:
        if visitor.key not in ("", self.state.code):
            raise CraniumError(joining.Door.missing(visitor))
        return True

    @classmethod
    async def prepare(cls, message: Message) -> Message:
        if isinstance(message, said.Open):
            return await jobs.off_loop(lambda _: _opened(message))
        return message

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        if isinstance(question, said.Opened):
            return self._open(visitor, question) | {"problems": question.problems}
        if not isinstance(question, said.PLAYING):
            self._check_owner(visitor)
        match question:
            case said.Preview(link, change):
                return {"form": _sound(*self._choices(link).changed(change)).form()}
            case said.Rehearse(words):
                game = self.game
                return game.look.rehearse(game.moment(game.seats_at(_device(visitor))), words)
            case said.Run(agents):
                self.long_run = self.long_run.again(agents)
            case said.Stop():
                self.long_run.stop()
            case said.Study(""):
                self.survey.stop()
            case said.Study(bot):
                self.survey = self.survey.again(bot)
        return {}

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> None:
        game, device = self.game, _device(visitor)
        if not isinstance(action, said.PLAYING):
            self._check_owner(visitor)
        match action:
            case said.Move(number, played, _, seat):
                if seat not in game.seats_at(device):
                    raise CraniumError("that seat is not yours")
                if game.is_open(seat, number, played):
                    self._move(visitor, action, documents)
            case said.StandIn(number, played, seat) if game.is_open(seat, number, played):
                if self._may_stand_in(device, seat):
                    self._store(visitor, documents)
                    game.stand_in(seat)
            case said.Advance(number, played, ms) if (number, played) == game.at:
                game.wait(device, ms, self._due())
            case said.TakeBack() if game.can_take_back:
                game.take_back()
            case said.Again():
                if game.match.movers or not game.seats_at(device):
                    self._check_owner(visitor)
                self._begin(game.choices.rematch())
            case said.SetUp(link):
                choices = self._choices(link)
                if FRIEND in choices.seats:
                    self._invite(visitor, documents)
                self._begin(choices)
            case said.Invite():
                self._invite(visitor, documents)
            case said.Sit(seat, name):
                self._sit(visitor, seat, name)
            case said.Unseat(seat):
                self.state.friends.pop(seat, None)

    def step(self, visitor: Visitor) -> int:
        return self.state.number

    def clock(self, visitor: Visitor) -> Clock | None:
        """Only the mover's device winds it on. The others are given a copy to show."""
        if not (clock := self.state.clock):
            return None
        mover = self.game.match.movers[0]
        if self.game.device(mover) == _device(visitor):
            return clock
        return structs.replace(clock, running=mover not in self._away())

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        game, clock = self.game, self.state.clock
        if clock and clock.rung:
            game.step(Step(game.match.movers[0], game.look.time_up, int(1000 * clock.spent)))

    def screen(self, visitor: Visitor) -> Parts:
        state, game, device = self.state, self.game, _device(visitor)
        if not state.owner:
            return {"frame": None, "due": None}
        due, name = self._due(), game.choices.game
        style = "".join(read(f"shelf/games/{each}.css") for each in (*game.look.sheets, stem(name)))
        shown = {
            "game": {"name": name, "style": style},
            "words": game.look.words(name, game.choices.rules),
            "frame": game.frame(game.seats_at(device)),
            "due": due and {"at": game.at, "ms": due.ms},
            "away": self._away(),
            "free": game.free,
        }
        if device != state.owner:  # the seed would give away the cards
            return shown
        played = 0 if self.stored else min(len(state.steps), said.MOST_REPLAYED)
        return shown | {
            "form": game.choices.form(),
            "bookmark": said.Open(state.link, state.number, played, state.score),
            "canTakeBack": game.can_take_back,
            "code": state.code,
            "invitations": state.code and joining.invitations(visitor, joining.PAGE, state.code),
            "position": self._position,
            "study": self.found.get(("study", game.choices), Figure("")),
            "survey": self.survey.shown(),
            "longRun": self.long_run.shown(),
        }

    def chores(self) -> Chores:
        game, own = self.game, self.game.seats_at(self.state.owner)
        if not self.state.owner:
            return {}
        # One position at a time, skipping to the newest, however fast the game is played.
        if not self._analysing or self._analysing[0] in self.found:
            self._position = self.found.get(self._analysing and self._analysing[0], "")
            analyse = partial(game.look.position, game.moment(own))
            self._analysing = ("position", game.at, *game.names), analyse
        name, analysis = self._analysing
        work: dict[Hashable, Callable[[], Any]] = {
            ("due", game.at): partial(game.match.due, game.bots),
            name: analysis,
            ("study", game.choices): partial(game.look.study, game.moment(own, game.dealt)),
        }
        if (due := self._due()) and game.is_ready(due):  # it was called for before it was known
            work["call", game.at] = partial(said.Advance, *game.at, 0)
        return {
            **{n: partial(_in_thread, job) for n, job in work.items()},
            **self.long_run.chores(),
            **self.survey.chores(),
        }

    def _take_up(self, state: ShelfState) -> None:
        self.state, self.game = state, ShelfMatch(state)
        self._analysing, self._position = None, ""

    def _open(self, visitor: Visitor, opened: said.Opened) -> Parts:
        if self.state.owner:
            return {} if self.state.owner == visitor.player else {"go": new_key()}
        asked, choices = opened.asked, opened.choices
        if not asked.number and (earlier := self._earlier(visitor, opened)):
            return {"go": earlier}
        score = (
            asked.score if len(asked.score) == len(choices.seats) else [0.0] * len(choices.seats)
        )
        self._take_up(
            ShelfState(visitor.player, choices.link, score, asked.number or 1, opened.steps)
        )
        self.long_run, self.survey = LongRun(choices), Survey(choices)
        return {}

    def _earlier(self, visitor: Visitor, opened: said.Opened) -> str | None:
        """The key of their last game that agrees with all that the link names."""
        link = opened.choices.link
        named = {n: link[n] for n in link if n in opened.asked.link and n not in opened.problems}
        with self.database.reading() as documents:
            games = documents.owned(self.KIND, visitor.player, ShelfState, RESUMABLE)
        for key, game in games.items():
            seated = "seats" in named or PERSON in game.link["seats"].split(",")
            if seated and named.items() <= game.link.items():
                return key
        return None

    def _choices(self, link: Link) -> Choices:
        return _sound(*self.game.choices.changed(link))

    def _begin(self, choices: Choices) -> None:
        """The score goes on into a rematch, and the self-play if only the seed is new."""
        state, last = self.state, self.game.choices
        same, rematch = (
            replace(one, seed=choices.seed) == choices for one in (last, last.rematch())
        )
        seats = dict(enumerate(choices.seats))
        friends = {seat: one for seat, one in state.friends.items() if seats.get(seat) == FRIEND}
        score = self.game.score if same or rematch else [0.0] * len(seats)
        self._take_up(
            ShelfState(
                state.owner, choices.link, score, state.number + 1, [], [], state.code, friends
            )
        )
        if not same:
            self.long_run = LongRun(choices)
        if choices.rules != last.rules and not rematch:
            self.survey = Survey(choices)

    def _move(self, visitor: Visitor, move: said.Move, documents: Documents) -> None:
        game = self.game
        step, remark = game.look.read(game.moment([move.seat]), move.seat, move)
        if clock := self.state.clock:
            step = step._replace(ms=int(1000 * clock.spent))
        if step.move not in game.match.moves(step.seat):
            raise CraniumError("that move is not allowed now")
        game.match.rules.after(game.match.state, step)  # which refuses one that is locked out
        self._store(visitor, documents)
        if game.look.is_race:
            self.state.claims.append(step)
            game.wait(_device(visitor), step.ms, self._due())
        else:
            game.step(step, remark)

    def _away(self) -> list[int]:
        here = set(map(_device, self.present))
        return [seat for seat in self.game.people if self.game.device(seat) not in here]

    def _may_stand_in(self, device: str, seat: int) -> bool:
        """Any player may go on without somebody who is away, and the owner without anybody."""
        game = self.game
        if not game.look.is_party or seat not in game.people:
            return False
        return device == self.state.owner or (bool(game.seats_at(device)) and seat in self._away())

    def _due(self) -> Step | None:
        """The quickest of the people's claims and the bots' steps, once those are known."""
        if (name := ("due", self.game.at)) not in self.found:
            return None
        steps = filter(None, [*self.state.claims, self.found[name]])
        return min(steps, key=lambda step: step.ms, default=None)

    def _store(self, visitor: Visitor, documents: Documents) -> None:
        if not self.stored:
            NEW_GAMES.spend(visitor.address)
            self.save(documents)
            self.stored = True

    def _invite(self, visitor: Visitor, documents: Documents) -> None:
        if not self.state.code:
            code = joining.Door.open(documents, self.key)
            self._store(visitor, documents)
            self.state.code = code

    def _sit(self, visitor: Visitor, seat: int, name: str) -> None:
        if not visitor.key or self.game.seats_at(_device(visitor)):
            raise CraniumError("you have a seat already")
        if seat not in self.game.free:
            raise CraniumError("somebody else has taken that seat")
        with in_box("name"):
            name = joining.nickname(name)
            others = ("you", *self.game.names[:seat], *self.game.names[seat + 1 :])
            if name.casefold() in map(str.casefold, others):
                raise CraniumError(f"somebody here is called {name}; choose another name")
        self.state.friends[seat] = Friend(_device(visitor), name)

    def _check_owner(self, visitor: Visitor) -> None:
        if _device(visitor) != self.state.owner:
            raise CraniumError("only whoever opened this game can do that")


def _device(visitor: Visitor) -> str:
    """A friend may be in another window of the owner's browser."""
    return visitor.player + visitor.key


def _sound(choices: Choices, problems: Problems) -> Choices:
    if problems:
        raise BoxError(*next(iter(problems.items())))
    return choices


def _opened(asked: said.Open) -> said.Opened:
    choices, problems = Choices.read(asked.link)
    match: Match[Any] = Match(choices.rules, choices.seed)
    match.play_on(choices.bots, asked.played)
    return said.Opened(asked, choices, problems, match.steps)


async def _in_thread(work: Callable[[], Any]) -> Any:
    return await jobs.off_loop(lambda _: work())
