"""`cranium storage`"""

import re
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing

from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table
from cranium.dashboard.storage import Database, data_folder
from cranium.dashboard.storage.documents import Total
from cranium.dashboard.storage.limits import LIMITS, MB, limit_of
from cranium.dashboard.storage.pruning import prune
from cranium.engine import CraniumError
from cranium.engine.errors import nearest, shown

_DAYS = {"": 1, "d": 1, "w": 7, "y": 365}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("action", nargs="?", choices=["list", "prune"], default="list", help="default: list")
    add("--older-than", type=_days, metavar="AGE", help="prune what is unused for 90d, 6w or 1y")
    add("--kind", action="append", default=[], help="prune only this kind, and what goes with it")
    add("--delete", action="store_true", help="really delete; without it, prune only tells")
    add_shared(parser, "--data-dir --json")


def run(arguments: Namespace) -> None:
    pruning, aged = arguments.action == "prune", arguments.older_than is not None
    if pruning and not aged:
        raise CraniumError("prune needs an age, such as --older-than 90d")
    if not pruning and (aged or arguments.kind or arguments.delete):
        raise CraniumError("--older-than, --kind and --delete go with: cranium storage prune")
    with closing(Database(data_folder(arguments.data_dir))) as database:
        totals = dict.fromkeys(LIMITS, Total())
        if database.path.exists():
            with database.reading() as documents:
                totals |= documents.totals()
        (_prune if pruning else _list)(database, totals, arguments)


def _list(database: Database, totals: dict[str, Total], arguments: Namespace) -> None:
    rows = [(kind, total, limit_of(kind)) for kind, total in totals.items()]
    if arguments.json:
        kinds = {
            kind: total._asdict() | {"most_documents": limit.documents, "most_bytes": limit.bytes}
            for kind, total, limit in rows
        }
        print_json({"folder": str(database.path.parent), "kinds": kinds})
        return
    print(f"In {database.path.parent}:\n")
    print_table(
        ["Kind", "Stored", "Limit", "Size", "Limit"],
        (
            [
                kind,
                f"{total.documents:,}",
                f"{limit.documents:,}",
                *map(_size, (total.bytes, limit.bytes)),
            ]
            for kind, total, limit in rows
        ),
    )


def _prune(database: Database, totals: dict[str, Total], arguments: Namespace) -> None:
    for kind in arguments.kind:
        if kind not in totals:
            raise CraniumError(f"--kind: there is no {shown(kind)}; {nearest(kind, totals)}")
    before, old = time.time() - arguments.older_than * 24 * 3600, dict[str, Total]()
    if database.path.exists():
        for entry in prune(database, before, arguments.kind, arguments.delete):
            documents, size = old.get(entry.kind, Total())
            old[entry.kind] = Total(documents + 1, size + entry.bytes)
    if arguments.json:
        kinds = {kind: total._asdict() for kind, total in old.items()}
        print_json({"deleted": arguments.delete, "kinds": kinds})
    elif not old:
        print(f"Nothing in {database.path.parent} has been unused for so long.")
    else:
        print_table(
            ["Kind", "Deleted" if arguments.delete else "Would go", "Size"],
            ([kind, f"{n:,}", _size(size)] for kind, (n, size) in sorted(old.items())),
        )
        if not arguments.delete:
            print("\nNothing was deleted. To delete these for good, add --delete.")


def _days(text: str) -> int:
    found = re.fullmatch(r"(\d{1,6}) ?(d|days?|w|weeks?|y|years?|)", text.strip().lower())
    if not found:
        raise ArgumentTypeError(f"expected an age such as 90d, 6w or 1y, not {text!r}")
    return int(found[1]) * _DAYS[found[2][:1]]


def _size(size: int) -> str:
    return f"{size / MB:,.0f} MB" if size >= 10 * MB else f"{size / 1000:,.0f} kB"
