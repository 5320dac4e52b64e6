"""Tune Twister: new words for an old song."""
