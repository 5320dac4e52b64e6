"""The home page."""

from panel.viewable import Viewable

from cranium.dashboard.components.assets import read
from cranium.dashboard.components.layout import markup, stack
from cranium.dashboard.watch.view import WatchView

_WELCOME, _CSS = read("home/welcome.html"), read("home/welcome.css")


def page() -> Viewable:
    return stack(
        markup(_WELCOME, _CSS), WatchView(speed=2, endless=True, aside_first=True), gap="14px"
    )
