"""Long-run frequency, and why a wild is never due."""

from itertools import product

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import equals, number
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import WILD

DRY = 5  # the longest run without a wild that we tell from longer ones
RUNS = [*map(str, range(DRY)), f"{DRY}+"]


class HowOftenWild(Lesson):
    key, title, idea = "wild", "How often is the timer wild?", "Long-run frequency"
    trial = "spin", "spins"
    icon = "M2 26l5-24 5 19 5-12 6 8 6-4 7 2 10-1"
    variants = tuple({"wild": percent / 100} for percent in (*range(10, 17), *range(24, 39)))
    secret = "wild"
    notes = Notes(
        aim="Students see a probability as the share that a long run settles on, and that the "
        "timer has no memory: a wild is never due.",
        needs="Fractions and percentages.",
        plan=[
            (5, "Show the timer. Each student writes a prediction, and a reason for it."),
            (5, "Spin one at a time. After three spins with no wild, ask: is one due now?"),
            (15, "Run 10, then 100, then more. Compare seeds: short runs differ, long ones agree."),
            (10, "Reveal. Then change the chance of a wild in Settings, and estimate it afresh."),
            (10, "Do the questions in pairs. Use the second chart to settle the first one."),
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
        self._wild = self.wild_slider()
        if self._wild in (0, 1):
            always = "always" if self._wild else "never"
            self.refuse(
                f"This timer is {always} wild, so there is nothing to estimate. "
                "Choose a chance of a wild between 0% and 100%."
            )
        self._opening = Opening(self.scenario, 0)
        self.question = "In the long run, what share of spins are wild?"
        self.givens = [
            "Every spin lights one of the four characters, or all four at once: a wild.",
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
                "Is a wild ever due? The share of wilds after a dry run",
                "Spins in a row with no wild, just before",
                RUNS,
                by_run[:, 1],
                by_run.sum(axis=1),
                self._wild if revealed else None,
            ),
        ]

    def _derivation(self) -> list[Step]:
        wild, miss = number(self._wild), number(1 - self._wild)
        return [
            Step(
                "Spinning can only estimate this one. The exact chance is how this timer is set. "
                "(The rulebook gives no odds, so the setting is an assumption.)",
                f"P([wild]) {equals(self._wild)}",
            ),
            Step(
                "A probability predicts a long run. In 1,000 spins, expect about this many wilds:",
                f"1,000 × {wild} {equals(1000 * self._wild, 0)}",
            ),
            Step(
                f"Dry runs happen. Spins are independent, so multiply to get {DRY} with no wild:",
                f"{miss}^{DRY} {equals((1 - self._wild) ** DRY)}",
            ),
            Step(
                "What share of those dry runs go on to a wild? The dry run cancels out, and the "
                "chance is just what it always was.",
                f"{{{miss}^{DRY} × {wild}}}/{{{miss}^{DRY}}} {equals(self._wild)}",
            ),
        ]

    def _checks(self) -> list[Check]:
        # A worksheet shows these beside the prediction, so they do not name the answer.
        return [
            Check(
                "Ten spins in a row have not been wild. What is the chance that the next one is?",
                ("The same as on any spin", "The timer has no memory. Every spin starts afresh."),
                ("Higher: a wild is due", "That is the gambler’s fallacy. Look at the "
                 "bars: wilds are no more common after a dry run."),
                ("Lower: the timer has gone cold", "Dry runs happen by chance. They "
                 "tell you nothing about the next spin."),
            ),
            Check(
                "Another timer has a 35% chance of a wild. How many wilds will 1,000 spins give?",
                ("Probably close to 350", "A probability says roughly what a long run "
                 "will give, but never exactly."),
                ("Exactly 350", "That is the average. Try a few seeds: most runs miss it "
                 "by a little."),
                ("Any number is as likely as any other", "One spin is unpredictable, but a "
                 "thousand together are not. See how the line settles."),
            ),
            Check(
                "Ana spins 10 times and Ben 1,000 times. Whose share of wilds is likely to be "
                "nearer the true chance?",
                ("Ben’s", "With more spins, luck matters less. The band gets narrower."),
                ("Ana’s", "With 10 spins, one lucky wild moves her share by 10 points."),
                ("Neither: it is the same timer", "The timer is the same, but short runs swing "
                 "much more. Compare the two ends of the chart."),
            ),
        ]  # fmt: skip
