"""Checks on what users type. Each returns the clean value, or raises with the field's name."""

from collections.abc import Collection, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from cranium.engine.errors import CraniumError, ScenarioError, nearest, shown

Error = type[CraniumError]


def number(field: str, value: Any, low: float, high: float, error: Error = ScenarioError) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise error(f"{field}: expected a number, not {shown(value)}")
    if not low <= value <= high:  # type: ignore[operator]  # NaN fails this too
        raise error(f"{field}: must be from {low:,} to {high:,}, not {shown(value)}")
    return float(value)


def whole(field: str, value: Any, low: int, high: int, error: Error = ScenarioError) -> int:
    if not number(field, value, low, high, error).is_integer():
        raise error(f"{field}: expected a whole number, not {shown(value)}")
    return int(value)


def flag(field: str, value: Any) -> bool:
    """0 and 1 are what a sweep gives."""
    if not isinstance(value, Real | np.bool_) or value not in (0, 1):
        raise ScenarioError(f"{field}: expected true or false, not {shown(value)}")
    return bool(value)


def listed(field: str, value: Any, error: Error = ScenarioError) -> Sequence[Any]:
    if not isinstance(value, list | tuple | range | np.ndarray):
        raise error(f"{field}: expected a list, not {shown(value)}")
    return list(value)


def table(
    field: str,
    value: Any,
    known: Collection[str],
    required: Collection[str] = (),
    error: Error = ScenarioError,
) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise error(f"{field}: expected a table of {', '.join(known)}, not {shown(value)}")
    for key in value:
        if key not in known:
            raise error(f"{field}: unknown key {shown(key)}; {nearest(key, known)}")
    if missing := [key for key in required if key not in value]:
        raise error(f"{field}: missing {', '.join(missing)}")
    return value
