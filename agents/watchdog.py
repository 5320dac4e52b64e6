"""Notices a user's bot that does not return, by looking at what every thread is doing."""

import sys
import time
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from cranium.engine.bot import Bot
from cranium.engine.memory import is_ours
from cranium.engine.run import Runner

IDLE_SHARE = 0.2  # on a busy machine a bot gets little of the processor, so waiting counts for less


class _Call(NamedTuple):
    identity: object  # equal at two looks only if the call has not returned between them
    bot: str
    place: str


class Watchdog:
    """`look` now and then, from a thread of its own."""

    def __init__(self) -> None:
        self._since: dict[object, tuple[float, float]] = {}

    def look(self, patience: float) -> str | None:
        """Which bot has been in one call for `patience` seconds, and where."""
        used, now = time.process_time(), time.monotonic()
        calls = [call for frame in sys._current_frames().values() if (call := _call_in(frame))]
        self._since = {c.identity: self._since.get(c.identity, (used, now)) for c in calls}
        for call in calls:
            used_then, then = self._since[call.identity]
            if min(max(used - used_then, IDLE_SHARE * (now - then)), now - then) > patience:
                return f"bot {call.bot} has not returned from {call.place}"
        return None


def _call_in(frame: FrameType | None) -> _Call | None:
    """A bot's outermost frame is the call, and the innermost line of its file is the place."""
    call, lines = None, dict[str, int]()
    while frame:
        code = frame.f_code
        if frame.f_globals.get("__name__", "").startswith(("numba.core", "importlib")):
            return None  # compiling and importing are slow, but they end
        lines.setdefault(code.co_filename, frame.f_lineno)
        owner = frame.f_locals.get("self") if code.co_varnames[:1] == ("self",) else None
        if isinstance(owner, Bot) and not is_ours(type(owner)):
            line = f"{Path(code.co_filename).name}, line {lines[code.co_filename]}"
            call = _Call(frame, type(owner).__name__, f"{code.co_name} ({line})")
        elif code is Runner.play.__code__ and not call:
            return _compiled_call(frame)
        frame = frame.f_back
    return call


def _compiled_call(play: FrameType) -> _Call | None:
    """Compiled code has no frames, but while it is stuck no game of the kernel takes a turn."""
    names = play.f_locals
    players = names["self"].run.players
    own = {name for name, bot in players if isinstance(bot, Bot) and not is_ours(type(bot))}
    if not own or "room" not in names:
        return None
    hall = names["room"].hall
    games = hall.game.tobytes() + hall.turns.tobytes()
    return _Call((play, games), " or ".join(sorted(own)), "its compiled choose or observe")
