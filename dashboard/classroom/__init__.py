"""A live class: a projector, and a light page on each student's phone.

lobby.py       where a teacher opens a room, and finds it again
classroom.py   the room: what the teacher and the students may do, by the `messages.py`
screens.py     what each may see
activity.py    what a class works on: `experiment.py` (a lesson) or `real_cards.py`
settings.py    what a lesson asks in this room
stored.py      all that is stored
"""
