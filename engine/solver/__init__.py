"""Exact win chances and best play, by one backward pass over every position."""
