"""Compiling a bot with numba, but only if it will then play exactly as it does in Python."""
