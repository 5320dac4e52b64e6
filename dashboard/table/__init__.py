"""`/table`: a game between people who sit together, with their own box or with our cards.

table.py     the timer and the board, for people who draw and judge their own cards
family.py    adds our cards, and phones;  team/ is a phone's page
dealt.py     the cards in play: how people perform each activity, and who may see what
pads.py      what a finger has drawn or shaped;  pad.js and clay.js show it
"""
