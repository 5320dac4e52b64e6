"""What a bot is, and how one is asked: by a referee, through a table, or compiled."""
