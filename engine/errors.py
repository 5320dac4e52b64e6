"""What can go wrong with what a user gives us. Each message names the cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class CraniumError(ValueError):
    """Bad input. Commands and pages show its message as it stands."""


class ScenarioError(CraniumError):
    """A scenario that is malformed or cannot be played."""


class RecordError(CraniumError):
    """A saved game that is damaged, or is not one."""


class SheetError(CraniumError):
    """A spreadsheet that cannot be read, or a row of one that makes no sense."""


class IllegalStepError(CraniumError):
    """A step that the rules do not allow now."""


class UnsolvableError(CraniumError):
    """A question with no exact answer here. A caller who has other advice gives `cause` alone."""

    def __init__(self, cause: str, advice: str = "simulate instead") -> None:
        super().__init__(cause, advice)
        self.cause, self.advice = cause, advice

    def __str__(self) -> str:
        return f"{self.cause}; {self.advice}" if self.advice else self.cause


class BotError(CraniumError):
    """A bot that cannot be loaded, raises, or chooses nonsense."""


class CancelledError(Exception):
    """The caller stopped the work before it had an answer."""


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def nearest(name: object, known: Iterable[str]) -> str:
    """The hint that follows an unknown name."""
    known = list(known)
    if close := get_close_matches(str(name)[:60].lower(), known, n=1, cutoff=0.5):
        return f"did you mean {close[0]!r}?"
    return f"expected one of {', '.join(known)}"
