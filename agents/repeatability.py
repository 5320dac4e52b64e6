"""Whether a user's bot makes the same choices whenever it meets the same luck."""

import copy
import hashlib
import logging
import pickle
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from cranium.agents.bots.basic import Random
from cranium.agents.registry import Agent
from cranium.agents.running.fingerprints import library_of
from cranium.engine.bots.compiling.memory import is_ours
from cranium.engine.bots.referee import Player, Referee
from cranium.engine.events import Choice
from cranium.engine.game import Game
from cranium.engine.scenario import Scenario

_GAMES = 6
_TURNS = 150


class Sample(NamedTuple):
    """Of a few games that a bot played twice."""

    digest: str
    warning: str  # why the bot is not repeatable, if it is not


def check(agents: Iterable[Agent], scenario: Scenario) -> dict[str, Sample]:
    """A sample of each user's bot, by name. One that is not repeatable is told so."""
    samples = dict[str, Sample]()
    for agent in dict.fromkeys(agents):
        if agent.bot and not is_ours(type(agent.bot)):
            with suppress(Exception):  # the run will say so, with the game and the turn
                samples[agent.name] = _sample(Player(agent.name, agent.bot), scenario)
    for sample in samples.values():
        if sample.warning:
            logging.getLogger(__name__).warning("%s. For chance, use view.rng.", sample.warning)
    return samples


def _sample(player: Player, scenario: Scenario) -> Sample:
    players = [player, *[Player("random", Random())] * (len(scenario.teams) - 1)]
    referee = Referee(scenario, players)
    with _outside_chance() as sources:
        first = [_choices(referee, scenario, number) for number in range(_GAMES)]
    # In the other order, which shows a memory that outlives a game.
    referee = Referee(scenario, players)
    again = [_choices(referee, scenario, number) for number in reversed(range(_GAMES))]
    if not sources and first != again[::-1]:
        sources.add("chose differently when it met the same luck twice")
    warning = f"{player.name} is not repeatable: it {' and '.join(sorted(sources))}"
    return Sample(hashlib.sha256(repr(first).encode()).hexdigest()[:12], warning * bool(sources))


def _choices(fresh: Referee, scenario: Scenario, number: int) -> list[int]:
    referee, game, choices = copy.deepcopy(fresh), Game(scenario, 0, number), list[int]()
    while not game.over and game.turns_played < _TURNS:
        if game.choices:
            referee.step(game, Choice(option := referee.choice(game)))
            choices.append(int(option))
        else:
            referee.step(game)
    return choices


@contextmanager
def _outside_chance() -> Iterator[set[str]]:
    """What the code under it depends on besides the seed. A few games may not show it."""
    found = set[str]()

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and called.__name__ != "sleep":
            clock = called.__module__ == "time" or called.__qualname__ == "datetime.now"
            if clock and not library_of(frame.f_globals.get("__name__")):
                found.add("reads the clock")

    before, profiler = _generators(), sys.getprofile()
    sys.setprofile(profiler or watch)
    try:
        yield found
    finally:
        sys.setprofile(profiler)
    found.update(f"draws from {name}" for name, now in _generators().items() if now != before[name])


def _generators() -> dict[str, object]:
    return {
        "np.random": pickle.dumps(np.random.get_state()),
        "the random module": random.getstate(),
    }
