"""`cranium rooms`"""

import time
from argparse import ArgumentParser, Namespace

from cranium.cli.options import add_shared
from cranium.cli.output import print_json
from cranium.dashboard.classroom.stored import all_rooms, students_of
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.storage import Database, data_folder
from cranium.engine import CraniumError, checks


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=5006, help="the server's; default: 5006")
    add_shared(parser, "--data-dir --json")


def run(arguments: Namespace) -> None:
    addresses = Addresses("localhost", checks.whole("port", arguments.port, 1, 65535, CraniumError))
    database = Database(data_folder(arguments.data_dir))
    site, rooms = addresses.public or addresses.own, []
    if database.path.exists():
        with database.reading() as documents:
            rooms = [
                {
                    "code": room.code,
                    "opened": time.strftime("%Y-%m-%d %H:%M", time.localtime(room.opened)),
                    "students": sum(s.kind == "student" for s in students_of(documents, room)),
                    "link": f"{site}class?room={room.code}#{room.secret}",
                }
                for room in all_rooms(documents)
            ]
    if arguments.json:
        print_json({"rooms": rooms})
    elif not rooms:
        print(f"There are no rooms in {database.path.parent}. Give the server's --data-dir.")
    for room in [] if arguments.json else rooms:  # not a table, which would fold a link
        print("{code}  opened {opened}  students: {students}\n  {link}".format(**room))
