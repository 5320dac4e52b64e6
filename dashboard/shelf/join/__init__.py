"""`/join`: where a code is typed, and a friend's phone in a game of the shelf."""
