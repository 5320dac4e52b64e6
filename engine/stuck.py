"""Finding a user's bot that does not return, so that Cancel and Ctrl-C can name it and go on."""

import ctypes
import gc
import logging
import sys
import time
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Lock, Thread, get_ident
from types import FrameType

from cranium.engine.errors import CancelledError

PATIENCE_SECONDS = 1.0  # work that is told to stop does so within a turn

Stack = list[tuple[FrameType, int]]  # each call and its line, outermost first

_walking = Lock()


def stacks() -> dict[int, Stack]:
    """What every other thread is doing."""
    with _walking:  # or one thread would turn collection back on during another's walk
        collecting = gc.isenabled()
        gc.disable()  # in Python 3.11 a collection in mid-walk lets a thread leave its frame
        try:
            tops = sys._current_frames()
            # Our own would tie them all into a cycle. On Windows, Python 3.11 crashes when it
            # collects one that holds a write to a pipe.
            del tops[get_ident()]
            return {thread: list(traceback.walk_stack(top))[::-1] for thread, top in tops.items()}
        finally:
            if collecting:
                gc.enable()


def bot_in(frames: Iterable[tuple[FrameType, int]]) -> str | None:
    """The user's bot that a stack, outermost call first, is in: its name, method and line."""
    stack = list(frames)
    for frame, _ in stack:
        bot, code = frame.f_locals.get("self"), frame.f_code
        ours = frame.f_globals.get("__name__", "").startswith("cranium.")
        if not ours and hasattr(type(bot), "choose"):
            *_, line = (at for one, at in stack if one.f_code.co_filename == code.co_filename)
            place = f"{Path(code.co_filename).name}, line {line}"
            return f"bot {type(bot).__name__} had not returned from {code.co_name} ({place})"
    return None


def join(threads: Sequence[Thread], compiled: Sequence[str] = ()) -> None:
    """Wait for threads that have been told to stop, except for any that a user's bot holds up.

    `compiled` names the bots that they may be running as machine code, which has no stack to read.
    """
    waiting, causes = list(threads), set[str]()
    while waiting:
        deadline = time.monotonic() + PATIENCE_SECONDS
        for thread in waiting:
            thread.join(max(deadline - time.monotonic(), 0))
        for thread in waiting[:]:
            stack = stacks().get(thread.ident or 0, []) if thread.is_alive() else []
            if cause := bot_in(stack):  # so that it does not go on taking a notebook's time
                ident, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(CancelledError)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
                causes.add(cause)
            elif stack and compiled:
                causes.add(f"bot {' or '.join(compiled)} had not returned, in compiled code")
            elif stack:
                continue
            waiting.remove(thread)
    for cause in sorted(causes):
        logging.getLogger(__name__).warning("When the run was stopped, %s.", cause)
