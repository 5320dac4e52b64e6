"""What can be designed, and the games that test a design.

In a plain race the fastest team beats all others. What stops that in `BestTeam` is the Club cards:
a deck at 100% always shouts first, so a rival's stars in that deck are partly wasted, and what is
best depends on who you meet. Its board, budget and chances came from a search for the game in
which even the safest design loses by the most. Change any, and run `test_contest.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from statistics import fmean
from typing import ClassVar, NamedTuple

import numpy as np

from cranium.engine import Board, Cards, Character, CraniumError, Game, Position, Scenario, checks
from cranium.engine.bots import plan
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.referee import Player, Referee
from cranium.engine.parts import Population, Team, Timer
from cranium.engine.rules import ORDINARY
from cranium.engine.solver.solving import Policy, backward_pass

Design = tuple[int, ...]  # the stars of each skill, and then the option of each menu
Fixture = tuple[Design, ...]  # the designs that make one game
Chances = tuple[float, float]  # the first seat's, if it starts and if the other does

_TIMER, _POPULATION = Timer(), Population()  # the usual ones, made once for a class's many games


class Skill(NamedTuple):
    key: str
    label: str
    percents: Sequence[int]  # by stars


class Menu(NamedTuple):
    key: str
    label: str
    options: Sequence[str]
    short: Sequence[str]  # the same, for a row of the table
    hint: str = ""


class Setup(NamedTuple):
    scenario: Scenario
    plans: Sequence[Plan]
    places: tuple[int, int] = (0, 0)

    def chances(self) -> Chances:
        solved = backward_pass(self.scenario, [Policy("", one) for one in self.plans], threads=1)
        starting, following = solved.values[solved.rows(self.places), :, 0].tolist()
        return starting, following

    def overall(self, chances: Chances) -> float:
        return fmean(chances[seat] for seat in self.scenario.starters)

    def play(self, seed: int, number: int) -> Game:
        """Where either team may start, they take it in turns from one game to the next."""
        starters = self.scenario.starters
        start = Position(self.places, starters[number % len(starters)])
        players = [Player("", one) for one in self.plans]
        return Referee(self.scenario, players).play(Game(self.scenario, seed, number, start))


class Challenge(ABC):
    title: ClassVar[str]
    idea: ClassVar[str]
    icon: ClassVar[str]
    question: ClassVar[str]
    menus: ClassVar[Sequence[Menu]]
    boards: ClassVar[Sequence[Sequence[Board]]]  # by the first two menus' options, if they vary
    skills: ClassVar[Sequence[Skill]] = ()
    budget: ClassVar[int] = 0  # of stars
    givens: Sequence[str]

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @property
    def dials(self) -> dict[str, Sequence[int | str]]:
        """By key, what each number of a design can stand for."""
        return {s.key: s.percents for s in self.skills} | {m.key: m.options for m in self.menus}

    def checked(self, given: Mapping[str, int]) -> Design:
        dials = self.dials
        checks.table("design", given, dials, error=CraniumError)
        if missing := [key for key in dials if key not in given]:
            raise CraniumError(f"the design lacks {' and '.join(missing)}")
        design = tuple(
            checks.whole(key, given[key], 0, len(options) - 1, CraniumError)
            for key, options in dials.items()
        )
        if (spent := sum(design[: len(self.skills)])) != self.budget:
            raise CraniumError(f"a design spends {self.budget} stars, and this one spends {spent}")
        return design

    def at_random(self, random: Random) -> Design:
        stars = [at for at, skill in enumerate(self.skills) for _ in skill.percents[1:]]
        spent = random.sample(stars, self.budget)
        options = (random.randrange(len(menu.options)) for menu in self.menus)
        return *map(spent.count, range(len(self.skills))), *options

    def chances(self, fixture: Fixture) -> Chances:
        return self.set_up(fixture).chances()

    @abstractmethod
    def fixtures(self, designs: Sequence[Design]) -> Iterator[Fixture]:
        """Every game that the table of these designs needs."""

    @abstractmethod
    def set_up(self, fixture: Fixture, names: Sequence[str] = ("A", "B")) -> Setup: ...


class BestTeam(Challenge):
    title, idea = "Design and compete", "Build a team to play the class"
    icon = "M17 3h14v7a7 7 0 0 1-14 0zM17 6h-5q0 7 6 7M31 6h5q0 7-6 7M24 17v7M18 25h12"
    question = "Can you build the team that does best against the whole class?"
    board, cards, budget = Board(20, [6, 13]), Cards(0.5), 10
    boards = ((board,),)
    skills = (
        *(Skill(deck.key, deck.label, (20, 40, 60, 80, 100)) for deck in Character),
        Skill("rally", "Rallies", (50, 60, 70, 80, 90)),
    )
    menus = (
        Menu(
            "wild",
            "On a wild, pick…",
            ["My strongest deck", "The deck where I lead by most", "My rival’s weakest deck"],
            ["Strongest", "Biggest lead", "Rival’s weakest"],
            "1 spin in 5 is a wild.",
        ),
        Menu(
            "stay",
            "If I win a Club card while I’m on a Planet…",
            ["Always move", "Stay if it is only 1 light", "Always stay"],
            ["Moves", "Stays on 1", "Stays"],
            "If you stay, your next turn is a Rally.",
        ),
    )
    givens = (
        f"Spend {budget} stars. A deck’s stars set your chance on its cards. Rally stars set your "
        "chance on each Rally activity, on Planets and in Central.",
        "Half of all cards are Club cards. The team that is stronger in that deck usually shouts "
        "first. At 100% it always does, unless both are at 100%.",
        "You play everyone, going first and going second. Your score is your average chance of "
        "winning.",
    )

    def fixtures(self, designs: Sequence[Design]) -> Iterator[Fixture]:
        return combinations(sorted(designs), 2)

    def set_up(self, fixture: Fixture, names: Sequence[str] = ("A", "B")) -> Setup:
        return _set_up(_sides(fixture), names)

    def chances(self, fixture: Fixture) -> Chances:
        """Decks differ only in name, and so do seats. Games that are alike are solved once."""
        sides = _sides(fixture)
        given, swapped = _sorted_decks(*sides), _sorted_decks(*sides[::-1])
        starting, following = _chances(min(given, swapped))
        return (starting, following) if given <= swapped else (1 - following, 1 - starting)


class _Side(NamedTuple):
    """A design, as it plays against one rival."""

    decks: Design
    rally: int
    wild: int  # the deck that it picks
    stays: int  # for up to this many lights


def _sides(fixture: Fixture) -> list[_Side]:
    return [
        _Side(own[:4], own[4], wild_deck(own, rival), (0, 1, 3)[own[-1]])
        for own, rival in (fixture, fixture[::-1])
    ]


def _sorted_decks(*sides: _Side) -> tuple[_Side, ...]:
    stars = list(zip(*(side.decks for side in sides), strict=True))
    order = sorted(stars)
    return tuple(
        _Side(decks, side.rally, order.index(stars[side.wild]), side.stays)
        for side, decks in zip(sides, zip(*order, strict=True), strict=True)
    )


def _set_up(sides: Sequence[_Side], names: Sequence[str] = ("A", "B")) -> Setup:
    board = BestTeam.board
    teams = [_team(name, (*it.decks, it.rally)) for name, it in zip(names, sides, strict=True)]
    plans = [_plan(board, seat, side.wild, side.stays) for seat, side in enumerate(sides)]
    return Setup(Scenario(teams, board, _TIMER, BestTeam.cards, _POPULATION), plans)


@lru_cache(20_000)  # both rounds of the largest class
def _chances(sides: tuple[_Side, ...]) -> Chances:
    return _set_up(sides).chances()


def wild_deck(own: Design, rival: Design) -> int:
    """Of decks that the rule finds equal: the team's strongest, the rival's weakest, the first."""

    def merit(deck: int) -> tuple[int, int, int]:
        mine, theirs = own[deck], rival[deck]
        return (mine, mine - theirs, -theirs)[own[-2]], mine, -theirs

    return max(range(len(Character)), key=merit)


class FairGame(Challenge):
    title, idea = "Make this game fair", "Change it until it is 50–50"
    icon = "M24 3v22M17 25h14M9 7h30M9 7l-5 10h10zM39 7l-5 10h10z"
    question = "The Hares usually beat the Tortoises. Can you make the game fair?"
    names = "Hares", "Tortoises"
    lengths, club_shares = (30, 24, 18, 12), (0, 0.25, 0.5)
    boards = tuple(
        [Board(n, []), *(Board(n, list(range(gap, n, gap))) for gap in (6, 3, 2))] for n in lengths
    )
    menus = (
        Menu(
            "spaces",
            "The length of the board",
            [f"{length} spaces" for length in lengths],
            [f"{length} spaces" for length in lengths],
        ),
        Menu(
            "planets",
            "Planets",
            ["None", "Every 6 spaces", "Every 3 spaces", "Every 2 spaces"],
            ["No Planets", "Planet every 6", "Planet every 3", "Planet every 2"],
            "On a Planet, a team plays a Rally instead of a card.",
        ),
        Menu(
            "club",
            "Club cards",
            ["None", "1 card in 4", "1 card in 2"],
            ["No Club", "Club 1 in 4", "Club 1 in 2"],
            "Both teams try a Club card, and the quicker moves.",
        ),
        Menu(
            "head_start",
            "A head start for the Tortoises",
            ["None", "1 space", "2 spaces", "3 spaces", "4 spaces", "5 spaces"],
            ["No head start", *(f"{spaces} ahead" for spaces in range(1, 6))],
        ),
        Menu(
            "first",
            "Who goes first",
            ["Hares", "Tortoises", "Toss a coin"],
            ["Hares first", "Tortoises first", "Coin toss"],
        ),
    )
    # Percentages for cards, Rallies and Club cards. Each room draws one pair.
    variants = tuple(
        ((cards, rally, club), (cards - 30, rally + 10, club - 20))
        for cards in (80, 90)
        for rally in (50, 60)
        for club in (60, 70)
    )

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.percents = self.variants[seed % len(self.variants)]
        self.givens = [
            f"The {name} get {cards}% of cards right, {rally}% of Rally activities and {club}% of "
            "Club cards."
            for name, (cards, rally, club) in zip(self.names, self.percents, strict=True)
        ] + ["Change the game, not the teams. The design nearest to a 50% chance for each wins."]

    def fixtures(self, designs: Sequence[Design]) -> Iterator[Fixture]:
        return ((design,) for design in designs)

    def set_up(self, fixture: Fixture, names: Sequence[str] = ()) -> Setup:
        [(length, gap, club, head_start, first)] = fixture
        teams = [
            Team(name, cards / 100, rally / 100, shouts / 100)
            for name, (cards, rally, shouts) in zip(self.names, self.percents, strict=True)
        ]
        board, cards = self.boards[length][gap], Cards(self.club_shares[club])
        scenario = Scenario(teams, board, cards=cards, first=(*self.names, None)[first])
        return Setup(scenario, [_plan(board, seat, 0, stays=0) for seat in (0, 1)], (0, head_start))


CHALLENGES: dict[str, type[Challenge]] = {"compete": BestTeam, "fair": FairGame}


@lru_cache(1024)
def _team(name: str, spent: Design) -> Team:
    skills = zip(BestTeam.skills, spent, strict=True)
    *decks, rally = (skill.percents[stars] / 100 for skill, stars in skills)
    return Team(name, decks, rally, decks)


@cache
def _plan(board: Board, seat: int, wild: int, stays: int) -> Plan:
    """It stays on a Planet for up to `stays` lights. In a Rally, all its decks are alike."""
    picks = Plan.of_favourites(board, lambda ground, left: wild if ground == ORDINARY else left[0])
    bits = sum(plan.stay_bit(seat, 1 - seat, lights) for lights in range(1, stays + 1))
    return Plan(picks.words | np.uint32(bits))
