"""The page."""

from panel.viewable import Viewable

from cranium.dashboard import cards
from cranium.dashboard.components.assets import drawn_by, styles
from cranium.dashboard.match.console import STYLES, Console, visitor
from cranium.dashboard.play.desk import PlayDesk
from cranium.dashboard.storage import shared_database


class PlayView(Console):
    _esm, _importmap = drawn_by("play/play")
    _stylesheets = styles(*STYLES, *cards.STYLES, "play/play")


def page() -> Viewable:
    return PlayView(PlayDesk(shared_database(), visitor()))
