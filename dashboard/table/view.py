"""The page."""

from panel.viewable import Viewable

from cranium.dashboard.components.assets import drawn_by, styles
from cranium.dashboard.match.console import STYLES, Console, visitor
from cranium.dashboard.storage import shared_database
from cranium.dashboard.table.desk import TableDesk


class TableView(Console):
    _esm, _importmap = drawn_by("table/table")
    _stylesheets = styles(*STYLES, "table/table")


def page() -> Viewable:
    return TableView(TableDesk(shared_database(), visitor()))
