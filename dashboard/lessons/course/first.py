"""Small effects, sample size, and a test."""

import math
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Games
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Board, Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import Z
from cranium.engine.parts import MAX_NAME

_POWER = NormalDist().inv_cdf(0.8)


class GoingFirst(Lesson):
    key, title, idea = "first", "Does going first help?", "Sample size and a test"
    trial = "game", "games"
    icon = "M3 2q6 10 42 10M3 26q6-10 42-10M3 17l7-7 7 4 9-7h19"
    variants = tuple({"spaces": spaces} for spaces in (7, 8, 9, 16, 17, 18, 19, 20))
    notes = Notes(
        aim="Students test a claim against chance, read a p-value, and find that a small effect "
        "needs a large sample before it shows.",
        needs="Probability as a long-run share (lesson 1); intervals (lesson 6).",
        plan=[
            (5, "Take predictions. Agree now how many games would convince the class."),
            (5, "Watch one game. What, if anything, does its result prove?"),
            (15, "Run 10, 100, 1,000 and 10,000. At each, vote: real or luck? Try other seeds."),
            (12, "Reveal. Compare the games needed with the class’s figure. Lengthen the board."),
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
        ]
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
        games = np.geomspace(1, max(results.trials, 10), 80)
        running["funnel"] = pictures.rounded(np.column_stack([games, Z * 0.5 / np.sqrt(games)]))
        running["sentence"] += (
            " The grey funnel is where even teams would be, about 95% of the time."
        )
        return [running, _test(int(results.counts[0]), results.trials)]

    def _games_needed(self) -> int:
        """For a two-sided test at 5% to find the effect four times in five."""
        p = self.exact
        return math.ceil(((Z / 2 + _POWER * math.sqrt(p * (1 - p))) / (abs(p - 0.5) or 1e-9)) ** 2)

    def _derivation(self) -> list[Step]:
        p, edge = self.exact, abs(self.exact - 0.5)
        return [
            Step(
                "No short formula gives this one. The computer works back from the end of the game "
                "through every position, as lesson 8 shows.",
                f"p = P([first team wins]) {equals(p, 4)}",
            ),
            Step("The effect is its distance from an even chance.", f"d {equals(edge, 4)}"),
            Step(
                "In n even games, luck alone moves the share by up to this much, 95% of the time. "
                "That is the funnel: about 10 points for 100 games, and 1 point for 10,000.",
                "1.96 × 0.5/{√n} ≈ 1/{√n}",
            ),
            Step(
                "The effect shows once the funnel is well inside it. For the test to find it four "
                "times in five, you need about this many games. (0.98 is the funnel’s 1.96 × 0.5, "
                "and 0.84 gives the four in five.)",
                "n = {{(0.98 + 0.84 √(p(1 − p)))}^2}/{d^2} "
                f"≈ {float(f'{self._games_needed():.2g}'):,.0f}",
            ),
        ]

    def _checks(self) -> list[Check]:
        return [
            Check(
                f"The first team wins 54 of 100 games. The p-value is {number(p_value(54, 100), 2)}"
                ". What can you say?",
                ("100 games are too few to tell", "Luck often does this. A small advantage would "
                 "too, so both ideas survive."),
                ("Going first helps: 54 is more than 50", "Even teams land this far from 50 almost "
                 "half of the time."),
                ("Going first makes no difference", "Failing to find an effect does not show that "
                 "there is none. A small one hides in 100 games."),
            ),
            Check(
                "A test gives a p-value of 0.01. What does that mean?",
                ("Even teams would be at least this lopsided 1% of the time", "It supposes no "
                 "advantage, and measures how surprising the data would then be."),
                ("There is a 1% chance that going first does not help", "That turns it round, like "
                 "mixing up the two conditional chances in lesson 5."),
                ("Going first helps by 1%", "A p-value measures surprise, not the effect’s size."),
            ),
            Check(
                "On a longer board the advantage is half as big. How many games do you need now?",
                ("About four times as many", "The funnel narrows with the square root of n."),
                ("About twice as many", "Twice the games narrows the funnel only to about 70%."),
                ("About half as many", "A smaller effect is harder to see, so it takes more."),
            ),
        ]  # fmt: skip


def p_value(wins: int, games: int) -> float:
    """The exact chance that even teams split the games at least this unevenly, either way."""
    from scipy.special import betainc

    fewer = min(wins, games - wins)
    return min(2 * float(betainc(games - fewer, fewer + 1, 0.5)), 1.0)


def _test(wins: int, games: int) -> Plain:
    title, head = "The test: what luck alone would do", ["Games", "First team won", "p-value"]
    if not games:
        return pictures.picture("luck", title, pictures.NOTHING_YET, head, [], sticks=[], seen=None)
    reach = math.ceil(2 * math.sqrt(games))  # four standard deviations
    fewer = range(games // 2, max(games // 2 - reach, 0) - 1, -(reach // 30 + 1))
    splits = sorted({*fewer, *(games - k for k in fewer)})
    ways = np.array([-math.lgamma(k + 1) - math.lgamma(games - k + 1) for k in splits])
    p = p_value(wins, games)
    text = "below 0.0001" if p < 1e-4 else number(p, 4)
    verdict = "too rare to put down to luck" if p < 0.05 else "so luck could easily explain it"
    return pictures.picture(
        "luck",
        title,
        f"The first team won {wins:,} of {counted(games, 'game')}. The chance that even teams "
        f"split them at least so unevenly (the p-value, both tails of the chart) is {text}: "
        f"{verdict}, by the usual 0.05 rule. A fair test fixes the number of games beforehand.",
        head,
        [[f"{games:,}", f"{wins:,}", text]],
        sticks=[
            [k / games, height, abs(2 * k - games) >= abs(2 * wins - games)]
            for k, height in zip(splits, pictures.rounded(np.exp(ways - ways.max())), strict=True)
        ],
        seen=wins / games,
        label=f"{percent(wins / games)} seen",
    )
