"""The shelf, and one game taken down from it."""

from panel.viewable import Viewable

from cranium.agents.shelf import GAMES, find
from cranium.dashboard.components.address import asked
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.layout import markup, problems_html
from cranium.dashboard.rooms import joining
from cranium.dashboard.rooms.view import room_view
from cranium.dashboard.shelf.look import look_of, stem
from cranium.dashboard.shelf.room import ShelfRoom
from cranium.engine import CraniumError

ROOMS = (ShelfRoom,)

_game_view = room_view("shelf/page", "components/controls", "components/chart", "shelf/page")


def page() -> Viewable:
    if not (game := asked().get("game")):
        return _shelf([])
    try:
        find(game)
    except CraniumError as problem:
        return _shelf([str(problem)])
    return _game_view()


def _shelf(problems: list[str]) -> Viewable:
    return markup(
        '<section class="shelf"><h1>The shelf</h1><p class="pitch">Take down a game: '
        "a quick duel, a race, or something silly for the whole room. Play a bot or "
        f'a friend, or <a href="./{joining.PAGE}">join a friend’s game</a> by its code.</p>'
        f"{problems_html(problems)}<ul>{''.join(map(_box, GAMES))}</ul></section>",
        read("shelf/shelf.css"),
    )


def _box(game: str) -> str:
    entry, look = find(game), look_of(game)
    cover = read(f"shelf/games/{stem(game)}.svg")
    setting = entry.rules.settings().get("players")
    players = f"{setting.values[0]}–{setting.values[-1]}" if setting else entry.rules().seats
    return (
        f'<li class="card">{cover}<h2>{entry.title} <small>{players} players</small></h2>'
        f"<p>{entry.teaches}</p><div>"
        f'<a class="play" href="?game={game}" aria-label="Play {entry.title}">Play</a>'
        f'<a href="?game={game}&amp;seats={",".join((look.opponent, *look.rivals))}" '
        f'aria-label="Watch {entry.title}">Watch</a></div>'
    )
