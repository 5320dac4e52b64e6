"""A shelf game as it is stored, and as its steps bring it back. It knows of no browser."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cranium.agents.shelf import find
from cranium.dashboard.rooms import Clock
from cranium.dashboard.shelf.choices import FRIEND, PEOPLE, PERSON, Choices, Link
from cranium.dashboard.shelf.look import Moment, look_of
from cranium.engine.shelf import CHANCE, Match, Step


class Friend(Struct):
    device: str
    name: str


class ShelfState(Struct):
    owner: str
    link: Link
    score: list[float]  # before this game
    number: int = 1  # it rises with each new game, and each move that is taken back
    steps: list[Step] = []
    claims: list[Step] = []  # people's moves in a race, until it is known who was first
    code: str = ""
    friends: dict[int, Friend] = {}  # by seat
    clock: Clock | None = None  # while a person's turn is timed


class ShelfMatch:
    """One game. Its steps are those of `stored`, which therefore follows it."""

    def __init__(self, stored: ShelfState) -> None:
        self.stored, (self.choices, _) = stored, Choices.read(stored.link)
        self.look, self.bots = look_of(self.choices.game), self.choices.bots
        self.match: Match[Any] = Match(self.choices.rules, self.choices.seed)
        self.remark = ""
        self._waited: dict[str | None, int] = {}  # the ms for which each device has shown this step
        for step in stored.steps:
            self.match.play(*step)
        stored.steps = self.match.steps
        self._deal()
        self.dealt = next(n for n, s in enumerate(self.match.states) if not self.look.is_dealing(s))

    @property
    def at(self) -> tuple[int, int]:
        return self.stored.number, len(self.match.steps)

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.choices.seats) if name in PEOPLE]

    @property
    def free(self) -> list[int]:
        return [seat for seat in self.people if not self.device(seat)]

    @property
    def names(self) -> list[str]:
        """As they are spoken of: numbered only where two would be the same."""
        friends, seats = self.stored.friends, self.choices.seats
        kinds = ["Player" if name in PEOPLE else name.capitalize() for name in seats]
        names = [
            f"{kind} {seat + 1}" if kinds.count(kind) > 1 or seats[seat] == FRIEND else kind
            for seat, kind in enumerate(kinds)
        ]
        return [
            friends[seat].name if seat in friends else "You" if name == "Player" else name
            for seat, name in enumerate(names)
        ]

    @property
    def score(self) -> list[float]:
        winners = self.match.winners or []
        shares = dict.fromkeys(winners, 1 / max(len(winners), 1))
        return [wins + shares.get(seat, 0) for seat, wins in enumerate(self.stored.score)]

    @property
    def can_take_back(self) -> bool:
        """Not against somebody on another device, who could not object."""
        seats = self.choices.seats
        moved = any(seat != CHANCE and seats[seat] == PERSON for seat, *_ in self.match.steps)
        return self.look.takes_back and moved and FRIEND not in seats

    def device(self, seat: int) -> str | None:
        """That of the person in this seat, or None while it waits for a friend."""
        if friend := self.stored.friends.get(seat):
            return friend.device
        return self.stored.owner if self.choices.seats[seat] == PERSON else None

    def seats_at(self, device: str) -> list[int]:
        return [seat for seat in self.people if self.device(seat) == device]

    def is_open(self, seat: int, number: int, played: int) -> bool:
        """Whether the choice that a seat was offered then still stands. A second tap's won't."""
        since = self.match.steps[played:]
        moved = {step.seat for step in (*since, *self.stored.claims)} & {seat, CHANCE}
        return number == self.stored.number and seat in self.match.movers and not moved

    def step(self, step: Step, remark: str = "") -> None:
        self.match.play(*step)
        self._deal()
        racing = set(self.match.movers) - {step.seat}
        self.stored.claims = [claim for claim in self.stored.claims if claim.seat in racing]
        self.remark, self._waited = remark, {}
        seconds = self.look.timer(self.match.rules, self.match.state)
        timed = seconds and self.match.movers[0] in self.people
        self.stored.clock = (self.stored.clock or Clock(seconds, running=True)) if timed else None

    def wait(self, device: str, ms: int, due: Step | None) -> None:
        """A step that is `due` is played once every player's device has waited for it.

        At a party, one is enough.
        """
        self._waited[device] = max(ms, self._waited.get(device, 0))
        if due and self.is_ready(due):
            self.step(due)

    def is_ready(self, due: Step) -> bool:
        devices = [self.device(seat) for seat in self.people] or [self.stored.owner]
        if self.look.is_party:
            return any(self._waited.get(one, -1) >= due.ms for one in (*devices, self.stored.owner))
        return all(self._waited.get(device, -1) >= due.ms for device in devices)

    def stand_in(self, seat: int) -> None:
        game = find(self.choices.game)
        bots = [game.bot(game.usual) if other == seat else None for other in range(len(self.bots))]
        if step := self.match.due(bots):
            self.step(step, f"A bot stood in for {self.names[seat]}.")

    def take_back(self) -> None:
        while self.match.undo().seat not in self.people:
            pass
        self.stored.number += 1
        self.remark, self._waited = "Taken back.", {}

    def moment(self, own: Sequence[int], played: int | None = None) -> Moment:
        """As a device with these seats may see it. Where only bots play, nothing is hidden."""
        match, rules = self.match, self.match.rules
        played = len(match.steps) if played is None else played
        states = match.states[played], match.states[max(played - 1, 0)]
        viewer = own[0] if own else CHANCE
        now, before = (rules.seen(state, viewer) if self.people else state for state in states)
        step = match.steps[played - 1] if played > self.dealt else None
        return Moment(rules, now, before, step, self.bots, self.names, own, self.choices.seed)

    def frame(self, own: Sequence[int]) -> dict[str, Any]:
        """What that device draws."""
        now, match, look = self.moment(own), self.match, self.look
        step, winners = now.step, match.winners
        move = step.move if step and step.seat != CHANCE else None  # chance may have dealt a card
        return {
            "number": self.stored.number,
            "played": len(match.steps),
            "scene": look.scene(now),
            "step": step and {"seat": step.seat, "move": move, "ms": step.ms},
            "told": f"{look.tell(now, step) if step else ''} {self.remark}".strip(),
            "names": now.names,
            "people": own,
            "movers": match.movers,
            "moves": {seat: match.moves(seat) for seat in own},
            "live": look.is_live(now),
            "winners": winners,
            "result": "" if winners is None else _result([now.names[seat] for seat in winners]),
            "score": self.score,
        }

    def _deal(self) -> None:
        while self.look.is_dealing(self.match.state) and (step := self.match.due(self.bots)):
            self.match.play(*step)


def _result(winners: list[str]) -> str:
    if len(winners) == 1:
        return f"{winners[0]} won!"
    return f"{' and '.join(winners)} shared the win!" if winners else "A draw!"
