"""What surrounds every call of the native module."""

import gc
import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import _core
from ._errors import CooccurWarning


def set_threads(threads: int | None) -> None:
    """Sets the number of threads for later calls; `None`, the default, is one for each core.

    Results do not depend on it.
    """
    _core.set_threads(threads)


@contextmanager
def running(keywords: Any = None) -> Iterator[_core.Job]:
    """A job whose warnings are issued at its end. It takes `max_results` out of the `keywords`."""
    keywords = keywords or {}
    given = [name for name, value in keywords.items() if value is not None]
    job = _core.Job(keywords.pop("max_results", None), given)
    yield job
    for text, is_warning in job.notes():
        if is_warning:
            warnings.warn(text, CooccurWarning, stacklevel=_caller_level())


def notes_of(job: _core.Job) -> tuple[str, ...]:
    return tuple(text for text, _ in job.notes())


def _caller_level() -> int:
    """The `stacklevel` of the first frame that is the user's."""
    level, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in {"cooccur", "contextlib"}:
        level, frame = level + 1, frame.f_back
    return level


@contextmanager
def without_collections() -> Iterator[None]:
    """Pauses the garbage collector, which would scan millions of new tuples for cycles in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
