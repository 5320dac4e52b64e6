"""Drawing without replacement: the Club cards among the last of a deck."""

from itertools import product
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import lots
from cranium.dashboard.lessons.exercises import (
    Branch,
    Cell,
    Choice,
    Item,
    Part,
    Slip,
    Sum,
    Table,
    Tree,
)
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints

PATHS = list(product((1, 0), repeat=2))
KINDS, SIGNS = ("plain", "Club"), {"plain": "□", "Club": "★"}

_PUT_BACK = "Puts the first card back", "The first card is gone, so the deck has changed."
_ADDS = "Adds along a path", "Each branch takes a share of the one before, so multiply."
_DOUBLES = "Adds events that overlap", "That counts two Club cards twice."
_EXACTLY = "Mixes up exactly and at least", "Two Club cards count as well."


class ClubCardsLeft(Lesson):
    key, title, idea = "club", "Is a Club card coming?", "Without replacement"
    trial = "pair", "pairs"
    icon = "M3 7h12v17H3zM7 7V4h12v17h-4M24 14h6M34 5h11v18H34zM39.5 14h0"
    variants = tuple(
        {"cards": cards, "clubs": clubs}
        for cards, clubs in ((5, 2), (6, 2), (7, 3), (10, 3), (10, 4))
    )
    notes = Notes(
        aim="Students draw a tree whose second branches depend on the first, because a card that "
        "has been drawn is no longer in the deck.",
        needs="Multiplying fractions; a tree for independent events.",
        plan=[
            (
                5,
                "Hold up a real handful of cards. Take predictions, and ask who added two chances.",
            ),
            (6, "Draw single pairs. Pause after the first card: what is in the deck now?"),
            (9, "Run 1,000. Compare the two bars: does the first card change the second’s chance?"),
            (
                15,
                "Students fill in the tree. Reveal, and show the short way, from the one bad path.",
            ),
            (10, "Do the questions. Try 20 cards with 5 Club cards: why does it matter less?"),
        ],
        misconceptions={
            "The second card has the same chance as the first.": "Once you have seen the first "
            "card it has not, for that card is gone. Count the small deck at each fork.",
            "Take one from the top of the fraction, or from the bottom.": "The deck always loses "
            "a card. The Club cards lose one only if the first card was one of them.",
            "Two goes, so double the chance.": "That counts two Club cards twice. With enough "
            "goes it would pass 100%.",
        },
        standards=["7.SP.C.8", "HSS-CP.A.3", "HSS-CP.B.8"],
    )

    def set_up(self) -> None:
        shares = self.scenario.cards.club_share
        deck = Character(int(np.argmax(shares)))
        self._cards = cards = int(self.slider("cards", "Cards left in the deck", 8, 4, 20))
        usual = min(max(round(shares[deck] * cards), 2), cards - 2, 10)
        self._clubs = clubs = int(self.slider("clubs", "Club cards among them", usual, 2, 10))
        if clubs > cards - 2:
            self.refuse(
                "A deck needs at least two plain cards, or a Club card is sure to come. Choose "
                "more cards, or fewer Club cards."
            )
        self.question = "What is the chance that at least one of the next two cards is a Club card?"
        self.givens = [
            "Most cards in Cranium are plain: one team plays them. On a Club card, everyone plays.",
            f"The {deck.label} deck is down to {cards} shuffled cards, and {clubs} of them are "
            "Club cards. A card that has been drawn is not put back.",
        ]
        self.scene = {"kind": "deck", "cards": cards, "clubs": clubs}
        self.quantity = Quantity("Chance of at least one Club card")
        self.outcomes = [
            Outcome(
                f"{KINDS[first].capitalize()}, {KINDS[second]}",
                first | second,
                {"first_is_club": first, "second_is_club": second},
            )
            for first, second in PATHS
        ]

    def chances(self) -> Floats:
        return np.asarray(np.divide(self._ways(), self._cards * (self._cards - 1)))

    def _branches(self) -> list[tuple[int, int]]:
        """Each as so many cards out of so many: the first card's two, then the second's four."""
        cards, clubs, plain = self._cards, self._clubs, self._cards - self._clubs
        later = clubs - 1, plain, clubs, plain - 1
        return [(clubs, cards), (plain, cards), *((count, cards - 1) for count in later)]

    def _ways(self) -> list[int]:
        counts = [count for count, _ in self._branches()]
        return [counts[path // 2] * counts[2 + path] for path in range(len(PATHS))]

    def _pair(self, seed: int, games: range) -> tuple[Ints, Ints]:
        """Places in the deck, whose Club cards are numbered first."""
        first, second = divmod(lots(seed, games, self._cards * (self._cards - 1)), self._cards - 1)
        return first, second + (second >= first)

    def _draw(self, seed: int, games: range) -> Ints:
        first, second = self._pair(seed, games)
        return np.asarray(2 * (first >= self._clubs) + (second >= self._clubs))

    def _beats(self, seed: int, game: int) -> list[Plain]:
        first, second = (int(card[0]) for card in self._pair(seed, range(game, game + 1)))
        one, two = (KINDS[card < self._clubs] for card in (first, second))
        return [
            self.beat("The deck is shuffled. Any card could be on top."),
            self.beat(f"The first is a {one} card. It stays out of the deck.", taken=[first]),
            self.beat(f"A {one} card, and then a {two} card.", taken=[first, second]),
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        counts, revealed, sentence = results.counts, chances is not None, pictures.NOTHING_YET
        if results.trials:
            sentence = (
                f"{counts[:3].sum():,} of {counted(results.trials, *self.trial)} had a Club card "
                "(★): the top three paths. Each fork shows the cards that it draws from."
            )
        labels = [outcome.label for outcome in self.outcomes]
        head, *rows = pictures.count_table("Path", labels, counts, chances)
        pairs = self._cards * (self._cards - 1)
        return [
            pictures.picture(
                "forks",
                "Every way that two cards can go",
                sentence,
                head,
                rows,
                cards=self._cards,
                clubs=self._clubs,
                counts=counts.tolist(),
                wins=[outcome.value for outcome in self.outcomes],
                latest=results.recent[-1] if results.recent else None,
                branches=["{}/{}".format(*one) for one in self._branches()] if revealed else None,
                exact=[f"{ways}/{pairs}" for ways in self._ways()] if revealed else None,
                tab="Tree",
            ),
            self._memory(counts.reshape(2, 2), revealed),
            self.running(results, revealed),
        ]

    def _memory(self, counts: Ints, revealed: bool) -> Plain:
        labels, tries = ["a Club card", "a plain card"], counts.sum(axis=1)
        seen, exact = counts[:, 0] / np.maximum(tries, 1), self._branches()[2::2]
        rows = [
            [label, f"{hits:,} of {n:,}", percent(hits / n) if n else "none yet"]
            for label, hits, n in zip(labels, counts[:, 0], tries, strict=True)
        ]
        told = "The second card was a Club card {1} times after {0}, and {4} times after {3}."
        panel = {"values": pictures.rounded(seen), "exact": None}
        return pictures.picture(
            "bars",
            "Does the first card matter? How often the second is a Club card",
            told.format(*rows[0], *rows[1]) if tries.any() else pictures.NOTHING_YET,
            ["After", "Count", "Share"],
            rows,
            axis="When the first card was",
            labels=labels,
            panels=[panel | {"exact": [a / b for a, b in exact]} if revealed else panel],
            tab="Compare",
        )

    def _derivation(self) -> list[Step]:
        cards, clubs, ways = self._cards, self._clubs, self._ways()
        pairs, shares = sum(ways), ["{}/{}".format(*branch) for branch in self._branches()]
        rows = [
            [outcome.label, f"{shares[path // 2]} × {shares[2 + path]}", f"{ways[path]}/{pairs}"]
            for path, outcome in enumerate(self.outcomes)
        ]
        back = 1 - (1 - clubs / cards) ** 2
        return [
            Step(
                f"The second card comes from a deck of {cards - 1}. That has {clubs - 1} of the "
                f"Club cards if the first card was one, and all {clubs} if not."
                + self.worded("", " So the draws are dependent: use the conditional probability."),
                self.worded("", "P(A ∩ B) = P(A) × P(B | A)"),
            ),
            Step("Multiply along each path.", table=[["Path", "Branches", "Chance"], *rows]),
            Step(
                "Add the three paths that have a Club card.",
                f"{{{ways[0]} + {ways[1]} + {ways[2]}}}/{pairs} = {pairs - ways[3]}/{pairs} "
                f"{equals(self.exact)}",
            ),
            Step(
                "A shorter way: only one path has none, so take it from 1.",
                f"1 − {ways[3]}/{pairs} = {pairs - ways[3]}/{pairs}",
            ),
            Step(
                f"If the first card were put back, the chance would be only {percent(back)}. "
                "Keeping a plain card out leaves the deck richer in Club cards."
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "there are two goes, and the first changes the deck",
            "After a plain card, a Club card is more likely than it was.", [
                Slip("there are two goes, and the deck is the same for both", *_PUT_BACK),
                Slip("two cards give twice the chance of one", *_DOUBLES),
                Slip("three of the four ways have a Club card", "Treats outcomes as equally likely",
                     "The four paths have different chances."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        cards, clubs, ways = self._cards, self._clubs, self._ways()
        pairs, share = sum(ways), clubs / cards
        answer = Cell("answer", "At least one Club card", 1 - ways[3] / pairs, self.worded(
            "Divide those pairs by all the pairs.", "Add the paths with a Club card."), [
            Slip(1 - (1 - share) ** 2, *_PUT_BACK),
            Slip(2 * share, *_DOUBLES),
            Slip((ways[1] + ways[2]) / pairs, *_EXACTLY),
            Slip(ways[3] / pairs, "Forgets the complement", "That is the chance of no Club card."),
        ])  # fmt: skip
        heads, signs = ["1st card", "2nd card"], "★ is a Club card, and □ a plain one."
        if not self.young:
            second = Cell("second", "P(the 2nd is a Club card)", share, "Add the two paths that "
                          "end in a Club card.", [
                Slip((clubs - 1) / (cards - 1), "Mixes up P(B) and P(B | A)", "That supposes that "
                     "the first card was a Club card."),
                Slip(clubs / (cards - 1), "Mixes up P(B) and P(B | A)", "That supposes that the "
                     "first card was plain."),
            ])  # fmt: skip
            return [
                Tree(
                    f"Fill in each branch, and then each path. {signs}",
                    [*heads, "Path"],
                    self._tree(),
                ),
                Sum("Use the tree.", ["P(at least one Club card) =", answer]),
                Sum("The first card is laid face down, unseen.", ["P(the 2nd is Club) =", second]),
            ]
        left: list[list[Item]] = [
            [f"After a {KINDS[first]} card",
             Cell(f"clubs-{KINDS[first].lower()}", f"Club cards after a {KINDS[first]} card",
                  clubs - first, "Did a Club card leave the deck?", [
                 Slip(clubs, *_PUT_BACK) if first else Slip(clubs - 1, "Takes away the wrong card",
                                                            "It was a plain card that left."),
             ], chance=False),
             Cell(f"cards-{KINDS[first].lower()}", f"Cards after a {KINDS[first]} card", cards - 1,
                  "One card has left the deck.", [Slip(cards, *_PUT_BACK)], chance=False)]
            for first in (1, 0)
        ]  # fmt: skip
        wins = Cell("wins", "Pairs with a Club card", pairs - ways[3], "Add the three paths that "
                    "have one.", [Slip(ways[1] + ways[2], *_EXACTLY)], chance=False)  # fmt: skip
        return [
            Table("What is left for the second card?", [["", "Club cards", "All cards"], *left]),
            Tree(f"Imagine drawing {pairs} pairs, each from the deck of {cards}. How many would "
                 f"you expect to go each way? {signs}", heads, self._tree()),
            Sum("Look at the ends of the tree.", [
                wins, "pairs have a Club card, so the chance is", answer]),
        ]  # fmt: skip

    def _tree(self) -> list[Branch]:
        """Age 12 counts pairs along the branches, and 16 and up gives their probabilities."""
        cards, branches, ways = self._cards, self._branches(), self._ways()
        pairs = sum(ways)

        def later(path: int) -> Branch:
            first, second = (KINDS[kind] for kind in PATHS[path])
            key, name = f"{first}-{second}".lower(), self.outcomes[path].label
            sign = SIGNS[second]
            (before, _), (count, left) = branches[path // 2], branches[2 + path]
            full, _ = branches[path % 2]  # of the second card's kind, before any was drawn
            how = f"What share of the cards that are left are {second} cards?"
            if self.young:
                slips = [Slip(before * left * full / cards, *_PUT_BACK)]
                how += " Take that share of the pairs at this fork."
                return Branch(Cell(key, name, ways[path], how, slips, chance=False), sign)
            other = full if first == second else full - 1
            branch = Cell(key, f"P({second} | {first})", count / left, how, [
                Slip(full / cards, *_PUT_BACK),
                Slip(other / left, "Takes away the wrong card", f"A {first} card left the deck."),
            ])  # fmt: skip
            end = Cell(f"path-{key}", name, ways[path] / pairs, "Multiply along the path.", [
                Slip(before / cards + count / left, *_ADDS),
                Slip(before * full / cards**2, *_PUT_BACK),
            ])  # fmt: skip
            return Branch(branch, sign, end=[end])

        def early(fork: int) -> Branch:
            kind, (count, _) = KINDS[1 - fork], branches[fork]
            how = f"What share of the deck are {kind} cards?"
            how += self.worded(" Take that share of the pairs.", "")
            value = count / cards * self.worded(pairs, 1)
            cell = Cell(kind.lower(), f"First card {kind}", value, how, chance=not self.young)
            return Branch(cell, SIGNS[kind], [later(2 * fork), later(2 * fork + 1)])

        return [early(0), early(1)]

    def _questions(self, random: Random) -> list[Part]:
        cards = random.randint(*self.worded((5, 11), (7, 16)))
        clubs = random.randint(3, cards - 2)
        plain, pairs = cards - clubs, cards * (cards - 1)
        deck = f"Another deck has {cards} cards, and {clubs} are Club cards. No card goes back."
        both = clubs * (clubs - 1) / pairs
        larger = random.choice([100, 200, 250])
        big = Choice(
            "size", f"Two decks are each half Club cards. One has {2 * clubs} cards, and one has "
            f"{larger}. In which does it matter more whether the first card is put back?",
            "The small deck", "One card is a bigger share of a small deck.", [
                Slip("The big deck", "Thinks that a big deck changes more",
                     "Work out the second card’s chance in each, after a Club card."),
                Slip("The same in both", "Ignores the size of the deck",
                     "Each loses one card, but what share of the deck is that?"),
            ],
        )  # fmt: skip
        if self.young:
            return [
                Sum(f"{deck} The first card is a Club card. What is the chance that the next is "
                    "too?", [
                    Cell("next", "Club after Club", (clubs - 1) / (cards - 1), "Count the Club "
                         "cards that are left, and all the cards that are left.", [
                        Slip(clubs / cards, *_PUT_BACK),
                        Slip((clubs - 1) / cards, "Forgets that the deck shrinks", "The whole "
                             "deck has lost a card too."),
                        Slip(clubs / (cards - 1), "Takes away the wrong card", "A Club card left."),
                    ])]),
                Sum("Start again with that whole deck. What is the chance that the first two cards "
                    "are both Club cards?", [
                    Cell("both", "Two Club cards", both, "Multiply the first card’s chance by the "
                         "second’s.", [
                        Slip((clubs / cards) ** 2, *_PUT_BACK),
                        Slip(clubs / cards + (clubs - 1) / (cards - 1), *_ADDS),
                    ])]),
                big,
            ]  # fmt: skip
        return [
            Sum(f"{deck} Two are drawn.", [
                "P(one of each kind) =",
                Cell("mixed", "One of each kind", 2 * clubs * plain / pairs, "Find both paths, and "
                     "add them.", [
                    Slip(clubs * plain / pairs, "Counts one order only", "The Club card can come "
                         "first or second."),
                    Slip(2 * clubs * plain / cards**2, *_PUT_BACK),
                ])]),
            Sum("Now three are drawn, from that whole deck.", [
                "P(all three are Club cards) =",
                Cell("three", "Three Club cards", both * (clubs - 2) / (cards - 2), "Multiply "
                     "three branches. Each has one Club card fewer, and one card fewer.", [
                    Slip((clubs / cards) ** 3, *_PUT_BACK),
                    Slip(both * (cards - 1) * (clubs - 2) / cards**2, "Forgets that the deck "
                         "shrinks", "The whole deck loses a card each time too."),
                ])]),
            big,
        ]  # fmt: skip
