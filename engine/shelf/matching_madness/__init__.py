"""Matching Madness: its rules and the odds of a match."""
