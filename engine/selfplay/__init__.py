"""Many games of bots, fast: on the CPU's vector units, on a GPU, or from choice to choice."""
