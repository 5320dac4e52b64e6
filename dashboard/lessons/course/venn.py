"""Venn diagrams and the addition rule, with Matching Madness's cards."""

from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import lots
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Venn
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.pieces import madness_card
from cranium.dashboard.words import counted, equals
from cranium.engine import luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.shelf.matching_madness.rules import DECK, FEATURES, FITS

PLAY_CARD = 39  # two striped red moons
_COLOURS, _SHAPES = (FITS[PLAY_CARD] >> FEATURES.index(name) & 1 for name in ("colour", "shape"))
# A smaller pile is the first so many. Matches tend to come early, so that it keeps an overlap.
PILE = sorted(
    set(range(DECK)) - {PLAY_CARD},
    key=lambda card: luck.fraction(luck.word(0, card)) / (1 + _COLOURS[card] + _SHAPES[card]),
)
CIRCLES = "Red", "Moons"
REGIONS = "Neither", "Red only", "Moons only", "Both"
NEITHER, COLOUR, SHAPE, BOTH = range(4)

_TWICE = "Counts the overlap twice", "Whatever is in both circles has been counted twice."
_NOT_BOTH = "Leaves out the overlap", "“Or” includes both."
_WHOLE_CIRCLE = (
    "Puts a circle’s total in its outer part",
    "That includes the overlap. Take it away.",
)


