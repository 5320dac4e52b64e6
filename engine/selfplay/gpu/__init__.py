"""Self-play on an NVIDIA GPU, with the rule, chance and bot functions that the CPU runs."""
