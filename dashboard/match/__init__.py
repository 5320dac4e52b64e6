"""What `/play` and `/table` share: a stored game between people and bots, and its screen.

room.py      the room in which a game is played;  lobby.py, the one where games are listed
history.py   the game so far, and how it is stored
seating.py   the bots: opponents.py has who they are, memory.py what they recall, reasons.py why
             they choose;  banter.js and portraits.js show them
advice.py    odds, hints and the review, which follow a screen rather than hold it up
coaching.py  the coach's reason, in a sentence
saves.py     a game as a file
arena.js     draws a game, and paces the bots' turns
"""
