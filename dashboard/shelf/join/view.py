"""The page."""

from cranium.dashboard.rooms.joining import Door
from cranium.dashboard.rooms.light import light_view
from cranium.dashboard.shelf.room import ShelfRoom

ROOMS = Door, ShelfRoom

page = light_view("shelf/join/page", "components/controls", "shelf/page")
