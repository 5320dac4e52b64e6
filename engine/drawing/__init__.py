"""For people: the board as a picture, a game's turns in words, and results as charts."""
