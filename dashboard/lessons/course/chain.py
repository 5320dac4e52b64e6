"""The board as a Markov chain."""

import math
from functools import cached_property
from itertools import islice, product
from random import Random

import numpy as np

from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import Games
from cranium.dashboard.lessons.exercises import Cell, Choice, Item, Part, Slip, Sum, Table
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.narration import describe_place
from cranium.engine.drawing.picture import board_svg

PREVIEW = 6  # turns of the flow on show before the reveal
_UNWEIGHTED = "Ignores the weights", "The rows are not equally likely. Weigh each one."


class WhoWins(Lesson):
    key, title, idea = "chain", "Who wins from here?", "Markov chains"
    trial = "game", "games"
    icon = (
        "M2 21a4 4 0 1 0 8 0 4 4 0 1 0-8 0M18 20a6 6 0 1 0 12 0 6 6 0 1 0-12 0"
        "M39 21a3 3 0 1 0 6 0 3 3 0 1 0-6 0M6 13q8-10 15-3M27 10q9-7 15 4"
    )
    variants = tuple({"place": ours, "rival": theirs} for ours in (1, 3, 4) for theirs in (5, 6, 7))
    notes = Notes(
        aim="Students see a game as states joined by chances, follow probability as it flows along "
        "the board, and find a chance of winning as a weighted average of the next states’.",
        needs="Trees, from “Two out of three”, and weighted averages, from “Move or stay?” Markov "
        "chains themselves go beyond the Common Core.",
        plan=[
            (6, "Take predictions. Ask what else they would want to know, and whether it matters."),
            (7, "Watch one game. Then step the flow one turn: it shows every game at once."),
            (10, "Run many games. Why do the two curves add up to 100% in the end?"),
            (14, "Students work out the sum. Reveal, and play the flow. Where does it pile up?"),
            (8, "Do the questions. Challenge: use Settings to find the fairest head start."),
        ],
        misconceptions={
            "The team in front will win.": "It may be more likely to. Run single games until the "
            "other team wins.",
            "A team on a winning streak has momentum.": "In this model only the state matters: the "
            "places, the cards held and whose turn it is.",
            "Just average the next positions.": "They are not equally likely. Weigh each one by "
            "its chance.",
        },
        standards=["7.SP.C.8", "HSS-CP.A.3", "HSS-MD.A.2", "HSS-MD.B.7"],
    )

    def set_up(self) -> None:
        board, names = self.scenario.board, self.scenario.names
        self.start = (
            int(self.slider("place", f"Space of {names[0]}", board.spaces // 6, 0, board.spaces)),
            int(self.slider("rival", f"Space of {names[1]}", board.spaces // 2, 0, board.spaces)),
        )
        self._whole = Games(self.scenario, Position(self.start, 0))
        self._turns = math.ceil(2 * self._whole.turns)
        ours, theirs = (describe_place(board, place) for place in self.start)
        self.question = f"What is the chance that {self.name} win from here?"
        self.givens = [
            f"{self.name} start from {ours}, and it is their turn. {names[1]} start from {theirs}.",
            "The first team to reach Cranium Central and win all four Finale cards is the winner.",
            *(
                f"Averaged over the four decks, {name} get {percent(main.mean(), 0)} of cards and "
                f"{percent(rally.mean(), 0)} of Rally activities right."
                for name, (main, rally, _) in zip(names, self.scenario.rates, strict=True)
            ),
        ]
        self.quantity = Quantity(f"Chance that {self.name} win")
        # A paper tally has no length, and the longest games share the last one.
        lengths: list[str | int] = ["", *range(1, self._turns + 1), f"{self._turns + 1}+"]
        self.outcomes = [
            Outcome(f"{name} won", name == self.name, {"winner": name, "turns": turns})
            for name, turns in product(names, lengths)
        ]

    def chances(self) -> Floats:
        ends = np.array(self._whole.solution.chances(self._whole.start))
        won_by = np.vstack([self._flow[:, :, -1], ends])
        return np.maximum(np.diff(won_by, axis=0, prepend=0), 0).T.ravel()

    @cached_property
    def _flow(self) -> Floats:
        """By turn and team: the chance of each space, then of Central, in games still going; and
        last, of having won."""
        spaces, frames, won = range(self.scenario.board.spaces + 1), [], np.zeros(2)
        for mass, wins in islice(self._whole.solution.flow(self._whole.start), self._turns + 1):
            places, won = [mass.sum(axis=(1, 2)), mass.sum(axis=(0, 2))], won + wins
            frames.append(np.c_[np.add.reduceat(places, spaces, axis=1), won])
        return np.array(frames)

    def _draw(self, seed: int, games: range) -> Ints:
        batch, longest = self._whole.play(seed, games), self._turns + 1
        return batch.winners.astype(np.int64) * (longest + 1) + np.minimum(batch.turns, longest)

    def _beats(self, seed: int, game: int) -> list[Plain]:
        return self._whole.beats(seed, game)

    def _pictures(self, results: Results, chances: Floats | None) -> list[Plain]:
        revealed = chances is not None
        return [
            self._flows[revealed],
            self._race(results, revealed),
            self.running(results, revealed),
        ]

    @cached_property
    def _flows(self) -> list[Plain]:
        """Before the reveal and after it. No trial changes them."""
        return [self._flowing(revealed) for revealed in (False, True)]

    def _flowing(self, revealed: bool) -> Plain:
        board, names, flow = self.scenario.board, self.scenario.names, self._flow
        if not revealed:
            flow = flow[: PREVIEW + 1][~flow[: PREVIEW + 1, :, -1].any(axis=1)]

        def likeliest(side: Floats) -> str:
            space = int(side[:-1].argmax())
            return f"{describe_place(board, space)} ({percent(side[space])})"

        ending = "Reveal the answer to follow it to the end."
        if revealed:
            won = (f"{name} {percent(p)}" for name, p in zip(names, flow[-1, :, -1], strict=True))
            ending = f"After {len(flow) - 1} turns, the chances of having won: {', '.join(won)}."
        return pictures.picture(
            "flow",
            "Probability flowing along the board",
            "Every possible game at once: the bigger a half-circle, the more likely that team is "
            f"there. {ending}",
            ["Turn", *(f"{name}: {what}" for what in ("likeliest", "won") for name in names)],
            (
                [str(turn), *map(likeliest, frame), *map(percent, frame[:, -1])]
                for turn, frame in list(enumerate(flow))[:: len(flow) // 20 + 1]
            ),
            board=board_svg(board),
            names=names,
            frames=[
                {"mass": pictures.rounded(frame, 3), "words": f"After {counted(turn, 'turn')}"}
                for turn, frame in enumerate(flow)
            ],
            step="Turn",
            opening=2,
        )

    def _race(self, results: Results, revealed: bool) -> Plain:
        names, counts = self.scenario.names, results.counts.reshape(2, -1)
        timed = counts * (np.arange(counts.shape[1]) > 0)
        seen = np.cumsum(timed, axis=1)[:, :-1] / max(timed.sum(), 1)
        exact = self._flow[:, :, -1].T if revealed else None
        wins = (f"{name} have won {won:,}" for name, won in zip(names, counts.sum(1), strict=True))
        return pictures.picture(
            "race",
            "The share of games won, turn by turn",
            f"{' and '.join(wins)}." if results.trials else pictures.NOTHING_YET,
            ["By turn", *names],
            (
                [str(turn), *map(percent, seen[:, turn])]
                for turn in range(0, self._turns + 1, self._turns // 10 + 1)
            ),
            names=names,
            curves=pictures.rounded(seen, 4),
            exact=pictures.rounded(exact, 4),
        )

    def _next_states(self) -> list[tuple[Position, float, float]]:
        """Each state that one turn can lead to, its chance, and the chance of winning from it."""
        [(mass, _)] = islice(self._whole.solution.flow(self._whole.start), 1, 2)
        ends = [Position((a, b), team) for a, b, team in np.argwhere(mass).tolist()]
        wins = self._whole.solution.chances
        return [(end, float(mass[(*end.places, end.team)]), wins(end)[0]) for end in ends]

    def _next_turns(self) -> list[tuple[str, float, float]]:
        """The same, gathered by who moves on, and rounded for a student's table."""
        ours, theirs = self.scenario.names
        groups = {f"{ours} move on": (1, 0), "Nobody moves": (0, 0), f"{theirs} move on": (0, 1)}
        states, rows = self._next_states(), []
        for name, moved in groups.items():
            found = [
                rest for end, *rest in states if tuple(np.greater(end.places, self.start)) == moved
            ]
            if found:
                chances, wins = np.array(found).T
                win = float(np.average(wins, weights=chances))
                rows.append((name, round(float(chances.sum()), 3), round(win, 3)))
        return rows

    def _derivation(self) -> list[Step]:
        board, names, states = self.scenario.board, self.scenario.names, self._next_states()

        if self.young:
            rows = [(name, 1000 * p, 1000 * p * win) for name, p, win in self._next_turns()]
            return [
                Step(
                    "All that matters is where the teams are now, and whose turn it is. So imagine "
                    "1,000 games from here, and sort them by what the next turn does.",
                    table=[
                        ["Next turn", "Games", "Won"],
                        *([name, f"{games:.0f}", f"{won:.0f}"] for name, games, won in rows),
                    ],
                ),
                Step(f"Add up the wins: about {1000 * self.exact:.0f} out of 1,000."),
                Step(
                    "Each row’s chance of winning comes from the same sum, one turn later. The "
                    "computer starts at the end of the game, where it is easy, and works back."
                ),
            ]

        def short(place: int) -> str:
            cards = len(board.cards(place))
            return (
                str(place) if place < board.spaces else f"Central + {cards}" if cards else "Central"
            )

        return [
            Step(
                "A state is both teams’ places, their Finale cards and whose turn it is. What "
                "happens next depends on the state alone, which makes the game a Markov chain."
            ),
            Step(
                "List the states that one turn can lead to. (After a Club card, or a perfect "
                "Finale Rally, the same team plays again.)",
                table=[
                    [*names, "Next turn", "Chance", f"{self.name} then win"],
                    *(
                        [*map(short, end.places), names[end.team], number(p, 4), number(win, 4)]
                        for end, p, win in states
                    ),
                ],
            ),
            Step(
                "Multiply the last two columns, and add up the rows.",
                f"P([win]) = ∑ P([next state]) × P([win from it]) {equals(self.exact, 4)}",
            ),
            Step(
                "The last column comes from the same sum, one turn later. Pieces never go back, so "
                "the computer starts at the end, where the chances are 1 and 0, and works "
                "backwards. Turns in which nobody moves make a loop, solved like a waiting time."
            ),
        ]

    def _because(self) -> Choice:
        return Choice(
            "because", "Because…", "both their places and their skill matter",
            "The places and the chances together decide it, and nothing else does.", [
                Slip("the team that is in front now is going to win", "Underrates luck",
                     "It may be more likely to. Run single games until the other team wins."),
                Slip("there are two teams", "Says 50–50 for two outcomes",
                     "Two possibilities need not be equally likely."),
                Slip("the team behind is due some luck", "Gambler’s fallacy",
                     "Luck is never paid back. Each card has the same chance as ever."),
            ],
        )  # fmt: skip

    def _work(self) -> list[Part]:
        whole, turns = self.worded(1000, 1), self._next_turns()
        how = self.worded("Take that share of the row’s games.", "Multiply along the row.")
        won = [self.worded(math.floor(whole * p * win + 0.5), p * win) for _, p, win in turns]

        def row(at: int, name: str, p: float, win: float) -> list[Item]:
            slip = self.worded(
                Slip(whole * win, "Takes the share of the whole", "Use only this row’s games."),
                Slip(p + win, "Adds along a path", "Both must happen, so multiply."),
            )
            near = self.worded(0.5, None)
            cell = Cell(f"row{at}", name, won[at], how, [slip], not self.young, near)
            return [name, number(whole * p), self.worded(percent, number)(win), cell]

        total = sum(won) / whole
        club = "On a Club card, either team can move."
        answer = Cell("answer", "Chance of winning", total, self.worded(
            "Add up the last column, and write it out of 1,000.", "Add up the last column."), [
            Slip(sum(win for *_, win in turns) / len(turns), *_UNWEIGHTED),
            Slip(total / len(turns), "Divides by the number of rows", "Just add the rows."),
        ], within=self.worded(0.0025, None))  # fmt: skip
        return [
            Table(self.worded(
                "Imagine 1,000 games from here. The computer has found what the next turn does, "
                f"and how often {self.name} go on to win. {club} Round to whole games.",
                "The computer has found what the next turn can do, and the probability that "
                f"{self.name} then win. {club} Use the law of total probability.",
            ), [
                self.worded(["Next turn", "Games", f"Share that {self.name} win", "Games won"],
                            ["Next turn, A", "P(A)", "P(win | A)", "P(A and win)"]),
                *(row(at, *turn) for at, turn in enumerate(turns)),
            ]),
            Sum("", [self.worded(f"So the chance that {self.name} win is", "P(win) ="), answer]),
        ]  # fmt: skip

    def _questions(self, random: Random) -> list[Part]:
        p, good, bad = (random.randint(*ends) / 10 for ends in ((2, 9), (5, 9), (1, 4)))
        wins, loses = random.randint(1, 5) / 10, random.randint(1, 4) / 10
        return [
            Sum(f"You get your next card right {self.odds(p)}. If you do, you go on to win "
                f"{self.odds(good)}. If not, you win {self.odds(bad)}. {self.ask('you win')}", [
                Cell("total", "Chance of winning", p * good + (1 - p) * bad, "Draw a tree, or "
                     "imagine 100 games. There are two ways to win.", [
                    Slip((good + bad) / 2, "Ignores the weights", "Right and wrong are not equally "
                         "likely."),
                    Slip(p * good, "Leaves out a path", "You can miss the card and still win."),
                    Slip(good + bad, "Adds conditional chances", "Only one of the two happens."),
                ])]),
            Sum(f"In the last round of a game, you win {self.odds(wins)}, and lose "
                f"{self.odds(loses)}. Otherwise nothing changes, and the round is played again. "
                + self.ask("you win in the end"), [
                Cell("loop", "Chance in the end", wins / (wins + loses), self.worded(
                    "Rounds that change nothing do not matter. Count only the others.",
                    "Call it w. After a round that changes nothing, it is w again: solve for w."), [
                    Slip(wins, "Leaves out a path", "You can win in a later round too."),
                    Slip(1 - loses, "Counts a replay as a win", "A replay can still be lost."),
                ])]),
            Choice("memory", "Two games reach just the same position. In one, a team has got its "
                   f"last {random.randint(4, 7)} cards right. In our model, is it more likely to "
                   "win there?", "No: only the position matters", self.worded(
                       "The cards have no memory.", "That is the Markov property."), [
                Slip("Yes: it is on a roll", "Believes in streaks", "Its streak is already "
                     "counted, in where its piece is."),
                Slip("No, less likely: its luck must run out", "Gambler’s fallacy", "Luck is never "
                     "paid back. The next card has the same chance as ever."),
            ]),
        ]  # fmt: skip
