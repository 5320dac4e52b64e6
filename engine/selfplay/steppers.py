"""Many games in the kernel's lanes, which each wait whenever one seat, the caller's, has a choice.

The passes cannot skip a lane. So a waiting game is *parked*: the position at which its turn began
is put aside, and its lane goes through the motions. The turn is then played again with the choice.
Its luck is the same, and no bot hears anything twice.
"""

from typing import Any

import numpy as np

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import observation
from cranium.engine.bots.observation import NO_CHOICE, Vector
from cranium.engine.bots.referee import failure
from cranium.engine.errors import BotError
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, NOBODY, STAY, STAY_CHOICE, TURN_LIMIT
from cranium.engine.selfplay import hooks, passes
from cranium.engine.selfplay.lanes import (
    DRAWN,
    FINE,
    LANES,
    MOVED,
    SEATED,
    SPUN,
    Lanes,
    address_of,
    at,
)
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.stepper import Stepper

WAIT, BEGIN = -1, -2  # in place of an option

Games = Any  # an array of the records below

GAME = np.dtype(
    [
        *((field, "i8") for field in ("seed", "number", "key", "first_key", "turns")),
        *((field, "i8") for field in ("kind", "legal", "winner", "team", "lights", "character")),
        *((field, "u1", MAX_TEAMS) for field in ("places", "standings")),
        ("tally", "i4", (MAX_TEAMS, 3, 4, 2)),
    ],
    align=True,
)


class Steppers(Runner):
    """Each of `games` has a choice among its `legal` bits. With none it is over, with a `winner`.

    The run's player in the caller's `seat` is overruled, and its seed is not used.
    """

    def __init__(self, run: Run, seat: int, count: int) -> None:
        super().__init__(run)
        self.seat, self.games = seat, np.zeros(count, GAME)
        self._board, self._parts = Stepper(run.scenario).board, []
        for first in range(0, count, LANES):
            space = self._new_workspace()
            space.lanes.ahead = 1  # each game has a seed of its own
            for stage in SPUN, DRAWN:
                hooks.add(space.lanes, stage, hooks.compiled(hooks.find_choosers).address)
            part = slice(first, first + LANES)
            self._parts.append((space, address_of(space.lanes), self.games[part], part))

    def advance(self, options: Ints) -> None:
        """Give each game a legal option, `WAIT`, or `BEGIN` for that of its `seed` and `number`."""
        for space, address, games, part in self._parts:
            lane, seat = _advance(address, games, self.seat, options[part])
            if lane != FINE:
                lanes = space.lanes
                problem = BotError("compiled code cannot say why; play one game at a time to see")
                cause = space.interpreted[seat].problem if seat in space.interpreted else problem
                number, turn = int(lanes.game[lane]), int(lanes.now - lanes.began[lane]) + 1
                raise failure(self.run.players[seat].name, number, turn, cause) from cause

    def observe(self, size: int) -> Vector:
        """The caller's observation of each game."""
        vectors = np.zeros((len(self.games), size), np.float32)
        for _, address, games, part in self._parts:
            _observe(address, games, self.seat, self._board, vectors[part])
        return vectors


@kernel
def _advance(address: int, games: Games, seat: int, options: Ints) -> tuple[int, int]:
    """Returns the lane and the seat in which a bot failed, or `FINE`."""
    lanes, running = at(address), 0
    for lane in range(LANES):
        lanes.playing[lane] = False
    for lane in range(len(games)):
        if options[lane] == BEGIN:
            _begin(lanes, lane, games[lane])
            failed = hooks.call_all(lanes, SEATED)
            if failed[0] != FINE:
                return failed
    for lane in range(len(games)):
        running += options[lane] != WAIT
        if options[lane] >= 0:
            _resume(lanes, lane, games[lane])
    answered = len(games)  # the options are for the first round
    while running:
        for stage in SPUN, DRAWN, MOVED:
            if stage == SPUN:
                passes.spin(lanes)
            elif stage == DRAWN:
                passes.draw_cards(lanes)
            else:
                passes.move(lanes)
            failed = hooks.call_all(lanes, stage)
            if failed[0] != FINE:
                return failed
            if stage == MOVED:
                break
            for lane in range(len(games) if stage == DRAWN else 0):
                if lanes.playing[lane]:
                    card = lanes.team[lane], lanes.ground[lane], lanes.character[lane]
                    tally = games[lane].tally[: lanes.teams]
                    observation.count_card(tally, *card, lanes.result[lane])
            for lane in range(answered):
                if options[lane] >= 0:
                    _answer(lanes, lane, games[lane], stage, options[lane])
            for entry in range(passes.queue(lanes, lanes.chooser, seat)):
                lane = lanes.queue[entry]
                kind = STAY_CHOICE if stage == DRAWN else rules.pick_kind(lanes.ground[lane])
                _park(lanes, lane, games[lane], kind)
                games[lane].legal = rules.legal(kind, lanes.places[seat, lane], lanes.spaces)
                running -= 1
        passes.pass_on(lanes)
        lanes.now, answered = lanes.now + 1, 0
        running -= _finish(lanes, games)
    return FINE, 0


