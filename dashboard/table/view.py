"""The page."""

from cranium.dashboard.components.assets import GAME_STYLES
from cranium.dashboard.rooms.view import room_view
from cranium.dashboard.table.lobby import TableLobby
from cranium.dashboard.table.table import Table

ROOMS = TableLobby, Table

page = room_view("table/table", *GAME_STYLES, "match/parts", "match/arena", "table/table")
