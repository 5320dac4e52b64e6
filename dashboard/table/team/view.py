"""The page."""

from cranium.dashboard.rooms.light import light_view
from cranium.dashboard.table.family import Family
from cranium.dashboard.table.view import STYLES

ROOMS = (Family,)

page = light_view("table/team/page", *STYLES)
