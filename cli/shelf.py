"""`cranium shelf list`, `simulate` and `solve`"""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from cranium.agents.shelf import GAMES, find, simulate, solve
from cranium.cli.options import add_shared, count
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.engine.drawing.chart import Plottable
from cranium.engine.shelf.rules import Setting


def add_options(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="the games, with their bots and settings")
    playing = actions.add_parser("simulate", help="estimate win chances by self-play")
    solving = actions.add_parser("solve", help="work out what is known exactly")
    for options, action in ((listing, _list), (playing, _simulate), (solving, _solve)):
        options.set_defaults(action=action)
        add_shared(options, "--json")
    for options in (playing, solving):
        options.add_argument("game", metavar="GAME", help=", ".join(GAMES))
        options.add_argument(
            "--agents", default=(), metavar="A,B", help="a bot for each seat, or one for all"
        )
        add_shared(options, "--seed --plot")
        for name, setting in _settings().items():
            each = {game: find(game).rules.settings().get(name) for game in GAMES}
            defaults = ", ".join(f"{one.default} in {game}" for game, one in each.items() if one)
            switch = isinstance(setting.default, bool)
            kind: dict[str, Any] = {"action": BooleanOptionalAction} if switch else {"type": count}
            about = f"{setting.label} (default: {defaults})"
            options.add_argument(_flag(name), default=SUPPRESS, help=about, **kind)
    usual = "default: 1e5, or 100 with the master of crystal-clans"
    playing.add_argument("--games", type=count, metavar="N", help=usual)
    add_shared(playing, "--threads")


def run(arguments: Namespace) -> object:
    return arguments.action(arguments)


def _settings() -> dict[str, Setting]:
    return {name: each for game in GAMES for name, each in find(game).rules.settings().items()}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _given(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in _settings() if name in arguments}


def _list(arguments: Namespace) -> None:
    games = {name: find(name) for name in GAMES}
    if arguments.json:
        print_json(
            {
                name: {
                    "title": game.title,
                    "teaches": game.teaches,
                    "bots": {bot.name: bot.about for bot in game.bots},
                    "settings": {key: each.default for key, each in game.rules.settings().items()},
                }
                for name, game in games.items()
            }
        )
        return
    for name, game in games.items():
        print(f"{name}: {game.teaches}")
        for bot in game.bots:
            print(f"  {bot.name:10}{bot.about}{' (default)' * (bot.name == game.usual)}")
        if settings := game.rules.settings():
            print(f"  settings: {' '.join(map(_flag, settings))}")
        print()


def _simulate(arguments: Namespace) -> Plottable:
    with progress_bar("Playing") as report:
        result = simulate(
            arguments.game,
            arguments.agents,
            arguments.games,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=lambda so_far: report(so_far.games / so_far.planned),
            **_given(arguments),
        )
    exact = find(arguments.game).exact(result.rules, result.bots)
    if arguments.json:
        print_json({"game": arguments.game} | result.to_dict() | {"win_probability": exact})
        return result
    columns = {
        "Seat": [str(seat + 1) for seat in range(result.rules.seats)],
        "Agent": result.agents,
        "Wins": [f"{round(wins, 2):,}".removesuffix(".0") for wins in result.wins],
        "Win rate (95% interval)": [rate.percent() for rate in result.win_rates],
    } | ({"Exact": [f"{chance:.4%}" for chance in exact]} if exact else {})
    print_table(list(columns), zip(*columns.values(), strict=True), labels=2)
    length, low, high = result.length
    print(
        f"\nA game takes {length:,.2f} {result.rules.unit} on average ({low:,.2f} to {high:,.2f})."
    )
    if result.draws:
        print(f"{result.draws:,} games were drawn: {result.draw_rate.percent()}.")
    print(f"{result.games:,} games with seed {result.seed}, in {result.seconds:.3f} s.")
    return result


def _solve(arguments: Namespace) -> Plottable:
    with progress_bar("Solving") as report:
        solution = solve(
            arguments.game,
            arguments.agents,
            seed=arguments.seed,
            progress=report,
            **_given(arguments),
        )
    if arguments.json:
        print_json({"game": arguments.game} | solution.to_dict())
        return solution
    rows = zip(*solution.table.values(), strict=True)
    header = [name.replace("_", " ").capitalize() for name in solution.table]
    print_table(header, ([_cell(value) for value in row] for row in rows))
    print(f"\n{solution.summary}\nExact, in {solution.seconds:.3f} s.")
    return solution


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return format(value, {float: ".4%", int: ","}.get(type(value), ""))
