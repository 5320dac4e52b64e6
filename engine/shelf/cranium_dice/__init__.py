"""Cranium Dice: its dice and cards, its rules, and the odds of finishing a card."""
