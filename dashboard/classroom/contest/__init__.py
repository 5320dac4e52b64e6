"""Design and compete: each student designs a team or a game, and the solver scores it exactly.

challenges.py   what can be designed, and the games that test a design
table.py        the designs in order of merit
activity.py     the rounds in a room, and what each screen may see
export.py       its two CSV tables
designer.js     a student's phone;  league.js, the projector;  design.js, what they share
"""
