"""Connect-O-Round: its rules, its search and what a position is worth."""
