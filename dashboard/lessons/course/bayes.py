"""Two-way tables and Bayes' rule."""

from itertools import product
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Opening, favourite
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import equals, listed, number, out_of, percent
from cranium.engine import Character
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import MAIN

_ROWS = [*(character.label for character in Character), "All"]
_REVERSED = "Reverses the condition", "That is the other way round. What do we know already?"
_OF_ALL = "Divides by everything", "Some cards are ruled out. Divide only by those that are left."
_NO_NEWS = "Ignores the evidence", "That was the chance before we heard how the card went."


class WhichDeck(Lesson):
    key, title, idea = "bayes", "Which deck was it?", "Tables and Bayes’ rule"
    trial = "card", "cards"
    icon = "M3 3h42v22h-42zM14 3v22M33 3v22M3 15h11M14 8h19M33 12h12"
    variants = tuple({"wild": wild} for wild in (0.28, 0.32, 0.36, 0.48, 0.6))
    counting = "✓ is right, and ✗ is wrong. Use only the cards that they got right."
    notes = Notes(
        aim="Students read a conditional probability from a two-way table, tell P(deck given "
        "right) from P(right given deck), and at 16 and up reach Bayes’ rule.",
        needs="Percentages of an amount; multiplying along a path, from “Two out of three”.",
        plan=[
            (6, "Tell it as a story: you hear a cheer from the next room. Which deck was it?"),
            (5, "Run single cards. For each, ask which cell of the table it belongs in."),
            (12, "Run many. Cover the misses with your hand: what is the whole now?"),
            (14, "Students fill in the two-way table. Reveal, and name the rule."),
            (8, "Do the questions. Compare with a medical test for a rare illness."),
        ],
        misconceptions={
            "P(deck given right) is P(right given deck).": "Both use the same cell. One "
            "divides it by all the right cards, and the other by all of that deck’s cards.",
            "Four decks, so 1 in 4.": "Wilds favour one deck, and a success is evidence too.",
            "Divide by all the cards.": "That is P(deck and right). We know that they got it "
            "right, so the wrong cards are out of the picture.",
        },
        standards=["HSS-CP.A.3", "HSS-CP.A.4", "HSS-CP.A.5", "HSS-CP.B.6"],
    )

    def set_up(self) -> None:
        self._deck, _ = self.deck_settings("main", Character.DATA_HEAD)
        wild = self.wild_slider(0.4)  # with 1 in 5, the usual teams' answer is just 50%
        self.start = (self.without_club_cards(), 0)
        self._opening = Opening(self.scenario, self.start[0])
        self._prior, self._rates = self._opening.deck_odds, self.scenario.rates[0, MAIN]
        successes, label = self._prior * self._rates, self._deck.label
        if successes[self._deck] in (0, successes.sum()):
            self.refuse(
                f"Here a success is {'always' if successes[self._deck] else 'never'} a {label} "
                "card, so there is nothing to work out. Change the deck or the chances."
            )
        self.question = (
            f"{self.name} just got a card right. What is the chance that it was a {label} card?"
        )
        rates = {c: self.worded(out_of(self._rates[c]), number(self._rates[c])) for c in Character}
        self.givens = [
            f"A spin is wild {self.odds(wild)}, and then {self.name} take their best deck, "
            f"{favourite(self.scenario, self.start[0]).label}. On other spins, the four decks are "
            "equally likely.",
            self.worded(
                "They get this many cards right: ", "They get a card right with probability "
            )
            + listed(f"{rate} on {c.label}" for c, rate in rates.items())
            + ". There are no Club cards here.",
        ]
        self.quantity = Quantity(
            self.worded(f"Share of right cards that are {label}", f"P({label} | right)")
        )
        self.outcomes = [
            Outcome(
                f"{deck.label} {'✓' if right else '✗'}",
                deck == self._deck if right else None,
                {"deck": deck.key, "success": right},
            )
            for deck, right in product(Character, (0, 1))
        ]

    def chances(self) -> Floats:
        return np.ravel(self._prior[:, np.newaxis] * self._opening.odds[:, :2])

    def _draw(self, seed: int, games: range) -> Ints:
        drawn = self._opening.draw(seed, games)
        return 2 * drawn.character + drawn.result

    def _beats(self, seed: int, game: int) -> list[Plain]:
        return [told(self.scenario, self._opening.turn(seed, game))]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        table, sentence = results.counts.reshape(4, 2), pictures.NOTHING_YET
        if results.trials:
            sentence = (
                "Each area is a count. Only the right cards matter, so they are laid end to end "
                f"below: {table[self._deck, 1]:,} of the {table[:, 1].sum():,} came from "
                f"{self._deck.label}."
            )
        rows = zip(_ROWS, [*table, table.sum(0)], strict=True)
        return [
            pictures.picture(
                "mosaic",
                "A two-way table, drawn as areas",
                sentence,
                ["Deck", "Right", "Wrong", "All"],
                ([name, f"{hit:,}", f"{miss:,}", f"{hit + miss:,}"] for name, (miss, hit) in rows),
                counts=table.tolist(),
                deck=int(self._deck),
                exact=None if chances is None else pictures.rounded(chances.reshape(4, 2)),
            ),
            self.running(results, chances is not None),
        ]

    def _derivation(self) -> list[Step]:
        deck, cells = self._deck, 1000 * self.chances().reshape(4, 2)
        prior, rate, success = self._prior[deck], self._rates[deck], self._prior @ self._rates
        rows = [
            [name, *(number(count, 1) for count in (miss + hit, hit, miss))]
            for name, (miss, hit) in zip(_ROWS, [*cells, cells.sum(0)], strict=True)
        ]
        steps = [
            Step(
                "Imagine 1,000 cards. Share them among the decks as the timer would, and then "
                "split each deck into right and wrong.",
                table=[["Deck", "Cards", "Right", "Wrong"], *rows],
            ),
            Step(
                "We know that they got it right, so only that column counts.",
                self.worded("", f"P([{deck.label}] | [right]) = ")
                + f"{number(cells[deck, 1], 1)}/{number(1000 * success, 1)} {equals(self.exact)}",
            ),
            Step(
                "The same sum with chances in place of counts is Bayes’ rule.",
                "{P([deck]) × P([right] | [deck])}/{P([right])} = "
                f"{{{number(prior)} × {number(rate)}}}/{number(success)} {equals(self.exact)}",
            ),
        ]
        return steps[:-1] if self.young else steps

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "both the timer and their skill at each deck matter",
            "A deck’s share of the right cards needs both.", [
                Slip("that is how often they get that deck’s cards right", *_REVERSED),
                Slip("that is how often that deck comes up, counting the wilds", *_NO_NEWS),
                Slip("there are four decks", "Treats outcomes as equally likely",
                     "Any wilds go to one deck, and getting it right is a clue too."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        whole, asked = self.worded(1000, 1), self._deck
        drawn, rates = whole * np.round(self._prior, 4), np.round(self._rates, 3)
        right = drawn * rates

        def cell(key: str, label: str, value: float, how: str, *slips: Slip) -> Cell:
            return Cell(key, label, float(value), how, slips, chance=not self.young)

        def row(deck: Character) -> list[Item]:
            key, name, cards = deck.key, deck.label, drawn[deck]
            share = cell(key, f"{name}, total", cards, "Share the spins that are not wild among "
                         "the four decks. The best deck gets the wilds as well.",
                         Slip(whole / 4, "Treats outcomes as equally likely", "Wilds all go to one "
                              "deck."))  # fmt: skip
            hit = cell(f"{key}_right", f"{name}, right", right[deck], "Multiply the row’s total by "
                       "their chance of getting that deck right.",
                       Slip(whole * rates[deck], "Takes the share of the whole", "That chance is "
                            "only for this deck’s cards."))  # fmt: skip
            miss = cell(f"{key}_wrong", f"{name}, wrong", cards - right[deck], "Take the right "
                        "ones from the row’s total.",
                        Slip(whole - right[deck], "Takes the wrong complement", "Subtract from the "
                             "row’s total."))  # fmt: skip
            return [name, number(cards) if self.young else share, hit, miss]

        add, label = "Add up the column.", asked.label
        hits = cell("right", "All right", right.sum(), add)
        misses = cell("wrong", "All wrong", whole - right.sum(), add)
        answer = Cell("answer", f"{label}, given right", right[asked] / right.sum(), "Use only the "
                      "Right column: this deck’s part of its total.", [
            Slip(rates[asked], *_REVERSED), Slip(right[asked] / whole, *_OF_ALL),
            Slip(drawn[asked] / whole, *_NO_NEWS),
            Slip(0.5, "Says 50–50 for two outcomes", "“It was or it wasn’t” need not be even."),
        ])  # fmt: skip
        return [
            Table(self.worded("Imagine 1,000 cards. How many go in each box?",
                              "Complete the two-way table of probabilities."), [
                ["Deck", "Total", "Right", "Wrong"], *map(row, Character),
                ["All", f"{whole:,}", hits, misses],
            ]),
            Sum(self.worded(f"Of the cards that they got right, what share are {label}?",
                            "Now find the conditional probability."),
                [self.worded("", f"P({label} | right) ="), answer]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        hard, on_hard = random.randint(1, 4) / 10, random.randint(1, 5) / 10
        on_easy, cards = random.randint(6, 9) / 10, random.choice([100, 200, 300])
        right, lost = hard * on_hard + (1 - hard) * on_easy, hard * (1 - on_hard)
        story = self.worded(
            f"Another team played {cards * hard:.0f} hard cards, and got "
            f"{cards * hard * on_hard:.0f} of them right. It played {cards * (1 - hard):.0f} easy "
            f"cards, and got {cards * (1 - hard) * on_easy:.0f} of them right. Pick any one of its "
            "cards. What is the chance that it got that card right?",
            f"In another deck, {percent(hard)} of cards are hard. A team gets {percent(on_hard)} "
            f"of hard cards right, and {percent(on_easy)} of the rest. A card is drawn at random. "
            "Find P(right).",
        )
        return [
            Sum(story, [Cell("right", "Chance of right", right, "Make a two-way table. Add the "
                             "hard and the easy cards that are right.", [
                Slip((on_hard + on_easy) / 2, "Ignores the weights", "There are more easy cards."),
                Slip(on_hard + on_easy, "Adds conditional chances", "Each is for only some cards."),
            ])]),
            Sum(self.worded("Now pick one of the cards that it got wrong. What is the chance that "
                            "it is a hard one?", "Find P(hard | wrong)."), [
                Cell("hard", "Hard, given wrong", lost / (1 - right), "Find the hard cards that "
                     "are wrong, out of all that are wrong.", [
                    Slip(1 - on_hard, *_REVERSED), Slip(lost, *_OF_ALL), Slip(hard, *_NO_NEWS),
                    Slip(hard * on_hard / right, "Uses the other column", "Those were right."),
                ])]),
            Choice("independent", self.worded(
                "You hear that a team got a card right. When is that no clue to the deck?",
                "When is getting a card right independent of its deck?"),
                "If the team is equally good at every deck", "Then the top of every column is "
                "level, and getting it right is no clue.", [
                Slip("If the timer picks every deck equally often", "Takes even for independent",
                     "Even then, a right card points to the decks that they are good at."),
                Slip("Always: the deck is picked first", "Thinks evidence only runs forwards",
                     "Later news can be a clue to what came before, as wet streets are to rain."),
            ]),
        ]  # fmt: skip
