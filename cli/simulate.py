"""`cranium simulate`"""

from argparse import ArgumentParser, Namespace

from cranium.agents import Simulation, simulate
from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.engine.drawing.narration import describe_place
from cranium.engine.selfplay.simulation import unfinished_words


def add_options(parser: ArgumentParser) -> None:
    add_shared(
        parser, "scenario --agents --games --seed --series --threads --device --cluster --json"
    )
    add_shared(parser, "--plot")
    parser.add_argument("--details", action="store_true", help="also count landings and choices")
    for rows, row in ("games", "game"), ("choices", "choice"):
        words = f"write a row for each {row} to a .parquet or .csv file"
        parser.add_argument(f"--record-{rows}", default=False, metavar="FILE", help=words)
    parser.add_argument(
        "--values", action="store_true", help="add each option's exact value to the choices"
    )


def run(arguments: Namespace) -> Simulation:
    with progress_bar("Playing") as report:
        result = simulate(
            arguments.scenario,
            arguments.agents,
            arguments.games,
            seed=arguments.seed,
            threads=arguments.threads,
            device=arguments.device,
            cluster=arguments.cluster,
            series=arguments.series,
            details=arguments.details,
            record_games=arguments.record_games,
            record_choices=arguments.record_choices,
            values=arguments.values,
            progress=lambda so_far: report(so_far.games / so_far.planned),
        )
    if arguments.json:
        print_json(result.to_dict())
    else:
        _show(result)
    return result


def _show(result: Simulation) -> None:
    scenario, (turns, low, high) = result.run.scenario, result.turns
    rows = zip(scenario.names, result.agents, result.wins, result.win_rates, strict=True)
    print_table(
        ["Team", "Agent", "Wins", "Win rate (95% interval)"],
        [(team, agent, f"{wins:,}", rate.percent()) for team, agent, wins, rate in rows],
        labels=2,
    )
    if result.choices is not None and result.landings is not None:
        print()
        print_table(
            ["Choice", "Option", *scenario.names],
            [
                (kind, option, *(f"{team[kind][option]:,}" for team in result.choices))
                for kind, options in result.choices[0].items()
                for option in options
            ],
            labels=2,
        )
        print()
        print_table(
            ["Landings on", *scenario.names],
            [
                (describe_place(scenario.board, space), *(f"{count:,}" for count in counts))
                for space, counts in enumerate(result.landings.T)
                if space
            ],
        )
    if result.unfinished:
        print(f"\n{unfinished_words(result.unfinished)}")
        print(f"So a game takes more than {turns:,.2f} turns on average.")
    else:
        print(f"\nA game takes {turns:,.2f} turns on average ({low:,.2f} to {high:,.2f}).")
    print(f"{result.games:,} games with seed {result.run.seed}, in {result.seconds:.3f} s.")
