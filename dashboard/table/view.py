"""The page."""

from cranium.dashboard import cards
from cranium.dashboard.components.assets import GAME_STYLES
from cranium.dashboard.rooms.view import room_view
from cranium.dashboard.table.family import Family
from cranium.dashboard.table.lobby import TableLobby

ROOMS = TableLobby, Family
STYLES = *GAME_STYLES, "match/parts", "match/arena", *cards.STYLES, "table/table", "table/family"

page = room_view("table/table", *STYLES)
