"""The bots' word lists."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
BLANKS, LINES = (
    {kind: tuple(re.split(r",\s+", text)) for kind, text in _DATA[table].items()}
    for table in ("blanks", "lines")
)
TOPICS = {topic: frozenset(text.split()) for topic, text in _DATA["topics"].items()}
REMARKS, COMPLAINTS = _DATA["remarks"], _DATA["complaints"]


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
