"""The parts of Crystal Clans' page."""
