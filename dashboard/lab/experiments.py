"""An experiment as a `StudyRun`: its limits, its files, and how to ask for it without the page."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import signature
from pathlib import Path
from threading import Event
from typing import Any

from cranium.agents import Agent
from cranium.agents.lab import Result, journal, manifest
from cranium.agents.lab.reruns import EXPERIMENTS
from cranium.agents.lab.sweeps import evenly
from cranium.dashboard.components.query import preset_of
from cranium.dashboard.jobs import Tell
from cranium.dashboard.jobs.solves import BIG_STATES
from cranium.dashboard.lab.form import MAX_GAMES
from cranium.dashboard.lab.job import StudyRun, Takeaways
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError, Scenario
from cranium.engine.solver.solving import MAX_STATES, state_count

MAX_BIG_SOLVES = 200

_SCENARIO = "scenario.toml"
_ELSEWHERE = "ask for fewer, or use the command line"


def experiment(
    name: str, setup: Setup, settings: Mapping[str, Any], matches: int, big_solves: int
) -> StudyRun:
    """`matches` is how many times the run may play its `games`."""
    if (games := matches * settings["games"]) > MAX_GAMES:
        raise CraniumError(
            f"games: this run may play {games:,}, and the limit is {MAX_GAMES:,}; {_ELSEWHERE}"
        )
    if big_solves > MAX_BIG_SOLVES:
        raise CraniumError(
            f"this run needs {big_solves:,} solves of over {BIG_STATES:,} states each, "
            f"and the limit is {MAX_BIG_SOLVES}; {_ELSEWHERE}"
        )
    function, scenario = EXPERIMENTS[name], setup.scenario

    def work(tell: Tell, cancel: Event) -> Result:
        def progress(so_far: Result) -> None:
            tell(so_far.done, so_far if so_far.done else None)

        return function(scenario, **settings, progress=progress, cancel=cancel)

    def takeaways(result: Result) -> Takeaways:
        table = journal.RESULTS if result.done == 1 else f"partial-{journal.RESULTS}"
        files = {table: journal.as_csv(result.rows()).decode()}
        if result.manifest["bots"]:  # any visitor could read their source there
            note = "A manifest would give away a bot’s source. Add --out to the command to get one."
        else:
            files[manifest.FILE] = json.dumps(result.manifest, indent=1) + "\n"
            note = f"With {manifest.FILE} in a folder, “cranium rerun FOLDER” repeats the run."
        return Takeaways(
            files | scenario_file(scenario), calls(name, function, scenario, settings), note=note
        )

    return StudyRun(setup, work, takeaways, big_solves > 0, seated(settings))


def seated(settings: Mapping[str, Any]) -> list[str]:
    """The names of all the agents among a study's settings."""
    values = (value if isinstance(value, list) else [value] for value in settings.values())
    return [one.base for some in values for one in some if isinstance(one, Agent)]


def is_big(scenario: Scenario, agents: Sequence[Agent], exact: bool = False) -> bool:
    """Whether this table takes a large solve: for `optimal`, or for an `exact` answer."""
    solved = any(a.bot is None for a in agents) or (exact and not any(a.learns for a in agents))
    return solved and scenario.fixed and BIG_STATES < state_count(scenario) <= MAX_STATES


def scenario_name(scenario: Scenario) -> str:
    return preset_of(scenario) or _SCENARIO


def scenario_file(scenario: Scenario) -> dict[str, str]:
    return {} if preset_of(scenario) else {_SCENARIO: scenario.to_toml()}


def calls(
    command: str, function: Callable[..., Any], scenario: Scenario, given: Mapping[str, Any]
) -> dict[str, str]:
    known, source = signature(function).parameters, scenario_name(scenario)
    plain = {key: _plain(value) for key, value in given.items()}
    # A command may play another number of games than its function does.
    settings = {k: v for k, v in plain.items() if k == "games" or v != known[k].default}
    words = [word for key, value in settings.items() for word in _words(key, value)]
    arguments = ", ".join([repr(source), *(f"{k}={_python(k, v)}" for k, v in settings.items())])
    package = "cranium.agents.card" if command == "distil" else "cranium.agents"
    numpy = "import numpy as np\n" * ("np.linspace" in arguments)
    name = function.__name__
    return {
        "Command": shlex.join(["cranium", command, source, *words]),
        "Python": f"{numpy}from {package} import {name}\nresult = {name}({arguments})",
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Agent):
        return f"{Path(value.path).name}:{value.name}" if value.path else value.name
    return ",".join(map(_plain, value)) if isinstance(value, list) else value


def _spread(values: list[float]) -> tuple[float, float, int] | None:
    spread = values[0], values[-1], len(values)
    return spread if len(values) > 3 and evenly(*spread) == values else None


def _words(key: str, value: Any) -> Iterator[str]:
    if key in ("a", "b", "agent"):
        yield value
    elif key == "vary":
        for field, values in value.items():
            spread = _spread(values)
            yield f"{field}={(':' if spread else ',').join(map(str, spread or values))}"
    elif key == "ranges":
        yield from (f"--range={name}={low}:{high}" for name, (low, high) in value.items())
    else:
        yield f"--{key.replace('_', '-')}={value}"


def _python(key: str, value: Any) -> str:
    if key != "vary":
        return repr(value)
    axes = (
        f"{field!r}: {f'np.linspace{_spread(values)}.round(12)' if _spread(values) else values}"
        for field, values in value.items()
    )
    return f"{{{', '.join(axes)}}}"
