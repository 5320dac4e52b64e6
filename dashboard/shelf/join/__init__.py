"""`/join`: a friend's phone, in a game of the shelf."""
