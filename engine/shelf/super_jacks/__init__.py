"""Super Jacks: its rules and its Markov chain."""
