"""Expected value, and a fair comparison of two choices."""

from itertools import product
from random import Random

import numpy as np

from cranium.agents import solve
from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.narration import describe_place
from cranium.engine.rules import ACTIVITIES, MAIN, MAX_LIGHTS, ORDINARY, RALLY, RESULTS, SHOUTED

_NO_TURN = "Compares unlike with unlike", "A team that moves still gets its next turn."
_UNWEIGHTED = "Ignores the weights", "Some results happen more often, so they count for more."


class MoveOrStay(Lesson):
    key, title, idea = "stay", "Move or stay?", "Expected value"
    trial = "trial", "trials"
    icon = "M3 19h42M24 19l-5 7h10zM9 19v-6M17 19v-12M31 19v-16M39 19v-5"
    variants = ({"lights": 2}, {"team": "Foxes"})  # 3p still beats the lights
    counting = (
        "“Move 4, stay 1” means that they gain 4 spaces by moving, and 1 by staying: a lead of 3."
        " Find the mean of the leads."
    )
    notes = Notes(
        aim="Students work out expected values and use them to choose, taking care to compare both "
        "choices over the same stretch of the game.",
        needs="The mean of a frequency table; negative numbers.",
        plan=[
            (8, "Take a vote: move or stay? Let someone argue that a Rally beats the move."),
            (5, "Run single trials. Each plays both futures. Ask what the mover does next."),
            (10, "Run many. Find each chart’s balance point, and the gap between them."),
            (14, "Work it out, and reveal. In Settings, try rally-specialists: staying pays."),
            (8, "Do the questions. Ask why spaces gained is not quite the same as winning."),
        ],
        misconceptions={
            "Stay if a Rally is worth more than the move.": "That gives the team that stays a turn "
            "and the team that moves none. Both get a next turn.",
            "The expected value is what will happen.": "Nobody moves a fraction of a space. It is "
            "the average of many trials, where the bars balance.",
            "The better choice always ends up ahead.": "Run single trials until it doesn’t. A good "
            "choice can have a bad result.",
        },
        standards=["HSS-MD.A.2", "HSS-MD.A.3", "HSS-MD.B.5b", "HSS-MD.B.7"],
    )

    def set_up(self) -> None:
        scenario, board = self.scenario, self.scenario.board
        lights = int(self.slider("lights", "Red lights", 1, 1, len(scenario.timer.lights)))
        if not board.planets:
            self.refuse("This board has no Planets, so a team never has the choice.")
        if ORDINARY not in board.grounds or not scenario.odds[1, MAIN, :, SHOUTED].any():
            self.refuse(f"{self.name} can never win a Club card, so they never choose.")
        planet = board.planets[0]
        self.start = (planet, board.grounds.index(ORDINARY))
        self._head_start = min(lights, board.stops[planet] - planet)
        if planet + self._head_start == board.spaces:
            self.refuse("That move goes straight into Cranium Central. Try fewer lights.")
        self._move = Opening(scenario, planet + self._head_start)
        self._stay = Opening(scenario, planet)
        self._p = float(self._stay.deck_odds @ scenario.rates[0, RALLY])
        self._most = max(len(scenario.timer.lights), ACTIVITIES)
        self.question = (
            f"How many more spaces do {self.name} gain by moving than by staying, on average? "
            "Count their next turn too. Go below 0 if you think that staying is better."
        )
        self._turn = round(_mean(self._odds(self._move)), 2)
        self.givens = [
            f"{self.name} are on {describe_place(board, planet)}. They have just won a Club card, "
            f"so they may move {counted(self._head_start, 'space')} now, or stay where they are.",
            "If they stay, their next turn is a Rally: three activities, and one space for each "
            "that they get right. "
            + self.worded(
                f"They get about {100 * self._p:.0f} out of 100 activities right.",
                f"They get {percent(self._p)} right on average, but more in some decks than in "
                "others, and the timer picks the deck.",
            ),
            f"If they move, their next turn adds {number(self._turn)} more spaces on average.",
        ]
        reach, unit = lights + self._most, ("space", "spaces")
        self.quantity = Quantity("Average lead from moving", -ACTIVITIES, reach, 0.1, unit)
        moves = range(self._head_start, self._head_start + self._most + 1)
        self.outcomes = [
            Outcome(f"Move {m}, stay {s}", m - s, {"spaces_if_move": m, "spaces_if_stay": s})
            for m, s in product(moves, range(ACTIVITIES + 1))
        ]

    def chances(self) -> Floats:
        return np.outer(self._odds(self._move), self._odds(self._stay)[: ACTIVITIES + 1]).ravel()

    def _odds(self, opening: Opening) -> Floats:
        """The chance of gaining each number of spaces in a turn."""
        chances = np.outer(self.scenario.timer.light_odds, opening.deck_odds @ opening.odds)
        odds = np.bincount(_gains(opening)[1:].ravel(), chances.ravel(), self._most + 1)
        return odds[: self._most + 1].astype(float)

    def _draw(self, seed: int, games: range) -> Ints:
        numbers = np.arange(games.start, games.stop)
        move, stay = self._move.draw(seed, numbers), self._stay.draw(seed, numbers + PART)
        moved = _gains(self._move)[move.lights, move.result]
        return np.asarray(moved * (ACTIVITIES + 1) + _gains(self._stay)[stay.lights, stay.result])

    def _beats(self, seed: int, game: int) -> list[Plain]:
        rival, spaces = self.start[1], counted(self._head_start, "space")
        return [
            still(self.start, f"Suppose that {self.name} move {spaces}. Then it is their turn.")
            | {"after": (self._move.place, rival)},
            told(self.scenario, self._move.turn(seed, game, rival)),
            still(self.start, "Now rewind, and suppose that they stay on the Planet."),
            told(self.scenario, self._stay.turn(seed, game + PART, rival)),
        ]

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        size = self._head_start + self._most + 1

        def sides(joint: Floats | Ints) -> Floats:
            table, both = joint.reshape(-1, ACTIVITIES + 1), np.zeros((2, size))
            both[0, self._head_start :], both[1, : ACTIVITIES + 1] = table.sum(1), table.sum(0)
            return both

        seen = sides(pictures.shares(results.counts))
        exact = [None, None] if chances is None else list(sides(chances))
        sentence = pictures.NOTHING_YET
        if found := self.estimate(results.counts):
            sentence = (
                f"Each triangle is a mean, where the bars balance: {number(_mean(seen[0]), 2)} "
                f"spaces after moving and {number(_mean(seen[1]), 2)} after staying."
            ) + self.worded(
                "", f" The 95% interval for the gap is {self.quantity.estimated(found)[1]}."
            )
        names = f"Move: {self._head_start} now, and then a turn", "Stay: 0 now, and then a Rally"
        columns = [*seen, *(side for side in exact if side is not None)]
        return [
            pictures.picture(
                "bars",
                "Two futures, each balanced on its mean",
                sentence,
                ["Spaces", "Move", "Stay", "Move, exact", "Stay, exact"][: len(columns) + 1],
                ([str(x), *(percent(column[x]) for column in columns)] for x in range(size)),
                axis="Spaces past the Planet, after the next turn",
                labels=list(map(str, range(size))),
                panels=[
                    {
                        "name": name,
                        "values": pictures.rounded(side),
                        "exact": pictures.rounded(truth),
                        "mean": _mean(side) if found else None,
                        "first": 0,
                    }
                    for name, side, truth in zip(names, seen, exact, strict=True)
                ],
            ),
            self.running(results, chances is not None),
        ]

    def _derivation(self) -> list[Step]:
        move, stay, now = self._odds(self._move), self._odds(self._stay), self._head_start
        solution = solve(self.scenario, everywhere=True)
        # The rivals drew the Club card, so they play next whichever way it goes.
        ends = (Position((one.place, self.start[1]), 1) for one in (self._move, self._stay))
        wins = [percent(solution.chances(end)[0]) for end in ends]
        mean = self.worded("[Mean]", "E")
        return [
            self.worded(Step(
                "Staying earns a Rally. Add up the spaces from 1,000 Rallies, and share them out.",
                f"[Mean]([stay]) = {self._rallies @ range(ACTIVITIES + 1):,.0f}/1,000 "
                f"{equals(_mean(stay), 2)}",
            ), Step(
                "Staying earns a Rally. To find its mean, multiply each number of spaces by its "
                "probability, and add.",
                f"E([stay]) = {pictures.weighted_sum(stay)} {equals(_mean(stay), 2)}",
            )),
            *self.worded([], [Step(
                f"Those probabilities are not B(3, {number(self._p)}). Each deck has a binomial of "
                "its own, and the table is their average, weighted by how often the timer picks "
                f"the deck. The mean is still 3 × {number(self._p)}, unless a Planet or Central "
                "cuts the move short."
            )]),
            Step(
                f"It is tempting to compare that with the {counted(now, 'space')} for moving. But "
                "a team that moves still gets its next turn.",
                f"{mean}([move]) ≈ {now} + {number(_mean(move), 2)} "
                f"= {number(now + self._turn, 2)}",
            ),
            Step(
                "Compare the two at the same moment, after the next turn.",
                f"{number(now + self._turn, 2)} − {number(_mean(stay), 2)} ≈ "
                f"{number(self.exact, 2)}",
            ),
            Step(
                "Spaces are only a guide, because the aim is to win. With the rivals on "
                f"{describe_place(self.scenario.board, self.start[1])}, solving the whole game "
                f"shows that {self.name} win {wins[0]} of the time after moving, and {wins[1]} "
                "after staying."
            ),
        ]  # fmt: skip

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "I compared a Rally with the move plus a turn",
            "They get a next turn either way, so that is the fair comparison.", [
                Slip("I compared a Rally with the spaces that they can move now", *_NO_TURN),
                Slip("a Rally can be worth three spaces", "Takes the best case for the mean",
                     "It can also be worth none. Weigh each result by its chance."),
                Slip("a sure thing is always better than a risk", "Avoids all risk",
                     "A risk can be worth more on average. It depends on the numbers."),
            ],
        )  # fmt: skip

    @property
    def _rallies(self) -> Floats:
        """How many in 1,000 gain each number of spaces."""
        rallies = np.round(1000 * self._odds(self._stay)[: ACTIVITIES + 1])
        rallies[rallies.argmax()] += 1000 - rallies.sum()  # so that the printed column adds up
        return rallies

    def _work(self) -> list[Part]:
        rallies = self._rallies
        whole, now, turn = self.worded(1000, 1), self._head_start, self._turn
        weights, stay = (rallies * whole / 1000).tolist(), _mean(rallies / 1000)
        head = self.worded(
            ["Spaces", "Rallies", "Spaces × Rallies"], ["x", "P(X = x)", "x × P(X = x)"]
        )
        rows: list[list[Item]] = [[str(x), number(weight), "0"] for x, weight in enumerate(weights)]
        for x, weight in list(enumerate(weights))[1:]:
            how = "Multiply the two numbers in the row."
            slips = [Slip(x + weight, "Adds where it should multiply", how)]
            rows[x][2] = Cell(f"row{x}", f"Row {x}", x * weight, how, slips, chance=False)
        total = Cell("total", "Total", whole * stay, "Add up the last column.", chance=False)
        mean = Cell("stay", "Mean if they stay", stay, self.worded(
            "Share all the spaces gained among the 1,000 Rallies.", "Add up the last column."), [
            Slip(ACTIVITIES / 2, *_UNWEIGHTED),
            Slip(whole * stay / 4, "Divides by the number of rows", self.worded(
                "Divide by the Rallies, not by the rows.", "The weights add up to 1 already.")),
            Slip(int(rallies.argmax()), "Mixes up mean and mode", "That is the most common one."),
        ], chance=False)  # fmt: skip
        move = Cell("move", "Mean if they move", now + turn, "Add the move and the next turn.", [
            Slip(now, *_NO_TURN), Slip(turn, "Forgets the move", "They have moved once already."),
        ], chance=False)  # fmt: skip
        lead = Cell("answer", "Lead from moving", now + turn - stay, "Take staying from moving.", [
            Slip(now - stay, *_NO_TURN),
            Slip(stay - now - turn, "Subtracts the wrong way round", "Start from moving."),
        ], chance=False, within=0.006)  # fmt: skip
        if self.young:
            staying: list[Part] = [
                Table("If they stay: this is how 1,000 of their Rallies go.",
                      [head, *rows, ["All", "1,000", total]]),
                Sum("", ["On average, a Rally gains", mean, "spaces."]),
            ]  # fmt: skip
        else:
            staying = [
                Table("X is the number of spaces gained if they stay. The decks differ, so X is "
                      "not binomial: use this table.", [head, *rows, ["E(X)", "", mean]]),
            ]  # fmt: skip
        return [
            *staying,
            Sum("If they move, how far have they gone after their next turn, on average?",
                [move, "spaces"]),
            Sum("How much further is that than staying?", [lead, "spaces"]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        low, middle, high = sorted(random.sample(range(10), 3))
        a, b = random.randint(1, 5) / 10, random.randint(1, 4) / 10
        mean = low * a + middle * b + high * (1 - a - b)
        now, turn = random.randint(1, 2), random.randint(6, 19) / 10
        p, comma = random.randint(5, 9) / 10, self.worded(",", "")
        return [
            Sum(f"A spinner moves you {counted(low, 'space')}{comma} {self.odds(a)}. It moves you "
                f"{counted(middle, 'space')}{comma} {self.odds(b)}. Otherwise it moves you {high}. "
                + self.worded("What is its mean move?", "Find the expected move."), [
                Cell("mean", "The spinner’s mean", mean, self.worded(
                    "Imagine 10 spins. Add up all their spaces, and share them among the 10.",
                    "Find the missing probability. Multiply each move by its own, and add."), [
                    Slip((low + middle + high) / 3, *_UNWEIGHTED),
                    Slip(low * a + middle * b, "Leaves out an outcome", "Include the third move."),
                    Slip(mean / 3, "Divides by the number of rows", "Do not divide by three."),
                ], chance=False), "spaces"]),
            Sum("Another team can stay for a Rally, and gets each of the three activities right "
                f"{self.odds(p)}. Or it can move {counted(now, 'space')} now, and its next turn "
                f"adds {number(turn)} on average. How many more spaces does it gain by moving, on "
                "average? Go below 0 if staying is better.", [
                Cell("lead", "Lead from moving", now + turn - 3 * p, "Three activities gain three "
                     "times what one does. Take that from the move and the next turn together.", [
                    Slip(now - 3 * p, *_NO_TURN),
                    Slip(now + turn - p, "Uses one activity’s chance", "A Rally has three."),
                    Slip(3 * p - now - turn, "Subtracts the wrong way round", "Start from moving."),
                ], chance=False), "spaces"]),
            Choice("result", "A team makes the choice that is better on average, and it turns out "
                   "badly. Was the choice wrong?", "No: a good choice can be unlucky",
                   "One trial is mostly luck.", [
                Slip("Yes: the result shows it", "Judges a choice by its result", "The two charts "
                     "overlap, so the better choice sometimes loses."),
                Slip("Yes: the average should have happened", "Expects the mean every time",
                     "A mean is for the long run. It may not even be a possible result."),
            ]),
        ]  # fmt: skip


def _gains(opening: Opening) -> Ints:
    """By lights and result."""
    lights = range(MAX_LIGHTS + 1)
    return np.array([[opening.gain(lit, result) for result in range(RESULTS)] for lit in lights])


def _mean(chances: Floats) -> float:
    return float(chances @ np.arange(len(chances)))
