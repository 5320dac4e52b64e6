"""`/puzzles`: choices that matter, dealt by the solver, and a Daily of cards and puzzles.

puzzle.py    one position, and what may be seen of it before and after the choice
dealing.py   finds a position of about the difficulty that is wanted
run.py       the room of endless rated puzzles
daily.py     the Daily's room;  calendar.py, which dates are open and what each deals

A player's rating and streak are in `dashboard/puzzle_record.py`, for Play's profile carries them.
"""
