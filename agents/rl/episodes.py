"""What the two environments share: their spaces, their seeding and their text picture."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from cranium.agents.rl.observation import Observer
from cranium.engine import checks, luck
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.errors import CraniumError, IllegalStepError, shown
from cranium.engine.rules import OPTIONS
from cranium.engine.selfplay.stepper import PLACES, Stepper

RENDER_MODES = ["ansi"]


def action_space() -> Any:
    return spaces.Discrete(len(OPTIONS))


def observation_space(observer: Observer) -> spaces.Dict:
    vector = spaces.Box(0, 1, (observer.size,), np.float32)
    return spaces.Dict(observation=vector, action_mask=spaces.Box(0, 1, (len(OPTIONS),), np.int8))


def start(game: Stepper, seed: int | None, options: Mapping[str, Any] | None) -> None:
    """A seed starts a run at game 0, and none goes on to its next game. `options` may name one."""
    if seed is not None:
        seed, number = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError), 0
    elif game.started:
        seed, number = game.seed, game.number + 1
    else:
        seed, number = secrets.randbelow(luck.MAX_SEED), 0
    if options and "game" in options:
        number = checks.whole("game", options["game"], 0, luck.MAX_SEED, CraniumError)
    game.start(seed, number)


def illegal(action: object, legal: int) -> IllegalStepError:
    if not legal:
        return IllegalStepError("no game is under way; call reset")
    options = ", ".join(f"{option} ({OPTIONS[option].label})" for option in OPTION_LISTS[legal])
    return IllegalStepError(f"action {shown(action)} is not among the options {options}")


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise CraniumError(f"render_mode: expected 'ansi' or None, not {shown(render_mode)}")
    return render_mode


def picture(game: Stepper) -> str:
    """A line a team: `@` is its piece and `o` a Planet."""
    board, lines = game.scenario.board, []
    for name, place in zip(game.scenario.names, game.now[PLACES:].tolist(), strict=True):
        track = ("@" if s == place else ".o"[s in board.planets] for s in range(board.spaces))
        central = f"[@ {len(board.cards(place))}/4]" if place >= board.spaces else "[     ]"
        lines.append(f"{''.join(track)}{central} {name}")
    return "\n".join(lines)
