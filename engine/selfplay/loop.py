"""The self-play kernel: it keeps the lanes full of games, and runs the passes of a turn.

By itself it plays teams with fixed rates, whose plans pick by their own place and always move.
All else is done by the hooks that it calls between passes: see `hooks`.
"""

from numba import uint32

from cranium.engine import chance, luck
from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.rules import ALL_CARDS, MAX_TEAMS, NOBODY, TURN_LIMIT
from cranium.engine.selfplay import hooks, passes
from cranium.engine.selfplay.lanes import DRAWN, FINE, LANES, MOVED, SPUN, Lanes, at


@kernel
def play_games(address: int, first: int, winners: Ints, turns: Ints) -> tuple[int, int]:
    """Play games `first`, `first + 1`, ..., writing down each one's winner and length.

    `address` is that of the lanes. Returns the lane and the seat in which a bot failed, or `FINE`.
    """
    lanes = at(address)
    waiting, end, playing, series = first, first + len(winners), 0, lanes.series
    seed, won = lanes.seed, lanes.spaces + ALL_CARDS
    for idle in range(LANES):
        lanes.game[idle], lanes.ended[idle] = -1, True
    oldest = lanes.now
    while not lanes.cancelled:
        now, seated = lanes.now, 0
        if now - oldest == TURN_LIMIT:
            oldest = _stop_at_limit(lanes)
        for entry in range(passes.queue(lanes, lanes.ended, 1)):
            lane = lanes.queue[entry]
            game = lanes.game[lane]
            if game >= 0:
                over = lanes.after[lane] == won
                winners[uint32(game - first)] = lanes.mover[lane] if over else NOBODY
                turns[uint32(game - first)] = now - lanes.began[lane]
                playing -= 1
            if game >= 0 and series > 1 and (game + 1) % series:
                game += 1
            elif waiting < end:
                game, waiting = waiting, waiting + series
                lanes.queue[uint32(seated)], seated = lane, seated + 1  # for the hooks
            else:
                game = -1
            playing += game >= 0
            key = luck.game_key(seed, game)
            lanes.game[lane], lanes.playing[lane], lanes.began[lane] = game, game >= 0, now
            lanes.key[lane] = lanes.first_key[lane] = key
            lanes.team[lane] = lanes.starters[uint32(chance.starter(key, lanes.starter_count))]
            for seat in range(MAX_TEAMS):
                passes.put_on_start(lanes, lane, seat)
        if not playing:
            break
        lanes.queued = seated
        for stage in range(MOVED + 1):
            if stage == SPUN:
                passes.spin(lanes)
            elif stage == DRAWN:
                passes.draw_cards(lanes)
            elif stage == MOVED:
                passes.move(lanes)
            failed = hooks.call_all(lanes, stage)
            if failed[0] != FINE:
                return failed
        passes.pass_on(lanes)
        lanes.now += 1
    return FINE, 0


@shared
def _stop_at_limit(lanes: Lanes) -> int:
    """End the games that have had all their turns, and say when the oldest of the rest began."""
    oldest = now = int(lanes.now)
    for lane in range(LANES):
        if now - lanes.began[lane] == TURN_LIMIT:
            lanes.ended[lane] = True
        elif lanes.began[lane] < oldest:
            oldest = lanes.began[lane]
    return oldest
