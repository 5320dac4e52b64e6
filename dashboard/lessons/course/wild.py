"""Long-run frequency, and why a wild is never due."""

from itertools import product
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table, fresh
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import equals, number, out_of
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import WILD

DRY = 5  # the longest run without a wild that we tell from longer ones
GROUPS = {"Ana": 10, "Ben": 40, "Cal": 150}  # and their spins
_FIVE_FACES = "Treats outcomes as equally likely", "The five results need not be equally likely."
_PART_TO_PART = "Compares part with part", "Divide by all the spins, not by the other kind."
RUNS = [*map(str, range(DRY)), f"{DRY}+"]


class HowOftenWild(Lesson):
    key, title, idea = "wild", "How often is the timer wild?", "Long-run frequency"
    trial = "spin", "spins"
    icon = "M2 26l5-24 5 19 5-12 6 8 6-4 7 2 10-1"
    variants = tuple(
        {"wild": percent / 100} for percent in (*range(10, 17), 27, 28, *range(32, 41))
    )
    secret = "wild"
    notes = Notes(
        aim="Students see a probability as the share that a long run settles on, and that the "
        "timer has no memory: a wild is never due.",
        needs="Fractions and percentages.",
        plan=[
            (5, "Read “The game in one minute”. Each student writes a prediction, and a reason."),
            (5, "Spin one at a time. After three spins with no wild, ask: is one due now?"),
            (15, "Run 10, then 100, then more. Compare seeds: short runs differ, long ones agree."),
            (10, "Students fill in the table. Which row do they trust, and why? Then reveal."),
            (10, "Do the questions in pairs. The second chart shows if a wild is ever due."),
        ],
        misconceptions={
            "A wild is due after a dry run.": "The second chart sorts spins by the dry run before "
            "them. With many spins, every bar is the same height.",
            "There are five faces, so each has a chance of 1 in 5.": "That holds only if the faces "
            "are equally likely. Change the chance: there are still five faces.",
            "The timer makes up for bad luck.": "Early luck is never paid back. It is swamped by "
            "the many spins that follow.",
        },
        standards=["7.SP.C.5", "7.SP.C.6", "7.SP.C.7", "HSS-CP.A.5"],
    )

    def set_up(self) -> None:
        self._wild = self.wild_slider(0.3)  # "five faces, so 1 in 5" must not be right
        if self._wild in (0, 1):
            always = "always" if self._wild else "never"
            self.refuse(
                f"This timer is {always} wild, so there is nothing to estimate. "
                "Choose a chance of a wild between 0% and 100%."
            )
        self._opening = Opening(self.scenario, 0)
        self.question = "In the long run, what share of spins are wild?"
        self.givens = [
            "Each spin of the timer lights up one of the four decks, or all four at once: a wild.",
            "Nobody has told you how the timer is wired. You can only spin it and count.",
        ]
        self.quantity = Quantity("Share of spins that are wild")
        # The run before a spin is not known for a stream's first spins, nor for a paper tally.
        self.outcomes = [
            Outcome("Wild" if wild else "Not wild", wild, {"wild": wild, "dry_run_before": run})
            for run, wild in product(["", *RUNS], (0, 1))
        ]

    def chances(self) -> Floats:
        miss = 1 - self._wild
        runs = [0, *(self._wild * miss**run for run in range(DRY)), miss**DRY]
        return np.outer(runs, [miss, self._wild]).ravel()

    def _draw(self, seed: int, games: range) -> Ints:
        back = min(DRY, games.start % PART)
        wild = self._opening.draw(seed, range(games.start - back, games.stop)).face == WILD
        spins = np.arange(len(wild))
        last_wild = np.r_[-1, np.maximum.accumulate(np.where(wild, spins, -1))[:-1]]
        run = np.minimum(spins - last_wild - 1, DRY)
        known = (last_wild >= 0) | (run == DRY)
        return np.asarray(2 * np.where(known, run + 1, 0) + wild)[back:]

    def _beats(self, seed: int, game: int) -> list[Plain]:
        drawn = self._opening.draw(seed, range(game, game + 1))
        face = None if drawn.face[0] == WILD else int(drawn.face[0])
        words = "All four light up." if face is None else f"It stops on {Character(face).label}."
        spin = {"character": face, "lights": int(drawn.lights[0])}
        return [still(self.start, words) | {"spin": spin, "spun": True}]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        by_run, revealed = results.counts.reshape(-1, 2)[1:], chances is not None
        return [
            self.running(results, revealed, "The share of wilds so far")
            | {
                "kind": "spins",
                "tab": "Running",
                "strip": [outcome % 2 for outcome in results.recent],
            },
            pictures.rates(
                "Is a wild ever due? The share of wilds after a run without one",
                "Spins in a row with no wild, just before",
                RUNS,
                by_run[:, 1],
                by_run.sum(axis=1),
                self._wild if revealed else None,
                self.young,
            ),
        ]

    def _derivation(self) -> list[Step]:
        wild, miss = number(self._wild), number(1 - self._wild)
        return [
            Step(
                "Spinning can only estimate this one. The exact chance is how we set this timer: "
                f"in the long run, {out_of(self._wild)} spins are wild. "
                "It can show five things, but they need not be equally likely.",
                f"P([wild]) {equals(self._wild)}",
            ),
            Step(
                "A probability predicts a long run. In 1,000 spins, expect about this many wilds:",
                f"1,000 × {wild} {equals(1000 * self._wild, 0)}",
            ),
            Step(
                "The timer cannot remember, so a wild is never due. You can test that in the "
                "second chart: with many spins, every bar is the same height."
            ),
            *self.worded([], [Step(
                "So we treat spins as independent, and multiply. Runs without a wild still happen:",
                f"P([no wild in {DRY} spins]) = {miss}^{DRY} {equals((1 - self._wild) ** DRY)}",
            )]),
        ]  # fmt: skip

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "it is only a guess, until we spin and count",
            "Nothing that you can see gives this chance. Only counting can estimate it.", [
                Slip("it can show five things, and a wild is one of them", *_FIVE_FACES),
                Slip("it is either wild or not", "Says 50–50 for two outcomes",
                     "Two possibilities need not be equally likely."),
                Slip("it is luck, so the share will never settle", "Thinks chance has no pattern",
                     "One spin is a surprise, but the share in many spins settles down."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        return list(fresh(self._three_groups, f"wild {self._wild}").parts)

    def _three_groups(self, random: Random) -> list[Part]:
        share = self.worded("Share of wilds", "Relative frequency")

        def cell(name: str, wilds: int, spins: int, *slips: Slip) -> Cell:
            odds = Slip(wilds / max(spins - wilds, 1), *_PART_TO_PART)
            rest = Slip(1 - wilds / spins, "Gives the complement", "Count the wilds, not the rest.")
            how, label = "Write the wilds out of the spins.", f"{share}, {name}"
            slips = (*slips, odds, rest, Slip(0.2, *_FIVE_FACES))
            return Cell(name.lower(), label, wilds / spins, how, slips)

        seen = [
            (name, sum(random.random() < self._wild for _ in range(spins)), spins)
            for name, spins in GROUPS.items()
        ]
        wilds, spins = sum(wilds for _, wilds, _ in seen), sum(GROUPS.values())
        best, mean = wilds / spins, sum(wilds / spins for _, wilds, spins in seen) / len(seen)
        averaged = Slip(mean, "Averages the shares", "Cal spun far more than Ana. Use the totals.")
        total = Cell("wilds", "All the wilds", wilds, "Add up the column.", chance=False)
        groups: list[list[Item]] = [[name, str(n), str(k), cell(name, k, n)] for name, k, n in seen]
        return [
            Table("Three students spun this same timer. Finish their table.", [
                ["", "Spins", "Wilds", share],
                *groups,
                ["All", str(spins), total, cell("All", wilds, spins, averaged)],
            ]),
            Sum("Use the best of those estimates. How many wilds do you expect in 1,000 spins?", [
                Cell("expected", "Wilds in 1,000 spins", 1000 * best, "The row with the most spins "
                     "is the best. Take that share of 1,000.", [
                    Slip(100 * seen[0][1], "Trusts a small sample", "Ana has only 10 spins."),
                    Slip(200, *_FIVE_FACES),
                ], chance=False), "wilds"]),
            *self.worded([], [Sum("Estimate the probability of no wild in 3 independent spins.", [
                Cell("dry", "No wild in 3 spins", (1 - best) ** 3, "Find P(not wild) for one spin "
                     "from the last row. Then multiply.", [
                    Slip(1 - best**3, "Takes the wrong complement", "That is not all three wild."),
                    Slip(1 - 3 * best, "Adds events that overlap", "Multiply for “and”."),
                    Slip(1 - best, "Stops after one branch", "That is for one spin only."),
                ])])]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        p, spins = random.randint(1, 9) / 10, random.randrange(60, 900, 20)
        tried, run = random.choice([20, 25, 40, 50, 80]), random.randint(3, 6)
        wilds, (few, many) = random.randint(2, tried // 2), (random.randint(5, 20), 10 * spins)
        last = self.worded(
            Sum(f"A third timer was wild on {wilds} of its {tried} spins. Estimate the chance that "
                "its next spin is not wild.", [
                Cell("tame", "Chance of no wild", 1 - wilds / tried, "How many spins were not "
                     "wild? Write that out of all the spins.", [
                    Slip(wilds / tried, "Forgets the complement", "That is the chance of a wild."),
                    Slip(tried / wilds - 1, *_PART_TO_PART), Slip(0.8, *_FIVE_FACES),
                ])]),
            Sum("Its spins are independent. Find the probability of at least one wild in "
                f"{run} spins.", [
                Cell("some", "At least one wild", 1 - (1 - p) ** run, "First find the probability "
                     "of no wild at all.", [
                    Slip(run * p, "Adds events that overlap", "That counts some runs many times."),
                    Slip((1 - p) ** run, "Forgets the complement", "That is no wild at all."),
                    Slip(p**run, "Mixes up all and at least one", "That is a wild every time."),
                ])]),
        )  # fmt: skip
        return [
            Sum(f"Another timer is wild {self.odds(p)}. How many wilds do you expect in {spins} "
                "spins?", [
                Cell("expected", "Expected wilds", spins * p, "Take that share of the spins.", [
                    Slip(spins / 5, *_FIVE_FACES),
                    Slip(spins * (1 - p), "Gives the complement", "Those are the other spins."),
                ], chance=False), "wilds"]),
            last,
            Choice("due", f"{run + 4} spins in a row have not been wild. What is the chance that "
                   "the next one is?", "The same as on any spin", "The timer has no memory.", [
                Slip("Higher: a wild is due", "Gambler’s fallacy", "Look at the bars: wilds are no "
                     "more common after a run without one."),
                Slip("Lower: the timer has gone cold", "Believes in streaks", "Such runs happen by "
                     "chance. They tell you nothing about the next spin."),
            ]),
            Choice("size", f"Dev spins a timer {few} times, and Eve spins it {many:,} times. Whose "
                   "share of wilds is likely to be nearer its true chance?", "Eve’s",
                   "With more spins, luck matters less.", [
                Slip("Dev’s", "Trusts a small sample", "One lucky wild moves his share a lot."),
                Slip("Neither: it is the same timer", "Ignores sample size", "Short runs swing "
                     "much more. Compare the two ends of the chart."),
            ]),
        ]  # fmt: skip
