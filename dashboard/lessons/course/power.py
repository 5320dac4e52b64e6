"""Hypotheses, the two errors and power: a match that tests whether one bot beats another."""

from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Games, binomial
from cranium.dashboard.lessons.exercises import Cell, Choice, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.parts import MAX_NAME

SIZES = 10, 20, 30, 40, 50, 60, 80, 100

_STRICTLY = "Leaves out the critical value", "The critical value itself is in the critical region."
_ONE_BAR = "Counts one bar of a tail", "Higher scores pass as well."
_ONE_GAME = "Uses one game’s chance", "That is for one game. A match needs many wins."
_CONFIDENCE = "Takes 1 − α for the power", "The significance level is about equal bots only."


class BetterBot(Lesson):
    key, title, idea = "power", "Is this bot better?", "Two errors, and power"
    trial = "match", "matches"
    icon = "M2 25c9 0 9-20 15-20s6 20 15 20M16 25c9 0 9-20 15-20s6 20 15 20"
    variants = tuple({"games": games} for games in (15, 25, 40, 50))
    notes = Notes(
        aim="Students tell a test’s two errors apart, and find the chance that it detects a real "
        "advantage. At 16 and up they set up the test, and call that chance its power.",
        needs="Reading a table of counts. At 16 and up, cumulative binomial probabilities.",
        plan=[
            (7, "Ask why 11 wins in 20 would prove nothing. Explain the pass mark, and predict."),
            (5, "Play single matches. When the better bot fails, ask who made a mistake."),
            (8, "Run 1,000. Name the red part of each chart: a false alarm, and a miss."),
            (15, "Work it out, and reveal. Slide the pass mark: can both red parts be made small?"),
            (10, "Do the questions. Ask which error is worse in a smoke alarm, and in a court."),
        ],
        misconceptions={
            "A test at 5% is right 95% of the time.": "It is if the bots are equal. If one is "
            "better, the chance of being right is the power, which can be far lower.",
            "It did not pass, so the bots are equal.": "Greedy really is better, and it often "
            "fails. A short match gives too little evidence to tell.",
            "A stricter test makes fewer mistakes.": "It makes fewer false alarms and more misses. "
            "Only more games can cut both.",
        },
        standards=["7.SP.C.6", "HSS-IC.A.1", "HSS-IC.A.2", "HSS-MD.B.7"],
    )

    def set_up(self) -> None:
        self._n = n = int(self.slider("games", "Games in a match", 20, 10, 100))
        levels = {"10": "10%", "5": "5%", "1": "1%"}
        label = self.worded("Most false alarms allowed", "Significance level")
        self._alpha = int(self.choice("alpha", label, levels, "5")) / 100
        team, timer = self.scenario.teams[0], self.scenario.timer
        twin = replace(team, name=f"Twin {team.name}"[:MAX_NAME])
        # With every spin wild, each turn has a choice, and so a short match can tell bots apart.
        self.scenario = replace(self.scenario, teams=[team, twin], timer=replace(timer, wild=1))
        self._whole = Games(self.scenario, Position(self.start, 0), "greedy,random", by_lot=True)
        self._exact_p = self._whole.solution.win_probability[0]
        self._p, self._needed = round(self._exact_p, 4), critical(n, self._alpha)
        if not 0.52 < self._p < 0.99:
            self.refuse(
                f"With the skills of {self.name}, Greedy wins {percent(self._p)} of its games "
                "against Random, which leaves a test little to do. Choose another team."
            )
        self.question = f"Greedy really is better. What is the chance that {n} games show it?"
        self.givens = [
            "Two bots (computer players) have the same skills, and choose a deck on every turn. "
            "Greedy picks its best deck, and Random picks any. "
            + self.worded(
                f"So Greedy wins about {round(100 * self._p)} games out of 100.",
                f"So Greedy wins each game, independently, with probability {self._p}.",
            ),
            f"A tester does not know this, and has them play a match of {n} games. "
            + self.worded(
                f"Greedy passes the test if it wins {self._needed} or more: that is the pass mark. "
                "A bot that was no better than Random would rarely win so many.",
                f"At the {percent(self._alpha)} significance level, Greedy passes the test (the "
                f"tester rejects “no better”) if it wins {self._needed} or more.",
            ),
        ]
        self.scene = {"kind": "contest", "games": n, "needed": self._needed}
        self.quantity = Quantity("Chance that Greedy passes")
        self.outcomes = [
            Outcome(counted(wins, "win"), passed, {"games": n, "wins": wins, "passed": passed})
            for wins in range(n + 1)
            for passed in [int(wins >= self._needed)]
        ]

    def chances(self) -> Floats:
        return binomial(self._n, self._exact_p)

    def _draw(self, seed: int, games: range) -> Ints:
        played = self._whole.sets(seed, games, self._n)
        return np.asarray(sum(batch.winners == 0 for batch in played))

    def _beats(self, seed: int, game: int) -> list[Plain]:
        played = self._whole.sets(seed, range(game, game + 1), self._n)
        won = [int(batch.winners[0] == 0) for batch in played]
        beats = [
            self.beat(f"{'Greedy' if one else 'Random'} wins game {games}.", results=won[:games])
            for games, one in enumerate(won, 1)
        ]
        passes = "Greedy passes: the test says that it is better, and it is."
        fails = "Greedy does not pass. It is better, but this match missed that."
        return [*beats, self.beat(passes if sum(won) >= self._needed else fails, results=won)]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        n, needed, counts, revealed = self._n, self._needed, results.counts, chances is not None
        null, sentence = binomial(n, 0.5), pictures.NOTHING_YET
        if results.trials:
            sentence = (
                f"Greedy passed in {counts[needed:].sum():,} of "
                f"{counted(results.trials, *self.trial)}. Red bars are where the test goes wrong."
            )

        def marked(mark: int) -> Plain:
            """What a pass mark does to each chart. Exact figures wait for the reveal."""
            better = pictures.shares(counts) if chances is None else chances
            alarms, misses, passes = self.worded(
                ("false alarms", "misses", "passes"), ("Type I", "Type II", "power")
            )
            if revealed:
                alarms += f" {percent(null[mark:].sum())}"
            if better.any():
                misses += f" {percent(better[:mark].sum())}"
                passes += f" {percent(better[mark:].sum())}"
            notes = [["", alarms], [misses, passes]]
            return {"picked": [mark - 0.5, n], "notes": notes, "words": f"Pass mark {mark}"}

        head, *rows = pictures.count_table("Wins", list(map(str, range(n + 1))), counts, chances)
        marks = range(n // 2 + 1, min(2 * needed - n // 2, n) + 1)
        found = pictures.picture(
            "distribution",
            "Two ways to be wrong",
            sentence,
            head,
            rows,
            axis=f"Wins out of {n}",
            ends=[max(n / 2 - 1.8 * n**0.5, 0) - 0.5, min(n * self._p + 1.8 * n**0.5, n) + 0.5],
            cut=True,
            panels=[
                pictures.bars(0, 1, null, name="If the bots were equal", looks=["faint", "bad"]),
                pictures.bars(
                    0, 1, counts, chances, name="Greedy’s matches", looks=["bad", "good"]
                ),
            ],
            exact=revealed or None,
            tab="Errors",
            **marked(needed),
        )
        if not revealed:
            return [found, self.running(results, False)]
        slider = {"frames": list(map(marked, marks)), "opening": marks.index(needed)}
        return [found | slider | {"step": "Pass mark"}, self._longer(), self.running(results, True)]

    def _longer(self) -> Plain:
        marks = [critical(n, self._alpha) for n in SIZES]
        powers = [at_least(mark, n, self._exact_p) for n, mark in zip(SIZES, marks, strict=True)]
        return pictures.picture(
            "bars",
            "The exact chance of passing, in longer matches",
            f"Each match has the lowest pass mark that keeps false alarms to {percent(self._alpha)}"
            " or less. More games make a miss less likely.",
            ["Games", "Pass mark", "Chance of passing"],
            (
                [str(n), str(mark), percent(p)]
                for n, mark, p in zip(SIZES, marks, powers, strict=True)
            ),
            axis="Games in the match",
            labels=list(map(str, SIZES)),
            panels=[{"values": powers, "exact": None}],
            tab="Power",
        )

    def _derivation(self) -> list[Step]:
        n, mark, power = self._n, self._needed, self.exact
        alarm, lower = at_least(mark, n, 0.5), at_least(mark - 1, n, 0.5)
        if self.young:
            return [
                Step(
                    f"A bot that is no better wins {mark} or more in only about "
                    f"{round(1000 * alarm)} matches out of 1,000. Those are false alarms. A high "
                    "pass mark keeps them rare."
                ),
                Step(
                    f"But Greedy wins only about {round(n * self._p)} of {n} on average, and its "
                    f"scores scatter. Add its bars from {mark} upwards.",
                    f"[chance] ≈ {round(1000 * power)}/1,000",
                ),
                Step(
                    f"In the other {round(1000 * (1 - power))} matches the test misses a bot that "
                    "really is better. A lower pass mark would miss less, and give more false "
                    "alarms. More games would help with both."
                ),
            ]
        return [
            Step(
                "Let p be the probability that Greedy wins a game, and X its wins. The null "
                "hypothesis is p = 0.5 and the alternative is p > 0.5, so the test has one tail. "
                "Under the null hypothesis:",
                f"X ∼ B({n}, 0.5)",
            ),
            Step(
                f"P(X ≥ {mark - 1}) is {number(lower, 4)}, which is over {number(self._alpha)}, so "
                f"the critical region starts at {mark}. To reject a true null hypothesis is a "
                "Type I error.",
                f"P([Type I]) = P(X ≥ {mark} | p = 0.5) {equals(alarm, 4)}",
            ),
            Step(
                "The power is the probability of the same region, with the true p.",
                f"[power] = P(X ≥ {mark} | p = {self._p}) {equals(power)}",
            ),
            Step(
                "Not to reject a false null hypothesis is a Type II error. More games, a greater "
                "advantage or a higher significance level would each tend to make it rarer.",
                f"P([Type II]) = 1 − [power] {equals(1 - power)}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "its score varies, and may fall short of the pass mark",
            "Even a better bot’s scores scatter, and the pass mark is set high.", [
                Slip("a proper test is nearly always right", "Takes 1 − α for the power",
                     "It is built to make false alarms rare. That says nothing about misses."),
                Slip("it is the same as Greedy’s chance in one game", *_ONE_GAME),
                Slip("the better bot is sure to show it over so many games", "Ignores luck",
                     "Watch a few matches: the better bot often falls short."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        if self.young:
            return self._count_the_matches()
        n, mark, alpha = self._n, self._needed, self._alpha
        power, tail = _power("answer", mark, n, self._p), "Use 1 − P(X ≤ one fewer), with p = 0.5."
        return [
            Choice("hypotheses", "p is the probability that Greedy wins a game. What does the "
                   "tester test?", "H₀: p = 0.5 against H₁: p > 0.5",
                   "The null hypothesis is “no better”, and only “better” is of interest.", [
                Slip("H₀: p > 0.5 against H₁: p = 0.5", "Swaps the hypotheses",
                     "The null hypothesis is the one of no difference."),
                Slip("H₀: p = 0.5 against H₁: p ≠ 0.5", "Uses two tails for a one-sided claim",
                     "The question is whether Greedy is better, not whether it is different."),
                Slip(f"H₀: p = {self._p} against H₁: p > {self._p}", "Tests the true value",
                     "The tester does not know the true probability."),
            ]),
            Sum(f"X is Greedy’s number of wins. Under H₀, X ~ B({n}, 0.5). Show that the critical "
                f"region is X ≥ {mark}.", [
                f"P(X ≥ {mark - 1}) =",
                Cell("lower", f"P(X ≥ {mark - 1})", at_least(mark - 1, n, 0.5), tail, [
                    Slip(at_least(mark, n, 0.5), "Leaves out the end of a tail", "“At least” "
                         "includes that score itself."),
                    Slip(binomial(n, 0.5)[mark - 1], *_ONE_BAR),
                ]),
                f"and P(Type I error) = P(X ≥ {mark}) =",
                Cell("alarm", "P(Type I error)", at_least(mark, n, 0.5), tail, [
                    Slip(at_least(mark + 1, n, 0.5), *_STRICTLY),
                    Slip(alpha, "Takes the stated level for the actual one", "Wins are whole "
                         "numbers, so the real probability is below the level."),
                ])]),
            Sum(f"In truth, X ~ B({n}, {self._p}).", [
                "Power =", power._replace(slips=[*power.slips, Slip(1 - alpha, *_CONFIDENCE)]),
                "and P(Type II error) =",
                Cell("miss", "P(Type II error)", 1 - power.value, "It is the probability that the "
                     "better bot does not reach the critical region.", [
                    Slip(alpha, "Mixes up the two errors", "That is a limit for Type I errors."),
                    Slip(1 - at_least(mark, n, 0.5), "Takes the errors for complements", "The two "
                         "errors suppose different values of p."),
                ])]),
            Choice("conclusion", f"In one match, Greedy wins {mark - 1}. What does the tester "
                   "conclude?", "Do not reject H₀: there is not enough evidence that it is better",
                   f"{mark - 1} is not in the critical region. Here that is a Type II error.", [
                Slip("Accept H₀: there is evidence that the two bots are equally good players",
                     "Takes no evidence for no effect", "A better bot often scores that. A test "
                     "cannot show that H₀ is true."),
                Slip("Reject H₀: there is evidence that it is better", "Ignores the critical "
                     "region", "Over half is not enough. Is that score in the critical region?"),
            ]),
        ]  # fmt: skip

    def _count_the_matches(self) -> list[Part]:
        n, mark = self._n, self._needed
        tails = [
            [1000, *(round(1000 * at_least(mark + more, n, p)) for more in (-1, 0, 1)), 0]
            for p in (0.5, self._exact_p)
        ]
        equal, better = (-np.diff(tail) for tail in tails)
        scores = f"{mark - 2} or fewer", str(mark - 1), str(mark), f"{mark + 1} or more"
        rows = [[*map(str, row)] for row in zip(scores, equal, better, strict=True)]
        (_, lower, alarms, above, _), (_, _, passes, beyond, _) = tails
        exactly = "Leaves out the pass mark", "Exactly the pass mark is a pass too."
        return [
            Table("Here is what to expect in 1,000 matches against Random, for each of two bots.",
                  [["Wins", "A bot that is no better", "Greedy"], *rows]),
            Sum("A false alarm is a pass for the bot that is no better. How many are there?", [
                Cell("alarms", "False alarms", alarms, "Add its rows that reach the pass mark.", [
                    Slip(above, *exactly), Slip(alarms - above, *_ONE_BAR),
                ], chance=False)]),
            Sum("A miss is a match in which Greedy does not pass. How many are there?", [
                Cell("misses", "Misses", 1000 - passes, "Add Greedy’s rows below the pass mark.", [
                    Slip(1000 - beyond, *exactly),
                    Slip(1000 - alarms, "Mixes up the two errors", "Use Greedy’s column."),
                ], chance=False)]),
            Sum("So what is the chance that Greedy passes?", [
                Cell("answer", "Chance of passing", passes / 1000, "Write Greedy’s passes as a "
                     "fraction of its 1,000 matches.", [
                    Slip(beyond / 1000, *exactly), Slip(round(self._p, 2), *_ONE_GAME),
                ])]),
            Sum(f"With a pass mark of {mark - 1}, how many false alarms would there be?", [
                Cell("easier", "False alarms with a lower mark", lower, "Add one more row.", [
                    Slip(lower - alarms, *_ONE_BAR),
                ], chance=False)]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        names = self.worded(("A false alarm", "A miss"), ("A Type I error", "A Type II error"))
        stories = (
            "A new bot is no better than the old one, but the test says that it is better.",
            "A new bot is better than the old one, but the test does not show it.",
        )
        kind = random.randrange(2)
        error = Choice("error", f"{stories[kind]} What is that?", names[kind],
                       "Set what is true beside what the test said.", [
            Slip(names[1 - kind], "Mixes up the two errors",
                 f"{names[0]} finds something that is not there."),
            Slip("A sign that the test was done wrongly", "Ignores luck",
                 "A test that is done perfectly still errs sometimes, by luck."),
        ])  # fmt: skip
        if self.young:
            alarm, power = random.choice([2, 4, 6, 8]) / 100, random.choice([6, 7, 8, 9]) / 10
            plain, good = random.randrange(150, 500, 50), random.randrange(30, 100, 10)
            return [
                Sum(f"Another test passes a bot that is no better {self.odds(alarm)}. It is tried "
                    f"on {plain} such bots. About how many false alarms will there be?", [
                    Cell("false", "False alarms", plain * alarm, "Take that share of the bots.", [
                        Slip(plain * (1 - alarm), "Finds the complement", "Those bots fail, as "
                             "they should."),
                    ], chance=False)]),
                Sum(f"It passes a better bot {self.odds(power)}. It is tried on {good} better "
                    "bots. About how many will it miss?", [
                    Cell("missed", "Misses", good * (1 - power), "Find how many pass, and take "
                         "them away.", [
                        Slip(good * power, "Forgets the complement", "Those are the passes."),
                    ], chance=False)]),
                error,
            ]  # fmt: skip
        n, alpha = random.randint(12, 45), random.choice([0.01, 0.05, 0.1])
        games = random.choice([games for games in range(12, 31) if games != self._n])
        p = random.choice([0.6, 0.65, 0.7, 0.75, 0.8])
        mark, other = critical(n, alpha), critical(games, 0.05)
        return [
            Sum(f"A bot plays {n} games, to test H₀: p = 0.5 against H₁: p > 0.5 at the "
                f"{percent(alpha)} significance level. Find the critical region for its wins, X.", [
                "X ≥",
                Cell("critical", "Critical value", mark, "Find the least c for which P(X ≥ c) is "
                     "no more than the level.", [
                    Slip(mark - 1, "Goes over the significance level", "That tail is too likely."),
                    Slip(critical(n, alpha / 2), "Uses two tails for a one-sided claim", "The "
                         "whole level belongs in the upper tail."),
                ], chance=False)]),
            Sum(f"Another such test of {games} games rejects H₀ at {other} wins or more. Find its "
                f"power if p = {p}.", [_power("power", other, games, p)]),
            error,
        ]  # fmt: skip


def _power(key: str, mark: int, games: int, p: float) -> Cell:
    power = at_least(mark, games, p)
    slips = [
        Slip(at_least(mark + 1, games, p), *_STRICTLY),
        Slip(
            at_least(mark, games, 0.5), "Uses the null hypothesis for the power", "Use the true p."
        ),
        Slip(1 - power, "Mixes up power and a Type II error", "That is the chance of a miss."),
        Slip(p, *_ONE_GAME),
    ]
    return Cell(
        key, "Power", power, "Find the critical region’s probability, with the true p.", slips
    )


def at_least(wins: int, games: int, p: float) -> float:
    return float(binomial(games, p)[wins:].sum())


@lru_cache
def critical(games: int, level: float) -> int:
    """The fewest wins that equal bots would reach with a chance of `level` or less."""
    return next(wins for wins in range(games + 2) if at_least(wins, games, 0.5) <= level)
