"""The binomial for any number of cards, with its mean and variance."""

import math
from itertools import accumulate
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, binomial
from cranium.dashboard.lessons.exercises import Cell, Choice, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints

SIZES = 1, 2, 3, 4, 5, 10, 20, 40, 60, 80, 100
SMALL, MOST_COUNTED = 4, 20  # cards: a set to list in full, and the largest whose orders are typed

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ONE_ORDER = "Counts one order only", "That is one order. The misses can come in other places."
_ORDERS = "✓✗✓✓ and ✓✓✗✓ are two different orders that give 3 right."
_ROOT = "Mixes up variance and standard deviation"


class HowManyRight(Lesson):
    key, title, idea = "spread", "How many will they get right?", "The binomial and its spread"
    trial = "set", "sets"
    icon = "M6 25v-2M13 25v-7M20 25V11M27 25V3M34 25V8M41 25v-8"
    variants = tuple(
        {"cards": cards, "rate": rate}
        for cards, rate in ((5, 0.6), (8, 0.75), (10, 0.6), (10, 0.7), (12, 0.75), (20, 0.7))
    )
    notes = Notes(
        aim="Students count the orders that give each score, and see how scores scatter round the "
        "mean. At 16 and up they reach the binomial for any n, and its variance.",
        needs="A tree for three independent trials; powers on a calculator.",
        plan=[
            (5, "Agree on the number to expect. Then ask how often exactly that will happen."),
            (5, "Drop single sets through the pegs. Find two different paths to the same end."),
            (8, "Run 100, then 10,000. How far from the mean is usual, and how far is rare?"),
            (17, "Work out four cards in full, then the whole set. Reveal, and let the set grow."),
            (10, "Do the questions. Ask what would spoil the model: tiredness, or learning."),
        ],
        misconceptions={
            "The expected number is what usually happens.": "It is the average of many sets. Its "
            "own bar is well under half, and it shrinks as the sets grow.",
            "Multiply the chances, and you are done.": "That is one path through the pegs. "
            "Multiply by the number of paths that end in the same place.",
            "With more cards, the count gets closer to the mean.": "The share does. The count "
            "strays further: four times the cards doubles its standard deviation.",
        },
        standards=["7.SP.C.6", "7.SP.C.8", "HSS-CP.B.9", "HSS-MD.A.1", "HSS-MD.A.2", "HSS-MD.A.3"],
    )

    def set_up(self) -> None:
        deck, self._p = self.deck_settings("main", Character.WORD_WORM)
        self._n = n = int(self.slider("cards", "Cards in a set", 10, 5, 100))
        self._target = target = round(n * self._p)
        if target in (0, n):
            self.refuse(
                f"{self.name} would expect {'all' if target else 'none'} of the {n} right, and "
                "there is only one way to do that. Choose more cards, or a chance nearer 50%."
            )
        place = self.without_club_cards()
        self._opening = Opening(self.scenario, place, deck)
        self.question = f"What is the chance that {self.name} get exactly {target} of {n} right?"
        self.givens = [
            f"{self.name} practise on a set of {n} {deck.label} cards. They get each one right "
            f"{self.odds(self._p)}, so on average they get {number(n * self._p, 2)} right.",
            self.worded(
                "We assume that how they do on one card makes no difference to the next.",
                "We assume that the cards are independent.",
            ),
        ]
        self.scene = {"kind": "pegs", "cards": n, "target": target}
        self.quantity = Quantity(f"Chance of exactly {target} right")
        self.outcomes = [
            Outcome(f"{right} right", int(right == target), {"cards": n, "right": right})
            for right in range(n + 1)
        ]

    def chances(self) -> Floats:
        return binomial(self._n, self._p)

    def _draw(self, seed: int, games: range) -> Ints:
        numbers, right = np.arange(games.start, games.stop), np.zeros(len(games), np.int8)
        for card in range(self._n):
            right += self._opening.draw(seed, numbers + card * PART).result
        return right

    def _beats(self, seed: int, game: int) -> list[Plain]:
        marks = self._opening.draw(seed, game + PART * np.arange(self._n)).result.tolist()
        signs, rights = "".join("✓" if mark else "✗" for mark in marks), list(accumulate(marks))
        return [
            self.beat(f"{right} of {card} right: {signs[:card]}", rights=rights[:card])
            for card, right in enumerate(rights, 1)
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        counts, n, target = results.counts, self._n, self._target
        sentence, spread = pictures.NOTHING_YET, None
        if results.trials:
            spread = pictures.spread(np.arange(n + 1), counts, self.young)
            low, high = np.flatnonzero(counts)[[0, -1]]
            sentence = (
                f"{counts[target]:,} of {counted(results.trials, *self.trial)} had exactly "
                f"{target} right. The fewest was {low}, the most {high}, and the mean "
                f"{number(spread['mean'], 2)}."
            )
        head, *rows = pictures.count_table("Right", list(map(str, range(n + 1))), counts, chances)
        panel = pictures.bars(0, 1, counts, chances, spread=spread if results.trials > 1 else None)
        found = pictures.picture(
            "distribution",
            "How many were right in each set",
            sentence,
            head,
            rows,
            axis=f"Cards right out of {n}",
            ends=[-0.5, n + 0.5],
            picked=[target, target],
            panels=[panel],
            tab="Bars",
        )
        if chances is None:
            return [found, self.running(results, False)]
        return [found, self._growing(), self.running(results, True)]

    def _growing(self) -> Plain:
        frames, rows = [], []
        for n in SIZES:
            chances = binomial(n, self._p)
            spread = pictures.spread(np.arange(n + 1), chances, self.young)
            frames.append(
                {
                    "words": counted(n, "card"),
                    "axis": f"Cards right out of {n}",
                    "ends": [-0.5, n + 0.5],
                    "picked": [int(chances.argmax())] * 2,
                    "panels": [pictures.bars(0, 1, chances, spread=spread)],
                }
            )
            rows.append([str(n), spread["words"], percent(chances.max())])
        return pictures.picture(
            "distribution",
            "The exact chances, as the set grows",
            "The bars become a bell. It covers more numbers, so even the tallest bar shrinks, but "
            "it covers less and less of the whole line.",
            ["Cards", "Number right", "Tallest bar"],
            rows,
            frames=frames,
            step="Cards in a set",
            opening=SIZES.index(4),
            tab="Any size",
        )

    def _derivation(self) -> list[Step]:
        n, k, p, q = self._n, self._target, number(self._p), number(1 - self._p)
        ways, variance = math.comb(n, k), n * self._p * (1 - self._p)
        one, orders = f"{p}^{k} × {q}^{n - k}", f"{ways:,}" if ways < 1e9 else f"C({n}, {k})"
        likely = np.flatnonzero(np.abs(np.arange(n + 1) - n * self._p) <= 2 * math.sqrt(variance))
        usual = f"from {likely[0]} to {likely[-1]} right"
        inside = percent(self.chances()[likely].sum(), 0)
        if self.young:
            return [
                Step(
                    f"Take one order: {k} right and then {n - k} wrong. Multiply its {n} chances. "
                    "Any other order multiplies the same numbers, so it is just as likely.",
                    one,
                ),
                Step(
                    f"Each order is a path through the pegs, and {ways:,} paths end at {k} right.",
                    f"{orders} × {one} {equals(self.exact)}",
                ),
                Step(
                    f"So most sets do not have exactly {k} right. They scatter around it: {inside} "
                    f"of them have {usual}."
                ),
            ]
        return [
            Step(
                "There is a fixed number of independent trials, each a success or a failure, with "
                "the same probability. So the number right is binomial.",
                f"X ∼ B({n}, {p})",
            ),
            Step(
                "Each order of k successes has the same probability, and C(n, k) counts them.",
                f"P(X = {k}) = {orders} × {one} {equals(self.exact)}",
            ),
            Step(
                "One card scores 1 or 0, so it has mean p and variance p(1 − p). Means add, and so "
                "do the variances of independent trials.",
                f"[Var](X) = {n} × {p} × {q} {equals(variance)}",
            ),
            Step(
                "The standard deviation is a typical distance from the mean. Within two of them "
                f"lie {inside} of the sets: those with {usual}.",
                f"σ = √{number(variance)} {equals(math.sqrt(variance))}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "many orders give that score, but nearby scores happen too",
            "Each order is unlikely. Together they make one bar among several tall ones.", [
                Slip("that is about their average, so it is what usually happens",
                     "Expects the mean to happen", "An average can be made of higher and lower."),
                Slip("every card has to go just one way, which is very unlikely", *_ONE_ORDER),
                Slip("every score is as likely as any other", "Treats outcomes as equally likely",
                     "Far more paths lead to some scores than to others."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        n, k, p = self._n, self._target, round(self._p, 3)
        ways, scores, answer = math.comb(n, k), range(SMALL + 1), _exactly("answer", n, p, k)
        orders = [
            Cell(f"orders-{x}", f"Orders with {x} right", math.comb(SMALL, x), f"List the ways to "
                 f"write {x} ✓ and {SMALL - x} ✗ in a row.",
                 [Slip(1, *_ONE_ORDER)] * (0 < x < SMALL), chance=False)
            for x in scores
        ]  # fmt: skip
        start = f"Start with a set of only {SMALL} cards."
        if not self.young:
            rows = [(str(x), orders[x], _exactly(f"small-{x}", SMALL, p, x)) for x in scores]
            small = SMALL * p * (1 - p)
            return [
                Table(f"{start} Y is the number right. {_ORDERS}",
                      [["y", "Orders", "P(Y = y)"], *rows]),
                Sum("Use your table. Then compare your answers with np and np(1 − p).", [
                    "E(Y) =", Cell("mean", "E(Y)", SMALL * p, "Add up y × P(Y = y).", [
                        Slip(SMALL / 2, "Treats outcomes as equally likely", "Weigh each y by its "
                             "probability.")], chance=False),
                    "and Var(Y) =",
                    Cell("small", "Var(Y)", small, "Add up y² × P(Y = y), and take "
                         "away the square of E(Y).", [
                        Slip(small + (SMALL * p) ** 2, "Forgets to subtract the mean squared",
                             "That is E(Y²)."),
                        Slip(math.sqrt(small), _ROOT, "That is the standard deviation."),
                    ], chance=False)]),
                Sum(f"Now the whole set: X ~ B({n}, {number(p)}).", [f"P(X = {k}) =", answer]),
                Sum("How far does X usually stray from its mean?", [
                    "Standard deviation of X =", _deviation("deviation", n, p)]),
            ]  # fmt: skip
        before, after = math.comb(n - 1, k - 1), math.comb(n - 1, k)
        whole = Sum(
            f"Now take all {n} cards. They can get {k - 1} of the first {n - 1} right, and then a "
            f"✓: that has {counted(before, 'order')}. Or they can get {k} of the first {n - 1} "
            f"right, and then a ✗: that has {counted(after, 'order')}.",
            [f"So in all, {k} right has", Cell("orders", f"Orders of {n} cards", ways,
             "Every order comes from one of those two groups.", [
                Slip(before * after, "Multiplies separate paths", "An order is in one group or the "
                     "other, so add.")] * (min(before, after) > 1), chance=False), "orders."],
        )  # fmt: skip
        hits, misses = (str(power).translate(_RAISED) for power in (k, n - k))
        one = f"{number(p)}{hits} × {number(1 - p)}{misses}"
        counted_here = n <= MOST_COUNTED
        return [
            Table(f"{start} {_ORDERS} How many orders give each score?",
                  [["Right", "Orders"], *((str(x), orders[x]) for x in scores)]),
            *[whole] * counted_here,
            Sum(f"Each order with {k} right has a chance of {one}. Use a calculator to find the "
                f"chance of all {'of them' if counted_here else f'{ways:,}'} together.", [answer]),
            Sum(f"In 100 sets, about how many have exactly {k} right?", [
                Cell("sets", "Sets in 100", round(100 * answer.value), "Multiply by the chance.", [
                    Slip(100 * p, "Uses one card’s chance", "Use the chance for the whole set."),
                ], chance=False, within=0.9)]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        p = random.choice(self.worded([4, 6, 8, 12, 14, 18], [*range(3, 18)])) / 20
        team = f"Another team gets each card right {self.odds(p)}."
        if self.young:
            many, few = random.randrange(30, 100, 10), random.randint(5, 8)
            return [
                Sum(f"{team} How many would you expect it to get right out of {many}?", [
                    Cell("expected", "Expected number", many * p, "Multiply the cards by the "
                         "chance.", [
                        Slip(many / 2, "Says 50–50 for two outcomes", "Use this team’s chance."),
                        Slip(many * (1 - p), "Finds the complement", "That is the misses."),
                    ], chance=False)]),
                Sum(f"How many different orders have exactly 2 ✗ among {few} cards?", [
                    Cell("misses", "Orders with two misses", math.comb(few, 2), "List them: the "
                         "first miss on card 1, then on card 2, and so on.", [
                        Slip(few * (few - 1), "Counts an outcome twice", "Missing cards 1 and 3 is "
                             "the same as missing cards 3 and 1."),
                        Slip(few, "Counts one miss only", "That is the orders with just one miss."),
                    ], chance=False)]),
                Choice(
                    "scatter", f"A team expects {2 * many} right in a long set, and gets "
                    f"{2 * many - 3}. What does that show?", "Nothing much: scores scatter by luck",
                    "A score a little above or below the average is usual.", [
                        Slip("The team is worse than it thought", "Expects the mean to happen",
                             "Look at how wide the bars are, though the team never changes."),
                        Slip("It will get 3 extra next time", "Thinks that a result is due",
                             "The next set does not make up for this one."),
                    ]),
            ]  # fmt: skip
        n, many = random.randint(6, 15), random.randrange(30, 200, 10)
        k = min(max(round(n * p) + random.choice([-1, 1]), 1), n - 1)
        pile = random.randint(8, 14)
        return [
            Sum(f"{team} X is the number right in {n} independent cards.", [
                f"P(X = {k}) =", _exactly("exactly", n, p, k)]),
            Sum(f"That team tries {many} cards. Find the standard deviation of the number right.",
                [_deviation("long", many, p)]),
            Choice(
                "model", "Which of these has a binomial distribution?",
                f"The number of wilds in {pile} spins of the timer",
                "The number of trials is fixed, and they are independent with one probability.", [
                    Slip(f"The number of Club cards in 5 dealt from a deck of {pile}",
                         "Ignores dependence", "Each card dealt changes the next one’s chance."),
                    Slip("The number of spins until the first wild", "Ignores the fixed n",
                         "A binomial counts successes in a number of trials fixed beforehand."),
                ]),
        ]  # fmt: skip


def _exactly(key: str, n: int, p: float, k: int) -> Cell:
    ways, chances = math.comb(n, k), binomial(n, p)
    how = "Multiply the number of orders by the chance of one order."
    slips = [
        Slip(chances[k] / ways, *_ONE_ORDER),
        Slip(ways * p**k, "Forgets the misses", "The other cards have to be wrong."),
        Slip(chances[: k + 1].sum(), "Mixes up exactly and at most", "That adds in lower scores."),
    ]
    return Cell(key, f"Exactly {k} of {n} right", chances[k], how, slips * (0 < k < n))


def _deviation(key: str, n: int, p: float) -> Cell:
    variance, how = n * p * (1 - p), "Take the square root of np(1 − p)."
    slips = [
        Slip(variance, _ROOT, "That is the variance. One step remains."),
        Slip(n * math.sqrt(p * (1 - p)), "Adds standard deviations", "Only variances add."),
    ]
    return Cell(key, "Standard deviation", math.sqrt(variance), how, slips, chance=False)
