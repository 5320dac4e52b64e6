"""The Rally as a tree and a binomial."""

import math
from itertools import product
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Opening
from cranium.dashboard.lessons.exercises import Branch, Cell, Choice, Part, Slip, Sum, Tree
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, out_of, whole_number_of
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES

PATHS = list(product((1, 0), repeat=ACTIVITIES))
RIGHT = np.sum(PATHS, axis=1)
# By the number right and a fair lot: every order of the same marks is as likely as the others.
_ORDERS = np.array([np.resize(np.flatnonzero(n == RIGHT), ACTIVITIES) for n in range(4)])

_HEADS, _SIGNS = ("1st", "2nd", "3rd"), {"r": "✓", "w": "✗"}
_TENTHS, _TWENTIETHS = [n / 10 for n in range(1, 10)], [n / 20 for n in range(2, 19)]
_NOT_HALF = "Right and wrong are not equally likely here, so nor are the paths."
_ADDS = "Adds along a path", "Each branch takes a share of the one before, so multiply."
_ONE_ORDER = "Counts one order only", "The miss can come first, second or last."
_NOT_THREE = "Mixes up exactly and at least", "Three right wins too."


class TwoOfThree(Lesson):
    key, title, idea = "rally", "Two out of three", "Trees and the binomial"
    trial = "Rally", "Rallies"
    icon = "M3 14l18-7 22-5M21 7l22 3M3 14l18 7 22-3M21 21l22 5"
    variants = tuple({"rate": rate} for rate in (0.3, 0.65, 0.7, 0.75, 0.8))
    counting = "✓ is right, and ✗ is wrong. Use your counts to make an estimate."
    notes = Notes(
        aim="Students find the chance of a compound event from a tree, multiplying along each path "
        "and adding the paths. At 16 and up they meet the binomial distribution.",
        needs="Multiplying decimals; probability as a long-run share.",
        plan=[
            (5, "Ask: is two out of three easier or harder than one activity? Take predictions."),
            (5, "Run single Rallies. Have a student trace each one through the tree."),
            (10, "Run 100, then more. Which paths fill at the same speed, and why?"),
            (15, "Students fill in the tree. Reveal, and then try a chance of 40%."),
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
            f"{self.name} get each {character.label} activity right {self.odds(self._p)}. "
            + self.worded(
                "How one goes makes no difference to the next.",
                "We assume that the three are independent.",
            ),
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
                counted=self.young,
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
        if self.young:
            n = whole_number_of(self._p, ACTIVITIES)
            one, every = number(n * two / 3, 1), number(n * three, 1)
            return [
                Step(
                    f"Imagine {n:,} Rallies, and follow them through the tree. This many go right, "
                    "right, wrong:",
                    f"{n:,} × {p} × {p} × {q} {equals(n * two / 3, 1)}",
                ),
                Step("The miss can come first, second or last, so three paths get that many."),
                Step("This many get all three right:", f"{n:,} × {p}^3 {equals(n * three, 1)}"),
                Step(
                    "Add the four paths that win, and write them as a share of all the Rallies.",
                    f"{{{one} + {one} + {one} + {every}}}/{n:,} {equals(self.exact)}",
                ),
            ]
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
                "The paths are mutually exclusive, so add the ones that win.",
                f"P([two]) + P([three]) {equals(self.exact)}",
            ),
            Step(
                "This pattern is the binomial distribution. With a chance p for each activity, and "
                "1, 3, 3 and 1 paths for 0, 1, 2 and 3 right:",
                "P(k[\u00a0right]) = [paths] × p^k × {(1 − p)}^{3 − k}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "there are several ways to win, and they add up",
            "Four paths win. Each has a chance of its own, and a Rally takes only one.", [
                Slip("it is the same as the chance for one activity", "Uses one activity’s chance",
                     "With three goes the team can miss one and still win."),
                Slip("they need one right and then another, so it is much harder",
                     "Counts one order only", "The miss can come first, second or last."),
                Slip("they either win or they don’t", "Treats outcomes as equally likely",
                     "Two possibilities need not be equally likely."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        return self.worded(_count_the_rallies, _weigh_the_paths)(round(self._p, 3))

    def _questions(self, random: Random) -> list[Part]:
        p = random.choice(self.worded(_TENTHS, _TWENTIETHS))
        q, team = 1 - p, f"Another team gets each activity right {self.odds(p)}"
        wins = random.randint(3, 7)
        equally = Choice(
            "equally", f"A tree has 8 paths, and {wins} of them win. Must the chance of winning be "
            f"{wins} out of 8?", "No: some paths may be likelier",
            "Counting paths works only if they are all equally likely.", [
                Slip("Yes: just count the paths", "Treats outcomes as equally likely",
                     "Look at how wide the branches are. Do they fill at the same speed?"),
                Slip("No: it is always 50%, win or lose", "Says 50–50 for two outcomes",
                     "Two possibilities need not be equally likely."),
            ],
        )  # fmt: skip
        if self.young:
            n = random.choice([100, 200, 300, 500])
            return [
                Sum(f"{team}. It tries two activities, {n} times over. About how many times does "
                    "it get both right?", [
                    Cell("both", "Both right", n * p * p, "Find how many get the first right. Then "
                         "take the same share of those.", [
                        Slip(n * p, "Stops after one branch", "That is only the first activity."),
                        Slip(n * 2 * p, *_ADDS),
                    ], chance=False), "times"]),
                Sum("About how many times does it get one right and one wrong?", [
                    Cell("one", "One right and one wrong", 2 * n * p * q, "Draw the tree. Add the "
                         "paths that have one of each.", [
                        Slip(n * p * q, "Counts one order only", "The miss can be 1st or 2nd."),
                        Slip(n * (1 - q * q), "Mixes up exactly and at least", "Leave out the "
                             "times with both right."),
                    ], chance=False), "times"]),
                equally,
            ]  # fmt: skip
        return [
            Sum(f"{team}, independently. X is the number that it gets right out of 3.", [
                "P(X = 2) =",
                Cell("two", "Exactly two right", 3 * p * p * q, "Find a path, then count paths.", [
                    Slip(p * p * q, *_ONE_ORDER),
                    Slip(p * p, "Forgets the miss", "The other activity has to be wrong."),
                    Slip(3 * p * p * q + p**3, "Mixes up exactly and at least", "That counts three "
                         "right as well."),
                ])]),
            Sum("Find the probability that this team gets at least one right.", [
                "P(X ≥ 1) =",
                Cell("some", "At least one right", 1 - q**3, "Which single path is left out?", [
                    Slip(3 * p, "Adds events that overlap", "That counts some Rallies twice."),
                    Slip(q**3, "Forgets the complement", "That is none right. You want the rest."),
                    Slip(3 * p * q * q, "Mixes up exactly and at least", "Two or three right count "
                         "as well."),
                ])]),
            equally,
        ]  # fmt: skip


def _spoken(path: str) -> str:
    return ", ".join("right" if mark == "r" else "wrong" for mark in path)


def _count_the_rallies(p: float) -> list[Part]:
    """A frequency tree."""
    n = whole_number_of(p, ACTIVITIES)

    def fork(before: str, count: float) -> list[Branch]:
        branches = []
        for mark, share in ("r", p), ("w", 1 - p):
            path, kind = before + mark, _spoken(mark)
            slips = [Slip(n * share, "Takes the share of the whole", "Share out only the Rallies "
                          "that reached this fork.")] if before else []  # fmt: skip
            slips.append(Slip(count / 2, "Treats outcomes as equally likely", _NOT_HALF))
            how = f"Of the Rallies that reach this fork, {out_of(share)} get the next one {kind}."
            cell = Cell(path, f"Rallies that go {_spoken(path)}", count * share, how, slips, False)
            if len(path) < ACTIVITIES:
                branches.append(Branch(cell, _SIGNS[mark], fork(path, count * share)))
            else:
                branches.append(Branch(cell if path.count("r") > 1 else cell.text, _SIGNS[mark]))
        return branches

    two, three = 3 * n * p * p * (1 - p), n * p**3
    wins = Cell("wins", "Rallies that win", two + three, "Add the paths with two ✓ or three.", [
        Slip(two, *_NOT_THREE), Slip(two / 3 + three, *_ONE_ORDER),
        Slip(4, "Counts paths, not Rallies", "Add the numbers at the ends of those paths."),
    ], chance=False)  # fmt: skip
    share = Cell("answer", "Chance of winning", wins.value / n, "Divide the wins by all Rallies.", [
        Slip(0.5, "Treats outcomes as equally likely", _NOT_HALF),
    ])  # fmt: skip
    return [
        Tree(f"Imagine {n:,} Rallies. How many go along each branch?", _HEADS, fork("", n)),
        Sum("How many win the card?", [wins, f"out of {n:,}, so the chance is", share]),
    ]


def _weigh_the_paths(p: float) -> list[Part]:
    """A probability tree."""

    def fork(before: str, chances: list[float]) -> list[Branch]:
        branches = []
        for mark, chance in ("r", p), ("w", 1 - p):
            path, along = before + mark, [*chances, chance]
            if len(path) < ACTIVITIES:
                branches.append(Branch(number(chance), _SIGNS[mark], fork(path, along)))
                continue
            cell = Cell(path, f"P({_spoken(path)})", math.prod(along), "Multiply its branches.", [
                Slip(sum(along), *_ADDS),
                Slip(1 / 8, "Treats outcomes as equally likely", _NOT_HALF),
                Slip(math.prod(chances), "Stops short", "Use all three branches of the path."),
            ])  # fmt: skip
            branches.append(Branch(number(chance), _SIGNS[mark], end=[cell]))
        return branches

    two, three = 3 * p * p * (1 - p), p**3
    exactly = Cell("two", "P(X = 2)", two, "Add every path that has two ✓ and one ✗.", [
        Slip(two / 3, *_ONE_ORDER), Slip(3 / 8, "Treats outcomes as equally likely", _NOT_HALF),
    ])  # fmt: skip
    at_least = Cell("answer", "P(X ≥ 2)", two + three, "Add P(X = 2) and P(X = 3).", [
        Slip(two, *_NOT_THREE),
        Slip(two * three, "Multiplies separate paths", "A Rally takes one path or another: add."),
        Slip(0.5, "Treats outcomes as equally likely", _NOT_HALF),
    ])  # fmt: skip
    return [
        Tree("Find the probability of each path.", [*_HEADS, "Path"], fork("", [])),
        Sum("X is the number of activities right.", ["P(X = 2) =", exactly]),
        Sum("Two or more right wins the card.", ["P(X ≥ 2) =", at_least]),
    ]
