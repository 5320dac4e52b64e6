"""A game between people and bots. It plays on by itself until it needs people."""

import secrets
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, cached_property, partial
from threading import Event
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct

from cranium.agents.review import FirstShout
from cranium.dashboard import jobs
from cranium.dashboard.match import advice, history, race, saves
from cranium.dashboard.match.history import History, Notes, Page
from cranium.dashboard.match.memory import Memory
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.seating import BotChoice, Seating
from cranium.dashboard.rooms import Action, Clock, Log, Parts, Question, Room, Visitor, download
from cranium.dashboard.shell.limits import Allowance
from cranium.dashboard.storage import Database, Documents, checked, new_key
from cranium.dashboard.turns import kind
from cranium.engine import Choice, CraniumError, Game, Phase, Scenario, Spin, State, luck
from cranium.engine.drawing.narration import describe_place
from cranium.engine.drawing.picture import board_svg
from cranium.engine.rules import OPTIONS

VERSION = 2
NEW_GAMES = Allowance(3000, 60, "new games")  # a whole school may share one address


class Stored(Struct, kw_only=True):
    """Its key is its link, which opens this game for whoever holds it, and nothing else."""

    version: int = VERSION
    game: str  # a saved game, to which `History` adds its pages
    notes: Notes = {}  # likewise; in version 1 these two held everything
    bots: list[str | None]  # by seat: an opponent's key, or None for people
    memories: dict[int, Memory] = {}  # by seat: what that bot knew of the player beforehand
    options: Options
    owner: str
    step: int = 0


class Listing(Struct):
    """What a lobby shows of a game."""

    names: list[str]
    turns: int
    winner: int | None
    time: float


class Set(Action):
    ANY_STEP = True
    options: dict[str, Any]


class SpinTimer(Action, tag="spin"): ...


class Choose(Action):
    option: int


class Start(Action): ...


class Pause(Action): ...


class Again(Action): ...


class Export(Question):
    form: Literal["json", "csv"]


COMMON = Set | SpinTimer | Choose | Start | Pause | Again | Export

S = TypeVar("S", bound=Stored)


def new_seed() -> int:
    return secrets.randbelow(luck.MAX_SEED)


@cache
def warm_up() -> None:
    """Load and compile now, and not in a transaction, for which every visitor would wait."""
    Game("classroom").step()


