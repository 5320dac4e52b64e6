"""Estimates, the coverage of intervals, and a belief that updates card by card."""

import math
from itertools import accumulate
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table, fresh
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import Estimate, proportion

_RATES = np.linspace(0, 1, 101)
_Z = 1.96  # as a student has it
_FORMULA = "p̂ ± 1.96 × √(p̂(1 − p̂) ÷ n)".replace(" ", "\u00a0")  # on one line
_SMALL = "Trusts a small sample", "One scout can be lucky or unlucky. Use all the cards."
_NO_ROOT = "Forgets the square root", "Take the square root of the whole fraction."
_NO_Z = "Stops at the standard error", "For 95% confidence, multiply by 1.96."


class HowGood(Lesson):
    key, title, idea = "scout", "How good is that team?", "Estimates and intervals"
    trial = "scout", "scouts"
    icon = "M12 5h22M18 12h22M4 18h13M14 24h22M26 1v26"
    variants = tuple({"rate": percent / 100} for percent in range(35, 76) if percent != 62)
    secret = "rate"
    counting = "Put all the scouts’ cards together, to make one estimate."
    notes = Notes(
        aim="Students estimate an unknown rate from samples, and see how samples vary. At 16 and "
        "up they work out a confidence interval, and learn what its 95% is a promise about.",
        needs="Probability as a long-run share. At 16 and up, square roots and the binomial.",
        plan=[
            (4, "Set a secret chance of success in Settings beforehand. Take guesses."),
            (10, "Send one scout. How far from the truth could that report be?"),
            (10, "Send 10, then 100. The scouts disagree: where must the truth be?"),
            (13, "Students work it out. Reveal: who was far out? Then try a quarter of the cards."),
            (8, "Do the questions. Relate them to an opinion poll’s margin of error."),
        ],
        misconceptions={
            "The sample’s share is the true rate.": "Every scout watched the same team, and their "
            "shares differ.",
            "A scout whose interval misses made a mistake.": "All used the same method. It is "
            "built to miss about 1 time in 20, and a scout cannot tell when.",
            "There is a 95% chance that p is in my interval.": "That describes a credible "
            "interval, which needs a prior. Confidence is how often the method succeeds.",
            "Twice the cards halves the margin.": "It takes four times as many. Try 20 and 80.",
        },
        standards=["7.SP.C.6", "7.SP.C.7", "HSS-IC.A.1", "HSS-IC.B.4"],
    )

    def set_up(self) -> None:
        # Not the scenario's rate, which other lessons print.
        self._deck, self._p = self.deck_settings("main", Character.WORD_WORM, 0.62)
        self._cards = cards = int(self.slider("cards", "Cards for each scout", 40, 5, 100))
        if self._p in (0, 1):
            self.refuse(
                f"{self.name} get {'every' if self._p else 'no'} {self._deck.label} card right, so "
                "all scouts would agree. Choose a chance of success between 0% and 100%."
            )
        place = self.without_club_cards()
        self._opening = Opening(self.scenario, place, self._deck)
        self._intervals = [_interval(right / cards, cards) for right in range(cards + 1)]
        self._catches = np.array([self._p in interval for interval in self._intervals])
        label = self._deck.label
        self.question = f"What is the true chance that {self.name} get a {label} card right?"
        self.givens = [
            f"{self.name} have the same chance on every {label} card, but it is a secret. A scout "
            f"watches them practise {cards} cards, and reports the share that they got right.",
            self.worded(
                "Every scout watches the same team, on different cards.",
                "The cards are a random sample of size n, with independent results. Each scout "
                "turns the sample proportion, p̂, into a 95% confidence interval for the true "
                f"chance, p: {_FORMULA}.",
            ),
        ]
        self.quantity = Quantity("Their true chance of getting a card right")
        self.outcomes = [
            Outcome(
                f"{right} of {cards}",
                right / cards,
                {"cards": cards, "right": right, "low": round(low, 4), "high": round(high, 4)},
            )
            for right, (_, low, high) in enumerate(self._intervals)
        ]

    def chances(self) -> Floats:
        n, p = self._cards, self._p
        return np.array([math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])

    def estimate(self, counts: Ints) -> Estimate | None:
        """From all the scouts' cards together."""
        cards = int(counts.sum()) * self._cards
        return proportion(int(counts @ np.arange(len(counts))) / cards, cards) if cards else None

    def as_taught(self, found: Estimate, trials: int) -> Estimate:
        return _interval(found.value, trials * self._cards)

    def out_of(self, counts: Ints) -> str:
        return f"{counts @ np.arange(len(counts)):,} out of {counts.sum() * self._cards:,}"

    def script(self, seed: int, stream: int, number: int) -> Plain:
        script = super().script(seed, stream, number)
        marks = [beat["marks"][0] for beat in script["beats"]]
        return script if self.young else script | {"picture": _belief(marks)}

    def _draw(self, seed: int, games: range) -> Ints:
        numbers, right = np.arange(games.start, games.stop), np.zeros(len(games), np.int8)
        for card in range(self._cards):
            right += self._opening.draw(seed, numbers + card * PART).result
        return right

    def _beats(self, seed: int, game: int) -> list[Plain]:
        marks = self._opening.draw(seed, game + PART * np.arange(self._cards)).result.tolist()
        spin = {"character": int(self._deck), "lights": 0}
        return [
            still(self.start, f"Practice card {card}: {right} right so far. Nobody moves.")
            | {"spin": spin, "marks": [mark]}
            for card, (mark, right) in enumerate(zip(marks, accumulate(marks), strict=True), 1)
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        revealed, recent = chances is not None, results.recent
        sentence = pictures.NOTHING_YET
        together = self.running(results, revealed, "All the scouts’ cards together")
        if self.young:
            if len(seen := np.flatnonzero(results.counts)):
                sentence = (
                    f"The scouts saw from {seen[0]} to {seen[-1]} right out of {self._cards}, "
                    "though they all watched the same team."
                )
            labels, axis = [str(k) for k in range(self._cards + 1)], "Cards right"
            title = "What the scouts saw"
            return [
                pictures.histogram(title, sentence, axis, labels, results.counts, chances),
                together,
            ]
        if results.trials:
            sentence = "Each line is a scout’s 95% confidence interval. Its dot is their share."
        if results.trials and revealed:
            caught = int(results.counts @ self._catches)
            coverage = proportion(caught / results.trials, results.trials)
            sentence += (
                f" {caught:,} of {counted(results.trials, 'interval')} caught the true chance of "
                f"{percent(self._p)}: {coverage.percent()}. A cross marks a miss."
            )
        caught_column = [["yes" if self._catches[right] else "no"] * revealed for right in recent]
        return [
            pictures.picture(
                "intervals",
                "The latest scouts’ confidence intervals",
                sentence,
                ["Right", "95% interval", *["Caught the truth"] * revealed],
                (
                    [self.outcomes[k].label, self.quantity.estimated(self._intervals[k])[1], *last]
                    for k, last in zip(recent, caught_column, strict=True)
                ),
                intervals=[self._intervals[right] for right in recent],
                exact=self._p if revealed else None,
            ),
            together,
        ]

    def _derivation(self) -> list[Step]:
        n, p, chances = self._cards, self._p, self.chances()
        truth = Step(
            "In real life nobody can reveal this. Here we can look up how the team was set.",
            f"{self.worded('[true chance]', 'p')} {equals(p)}",
        )
        if self.young:
            return [
                truth,
                Step(
                    "So a scout expects about this many right:",
                    f"{n} × {number(p)} {equals(n * p, 1)}",
                ),
                Step(
                    "By luck, some scouts see more and some see fewer. Put their cards together, "
                    "and the good luck and the bad luck mostly cancel out."
                ),
            ]
        caught = np.flatnonzero(self._catches)
        return [
            truth,
            Step(
                "About 95% of sample proportions lie within this margin of p. A scout does not "
                "know p, and so uses p̂ in its place. Half the margin takes four times the cards.",
                f"1.96 × {{√(p(1 − p))}}/{{√{n}}} {equals(_margin(p, n))}",
            ),
            Step(
                "Add the binomial probabilities of the counts whose interval catches p. The "
                "formula is an approximation, so the total need not be 95%. It is poor unless "
                "a scout sees at least 10 right and 10 wrong.",
                (f"P({caught[0]} ≤ X ≤ {caught[-1]}) " if len(caught) else "P ")
                + equals(chances @ self._catches),
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "it is a guess, and many scouts will improve it",
            "The more cards they see, the nearer their share is likely to be.", [
                Slip("a card is either right or wrong", "Says 50–50 for two outcomes",
                     "Two possibilities need not be equally likely."),
                Slip("it is a guess, but the first scout will tell us exactly",
                     "Takes a sample for the truth", "Scouts who watch the same team disagree."),
                Slip("scouts disagree, so we can learn nothing", "Thinks chance has no pattern",
                     "They disagree, but their shares gather round the truth."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        return list(fresh(self.worded(self._pool, self._one_interval), f"scout {self._p}").parts)

    def _watched(self, random: Random) -> int:
        right = sum(random.random() < self._p for _ in range(self._cards))
        return min(max(right, 1), self._cards - 1)

    def _pool(self, random: Random) -> list[Part]:
        n, seen = self._cards, {name: self._watched(random) for name in ("Ana", "Ben", "Cal")}
        right, cards = sum(seen.values()), len(seen) * n

        def share(name: str, right: int, cards: int) -> Cell:
            how = "Write the cards that were right out of all the cards."
            odds = Slip(right / (cards - right), "Compares part with part", how)
            return Cell(name.lower(), f"Share right, {name}", right / cards, how, [odds])

        add = "Add up the column."
        rows: list[list[Item]] = [[by, str(n), str(k), share(by, k, n)] for by, k in seen.items()]
        return [
            Table("Three scouts have watched this team. Finish their table.", [
                ["", "Cards", "Right", "Share right"],
                *rows,
                ["All", Cell("cards", "All the cards", cards, add, chance=False),
                 Cell("right", "All that were right", right, add, chance=False),
                 share("All", right, cards)],
            ]),
            Sum("Use the best of those estimates. About how many of their next 600 cards will the "
                "team get right?", [
                Cell("expected", "Right out of 600", 600 * right / cards, "The row with the most "
                     "cards is the best. Take that share of 600.",
                     [Slip(600 * k / n, *_SMALL) for k in seen.values()], False, 3), "cards"]),
        ]  # fmt: skip

    def _one_interval(self, random: Random) -> list[Part]:
        n, right = self._cards, self._watched(random)
        share, margin = right / n, _margin(right / n, n)
        error = margin / _Z

        def end(key: str, sign: int) -> Cell:
            how = f"{'Add the margin to' if sign > 0 else 'Take the margin from'} p̂."
            halved = Slip(share + sign * margin / 2, "Halves the margin", "Go a whole margin.")
            slips = [Slip(share + sign * error, *_NO_Z), halved]
            return Cell(key, f"The interval’s {key} end", share + sign * margin, how, slips, False)

        return [
            Sum(f"A scout saw {right} right in {n} cards. Find the sample proportion.", [
                "p̂ =", Cell("share", "Sample proportion", share, "Divide right by all cards.", [
                    Slip(right / (n - right), "Compares part with part", "Divide by n.")])]),
            Choice("condition", "The formula takes p̂ to be roughly normal. What must you check?",
                   "np̂ ≥ 10 and n(1 − p̂) ≥ 10",
                   f"They count the right and the wrong: here {right} and {n - right}, so the "
                   f"condition is {'met' if min(right, n - right) >= 10 else 'not met'}.", [
                Slip("n ≥ 30", "Uses the condition for a mean", "That is for a mean. A proportion "
                     "near 0 or 1 needs a larger sample."),
                Slip("The population is normally distributed", "Mixes up a population and a "
                     "sampling distribution", "A card is right or wrong, which is never normal."),
            ]),
            Sum("Find the standard error of p̂.", [
                "√(p̂(1 − p̂) ÷ n) =",
                Cell("error", "Standard error", error, "Multiply, divide, then take the root.", [
                    Slip(error**2, *_NO_ROOT),
                    Slip(error / math.sqrt(n), "Divides outside the root", "n is under the root."),
                    Slip(error * n, "Uses the count’s spread", "Divide by n: it is a proportion."),
                ], chance=False)]),
            Sum("Find the margin of error, for 95% confidence.", [_margin_cell(share, n)]),
            Sum("Give the confidence interval.", [end("low", -1), "to", end("high", 1)]),
            Choice("conclusion", "Interpret it. We are 95% confident that this interval contains…",
                   f"the true probability that {self.name} get such a card right",
                   "An interval is about the parameter, and a conclusion names it in context.", [
                Slip(f"the proportion of this scout’s cards that {self.name} got right",
                     "Aims the interval at the sample", "That is p̂. It is sure to be inside."),
                Slip("the proportion that the next scout will see", "Aims the interval at samples",
                     "The next scout has luck of their own. What is being estimated?"),
            ]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        n, times = (
            random.choice(self.worded([20, 25, 50], [50, 80, 100, 200])),
            random.randint(2, 5),
        )
        right = random.randint(n // 4, 3 * n // 4)
        story = f"A scout sees another team get {right} of its {n} cards right."
        if self.young:
            return [
                Sum(f"{story} Estimate the chance that it gets its next card wrong.", [
                    Cell("wrong", "Chance of wrong", 1 - right / n, "Write the wrong ones out of "
                         "all the cards.", [
                        Slip(right / n, "Forgets the complement", "That is the chance of right."),
                        Slip(n / right - 1, "Compares part with part", "Divide by all the cards."),
                    ])]),
                Sum(f"About how many of its next {100 * times} cards will it get right?", [
                    Cell("expected", "Cards right", 100 * times * right / n, "Take the share that "
                         "the scout saw, of the new number of cards.", [
                        Slip(100 * times - n + right, "Adds where it should multiply", "More cards "
                             "bring more misses too. Keep the share the same."),
                    ], chance=False), "cards"]),
                Choice("start", f"A new team gets its first {times + 3} cards right. What should "
                       "you think?", "It is probably good, but we can’t be sure",
                       "Every card is a clue, and a few cards are only a small one.", [
                    Slip("It never misses: its true chance must be 100%",
                         "Takes a sample for the truth",
                         "A team that sometimes misses can easily start like that."),
                    Slip("Nothing at all: it was just luck", "Thinks chance has no pattern",
                         "A weak team would hardly ever start like that."),
                ]),
            ]  # fmt: skip
        return [
            Sum(f"{story} Find the margin of error for 95% confidence.",
                [_margin_cell(right / n, n)]),
            Sum(f"About how many cards would it take to divide that margin by {times}?", [
                Cell("cards", "Cards needed", n * times**2, "In the formula, n is under a root.", [
                    Slip(n * times, "Forgets the square root", "The margin goes with 1 ÷ √n."),
                    Slip(n / times, "Thinks fewer is narrower", "Less evidence widens it."),
                ], chance=False), "cards"]),
            Choice("confidence", "What does a confidence level of 95% mean?", "About 95% of "
                   "intervals made this way contain p", "It describes the method. Any one "
                   "interval either contains p or does not.", [
                Slip("The probability that p is in this one interval is 0.95", "Reads confidence "
                     "as credibility", "That is what a credible interval says, and it needs a "
                     "prior. Here p is fixed, and the intervals vary."),
                Slip("95% of other scouts’ proportions fall in this one interval",
                     "Aims the interval at samples",
                     "An interval aims at p. An unlucky one holds few of the other dots."),
            ]),
        ]  # fmt: skip


def _margin(share: float, cards: int) -> float:
    return _Z * math.sqrt(share * (1 - share) / cards)


def _margin_cell(share: float, cards: int) -> Cell:
    margin = _margin(share, cards)
    return Cell("margin", "Margin of error", margin, "It is 1.96 × √(p̂(1 − p̂) ÷ n).", [
        Slip(margin / _Z, *_NO_Z), Slip(margin**2 / _Z, *_NO_ROOT),
        Slip(2 * margin, "Gives the whole width", "The margin is half of the interval’s width."),
    ], chance=False)  # fmt: skip


def _interval(share: float, cards: int) -> Estimate:
    """The one that exams ask for."""
    margin = _margin(share, cards)
    return Estimate(share, max(share - margin, 0), min(share + margin, 1))


def _belief(marks: list[int]) -> Plain:
    """From a flat start, the Beta distribution of the rate after each card."""
    from scipy.special import betaincinv

    frames, rows = [], []
    for cards, right in enumerate([0, *accumulate(marks)]):
        wrong = cards - right
        density = (cards + 1.0) * math.comb(cards, right) * _RATES**right * (1 - _RATES) ** wrong
        low, high = betaincinv(right + 1, wrong + 1, [0.025, 0.975]).tolist()
        middle = f"{percent(low, 0)} to {percent(high, 0)}"
        rows.append([f"{right} of {cards}", percent((right + 1) / (cards + 2)), middle])
        words = f"{right} of {cards} right: the credible interval is {middle}"
        frames.append({"curve": pictures.rounded(density, 2), "ends": [low, high], "words": words})
    return pictures.picture(
        "belief",
        "Going further: a credible interval is another idea",
        "A confidence interval’s 95% is how often the method catches the truth. To say how likely "
        "each value of p is, you must assume a prior: here, that all start equally likely. This "
        "curve is that belief after each of the latest scout’s cards, and its shaded middle 95% is "
        "a credible interval.",
        ["Right", "Mean of the belief", "95% credible interval"],
        rows,
        frames=frames,
        step="Card",
        aside=True,
    )
