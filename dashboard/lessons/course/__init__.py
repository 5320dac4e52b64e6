"""A file for each lesson, with all that is its own."""
