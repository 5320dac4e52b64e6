"""`cranium distil`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cranium.agents.card.distilling import EXCEPTIONS, Distilled, distil
from cranium.cli.options import add_shared, count
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.engine import CraniumError


def add_options(parser: ArgumentParser) -> None:
    add_shared(parser, "scenario --team --rivals --threads --plot --json")
    add = parser.add_argument
    add(
        "--exceptions",
        type=count,
        default=EXCEPTIONS,
        metavar="N",
        help=f"the most rules beyond the four defaults (default: {EXCEPTIONS})",
    )
    add("--save", type=Path, metavar="FILE.py", help="write it as the agent FILE.py:Card")


def run(arguments: Namespace) -> Distilled:
    if arguments.save and arguments.save.suffix != ".py":
        raise CraniumError(f"--save: a card is saved as a .py file, not as {arguments.save}")
    with progress_bar("Distilling") as report:
        found = distil(
            arguments.scenario,
            arguments.team,
            arguments.rivals,
            exceptions=arguments.exceptions,
            threads=arguments.threads,
            progress=report,
        )
    if arguments.save:
        found.card.save(arguments.save)
    if arguments.json:
        print_json(found.to_dict())
        return found
    print(f"Strategy card for {found.team}, against {', '.join(found.rivals)}")
    print(f"Follow the first rule that fits.\n\n{found.card}\n")
    rows = [
        (name, f"{chance:.4%}", f"{found.points_given_up[name]:z.4f}")
        for name, chance in found.win_probability.items()
    ]
    print_table(["Strategy", "Wins, exactly", "Points given up"], rows)
    if found.caution:
        print(f"\n{found.caution}")
    if arguments.save:
        print(f"\nSaved. Any command takes it as the agent {arguments.save}:Card")
    return found
