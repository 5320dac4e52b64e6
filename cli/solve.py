"""`cranium solve`"""

from argparse import ArgumentParser, Namespace
from typing import Any

import numpy as np

from cranium.agents import Solution, exploitability, solve
from cranium.agents.registry import seated
from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table, progress_bar


def add_options(parser: ArgumentParser) -> None:
    add_shared(parser, "scenario --agents --threads --plot --json")
    parser.add_argument("--gains", action="store_true", help="what deviating could gain each team")
    parser.add_argument(
        "--exploitability", action="store_true", help="what each of two agents loses to optimal"
    )
    parser.add_argument("--lengths", action="store_true", help="the distribution of game length")


def run(arguments: Namespace) -> Solution:
    with progress_bar("Solving") as report:
        solution = solve(
            arguments.scenario, arguments.agents, threads=arguments.threads, progress=report
        )
    answer = solution.to_dict()
    if arguments.lengths:
        with progress_bar("Game lengths") as report:
            answer["length_distribution"] = solution.length_distribution(report).tolist()
    if arguments.gains:
        with progress_bar("Best replies") as report:
            answer["gains"] = solution.gains(report)
    if arguments.exploitability:
        with progress_bar("Exploitability"):
            agents = enumerate(seated(solution.scenario, arguments.agents))
            answer["exploitability"] = [
                exploitability(solution.scenario, a, seat) for seat, a in agents
            ]
    if arguments.json:
        print_json(answer)
    else:
        _show(answer)
    return solution


def _show(answer: dict[str, Any]) -> None:
    columns = {"Team": answer["teams"], "Agent": answer["agents"]}
    columns["Wins"] = [f"{p:.4%}" for p in answer["win_probability"]]
    for team, row in zip(answer["teams"], answer["win_probability_by_starter"], strict=True):
        columns[f"If {team} start"] = [f"{p:.4%}" for p in row]
    for key, title in ("gains", "Could gain"), ("exploitability", "Exploitable by"):
        if key in answer:
            columns[title] = [f"{100 * gain:.4f} points" for gain in answer[key]]
    print_table(list(columns), zip(*columns.values(), strict=True), labels=2)
    if answer["expected_turns"] is None:
        print(f"\nThe game never ends with chance {answer['unfinished']:.4%}.")
    else:
        print(f"\nA game takes {answer['expected_turns']:,.2f} turns on average.")
    ended = np.cumsum(answer.get("length_distribution", []))
    for share in (0.05, 0.25, 0.5, 0.75, 0.95):
        if (turn := np.searchsorted(ended, share)) < len(ended):
            print(f"{ended[turn]:6.1%} are over within {turn:,} turns.")
    print(f"Exact, in {answer['seconds']:.3f} s.")