class ColourOrShape(Lesson):
    key, title, idea = "venn", "Colour or shape?", "Venn diagrams and “or”"
    trial = "card", "cards"
    icon = "M7 14a11 11 0 1 0 22 0 11 11 0 1 0-22 0M19 14a11 11 0 1 0 22 0 11 11 0 1 0-22 0"
    turbo = False
    primer = {
        "The cards": "Matching Madness has 81 cards, all different. Each has a colour, a pattern, "
        "a number and a shape. We assume three of each, such as red, blue and green.",
        "The game": "One card lies face up: the play card. A die names a feature, and everyone "
        "races to throw a card that matches it there. The first to empty their hand wins.",
    }
    variants = tuple({"cards": cards} for cards in (25, 30, 40, 50, 60))
    notes = Notes(
        aim="Students sort outcomes into a Venn diagram, and find that the chance of “A or B” is "
        "the two chances added, less the overlap that was counted twice.",
        needs="A probability as a count of equally likely outcomes, out of all of them.",
        plan=[
            (6, "Agree that “or” includes both. Take predictions, and ask who added two numbers."),
            (6, "Turn over single cards. Before each lands, have the class call out its region."),
            (8, "Run 100, then more. The estimate stays below the sum. Where has the rest gone?"),
            (15, "Students fill in the diagram, overlap first. Reveal, and write down the rule."),
            (10, "Do the questions. Ask for two events whose circles would not overlap at all."),
        ],
        misconceptions={
            "To find red or moons, add the two.": "Only if they cannot both happen. Count the red "
            "cards aloud and then the moons: every red moon gets called twice.",
            "Red or moons means one, but not both.": "A red moon can be thrown too. In "
            "probability, “or” always includes both.",
            "The circle’s total goes in its outer part.": "The circle includes the overlap. Fill "
            "in the overlap first, and take it away.",
        },
        standards=["7.SP.C.7", "HSS-CP.A.1", "HSS-CP.A.2", "HSS-CP.B.7"],
    )

    def set_up(self) -> None:
        size = int(self.slider("cards", "Cards left in the pile", len(PILE), 20, len(PILE)))
        self._cards = [madness_card(card) for card in PILE[:size]]
        colour, shape = _COLOURS[PILE[:size]], _SHAPES[PILE[:size]]
        self._regions = COLOUR * colour + SHAPE * shape
        self._sizes = np.bincount(self._regions, minlength=len(REGIONS))
        self._reds, self._moons = int(colour.sum()), int(shape.sum())
        top = madness_card(PLAY_CARD)
        self.question = "What is the chance that your card matches in colour or shape, or both?"
        self.givens = [
            "In Matching Madness you race to match the play card, which lies face up. This one "
            f"shows {top['name']}. Suppose that colour or shape will do: then a match is any red "
            "card, or any card with moons.",
            f"You get one card from a shuffled pile of {size}. Of these, {self._reds} are red and "
            f"{self._moons} have moons. That includes {self._sizes[BOTH]} with red moons.",
        ]
        self.scene = {"kind": "comparing", "top": top}
        self.quantity = Quantity("Chance of red or moons")
        self.outcomes = [
            Outcome(
                REGIONS[region],
                int(region != NEITHER),
                {"card": card["name"], "colour": region % 2, "shape": region // 2},
            )
            for card, region in zip(self._cards, self._regions.tolist(), strict=True)
        ]

    def chances(self) -> Floats:
        return np.full(len(self._cards), 1 / len(self._cards))

    def _draw(self, seed: int, games: range) -> Ints:
        return lots(seed, games, len(self._cards))

    def _beats(self, seed: int, game: int) -> list[Plain]:
        [drawn] = self._draw(seed, range(game, game + 1))
        card, (moons, red) = self._cards[drawn], divmod(int(self._regions[drawn]), 2)
        dealt = f"Your card shows {card['name']}."
        colour = f"{dealt} The colour {'matches' if red else 'does not match'}."
        shape = f"{colour} The shape {'matches' if moons else 'does not match'}."
        return [
            self.beat(dealt, card=card),
            self.beat(colour, card=card, verdicts=[red]),
            self.beat(f"{shape} It goes back in the pile.", card=card, verdicts=[red, moons]),
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        revealed, size, sentence = chances is not None, len(self._cards), pictures.NOTHING_YET
        counts = np.bincount(self._regions, results.counts, len(REGIONS)).astype(np.int64)
        if results.trials:
            sentence = (
                f"Of {counted(results.trials, 'card')} dealt, {counts[[COLOUR, BOTH]].sum():,} "
                f"matched in colour and {counts[[SHAPE, BOTH]].sum():,} in shape, but "
                f"{counts[BOTH]:,} did both. So {counts[COLOUR:].sum():,} matched. A card that "
                "came up again is shown only once."
            )
        head, *rows = pictures.count_table(
            "Matches", REGIONS, counts, self._sizes / size if revealed else None
        )
        return [
            pictures.picture(
                "venn",
                "The cards, sorted",
                sentence,
                head,
                rows,
                names=CIRCLES,
                cards=[
                    self._cards[at] | {"region": int(self._regions[at])}
                    for at in np.flatnonzero(results.counts + revealed)
                ],
                counts=counts.tolist(),
                latest=self._cards[results.recent[-1]]["name"] if results.recent else None,
                exact=[f"{count}/{size}" for count in self._sizes] if revealed else None,
            ),
            self.running(results, revealed),
        ]

    def _derivation(self) -> list[Step]:
        size, reds, moons = len(self._cards), self._reds, self._moons
        neither, red, moon, both = self._sizes.tolist()
        share = f"{size - neither}/{size} {equals(self.exact)}"
        regions = Step(
            "Start with the overlap. Take it from each circle’s total to find the rest of that "
            "circle. Whatever is left of the pile goes outside.",
            table=[
                ["Region", "Cards"],
                ["Red moons", str(both)],
                ["Red, but not moons", f"{reds} − {both} = {red}"],
                ["Moons, but not red", f"{moons} − {both} = {moon}"],
                ["Neither", f"{size} − {both} − {red} − {moon} = {neither}"],
            ],
        )
        if self.young:
            return [
                regions,
                Step(
                    "Add the three regions in the circles.",
                    f"{red} + {both} + {moon} = {size - neither}",
                ),
                Step(
                    "Or add the two circles, and take off the overlap, which you counted twice.",
                    f"{reds} + {moons} − {both} = {size - neither}",
                ),
                Step("Every card in the pile is equally likely.", f"[chance] = {share}"),
            ]
        return [
            regions,
            Step(
                "Let R be red and M be moons. Their sum counts the intersection twice, which gives "
                "the addition rule.",
                "P(R ∪ M) = P(R) + P(M) − P(R ∩ M)",
            ),
            Step("So here:", f"{reds}/{size} + {moons}/{size} − {both}/{size} = {share}"),
            Step(
                "Adding alone is right only for mutually exclusive events, such as red and blue, "
                "whose intersection is empty."
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "it is the red cards, plus the other moons",
            "That counts every matching card just once.", [
                Slip("it is the chance of red plus the chance of moons", *_TWICE),
                Slip("it is just the red moons", "Mixes up “and” and “or”",
                     "One feature is enough for a match."),
                Slip("three of the four kinds of card match", "Treats outcomes as equally likely",
                     "The four regions hold different numbers of cards."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        size, reds, moons = len(self._cards), self._reds, self._moons
        neither, red, moon, both = self._sizes.tolist()
        rest = "Take the overlap from the circle’s total."
        diagram = Venn("Sort the whole pile. How many cards go in each part? Start with the "
                       "overlap.", CIRCLES, [
            Cell("both", "Red moons", both, "The question gives this one.", [
                Slip(reds + moons, "Mixes up “and” and “or”", "Only cards that are red and moons."),
            ], chance=False),
            Cell("red", "Red only", red, rest, [Slip(reds, *_WHOLE_CIRCLE)], chance=False),
            Cell("moon", "Moons only", moon, rest, [Slip(moons, *_WHOLE_CIRCLE)], chance=False),
            Cell("neither", "Neither", neither, "The four parts add up to the whole pile.", [
                Slip(size - reds - moons, *_TWICE),
            ], chance=False),
        ])  # fmt: skip
        answer = Cell("answer", "Red or moons", 1 - neither / size, "Count each card in the "
                      "circles once, and divide by the whole pile.", [
            Slip((reds + moons) / size, *_TWICE),
            Slip((red + moon) / size, *_NOT_BOTH),
            Slip(both / size, "Mixes up “and” and “or”", "One feature is enough for a match."),
        ])  # fmt: skip
        if self.young:
            wins = Cell("wins", "Cards that match", size - neither, "Add the three parts inside "
                        "the circles.", [
                Slip(reds + moons, *_TWICE), Slip(red + moon, *_NOT_BOTH),
            ], chance=False)  # fmt: skip
            line: list[Item] = [wins, "cards match, so the chance is", answer]
            return [diagram, Sum("Any card inside a circle is a match.", line)]
        circle = "Divide the whole circle by the whole pile."
        outer = "Leaves out the overlap", "The overlap is part of this circle too."
        product = reds * moons / size**2
        verdicts = (
            "Independent, as P(R ∩ M) = P(R) × P(M)",
            "Not independent, as P(R ∩ M) ≠ P(R) × P(M)",
        )
        right, wrong = verdicts if reds * moons == both * size else verdicts[::-1]
        return [
            diagram,
            Sum("R is “red”, and M is “moons”. Use P(R) + P(M) − P(R ∩ M).", [
                "P(R ∪ M) =",
                Cell("p-red", "P(R)", reds / size, circle, [Slip(red / size, *outer)]),
                "+", Cell("p-moon", "P(M)", moons / size, circle, [Slip(moon / size, *outer)]),
                "−", Cell("p-both", "P(R ∩ M)", both / size, "Divide the overlap by the pile."),
                "=", answer]),
            Sum("Test R and M for independence.", [
                "P(R) × P(M) =", Cell("product", "P(R) × P(M)", product, "Multiply the two.")]),
            Choice("independent", "Compare that with P(R ∩ M). What are R and M?", right,
                   "Events are independent if and only if those two are exactly equal.", [
                Slip(wrong, "Misreads the test for independence", "Compare them to three places."),
                Slip("Mutually exclusive, as colour and shape are different features",
                     "Mixes up exclusive and independent",
                     "Mutually exclusive events cannot both happen, and a red moon is both."),
            ]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        size = random.choice(self.worded([20, 24, 25, 28, 30, 32], [100]))
        first, second, both = (random.randint(size // 10, size // 3 - 1) for _ in range(3))
        a, b, either = first + both, second + both, first + second + both
        sun, wind = random.sample(range(55, 90, 5), 2)
        forecast = Choice(
            "forecast", f"Tomorrow, the chance of sun is {sun}% and the chance of wind is {wind}%. "
            f"Kim says that the chance of sun or wind is {sun + wind}%. What is wrong?",
            "Days with both are counted twice", "The two must overlap, or they would pass 100%.", [
                Slip("Nothing: “or” means add", "Counts the overlap twice",
                     "No chance can be over 100%."),
                Slip("Kim should have multiplied the chances", "Mixes up “and” and “or”",
                     "That would make “sun or wind” less likely than sun alone."),
            ],
        )  # fmt: skip
        if self.young:
            return [
                Sum(f"In a class of {size}, {a} have a cat and {b} have a dog. That includes "
                    f"{both} who have both. How many have neither?", [
                    Cell("pets", "Neither pet", size - either, "Draw the Venn diagram, and fill "
                         "in the overlap first.", [
                        Slip(size - a - b, *_TWICE),
                        Slip(either, "Forgets the complement", "Those are inside the circles."),
                    ], chance=False)]),
                Sum("One of that class is picked at random. What is the chance that they have a "
                    "cat or a dog, or both?", [
                    Cell("either", "A cat or a dog", either / size, "Count everyone in the circles "
                         "once, out of the whole class.", [
                        Slip((a + b) / size, *_TWICE), Slip((first + second) / size, *_NOT_BOTH),
                    ])]),
                forecast,
            ]  # fmt: skip
        p_a, p_b, p_either = a / size, b / size, either / size
        return [
            Sum(f"P(A) = {p_a}, P(B) = {p_b} and P(A ∪ B) = {p_either}.", [
                "P(A ∩ B) =",
                Cell("overlap", "P(A ∩ B)", both / size, "Rearrange the addition rule.", [
                    Slip(p_a * p_b, "Assumes independence", "Nothing says that A and B are "
                         "independent. Use the addition rule."),
                    Slip(1 - p_either, "Mixes up “both” and “neither”", "That is outside both."),
                ])]),
            Sum("For the same events, find the probability that exactly one of them happens.", [
                Cell("one", "Exactly one of A and B", (first + second) / size, "Draw the Venn "
                     "diagram, and add the two outer parts.", [
                    Slip(p_either, "Mixes up exactly and at least", "Leave out the overlap."),
                    Slip(first / size, "Leaves out a region", "B alone counts as well."),
                ])]),
            forecast,
        ]  # fmt: skip
