"""The page."""

from cranium.dashboard import cards
from cranium.dashboard.components.assets import GAME_STYLES
from cranium.dashboard.play.lobby import PlayLobby
from cranium.dashboard.play.solo import Solo
from cranium.dashboard.rooms.view import room_view

ROOMS = PlayLobby, Solo

page = room_view(
    "play/play", *GAME_STYLES, "match/parts", "match/arena", *cards.STYLES, "play/play"
)
