"""Tic Tac Toe: its rules and its game tree."""