@shared
def _begin(lanes: Lanes, lane: int, game: Any) -> None:
    key = luck.game_key(game.seed, game.number)
    lanes.game[lane], lanes.playing[lane], lanes.began[lane] = game.number, True, lanes.now
    lanes.key[lane] = lanes.first_key[lane] = key
    lanes.team[lane] = lanes.starters[chance.starter(key, lanes.starter_count)]
    for seat in range(MAX_TEAMS):
        passes.put_on_start(lanes, lane, seat)
    lanes.seed, lanes.ahead_to, lanes.queue[0], lanes.queued = game.seed, 0, lane, 1
    game.tally.fill(0)


@shared
def _park(lanes: Lanes, lane: int, game: Any, kind: int) -> None:
    game.key, game.first_key, game.team = lanes.key[lane], lanes.first_key[lane], lanes.team[lane]
    game.kind, game.lights, game.character = kind, lanes.lights[lane], lanes.character[lane]
    game.turns, lanes.playing[lane] = lanes.now - lanes.began[lane], False
    for seat in range(MAX_TEAMS):
        game.places[seat] = lanes.places[seat, lane]
        game.standings[seat] = lanes.standings[seat, lane]


@shared
def _resume(lanes: Lanes, lane: int, game: Any) -> None:
    """Bots hear nothing of the lane until `_answer` has brought its turn to where it stopped."""
    lanes.key[lane], lanes.first_key[lane], lanes.team[lane] = game.key, game.first_key, game.team
    lanes.began[lane] = lanes.now - game.turns
    for seat in range(MAX_TEAMS):
        lanes.places[seat, lane] = game.places[seat]
        lanes.standings[seat, lane] = game.standings[seat]


@shared
def _answer(lanes: Lanes, lane: int, game: Any, stage: int, option: int) -> None:
    stays = game.kind == STAY_CHOICE
    if stage == SPUN:
        lanes.character[lane], lanes.playing[lane] = game.character if stays else option, not stays
    elif stays:
        lanes.stayed[lane], lanes.playing[lane] = option == STAY, True


@shared
def _finish(lanes: Lanes, games: Games) -> int:
    """Put aside the games that are over, and count them. Idle lanes go back to the start too."""
    over = 0
    for lane in range(len(games)):
        lanes.ended[lane] |= (lanes.now - lanes.began[lane] == TURN_LIMIT) & lanes.playing[lane]
    for entry in range(passes.queue(lanes, lanes.ended, 1)):
        lane = lanes.queue[entry]
        if lanes.playing[lane]:
            game, won = games[lane], lanes.after[lane] == lanes.spaces + ALL_CARDS
            _park(lanes, lane, game, NO_CHOICE)
            game.legal, game.winner, over = 0, lanes.mover[lane] if won else NOBODY, over + 1
        for seat in range(MAX_TEAMS):
            passes.put_on_start(lanes, lane, seat)
    return over


@kernel
def _observe(address: int, games: Games, seat: int, board: Ints, vectors: Vector) -> None:
    lanes = at(address)
    for lane in range(len(games)):
        game, vector, places = games[lane], vectors[lane], lanes.shown_places
        for other in range(MAX_TEAMS):
            places[other] = game.places[other]
        tally = game.tally[: lanes.teams]
        rates: Floats = lanes.rates[lane * lanes.any_drawn, seat]
        observation.fill(
            vector, game.kind, game.lights, seat, game.team, places, board, tally, rates
        )