class GameRoom(Room[S]):
    COACHED: ClassVar[int | None] = None
    ASSUMES: ClassVar[str]  # the badge on odds that were solved
    ASSUMED: ClassVar[dict[bool, str]]  # what the odds assume, by whether they are exact

    def __init__(self, database: Database, key: str, state: S, past: History) -> None:
        super().__init__(database, key, state)
        self.history, self.game = past, past.game
        self.seating = Seating(self.game, state.bots, state.memories)
        self.adviser = advice.Adviser(self.game.scenario, self.COACHED)
        self._advice: Parts = {}
        state.game, state.notes = self.game.replay([]).to_json(), {}
        if clock := self.timer:
            clock.alarm = race.second(clock.limit, self.rival.share)

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        warm_up()
        with database.reading() as documents:
            if not documents.has(cls.KIND, key):
                return None
            state, pages = cls.read(documents, key), documents.owned(history.KIND, key, Page)
        return cls(database, key, state, History.load(state.game, pages, state.notes))

    @classmethod
    def read(cls, documents: Documents, key: str) -> S:
        stored = documents.get(cls.KIND, key)
        if stored["version"] > VERSION:
            raise CraniumError("a newer Cranium Lab saved this game; upgrade to go on with it")
        stored = cls.upgraded(stored) if stored["version"] == 1 else stored
        state: S = checked("the stored game", stored | {"version": VERSION}, cls.STATE)
        return state

    @classmethod
    def upgraded(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """A document of version 1, as version 2 has it."""
        return stored

    @classmethod
    def begin(
        cls,
        database: Database,
        documents: Documents,
        visitor: Visitor,
        game: Game | Scenario,
        notes: Notes | None = None,
        **state: Any,
    ) -> str:
        """Store a new game of the visitor's, and give its key."""
        NEW_GAMES.spend(visitor.address)
        past = History(game if isinstance(game, Game) else Game(game, new_seed()), notes or {})
        room = cls(database, new_key(), cls.STATE(game="", owner=visitor.player, **state), past)
        room.advance(documents)
        room.save(documents)
        return room.key

    @classmethod
    def listings(cls) -> str:
        return f"{cls.KIND} listing"

    def save(self, documents: Documents) -> None:
        game, owner = self.game, self.state.owner
        listing = Listing([*game.scenario.names], game.turns_played, game.winner, time.time())
        documents.put(self.KIND, self.key, self.state, owner)
        documents.put(self.listings(), self.key, listing, owner)
        self.history.save(documents, self.key)

    @classmethod
    def delete(cls, documents: Documents, key: str) -> None:
        super().delete(documents, key)
        documents.delete(cls.listings(), key)
        documents.delete_owned(history.KIND, key)

    def knows(self, visitor: Visitor) -> bool:
        return True

    @property
    def stage(self) -> str:
        """`spin`, `choose`, a guest bot's `thinking` or `over`, or a stage of the card in play."""
        if self.game.over:
            return "over"
        if self.game.choices:
            return "thinking" if self.seating.guest else "choose"
        return "spin" if self.game.phase == Phase.SPIN else self.card_stage

    @property
    def card_stage(self) -> str:
        raise NotImplementedError

    @property
    def timer(self) -> Clock | None:
        """The clock of the card in play, once it has been started."""
        raise NotImplementedError

    @property
    def rival(self) -> FirstShout:
        """In a Club race, the bot to beat. It is a secret until it shouts."""
        return race.first_shout(self.game, self.seating.seats)

    def new_clock(self) -> Clock:
        limit = self.state.options.seconds
        return Clock(limit, running=True, alarm=race.second(limit, self.rival.share))

    def needs_people(self, state: State) -> bool:
        if len(state.choices(self.game.scenario.board)) == 1:
            return False
        return state.phase == Phase.SHOUT or self.state.bots[state.chooser] is None

    def advance(self, documents: Documents) -> None:
        """Play every step that needs nobody."""
        game = self.game
        while not (game.over or self.needs_people(game.state) or self.seating.guest):
            if game.choices and game.chooser in self.seating.seats:
                self._step_for_bot(self.seating.choice())
            else:
                self.history.step(Choice(game.choices[0]) if game.choices else None)

    def _step_for_bot(self, choice: BotChoice) -> None:
        """banter.js finds a bot's words in the log by its name."""
        self.history.note(f"{self.game.scenario.names[self.game.chooser]}: {choice.why}")
        self.history.step(Choice(OPTIONS[choice.option]))

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        reply, clock = None, self.timer
        match action, self.stage:
            case Set(changes), _:
                self.state.options = self.state.options.changed(changes)
                return None
            case SpinTimer(), "spin":
                self.history.step()
            case Choose(option), "choose" if option in self.game.choices:
                self.history.step(Choice(OPTIONS[option]))
            case BotChoice() as choice, "thinking":
                self._step_for_bot(choice)
            case (Start(), "paused") | (Pause(), "card") if clock:
                clock.running = not clock.running
            case Again(), "over":
                reply = {"go": self.again(visitor, documents)}
            case _:
                raise CraniumError("that cannot be done now")
        self.move_on(documents)
        return reply

    def move_on(self, documents: Documents) -> None:
        """On to the next question."""
        self.state.step += 1
        self.advance(documents)

    def again(self, visitor: Visitor, documents: Documents) -> str:
        """The key of the next game."""
        raise NotImplementedError

    def answer(self, visitor: Visitor, question: Export) -> Parts:
        if question.form == "csv":
            return self.log_file()
        state, game = self.state, self.game
        saved = saves.Saved(game, state.bots, state.options, self.history.notes, self.details())
        return download(f"cranium-{self.KIND}.json", saves.dumps(saved, self.KIND))

    def log_file(self) -> Parts:
        raise NotImplementedError

    def details(self) -> Any:
        """What an exported game holds beyond the common parts."""
        return {}

    def step(self, visitor: Visitor) -> int:
        return self.state.step

    def clock(self, visitor: Visitor) -> Clock | None:
        return self.timer

    def chores(self) -> dict[Any, Callable[[], Any]]:
        if self.seating.guest:
            return {self.state.step: self.seating.ask_guest()}
        return {(self.state.step, self.state.options): partial(jobs.off_loop, self.advise())}

    def advise(self) -> Callable[[Event], Parts]:
        """Works out the advice for this moment, while the game goes on."""
        seating, wanted = self.seating, self.shows_odds
        bots = {
            seat: bot for seat, bot in seating.bots.items() if not seating.opponents[seat].agent
        }
        path = self.adviser.graph(self.game)[1] if wanted else []

        def work(cancel: Event) -> Parts:
            found: Parts = {"beliefs": self.adviser.beliefs(bots)}
            if wanted:
                exact = self.adviser.work_out(path, cancel)
                note = self.ASSUMED[exact] + ("" if exact else f" {advice.ESTIMATED}")
                found["odds"] = {"exact": exact, "label": self.ASSUMES, "note": note}
            return found

        return work

    @property
    def shows_odds(self) -> bool:
        return self.state.options.odds

    def screen(self, visitor: Visitor) -> Parts:
        """Never the seed, nor anything that has yet to happen."""
        game = self.game
        found: Parts = self.found.get((self.state.step, self.state.options), {})
        self._advice |= found  # the last beliefs and odds stay on show until the next have come
        return self._fixed | {
            "stage": self.stage,
            "options": self.state.options,
            "where": [describe_place(game.scenario.board, place) for place in game.position.places],
            "turns": Log(self.history.told),
            "turn": None if game.over else _under_way(game, self.history.notes),
            "winner": game.winner,
            "beliefs": self._advice.get("beliefs"),
            "odds": self._advice.get("odds") if self.shows_odds else None,
            "graph": Log(self.adviser.graph(game)[0] if self.shows_odds else []),
            "coach": found.get("coach"),
        }

    @cached_property
    def _fixed(self) -> Parts:
        scenario, bots = self.game.scenario, self.state.bots
        return {
            "names": scenario.names,
            "bots": [bot and opponent(bot).level for bot in bots],
            "cast": [bot and {"key": bot, "voice": opponent(bot).voice} for bot in bots],
            "rates": [bot and scenario.rates[seat].tolist() for seat, bot in enumerate(bots)],
            "lights": len(scenario.timer.lights),
            "rules": asdict(scenario.rules),
            "start": self.game.states[0].position.places,
            "picture": board_svg(scenario.board, scenario.names, [0] * len(bots)),
        }


def _under_way(game: Game, notes: Notes) -> Parts:
    state = game.state
    first = game.events[game.last_turn.end if game.turns_played else 0 :][:1]
    club = state.phase in (Phase.SHOUT, Phase.STAY)
    drawn = club or state.phase in (Phase.CARD, Phase.ANSWER)
    return {
        "number": game.turns_played + 1,
        "team": state.position.team,
        "kind": kind(state.ground(game.scenario.board), club),
        "spin": next((asdict(event) for event in first if isinstance(event, Spin)), None),
        "character": state.character if drawn else None,
        "phase": state.phase,
        "central": [place >= game.scenario.board.spaces for place in state.position.places],
        "notes": [*notes.get(game.turns_played + 1, [])],
        "chooser": state.chooser,
        "choices": [{"option": option, "label": option.label} for option in game.choices],
    }
