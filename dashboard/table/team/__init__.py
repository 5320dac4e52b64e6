"""`/team`: a phone in a game with our cards. A code typed at `/join` leads here."""
