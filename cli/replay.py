"""`cranium replay`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from threading import Event

from cranium.agents import play, rerun
from cranium.agents.lab import manifest
from cranium.cli.options import SCENARIO, add_shared, count
from cranium.cli.output import progress_bar
from cranium.engine import CraniumError, Game
from cranium.engine.drawing.narration import describe_turn
from cranium.engine.io import files


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help=f"a saved game (.json), an experiment's folder, or {SCENARIO}",
    )
    add_shared(parser, "--agents --seed --series --trust --json")
    parser.add_argument("--game", type=count, default=0, metavar="I", help="which game of the run")
    parser.add_argument("--match", type=count, default=0, metavar="M", help="of an experiment")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save it, to open in /watch")


def run(arguments: Namespace) -> None:
    with progress_bar("Replaying"):
        game = _game(arguments)
    if arguments.save:
        game.save(arguments.save)
    if arguments.json:
        print(game.to_json(), end="")
        return
    for turn in game.turns:
        print(f"{turn.number:4}  {describe_turn(game.scenario, turn)}")
    if not game.over:
        print(f"The game is unfinished after {game.turns_played:,} turns.")


def _game(arguments: Namespace) -> Game:
    source, number = arguments.source, arguments.game
    folder, saved = any(files.located(source).glob(manifest.FILE)), source.lower().endswith(".json")
    chosen = arguments.agents != "greedy" or arguments.seed != 0 or arguments.series != 1
    if chosen and (folder or saved):
        raise CraniumError(f"{source} has its own agents, seed and series; leave those options out")
    if folder:
        (no_more := Event()).set()  # one game is no reason to finish a run that was stopped
        return rerun(source, trust=arguments.trust, cancel=no_more).game(number, arguments.match)
    if saved:
        return Game.load(source)
    settings = {"seed": arguments.seed, "number": number, "series": arguments.series}
    return play(source, arguments.agents, **settings)
