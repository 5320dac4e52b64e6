"""Equally likely outcomes, on the grid of Bingo Bunch's two dice."""

from itertools import product
from random import Random
from typing import Any

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import lots
from cranium.dashboard.lessons.exercises import Cell, Choice, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.pieces import BODIES, HEADS, creature
from cranium.dashboard.words import counted, equals, listed
from cranium.engine.arrays import Floats, Ints
from cranium.engine.shelf.bingo_bunch import rules
from cranium.engine.shelf.bingo_bunch.rules import FACES, KINDS, ROLLS

# The cards that would finish a line. One card will not do: its 9 in 36 is what two usual mistakes
# give as well, "1 of the 4 heads" and "1 of the 4 ways to match or not".
NEEDS = {
    "two": ("Two cards, nothing alike", (6, 3)),
    "twins": ("Two cards with one head", (9, 10)),
    "corner": ("Three cards: two heads, two bodies", (0, 2, 6)),
    "pair": ("Three cards: two heads, three bodies", (12, 15, 5)),
    "three": ("Three cards, nothing alike", (1, 7, 8)),
    "four": ("Four cards, nothing alike", (2, 7, 8, 13)),
}
LABELS = "No match", "Match"

_ROWS, _COLUMNS = ("Head not wild", "Head wild"), ("Body not wild", "Body wild")
_ONE_WILD = "Counts two faces as one", "Each die has two wild faces, and each has its own squares."
_TWICE = "Counts an outcome twice", "Two wilds match every card, but a square counts only once."
_ODDS = "Compares part with part", "Divide by all the outcomes, not just those that fail."


