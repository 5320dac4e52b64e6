"""Waiting times: the geometric distribution."""

import math
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES

LONGEST_MEAN = 40
NEVER = 1e-15  # a wait this rare shares the last outcome with all longer ones
FEWEST_BARS, MOST_BARS = 8, 80

_NO_MISSES = "Forgets the misses before", "A team only has that try if it missed all before it."
_ONE_ACTIVITY = "Uses one activity’s chance", "A try is a whole Rally. Use the chance for a try."
_MODE = (
    "Mixes up mean and mode",
    "One try is the most common wait, but long waits pull the mean up.",
)


class HowLong(Lesson):
    key, title, idea = "waiting", "How long until the Finale card?", "Waiting times"
    trial = "wait", "waits"
    icon = "M6 26v-24M15 26v-14M24 26v-8M33 26v-4M42 26v-1"
    variants = tuple({"rate": rate} for rate in (0.35, 0.4, 0.45, 0.55))
    counting = "Use your counts to find the mean number of tries."
    notes = Notes(
        aim="Students build the distribution of a waiting time, find its mean, and see that time "
        "already spent waiting does not shorten the wait.",
        needs="Trees, from “Two out of three”; the mean and the mode.",
        plan=[
            (7, "Take predictions of the average wait. Ask too which single wait is most likely."),
            (5, "Run single waits, and count the tries aloud."),
            (12, "Run many. Why is each bar the same fraction of the one before?"),
            (13, "Students work it out. Reveal, then try 30%: the mean moves, the mode does not."),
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
        character, self._rate = self.deck_settings("rally", Character.CREATIVE_CAT)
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
            "at least two of the three right. The wait is their number of tries, counting the one "
            "that wins.",
            f"They get each activity right {self.odds(self._rate)}. So a try wins "
            + self.worded(f"{1000 * q:.0f} times out of 1,000. ", f"{self.odds(q)}. ")
            + self.worded("Every try starts afresh.", "Tries are independent."),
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
                self.young,
            ),
            self.running(results, chances is not None),
        ]

    def _derivation(self) -> list[Step]:
        q, miss = number(self._q), number(1 - self._q)
        if self.young:
            wins = number(1000 * self._q, 0)
            return [
                Step(f"Imagine 1,000 tries, one after another. About {wins} of them win a card."),
                Step(
                    f"Every win ends one wait. So share the 1,000 tries among {wins} waits.",
                    f"1,000/{wins} {equals(self.exact, 2)}",
                ),
                Step(
                    "The most common wait is still 1 try, for a longer one needs a miss first. A "
                    "few long waits pull the mean up."
                ),
            ]
        return [
            Step(
                "A wait of k tries is k − 1 misses and then a win. Each bar is the one before it "
                "times the chance of a miss. This is the geometric distribution.",
                f"P(X = k) = {miss}^{{k − 1}} × {q}",
            ),
            Step(
                "Call the mean wait W = E(X). There is always a first try. If it misses, the team "
                "is back where it began, with W still to wait.",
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

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "the rarer a win is, the longer the wait",
            "Share all the tries among the wins, and you have the average wait.", [
                Slip("one try is the most common wait, so it is the average", *_MODE),
                Slip("after a miss or two, a win is due", "Gambler’s fallacy",
                     "Every try has the same chance, however many came before."),
                Slip("a Rally has three activities", "Counts activities, not tries",
                     "All three activities together make one try."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        q = round(self._q, 3)
        mean = Cell("answer", "Mean wait", 1 / q, self.worded(
            "Divide the tries by the wins.", "Share many tries among the wins that they give."), [
            Slip(1 / self._rate, *_ONE_ACTIVITY), Slip(1, *_MODE),
            Slip(q, "Divides the wrong way round", "That is wins for each try. Turn it over."),
            Slip(1 / q - 1, "Leaves out the winning try", "The try that wins counts too."),
        ], chance=False)  # fmt: skip
        if self.young:
            return [
                Table("Imagine 1,000 teams like this one. Round to whole teams.", _teams(q)),
                Sum(f"Now one team has 1,000 tries, and so wins {1000 * q:.0f} cards. How many "
                    "tries is that for each card?", [mean, "tries"]),
            ]  # fmt: skip
        rows: list[list[Item]] = [
            [str(k), "✗ " * (k - 1) + "✓", _exactly(f"is{k}", k, q)] for k in (1, 2, 3)
        ]
        return [
            Table("X is the number of tries, counting the one that wins.", [
                ["x", "Tries", "P(X = x)"],
                *rows,
                ["Over 3", "✗ ✗ ✗ …", _over("over3", 3, q)],
            ]),
            Sum(f"X has a geometric distribution: X ~ Geo({number(q)}). Find its mean.",
                ["E(X) =", mean]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        q = self.worded(random.randint(1, 9) / 10, random.randint(3, 17) / 20)
        k, missed = self.worded(2, random.randint(3, 5)), random.randint(3, 6)
        team = f"Another team wins each try {self.odds(q)}{self.worded('', ', independently')}."
        return [
            Sum(f"{team} {self.ask(f'its first win is on try {k}')}",
                [_exactly("exactly", k, q)]),
            Sum(self.ask(f"it needs more than {k} tries"), [_over("over", k, q)]),
            Sum(f"It has missed {missed} times. On average, how many more tries will it need?", [
                Cell("more", "Mean wait after misses", 1 / q, "Misses are not saved up. Share many "
                     "tries among the wins that they give.", [
                    Slip(1, "Gambler’s fallacy", "A win is never due. The wait starts afresh."),
                    *[Slip(1 / q - missed, "Gambler’s fallacy", "The misses do not shorten it.")]
                    * (1 / q - missed > 1),
                    Slip(1 / q + missed, "Counts the past tries", "Count only the tries to come."),
                    Slip(q, "Divides the wrong way round", "That is wins for each try."),
                ], chance=False), "tries"]),
            Choice("mode", f"A third team needs {missed + 2} tries on average. Which wait happens "
                   "most often?", "1 try", "Every longer wait needs a miss first.", [
                Slip(f"{missed + 2} tries", "Mixes up mean and mode", "That is the mean. Which bar "
                     "of the chart is the tallest?"),
                Slip("All waits are equally likely", *_NO_MISSES),
            ]),
        ]  # fmt: skip


def _teams(q: float) -> list[list[Item]]:
    """How many win on each try, and how many are left."""
    rows: list[list[Item]] = [["Try", "Win the card", "Still waiting"], ["Before", "", "1,000"]]
    for k in 1, 2, 3:
        waiting = 1000 * (1 - q) ** (k - 1)
        how = f"Take {percent(q)} of the teams that are still waiting."
        slips = [Slip(1000 * q, *_NO_MISSES)] * (k > 1)
        wins = Cell(f"win{k}", f"Win on try {k}", round(waiting * q), how, slips, False, k - 1)
        how = "Take this try’s winners from the teams that were waiting."
        slips = [Slip(1000 - wins.value, "Forgets earlier winners", how)] * (k > 1)
        left = round(waiting * (1 - q))
        rows.append(
            [str(k), wins, Cell(f"left{k}", f"Left after try {k}", left, how, slips, False, k - 1)]
        )
    return rows


def _exactly(key: str, k: int, q: float) -> Cell:
    slips = [
        Slip(q, *_NO_MISSES),
        Slip(q**k, "Multiplies the wrong branches", "The tries before the win are misses."),
        Slip(1 - (1 - q) ** k, "Mixes up exactly and at most", "That counts shorter waits too."),
    ] * (k > 1)
    slips.append(Slip((1 - q) ** k * q, "Counts one miss too many", "The last try is the win."))
    how = "Multiply the chance of each miss, and then of the win."
    return Cell(key, f"First win on try {k}", (1 - q) ** (k - 1) * q, how, slips)


def _over(key: str, k: int, q: float) -> Cell:
    return Cell(key, f"More than {k} tries", (1 - q) ** k, f"The first {k} tries all miss.", [
        Slip(1 - (1 - q) ** k, "Forgets the complement", f"That is a win within {k} tries."),
        Slip((1 - q) ** (k - 1), "Mixes up more than and at least", f"Try {k} must miss as well."),
        Slip((1 - q) ** k * q, "Mixes up exactly and more than", "Any longer wait counts too."),
    ])  # fmt: skip
