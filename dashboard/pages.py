"""The pages, in the order of the header. To add one, add its line."""

from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from panel.viewable import Viewable, Viewer


class Page(NamedTuple):
    path: str
    label: str
    folder: str
    light: bool = False  # it has no Panel: see `rooms/light.py`
    listed: bool = True  # in the header
    divided: bool = False  # from those before it: it is the first for one kind of user

    @property
    def module(self) -> ModuleType:
        return import_module(f"cranium.dashboard.{self.folder}.view")

    def rooms(self) -> Any:
        """The kinds of room that its visitors can enter."""
        return getattr(self.module, "ROOMS", ())

    def build(self) -> Viewable | Viewer:
        """`page()` of the folder's `view.py`, once for each visit, so visitors share no state."""
        view: Viewable | Viewer = self.module.page()
        return view


PAGES = [
    Page("/", "Home", "home"),
    Page("/play", "Play", "play", divided=True),
    Page("/puzzles", "Puzzles", "puzzles", light=True),
    Page("/table", "Table", "table"),
    Page("/shelf", "Shelf", "shelf"),
    Page("/learn", "Learn", "learn", divided=True),
    Page("/class", "Class", "classroom", light=True),
    Page("/lab", "Lab", "lab", divided=True),
    Page("/watch", "Watch", "watch"),
    Page("/join", "Join", "shelf.join", light=True, listed=False),
    Page("/team", "Team", "table.team", light=True, listed=False),
]
