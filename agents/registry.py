"""The one list of agents that the API, the commands and the dashboard share, and their names.

A name is `greedy`, or `file.py:Name` for a user's bot. Either may carry settings: `ucb(width=1)`.
"""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeGuard

import numpy as np

from cranium.agents.bots.bandits import Thompson, Ucb
from cranium.agents.bots.basic import Greedy, Random
from cranium.agents.bots.bayes import Bayes
from cranium.agents.bots.tactician import Tactician
from cranium.agents.running import sources
from cranium.agents.running.sources import Source
from cranium.engine.bots.bot import Bot
from cranium.engine.bots.policy import PolicyBot, is_policy
from cranium.engine.bots.referee import describe
from cranium.engine.errors import BotError, CraniumError, nearest, shown
from cranium.engine.scenario import Scenario

_NAME = re.compile(r"(?:(?P<path>.+\.py):)?(?P<base>\w+)\s*(?:\((?P<settings>.*)\))?", re.I)
_OUTER_COMMA = re.compile(r",(?![^()]*\))")
_LONGEST_SETTING = 40
MOST_SETTINGS = 4  # that a result spells out, because a name has to fit in a figure


@dataclass(frozen=True, eq=False)
class Agent:
    """A named way to choose. The one without a bot is worked out by the solver."""

    base: str
    summary: str
    bot: Bot | None
    settings: Mapping[str, Any] = field(default_factory=dict)
    source: str | None = field(default=None, repr=False)  # the text of a user's bot
    path: str | None = None  # where that came from, if from a file
    neighbours: Mapping[str, str] = field(default_factory=dict, repr=False)  # see `Source`
    data_files: Mapping[str, bytes] | None = field(default=None, repr=False)
    ready_made: bool = False  # the user made the bot, with settings that only it knows

    @property
    def name(self) -> str:
        settings = ", ".join(f"{key}={value!r}" for key, value in self.settings.items())
        return f"{self.base}({settings})" if settings else self.base

    @property
    def learns(self) -> bool:
        return self.bot is not None and self.bot.learns()

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """Where `tune` looks, unless told otherwise."""
        given: Any = getattr(self.bot, "ranges", ())
        try:
            rows = [(k, *ends) for k, ends in given.items()] if isinstance(given, dict) else given
            return {name: (float(low), float(high)) for name, low, high in rows}
        except (TypeError, ValueError):
            raise BotError(
                f'bot {self.base}: write ranges as [("name", low, high)], not {shown(given)}'
            ) from None

    def having(self, **settings: Any) -> "Agent":
        """The same agent, made again with these settings."""
        if not settings:
            return self
        if self.bot is None:
            raise CraniumError(f"agents: {self.base} has no settings")
        settings = {**self.settings, **settings}
        kept = _other_settings(self.bot, settings) if self.ready_made else {}
        bot = _made(type(self.bot), self.base, kept | settings)
        return replace(self, bot=bot, settings=settings)


AGENTS = {
    agent.name: agent
    for agent in (
        Agent("random", "Chooses evenly among the legal options.", Random()),
        Agent("greedy", "Knows its true rates, picks its best deck, and always moves.", Greedy()),
        Agent("optimal", "Knows all rates and its rivals' agents, and maximises its chance.", None),
        Agent("tactician", "Greedy, with settings for Club cards and for staying.", Tactician()),
        Agent("thompson", "Learns its own rates, and picks by sampling its beliefs.", Thompson()),
        Agent("ucb", "Learns its own rates, and gives little-tried decks a chance.", Ucb()),
        Agent("bayes", "Learns every team's rates, and weighs the board and Club cards.", Bayes()),
    )
}


class Estimator(Protocol):
    def predict(self, observations: Any, /) -> Any: ...


AgentLike = str | Agent | Bot | type[Bot] | Estimator | Callable[..., Any]
AgentsLike = AgentLike | Sequence[AgentLike]


def agent(given: AgentLike, source: Source | None = None) -> Agent:
    """`source` stands in for the file that `given` names."""
    if isinstance(given, Agent):
        return given
    if isinstance(given, str) and (parts := _NAME.fullmatch(given.strip())) and parts["path"]:
        return _from_file(parts, source or sources.read(parts["path"]))
    if isinstance(given, str):
        return listed(given)
    if policy := _as_policy(given):
        text = sources.source_of(policy.policy)
        return Agent(policy.name, _summary(policy), policy, source=text, ready_made=True)
    if not _is_bot(given):
        raise CraniumError(
            f"agents: expected a name, a Bot, a function or a fitted estimator, not {shown(given)}"
        )
    kind = given if isinstance(given, type) else type(given)
    one = _users(given, kind.__name__, {})
    settings = _unusual_settings(given) if isinstance(given, Bot) else {}
    return replace(one, settings=settings, source=sources.source_of(kind))


def listed(name: str) -> Agent:
    """An agent of `AGENTS`, perhaps with settings. It reads no file, so pages may call it."""
    known = {key.casefold(): one for key, one in AGENTS.items()}
    parts = _NAME.fullmatch(name.strip())
    if not parts or parts["path"] or parts["base"].casefold() not in known:
        hint = "write a file's bot as file.py:Name" if ".py" in name else nearest(name, AGENTS)
        raise CraniumError(f"agents: no agent is named {shown(name)}; {hint}")
    return known[parts["base"].casefold()].having(**_settings(parts))


