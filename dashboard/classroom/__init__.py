"""A live class: a projector, and a page on each student's phone.

    line.py        a browser's websocket, and the limits on it
    host.py        takes a room's messages in batches: obey, save, and only then answer
    classroom.py   what the teacher and the students may do;  screens.py, what each may see
    activity.py    what a class works on: `experiment.py` (a lesson) or `real_cards.py`
    settings.py    what a lesson asks in this room
    room.py        all that is stored

Forty Panel pages at once would take too long to load, so this page is one static file (`view.py`).
"""
