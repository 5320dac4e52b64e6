"""Wacky Words: a story with two blanks in each sentence."""
