"""One host for whatever is live and stored: a game, a class, a lobby.

A message comes in, is obeyed, saved and only then answered, and each seat is sent what it may see.
A game supplies a `Room`, which is its rules and its screens. The rest is here:

    room.py      what a game supplies, and the messages that it takes
    host.py      one turn of a room: run the clocks, obey, save, answer. It needs no network
    live.py      keeps a room in memory while anybody is in it, and does its slow work
    socket.py    a browser's websocket;  client.js is the other end, and resends what was lost
    clock.py     a clock that runs only while its player is there
    joining.py   codes, nicknames and invitations
    view.py      the Panel component that shows a room;  light.py, a page with no Panel

A page lists its rooms in `ROOMS`, in its `view.py`. `tests/toy.py` is a whole game.
"""

from cranium.dashboard.rooms.clock import Clock
from cranium.dashboard.rooms.room import (
    Action,
    BoxError,
    Chores,
    Lobby,
    Log,
    Message,
    Parts,
    Question,
    Room,
    Visitor,
    download,
    in_box,
)

__all__ = [
    "Action",
    "BoxError",
    "Chores",
    "Clock",
    "Lobby",
    "Log",
    "Message",
    "Parts",
    "Question",
    "Room",
    "Visitor",
    "download",
    "in_box",
]
