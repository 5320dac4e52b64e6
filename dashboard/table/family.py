"""A table game with our cards, on one device or on a shared screen and phones.

A card's stages are `ready`, `card` or `paused`, and `reveal`. Its answer goes to a device only when
somebody there offers to perform it, and never moves to another: a new card is dealt instead.
Everything else can be done from any device, so no game waits for a phone that has dropped out.
"""

from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from cranium.dashboard.cards import Attempt, Level, our_box
from cranium.dashboard.match.history import History
from cranium.dashboard.match.room import Start
from cranium.dashboard.rooms import Action, Log, Parts, Visitor, joining
from cranium.dashboard.storage import Database, Documents
from cranium.dashboard.table import pads
from cranium.dashboard.table.dealt import Dealt, Go, way_of
from cranium.dashboard.table.pads import Pads, Stroke
from cranium.dashboard.table.table import Club, Result, Shouted, Table, TableGame, Undo
from cranium.engine import Answer, Character, CraniumError, Phase, Shout, State, rules

PHONE_PAGE = "team"
MOST_PHONES = 40
REMEMBERED = 1000  # cards of the evening, which are not dealt again

Index = Annotated[int, Meta(ge=0)]


class FamilyGame(TableGame, kw_only=True):
    level: Level
    code: str = ""
    phones: dict[str, int] = {}  # each one's team
    seen: list[str] = []
    dealt: Dealt | None = None
    last: Dealt | None = None  # which Undo brings back, so that a wrong verdict can be mended


class Join(Action):
    ANY_STEP = True
    team: Index


class Redeal(Action): ...


class Continue(Action): ...


class Perform(Action):
    """Show this device the answer. In a Club card, the clock may have started meanwhile."""

    ANY_STEP = True
    deal: int
    teams: list[int]


class OnCard(Action):
    card: Index


class Show(OnCard): ...


class Pick(OnCard):
    text: str


class Judge(OnCard):
    right: bool | None  # None shows the answer, and asks
    team: int | None = None  # that won a Club card


class OnPad(Action):
    """It counts even after the buzzer, for a cut may have held it up."""

    ANY_STEP = True
    deal: int
    pad: tuple[Index, Index]


class Draw(OnPad):
    stroke: Stroke


class RubOut(OnPad):
    whole: bool


