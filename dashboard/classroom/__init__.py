"""A live class: a projector, and a light page on each student's phone.

lobby.py       where a teacher opens a room, and finds it again
classroom.py   the room: what the teacher and the students may do, by the `messages.py`
register.py    who is in it, and how they get back in
screens.py     what each may see
activity.py    what a class works on: `experiment.py` (a lesson) or `real_cards.py`; see `menu.py`
contest/       an activity in which they design a team or a game
homework.py    a lesson at each student's own pace
settings.py    what a lesson asks in this room;  own.py, a teacher's own copy of one
paper.py       its questions, and how an answer is kept;  marks.py, the teacher's grid
hand_ins.py    answers that come as a file;  export.py, everything as CSV
stored.py      all that is stored
"""
