"""The sampling distribution of the mean length of a game, and the normal curve."""

import math
from dataclasses import replace
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from random import Random
from statistics import NormalDist

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Games
from cranium.dashboard.lessons.exercises import Cell, Choice, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, listed, number, percent
from cranium.engine import Position
from cranium.engine.arrays import Floats, Ints

_ONE_GAME = "Uses the spread of one game", "A mean varies less than a single game does."
_BY_N = "Divides by n, not its root", "Divide by the square root of the sample’s size."

REACH = 5  # standard errors either side of the mean; the end bars take all that lies beyond


class MeanLength(Lesson):
    key, title, idea = "means", "Will games night overrun?", "Samples and the normal curve"
    trial = "night", "nights"
    icon = "M2 25c14 0 15-22 22-22s8 22 22 22M31 14v11"
    variants = tuple({"games": games} for games in (4, 16, 25, 36))
    notes = Notes(
        aim="Students see that the mean of a sample varies less than a single value does. At 16 "
        "and up they find by how much, and use the normal curve to find a probability for it.",
        needs="The mean. At 16 and up, the standard deviation, z-scores and normal probabilities.",
        plan=[
            (5, "Point out how often one game passes the limit. Will a whole night’s mean do so?"),
            (
                6,
                "Watch single nights. A long game pulls the mean up, and short ones pull it back.",
            ),
            (10, "Run 100, then 10,000. Compare the two charts: centre, width and shape."),
            (
                14,
                "Work it out, and reveal the curve. Then try 36 games: what happens to the width?",
            ),
            (10, "Do the questions. Ask what one bar of each chart is counting."),
        ],
        misconceptions={
            "A mean varies as much as one game does.": "Long and short games cancel. For a mean to "
            "be high, most of its games must be long together.",
            "Four times the games gives a quarter of the spread.": "It gives half. Divide by the "
            "square root of n: compare 9 games with 36.",
            "With a big sample, the games’ lengths become normal.": "The top chart never changes. "
            "It is the distribution of the mean that does.",
        },
        standards=["7.SP.A.2", "HSS-IC.A.1", "HSS-IC.B.4"],
    )

    def set_up(self) -> None:
        self._n = n = int(self.slider("games", "Games in a night", 9, 2, 50))
        self.scenario = replace(self.scenario, first=self.name)
        self._whole = Games(self.scenario, Position(self.start, 0))
        self._lengths = self._whole.solution.length_distribution()
        mean, deviation = self._one = pictures.moments(np.arange(len(self._lengths)), self._lengths)
        if deviation < 1:
            self.refuse("These teams’ games all take about as long. Choose other teams.")
        self._mean, self._deviation = round(mean, 1), round(deviation, 1)  # as students have them
        self._limit = limit = math.floor(mean + deviation / 4) + 0.5  # which no game can equal
        self._long = float(self._lengths[math.ceil(limit) :].sum())
        # The bars count whole totals of turns, and one of them starts just over the limit.
        self._over, error = math.floor(n * limit) + 1, deviation * math.sqrt(n)
        self._width = math.ceil(error / 3)
        ends = (
            round((n * mean + side * REACH * error - self._over) / self._width) for side in (-1, 1)
        )
        self._starts = self._over + self._width * np.arange(next(ends), next(ends) + 1)
        self.question = (
            f"What is the chance that a night’s {n} games have a mean of over {limit} turns?"
        )
        self.givens = [
            f"{' and '.join(self.scenario.names)} play {n} games of Cranium in a night. They "
            f"finish late if the games take over {limit} turns on average.",
            self.worded(
                f"Some games are long and some short. The mean is {number(self._mean)} turns. "
                f"About {round(100 * self._long)} games out of 100 take over {limit} turns.",
                f"Games are independent, and their length has mean {number(self._mean)} and "
                f"standard deviation {number(self._deviation)}. About {percent(self._long, 0)} of "
                f"them take over {limit}.",
            ),
        ]
        longest = math.ceil(mean + 2.5 * deviation)
        self.scene = {"kind": "lengths", "games": n, "limit": limit, "longest": longest}
        self.quantity = Quantity("Chance of finishing late")
        # The first two are for a paper tally, which does not say what the mean was.
        bars = [("", 0), ("", 1), *zip(self._bars(), self._starts >= self._over, strict=True)]
        self.outcomes = [
            Outcome("Late" if late else "In time", int(late), {"mean": bar, "late": int(late)})
            for bar, late in bars
        ]

    def chances(self) -> Floats:
        totals = self._totals
        return np.bincount(
            self._outcome(np.arange(len(totals))), totals, len(self.outcomes)
        ).astype(float)

    @cached_property
    def _totals(self) -> Floats:
        """The chance of each total of turns in a night."""
        return reduce(np.convolve, [self._lengths] * self._n)

    def _outcome(self, totals: Ints) -> Ints:
        return 2 + np.searchsorted(self._starts[1:], totals, "right")

    def _bars(self) -> list[str]:
        lows, highs = (
            [number(total / self._n, 2) for total in self._starts + more]
            for more in (0, self._width - 1)
        )
        between = map("{} to {}".format, lows[1:-1], highs[1:-1])
        return [f"{highs[0]} or less", *between, f"{lows[-1]} or more"]

    def _draw(self, seed: int, games: range) -> Ints:
        played = self._whole.sets(seed, games, self._n)
        return self._outcome(reduce(np.add, (batch.turns for batch in played)))

    def _night(self, seed: int, game: int) -> list[int]:
        played = self._whole.sets(seed, range(game, game + 1), self._n)
        return [int(batch.turns[0]) for batch in played]

    def _beats(self, seed: int, game: int) -> list[Plain]:
        turns = self._night(seed, game)
        return [
            self.beat(
                f"{total} turns in {counted(games, 'game')}: a mean of {number(total / games, 2)}.",
                played=turns[:games],
                mean=total / games,
            )
            for games, total in enumerate(accumulate(turns), 1)
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        n, limit, counts = self._n, self._limit, results.counts[2:]
        exact, step = None if chances is None else chances[2:], self._width / n
        middles = (self._starts + (self._width - 1) / 2) / n
        mean, deviation = self._one
        sentence, spread, curve, late = pictures.NOTHING_YET, None, None, ""
        if nights := int(counts.sum()):
            over = int(counts[self._starts >= self._over].sum())
            late = f"{percent(over / nights, 0)} over {limit}"
            spread = pictures.spread(middles, counts, self.young) if nights > 1 else None
            sentence = (
                f"{over:,} of {counted(nights, *self.trial)} had a mean of over {limit} turns. "
                "Both charts have the same scale across."
            )
        if exact is not None:
            normal = NormalDist(mean, deviation / math.sqrt(n))
            across = np.linspace(middles[0], middles[-1], 81).tolist()
            curve = pictures.rounded(np.array([[x, step * normal.pdf(x)] for x in across]))
            sentence += " The dashed bell is called the normal curve."
        head, *rows = pictures.count_table("Mean", self._bars(), counts, exact)
        singles = self._lengths[: math.ceil(mean + 4 * deviation)]
        all_games = pictures.spread(np.arange(len(self._lengths)), self._lengths, self.young)
        return [
            pictures.picture(
                "distribution",
                "Games and their means",
                sentence,
                head,
                rows,
                axis="Turns",
                ends=[max(mean - 3 * deviation, 0), mean + 3.5 * deviation],
                picked=[limit, len(self._lengths)],
                cut=True,
                notes=[["", f"{percent(self._long, 0)} over {limit}"], ["", late]],
                panels=[
                    pictures.bars(0, 1, singles, name="All single games", spread=all_games),
                    pictures.bars(
                        middles[0],
                        step,
                        counts,
                        name=f"Means of {n} games",
                        spread=spread,
                        curve=curve,
                    ),
                ],
                exact=None if exact is None else True,
                legend="normal curve",
                tab="Means",
            ),
            self.running(results, exact is not None),
        ]

    def _derivation(self) -> list[Step]:
        n, limit, exact = self._n, self._limit, percent(self.exact)
        if self.young:
            return [
                Step(
                    f"A night is late if its {n} games take more than this many turns in all:",
                    f"{n} × {limit} = {number(n * limit)}",
                ),
                Step(
                    "One long game is seldom enough, because shorter ones make up for it. So the "
                    f"means crowd closer to {number(self._mean)} than single games do."
                ),
                Step(
                    "The computer knows the chance of every length of game, and adds up all the "
                    f"ways of being late. They come to {exact}, where one game alone is over the "
                    f"limit {percent(self._long, 0)} of the time."
                ),
            ]
        error = self._deviation / math.sqrt(n)
        z = (limit - self._mean) / error
        return [
            Step(
                "The sample mean is centred on the population’s mean. Its standard deviation is "
                "smaller, by the square root of n.",
                f"σ/{{√n}} = {number(self._deviation)}/{{√{n}}} {equals(error)}",
            ),
            Step(
                "Lengths are skewed to the right, but a mean is nearer to normal the larger n is: "
                "that is the central limit theorem. Standardise the limit.",
                f"z = {{{limit} − {number(self._mean)}}}/{number(error)} {equals(z, 2)}",
            ),
            Step("Find the area to its right.", f"P(Z > z) {equals(NormalDist().cdf(-z))}"),
            Step(
                "The normal curve is an approximation. The exact answer comes from the solver’s "
                f"chance for every length of game, combined for {n} games.",
                f"P([X̄] > {limit}) {equals(self.exact)}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "long and short games tend to cancel out in a mean",
            "So a mean strays less far from the centre than one game does.", [
                Slip("a mean is over the limit as often as one game is", *_ONE_GAME),
                Slip("with more games, one of them is almost sure to be long",
                     "Mixes up the mean and the longest", "The others can make up for a long one."),
                Slip("the mean of several games always comes out the same",
                     "Expects the mean to happen", "It still changes from night to night."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        if self.young:
            return self._count_the_nights()
        n, mean, limit = self._n, self._mean, self._limit
        error, gap = self._deviation / math.sqrt(n), limit - mean
        centre = Cell("centre", "Mean of the sample mean", mean, "Where are the means centred?", [
            Slip(mean / n, "Divides the mean by n", "The means have the same centre as the games."),
            Slip(mean * n, "Mixes up the total and the mean", "That is a whole night’s turns."),
        ], chance=False)  # fmt: skip
        z = Cell("z", "z", gap / error, "Take the mean from the limit, and divide by the standard "
                 "deviation of the sample mean.", [
            Slip(gap / self._deviation, *_ONE_GAME),
            Slip(gap * n / self._deviation, *_BY_N),
            Slip(-gap / error, "Subtracts the wrong way", "The limit is above the mean."),
        ], chance=False, within=0.015)  # fmt: skip
        met = "It is met." if n >= 30 else "It is not met, but try the normal, to see how it does."
        return [
            Sum(f"X̄ is the mean length of {n} games. Describe its sampling distribution.", [
                "Mean =", centre, "and standard deviation =",
                _error("error", self._deviation, n)]),
            Sum("Lengths are not normal, so the usual condition for X̄ to be roughly normal is "
                f"n ≥ 30. {met} Standardise {limit}.", ["z =", z]),
            Sum("Use tables or a calculator. This is an approximation, so it will be near the "
                "exact answer without being equal to it.", [
                f"P(X̄ > {limit}) ≈", _tail("answer", gap, self._deviation, n)]),
        ]  # fmt: skip

    def _count_the_nights(self) -> list[Part]:
        n, limit = self._n, self._limit
        turns = self._night(0, PART - 1)  # which no student's trials reach
        edges = [limit - 2, limit, limit + 1]
        below = [round(1000 * self._totals[: math.floor(n * edge) + 1].sum()) for edge in edges]
        counts = np.diff([0, *below, 1000]).tolist()
        bands = [
            f"Up to {edges[0]}",
            *(f"Over {low}, up to {high}" for low, high in pairwise(edges)),
            f"Over {edges[-1]}",
        ]
        late = counts[2] + counts[3]
        return [
            Sum(f"One night, the games took {listed(map(str, turns))} turns. Find the total and "
                "the mean.", [
                "Total =", Cell("total", "Total", sum(turns), "Add them all.", chance=False),
                "and mean =", Cell("mean", "Mean", sum(turns) / n, "Divide the total by the number "
                                   "of games.", chance=False, within=0.051)]),
            Table("Here is what to expect in 1,000 nights.", [
                ["Mean length", "Nights"],
                *([band, f"{count:,}"] for band, count in zip(bands, counts, strict=True))]),
            Sum("Use the table.", [
                Cell("late", "Late nights", late, "Add every row that is over the limit.", [
                    Slip(counts[2], "Counts one bar of a tail", "The last row is late as well."),
                    Slip(1000 - late, "Finds the wrong tail", "Those nights finish in time."),
                ], chance=False),
                "nights are late, so the chance is about",
                Cell("answer", "Chance of finishing late", late / 1000, "Write the late nights as "
                     "a fraction of all the nights.", [Slip(round(self._long, 2), *_ONE_GAME)])]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        if self.young:
            turns = [random.randint(12, 45) for _ in range(5)]
            late, nights = random.choice([1, 2, 3, 4]) / 10, random.randrange(30, 200, 10)
            few, many = random.randint(2, 5), random.randrange(30, 70, 10)
            return [
                Sum(f"Two other teams’ games take {listed(map(str, turns))} turns. What is the "
                    "mean?", [
                    Cell("average", "Mean of five games", sum(turns) / 5, "Add them, and divide by "
                         "how many there are.", [
                        Slip(sum(turns), "Mixes up the total and the mean", "Now share it out."),
                        Slip(sorted(turns)[2], "Mixes up the mean and the median", "That is the "
                             "middle one, the median."),
                    ], chance=False)]),
                Sum(f"They finish late {self.odds(late)}. On about how many of {nights} nights "
                    "will they finish in time?", [
                    Cell("nights", "Nights in time", nights * (1 - late), "Find the late nights, "
                         "and take them away.", [
                        Slip(nights * late, "Forgets the complement", "Those are the late ones."),
                    ], chance=False)]),
                Choice(
                    "sample", f"Ali times {few} games and Bo times {many}. Whose mean is likely to "
                    "be nearer the mean of all games?", "Bo’s",
                    "In a bigger sample, long and short games cancel out better.", [
                        Slip("Ali’s", "Trusts a small sample", "One odd game can pull a small "
                             "sample’s mean a long way."),
                        Slip("Each is as likely as the other", "Ignores the sample’s size",
                             "Compare the widths of the two charts."),
                    ]),
            ]  # fmt: skip
        mean, deviation = random.randrange(51, 90, 2), random.randint(7, 15)
        n, gap = random.choice([36, 40, 49, 50, 64]), random.randint(1, 2)
        return [
            Sum(f"On a longer board, lengths have mean {mean} and standard deviation {deviation}. "
                f"X̄ is the mean of {n} independent games. Find its standard deviation.",
                [_error("narrow", deviation, n)]),
            Sum("The sample is large, so use the central limit theorem.", [
                f"P(X̄ < {mean - gap}) ≈", _tail("tail", gap, deviation, n)]),
            Choice(
                "normal", f"Lengths are skewed to the right. With samples of {10 * n} games, which "
                "is close to normal?", "The distribution of the means of many such samples",
                "The central limit theorem is about the sample mean.", [
                    Slip("The histogram of the lengths in one such sample",
                         "Mixes up a sample and a sampling distribution",
                         "A large sample looks like its population, skew and all."),
                    Slip("The population of lengths", "Thinks that sampling changes the population",
                         "The games are as they were, however many you look at."),
                ]),
        ]  # fmt: skip


def _error(key: str, deviation: float, n: int) -> Cell:
    slips = [
        Slip(deviation, *_ONE_GAME),
        Slip(deviation / n, *_BY_N),
        Slip(deviation**2 / n, "Mixes up variance and standard deviation", "That is the variance."),
    ]
    label, how = "Standard deviation of the mean", "Use σ ÷ √n."
    return Cell(key, label, deviation / math.sqrt(n), how, slips, chance=False)


def _tail(key: str, gap: float, deviation: float, n: int) -> Cell:
    """The chance that a mean is further than `gap` to one side. Tables round z to two places."""
    tail = NormalDist().cdf(-gap * math.sqrt(n) / deviation)
    slips = [
        Slip(NormalDist().cdf(-gap / deviation), *_ONE_GAME),
        Slip(
            1 - tail, "Finds the wrong tail", "Sketch the curve, and shade the side that you want."
        ),
    ]
    how = "Standardise with σ ÷ √n, and find the area beyond z."
    return Cell(key, "Normal probability", tail, how, slips, within=min(0.006, 0.08 * tail))
