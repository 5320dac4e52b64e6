"""numba's pages about why it cannot compile something, as one line about the user's code."""

import linecache
import re
from collections.abc import Collection
from pathlib import Path
from traceback import walk_tb

from numba.core import ir

from cranium.engine.bots.compiling.vetting import where

_PLACE = re.compile(r'File "(.+?)", line (\d+)|During: .* at (.+) \((\d+)\)|Raised from (.+):(\d+)')
_CAUSES = {  # the first that matches
    r"Unknown attribute '(game)'": "a search in view.game() needs Python",
    r"Unknown attribute '(append|extend|insert|pop|remove|clear)' of type (?:nested)?array": (
        "a list that the bot keeps cannot change its length, as .{} would"
    ),
    r"Unknown attribute '(\w+)'": "numba has no .{}",
    r"Untyped global name '(\w+)'.*<class '(?:\w+\.)*(\w+)'>": "{} is a {}",
    r"Untyped global name '(\w+)'": "numba cannot use {}",
    r"Cannot cast (?:list|array).* to nestedarray": "it replaces a list, instead of filling it",
    r"Cannot (?:unify|cast) (.+?) (?:and|to) (\S+)": "one variable is both {} and {}",
    r"yield in a closure": "numba has no generator expressions here; make a list",
    r"No implementation of function.*\n.*\n\s*>>> (\w+)\((.*)\)": "numba has no {} for ({})",
}


def in_words(problem: Exception, files: Collection[str]) -> str:
    """The cause, and the innermost line in the user's files that numba was working on."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(problem))
    text = text.partition("raised a specific error:")[2] or text  # what is wrong in the method
    found = ((words, re.search(pattern, text)) for pattern, words in _CAUSES.items())
    causes = (words.format(*match.groups()) for words, match in found if match)
    lines = (line.strip() for line in text.splitlines() if "Failed in" not in line)
    cause = next(causes, f"numba says: {next(filter(None, lines), type(problem).__name__)}")[:200]
    ours = {Path(file).name: file for file in files}
    places = [tuple(filter(None, match.groups())) for match in _PLACE.finditer(text)]
    for frame, _ in reversed(list(walk_tb(problem.__traceback__))):  # if numba itself broke
        steps = (getattr(value, "loc", None) for value in frame.f_locals.values())
        places += [(step.filename, step.line) for step in steps if isinstance(step, ir.Loc)]
    for name, line in places:
        if file := ours.get(Path(name).name):
            code = linecache.getline(file, int(line)).strip()
            return f"{cause}{f', in `{code}`' * bool(code)} {where(file, int(line))}"
    return cause
