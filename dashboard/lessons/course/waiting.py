"""Waiting times: the geometric distribution."""

import math

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES

LONGEST_MEAN = 40
NEVER = 1e-15  # a wait this rare shares the last outcome with all longer ones
FEWEST_BARS, MOST_BARS = 8, 80


class HowLong(Lesson):
    key, title, idea = "waiting", "How long until the Finale card?", "Waiting times"
    trial = "wait", "waits"
    icon = "M6 26v-24M15 26v-14M24 26v-8M33 26v-4M42 26v-1"
    variants = tuple({"rate": rate} for rate in (0.35, 0.4, 0.45, 0.55))
    notes = Notes(
        aim="Students build the distribution of a waiting time, find its mean, and see that time "
        "already spent waiting does not shorten the wait.",
        needs="The chance of two out of three (lesson 2); the mean as a balance point (lesson 3).",
        plan=[
            (7, "Take predictions of the average wait. Ask too which single wait is most likely."),
            (5, "Run single waits, and count the tries aloud."),
            (12, "Run many. Why is each bar the same fraction of the one before?"),
            (13, "Reveal. Slide the chance of success to 30%: the mean moves, the mode does not."),
            (8, "Do the questions, with the second chart on show."),
        ],
        misconceptions={
            "The average wait is the most likely wait.": "The tallest bar is always the first. "
            "Rare long waits pull the mean to the right.",
            "After several misses the card must be close.": "The second chart shows the same "
            "chance on every try, however many came before.",
            "The mean is 1 over the chance of one activity.": "A try is a whole Rally. Use the "
            "chance of at least two out of three.",
        },
        standards=["7.SP.C.8", "HSS-CP.A.3", "HSS-MD.A.1", "HSS-MD.A.2", "HSS-MD.A.3"],
    )

    def set_up(self) -> None:
        character, rate = self.deck_settings("rally", Character.CREATIVE_CAT)
        self.start = (self.scenario.board.spaces, 0)
        self._opening = Opening(self.scenario, self.start[0], character)
        self._collects = np.array([self._opening.gain(0, n) > 0 for n in range(ACTIVITIES + 1)])
        self._q = q = float(self._opening.odds[character, : ACTIVITIES + 1] @ self._collects)
        if q >= 1:
            self.refuse(
                f"{self.name} always get this card at once, so there is no wait. "
                "Choose a chance of success below 100%."
            )
        if q * LONGEST_MEAN < 1:
            self.refuse(
                f"{self.name} would {'almost ' * (q > 0)}never get this card, so the wait is too "
                "long to play. Choose a chance of success of 10% or more."
            )
        self.question = f"On average, how many tries do {self.name} need to win the card?"
        self.givens = [
            f"{self.name} try the {character.label} Finale Rally again and again until they get "
            "two out of three. The try that wins counts too.",
            f"Their chance is {percent(rate)} for each activity, and so {percent(q)} for each try.",
        ]
        self.quantity = Quantity("Average wait", 1, 5 * math.ceil(0.5 / q), 0.1, ("try", "tries"))
        self.outcomes = [
            Outcome(counted(tries, "try", "tries"), tries, {"tries": tries})
            for tries in range(1, max(self._outlasting(NEVER), FEWEST_BARS) + 1)
        ]

    @property
    def tallies(self) -> dict[str, int]:
        return dict(list(super().tallies.items())[: self._outlasting(1e-5)])

    def chances(self) -> Floats:
        reached = (1 - self._q) ** np.arange(len(self.outcomes))
        return np.append(reached[:-1] * self._q, reached[-1])

    def _outlasting(self, chance: float) -> int:
        """The number of tries that a wait outlasts with no more than this chance."""
        return math.ceil(math.log(chance) / math.log1p(-self._q))

    def _draw(self, seed: int, games: range) -> Ints:
        misses, waiting = np.zeros(len(games), np.int64), np.arange(len(games))
        for part in range(len(self.outcomes) - 1):
            drawn = self._opening.draw(seed, waiting + (games.start + part * PART))
            waiting = waiting[~self._collects[drawn.result]]
            if not len(waiting):
                break
            misses[waiting] += 1
        return misses

    def _beats(self, seed: int, game: int) -> list[Plain]:
        [misses] = self._draw(seed, range(game, game + 1))
        turns = (self._opening.turn(seed, game + part * PART) for part in range(misses + 1))
        return [told(self.scenario, turn) for turn in turns]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        counts, found = results.counts, self.estimate(results.counts)
        bars = max(min(self._outlasting(0.002), MOST_BARS), FEWEST_BARS)
        starts, sentence = np.arange(bars), pictures.NOTHING_YET
        if found:
            sentence = (
                f"The most common wait so far is {self.outcomes[counts.argmax()].label}, and the "
                f"longest is {self.outcomes[np.flatnonzero(counts)[-1]].label}. The bars balance "
                f"on the mean, {self.quantity.estimated(found)[0]}."
            )
        return [
            pictures.histogram(
                "How long the waits were",
                sentence,
                "Tries until the card",
                [*map(str, range(1, bars)), f"{bars}+"],
                np.add.reduceat(counts, starts),
                None if chances is None else np.add.reduceat(chances, starts),
                mean=found and found.value,
                first=1,
            ),
            pictures.rates(
                "Does waiting help? Of those still waiting, the share who win",
                "Try",
                list("12345"),
                counts[:5],
                np.cumsum(counts[::-1])[::-1][:5],
                None if chances is None else self._q,
            ),
            self.running(results, chances is not None),
        ]

    def _derivation(self) -> list[Step]:
        q, miss = number(self._q), number(1 - self._q)
        return [
            Step(
                "A wait of k tries is k − 1 misses and then a win. Each bar is the one before it "
                "times the chance of a miss. This is the geometric distribution.",
                f"P(k[\u00a0tries]) = {miss}^{{k − 1}} × {q}",
            ),
            Step(
                "Call the average wait W. There is always a first try. If it misses, the team is "
                "back where it began, with W still to wait.",
                f"W = 1 + {miss} × W",
            ),
            Step(
                f"Take {miss} × W from both sides, and divide.",
                f"W = 1/{q} {equals(self.exact, 2)}",
            ),
            Step(
                f"As a check: 1,000 tries win about {number(1000 * self._q, 0)} cards. Share the "
                "tries among the cards, and you get the same answer."
            ),
        ]

    def _checks(self) -> list[Check]:
        q = self._q
        return [
            Check(
                f"{self.name} have missed four times. On average, how many more tries will it be?",
                ("As many as at first", "Misses are not saved up. The wait starts afresh."),
                ("Fewer: they are due", "Look at the second chart. The fifth try has "
                 "the same chance as the first."),
                ("More: it is a bad day", "That could happen to people, but in this "
                 "model every try has the same chance."),
            ),
            Check(
                "What is the chance that the wait is exactly 2 tries?",
                (percent((1 - q) * q), "A miss and then a win: multiply their chances."),
                (percent(q), "That is the chance on one try. They must miss the first to need it."),
                (percent(q * q), "That is two wins. A wait of 2 is a miss and then a win."),
                (percent(1 - (1 - q) ** 2), "That is 2 tries or fewer, so it counts waits of 1."),
            ),
            Check(
                "A weaker team waits 5 tries on average. Which single wait is its most likely?",
                ("1 try", "Every longer wait needs a miss first, so it is less likely."),
                ("5 tries", "That is the mean. A few very long waits pull it above the peak."),
                ("All waits are equally likely", "Every try has the same chance, but a team often "
                 "never gets to the later ones."),
            ),
        ]  # fmt: skip
