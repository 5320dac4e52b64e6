"""The interface of every lesson.

A trial ends in one of the lesson's `outcomes`, so any number of trials, from any number of
students, is a count for each. The predicted quantity is the mean of the outcomes' values.

`brief`, `script`, `estimate`, unrevealed `pictures` and an exercise's `plain` form are safe to show
a student. The exact answer is in `answer`, `exact`, `chances` and revealed `pictures`, and
`settings` can give it away.

To write a lesson, start from course/rally.py.

Exercises   `because`, `work` and `checks` each give an `Exercise` (see exercises.py).
Levels      `level` is a setting: 12, or 16 for 16 and up. It changes words, pictures and exercises
            (see `young` and `worded`), and never the outcomes or the trials.
Pictures    A kind of picture that is the lesson's own is a function exported by a .js file beside
            it in course/, with its styles in a .css file there. Kinds share one set of names.
Other games A lesson with no teams sets `turbo = False`, and gives its own `primer`. One that is not
            played on the board sets `scene`, such as `{"kind": "dice", "faces": []}`, which is
            drawn like a picture, and `beat` makes each moment of its trials.
            `draws.uniform` gives its luck.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NoReturn, TypeVar

import numpy as np

from cranium.dashboard import typed
from cranium.dashboard.lessons.draws import MAX_STREAM, PART, STREAM
from cranium.dashboard.lessons.exercises import Choice, Exercise, Part, figures, fresh
from cranium.dashboard.lessons.pictures import NOTHING_YET, picture
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import (
    LEVELS,
    PRIMER,
    Notes,
    Outcome,
    Plain,
    PointlessError,
    Quantity,
    Setting,
    Step,
)
from cranium.dashboard.words import counted, number, whole_number_of
from cranium.engine import (
    Cards,
    Character,
    CraniumError,
    Scenario,
    ScenarioError,
    checks,
    estimate,
    luck,
    rules,
)
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.picture import board_svg
from cranium.engine.estimate import Estimate

DEFAULT_PRESET = "classroom"
MAX_TRIALS = 1_000_000

T = TypeVar("T")


class Lesson(ABC):
    """One question about one `team` of a scenario, which plays the team on its left.

    A bad setting raises. Where the lesson makes no sense, `why_not` says so, and only `settings`
    can be used. Teams without rates get those of `scenario.drawn(0, 0)`.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    idea: ClassVar[str]
    trial: ClassVar[tuple[str, str]]  # what one is called, and many
    notes: ClassVar[Notes]
    icon: ClassVar[str] = ""  # a sketch of its picture: an SVG path in a box 48 by 28
    # A room draws one of these, so that its answer is not the one that /learn starts with. They are
    # round numbers for the whiteboard, which keep the point of the lesson and of its notes.
    variants: ClassVar[Sequence[Mapping[str, float | str]]] = ({},)
    secret: ClassVar[str | None] = None  # a setting that is the answer, so a room never shows it
    turbo: ClassVar[bool] = True  # whether the scenario and the team matter
    primer: ClassVar[Mapping[str, str]] = PRIMER  # all that it needs of the game, under headings
    counting: ClassVar[str] = ""  # how to estimate from results on paper, where that is not plain

    # `set_up` gives these.
    question: str
    givens: list[str]
    quantity: Quantity
    outcomes: list[Outcome]
    start: tuple[int, ...] = (0, 0)
    scene: Plain | None = None  # in place of the timer and the board, before any trial

    def __init__(self, scenario: Scenario | str = DEFAULT_PRESET, **settings: float | str) -> None:
        whole = Scenario.load(scenario).drawn(0, 0)
        self._given, self.settings, self.why_not = settings, list[Setting](), ""
        self.level, self.name = int(self.choice("level", "Level", LEVELS, "16")), whole.names[0]
        if self.turbo:
            self.name = self.choice("team", "Team", {n: n for n in whole.names}, self.name)
        seat = whole.names.index(self.name)
        teams = [whole.teams[seat], whole.teams[rules.next_seat(seat, len(whole.teams))]]
        try:
            self.scenario = replace(whole, teams=teams, first=None)
            if self.turbo and (changed := whole.house_rules):
                self.refuse(
                    "The lessons teach the rulebook’s game, and this scenario has house rules "
                    f"({', '.join(changed)}). Choose another scenario."
                )
            self.set_up()
        except PointlessError as problem:
            self.why_not = str(problem)
        except ScenarioError as problem:
            self.why_not = f"These teams cannot play this lesson ({problem})."
        else:
            checks.table("settings", settings, [s.key for s in self.settings], error=CraniumError)

    def brief(self) -> Plain:
        """The question, and the table that its trials are played on."""
        self._check()
        board = self.scenario.board
        return {
            "key": self.key,
            "title": self.title,
            "question": self.question,
            "givens": self.givens,
            "quantity": self.quantity._asdict(),
            "trial": self.trial,
            "level": self.level,
            "primer": list(self.primer.items()),
            "scene": self.scene,
            "board": None if self.scene else board_svg(board, self.scenario.names, self.start),
            "places": self.start,
            "lights": len(self.scenario.timer.lights),
        }

    def draw(self, seed: int, stream: int, first: int, count: int) -> Ints:
        """The outcomes of a stream's trials from `first` on, as indices of `outcomes`."""
        games = self._games(seed, stream, first, count)
        return self._draw(seed, games).astype(np.int64) if games else np.zeros(0, np.int64)

    def trials(self, seed: int, stream: int, first: int, count: int) -> Ints:
        """How many of those trials had each outcome. Counts add up across trials and streams."""
        return np.bincount(self.draw(seed, stream, first, count), minlength=len(self.outcomes))

    def script(self, seed: int, stream: int, number: int) -> Plain:
        """One trial for `trial.js`: its `beats`, its `result`, and perhaps a `picture`."""
        [outcome] = self.draw(seed, stream, number, 1)
        beats = self._beats(seed, self._games(seed, stream, number, 1).start)
        return {"number": number, "beats": beats, "result": self.outcomes[outcome].label}

    @property
    def tallies(self) -> dict[str, int]:
        """What can be tallied on paper, and the outcome that each tally counts as."""
        first: dict[str, int] = {}
        for index, outcome in enumerate(self.outcomes):
            first.setdefault(outcome.label, index)
        return first

    def tallied(self, tallies: Mapping[str, Any]) -> Ints:
        """The counts for tallies that somebody typed in."""
        counts, known = np.zeros(len(self.outcomes), np.int64), self.tallies
        for label, count in checks.table("tallies", tallies, known, error=CraniumError).items():
            counts[known[label]] = checks.whole(label, count, 0, MAX_TRIALS, CraniumError)
        return counts

    def no_results(self) -> Results:
        return Results(np.zeros(len(self.outcomes), np.int64))

    def estimate(self, counts: Ints) -> Estimate | None:
        """With its 95% interval; None until a trial counts."""
        values, kept = self._values
        counts = counts[kept]
        if not (trials := int(counts.sum())):
            return None
        total, ends = float(counts @ values), (float(values.min()), float(values.max()))
        if not self.quantity.unit:
            return estimate.proportion(total / trials, trials)
        if np.ptp(values[counts > 0]) == 0:  # trials that all agree say nothing about the spread
            return Estimate(total / trials, *ends)
        return estimate.mean(total, float(counts @ values**2), trials, *ends)

    def summary(self, counts: Ints) -> Plain:
        """The estimate, in numbers and in words. Age 12 has a `count` in place of an `interval`."""
        trials, found = int(counts.sum()), self.estimate(counts)
        found = found and self.as_taught(found, trials)
        text, interval = self.quantity.estimated(found) if found else ("", "")
        return {
            "trials": trials,
            "estimate": found,
            "text": text,
            "interval": "" if self.young else interval,
            "count": self.out_of(counts) if found and self.young else "",
        }

    def as_taught(self, found: Estimate, trials: int) -> Estimate:
        """A lesson that teaches another kind of interval shows that kind."""
        return found

    def out_of(self, counts: Ints) -> str:
        """The estimate of a chance as a count, such as "3 out of 10"."""
        values, kept = self._values
        if self.quantity.unit:
            return ""
        return f"{counts[kept] @ values:,.0f} out of {counts[kept].sum():,}"

    def pictures(self, results: Results, revealed: bool = False) -> list[Plain]:
        """The lesson's charts, the main one first."""
        self._check()
        return self._pictures(results, self.chances() if revealed else None)

    @cached_property
    def exact(self) -> float:
        self._check()
        values, kept = self._values
        return float(np.average(values, weights=self.chances()[kept]))

    def answer(self) -> Plain:
        """The exact answer, and its derivation."""
        return {
            "value": self.exact,
            "text": self.quantity.text(self.exact),
            "steps": [step.plain() for step in self._derivation()],
        }

    def because(self, seed: int = 0) -> Exercise:
        """Reasons for a prediction, under the key "because". Hold its mark until the reveal."""
        self._check()
        return Exercise([self._because()], f"{self.key} {seed}")

    def work(self, seed: int = 0) -> Exercise:
        """Work it out, before the reveal. The seed only shuffles any options."""
        self._check()
        return Exercise(self._work(), f"{self.key} {seed}")

    def checks(self, seed: int = 0, practice: int = 0) -> Exercise:
        """A question in each part. Every seed, and every `practice` set, has numbers of its own.

        They are drawn again until no answer is a figure on the screen, or what a slip would give.
        """
        work = self.work()
        shown = figures(f"{self.givens} {work.plain()}") | {cell.value for cell in work.cells}
        shown |= {self.exact, *self.chances()[:20]}
        return fresh(self._questions, f"{self.key} {seed} {practice}", shown)

    @property
    def young(self) -> bool:
        return self.level == 12

    def ask(self, event: str) -> str:
        """For the chance of it, in the level's words."""
        return self.worded(
            f"What is the chance that {event}?", f"Find the probability that {event}."
        )

    def worded(self, at_12: T, at_16: T) -> T:
        return at_12 if self.young else at_16

    def odds(self, chance: float) -> str:
        """To follow a verb: "3 times out of 10", or "with probability 0.3"."""
        whole = whole_number_of(chance)
        times = f"{counted(round(chance * whole), 'time')} out of {whole:,}"
        return self.worded(times, f"with probability {number(chance)}")

    @abstractmethod
    def set_up(self) -> None:
        """Declare the settings, apply them to `scenario`, and pose the question or `refuse` to."""

    @abstractmethod
    def chances(self) -> Floats:
        """The exact chance of each outcome."""

    @abstractmethod
    def _draw(self, seed: int, games: range) -> Ints: ...

    @abstractmethod
    def _beats(self, seed: int, game: int) -> list[Plain]: ...

    @abstractmethod
    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]: ...

    @abstractmethod
    def _derivation(self) -> list[Step]: ...

    @abstractmethod
    def _because(self) -> Choice:
        """Its key is "because". No option says what the answer is."""

    @abstractmethod
    def _work(self) -> list[Part]: ...

    @abstractmethod
    def _questions(self, random: Random) -> list[Part]:
        """The checks. Their numbers come from `random`, and their keys stay the same."""

    def beat(self, words: str, **changes: Any) -> Plain:
        """A moment of a trial, in which the `scene` has these changes."""
        return {"words": words, "scene": (self.scene or {}) | changes}

    def refuse(self, why: str) -> NoReturn:
        """In `set_up`, where the lesson has nothing to teach."""
        raise PointlessError(why)

    def slider(
        self, key: str, label: str, usual: float, low: float, high: float, step: float = 1
    ) -> float:
        check = checks.whole if step == 1 else checks.number
        value = check(key, self._given.get(key, usual), low, high, CraniumError)  # type: ignore[arg-type]
        self.settings.append(Setting(key, label, value, low, high, step))
        return value

    def choice(self, key: str, label: str, options: Mapping[str, str], usual: str) -> str:
        value = typed.named(key, str(self._given.get(key, usual)), options)
        self.settings.append(Setting(key, label, value, options=options))
        return value

    def wild_slider(self, not_a_fifth: float = 0.2) -> float:
        """It starts at the scenario's chance, or if that is 1 in 5 at `not_a_fifth`."""
        timer = self.scenario.timer
        usual = not_a_fifth if timer.wild == 0.2 else timer.wild
        wild = self.slider("wild", "Chance of a wild", usual, 0, 1, 0.01)
        self.scenario = replace(self.scenario, timer=replace(timer, wild=wild))
        return wild

    def deck_settings(
        self, deck: str, usual: Character, rate: float | None = None
    ) -> tuple[Character, float]:
        """A character to choose, and a slider for the team's rate in that character's `deck`.

        It starts at the scenario's rate, unless a `rate` is given.
        """
        keys = {character.key: character.label for character in Character}
        character = Character[self.choice("character", "Deck", keys, usual.key).upper()]
        team, rival = self.scenario.teams
        rates = list(getattr(team, deck))
        rate = rate or rates[character]
        rates[character] = self.slider("rate", "Chance of success", rate, 0, 1, 0.01)
        changed: dict[str, Any] = {deck: rates}
        self.scenario = replace(self.scenario, teams=[replace(team, **changed), rival])
        return character, rates[character]

    def without_club_cards(self) -> int:
        """Set them aside, and give the first space on which a main card is drawn."""
        if rules.ORDINARY not in self.scenario.board.grounds:
            self.refuse("Every space of this board is a Planet, so no main card is drawn.")
        self.scenario = replace(self.scenario, cards=Cards(0))
        return self.scenario.board.grounds.index(rules.ORDINARY)

    def running(self, results: Results, revealed: bool, title: str = "") -> Plain:
        """The picture of the estimate as it settles."""
        quantity = self.quantity
        trace = {trials: self.as_taught(found, trials) for trials, found in results.trace}
        sentence = NOTHING_YET
        if now := self.estimate(results.counts):
            trace[results.trials] = now = self.as_taught(now, results.trials)
            text, interval = quantity.estimated(now)
            count = self.out_of(results.counts)
            sentence = f"After {counted(results.trials, *self.trial)} " + self.worded(
                f"we have {count}, which is {text}." if count else f"the average is {text}.",
                f"the estimate is {text}, with a 95% interval of {interval}.",
            )
        elif results.trials:
            sentence = "None of the trials so far counts towards the estimate."
        if revealed:
            sentence += f" The exact answer is {quantity.text(self.exact)}."
        by_size = {len(str(trials - 1)): trials for trials in trace}  # the last of each tenfold
        kept = 1 if self.young else 3  # of the estimate and its interval's two ends
        return picture(
            "running",
            title or "The estimate as the trials add up",
            sentence,
            [self.trial[1].capitalize(), "Estimate", "95% interval"][: kept + 1],
            ([f"{n:,}", *quantity.estimated(trace[n])[:kept]] for n in by_size.values()),
            axis=self.trial[1].capitalize(),
            quantity=quantity._asdict(),
            plain=self.young,
            points=[[n, *(round(x, 5) for x in found[:kept])] for n, found in trace.items()],
            exact=self.exact if revealed else None,
        )

    @cached_property
    def _values(self) -> tuple[Floats, Ints]:
        """The values of the outcomes that count, and which those are."""
        kept = [index for index, one in enumerate(self.outcomes) if one.value is not None]
        return np.array([self.outcomes[index].value for index in kept], float), np.array(kept)

    def _check(self) -> None:
        if self.why_not:
            self.refuse(self.why_not)

    def _games(self, seed: int, stream: int, first: int, count: int) -> range:
        self._check()
        checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
        stream = checks.whole("stream", stream, 0, MAX_STREAM, CraniumError)
        count = checks.whole("trials", count, 0, MAX_TRIALS, CraniumError)
        start = stream * STREAM + checks.whole("first", first, 0, PART - count, CraniumError)
        return range(start, start + count)
