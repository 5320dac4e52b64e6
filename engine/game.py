"""One game, step by step."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cranium.engine import chance, checks, luck, record, rules
from cranium.engine.dice import Dice, outcomes
from cranium.engine.drawing.picture import board_svg
from cranium.engine.errors import CraniumError, IllegalStepError, RecordError, shown
from cranium.engine.events import Answer, Choice, Event, Shout, Turn
from cranium.engine.io import files
from cranium.engine.rules import Character, OnPlanet, Option, Position
from cranium.engine.scenario import Scenario
from cranium.engine.state import Phase, State

if TYPE_CHECKING:
    from pandas import DataFrame

_AWAITED = {
    Phase.SPIN: "spin",
    Phase.WILD: "choose a wild character",
    Phase.FINALE: "choose a Finale deck",
    Phase.CARD: "turn over a card",
    Phase.ANSWER: "answer",
    Phase.SHOUT: "read out a Club card",
    Phase.STAY: "move or stay",
}
_GROUNDS = {rules.ORDINARY: "ordinary", rules.PLANET: "planet", rules.CENTRAL: "central"}
_COLUMNS = "turn team ground character wild lights club right club_winner stayed mover before after"


class Game:
    """A scenario and the events so far.

    `step()` lets chance decide, `step(event)` supplies a real result, and `choose` makes a choice.
    With the same choices it is game `number` of a self-play run with this `seed`. Teams without
    rates are drawn at once, so `game.scenario` always has fixed rates.
    """

    def __init__(
        self,
        scenario: Scenario | str | PathLike[str],
        seed: int = 0,
        number: int = 0,
        start: Position | None = None,
    ) -> None:
        self.seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
        self.number = checks.whole("game number", number, 0, luck.MAX_SEED, CraniumError)
        self.scenario = Scenario.load(scenario).drawn(self.seed, self.number)
        starters = self.scenario.starters
        key, lot = chance.opening(self.seed, self.number, len(starters))
        start = start or Position((0,) * len(self.scenario.teams), starters[lot])
        self._dice = Dice(self.scenario, key)
        self._states = [State.at(self.scenario.board, self.scenario.check_position(start))]
        self._events: list[Event] = []
        self._turns: list[Turn] = []

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """The state before each event, and then the present one."""
        return tuple(self._states)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._events)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns that have ended."""
        return tuple(self._turns)

    @property
    def last_turn(self) -> Turn:
        return self._turns[-1]

    @property
    def turns_played(self) -> int:
        return len(self._turns)

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def over(self) -> bool:
        return self.phase == Phase.OVER

    @property
    def winner(self) -> int | None:
        return self.position.places.index(self.scenario.board.won) if self.over else None

    @property
    def reader(self) -> int:
        """The seat that reads this turn's card."""
        return rules.reader(self.position.team, len(self.scenario.teams))

    @property
    def chooser(self) -> int:
        return self.state.chooser

    @property
    def choices(self) -> tuple[Option, ...]:
        """The legal options, or none when the next step is chance's."""
        return self.state.choices(self.scenario.board)

    @property
    def choice_luck(self) -> float:
        """The number from 0 to 1 that a bot is given for the present choice."""
        return self._dice.for_choice(self.state)

    def outcomes(self) -> dict[Event, float]:
        """What chance can do next, with probabilities; nothing when the next step is a choice."""
        return outcomes(self.scenario, self.state)

    def step(self, event: Event | None = None) -> Event:
        """Play the given event, or else draw the next one from the rates."""
        if self.over:
            raise IllegalStepError("the game is over")
        if event is None and not self.choices:
            event = self._dice.roll(self.state)
        else:
            allowed = self.state.allowed(self.scenario)
            if event not in allowed:
                name, awaited = self.scenario.names[self.chooser], _AWAITED[self.phase]
                raise IllegalStepError(
                    f"{name} must {awaited}: expected {allowed[0]} or one of "
                    f"{len(allowed) - 1} more like it, not {shown(event)}"
                    if len(allowed) > 5
                    else f"{name} must {awaited}: expected {' or '.join(map(str, allowed))}, "
                    f"not {shown(event)}"
                )
            event = allowed[allowed.index(event)]  # Choice(0) is kept as its Character
        self._events.append(event)
        self._states.append(self.state.after(self.scenario, event))
        if self.state.between_turns:
            self._turns.append(self._sum_up_turn())
        return event

    def choose(self, option: Option) -> None:
        self.step(Choice(option))

    def undo(self) -> Event:
        """Take back the last event. Drawing it again gives the same result."""
        if not self._events:
            raise IllegalStepError("there is nothing to undo")
        if self.state.between_turns:
            self._turns.pop()
        self._states.pop()
        return self._events.pop()

    def replay(self, events: Iterable[Event]) -> Self:
        """A new game with this one's scenario, luck and start, and these events."""
        game = type(self)(self.scenario, self.seed, self.number, self._states[0].position)
        for event in events:
            game.step(event)
        return game

    def to_frame(self) -> "DataFrame":
        """A row for each turn. `before` and `after` are the places of its `mover`."""
        from pandas import DataFrame

        names = self.scenario.names
        rows = [
            (
                *(turn.number, names[turn.team], _GROUNDS[turn.ground], turn.character.key),
                *(turn.wild, turn.lights, turn.club, turn.right),
                None if turn.winner is None else names[turn.winner],
                *(turn.stayed, names[turn.mover]),
                *(position.places[turn.mover] for position in (turn.before, turn.after)),
            )
            for turn in self._turns
        ]
        return DataFrame(rows, columns=_COLUMNS.split())

    def to_json(self) -> str:
        start = self._states[0].position
        return record.dumps(
            record.Record(self.scenario, self.seed, self.number, start, self.events)
        )

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        saved = record.loads(content)
        game = cls(saved.scenario, saved.seed, saved.number, saved.start)
        for count, event in enumerate(saved.events, 1):
            try:
                game.step(event)
            except IllegalStepError as problem:
                raise RecordError(f"event {count} breaks the rules: {problem}") from None
        return game

    def save(self, path: str | PathLike[str]) -> None:
        files.write(Path(path), self.to_json())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.from_json(files.read(Path(path), record.MAX_BYTES, RecordError))

    def __repr__(self) -> str:
        names = self.scenario.names
        if self.winner is not None:
            return f"<Game: {names[self.winner]} won in {self.turns_played} turns>"
        awaited = f"{names[self.chooser]} to {_AWAITED[self.phase]}"
        return f"<Game: turn {self.turns_played + 1}, {awaited}>"

    def _repr_svg_(self) -> str:
        return board_svg(self.scenario.board, self.scenario.names, self.position.places)

    def _sum_up_turn(self) -> Turn:
        start = self._turns[-1].end if self._turns else 0
        events, last = self._events[start:], self._states[-2]
        shouts = [event for event in events if isinstance(event, Shout)]
        return Turn(
            number=len(self._turns) + 1,
            before=last.position,
            after=self.position,
            ground=last.ground(self.scenario.board),
            character=Character(last.character),
            wild=self._states[start + 1].phase == Phase.WILD,
            lights=last.lights,
            club=bool(shouts),
            right=events[-1].right if isinstance(events[-1], Answer) else 0,
            winner=shouts[0].winner if shouts else None,
            stayed=events[-1] == Choice(OnPlanet.STAY),
            start=start,
            end=len(self._events),
        )