class Family(Table):
    """A phone comes in with a `key`, which a shared screen lacks."""

    STATE: ClassVar[Any] = FamilyGame
    MESSAGES: ClassVar[Any] = (
        Table.MESSAGES | Join | Redeal | Continue | Perform | Show | Pick | Judge | Draw | RubOut
    )
    state: FamilyGame

    def __init__(self, database: Database, key: str, state: FamilyGame, past: History) -> None:
        super().__init__(database, key, state, past)
        self.pads = Pads(key)
        self._changed = True  # by more than strokes, which save themselves

    @classmethod
    def load(cls, database: Database, key: str) -> Any:
        """Both kinds of game share a page and a list. One with no level is a plain `Table`."""
        with database.reading() as documents:
            stored = documents.get(cls.KIND, key) or {}
        if "level" not in stored:
            return Table.load(database, key)
        our_box()
        if family := super().load(database, key):
            with database.reading() as documents:
                family.pads.load(documents)
        return family

    def save(self, documents: Documents) -> None:
        if self._changed:
            super().save(documents)
        self._changed = False

    @classmethod
    def begin(cls, database: Database, documents: Documents, *game: Any, **state: Any) -> str:
        """The games of an evening have one code, which leads to the latest."""
        code = state.pop("code", "") or joining.new_code(documents, joining.Door.KIND)
        key = super().begin(database, documents, *game, code=code, **state)
        joining.Door.open(documents, key, PHONE_PAGE, code)
        return key

    @classmethod
    def delete(cls, documents: Documents, key: str) -> None:
        super().delete(documents, key)
        for kind in (pads.KIND, joining.Door.KIND):
            documents.delete_owned(kind, key)

    def carried(self) -> Parts:
        kept = "level", "code", "phones", "seen"
        return super().carried() | {name: getattr(self.state, name) for name in kept}

    def details(self) -> Parts:
        return {"level": self.state.level}

    @property
    def card_stage(self) -> str:
        return "reveal" if self.state.dealt and self.state.dealt.revealed else super().card_stage

    @property
    def playing(self) -> list[int]:
        """The teams of people who have a part in what is being asked."""
        if self.game.phase == Phase.SHOUT:
            return [seat for seat, bot in enumerate(self.state.bots) if not bot]
        return [] if self.game.over else [self.game.chooser]

    def needs_people(self, state: State) -> bool:
        return state.phase != Phase.CARD and super().needs_people(state)

    def asked(self, state: State) -> bool:
        return self.needs_people(state)

    def advance(self, documents: Documents) -> None:
        super().advance(documents)
        state = self.state
        if self.game.phase in (Phase.ANSWER, Phase.SHOUT) and not state.dealt:
            undone = state.last and state.last.events == len(self.game.events)
            state.dealt, state.last = (state.last, None) if undone else (self._deal(), state.last)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        dealt, stage = self.state.dealt, self.stage
        if isinstance(action, OnPad):
            self._touch(visitor, action, documents)
            return None
        self._changed = True
        match action:
            case Join(team):
                self._join(visitor, team)
            case Perform(deal, teams):
                if dealt and deal == dealt.number:
                    self._perform(visitor, dealt, teams)
            case OnCard(card) if dealt and card < len(dealt.goes):
                self._play(dealt, action)
                if self.stage != stage:
                    self._stop(documents)
            case Redeal() if dealt and dealt.performed and stage != "reveal":
                self._put_away(documents)
                self.move_on(documents)
            case Continue() if dealt and dealt.judged:
                self._settle(dealt)
                self._put_away(documents)
                self.move_on(documents)
            case Start() if dealt and dealt.performed and not dealt.performers:
                raise CraniumError("somebody has to look at the card first")
            case Club() | Result() | Shouted():
                raise CraniumError("that cannot be done now")
            case _:
                if isinstance(action, Undo) and self.undo_to is not None:
                    self._put_away(documents)
                return super().obey(visitor, action, documents)
        return None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        self._changed = True
        if (dealt := self.state.dealt) and self.timer and self.timer.rung:
            dealt.time_out()
            self._stop(documents)

    def screen(self, visitor: Visitor) -> Parts:
        state, dealt = self.state, self.state.dealt
        shown = super().screen(visitor) | {
            "level": state.level,
            "code": state.code,
            "invitations": joining.invitations(visitor, joining.PAGE, state.code),
            "phones": self._phones(),
            "joined": sorted({*state.phones.values()}),  # though their phones may be asleep
            "team": state.phones.get(_device(visitor)),
            "playing": self.playing,
            "hand": dealt and self._hand(visitor, dealt),
            "shouter": dealt and self._shouter(dealt),
        }
        for team in range(len(state.bots)):
            shown[f"pad {team}"] = Log(self._strokes(visitor, dealt, team) if dealt else [])
        return shown

    def _shouter(self, dealt: Dealt) -> int | None:
        """The bot that takes a Club card, once it has shouted or the people have given up."""
        right, rung = dealt.goes[0].right, self.timer and self.timer.rung
        return self.rival.seat if right is False or (right is None and rung) else None

    def _phones(self) -> list[int]:
        """How many each team has here."""
        teams = [self.state.phones.get(device) for device in set(map(_device, self.present))]
        return [teams.count(team) for team in range(len(self.state.bots))]

    def _hand(self, visitor: Visitor, dealt: Dealt) -> Parts:
        mine, here = dealt.teams_of(_device(visitor)), set(map(_device, self.present))
        elapsed = clock.spent if (clock := self.timer) and clock.running else None
        return {
            "deal": dealt.number,
            "faces": [go.face(bool(mine), elapsed) for go in dealt.goes],
            "showing": dealt.showing,
            "first": dealt.first,
            "mine": mine,
            "wanted": self._wanted(dealt),
            "away": [team for team, device in dealt.performers.items() if device not in here],
        }

    def _strokes(self, visitor: Visitor, dealt: Dealt, team: int) -> list[Stroke]:
        """A performer's phone shows no rival's pad, nor its own Sensosketch."""
        go, mine = dealt.goes[dealt.showing], dealt.teams_of(_device(visitor))
        hidden = visitor.key and mine and (team not in mine or way_of(go.card).pad == "blind")
        return [] if hidden and not go.revealed else self.pads.strokes[dealt.showing, team]

    def _wanted(self, dealt: Dealt) -> list[int]:
        """The teams that have yet to pick a performer."""
        teams = self.playing if dealt.performed and not dealt.revealed else []
        return [team for team in teams if team not in dealt.performers]

    def _deal(self) -> Dealt:
        state, game = self.state, self.game
        luck = Random(f"cards {game.seed} {state.step}")
        dealt = our_box().deal(
            Character(game.state.character),
            luck.getrandbits(62),
            rules.activities(game.state.ground(game.scenario.board)),
            state.seen,
            level=state.level,
            race=game.phase == Phase.SHOUT,
        )
        state.seen = [*state.seen, *(card.id for card in dealt)][-REMEMBERED:]
        goes = [Go(card.id, Attempt(luck.getrandbits(62))) for card in dealt]
        return Dealt(state.step, len(game.events), goes)

    def _join(self, visitor: Visitor, team: int) -> None:
        phones, bots = self.state.phones, self.state.bots
        if not visitor.key or team >= len(bots) or bots[team]:
            raise CraniumError("a phone joins a team of people")
        if len({*phones, _device(visitor)}) > MOST_PHONES:
            raise CraniumError(f"this game has its limit of {MOST_PHONES} phones")
        phones[_device(visitor)] = team

    def _perform(self, visitor: Visitor, dealt: Dealt, teams: list[int]) -> None:
        device = _device(visitor)
        if visitor.key and teams != [self.state.phones.get(device)]:
            raise CraniumError("a phone performs only for its own team")
        if not set(teams) <= {*self._wanted(dealt), *dealt.teams_of(device)}:
            raise CraniumError("somebody else has that card")
        dealt.performers |= dict.fromkeys(teams, device)

    def _play(self, dealt: Dealt, action: OnCard) -> None:
        go, racing = dealt.goes[action.card], self.game.phase == Phase.SHOUT
        was_judged = go.right is not None
        match action:
            case Show(card):
                dealt.showing = card
                return
            case Pick(text=text) if self.stage == "card" and way_of(go.card).kind == "choose":
                if not go.revealed:
                    go.choose(text)
            case Judge(right=right, team=team) if self.stage != "ready":
                if racing and right and team not in self.playing:
                    raise CraniumError("only a team of people can be given a Club card")
                go.reveal(right)
                dealt.first = team if racing and right else None
            case _:
                raise CraniumError("the clock is not running, so that did not count")
        if not was_judged:
            dealt.turn_over()

    def _touch(self, visitor: Visitor, action: OnPad, documents: Documents) -> None:
        dealt, (card, team) = self.state.dealt, action.pad
        if not (dealt and action.deal == dealt.number):
            return
        held = self.timer and dealt.performers.get(team) == _device(visitor)
        if not (held and card < len(dealt.goes) and way_of(dealt.goes[card].card).pad):
            raise CraniumError("only the performer can use that pad, once the clock has started")
        if isinstance(action, Draw):
            self.pads.add(documents, action.pad, action.stroke)
        elif isinstance(action, RubOut):
            self.pads.rub_out(documents, action.pad, action.whole)

    def _stop(self, documents: Documents) -> None:
        """Every answer is out."""
        assert self.timer
        self.timer.running = False
        self.move_on(documents)

    def _settle(self, dealt: Dealt) -> None:
        for go in dealt.goes:
            card = go.card
            about = card.prompt if way_of(card).kind == "compare" else card.answer
            self.history.note(
                f"{card.activity.label}: {about} ({'right' if go.right else 'missed'})"
            )
        if self.game.phase == Phase.SHOUT:
            self.history.step(Shout(self.rival.seat if dealt.first is None else dealt.first))
        else:
            self.history.step(Answer(sum(bool(go.right) for go in dealt.goes)))
        self.state.last = dealt

    def _put_away(self, documents: Documents) -> None:
        self.state.dealt = self.state.clock = None
        self.pads.clear(documents)


def _device(visitor: Visitor) -> str:
    """Another window of the shared screen's browser can stand in for a phone."""
    return visitor.player + visitor.key
