"""A game at a real table. People draw and judge the cards, and say how each came out."""

from dataclasses import replace
from typing import Annotated, ClassVar

from msgspec import Meta

from cranium.agents.skill import to_csv
from cranium.dashboard.match.room import COMMON, GameRoom, Start, Stored
from cranium.dashboard.rooms import Action, Clock, Parts, Visitor, download
from cranium.dashboard.storage import Documents
from cranium.engine import Answer, Card, CraniumError, Phase, Shout, State, rules
from cranium.engine.rules import ACTIVITIES, ORDINARY


class TableGame(Stored, kw_only=True):
    clock: Clock | None = None
    earlier: list[str] = []  # the keys of this evening's other games
    later: str | None = None  # the game that followed, to which every device at the table goes


class Undo(Action): ...


class Club(Action): ...


class Result(Action):
    right: Annotated[int, Meta(ge=0, le=ACTIVITIES)]


class Shouted(Action, tag="shout"):
    winner: int | None  # None if no people were first


class Table(GameRoom[TableGame]):
    KIND, STATE, MESSAGES = "table", TableGame, COMMON | Undo | Club | Result | Shouted
    ASSUMES = "Assumes typical teams"
    ASSUMED: ClassVar = dict.fromkeys(
        (True, False),
        "People are assumed to have typical rates, and every team to pick its best character.",
    )

    @property
    def timer(self) -> Clock | None:
        return self.state.clock

    @property
    def card_stage(self) -> str:
        if not (clock := self.timer):
            return "ready"
        return "card" if clock.running else "time" if clock.rung else "paused"

    @property
    def reader(self) -> int | None:
        """The nearest people to the right, if there are any but the team that is playing."""
        seat = team = self.game.position.team
        while (seat := rules.reader(seat, len(self.state.bots))) != team:
            if self.state.bots[seat] is None:
                return seat
        return None

    @property
    def undo_to(self) -> int | None:
        """How many events there were before people last did something."""
        states = self.game.states
        return next((n for n in reversed(range(len(states) - 1)) if self.asked(states[n])), None)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        phase, step, clock = self.game.phase, self.history.step, None
        match action:
            case Undo() if (events := self.undo_to) is not None:
                self.history.rewind(events)
                self.seating.forget()
                self.adviser.forget(self.game.turns_played)
            case Start() if self.stage == "ready":
                clock = self.new_clock()
            case Club() if phase == Phase.CARD:
                step(Card(club=True))
            case Result(right) if phase == Phase.CARD and right <= 1:
                step(Card(club=False))
                step(Answer(right))
            case Result(right) if phase == Phase.ANSWER:
                step(Answer(right))
            case Shouted(winner) if phase == Phase.SHOUT:
                if winner in self.seating.seats:
                    raise CraniumError("a bot shouts for itself")
                step(Shout(self.rival.seat if winner is None else winner))
            case _:
                return super().obey(visitor, action, documents)
        self.state.clock = clock
        self.move_on(documents)
        return None

    def again(self, visitor: Visitor, documents: Documents) -> str:
        """An evening has one next game, whichever device asks for it, and stays its owner's."""
        state = self.state
        if not (state.later and documents.has(self.KIND, state.later)):
            state.later = self.begin(
                self.database,
                documents,
                visitor._replace(player=state.owner),
                replace(self.game.scenario, first=None),
                **self.carried(),
            )
        return state.later

    def carried(self) -> Parts:
        """What the evening's next game takes over from this one."""
        state = self.state
        return {"bots": state.bots, "options": state.options, "earlier": [*state.earlier, self.key]}

    def log_file(self) -> Parts:
        earlier = (self.load(self.database, key) for key in self.state.earlier)
        games = [table.game for table in earlier if table]
        return download("cranium-evening.csv", to_csv(*games, self.game))

    def screen(self, visitor: Visitor) -> Parts:
        return super().screen(visitor) | {
            "reader": self.reader,
            "shouter": self.rival.seat if self.stage == "time" else None,
            "undo": self.undo_to is not None,
            "later": self.state.later,
        }

    def asked(self, state: State) -> bool:
        """One tap both turns over a main card and answers it."""
        ordinary = state.ground(self.game.scenario.board) == ORDINARY
        return self.needs_people(state) and not (ordinary and state.phase == Phase.ANSWER)
