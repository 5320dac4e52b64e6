"""Everybody but the judge writes in secret, and the judge picks a favourite.

The first player's move is the card to play. A writer's move is `WRITE`, with the step's `words`.
The judge's is a place on the ballot.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from math import factorial
from typing import ClassVar, NamedTuple

from cranium.engine.errors import IllegalStepError
from cranium.engine.shelf.rules import CHANCE, Rules, Step, setting

PICKING, SPINNING, WRITING, DEALING, JUDGING, OVER = range(6)
WRITE = 0
AUTHOR_POINTS, JUDGE_POINTS = 2, 1
PLAYERS = range(3, 7)

Answer = tuple[str, ...]  # the words for each blank


class Slip(NamedTuple):
    """What one writer holds, and who wrote each part."""

    answer: Answer = ()
    authors: tuple[int, ...] = ()


class Verdict(NamedTuple):
    judge: int
    slips: tuple[Slip, ...]
    chosen: Answer


class State(NamedTuple):
    slips: tuple[Slip, ...]  # by seat
    points: tuple[int, ...]
    phase: int = PICKING
    card: int = 0
    blank: int = 0  # the one that is being filled
    letter: str = ""
    ballot: tuple[Answer, ...] = ()
    verdicts: tuple[Verdict, ...] = ()

    @property
    def round(self) -> int:
        return len(self.verdicts)


@dataclass(frozen=True)
class Party(Rules[State]):
    players: int = setting(PLAYERS[0], "Players", PLAYERS)

    unit = "rounds"
    blanks: ClassVar[int]  # in a round
    least_rounds: ClassVar[int]
    longest: ClassVar[int]  # characters in a blank
    spinner: ClassVar[Sequence[str]] = ()  # an empty space is wild

    @property
    @abstractmethod
    def titles(self) -> Sequence[str]:
        """Of its cards."""

    @property
    def seats(self) -> int:
        return self.players

    @property
    def rounds(self) -> int:
        """Everybody judges equally often."""
        return -(-self.least_rounds // self.players) * self.players

    def judge(self, state: State) -> int:
        """The last seat is the first, so that whoever picks the card can write at once."""
        return (state.round - 1) % self.players

    def writers(self, state: State) -> list[int]:
        judge = self.judge(state)
        return [seat for seat in range(self.players) if seat != judge]

    def start(self) -> State:
        return State((Slip(),) * self.players, (0,) * self.players)

    def movers(self, state: State) -> Sequence[int]:
        if state.phase == WRITING:
            return [s for s in self.writers(state) if len(state.slips[s].answer) == state.blank]
        return {PICKING: [0], JUDGING: [self.judge(state)], OVER: []}.get(state.phase, [CHANCE])

    def moves(self, state: State, seat: int) -> Sequence[int]:
        if state.phase == WRITING:
            return [WRITE]
        if state.phase == DEALING:
            return list(range(factorial(self.players - 1)))
        options = {PICKING: self.titles, SPINNING: self.spinner, JUDGING: state.ballot}
        return list(range(len(options[state.phase])))

    def after(self, state: State, step: Step) -> State:
        if state.phase == PICKING:
            return self._begin(state._replace(card=step.move), 0)
        if state.phase == SPINNING:
            return state._replace(phase=WRITING, letter=self.spinner[step.move])
        if state.phase == WRITING:
            return self._write(state, step.seat, self.checked(state, step.words))
        if state.phase == DEALING:
            return self._deal(state, step.move)
        return self._choose(state, state.ballot[step.move])

    def winners(self, state: State) -> Sequence[int]:
        return [seat for seat, points in enumerate(state.points) if points == max(state.points)]

    def length(self, state: State) -> int:
        return state.round

    def seen(self, state: State, seat: int) -> State:
        """The words on its own slip, and no author until the judge has chosen."""
        slips = (
            Slip(slip.answer if holder == seat else ("",) * len(slip.answer))
            for holder, slip in enumerate(state.slips)
        )
        return state._replace(slips=tuple(slips))

    def checked(self, state: State, words: str) -> str:
        """As they go on a slip: on one line, with no unseen character but those that join emoji."""
        kept = (c for c in words if c.isprintable() or c.isspace() or c in "\u200c\u200d")
        words = " ".join("".join(kept).split())
        if not words.strip(" \u200c\u200d"):
            raise IllegalStepError("write something first")
        if len(words) > self.longest:
            raise IllegalStepError(f"that has {len(words)} characters; the most is {self.longest}")
        return words

    def _begin(self, state: State, blank: int) -> State:
        return state._replace(phase=SPINNING if self.spinner else WRITING, blank=blank, letter="")

    def _write(self, state: State, seat: int, words: str) -> State:
        slips, (answer, authors) = list(state.slips), state.slips[seat]
        slips[seat] = Slip((*answer, words), (*authors, seat))
        state = state._replace(slips=tuple(slips))
        if self.movers(state):
            return state
        if state.blank + 1 < self.blanks:
            return state._replace(phase=DEALING)
        # In alphabetical order, which says nothing of who wrote what, even to one who has the seed.
        ballot = sorted({slip.answer for slip in slips if slip.answer})
        return state._replace(phase=JUDGING, ballot=tuple(ballot))

    def _deal(self, state: State, shuffle: int) -> State:
        slips, writers = list(state.slips), self.writers(state)
        givers = next(islice(permutations(writers), shuffle, None))
        for holder, giver in zip(writers, givers, strict=True):
            slips[holder] = state.slips[giver]
        return self._begin(state._replace(slips=tuple(slips)), state.blank + 1)

    def _choose(self, state: State, chosen: Answer) -> State:
        judge, points = self.judge(state), list(state.points)
        slips = tuple(sorted(slip for slip in state.slips if slip.answer))
        points[judge] += JUDGE_POINTS
        for slip in slips:
            for author in slip.authors if slip.answer == chosen else ():
                points[author] += AUTHOR_POINTS
        verdicts = (*state.verdicts, Verdict(judge, slips, chosen))
        state = self.start()._replace(card=state.card, points=tuple(points), verdicts=verdicts)
        return state._replace(phase=OVER) if state.round == self.rounds else self._begin(state, 0)
