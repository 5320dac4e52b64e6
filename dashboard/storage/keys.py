"""Keys that nobody can guess, so that holding one is the right to what it names."""

import re
import secrets

EVERYONE = "everyone"  # the owner of what all players share, which is never pruned
HOLD = "hold"  # a kind of document, which keeps all that has its owner from being pruned


def new_key() -> str:
    """128 random bits, safe in an address and a cookie."""
    return secrets.token_hex(16)


def is_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value) is not None
