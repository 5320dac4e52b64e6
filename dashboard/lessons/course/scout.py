"""Estimates, the coverage of intervals, and a belief that updates card by card."""

import math
from itertools import accumulate

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import Estimate, proportion

_RATES = np.linspace(0, 1, 101)


class HowGood(Lesson):
    key, title, idea = "scout", "How good is that team?", "Estimates and intervals"
    trial = "scout", "scouts"
    icon = "M12 5h22M18 12h22M4 18h13M14 24h22M26 1v26"
    variants = tuple({"rate": percent / 100} for percent in range(35, 76))
    secret = "rate"
    notes = Notes(
        aim="Students estimate an unknown rate from a sample, learn what the 95% in an interval "
        "is a promise about, and watch a belief sharpen as the evidence comes in.",
        needs="Probability as a long-run share (lesson 1). The binomial (lesson 2) helps.",
        plan=[
            (4, "Set a secret chance of success in Settings beforehand. Take guesses."),
            (10, "Send one scout. Step through the cards: which way will the curve move next?"),
            (10, "Send 10, then 100. The scouts disagree: where must the truth be?"),
            (13, "Reveal, and count the intervals that miss. Then try four times the cards."),
            (8, "Do the questions. Relate them to an opinion poll’s margin of error."),
        ],
        misconceptions={
            "The sample’s share is the true rate.": "Every scout watched the same team, and their "
            "shares differ.",
            "A scout whose interval misses made a mistake.": "All used the same method. It is "
            "built to miss about 1 time in 20, and a scout cannot tell when.",
            "Twice the cards halves the margin.": "It takes four times as many. Try 20 and 80.",
        },
        standards=["7.SP.C.6", "7.SP.C.7", "HSS-IC.A.1", "HSS-IC.B.4"],
    )

    def set_up(self) -> None:
        self._deck, self._p = self.deck_settings("main", Character.WORD_WORM)
        self._cards = cards = int(self.slider("cards", "Cards for each scout", 20, 5, 100))
        if self._p in (0, 1):
            self.refuse(
                f"{self.name} get {'every' if self._p else 'no'} {self._deck.label} card right, so "
                "all scouts would agree. Choose a chance of success between 0% and 100%."
            )
        place = self.without_club_cards()
        self._opening = Opening(self.scenario, place, self._deck)
        self._intervals = [proportion(right / cards, cards) for right in range(cards + 1)]
        self._catches = np.array([self._p in interval for interval in self._intervals])
        label = self._deck.label
        self.question = f"What is the true chance that {self.name} get a {label} card right?"
        self.givens = [
            f"Their true chance is a secret. A scout watches them practise {cards} cards, and "
            "reports the share that they got right.",
            "Each scout also gives a 95% interval: the true chances that fit what the scout saw.",
        ]
        self.quantity = Quantity("Their true chance of success")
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

    def script(self, seed: int, stream: int, number: int) -> Plain:
        script = super().script(seed, stream, number)
        return script | {"picture": _belief([beat["marks"][0] for beat in script["beats"]])}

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
        if results.trials:
            sentence = "Each line is one scout’s 95% interval, and its dot is the share they saw."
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
                "The latest scouts’ intervals",
                sentence,
                ["Right", "95% interval", *["Caught the truth"] * revealed],
                (
                    [self.outcomes[k].label, self.quantity.estimated(self._intervals[k])[1], *last]
                    for k, last in zip(recent, caught_column, strict=True)
                ),
                intervals=[self._intervals[right] for right in recent],
                exact=self._p if revealed else None,
            ),
            self.running(results, revealed, "All the scouts’ cards together"),
        ]

    def _derivation(self) -> list[Step]:
        n, p, caught = self._cards, self._p, np.flatnonzero(self._catches)
        return [
            Step(
                "In real life nobody can reveal this. Here we can look it up in the scenario.",
                f"p {equals(p)}",
            ),
            Step(
                "A scout’s share is usually within this margin of the truth. The square root is "
                "why half the margin takes four times the cards. (The scouts use Wilson’s "
                "interval: every p that has their share within its margin.)",
                f"1.96 × {{√(p(1 − p))}}/{{√{n}}} {equals(1.96 * math.sqrt(p * (1 - p) / n))}",
            ),
            Step(
                f"So an interval catches the truth when the scout sees from {caught[0]} to "
                f"{caught[-1]} right. Add those binomial chances. Counts are whole numbers, so the "
                "total is not exactly 95%.",
                f"P({caught[0]} ≤ k ≤ {caught[-1]}) {equals(self.chances() @ self._catches)}",
            ),
            Step(
                "The belief curve starts flat. A success multiplies its height at each p by p, and "
                "a miss by 1 − p. After k right out of n, it balances at:",
                "{k + 1}/{n + 2}",
            ),
        ]

    def _checks(self) -> list[Check]:
        cards = self._cards
        return [
            Check(
                "What does the 95% in a scout’s interval mean?",
                ("About 95% of intervals made this way catch the truth", "It is a promise about "
                 "the method. Any one interval either caught the truth or missed."),
                ("The team gets 95% of cards right", "The 95% is about the intervals. The team’s "
                 "chance is what they are trying to catch."),
                ("95% of other scouts’ shares fall inside it", "An interval aims at the true "
                 "chance, not at other samples. An unlucky one holds few of their dots."),
            ),
            Check(
                f"A scout watched {cards} cards. About how many would make the interval half as "
                "wide?",
                (number(4 * cards), "The margin shrinks with the square root of the cards."),
                (number(2 * cards), "Doubling the cards only cuts the width to about 70%."),
                (number(cards // 2), "Fewer cards mean less evidence, and a wider interval."),
            ),
            Check(
                "A new team gets its first 3 cards right. What should you believe?",
                ("It is probably good, but 3 cards leave much doubt", "The curve leans to the "
                 "right and is still wide. From a flat start it balances at 4 in 5."),
                ("Its true chance is 100%", "A team with a 70% chance does this one time in 3."),
                ("Nothing new: 3 cards are just luck", "Every card is evidence. A team with a 10% "
                 "chance would do this only once in 1,000 times."),
            ),
        ]  # fmt: skip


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
        words = f"{right} of {cards} right: 95% of the belief lies from {middle}"
        frames.append({"curve": pictures.rounded(density, 2), "ends": [low, high], "words": words})
    return pictures.picture(
        "belief",
        "The latest scout’s belief, card by card",
        "The curve is high where the true chance is likely to be. We assume that it starts flat. "
        f"It ends with {frames[-1]['words']}.",
        ["Right", "Best guess", "Middle 95% of the belief"],
        rows,
        frames=frames,
        step="Card",
    )
