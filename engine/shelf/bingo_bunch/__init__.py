"""Bingo Bunch: its rules and its exact odds."""
