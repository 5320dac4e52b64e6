"""The page. It is a light one, for forty Panel pages at once would take too long to load."""

from cranium.dashboard import cards, lessons
from cranium.dashboard.classroom.classroom import Classroom
from cranium.dashboard.classroom.lobby import ClassLobby
from cranium.dashboard.rooms.light import light_view

ROOMS = ClassLobby, Classroom

page = light_view(
    "classroom/page",
    *lessons.STYLES,
    *cards.STYLES,
    *(f"classroom/{name}" for name in ("class", "projector", "homework", "contest/contest")),
)
