"""One game that runs compiled from each choice to the next. `Game` tells the same game slowly."""

import copy
from collections.abc import Mapping

import numpy as np

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import observation, referee
from cranium.engine.bots.bot import OPTION_LISTS, UNKNOWN_RATES, Bot, Briefing, Seen, View
from cranium.engine.bots.compiling.alone import quickened
from cranium.engine.bots.observation import GROUNDS, NO_CHOICE
from cranium.engine.bots.oracle import Oracle
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.referee import Player
from cranium.engine.chance import CARD_EDGES, STRANGER_ROOM
from cranium.engine.game import Game
from cranium.engine.jit import kernel
from cranium.engine.rules import (
    ALL_CARDS,
    NOBODY,
    OPTIONS,
    RESULTS,
    STAY,
    STAY_CHOICE,
    TURN_LIMIT,
)
from cranium.engine.scenario import Scenario

# The game's state is one array, which is the cheapest thing to hand to a kernel.
KEY, CLOCK, TURNS, TEAM, KIND, PAUSES = range(6)
DRAWER, GROUND, CHARACTER, WAS_WILD, LIGHTS, RESULT, STAYED = range(6, 13)  # as `Seen` has them
PLACES = 13
# The board's rows after those that observations read: where moves end, and the other house rules.
LIMITS, HOUSE = 2, 3
CLUB_EXTRA_TURN, FINALE_NEEDS, FINALE_BONUS_TURN = range(3)
_TURN_ENDED = -2


class Stepper:
    """Seats in `players` choose for themselves. The caller chooses for the rest.

    `chooser` has a choice among the `legal` bits. With none the game is over, and `chooser` is the
    winner, or `NOBODY` at the turn limit.
    """

    def __init__(self, scenario: Scenario, players: Mapping[int, Player] | None = None) -> None:
        self.scenario, teams = scenario, len(scenario.teams)
        ready = {s: referee.started(p, scenario, s) for s, p in (players or {}).items()}
        self._fresh = {seat: quickened(player) for seat, player in ready.items()}
        self._briefings = [Briefing.of(scenario, seat) for seat in range(teams)]
        self.now = np.zeros(PLACES + teams, np.int64)
        board, house = scenario.board, scenario.rules
        others = house.club_extra_turn, house.finale_needs, house.finale_bonus_turn
        self.board = np.array(
            [board.grounds, board.stops, scenario.stops, np.resize(others, board.won + 1)]
        )
        self.rates = scenario.rates.copy()
        self.tally = np.zeros((teams, 3, 4, 2), np.int64)  # successes and attempts
        self._starters, self._drawn = scenario.starters, not scenario.fixed
        self._edges = chance.edges_of(scenario.odds).reshape(-1, CARD_EDGES)
        spin_edges = chance.spin_edges(scenario.timer.wild, scenario.timer.light_odds)
        self._tables = self.now, self.board, spin_edges, self._edges, self.tally
        self._teams = (
            np.array([not team.fixed for team in scenario.teams]),
            scenario.population_table,
            np.array(scenario.cards.club_share),
            scenario.cards.rally_correlation,
            np.empty(STRANGER_ROOM, np.int64),
            np.empty(STRANGER_ROOM),
            self.rates,
            np.zeros((teams, 2, 4, RESULTS)),
            self._edges,
        )
        self.seed = self.number = self.legal = 0
        self.chooser, self.started = NOBODY, False
        self._choices: list[int] = []

    def start(self, seed: int, number: int) -> None:
        """Game `number` of the self-play run with this seed, up to the caller's first choice."""
        self.seed, self.number, self._choices, self.started = seed, number, [], True
        self._players = {
            seat: player if isinstance(player.strategy, Plan) else copy.deepcopy(player)
            for seat, player in self._fresh.items()
        }
        self._learners = [
            (name, bot)
            for name, bot in self._players.values()
            if isinstance(bot, Bot) and bot.learns()
        ]
        key, lot = chance.opening(seed, number, len(self._starters))
        if self._drawn:
            _draw_teams(key, *self._teams)
        _open(self.now, self.tally, key, self._starters[lot], bool(self._learners))
        self.choose(NO_CHOICE)

    def choose(self, option: int) -> None:
        """Make a legal choice, and play on to the caller's next."""
        while True:
            if option != NO_CHOICE:
                self._choices.append(option)
            self.chooser, self.legal = _advance(*self._tables, option)
            if self.chooser == _TURN_ENDED:
                option = NO_CHOICE
                self._show_turn()
            elif self.legal and self.chooser in self._players:
                option = self._ask(*self._players[self.chooser])
            else:
                for name, bot in () if self.legal else self._learners:
                    turns = int(self.now[TURNS])
                    referee.tell(name, self.number, turns, bot.observe_end, self.chooser)
                return

    @property
    def places(self) -> list[int]:
        return list(self.now[PLACES:].tolist())

    def view(self, knows_rates: bool = False) -> View:
        """The present choice, as its chooser sees it."""
        now, me = self.now.tolist(), self.chooser
        kind, places = now[KIND], tuple(now[PLACES:])
        return View(
            kind,
            OPTION_LISTS[self.legal],
            me,
            now[TEAM],
            places,
            self.scenario.board.grounds[places[me]],
            now[LIGHTS],
            luck.fraction(luck.word(now[KEY], luck.choice_clock(now[CLOCK], kind))),
            self.rates[me].copy() if knows_rates else UNKNOWN_RATES,
        ).at(self._briefings[me], now[CHARACTER])

    def to_game(self) -> Game:
        """The game so far with all its events, to save, draw or review."""
        game = Game(self.scenario, self.seed, self.number)
        for option in [*self._choices, NO_CHOICE]:
            while not (game.choices or game.over or game.turns_played >= TURN_LIMIT):
                game.step()
            if option != NO_CHOICE:
                game.choose(OPTIONS[option])
        return game

    def _ask(self, name: str, strategy: Plan | Bot) -> int:
        if isinstance(strategy, Oracle):
            strategy.meet(self.rates)
        view = self.view(isinstance(strategy, Bot) and strategy.knows_rates)
        return referee.ask(name, self.number, int(self.now[TURNS]) + 1, strategy, view)

    def _show_turn(self) -> None:
        team, ground, character, wild, lights, result, stayed = self.now[DRAWER:PLACES].tolist()
        seen = Seen(team, ground, character, bool(wild), lights, result, bool(stayed))
        for name, bot in self._learners:
            referee.tell(name, self.number, int(self.now[TURNS]), bot.observe, seen)


