"""Notices a user's bot that does not return, by looking at what every thread is doing."""

import time
from types import FrameType

from cranium.engine.selfplay.run import Runner
from cranium.engine.stuck import bot_in, stacks

IDLE_SHARE = 0.2  # on a busy machine a bot gets little of the processor, so waiting counts for less

Calls = dict[object, str]  # words for each call, by what stays the same until it returns


class Watchdog:
    def __init__(self) -> None:
        self._since: dict[object, tuple[float, float]] = {}

    def look(self, patience: float) -> str | None:
        """Which bot has been in one call for `patience` seconds, and where."""
        used, now, calls = time.process_time(), time.monotonic(), calls_to_bots()
        self._since = {call: self._since.get(call, (used, now)) for call in calls}
        for call, (used_then, then) in self._since.items():
            if min(max(used - used_then, IDLE_SHARE * (now - then)), now - then) > patience:
                return calls[call]
        return None


def calls_to_bots() -> Calls:
    calls: Calls = {}
    for thread, stack in stacks().items():
        modules = (frame.f_globals.get("__name__", "") for frame, _ in stack)
        if any(module.startswith(("numba.core", "importlib")) for module in modules):
            continue  # compiling and importing are slow, but they end
        if words := bot_in(stack):
            calls[next((frame for frame, line in stack if bot_in([(frame, line)])), None)] = words
        elif (top := stack[-1][0]).f_code is Runner.play.__code__:
            calls |= _compiled_call(top, thread)
    return calls


def _compiled_call(play: FrameType, thread: int) -> Calls:
    """Compiled code has no frames, but while it is stuck no game of the kernel takes a turn."""
    runner: Runner = play.f_locals["self"]
    own = " or ".join(sorted(set(runner.users_bots)))
    words = f"bot {own} had not returned from compiled code"
    return {(play, runner.pulse(thread)): words} if own else {}
