"""Crystal Clans: its cards, the state of a game, battles and the actions."""
