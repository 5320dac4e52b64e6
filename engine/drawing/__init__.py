"""A game for people: the board as a picture, and its turns in words."""