class TwoDice(Lesson):
    key, title, idea = "dice", "Will the dice finish my line?", "Equally likely outcomes"
    trial = "roll", "rolls"
    icon = "M4 5h17v18H4zM27 5h17v18H27zM12.5 14h0M32 10h0M39 18h0"
    turbo = False
    primer = {
        "The game": "In Bingo Bunch you have 16 cards, laid out 4 by 4. Each shows a creature made "
        "of a head and a body. The first player to turn over a line of four wins.",
        "A turn": "Two dice are rolled, one for the head and one for the body. If a card of yours "
        "fits both, you turn it over.",
        "The dice": "We assume that each die has four pictures and two wilds, which fit anything.",
    }
    variants = tuple({"need": need} for need in ("twins", "corner", "pair", "three"))
    notes = Notes(
        aim="Students list every outcome of two dice in a grid, see that the squares are equally "
        "likely, and find a probability by counting them.",
        needs="Writing a part of a whole as a fraction.",
        plan=[
            (
                6,
                "Show the two dice. Ask for a roll that would match, and then for a different one.",
            ),
            (5, "Roll one at a time. Have a student point to each roll’s square in the grid."),
            (10, "Roll 100, then 10,000. Is any square luckier? Why are there two wild rows?"),
            (14, "Students shade a grid of their own and count. Reveal, and compare the shapes."),
            (10, "Do the questions. Then try two cards with one head: why is that worse?"),
        ],
        misconceptions={
            "There are 16 creatures, so count out of 16.": "The dice choose faces, and a wild "
            "face is no creature. Count the 36 pairs of faces.",
            "Each card has 9 rolls, so add a 9 for each.": "Two wilds match every card. Those "
            "four squares can be counted only once.",
            "Wild is one outcome, so the grid is 5 by 5.": "Then the outcomes are not equally "
            "likely: wild comes up twice as often as cat. Give each face a row.",
        },
        standards=["7.SP.C.7", "7.SP.C.8", "HSS-CP.A.1"],
    )

    def set_up(self) -> None:
        options = {key: label for key, (label, _) in NEEDS.items()}
        _, self._cards = NEEDS[self.choice("need", "Cards that you need", options, "two")]
        self._matched = matched(self._cards)
        self._wins = self._matched.sum(axis=1) > 0
        self.question = "What is the chance that the next roll matches a card that you need?"
        self.givens = [
            "In Bingo Bunch you roll two fair dice. One picks a head: cat, frog, owl, robot, wild "
            "or wild. The other picks a body: jumper, fishtail, wings, wheels, wild or wild.",
            "A roll matches a card if the head and the body both fit. A wild fits anything.",
            f"Any one of these cards would win you the game: {_named(self._cards)}.",
        ]
        self.scene = {
            "kind": "rolling",
            "cards": [{"head": card // KINDS, "body": card % KINDS} for card in self._cards],
        }
        self.quantity = Quantity("Chance of a match")
        # The first two are for a paper tally, which does not say what was rolled.
        heads, bodies = ([*names[:KINDS], "wild 1", "wild 2"] for names in (HEADS, BODIES))
        faces, wins = [("", ""), ("", ""), *product(heads, bodies)], [0, 1, *map(int, self._wins)]
        self.outcomes = [
            Outcome(LABELS[win], win, {"head": head, "body": body, "match": win})
            for (head, body), win in zip(faces, wins, strict=True)
        ]

    def chances(self) -> Floats:
        return np.array([0, 0, *[1 / ROLLS] * ROLLS])

    def _draw(self, seed: int, games: range) -> Ints:
        return 2 + lots(seed, games, ROLLS)

    def _beats(self, seed: int, game: int) -> list[Plain]:
        roll = int(lots(seed, range(game, game + 1), ROLLS)[0])
        (head, body), fits = divmod(roll, FACES), self._matched[roll].tolist()
        found = [card for card, fit in zip(self._cards, fits, strict=True) if fit]
        both = f"The head die shows {_face(HEADS, head)}, and the body die {_face(BODIES, body)}."
        verdict = f"That matches {_named(found)}." if found else "None of your cards fits both."
        return [
            self.beat(f"The head die shows {_face(HEADS, head)}…", faces=[head]),
            self.beat(both, faces=[head, body]),
            self.beat(f"{both} {verdict}", faces=[head, body], matched=fits),
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        counts, revealed, sentence = results.counts[2:], chances is not None, pictures.NOTHING_YET
        if rolls := int(counts.sum()):
            sentence = (
                f"{counts[self._wins].sum():,} of {counted(rolls, 'roll')} matched: the bold "
                "squares. A square fills as its roll comes up. The fullest has had "
                f"{counts.max():,}, and the emptiest {counts.min():,}."
            )
        if revealed:
            sentence += f" In all, {self._wins.sum()} of the {ROLLS} squares match."
        return [
            pictures.picture(
                "grid",
                "Every roll of the two dice",
                sentence,
                ["Head", *(_face(BODIES, face) for face in range(FACES))],
                (
                    [_face(HEADS, face), *(f"{count:,}" for count in row)]
                    for face, row in enumerate(counts.reshape(FACES, FACES))
                ),
                counts=counts.tolist(),
                wins=(self._wins & ((counts > 0) | revealed)).tolist(),
                latest=results.recent[-1] - 2 if results.recent else None,
                exact=revealed or None,
                legend="matches",
            ),
            self.running(results, revealed),
        ]

    def _derivation(self) -> list[Step]:
        blocks, wins = _blocks(self._wins), int(self._wins.sum())
        table = [[row, *map(str, counts)] for row, counts in zip(_ROWS, blocks, strict=True)]
        return [
            Step(
                "Each face of the head die can come with each face of the body die. The dice are "
                "fair, so all these rolls are equally likely.",
                f"{FACES} × {FACES} = {ROLLS}",
            ),
            Step(
                "Count the squares that match, in four blocks so that none is counted twice. Each "
                "die has two wilds, so a wild takes two rows or two columns.",
                f"{' + '.join(map(str, blocks.ravel()))} = {wins}",
                [["Squares", *_COLUMNS], *table],
            ),
            Step(
                self.worded(
                    f"So a roll matches {wins} times out of {ROLLS}, in the long run.",
                    "The outcomes are equally likely, so divide by the size of the sample space.",
                ),
                f"{self.worded('[chance]', 'P([match])')} = {wins}/{ROLLS} {equals(self.exact)}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "I thought about how many pairs of faces match",
            "The pairs of faces are the outcomes that are equally likely.", [
                Slip("there are 16 creatures, and I need only some", "Counts the wrong outcomes",
                     "The dice have wild faces too, and a wild fits several creatures."),
                Slip("I found the chance for one card, and added it for each card", *_TWICE),
                Slip("a roll either matches or it doesn’t", "Says 50–50 for two outcomes",
                     "Two possibilities need not be equally likely."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        cards, wins = len(self._cards), int(self._wins.sum())
        (named, heads), (bodies, wilds) = _blocks(self._wins).tolist()
        apart, merged = int(self._matched.sum()), named + heads // 2 + bodies // 2 + 1
        rolls = Cell("rolls", "Squares in the grid", ROLLS, "Multiply the rows by the columns.", [
            Slip(2 * FACES, "Adds the two dice", "Each head can come with every body: multiply."),
            Slip(25, *_ONE_WILD),
            Slip(KINDS**2, "Counts the wrong outcomes", "The wilds need rows and columns too."),
        ], chance=False)  # fmt: skip
        blocks = [
            Cell("named", "No wild", named, "With no wild, each card has just one square.", [
                Slip(KINDS**2, "Counts the whole block", "Count only the squares that match."),
            ], chance=False),
            Cell("heads", "Only the body wild", heads, "Each different head that you need has a "
                 "square in each wild column.", [Slip(heads / 2, *_ONE_WILD)], chance=False),
            Cell("bodies", "Only the head wild", bodies, "Each different body that you need has a "
                 "square in each wild row.", [Slip(bodies / 2, *_ONE_WILD)], chance=False),
            Cell("wilds", "Both wild", wilds, "See where the wild rows cross the wild columns.", [
                Slip(1, *_ONE_WILD), Slip(wilds * cards, *_TWICE),
            ], chance=False),
        ]  # fmt: skip
        total = Cell("wins", "Squares that match", wins, "Add the four blocks.", [
            Slip(apart, *_TWICE),
        ], chance=False)  # fmt: skip
        answer = Cell("answer", "Chance of a match", wins / ROLLS, "Write the squares that match "
                      "as a fraction of all the squares.", [
            Slip(apart / ROLLS, *_TWICE),
            Slip(merged / 25, *_ONE_WILD),
            Slip(cards / KINDS**2, "Counts the wrong outcomes", "Count squares, not creatures."),
            Slip(wins / (ROLLS - wins), *_ODDS),
        ])  # fmt: skip
        expected = Sum("About how many matches would you expect in 180 rolls?", [
            Cell("expected", "Matches in 180 rolls", 180 * wins / ROLLS, "Multiply the number of "
                 "rolls by the chance.", [
                Slip(90, "Says 50–50 for two outcomes", "Use the chance that you have just found."),
            ], chance=False)])  # fmt: skip
        with_wild = ROLLS - KINDS**2
        given = Sum("You are told that at least one die is wild.", [
            "P(match | a wild) =",
            Cell("given", "P(match | a wild)", (wins - named) / with_wild, "Keep only the squares "
                 "with a wild. What share of those match?", [
                Slip((wins - named) / ROLLS, "Ignores the condition", "The squares with no wild "
                     "are ruled out, so divide by the rest."),
                Slip((wins - named) / wins, "Turns the condition round", "That is P(a wild | "
                     "match)."),
            ])])  # fmt: skip
        return [
            Sum("Sketch a grid with a row for each face of the head die, and a column for each "
                "face of the body die.", ["It has", rolls, "squares."]),
            Table("Shade each square that matches a card that you need. Count them in each block.",
                  [["", *_COLUMNS], [_ROWS[0], *blocks[:2]], [_ROWS[1], *blocks[2:]]]),
            Sum("Every square is equally likely.", [
                total, self.worded("squares match, so the chance is", "match, so P(match) ="),
                answer]),
            self.worded(expected, given),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        small, large = sorted(random.choices(self.worded([4, 5, 6], [4, 6, 8, 10, 12]), k=2))
        total = random.randint(4, small + large - 2)
        ways = [(a, total - a) for a in range(1, small + 1) if 1 <= total - a <= large]
        faces = random.choice([4, 5, 6, 8, *self.worded([], [10, 12])])
        wilds = random.choice(self.worded([1], [1, 2]))
        wilds += faces > 6
        one, both, rolls = (1 + wilds) ** 2, wilds**2, faces**2
        dice = (
            f"New head and body dice are fair, with {faces} faces each. Each die has "
            f"{counted(wilds, 'wild face')}, and its other faces are all different."
        )
        card = Sum(f"{dice} What is the chance that a roll matches one particular card?", [
            Cell("card", "A card on new dice", one / rolls, "Draw the grid. Find the rows that fit "
                 "the head, and the columns that fit the body.", [
                Slip(1 / rolls, "Forgets the wilds", "A wild fits the card as well."),
                Slip(2 * (1 + wilds) / faces, "Adds the two dice", "Both dice have to fit."),
            ])])  # fmt: skip
        cards = Sum(f"{dice} Two cards differ in both head and body.", [
            "P(a roll matches at least one of them) =",
            Cell("cards", "Two cards on new dice", (2 * one - both) / rolls, "Shade each card’s "
                 "squares on one grid, and count them.", [
                Slip(2 * one / rolls, *_TWICE),
                Slip(2 / rolls, "Forgets the wilds", "A wild fits either card as well."),
            ])])  # fmt: skip
        rare = random.choice([2, 3, 4, 10, 11, 12])
        pair = f"One is numbered 1 to {small}, and the other 1 to {large}."
        if small == large:
            pair = f"Each is numbered 1 to {small}."
        return [
            Sum(f"You roll two fair dice. {pair} {self.ask(f'they add up to {total}')}", [
                Cell("total", "A total of two dice", len(ways) / (small * large), "Draw the grid, "
                     "and write the total in each square.", [
                    Slip(1 / (small + large - 1), "Treats outcomes as equally likely", "Some "
                         "totals have more squares than others."),
                    Slip(len({frozenset(way) for way in ways}) / (small * large), "Counts one "
                         "order only", "1 and 3 is a different square from 3 and 1."),
                    Slip(len(ways) / (small * large - len(ways)), *_ODDS),
                ])]),
            self.worded(card, cards),
            Choice(
                "totals", f"With two ordinary dice, which total is more likely: {rare} or 7?",
                "7, because more rolls make it", "Rolls are equally likely. Totals are not.", [
                    Slip("Neither, because the dice are fair", "Treats outcomes as equally likely",
                         "Fair dice make the squares equally likely. Count each total’s squares."),
                    Slip("Whichever has not come up lately", "Thinks that a result is due",
                         "Dice have no memory."),
                ]),
        ]  # fmt: skip


def matched(cards: tuple[int, ...]) -> Ints:
    """By roll and card: whether the game would let that card be flipped."""
    state = rules.BingoBunch().start()
    for card in cards:
        rules.deal(state, card)
    suited = np.array([rules.suited(state, 0, roll) for roll in range(ROLLS)])
    return np.asarray(suited[:, None] >> np.arange(len(cards)) & 1)


def _blocks(wins: Any) -> Ints:
    """The matching rolls, by whether the head is wild and whether the body is."""
    grid, halves = wins.reshape(FACES, FACES), (slice(KINDS), slice(KINDS, FACES))
    return np.array([grid[block].sum() for block in product(halves, repeat=2)]).reshape(2, 2)


def _face(names: tuple[str, ...], face: int) -> str:
    return names[face] if face < KINDS else "wild"


def _named(cards: list[int] | tuple[int, ...]) -> str:
    return listed(f"the {creature(card)}" for card in cards)
