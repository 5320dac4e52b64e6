"""The Rally as a tree and a binomial."""

from itertools import product

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Opening
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES

PATHS = list(product((1, 0), repeat=ACTIVITIES))
RIGHT = np.sum(PATHS, axis=1)
# By the number right and a fair lot: every order of the same marks is as likely as the others.
_ORDERS = np.array([np.resize(np.flatnonzero(n == RIGHT), ACTIVITIES) for n in range(4)])


class TwoOfThree(Lesson):
    key, title, idea = "rally", "Two out of three", "Trees and the binomial"
    trial = "Rally", "Rallies"
    icon = "M3 14l18-7 22-5M21 7l22 3M3 14l18 7 22-3M21 21l22 5"
    variants = tuple({"rate": rate} for rate in (0.3, 0.65, 0.7, 0.75, 0.8))
    notes = Notes(
        aim="Students find the chance of a compound event from a tree, multiplying along each path "
        "and adding the paths, and meet the binomial distribution.",
        needs="Multiplying decimals; probability as a long-run share (lesson 1).",
        plan=[
            (5, "Ask: is two out of three easier or harder than one activity? Take predictions."),
            (5, "Run single Rallies. Have a student trace each one through the tree."),
            (10, "Run 100, then more. Which paths fill at the same speed, and why?"),
            (15, "Let students work out one path before you reveal. Then try a chance of 40%."),
            (10, "Do the questions. Ask when real activities might not be independent."),
        ],
        misconceptions={
            "Two right is p × p.": "That forgets the third activity, and that the miss can come "
            "first, second or last. Count the paths.",
            "Four of the eight paths win, so it is 50%.": "Paths are equally likely only when "
            "p = 0.5. Compare the widths of the branches.",
            "At least two means exactly two.": "Three right wins the card too. Add its path.",
        },
        standards=["7.SP.C.8", "HSS-CP.A.2", "HSS-MD.A.1", "HSS-MD.A.3"],
    )

    def set_up(self) -> None:
        character, self._p = self.deck_settings("rally", Character.CREATIVE_CAT)
        if self._p in (0, 1):
            self.refuse(
                f"{self.name} get {'every' if self._p else 'no'} {character.label} activity right, "
                "so the tree has only one path. Choose a chance of success between 0% and 100%."
            )
        self.start = (self.scenario.board.spaces, 0)
        self._opening = Opening(self.scenario, self.start[0], character)
        self._binomial = self._opening.odds[character, : ACTIVITIES + 1]
        self.question = f"What is the chance that {self.name} get at least two of the three right?"
        self.givens = [
            "A Finale Rally is three activities. Two or more right wins the card.",
            f"{self.name} get each {character.label} activity right with a chance of "
            f"{percent(self._p)}. We assume that the three are independent.",
        ]
        self.quantity = Quantity("Chance of at least two right")
        self.outcomes = [
            Outcome(
                "".join("✓" if mark else "✗" for mark in path),
                self._opening.gain(0, sum(path)) > 0,
                dict(zip(("first", "second", "third"), path, strict=True), right=sum(path)),
            )
            for path in PATHS
        ]

    def chances(self) -> Floats:
        return np.asarray((self._binomial / np.bincount(RIGHT))[RIGHT])

    def _draw(self, seed: int, games: range) -> Ints:
        drawn = self._opening.draw(seed, games)
        return np.asarray(_ORDERS[drawn.result, drawn.lot])

    def _beats(self, seed: int, game: int) -> list[Plain]:
        [path] = self._draw(seed, range(game, game + 1))
        return [told(self.scenario, self._opening.turn(seed, game)) | {"marks": PATHS[path]}]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        counts, wins = results.counts, [bool(outcome.value) for outcome in self.outcomes]
        by_right = np.bincount(RIGHT, counts).astype(np.int64)
        sentence = commonest = pictures.NOTHING_YET
        if results.trials:
            sentence = (
                f"{counts[wins].sum():,} of {counted(results.trials, *self.trial)} took one of the "
                "four starred paths, which win the card. A wider branch was taken more often."
            )
            commonest = f"The most common result so far is {by_right.argmax()} right."
        paths = [", ".join("right" if mark else "wrong" for mark in path) for path in PATHS]
        head, *rows = pictures.count_table("Path", paths, counts, chances)
        return [
            pictures.picture(
                "tree",
                "Every way that a Rally can go",
                sentence,
                head,
                rows,
                counts=counts.tolist(),
                wins=wins,
                rate=self._p,
                latest=results.recent[-1] if results.recent else None,
                exact=pictures.rounded(chances),
            ),
            pictures.histogram(
                "The paths, gathered by the number right",
                commonest,
                "Activities right",
                list("0123"),
                by_right,
                None if chances is None else self._binomial,
                faint=[0, 1],
            ),
            self.running(results, chances is not None),
        ]

    def _derivation(self) -> list[Step]:
        p, q, (*_, two, three) = number(self._p), number(1 - self._p), self._binomial
        return [
            Step(
                "Multiply along a path. Here is right, right, wrong:",
                f"{p} × {p} × {q} {equals(two / 3)}",
            ),
            Step(
                "The miss can come first, second or last, so three paths have exactly two right.",
                f"P([two]) = 3 × {p}^2 × {q} {equals(two)}",
            ),
            Step("One path has all three right.", f"P([three]) = {p}^3 {equals(three)}"),
            Step(
                "A Rally takes only one path, so add the ones that win.",
                f"P([two]) + P([three]) {equals(self.exact)}",
            ),
            Step(
                "This pattern is the binomial distribution. With a chance p for each activity, and "
                "1, 3, 3 and 1 paths for 0, 1, 2 and 3 right:",
                "P(k[\u00a0right]) = [paths] × p^k × {(1 − p)}^{3 − k}",
            ),
        ]

    def _checks(self) -> list[Check]:
        p, (none, _, two, _) = self._p, self._binomial
        return [
            Check(
                f"What is the chance that {self.name} get exactly two right?",
                (percent(two), "Three paths have two right and one wrong, and they add up."),
                (percent(two / 3), "That is one path. The miss can come in any of three places."),
                (percent(p * p), "That is two right in a row. The other activity has to be wrong, "
                 "and there are three orders."),
                (percent(self.exact), "That is at least two. It counts three right as well."),
            ),
            Check(
                f"What is the chance that {self.name} get at least one right?",
                (percent(1 - none), "Only one path has none right. Take its chance from 100%."),
                (percent(3 * p), "Adding the three chances counts some Rallies twice, or three "
                 "times. It can even pass 100%."),
                (percent(none), "That is the chance of none right. You want all the rest."),
                (percent(p), "That is one activity alone. They have three goes."),
            ),
            Check(
                "Four of the eight paths win the card. Must the chance of winning it be 50%?",
                ("No: paths need not be equally likely", "They are equal only when an activity is "
                 "a 50–50 chance. Otherwise, weigh each path."),
                ("Yes: 4 out of 8", "Counting works only for equally likely outcomes. Change the "
                 "chance of success and watch the branches."),
                ("Yes: they win it or they don’t", "Two possibilities need not be equally likely."),
            ),
        ]  # fmt: skip
