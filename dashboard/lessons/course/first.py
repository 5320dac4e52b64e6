"""Small effects, sample size, and a test."""

import math
from dataclasses import replace
from random import Random
from statistics import NormalDist

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Games
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Board, Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.parts import MAX_NAME

_Z, _POWER = NormalDist().inv_cdf(0.95), NormalDist().inv_cdf(0.8)
_TAIL = "Leaves out the tail", "Results that are even more extreme count too."
_PROVED = "Takes no evidence for no effect", "A small advantage could easily hide in so few games."


class GoingFirst(Lesson):
    key, title, idea = "first", "Does going first help?", "Testing a hypothesis"
    trial = "game", "games"
    icon = "M3 2q6 10 42 10M3 26q6-10 42-10M3 17l7-7 7 4 9-7h19"
    variants = tuple({"spaces": spaces} for spaces in (7, 8, 9, 16, 17, 18, 19, 20))
    notes = Notes(
        aim="Students test a claim against chance, and find that a small effect needs a large "
        "sample. At 16 and up they state hypotheses, and carry out a one-tailed binomial test.",
        needs="Probability as a long-run share. At 16 and up, binomial probabilities.",
        plan=[
            (5, "Take predictions. Agree now how many games would convince the class."),
            (5, "Watch one game. What, if anything, does its result prove?"),
            (15, "Run 10, 100, 1,000 and 10,000. At each, vote: real or luck? Try other seeds."),
            (12, "Students do the small test by hand. Reveal: how many games did it really need?"),
            (8, "Do the questions. Discuss why stopping when the test first passes is cheating."),
        ],
        misconceptions={
            "Not significant means no effect.": "The effect is real, yet on a full board 100 games "
            "usually miss it. Too little evidence is not evidence of nothing.",
            "The p-value is the chance that it is all luck.": "It is worked out by supposing that "
            "it is all luck, and asking how unusual the result would be.",
            "Significant means large.": "After a million games the p-value is tiny, and the "
            "advantage is as small as ever.",
        },
        standards=["HSS-IC.A.1", "HSS-IC.A.2", "HSS-IC.B.4"],
    )

    def set_up(self) -> None:
        board, team = self.scenario.board, self.scenario.teams[0]
        most = max(60, board.spaces)
        spaces = int(self.slider("spaces", "Spaces on the board", board.spaces, 2, most))
        self.scenario = replace(
            self.scenario,
            board=Board(spaces, [planet for planet in board.planets if planet < spaces]),
            teams=[team, replace(team, name=f"Twin {team.name}"[:MAX_NAME])],
        )
        self._whole = Games(self.scenario, Position(self.start, 0))
        self.question = "What share of games does the team that goes first win?"
        self.givens = [
            f"{self.name} play their twins, who are exactly as good at everything, on a board of "
            f"{spaces} spaces. {self.name} always go first.",
            "If going first made no difference, each team would win 50% of games in the long run.",
            *self.worded([], [
                "Games are independent, and p is the probability that the first team wins one. We "
                "test the null hypothesis, H₀: p = 0.5, against the alternative hypothesis that "
                "going first helps, H₁: p > 0.5."
            ]),
        ]  # fmt: skip
        self.quantity = Quantity("Chance that the first team wins")
        self.outcomes = [
            Outcome("First team won", 1, {"first_team_won": 1}),
            Outcome("Second team won", 0, {"first_team_won": 0}),
        ]

    def chances(self) -> Floats:
        return np.array(self._whole.solution.chances(self._whole.start))

    def _draw(self, seed: int, games: range) -> Ints:
        return self._whole.play(seed, games).winners

    def _beats(self, seed: int, game: int) -> list[Plain]:
        return self._whole.beats(seed, game)

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        running = self.running(results, chances is not None, "Real, or just luck?")
        if not self.young:
            games = np.geomspace(1, max(results.trials, 10), 80)
            edge = 0.5 + _Z * 0.5 / np.sqrt(games)
            running["funnel"] = pictures.rounded(np.column_stack([games, 0 * games, edge]))
            running["sentence"] += (
                " If H₀ were true, the share would be in the grey about 95% of the time. Above the "
                "grey is the critical region."
            )
        return [running, _test(int(results.counts[0]), results.trials, self.young)]

    def _games_needed(self) -> int:
        """For the test at 5% to find the effect four times in five."""
        p = self.exact
        return math.ceil(((_Z / 2 + _POWER * math.sqrt(p * (1 - p))) / (p - 0.5)) ** 2)

    def _derivation(self) -> list[Step]:
        p = self.exact
        exact = Step(
            "No short sum gives this one. The computer works back from the end of the game through "
            "every position, as “Who wins from here?” shows.",
            f"{self.worded('', 'p = ')}P([first team wins]) {equals(p, 4)}",
        )
        if p < 0.5001:
            return [exact, Step("So with these teams, going first is no help worth finding.")]
        needed = f"{float(f'{self._games_needed():.2g}'):,.0f}"
        if self.young:
            return [
                exact,
                Step(f"So in 100 games the first team wins about {100 * p:.0f}, and not 50."),
                Step(
                    "Luck alone often gives anything from 40 to 60 wins in 100 games. To be fairly "
                    f"sure of noticing this advantage, you need about {needed} games."
                ),
            ]
        return [
            exact,
            Step("So H₀ is false. The effect is:", f"d = p − 0.5 {equals(p - 0.5, 4)}"),
            Step(
                "Under H₀ the share in n games is roughly normal, with mean 0.5 and standard "
                "deviation 0.5 ÷ √n. A one-tailed test at the 5% level rejects H₀ above this, the "
                "edge of the grey:",
                "0.5 + 1.645 × 0.5/{√n}",
            ),
            Step(
                "To reject H₀ four times in five, that edge must be 0.84 standard deviations below "
                "p. That takes about this many games:",
                f"n = {{{{(1.645 × 0.5 + 0.84 √(p(1 − p)))}}^2}}/{{d^2}} ≈ {needed}",
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "going first is a head start, but only a small one",
            "One turn is a small part of a game, so the advantage is real but small.", [
                Slip("the teams are equally good, so the game must be fair", "Overlooks the order",
                     "They are equal in skill, but in a close race one of them arrives first."),
                Slip("whoever starts ahead stays ahead", "Underrates luck",
                     "One missed card can lose that lead. Watch a few games."),
                Slip("each game is luck, so the share will never settle",
                     "Thinks chance has no pattern", "The share in many games settles down."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        return _four_games() if self.young else _ten_games()

    def _questions(self, random: Random) -> list[Part]:
        games, lead = random.randrange(60, 400, 20), random.randint(2, 4)
        n = random.randint(*self.worded((2, 6), (6, 14)))
        doubt = Choice(
            "doubt", f"The first team wins {games // 2 + lead} of {games} games. "
            + self.worded("Luck alone often does that.", "The p-value is "
                          f"{number(p_value(games // 2 + lead, games), 2)}.")
            + self.worded(" What can you say?", " What do you conclude, at the 5% level?"),
            self.worded("That is too little evidence to tell",
                        "There is not enough evidence that going first helps"),
            "Luck often does this. A small advantage would too, so both ideas survive.", [
                Slip("Going first helps: it won more than half", "Takes a sample for the truth",
                     "Even in a fair game, one team usually wins a few more."),
                Slip(self.worded("Going first makes no difference", "There is evidence that going "
                                 "first makes no difference"), *_PROVED),
            ],
        )  # fmt: skip
        if self.young:
            return [
                Sum(f"In a fair game, what is the chance that the first team wins {n} games in a "
                    "row?", [
                    Cell("row", "Wins them all", 0.5**n, "Each game doubles the number of ways "
                         "that they can go. Just one way is all wins.", [
                        Slip(0.5, "Stops after one branch", "That is for one game."),
                        Slip(1 / (n + 1), "Treats outcomes as equally likely", "List the ways, "
                             "not the scores. Middle scores have more ways."),
                    ])]),
                Sum(f"In another game the first team wins {50 + 5 * lead}% of the time. In {games} "
                    "games, about how many more wins is that than in a fair game?", [
                    Cell("extra", "Extra wins", games * lead / 20, "Find its wins, and take away "
                         "half of the games.", [
                        Slip(games * (10 + lead) / 20, "Stops short", "Those are all its wins."),
                        Slip(5 * lead, "Gives a percentage for a count", "Take that % of them."),
                    ], chance=False), "wins"]),
                doubt,
            ]  # fmt: skip
        wins = n - random.randint(1, 2)
        return [
            Sum(f"In another game the first team wins {wins} of {n}. Find the p-value for a test "
                "of H₀: p = 0.5 against H₁: p > 0.5.", [_p_value_cell(wins, n)]),
            doubt,
            Choice("meaning", f"A test gives a p-value of 0.0{lead}. What does that mean?",
                   f"If H₀ were true, a result at least this extreme would have a {lead}% chance",
                   "It supposes no advantage, and measures how surprising the data would be.", [
                Slip(f"There is a {lead}% chance that H₀ is true", "Reverses the condition",
                     "A p-value is worked out by supposing that H₀ is true."),
                Slip(f"Going first helps by {lead}%", "Takes a p-value for the effect",
                     "A p-value measures surprise, not size."),
            ]),
        ]  # fmt: skip


def p_value(wins: int, games: int) -> float:
    """The exact chance of at least this many wins, if going first made no difference."""
    from scipy.special import betainc

    return float(betainc(wins, games - wins + 1, 0.5)) if wins else 1.0


def _p_value_cell(wins: int, games: int) -> Cell:
    def tail(least: int) -> float:
        return float(sum(math.comb(games, k) for k in range(least, games + 1)) / 2**games)

    return Cell("p_value", "The p-value", tail(wins), f"Add P(X = x) from {wins} up to {games}.", [
        Slip(tail(wins) - tail(wins + 1), *_TAIL),
        Slip(tail(wins + 1), "Leaves out the result seen", f"Include {wins} itself."),
        Slip(2 * tail(wins), "Uses two tails", "H₁ looks only one way."),
        Slip(1 - tail(wins), "Uses the wrong tail", "H₁ says more wins, so use the upper tail."),
    ])  # fmt: skip


def _four_games() -> list[Part]:
    pairs = "WW", "WL", "LW", "LL"

    def wins(first: str, last: str) -> Item:
        won, how = (first + last).count("W"), "Count the Ws for its row and for its column."
        cell = Cell((first + last).lower(), f"{first} then {last}", won, how, chance=False)
        return str(won) if "WW" in (first, last) else cell

    ways = Cell("ways", "Ways to win 3 or more", 5, "Count the boxes that hold a 3 or a 4.", [
        Slip(4, *_TAIL), Slip(2, "Counts scores, not ways", "Count every box, not every number."),
    ], chance=False)  # fmt: skip
    chance = Cell("luck", "Chance by luck", 5 / 16, "Write those ways out of all the ways.", [
        Slip(3 / 4, "Takes the result for its chance", "That is the share that Sam saw."),
        Slip(2 / 5, "Treats outcomes as equally likely", "Some scores have more ways than others."),
        Slip(4 / 16, *_TAIL),
    ])  # fmt: skip
    return [
        Table("Sam’s team went first in 4 games and won 3. Could that be luck? In a fair game, "
              "these 16 ways are equally likely. W is a win, and L a loss. A row is the first two "
              "games, and a column the last two. Write the number of wins in each box.", [
            ["Games", *pairs],
            *([first, *(wins(first, last) for last in pairs)] for first in pairs),
        ]),
        Sum("How many ways give 3 wins or more?", [ways, "out of 16, so the chance is", chance]),
        Choice("conclusion", "So what do Sam’s games show?", "Very little: luck often does that",
               "It takes many more games to tell.", [
            Slip("Going first helps: 3 out of 4 is over half", "Takes a sample for the truth",
                 "How often would a fair game do as well?"),
            Slip("Going first makes no difference", *_PROVED),
        ]),
    ]  # fmt: skip


def _ten_games() -> list[Part]:
    def exactly(k: int) -> Cell:
        how = f"Multiply 0.5¹⁰ by the number of ways to choose {k} games from 10."
        one = Slip(0.5**10, "Counts one order only", "The losses can come anywhere.")
        even = Slip(1 / 11, "Treats outcomes as equally likely", "Middle scores have more ways.")
        slips = [even] if k == 10 else [one, even]
        return Cell(f"is{k}", f"P(X = {k})", math.comb(10, k) / 2**10, how, slips)

    return [
        Choice("model", "Sam’s team went first in 10 games and won 8. X is its number of wins. "
               "Under H₀, what is the distribution of X?", "B(10, 0.5)",
               "A test starts by supposing that the null hypothesis is true.", [
            Slip("B(10, 0.8)", "Puts the data in the hypothesis", "0.8 is what Sam saw. What does "
                 "H₀ say?"),
            Slip("B(8, 0.5)", "Mixes up n and x", "n is the number of games played."),
        ]),
        Table("Find the probability of Sam’s result, and of each that is more extreme.",
              [["x", "8", "9", "10"], ["P(X = x)", *map(exactly, (8, 9, 10))]]),
        Sum("Find the p-value.", ["P(X ≥ 8) =", _p_value_cell(8, 10)]),
        Choice("conclusion", "What do you conclude, at the 5% significance level?",
               "Do not reject H₀: there is not enough evidence that going first helps",
               "The p-value, 0.0547, is more than 0.05.", [
            Slip("Reject H₀: there is evidence that going first helps", "Compares the wrong way",
                 "Reject H₀ only if the p-value is below the significance level."),
            Slip("Do not reject H₀: this test has shown that going first makes no difference",
                 *_PROVED),
        ]),
    ]  # fmt: skip


def _test(wins: int, games: int, young: bool) -> Plain:
    title = "What luck alone would do" if young else "The test: what H₀ predicts"
    head = ["Games", "First team won", "Chance by luck" if young else "p-value"]
    if not games:
        return pictures.picture("luck", title, pictures.NOTHING_YET, head, [], sticks=[], seen=None)
    reach = math.ceil(2 * math.sqrt(games))  # four standard deviations
    fewer = range(games // 2, max(games // 2 - reach, 0) - 1, -(reach // 30 + 1))
    splits = sorted({*fewer, *(games - k for k in fewer)})
    ways = np.array([-math.lgamma(k + 1) - math.lgamma(games - k + 1) for k in splits])
    p = p_value(wins, games)
    if young:
        text = "less than 1 out of 100" if p < 0.01 else f"about {100 * p:.0f} out of 100"
        verdict = "That is hard to put down to luck." if p < 0.05 else "So it could be luck."
        sentence = f"In a fair game, the chance of that many wins or more is {text}. {verdict}"
    else:
        text = "below 0.0001" if p < 1e-4 else number(p, 4)
        sentence = (
            f"Under H₀, the probability of at least that many (the p-value) is {text}. At the 5% "
            f"level we {'' if p < 0.05 else 'do not '}reject H₀: there is "
            f"{'' if p < 0.05 else 'not enough '}evidence that going first helps. A fair test "
            "fixes the number of games beforehand."
        )
    return pictures.picture(
        "luck",
        title,
        f"The first team won {wins:,} out of {counted(games, 'game')}. {sentence}",
        head,
        [[f"{games:,}", f"{wins:,}", text]],
        sticks=[
            [k / games, height, k >= wins]
            for k, height in zip(splits, pictures.rounded(np.exp(ways - ways.max())), strict=True)
        ],
        seen=wins / games,
        label=f"{percent(wins / games)} seen",
    )
