"""The page."""

from cranium.dashboard import cards
from cranium.dashboard.puzzles.daily import DailyRoom
from cranium.dashboard.puzzles.run import RunRoom
from cranium.dashboard.rooms.light import light_view

ROOMS = RunRoom, DailyRoom

page = light_view(
    "puzzles/page",
    *("components/controls", "components/turn", "components/board", "match/parts"),
    *cards.STYLES,
    "puzzles/page",
)