def enlist(given: AgentLike) -> Agent:
    """Add an agent to the list, so that the dashboard offers it. A cell may do so again."""
    one = agent(given)
    if isinstance(given, Bot):  # with settings in its name, a page would make the object again
        one = replace(one, settings={})
    replaces = one.path is None and one.base in AGENTS and AGENTS[one.base].source is not None
    if not replaces and one.base.casefold() in map(str.casefold, AGENTS):
        raise CraniumError(f"agents: there is an agent named {one.base} already")
    _ = one.ranges  # a mistake in them should stop the server starting, not break its page
    AGENTS[one.base] = one
    return one


def names_in(text: str) -> list[str]:
    """Split at the commas between names, and not at those between settings."""
    return [name.strip() for name in _OUTER_COMMA.split(text)]


def roster(given: AgentsLike) -> list[Agent]:
    """Agents from a list, or from names with commas between."""
    given = names_in(given) if isinstance(given, str) else given
    if isinstance(given, Sequence) and not given:
        raise CraniumError("agents: none given")
    return [agent(one) for one in (given if isinstance(given, Sequence) else [given])]


def seated(scenario: Scenario, given: AgentsLike) -> list[Agent]:
    """An agent for each team. A single one plays for all."""
    agents, teams = roster(given), len(scenario.teams)
    if len(agents) not in (1, teams):
        raise CraniumError(
            f"agents: {len(agents)} given for the {teams} teams {', '.join(scenario.names)}"
        )
    return agents * (teams // len(agents))


def _from_file(parts: re.Match[str], source: Source) -> Agent:
    path, base, members = parts["path"], parts["base"], vars(sources.module_of(source))
    bots = [
        name for name, found in members.items() if _is_bot(found) and found not in (Bot, PolicyBot)
    ]
    if base not in bots and not is_policy(members.get(base)):
        near = bots and base not in members
        hint = nearest(base, bots) if near else "a bot is a subclass of cranium.agents.Bot"
        raise BotError(f"{path} has no bot named {base}; {hint}")
    one = _users(_as_policy(members[base]) or members[base], base, _settings(parts))
    kept: dict[str, Any] = {"neighbours": source.neighbours, "data_files": source.data_files}
    return replace(one, source=source.text, path=path, **kept)


def _as_policy(thing: object) -> PolicyBot | None:
    if isinstance(thing, Bot):
        return thing if isinstance(thing, PolicyBot) else None
    return PolicyBot(thing) if is_policy(thing) else None


def _is_bot(thing: object) -> TypeGuard[Bot | type[Bot]]:
    return issubclass(thing if isinstance(thing, type) else type(thing), Bot)


def _users(given: Bot | type[Bot], name: str, settings: Mapping[str, Any]) -> Agent:
    bot = _made(given, name, settings) if isinstance(given, type) else given
    if type(bot).choose is Bot.choose:
        raise BotError(f"bot {name} needs a choose method")
    if bot is given:
        return Agent(name, _summary(bot), bot, ready_made=True).having(**settings)
    return Agent(name, _summary(bot), bot, settings)


def _other_settings(bot: Bot, changed: Mapping[str, Any]) -> dict[str, Any]:
    """What a bot was made with, going by its attributes."""
    known = inspect.signature(type(bot)).parameters.values()
    named = (p.name for p in known if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    names = [name for name in named if name not in changed]
    if lost := [name for name in names if not hasattr(bot, name)]:
        raise BotError(
            f"bot {type(bot).__name__} cannot be made again with other settings, because it does "
            f"not keep {lost[0]} as self.{lost[0]}; do that, or pass its class"
        )
    return {name: getattr(bot, name) for name in names}


def _unusual_settings(bot: Bot) -> dict[str, Any]:
    """The attributes that are not their parameters' defaults, and are short enough for a name."""
    unusual = dict[str, Any]()
    for name, parameter in inspect.signature(type(bot)).parameters.items():
        value = getattr(bot, name, parameter.default)
        if parameter.kind == parameter.VAR_KEYWORD:
            unusual |= value if isinstance(value, dict) else {}
            continue
        value = value.item() if isinstance(value, np.generic) else value
        with suppress(SyntaxError, ValueError):
            if len(repr(value)) <= _LONGEST_SETTING:
                usual = ast.literal_eval(repr(value)) == parameter.default
                unusual |= {} if usual is True else {name: value}
    return unusual if len(unusual) <= MOST_SETTINGS else {}


def _settings(parts: re.Match[str]) -> dict[str, Any]:
    try:
        call = ast.parse(f"f({(parts['settings'] or '')[:1000]})", mode="eval").body
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and not call.args:
            return {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise CraniumError(f"agents: write settings as name(key=1, other=2), not {shown(parts[0])}")


def _made(kind: type[Bot], name: str, settings: Mapping[str, Any]) -> Bot:
    known = inspect.signature(kind).parameters
    if not any(one.kind == one.VAR_KEYWORD for one in known.values()):
        for key in settings.keys() - known.keys():
            hint = nearest(key, known) if known else "it has none"
            raise CraniumError(f"agents: {name} has no setting {shown(key)}; {hint}")
    try:
        return kind(**settings)
    except CraniumError:
        raise
    except Exception as problem:
        raise BotError(f"bot {name} could not be made: {describe(problem)}") from problem


def _summary(bot: Bot) -> str:
    if isinstance(bot, PolicyBot):
        return "Your own policy."
    return (type(bot).__doc__ or "Your own bot.").strip().partition("\n")[0]
