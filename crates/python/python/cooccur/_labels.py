"""Labels are text. This is how other values become text."""

import json
import numbers
import sys
from collections.abc import Collection
from typing import Any


def label(value: Any) -> str:
    """The label of an item or an id, as a file would have it. That of a missing value is empty."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if _is_missing(value):
        return ""
    if type(value).__name__ in {"bool", "bool_"}:
        return "true" if value else "false"
    # Ids with gaps are often stored as floats.
    if isinstance(value, numbers.Real) and float(value).is_integer():
        return str(int(value))  # type: ignore[call-overload]
    if isinstance(value, Collection) and not isinstance(value, tuple):
        raise TypeError(f"an item is a string or a number, not a {type(value).__name__}")
    return str(value)


def cell(value: Any) -> str:
    """The same for a cell of a data frame, which may list several items."""
    if isinstance(value, Collection) and not isinstance(value, str | bytes | dict):
        return json.dumps([label(item) for item in value], ensure_ascii=False)
    return str(value) if isinstance(value, dict) else label(value)


def _is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, numbers.Number) and value != value
