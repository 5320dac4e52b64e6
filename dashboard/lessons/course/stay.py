"""Expected value, and a fair comparison of two choices."""

from itertools import product

import numpy as np

from cranium.agents import solve
from cranium.dashboard.lessons import pictures
from cranium.dashboard.lessons.draws import PART, Opening, still
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Check, Notes, Outcome, Plain, Quantity, Step
from cranium.dashboard.turns import told
from cranium.dashboard.words import counted, equals, number, percent
from cranium.engine import Position
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.narration import describe_place
from cranium.engine.rules import ACTIVITIES, MAIN, MAX_LIGHTS, ORDINARY, RALLY, RESULTS, SHOUTED


class MoveOrStay(Lesson):
    key, title, idea = "stay", "Move or stay?", "Expected value"
    trial = "trial", "trials"
    icon = "M3 19h42M24 19l-5 7h10zM9 19v-6M17 19v-12M31 19v-16M39 19v-5"
    variants = ({"lights": 2}, {"team": "Foxes"})  # 3p still beats the lights
    notes = Notes(
        aim="Students work out expected values and use them to choose, taking care to compare both "
        "choices over the same stretch of the game.",
        needs="Weighted averages; the Rally’s distribution (lesson 2).",
        plan=[
            (8, "Take a vote: move or stay? Let someone argue that 3p beats the lights."),
            (5, "Run single trials. Each plays both futures. Ask what the mover does next."),
            (10, "Run many. Find each chart’s balance point, and the gap between them."),
            (14, "Reveal. Then try the rally-specialists scenario, where staying can pay."),
            (8, "Do the questions. Ask why spaces gained is not quite the same as winning."),
        ],
        misconceptions={
            "Stay whenever 3p is more than the lights.": "That gives the team that stays a turn "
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
        self.start, self._lights = (planet, board.grounds.index(ORDINARY)), lights
        self._head_start = min(lights, board.stops[planet] - planet)
        if planet + self._head_start == board.spaces:
            self.refuse("That move goes straight into Cranium Central. Try fewer lights.")
        self._move = Opening(scenario, planet + self._head_start)
        self._stay = Opening(scenario, planet)
        self._p = float(self._stay.deck_odds @ scenario.rates[0, RALLY])
        self._most = max(len(scenario.timer.lights), ACTIVITIES)
        self.question = (
            f"After their next turn, how much further on are {self.name} if they move than if they "
            "stay, on average? Go below 0 if you think that staying is better."
        )
        self.givens = [
            f"{self.name} are on {describe_place(board, planet)} and win a Club card. They can "
            f"move {counted(self._head_start, 'space')} now, or stay for a Rally.",
            f"A Rally moves them one space for each of three activities that they get right. On "
            f"average their chance for each is p {equals(self._p)}.",
            f"A turn from where the move ends gains {number(_mean(self._odds(self._move)), 2)} "
            "spaces on average. We count one turn, which is one card.",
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
                f"spaces after moving and {number(_mean(seen[1]), 2)} after staying. The 95% "
                f"interval for the gap is {self.quantity.estimated(found)[1]}."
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
        return [
            Step(
                "An expected value is each result times its chance, added up. Staying earns a "
                "Rally. (That comes to 3p, unless another Planet or Central cuts the move short.)",
                f"E([stay]) = {pictures.weighted_sum(stay)} {equals(_mean(stay), 2)}",
            ),
            Step(
                f"It is tempting to compare that with the {counted(now, 'space')} for moving. But "
                "a team that moves still gets its next turn, which is worth:",
                f"E([turn]) = {pictures.weighted_sum(move)} {equals(_mean(move), 2)}",
            ),
            Step(
                "Compare the two at the same moment, after the next turn.",
                f"E([move]) − E([stay]) = {now} + {number(_mean(move))} − {number(_mean(stay))} "
                f"{equals(self.exact, 2)}",
            ),
            Step(
                "Spaces are only a guide, because the aim is to win. With the rivals on "
                f"{describe_place(self.scenario.board, self.start[1])}, solving the whole game "
                f"shows that {self.name} win {wins[0]} of the time after moving, and {wins[1]} "
                "after staying."
            ),
        ]

    def _checks(self) -> list[Check]:
        turn, now = _mean(self._odds(self._move)), self._head_start
        rally = number(3 * self._p, 2)
        return [
            Check(
                f"Sam says: “Just compare the {counted(self._lights, 'light')} with "
                f"3p = {rally}, and take the bigger.” What has Sam missed?",
                ("A team that moves gets its next turn too", "Sam counts a turn for staying, but "
                 "none for moving. That makes staying look too good."),
                ("Nothing: that is a fair test", "The Rally uses up the team’s next turn. What "
                 "does the team that moved do with that turn?"),
                ("A Rally might score 0", "True, but the expected value already allows for that."),
            ),
            Check(
                f"If {self.name} move, how far past the Planet are they after their next turn, on "
                "average?",
                (number(now + turn, 2), "The move now, plus the expected value of the next turn."),
                (number(now), "That is only the move. They still get their next turn."),
                (number(turn, 2), "That is only the next turn. Add the move that came first."),
                (number(now + self._most), "That is the best that could happen, not the average."),
            ),
            Check(
                "A team makes the choice with the higher expected value, and it turns out badly. "
                "Was the choice wrong?",
                ("No: it was still the better one on average", "Judge a choice by what you knew "
                 "when you made it. One trial is mostly luck."),
                ("Yes: the result shows it", "The two charts overlap, so the better choice "
                 "sometimes loses."),
                ("Yes: the expected value should have happened", "An expected value is a long-run "
                 "average. It may not even be a possible result."),
            ),
        ]  # fmt: skip


def _gains(opening: Opening) -> Ints:
    """By lights and result."""
    lights = range(MAX_LIGHTS + 1)
    return np.array([[opening.gain(lit, result) for result in range(RESULTS)] for lit in lights])


def _mean(chances: Floats) -> float:
    return float(chances @ np.arange(len(chances)))