@kernel
def _draw_teams(
    key: int,
    drawn: Ints,
    populations: Floats,
    club_share: Floats,
    correlation: float,
    words: Ints,
    room: Floats,
    rates: Floats,
    odds: Floats,
    edges: Ints,
) -> None:
    for team in range(len(rates)):
        if drawn[team]:
            chance.fill_stranger(key, team, populations, words, room, rates[team])
    chance.fill_card_edges(rates, club_share, correlation, odds, edges)


@kernel
def _open(now: Ints, tally: Ints, key: int, starter: int, pauses: bool) -> None:
    now.fill(0)
    tally.fill(0)
    now[KEY], now[TEAM], now[KIND], now[PAUSES] = key, starter, NO_CHOICE, pauses


@kernel
def _advance(
    now: Ints, board: Ints, spin_edges: Ints, edges: Ints, tally: Ints, option: int
) -> tuple[int, int]:
    """`Stepper.chooser` and `Stepper.legal`; or `_TURN_ENDED`, if the game `PAUSES` for that."""
    places, won = now[PLACES:], board.shape[1] - 1
    extra, bonus = board[HOUSE, CLUB_EXTRA_TURN] != 0, board[HOUSE, FINALE_BONUS_TURN] != 0
    needs = board[HOUSE, FINALE_NEEDS]
    while True:
        team, kind = now[TEAM], now[KIND]
        ground, bits = board[GROUNDS, places[team]], luck.word(now[KEY], now[CLOCK])
        if kind == NO_CHOICE:
            for seat in range(len(places)):
                if places[seat] == won:
                    return seat, 0
            if now[TURNS] == TURN_LIMIT:
                return NOBODY, 0
            option, lights = chance.spin(bits, spin_edges)
            now[DRAWER], now[GROUND], now[WAS_WILD] = team, ground, rules.spun_wild(option, ground)
            now[LIGHTS] = rules.lights_that_count(ground, lights)
            if rules.has_pick(option, ground):
                now[KIND] = rules.pick_kind(ground)
                return team, rules.legal(now[KIND], places[team], won - ALL_CARDS)
        if kind != STAY_CHOICE:
            card = edges[chance.card_row(team, rules.deck_for(ground), option)]
            now[CHARACTER], now[RESULT] = option, chance.card_result(chance.card_luck(bits), card)
            observation.count_card(tally, team, ground, option, now[RESULT])
        result = now[RESULT]
        mover = rules.mover(team, result)
        place = places[mover]
        if kind != STAY_CHOICE and rules.may_stay(result, board[GROUNDS, place]):
            now[KIND] = STAY_CHOICE
            return mover, rules.legal(STAY_CHOICE, place, won - ALL_CARDS)
        now[STAYED] = option == STAY
        if option != STAY:
            places[mover] = rules.place_after(
                place, board[LIMITS, place], ground, now[CHARACTER], now[LIGHTS], result, needs
            )
        again = rules.goes_again(ground, result, extra, bonus)
        now[TEAM] = team if again else rules.next_seat(team, len(places))
        now[CLOCK], now[TURNS], now[KIND] = luck.tick(now[CLOCK], again), now[TURNS] + 1, NO_CHOICE
        if now[PAUSES]:
            return _TURN_ENDED, 0
