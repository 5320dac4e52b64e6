"""`cranium cards`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table
from cranium.dashboard.cards import ACTIVITIES, TEMPLATE, Box, decks, spreadsheet
from cranium.dashboard.storage import data_folder
from cranium.engine import CraniumError
from cranium.engine.io import files, sheets


def add_options(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--add", type=Path, metavar="FILE", help="add a deck from a spreadsheet")
    action.add_argument("--remove", metavar="NAME", help="remove a deck of your own")
    action.add_argument("--list", action="store_true", help="list only the decks of your own")
    action.add_argument("--template", type=Path, metavar="FILE", help="write an xlsx to start from")
    parser.add_argument("--name", help="the added deck's name (default: the file's)")
    parser.add_argument("--replace", action="store_true", help="replace a deck of the same name")
    add_shared(parser, "--data-dir --json")


def run(arguments: Namespace) -> None:
    data_dir = data_folder(arguments.data_dir)
    done = _act(arguments, data_dir)
    own, troubles = decks.own_decks(data_dir)
    for trouble in troubles.values():
        print(f"cranium: {trouble}", file=sys.stderr)
    box = Box(card for deck in own.values() for card in deck)
    sizes = {name: len(deck) for name, deck in own.items()}
    if arguments.json:
        counts = {"activities": box.counts(), "total": len(box), "decks": sizes}
        print_json(counts | {"left_out": troubles})
    elif done:
        print(done)
    else:
        if not arguments.list:
            _show(box)
        if sizes:
            print_table(["Own deck", "Cards"], [(name, f"{n:,}") for name, n in sizes.items()])
        elif not troubles:
            print("No decks of your own. Start one with: cranium cards --template my-deck.xlsx")


def _act(arguments: Namespace, data_dir: Path) -> str:
    """Make the change that was asked for, if any, and say what it was."""
    if not arguments.add and (arguments.name or arguments.replace):
        raise CraniumError("--name and --replace go with --add")
    if path := arguments.add:
        content = files.read(path, spreadsheet.MAX_BYTES, CraniumError)
        name = arguments.name or path.stem
        cards = decks.add_deck(data_dir, content, name, replace=arguments.replace)
        return f"Added the deck {cards[0].deck}: {len(cards):,} card{'s' * (len(cards) > 1)}."
    if arguments.remove is not None:
        decks.remove_deck(data_dir, arguments.remove)
        return f"Removed the deck {arguments.remove}."
    if path := arguments.template:
        if path.exists():
            raise CraniumError(f"{path} is already there; choose another name")
        if (ending := path.suffix.lower()) not in (".xlsx", ".csv"):
            raise CraniumError(f"--template: the name must end in .xlsx or .csv, unlike {path}")
        xlsx = ending == ".xlsx"
        files.write(path, spreadsheet.template_xlsx() if xlsx else TEMPLATE.encode(sheets.ENCODING))
        return f"Wrote {path}. Fill it in, and then: cranium cards --add {path}"
    return ""


def _show(box: Box) -> None:
    rows = [
        (ACTIVITIES[key].character.label, ACTIVITIES[key].label, f"{count:,}")
        for key, count in box.counts().items()
    ]
    print_table(["Character", "Activity", "Cards"], [*rows, ("All", "", f"{len(box):,}")], labels=2)
    print()
