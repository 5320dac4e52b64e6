"""`cranium lessons`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cranium.cli.options import add_shared
from cranium.cli.output import print_json, print_table, progress_bar
from cranium.dashboard.lessons import LESSONS
from cranium.engine import CraniumError
from cranium.engine.io import files


def add_options(parser: ArgumentParser) -> None:
    export = "write each lesson there as one HTML file, with worksheets and keys"
    parser.add_argument("--export", type=files.located, metavar="DIR", help=export)
    own = "export a lesson of your own as well; may be repeated"
    parser.add_argument("--own", type=Path, action="append", default=[], metavar="FILE", help=own)
    add_shared(parser, "--seed --json")


def run(arguments: Namespace) -> None:
    if arguments.export:
        _export(arguments)
    elif arguments.own or arguments.seed:
        raise CraniumError("--own and --seed are for an export; add --export DIR")
    elif arguments.json:
        about = "key", "title", "idea"
        print_json([{name: getattr(one, name) for name in about} for one in LESSONS.values()])
    else:
        rows = ([key, lesson.title, lesson.idea] for key, lesson in LESSONS.items())
        print_table(["Lesson", "Question", "Idea"], rows, labels=3)


def _export(arguments: Namespace) -> None:
    from cranium.dashboard.classroom import own, settings
    from cranium.dashboard.offline import folder

    lessons: list[str | own.OwnLesson] = [*LESSONS]
    for path in arguments.own:
        content = files.read(path, own.MAX_BYTES, CraniumError)
        try:
            lessons.append(settings.checked(own.loads(content)))
        except CraniumError as problem:
            raise CraniumError(f"{path}: {problem}") from None
    with progress_bar("Exporting") as progress:
        texts = folder.exported(lessons, arguments.seed, progress)
    folder.write(arguments.export, texts)
    if arguments.json:
        print_json({"folder": str(arguments.export), "files": sorted(texts)})
    else:
        print(f"Exported {len(lessons)} lessons. Open {arguments.export / 'index.html'}")
        print(f"Give the class only {arguments.export / 'students'}: the rest has the keys.")
